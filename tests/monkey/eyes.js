// What the monkey sees of a page. It runs before the page's own scripts.
if (location.protocol === "http:") {
  // The page tells a second tap by this clock, so a busy machine changes no verdict.
  Date.now = () => Number(sessionStorage.now ?? 0);

  // Nor does a message go by itself, from under a finger that is on its way.
  const later = setTimeout.bind(window);
  window.setTimeout = (work, ...rest) => work.name === "hideToast" || later(work, ...rest);

  const TAPPABLE = "button, a[href], summary, label.choice, [role=button], [data-command], [data-sheet], [data-why], [data-post]:not(form)";
  // Pages are compared with what is on disk, in English. Neither of these is stored there.
  const UNSTORED = "button[lang], button[value=later]";
  const WEIGHTS = [
    ["#toast button", 2],
    ["[data-agree], .primary[data-next]", 8],
    ["[data-close], [data-previous], [data-why], a, #bar nav *", 0.4],
    ["#undo", 1.5],
    ["[data-command], [data-post]", 4],
    ["*", 2],
  ];
  const sheet = () => document.querySelector("#overlay:not([hidden])");
  const isBusy = () => document.readyState !== "complete" || document.documentElement.hasAttribute("data-busy");

  // One of a hundred cards counts for less than one of three buttons.
  function weighed() {
    const all = [sheet() ?? document.body, ...(sheet() ? [document.getElementById("toast")] : [])]
      .flatMap((scope) => [...scope.querySelectorAll(TAPPABLE)])
      .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.disabled && !each.matches(UNSTORED) && !each.querySelector("input[type=file]"));
    const kinds = all.map((each) => WEIGHTS.find(([selector]) => each.matches(selector)));
    return all.map((each, place) => [each, kinds[place][1] / Math.sqrt(kinds.filter((kind) => kind === kinds[place]).length)]);
  }

  function reach(target) {
    for (const block of ["nearest", "center", "start", "end"]) {
      target.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      const { x, y, width, height } = target.getClientRects()[0];
      const spot = [x + width / 2, y + height / 2];
      if (document.elementFromPoint(...spot)?.closest(TAPPABLE) === target) return spot;
    }
  }

  function lines(page) {
    const live = [...page.querySelectorAll("[data-live]:not(#panels)")].map((each) => each.cloneNode(true));
    const ofTheReader = ["open", "tabindex", "data-held", "data-speaker"];
    return live.flatMap((part) => {
      for (const kept of part.querySelectorAll("[data-keep]")) kept.remove();
      return [part, ...part.querySelectorAll("*")].map((each) => {
        const attributes = [...each.attributes].filter(({ name }) => !ofTheReader.includes(name));
        const text = [...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
        return [each.localName, ...attributes.map(({ name, value }) => `${name}=${value}`).sort(), ...text.map((node) => node.data.trim())].join(" ").trim();
      });
    });
  }

  const stir = () => sessionStorage.stirs++;
  sessionStorage.stirs ??= 0;
  addEventListener("change", stir, true);
  addEventListener("pagehide", stir);
  new MutationObserver((changes) => {
    stir();
    const said = changes.findLast(({ target, type }) => target.id === "toast" && type === "childList");
    if (said) sessionStorage.said = said.target.firstChild.textContent;
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["hidden", "open", "aria-pressed", "data-busy"] });

  window.monkey = {
    isCalm: () => !isBusy() && !document.querySelector("[data-held], #offline:not([hidden])"),
    isBusy,
    sees: (selector) => weighed().some(([each]) => each.matches(selector)),
    isOfRun: (run) => !document.querySelector("[data-live]") || document.body.dataset.stamp.startsWith(run),
    idsTwice: () => [...document.querySelectorAll("[id]")].filter((each) => document.getElementById(each.id) !== each).map(({ id }) => id),

    // Picks by `chance`, a number below 1, among what matches `only` if anything does.
    aim(chance, only) {
      let all = weighed();
      if (only !== "*" && all.some(([each]) => each.matches(only) && reach(each))) all = all.filter(([each]) => each.matches(only));
      while (all.length) {
        let left = chance * all.reduce((sum, [, weight]) => sum + weight, 0);
        const [target] = all.find(([, weight]) => (left -= weight) <= 0) ?? all[0];
        const spot = reach(target);
        all = all.filter(([each]) => each !== target);
        if (!spot) continue;
        sessionStorage.said = "";
        return {
          spot,
          wanted: target.matches(only),
          label: (target.getAttribute("aria-label") ?? target.textContent).replace(/\s+/g, " ").trim().slice(0, 60),
          data: { ...target.dataset },
          inForm: Boolean(target.closest("form")),
          isChoice: target.matches("label, [aria-pressed], [data-signed]"),
          isButton: !target.matches("label, summary, [data-why]:not(button)"),
          seen: Number((target.closest("[data-seen]") ?? document.body).dataset.seen),
        };
      }
    },

    after: () => ({
      stirs: Number(sessionStorage.stirs),
      said: sessionStorage.said,
      asks: Boolean(document.getElementById("question")),
      inSheet: Boolean(sheet()),
      field: Boolean(sheet()?.querySelector("fieldset:not([hidden]) .amount")),
    }),

    // The first element in which the live parts differ from those of this HTML.
    difference(html) {
      const [shown, due] = [document, new DOMParser().parseFromString(html, "text/html")].map(lines);
      const place = [...shown, ""].findIndex((line, at) => line !== (due[at] ?? ""));
      return place < 0 ? "" : `it shows <${shown[place]}> for <${due[place]}>`;
    },
  };
}
