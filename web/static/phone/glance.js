// Tells whether a part of the picture has changed, as vision/track/stillness.py does.
const [WIDTH, HEIGHT] = [96, 72];
const FINER = 4; // a canvas that shrinks a picture skips most pixels, so several are averaged here
const REACH = 4;
const CHANGED = 0.12;
const MOST_CHANGED = 6;
const DARK = 20; // keeps the noise of a dark table from looking like contrast

const canvas = Object.assign(document.createElement("canvas"), { width: FINER * WIDTH, height: FINER * HEIGHT });
const context = canvas.getContext("2d", { willReadFrequently: true });
const ROWS = Array.from({ length: HEIGHT }, (_, y) => Array.from({ length: WIDTH }, (_, x) => y * WIDTH + x));
const COLUMNS = ROWS[0].map((x) => ROWS.map((row) => row[x]));

// The greys of a part of the video, which is given in shares of it.
export function glance(video, [left, top, right, bottom]) {
  const { videoWidth: width, videoHeight: height } = video;
  const part = [left * width, top * height, (right - left) * width, (bottom - top) * height];
  context.drawImage(video, ...part, 0, 0, canvas.width, canvas.height);
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  const greys = new Float32Array(WIDTH * HEIGHT);
  for (let y = 0, at = 0; y < canvas.height; y += 1) {
    for (let x = 0; x < canvas.width; x += 1, at += 4) {
      const grey = (data[at] + 2 * data[at + 1] + data[at + 2]) / 4;
      greys[Math.floor(y / FINER) * WIDTH + Math.floor(x / FINER)] += grey / FINER ** 2;
    }
  }
  return blurred(greys, 1);
}

export function differs(before, now) {
  const was = contrast(before);
  return contrast(now).filter((each, at) => Math.abs(each - was[at]) > CHANGED).length > MOST_CHANGED;
}

// The bands that an LED lamp rolls down or across the picture are no movement.
export function hasMoved(before, now) {
  return differs(before, now) && [ROWS, COLUMNS].every((lines) => differs(before, litAs(before, now, lines)));
}

// A lamp has been switched on or off.
export function isRelit(before, now) {
  const light = (greys) => greys.reduce((sum, grey) => sum + grey + DARK, 0);
  return Math.abs(Math.log(light(now) / light(before))) > 0.4;
}

function litAs(before, now, lines) {
  const lit = now.slice();
  for (const line of lines) {
    const gain = Float32Array.from(line, (at) => (before[at] + 1) / (now[at] + 1)).sort()[line.length >> 1];
    for (const at of line) lit[at] *= gain;
  }
  return lit;
}

function contrast(greys) {
  const level = greys.map((grey) => Math.log(grey + DARK));
  const around = blurred(level, REACH);
  return level.map((each, at) => each - around[at]);
}

function blurred(values, reach) {
  for (const lines of [ROWS, COLUMNS]) {
    const means = new Float32Array(values.length);
    for (const line of lines) {
      line.forEach((at, place) => {
        const [first, last] = [Math.max(0, place - reach), Math.min(line.length - 1, place + reach)];
        for (let near = first; near <= last; near += 1) means[at] += values[line[near]] / (last - first + 1);
      });
    }
    values = means;
  }
  return values;
}
