// The rules, each as "when, if, do", and an editor for one at a time.
import { edit, gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { memory, update } from "../../core/state.js";
import { button, empty, loaded, refusal } from "../../parts/common.js";
import { icon } from "../../parts/pixels.js";

const editing = () => memory("rule", { draft: null, problems: [], storedAs: -1 });

export function rules() {
  return loaded(gameView("rules"), (data) => {
    const { draft } = editing();
    const open = (index, rule) =>
      update(editing(), { draft: { index, ...rule, do: rule.do.join("\n"), seen: data.versions }, problems: [] });
    const add = button("Add a rule", () => open(null, { on: "", condition: "", do: [] }), {
      icon: "plus",
      disabled: draft !== null,
    });
    if (data.rules.length === 0 && !draft)
      return empty("No rules yet", "A rule says what happens when: reach the exit, and win.", add);
    const items = data.rules.map((rule, index) =>
      draft?.index === index ? editor(data) : card(rule, () => open(index, rule)),
    );
    const isAdding = draft && !data.rules[draft.index];
    // Until the list shows the last edit, a place in it may mean another rule.
    return h(
      ".rules.scrolls",
      { inert: gameView("rules").asOf < editing().storedAs },
      h(".toolbar", add, h("p.aside", `New rules go to ${data.new_rules_go_to}.`)),
      h("ol", isAdding && editor(data), items),
    );
  });
}

function card(rule, open) {
  const clause = (word, ...texts) =>
    h(
      ".clause",
      h("b", word),
      h(
        "div",
        texts.map((text) => h("code", text)),
      ),
    );
  return h(
    "li.rule",
    { key: rule.path.join() },
    h(".clauses", clause("When", rule.on), rule.condition && clause("If", rule.condition), clause("Do", ...rule.do)),
    rule.level && h("span.tag", rule.level),
    rule.file
      ? button("Edit", open, { class: "small", "aria-label": `Edit the rule on ${rule.on}` })
      : h("span.tag", icon("lock"), "from the brief"),
  );
}

function editor(data) {
  const state = editing();
  const { draft } = state;
  const bound = (name) => ({
    value: draft[name],
    spellcheck: "false",
    autocomplete: "off",
    oninput: (event) => update(draft, { [name]: event.target.value }),
  });
  const store = async (rule) => {
    const { ok, status, problems, number } = await edit("rules", { index: draft.index, rule }, draft.seen);
    // A new rule replaces nothing, so it may be saved again as it is.
    if (status === 409 && draft.index === null) draft.seen = gameView("rules").data.versions;
    update(state, ok ? { draft: null, problems: [], storedAs: number } : { problems });
  };
  const onsubmit = (event) => {
    event.preventDefault();
    store({
      on: draft.on.trim(),
      condition: draft.condition.trim(),
      do: draft.do
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    });
  };
  const close = () => update(state, { draft: null });
  const partOf = ({ path }) => /\.(on|if|do)(\[\d+\])?$/.exec(path ?? "")?.[1];
  const beside = (part) => refusal(state.problems.filter((each) => partOf(each) === part));
  const insert = (usage) => update(draft, { do: `${draft.do}\n${usage}`.trim() });
  return h(
    "li.rule.open",
    { key: `editor ${draft.index}` },
    h(
      "form",
      { onsubmit, onkeydown: (event) => event.key === "Escape" && close() },
      h(
        "label.clause",
        h("b", "When"),
        h("input", {
          ...bound("on"),
          list: "events",
          placeholder: "Coin.collected",
          after: (input, isNew) => isNew && input.focus(),
        }),
      ),
      h(
        "datalist",
        { id: "events" },
        events().map((value) => h("option", { value })),
      ),
      beside("on"),
      h("label.clause", h("b", "If"), h("input", { ...bound("condition"), placeholder: "always" })),
      beside("if"),
      h(
        "label.clause",
        h("b", "Do"),
        h("textarea", { ...bound("do"), rows: 3, placeholder: "One action on each line" }),
      ),
      beside("do"),
      h(
        ".chips",
        Object.entries(data.actions).map(([usage, doc]) =>
          button(usage.split("(")[0], () => insert(usage), { class: "chip", title: `${usage}: ${doc}`, tabindex: -1 }),
        ),
      ),
      beside(undefined),
      h(
        "footer",
        button("Save", null, { type: "submit", class: "primary" }),
        button("Cancel", close),
        draft.index !== null && button("Delete", () => store(null), { class: "error" }),
      ),
    ),
  );
}

function events() {
  const { entities = {}, manifest } = gameView("game").data ?? {};
  const signals = ({ entity }) =>
    Object.keys(entity.components).flatMap((component) => Object.keys(manifest[component]?.signals ?? {}));
  return Object.entries(entities).flatMap(([name, subject]) => signals(subject).map((signal) => `${name}.${signal}`));
}
