// Keeps the table's socket alive. htmx swaps in what arrives; reconnecting is done here, because
// its own gives up on some close codes and cannot notice a half-open socket.
import { $ } from "./dom.js";
import { toast, trimCommentary } from "./voice.js";

const QUIET_MS = 4000;
const ANSWER_MS = 4000;
const WAKING_MS = 1000; // After a sleep the socket is most likely dead.
const OPENING_MS = 9000;
const NO_SUCH_TABLE = 4404;
const PAST_A_LIMIT = 4429;
export const OFFLINE = "You’re offline. Try again when the table is back";

const link = $("#link");
const edition = $("#edition").textContent;
const events = new EventTarget();
let socket, timer;
let live = false; // Whether this socket has brought the page up to date.
let failures = 0;

const on = (name) => (listener) => events.addEventListener(name, ({ detail }) => listener(detail));
const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

export const beforeUpdate = on("before");
/** Called after each message, with `fresh` set for a socket's first. */
export const onUpdate = on("update");
export const onRefusal = on("refusal");
export const onOffline = on("offline");
export const isOffline = () => failures > 0;

export function send(fields) {
  if (live) socket.send(JSON.stringify(fields));
}

export function connect() {
  wait(OPENING_MS, hangUp);
  htmx.process(link);
  link.dispatchEvent(new Event("connect"));
  socket = link._htmx.ws.connection.socket;
}

function wait(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}

function ping(patience = ANSWER_MS) {
  send({ do: "ping" });
  wait(patience, hangUp);
}

// close() waits for a reply, which a dead connection never gives.
function hangUp() {
  socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
}

function wake() {
  if (document.hidden) return;
  if (live) ping(WAKING_MS);
  else if (!socket) connect();
}

htmx.config.ws = { reconnect: false, pauseOnBackground: false, maxOutgoingMessagesQueueSize: 0 };

link.addEventListener("htmx:ws:before:message:incoming", (event) => {
  wait(QUIET_MS, ping);
  if (event.detail.message.data) emit("before");
  else event.preventDefault();
});

link.addEventListener("htmx:ws:after:message:incoming", () => {
  const refusal = $("#refusal").textContent;
  if (refusal) {
    $("#refusal").textContent = "";
    toast(refusal);
    return emit("refusal", refusal);
  }
  if (!socket) return;
  // Only after a break: while servers of two versions run, reloading at once could go on for ever.
  if (failures && $("#edition").textContent !== edition) location.reload();
  const fresh = !live;
  failures = 0;
  link.dataset.live = live = true;
  $("#offline").textContent = "";
  trimCommentary();
  emit("update", { fresh });
});

link.addEventListener("htmx:ws:close", ({ detail: { code } }) => {
  socket = null;
  link.dataset.live = live = false;
  if (code === NO_SUCH_TABLE) return location.reload();
  const limited = code === PAST_A_LIMIT;
  const notice = (limited && $("#toast").textContent) || "You’re offline. Reconnecting…";
  if ($("#offline").textContent !== notice) $("#offline").textContent = notice;
  const delay = limited ? 20_000 : Math.min(200 * 2 ** failures, 1500);
  failures += 1;
  wait(delay * (0.5 + Math.random() / 2), connect);
  emit("offline");
});

// A button pressed while the page is still connecting waits for the socket.
link.addEventListener("htmx:ws:before:message:outgoing", ({ detail }) => {
  if (live || isOffline()) return;
  detail.waitUntil(new Promise((settle) => (onUpdate(settle), onOffline(settle))));
});

link.addEventListener("htmx:ws:error", ({ detail }) => {
  if (typeof detail.error === "string") toast(OFFLINE);
});

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", hangUp);
