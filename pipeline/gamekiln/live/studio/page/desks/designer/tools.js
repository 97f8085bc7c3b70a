// Turns the pointer and the keys into strokes.
import { update } from "../../core/state.js";

const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The cells between where the box tool went down and the cursor; otherwise the cursor's own.
export function boxOf({ cursor, anchor, tool }) {
  if (!cursor) return null;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [cursor[axis], ((tool === "box" && anchor) || cursor)[axis]].sort((a, b) => a - b),
  );
  return { left, right, top, bottom };
}

export function toolHandlers({ map, legend, game, strokes, size, columns }, state) {
  const within = (column, row) => [
    Math.max(0, Math.min(columns - 1, column)),
    Math.max(0, Math.min(map.grid.length - 1, row)),
  ];
  const cellAt = (event) => {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    return within(Math.floor((event.clientX - left) / size), Math.floor((event.clientY - top) / size));
  };
  const put = (column, row, symbol) =>
    legend.get(symbol).entity === game?.player && game.player
      ? strokes.move(column, row, symbol)
      : strokes.paint(column, row, symbol);
  const line = (from, to) => {
    const steps = Math.max(1, ...from.map((each, axis) => Math.abs(to[axis] - each)));
    for (let step = 0; step <= steps; step++)
      put(...from.map((each, axis) => Math.round(each + ((to[axis] - each) * step) / steps)), state.ink);
  };
  const finish = () => {
    if (!state.anchor) return;
    const { left, right, top, bottom } = boxOf(state);
    for (let row = top; row <= bottom; row++) line([left, row], [right, row]);
    strokes.end();
    update(state, { anchor: null });
  };
  return {
    oncontextmenu: (event) => event.preventDefault(),
    onpointerdown(event) {
      if (map.locked || event.button === 1) return;
      const cursor = cellAt(event);
      if (event.altKey) return update(state, { symbol: strokes.at(...cursor) });
      event.currentTarget.setPointerCapture(event.pointerId);
      update(state, { cursor, anchor: cursor, ink: event.button === 2 ? "." : state.symbol });
      if (state.tool === "brush") line(cursor, cursor);
    },
    onpointermove(event) {
      const cursor = cellAt(event);
      if (String(cursor) === String(state.cursor)) return;
      if (state.anchor && state.tool === "brush") line(state.cursor, cursor);
      update(state, { cursor });
    },
    onpointerup: finish,
    onpointercancel: finish,
    onkeydown(event) {
      const [column, row] = state.cursor ?? [0, 0];
      const ink = { " ": state.symbol, Enter: state.symbol, Delete: ".", Backspace: "." }[event.key];
      if (MOVES[event.key]) {
        update(state, { cursor: within(column + MOVES[event.key][0], row + MOVES[event.key][1]) });
        keepInView(event.currentTarget, state.cursor, size);
      } else if (ink && state.cursor && !map.locked) {
        put(column, row, ink);
        strokes.end();
      } else return;
      event.preventDefault();
    },
  };
}

function keepInView(scroller, [column, row], size) {
  const kept = (start, length, at) => Math.max(Math.min(start, (at - 1) * size), (at + 2) * size - length);
  scroller.scrollTo(
    kept(scroller.scrollLeft, scroller.clientWidth, column),
    kept(scroller.scrollTop, scroller.clientHeight, row),
  );
}
