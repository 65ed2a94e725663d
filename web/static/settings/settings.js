// The camera's preview, this tablet's time, and a network's name at a tap.
import { post } from "../send.js";

for (const preview of document.querySelectorAll(".previews img")) {
  const look = () => {
    if (document.hidden) setTimeout(look, 1000);
    else preview.src = `${preview.dataset.address}&at=${Date.now()}`;
  };
  preview.onload = preview.onerror = ({ type }) => {
    preview.hidden = type === "error";
    setTimeout(look, 1000);
  };
  look();
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "set-clock") {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
    post(button.dataset.address, { now: Date.now() / 1000, zone }, button);
  } else if (button?.dataset.network) {
    button.form.elements.network.value = button.dataset.network;
    button.form.elements.password.focus();
  }
});
