// The chat panel, muting, and telling a player of each new line and question.

import { keep, recall } from "../settings.js";
import { standDown, summon } from "../table/alerts.js";
import { $ } from "../table/dom.js";
import { onRefusal, onUpdate } from "../table/link.js";
import { announce, toast } from "../table/voice.js";

const SHOWN_MS = 5000;
const table = $("#table"), panel = $("#chat"), opener = $("#show-chat");
const log = $("#chat-log"), field = $("#message"), banner = $("#banner");

const mutedKey = `hearts-muted-${panel.dataset.code}`;
const muted = new Set(recall("localStorage", mutedKey));
const numberOf = (line) => Number(line?.id.replace("line-", "") ?? 0);
const fading = new Map();
let heard = numberOf(log.lastElementChild), unread = 0, asked = "", wasUrgent = false;
let unsure = ""; // A message that has been sent, but is not yet in the log.

function show(open) {
  panel.hidden = !open;
  opener.ariaExpanded = open;
  count(0);
  $("#chat-peek").replaceChildren();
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
  if (nudges) {
    if (nudges === mine) summon("The table is waiting for you");
    return toast(line.textContent);
  }
  if (motion !== undefined) return; // The banner asks its question.
  announce(line.textContent);
  peek(line.textContent);
}

function said(line, seat, isMine) {
  const [name, text] = [...line.children].map((part) => part.textContent);
  announce(`${isMine ? "You say" : `${name} says`}: ${text}`);
  if (isMine && text === unsure.normalize().trim().replace(/\s+/g, " ")) unsure = "";
  if (!isMine && panel.hidden) count(unread + 1);

  const bubble = $(`#bubble-${(seat - (table.dataset.seat ?? 0) + 4) % 4}`);
  bubble.classList.toggle("reaction", /^\p{Extended_Pictographic}\uFE0F?$/u.test(text));
  flash(bubble, text);
  if (bubble.clientHeight && bubble.scrollHeight <= bubble.clientHeight + 2) return;
  bubble.replaceChildren();
  peek(`${name}: ${text}`);
}

function peek(text) {
  if (panel.hidden) flash($("#chat-peek"), text);
}

function flash(element, text) {
  element.textContent = text;
  clearTimeout(fading.get(element));
  fading.set(element, setTimeout(() => element.replaceChildren(), SHOWN_MS));
}

onUpdate(() => {
  applyMutes();
  for (const line of log.children) if (numberOf(line) > heard && !line.hidden) tell(line);
  heard = Math.max(heard, numberOf(log.lastElementChild));

  const question = banner.firstElementChild?.textContent ?? "";
  if (question === asked) return;
  if (question) announce(question);
  if ("urgent" in banner.dataset) summon("The table has a question");
  else if (wasUrgent) standDown();
  [asked, wasUrgent] = [question, "urgent" in banner.dataset];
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
$("#chat-peek").addEventListener("click", () => show(true));
$("#hide-chat").addEventListener("click", () => show(false));
panel.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
$("#players").addEventListener("click", ({ target }) => {
  const person = target.closest("[data-mutes]")?.dataset.mutes;
  if (!person) return;
  if (!muted.delete(person)) muted.add(person);
  keep("localStorage", mutedKey, [...muted]);
  applyMutes();
});
applyMutes();
