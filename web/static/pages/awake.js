// Keeps the screen on. Over plain HTTP there is no wake lock, but a playing film does the same.
import { onDevice } from "../stored.js";

let film;

function keepAwake() {
  if (document.hidden) return;
  navigator.wakeLock?.request("screen").catch(() => {});
  if (!onDevice.get("awake")) return film?.pause();
  if (!film) {
    film = document.body.appendChild(document.createElement("video"));
    film.className = "visually-hidden";
    film.setAttribute("aria-hidden", "true");
    film.playsInline = true;
    film.src = new URL("silence.mp4", import.meta.url);
    // Wound back by hand, since Safari lets the screen sleep during a film that loops.
    film.ontimeupdate = () => film.currentTime > 2 && (film.currentTime = 0);
  }
  film.play().catch(() => {}); // allowed only after a tap, so the next one tries again
}

document.addEventListener("table:sheet", () => {
  document.querySelector('[name="awake"]')?.toggleAttribute("checked", Boolean(onDevice.get("awake")));
});

addEventListener("change", ({ target }) => {
  if (target.name !== "awake") return;
  onDevice.set("awake", target.checked ? "yes" : "");
  keepAwake();
});

addEventListener("click", () => onDevice.get("awake") && (!film || film.paused) && keepAwake());
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
