// The whole game by keyboard, with keys that read the table out.
import { openDialog } from "../dialogs.js";
import { isOn } from "../settings.js";
import { $, $$, cardName, handCards, nameAt, trickCards, words } from "./dom.js";
import { currentCard } from "./focus.js";
import { describe, showLastTrick } from "./scene.js";
import { announce } from "./voice.js";

const isLegal = (card) => words($("#move").dataset.legal).includes(card.id);
const names = (cards) => cards.map((card) => cardName(card.id)).join(", ");
const press = (selector) => $(selector)?.offsetParent && $(selector).click();

/** Focus the next suitable card in a direction, going round at the ends. */
function step(direction, suits = () => true) {
  const cards = direction > 0 ? handCards() : handCards().reverse();
  const entering = !cards.includes(document.activeElement);
  const next = cards.indexOf(currentCard()) + (entering ? 0 : 1);
  [...cards.slice(next), ...cards.slice(0, next)].find(suits)?.focus();
}

function readHand() {
  const [cards, legal] = [handCards(), handCards().filter(isLegal)];
  const choice = legal.length && legal.length < cards.length ? ` You may play: ${names(legal)}.` : "";
  announce(cards.length ? `Your hand: ${names(cards)}.${choice}` : "You have no cards.");
}

function readTrick() {
  const plays = trickCards().map(describe).join(". ") || "No cards on the table";
  announce(`${plays}. ${$("#turn").textContent}. ${$("#broken").textContent}.`);
}

function readLastTrick() {
  const plays = $$("#last > *").map(describe).join(". ");
  if (!plays) return announce("No trick has been taken yet.");
  showLastTrick($("#last-trick").hidden);
  announce(`Last trick. ${plays}. Taken by ${nameAt($("#last").dataset.best)}.`);
}

function readScores() {
  const settled = $$("#scores [data-total]").map((row) => {
    const { points, total } = row.dataset;
    return `${row.querySelector("bdi").textContent}: ${points} this round, ${total} in total.`;
  });
  const running = [0, 1, 2, 3].map((at) => {
    const [total, points] = $$(`#points-${at} b`).map((figure) => figure.textContent);
    return `${nameAt(at)}: ${points.replace("+", "")} this round, ${total} in total.`;
  });
  announce((settled.length ? settled : running).join(" "));
}

const HAND_KEYS = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  ArrowUp: () => step(-1, isLegal),
  ArrowDown: () => step(1, isLegal),
  Home: () => handCards().at(0).focus(),
  End: () => handCards().at(-1).focus(),
};
const LETTER_KEYS = {
  p: () => press("#pass button"),
  f: () => press("#finish button"),
  n: () => press("#onward button"),
  i: () => press("#hinting button"),
  r: () => press("#look-back a"),
  h: readHand,
  t: readTrick,
  s: readScores,
  l: readLastTrick,
  "?": () => openDialog("keys"),
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || $("#table").dataset.phase === "lobby") return;
  if (target.closest("input, textarea, select, dialog")) return;
  const inHand = handCards().length && (target === document.body || target.closest(".board"));
  const action = (inHand && HAND_KEYS[key]) || (isOn("letter-keys") && LETTER_KEYS[key.toLowerCase()]);
  if (!action) return;
  event.preventDefault();
  action();
});
