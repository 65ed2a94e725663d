// Records in and out, with no more taps than they need.
import { post } from "../send.js";
import { closeSheet } from "../sheets/sheet.js";

addEventListener("change", async ({ target }) => {
  if (target.id !== "record-file" || !target.files.length) return;
  const { form } = target;
  await post(form.dataset.post, new FormData(form), form);
  form.reset(); // or the same file, once mended, could not be chosen again
});

addEventListener("submit", ({ target }) => {
  // Later, since a form that has left the page isn't sent.
  if (target.id === "save-openly") setTimeout(closeSheet, 300);
});
