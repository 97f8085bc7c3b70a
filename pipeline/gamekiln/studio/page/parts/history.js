// The game's one history: undo and redo, the list of steps, and a word on what has just happened.
import { afterEdits, edit, gameView, onStored, refresh } from "../core/api.js";
import { h } from "../core/dom.js";
import { connection, memory, route, update } from "../core/state.js";
import { message } from "../core/words.js";
import { button, dialog, iconButton, problemList, prose, refusal } from "./common.js";
import { differences } from "./say.js";

const TOLD_MS = 4000;
const MOST_LISTED = 4;
const WAYS = {
  undo: { verb: "Undo", past: "Undone", keys: "Ctrl Z", steps: "done" },
  redo: { verb: "Redo", past: "Redone", keys: "Ctrl Shift Z", steps: "undone" },
};

const stateOf = (game = route.game) => memory("history", { isOpen: false, told: null, unsaved: null }, game);
let turns = Promise.resolve();

// Work that no file holds yet is the newest, so it is undone first. `work` has can(way) and take(way).
export function undoFirst(work) {
  stateOf().unsaved = work;
}

const unsavedFor = (way) => (stateOf().unsaved?.can(way) ? stateOf().unsaved : null);

// Resolves to whether the step was taken. `way` is "undo" or "redo".
export function travel(way, body = {}) {
  const game = route.game;
  if (!connection.isUp) return Promise.resolve(false);
  // A stroke that is on its way may yet be refused.
  return (turns = turns.then(afterEdits).then(async () => {
    if (game !== route.game) return false;
    if (!body.how && unsavedFor(way)) return (unsavedFor(way).take(way), true);
    const { ok, data, problems } = await edit(way, body);
    const isDone = ok && data.obstacles.length === 0;
    if (!ok) tell(game, { text: message(problems[0].message) });
    else if (!isDone) tell(game, { text: `Not ${WAYS[way].past.toLowerCase()}: ${data.label}`, way, ...data });
    else tell(game, { text: `${body.how === "skip" ? "Skipped" : WAYS[way].past}: ${data.label}`, notes: data.notes });
    refresh(game);
    return isDone;
  }));
}

// What has to be read or answered stays until the next edit.
function tell(game, { notes = [], obstacles = [], ...rest }) {
  const [state, told] = [stateOf(game), { notes, obstacles, ...rest }];
  update(state, { told });
  if (notes.length + obstacles.length === 0)
    setTimeout(() => state.told === told && update(state, { told: null }), TOLD_MS);
}

// Words have their answer beside the box that they were typed in.
onStored((game, path, { notes = [] }) => {
  if (path in WAYS) return;
  if (notes.length > 0 && path !== "tweak" && path !== "creative") tell(game, { notes });
  else if (stateOf(game).told) update(stateOf(game), { told: null });
});

export function historyButtons() {
  const { data } = gameView("history");
  const go = (way) => {
    const { verb, keys, steps } = WAYS[way];
    const next = unsavedFor(way) ? "the stroke" : data?.[steps].at(-1)?.label;
    // Not `disabled`, which would take the focus from whoever presses it to the end.
    return iconButton(way, verb, () => travel(way), {
      key: way,
      title: next ? `${verb}: ${next} (${keys})` : `Nothing to ${way}`,
      "aria-disabled": !next || !connection.isUp,
    });
  };
  return h(
    ".undoing",
    { role: "group", "aria-label": "Undo and redo" },
    go("undo"),
    go("redo"),
    iconButton("history", "History", () => update(stateOf(), { isOpen: true })),
  );
}

export function historyOverlays() {
  const state = stateOf();
  const close = () => update(state, { isOpen: false });
  return state.isOpen ? dialog("History", close, "steps-taken", stepList(Infinity), toast(state)) : toast(state);
}

function toast(state) {
  if (!state.told) return null;
  const { text, notes, obstacles, way, step, can_force: canForce } = state.told;
  return h(
    ".toast",
    { role: "status" },
    h(
      "div",
      text && h("p", h("b", text)),
      notes.map((note) => h("p.hint", prose(message(note)))),
      canForce && h("p.hint", "The game would have an error."),
      refusal(obstacles),
      obstacles.length > 0 &&
        h(
          "footer",
          canForce && button(`${WAYS[way].verb} anyway`, () => travel(way, { step, how: "anyway" }), { class: "small" }),
          button("Skip this step", () => travel(way, { step, how: "skip" }), { class: "small" }),
        ),
    ),
    iconButton("close", "Dismiss", () => update(state, { told: null })),
  );
}

// Newest first, under those that can be redone.
export function stepList(most = MOST_LISTED) {
  const { data, problems } = gameView("history");
  if (!data) return problemList(problems);
  const item = (way) => (step, at, all) => {
    const through = async () => {
      while (unsavedFor(way)) if (!(await travel(way))) return;
      for (const { id } of all.slice(at).toReversed()) if (!(await travel(way, { step: id }))) return;
    };
    const title = `${WAYS[way].verb} ${at === all.length - 1 ? "this" : "as far as this"}: ${step.label}`;
    return h(
      "li",
      { key: step.id, class: way === "redo" ? "undone" : null },
      h("header", h("p.request", step.label), iconButton(way, title, through)),
      step.differences.length > 0 && differences(step),
      step.notes.map((note) => h("p.hint", prose(message(note)))),
      h("p.when", [way === "redo" ? "Undone" : timeOf(step), ...step.files.slice(0, 3)].join(" · ")),
    );
  };
  const items = [...data.undone.slice(-most).map(item("redo")), ...data.done.slice(-most).map(item("undo")).reverse()];
  return items.length > 0 ? h("ol.history", items) : h("p.aside", "Every change that you make is listed here, to be undone.");
}

function timeOf({ time }) {
  const when = new Date(time * 1000);
  const isToday = when.toDateString() === new Date().toDateString();
  return when.toLocaleString([], { timeStyle: "short", dateStyle: isToday ? undefined : "medium" });
}
