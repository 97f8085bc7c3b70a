// The playtester and the tuner: the verdict, the win rates, the heatmap, and every run to watch.
import { gameUrl, gameView, post, project, refresh } from "../core/api.js";
import { h } from "../core/dom.js";
import { memory, route, update } from "../core/state.js";
import { count, label, message, percent } from "../core/words.js";
import { button, busy, dialog, empty, loaded, notice, problemList, refusal, section } from "../parts/common.js";
import { isRunning, jobPanel } from "../parts/job.js";
import { icon, pixelText } from "../parts/pixels.js";

const VERDICTS = { true: ["won", "Proved winnable"], false: ["lost", "Cannot be won"], null: ["open", "Not proved"] };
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
    isBusy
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
      !isSummedUp(project().job, gameView("report").data?.report) && jobPanel(),
      loaded(gameView("report"), (view) => (view.report ? report(view) : none())),
    ),
    state.replay && replay(state),
  );
}

// The report says all that there is to say of it.
function isSummedUp(job, report) {
  const isReported = ({ message }) => report?.diagnostics.some((each) => each.message === message);
  return job?.state === "failed"
    ? job.problems.every(isReported)
    : job?.state === "done" && job.steps.at(-1) !== "tune";
}

function watch(title, path) {
  return () => update(desk(), { replay: { title, name: path.split("/").at(-1) } });
}

function replay(state) {
  const src = gameUrl(`replays/${encodeURIComponent(state.replay.name)}/`);
  const close = () => update(state, { replay: null });
  const onload = ({ target }) =>
    target.contentWindow.addEventListener("keydown", (event) => event.key === "Escape" && close(), { capture: true });
  return dialog(state.replay.title, close, "replay", h("iframe", { src, title: "Replay", allow: "autoplay", onload }));
}

function report({ report: found, version, is_stale: isStale }) {
  const [kind, title] = found.endless ? ["won", "Endless"] : VERDICTS[found.winnable];
  const [shown, name] = found.endless ? [found.endless.best, "best run"] : [found.proof, "proof"];
  const proof = shown && button(`Watch the ${name}`, watch(`The ${name}`, shown.replay), { icon: "play" });
  // The playtest of a broken game is always out of date, though nothing has changed.
  const isStillBroken = found.levels.length === 0 && project().status === "broken";
  return [
    isStale &&
      !isStillBroken &&
      notice("warning", "The game has changed since this playtest, so its replays may go astray. Run it again."),
    h(
      ".report",
      h(
        ".figures",
        h(
          `section.verdict.${kind}`,
          { "aria-label": "Verdict" },
          h("h2", pixelText(title, 3)),
          proof,
          h("p", message(found.reason)),
          (found.notes ?? []).map((note) => h("p", note)),
        ),
        problemList(found.diagnostics),
        (found.endless || Object.keys(found.profiles).length > 0) && found.levels.length > 0 && [
          found.endless ? scores(found.endless) : rates(found.profiles),
          section(
            "Runs",
            h("p.aside", "Click one to watch it."),
            found.levels.map((each) => level(each, Boolean(found.endless))),
          ),
        ],
        found.levels.some((each) => each.reason) && section("Levels", null, found.levels.map(outcome)),
      ),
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

function scores({ profiles, limit }) {
  const spread = ({ least, median, most }) => h("td", String(median), least < most && h("small", ` ${least}–${most}`));
  const row = ([name, { runs, survived, score, seconds }]) =>
    h("tr", h("th", { scope: "row" }, label(name)), spread(score), spread(seconds), h("td", `${survived} of ${runs}`));
  const headings = ["Bot", "Median score", "Median seconds", `Survived ${limit} s`].map((each) => h("th", each));
  return h("table.rates", h("thead", h("tr", headings)), h("tbody", Object.entries(profiles).map(row)));
}

function level({ name, title, runs, death_causes: causes }, isEndless) {
  const run = ({ profile, seed, outcome, seconds, score, deaths, replay: path }) => {
    const tally = isEndless ? `a score of ${score}` : count(deaths.length, "death");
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
  const died = Object.entries(causes ?? {})
    .map(([cause, times]) => `${cause} × ${times}`)
    .join(", ");
  return h(
    "article.level",
    { key: name },
    h("header", h("h3", title || name), causes && h("p.aside", died ? `Deaths: ${died}` : "Nobody died.")),
    rows,
  );
}

// For a kit that makes one attempt at each level.
function outcome({ name, title, result, reason, replay: path }) {
  const about = `Watch ${title || name}`;
  const link = path && button("Watch", watch(title || name, path), { icon: "play", class: "small", "aria-label": about });
  const words = h("p.aside", `${label(result)}: ${reason}.`);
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
