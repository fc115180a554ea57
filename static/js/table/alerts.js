// Getting a player's attention, and keeping their screen awake.
import { isOn } from "../settings.js";
import { $, isSeated, phase } from "./dom.js";
import { onUpdate } from "./link.js";

// Each note is [pitch in Hz, start and length in seconds, loudness].
const SOUNDS = {
  card: [[190, 0, 0.06, 0.12]],
  deal: [0, 1, 2, 3, 4, 5].map((n) => [210 + 10 * n, 0.08 * n, 0.04, 0.07]),
  chime: [[659, 0, 0.5, 0.12], [880, 0.14, 0.7, 0.1]],
  fanfare: [523, 659, 784, 1047].map((pitch, n) => [pitch, 0.12 * n, 0.6, 0.08]),
};
const plainTitle = document.title;
let audio, wakeLock, duty;

export function playSound(name) {
  if (!isOn("sound") || audio?.state !== "running") return;
  if (document.hidden && name !== "chime") return;
  for (const [frequency, delay, length, loudness] of SOUNDS[name]) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const start = audio.currentTime + delay;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(loudness, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** Call the player back to the table. The title stays until their next move. */
export function summon(title) {
  document.title = `● ${title} · Hearts`;
  playSound("chime");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
}

/** Take back a summons that no move will answer. */
export function standDown() {
  duty = null;
  showDuty();
}

function showDuty() {
  const { decision } = $("#move").dataset;
  const due = decision ?? $("#onward button")?.textContent;
  if (due === duty) return;
  duty = due;
  const title = decision ? "Your turn" : "Scores";
  if (due && (document.hidden || !document.hasFocus())) summon(title);
  else document.title = due ? `${title} · Hearts` : plainTitle;
}

async function stayAwake() {
  const wanted = isSeated() && !["lobby", "over"].includes(phase()) && !document.hidden;
  if (wanted === Boolean(wakeLock)) return;
  const held = wakeLock;
  // A browser may refuse, as on a low battery.
  wakeLock = wanted && navigator.wakeLock?.request("screen").catch(() => null);
  (await held)?.release?.();
}

// Browsers allow sound only once the page has been touched.
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, () => isOn("sound") && (audio ??= new AudioContext()).resume());
}
document.addEventListener("visibilitychange", stayAwake);
onUpdate(() => (showDuty(), stayAwake()));
