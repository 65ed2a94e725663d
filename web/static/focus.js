// For whoever uses the keyboard (<html data-keys>): the focus is never lost, and never out of sight.
const page = document.documentElement;
const byKeys = () => page.hasAttribute("data-keys");
let trail = [];

// What has the focus, and all that it lies in.
export function placeOfFocus() {
  const place = [];
  for (let each = document.activeElement; each && each !== document.body; each = each.parentElement) place.push(each);
  return place;
}

export function takesFocus(element) {
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}

// A button that has gone leaves the focus to what it lay in. On another button, a second Enter
// would enter something unseen.
export function returnTo(place) {
  for (const each of place) {
    if (!each.isConnected || each.disabled || !each.getClientRects().length) continue;
    if (takesFocus(each) || !byKeys()) return;
    each.tabIndex = -1;
    if (takesFocus(each)) return;
  }
}

function isCovered(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [top + 2, top + height - 2].some((y) => {
    let over = document.elementFromPoint(Math.min(left + width / 2, innerWidth - 1), y);
    if (!over) return true;
    for (; !over.contains(element); over = over.parentElement) {
      if (["sticky", "fixed"].includes(getComputedStyle(over).position)) return true;
    }
    return false;
  });
}

// A browser scrolls the focus into the window, but knows nothing of the bars that lie over it.
function uncover() {
  const element = document.activeElement;
  if (!byKeys() || element.tabIndex < 0) return;
  for (const block of ["nearest", "center", "start"]) {
    if (isCovered(element) || block === "nearest") element.scrollIntoView({ block, inline: "nearest" });
  }
}

addEventListener("keydown", ({ key, target }) => {
  if (key === "Tab" || !target.matches("input, textarea")) page.toggleAttribute("data-keys", true);
}, true);
addEventListener("pointerdown", () => page.removeAttribute("data-keys"), true);
addEventListener("blur", () => (trail = []));
addEventListener("focusin", ({ target }) => {
  // Once a message has gone, the focus is back where it was before.
  if (!target.closest("#toast")) trail = placeOfFocus();
  requestAnimationFrame(uncover);
});

new MutationObserver(() => {
  const now = document.activeElement;
  if (byKeys() && (now === document.body || now.disabled || !now.getClientRects().length)) returnTo(trail);
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled", "class", "open"] });
