// The sheet on which a player's whole display is ticked: each hero's row is a command of its own.
import { finish } from "../../send.js";
import { say } from "../../toast.js";
import { _ } from "../../words.js";

const ticked = (row) => [...row.querySelectorAll('[aria-pressed="true"]')];
const twinOf = (cell) =>
  [...cell.form.querySelectorAll("[data-value]")].find(
    (other) => other !== cell && other.dataset.value === cell.dataset.value,
  );
const lacking = (row) => row.dataset.least - ticked(row).length;

// In the order begun, which decides who has the last superpower and how the sets lie.
const begun = (form) =>
  [...form.querySelectorAll("[data-set]")]
    .filter((row) => ticked(row).length)
    .sort((a, b) => a.dataset.begun - b.dataset.begun);
let count = 0;

function tick(cell, on = true) {
  const row = cell.closest("[data-set]");
  if (!ticked(row).length) row.dataset.begun = count += 1;
  cell.setAttribute("aria-pressed", on);
  if (on) twinOf(cell)?.setAttribute("aria-pressed", false); // a crossover lies in one set
  sumUp(cell.form);
}

function sumUp(form) {
  const rows = begun(form);
  const words = rows.map((row) => {
    const set = `${row.dataset.group} ${ticked(row).map((cell) => cell.textContent).join(", ")}`;
    return lacking(row) > 0 ? _("%(set)s (needs %(count)s more)", { set, count: lacking(row) }) : set;
  });
  form.querySelector("output").value = words.join("; ");
  form.querySelector("[data-next]").disabled = !rows.length;
}

function enter(button) {
  const rows = begun(button.form);
  const short = rows.find((row) => lacking(row) > 0);
  if (short) return say(_("A set of %(hero)s needs %(count)s more.", { hero: short.dataset.group, count: lacking(short) }));
  const requests = rows.map((row) => {
    const cards = ticked(row).map((cell) => JSON.parse(cell.dataset.value));
    return { command: { ...JSON.parse(row.dataset.set), cards } };
  });
  // Should a later set be refused, only what wasn't entered stays ticked.
  finish(requests, button, (entered) => {
    for (const cell of ticked(rows[entered])) {
      tick(cell, false);
      cell.disabled = true;
    }
  });
}

addEventListener("table:tap", ({ target }) => {
  if (!target.closest("[data-sets]")) return;
  if (target.dataset.value) tick(target, target.getAttribute("aria-pressed") !== "true");
  else if (target.matches("[data-next]")) enter(target);
  else target.parentElement.querySelectorAll(".signed[data-value]").forEach((cell) => tick(cell));
});

// A photo can't tell which set a crossover joins, so it goes where more is ticked.
addEventListener("photo-cards", ({ target }) => {
  const others = (cell) => ticked(cell.parentElement).filter((each) => each !== cell).length;
  for (const cell of target.closest("[data-sets]") ? ticked(target.form) : []) {
    const twin = twinOf(cell);
    if (twin && others(twin) > others(cell)) tick(twin);
  }
});
