// Telling the player something: aloud only, or on screen as well.
import { $ } from "./dom.js";

const KEPT_LINES = 80;
let fading;

export function announce(text) {
  $("#say").append(Object.assign(document.createElement("p"), { textContent: text }));
}

export function trimCommentary() {
  const log = $("#say");
  while (log.childElementCount > KEPT_LINES) log.firstElementChild.remove();
}

export function toast(text) {
  clearTimeout(fading);
  $("#toast").replaceChildren(text);
  if (text) fading = setTimeout(toast, 2500 + 60 * text.length, "");
}

toast($("#toast").textContent);
