// An unsteady finger's second tap counts for nothing, whatever has come under it since: another
// button, a sheet or another page. This is no module, so that it hears of a tap before all else.
{
  const UNSTEADY_MS = 700;
  const STEP_MS = 400; // from one step through a sheet to the next
  const BOUNCE_MS = 150; // on a button that is meant to be tapped again and again
  const SPOT_PX = 30;
  const BUTTON = "button, a, [role=button], [data-command], [data-sheet], [data-post]:not(form)";
  const TICK = "[aria-pressed]";
  const STEP = `${TICK}, [data-sheet]:not(form *), [data-previous], [data-fill] fieldset:not(:last-of-type) *`;

  let last; // the tap that did its job
  const near = ({ clientX, clientY }) => Math.hypot(clientX - last.x, clientY - last.y) < SPOT_PX;
  const jobOf = ({ id, dataset }) => dataset.command ?? dataset.post ?? id;

  function isSecond(event, button) {
    const same = button === last.button;
    if (!same && !(event.detail && near(event))) return false;
    const since = Date.now() - last.at;
    if (same && button.matches("[data-repeats]") && jobOf(button) === last.job) {
      // Undo offers another entry each time, so it takes a third tap to show that a run is meant.
      if (button.dataset.repeats !== "in-a-run" || last.run) return event.detail > 1 && since < BOUNCE_MS;
      last.run = true;
    }
    if (!same && last.tick && button?.matches(TICK)) return false;
    return since >= 0 && since < (last.step && button?.matches(STEP) ? STEP_MS : UNSTEADY_MS);
  }

  function onClick(event) {
    if (!event.isTrusted) return;
    const button = event.target.closest(BUTTON);
    if (last && isSecond(event, button)) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    const run = button === last?.button && last?.run && Date.now() - last.at < 2 * UNSTEADY_MS;
    const spot = { x: event.clientX, y: event.clientY, at: Date.now() };
    last = button && { ...spot, button, run, job: jobOf(button), step: button.matches(STEP), tick: button.matches(TICK) };
  }

  addEventListener("click", onClick, true);
  // Whoever has typed, or moved the pointer away, takes aim anew.
  addEventListener("input", () => (last = null), true);
  addEventListener("pointermove", (event) => {
    if (last && !near(event) && !last.button?.contains(event.target)) last = null;
  });

  // Where storage is blocked, a tap is remembered on its own page only.
  try {
    last = JSON.parse(sessionStorage.getItem("last-tap"));
    addEventListener("pagehide", () =>
      sessionStorage.setItem("last-tap", JSON.stringify(last && { x: last.x, y: last.y, at: last.at })),
    );
  } catch {}
}
