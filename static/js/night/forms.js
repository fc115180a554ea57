// What the lobby's and the menu's forms need beyond HTML.

const table = document.getElementById("table");

// A form with data-question is sent only after a yes.
const confirmation = document.getElementById("confirm");
let asking, agreed;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.question || form === agreed) return;
  event.preventDefault();
  event.stopPropagation();
  asking = form;
  confirmation.querySelector("h2").textContent = form.dataset.question;
  confirmation.querySelector("p").textContent = form.dataset.meaning;
  confirmation.querySelector("[value=yes]").textContent = form.dataset.yes;
  confirmation.showModal();
}, { capture: true });

confirmation.querySelector("[value=yes]").addEventListener("click", () => {
  confirmation.close();
  if (!asking.isConnected) return;
  agreed = asking;
  asking.requestSubmit();
  agreed = null;
  if (asking.hasAttribute("hx-ws:send")) asking.closest("dialog")?.close();
});

// A control with data-mirrors shows the table's setting, but a morph spares one that was touched.
function mirror() {
  for (const form of document.querySelectorAll("[data-mirrors]")) {
    const { checked, defaultChecked, selectedOptions } = form.querySelector("select, [type=checkbox]");
    if (selectedOptions ? !selectedOptions[0].defaultSelected : checked !== defaultChecked) form.reset();
  }
}

// Regions are drawn alike for everybody, so the name that this browser remembers is added here.
const filled = new WeakSet();
function fillNames() {
  for (const field of document.querySelectorAll("[data-remembered]")) {
    if (!filled.has(field)) field.value ||= document.getElementById("chat").dataset.name;
    filled.add(field);
  }
}

// When somebody else starts the game, the lobby's dialogs must not hide the deal.
const BEFORE_A_GAME = "#options, #invite, #rename, #players, #confirm";
let wasBetweenGames = ["lobby", "over"].includes(table.dataset.phase);
function makeWayForTheDeal() {
  const betweenGames = ["lobby", "over"].includes(table.dataset.phase);
  if (wasBetweenGames && !betweenGames) {
    for (const dialog of table.querySelectorAll(BEFORE_A_GAME)) dialog.close();
  }
  wasBetweenGames = betweenGames;
  if (table.dataset.phase !== "over") document.getElementById("between-games").close();
}

document.addEventListener("htmx:ws:error", mirror);
document.addEventListener("htmx:ws:after:message:incoming", ({ detail: { message } }) => {
  if (/data-mirrors|id="refusal"/.test(message.data)) mirror();
  if (message.data.includes("data-remembered")) fillNames();
  makeWayForTheDeal();
});

document.getElementById("rename").addEventListener("opened", ({ target }) => {
  const field = target.querySelector(".input");
  field.value = document.querySelector("[data-current]").dataset.current;
  field.select();
});
