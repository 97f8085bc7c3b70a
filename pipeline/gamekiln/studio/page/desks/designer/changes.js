// The history, the overrides and the tuning.
import { edit, gameView, workspace } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { memory, update } from "../../core/state.js";
import { count, message, place, shown } from "../../core/words.js";
import { button, iconButton, refusal, section } from "../../parts/common.js";
import { stepList } from "../../parts/history.js";
import { ask, isAsking, isBeyondWords, sayBox } from "../../parts/say.js";

export function changes() {
  const game = gameView("game").data;
  const creative =
    workspace().has_model &&
    !isBeyondWords(game) &&
    button("Surprise me", () => ask("creative"), { icon: "spark", class: "small", disabled: isAsking() });
  return [
    section("Change the game", creative, sayBox(game, null, { withResult: false })),
    h(
      ".scrolls",
      section("History", null, stepList()),
      patch("Overrides", "overrides", "Values that you set in a form land here, and win over the tuner."),
      patch("Tuning", "tuning", "Run the tuner at the QA desk, and its changes land here."),
    ),
  ];
}

function patch(title, name, whenEmpty) {
  const game = gameView("game").data;
  const state = memory(`patch ${name}`, { problems: [] });
  const remove = async (path) => {
    const result = await edit("unset", { file: `${name}.json`, path }, game.versions);
    update(state, { problems: result.ok ? [] : result.problems });
  };
  const entry = ({ path, value, reason }) =>
    h(
      "li",
      { key: path.join(".") },
      h(
        "div",
        h("span.what", place(path)),
        " ",
        h("ins", summary(path, value)),
        reason && h("p.hint", message(reason)),
      ),
      iconButton("close", `Remove ${path.at(-1)}`, () => remove(path)),
    );
  const entries = game?.[name] ?? [];
  return section(
    title,
    h("code", `${name}.json`),
    refusal(state.problems),
    entries.length > 0 ? h("ul.patch", entries.map(entry)) : h("p.aside", whenEmpty),
  );
}

function summary(path, value) {
  if (value === null) return "removed";
  if (path.at(-1) === "map") return "painted";
  if (path.at(-1) === "+rules") return count(value.length, "rule");
  return path.at(-1).startsWith("+") ? "added" : shown(value);
}
