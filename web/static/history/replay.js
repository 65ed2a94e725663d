// The slider says which moment is wanted; the server draws it.
import { morph } from "../live/morph.js";
import { say } from "../toast.js";
import { _ } from "../words.js";

const STEP_MS = 700;
const byId = (id) => document.getElementById(id);
const [slider, play] = [byId("slider"), byId("play")];
const starts = JSON.parse(byId("replay-controls").dataset.roundStarts);
const last = Number(slider.max);
const shown = () => Number(byId("moment").dataset.at);
let fetching = false;
let timer;

// One request at a time, always for where the slider is now, so a drag never builds a queue.
async function catchUp() {
  if (fetching) return;
  fetching = true;
  try {
    let asked;
    while (asked !== slider.value) {
      asked = slider.value;
      const response = await fetch(`?at=${asked}`, { headers: { Accept: "text/html" } });
      if (!response.ok) return location.reload();
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      for (const old of document.querySelectorAll("[data-moment]")) morph(old, page.getElementById(old.id));
    }
    slider.setAttribute("aria-valuetext", byId("replay-place").textContent);
  } catch {
    setPlaying(false);
    say(_("The table doesn't answer. Check the Wi-Fi."));
  } finally {
    fetching = false;
  }
  history.replaceState(history.state, "", `?at=${shown()}`); // for a reload
}

function goTo(step) {
  slider.value = step;
  catchUp();
}

function setPlaying(playing) {
  clearInterval(timer);
  play.setAttribute("aria-pressed", playing);
  if (!playing) return;
  if (slider.valueAsNumber === last) goTo(0);
  timer = setInterval(() => {
    if (fetching) return;
    if (shown() === last) setPlaying(false);
    else goTo(shown() + 1);
  }, STEP_MS);
}

const STEPS = {
  "round-back": (now) => starts.filter((start) => start < now).pop() ?? 0,
  "step-back": (now) => now - 1,
  "step-on": (now) => now + 1,
  "round-on": (now) => starts.find((start) => start > now) ?? last,
};
for (const [id, from] of Object.entries(STEPS)) {
  byId(id).addEventListener("click", () => {
    setPlaying(false);
    goTo(from(slider.valueAsNumber));
  });
}
play.addEventListener("click", () => setPlaying(play.getAttribute("aria-pressed") !== "true"));
slider.addEventListener("input", () => {
  setPlaying(false);
  catchUp();
});
setPlaying(false);
