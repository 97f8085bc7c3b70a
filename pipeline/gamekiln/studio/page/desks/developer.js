// Every entity, component and parameter, around the running game.
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { bound, button } from "../parts/common.js";
import { entityForm, entityHeading, entityNames, selection, settingsForm } from "../parts/inspector.js";
import { formDialog, outline, outlineField } from "../parts/outline.js";
import { icon } from "../parts/pixels.js";
import { sprite } from "../parts/sprite.js";
import { withGame } from "../parts/status.js";
import { askNewEntity, componentActions, entityActions } from "./developer/structure.js";

export function developer() {
  const state = memory("developer", { search: "", showsSettings: false });
  let roster = null;
  const form = withGame((game) => {
    const usual = state.showsSettings ? null : (entityNames(game)[0] ?? null);
    const chosen = game.entities[selection().entity] ? selection().entity : usual;
    roster = entityList(game, chosen, state);
    return chosen === null ? settings(game) : entity(game, chosen, state);
  });
  return [
    h("nav.roster.scrolls", { "aria-label": "Entities" }, roster),
    h("aside.side", { "aria-label": "Parameters" }, form),
    formDialog(),
  ];
}

// As they are written, which the outline knows.
function inOrder(game) {
  const written = Object.keys(outline()?.entities ?? {}).filter((name) => game.entities[name]);
  return [...new Set([...written, ...entityNames(game)])];
}

function entityList(game, chosen, state) {
  const isOverridden = (name) =>
    game.overrides.some(({ path }) =>
      name ? path[0] === "entities" && path[1]?.replace(/^\+/, "") === name : path[0] === "settings",
    );
  const row = (name, picture, title) => {
    const choose = () => (update(selection(), { entity: name }), update(state, { showsSettings: name === null }));
    const content = [picture, h("span", title), isOverridden(name) && h("i.dot", { title: "Has overrides" })];
    return button(content, choose, { key: `row ${name}`, title, "aria-pressed": name === chosen });
  };
  return [
    button(h("span", "Add entity"), () => askNewEntity(), {
      class: "add",
      icon: "plus",
      title: "Add entity",
      disabled: !outline()?.templates.length,
    }),
    row(null, h(".glyph", icon("developer")), "Settings"),
    inOrder(game).map((name) => row(name, sprite(game.entities[name], 40), name)),
  ];
}

function settings(game) {
  const heading = h(
    "header.subject",
    h(".plinth", icon("developer")),
    h("div", h("h2", "Settings"), h("p", "for the whole game")),
  );
  return [heading, h(".scrolls", settingsForm(game))];
}

function entity(game, name, state) {
  const own = outline()?.entities[name];
  const search = state.search.trim();
  return [
    entityHeading(name, game.entities[name]),
    h(
      ".block",
      own && entityActions(name, inOrder(game)),
      h("input.wide", {
        id: "search",
        type: "search",
        placeholder: "Find a parameter",
        "aria-label": "Find a parameter",
        ...bound(state, "search"),
      }),
    ),
    h(
      ".scrolls",
      { key: name },
      entityForm(game, name, search, own && componentActions),
      own && !search && h(".form.flat", own.map(outlineField)),
    ),
  ];
}
