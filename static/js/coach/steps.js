// Shows one step of a round's review, and takes the buttons, keys and swipes that choose another.
// A step is a play, 0 to 51, or a pass, 52 and up. The summary has none.
import { $, $$, cardName, mark, words } from "../table/dom.js";

const FIRST_PASS = 52;
const SWIPE_PX = 48;
let current;

const scenes = () => $$("#review .scene");
const note = () => $(`#note-${current}`);
const index = () => scenes().findIndex((scene) => !scene.hidden);
export const isUnrated = () => Boolean(note()?.hasAttribute("data-unrated"));

export function show(step) {
  const moved = step !== current;
  current = $(`#note-${step}`) ? step : undefined;
  const name = current === undefined ? "summary" : current >= FIRST_PASS ? "pass" : `${(current >> 2) + 1}`;
  const hadFocus = document.activeElement.closest(".plays");
  $(".round-review").dataset.page = name;
  for (const scene of scenes()) scene.hidden = scene.dataset.page !== name;
  for (const each of $$("#review .note")) each.hidden = each !== note();
  for (const play of $$(".scene:not([hidden]) .plays > *")) {
    mark(play, "aria-pressed", `${play.dataset.step == current}`);
    play.classList.toggle("later", play.dataset.step > current);
  }
  showHands(name);
  showPlace();
  if (moved) $("#review .notes").scrollTop = 0;
  if (hadFocus) $(`#play-${current}`)?.focus();
  // Focus that was on something now hidden would fall out of the dialog, taking the keys with it.
  const focused = document.activeElement;
  if (focused === document.body || !focused.getClientRects().length) $("#step-slider").focus();
}

function showHands(name) {
  const { legal, best } = note()?.dataset ?? {};
  const points = words(scenes()[index()].dataset.points);
  for (const held of $$("#review .held")) {
    const cards = [...held.querySelectorAll("[data-face]")];
    const chooses = cards.some((card) => card.dataset.goes == current && current !== undefined);
    held.hidden = "dealt" in held.dataset !== (name === "pass");
    held.classList.toggle("choosing", chooses);
    for (const card of cards) {
      const { face, goes } = card.dataset;
      card.hidden = current < FIRST_PASS && goes < current;
      card.classList.toggle("picked", chooses && goes == current);
      card.classList.toggle("advised", chooses && words(best).includes(face));
      card.classList.toggle("barred", chooses && Boolean(legal) && !words(legal).includes(face));
    }
    const left = cards.filter((card) => !card.hidden).map((card) => cardName(card.dataset.face));
    mark(held.querySelector(".fan"), "aria-label", `Hand: ${left.join(", ") || "empty"}`);
    const taken = Number(points[held.dataset.player] ?? 0);
    held.querySelector("[data-taken]")?.replaceChildren(taken ? `${taken} taken`.replace("-", "−") : "");
  }
}

function showPlace() {
  const at = index();
  $("#step-slider").value = at;
  mark($("#step-slider"), "aria-valuetext", scenes()[at].dataset.title);
  mark($("#step-back"), "aria-disabled", at === 0);
  mark($("#step-on"), "aria-disabled", at === scenes().length - 1);
  $$(".timeline li").forEach((stop, n) => stop.classList.toggle("here", n === at));
  for (const cell of $$(".moves [data-step]")) cell.classList.toggle("here", cell.dataset.step == current);
}

/** What a screen reader is told of the step, or of the summary once it is complete. */
export function spoken() {
  const parts = note()
    ? [scenes()[index()].querySelector("h3"), ...note().querySelectorAll("h3, header + p")]
    : $$("#review-page > :not([data-unfinished]) .headline");
  const said = parts.map((part) => {
    const copy = part.cloneNode(true);
    for (const card of copy.querySelectorAll("[aria-label]")) card.replaceWith(card.getAttribute("aria-label"));
    return copy.textContent.replace(/\s+/g, " ").trim();
  });
  return said.join(". ");
}

export function listen(dialog, go) {
  const toPage = (n) => {
    const scene = scenes()[n];
    if (scene) go(scene.dataset.opensAt);
  };
  const turn = (by) => toPage(index() + by);
  const byPlay = (by) => (current < FIRST_PASS && $(`#play-${current + by}`) ? go(current + by) : turn(by));
  const keys = {
    ArrowLeft: () => turn(-1),
    ArrowRight: () => turn(1),
    ArrowUp: () => byPlay(-1),
    ArrowDown: () => byPlay(1),
    Home: () => toPage(0),
    End: () => toPage(scenes().length - 1),
  };

  dialog.addEventListener("click", ({ target }) => {
    const { by, step } = target.closest("button, td")?.dataset ?? {};
    if (by) turn(Number(by));
    else if (step) go(step);
  });
  dialog.addEventListener("input", ({ target }) => toPage(target.valueAsNumber));
  dialog.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!keys[key] || !scenes().length || event.altKey || event.ctrlKey || event.metaKey) return;
    const scrolls = target.matches(".panel") && target.scrollHeight > target.clientHeight;
    if (scrolls && ["ArrowUp", "ArrowDown"].includes(key)) return;
    event.preventDefault();
    keys[key]();
  });

  let start;
  dialog.addEventListener("pointerdown", (event) => {
    start = event.pointerType !== "mouse" && event.isPrimary && !event.target.closest(".steps") && event;
  });
  dialog.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!start) return;
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    if (Math.abs(across) > Math.max(SWIPE_PX, 2 * Math.abs(down))) turn(across < 0 ? 1 : -1);
  });
}
