// What this browser keeps. Where it blocks storage, a value lasts as long as the page.
const onPage = new Map();

export function kept(key) {
  try {
    return JSON.parse(onPage.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

// null forgets it.
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    onPage.delete(key);
  } catch {
    onPage.set(key, JSON.stringify(value));
  }
}
