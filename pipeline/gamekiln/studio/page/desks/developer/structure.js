// Adding, copying, renaming, reordering and deleting entities, and giving them components.
import { h } from "../../core/dom.js";
import { update } from "../../core/state.js";
import { button, prose } from "../../parts/common.js";
import { selection } from "../../parts/inspector.js";
import * as editing from "../../parts/outline.js";

const { actions, askName, askRename, change, choiceLine, freeName, nameLine, openForm, outline, small } = editing;
const select = (name) => update(selection(), { entity: name });

export function askNewEntity(done = select) {
  const { templates, entities } = outline();
  const nameFor = (template) => freeName(template.name, Object.keys(entities));
  const option = (values) => (template) => {
    const isOwnName = values.name !== nameFor(values.template);
    const choose = () => update(values, { template, name: isOwnName ? values.name : nameFor(template) });
    return button([h("b", template.title), h("span", template.doc)], choose, {
      key: template.title,
      "aria-label": template.title,
      "aria-pressed": template === values.template,
    });
  };
  openForm({
    title: "Add an entity",
    yes: "Add",
    values: { template: templates[0], name: nameFor(templates[0]) },
    content: (values) => [
      h(".templates", { role: "group", "aria-label": "Start from" }, templates.map(option(values))),
      nameLine(values),
      h("p.aside", "It is drawn from its name, and joins the map painter's palette."),
    ],
    submit: ({ name, template }) => change("add-entity", { name: name.trim(), template: template.title }),
    done: ({ name }) => done(name.trim()),
  });
}

export function entityActions(name, names) {
  const { act, refused } = actions(`entity ${name}`);
  const copy = () =>
    askName(
      `Copy ${name}`,
      "Copy",
      freeName(name, Object.keys(outline().entities)),
      (to) => change("add-entity", { name: to, copy_of: name }),
      (values) => select(values.name.trim()),
    );
  const move = (text, by) =>
    small(text, () => act("move-entity", { name, by }), { disabled: !names[names.indexOf(name) + by] });
  return [
    h(
      ".actions",
      { role: "group", "aria-label": `Change ${name}` },
      small("Rename", () => askRename("entity", name, select)),
      small("Copy", copy),
      outline().is_hand_written && [move("Up", -1), move("Down", 1)],
      small("Delete", () => act("delete-part", { kind: "entity", name })),
      small("Add component", () => askComponent(name), { icon: "plus" }),
    ),
    refused,
  ];
}

function askComponent(entity) {
  const { components } = outline();
  const game = editing.builtGame();
  const { body, components: has } = game.entities[entity].entity;
  const fits = (spec) => !(spec.name in has) && (spec.bodies.length === 0 || spec.bodies.includes(body));
  const offered = Object.keys(components).filter((name) => fits(components[name]));
  const owners = (name) => Object.keys(game.entities).filter((each) => name in game.entities[each].entity.components);
  openForm({
    title: `Add a component to ${entity}`,
    yes: "Add",
    values: { component: offered[0] ?? "", from: "" },
    content: (values) => [
      choiceLine("Component", values, "component", offered),
      h("p.help", prose(components[values.component]?.doc ?? `${entity} has all that there are.`)),
      owners(values.component).length > 0 &&
        choiceLine("Copy its values from", values, "from", ["", ...owners(values.component)]),
    ],
    submit: ({ component, from }) =>
      change("component", { entity, component, action: "add", copy_of: owners(component).includes(from) ? from : "" }),
  });
}

export function componentActions(entity, component) {
  const { act, refused } = actions(`component ${entity} ${component}`);
  const remove = () => act("component", { entity, component: component.replace(/_$/, ""), action: "remove" });
  return h(".component-actions", small(`Remove ${component}`, remove), refused);
}
