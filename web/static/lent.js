// The log notes each opening of a seat on the tablet, so Back or Forward to one of its pages closes
// the seat. This is no module, so it runs before anything shows.
{
  const page = document.documentElement;
  const address = document.currentScript.dataset.close;

  const closeSeat = () => {
    page.hidden = true;
    page.toggleAttribute("data-busy", true);
    fetch(address, { method: "POST" })
      .then(async (answer) => (answer.status === 403 ? location.reload() : location.replace(new URL((await answer.json()).go, location.origin))))
      .catch(() => setTimeout(closeSeat, 1000));
  };

  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") closeSeat();
  addEventListener("pagehide", () => (page.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && closeSeat());
}
