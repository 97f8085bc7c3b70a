// Cutting a sheet by the size of a frame: the grid over the picture, and each row playing beside its name.
import { edit, gameUrl, gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { memory, redraw, update } from "../../core/state.js";
import { count } from "../../core/words.js";
import { button, dialog, notice, refusal } from "../../parts/common.js";

const NUMBERS = { width: "Frame width", height: "Frame height", margin: "Margin", spacing: "Spacing" };
const USUAL_ROWS = ["idle", "run", "jump", "fall", "hurt", "attack", "die"];
const WAYS = ["walk down", "walk left", "walk right", "walk up"];
const MOST_FRAMES = 4096; // The server holds the same limit.
const SHEET = { width: 380, height: 320 };
const FRAME_SIDE = 48;
const FRAME_MS = 140;

const cutter = () => memory("cutter", { entity: null, form: null, picture: null, problems: [], expected: null });
const sheetPath = (entity) => `sheets/${encodeURIComponent(entity)}`;

// After a drop, the cutter opens by itself if the sheet's frames are in doubt.
export const expectSheet = (entity, edited) => Object.assign(cutter(), { expected: { entity, edited } });

export function cutButton(entity, subject) {
  if (subject.entity.sprite?.source !== "file") return null;
  const state = cutter();
  const { data: sheet, asOf, isLoading } = gameView(sheetPath(entity));
  if (state.expected?.entity === entity && asOf >= state.expected.edited && !isLoading) {
    state.expected = null;
    if (sheet?.doubt) open(entity, sheet);
  }
  return (
    sheet && [
      sheet.doubt && notice("warning", "Its frames may be wrong. Give their size."),
      button("Cut into frames", () => open(entity, sheet), { icon: "box" }),
    ]
  );
}

function open(entity, { version, grid: [width, height], margin, spacing, rows }) {
  const state = cutter();
  const form = { width, height, margin, spacing, names: [...rows], hasNames: rows.length > 0 };
  update(state, { entity, form, picture: null, problems: [] });
  const image = Object.assign(new Image(), { src: gameUrl(`${sheetPath(entity)}/picture?v=${version}`) });
  image.onerror = () => update(state, { problems: [{ severity: "error", message: "The picture could not be read." }] });
  image.onload = () => {
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    if (state.form === form)
      update(state, { picture: { image, pixels: pen.getImageData(0, 0, image.width, image.height) } });
  };
}

export function cutterDialog() {
  const state = cutter();
  if (state.entity === null) return null;
  const { entity, form, picture } = state;
  const close = () => update(state, { entity: null });
  const grid = Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, Number(form[name])]));
  const rows = picture ? drawnRows(picture.pixels, grid) : [];
  const names = rows.map((_, at) => form.names[at] ?? (form.hasNames ? "" : (USUAL_ROWS[at] ?? `row${at + 1}`)));
  const onsubmit = async (event) => {
    event.preventDefault();
    const wish = { entity, grid: [grid.width, grid.height], margin: grid.margin, spacing: grid.spacing, rows: names };
    const { ok, problems } = await edit("cut", wish, gameView("game").data.versions);
    update(state, ok ? { entity: null } : { problems });
  };
  const number = ([name, title]) => {
    const oninput = (event) => update(form, { [name]: event.target.value });
    const min = name === "width" || name === "height" ? 1 : 0;
    const autofocus = name === "width";
    return h(
      "label",
      title,
      h("input", { type: "number", min, required: true, autofocus, value: form[name], oninput }),
    );
  };
  const row = (cells, at) => {
    const oninput = (event) => ((form.names[at] = event.target.value), redraw());
    const name = { "aria-label": `Row ${at + 1}`, list: "clip-names", maxlength: 64, placeholder: "left out" };
    return h(
      "li",
      playing(picture.image, cells, grid),
      h("input", { ...name, value: names[at], oninput }),
      h("span.aside", count(cells.length, "frame")),
    );
  };
  return dialog(
    `Cut ${entity} into frames`,
    close,
    "cutter",
    h(
      "form.block",
      { onsubmit },
      h(".numbers", Object.entries(NUMBERS).map(number)),
      picture && h(".preview", gridded(picture.image, rows.flat(), grid), h("ul.rows", rows.map(row))),
      h(
        "datalist",
        { id: "clip-names" },
        [...USUAL_ROWS, ...WAYS].map((value) => h("option", { value })),
      ),
      picture && h("p.aside", { role: "status" }, summary(picture.image, rows, grid)),
      refusal(state.problems),
      button("Cut", null, { type: "submit", class: "primary", disabled: rows.length === 0 }),
    ),
  );
}

function summary(image, rows, { width, height }) {
  const whole = `The sheet is ${image.width} × ${image.height}`;
  if (rows.length === 0) return `${whole}, and cannot be cut into frames of that size.`;
  return `${whole}: ${count(rows.flat().length, "frame")} of ${width} × ${height} in ${count(rows.length, "row")}.`;
}

// The top left corner of each whole cell that shows anything, by rows. As in the build, empty rows do not count.
function drawnRows({ data, width: across, height: down }, { width, height, margin, spacing }) {
  const starts = (length, side) => {
    const number = Math.floor((length - margin + spacing) / (side + spacing));
    return Array.from({ length: number }, (_, at) => margin + at * (side + spacing));
  };
  const isUsable = [width - 1, height - 1, margin, spacing].every((each) => Number.isInteger(each) && each >= 0);
  const [lefts, tops] = isUsable ? [starts(across, width), starts(down, height)] : [[], []];
  const isDrawn = ([left, top]) => {
    for (let y = top; y < top + height; y++)
      for (let x = left; x < left + width; x++) if (data[(y * across + x) * 4 + 3]) return true;
    return false;
  };
  if (lefts.length * tops.length > MOST_FRAMES) return [];
  return tops.map((top) => lefts.map((left) => [left, top]).filter(isDrawn)).filter((cells) => cells.length > 0);
}

const zoomToFit = (room) => (room >= 1 ? Math.floor(room) : room);

function gridded(image, cells, { width, height }) {
  const zoom = zoomToFit(Math.min(SHEET.width / image.width, SHEET.height / image.height));
  const after = (canvas) => {
    const pen = cleared(canvas, zoom);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    pen.strokeStyle = getComputedStyle(canvas).color;
    for (const [x, y] of cells) pen.strokeRect(x * zoom + 0.5, y * zoom + 0.5, width * zoom - 1, height * zoom - 1);
  };
  const size = { width: Math.ceil(image.width * zoom), height: Math.ceil(image.height * zoom) };
  return h("canvas.sheet", { ...size, role: "img", "aria-label": "The sheet, with its frames outlined", after });
}

function playing(image, cells, { width, height }) {
  const zoom = zoomToFit(FRAME_SIDE / Math.max(width, height));
  const after = (canvas) => {
    const draw = () => {
      const [x, y] = cells[Math.floor(performance.now() / FRAME_MS) % cells.length];
      const [left, top] = [(FRAME_SIDE - width * zoom) / 2, (FRAME_SIDE - height * zoom) / 2].map(Math.floor);
      cleared(canvas, zoom).drawImage(image, x, y, width, height, left, top, width * zoom, height * zoom);
      if (canvas.isConnected) canvas.timer = setTimeout(draw, FRAME_MS);
    };
    clearTimeout(canvas.timer);
    draw();
  };
  return h("canvas", { width: FRAME_SIDE, height: FRAME_SIDE, "aria-hidden": true, after });
}

function cleared(canvas, zoom) {
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingEnabled: zoom < 1 });
  pen.clearRect(0, 0, canvas.width, canvas.height);
  return pen;
}
