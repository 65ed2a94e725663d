// Fills in an option's blanks, one after another.
import { withUnit } from "../amounts.js";
import "./arrows.js";
import { say } from "../toast.js";
import { _ } from "../words.js";

const picks = new WeakMap(); // a blank's fieldset → its values as JSON, in the order picked

export const picked = (blank) => picks.get(blank) ?? [];

export function pick(button) {
  const blank = button.closest("fieldset");
  const { value } = button.dataset;
  const { kind, least, most } = blank.dataset;
  if (kind === "Pick") return picks.set(blank, [value]);

  const before = picked(blank);
  let after = before.includes(value) ? before.filter((one) => one !== value) : [...before, value];
  if (after.length > most) {
    if (most > 1) return say(_("At most %(most)s. Tap one that is picked to put it back.", { most }));
    after = [value];
  }
  picks.set(blank, after);
  // One choice may be offered in several places, under each group that it belongs to.
  for (const each of blank.querySelectorAll("[data-value]")) {
    each.setAttribute("aria-pressed", after.includes(each.dataset.value));
  }
  blank.querySelector("output").value = after.length;
  blank.querySelector("[data-next]").disabled = after.length < least;
}

export function back(button) {
  const blank = button.closest("fieldset");
  show(blank, blank.previousElementSibling);
}

// The request that the form stands for, or nothing while it has more to ask.
export function next(button) {
  const blank = button.closest("fieldset");
  const typed = blank.dataset.kind === "Amount" && blank.querySelector(".amount:not([data-money])");
  if (typed && !/^\s*-?\d+\s*$/.test(typed.value)) return say(_("Type a whole number."));
  if (blank.nextElementSibling) return show(blank, blank.nextElementSibling);

  const command = JSON.parse(blank.form.dataset.fill);
  const money = {};
  for (const each of blank.form.querySelectorAll("fieldset[data-field]")) {
    const { field, kind } = each.dataset;
    const amount = each.querySelector(".amount");
    const values = picked(each).map((value) => JSON.parse(value));
    if (amount?.matches("[data-money]")) money[field] = withUnit(amount.value, amount.dataset.money);
    else if (amount) command[field] = kind === "Text" ? amount.value : Number(amount.value);
    else command[field] = kind === "Pick" ? values[0] : values;
  }
  return { command, money };
}

export function filter(box) {
  const words = box.value.toLowerCase().split(/\s+/);
  const groups = [...box.closest("fieldset").querySelectorAll("[data-group]")];
  for (const group of groups) {
    const buttons = [...group.querySelectorAll("[data-value]")];
    for (const button of buttons) {
      const text = `${group.dataset.group} ${button.textContent}`.toLowerCase();
      button.hidden = !words.every((word) => text.includes(word));
    }
    group.hidden = buttons.every((button) => button.hidden);
  }
  box.closest("fieldset").querySelector(".no-match").hidden = groups.some((group) => !group.hidden);
}

function show(old, fresh) {
  old.hidden = true;
  fresh.hidden = false;
  old.form.scrollTop = 0;
  fresh.querySelector(".amount")?.focus();
}
