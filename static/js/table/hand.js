// Choosing cards. The server says in #move which are legal, and why the others are not.
import { isOn, keep, recall } from "../settings.js";
import { $, cardName, handCards, mark, phase, words } from "./dom.js";
import { OFFLINE, isOffline, onOffline, onRefusal, onUpdate, send } from "./link.js";
import { passAway, playAhead, shake, takeBack } from "./motion.js";
import { announce, toast } from "./voice.js";

const PASS_SIZE = 3;
const ROW = 7;
const holder = $(".holder");

let decision;
let raised = []; // The cards picked to pass, or the one lifted to play.
let sent = null; // A move that is shown as made, and that the server has yet to answer.
let pointer = "mouse";
let spent = false; // Whether the last click played a card or pressed something else.

const isPassing = () => phase() === "pass";
// Picks outlive a reload, and are forgotten when their decision has gone.
const picksKey = `picks ${location.pathname}`;

function catchUp() {
  const due = $("#move").dataset.decision;
  if (due !== decision) {
    const kept = recall("sessionStorage", picksKey);
    const held = handCards().map((card) => card.id);
    raised = due && kept?.decision === due ? kept.raised.filter((id) => held.includes(id)) : [];
    [decision, sent] = [due, null];
    takeBack();
  }
  draw();
}

/** Where a narrow screen starts a second row: near the middle, and between suits if it can. */
function rowBreak(cards) {
  if (cards.length <= ROW) return 0;
  const cost = (n) => Math.abs(n - 0.1 - cards.length / 2) + ROW * (cards[n].id[1] === cards[n - 1].id[1]);
  const fitting = [...cards.keys()].filter((n) => n <= ROW && cards.length - n <= ROW);
  return fitting.sort((a, b) => cost(a) - cost(b))[0];
}

function draw() {
  const legal = words($("#move").dataset.legal);
  const received = words($("#hand").dataset.received);
  const open = decision && !sent && (isPassing() || !isOffline());
  const cards = handCards();
  const lowerFrom = rowBreak(cards);
  for (const [index, card] of cards.entries()) {
    card.classList.toggle("lower", index >= lowerFrom);
    card.style.setProperty("--along", index - (cards.length - 1) / 2);
    const [isRaised, isNew] = [raised.includes(card.id), received.includes(card.id)];
    mark(card, "aria-label", cardName(card.id) + (isNew ? ", passed to you" : ""));
    mark(card, "aria-disabled", !(open && legal.includes(card.id)));
    mark(card, "aria-pressed", (isRaised || (open && isPassing())) && `${isRaised}`);
    card.classList.toggle("received", isNew);
    card.classList.toggle("sent", Boolean(sent?.card.includes(card.id)));
  }
  holder.classList.toggle("choosing", Boolean(open));
  mark($("#pass"), "data-picked", isPassing() && open && `${raised.length}`);
}

function raise(cards) {
  raised = cards;
  if (isPassing()) keep("sessionStorage", picksKey, { decision, raised });
  draw();
}

function pick(id) {
  if (raised.includes(id)) return raise(raised.filter((other) => other !== id));
  if (raised.length === PASS_SIZE) return toast("You have picked three. Put one back first");
  raise([...raised, id]);
  if (raised.length === PASS_SIZE) announce("Three picked. The Pass button is next");
}

function submit(cards) {
  sent = { do: "move", decision, card: cards };
  send(sent);
  draw();
}

function play(card, needsLifting) {
  if (needsLifting && !raised.includes(card.id)) {
    raise([card.id]);
    return announce("Lifted. Choose it again to play it");
  }
  playAhead(card);
  [raised, spent] = [[], true];
  submit([card.id]);
}

function refuse(card) {
  if (sent) return;
  toast(isOffline() ? OFFLINE : $("#move").textContent);
  shake(card);
}

holder.addEventListener("pointerdown", (event) => (pointer = event.pointerType));
holder.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

document.addEventListener("click", (event) => {
  // The rest of a double click lands on whichever card has come under the pointer. A stray tap
  // only lifts it.
  if (spent && event.detail > 1 && pointer === "mouse") return;
  const card = event.target.closest("#hand > [data-card]");
  spent = !card;
  if (!card) return;
  if (card.hasAttribute("aria-disabled")) return refuse(card);
  toast("");
  if (isPassing()) pick(card.id);
  else play(card, isOn("confirm") || (event.detail > 0 && pointer !== "mouse"));
});

$("#pass").addEventListener("click", ({ target }) => {
  if (!target.closest("button") || sent || raised.length !== PASS_SIZE) return;
  if (isOffline()) return toast(OFFLINE);
  passAway(raised.map((id) => document.getElementById(id)));
  submit(raised);
});

function putDown() {
  if (!isPassing() && raised.length) raise([]);
}
$(".arena").addEventListener("click", putDown);
document.addEventListener("keydown", ({ key }) => key === "Escape" && putDown());

onUpdate(({ fresh }) => {
  catchUp();
  // A move names its decision, so sending it again can never play a second card.
  if (fresh && sent) send(sent);
});
onRefusal(() => {
  sent = null;
  takeBack();
  draw();
});
onOffline(draw);
catchUp();
