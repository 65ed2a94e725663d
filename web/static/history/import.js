// Choosing a file is all that an import takes.
import { post } from "../send.js";

const chooser = document.getElementById("record-file");

chooser.addEventListener("change", async () => {
  if (!chooser.files.length) return;
  const { form } = chooser;
  await post(form.dataset.post, new FormData(form), form);
  form.reset(); // or the same file, once mended, could not be chosen again
});
