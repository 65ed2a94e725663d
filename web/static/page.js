// Gives a page's data- attributes their meaning. docs/architecture.md lists them.
import { filter, tapInForm } from "./blanks.js";
import "./camera/photo.js";
import { closeSheet, openSheet, post, sendCommand } from "./send.js";
import { say } from "./toast.js";

const TAPPABLE = [
  "[data-command]",
  "[data-sheet]",
  "[data-post]:not(form)",
  "[data-close]",
  "[data-why]",
  "[data-fill] [data-value]",
  "[data-fill] [data-next]",
  "[data-fill] [data-previous]",
].join();
const BOUNCE_MS = 250;
let lastTap = -BOUNCE_MS;

function tap(element) {
  const data = element.dataset;
  if ("close" in data) closeSheet();
  else if (data.command) sendCommand({ command: JSON.parse(data.command) }, element);
  else if (data.sheet) openSheet(data.sheet);
  else if (data.post) post(data.post, JSON.parse(data.body ?? "{}"), element);
  else if (data.why) say(data.why);
  else tapInForm(element.form, element);
}

addEventListener("click", (event) => {
  // A finger that bounces must not hit whatever has taken the button's place.
  const bounced = event.detail > 1 && event.timeStamp - lastTap < BOUNCE_MS;
  lastTap = event.timeStamp;
  if (bounced) return;
  const element = event.target.closest(TAPPABLE);
  if (element) tap(element);
  else if (event.target.id === "overlay" && !event.target.querySelector("form")) closeSheet();
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-post], [data-fill]")) return;
  event.preventDefault();
  if (form.matches("[data-fill]")) return;
  const body = new FormData(form);
  if (event.submitter?.name) body.append(event.submitter.name, event.submitter.value);
  post(form.dataset.post || location.href, body, form);
});

addEventListener("input", ({ target }) => {
  if (target.matches(".filter")) filter(target);
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") closeSheet();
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
