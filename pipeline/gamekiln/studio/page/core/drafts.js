// Work that is not in a file yet is kept in the browser, so that it outlives the page.
import { workspace } from "./api.js";
import { route } from "./state.js";

const keyOf = (game, name) => JSON.stringify(["gamekiln", workspace().name, game, name]);

// A list for the current game, as {read(), write(items)}.
export function drafts(name) {
  const key = keyOf(route.game, name);
  return {
    read: () => attempt(() => JSON.parse(localStorage.getItem(key))) ?? [],
    write: (items) =>
      attempt(() => (items.length > 0 ? localStorage.setItem(key, JSON.stringify(items)) : localStorage.removeItem(key))),
  };
}

// They follow a game whose folder is renamed.
export function moveDrafts(from, to) {
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
    const name = attempt(() => JSON.parse(key).at(-1));
    if (key !== keyOf(from, name)) continue;
    attempt(() => {
      localStorage.setItem(keyOf(to, name), localStorage.getItem(key));
      localStorage.removeItem(key);
    });
  }
}

// A browser's storage may be full or switched off. The work then lasts as long as the page.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
