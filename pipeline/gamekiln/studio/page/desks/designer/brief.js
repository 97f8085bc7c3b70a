// The prompt, and the brief that was made from it, as a form.
import { edit, gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { memory, update } from "../../core/state.js";
import { label } from "../../core/words.js";
import { button, empty, iconButton, loaded, problemList, refusal, section } from "../../parts/common.js";
import { field } from "../../parts/field.js";
import { promptEditor } from "../../parts/prompt.js";

export function brief() {
  const view = gameView("brief");
  return loaded(view, (data) => {
    if (data.is_hand_written)
      return empty(
        "Written by hand",
        "This game is graph.json, so it has no brief. Its map and rules are on the other tabs, and words still change it.",
      );
    const groups = Map.groupBy(data.fields, ({ path }) => groupTitle(path));
    const input = ({ path, parameter, value }) =>
      field({
        id: `brief.${path.join(".")}`,
        parameter,
        value,
        view,
        store: (next) => edit("brief", { path, value: next }, view.data.versions),
      });
    return h(
      ".brief.scrolls",
      data.prompt !== null && section("Prompt", h("code", "prompt.txt"), promptEditor(data)),
      problemList(data.problems),
      h(
        ".groups",
        { inert: view.asOf < foes().storedAs },
        [...groups].map(([title, fields]) =>
          h("fieldset", { key: title }, h("legend", title, removal(fields[0].path, data)), fields.map(input)),
        ),
        addition(data),
      ),
    );
  });
}

const FOES = ["Slime", "Bat", "Spider", "Ghost", "Robot", "Bee"];

const foes = () => memory("foes", { problems: [], storedAs: -1 });

async function setFoe(at, value, data) {
  const state = foes();
  update(state, { storedAs: Infinity }); // Or a double click would remove the next enemy too.
  const { ok, problems, number } = await edit("brief", { path: ["enemies", at], value }, data.versions);
  update(state, ok ? { problems: [], storedAs: number } : { problems, storedAs: -1 });
}

function removal([group, at], data) {
  return group === "enemies" && iconButton("close", `Remove enemy ${at + 1}`, () => setFoe(at, null, data));
}

function addition(data) {
  const names = data.fields.filter(({ path }) => path[0] === "enemies" && path[2] === "name").map(({ value }) => value);
  const add = () => setFoe(names.length, { name: FOES.find((name) => !names.includes(name)) }, data);
  return data.fields.length > 0 && h(".block", button("Add an enemy", add, { icon: "plus" }), refusal(foes().problems));
}

function groupTitle(path) {
  if (path[0] === "enemies") return `Enemy ${path[1] + 1}`;
  return path.length === 1 ? "Game" : label(path[0]);
}
