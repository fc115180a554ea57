// Opens the review that the address names, and asks again until the coach has finished.
// The address is #review-DEAL, #review-DEAL.STEP or #played-DEAL.
import { openDialog } from "../dialogs.js";
import { $ } from "../table/dom.js";
import { watchTable } from "./calls.js";
import { isUnrated, listen, show, spoken } from "./steps.js";

const POLL_MS = { review: 350, played: 1000 };
const RETRY_MS = 2000;
const dialog = $("#review");
const page = $("#review-page");
const arrivedHere = performance.getEntriesByType("navigation")[0].name.includes("#");
let shown = ""; // Which review the dialog holds.
let html, timer, pending;
let fruitless = 0; // Answers in a row that brought nothing new.
let hasLeft = false;

function wanted() {
  const [, kind, deal, step] = location.hash.match(/^#(review|played)-(\d+)(?:\.(\d+))?$/) ?? [];
  return kind && { kind, deal, step: step && Number(step), path: `${kind}/${deal}` };
}

export function follow() {
  const place = wanted();
  if (!place) return dialog.close();
  if (!dialog.open) openDialog("review");
  if (place.path !== shown) {
    [shown, html] = [place.path, ""];
    page.replaceChildren();
    if (!dialog.contains(document.activeElement)) $("#leave-review").focus();
    return refresh();
  }
  draw();
  if (isUnrated()) refresh();
}

/** Moving within a review takes the place of its history entry, so Back leads to the table. */
function go(hash) {
  history.replaceState(null, "", hash);
  follow();
}

function draw() {
  if (page.querySelector(".round-review")) show(wanted().step);
  const sentence = spoken();
  if ($("#review-say").textContent !== sentence) $("#review-say").textContent = sentence;
}

async function refresh() {
  clearTimeout(timer);
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const { kind, path, step } = wanted();
  try {
    const body = new URLSearchParams({ step });
    const response = await fetch(`${dialog.dataset.table}/${path}`, { method: "POST", body, signal });
    const text = await response.text();
    if ([409, 429].includes(response.status)) return ($("#review-trouble").textContent = text);
    if (!response.ok) throw new Error(response.statusText);
    $("#review-trouble").textContent = "";
    fruitless = text === html ? fruitless + 1 : 0;
    if (!fruitless) await htmx.swap({ target: page, text: (html = text), swap: "innerMorph" });
    if (signal.aborted) return;
    draw();
    const wait = Math.min(POLL_MS[kind] * (1 + fruitless / 4), RETRY_MS);
    if (isUnrated() || page.querySelector("[data-unfinished]")) timer = setTimeout(refresh, wait);
  } catch {
    if (signal.aborted) return;
    $("#review-trouble").textContent = "The coach cannot be reached. Trying again…";
    timer = setTimeout(refresh, RETRY_MS);
  }
}

dialog.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(link.hash);
});

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  clearTimeout(timer);
  pending?.abort();
  shown = $("#review-trouble").textContent = $("#review-say").textContent = "";
  page.replaceChildren();
  // Before a review that was opened by its address, history holds some other page.
  if (wanted() && arrivedHere && !hasLeft) history.replaceState(null, "", location.pathname);
  else if (wanted()) history.back();
  hasLeft = true;
});

listen(dialog, (step) => go(`#review-${wanted().deal}${step === undefined ? "" : `.${step}`}`));
watchTable();
