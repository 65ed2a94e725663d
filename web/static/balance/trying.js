// Follows the bots' games, and says what to type for the setting that is swept.
import { morph } from "../live/morph.js";

const LOOK_EVERY_MS = 1000;

for (const select of document.querySelectorAll(".sweeps select")) {
  const label = select.nextElementSibling;
  const show = () => {
    const { hint } = select.selectedOptions[0].dataset;
    label.hidden = !hint;
    label.firstElementChild.textContent = hint ?? "";
  };
  select.addEventListener("change", show);
  show();
}

const results = document.getElementById("results");
async function look() {
  const response = await fetch(results.dataset.again).catch(() => {});
  // The table was restarted, and has forgotten them.
  if (response?.status === 404) return results.remove();
  const text = response?.ok && (await response.text().catch(() => {}));
  if (text) morph(results, new DOMParser().parseFromString(text, "text/html").getElementById("results"));
  if (results.dataset.again) setTimeout(look, LOOK_EVERY_MS);
}
if (results?.dataset.again) setTimeout(look, LOOK_EVERY_MS);
