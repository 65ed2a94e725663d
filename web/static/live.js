// Keeps every [data-live] element in step with the table.
import { morph } from "./morph.js";
import { steadily } from "./steady.js";

const SILENCE_MS = 6000; // three missed heartbeats
const RETRY_MS = 1000;

const offline = document.getElementById("offline");
const isLive = document.querySelector("[data-live]") !== null;
let stream, watchdog, running, queued;
let leaving = false;

export function go(address, replace = false) {
  leaving = true;
  disconnect();
  if (replace) location.replace(address);
  else location.assign(address);
}

// Resolves once the page shows the table as it was at the call, or later.
export function refresh() {
  if (!isLive) return Promise.resolve();
  if (!running) return (running = update().finally(() => (running = null)));
  return (queued ??= running.then(() => ((queued = null), refresh())));
}

async function update() {
  let response, text;
  try {
    response = await fetch(location.href, { headers: { Accept: "text/html" } });
    text = await response.text();
  } catch {
    offline.hidden = leaving;
    return;
  }
  if (leaving) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (response.status >= 500) return void (offline.hidden = false);
  if (!response.ok) return location.reload();
  if (page.body.dataset.page !== document.body.dataset.page) {
    return go(document.body.dataset.root, true);
  }
  await steadily(() => {
    for (const old of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(old.id);
      if (fresh) morph(old, fresh);
    }
  });
  document.body.dataset.stamp = page.body.dataset.stamp;
  document.body.dataset.game = page.body.dataset.game;
  offline.hidden = true;
  document.dispatchEvent(new Event("table:updated"));
}

function disconnect() {
  clearTimeout(watchdog);
  stream?.close();
}

function retryIn(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    refresh(); // finds out whether the table is away, or this link has ended
    connect();
  }, ms);
}

// A browser has six connections for each host, so a hidden page gives its stream up.
function connect() {
  disconnect();
  if (document.hidden || leaving) return;
  stream = new EventSource(`${document.body.dataset.root}events`);
  stream.onmessage = ({ data }) => {
    retryIn(SILENCE_MS);
    if (data !== document.body.dataset.stamp) refresh();
    else offline.hidden = true;
  };
  // A throw is shown at once; the rest of the page follows when it has been drawn.
  stream.addEventListener("throw", ({ data }) => {
    const latest = document.querySelector("#bar .latest span");
    if (latest) latest.textContent = JSON.parse(data).line;
  });
  stream.onerror = () => {
    stream.close();
    retryIn(RETRY_MS);
  };
  retryIn(SILENCE_MS);
}

if (isLive) {
  addEventListener("pageshow", ({ persisted }) => persisted && ((leaving = false), connect()));
  addEventListener("pagehide", disconnect);
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", connect);
  connect();
}
