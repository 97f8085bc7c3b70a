// Small pieces that every desk uses.
import { h } from "../core/dom.js";
import { inPlainWords } from "../core/plain.js";
import { update } from "../core/state.js";
import { message } from "../core/words.js";
import { icon, kiln, pixelText } from "./pixels.js";

export function button(text, onclick, { icon: name, ...props } = {}) {
  return h("button", { type: "button", onclick, ...props }, name && icon(name), text);
}

export function iconButton(name, title, onclick, props = {}) {
  return h("button.icon-only", { type: "button", title, "aria-label": title, onclick, ...props }, icon(name));
}

// One of a few. `choices` holds [value, content] pairs.
export function segments(title, choices, chosen, choose) {
  const segment = ([value, content]) =>
    button(content, () => choose(value), { key: value, "aria-pressed": value === chosen });
  return h(".segments", { role: "group", "aria-label": title }, choices.map(segment));
}

export function checkbox(text, checked, change, props = {}) {
  const onchange = (event) => change(event.target.checked);
  return h("label.check", { title: props.title }, h("input", { type: "checkbox", checked, onchange, ...props }), text);
}

// The props that tie a text box to one member of `state`.
export function bound(state, name) {
  return { value: state[name], autocomplete: "off", oninput: (event) => update(state, { [name]: event.target.value }) };
}

export function notice(iconName, text) {
  return h("p.notice", icon(iconName), text);
}

export function section(title, aside, ...content) {
  return h("section.block", { key: title, "aria-label": title }, h("header", h("h2", title), aside), content);
}

export function empty(title, text, ...actions) {
  return h(".empty", kiln(4, "embers"), h("h2", pixelText(title)), h("p", text), actions);
}

export function busy(text) {
  return h(".empty.busy", { role: "status" }, kiln(4, "roaring"), h("p", text));
}

// Text in which `backticks` mark code.
export function prose(text) {
  return text.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? h("code", piece) : piece));
}

export function problem(found, withPlace = true) {
  const { severity, code, file, line, message: text, hint } = { ...found, ...inPlainWords(found) };
  const where =
    (withPlace || code === "E_JSON") && [file && (line ? `${file}:${line}` : file), code].filter(Boolean).join("  ");
  return h(
    `.problem.${severity}`,
    icon(severity),
    h("div", h("p", message(text)), hint && h("p.hint", prose(message(hint))), where && h("code.place", where)),
  );
}

// Why something was refused. Its place is where it is shown.
export function refusal(problems) {
  const errors = problems.filter((each) => each.severity === "error");
  return (
    errors.length > 0 &&
    h(
      ".problems",
      { role: "alert" },
      errors.slice(0, 3).map((each) => problem(each, false)),
    )
  );
}

export function problemList(problems) {
  return (
    problems.length > 0 &&
    h(
      ".problems",
      problems.map((each) => problem(each)),
    )
  );
}

// Draws a view once it has come.
export function loaded(view, draw) {
  if (view.data !== null) return draw(view.data);
  if (view.problems.length === 0) return busy("Warming up…");
  return empty("This cannot be shown", "Mend what is reported, and the page follows.", problemList(view.problems));
}

export function dialog(title, close, className, ...content) {
  const props = {
    class: className,
    key: title,
    "aria-label": title,
    onclose: close,
    onclick: (event) => event.target === event.currentTarget && close(),
    after: (element, isNew) => isNew && element.showModal(),
  };
  const dismiss = (event) => event.target.closest("dialog").close();
  return h("dialog", props, h("header", h("h2", title), iconButton("close", "Close", dismiss)), content);
}
