// While things are ticked on a sheet, its heading says what entering them would lead to.
import { overlay } from "./sheet.js";

let latest;

function ticked(scope) {
  const values = [...scope.querySelectorAll('[data-value][aria-pressed="true"]')].map((each) => each.dataset.value);
  return [...new Set(values)].map((value) => JSON.parse(value));
}

// A `data-set` is a command of its own on a game's sheet, and its ticks go into its `data-field`.
function commands() {
  const filled = (json, blanks) => ({ ...JSON.parse(json), ...Object.fromEntries(blanks.map((each) => [each.dataset.field, ticked(each)])) });
  return [
    ...[...overlay.querySelectorAll("[data-fill]")].map((form) => filled(form.dataset.fill, [...form.querySelectorAll('[data-kind="PickSeveral"]')])),
    ...[...overlay.querySelectorAll("[data-set]")].filter((set) => ticked(set).length).map((set) => filled(set.dataset.set, [set])),
  ];
}

new MutationObserver(async () => {
  const output = overlay.querySelector("#preview");
  if (!output) return;
  const query = new URLSearchParams({ seat: output.dataset.seat, commands: JSON.stringify(commands()) });
  latest = query;
  const answer = await fetch(`${document.body.dataset.root}sheet/preview?${query}`).then((response) => response.json()).catch(() => ({}));
  if (latest === query) output.textContent = answer.text ?? "";
}).observe(overlay, { subtree: true, attributeFilter: ["aria-pressed"] });
