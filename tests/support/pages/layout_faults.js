// What can't be read or reached on the page as it stands, in words.
() => {
  const SLACK = 2;
  const faults = new Set();
  const report = (what, element) => {
    const named = element.closest("[class]");
    faults.add(`${what}: ${named.parentElement.classList[0] ?? ""} > ${named.classList[0]} "${element.textContent.trim().replace(/\s+/g, " ").slice(0, 30)}"`);
  };
  const remembered = (find, known = new Map()) => (element) => (known.has(element) ? known : known.set(element, find(element))).get(element);
  const style = remembered((element) => {
    const { overflowX, overflowY, borderRightWidth, position, display, clipPath, fontSize } = getComputedStyle(element);
    return { overflowX, overflowY, borderRightWidth, position, display, clipPath, fontSize };
  });
  const onlySpoken = remembered((element) => element && (style(element).clipPath === "inset(50%)" || onlySpoken(element.parentElement)));
  const seen = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest("svg, select, textarea") && !onlySpoken(element);
  const around = (element) => (element === document.body ? [] : [element, ...around(element.parentElement)]);

  // What has been opened may cover the rest.
  const opened = [...document.querySelectorAll(".sheet, details[open] > *")].find((each) => seen(each) && (each.matches(".sheet") || style(each).position === "absolute"));
  const scope = opened ?? document.body;
  const elements = [...scope.querySelectorAll("*")].filter(seen);
  const texts = elements.flatMap((element) => [...element.childNodes]
    .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
    .map((node) => {
      const range = new Range();
      range.selectNodeContents(node);
      return { element, range, words: node.data.trim() };
    }));

  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  for (const element of elements) {
    const scrolls = style(element).overflowX === "auto" && element.scrollWidth > element.clientWidth + SLACK;
    if (scrolls && !element.querySelector("table")) report("scrolls sideways", element);
  }

  for (const text of texts) {
    const box = text.range.getBoundingClientRect();
    // A line's box is higher than its letters.
    const leading = parseFloat(style(text.element).fontSize) * 0.35;
    for (const holder of around(text.element)) {
      const { overflowX, overflowY, borderRightWidth, position, display } = style(holder);
      if (overflowY === "auto") break;
      if (overflowX === "visible" && borderRightWidth === "0px" && position !== "absolute") continue;
      const edge = holder.getBoundingClientRect();
      const out = box.left < edge.left - SLACK || box.right > edge.right + SLACK || box.top < edge.top - leading || box.bottom > edge.bottom + leading;
      if (out && display !== "contents" && overflowX !== "visible") text.cut = true;
      else if (out && display !== "contents" && borderRightWidth !== "0px") report("spills", text.element);
      if (text.cut || position === "absolute") break;
    }
    if (!text.cut && box.left < -SLACK) report("off the edge", text.element);
  }
  // A tap may tell the rest, and a name may stand whole beside its seat's number. One's own is known.
  const fits = (name) => seen(name) && name.scrollWidth <= name.clientWidth;
  const wholeNames = [...document.querySelectorAll(".player > bdi")].filter(fits).map((name) => name.textContent);
  for (const { element, words } of texts.filter((text) => text.cut)) {
    const told = element.closest("[data-why]")?.dataset.why.includes(words) || element.closest(".latest, #undo");
    if (!told && !wholeNames.includes(words) && !element.matches(".bar h1 bdi")) report("cut", element);
  }

  const isClear = (element, shape) => {
    const { x, y, width, height } = shape.getClientRects()[0] ?? {};
    if (!width) return true;
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return top && (element.contains(top) || top.contains(element) || top.closest("label")?.contains(element));
  };
  const CONTROL = "a, button, input, summary";
  const controls = elements.filter((element) => element.matches(CONTROL)).map((each) => [each, each]);
  const prose = texts.filter((text) => !text.cut && !text.element.closest(CONTROL)).map((text) => [text.element, text.range]);
  // From the top down, so that one scroll serves many.
  const inOrder = [...controls, ...prose].map((each) => [each[1].getBoundingClientRect().top, ...each]).sort((a, b) => a[0] - b[0]);
  for (const [, element, shape] of inOrder) {
    const comesClear = (block) => (element.scrollIntoView({ block }), isClear(element, shape));
    if (!isClear(element, shape) && !["center", "start", "end"].some(comesClear)) report("covered", element);
  }
  for (const element of [document.documentElement, ...elements.filter((each) => style(each).overflowY !== "visible")]) element.scrollTop = 0;

  const bars = elements.filter((element) => style(element).position === "sticky");
  if (bars.reduce((sum, bar) => sum + bar.offsetHeight, 0) > innerHeight / 2) report("covers half the screen", bars[0]);
  return [...faults];
}
