// Draws the part of the map that is in view: the level's real art, with strokes and findings on top.
import { gameUrl } from "../../core/api.js";
import { drawEntity, image } from "../../parts/sprite.js";

export const SEVERITY_INKS = { error: "#ff5d52", warning: "#ffc44d" };
const INKS = {
  void: "#1b1412",
  air: "#3a3340",
  solid: "#a8714a",
  edge: "#d9a172",
  grid: "#0000001f",
  unreached: "#17110fa6",
  cursor: "#fff3d6",
};
const lastPictures = new Map();

export function drawBoard(canvas, scene) {
  const { map, size, box } = scene;
  const scroller = canvas.closest(".board");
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
  const cells = span(scroller.scrollTop, height, map.grid.length).flatMap((row) =>
    span(scroller.scrollLeft, width, scene.columns).map((column) => [column, row]),
  );
  drawTerrain(pen, scene, cells);
  for (const [column, row] of cells)
    drawThing(pen, scene, scene.legend.get(scene.strokes.at(column, row))?.entity, column, row);
  for (const { entity, column, row } of map.placed) drawThing(pen, scene, entity, column, row);
  scene.findings.forEach((finding, at) => finding.cell && drawPin(pen, size, finding, at + 1));
  if (box) {
    Object.assign(pen, { strokeStyle: INKS.cursor, lineWidth: 2 });
    pen.strokeRect(
      box.left * size,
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
  if (picture) lastPictures.set(key, { picture, rows: map.built_rows });
  return lastPictures.get(key) ?? { picture: null, rows: [] };
}

function drawTerrain(pen, { map, size, width, legend, strokes, reach }, cells) {
  const { picture, rows } = pictureOf(map);
  const fill = (ink, ...box) => ((pen.fillStyle = ink), pen.fillRect(...box));
  if (picture) {
    pen.imageSmoothingEnabled = (rows[0].length * size * devicePixelRatio) / picture.width < 1;
    pen.drawImage(picture, 0, 0, rows[0].length * size, rows.length * size);
  }
  for (const [column, row] of cells) {
    const [x, y] = [column * size, row * size];
    const terrain = legend.get(strokes.at(column, row))?.terrain ?? ".";
    if (terrain !== rows[row]?.[column]) {
      fill(column < width ? INKS.air : INKS.void, x, y, size, size);
      if (terrain === "#") fill(INKS.solid, x, y, size, size);
      if (terrain !== ".") fill(INKS.edge, x, y, size, size / 4);
    }
    if (reach && terrain !== "#" && reach[row]?.[column] !== "*") fill(INKS.unreached, x, y, size, size);
    if (size >= 12)
      for (const line of [
        [x, y, size, 1],
        [x, y, 1, size],
      ])
        fill(column < width ? INKS.grid : INKS.air, ...line);
  }
}

function drawThing(pen, { map, size, game }, name, column, row) {
  if (!name) return;
  const subject = game?.entities[name];
  if (!subject) return drawLetter(pen, name[0], INKS.cursor, (column + 0.5) * size, (row + 0.5) * size, size * 0.7);
  const zoom = size / map.tile_size;
  pen.save();
  pen.translate((column + 0.5) * size, row * size + subject.depth * zoom);
  pen.scale(zoom, zoom);
  drawEntity(pen, subject);
  pen.restore();
}

function drawPin(pen, size, { severity, cell: [column, row] }, number) {
  const [x, y] = [(column + 0.5) * size, (row + 0.5) * size];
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
