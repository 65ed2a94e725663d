// Asks only what matters at the level that is chosen.
function showQuestions() {
  const level = document.querySelector('[name="level"]:checked')?.value;
  for (const question of document.querySelectorAll("[data-only-at]")) {
    question.hidden = question.disabled = question.dataset.onlyAt !== level;
  }
}

addEventListener("change", showQuestions);
addEventListener("pageshow", showQuestions);
showQuestions();
