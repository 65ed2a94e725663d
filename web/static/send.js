// Talks to the table. <html data-busy> is set from a tap until the page shows its result.
import { caughtUp, fetchWithin, go } from "./live/live.js";
import { closeSheet, overlay, showSheet } from "./sheets/sheet.js";
import { inTab } from "./stored.js";
import { hideToast, say } from "./toast.js";
import { _ } from "./words.js";

const TRIES = 3;
const QUICK_MS = 5000;
const SLOW_MS = 120_000;
const stillWaiting = document.getElementById("still-waiting");
let waiting = 0;
let lastAnswer;
let agreed; // what Yes does, on a sheet that asks first

async function whileBusy(work) {
  waiting += 1;
  document.documentElement.toggleAttribute("data-busy", true);
  const slow = setTimeout(() => (stillWaiting.hidden = false), QUICK_MS);
  let leaving = false;
  try {
    leaving = await work();
  } finally {
    waiting -= 1;
    clearTimeout(slow);
    stillWaiting.hidden ||= !waiting;
    document.documentElement.toggleAttribute("data-busy", leaving || waiting > 0);
  }
}

// Trying again is safe: the table counts a request with the same id once, and a seat closes once.
// Other work, such as an import, may be slow and mustn't be started twice, so it is waited for.
async function ask(address, init = {}) {
  const url = new URL(address, location.origin + document.body.dataset.root);
  const quick = !init.method || /\/api\/|\/seats\/close$/.test(url.pathname);
  for (let tried = 1; ; tried += 1) {
    try {
      const { response, text } = await fetchWithin(quick ? QUICK_MS : SLOW_MS, url, init);
      lastAnswer = response;
      const isJson = response.headers.get("Content-Type")?.includes("json");
      return isJson ? JSON.parse(text) : response.ok ? { sheet: text } : { error: text };
    } catch ({ name }) {
      if (tried === TRIES || (name === "AbortError" && !quick)) return { error: _("The table doesn't answer. Check the Wi-Fi.") };
      await new Promise((later) => setTimeout(later, 700));
    }
  }
}

export function openSheet(address) {
  return whileBusy(async () => {
    hideToast();
    const answer = await ask(address);
    if (answer.error) say(answer.error);
    else showSheet(answer.sheet);
  });
}

// The same request from a page that shows the same counts once, unless it is meant to be repeated.
let repeated = {};
function idFor(source, stamp) {
  if (source.dataset.repeats !== "") return stamp;
  const key = stamp + source.dataset.command;
  repeated = { key, count: repeated.key === key ? repeated.count + 1 : 1 };
  return `${stamp}+${repeated.count}`;
}

// `body` is a plain object or a FormData; `source` is the element that was tapped. Once the table
// has accepted it, `onward` is called in place of closing the sheet.
// `seen` is the entry that the tap's maker saw the game at, if not the one that `source` shows.
export function post(address, body, source = document.body, onward, seen) {
  const shown = source.closest("[data-stamp]") ?? document.body;
  const { stamp, game } = shown.dataset;
  seen ??= shown.dataset.seen;
  const init = { method: "POST", body, headers: { "Ask-First": "1", "Seen-Entry": seen } };
  if (body instanceof FormData) {
    body.set("id", stamp);
  } else {
    init.body = JSON.stringify({ id: idFor(source, stamp), game: game || null, ...body });
    init.headers["Content-Type"] = "application/json";
  }
  return whileBusy(async function send() {
    hideToast();
    const answer = await ask(address, init);
    if (answer.question) {
      delete init.headers["Ask-First"];
      agreed = send;
      showSheet(answer.question);
    } else if (answer.error) {
      document.dispatchEvent(new CustomEvent("table:refused", { detail: answer }));
      const waived = { ...body, command: { ...body.command, anyway: true } };
      const anyway = () => post(address, waived, document.body, onward, seen);
      // Too late: what was filled in can be sent again by one who now knows, and a menu is out of date.
      if ("entry" in answer && overlay.contains(shown)) {
        if (shown.querySelector("form")) shown.dataset.seen = answer.entry;
        else closeSheet();
      }
      say(answer.error, answer.waivable && body.command && [_("Allow anyway"), anyway]);
    } else if (onward) {
      return onward();
    } else if (answer.go ?? source.dataset.then) {
      inTab.set("message", answer.message ?? "");
      go(answer.go ?? source.dataset.then, answer.replace);
      return true;
    } else {
      if (answer.sheet) showSheet(answer.sheet);
      else if (overlay.contains(source) || source === document.body) closeSheet();
      if (answer.message) say(answer.message);
      else if (answer.repeat) say(_("That had just been done, and counts once."));
    }
    await caughtUp(lastAnswer);
  });
}

export function agree() {
  closeSheet();
  return whileBusy(agreed);
}

export function sendCommand(body, source, onward, seen) {
  return post("api/command", body, source, onward, seen);
}

// Enters a sheet's commands in turn, telling `entered` of each. Then `button` does whatever else
// it stands for, so that the next job costs no tap on Done.
export function finish(requests, button, entered = () => {}, done = 0) {
  if (done < requests.length) {
    const onward = () => {
      entered(done);
      return finish(requests, button, entered, done + 1);
    };
    // The first vouches for the rest, which may well come out otherwise for following it.
    return sendCommand(requests[done], button, onward, done ? "" : undefined);
  }
  const { sheet, command } = button.dataset;
  return whileBusy(async () => {
    const answer = sheet && (await ask(sheet));
    if (answer?.sheet) showSheet(answer.sheet);
    else closeSheet();
    if (answer?.error) say(answer.error);
    await (command ? sendCommand({ command: JSON.parse(command) }, button) : caughtUp(lastAnswer));
  });
}

// The browser's Back button can bring a page back just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.documentElement.toggleAttribute("data-busy", waiting > 0);
});

// What the table said of the tap that led to this page.
if (inTab.get("message")) say(inTab.get("message"));
inTab.set("message", "");
