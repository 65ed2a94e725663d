// On the page that starts a game: each edition has set-up questions of its own.
const questions = document.getElementById("questions");

function showQuestions() {
  const { value } = document.querySelector('[name="edition"]:checked');
  if (value === questions.dataset.edition) return;
  questions.dataset.edition = value;
  questions.replaceChildren(document.getElementById(`questions-${value}`).content.cloneNode(true));
}

addEventListener("change", showQuestions);
// Coming back to the page, a browser may restore the choice.
addEventListener("pageshow", showQuestions);
