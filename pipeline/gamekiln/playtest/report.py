"""report.json and report.md: the verdict, the win rates, and the kit's account of each level.

Paths are relative to the report's own folder.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from pydantic import ConfigDict, SerializeAsAny

from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.model import Game, Level, Resolved
from gamekiln.playtest.kit import Playtester
from gamekiln.playtest.proof import Proof
from gamekiln.playtest.replay import TICKS_PER_SECOND
from gamekiln.playtest.runs import Run, Tally, by_profile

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

    def markdown(self, alone: bool) -> Iterable[str]:
        return ()


class ProofSummary(Resolved):
    replay: str
    seconds: float
    levels: list[str]
    pack: str = ""
    engine: str = ""


class Report(Resolved):
    format: Literal[1] = 1
    game: str | None
    winnable: bool | None
    reason: str
    proof: ProofSummary | None
    profiles: dict[str, Tally]
    """Over every level: a run is one bot's try at one level."""
    levels: list[SerializeAsAny[LevelReport]]
    heatmap: str | None
    diagnostics: list[Diagnostic]

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=1).encode() + b"\n"


def replay_path(run: Run) -> str:
    return f"replays/{run.level}.{run.profile}.{run.seed}.json"


def make_report(tester: Playtester, runs: Mapping[str, Sequence[Run]], proof: Proof) -> Report:
    game, disproof = tester.game, tester.disproof(runs)
    everything = [run for level in game.levels for run in runs[level.name]]
    problems = [found for level in game.levels for found in _engine_faults(level, runs[level.name])]
    summary = None
    if proof.replay:
        seconds, route = round(proof.replay.ticks / TICKS_PER_SECOND, 1), [each.level for each in proof.replay.segments]
        summary = ProofSummary(
            replay=WINNING_REPLAY, seconds=seconds, levels=route, pack=proof.pack, engine=proof.engine
        )
        reason = f"a replay wins it from the title screen in {seconds:g} s, in a fresh engine with no bot"
    elif disproof:
        reason = disproof.reason
        problems.append(error("E_UNWINNABLE", disproof.path, f"the game cannot be won: {reason}", disproof.hint))
    else:
        reason = proof.detail
        if not problems:
            problems.append(_unproved(game, proof))
    return Report(
        game=game.name,
        winnable=True if proof.replay else False if disproof else None,
        reason=reason,
        proof=summary,
        profiles=by_profile(everything) if tester.has_win_rates else {},
        levels=[tester.level_report(level, runs[level.name]) for level in game.levels],
        heatmap=HEATMAP,
        diagnostics=problems,
    )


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
        f"**{VERDICTS[report.winnable]}**: {literal(report.reason)}.",
    ]
    if report.proof:
        blocks.append(f"Watch it: `doit play --replay build/playtest/{report.proof.replay}`")
    if report.diagnostics:
        blocks.append(
            "\n".join(literal(f"- {each.severity} {each.code}: {each.message}") for each in report.diagnostics)
        )
    if report.levels and report.profiles:
        blocks += [rates_table(report.profiles), "A run is one bot's try at one level, with all of the game's lives."]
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


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def _engine_faults(level: Level, runs: Sequence[Run]) -> Iterator[Diagnostic]:
    broken = Counter((run.outcome, run.detail) for run in runs if run.is_broken)
    for (outcome, detail), count in broken.most_common(3):
        verb = "hung" if outcome == "hung" else "failed"
        message = f"the engine {verb} in {count} of {len(runs)} runs of the level {level.name}: {detail}"
        yield error("E_RUNTIME", level.path, message, _hint(outcome == "hung"))


def _unproved(game: Game, proof: Proof) -> Diagnostic:
    if proof.broken:
        return error("E_RUNTIME", "", f"the proof could not be played: {proof.detail}", _hint("hung" in proof.detail))
    last = next((level for level in reversed(game.levels) if level.name in proof.starts), game.levels[0])
    hint = "see where the bots stop in build/playtest/heatmap.png, or watch one with `doit play --replay FILE`"
    return warning("W_UNPROVED", last.path, f"the game is not proved winnable: {proof.detail}", hint)


def _hint(hung: bool) -> str:
    if hung:
        return "look for an endless loop in components/; on a slow machine, try `doit playtest --timeout 120`"
    return "mend what the message names, then run `doit playtest` again"
