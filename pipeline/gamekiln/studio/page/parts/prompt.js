// A game's prompt, to be changed and designed again. `data` is the brief's view.
import { edit, gameView } from "../core/api.js";
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { button, refusal } from "./common.js";

export function promptEditor(data) {
  const state = memory("prompt", { text: null, seen: null, problems: [] });
  const oninput = (event) => update(state, { text: event.target.value, seen: state.seen ?? data.versions });
  const onsubmit = async (event) => {
    event.preventDefault();
    const { ok, problems } = await edit("prompt", { text: state.text }, state.seen);
    if (ok) data.prompt = state.text;
    update(state, { text: ok ? null : state.text, seen: ok ? null : gameView("brief").data.versions, problems });
  };
  const isChanged = state.text !== null && state.text !== data.prompt;
  const input = h("input", { value: state.text ?? data.prompt, maxlength: 2000, "aria-label": "Prompt", oninput });
  const form = h(
    "form",
    { onsubmit },
    input,
    button("Design again", null, { type: "submit", class: "primary", disabled: !isChanged }),
  );
  return h(".say", form, refusal(state.problems));
}
