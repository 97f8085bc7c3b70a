// Where the player can go, on the map as it is on the page.
import { gameUrl, gameView, post } from "../../core/api.js";
import { memory, update } from "../../core/state.js";

// Null while it is not known, as on a map with no player. The last build knows nothing of a map that has errors.
export function reachOf({ map, strokes, findings, columns }, isPainting) {
  if (map.locked || !findings.some((each) => each.severity === "error"))
    return map.built_rows.length > 0 ? gameView(`levels/${map.level}/reach`).data : null;
  const state = memory(`reach ${map.level}`, { asked: null, rows: null });
  if (isPainting) return state.rows;
  const runs = map.grid.flatMap((cells, row) =>
    Array.from({ length: columns }, (_, column) => ({ column, row, symbol: strokes.at(column, row) })).filter(
      ({ column, symbol }) => symbol !== (cells[column]?.trim() || "."),
    ),
  );
  const asked = JSON.stringify([runs, map.versions]);
  if (asked !== state.asked) {
    Object.assign(state, { asked, rows: null });
    post(gameUrl("reach"), { level: map.level, runs }).then(
      ({ data }) => state.asked === asked && update(state, { rows: data }),
    );
  }
  return state.rows;
}
