// On the practice's board, a move is an address.
function go({ target }) {
  const move = target.closest("[data-go]");
  if (move) location.assign(move.dataset.go);
}

addEventListener("click", go);
addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches('[role="button"]') && go(event));
