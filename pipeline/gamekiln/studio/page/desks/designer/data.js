// The game's tables, and the keys and lists that its kit adds, as forms.
import { gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { label } from "../../core/words.js";
import { button, iconButton, loaded } from "../../parts/common.js";
import * as editing from "../../parts/outline.js";

const { actions, askName, askRename, change, choiceLine, freeName, nameLine, openForm, outlineField, small } = editing;
const TYPES = ["number", "int", "text", "flag", "color", "entity", "sound", "level"];

export function tables() {
  return loaded(gameView("outline"), ({ tables: all }) => {
    const names = Object.keys(all);
    const add = () =>
      askName("Add a table", "Add", freeName("waves", names), (name) => change("add-named", { kind: "table", name }));
    return h(
      ".data.scrolls",
      h(
        ".toolbar",
        button("Add table", add, { icon: "plus" }),
        h("p.aside", "Rules and components read a game's waves, prices and the like from its tables."),
      ),
      names.map((name) => (all[name].summaries ? records(name, all[name]) : table(name, all[name], names))),
    );
  });
}

function table(name, { columns, rows }, names) {
  const { act, refused } = actions(`table ${name}`);
  const path = ["tables", name, "rows"];
  const heading = ([column, type]) =>
    h(
      "th",
      { key: column, scope: "col" },
      column,
      h("span.tag", type),
      column !== "name" &&
        iconButton("close", `Delete the column ${column}`, () => act("column", { table: name, name: column })),
    );
  const row = (cells, at) =>
    h(
      "tr",
      h("th", { scope: "row" }, String(at)),
      cells.map((cell) => h("td", outlineField(cell))),
      h("td", itemActions(act, path, at, rows.length)),
    );
  return h(
    "section.record",
    { key: name, "aria-label": name },
    h(
      ".actions",
      h("h2", name),
      small("Add row", () => act("list", { path, action: "add" })),
      small("Add column", () => askColumn(name, names)),
      small("Rename", () => askRename("table", name)),
      small("Delete", () => act("delete-part", { kind: "table", name })),
    ),
    refused,
    h(
      ".cells",
      h("table", h("thead", h("tr", h("td"), Object.entries(columns).map(heading))), h("tbody", rows.map(row))),
    ),
  );
}

// A table that the kit brings has too many columns for a grid, so each row is a form that opens.
function records(name, { rows, summaries }) {
  const { act, refused } = actions(`table ${name}`);
  const path = ["tables", name, "rows"];
  const record = (cells, at) =>
    h(
      "details.component",
      { key: at },
      h("summary", h("h3", cells[0].value || String(at)), h("span", summaries[at])),
      itemActions(act, path, at, rows.length),
      cells.map(outlineField),
    );
  const add = small("Add row", () => act("list", { path, action: "add" }), { icon: "plus" });
  return h(
    "section.record",
    { key: name, "aria-label": name },
    h(".actions", h("h2", label(name)), add),
    refused,
    rows.map(record),
  );
}

function askColumn(table, names) {
  const single = [...TYPES, ...names.map((name) => `row of ${name}`)];
  const types = [...single, ...single.filter((type) => type !== "flag").map((type) => `list of ${type}`)];
  openForm({
    title: `Add a column to ${table}`,
    yes: "Add",
    values: { name: "", type: types[0] },
    content: (values) => [nameLine(values), choiceLine("It holds", values, "type", types)],
    submit: ({ name, type }) => change("column", { table, name: name.trim(), type }),
  });
}

function itemActions(act, path, at, length) {
  const action = (name, disabled = false) =>
    small(label(name), () => act("list", { path, action: name, at }), {
      disabled,
      "aria-label": `${label(name)} ${at}`,
    });
  return h(".actions", action("up", at === 0), action("down", at === length - 1), action("copy"), action("delete"));
}

export function kitForms() {
  return loaded(gameView("outline"), ({ own, lists }) =>
    h(".data.scrolls", h("section.record", own.map(outlineField)), Object.entries(lists).map(list)),
  );
}

function list([key, items]) {
  const { act, refused } = actions(`list ${key}`);
  const item = (fields, at) =>
    h(
      "details.component",
      h(
        "summary",
        h("h3", String(at)),
        h(
          "span",
          fields
            .slice(0, 2)
            .flatMap((each) => each.value)
            .join("  →  "),
        ),
      ),
      itemActions(act, [key], at, items.length),
      fields.length > 0 ? fields.map(outlineField) : h("p.aside", "This one has no form."),
    );
  return h(
    "section.record",
    { key, "aria-label": label(key) },
    h(
      ".actions",
      h("h2", label(key)),
      small("Add", () => act("list", { path: [key], action: "add" }), { icon: "plus" }),
    ),
    refused,
    items.map(item),
  );
}
