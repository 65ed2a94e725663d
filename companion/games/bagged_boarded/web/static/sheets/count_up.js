// The sheet at the end of a game with real coins: autographs, slabs and cash, for several players.
import { withUnit } from "../../amounts.js";
import { finish } from "../../send.js";

const isOn = (cell) => cell.getAttribute("aria-pressed") === "true";
const valuesOf = (cells) => cells.filter(isOn).map((cell) => JSON.parse(cell.dataset.value));
const changed = (cells) => cells.some((cell) => String(isOn(cell)) !== cell.dataset.was);
const all = (within, selector) => [...within.querySelectorAll(selector)];

function tick(cell) {
  const on = !isOn(cell);
  for (const other of cell.closest(".slabs")?.children ?? []) other.setAttribute("aria-pressed", false);
  cell.setAttribute("aria-pressed", on);
}

// Slabs come off before any goes on, so that two can be swapped. The last cash ends the game.
function jobsOf(form) {
  const [off, tokens, cash] = [[], [], []];
  const job = (row, fields, entered, money) => ({ request: { command: { ...JSON.parse(row.dataset.declares), ...fields }, money }, entered });
  const remember = (cells, as) => () => cells.forEach((cell) => (cell.dataset.was = as ?? isOn(cell)));
  for (const section of all(form, "section")) {
    const comics = all(section, '[data-into="cards"] button');
    if (changed(comics)) tokens.push(job(comics[0].parentElement, { cards: valuesOf(comics) }, remember(comics)));
    for (const row of all(section, ".slabs")) {
      const cells = [...row.children];
      if (!changed(cells)) continue;
      if (row.querySelector('[data-was="true"]')) off.push(job(row, {}, remember(cells, false)));
      for (const slab of valuesOf(cells)) tokens.push(job(row, { slab }, remember(cells)));
    }
    const coins = section.querySelector("input");
    const cents = withUnit(coins.value, coins.dataset.money);
    if (cents) cash.push(job(coins.closest("[data-declares]"), {}, () => section.remove(), { cents }));
  }
  return [...off, ...tokens, ...cash];
}

addEventListener("table:tap", ({ target }) => {
  if (!target.closest("[data-count-up]")) return;
  if (target.dataset.value) return tick(target);
  const jobs = jobsOf(target.form);
  finish(jobs.map((each) => each.request), target, (done) => jobs[done].entered());
});

// Enter only puts the keyboard away: the ticks below may be yet to come.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-count-up] input")) return;
  event.preventDefault();
  event.target.form.querySelector("[data-next]").focus({ preventScroll: true });
});
