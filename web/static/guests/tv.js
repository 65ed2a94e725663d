// Nobody scrolls a TV, so its text is as large as still fits.
const [SMALLEST, LARGEST, STEP] = [2, 6, 0.25];
let size = LARGEST;

function fitsAt(vmin) {
  document.body.style.fontSize = `${vmin}vmin`;
  const screen = document.getElementById("tv");
  return screen.offsetHeight <= innerHeight + 1 && screen.scrollWidth <= innerWidth;
}

// From the last size, since a TV's browser is slow and most news changes nothing.
function fit() {
  while (size < LARGEST && fitsAt(size + STEP)) size += STEP;
  while (!fitsAt(size) && size > SMALLEST) size -= STEP;
}

for (const type of ["load", "resize"]) addEventListener(type, fit);
document.addEventListener("table:updated", fit);
