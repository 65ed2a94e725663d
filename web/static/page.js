// Gives a page's data- attributes their meaning. docs/games.md lists them.
import { back, filter, next, pick } from "./sheets/blanks.js";
import "./files.js";
import "./sheets/preview.js";
import { agree, finish, openSheet, post, sendCommand } from "./send.js";
import { closeSheet } from "./sheets/sheet.js";
import { say } from "./toast.js";

const TAPPABLE = [
  "[data-command]",
  "[data-sheet]",
  "[data-post]:not(form)",
  "[data-close]",
  "[data-agree]",
  "[data-why]",
  "[data-fill] [data-value]",
  "[data-fill] [data-next]",
  "[data-fill] [data-previous]",
  "form[data-own] button",
].join();
let pressed; // Safari 15 doesn't say which button sent a form

function tap(element) {
  const data = element.dataset;
  if ("close" in data) closeSheet();
  else if ("agree" in data) agree();
  else if (element.closest("form[data-own]")) element.dispatchEvent(new Event("table:tap", { bubbles: true }));
  else if (element.closest("[data-fill]") && element.matches("[data-value], [data-next], [data-previous]")) fill(element);
  else if (data.command) sendCommand({ command: JSON.parse(data.command) }, element);
  else if (data.sheet) openSheet(data.sheet);
  else if (data.post) post(data.post, JSON.parse(data.body ?? "{}"), element);
  else if (data.why) say(data.why);
}

function fill(button) {
  if (button.matches("[data-previous]")) return back(button);
  if (button.matches("[data-value]")) pick(button);
  if (button.matches("[aria-pressed]")) return;
  // With nothing ticked, a button that leads onward only does that.
  const skips = button.matches("[data-sheet], [data-command]") && !button.form.querySelector('[aria-pressed="true"]');
  const request = skips ? null : next(button);
  if (skips || request) finish(skips ? [] : [request], button);
}

addEventListener("click", (event) => {
  pressed = event.target.closest("button");
  const element = event.target.closest(TAPPABLE);
  if (element) tap(element);
  else if (event.target.id === "overlay" && !event.target.querySelector("form")) closeSheet();
});

// A phone is told when somebody else undoes or redoes what concerns it.
const undone = () => document.getElementById("undone");
let told = Number(undone()?.dataset.number);
document.addEventListener("table:updated", () => {
  const number = Number(undone()?.dataset.number);
  if (!(number > told)) return;
  told = number;
  say(undone().textContent);
});

addEventListener("submit", (event) => {
  const form = event.target;
  // A plain form's sheet closes later, since a form that has left the page isn't sent.
  if (!form.matches("[data-post], [data-fill], [data-own]")) return form.closest(".sheet") && setTimeout(closeSheet, 300);
  event.preventDefault();
  if (!form.matches("[data-post]")) return;
  const body = new FormData(form);
  if (pressed?.form === form && pressed.name) body.append(pressed.name, pressed.value);
  post(form.dataset.post || location.href, body, form);
});

// So that a form's other buttons can give way to what is unfolded in it.
addEventListener("toggle", ({ target }) => target.closest("form")?.classList.toggle("unfolded", target.open), true);

addEventListener("input", ({ target }) => {
  if (target.matches(".filter")) filter(target);
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && target.matches("[data-fill] .amount")) {
    event.preventDefault();
    tap(target.closest("fieldset").querySelector("[data-next]"));
  }
  // Shapes in a drawing, which unlike buttons don't answer the keyboard by themselves.
  if ((key === "Enter" || key === " ") && target.matches('[role="button"]') && target.matches(TAPPABLE)) {
    event.preventDefault();
    tap(target);
  }
});
