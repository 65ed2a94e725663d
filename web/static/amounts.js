// The amount field of amount_field.html. The unit in view is always the one that is read.
import { _ } from "./words.js";

// A whole number is in the field's own unit, one with a point or a comma is dollars, and anything
// else says by itself what it is. parse_money, in money.py, reads it so.
function unitOf(text, bare) {
  const number = text.normalize("NFKC").trim();
  return /^\d*$/.test(number) ? bare : /^[\d.,]+$/.test(number) ? "$" : "";
}

export function withUnit(text, bare) {
  const unit = unitOf(text, bare);
  return text.trim() && (unit === "$" ? unit + text.trim() : text.trim() + unit);
}

export function showUnit(input) {
  const sign = input.nextElementSibling;
  sign.textContent = sign.dataset.unit = unitOf(input.value, input.dataset.money);
}

// A list of amounts always ends in an empty field.
function extend(list) {
  const last = list.lastElementChild;
  if (!last.firstElementChild.value) return;
  const input = list.appendChild(last.cloneNode(true)).firstElementChild;
  input.value = "";
  const place = { label: list.dataset.amounts, number: list.children.length - 1 };
  input.setAttribute("aria-label", _("%(label)s, amount %(number)s", place));
  showUnit(input);
}

addEventListener("input", ({ target }) => {
  if (!target.matches("[data-money]")) return;
  showUnit(target);
  const list = target.closest("[data-amounts]");
  if (list) extend(list);
});

function gather({ target }) {
  for (const list of target.querySelectorAll("[data-amounts]")) {
    list.firstElementChild.value = [...list.querySelectorAll("[data-money]")].map(({ value }) => value).join(";");
  }
}
addEventListener("submit", gather, { capture: true });

document.querySelectorAll("[data-money]").forEach(showUnit);
