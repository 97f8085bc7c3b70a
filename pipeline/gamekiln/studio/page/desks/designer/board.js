// Draws the part of the map that is in view: the level's real art, with strokes and findings on top.
import { gameUrl } from "../../core/api.js";
import { drawEntity, image } from "../../parts/sprite.js";

const SEVERITY_INKS = { error: "#ff5d52", warning: "#ffc44d" };
const INKS = {
  void: "#1b1412",
  air: "#3a3340",
  solid: "#a8714a",
  edge: "#d9a172",
  grid: "#0000001f",
  unreached: "#17110fa6",
  cursor: "#fff3d6",
  selected: "#ff8a3d",
};
const LEAST_RULED_SIZE = 12;
const lastPictures = new Map();

// The flat colour of a kind of terrain beyond the first three.
export function inkOf(kind) {
  if (kind.color) return kind.color;
  if (kind.damage) return "#d9483b";
  if (kind.swim) return "#3f8fd9";
  if (kind.stops_feet) return kind.art === "pit" ? "#0d0a10" : "#1f4f94";
  if (kind.push.some(Boolean)) return "#7d8494";
  if (kind.grip < 1) return "#b5e4f2";
  if (kind.hit_points) return "#d9a172";
  return kind.solid || kind.oneway || kind.slope ? INKS.solid : "#5f7a4a";
}

// The corners of its ground, as shares of a cell from the top left.
export function outlineOf({ slope, oneway }) {
  const [left, right] = slope ?? [1, 1];
  const bottom = oneway ? 0.25 : 1;
  return [
    [0, 1 - left],
    [1, 1 - right],
    [1, bottom],
    [0, bottom],
  ];
}

// On a hexagonal map, every second row is one cell shorter and lies half a cell to the right.
export const shiftOf = (map, row) => (map.is_staggered ? (row % 2) / 2 : 0);

export function drawBoard(canvas, scroller, scene) {
  const { map, size, box } = scene;
  const ratio = devicePixelRatio;
  const [width, height] = [
    Math.min(scroller.clientWidth, scene.columns * size),
    Math.min(scroller.clientHeight, map.grid.length * size),
  ];
  Object.assign(canvas, { width: width * ratio, height: height * ratio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.setTransform(
    ratio,
    0,
    0,
    ratio,
    -Math.round(scroller.scrollLeft * ratio),
    -Math.round(scroller.scrollTop * ratio),
  );

  const span = (start, length, most) =>
    Array.from({ length: Math.ceil(length / size) + 3 }, (_, at) => Math.floor(start / size) + at - 1).filter(
      (at) => at >= 0 && at < most,
    );
  const inView = {
    rows: span(scroller.scrollTop, height, map.grid.length),
    columns: span(scroller.scrollLeft, width, scene.columns),
  };
  if (map.is_staggered) drawSockets(pen, scene, inView);
  else drawTerrain(pen, scene, inView);
  if (size >= LEAST_RULED_SIZE && !map.is_staggered) drawGrid(pen, scene, inView);
  for (const row of inView.rows)
    for (const column of inView.columns) {
      const symbol = scene.strokes.at(column, row);
      const swatch = scene.legend.get(symbol);
      if (!swatch?.entity) continue;
      for (const name of swatch.under) drawThing(pen, scene, name, column, row);
      drawThing(pen, scene, swatch.entity, column, row, map.looks[`${column},${row},${symbol}`] ?? map.looks[symbol]);
    }
  for (const { entity, column, row, look } of map.placed) drawThing(pen, scene, entity, column, row, look);
  scene.findings.forEach((finding, at) => finding.cell && drawPin(pen, scene, finding, at + 1));
  if (scene.selected) {
    Object.assign(pen, { strokeStyle: INKS.selected, lineWidth: 3 });
    const [column, row] = scene.selected;
    pen.strokeRect((column + shiftOf(map, row)) * size - 2, row * size - 2, size + 4, size + 4);
  }
  if (box) {
    Object.assign(pen, { strokeStyle: INKS.cursor, lineWidth: 2 });
    pen.strokeRect(
      (box.left + shiftOf(map, box.top)) * size,
      box.top * size,
      (box.right - box.left + 1) * size,
      (box.bottom - box.top + 1) * size,
    );
  }
}

// The picture of the last build stays up until that of the next has come.
function pictureOf(map) {
  const key = gameUrl(map.level);
  const picture = map.picture && image(gameUrl(map.picture));
  if (!map.picture) lastPictures.delete(key);
  if (picture) lastPictures.set(key, { picture, rows: map.built_rows });
  return lastPictures.get(key) ?? { picture: null, rows: [] };
}

// Cells that the picture does not show as they are now get flat colours.
function drawTerrain(pen, { map, size, legend, strokes, reach }, { rows, columns }) {
  const { picture, rows: pictured } = pictureOf(map);
  if (picture) {
    pen.imageSmoothingEnabled = (pictured[0].length * size * devicePixelRatio) / picture.width < 1;
    pen.drawImage(picture, 0, 0, pictured[0].length * size, pictured.length * size);
  }
  const { width } = strokes;
  let above = [];
  for (const row of rows) {
    const terrain = columns.map((column) => {
      const [swatch, built] = [legend.get(strokes.at(column, row)), pictured[row]?.[column]];
      // An entity takes the kind around it, as a fish does water.
      return swatch?.entity && map.kinds[built] && !map.kinds[built].solid ? built : (swatch?.terrain ?? ".");
    });
    const isFlat = (column, at) => terrain[at] !== pictured[row]?.[column];
    const ground = (column, at) => (terrain[at] === "#" ? INKS.solid : column < width ? INKS.air : INKS.void);
    const isEdge = (at) => terrain[at] === "=" || (terrain[at] === "#" && above[at] !== "#");
    const fill = (height, inkAt) => fillRuns(pen, columns.map(inkAt), columns[0] * size, row * size, size, height);
    fill(size, (column, at) => isFlat(column, at) && ground(column, at));
    fill(size / 4, (column, at) => isFlat(column, at) && isEdge(at) && INKS.edge);
    columns.forEach((column, at) => {
      const kind = map.kinds[terrain[at]];
      if (kind && isFlat(column, at)) drawKind(pen, kind, column, row, size);
    });
    const isWall = (at) => terrain[at] === "#" || map.kinds[terrain[at]]?.solid;
    if (reach) fill(size, (column, at) => !isWall(at) && reach[row]?.[column] !== "*" && INKS.unreached);
    above = terrain;
  }
}

function drawSockets(pen, { map, size, strokes: { width } }, { rows, columns }) {
  pen.fillStyle = INKS.void;
  pen.fillRect(columns[0] * size, rows[0] * size, columns.length * size, rows.length * size);
  pen.fillStyle = INKS.air;
  for (const row of rows)
    for (const column of columns.filter((each) => each < width - (row % 2))) {
      pen.beginPath();
      pen.arc((column + shiftOf(map, row) + 0.5) * size, (row + 0.5) * size, size * 0.45, 0, 2 * Math.PI);
      pen.fill();
    }
}

function drawKind(pen, kind, column, row, size) {
  pen.fillStyle = inkOf(kind);
  pen.beginPath();
  for (const [x, y] of outlineOf(kind)) pen.lineTo((column + x) * size, (row + y) * size);
  pen.fill();
}

// Neighbours of one ink are one rectangle. Zoomed out, there are too many cells to fill each as the pointer moves.
function fillRuns(pen, inks, left, top, size, height) {
  for (let start = 0, end = 1; start < inks.length; start = end++) {
    while (end < inks.length && inks[end] === inks[start]) end++;
    if (!inks[start]) continue;
    pen.fillStyle = inks[start];
    pen.fillRect(left + start * size, top, (end - start) * size, height);
  }
}

function drawGrid(pen, { size, strokes: { width } }, { rows, columns }) {
  const inks = columns.map((column) => (column < width ? INKS.grid : INKS.air));
  for (const row of rows) fillRuns(pen, inks, columns[0] * size, row * size, size, 1);
  columns.forEach((column, at) => {
    pen.fillStyle = inks[at];
    pen.fillRect(column * size, rows[0] * size, 1, rows.length * size);
  });
}

function drawThing(pen, { map, size, game }, name, column, row, look) {
  if (!name) return;
  column += shiftOf(map, row);
  const subject = game?.looks[look] ?? game?.entities[name];
  if (!subject) return drawLetter(pen, name[0], INKS.cursor, (column + 0.5) * size, (row + 0.5) * size, size * 0.7);
  const zoom = size / map.tile_size;
  pen.save();
  pen.translate((column + 0.5) * size, row * size + subject.depth * zoom);
  pen.scale(zoom, zoom);
  drawEntity(pen, subject);
  pen.restore();
}

function drawPin(pen, { map, size }, { severity, cell: [column, row] }, number) {
  const [x, y] = [(column + shiftOf(map, row) + 0.5) * size, (row + 0.5) * size];
  for (const [strokeStyle, lineWidth] of [
    [INKS.void, 6],
    [SEVERITY_INKS[severity], 3],
  ]) {
    Object.assign(pen, { strokeStyle, lineWidth });
    pen.strokeRect(x - size / 2 - 3, y - size / 2 - 3, size + 6, size + 6);
  }
  const top = row * size < 24 ? y + size / 2 + 3 : y - size / 2 - 21;
  pen.fillStyle = SEVERITY_INKS[severity];
  pen.fillRect(x - 10, top, 20, 18);
  drawLetter(pen, String(number), INKS.void, x, top + 10, 13);
}

function drawLetter(pen, text, fillStyle, x, y, height) {
  Object.assign(pen, { fillStyle, font: `bold ${height}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, x, y);
}
