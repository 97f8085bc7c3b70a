// The form of an entity, or of the game's settings. Every edit goes to overrides.json.
import { edit, gameView } from "../core/api.js";
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { count } from "../core/words.js";
import { iconButton, refusal } from "./common.js";
import { field } from "./field.js";
import { namesIn } from "./outline.js";
import { sprite } from "./sprite.js";

// `entity` is a name, or null for the whole game.
export const selection = () => memory("selection", { entity: null });

// The avatar, if the game has one, comes first.
export const entityNames = (game) =>
  [...new Set([game.player, ...Object.keys(game.entities)])].filter((name) => name && !game.entities[name].is_implied);

export function entityHeading(name, subject, ...actions) {
  const { body, team } = subject.entity;
  const facts = [body, team, `${subject.placed || "none"} placed`].filter(Boolean);
  return h(
    "header.subject",
    h(".plinth", sprite(subject, 48, { moving: true })),
    h("div", h("h2", name), h("p", facts.join(" · "))),
    actions,
  );
}

export function entityForm(game, name, filter = "", actionsOf = null) {
  const { entity, placed_with_own_values: special, is_implied: isImplied } = game.entities[name];
  if (isImplied) return h(".form", { key: name }, h("p.aside", "The level makes this. Change it in the level's own file."));
  const rank = (component) => game.folded_components.includes(component) - game.first_components.includes(component);
  const components = Object.keys(entity.components)
    .filter((each) => game.manifest[each])
    .sort((a, b) => rank(a) - rank(b));
  const forms = components.map((component) =>
    componentForm(game, name, component, filter.toLowerCase().replaceAll(" ", "_"), actionsOf),
  );
  return h(
    ".form",
    { key: name },
    special > 0 &&
      h("p.aside", `${count(special, "placement")} of ${name} set some values in the level, and those win over these.`),
    forms.some(Boolean) ? forms : h("p.aside", filter ? "No parameter matches." : `${name} has no components.`),
  );
}

function componentForm(game, name, component, filter, actionsOf) {
  const spec = game.manifest[component];
  const values = game.entities[name].entity.components[component];
  const matches = (parameter) => `${component} ${parameter.name}`.toLowerCase().includes(filter);
  const parameters = Object.values(spec.parameters).filter((each) => each.name in values && matches(each));
  if (filter && parameters.length === 0) return null;
  const folds = memory("folds");
  const isOpen = Boolean(filter) || (folds[component] ?? !game.folded_components.includes(component));
  const onclick = (event) => (event.preventDefault(), update(folds, { [component]: !isOpen }));
  return h(
    "details.component",
    { key: component, open: isOpen },
    h("summary", { onclick }, h("h3", component), h("span", { title: spec.doc }, spec.doc.split(". ")[0])),
    isOpen &&
      parameters.map((each) =>
        parameterField(game, ["entities", name, "components", component, each.name], each, values[each.name]),
      ),
    isOpen && !game.folded_components.includes(component) && actionsOf?.(name, component),
  );
}

export function settingsForm(game) {
  const fields = game.settings.map(({ path, parameter, value }) =>
    parameterField(game, ["settings", ...path], parameter, value),
  );
  return h(".form.flat", fields);
}

function parameterField(game, path, parameter, value) {
  const view = gameView("game");
  const store = (next) => edit("parameter", { path, value: next }, view.data.versions);
  return field({ id: path.join("."), parameter, value, view, store, names: namesIn(game), mark: origin(game, path) });
}

// Says where a value comes from, if not from the graph.
function origin(game, path) {
  const [override, tuned] = [game.overrides, game.tuning].map((entries) =>
    entries.map((each) => setting(each, path)).find(Boolean),
  );
  if (!override) return tuned && h("span.tag.tuned", { title: tuned.reason || "Set in tuning.json" }, "tuned");
  const state = memory(`reset ${path.join(".")}`, { problems: [] });
  const reset = async () => {
    const result = await edit("unset", { file: "overrides.json", path: override.path }, game.versions);
    update(state, { problems: result.ok ? [] : result.problems });
  };
  const title = `Reset ${path.at(-1)}`;
  return [
    h("span.tag.mine", { title: "Set in overrides.json" }, "override"),
    iconButton("undo", title, reset),
    refusal(state.problems),
  ];
}

// The part of a patch's entry that sets `path`, if there is one. `+NAME` holds a whole entity or component.
function setting(entry, path) {
  if (!entry.path.every((step, at) => step.replace(/^\+/, "") === path[at])) return null;
  const rest = path.slice(entry.path.length);
  return rest.reduce((value, step) => value?.[step], entry.value) === undefined
    ? null
    : { ...entry, path: [...entry.path, ...rest] };
}
