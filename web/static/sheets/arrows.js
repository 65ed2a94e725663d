// The choices in a `data-arrows` are one Tab stop, and the arrow keys move among them.
const CHOICE = "[data-value], [data-card], [data-signed], button.known";
const stops = new WeakMap(); // a picker → the choice that last had the focus

const choicesIn = (picker) =>
  [...picker.querySelectorAll(CHOICE)].filter((each) => !each.disabled && each.offsetParent);

// Done at each Tab, since a search or a fresh drawing may have taken the stop away.
function leaveOneStop(picker) {
  const choices = choicesIn(picker);
  const stop = choices.includes(stops.get(picker)) ? stops.get(picker) : choices[0];
  for (const each of choices) each.tabIndex = each === stop ? 0 : -1;
}

// Lines may flow into columns, so the next line is found by the order, and the place by the parent.
function inNextLine(from, onward) {
  const top = (each) => Math.round(each.getBoundingClientRect().top);
  const inSameLine = (one, other) => one.parentElement === other.parentElement && top(one) === top(other);
  const across = (each) => each.getBoundingClientRect().left - each.parentElement.getBoundingClientRect().left;
  const off = (each) => Math.abs(across(each) - across(from));
  const first = onward.find((each) => !inSameLine(each, from));
  return first && onward.filter((each) => inSameLine(each, first)).sort((a, b) => off(a) - off(b))[0];
}

const MOVES = {
  ArrowLeft: (from, before) => before[0],
  ArrowRight: (from, before, after) => after[0],
  ArrowUp: (from, before) => inNextLine(from, before),
  ArrowDown: (from, before, after) => inNextLine(from, after),
  Home: (from, before) => before.pop(),
  End: (from, before, after) => after.pop(),
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const picker = target.matches(CHOICE) && target.closest("[data-arrows]");
  if (picker) stops.set(picker, target);
  if (key === "Tab") document.querySelectorAll("[data-arrows]").forEach(leaveOneStop);
  if (!picker || !MOVES[key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const choices = choicesIn(picker);
  const place = choices.indexOf(target);
  MOVES[key](target, choices.slice(0, place).reverse(), choices.slice(place + 1))?.focus();
}, true);
