// The editor's picture of the floor. The form's hidden inputs hold the layout, and a tap changes them.
const SHELVES = ["left_front", "left_back", "right_front", "right_back"];
const plan = document.querySelector(".floor-plan");
const input = (key) => plan.closest("form").elements[`layout.${key}`];
const get = (key) => Number(input(key)?.value ?? plan.dataset[key]);
const ends = (shelf) => [get(`${shelf}.1`), get(`${shelf}.2`)];

function set(key, value) {
  if (get(key) === value) return;
  input(key).value = value;
  input(key).dispatchEvent(new Event("input", { bubbles: true }));
}

const setEnds = (shelf, values) => values.forEach((value, end) => set(`${shelf}.${end + 1}`, value));

function stretch(shelf, row) {
  const [first, last] = ends(shelf);
  const to = first === last ? row : row + (row === first) - (row === last);
  const span = row - first < last - row ? [to, last] : [first, to];
  setEnds(shelf, span);
  // A front shelf never passes the back one: it pushes it along.
  const front = shelf.endsWith("front");
  const other = shelf.replace(/front|back/, front ? "back" : "front");
  setEnds(other, ends(other).map((value, end) => (front ? Math.max : Math.min)(value, span[end])));
}

function resize(key, by) {
  const was = get(key);
  set(key, was + by);
  if (key !== "lane_length") return;
  for (const shelf of SHELVES) {
    const [first, last] = ends(shelf);
    const follows = last === was && shelf.endsWith("back");
    setEnds(shelf, [Math.min(first, was + by), follows ? was + by : Math.min(last, was + by)]);
  }
}

function wholeFloor(lanes, length) {
  const colours = plan.dataset.colours.split(" ");
  const rect = (kind, x, row, width = 1, depth = 1) =>
    `<rect class="${kind}" x="${x * 40}" y="${(length + 3 - row - depth) * 40}" width="${width * 40}" height="${depth * 40}"/>`;
  const stand = (index, x, row, width, depth) =>
    `<g class="stand ${colours[index] ?? "white"}">${rect("", x + 0.05, row + 0.05, width - 0.1, depth - 0.1)}` +
    `<text class="number" x="${(x + width / 2) * 40}" y="${(length + 3 - row - depth / 2) * 40 + 7}">${index + 1}</text></g>`;
  let drawn = "";
  for (let x = 1; x < 3 * lanes - 1; x += 1) {
    for (let row = 0; row <= length + 1; row += 1) {
      if (x % 3 === 1) drawn += rect("square", x, row);
      else if (row === 0 || row > length) drawn += rect("square shaded", x, row);
    }
  }
  for (let lane = 0; lane < lanes; lane += 1) {
    for (const side of [0, 2]) {
      const [[front, frontEnd], [back, backEnd]] = SHELVES.slice(side, side + 2).map(ends);
      const meet = (frontEnd + 1 + back) / 2;
      drawn += stand(5 * lane + side, 3 * lane + side, front, 1, Math.min(frontEnd + 1, meet) - front);
      drawn += stand(5 * lane + side + 1, 3 * lane + side, Math.max(back, meet), 1, backEnd + 1 - Math.max(back, meet));
    }
    drawn += stand(5 * lane + 4, 3 * lane, length + 2, 3, 1);
  }
  return drawn;
}

function draw() {
  const [lanes, length] = [get("lanes"), get("lane_length")];
  for (const line of plan.querySelectorAll("[data-row]")) {
    const row = Number(line.dataset.row);
    line.hidden = row > length;
    for (const button of line.querySelectorAll("button")) {
      const [first, last] = ends(button.dataset.shelf);
      button.setAttribute("aria-pressed", first <= row && row <= last);
    }
  }
  for (const size of plan.querySelectorAll("[data-size]")) {
    const now = get(size.dataset.size);
    size.querySelector("output").textContent = now;
    for (const button of size.querySelectorAll("button")) button.disabled = now === Number(button.dataset.limit);
  }
  const svg = plan.querySelector("svg");
  svg.setAttribute("viewBox", `0 0 ${lanes * 120} ${(length + 3) * 40}`);
  svg.innerHTML = wholeFloor(lanes, length);
}

plan.addEventListener("click", ({ target }) => {
  const { shelf, by } = target.closest("button")?.dataset ?? {};
  if (shelf) stretch(shelf, Number(target.closest("[data-row]").dataset.row));
  if (by) resize(target.closest("[data-size]").dataset.size, Number(by));
  draw();
});

draw();
