// The sheet on which everybody's chores are ticked: each player's row is a command of its own.
import { finish } from "../../send.js";

addEventListener("table:tap", ({ target }) => {
  if (!target.closest("[data-chores]")) return;
  if (target.dataset.ticks) {
    const on = target.getAttribute("aria-pressed") !== "true";
    for (const cell of target.parentElement.querySelectorAll("button")) cell.setAttribute("aria-pressed", on && cell === target);
    return;
  }
  const ticked = [...target.form.querySelectorAll('[aria-pressed="true"]')];
  const requests = ticked.map((cell) => ({ command: JSON.parse(cell.dataset.ticks) }));
  // Should a later row be refused, only what wasn't entered stays.
  finish(requests, target, (entered) => ticked[entered].parentElement.remove());
});
