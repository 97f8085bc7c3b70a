// Sharing a game: the download, or what stands in its way.
import { gameUrl, post, project, refresh } from "../core/api.js";
import { h } from "../core/dom.js";
import { go, memory, route, update } from "../core/state.js";
import { record } from "../desks/qa/checks.js";
import { button, dialog, problemList, refusal } from "./common.js";
import { isRunning, jobPanel } from "./job.js";
import { icon } from "./pixels.js";

const FORMS = {
  zip: ["Download the zip", "For itch.io or any web host."],
  html: ["Download one file", "A page that plays from disk, to send to a friend."],
};
const ITCH = "On itch.io, set “Kind of project” to HTML, and tick “This file will be played in the browser”.";
const WORTH_SAYING = /^Left out of the zip|holds the game and its page, but not|without a win proof/;

const sharing = () => memory("share", { isOpen: false, form: "zip", started: null, fetched: null, problems: [] });

export function shareButton() {
  const state = sharing();
  const open = () => update(state, { isOpen: true, problems: [], started: isMine(state) ? state.started : null });
  return button("Share", open, { class: "primary", icon: "upload" });
}

const isMine = (state) => project().job?.started === state.started && isRunning(project().job);

// It is drawn while closed too, so that a download which was left to run still arrives.
export function shareDialog() {
  const state = sharing();
  const job = project().job?.started === state.started ? project().job : null;
  if (job?.state === "done" && state.fetched !== job.started) {
    state.fetched = job.started;
    Object.assign(document.createElement("a"), { href: fileUrl(job), download: job.file }).click();
  }
  if (job?.state === "failed" && state.fetched !== job.started)
    Object.assign(state, { fetched: job.started, isOpen: true });
  if (!state.isOpen) return null;
  const isBusy = isRunning(project().job);
  const choice = ([form, [title, about]]) =>
    button([h("strong", title), h("span", about)], () => isBusy || start(state, form), { "aria-disabled": isBusy });
  return dialog(
    `Share ${project().title}`,
    () => update(state, { isOpen: false }),
    "share",
    h(
      ".block",
      h("p.aside", "The game is first run, its checks are tried, and bots show that it can be won."),
      h(".choices", Object.entries(FORMS).map(choice)),
      refusal(state.problems),
      isBusy ? jobPanel({ isBrief: true }) : job && !job.is_outdated && ending(job, state),
    ),
  );
}

async function start(state, form, wantsProof = true) {
  const game = route.game;
  const { data, problems } = await post(gameUrl("share"), { form, wants_proof: wantsProof });
  update(state, { form, problems, started: data?.started });
  refresh(game);
}

const fileUrl = (job) => gameUrl(`shared/${encodeURIComponent(job.file)}`);

function ending(job, state) {
  if (job.state === "cancelled") return h("p.aside", { role: "status" }, "Cancelled. Nothing was downloaded.");
  if (job.state === "failed") return obstacle(job, state);
  return h(
    ".outcome.good",
    { role: "status" },
    h("h3", icon("check"), `${job.file} is in your downloads`),
    state.form === "zip" && h("p", ITCH),
    job.notes.filter((note) => WORTH_SAYING.test(note)).map((note) => h("p", note.split(". To ship")[0])),
    h(".chips", h("a.button", { href: fileUrl(job), download: job.file }, "Download it again")),
  );
}

function obstacle(job, state) {
  const leaveFor = (desk, then) => () => (update(state, { isOpen: false }), go(desk), then?.());
  const [title, advice, ...actions] = {
    smoke: ["The game has an error", "Mend it, or undo the change that made it. Then share again."],
    check: [
      "A check fails",
      "Change the game back, or delete the check if it no longer says what you want.",
      button("Show the checks", leaveFor("qa")),
    ],
    proof: [
      "Nothing shows that it can be won",
      "Win it yourself and keep the win, or make it easier where the bots stop.",
      button("Win it yourself", leaveFor("qa", record)),
      button("See where the bots stop", leaveFor("qa")),
      button("Share it with no proof", () => start(state, state.form, false)),
    ],
    share: ["It could not be packed", "Nothing was downloaded."],
  }[job.steps[job.step]];
  return h(
    ".outcome",
    { role: "alert" },
    h("h3", icon("error"), title),
    h("p", advice),
    problemList(job.problems.slice(0, 5).map((each) => (each.code === "E_BUILD" ? { ...each, code: "" } : each))),
    h(".chips", actions),
  );
}
