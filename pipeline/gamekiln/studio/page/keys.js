// The keys that work at every desk, and the list of all keys.
import { beginGesture, onStored, project } from "./core/api.js";
import { h } from "./core/dom.js";
import { go, route } from "./core/state.js";
import { focusGame } from "./parts/game-frame.js";
import { travel } from "./parts/history.js";

const KEYS = [
  ["1 – 7", "Go to a desk"],
  ["/", "Type a prompt, a change or a search"],
  ["G", "Give the keys to the game; Tab takes them back"],
  ["Esc", "Leave a text box, drop what you began, or close this"],
  ["Arrows", "Move a slider or the map's cursor; with Shift, ten steps"],
  ["Space, Delete", "Paint or rub out a cell, or a box from corner to corner"],
  ["Ctrl Z", "Undo the last change, from any desk; or else what you are typing"],
  ["Ctrl Shift Z, Ctrl Y", "Redo it"],
];
const TEXT_BOX = "textarea, input:not([type=range], [type=checkbox], [type=file], [type=color])";

export const keyList = () =>
  h(
    "dl",
    KEYS.map(([keys, does]) => [h("dt", h("kbd", keys)), h("dd", does)]),
  );

export function listenForKeys(desks, showKeys) {
  listenForUndo();
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.target.matches?.(`select, ${TEXT_BOX}`)) {
      if (event.key === "Escape" && !event.isComposing) event.target.blur();
      return;
    }
    const desk = /^\d$/.test(event.key) && Object.keys(desks)[event.key - 1];
    if (desk) go(desk);
    else if (event.key === "/") document.querySelector("#say, #prompt, #search")?.focus();
    else if (event.key === "?") showKeys();
    else if (event.key.toLowerCase() === "g" && desks[route.desk].showsGame) focusGame();
    else return;
    event.preventDefault();
  });
}

function listenForUndo() {
  const typedIn = new WeakSet(); // A box keeps its own undo until what was typed is stored or dropped.
  let changed = null;
  addEventListener("input", ({ target }) => (changed = target).matches(TEXT_BOX) && typedIn.add(target));
  onStored(() => typedIn.delete(changed));
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, beginGesture, true);
  addEventListener("keydown", (event) => {
    if (!event.target.matches?.("[type=range]")) beginGesture();
    if (event.key === "Escape") typedIn.delete(event.target);
    // With a layout of other letters, the key is where the Latin one would be.
    const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[letter];
    if (!way || !(event.ctrlKey || event.metaKey) || event.altKey || typedIn.has(event.target)) return;
    if (route.desk === "projects" || !project() || document.querySelector("dialog[open]:not(.steps-taken)")) return;
    event.preventDefault();
    travel(way);
  });
}
