// Changing the game, or one entity, with words.
import { edit, isLatestEdit, refresh } from "../core/api.js";
import { h } from "../core/dom.js";
import { memory, route, update } from "../core/state.js";
import { message, place, sentence, shown } from "../core/words.js";
import { bound, button, prose, refusal } from "./common.js";

const talk = () => memory("say", { text: "", isBusy: false, change: null, number: -1, problems: [] });

export async function ask(path, body) {
  const [state, game] = [talk(), route.game];
  update(state, { isBusy: true, change: null, problems: [] });
  const { ok, data, problems, number } = await edit(path, body);
  update(state, {
    isBusy: false,
    change: data,
    number,
    problems,
    text: ok && path === "tweak" ? "" : state.text,
  });
  refresh(game);
}

export const isBeyondWords = (game) => game?.is_built && !game.requests;
export const isAsking = () => talk().isBusy;

export function sayBox(game, entity, { withResult = true } = {}) {
  if (isBeyondWords(game))
    return h("p.aside", "Words cannot change this kind of game. Use the forms and the Designer desk.");
  const state = talk();
  const onsubmit = (event) => {
    event.preventDefault();
    if (state.text.trim() && !state.isBusy) ask("tweak", { text: state.text.trim(), entity });
  };
  const input = {
    id: "say",
    ...bound(state, "text"),
    maxlength: 2000,
    "aria-label": entity ? `Say what to change about ${entity}` : "Say what to change",
    placeholder: entity ? game.entities[entity].request : sentence(game?.requests?.[0] ?? ""),
  };
  // What was removed can no longer be selected, so that is told with the whole game.
  const isHere = state.change && (game?.entities[state.change.entity] ? state.change.entity : null) === entity;
  const hasNews = state.change?.notes.length > 0 || state.change?.differences.length === 0;
  const result = isHere && isLatestEdit(state.number) && (withResult || hasNews);
  return h(
    ".say",
    h(
      "form",
      { onsubmit },
      h("input", input),
      button("Change", null, { type: "submit", class: "primary", "aria-busy": state.isBusy }),
    ),
    refusal(state.problems),
    result &&
      h(
        ".said",
        { role: "status" },
        withResult && differences(state.change),
        state.change.differences.length === 0 && h("p", "Nothing changed."),
        state.change.notes.map((note) => h("p.hint", prose(message(note)))),
      ),
  );
}

export function differences({ differences: all }) {
  const row = ([, path, old, now]) =>
    h(
      "li",
      h("span.what", place(path)),
      h("span.values", old !== null && [h("del", shown(old)), " → "], h("ins", shown(now))),
    );
  return h("ul.differences", all.map(row));
}
