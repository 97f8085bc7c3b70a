// What the audit says of a map, listed under it, and whether the last stroke was stored.
import { project } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { button, problem } from "../../parts/common.js";
import { icon } from "../../parts/pixels.js";

// While a stroke is refused, the findings are those of the map as painted.
export function findingsOf(map, strokes) {
  const all = strokes.refused.length > 0 ? strokes.refused : project().problems;
  const isHere = ({ path }) => path === map.path || path?.startsWith(`${map.path}.`);
  const cellOf = (each) =>
    isHere(each) ? /\.map\[(\d+)\]\[(\d+)\]/.exec(each.path)?.slice(1).map(Number).reverse() : undefined;
  return all
    .filter((each) => isHere(each) || each.severity === "error")
    .map((each) => ({ ...each, cell: cellOf(each) }))
    .sort((a, b) => (b.severity === "error") - (a.severity === "error"));
}

export function findingsPanel(scene, showCell) {
  const item = (finding, at) =>
    h(
      "li",
      finding.cell &&
        button(String(at + 1), () => showCell(finding.cell), {
          class: `pin ${finding.severity}`,
          title: "Show it on the map",
        }),
      problem(finding, false),
    );
  const items = scene.findings.map(item);
  const isRefused = scene.strokes.refused.length > 0;
  // What blocks the stroke stands above the list, where no scrolling can hide it.
  const blocking = items.splice(0, isRefused ? 1 : 0);
  return h(
    "section.findings",
    { "aria-label": "Findings", class: isRefused ? "refused" : null },
    isRefused ? unsaved(scene.strokes) : saved(scene),
    blocking.length > 0 && h("ol.blocking", blocking),
    items.length > 0 && h("ol.scrolls", { key: scene.findings[0].message }, items),
  );
}

function unsaved(strokes) {
  return h(
    "header.unsaved",
    { role: "alert" },
    h("p", h("b", "Not saved. "), "Your strokes stay here until this is mended."),
    button("Try again", () => strokes.store(), { class: "small" }),
    button("Discard", () => strokes.discard(), { class: "small" }),
  );
}

function saved({ map, game, findings }) {
  const keeps =
    map.file === "overrides.json"
      ? "A level that you paint becomes yours, and stands whatever else changes."
      : `Strokes are saved to ${map.file}.`;
  return h(
    "header",
    findings.length === 0 &&
      h("p.clear", icon("check"), game?.has_audit ? "The audit finds nothing wrong." : "No errors."),
    !map.locked && h("p.aside", `${keeps} Right-drag rubs out.`),
  );
}
