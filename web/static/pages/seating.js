// The set-up page: regulars, colours, and the questions of each level.
import { say } from "../toast.js";
import { _ } from "../words.js";

// Asks only what matters at the level that is chosen.
function showQuestions() {
  const level = document.querySelector('[name="level"]:checked')?.value;
  for (const question of document.querySelectorAll("[data-only-at]")) {
    question.hidden = question.disabled = question.dataset.onlyAt !== level;
  }
}

const rows = [...document.querySelectorAll(".names > *")];
const regulars = [...document.querySelectorAll("[data-regular]")];
const nameIn = (row) => row.querySelector("input");
const isCalled = (row, regular) => nameIn(row).value.trim().toLowerCase() === regular.dataset.regular.toLowerCase();

// Whoever has that colour gets this row's in exchange.
function paint(row, colour) {
  const other = rows.find((each) => each.dataset.colour === colour);
  if (other) other.dataset.colour = row.dataset.colour;
  row.dataset.colour = colour;
  for (const each of rows) each.querySelector("select").value = each.dataset.colour;
}

// A regular has their usual colour, unless somebody who is seated has it.
function welcome(row) {
  const usual = regulars.find((each) => isCalled(row, each))?.firstElementChild.dataset.colour;
  if (usual && !rows.some((each) => each.dataset.colour === usual && nameIn(each).value.trim())) paint(row, usual);
}

function show() {
  showQuestions();
  for (const regular of regulars) regular.setAttribute("aria-pressed", rows.some((row) => isCalled(row, regular)));
}

for (const regular of regulars) {
  regular.addEventListener("click", () => {
    const own = rows.find((row) => isCalled(row, regular));
    const row = own ?? rows.find((each) => !nameIn(each).value.trim());
    if (!row) return say(_("Every seat is taken. Tap somebody who isn't playing first."));
    nameIn(row).value = own ? "" : regular.dataset.regular;
    welcome(row);
    show();
  });
}

for (const row of rows) {
  row.addEventListener("change", ({ target }) => (target === nameIn(row) ? welcome(row) : paint(row, target.value)));
}

addEventListener("change", show);
addEventListener("pageshow", show);
show();
