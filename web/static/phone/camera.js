// A phone as the table's camera. It sends a picture whenever a zone has changed and settled,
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
// Each zone has its box, the glance that it has stayed like and since when, when it was last still,
// and the glance of the picture that the table has.
let zones = [{ id: "-1", box: [0, 0, 1, 1] }];
let calledAt = -Infinity;
let failed = false;
let awake;

const isStill = (zone) => zone.lookedAt - zone.since >= STILL_AFTER_MS;
const sendAgain = () => zones.forEach((zone) => (zone.sent = undefined));

function show(text, good = false) {
  if ($("state").textContent !== text) $("state").textContent = text;
  $("state").classList.toggle("good", good);
  $("again").hidden = good || ended;
}

async function keepAwake() {
  if (awake && !awake.released) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => {});
  $("sleepy").hidden = Boolean(awake) || ended;
}

// Under rolling bands, each pixel comes from the brightest of several frames.
async function takePhoto(due) {
  [photo.width, photo.height] = [video.videoWidth, video.videoHeight];
  const context = photo.getContext("2d");
  context.drawImage(video, 0, 0);
  context.globalCompositeOperation = "lighten";
  for (const wait of due.some((zone) => zone.banded) ? BETWEEN_FRAMES_MS : []) {
    await pause(wait);
    zones.forEach(lookAt);
    if (!due.every(isStill)) return null;
    context.drawImage(video, 0, 0);
  }
  return new Promise((taken) => photo.toBlob(taken, "image/jpeg", 0.9));
}

async function call(picture) {
  const isShown = (zone) => isStill(zone) && (picture || zone.sent);
  const seconds = (zone) => (isShown(zone) ? 0 : Math.ceil((performance.now() - zone.settledAt) / 1000) || 1);
  const moving = JSON.stringify(Object.fromEntries(zones.map((zone) => [zone.id, seconds(zone)])));
  if (picture) zones.filter(isStill).forEach((zone) => (zone.sent = zone.seen));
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
    if (answer.send) sendAgain();
    watch(answer.watch);
    show(_("This phone is a camera. Leave this page open."), true);
  } catch {
    show(_("Out of touch with the table. Trying again…"));
  } finally {
    clearTimeout(timer);
    calledAt = performance.now();
    if (failed) sendAgain();
  }
}

// Once zones are marked, only what happens over them counts.
function watch(boxes) {
  const same = (id, box) => zones.find((zone) => zone.id === id && String(zone.box) === String(box));
  zones = Object.entries(boxes).map(([id, box]) => same(id, box) ?? { id, box });
}

function lookAt(zone) {
  const [now, seen] = [performance.now(), glance(video, zone.box)];
  if (!zone.rest || hasMoved(zone.rest, seen)) {
    // It is sent again even if it comes to look the same: one card may be very like another.
    Object.assign(zone, { rest: seen, since: now, sent: undefined, banded: false });
  }
  if (!zone.sent) zone.banded ||= differs(zone.rest, seen);
  if (zone.sent && isRelit(zone.sent, seen)) zone.sent = undefined;
  Object.assign(zone, { seen, lookedAt: now });
  if (isStill(zone) || !zone.settledAt) zone.settledAt = now;
}

async function look() {
  zones.forEach(lookAt);
  const due = zones.filter((zone) => isStill(zone) && !zone.sent);
  const picture = due.length && !failed ? await takePhoto(due) : null;
  if (picture || performance.now() - calledAt >= CALL_EVERY_MS) await call(picture);
}

// Ends when the phone is locked, or its camera is taken away or freezes.
async function film() {
  const stream = await navigator.mediaDevices.getUserMedia({ video: LENS });
  const [track] = stream.getVideoTracks();
  try {
    video.srcObject = stream;
    await Promise.race([video.play(), pause(FROZEN_AFTER_MS)]);
    keepAwake();
    zones = zones.map(({ id, box }) => ({ id, box }));
    let [shown, shownAt] = [video.currentTime, performance.now()];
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
awake?.release();
