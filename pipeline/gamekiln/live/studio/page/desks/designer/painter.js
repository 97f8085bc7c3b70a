// The map painter: the legend is its palette, and the audit's findings are pinned to their cells.
import { gameView, project } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { memory, redraw, update } from "../../core/state.js";
import { button, checkbox, iconButton, loaded, problem, segments } from "../../parts/common.js";
import { icon } from "../../parts/pixels.js";
import { sprite } from "../../parts/sprite.js";
import { drawBoard } from "./board.js";
import { Strokes } from "./strokes.js";
import { boxOf, toolHandlers } from "./tools.js";

const CELL_SIZES = [4, 8, 16, 24, 32, 48];
// Painting here widens the map.
const SPARE_COLUMNS = 4;
const TERRAIN = { ".": "Empty", "#": "Solid", "=": "One-way" };

addEventListener("resize", redraw);

export function painter() {
  const state = memory("painter", {
    level: "",
    symbol: null,
    tool: "brush",
    size: null,
    showsReach: false,
    cursor: null,
    anchor: null,
  });
  const view = gameView(`map?level=${encodeURIComponent(state.level)}`);
  return loaded(view, (map) => {
    const strokes = Strokes.of(view);
    const legend = new Map(map.legend);
    if (!legend.has(state.symbol)) state.symbol = map.legend.find(([, swatch]) => swatch.terrain === "#")?.[0] ?? ".";
    state.size ??=
      CELL_SIZES.findLast((size) => size * map.grid.length <= innerHeight - 350 && size <= 32 && size >= 16) ?? 16;
    const width = map.grid.reduce((most, row) => Math.max(most, row.length), 0);
    const scene = {
      map,
      legend,
      strokes,
      width,
      game: gameView("game").data,
      size: state.size,
      columns: width + (map.locked ? 0 : SPARE_COLUMNS),
      findings: findingsOf(map, strokes),
      reach: state.showsReach && map.picture ? gameView(`levels/${map.level}/reach`).data : null,
      box: boxOf(state),
    };
    const onkeydown = (event) =>
      event.key === "z" && (event.ctrlKey || event.metaKey) && (event.preventDefault(), strokes.undo());
    return h(
      ".painter",
      { onkeydown },
      toolbar(scene, state),
      map.locked ? h("p.notice", icon("lock"), map.locked) : palette(scene, state),
      board(scene, state),
      findings(scene, state),
    );
  });
}

// While a stroke is refused, the findings are those of the map as painted.
function findingsOf(map, strokes) {
  const all = strokes.refused.length > 0 ? strokes.refused : project().problems;
  const isHere = ({ path }) => path === map.path || path?.startsWith(`${map.path}.`);
  const cellOf = (each) =>
    isHere(each) ? /\.map\[(\d+)\]\[(\d+)\]/.exec(each.path)?.slice(1).map(Number).reverse() : undefined;
  return all
    .filter((each) => isHere(each) || each.severity === "error")
    .map((each) => ({ ...each, cell: cellOf(each) }));
}

function toolbar({ map, game, strokes }, state) {
  const zoom = (by) => update(state, { size: CELL_SIZES[CELL_SIZES.indexOf(state.size) + by] ?? state.size });
  const levels = map.levels.map((name) => h("option", { value: name }, game?.levels[name] || name));
  const onchange = (event) => update(state, { level: event.target.value, cursor: null, size: null });
  const tools = [
    ["brush", [icon("brush"), "Brush"]],
    ["box", [icon("box"), "Box"]],
  ];
  return h(
    ".toolbar",
    levels.length > 1 && h("select", { "aria-label": "Level", value: map.level, onchange }, levels),
    !map.locked && [
      segments("Tool", tools, state.tool, (tool) => update(state, { tool })),
      iconButton("undo", "Undo the stroke", () => strokes.undo(), { disabled: strokes.undone.length === 0 }),
    ],
    checkbox("Show where the player can go", state.showsReach, (showsReach) => update(state, { showsReach })),
    h(
      ".end",
      state.cursor && h("code", `[${state.cursor.join(", ")}]`),
      iconButton("minus", "Zoom out", () => zoom(-1)),
      iconButton("plus", "Zoom in", () => zoom(1)),
    ),
  );
}

function palette({ map, game }, state) {
  const swatch = ([symbol, { terrain, entity }]) => {
    const name = entity ?? TERRAIN[terrain];
    const picture = game?.entities[entity]
      ? sprite(game.entities[entity], 40)
      : h("i.terrain", { class: entity ? null : name.toLowerCase() }, entity && symbol);
    return button([picture, h("span", name)], () => update(state, { symbol }), {
      key: symbol,
      title: `${name} (${symbol})`,
      "aria-pressed": symbol === state.symbol,
    });
  };
  return h(".palette", { role: "group", "aria-label": "Legend" }, map.legend.map(swatch));
}

function board(scene, state) {
  const style = { width: `${scene.columns * scene.size}px`, height: `${scene.map.grid.length * scene.size}px` };
  const after = (element, isNew) => {
    if (isNew) centreOn(state.cursor ?? startOf(scene), scene.size);
    drawBoard(element, scene);
  };
  const canvas = h("canvas", { after });
  const { onkeydown, ...pointer } = toolHandlers(scene, state);
  const described = {
    tabindex: 0,
    role: "application",
    "aria-label": "Map. Arrows move, Space paints, Delete rubs out.",
  };
  return h(
    ".board",
    { key: scene.map.level, onscroll: redraw, onkeydown, ...described },
    h(".extent", { style, class: scene.map.locked ? "locked" : null, ...pointer }, canvas),
  );
}

function startOf({ map, legend, game }) {
  const row = map.grid.findIndex((cells) => cells.some((cell) => game && legend.get(cell)?.entity === game.player));
  if (row >= 0) return [map.grid[row].findIndex((cell) => legend.get(cell)?.entity === game.player), row];
  const placed = map.placed.find((each) => each.entity === game?.player);
  return placed ? [placed.column, placed.row] : [0, map.grid.length];
}

function centreOn([column, row], size) {
  const scroller = document.querySelector(".board");
  scroller.scrollTo(column * size - scroller.clientWidth / 2, row * size - scroller.clientHeight / 2);
}

function findings({ map, strokes, findings: all, size }, state) {
  const show = (cell) => {
    centreOn(cell, size);
    update(state, { cursor: cell });
  };
  const item = (finding, at) =>
    h(
      "li",
      finding.cell &&
        button(String(at + 1), () => show(finding.cell), {
          class: `pin ${finding.severity}`,
          title: "Show it on the map",
        }),
      problem(finding, false),
    );
  const keeps =
    map.file === "overrides.json"
      ? "Strokes go to overrides.json, and the painted map then stands whatever else changes."
      : `Strokes are saved to ${map.file}.`;
  const heading =
    strokes.refused.length > 0
      ? h(
          "header.unsaved",
          { role: "alert" },
          h("p", h("b", "Not saved. "), "Paint on until this is mended."),
          button("Try again", () => strokes.store(), { class: "small" }),
          button("Discard", () => strokes.discard(), { class: "small" }),
        )
      : h(
          "header",
          all.length === 0 && h("p.clear", icon("check"), "The audit finds nothing wrong."),
          !map.locked && h("p.aside", `${keeps} Right-drag rubs out.`),
        );
  return h("section.findings", { "aria-label": "Findings" }, heading, all.length > 0 && h("ol.scrolls", all.map(item)));
}
