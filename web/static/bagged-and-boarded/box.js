// Adds and removes endgame cards on “Check your box”.
const cards = document.getElementById("endgame-cards");

addEventListener("click", ({ target }) => {
  if (target.closest("[data-remove-card]")) target.closest(".endgame-card").remove();
  if (target.closest("[data-add-card]")) {
    cards.append(document.getElementById("blank-card").content.cloneNode(true));
    cards.lastElementChild.querySelector("input").focus();
  }
});
