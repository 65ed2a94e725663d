// What CSS can't do for the dashboard.
import "../sheets/chores.js";
import "./guide.js";
import "../sheets/count_up.js";
import "../sheets/display.js";
import "../sheets/not_here.js";

const SLIDE_MS = 700;
const tokens = () => [...document.querySelectorAll(".track .hero")];
const spaces = () => new Map(tokens().map((token) => [token.textContent, token.closest("li").id]));
let before = spaces();

// A hero's token slides along the track from the space where it last stood.
document.addEventListener("table:updated", () => {
  for (const token of matchMedia("(prefers-reduced-motion: reduce)").matches ? [] : tokens()) {
    const from = document.getElementById(before.get(token.textContent) ?? "track-0");
    if (from.contains(token)) continue;
    const [start, end] = [from.lastElementChild, token].map((each) => each.getBoundingClientRect());
    const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px) scale(1.3)`, "none"];
    token.animate({ transform }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
  before = spaces();
});

// A panel that lies over the page closes with a tap anywhere else.
addEventListener("click", ({ target }) => {
  for (const details of document.querySelectorAll(".slot > [open], .more-questions[open], .drawer[open]")) {
    details.open = details.contains(target);
  }
});
