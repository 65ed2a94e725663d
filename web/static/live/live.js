// Keeps every [data-live] element in step with the table. The stream sends the lines of the page
// that have changed; web/serving/pushed_page.py has their form.
import { morph } from "./morph.js";
import { steadily } from "./steady.js";

const SILENCE_MS = 5000; // two missed heartbeats, and a little
const RETRY_MS = 1000;
const ANSWER_MS = 2000;

const { root } = document.body.dataset;
const offline = document.getElementById("offline");
const isLive = document.querySelector("[data-live]") !== null;
let stream, newest;
let retry, silence; // two timers, so that no run of failed tries can put off the warning
let shown = Number(document.body.dataset.news);
let waiting = [];
let leaving = false;

// A network that drops packets refuses nothing, and a browser would wait for minutes.
export async function fetchWithin(ms, address, init) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ms);
  try {
    const response = await fetch(address, { ...init, signal: patience.signal });
    return { response, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

export function go(address, replace = false) {
  leaving = true;
  disconnect();
  if (replace) location.replace(address);
  else location.assign(address);
}

// Resolves once the page shows the table as it was at that answer, or is out of touch.
export function caughtUp(response) {
  const news = Number(response?.headers.get("Table-News") ?? 0);
  if (!isLive || leaving || document.hidden || !response) return Promise.resolve();
  if (!stream || !offline.hidden) connect();
  return news <= shown ? Promise.resolve() : new Promise((done) => waiting.push({ news, done }));
}

function release(upTo = Infinity) {
  for (const { news, done } of waiting) if (news <= upTo) done();
  waiting = waiting.filter(({ news }) => news > upTo);
}

function show(update) {
  newest = update;
  steadily(() => {
    // While a finger was down, a later update may have come.
    if (newest !== update || leaving) return;
    const page = new DOMParser().parseFromString(update.html, "text/html");
    if (page.documentElement.lang !== document.documentElement.lang) return location.reload(); // chosen in another tab
    if (page.body.dataset.page !== document.body.dataset.page) return go(root, true);
    for (const old of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(old.id);
      if (fresh) morph(old, fresh);
    }
    for (const name of ["stamp", "seen", "game"]) document.body.dataset[name] = page.body.dataset[name];
  }).then(() => {
    if (newest !== update || leaving) return;
    offline.hidden = true;
    document.dispatchEvent(new Event("table:updated"));
    release((shown = update.news));
  });
}

// Not during a tap, whose answer may lead somewhere better: closing a seat ends this page's link.
function startOver() {
  release();
  if (document.documentElement.hasAttribute("data-busy")) setTimeout(startOver, 200);
  else if (!leaving) location.reload();
}

function outOfTouch() {
  offline.hidden = false;
  release();
}

function disconnect() {
  clearTimeout(retry);
  if (stream) shown = -1; // the next stream may be another run's
  stream?.close();
  stream = newest = null;
}

function expectWord() {
  clearTimeout(silence);
  if (!document.hidden) silence = setTimeout(() => (outOfTouch(), connect()), SILENCE_MS);
}

function heard() {
  clearTimeout(retry);
  expectWord();
}

// A stream doesn't say why it failed: the table may be away, or this link may have ended.
async function askWhy() {
  disconnect();
  retry = setTimeout(connect, RETRY_MS);
  const status = await fetchWithin(SILENCE_MS, `${root}events`, { method: "HEAD" }).then(({ response }) => response.status, () => 0);
  if (status === 403) startOver();
  else if (status !== 204 && !stream && !leaving) outOfTouch();
}

// A browser has six connections for each host, so a hidden page gives its stream up.
function connect() {
  disconnect();
  if (document.hidden || leaving) return release();
  const page = location.pathname.slice(root.length) + location.search;
  let lines = [];
  stream = new EventSource(`${root}events?${new URLSearchParams({ page, news: shown })}`);
  stream.onmessage = heard;
  stream.addEventListener("page", ({ data }) => {
    heard();
    const { changes, ...update } = JSON.parse(data);
    if (!changes) return update.fault ? outOfTouch() : startOver();
    lines = changes.flatMap((change) => (typeof change === "string" ? change : lines.slice(...change)));
    show({ ...update, html: lines.join("\n") });
  });
  stream.onerror = askWhy;
  if (!offline.hidden) retry = setTimeout(connect, ANSWER_MS);
}

function wake() {
  expectWord();
  connect();
}

if (isLive) {
  addEventListener("pageshow", ({ persisted }) => persisted && ((leaving = false), wake()));
  addEventListener("pagehide", () => (clearTimeout(silence), disconnect()));
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", wake);
  wake();
}
