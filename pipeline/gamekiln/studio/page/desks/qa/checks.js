// A game's checks and kept wins: how each went, and recording another.
import { edit, gameUrl, gameView, project } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { lendWords } from "../../core/plain.js";
import { memory, route, update } from "../../core/state.js";
import { count } from "../../core/words.js";
import { button, dialog, iconButton, problemList, prose, refusal, section } from "../../parts/common.js";
import { isRunning } from "../../parts/job.js";
import { icon } from "../../parts/pixels.js";

const STATES = {
  passed: ["check", "Passes"],
  failed: ["error", "Fails"],
  stale: ["restart", "Out of date"],
  unrun: ["restart", "Not run yet"],
  ignored: ["warning", "Not a check"],
};
const HOW = "Play, then press Keep as a check under the game. If you win, press Keep this win, and it proves the game.";

const desk = () => memory("checks", { isRecording: false, problems: [] });

export const record = () => update(desk(), { isRecording: true });

// `run` starts the checks, and `watch(title, url)` shows a replay.
export function checkList(run, watch) {
  const { data } = gameView("checks");
  if (!data) return null;
  const { checks, wins, versions } = data;
  const remove = (file, name) =>
    iconButton("close", `Delete ${name}`, async (event) => {
      event.preventDefault();
      update(desk(), { problems: (await edit("delete-check", { file }, versions)).problems });
    });
  const passing = checks.filter((each) => each.state === "passed").length;
  const win = (file) => h("li.win", { key: file }, icon("play"), h("span", `A kept win: ${file}`), remove(file, file));
  return section(
    "Checks",
    h(
      ".end",
      checks.length > 0 && h("p.aside", { role: "status" }, `${passing} of ${count(checks.length, "check")} passing`),
      checks.length > 0 && button("Run the checks", run, { class: "small", disabled: isRunning(project().job) }),
      button("Record a check", record, { class: "small", icon: "plus", disabled: !project().build }),
    ),
    refusal(desk().problems),
    checks.length === 0 &&
      h(
        "p.aside",
        "A check is a stretch of your own play. It is played again after each change, and must end the same.",
      ),
    h(
      "ul.checks",
      checks.map((each) => row(each, remove(each.file, `the check ${each.name}`), watch)),
      wins.map(win),
    ),
  );
}

function row({ name, state, description, level, claims, problems, picture, has_replay: hasReplay }, remove, watch) {
  const url = gameUrl(`checks/${encodeURIComponent(name)}/`);
  const [mark, word] = STATES[state];
  return h(
    `li.${state}`,
    { key: name },
    h(
      "details",
      { open: state === "failed" },
      h("summary", icon(mark), h("strong", name), h("span.aside", description), h("span.word", word)),
      problemList(problems),
      h("p.aside", level ? `From the start of ${level}, it expects:` : "It expects:"),
      h(
        "ul.claims",
        claims.map((claim) => h("li", prose(claim))),
      ),
      picture && h("img", { src: `${url}picture?v=${picture}`, alt: "The moment at which it went wrong" }),
      hasReplay && button("Watch it", watch(`The check ${name}`, url), { icon: "play", class: "small" }),
    ),
    remove,
  );
}

export function recorder() {
  const state = desk();
  const frame = { src: `/games/${encodeURIComponent(route.game)}/`, title: "The game, recording", allow: "autoplay" };
  // The engine would keep Tab, which is the keyboard's only way out.
  const onload = ({ target }) =>
    target.contentWindow.addEventListener("keydown", (event) => event.key === "Tab" && event.stopPropagation(), true);
  const close = () => update(state, { isRecording: false });
  return (
    state.isRecording &&
    dialog("Record", close, "replay", h("p.aside", HOW), h("iframe", { ...frame, onload, after: lendWords }))
  );
}
