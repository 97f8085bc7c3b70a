// The game's outline, the forms that it offers, and the dialog in which a part is added or named.
import { edit, gameView } from "../core/api.js";
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { bound, button, dialog, refusal } from "./common.js";
import { field } from "./field.js";

export const outline = () => gameView("outline").data;
export const builtGame = () => gameView("game").data;
export const change = (route, body, versions = outline().versions) => edit(route, body, versions);

// What a parameter can refer to, by its kind.
export function namesIn(game) {
  const sounds = game.sounds.filter((each) => each.kind === "sound").map((each) => each.name);
  return { entity: Object.keys(game.entities), sound: sounds, level: Object.keys(game.levels), table: game.tables };
}

export function outlineField({ path, parameter, value }) {
  const names = builtGame() ? namesIn(builtGame()) : {};
  const store = (next) => change("field", { path, value: next });
  return field({ id: path.join("."), parameter, value, view: gameView("outline"), store, names });
}

// For edits made at a click: `act` makes one, and `refused` shows why the last was not stored.
export function actions(name) {
  const state = memory(`actions ${name}`, { problems: [] });
  const act = async (...request) => {
    const { ok, problems } = await change(...request);
    update(state, { problems: ok ? [] : problems });
    return ok;
  };
  return { act, refused: refusal(state.problems) };
}

const asking = () => memory("form dialog", { form: null });

// `content(values)` draws the inputs. `submit(values)` gives a promise of an edit's result, and `done` follows success.
export function openForm(form) {
  update(asking(), { form: { problems: [], isBusy: false, ...form } });
}

export function formDialog() {
  const { form } = asking();
  if (!form) return null;
  const close = () => asking().form === form && update(asking(), { form: null });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (form.isBusy) return;
    update(form, { isBusy: true });
    const { ok, problems } = await form.submit(form.values);
    update(form, { isBusy: false, problems: ok ? [] : problems });
    if (ok) (close(), form.done?.(form.values));
  };
  return dialog(
    form.title,
    close,
    "editing",
    h(
      "form",
      { onsubmit },
      form.content(form.values),
      refusal(form.problems),
      h("footer", button("Cancel", close), h("button.primary", { "aria-busy": form.isBusy }, form.yes)),
    ),
  );
}

export function textLine(title, values, name, props = {}) {
  return h("label.labelled", h("span", title), h("input", { spellcheck: "false", ...bound(values, name), ...props }));
}

export function nameLine(values) {
  const after = (input, isNew) => isNew && queueMicrotask(() => (input.focus(), input.select()));
  return textLine("Name", values, "name", { required: true, after });
}

export function choiceLine(title, values, name, choices) {
  const onchange = (event) => update(values, { [name]: event.target.value });
  const options = choices.map((each) => h("option", { value: each }, each || "nothing"));
  return h(
    "label.labelled",
    h("span", title),
    h("select", { "aria-label": title, value: values[name], onchange }, options),
  );
}

export function askName(title, yes, name, submit, done) {
  openForm({ title, yes, values: { name }, content: nameLine, submit: (values) => submit(values.name.trim()), done });
}

export function askRename(kind, name, done) {
  const submit = (to) => change("rename-part", { kind, name, to });
  askName(`Rename ${name}`, "Rename", name, submit, (values) => done?.(values.name.trim()));
}

// `stem`, or that with the first number which is free.
export function freeName(stem, taken) {
  const isTaken = (name) => taken.some((each) => each.toLowerCase() === name.toLowerCase());
  for (let number = 1; ; number++)
    if (!isTaken(stem + (number > 1 ? number : ""))) return stem + (number > 1 ? number : "");
}

export const small = (text, onclick, props = {}) => button(text, onclick, { class: "small", ...props });
