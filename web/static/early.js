// A page shows before its modules have come. What is done in that gap is held, and done again once
// they have all run. This is no module, so it runs before anything shows.
{
  const NEEDS_NO_SCRIPT = "a, label, input, select, textarea, summary";
  const AGAIN = {
    click: (target) => target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true })),
    submit: (form) => form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true })) && form.submit(),
    input: (target) => target.dispatchEvent(new Event("input", { bubbles: true })),
    change: (target) => target.dispatchEvent(new Event("change", { bubbles: true })),
  };
  const held = [];

  const hold = (event) => {
    const { type } = event;
    if (type === "click" && event.target.closest(NEEDS_NO_SCRIPT)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    document.documentElement.toggleAttribute("data-busy", true);
    // People tap again when nothing happens.
    const target = event.target.closest("button, [role=button]") ?? event.target;
    if (!held.some((each) => each.type === type && each.target === target)) held.push({ type, target });
  };

  for (const type in AGAIN) addEventListener(type, hold, true);

  addEventListener("DOMContentLoaded", () => {
    for (const type in AGAIN) removeEventListener(type, hold, true);
    if (held.length) document.documentElement.removeAttribute("data-busy");
    for (const { type, target } of held) AGAIN[type](target);
  });
}
