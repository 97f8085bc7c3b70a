// One parameter as a typed input. A value is stored as it is made; one that is refused shows why, and stays unstored.
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { label } from "../core/words.js";
import { prose, refusal } from "./common.js";
import { inputsFor, unclear } from "./inputs.js";

// `store(value)` gives a promise of an edit's result. `view` is the one that `value` came from.
export function field({ id, parameter, value, view, store, names = {}, mark }) {
  const state = memory(`field ${id}`, { draft: null, waiting: null, isSending: false, storedAs: null, problems: [] });
  if (state.storedAs !== null && view.asOf >= state.storedAs) Object.assign(state, { draft: null, storedAs: null });
  const show = (next) => update(state, { draft: { value: next }, storedAs: null });
  const control = {
    id,
    parameter,
    value: state.draft ? state.draft.value : value,
    choices: parameter.refers
      ? [...(parameter.optional ? [""] : []), ...(names[parameter.refers] ?? [])]
      : parameter.choices,
    described: { "aria-describedby": `${id}-help`, "aria-invalid": state.problems.length > 0 },
    show,
    set: (next) =>
      unclear(next) ? update(state, { problems: [unclear(next)] }) : (send(state, next, store), show(next)),
  };
  const [input, below] = inputsFor(control);
  const onkeydown = (event) => event.key === "Escape" && update(state, { draft: null, problems: [] });
  return h(
    ".field",
    { key: id, onkeydown },
    h(".line", h("label", { for: id, title: parameter.name }, label(parameter.name)), mark, input),
    below,
    parameter.doc && h("p.help", { id: `${id}-help` }, prose(parameter.doc)),
    refusal(state.problems),
  );
}

// While one value is on its way only the newest of those after it is kept, so a dragged slider never falls behind.
async function send(state, value, store) {
  state.waiting = { value };
  if (state.isSending) return;
  state.isSending = true;
  while (state.waiting) {
    const sent = state.waiting;
    state.waiting = null;
    const result = await store(sent.value);
    if (result.status === 409) Object.assign(state, { waiting: null, draft: null });
    if (!result.ok || state.problems.length > 0) update(state, { problems: result.ok ? [] : result.problems });
    state.storedAs = result.ok && state.draft?.value === sent.value ? result.number : null;
  }
  state.isSending = false;
}
