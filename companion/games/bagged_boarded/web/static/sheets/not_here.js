// "Not here": the name joins the game, and the sheet comes back with it and with what was picked.
import { picked } from "../../sheets/blanks.js";
import { openSheet, sendCommand } from "../../send.js";
import { overlay } from "../../sheets/sheet.js";

const cells = (selector) => [...overlay.querySelectorAll(`[data-value]${selector}`)];
const key = (cell) => `${cell.closest("[data-group]")?.dataset.group} ${cell.dataset.value}`;
const shown = (cell) => !cell.closest("[hidden]");

function add(details) {
  const ticked = cells('[aria-pressed="true"]').map(key);
  const offered = cells("").map(key);
  const blanks = [...overlay.querySelectorAll("fieldset[data-field]")];
  const earlier = blanks.slice(0, blanks.indexOf(details.closest("fieldset"))).flatMap(picked);
  const command = { type: details.dataset.names, name: details.querySelector("input").value };
  sendCommand({ command }, details, async () => {
    await openSheet(details.dataset.again);
    for (const value of earlier) {
      cells(":not([aria-pressed])").find((cell) => shown(cell) && cell.dataset.value === value)?.click();
    }
    for (const cell of cells("[aria-pressed]")) {
      if (ticked.includes(key(cell)) && cell.matches('[aria-pressed="false"]')) cell.click();
    }
    cells("").find((cell) => shown(cell) && !offered.includes(key(cell)))?.scrollIntoView({ block: "center" });
  });
}

addEventListener("click", ({ target }) => target.matches(".not-here button") && add(target.closest("details")));

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".not-here input")) return;
  event.preventDefault();
  add(event.target.closest("details"));
});

addEventListener("toggle", ({ target }) => target.matches(".not-here[open]") && target.querySelector("input").focus(), true);
