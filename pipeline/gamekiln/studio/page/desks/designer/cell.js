// The selected cell, or a character of the legend: the values that it has of its own, and playing from there.
import { gameUrl, gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { update } from "../../core/state.js";
import { button, dialog, iconButton, refusal } from "../../parts/common.js";
import { field } from "../../parts/field.js";
import { change, namesIn, outline } from "../../parts/outline.js";
import { sprite } from "../../parts/sprite.js";
import { Strokes } from "./strokes.js";

const TYPES = { boolean: "bool", number: "float", string: "String" };
const NAME = { name: "name", type: "String", choices: [], doc: "For rules about this one alone." };

export function cellPanel(map, view, game, state) {
  const { cell } = state.selected;
  const symbol = cell ? Strokes.of(view).at(...cell) : state.selected.symbol;
  const listed = cell && map.placed.find((each) => each.column === cell[0] && each.row === cell[1]);
  const name = new Map(map.legend).get(symbol)?.entity ?? listed?.entity;
  const subject = game.entities[name];
  return [
    h(
      "header.subject",
      subject && h(".plinth", sprite(subject, 48)),
      h("div", h("h2", name ?? "A cell"), h("p", cell ? `at [${cell.join(", ")}]` : `every ${symbol} on the map`)),
      iconButton("close", "Deselect", () => update(state, { selected: null })),
    ),
    cell &&
      game.player &&
      h(
        ".block",
        button("Play from here", () => update(state, { playsFrom: cell }), { icon: "play" }),
      ),
    subject &&
      outline()?.has_placements &&
      h(".scrolls", { key: `${cell ?? symbol}` }, ownValues(map, view, game, subject.entity, cell, symbol)),
  ];
}

function ownValues(map, view, game, entity, cell, symbol) {
  const [own, meant] = [map.own_values[cell ?? symbol], map.own_values[symbol]];
  const input = (path, parameter, usual) => {
    const [mine, shared] = [own, meant].map((each) => path.reduce((holder, step) => holder?.[step], each));
    const store = (value) => change("placement", { level: map.level, ...(cell ? { cell } : { symbol }), path, value });
    const mark = mine !== undefined && [
      h("span.tag.mine", "its own"),
      iconButton("undo", `Reset ${path.at(-1)}`, () => store(null)),
    ];
    const id = [map.level, cell ?? symbol, ...path].join(".");
    return field({ id, parameter, value: mine ?? shared ?? usual, view, store, names: namesIn(game), mark });
  };
  const component = ([name, values]) => {
    const parameters = Object.values(game.manifest[name]?.parameters ?? {}).filter((each) => each.name in values);
    const inputs = parameters.map((each) => input(["components", name, each.name], each, values[each.name]));
    const open = !game.folded_components.includes(name);
    return inputs.length > 0 && h("details.component", { key: name, open }, h("summary", h("h3", name)), inputs);
  };
  const variable = ([name, value]) =>
    input(["vars", name], { name, type: TYPES[typeof value] ?? "String", choices: [] }, value);
  const isFolded = ([name]) => game.folded_components.includes(name);
  return [
    h(".form.flat", input(["name"], NAME, ""), Object.entries(entity.vars).map(variable)),
    Object.entries(entity.components)
      .sort((a, b) => isFolded(a) - isFolded(b))
      .map(component),
  ];
}

export function playDialog(map, state) {
  const close = () => update(state, { playsFrom: null });
  const path = `levels/${map.level}/from/${state.playsFrom.join("/")}/`;
  const { data: isFree, problems } = gameView(`${path}free`);
  const onload = ({ target }) => {
    target.contentWindow.addEventListener("keydown", (event) => event.key === "Escape" && close(), { capture: true });
    target.focus();
  };
  return dialog(
    `Playing from [${state.playsFrom.join(", ")}]`,
    close,
    "replay",
    isFree &&
      h("iframe", { src: gameUrl(path), title: "The game, from the chosen cell", allow: "autoplay; gamepad", onload }),
    refusal(problems),
  );
}
