// Hints, and the way in to a review, whose script is fetched only when one is opened.
import { $, $$, mark, words } from "../table/dom.js";
import { OFFLINE, onUpdate } from "../table/link.js";
import { toast } from "../table/voice.js";

const hint = $("#hint");
const due = () => $("#move").dataset.decision;
let asked; // The decision that the hint, shown or on its way, is for.

function show(html = "") {
  hint.innerHTML = html;
  const cards = words(hint.firstElementChild?.dataset.cards);
  for (const card of $$("#hand > *")) card.classList.toggle("hinted", cards.includes(card.id));
  $("#hinting button")?.classList.remove("busy");
}

async function ask(button) {
  if (!due()) return toast("A hint is for your own pass or turn");
  if (button.classList.contains("busy")) return;
  const decision = (asked = due());
  button.classList.add("busy");
  const body = new URLSearchParams({ decision });
  const response = await fetch(hint.dataset.asks, { method: "POST", body }).catch(() => null);
  const text = await response?.text().catch(() => "");
  if (asked !== decision) return;
  show(response?.ok ? text : "");
  if (!response?.ok) toast([409, 429].includes(response?.status) ? text : OFFLINE);
}

function keepUp() {
  if (asked && asked !== due()) {
    asked = undefined;
    show();
  }
  if ($("#hinting button")) mark($("#hinting button"), "aria-disabled", !due());
}

async function route() {
  if (!/^#(review|played)-/.test(location.hash) && !$("#review").open) return;
  const review = await import("./review.js").catch(() => toast(OFFLINE));
  review?.follow();
}

$("#hinting").addEventListener("click", () => ask($("#hinting button")));

// A practice table in a tab of its own goes back to its review by closing.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-returns]") && window.opener && !window.opener.closed) window.close();
});

addEventListener("hashchange", route);
onUpdate(keepUp);
keepUp();
route();
