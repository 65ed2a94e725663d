// What can't be read or reached on the page as it stands, in words.
() => {
  const SLACK = 2;
  const faults = new Set();
  const report = (what, element) => {
    const named = element.closest("[class]");
    faults.add(`${what}: ${named.parentElement.classList[0] ?? ""} > ${named.classList[0]} "${element.textContent.trim().replace(/\s+/g, " ").slice(0, 30)}"`);
  };
  const styles = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const onlySpoken = (element) => style(element).clipPath === "inset(50%)";
  const seen = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest("svg, select, textarea") && !around(element).some(onlySpoken);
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
      const edge = holder.getBoundingClientRect();
      const out = box.left < edge.left - SLACK || box.right > edge.right + SLACK || box.top < edge.top - leading || box.bottom > edge.bottom + leading;
      if (out && display !== "contents" && overflowX !== "visible") text.cut = true;
      else if (out && display !== "contents" && borderRightWidth !== "0px") report("spills", text.element);
      if (text.cut || position === "absolute") break;
    }
    if (!text.cut && box.left < -SLACK) report("off the edge", text.element);
  }
  // A tap tells the rest, or it is a name that stands whole elsewhere on the page.
  const whole = [...texts.filter((text) => !text.cut).map((text) => text.words), opened ? document.body.innerText : ""].join("\n");
  for (const { element, words } of texts.filter((text) => text.cut)) {
    const told = element.closest("[data-why]")?.dataset.why.includes(words) || element.closest(".latest, #undo");
    if (!told && !(element.matches("bdi") && whole.includes(words))) report("cut", element);
  }

  const isClear = (element, shape) => {
    const { x, y, width, height } = shape.getClientRects()[0] ?? {};
    if (!width) return true;
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return top && (element.contains(top) || top.contains(element) || top.closest("label")?.contains(element));
  };
  const controls = elements.filter((element) => element.matches("a, button, input, summary"));
  for (const [element, shape] of [...controls.map((each) => [each, each]), ...texts.filter((text) => !text.cut).map((text) => [text.element, text.range])]) {
    const comesClear = (block) => (element.scrollIntoView({ block }), isClear(element, shape));
    if (!isClear(element, shape) && !["center", "start", "end"].some(comesClear)) report("covered", element);
  }
  for (const element of [document.documentElement, ...elements]) if (element.scrollTop) element.scrollTop = 0;

  const bars = elements.filter((element) => style(element).position === "sticky");
  if (bars.reduce((sum, bar) => sum + bar.offsetHeight, 0) > innerHeight / 2) report("covers half the screen", bars[0]);
  return [...faults];
}
