// The review hides the table, so its Back button says when the table needs its reader.
import { summon } from "../table/alerts.js";
import { $ } from "../table/dom.js";
import { onUpdate } from "../table/link.js";

let called = "";

function need() {
  if ($("#move").dataset.decision) return "Your turn";
  if ($("#banner[data-urgent]")) return "A vote";
  return $("#look-back[data-awaited]") ? "Others wait" : "";
}

function relay({ aloud }) {
  const call = $("#review").open ? need() : "";
  const seconds = $("#countdown").hidden ? "" : ` ${$("#countdown b").textContent}s`;
  const button = $("#leave-review");
  button.classList.toggle("primary", Boolean(call));
  button.lastElementChild.textContent = (call || "Table") + seconds;
  if (call && call !== called && aloud) {
    summon(call);
    $("#review-say").textContent = `${call} at the table. Press Escape to go back.`;
  }
  called = call;
}

export function watchTable() {
  onUpdate(() => relay({ aloud: true }));
  $("#review").addEventListener("opened", () => relay({ aloud: false }));
  new MutationObserver(() => relay({ aloud: true })).observe($("#countdown b"), { childList: true });
}
