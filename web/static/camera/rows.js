// Draws rows of slots, and the players' patches, over the camera's picture.
import { morph } from "../live/morph.js";
import { _ } from "../words.js";

const HANDLE = 22;

function shape(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

// The map from the unit square onto four corners, so that slots shrink with distance as cards do.
function inPerspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const size = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / size;
  const h = (skewY * (x1 - x2) - skewX * (y1 - y2)) / size;
  return (u, v) => {
    const depth = g * u + h * v + 1 || 1;
    const along = (p0, p1, p3) => ((p1 - p0 + g * p1) * u + (p3 - p0 + h * p3) * v + p0) / depth;
    return [along(x0, x1, x3), along(y0, y1, y3)];
  };
}

const sidesOf = (corners) => corners.map(([x, y], at) => Math.hypot(x - corners[(at + 3) % 4][0], y - corners[(at + 3) % 4][1]));
const isSmall = (corners) => corners.length === 4 && Math.min(...sidesOf(corners)) < 3 * HANDLE;

function slots(corners, row, title, count) {
  const at = inPerspective(corners);
  const label = ([x, y], text) => shape("text", { x, y }, text);
  const drawn = Array.from({ length: count }, (_, slot) => {
    const [left, right] = [slot / count, (slot + 1) / count];
    const points = [at(left, 0), at(right, 0), at(right, 1), at(left, 1)].join(" ");
    return [shape("polygon", { points, "data-row": row }), label(at((left + right) / 2, 0.88), slot + 1)];
  });
  // A title would hide a small row, so it stands outside.
  return [...drawn.flat(), label(at(0.5, isSmall(corners) ? 1.7 * Math.sign(row) - 0.35 : 0.5), title)];
}

function patch(corners, seat, name) {
  const [x, y] = inPerspective(corners)(0.5, 0.5);
  return [shape("polygon", { points: corners.join(" "), "data-seat": seat }), shape("text", { x, y }, name)];
}

export function drawZones(svg, rows, patches, { titles, counts, players }) {
  const { width, height } = svg.getBoundingClientRect();
  const [fresh, handles] = [svg.cloneNode(), []];

  function draw(shares, colour, title, whose, inside) {
    const corners = shares.map(([across, down]) => [across * width, down * height]);
    const look = isSmall(corners) ? `${colour} small` : colour;
    const parts = corners.length === 4 ? inside(corners) : [];
    fresh.appendChild(shape("g", { class: look })).append(...parts);
    const middle = (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4;
    const r = isSmall(corners) ? HANDLE / 2 + 1 : HANDLE;
    corners.forEach(([x, y], corner) => {
      // Two zones may share a corner, so a whole zone's handles sit just inside it.
      const inward = (at, axis) => at + (parts.length ? Math.sign(middle(axis) - at) * r : 0);
      const place = { cx: inward(x, 0), cy: inward(y, 1), r, ...whose, "data-corner": corner };
      const label = _("%(row)s, corner %(corner)s", { row: title, corner: corner + 1 });
      handles.push(shape("circle", { class: look, ...place, tabindex: 0, role: "button", "aria-label": label }));
    });
  }

  rows.forEach((shares, row) =>
    draw(shares, `row-${row}`, titles[row], { "data-row": row }, (at) => slots(at, row, titles[row], counts[row])),
  );
  for (const [seat, shares] of Object.entries(patches)) {
    draw(shares, "patch", players[seat], { "data-seat": seat }, (at) => patch(at, seat, players[seat]));
  }
  fresh.append(...handles);
  morph(svg, fresh);
}
