// Beside the game: who is in it, and the one that is selected.
import { h } from "../core/dom.js";
import { update } from "../core/state.js";
import { button, iconButton, section } from "../parts/common.js";
import { entityForm, entityHeading, selection } from "../parts/inspector.js";
import { sayBox } from "../parts/say.js";
import { sprite } from "../parts/sprite.js";
import { withGame } from "../parts/status.js";

export function arcade() {
  return h(
    "aside.side",
    { "aria-label": "Selection" },
    withGame((game) => (game.entities[selection().entity] ? selected(game) : everyone(game))),
  );
}

function everyone(game) {
  const member = ([name, subject]) =>
    button([sprite(subject, 48), h("span", name)], () => update(selection(), { entity: name }), {
      key: name,
      title: name,
    });
  return [
    section("Change the game", null, sayBox(game, null)),
    h(".scrolls", section("Or one of the cast", null, h(".cast", Object.entries(game.entities).map(member)))),
  ];
}

function selected(game) {
  const name = selection().entity;
  return [
    entityHeading(
      name,
      game.entities[name],
      iconButton("close", "Deselect", () => update(selection(), { entity: null })),
    ),
    h(".block", sayBox(game, name)),
    h(".scrolls", { key: name }, entityForm(game, name)),
  ];
}
