// Announces each new entry once, on the one device that the table has as its speaker.
import { caughtUp, fetchWithin } from "../live/live.js";
import { inTab } from "../stored.js";
import { _ } from "../words.js";

const TUNES = {
  entry: [660],
  throw: [392, 523],
  alarm: [880, 660, 880, 660],
  grave: [440, 415, 392, 294],
  over: [523, 659, 784, 1047],
};
const NOTE_SECONDS = 0.11;
const CLAIM_MS = 30_000;

// Kept for the tab, so that opening a seat on the tablet changes nothing.
const device = inTab.get("device") ?? crypto.getRandomValues(new Uint32Array(2)).join("");
inTab.set("device", device);
const cue = () => document.getElementById("cue");
const mode = () => inTab.get("sound") ?? "off";
let announced = Number(cue().dataset.entries);
let audio, claiming, maySpeak;

function claim() {
  claiming = fetchWithin(CLAIM_MS, `${document.body.dataset.root}speaker/${device}`, { method: "POST" })
    .then(({ response }) => caughtUp(response), () => {})
    .finally(() => (claiming = null));
}

// A browser makes no sound until the page has been tapped.
function wakeAudio() {
  if (mode() !== "off") (audio ??= new AudioContext()).resume();
}

function play(tune) {
  wakeAudio();
  if (audio.state !== "running") return;
  tune.forEach((pitch, place) => {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const tone = audio.createOscillator();
    const volume = audio.createGain();
    tone.type = "triangle";
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}

function speak(text) {
  if (mode() !== "speech" || !window.speechSynthesis) return;
  speechSynthesis.cancel(); // the table moves on faster than a queue could be read out
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: document.documentElement.lang }));
}

document.addEventListener("table:updated", () => {
  const { speaker, entries, cue: kind } = cue().dataset;
  // Undo and redo store no entry, so neither is announced.
  const isNew = Number(entries) > announced;
  announced = Number(entries);
  if (mode() === "off") return;
  // Until the claim is answered, the page may still name the speaker before this one.
  if (!claiming && speaker !== device) {
    if (speaker) return inTab.set("sound", "off");
    claim(); // the server has restarted
  }
  if (isNew) {
    play(TUNES[kind]);
    speak(cue().textContent);
  }
});

document.addEventListener("table:sheet", () => {
  document.querySelector(`[name="sound"][value="${mode()}"]`)?.setAttribute("checked", "");
});

addEventListener("change", ({ target }) => {
  if (target.name !== "sound") return;
  inTab.set("sound", target.value);
  if (mode() === "off") return;
  claim();
  play(TUNES.entry);
  speak(_("Sound is on."));
  maySpeak ||= mode() === "speech";
});

// iOS stays silent on each page until it has been asked to speak inside a tap.
addEventListener("click", ({ isTrusted }) => {
  wakeAudio();
  if (maySpeak || !isTrusted || mode() !== "speech") return;
  maySpeak = true;
  speak("");
});
