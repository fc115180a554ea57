// Cards in flight. The page is always in its final state already: motion only shows how it got
// there, and in the hand it moves the pictures, never the buttons, so it cannot block a tap.
import { playSound } from "./alerts.js";
import { $, addCard, handCards, lastPlays, phase, trickCards } from "./dom.js";
import { beforeUpdate, onUpdate } from "./link.js";

const FLIGHT = { duration: 320, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)", fill: "backwards" };
const SWEEP = { duration: 420, easing: "cubic-bezier(0.5, 0, 0.3, 1)", fill: "forwards" };
const PICTURE = { pseudoElement: "::before" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let ahead = null; // Our own card, flying to the trick before the server has answered.
let lastAhead = null;
let before;
let shuffling = 0;

const box = (element) => element.getBoundingClientRect();
const seatBox = (at) => box($(`#who-${at} .avatar`));
const standIn = (card, at) => addCard($("#motion"), { card, at });
const passesTo = () => Number($("#round").dataset.to);

function animate(element, keyframes, options) {
  const skipped = stillness.matches || document.hidden;
  return element.animate(keyframes, skipped ? { ...options, duration: 0, delay: 0 } : options);
}

/** The transform that lays an element over a place, centre on centre. */
function over(element, place, scale) {
  const here = box(element);
  const x = place.x + place.width / 2 - here.x - here.width / 2;
  const y = place.y + place.height / 2 - here.y - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

function slidePicture(card, keyframe, options) {
  const settle = () => $(".holder").classList.toggle("shuffling", --shuffling > 0);
  shuffling += 1;
  $(".holder").classList.add("shuffling");
  const animation = animate(card, [keyframe], { ...FLIGHT, ...PICTURE, ...options });
  animation.finished.then(settle, settle);
}

export function playAhead(card) {
  const element = standIn(card.id, 0);
  const keyframes = [{ transform: over(element, box(card), 1), offset: 0 }];
  ahead = lastAhead = { element, keyframes, flight: animate(element, keyframes, FLIGHT) };
  playSound("card");
}

export function takeBack() {
  ahead?.element.remove();
  ahead = null;
}

export function passAway(cards) {
  for (const card of cards) {
    const transform = over(card, seatBox(passesTo()), 0.4);
    slidePicture(card, { transform, opacity: 0 }, { duration: 260 });
  }
  playSound("card");
}

export function shake(card) {
  const transform = [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`);
  animate(card, { transform }, { duration: 260, ...PICTURE });
}

function flyIn(card) {
  if (lastAhead?.element.dataset.card === card.dataset.card) {
    const { keyframes, flight } = lastAhead;
    animate(card, keyframes, FLIGHT).currentTime = flight.currentTime;
    lastAhead = null;
  } else {
    const transform = over(card, seatBox(card.dataset.at), 0.4);
    animate(card, [{ transform, opacity: 0.3, offset: 0 }], FLIGHT);
    playSound("card");
  }
}

function sweep({ card, at }, winnerAt) {
  const element = standIn(card, at);
  const keyframes = [
    { transform: over(element, box($("#trick")), 0.9), opacity: 1, offset: 0.35 },
    { transform: over(element, seatBox(winnerAt), 0.3), opacity: 0.2 },
  ];
  const remove = () => element.remove();
  animate(element, keyframes, SWEEP).finished.then(remove, remove);
}

function moveTrick() {
  const onTable = trickCards();
  const taken = lastPlays().map((play) => play.card);
  for (const play of before.trick) {
    const gone = !onTable.some((card) => card.dataset.card === play.card);
    if (gone && taken.includes(play.card)) sweep(play, $("#last").dataset.best);
  }
  for (const card of onTable) {
    if (!before.trick.some((play) => play.card === card.dataset.card)) flyIn(card);
  }
}

function moveHand() {
  const cards = handCards();
  const dealt = cards.filter((card) => !before.hand.has(card)).length > 3;
  const source = dealt ? box($("#trick")) : cards.length && seatBox((4 - passesTo()) % 4);
  cards.forEach((card, index) => {
    const [was, now] = [before.hand.get(card), box(card)];
    if (!was) {
      const from = { transform: over(card, source, 0.4), opacity: 0, offset: 0 };
      slidePicture(card, from, { duration: dealt ? 380 : 520, delay: dealt ? 40 * index : 0 });
    } else if (was.x !== now.x || was.y !== now.y) {
      const transform = `translate(${was.x - now.x}px, ${was.y - now.y}px)`;
      slidePicture(card, { transform, offset: 0 });
    }
  });
  if (dealt) playSound("deal");
}

function celebrate() {
  const kind = $("#scores > header")?.className; // A watcher who is shut out has no scores.
  if (!kind) return;
  playSound("fanfare");
  if (stillness.matches) return;
  for (let n = 0; n < 48; n++) {
    const piece = $("#confetti").appendChild(document.createElement("i"));
    piece.className = `${kind} tint-${n % 4}`;
    piece.style.left = `${100 * Math.random()}%`;
    const drift = 30 * Math.random() - 15;
    const transform = `translate(${drift}vw, 105vh) rotate(${60 * drift}deg)`;
    const timing = { duration: 2000 + 1400 * Math.random(), delay: 700 * Math.random() };
    animate(piece, { transform }, timing).onfinish = () => piece.remove();
  }
}

beforeUpdate(() => {
  before = {
    phase: phase(),
    trick: trickCards().map((card) => ({ ...card.dataset })),
    hand: new Map(handCards().map((card) => [card, box(card)])),
  };
});

onUpdate(() => {
  if (["pass", "play"].includes(phase())) {
    moveTrick();
    moveHand();
  } else if (before.phase === "play" && phase() !== "lobby") {
    celebrate();
  }
});
