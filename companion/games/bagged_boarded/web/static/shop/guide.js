// Turns the guide's steps, by its arrows or a swipe. The next entry puts it back on course.
const SWIPE_PX = 40;
let touchedAt;

function turn(guide, by) {
  const steps = [...guide.querySelectorAll("[data-step]")];
  const next = (steps.findIndex((step) => !step.hidden) + by + steps.length) % steps.length;
  steps.forEach((step, place) => (step.hidden = place !== next));
}

addEventListener("click", ({ target }) => {
  if (target.matches(".guide [data-turn]")) turn(target.parentElement, Number(target.dataset.turn));
});
addEventListener("touchstart", ({ changedTouches }) => ([touchedAt] = changedTouches), { passive: true });
addEventListener("touchend", ({ target, changedTouches: [touch] }) => {
  const guide = target.closest(".guide");
  const left = touchedAt.clientX - touch.clientX;
  if (guide && Math.abs(left) > Math.max(SWIPE_PX, Math.abs(touchedAt.clientY - touch.clientY))) turn(guide, Math.sign(left));
});
