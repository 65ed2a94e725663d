import { _ } from "./words.js";

const SHOWN_MS = 9000;
const toast = document.getElementById("toast");
let timer;

export function hideToast() {
  toast.hidden = true;
}

// `action` is an optional [label, function] for a button beside the message.
export function say(message, action) {
  const text = document.createElement("span");
  text.textContent = message;
  toast.replaceChildren(text);
  if (action) toast.append(button(...action));
  toast.append(button(_("OK"), hideToast));
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hideToast, SHOWN_MS + 50 * message.length);
}

function button(label, onclick) {
  const made = document.createElement("button");
  return Object.assign(made, { type: "button", className: "button", textContent: label, onclick });
}
