// File inputs that act as soon as a file is chosen: `data-upload` posts it, and `data-photo`
// ticks the cards that it shows, for a person to confirm.
import { post } from "./send.js";
import { say } from "./toast.js";
import { _ } from "./words.js";

addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-upload], [data-photo]") || !target.files.length) return;
  const body = new FormData();
  body.set(target.dataset.photo ? "photo" : target.name, target.files[0]);
  const label = target.nextElementSibling;
  const words = label.textContent;
  label.textContent = _("Reading…");
  target.disabled = true;
  await (target.dataset.photo ? read(target, body) : post(target.dataset.upload, body, target));
  label.textContent = words;
  target.disabled = false;
  target.value = ""; // so that the same file can be chosen again
});

async function read(input, body) {
  const found = await fetch(input.dataset.photo, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: _("The photo didn't reach the table. Check the Wi-Fi.") }));
  if (found.error) return say(found.error);
  const scope = input.closest("[data-photo-scope], fieldset, form") ?? document.body;
  const left = found.cards.filter((card) => !tick(scope, card));
  say(summary(found, scope.matches("[data-field]") ? left : []));
  input.dispatchEvent(new CustomEvent("photo-cards", { bubbles: true, detail: found }));
}

// Says whether the card is now ticked.
function tick(scope, card) {
  const isOn = (choice) => choice.checked || choice.getAttribute("aria-pressed") === "true";
  const choices = [...scope.querySelectorAll("[data-value][aria-pressed], [type=checkbox]")].filter(
    (choice) => choice.value === card || choice.dataset.value === JSON.stringify(card),
  );
  // A card may be listed under several headings.
  if (!choices.some(isOn)) choices[0]?.click();
  return choices.some(isOn);
}

function summary({ cards, unsure }, left) {
  if (!cards.length) return _("No card was recognised. Lay them apart, and photograph them from above.");
  const lines = [_("Found %(count)s: %(cards)s.", { count: cards.length, cards: cards.join(", ") })];
  if (left.length) lines.push(_("Can't be picked here: %(cards)s.", { cards: left.join(", ") }));
  if (unsure) lines.push(_("Not sure of %(unsure)s more: add what is missing by hand.", { unsure }));
  return lines.join("\n");
}
