// Focus moves only when what held it has gone, and then to the nearest thing that replaces it.
import { $, handCards, mark, phase } from "./dom.js";
import { beforeUpdate, onUpdate } from "./link.js";

let cursor = null; // The hand's one tab stop.
let focused, rest;
let unreleased = null; // What last took focus, unless the player has since moved it.

const isShown = (element) => element.isConnected && element.getClientRects().length > 0;
export const currentCard = () => cursor;

function setCursor(card) {
  cursor = card;
  for (const other of handCards()) mark(other, "tabindex", other === cursor ? "0" : "-1");
}

function home() {
  if (phase() === "lobby") return $(".lobby-slot");
  return ["score", "over"].includes(phase()) ? $(".results-scroll") : (cursor ?? $(".holder"));
}

$(".holder").addEventListener("focusin", ({ target }) => target.dataset.card && setCursor(target));

document.addEventListener("focusin", ({ target }) => (unreleased = target));
document.addEventListener("focusout", ({ target }) => isShown(target) && (unreleased = null));

beforeUpdate(() => {
  // The Pass button hides, and so drops the focus, before the server has answered.
  const dropped = document.activeElement === document.body && unreleased;
  focused = dropped || document.activeElement;
  const cards = handCards();
  const index = Math.max(0, cards.indexOf(cursor));
  rest = [...cards.slice(index), ...cards.slice(0, index).reverse()];
});

onUpdate(() => {
  setCursor(rest.find((card) => card.isConnected) ?? handCards()[0]);
  const waitingForCards = focused === $(".holder") && cursor;
  if (focused !== document.body && (waitingForCards || !isShown(focused))) {
    home().focus({ preventScroll: true });
  }
});

setCursor(handCards()[0]);
