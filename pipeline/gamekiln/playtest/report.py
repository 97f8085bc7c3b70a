"""report.json and report.md: the verdict, the win rates, and the kit's account of each level.

Paths are relative to the report's own folder.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Self

from pydantic import ConfigDict, Field, SerializeAsAny

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Resolved
from gamekiln.playtest.runs import Run, Spread, Survival, Tally, best_run, by_profile, survival_by_profile

WINNING_REPLAY = "replays/win.json"
HEATMAP = "heatmap.png"
VERDICTS = {True: "Proved winnable", False: "Cannot be won", None: "Not proved winnable"}


class LevelReport(Resolved):
    """A kit adds its own fields, and gives the level's paragraphs in report.md."""

    model_config = ConfigDict(extra="allow")

    name: str
    title: str

    @property
    def label(self) -> str:
        return f"{self.title} ({self.name})" if self.title else self.name

    def finished_by(self, file: str) -> Self:
        """The same, now that a recording has finished the level."""
        return self

    def markdown(self, alone: bool) -> Iterable[str]:
        return ()


class Sheet(Resolved):
    """A table in a level's report. The studio shows those under its `sheets`."""

    title: str
    about: str = ""
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()

    def markdown(self, depth: int) -> Iterable[str]:
        yield f"{'#' * depth} {literal(self.title)}"
        yield from [literal(self.about)] * bool(self.about)
        yield from [table(self.headings, ([*map(literal, row)] for row in self.rows))] * bool(self.rows)


class RunSummary(Resolved):
    profile: str
    seed: int
    outcome: str
    detail: str
    seconds: float
    score: int
    replay: str | None


class ProofSummary(Resolved):
    replay: str
    seconds: float
    levels: list[str]
    recordings: list[str | None] = Field(default_factory=list)
    """For each of the levels, the file that proved it, or `None` if a bot did."""
    pack: str = ""
    engine: str = ""


class Astray(Resolved):
    level: str
    tick: int | None
    """From the start of the level. `None` if the engine failed."""
    detail: str


class RecordingReport(Resolved):
    file: str
    levels: list[str]
    """Those that it finished on the way to the win, or as far as the search got."""
    astray: list[Astray]


class BestRun(Resolved):
    level: str
    profile: str
    seed: int
    score: int
    seconds: float
    replay: str


class Endless(Resolved):
    limit: int
    """Seconds after which a run was stopped."""
    best: BestRun | None
    profiles: dict[str, Survival]


class Report(Resolved):
    format: Literal[1] = 1
    game: str | None
    winnable: bool | None
    reason: str
    proof: ProofSummary | None
    endless: Endless | None = None
    """What takes the place of a verdict in a game that has no end."""
    recordings: list[RecordingReport] = Field(default_factory=list)
    profiles: dict[str, Tally]
    """Over every level: a run is one bot's try at one level, or at one region."""
    levels: list[SerializeAsAny[LevelReport]]
    regions: list[list[str]] = Field(default_factory=list)
    """Levels that are played as one. The first of each has the runs."""
    heatmap: str | None
    diagnostics: list[Diagnostic]
    notes: list[str] = Field(default_factory=list)
    """Which recording proves which level, and what the playtest leaves out."""

    @property
    def verdict(self) -> str:
        return "Endless" if self.endless else VERDICTS[self.winnable]

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=1).encode() + b"\n"


def replay_path(run: Run) -> str:
    return f"replays/{run.level}.{run.profile}.{run.seed}.json"


def endless_summary(runs: Sequence[Run]) -> Endless:
    """A level that every run gets through, such as a lead-in, says nothing about survival."""
    unfinished = {run.level for run in runs if not run.won}
    runs = [run for run in runs if run.level in unfinished] or runs
    run, best = best_run(runs), None
    if run:
        told = run.model_dump(include={"level", "profile", "seed", "score"})
        best = BestRun(**told, seconds=round(run.seconds, 1), replay=replay_path(run))
    return Endless(limit=runs[0].limit, best=best, profiles=survival_by_profile(runs))


def unplayed_report(winnable: Literal[False] | None, reason: str, diagnostics: list[Diagnostic]) -> Report:
    """For a game that did not get as far as the bots."""
    return Report(
        game=None,
        winnable=winnable,
        reason=reason,
        proof=None,
        profiles=by_profile([]),
        levels=[],
        heatmap=None,
        diagnostics=diagnostics,
    )


def report_markdown(report: Report) -> bytes:
    blocks = [
        f"# Playtest of {literal(report.game)}" if report.game else "# Playtest",
        f"**{report.verdict}**: {literal(report.reason)}.",
    ]
    if report.proof:
        blocks.append(f"Watch it: `doit play --replay build/playtest/{report.proof.replay}`")
    if best := report.endless and report.endless.best:
        run = f"{best.profile} scored {best.score} in {best.seconds:g} s"
        blocks.append(f"Watch the best run, in which the {run}: `doit play --replay build/playtest/{best.replay}`")
    blocks += map(literal, report.notes)
    if report.diagnostics:
        blocks.append(
            "\n".join(literal(f"- {each.severity} {each.code}: {each.message}") for each in report.diagnostics)
        )
    if report.endless:
        limit = f"One that is still going after {report.endless.limit} s is stopped there, and has survived."
        blocks += [survival_table(report.endless.profiles), f"A run is one bot's try at one level. {limit}"]
    elif report.levels and report.profiles:
        played = "one level" + " or one set of connected rooms" * bool(report.regions)
        blocks += [rates_table(report.profiles), f"A run is one bot's try at {played}, with all of the game's lives."]
    if report.heatmap:
        blocks.append(f"![Routes{' and deaths' * bool(report.profiles)}]({report.heatmap})")
    for level in report.levels:
        blocks += level.markdown(alone=len(report.levels) == 1)
    return ("\n\n".join(blocks) + "\n").encode()


def literal(text: str) -> str:
    """Text that Markdown shows as it is, on one line."""
    return re.sub(r"[\\`*_\[\]<>|&~#]", r"\\\g<0>", " ".join(text.split()))


def win_rate(tally: Tally) -> str:
    if tally.win_rate is None:
        return "no runs"
    low, high = tally.interval
    return f"{tally.wins}/{tally.runs} ({low * 100:.0f}-{high:.0%})"


def rates_table(profiles: Mapping[str, Tally]) -> str:
    rows = (
        (
            name,
            "-" if each.win_rate is None else f"{each.win_rate:.0%}",
            win_rate(each),
            each.deaths,
            each.seconds_to_win or "-",
        )
        for name, each in profiles.items()
    )
    return table(("Bot", "Win rate", "Wins/runs (95% interval)", "Deaths", "Seconds to win"), rows)


def survival_in_brief(each: Survival) -> str:
    """The medians."""
    survived = f" ({each.survived}/{each.runs} survived)" * bool(each.survived)
    return f"{_figure(each.score.median)} in {each.seconds.median:g} s{survived}"


def survival_table(profiles: Mapping[str, Survival]) -> str:
    def spread(of: Spread) -> str:
        return _figure(of.median) + f" ({_figure(of.least)} to {_figure(of.most)})" * (of.least < of.most)

    rows = ((name, spread(x.score), spread(x.seconds), f"{x.survived}/{x.runs}") for name, x in profiles.items())
    return table(("Bot", "Median score (range)", "Median seconds (range)", "Survived to the limit"), rows)


def _figure(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
