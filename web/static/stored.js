// What the browser keeps for us. Where its storage is blocked or full, that lasts as long as the page.
function shelf(storage) {
  const unstored = new Map();
  return {
    get(key) {
      try {
        return unstored.get(key) ?? storage().getItem(key);
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        storage().setItem(key, value);
        unstored.delete(key);
      } catch {
        unstored.set(key, value);
      }
    },
  };
}

export const onDevice = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);
