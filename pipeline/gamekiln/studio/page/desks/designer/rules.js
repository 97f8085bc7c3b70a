// The rules, each as "when, if, do, else". One at a time is open in the editor.
import { gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { button, empty, loaded } from "../../parts/common.js";
import { icon } from "../../parts/pixels.js";
import { editing, editor, openRule, placeOfDraft, setAsideRules } from "./rule-editor.js";

export function rules() {
  const view = gameView("rules");
  return loaded(view, (data) => {
    const { draft, storedAs } = editing();
    const add = button("Add a rule", () => openRule(null), { icon: "plus", disabled: draft !== null });
    const setAside = setAsideRules();
    if (data.rules.length + setAside.length === 0 && !draft)
      return empty("No rules yet", "A rule says what happens when: reach the exit, and win.", add);
    const place = draft && placeOfDraft(data.rules);
    const items = data.rules.map((rule, index) => (index === place ? editor(data, place) : card(rule, draft !== null)));
    // Until the list shows the last edit, a place in it may mean another rule.
    return h(
      ".rules.scrolls",
      { inert: view.asOf < storedAs },
      h(".toolbar", add, h("p.aside", `New rules go to ${data.new_rules_go_to}.`)),
      h("ol", setAside, draft && place === null && editor(data, null), items),
    );
  });
}

function card(rule, isAnotherOpen) {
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
    { key: [rule.file, rule.level, rule.path].join() },
    h(
      ".clauses",
      clause("When", rule.on),
      rule.condition && clause("If", rule.condition),
      clause("Do", ...rule.do),
      rule.otherwise.length > 0 && clause("Else", ...rule.otherwise),
    ),
    rule.level && h("span.tag", rule.level),
    rule.file
      ? button("Edit", () => openRule(rule), {
          class: "small",
          disabled: isAnotherOpen,
          "aria-label": `Edit the rule on ${rule.on}`,
        })
      : h("span.tag", icon("lock"), "from the brief"),
  );
}
