// A phone as the table's camera. It sends a picture whenever the scene has changed and settled,
// and between pictures calls the table to say that it is still watching.
import { _ } from "../words.js";
import { differs, glance, hasMoved, isRelit } from "./glance.js";

const LOOK_EVERY_MS = 200;
const STILL_AFTER_MS = 600;
const CALL_EVERY_MS = 2000;
const FROZEN_AFTER_MS = 4000;
const BETWEEN_FRAMES_MS = [40, 70, 110, 150];
const PATIENCE_MS = { picture: 30_000, call: 5000 };
// As many pixels as the camera has, up to what the table reads.
const LENS = { facingMode: "environment", width: { ideal: 4096 }, height: { ideal: 3072 }, resizeMode: "none" };

const $ = (id) => document.getElementById(id);
const video = document.querySelector("video");
const photo = document.createElement("canvas");
const from = crypto.getRandomValues(new Uint32Array(2)).join("-");
const pause = (ms) => new Promise((later) => setTimeout(later, ms));

let isNew = true; // until the table has answered; a new page takes over from another phone
let ended = false;
let watched = [0, 0, 1, 1];
let rest; // the glance that the scene has stayed like, and since when
let settledAt = 0;
let sent; // the glance of the picture that the table has
let calledAt = -Infinity;
let failed = false;
let wakeLock;

function show(text, good = false) {
  if ($("state").textContent !== text) $("state").textContent = text;
  $("state").classList.toggle("good", good);
  $("again").hidden = good || ended;
}

async function keepAwake() {
  if (wakeLock && !wakeLock.released) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => {});
  $("sleepy").hidden = Boolean(wakeLock) || ended;
}

// Under rolling bands, each pixel comes from the brightest of several frames.
async function takePhoto() {
  [photo.width, photo.height] = [video.videoWidth, video.videoHeight];
  const context = photo.getContext("2d");
  context.drawImage(video, 0, 0);
  context.globalCompositeOperation = "lighten";
  for (const wait of rest.banded ? BETWEEN_FRAMES_MS : []) {
    await pause(wait);
    if (hasMoved(rest.glance, glance(video, watched))) return null;
    context.drawImage(video, 0, 0);
  }
  return new Promise((taken) => photo.toBlob(taken, "image/jpeg", 0.9));
}

async function call(picture, moving) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), picture ? PATIENCE_MS.picture : PATIENCE_MS.call);
  const query = new URLSearchParams({ from, moving, ...(isNew && { new: 1 }) });
  failed = true;
  try {
    const response = await fetch(`picture?${query}`, { method: "POST", body: picture, signal: patience.signal });
    ended = response.status === 403;
    if (ended) return show(_("This link has ended. On the tablet, open Camera and tap “Use a phone”."));
    const answer = await response.json();
    if (answer.error) return show(answer.error);
    isNew = failed = false;
    if (answer.send) sent = undefined;
    watch(answer.watch);
    show(_("This phone is the camera. Leave this page open."), true);
  } catch {
    show(_("Out of touch with the table. Trying again…"));
  } finally {
    clearTimeout(timer);
    calledAt = performance.now();
    if (failed) sent = undefined;
  }
}

// Once the rows are marked, only what happens over them counts.
function watch(part) {
  if (String(part) === String(watched)) return;
  const unchanged = sent && !hasMoved(sent, glance(video, watched));
  watched = part;
  rest = { glance: glance(video, watched), since: performance.now() };
  sent = unchanged ? rest.glance : undefined;
}

async function look() {
  const [now, seen] = [performance.now(), glance(video, watched)];
  if (!rest || hasMoved(rest.glance, seen)) {
    rest = { glance: seen, since: now };
    sent = undefined; // even if it comes to look the same: one card may be very like another
  }
  if (!sent) rest.banded ||= differs(rest.glance, seen);
  if (sent && isRelit(sent, seen)) sent = undefined;
  const still = now - rest.since >= STILL_AFTER_MS;
  if (still) settledAt = now;
  const due = now - calledAt >= CALL_EVERY_MS;
  if (still && !sent && !failed) {
    const picture = await takePhoto();
    if (picture) sent = seen;
    if (picture || due) await call(picture, 0);
  } else if (due) {
    await call(undefined, Math.round((now - settledAt) / 1000));
  }
}

// Ends when the phone is locked, or its camera is taken away or freezes.
async function film() {
  const stream = await navigator.mediaDevices.getUserMedia({ video: LENS });
  const [track] = stream.getVideoTracks();
  try {
    video.srcObject = stream;
    await Promise.race([video.play(), pause(FROZEN_AFTER_MS)]);
    keepAwake();
    rest = undefined;
    let [shown, shownAt] = [video.currentTime, (settledAt = performance.now())];
    while (!ended && !document.hidden && track.readyState === "live") {
      if (video.currentTime !== shown && video.videoWidth && !track.muted) {
        shown = video.currentTime;
        await look();
        shownAt = performance.now();
      } else if (performance.now() - shownAt > FROZEN_AFTER_MS) {
        return show(_("The camera gives no picture. Close other apps that use it."));
      }
      await pause(LOOK_EVERY_MS);
    }
  } finally {
    track.stop();
  }
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden && !isNew && !ended) navigator.sendBeacon(`picture?from=${from}&leaving`);
});
addEventListener("click", keepAwake); // Safari may grant it only after a tap
// Also the way back to a browser's warning, once it has forgotten the answer.
$("again").onclick = () => location.reload();

while (!ended) {
  try {
    if (!document.hidden) await film();
  } catch ({ name }) {
    if (name === "NotAllowedError") show(_("The camera isn't allowed. Allow it in the browser's settings for this page."));
    else show(_("The camera gives no picture. Close other apps that use it."));
    await pause(CALL_EVERY_MS);
  }
  await pause(LOOK_EVERY_MS);
}
wakeLock?.release();
