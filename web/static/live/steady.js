// Keeps an update from moving a button under a finger. The layouts hold their buttons still where
// they can; this deals with what they can't.

const LONGEST_PRESS_MS = 1500;
const REACTION_MS = 400; // a finger that lands sooner than this after a change was aimed before it
const GRAZE_PX = 10;
const BUTTONS = "[data-command], [data-sheet], [data-post]:not(form), [data-why], summary, a";

let fingerUp = Promise.resolve();
let lastTouched;

addEventListener("pointerdown", ({ target }) => {
  lastTouched = target.closest(BUTTONS);
  fingerUp = new Promise((release) => {
    const lifted = () => setTimeout(release, 30);
    addEventListener("pointerup", lifted, { once: true });
    addEventListener("pointercancel", lifted, { once: true });
    setTimeout(release, LONGEST_PRESS_MS);
  });
});

export async function steadily(change) {
  await fingerUp;
  const before = inSight();
  change();
  scrollBack(before);
  // What follows one's own tap is no surprise.
  if (!document.documentElement.hasAttribute("data-busy")) holdUsurpers(before);
}

function inSight() {
  return [...document.querySelectorAll(`[data-live] :is(${BUTTONS})`)]
    .map((element) => ({ element, box: element.getBoundingClientRect(), name: nameOf(element) }))
    .filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight);
}

function nameOf(element) {
  // The button for the next throw may read the same as the last one's.
  const turn = element.matches('[data-post="api/throw"]') && element.closest("[data-throw]")?.dataset.throw;
  return [element.closest("[id]").id, turn, element.title, element.getAttribute("aria-label") ?? element.textContent].join();
}

// When something above them grows, the page scrolls by as much. Safari doesn't do that by itself.
function scrollBack(before) {
  const kept = before.filter(
    ({ element, name }) =>
      element.isConnected && element.closest("main") && nameOf(element) === name && !floats(element),
  );
  const anchor = kept.find(({ element }) => element === lastTouched) ?? kept[0];
  const now = anchor?.element.getBoundingClientRect();
  if (scrollY > 0 && now?.width) scrollBy(0, now.top - anchor.box.top);
}

function floats(element) {
  return element && (getComputedStyle(element).position === "sticky" || floats(element.parentElement));
}

// A button that has come where another was takes no tap for a moment.
function holdUsurpers(before) {
  for (const { element, box, name } of inSight()) {
    const there = before.filter((old) => overlap(old.box, box));
    const unmoved = there.some((old) => old.name === name && Math.hypot(old.box.x - box.x, old.box.y - box.y) < GRAZE_PX);
    if (unmoved || there.every((old) => old.name === name) || element.matches("a, [data-why]")) continue;
    element.toggleAttribute("data-held", true);
    setTimeout(() => element.removeAttribute("data-held"), REACTION_MS);
  }
}

function overlap(a, b) {
  const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.min(wide, high) > GRAZE_PX;
}
