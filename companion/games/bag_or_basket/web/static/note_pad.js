// A seat's note pad. The table keeps it; the browser keeps only what the table hasn't had yet.
import { _ } from "../words.js";

const PAUSE_MS = 600;
const pad = () => document.querySelector("[data-notes]");
const draftKey = (box) => `notes/${box.dataset.notes}`;
let timer;
let queue = Promise.resolve();

async function sync() {
  const box = pad();
  if (!box) return;
  const draft = localStorage.getItem(draftKey(box));
  if (draft !== null && box.value !== draft) box.value = draft;
  const shown = box.value;
  const init = draft === null ? {} : { method: "POST", body: JSON.stringify(draft), keepalive: true };
  const answer = await fetch(box.dataset.address, init)
    .then((response) => response.json())
    .catch(() => ({ error: _("out of touch; kept on this device for now") }));
  box.labels[0].querySelector("small").textContent = answer.error ?? _("only you see it");
  box.toggleAttribute("data-synced", !answer.error);
  if (answer.error) return;
  box.readOnly = false;
  if (box.value !== shown) return; // more has been typed meanwhile
  localStorage.removeItem(draftKey(box));
  if (draft === null && answer.text !== shown) box.value = answer.text;
}

// One at a time, so that an older text never arrives last.
function syncNow() {
  clearTimeout(timer);
  queue = queue.then(sync, sync);
}

addEventListener("input", ({ target }) => {
  if (target !== pad()) return;
  localStorage.setItem(draftKey(target), target.value);
  target.removeAttribute("data-synced");
  clearTimeout(timer);
  timer = setTimeout(syncNow, PAUSE_MS);
});
addEventListener("change", ({ target }) => target === pad() && syncNow());
addEventListener("online", syncNow);
document.addEventListener("visibilitychange", syncNow);
document.addEventListener("table:updated", () => pad()?.hasAttribute("data-synced") || syncNow());
syncNow();
