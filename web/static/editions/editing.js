// The edition's forms: rows that come and go, marks that follow the typing, and quick entry.
import { post } from "../send.js";
import { _ } from "../words.js";

const form = document.querySelector("form.edition");
const ENTRIES = 'input[type="text"]';
let unsaved = false;

function showMarks(part) {
  const ticked = part.querySelector('[name="checked"]')?.checked;
  for (const mark of part.querySelectorAll(".mark")) {
    const fact = ("whole" in part.dataset ? null : mark.closest(".fact")) ?? part;
    mark.dataset.saved ??= mark.dataset.mark;
    mark.dataset.label ??= mark.textContent;
    mark.dataset.mark = ticked || "changed" in fact.dataset ? "checked" : mark.dataset.saved;
    mark.firstElementChild.textContent = mark.dataset.mark === "checked" ? _("checked") : mark.dataset.label;
  }
}

function changed(element) {
  const part = element.closest(".part");
  if (element.name !== "checked") {
    for (const each of [part, element.closest(".fact")]) each?.toggleAttribute("data-changed", true);
  }
  unsaved = true;
  showMarks(part);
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
  for (const row of form.querySelectorAll(".listing li:has([data-remove])")) {
    if ([...row.querySelectorAll(ENTRIES)].every((entry) => !entry.value.trim())) row.remove();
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

addEventListener("beforeunload", (event) => {
  if (unsaved && !document.documentElement.hasAttribute("data-busy")) event.preventDefault();
});

document.getElementById("edition-file")?.addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  await post(target.form.dataset.post, new FormData(target.form), target.form);
  target.form.reset(); // or the same file, once mended, could not be chosen again
});
