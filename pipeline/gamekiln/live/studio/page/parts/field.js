// One parameter as a typed input. A value is stored as it is made; one that is refused shows why, and stays unstored.
import { h } from "../core/dom.js";
import { memory, redraw, update } from "../core/state.js";
import { label } from "../core/words.js";
import { prose, refusal } from "./common.js";
import { slider } from "./slider.js";

// `store(value)` gives a promise of an edit's result. `view` is the one that `value` came from.
export function field({ id, parameter, value, view, store, names = {}, mark }) {
  const state = memory(`field ${id}`, { draft: null, waiting: null, isSending: false, storedAs: null, problems: [] });
  if (state.storedAs !== null && view.asOf >= state.storedAs) Object.assign(state, { draft: null, storedAs: null });
  const show = (next) => update(state, { draft: { value: next }, storedAs: null });
  const control = {
    id,
    parameter,
    value: state.draft ? state.draft.value : value,
    choices: parameter.refers
      ? [...(parameter.optional ? [""] : []), ...(names[parameter.refers] ?? [])]
      : parameter.choices,
    described: { "aria-describedby": `${id}-help`, "aria-invalid": state.problems.length > 0 },
    show,
    set: (next) => (show(next), send(state, next, store)),
  };
  const [input, below] = inputsFor(control);
  const onkeydown = (event) => event.key === "Escape" && update(state, { draft: null, problems: [] });
  return h(
    ".field",
    { key: id, onkeydown },
    h(".line", h("label", { for: id, title: parameter.name }, label(parameter.name)), mark, input),
    below,
    parameter.doc && h("p.help", { id: `${id}-help` }, prose(parameter.doc)),
    refusal(state.problems),
  );
}

// While one value is on its way only the newest of those after it is kept, so a dragged slider never falls behind.
async function send(state, value, store) {
  state.waiting = { value };
  if (state.isSending) return;
  state.isSending = true;
  while (state.waiting) {
    const sent = state.waiting;
    state.waiting = null;
    const result = await store(sent.value);
    if (result.status === 409) Object.assign(state, { waiting: null, draft: null });
    state.problems = result.ok ? [] : result.problems;
    state.storedAs = result.ok && state.draft?.value === sent.value ? result.number : null;
  }
  state.isSending = false;
  redraw();
}

function inputsFor(control) {
  const { type } = control.parameter;
  if (type === "bool") return [toggle(control)];
  if (type === "int" || type === "float")
    return [number(control), slider(control.parameter, Number(control.value?.text ?? control.value), control.set)];
  if (type === "Color") return [color(control)];
  if (type === "Vector2") return [pair(control)];
  if (type === "String") return control.choices.length > 0 ? [choice(control)] : [null, text(control)];
  return [null, type === "PackedStringArray" && control.choices.length > 0 ? chips(control) : list(control)];
}

// What is being typed, until it is entered. The server says what is wrong with anything that does not parse.
class Typed {
  constructor(text) {
    this.text = text;
  }
}

function typed({ value, show, set, described }, write, read) {
  return {
    ...described,
    value: value instanceof Typed ? value.text : write(value),
    autocomplete: "off",
    oninput: (event) => show(new Typed(event.target.value)),
    onchange: (event) => set(read(event.target.value)),
  };
}

const toNumber = (text) =>
  text.trim() !== "" && Number.isFinite(Number(text.replace(",", "."))) ? Number(text.replace(",", ".")) : text;

function toggle({ id, value, set, described }) {
  return h("input.switch", {
    id,
    type: "checkbox",
    role: "switch",
    checked: value,
    onchange: (event) => set(event.target.checked),
    ...described,
  });
}

function number(control) {
  return h("input.number", { id: control.id, inputmode: "decimal", ...typed(control, String, toNumber) });
}

function color(control) {
  const known = /^#[0-9a-f]{6}/i.exec(control.value)?.[0] ?? "#000000";
  const alpha = typeof control.value === "string" ? control.value.slice(7) : "";
  const oninput = (event) => control.set(event.target.value + alpha);
  return h(
    ".inputs",
    h("input", { type: "color", value: known, oninput, "aria-label": `${label(control.parameter.name)} picker` }),
    h("input.hex", { id: control.id, ...typed(control, String, (text) => text.trim()) }),
  );
}

function pair(control) {
  const axis = (name, at) => {
    const replaced = (part) => control.value.with(at, part);
    const own = {
      ...control,
      value: control.value[at],
      show: (part) => control.show(replaced(part)),
      set: (part) => control.set(replaced(part)),
    };
    return h("input.number", {
      id: at === 0 ? control.id : null,
      title: name,
      inputmode: "decimal",
      ...typed(own, String, toNumber),
    });
  };
  return h(".inputs", ["x", "y"].map(axis));
}

function choice({ id, value, choices, set, described }) {
  const options = [...new Set([...choices, value ?? ""])].map((each) => h("option", { value: each }, each || "none"));
  return h("select", { id, value: value ?? "", onchange: (event) => set(event.target.value), ...described }, options);
}

function text(control) {
  // It grows with its text. Enter stores it, and Shift+Enter breaks the line.
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    control.set(event.target.value);
  };
  return h("textarea.wide", { id: control.id, rows: 1, onkeydown, ...typed(control, (value) => value ?? "", String) });
}

function chips({ parameter, value, choices, set }) {
  const chip = (each) => {
    const isOn = value.includes(each);
    const onclick = () => set(isOn ? value.filter((other) => other !== each) : [...value, each]);
    return h("button.chip", { type: "button", key: each, "aria-pressed": isOn, onclick }, each);
  };
  return h(".chips", { role: "group", "aria-label": label(parameter.name) }, choices.map(chip));
}

// One item to a line.
function list(control) {
  const { type } = control.parameter;
  const items = {
    PackedVector2Array: (line) =>
      line
        .trim()
        .split(/[,\s]+/)
        .map(toNumber),
    PackedFloat32Array: toNumber,
  };
  const read = (text) =>
    text
      .split("\n")
      .filter((line) => line.trim())
      .map(items[type] ?? String);
  const write = (value) => value.map((item) => (Array.isArray(item) ? item.join(", ") : item)).join("\n");
  const placeholder = type === "PackedVector2Array" ? "x, y on each line" : "One on each line";
  return h("textarea.wide", { id: control.id, rows: 2, placeholder, ...typed(control, write, read) });
}
