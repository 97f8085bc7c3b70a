// Pixel art as SVG: icons, the kiln, and headings in the games' own font.
import { h } from "../core/dom.js";
import font from "../font.js";
import { EMBERS, FLAMES, ICONS, INKS, KILN } from "./drawings.js";

const MOST_PIXEL_LETTERS = 28;

function outline(rows, ink = "#", left = 0, top = 0) {
  const runs = (row, y) =>
    [...row.matchAll(new RegExp(`${ink}+`, "g"))].map(
      ({ index, 0: run }) => `M${left + index} ${top + y}h${run.length}v1h-${run.length}z`,
    );
  return rows.flatMap(runs).join("");
}

function picture(className, width, height, scale, ...paths) {
  const size = { width: width * scale, height: height * scale, viewBox: `0 0 ${width} ${height}` };
  return h(`svg.pixels.${className}`, { ...size, "aria-hidden": true }, paths);
}

// The same description each time, which a redraw then passes over.
function remembered(draw) {
  const drawn = new Map();
  return (...given) => drawn.get(given.join()) ?? drawn.set(given.join(), draw(...given)).get(given.join());
}

export const icon = remembered((name) => {
  const rows = ICONS[name];
  return picture("icon", rows[0].length, rows.length, 2, h("path", { d: outline(rows) }));
});

// `fire` is "embers", "lit" or "roaring".
export const kiln = remembered((scale, fire) => {
  const inked = (rows, className, left, top) =>
    Object.entries(INKS).map(([ink, fill]) => h("path", { class: className, fill, d: outline(rows, ink, left, top) }));
  const flames = fire === "embers" ? [EMBERS] : FLAMES;
  const burning = flames.map((rows, frame) => inked(rows, `flame-${frame}`, 5, 9));
  return picture(`kiln.${fire}`, KILN[0].length, KILN.length, scale, inked(KILN), burning);
});

// Text that the font lacks, or that is too long for one line, is set in the usual type.
export const pixelText = remembered((text, scale = 2) => {
  const glyphs = [...text].map((letter) => (letter === " " ? ["..."] : font[letter]));
  if (glyphs.includes(undefined) || glyphs.length > MOST_PIXEL_LETTERS) return h("span.plain-title", text);
  let width = 0;
  const d = glyphs.map((rows) => outline(rows, "#", (width += rows[0].length + 1) - rows[0].length - 1)).join("");
  return [
    picture("pixel-text", Math.max(width - 1, 1), font.A.length + 1, scale, h("path", { d })),
    h("span.unseen", text),
  ];
});
