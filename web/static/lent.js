// The log notes each opening of a seat on the tablet, so Back or Forward to one of its pages closes
// the seat. This is no module, so it runs before anything shows.
{
  const page = document.documentElement;
  const address = document.currentScript.dataset.close;
  let again; // The answer may be lost in silence.

  const closeSeat = () => {
    page.hidden = true;
    page.toggleAttribute("data-busy", true);
    again = setTimeout(closeSeat, 2000);
    fetch(address, { method: "POST" })
      .then(async (answer) => {
        const { go } = answer.status === 403 ? {} : await answer.json();
        clearTimeout(again);
        if (go) location.replace(new URL(go, location.origin));
        else location.reload();
      })
      .catch(() => {});
  };

  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") closeSeat();
  addEventListener("pagehide", () => (page.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && closeSeat());
}
