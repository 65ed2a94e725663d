// Makes a live element match its fresh copy by changing only what differs, so that scrolling,
// focus, typed text and running animations all survive an update.

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  morphAttributes(old, fresh);
  morphChildren(old, fresh);
}

function morphAttributes(old, fresh) {
  const setByReader = (name) =>
    name === "data-held" ||
    (name === "open" && old.nodeName === "DETAILS") ||
    (name === "tabindex" && old === document.activeElement);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !setByReader(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !setByReader(name)) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  const named = new Map([...old.children].filter((node) => node.id).map((node) => [node.id, node]));
  const wanted = new Set([...fresh.children].map((node) => node.id));
  for (const [id, node] of named) if (!wanted.has(id)) node.remove();

  let place = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = child.id ? named.get(child.id) : place && !place.id && place;
    named.delete(child.id);
    if (twin && twin.nodeName === child.nodeName) {
      if (twin === place) place = place.nextSibling;
      else old.insertBefore(twin, place);
      morph(twin, child);
    } else {
      old.insertBefore(child, place);
    }
  }
  while (place) {
    const next = place.nextSibling;
    place.remove();
    place = next;
  }
}
