// The sheet that lies over a page: a modal dialog, which Escape and the browser's Back close.
import { placeOfFocus, returnTo, takesFocus } from "../focus.js";
import { _ } from "../words.js";

export const overlay = document.getElementById("overlay");
const toast = document.getElementById("toast");
let opener = [];

// Tab goes round between these two, through the sheet and any message over it.
const edges = [0, 1].map(() => Object.assign(document.createElement("span"), { className: "edge", tabIndex: 0, hidden: true }));
overlay.before(edges[0]);
toast.after(edges[1]);

export function showSheet(html) {
  if (overlay.hidden) opener = placeOfFocus();
  overlay.innerHTML = html;
  for (const each of [overlay, ...edges]) each.hidden = false;
  catchBack();
  (overlay.querySelector(".amount:not([hidden] *)") ?? overlay.firstElementChild).focus();
  for (const heading of overlay.querySelectorAll("[aria-current] h3")) heading.dataset.now = _("now");
  overlay.querySelector('[aria-current="step"]')?.scrollIntoView();
  document.dispatchEvent(new Event("table:sheet"));
}

export function closeSheet() {
  if (overlay.hidden) return;
  for (const each of [overlay, ...edges]) each.hidden = true;
  overlay.replaceChildren();
  returnTo(opener);
}

addEventListener("focusin", ({ target }) => {
  if (overlay.hidden || overlay.contains(target) || toast.contains(target)) return;
  const stops = [...overlay.querySelectorAll("*"), ...toast.children].filter((each) => each.tabIndex >= 0);
  (target === edges[0] ? stops.reverse() : stops).some(takesFocus);
});

addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());

// Sheets share one step of the browser's history. It stays when they close, since taking it back
// would race with the next tap; Back then passes through it.
let onStep = history.state === "sheet";

function catchBack() {
  if (history.state === "sheet") return;
  history.scrollRestoration = "manual"; // or Back would scroll to where the first sheet was opened
  history.replaceState("page", "");
  history.pushState("sheet", "");
  history.scrollRestoration = "auto";
  onStep = true;
}

addEventListener("popstate", ({ state }) => {
  const wentBack = onStep && state === "page";
  onStep = state === "sheet";
  if (wentBack && overlay.hidden) history.back();
  else closeSheet();
});
