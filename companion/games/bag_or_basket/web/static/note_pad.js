// A seat's note pad. The table keeps it; the browser keeps only what the table hasn't had yet.
// That draft says which text it began from, so that the table can add it to another device's.
import { onDevice } from "../stored.js";
import { _ } from "../words.js";

const PAUSE_MS = 600;
const pad = () => document.querySelector("[data-notes]");
const draftKey = (box) => `note-pad/${box.dataset.notes}`;
const keep = (box, draft) => onDevice.set(draftKey(box), JSON.stringify(draft));
let timer;
let was = "";
let queue = Promise.resolve();

async function sync() {
  const box = pad();
  if (!box) return;
  const draft = JSON.parse(onDevice.get(draftKey(box)));
  if (draft) was = draft.was;
  if (draft && box.value !== draft.text) box.value = draft.text;
  const shown = box.value;
  const init = draft ? { method: "POST", body: JSON.stringify(draft), keepalive: true } : {};
  const answer = await fetch(box.dataset.address, init)
    .then((response) => response.json())
    .catch(() => ({ error: _("out of touch; kept on this device for now") }));
  box.labels[0].querySelector("small").textContent = answer.error ?? _("only you see it");
  const typedMore = box.value !== shown;
  box.toggleAttribute("data-synced", !answer.error && !typedMore);
  if (answer.error) return;
  box.readOnly = false;
  was = typedMore ? shown : answer.text;
  keep(box, typedMore ? { was, text: box.value } : null);
  if (!typedMore && answer.text !== shown) box.value = answer.text;
}

// One at a time, so that an older text never arrives last.
function syncNow() {
  clearTimeout(timer);
  queue = queue.then(sync, sync);
}

addEventListener("input", ({ target }) => {
  if (target !== pad()) return;
  keep(target, { was, text: target.value });
  target.removeAttribute("data-synced");
  clearTimeout(timer);
  timer = setTimeout(syncNow, PAUSE_MS);
});
for (const type of ["focusin", "change"]) addEventListener(type, ({ target }) => target === pad() && syncNow());
addEventListener("online", syncNow);
document.addEventListener("visibilitychange", syncNow);
document.addEventListener("table:updated", () => pad()?.hasAttribute("data-synced") || syncNow());
syncNow();
