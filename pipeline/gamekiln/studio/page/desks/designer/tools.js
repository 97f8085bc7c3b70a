// Turns the pointer and the keys into strokes.
import { update } from "../../core/state.js";
import { shiftOf } from "./board.js";

const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The cells between where the box tool went down and the cursor; otherwise the cursor's own.
export function boxOf({ cursor, anchor, tool }) {
  if (!cursor) return null;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [cursor[axis], ((tool === "box" && anchor) || cursor)[axis]].sort((a, b) => a - b),
  );
  return { left, right, top, bottom };
}

// A stroke is begun, moved and finished in the same way by the pointer and by the keys.
function strokeSteps({ map, legend, game, strokes, columns }, state) {
  const isPlayer = () =>
    game?.player && [game.player, game.second_player].includes(legend.get(state.ink)?.entity || null);
  const exists = (column, row) => !shiftOf(map, row) || column < strokes.width - 1;
  const line = (from, to) => {
    if (isPlayer()) return strokes.move(...to, state.ink);
    const steps = Math.max(1, ...from.map((each, axis) => Math.abs(to[axis] - each)));
    for (let step = 0; step <= steps; step++) {
      const cell = from.map((each, axis) => Math.round(each + ((to[axis] - each) * step) / steps));
      if (exists(...cell) || state.ink === ".") strokes.paint(...cell, state.ink);
    }
  };
  // In one stroke, so that the thing keeps the values that it has of its own.
  const carry = (from, to) => {
    const symbol = strokes.at(...from);
    if (map.locked || String(from) === String(to) || !legend.get(symbol)?.entity || !exists(...to)) return;
    strokes.paint(...from, ".");
    strokes.paint(...to, symbol);
    update(state, { selected: { cell: to } });
  };
  return {
    begin(ink) {
      update(state, { anchor: state.cursor, ink });
      if (state.tool === "brush") line(state.cursor, state.cursor);
      if (state.tool === "select") update(state, { selected: { cell: state.cursor } });
    },
    moveTo(column, row) {
      const cursor = [Math.max(0, Math.min(columns - 1, column)), Math.max(0, Math.min(map.grid.length - 1, row))];
      if (String(cursor) === String(state.cursor)) return;
      if (state.anchor && state.tool === "brush") line(state.cursor, cursor);
      update(state, { cursor });
    },
    finish() {
      if (!state.anchor) return;
      const { left, right, top, bottom } = boxOf(state);
      if (state.tool === "select") carry(state.anchor, state.cursor);
      else if (isPlayer()) line(state.cursor, state.cursor);
      else for (let row = top; row <= bottom; row++) line([left, row], [right, row]);
      strokes.end();
      update(state, { anchor: null });
    },
  };
}

export function pointerHandlers(scene, state) {
  const { begin, moveTo, finish } = strokeSteps(scene, state);
  const follow = ({ currentTarget, clientX, clientY }) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const row = Math.floor((clientY - top) / scene.size);
    moveTo(Math.floor((clientX - left) / scene.size - shiftOf(scene.map, row)), row);
  };
  return {
    oncontextmenu: (event) => event.preventDefault(),
    onpointerdown(event) {
      if ((scene.map.locked && state.tool !== "select") || event.button === 1) return;
      follow(event);
      if (event.altKey) return update(state, { symbol: scene.strokes.at(...state.cursor) });
      event.currentTarget.setPointerCapture(event.pointerId);
      begin(event.button === 2 ? "." : state.symbol);
    },
    onpointermove(event) {
      follow(event);
      const board = event.currentTarget.parentElement;
      if (state.anchor && !board.contains(document.elementFromPoint(event.clientX, event.clientY)))
        keepInView(board, state.cursor, scene.size);
    },
    onpointerup: finish,
    onpointercancel: finish,
  };
}

export function keyHandler(scene, state) {
  const { begin, moveTo, finish } = strokeSteps(scene, state);
  return (event) => {
    const ink = { " ": state.symbol, Enter: state.symbol, Delete: ".", Backspace: "." }[event.key];
    if (MOVES[event.key]) {
      moveTo(...state.cursor.map((at, axis) => at + MOVES[event.key][axis] * (event.shiftKey ? 10 : 1)));
      keepInView(event.currentTarget, state.cursor, scene.size);
    } else if (event.key.toLowerCase() === "p" && !event.ctrlKey && !event.metaKey && scene.game?.player) {
      update(state, { playsFrom: state.cursor });
    } else if (ink && (!scene.map.locked || state.tool === "select")) {
      // A box takes a press at each of two corners, and a move one at each end. Enter only selects.
      const isWhole = state.anchor || state.tool === "brush" || (state.tool === "select" && event.key !== " ");
      if (!state.anchor) begin(ink);
      if (isWhole) finish();
    } else if (event.key === "Escape" && state.tool !== "brush") update(state, { anchor: null });
    else return;
    event.preventDefault();
  };
}

function keepInView(scroller, [column, row], size) {
  const kept = (start, length, at) => Math.max(Math.min(start, (at - 1) * size), (at + 2) * size - length);
  scroller.scrollTo(
    kept(scroller.scrollLeft, scroller.clientWidth, column),
    kept(scroller.scrollTop, scroller.clientHeight, row),
  );
}
