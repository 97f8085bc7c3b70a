// An entity on a canvas: a frame of its sprite, or its plain shape, and what of it collides.
import { gameUrl } from "../core/api.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/state.js";

const TICK_MS = 60;
const MOST_IMAGES = 400;
const REST_SECONDS = 0.6;
export const COLLIDER_INKS = { outline: "#5ff2d0", body: "#ffe08a", zone: "#ff6b8b" };

const images = new Map();
const areas = new Map();
const painted = new WeakMap();
const animated = new Map();

// The image once it has loaded; the page is redrawn then.
export function image(url) {
  if (!images.has(url)) {
    if (images.size >= MOST_IMAGES) images.delete(images.keys().next().value);
    images.set(url, Object.assign(new Image(), { src: url, onload: redraw }));
  }
  const found = images.get(url);
  return found.complete && found.naturalWidth > 0 ? found : null;
}

// Draws around the origin, in the game's own pixels.
export function drawEntity(pen, { entity, picture }, clipName = "idle", seconds = 0) {
  if (!picture) {
    pen.fillStyle = entity.shape.color;
    return pen.fill(shapePath(entity.shape));
  }
  const { sheet } = picture;
  const source = image(gameUrl(picture.url));
  const [column, row] = frameAt(sheet, clipName, seconds);
  const [width, height] = sheet.frame_size;
  const [left, top] = [sheet.offset[0] - (width * sheet.scale) / 2, sheet.offset[1] - (height * sheet.scale) / 2];
  pen.imageSmoothingEnabled = false;
  if (source)
    pen.drawImage(
      source,
      column * width,
      row * height,
      width,
      height,
      left,
      top,
      width * sheet.scale,
      height * sheet.scale,
    );
}

function frameAt({ animations }, clipName, seconds) {
  const { frames, fps, loop, durations } = animations[clipName] ?? Object.values(animations)[0];
  const lengths = frames.map((_, at) => (durations[at] ?? 1) / fps);
  let left = seconds % (lengths.reduce((sum, each) => sum + each) + (loop ? 0 : REST_SECONDS));
  return frames.find((_, at) => (left -= lengths[at]) < 0) ?? frames.at(-1);
}

function shapePath({ type, size: [width, height] }) {
  if (type === "triangle" || type === "spikes") {
    const corners = 2 * (type === "spikes" ? Math.max(1, Math.round(width / height)) : 1);
    return polygon(
      Array.from({ length: corners + 1 }, (_, at) => [(at / corners - 0.5) * width, (at % 2 ? -height : height) / 2]),
    );
  }
  const path = new Path2D();
  if (type !== "none")
    path.roundRect(-width / 2, -height / 2, width, height, type === "rect" ? 0 : Math.min(width, height) / 2);
  return path;
}

function polygon(points) {
  return new Path2D(`M${points.map((point) => point.join(" ")).join("L")}z`);
}

// Each as [kind, path]. A traced outline takes hits and pickups; a moving body meets the map with its shape.
export function colliders({ entity, picture }) {
  const traced = entity.traced && picture;
  const { offset, frame_size: size, scale, zones = [] } = picture?.sheet ?? {};
  const placed = (point) => point.map((each, axis) => (each - size[axis] / 2) * scale + offset[axis]);
  return [
    ...(traced && entity.body === "character" ? [["body", shapePath(entity.shape)]] : []),
    ["outline", traced ? polygon(picture.outline) : shapePath(entity.shape)],
    ...zones.map((zone) => ["zone", polygon(zone.polygon.map(placed))]),
  ];
}

// The centre and the longer side of what a clip draws, or of the whole frame, in the game's pixels.
function inkedArea({ entity, picture }, clip) {
  const source = picture && image(gameUrl(picture.url));
  if (!source) return { x: 0, y: 0, extent: Math.max(...entity.shape.size) * 1.2 };
  const { frame_size: size, offset, scale, animations } = picture.sheet;
  const key = `${source.src} ${clip}`;
  if (!areas.has(key)) areas.set(key, inkedBox(source, size, animations[clip]?.frames));
  const { low, high } = areas.get(key);
  const [x, y] = [0, 1].map((axis) => ((low[axis] + high[axis] - size[axis]) / 2) * scale + offset[axis]);
  return { x, y, extent: Math.max(high[0] - low[0], high[1] - low[1]) * scale };
}

function inkedBox(source, [width, height], frames = []) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  for (const [column, row] of frames) pen.drawImage(source, -column * width, -row * height);
  const { data } = pen.getImageData(0, 0, width, height);
  const [low, high] = [
    [width, height],
    [0, 0],
  ];
  for (let at = 0; at < width * height; at++) {
    if (data[at * 4 + 3] === 0) continue;
    [at % width, Math.floor(at / width)].forEach((each, axis) => {
      low[axis] = Math.min(low[axis], each);
      high[axis] = Math.max(high[axis], each + 1);
    });
  }
  return high[0] > 0 ? { low, high } : { low: [0, 0], high: [width, height] };
}

// As large as fits `size`, at a whole number of screen pixels to an art pixel.
export function sprite(subject, size, { clip = "idle", moving = false, outlined = false } = {}) {
  if (subject.portrait) return h("img", { src: gameUrl(subject.portrait), width: size, height: size, alt: "" });
  const ratio = Math.ceil(devicePixelRatio);
  const side = size * ratio;
  const unit = subject.picture?.sheet.scale ?? 1;
  const { x, y, extent } = inkedArea(subject, size > 150 ? null : clip);
  const fit = (side * (size < 64 || size > 150 ? 1 : 0.86) * unit) / extent;
  const zoom = (fit < 1 ? fit : Math.floor(fit)) / unit;
  const paint = (canvas) => {
    const seconds = moving ? performance.now() / 1000 : 0;
    const frame =
      subject.picture && image(gameUrl(subject.picture.url)) && frameAt(subject.picture.sheet, clip, seconds);
    const look = [subject, frame, outlined, side, zoom];
    if (look.every((each, at) => each === painted.get(canvas)?.[at])) return;
    painted.set(canvas, look);
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.setTransform(zoom, 0, 0, zoom, Math.round(side / 2 - x * zoom), Math.round(side / 2 - y * zoom));
    drawEntity(pen, subject, clip, seconds);
    for (const [kind, path] of outlined ? colliders(subject) : []) {
      Object.assign(pen, { strokeStyle: COLLIDER_INKS[kind], lineWidth: ((size > 150 ? 2 : 1) * ratio) / zoom });
      pen.setLineDash(kind === "body" ? [4 / zoom, 4 / zoom] : []);
      pen.stroke(path);
    }
  };
  const after = (canvas) => (paint(canvas), moving ? animated.set(canvas, paint) : animated.delete(canvas));
  return h("canvas.sprite", {
    width: side,
    height: side,
    style: { width: `${size}px`, height: `${size}px` },
    "aria-hidden": true,
    after,
  });
}

setInterval(() => {
  for (const [canvas, paint] of animated) {
    if (canvas.isConnected) paint(canvas);
    else animated.delete(canvas);
  }
}, TICK_MS);
