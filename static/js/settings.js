// Choices kept on this device. Each is a class on <html>, and a checkbox with data-setting.

const DEFAULTS = {
  confirm: false,
  "four-colours": false,
  "large-cards": false,
  "letter-keys": true,
  sound: true,
};
const root = document.documentElement;

export const isOn = (name) => root.classList.contains(name);

// Some apps' built-in browsers have no storage. The game must still be playable in them.
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(key));
  } catch {
    return null;
  }
}

export function keep(store, key, value) {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {}
}

function show(name, on) {
  root.classList.toggle(name, on);
  for (const box of document.querySelectorAll(`[data-setting="${name}"]`)) box.checked = on;
}

function restore() {
  for (const [name, byDefault] of Object.entries(DEFAULTS)) {
    show(name, recall("localStorage", name) ?? byDefault);
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.setting) return;
  show(target.dataset.setting, target.checked);
  keep("localStorage", target.dataset.setting, target.checked);
});
addEventListener("storage", restore);
restore();
