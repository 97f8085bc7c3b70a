// The form for one rule. It keeps to its rule while a text editor changes the file around it.
import { edit, gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { drafts } from "../../core/drafts.js";
import { memory, update } from "../../core/state.js";
import { bound, button, notice, refusal } from "../../parts/common.js";

// `setAside` holds what was typed and then left unsaved, whether by Esc, Cancel or a reload.
export function editing() {
  const state = memory("rule", { draft: null, problems: [], storedAs: -1 });
  state.setAside ??= drafts("rules").read();
  return state;
}

function draftOf(rule) {
  const { on = "", condition = "", do: actions = [], otherwise = [] } = rule ?? {};
  return { original: rule, on, condition, do: actions.join("\n"), otherwise: otherwise.join("\n") };
}

// The drafts that hold something typed.
function unsaved({ draft, setAside }) {
  const isTyped = draft && Object.entries(draftOf(draft.original)).some(([part, was]) => draft[part] !== was);
  return isTyped ? [...setAside, { ...draft, isSending: false }] : setAside;
}

export function setAsideRules() {
  const state = editing();
  drafts("rules").write(unsaved(state));
  const without = (draft) => state.setAside.filter((each) => each !== draft);
  return state.setAside.map((draft) =>
    h(
      "li.set-aside",
      h("p", "Not saved: ", h("code", [draft.on, draft.do.split("\n")[0]].filter(Boolean).join(" → "))),
      button("Go on with it", () => update(state, { draft, setAside: without(draft), problems: [] }), {
        class: "small",
        disabled: state.draft !== null,
      }),
      button("Discard", () => update(state, { setAside: without(draft) }), { class: "small" }),
    ),
  );
}

// Null starts a new one.
export function openRule(rule) {
  update(editing(), { draft: draftOf(rule), problems: [] });
}

// Where the rule that is being edited stands now, or null if it is new or no longer there as it was.
export function placeOfDraft(rules) {
  const { original } = editing().draft;
  const wording = ({ path, ...rest }) => JSON.stringify(rest);
  const alike = original ? rules.filter((each) => wording(each) === wording(original)) : [];
  const found = alike.find((each) => String(each.path) === String(original.path)) ?? alike[0];
  return found ? rules.indexOf(found) : null;
}

export function editor(data, index) {
  const state = editing();
  const { draft } = state;
  const code = (name) => ({ ...bound(draft, name), spellcheck: "false" });
  const store = async (rule) => {
    if (draft.isSending) return; // A double click would add the rule twice, or delete the next one too.
    draft.isSending = true;
    const { ok, problems, number } = await edit("rules", { index, rule }, data.versions);
    draft.isSending = false;
    update(state, ok ? { draft: null, problems: [], storedAs: number } : { problems });
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const lines = (text) => text.split("\n").flatMap((line) => line.trim() || []);
    const { on, condition } = draft;
    store({ on: on.trim(), condition: condition.trim(), do: lines(draft.do), otherwise: lines(draft.otherwise) });
  };
  const close = () => draft.isSending || update(state, { draft: null, setAside: unsaved(state) });
  const partOf = ({ path }) => /\.(on|if|do|else)(\[\d+\])?$/.exec(path ?? "")?.[1];
  const beside = (part) => refusal(state.problems.filter((each) => partOf(each) === part));
  const clause = (word, input) => [
    h("label.clause", h("b", word), input),
    beside({ When: "on", If: "if", Do: "do", Else: "else" }[word]),
  ];
  const action = ([usage, doc]) =>
    button(usage.split("(")[0], () => update(draft, { do: `${draft.do}\n${usage}`.trim() }), {
      class: "chip",
      title: `${usage}: ${doc}`,
      tabindex: -1,
    });
  const after = (input, isNew) => isNew && input.focus();
  return h(
    "li.rule.open",
    { key: "editor" },
    h(
      "form",
      { onsubmit, onkeydown: (event) => event.key === "Escape" && close() },
      draft.original &&
        index === null &&
        notice("warning", "This rule has changed in its file meanwhile. Saving adds yours as a new one."),
      clause("When", h("input", { ...code("on"), list: "events", placeholder: "Coin.collected", after })),
      clause("If", h("input", { ...code("condition"), placeholder: "always" })),
      clause("Do", h("textarea", { ...code("do"), rows: 3, placeholder: "One action on each line" })),
      clause("Else", h("textarea", { ...code("otherwise"), rows: 2, placeholder: "Nothing" })),
      h(
        "datalist",
        { id: "events" },
        events().map((value) => h("option", { value })),
      ),
      h(".chips", Object.entries(data.actions).map(action)),
      beside(undefined),
      h(
        "footer",
        button("Save", null, { type: "submit", class: "primary" }),
        button("Cancel", close),
        index !== null && button("Delete", () => store(null), { class: "error" }),
      ),
    ),
  );
}

function events() {
  const { entities = {}, manifest } = gameView("game").data ?? {};
  const signals = ({ entity }) =>
    Object.keys(entity.components).flatMap((component) => Object.keys(manifest[component]?.signals ?? {}));
  const offered = Object.entries(entities).flatMap(([name, subject]) =>
    [name, ...subject.entity.tags].flatMap((source) => signals(subject).map((signal) => `${source}.${signal}`)),
  );
  return [...new Set(offered)];
}
