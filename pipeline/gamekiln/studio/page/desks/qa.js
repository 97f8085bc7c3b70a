// The checks, the playtester and the tuner: the verdict, the win rates, the heatmap, and every run to watch.
import { gameUrl, gameView, post, project, refresh } from "../core/api.js";
import { h } from "../core/dom.js";
import { plain } from "../core/plain.js";
import { memory, route, update } from "../core/state.js";
import { count, label, message, percent } from "../core/words.js";
import { button, busy, dialog, empty, loaded, notice, problemList, refusal, section } from "../parts/common.js";
import { isRunning, jobPanel } from "../parts/job.js";
import { icon, pixelText } from "../parts/pixels.js";
import { checkList, recorder } from "./qa/checks.js";

const VERDICTS = { true: ["won", "Proved winnable"], false: ["lost", "Cannot be won"], null: ["open", "Not proved"] };
const UNCHANGED = {
  playtest: "Nothing that affects play has changed since this playtest, so it still holds.",
  check: "Nothing has changed since the checks passed, so they still hold.",
  tune: "Nothing that affects play has changed since the game was tuned.",
};
const desk = () => memory("qa", { runs: 3, replay: null, isZoomed: false, problems: [] });

export function qa() {
  const state = desk();
  const isBusy = isRunning(project().job);
  const start = async (stage) => {
    const game = route.game;
    update(state, { problems: (await post(gameUrl("job"), { stage, runs: state.runs })).problems });
    refresh(game);
  };
  const runs = [1, 3, 10, 30].map((each) => h("option", { value: each }, `${count(each, "run")} for each bot`));
  const hasWinRates = gameView("game").data?.has_win_rates !== false;
  const none = () =>
    isBusy && project().job.steps.at(-1) !== "check"
      ? busy("The bots are playing…")
      : empty(
          "No bot has played yet",
          "Bots try every level in the real engine. A win, theirs or one that you kept, proves the game.",
        );
  return h(
    ".qa",
    h(
      ".toolbar",
      button("Run the playtester", () => start("playtest"), { class: "primary", icon: "play", disabled: isBusy }),
      (hasWinRates || gameView("game").data?.is_endless) &&
        h(
          "select",
          {
            "aria-label": "Runs",
            value: state.runs,
            onchange: (event) => update(state, { runs: Number(event.target.value) }),
          },
          runs,
        ),
      hasWinRates &&
        h(
          ".end",
          h("p.aside", "The tuner nudges numbers toward the game's difficulty."),
          button("Run the tuner", () => start("tune"), { disabled: isBusy }),
        ),
    ),
    h(
      ".scrolls",
      refusal(state.problems),
      progress(project().job, gameView("report").data?.report),
      project().status === "broken" && broken(gameView("report").data?.report),
      checkList(() => start("check"), show),
      loaded(gameView("report"), (view) => (view.report ? report(view) : none())),
    ),
    state.replay && replay(state),
    recorder(),
  );
}

// Once a job has ended, the report and the checks say most of what there is to say of it.
function progress(job, report) {
  const last = job?.steps.at(-1);
  if (!job || isRunning(job)) return jobPanel({ isBrief: last === "share" });
  if (job.is_outdated || last === "share") return null;
  if (job.state === "done" && !job.had_work && last in UNCHANGED)
    return h("p.said", { key: job.started, role: "status" }, UNCHANGED[last]);
  const isReported = ({ message }) => report?.diagnostics.some((each) => each.message === message);
  const isSummedUp =
    job.state === "failed"
      ? last === "check" || job.problems.every(isReported)
      : job.state === "done" && last !== "tune";
  return !isSummedUp && jobPanel();
}

function broken(report) {
  const isNew = ({ severity, message }) =>
    severity === "error" && !report?.diagnostics.some((each) => each.message === message);
  return [
    notice("error", "The game has an error, so nothing below holds until that is mended."),
    problemList(project().problems.filter(isNew)),
  ];
}

const show = (title, src) => () => update(desk(), { replay: { title, src } });
const watch = (title, path) => show(title, gameUrl(`replays/${encodeURIComponent(path.split("/").at(-1))}/`));

function replay(state) {
  const { src } = state.replay;
  const close = () => update(state, { replay: null });
  const onload = ({ target }) =>
    target.contentWindow.addEventListener("keydown", (event) => event.key === "Escape" && close(), { capture: true });
  return dialog(state.replay.title, close, "replay", h("iframe", { src, title: "Replay", allow: "autoplay", onload }));
}

function report({ report: found, version, is_stale: isStale }) {
  const [kind, title] = found.endless ? ["won", "Endless"] : VERDICTS[found.winnable];
  const [shown, name] = found.endless ? [found.endless.best, "best run"] : [found.proof, "proof"];
  const proof = shown && button(`Watch the ${name}`, watch(`The ${name}`, shown.replay), { icon: "play" });
  const isBroken = project().status === "broken";
  // The playtest of a broken game is always out of date, though nothing has changed.
  const isOld = isStale && !(isBroken && found.levels.length === 0);
  const levels = regionsOf(found).map(([first, ...others]) => level(first, others, Boolean(found.endless)));
  const isAlone = found.levels.length === 1;
  const sheets = found.levels.flatMap((each) => (each.sheets ?? []).map((one) => sheet(one, !isAlone && each)));
  return [
    isStale &&
      !isBroken &&
      notice("warning", "The game has changed since this playtest, so its replays may go astray. Run it again."),
    h(
      ".report",
      { class: isOld ? "stale" : null },
      h(
        ".figures",
        h(
          isOld ? "section.verdict" : `section.verdict.${kind}`,
          { "aria-label": "Verdict" },
          h("h2", pixelText(isOld ? "Out of date" : title, 3)),
          proof,
          isOld && h("p", `The last playtest said: ${title.toLowerCase()}.`),
          h("p", message(found.reason)),
          (found.notes ?? []).map((note) => h("p", message(note))),
        ),
        problemList(found.diagnostics),
        (found.endless || Object.keys(found.profiles).length > 0) &&
          found.levels.length > 0 && [
            found.endless ? scores(found.endless) : rates(found.profiles),
            section("Runs", h("p.aside", "Click one to watch it."), levels),
          ],
        found.levels.some((each) => each.reason) && section("Levels", null, found.levels.map(outcome)),
      ),
      sheets.length > 0 && h(".figures", sheets),
      found.heatmap && heatmap(gameUrl(`built/playtest/${found.heatmap}?v=${version}`)),
    ),
  ];
}

function rates(profiles) {
  const row = ([
    name,
    {
      runs,
      wins,
      deaths,
      win_rate: rate,
      interval: [low, high],
      seconds_to_win: seconds,
    },
  ]) =>
    h(
      "tr",
      h("th", { scope: "row" }, label(name)),
      h("td", `${wins} of ${runs}`),
      h(
        "td.rate",
        h(
          ".range",
          h("i", { style: { left: percent(low), width: percent(high - low) } }),
          rate !== null && h("b", { style: { left: percent(rate) } }),
        ),
      ),
      h("td", rate === null ? "–" : [percent(rate), h("small", ` ${Math.round(low * 100)}–${percent(high)}`)]),
      h("td", String(deaths)),
      h("td", seconds === null ? "–" : `${Math.round(seconds)} s`),
    );
  const headings = [
    h("th", "Bot"),
    h("th", "Wins"),
    h("th", { colspan: 2 }, "Win rate, 95% interval"),
    h("th", "Deaths"),
    h("th", "Wins in"),
  ];
  return h("table.rates", h("thead", h("tr", headings)), h("tbody", Object.entries(profiles).map(row)));
}

// One of the tables that a kit adds to a level's report.
function sheet({ title, about, headings, rows }, level) {
  const row = ([first, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", cell)),
    );
  const heads = headings.map((each) => h("th", each));
  return section(
    level ? `${level.title || level.name}: ${title}` : title,
    null,
    about && h("p.aside", plain(about)),
    rows.length > 0 && h(".wide", h("table.rates", h("thead", h("tr", heads)), h("tbody", rows.map(row)))),
  );
}

function scores({ profiles, limit }) {
  const spread = ({ least, median, most }) => h("td", String(median), least < most && h("small", ` ${least}–${most}`));
  const row = ([name, { runs, survived, score, seconds }]) =>
    h("tr", h("th", { scope: "row" }, label(name)), spread(score), spread(seconds), h("td", `${survived} of ${runs}`));
  const headings = ["Bot", "Median score", "Median seconds", `Survived ${limit} s`].map((each) => h("th", each));
  return h("table.rates", h("thead", h("tr", headings)), h("tbody", Object.entries(profiles).map(row)));
}

// The levels that are played as one, with the first of each, which has the runs, in front.
function regionsOf({ levels, regions }) {
  const named = (name) => levels.find((each) => each.name === name);
  const regionOf = (name) => regions.find((each) => each.includes(name)) ?? [name];
  const firsts = levels.filter(({ name, runs }) => runs && regionOf(name)[0] === name);
  return firsts.map(({ name }) => regionOf(name).map(named).filter(Boolean));
}

function deathsIn({ death_causes: causes }) {
  const died = Object.entries(causes ?? {}).map(([cause, times]) => `${cause} × ${times}`);
  return causes && (died.length > 0 ? `Deaths: ${died.join(", ")}` : "Nobody died.");
}

function room(each) {
  const [came, runs] = each.entered ?? [];
  const words = came === 0 ? "No run came here." : [runs && `${came} of ${runs} runs came here.`, deathsIn(each)];
  return h("li", h("span", each.title || each.name), h("span.aside", [words].flat().filter(Boolean).join(" ")));
}

function level(first, others, isEndless) {
  const { name, title, runs } = first;
  const run = ({ profile, seed, outcome, seconds, score, deaths, replay: path }) => {
    const tally = isEndless ? `a score of ${score}` : count(deaths?.length ?? Number(outcome === "lost"), "death");
    const about = `${title || name}: ${profile} ${seed}, ${outcome} after ${seconds.toFixed(1)} s and ${tally}`;
    const isGood = outcome === "won" || outcome === "survived";
    const time = `${Math.round(seconds)}s`;
    const content = [icon(isGood ? "check" : "close"), isEndless ? `${score} in ${time}` : isGood ? time : outcome];
    return button(content, path && watch(about, path), {
      class: `run ${isGood ? "won" : outcome}`,
      title: about,
      "aria-label": about,
      disabled: !path,
    });
  };
  const rows = [...Map.groupBy(runs, (each) => each.profile)].map(([profile, own]) =>
    h(".bot", h("span", label(profile)), h(".chips", own.map(run))),
  );
  const isRegion = others.length > 0;
  const about = isRegion ? `A run goes on through ${others.length + 1} connected rooms.` : deathsIn(first);
  return h(
    "article.level",
    { key: name },
    h("header", h("h3", `${isRegion ? "From " : ""}${title || name}`), about && h("p.aside", about)),
    rows,
    isRegion && h("ul.rooms", { "aria-label": "Rooms" }, [first, ...others].map(room)),
  );
}

// For a kit that makes one attempt at each level.
function outcome({ name, title, result, reason, replay: path }) {
  const about = `Watch ${title || name}`;
  const link =
    path && button("Watch", watch(title || name, path), { icon: "play", class: "small", "aria-label": about });
  const words = h("p.aside", `${label(result)}: ${plain(reason)}.`);
  return h("article.level", { key: name }, h("header", h("h3", title || name), words, link));
}

function heatmap(src) {
  const state = desk();
  const zoom = button(state.isZoomed ? "Fit" : "Full size", () => update(state, { isZoomed: !state.isZoomed }), {
    class: "small",
  });
  return section(
    "Heatmap",
    zoom,
    h(
      ".heatmap",
      { class: state.isZoomed ? "zoomed" : null },
      h("img", { src, alt: "Each level, with the bots' routes and where they died" }),
    ),
  );
}
