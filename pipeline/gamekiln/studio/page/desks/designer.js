// The map, the rules and the brief, beside everything that has been changed since they were written.
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { button } from "../parts/common.js";
import { brief } from "./designer/brief.js";
import { changes } from "./designer/changes.js";
import { painter } from "./designer/painter.js";
import { rules } from "./designer/rules.js";

const SHEETS = { Map: painter, Rules: rules, Brief: brief };

export function designer() {
  const state = memory("designer", { sheet: "Map" });
  const tab = (sheet) =>
    button(sheet, () => update(state, { sheet }), { key: sheet, "aria-pressed": sheet === state.sheet });
  return [
    h(
      ".drafting",
      h("nav.tabs", { "aria-label": "Design" }, Object.keys(SHEETS).map(tab)),
      h(".sheet", { key: state.sheet }, SHEETS[state.sheet]()),
    ),
    h("aside.side.narrow", { "aria-label": "Changes" }, changes()),
  ];
}
