// What has been painted but is not yet in the map that the server shows, and the way back.
import { edit } from "../../core/api.js";
import { memory, redraw } from "../../core/state.js";

const keyOf = (column, row) => row * 2 ** 14 + column;

export class Strokes {
  refused = [];
  #cells = new Map(); // Each is {column, row, symbol, storedAs}.
  #history = []; // Each is {cells, width}, as they were before a stroke.
  #stroke = null;
  #narrowTo = null;
  #map = null;

  static of(view) {
    const strokes = memory(`strokes ${view.data.level}`, new Strokes());
    strokes.#follow(view);
    return strokes;
  }

  #follow({ data: map, asOf }) {
    // A text editor may have moved every cell, and then undoing would paint the wrong ones.
    if (this.#map?.versions[map.file] !== map.versions[map.file]) this.#history = [];
    this.#map = map;
    for (const [key, cell] of this.#cells) if (cell.storedAs <= asOf) this.#cells.delete(key);
  }

  get width() {
    return this.#map.grid.reduce((most, row) => Math.max(most, row.length), 0);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  get #unstored() {
    return [...this.#cells.values()].filter((cell) => cell.storedAs === undefined);
  }

  at(column, row) {
    const symbol = this.#cells.get(keyOf(column, row))?.symbol ?? this.#map.grid[row]?.[column] ?? ".";
    return symbol === " " ? "." : symbol;
  }

  paint(column, row, symbol) {
    const before = this.at(column, row);
    if (before === symbol) return;
    (this.#stroke ??= { cells: [], width: this.width }).cells.push({ column, row, symbol: before });
    this.#cells.set(keyOf(column, row), { column, row, symbol });
    redraw();
  }

  // For what there is only one of.
  move(column, row, symbol) {
    const painted = [...this.#cells.values()].map((cell) => [cell.column, cell.row]);
    const written = this.#map.grid.map((cells, at) => [cells.indexOf(symbol), at]);
    for (const [x, y] of [...painted, ...written])
      if (this.at(x, y) === symbol && (x !== column || y !== row)) this.paint(x, y, ".");
    this.paint(column, row, symbol);
  }

  end() {
    if (!this.#stroke) return;
    this.#history.push(this.#stroke);
    this.#stroke = null;
    this.store();
  }

  undo() {
    if (this.#stroke || !this.canUndo) return;
    const { cells, width } = this.#history.pop();
    for (const cell of cells.toReversed()) this.#cells.set(keyOf(cell.column, cell.row), cell);
    this.#narrowTo = width;
    redraw();
    this.store();
  }

  discard() {
    for (const cell of this.#unstored) this.#cells.delete(keyOf(cell.column, cell.row));
    [this.refused, this.#history, this.#narrowTo] = [[], [], null];
    redraw();
  }

  // A map that is not valid stays here, to be painted on until it is.
  async store() {
    const [sent, width] = [this.#unstored, this.#narrowTo];
    if (sent.length === 0) return;
    const { level, versions } = this.#map;
    const { ok, problems, number } = await edit("map", { level, runs: runsOf(sent), width }, versions);
    if (ok) for (const cell of sent) cell.storedAs = number;
    if (ok && this.#narrowTo === width) this.#narrowTo = null;
    this.refused = ok ? [] : problems;
    redraw();
  }
}

// Cell by cell, a large box would be more than a request may hold.
function runsOf(cells) {
  const runs = [];
  for (const { column, row, symbol } of cells.toSorted((a, b) => a.row - b.row || a.column - b.column)) {
    const last = runs.at(-1);
    if (last?.row === row && last.symbol === symbol && last.column + last.length === column) last.length++;
    else runs.push({ column, row, symbol, length: 1 });
  }
  return runs;
}
