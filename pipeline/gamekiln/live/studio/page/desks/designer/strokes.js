// What has been painted but is not yet in the map that the server shows, and the way back.
import { edit } from "../../core/api.js";
import { memory, redraw } from "../../core/state.js";

const keyOf = (column, row) => `${column},${row}`;

export class Strokes {
  cells = new Map(); // Each is {column, row, symbol, storedAs}.
  undone = [];
  refused = [];
  #stroke = null;

  static of(view) {
    const strokes = memory(`strokes ${view.data.level}`, new Strokes());
    strokes.view = view;
    for (const [key, cell] of strokes.cells) if (cell.storedAs <= view.asOf) strokes.cells.delete(key);
    return strokes;
  }

  get unstored() {
    return [...this.cells.values()].filter((cell) => cell.storedAs === undefined);
  }

  at(column, row) {
    return this.cells.get(keyOf(column, row))?.symbol ?? this.view.data.grid[row]?.[column]?.replace(" ", ".") ?? ".";
  }

  paint(column, row, symbol) {
    const before = this.at(column, row);
    if (before === symbol) return;
    (this.#stroke ??= []).unshift({ column, row, symbol: before });
    this.cells.set(keyOf(column, row), { column, row, symbol });
    redraw();
  }

  // There is only one player, so painting it moves it.
  move(column, row, symbol) {
    const painted = [...this.cells.values()].map((cell) => [cell.column, cell.row]);
    const written = this.view.data.grid.map((cells, at) => [cells.indexOf(symbol), at]);
    for (const [x, y] of [...painted, ...written])
      if (this.at(x, y) === symbol && (x !== column || y !== row)) this.paint(x, y, ".");
    this.paint(column, row, symbol);
  }

  end() {
    if (!this.#stroke) return;
    this.undone.push(this.#stroke);
    this.#stroke = null;
    this.store();
  }

  undo() {
    for (const cell of this.undone.pop() ?? []) this.cells.set(keyOf(cell.column, cell.row), cell);
    this.store();
  }

  discard() {
    for (const cell of this.unstored) this.cells.delete(keyOf(cell.column, cell.row));
    Object.assign(this, { refused: [], undone: [] });
    redraw();
  }

  // A map that is not valid stays here, to be painted on until it is.
  async store() {
    const sent = this.unstored;
    if (sent.length === 0) return;
    const { level, versions } = this.view.data;
    const { ok, problems, number } = await edit(
      "map",
      { level, cells: sent.map(({ column, row, symbol }) => ({ column, row, symbol })) },
      versions,
    );
    if (ok) for (const cell of sent) cell.storedAs = number;
    this.refused = ok ? [] : problems;
    redraw();
  }
}
