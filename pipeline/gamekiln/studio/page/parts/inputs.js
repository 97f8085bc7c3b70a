// The input for each type of parameter.
import { h } from "../core/dom.js";
import { label } from "../core/words.js";
import { slider } from "./slider.js";

// [what goes beside the label, what goes under it]. `control.show` keeps a value on the page; `control.set` stores it.
export function inputsFor(control) {
  const { type } = control.parameter;
  if (type === "bool") return [toggle(control)];
  if (type === "int" || type === "float")
    return [number(control), slider(control.parameter, Number(control.value?.text ?? control.value), control.set)];
  if (type === "Color") return [color(control)];
  if (type === "Vector2" || type === "Vector3") return [vector(control)];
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

// "1,000" is a thousand to some people and one to others, so it stays text, and `unclear` says why.
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$|^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;
const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;

class Unclear {
  constructor(text) {
    this.text = text;
  }
}

function toNumber(typedText) {
  const text = typedText.trim().replace("−", "-");
  // With a point, only "1.000" is in doubt: 1.125 is how this page itself writes a number.
  if (GROUPED.test(text) && (!/^[+-]?\d+\.\d{3}$/.test(text) || text.endsWith("00"))) return new Unclear(text);
  return DECIMAL.test(text) ? Number(text.replace(",", ".")) : typedText;
}

// The problem with a value that holds a number which can be read in two ways.
export function unclear(value) {
  const text = [value].flat(2).find((each) => each instanceof Unclear)?.text;
  if (text === undefined) return null;
  const plain = text.replace(/[.,](?=\d{3}(\D|$))/g, "").replace(",", ".");
  const decimal = DECIMAL.test(text) ? `, or ${Number(text.replace(",", "."))}` : "";
  const message = `${text} can be read in more than one way, so it was not stored.`;
  return { severity: "error", message, hint: `Write ${plain}${decimal}.` };
}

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
  const shown = (value) => String(value ?? "");
  return h(
    ".inputs",
    h("input", { type: "color", value: known, oninput, "aria-label": `${label(control.parameter.name)} picker` }),
    h("input.hex", { id: control.id, ...typed(control, shown, (text) => text.trim()) }),
  );
}

function vector(control) {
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
  return h(".inputs", ["x", "y", "z"].slice(0, control.value.length).map(axis));
}

function choice({ id, value, choices, set, described }) {
  const options = [...new Set([...choices, value ?? ""])].map((each) =>
    h("option", { value: each }, each || (value === null ? "the usual" : "none")),
  );
  return h("select", { id, value: value ?? "", onchange: (event) => set(event.target.value), ...described }, options);
}

function text(control) {
  // It grows with its text. Enter stores it, and Shift+Enter breaks the line.
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    control.set(event.target.value);
  };
  // Leaving it fires a change even when Enter has stored the text.
  const onchange = (event) => control.value instanceof Typed && control.set(event.target.value);
  const input = typed(control, (value) => value ?? "", String);
  return h("textarea.wide", { id: control.id, rows: 1, ...input, onkeydown, onchange });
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
    // A comma with no space beside it parts the two only where nothing else does.
    PackedVector2Array: (line) =>
      line
        .trim()
        .split(/[;\s]/.test(line.trim()) ? /\s*;\s*|\s*,\s+|\s+,?/ : GROUPED.test(line.trim()) ? "\n" : ",")
        .map(toNumber),
    PackedFloat32Array: toNumber,
  };
  items.PackedVector3Array = items.PackedVector2Array;
  const read = (text) =>
    text
      .split("\n")
      .filter((line) => line.trim())
      .map(items[type] ?? String);
  const write = (value) => value.map((item) => (Array.isArray(item) ? item.join(", ") : item)).join("\n");
  const placeholder = `${{ PackedVector2Array: "x, y", PackedVector3Array: "x, y, z" }[type] ?? "One"} on each line`;
  return h("textarea.wide", { id: control.id, rows: 2, placeholder, ...typed(control, write, read) });
}
