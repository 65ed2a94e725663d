// A script's texts, in the page's language. A page that isn't in English brings them along.
const translations = JSON.parse(document.documentElement.dataset.words ?? "{}");

export function _(text, values = {}) {
  return (translations[text] ?? text).replace(/%(?:\((\w+)\)s|%)/g, (all, name) => (name ? values[name] : "%"));
}
