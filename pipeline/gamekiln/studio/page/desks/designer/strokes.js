// What has been painted but is not yet in the map that the server shows.
import { edit, OFFLINE } from "../../core/api.js";
import { drafts } from "../../core/drafts.js";
import { connection, memory, redraw } from "../../core/state.js";
import { undoFirst } from "../../parts/history.js";

const keyOf = (column, row) => row * 2 ** 14 + column;
const [OUTDATED, DECLINED] = [409, 428];
const MOVED = {
  severity: "error",
  message: "The map has changed since these strokes were painted.",
  hint: "If they still look right, try again.",
};

export class Strokes {
  #strokes; // Each is {cells, rows, storedAs}, and each cell {column, row, symbol, was}.
  #undone = []; // Lists of strokes that were never stored.
  #stroke = null;
  #cells = new Map(); // The last to be painted in each place.
  #refused = [];
  #awaitsMap; // The unstored strokes are sent again once the map has been read anew.
  #drafts;
  #map = null;
  #grid = "";

  constructor(level) {
    this.#drafts = drafts(`strokes ${level}`);
    this.#keep(this.#drafts.read());
    this.#awaitsMap = true;
  }

  static of(view) {
    const held = memory(`strokes ${view.data.level}`);
    held.strokes ??= new Strokes(view.data.level);
    held.strokes.#follow(view);
    undoFirst(held.strokes);
    return held.strokes;
  }

  #follow({ data: map, asOf }) {
    if (map === this.#map) return;
    this.#map = map;
    if (String(map.grid) !== this.#grid) this.#undone = [];
    this.#grid = String(map.grid);
    this.#keep(this.#strokes.filter((stroke) => !(stroke.storedAs <= asOf)));
    if (!this.#awaitsMap) return;
    this.#awaitsMap = false;
    if (this.#fitsMap) this.store();
    else this.#refused = [MOVED];
  }

  // A text editor may have moved every cell.
  get #fitsMap() {
    const places = Map.groupBy(
      this.#unstored.flatMap((stroke) => stroke.cells),
      (cell) => keyOf(cell.column, cell.row),
    );
    const fits = (cells) => [cells[0].was, cells.at(-1).symbol].includes(this.#saved(cells[0].column, cells[0].row));
    return this.#unstored.every((stroke) => stroke.rows === this.#map.grid.length) && [...places.values()].every(fits);
  }

  #keep(strokes) {
    this.#strokes = strokes;
    const cells = [...strokes, this.#stroke].flatMap((stroke) => stroke?.cells ?? []);
    this.#cells = new Map(cells.map((cell) => [keyOf(cell.column, cell.row), cell]));
    this.#drafts.write(this.#unstored);
  }

  // Why there are strokes that are not stored.
  get refused() {
    return this.#unstored.length === 0 ? [] : connection.isUp ? this.#refused : [OFFLINE];
  }

  get width() {
    return this.#map.grid.reduce((most, row) => Math.max(most, row.length), 0);
  }

  get #unstored() {
    return this.#strokes.filter((stroke) => stroke.storedAs === undefined);
  }

  #saved(column, row) {
    const symbol = this.#map.grid[row]?.[column] ?? ".";
    return symbol === " " ? "." : symbol;
  }

  at(column, row) {
    return this.#cells.get(keyOf(column, row))?.symbol ?? this.#saved(column, row);
  }

  paint(column, row, symbol) {
    const cell = { column, row, symbol, was: this.at(column, row) };
    if (cell.was === symbol) return;
    (this.#stroke ??= { cells: [], rows: this.#map.grid.length }).cells.push(cell);
    this.#cells.set(keyOf(column, row), cell);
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
    const strokes = [...this.#strokes, this.#stroke];
    [this.#stroke, this.#undone] = [null, []];
    this.#keep(strokes);
    this.store();
  }

  // Strokes that are out of sight are left alone.
  can(way) {
    return document.querySelector(".board") !== null && (way === "undo" ? this.refused : this.#undone).length > 0;
  }

  take(way) {
    if (way === "undo") this.#putAway(this.#unstored.slice(-1));
    else this.#keep([...this.#strokes, ...this.#undone.pop()]);
    this.store();
  }

  discard() {
    this.#putAway(this.#unstored);
  }

  #putAway(strokes) {
    this.#undone.push(strokes);
    this.#keep(this.#strokes.filter((stroke) => !strokes.includes(stroke)));
    redraw();
  }

  // A map that is not valid stays here, to be painted on until it is.
  async store() {
    const sent = this.#unstored;
    if (sent.length === 0) return void (this.#refused = []);
    const { level, versions } = this.#map;
    const cells = new Map(sent.flatMap((each) => each.cells).map((cell) => [keyOf(cell.column, cell.row), cell]));
    const { ok, status, problems, number } = await edit("map", { level, runs: runsOf([...cells.values()]) }, versions);
    if (ok) for (const stroke of sent) stroke.storedAs ??= number;
    else if (status === DECLINED) this.discard();
    [this.#refused, this.#awaitsMap] = [ok ? [] : [...problems], status === OUTDATED];
    this.#keep(this.#strokes);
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
