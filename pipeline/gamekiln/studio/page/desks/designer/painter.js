// The map painter: the legend is its palette, and the audit's findings are pinned to their cells.
import { gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { memory, redraw, update } from "../../core/state.js";
import { button, checkbox, iconButton, loaded, notice, segments } from "../../parts/common.js";
import { outline, small } from "../../parts/outline.js";
import { icon } from "../../parts/pixels.js";
import { sprite } from "../../parts/sprite.js";
import { askNewEntity } from "../developer/structure.js";
import { drawBoard, inkOf, outlineOf } from "./board.js";
import { cellPanel, playDialog } from "./cell.js";
import { findingsOf, findingsPanel } from "./findings.js";
import { legendDialog } from "./legend.js";
import { levelBar } from "./levels.js";
import { reachOf } from "./reach.js";
import { Strokes } from "./strokes.js";
import { boxOf, keyHandler, pointerHandlers } from "./tools.js";

const CELL_SIZES = [4, 8, 16, 24, 32, 48];
// Painting here widens the map.
const SPARE_COLUMNS = 4;
const TERRAIN = { ".": "Empty", "#": "Solid", "=": "One-way" };

addEventListener("resize", redraw);

const painting = () =>
  memory("painter", {
    level: "",
    symbol: null,
    tool: "brush",
    size: null,
    showsReach: false,
    showsLevel: false,
    showsLegend: false,
    cursor: null,
    anchor: null,
    centre: null, // The cell to scroll to at the next redraw.
    selected: null, // {cell}, or {symbol} for all that a character places.
    playsFrom: null,
  });
const mapView = () => gameView(`map?level=${encodeURIComponent(painting().level)}`);

export function selectedCell() {
  const [state, view, game] = [painting(), mapView(), gameView("game").data];
  return state.selected && view.data && game && cellPanel(view.data, view, game, state);
}

export function painter() {
  const [state, view] = [painting(), mapView()];
  const game = gameView("game");
  // The map opens at the player, so it waits to hear who that is.
  return loaded(game.data === null && game.isLoading ? game : view, (map) => {
    const strokes = Strokes.of(view);
    const legend = new Map(map.legend);
    if (!legend.has(state.symbol)) state.symbol = map.legend.find(([, swatch]) => swatch.terrain === "#")?.[0] ?? ".";
    state.size ??=
      CELL_SIZES.findLast((size) => size * map.grid.length <= innerHeight - 350 && size <= 32 && size >= 16) ?? 16;
    const scene = {
      map,
      legend,
      strokes,
      game: game.data,
      size: state.size,
      columns: strokes.width + (map.locked ? 0 : SPARE_COLUMNS),
      findings: findingsOf(map, strokes),
      box: boxOf(state),
      selected: state.selected?.cell,
    };
    scene.reach = state.showsReach ? reachOf(scene, state.anchor !== null) : null;
    return h(
      ".painter",
      toolbar(scene, state),
      map.locked ? notice("lock", map.locked) : palette(scene, state),
      board(scene, state),
      findingsPanel(scene, (cell) => update(state, { cursor: cell, centre: cell })),
      state.showsLegend && outline() && legendDialog(scene, state),
      state.playsFrom && playDialog(map, state),
    );
  });
}

function toolbar({ map, game }, state) {
  const zoom = (name, title, by) => {
    const size = CELL_SIZES[CELL_SIZES.indexOf(state.size) + by];
    return iconButton(name, title, () => update(state, { size, centre: middleCell(state.size) }), { disabled: !size });
  };
  const tools = [
    ["brush", [icon("brush"), "Brush"]],
    ["box", [icon("box"), "Box"]],
    ["select", [icon("pointer"), "Select"]],
  ].filter(([tool]) => !map.locked || tool === "select");
  return h(
    ".toolbar",
    levelBar({ map, game }, state),
    segments("Tool", tools, state.tool, (tool) => update(state, { tool, anchor: null, selected: null })),
    game?.has_reach &&
      checkbox("Show where the player can go", state.showsReach, (showsReach) => update(state, { showsReach })),
    h(
      ".end",
      // It holds its room when empty, or the bar could wrap and move the map from under the pointer.
      h("code", state.cursor && `[${state.cursor.join(", ")}]`),
      zoom("minus", "Zoom out", -1),
      zoom("plus", "Zoom in", 1),
    ),
  );
}

function palette({ map, game }, state) {
  const choose = (symbol) => update(state, { symbol, tool: state.tool === "select" ? "brush" : state.tool });
  const swatch = ([symbol, { terrain, entity, under }]) => {
    const isLike = (each) => each.entity === entity && String(each.under) === String(under);
    const hasTwin = entity && map.legend.some(([other, each]) => other !== symbol && isLike(each));
    const name = entity ? [entity, ...under].join(" on ") : (TERRAIN[terrain] ?? map.kinds[terrain].name);
    const picture = game?.entities[entity]
      ? sprite(game.looks[map.looks[symbol]] ?? game.entities[entity], 40)
      : h(
          "i.terrain",
          { "data-terrain": entity ? null : terrain, style: styleOf(map.kinds[terrain]) },
          entity && symbol,
        );
    return button([picture, h("span", hasTwin ? `${name} ${symbol}` : name)], () => choose(symbol), {
      key: symbol,
      title: `${name} (${symbol})`,
      "aria-pressed": symbol === state.symbol,
    });
  };
  const more = (text, name, onclick) => small(text, onclick, { key: text, icon: name, disabled: !outline() });
  return h(
    ".legend-bar",
    h(".palette", { role: "group", "aria-label": "Legend" }, map.legend.map(swatch)),
    h(
      ".more",
      more("Add entity", "plus", () => askNewEntity(() => {})),
      more("Edit legend", null, () => update(state, { showsLegend: true })),
    ),
  );
}

function styleOf(kind) {
  const corners = kind && outlineOf(kind).map(([x, y]) => `${x * 100}% ${y * 100}%`);
  return kind ? { background: inkOf(kind), "clip-path": `polygon(${corners})` } : {};
}

function board(scene, state) {
  // Centred as it was when opened, so that widening does not move the map from under the brush.
  const { columns } = memory(`first width ${scene.map.level}`, { columns: scene.columns });
  const style = {
    width: `${scene.columns * scene.size}px`,
    height: `${scene.map.grid.length * scene.size}px`,
    "margin-left": `max(0px, 50% - ${(columns * scene.size) / 2}px)`,
  };
  const after = (canvas, isNew) => {
    const scroller = canvas.closest(".board");
    if (isNew) state.centre = state.cursor ?? startOf(scene);
    if (state.centre) {
      const [x, y] = state.centre.map((at) => at * scene.size);
      scroller.scrollTo(x - scroller.clientWidth / 2, y - scroller.clientHeight / 2);
    }
    state.centre = null;
    drawBoard(canvas, scroller, scene);
  };
  const props = {
    key: scene.map.level,
    tabindex: 0,
    role: "application",
    "aria-label": "Map. Arrows move, Space paints, Delete rubs out, P plays from here.",
    onscroll: redraw,
    onfocus: () => update(state, { cursor: state.cursor ?? startOf(scene) }),
    onkeydown: keyHandler(scene, state),
  };
  return h(
    ".board",
    props,
    h(
      ".extent",
      { style, class: scene.map.locked ? "locked" : null, ...pointerHandlers(scene, state) },
      h("canvas", { after }),
    ),
  );
}

function middleCell(size) {
  const [board, map] = [".board", ".extent"].map((each) => document.querySelector(each).getBoundingClientRect());
  return [(board.x + board.width / 2 - map.x) / size, (board.y + board.height / 2 - map.y) / size];
}

function startOf({ map, legend, game }) {
  const row = map.grid.findIndex((cells) => cells.some((cell) => game && legend.get(cell)?.entity === game.player));
  if (row >= 0) return [map.grid[row].findIndex((cell) => legend.get(cell)?.entity === game.player), row];
  const placed = map.placed.find((each) => each.entity === game?.player);
  return placed ? [placed.column, placed.row] : [0, map.grid.length - 1];
}
