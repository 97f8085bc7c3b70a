// A slider over a parameter's whole range.
import { h } from "../core/dom.js";
import { redraw } from "../core/state.js";
import { label } from "../core/words.js";

const WIDEST = 1e6;
const NOTCHES = 1000;
const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };

export function slider(parameter, value, set) {
  const { minimum: min, maximum: max } = parameter;
  if (min === null || max === null || max <= min || max - min > WIDEST) return null;
  const step =
    parameter.step ?? (parameter.type === "int" ? 1 : Math.min(1, 10 ** Math.floor(Math.log10((max - min) / 100))));
  const allowed = (number) => Math.min(max, Math.max(min, Number((Math.round(number / step) * step).toFixed(6))));
  // Where the usual values crowd the low end of a wide range, that end gets more of the track.
  const curve = (max - min) / step > 50 && (parameter.default ?? min) - min < (max - min) / 6 ? 3 : 1;
  const now = Math.min(max, Math.max(min, value || 0));
  const filled = ((now - min) / (max - min)) ** (1 / curve);
  const move = (number) => (allowed(number) === value ? redraw() : set(allowed(number)));
  const input = h("input", {
    type: "range",
    max: NOTCHES,
    value: Math.round(filled * NOTCHES),
    style: { "--filled": `${filled * 100}%` },
    "aria-label": `${label(parameter.name)} slider`,
    "aria-valuetext": String(now),
    oninput: (event) => move(min + (max - min) * (event.target.value / NOTCHES) ** curve),
    onkeydown(event) {
      if (!KEY_STEPS[event.key]) return;
      event.preventDefault();
      move(now + KEY_STEPS[event.key] * step * (event.shiftKey ? 10 : 1));
    },
  });
  return h(".slider", h("span", String(min)), input, h("span", String(max)));
}
