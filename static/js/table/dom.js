// Reading the table as the server drew it. `at` is a place: 0 bottom, 1 left, 2 top, 3 right.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };

export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
export const phase = () => $("#table").dataset.phase;
export const isSeated = () => "seat" in $("#table").dataset;
export const handCards = () => $$("#hand > [data-card]");
export const trickCards = () => $$("#trick > [data-card]");
export const nameAt = (at) => $(`#who-${at} .name`).textContent;
export const words = (text) => text?.split(" ") ?? [];

export const lastPlays = () =>
  words($("#last").dataset.plays).map((play) => ({ card: play.slice(0, 2), at: play.at(-1) }));

export function addCard(parent, play) {
  const element = document.createElement("i");
  Object.assign(element.dataset, play);
  return parent.appendChild(element);
}

/** Set an attribute, or remove it for a false value. Screen readers repeat needless writes. */
export function mark(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
}
