// The keys that work at every desk, and the list of all keys.
import { h } from "./core/dom.js";
import { go, route } from "./core/state.js";
import { focusGame } from "./parts/game-frame.js";

const KEYS = [
  ["1 – 7", "Go to a desk"],
  ["/", "Type a prompt, a change or a search"],
  ["G", "Give the keys to the game; Tab takes them back"],
  ["Esc", "Leave a text box, drop what you began, or close this"],
  ["Arrows", "Move a slider or the map's cursor; with Shift, ten steps"],
  ["Space, Delete", "Paint or rub out a cell, or a box from corner to corner"],
  ["Ctrl Z", "Undo the last stroke on the map"],
];

export const keyList = () =>
  h(
    "dl",
    KEYS.map(([keys, does]) => [h("dt", h("kbd", keys)), h("dd", does)]),
  );

export function listenForKeys(desks, showKeys) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (
      event.target.matches?.("textarea, select, input:not([type=range], [type=checkbox], [type=file], [type=color])")
    ) {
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
