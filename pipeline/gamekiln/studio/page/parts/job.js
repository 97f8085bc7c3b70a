// A running job's progress, and what it had to say once it ended.
import { gameUrl, post, project, workspace } from "../core/api.js";
import { h } from "../core/dom.js";
import { progressOf } from "../core/events.js";
import { memory, route, update } from "../core/state.js";
import { message, sentence } from "../core/words.js";
import { button, iconButton, problemList, prose } from "./common.js";
import { icon } from "./pixels.js";

const STEPS = {
  build: "Build",
  creative: "Creative pass",
  playtest: "Playtest",
  tune: "Tune",
  smoke: "Run it",
  check: "Checks",
  proof: "Prove a win",
  share: "Pack",
};
const ENDINGS = { done: "Done", failed: "It failed", cancelled: "Cancelled", cancelling: "Cancelling…" };

export const isRunning = (job) => ["running", "cancelling"].includes(job?.state);

// A brief one leaves out what the job has to say.
export function jobPanel({ isBrief = false } = {}) {
  const { job, is_hand_written: isHandWritten } = project();
  const dismissed = memory("dismissed job", { started: null });
  if (!job || job.is_outdated || dismissed.started === job.started) return null;
  const { layers } = workspace();
  const inLayers = job.steps[0] === "build" && !isHandWritten;
  const names = job.steps.flatMap((step) => (step === "build" && inLayers ? layers : STEPS[step]));
  const layersDone = job.step === 0 ? progressOf(route.game).layer + 1 : layers.length - 1;
  const at = job.state === "done" ? names.length : job.step + (inLayers ? layersDone : 0);
  const step = (name, index) =>
    h(
      "li",
      { class: index < at ? "past" : null, "aria-current": index === at ? "step" : null },
      index < at && icon("check"),
      name,
    );
  const action = isRunning(job)
    ? button("Cancel", () => post(gameUrl("cancel")), { disabled: job.state === "cancelling" })
    : iconButton("close", "Dismiss", () => update(dismissed, { started: job.started }));
  return h(
    `section.job.${job.state}`,
    { "aria-label": "Progress" },
    h(
      "header",
      h("ol.steps", names.map(step)),
      h("p", { role: "status" }, ENDINGS[job.state] ?? sentence(job.label)),
      action,
    ),
    isRunning(job) &&
      h(
        ".meter",
        { class: job.done ? null : "unknown" },
        h("i", { style: { width: job.done && job.total ? `${(job.done / job.total) * 100}%` : null } }),
      ),
    !isBrief &&
      job.notes.length + job.problems.length > 0 &&
      h(
        ".notes",
        job.notes.map((note) => h("p", prose(message(note)))),
        problemList(job.problems),
      ),
  );
}
