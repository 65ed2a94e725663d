// A seat's note pad. No rule reads it, so it stays in the browser and out of the journal.
function restore() {
  const pad = document.querySelector("[data-notes]");
  if (pad && !pad.value) pad.value = localStorage.getItem(`notes/${pad.dataset.notes}`) ?? "";
}

addEventListener("input", ({ target }) => {
  if (target.dataset.notes) localStorage.setItem(`notes/${target.dataset.notes}`, target.value);
});
document.addEventListener("table:updated", restore);
restore();
