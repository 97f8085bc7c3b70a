// Describes elements, and patches the page to match, so that focus, scrolling and a running game all survive a redraw.
// A string is only ever a text node or an attribute's value: nothing in the studio is parsed as markup.

const SVG = new Set(["svg", "path", "rect"]);
const PROPERTIES = new Set(["value", "checked"]);
const described = new WeakMap();

// h("button.primary", {onclick}, "Save"). Beside attributes and handlers, `key` tells siblings apart,
// `style` is an object, and `after(element, isNew)` runs after each redraw.
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = rest[0]?.constructor === Object ? rest.shift() : {};
  const names = [...classes, given.class].filter(Boolean).join(" ");
  return new Description(tag || "div", { ...given, class: names || null }, rest);
}

class Description {
  constructor(tag, props, children) {
    Object.assign(this, { tag, props, children });
  }
}

export function render(parent, ...children) {
  const hooks = [];
  patchChildren(parent, children, hooks);
  for (const hook of hooks) hook();
}

function patchChildren(parent, children, hooks) {
  const wanted = children.flat(Infinity).filter((each) => each || each === 0);
  const spare = Map.groupBy([...parent.childNodes], (node) => identity(described.get(node)));
  const nodes = wanted.map((each) => spare.get(identity(each))?.shift() ?? create(each));
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    if (wanted[at] instanceof Description) patch(node, wanted[at], hooks);
    else if (node.data !== String(wanted[at])) node.data = String(wanted[at]);
  });
}

function identity(each) {
  return each instanceof Description ? `${each.tag} ${each.props.key ?? each.props.class?.split(" ")[0]}` : "text";
}

function create(each) {
  if (!(each instanceof Description)) return document.createTextNode("");
  if (SVG.has(each.tag)) return document.createElementNS("http://www.w3.org/2000/svg", each.tag);
  return document.createElement(each.tag);
}

function patch(element, description, hooks) {
  if (described.get(element) === description) return;
  const before = described.get(element)?.props;
  const { key, after, ...props } = description.props;
  described.set(element, description);
  for (const name of new Set([...Object.keys(before ?? {}), ...Object.keys(props)])) {
    if (name === "key" || name === "after" || PROPERTIES.has(name) || props[name] === before?.[name]) continue;
    set(element, name, props[name], before?.[name]);
  }
  patchChildren(element, description.children, hooks);
  for (const name of PROPERTIES) {
    if (name in props && String(element[name]) !== String(props[name])) element[name] = props[name];
  }
  if (after) hooks.push(() => after(element, !before));
}

function set(element, name, value, before) {
  // What a handler returns is dropped, since false would cancel the event.
  if (name.startsWith("on")) element[name] = value ? (event) => void value(event) : null;
  else if (name === "style") {
    for (const property of Object.keys({ ...before, ...value }))
      element.style.setProperty(property, value?.[property] ?? "");
  } else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
