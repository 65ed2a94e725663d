// The edition's forms: rows that come and go, marks that follow the typing, and quick entry.
import { onDevice } from "../stored.js";
import { say } from "../toast.js";
import { _ } from "../words.js";

const form = document.querySelector("form.edition");
const ENTRIES = 'input[type="text"]';
const DRAFT = `draft${location.pathname}/${form?.elements.game?.value ?? ""}`;
const keep = (parts) => onDevice.set(DRAFT, JSON.stringify(parts));
const stampOf = (part) => part.querySelector('[name^="part:"]');
const controlsOf = (within) => [...within.querySelectorAll("input, select")];

function showMarks(part) {
  const { checked: ticked, defaultChecked } = part.querySelector('[name="checked"]') ?? {};
  for (const mark of part.querySelectorAll(".mark")) {
    const fact = mark.closest(".fact") ?? part;
    // Which mark comes back in place of a tick is known only once that is saved.
    mark.style.visibility = defaultChecked && !ticked && !("changed" in part.dataset) ? "hidden" : "";
    mark.dataset.saved ??= mark.dataset.mark;
    mark.dataset.label ??= mark.textContent;
    mark.dataset.mark = ticked || fact.matches("[data-changed]:not([data-whole])") ? "checked" : mark.dataset.saved;
    mark.firstElementChild.textContent = mark.dataset.mark === "checked" ? _("checked") : mark.dataset.label;
  }
}

function changed(element) {
  const part = element.closest(".part");
  const fact = element.closest(".fact");
  if (element.name !== "checked") {
    part.toggleAttribute("data-changed", true);
    const cards = element.closest(".cards");
    fact?.toggleAttribute("data-changed", !cards || controlsOf(fact).some(differs));
    if (!cards) countAsTyped(part, fact?.querySelector("[name]").name ?? stampOf(part).name.slice("part:".length));
  }
  part.toggleAttribute("data-unsaved", true);
  showMarks(part);
  keepDraft();
  setTimeout(keepDraft); // again, once a list of amounts has grown
}

const differs = (control) =>
  control.options ? !control.selectedOptions[0].defaultSelected : control.value !== control.defaultValue;

function countAsTyped(part, value) {
  if (part.querySelector(`[name="typed"][value="${value}"]`)) return;
  part.append(Object.assign(document.createElement("input"), { type: "hidden", name: "typed", value }));
}

// iOS leaves a page without asking, so what isn't saved is kept as it is typed.
function keepDraft() {
  const parts = [...form.querySelectorAll("[data-unsaved]")].map((part) => ({
    name: stampOf(part).name,
    stamp: stampOf(part).value,
    html: part.outerHTML,
    entries: controlsOf(part).map(({ value, checked }) => ({ value, checked })),
  }));
  keep(parts);
}

// A part that has been saved since, here or on another screen, has another stamp.
function restoreDraft() {
  for (const { name, stamp, html, entries } of JSON.parse(onDevice.get(DRAFT)) ?? []) {
    if (form.elements[name]?.value !== stamp) continue;
    form.elements[name].closest(".part").outerHTML = html;
    const part = form.elements[name].closest(".part");
    controlsOf(part).forEach((control, place) => Object.assign(control, entries[place]));
    part.closest("details")?.toggleAttribute("open", true);
  }
  const discard = () => {
    keep([]);
    location.reload();
  };
  if (form.querySelector("[data-unsaved]")) say(_("What you had typed and not saved is back."), [_("Discard"), discard]);
}

function changeRows(button) {
  const listing = button.closest(".listing");
  const rows = listing.querySelector("ol");
  const more = button.nextElementSibling?.content?.cloneNode(true);
  if ("remove" in button.dataset) button.closest("li").remove();
  else if ("copy" in button.dataset) rows.replaceChildren(more);
  else {
    rows.append(more);
    rows.lastElementChild.querySelector(ENTRIES).focus();
  }
  listing.querySelector("[data-add]").disabled = rows.children.length >= listing.dataset.most;
  changed(listing);
}

function dropEmptyRows() {
  for (const row of form.querySelectorAll(".listing li")) {
    if (row.querySelector("[data-remove]") && [...row.querySelectorAll(ENTRIES)].every((entry) => !entry.value.trim())) row.remove();
  }
}

function clearRefusal() {
  document.getElementById("refusal")?.remove();
  for (const entry of document.querySelectorAll("[aria-invalid]")) {
    entry.removeAttribute("aria-invalid");
    entry.removeAttribute("aria-describedby");
  }
}

// The toast fades, so the reason also stays beside its field.
function pointOut({ error, field, nth }) {
  const named = field && document.getElementsByName(field)[nth];
  const entry = named && (named.closest("[data-amounts]")?.querySelector(ENTRIES) ?? named);
  if (!entry) return;
  const note = Object.assign(document.createElement("p"), { id: "refusal", className: "notice", textContent: error });
  const row = entry.closest("li");
  if (row) row.append(note);
  else entry.closest(".part")?.append(note);
  entry.setAttribute("aria-invalid", "true");
  if (note.isConnected) entry.setAttribute("aria-describedby", note.id);
  entry.closest("details")?.toggleAttribute("open", true);
  entry.focus({ preventScroll: true });
  entry.scrollIntoView({ block: "center" });
}

document.addEventListener("table:refused", ({ detail }) => pointOut(detail));

form?.addEventListener("input", ({ target }) => changed(target));

form?.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add], [data-remove], [data-copy]");
  if (button) changeRows(button);
});

// A number is typed over, not added to.
form?.addEventListener("focusin", ({ target }) => {
  if (target.matches('[inputmode="numeric"], [inputmode="decimal"]')) target.select();
});

form?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const after = (entry) => event.target.compareDocumentPosition(entry) & Node.DOCUMENT_POSITION_FOLLOWING;
  const next = [...form.querySelectorAll(ENTRIES)].find((entry) => after(entry) && entry.offsetParent);
  (next ?? form.querySelector(".submit .primary")).focus();
});

form?.addEventListener("submit", () => {
  clearRefusal();
  dropEmptyRows();
});

if (form) restoreDraft();
// A page stays busy while it leaves after a save.
addEventListener("pagehide", () => document.documentElement.hasAttribute("data-busy") && keep([]));
