// Choosing a level, and adding, copying, renaming, reordering, resizing and deleting one.
import { h } from "../../core/dom.js";
import { update } from "../../core/state.js";
import { button, dialog } from "../../parts/common.js";
import * as editing from "../../parts/outline.js";

const { actions, askName, askRename, change, freeName, openForm, outline, outlineField, small, textLine } = editing;
const SIDES = { left: "Left", right: "Right", up: "Top", down: "Bottom" };

export function levelBar({ map, game }, state) {
  const open = (level) => update(state, { level, cursor: null, anchor: null, size: null, selected: null });
  const titles = map.levels.map((name) => game?.levels[name] || name);
  const isShared = (title) => titles.indexOf(title) !== titles.lastIndexOf(title);
  const options = map.levels.map((name, at) =>
    h("option", { value: name }, isShared(titles[at]) ? `${titles[at]} (${name})` : titles[at]),
  );
  const onchange = (event) => open(event.target.value);
  const add = (title, yes, stem, isCopy) => () =>
    askName(
      title,
      yes,
      freeName(stem, map.levels),
      (name) => change("add-level", { name, like: map.level, is_copy: isCopy }),
      ({ name }) => open(name.trim()),
    );
  const { act, refused } = actions("pack");
  const fromPack = () => [small("Take the levels out of the pack", () => act("unpack", {})), refused];
  const own = () => [
    button("Add level", add("Add a level", "Add", `stage${map.levels.length + 1}`, false), { icon: "plus" }),
    button("This level", () => update(state, { showsLevel: true })),
    state.showsLevel && levelDialog(map, state, open, add(`Copy ${map.level}`, "Copy", `${map.level}_copy`, true)),
  ];
  return [
    options.length > 1 && h("select", { "aria-label": "Level", value: map.level, onchange }, options),
    outline() && (outline().has_pack ? fromPack() : own()),
  ];
}

// For a kit whose levels have no map to paint.
export function levelForms() {
  const names = Object.keys(outline().levels);
  const record = (name, at) => {
    const { act, refused } = actions(`level ${name}`);
    const copy = (to) => change("add-level", { name: to, like: name, is_copy: true });
    const move = (text, by) => small(text, () => act("move-level", { name, by }), { disabled: !names[at + by] });
    return h(
      "section.record",
      { key: name, "aria-label": name },
      h(
        ".actions",
        h("h2", name),
        small("Rename", () => askRename("level", name)),
        small("Copy", () => askName(`Copy ${name}`, "Copy", freeName(`${name}_copy`, names), copy)),
        move("Earlier", -1),
        move("Later", 1),
        small("Delete", () => act("delete-part", { kind: "level", name }), { disabled: names.length < 2 }),
      ),
      refused,
      outline().levels[name].map(outlineField),
    );
  };
  return h(".data.scrolls", names.map(record));
}

function levelDialog(map, state, open, copy) {
  const { act, refused } = actions(`level ${map.level}`);
  const [name, at] = [map.level, map.levels.indexOf(map.level)];
  const close = () => update(state, { showsLevel: false });
  const instead = (next) => () => (close(), next());
  const move = (text, by) =>
    small(text, () => (open(name), act("move-level", { name, by })), { disabled: !map.levels[at + by] });
  const remove = async () => (await act("delete-part", { kind: "level", name })) && (close(), open(""));
  return dialog(
    "This level",
    close,
    "editing",
    h("p.aside", `${name} is number ${at + 1} of ${map.levels.length}.`),
    h(
      ".actions",
      small(
        "Rename",
        instead(() => askRename("level", name, open)),
      ),
      small("Copy", instead(copy)),
      !map.locked &&
        small(
          "Resize",
          instead(() => askSize(map, state)),
        ),
      move("Earlier", -1),
      move("Later", 1),
      small("Delete", remove, { disabled: map.levels.length < 2 }),
    ),
    refused,
    h(".form", outline().levels[name]?.map(outlineField)),
  );
}

function askSize(map, state) {
  const by = (values) => Object.fromEntries(Object.keys(SIDES).map((side) => [side, Number(values[side])]));
  const [columns, rows] = [Math.max(...map.grid.map((row) => row.length)), map.grid.length];
  const content = (values) => {
    const { left, right, up, down } = by(values);
    const input = ([side, title]) => textLine(title, values, side, { type: "number", step: 1, min: -200, max: 200 });
    return [
      h("p.aside", "Cells to add on each side. A minus takes some away."),
      h(".sides", Object.entries(SIDES).map(input)),
      h("p", { role: "status" }, `${columns} × ${rows} becomes ${columns + left + right} × ${rows + up + down}.`),
    ];
  };
  openForm({
    title: `Resize ${map.level}`,
    yes: "Resize",
    values: { left: 0, right: 0, up: 0, down: 0 },
    content,
    submit: (values) => change("resize", { level: map.level, by: by(values) }, map.versions),
    done: () => update(state, { cursor: null, selected: null }),
  });
}
