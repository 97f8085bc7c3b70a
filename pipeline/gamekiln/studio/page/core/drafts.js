// Work that is not in a file yet is kept in the browser, so that it outlives the page.
import { workspace } from "./api.js";
import { route } from "./state.js";

// A list for the current game, as {read(), write(items)}.
export function drafts(name) {
  const key = JSON.stringify(["gamekiln", workspace().name, route.game, name]);
  return {
    read: () => attempt(() => JSON.parse(localStorage.getItem(key))) ?? [],
    write: (items) =>
      attempt(() => (items.length > 0 ? localStorage.setItem(key, JSON.stringify(items)) : localStorage.removeItem(key))),
  };
}

// A browser's storage may be full or switched off. The work then lasts as long as the page.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
