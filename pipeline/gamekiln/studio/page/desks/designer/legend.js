// What each character of a map stands for, and the game's own kinds of terrain.
import { h } from "../../core/dom.js";
import { update } from "../../core/state.js";
import { dialog } from "../../parts/common.js";
import * as editing from "../../parts/outline.js";

const { actions, askRename, change, choiceLine, freeName, nameLine, openForm, outline, outlineField } = editing;
const { small, textLine } = editing;
const PLAIN = { ".": "empty", "#": "solid", "=": "oneway" };

export function legendDialog({ map }, state) {
  const { act, refused } = actions("legend");
  const set = (symbol, words) => act("legend", { level: map.level, symbol, words }, map.versions);
  const row = ([symbol, { terrain, entity, under }]) => {
    const words = entity ? [...under, entity] : [PLAIN[terrain] ?? map.kinds[terrain].name];
    const choice = (word, at) => {
      const onchange = (event) => set(symbol, words.with(at, event.target.value).filter(Boolean));
      const choices = [...new Set([word, ...meanings(), ...(words.length > 1 ? [""] : [])])];
      const options = choices.map((each) => h("option", { value: each }, each || "nothing"));
      return h("select", { "aria-label": `What ${symbol} stands for`, value: word, onchange }, options);
    };
    const hasValues = entity && outline().has_placements;
    return h(
      "li",
      { key: symbol },
      h("code", symbol),
      words.map(choice),
      hasValues && small("Values", () => update(state, { selected: { symbol }, showsLegend: false })),
      small("Remove", () => set(symbol, []), { "aria-label": `Remove ${symbol}` }),
    );
  };
  return dialog(
    "Legend",
    () => update(state, { showsLegend: false }),
    "editing",
    h("ul.meanings", map.legend.filter(([symbol]) => symbol !== ".").map(row)),
    refused,
    h(
      ".actions",
      small("Add a character", () => askMeaning(map), { icon: "plus" }),
      outline().has_terrain && small("Add a kind of terrain", askTerrain, { icon: "plus" }),
    ),
    Object.entries(outline().terrain).map(terrainForm),
  );
}

const meanings = () => [...outline().kinds, ...Object.keys(outline().entities)];

function askMeaning(map) {
  openForm({
    title: "Add a character",
    yes: "Add",
    values: { symbol: "", word: meanings()[0], under: "" },
    content: (values) => [
      choiceLine("It stands for", values, "word", meanings()),
      outline().stacks && choiceLine("On top of", values, "under", ["", ...Object.keys(outline().entities)]),
      textLine("Character", values, "symbol", { placeholder: "any that is free" }),
    ],
    submit: ({ symbol, word, under }) =>
      change("legend", { level: map.level, symbol: symbol.trim(), words: [under, word].filter(Boolean), is_new: true }),
  });
}

function askTerrain() {
  const { kinds } = outline();
  openForm({
    title: "Add a kind of terrain",
    yes: "Add",
    values: { name: freeName("mud", kinds), base: kinds[0] },
    content: (values) => [nameLine(values), choiceLine("It starts as", values, "base", kinds)],
    submit: ({ name, base }) => change("add-named", { kind: "terrain", name: name.trim(), extends: base }),
  });
}

function terrainForm([name, fields]) {
  const { act, refused } = actions(`terrain ${name}`);
  return h(
    "details.component",
    { key: name },
    h("summary", h("h3", name), h("span", "a kind of terrain")),
    h(
      ".actions",
      small("Rename", () => askRename("terrain", name)),
      small("Delete", () => act("delete-part", { kind: "terrain", name })),
    ),
    refused,
    fields.map(outlineField),
  );
}
