// The camera's set-up page: a live picture, with zones to tap in or drag about.
// A point is [across, down], in shares of the picture.
import { post } from "../send.js";
import { say } from "../toast.js";
import { _ } from "../words.js";
import { movedRound } from "./patches.js";
import { drawZones } from "./rows.js";

const LOOK_EVERY_MS = 1000;
const CORNER_HINTS = [
  (row) => _("Tap the top left corner of %(row)s, as the players see it.", { row }),
  (row) => _("Tap the top right corner of %(row)s, as the players see it.", { row }),
  (row) => _("Tap the bottom right corner of %(row)s, as the players see it.", { row }),
  (row) => _("Tap the bottom left corner of %(row)s, as the players see it.", { row }),
];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const $ = (id) => document.getElementById(id);
const copy = (zones) => JSON.parse(JSON.stringify(zones));
const page = $("marking");
const [image, svg] = page.querySelector(".viewfinder").children;
const { address, camera } = page.dataset;
const setup = JSON.parse(page.dataset.setup);
const { titles, players, elsewhere, game } = setup;
const boxes = [...$("seats").querySelectorAll("input")];
let { rows, patches } = setup;
let stored = copy({ rows, patches });
let tapping = setup.needsRows; // rows that aren't whole are being tapped in
let proposed = {};
let held; // the corners under the finger, and where it was last

const isWhole = () => rows.length === titles.length && rows.every((row) => row.length === 4);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isSaved = () => same({ rows, patches }, stored);
const route = (what, query = []) => `${address}/${what}?${new URLSearchParams([["camera", camera], ...query])}`;
const get = (...what) =>
  fetch(route(...what))
    .then((response) => response.json())
    .catch(() => ({ error: _("The table doesn't answer.") }));

function hint() {
  const tapped = rows.flat().length;
  if (tapping && !isWhole()) return CORNER_HINTS[tapped % 4](titles[Math.floor(tapped / 4)]);
  if (!isSaved()) {
    const slots = _("Drag the corners until each card has a slot of its own, with slot 1 on the players' left. Then save.");
    const names = _("Check that each name is where that player lays their sets.");
    return [!same(patches, stored.patches) && names, !same(rows, stored.rows) && slots].filter(Boolean).join(" ");
  }
  if (Object.keys(patches).length) return _("Saved. Drag a corner or a whole zone to change it.");
  if (isWhole()) return _("The rows are saved. Drag a corner or a row to change them.");
  return players.length
    ? _("Tick the players whose displays lie in this picture.")
    : _("Another camera has the rows. Displays are marked once a game has begun.");
}

function draw() {
  drawZones(svg, rows, patches, setup);
  $("swap").disabled = $("turn").disabled = !isWhole();
  $("round").disabled = Object.keys(patches).length < 2;
  $("save").disabled = isSaved() || (!isWhole() && (rows.length > 0 || same(patches, stored.patches)));
  boxes.forEach((box, seat) => (box.checked = seat in patches));
  if ($("hint").textContent !== hint()) $("hint").textContent = hint();
}

function change(changed) {
  rows = changed;
  draw();
}

function proposePatches(seats, ...query) {
  const around = JSON.stringify(isWhole() ? rows : []);
  return get("patches", [["rows", around], ...seats.map((seat) => ["seat", seat]), ...query]);
}

function move(corners, [across, down]) {
  // A whole zone stops at the picture's edge, and keeps its shape.
  const within = (step, axis) => {
    const shares = corners.map((corner) => corner[axis]);
    return Math.min(Math.max(step, Math.min(0, -Math.min(...shares))), Math.max(0, 1 - Math.max(...shares)));
  };
  const [right, lower] = [within(across, 0), within(down, 1)];
  for (const corner of corners) corner.splice(0, 2, corner[0] + right, corner[1] + lower);
  change(rows);
}

function pointOf(event) {
  const box = image.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

function cornersOf({ dataset }) {
  const zone = rows[dataset.row] ?? patches[dataset.seat] ?? [];
  return dataset.corner ? [zone[dataset.corner]] : zone;
}

svg.addEventListener("pointerdown", (event) => {
  if (isWhole() || !tapping) {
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

$("by-hand").onclick = () => {
  tapping = true;
  change([]);
};
$("swap").onclick = () => change(rows.reverse());
$("turn").onclick = () => change(rows.reverse().map(([a, b, c, d]) => [c, d, a, b]));
$("enlarge").onclick = () => {
  $("enlarge").ariaPressed = image.parentElement.classList.toggle("large");
  draw();
};
$("round").onclick = () => {
  patches = movedRound(patches);
  draw();
};
$("mirror").onclick = async () => {
  const wasSaved = isSaved();
  const mirrored = ([a, b, c, d]) => [b, a, d, c].map(([x, y]) => [1 - x, y]);
  await post(route("mirror"), {});
  if (wasSaved) return;
  patches = Object.fromEntries(Object.entries(patches).map(([seat, corners]) => [seat, mirrored(corners)]));
  change(isWhole() ? rows.map(mirrored) : []);
};
$("propose").onclick = async () => {
  const proposal = await get("proposal");
  if (proposal.error) say(proposal.error);
  else change(proposal.rows);
};
let ticking = Promise.resolve(); // one after another, however quick the taps
$("seats").onchange = ({ target }) => {
  const { checked, dataset } = target;
  ticking = ticking.then(() => tick(dataset.seat, checked));
};

async function tick(seat, checked) {
  tapping &&= rows.length > 0;
  // Patches that nobody has placed share the picture out anew.
  const placed = !same(patches, proposed);
  const seats = Object.keys(patches).filter((each) => each !== seat);
  if (placed && !checked) {
    delete patches[seat];
  } else {
    const proposal = await proposePatches(checked ? [...seats, seat] : seats);
    if (proposal.error) say(proposal.error);
    else if (placed) patches[seat] = proposal.patches[seat];
    else [patches, proposed] = [proposal.patches, copy(proposal.patches)];
  }
  draw();
}

$("save").onclick = async () => {
  await post(route("rows"), {
    ...(isWhole() && !same(rows, stored.rows) && { rows }),
    ...(!same(patches, stored.patches) && { patches, game }),
  });
  proposed = {};
  await compare();
};

// The camera follows a knock, and a page with nothing unsaved follows the camera.
async function compare() {
  const { advice = [], ...now } = await get("advice");
  $("advice").textContent = advice.join(" ");
  $("advice").hidden = !advice.length;
  if (now.error) return;
  const fresh = { rows: now.rows, patches: now.patches };
  if (!held && same(rows, stored.rows)) rows = copy(fresh.rows);
  if (!held && same(patches, stored.patches)) patches = copy(fresh.patches);
  stored = fresh;
  draw();
}

async function proposeAll() {
  if (setup.needsRows) {
    const proposal = await get("proposal");
    if (proposal.rows && !rows.length) change(proposal.rows);
  }
  const seats = [...players.keys()].filter((seat) => !elsewhere.includes(seat));
  if (Object.keys(patches).length || !seats.length || (tapping && !isWhole())) return;
  const proposal = await proposePatches(seats, ["or-earlier", 1]);
  if (!proposal.patches || Object.keys(patches).length) return;
  patches = proposal.patches;
  if (!proposal.earlier) proposed = copy(patches);
}

async function look() {
  if (!("attached" in $("reading").dataset)) return (page.hidden = true);
  const response = await fetch(route("picture.jpg"));
  if (!response.ok) return;
  const first = page.hidden;
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(await response.blob());
  await image.decode();
  page.hidden = false;
  draw();
  if (first) await proposeAll();
  await compare();
}

addEventListener("resize", draw);
for (;;) {
  // The page itself says when the table is out of touch.
  if (!document.hidden) await look().catch(() => {});
  await new Promise((later) => setTimeout(later, LOOK_EVERY_MS));
}
