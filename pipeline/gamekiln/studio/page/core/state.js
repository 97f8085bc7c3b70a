// Where the page is, and what each desk remembers. Anything that changes either calls redraw().

export const route = { desk: "projects", game: null };
export const connection = { isUp: true };

const memories = new Map();
let draw = () => {};
let isDue = false;

export function drawWith(drawPage) {
  draw = drawPage;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

export function update(target, changes) {
  Object.assign(target, changes);
  redraw();
}

// An object that lasts as long as the page, one for each game.
export function memory(name, initial = {}, game = route.game) {
  const key = JSON.stringify([game, name]);
  if (!memories.has(key)) memories.set(key, initial);
  return memories.get(key);
}

export function linkTo(desk, game = route.game) {
  return game === null ? `#${desk}` : `#${desk}/${encodeURIComponent(game)}`;
}

export function go(desk, game = route.game) {
  location.hash = linkTo(desk, game);
  readAddress(); // At once, so that the next key finds the new desk.
}

export function followAddress() {
  addEventListener("hashchange", readAddress);
  readAddress();
}

function readAddress() {
  const [desk, game] = location.hash.slice(1).split("/");
  update(route, { desk: desk || "projects", game: game ? decoded(game) : route.game });
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
