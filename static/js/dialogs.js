// data-opens="ID" opens a dialog; data-closes, Escape or a click on the backdrop closes it.

export function openDialog(id) {
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
  const dialog = document.getElementById(id);
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened", { bubbles: true }));
}

// Selecting text and letting go outside a dialog also clicks its backdrop.
let pressed;
document.addEventListener("pointerdown", ({ target }) => (pressed = target));

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  if (opener) {
    event.preventDefault();
    openDialog(opener.dataset.opens);
  } else if (target.closest("[data-closes]") || (target.matches("dialog") && target === pressed)) {
    target.closest("dialog")?.close();
  }
});
