// A game's prompt, to be changed and designed again. `data` is the brief's view.
import { edit, gameView } from "../core/api.js";
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { button, refusal } from "./common.js";

export function promptEditor(data) {
  const state = memory("prompt", { text: null, seen: null, problems: [], isBusy: false });
  const oninput = (event) => update(state, { text: event.target.value, seen: state.seen ?? data.versions });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (state.isBusy) return;
    const { text } = state;
    update(state, { isBusy: true, problems: [] });
    const { ok, problems } = await edit("prompt", { text }, state.seen);
    if (ok) data.prompt = text;
    const isDone = ok && state.text === text; // A model takes seconds, in which more may have been typed.
    const seen = isDone ? null : ok ? state.seen : gameView("brief").data.versions;
    update(state, { text: isDone ? null : state.text, seen, problems, isBusy: false });
  };
  const isChanged = state.text !== null && state.text !== data.prompt;
  const input = h("input", { value: state.text ?? data.prompt, maxlength: 2000, "aria-label": "Prompt", oninput });
  const form = h(
    "form",
    { onsubmit },
    input,
    button("Design again", null, { type: "submit", class: "primary", disabled: !isChanged, "aria-busy": state.isBusy }),
  );
  return h(".say", form, refusal(state.problems));
}
