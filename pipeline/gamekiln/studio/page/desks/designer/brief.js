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
      return empty("Written by hand", "This game is graph.json, so it has no brief. The other tabs change it.");
    const groups = Map.groupBy(data.fields, ({ path }) => groupTitle(path, data.named));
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
        { inert: view.asOf < listEdit().storedAs },
        [...groups].map(([title, fields]) =>
          h("fieldset", { key: title }, h("legend", title, removal(fields[0].path, data)), fields.map(input)),
        ),
        data.named && addition(data),
      ),
    );
  });
}

const listEdit = () => memory("brief list", { problems: [], storedAs: -1 });

async function setItem(at, value, data) {
  const state = listEdit();
  update(state, { storedAs: Infinity }); // Or a double click would remove the next item too.
  const { ok, problems, number } = await edit("brief", { path: [data.named.key, at], value }, data.versions);
  update(state, ok ? { problems: [], storedAs: number } : { problems, storedAs: -1 });
}

function removal([group, at], data) {
  const remove = () => setItem(at, null, data);
  return group === data.named?.key && iconButton("close", `Remove ${data.named.label} ${at + 1}`, remove);
}

function addition(data) {
  const { key, label: noun, new_names: newNames } = data.named;
  const names = data.fields.filter(({ path }) => path[0] === key && path[2] === "name").map(({ value }) => value);
  const add = () => setItem(names.length, { name: newNames.find((name) => !names.includes(name)) }, data);
  const title = `Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
  return h(".block", button(title, add, { icon: "plus" }), refusal(listEdit().problems));
}

function groupTitle(path, named) {
  if (path[0] === named?.key) return `${label(named.label)} ${path[1] + 1}`;
  return path.length === 1 ? "Game" : label(path[0]);
}
