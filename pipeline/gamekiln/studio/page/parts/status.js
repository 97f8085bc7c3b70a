// A game's state in a word, and what a desk shows when there is no good build to work on.
import { gameView, project } from "../core/api.js";
import { h } from "../core/dom.js";
import { empty, loaded, problemList } from "./common.js";
import { isRunning } from "./job.js";
import { promptEditor } from "./prompt.js";

const WORDS = {
  waiting: "Queued",
  building: "Firing",
  checking: "Checking",
  ready: "Ready",
  broken: "Broken",
  gone: "Gone",
};
const JOBS = { build: "Firing", creative: "Improvising", playtest: "Playtesting", tune: "Tuning", check: "Checking" };

export function statusOf({ status, job }) {
  const doing = job?.steps.includes("share") ? "Sharing" : JOBS[job?.steps[job.step]];
  const [kind, word] = isRunning(job) ? ["building", doing] : [status, WORDS[status]];
  return h(`span.status.${kind}`, word);
}

export function withGame(draw) {
  return loaded(gameView("game"), (game) => (game.is_built ? draw(game) : unbuilt()));
}

function unbuilt() {
  const { data } = gameView("brief");
  const hasPrompt = data && !data.is_hand_written && data.prompt !== null;
  const advice = hasPrompt
    ? "Try other words, or mend what is reported."
    : "Mend this in a text editor, and the page follows.";
  return empty("It has not fired yet", advice, problemList(project().problems), hasPrompt && promptEditor(data));
}
