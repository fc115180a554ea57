// The rest of the table: labels for cards, opponents' hands, the last trick and the countdown.
import { isOn } from "../settings.js";
import { $, $$, addCard, cardName, isSeated, lastPlays, mark, nameAt, phase, trickCards } from "./dom.js";
import { onUpdate } from "./link.js";

const URGENT_SECONDS = 5;
const COURTS_AFTER_MS = 4000;
const [navigation] = performance.getEntriesByType("navigation");
const pageArrived = Date.now() - performance.now() + (navigation?.responseStart ?? 0);
const clockError = pageArrived - $("#link").dataset.now;
let ticking;

export function describe({ dataset: { card, at } }) {
  return `${at === "0" && isSeated() ? "You" : nameAt(at)}: ${cardName(card)}`;
}

export function showLastTrick(shown) {
  $("#last-trick").hidden = !shown;
  $("#show-last").setAttribute("aria-expanded", shown);
}

function drawBacks() {
  const unfinished = trickCards().length < 4 ? trickCards() : [];
  for (const at of ["1", "2", "3"]) {
    const passed = phase() === "pass" && !$("#turn").dataset.wait?.includes(at);
    const played = unfinished.some((card) => card.dataset.at === at);
    const held = 13 - ($("#last").dataset.number ?? 0) - played - 3 * passed;
    const fan = $(`.seat[data-at="${at}"] .backs`);
    fan.style.setProperty("--middle", (held - 1) / 2);
    [...fan.children].forEach((back, index) => {
      back.toggleAttribute("hidden", index >= held);
      back.style.setProperty("--index", index);
    });
  }
}

// Done here because the sibling selectors that could do it restyle the whole page on every swap.
function highlight() {
  const { wait = "", best } = $("#turn").dataset;
  for (const seat of $$(".seat")) seat.classList.toggle("awaited", wait.includes(seat.dataset.at));
  for (const card of trickCards()) card.classList.toggle("best", card.dataset.at === best);
  $(`#last > [data-at="${$("#last").dataset.best}"]`)?.classList.add("best");
}

function countDown() {
  clearTimeout(ticking);
  const { ends } = $("#timer").dataset;
  $("#countdown").hidden = !ends;
  if (!ends) return;
  const left = Math.max(0, ends - Date.now() + clockError);
  $("#countdown b").textContent = Math.ceil(left / 1000);
  $("#countdown").classList.toggle("urgent", left <= 1000 * URGENT_SECONDS);
  if (left) ticking = setTimeout(countDown, (left % 1000) + 10);
}

function draw() {
  if (!$("#last").firstChild) for (const play of lastPlays()) addCard($("#last"), play);
  for (const card of $$(":is(#trick, #last, .taken) > [data-card]")) {
    mark(card, "role", "img");
    mark(card, "aria-label", card.dataset.at ? describe(card) : cardName(card.dataset.card));
  }
  const hasLast = $("#last").childElementCount > 0;
  mark($("#show-last"), "aria-disabled", !hasLast);
  if (!hasLast) showLastTrick(false);
  highlight();
  drawBacks();
  countDown();
}

document.addEventListener("click", ({ target }) => {
  const asked = target.closest("#show-last:not([aria-disabled])");
  showLastTrick(Boolean(asked) && $("#last-trick").hidden);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && showLastTrick(false));

// Fetched ahead, so that an opponent's king does not land blank.
function fetchCourts() {
  if (isOn("large-cards")) return;
  for (const rank of "JQK") {
    for (const suit of "CDSH") new Image().src = new URL(`../../cards/${rank}${suit}.svg`, import.meta.url);
  }
}

setTimeout(fetchCourts, COURTS_AFTER_MS);
onUpdate(draw);
draw();
