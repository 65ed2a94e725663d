// Fills in an option's blanks, one after another, and sends its command.
import { sendCommand } from "./send.js";
import { say } from "./toast.js";

const picks = new WeakMap(); // a blank's fieldset → its buttons, in the order picked

export function tapInForm(form, button) {
  const blank = button.closest("fieldset");
  if (button.matches("[data-previous]")) return show(blank, blank.previousElementSibling);
  if (button.matches("[data-next]")) return next(form, blank);
  if (blank.dataset.kind === "PickSeveral") return toggle(blank, button);
  picks.set(blank, [button]);
  next(form, blank);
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
  box.nextElementSibling.hidden = groups.some((group) => !group.hidden);
}

function toggle(blank, button) {
  const before = picks.get(blank) ?? [];
  const { least, most } = blank.dataset;
  let after = before.includes(button) ? before.filter((b) => b !== button) : [...before, button];
  if (after.length > most) {
    if (most > 1) return say(`At most ${most}. Tap one that is picked to put it back.`);
    after = [button];
  }
  picks.set(blank, after);
  for (const one of [...before, button]) one.setAttribute("aria-pressed", after.includes(one));
  blank.querySelector("output").value = after.length;
  blank.querySelector("[data-next]").disabled = after.length < least;
}

function show(old, fresh) {
  old.hidden = true;
  fresh.hidden = false;
  old.form.scrollTop = 0;
  fresh.querySelector(".amount")?.focus();
}

function next(form, blank) {
  const typed = blank.querySelector(".amount:not([data-money])");
  if (typed && !/^\s*-?\d+\s*$/.test(typed.value)) return say("Type a whole number.");
  if (blank.nextElementSibling) return show(blank, blank.nextElementSibling);

  const command = JSON.parse(form.dataset.fill);
  const money = {};
  for (const each of form.querySelectorAll("fieldset[data-field]")) {
    const { field, kind } = each.dataset;
    const amount = each.querySelector(".amount");
    const values = (picks.get(each) ?? []).map((button) => JSON.parse(button.dataset.value));
    if (amount?.matches("[data-money]")) money[field] = amount.value;
    else if (amount) command[field] = Number(amount.value);
    else command[field] = kind === "Pick" ? values[0] : values;
  }
  sendCommand({ command, money }, form);
}
