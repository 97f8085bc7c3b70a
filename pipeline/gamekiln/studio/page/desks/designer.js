// The map, the rules and the brief, beside everything that has been changed since they were written.
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { label } from "../core/words.js";
import { button } from "../parts/common.js";
import { formDialog, outline } from "../parts/outline.js";
import { brief } from "./designer/brief.js";
import { changes } from "./designer/changes.js";
import { kitForms, tables } from "./designer/data.js";
import { levelForms } from "./designer/levels.js";
import { painter, selectedCell } from "./designer/painter.js";
import { rules } from "./designer/rules.js";

// A kit with keys of its own gets a sheet for them.
function sheetsOf(outline) {
  const [title] = [...Object.keys(outline?.lists ?? {}), ...(outline?.own.length > 0 ? ["game"] : [])];
  const first = outline?.has_maps === false ? { Levels: levelForms } : { Map: painter };
  return { ...first, ...(title && { [label(title)]: kitForms }), Rules: rules, Tables: tables, Brief: brief };
}

export function designer() {
  const state = memory("designer", { sheet: "Map" });
  const sheets = sheetsOf(outline());
  if (!(state.sheet in sheets) && outline()) state.sheet = Object.keys(sheets)[0];
  const cell = state.sheet === "Map" && selectedCell();
  const tab = (sheet) =>
    button(sheet, () => update(state, { sheet }), { key: sheet, "aria-pressed": sheet === state.sheet });
  return [
    h(
      ".drafting",
      h("nav.tabs", { "aria-label": "Design" }, Object.keys(sheets).map(tab)),
      h(".sheet", { key: state.sheet }, (sheets[state.sheet] ?? kitForms)()),
    ),
    h("aside.side.narrow", { "aria-label": cell ? "Selected cell" : "Changes" }, cell || changes()),
    formDialog(),
  ];
}
