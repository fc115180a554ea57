// The chat panel, muting, and telling a player of each new line and question.

import { summon } from "../table/alerts.js";
import { $ } from "../table/dom.js";
import { onRefusal, onUpdate } from "../table/link.js";
import { announce, toast } from "../table/voice.js";

const BUBBLE_MS = 5000;
const table = $("#table"), panel = $("#chat"), opener = $("#show-chat");
const log = $("#chat-log"), field = $("#message"), banner = $("#banner");

const mutedKey = `hearts-muted-${panel.dataset.code}`;
const muted = new Set(JSON.parse(localStorage.getItem(mutedKey)));
const numberOf = (line) => Number(line?.id.replace("line-", "") ?? 0);
const bubbleTimers = [];
let heard = numberOf(log.lastElementChild), unread = 0, asked = "", unsure = "";

function show(open) {
  panel.hidden = !open;
  opener.ariaExpanded = open;
  count(0);
  // The field is left alone on a phone, where its keyboard would hide the reactions.
  const typing = "seat" in table.dataset && matchMedia("(pointer: fine)").matches;
  (open ? (typing ? field : log.parentElement) : opener).focus();
}

function count(lines) {
  unread = lines;
  $("#unread").hidden = !lines;
  $("#unread").firstChild.textContent = lines > 9 ? "9+" : lines;
}

function applyMutes() {
  for (const line of log.children) line.hidden = muted.has(line.dataset.by);
  for (const button of document.querySelectorAll("[data-mutes]")) {
    button.classList.toggle("muted", muted.has(button.dataset.mutes));
  }
}

function tell(line) {
  const { from, nudges, motion } = line.dataset;
  const mine = table.dataset.seat;
  if (from) return said(line, from, from === mine);
  if (nudges && nudges === mine) summon("The table is waiting for you");
  if (motion === undefined) toast(line.textContent); // The banner asks a motion's question.
}

function said(line, seat, isMine) {
  const [name, text] = [...line.children].map((part) => part.textContent);
  const at = (seat - (table.dataset.seat ?? 0) + 4) % 4;
  $(`#bubble-${at}`).textContent = text;
  clearTimeout(bubbleTimers[at]);
  bubbleTimers[at] = setTimeout(() => ($(`#bubble-${at}`).textContent = ""), BUBBLE_MS);
  announce(`${isMine ? "You say" : `${name} says`}: ${text}`);
  if (isMine) unsure = "";
  else if (panel.hidden) count(unread + 1);
}

onUpdate(() => {
  applyMutes();
  for (const line of log.children) if (numberOf(line) > heard && !line.hidden) tell(line);
  heard = Math.max(heard, numberOf(log.lastElementChild));

  const question = banner.firstElementChild?.textContent ?? "";
  if (question && question !== asked) {
    announce(question);
    if ("urgent" in banner.dataset) summon("The table has a question");
  }
  asked = question;
});

// A message leaves the field once it is sent, and comes back if the table refuses it.
field.form.addEventListener("htmx:ws:after:message:outgoing", ({ detail: { message } }) => {
  unsure = message.values.text;
  if (field.value === unsure) field.value = "";
});
onRefusal(() => {
  field.value ||= unsure;
  unsure = "";
});

opener.addEventListener("click", () => show(panel.hidden));
$("#hide-chat").addEventListener("click", () => show(false));
panel.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
$("#players").addEventListener("click", ({ target }) => {
  const person = target.closest("[data-mutes]")?.dataset.mutes;
  if (!person) return;
  if (!muted.delete(person)) muted.add(person);
  localStorage.setItem(mutedKey, JSON.stringify([...muted]));
  applyMutes();
});
applyMutes();
