// The camera's set-up page: a live picture, with rows to tap in or drag about.
// A point is [across, down], in shares of the picture.
import { post } from "../send.js";
import { say } from "../toast.js";
import { _ } from "../words.js";
import { drawRows } from "./rows.js";

const LOOK_EVERY_MS = 1000;
const CORNER_HINTS = [
  (row) => _("Tap the top left corner of %(row)s, as the players see it.", { row }),
  (row) => _("Tap the top right corner of %(row)s, as the players see it.", { row }),
  (row) => _("Tap the bottom right corner of %(row)s, as the players see it.", { row }),
  (row) => _("Tap the bottom left corner of %(row)s, as the players see it.", { row }),
];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const $ = (id) => document.getElementById(id);
const page = $("marking");
const [image, svg] = page.querySelector(".viewfinder").children;
const { address } = page.dataset;
const { titles, counts, rows: stored } = JSON.parse(page.dataset.setup);
let rows = stored;
let saved = stored.length > 0;
let held; // the corners under the finger, and where it was last

const isWhole = () => rows.length === titles.length && rows.every((row) => row.length === 4);
const get = (what) => fetch(`${address}/${what}`).then((response) => response.json());

function draw() {
  drawRows(svg, rows, titles, counts);
  $("swap").disabled = $("turn").disabled = !isWhole();
  $("save").disabled = !isWhole() || saved;
  const tapped = rows.flat().length;
  if (!isWhole()) {
    $("hint").textContent = CORNER_HINTS[tapped % 4](titles[Math.floor(tapped / 4)]);
  } else if (saved) {
    $("hint").textContent = _("The rows are saved. Drag a corner or a row to change them.");
  } else {
    $("hint").textContent =
      _("Drag the corners until each card has a slot of its own, with slot 1 on the players' left. Then save.");
  }
}

function change(changed) {
  rows = changed;
  saved = false;
  draw();
}

function move(corners, [across, down]) {
  const inside = (share) => Math.min(1, Math.max(0, share));
  for (const corner of corners) corner.splice(0, 2, inside(corner[0] + across), inside(corner[1] + down));
  change(rows);
}

function pointOf(event) {
  const box = image.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

function cornersOf({ dataset }) {
  const row = rows[dataset.row] ?? [];
  return dataset.corner ? [row[dataset.corner]] : row;
}

svg.addEventListener("pointerdown", (event) => {
  if (isWhole()) {
    held = { corners: cornersOf(event.target), at: pointOf(event) };
    svg.setPointerCapture(event.pointerId);
  } else {
    if (rows.every((row) => row.length === 4)) rows.push([]);
    rows[rows.length - 1].push(pointOf(event));
    change(rows);
  }
});

svg.addEventListener("pointermove", (event) => {
  if (!held?.corners.length) return;
  const at = pointOf(event);
  move(held.corners, [at[0] - held.at[0], at[1] - held.at[1]]);
  held.at = at;
});

svg.addEventListener("lostpointercapture", () => (held = undefined));

svg.addEventListener("keydown", (event) => {
  if (!(event.key in NUDGES)) return;
  event.preventDefault();
  move(cornersOf(event.target), NUDGES[event.key].map((step) => step / 200));
});

$("by-hand").onclick = () => change([]);
$("swap").onclick = () => change(rows.reverse());
$("turn").onclick = () => change(rows.reverse().map(([a, b, c, d]) => [c, d, a, b]));
$("mirror").onclick = async () => {
  await post(`${address}/mirror`, {});
  if (!saved && isWhole()) change(rows.map(([a, b, c, d]) => [b, a, d, c].map(([x, y]) => [1 - x, y])));
};
$("propose").onclick = async () => {
  const proposal = await get("proposal").catch(() => ({ error: _("The table doesn't answer.") }));
  if (proposal.error) say(proposal.error);
  else change(proposal.rows);
};
$("save").onclick = async () => {
  await post(`${address}/rows`, { rows });
  saved = JSON.stringify((await get("advice")).rows) === JSON.stringify(rows);
  draw();
};

async function look() {
  if (!("attached" in $("reading").dataset)) return (page.hidden = true);
  const response = await fetch(`${address}/picture.jpg`);
  if (!response.ok) return;
  const first = page.hidden;
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(await response.blob());
  await image.decode();
  page.hidden = false;
  draw();
  if (first && !rows.length) {
    const proposal = await get("proposal");
    if (proposal.rows && !rows.length) change(proposal.rows);
  }
  const wasSaved = saved;
  const { advice = [], rows: followed } = await get("advice");
  $("advice").textContent = advice.join(" ");
  $("advice").hidden = !advice.length;
  if (wasSaved && saved && followed && !held) rows = followed;
}

addEventListener("resize", draw);
for (;;) {
  // The page itself says when the table is out of touch.
  if (!document.hidden) await look().catch(() => {});
  await new Promise((later) => setTimeout(later, LOOK_EVERY_MS));
}
