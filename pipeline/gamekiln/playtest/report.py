"""report.json: the verdict, the win rates, and what happened where. Its paths are relative to its own folder."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.model import Game, Level, Resolved
from gamekiln.playtest.proof import Proof
from gamekiln.playtest.replay import TICKS_PER_SECOND
from gamekiln.playtest.runs import Death, GivenUp, MissedJump, Outcome, Pickup, Run, Spot
from gamekiln.playtest.tallies import Place, Tally, by_profile, is_broken, places

WINNING_REPLAY = "replays/win.json"
HEATMAP = "heatmap.png"


class RunSummary(Resolved):
    profile: str
    seed: int
    outcome: Outcome
    detail: str
    seconds: float
    score: int
    jumps: int
    deaths: tuple[Death, ...]
    hits: tuple[Death, ...]
    missed_jumps: tuple[MissedJump, ...]
    stuck: tuple[Spot, ...]
    pickups: tuple[Pickup, ...]
    given_up: tuple[GivenUp, ...]
    replay: str | None


class LevelReport(Resolved):
    name: str
    title: str
    profiles: dict[str, Tally]
    death_causes: dict[str, int]
    deaths: list[Place]
    missed_jumps: list[Place]
    stuck: list[Place]
    given_up: list[Place]
    pickups: dict[str, int]
    runs: list[RunSummary]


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
    levels: list[LevelReport]
    heatmap: str | None
    diagnostics: list[Diagnostic]

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=1).encode() + b"\n"


def replay_path(run: Run) -> str:
    return f"replays/{run.level}.{run.profile}.{run.seed}.json"


def make_report(game: Game, runs: Mapping[str, Sequence[Run]], proof: Proof, disproof: str = "") -> Report:
    """`disproof` is the reason why the game cannot be won, if there is a sure one."""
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
        reason = disproof
        hint = 'add a rule that does "win()"; an endless game can go out with `doit share --unproved`'
        problems.append(error("E_UNWINNABLE", "rules", f"the game cannot be won: {disproof}", hint))
    else:
        reason = proof.detail
        if not problems:
            problems.append(_unproved(game, proof))
    return Report(
        game=game.name,
        winnable=True if proof.replay else False if disproof else None,
        reason=reason,
        proof=summary,
        profiles=by_profile(everything),
        levels=[_level_report(level, runs[level.name], game.settings.tile_size) for level in game.levels],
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


def _level_report(level: Level, runs: Sequence[Run], tile_size: int) -> LevelReport:
    deaths = [(death.cause, death) for run in runs for death in run.deaths]
    missed = (("late" if jump.late else "short", jump) for run in runs for jump in run.missed_jumps)
    return LevelReport(
        name=level.name,
        title=level.title,
        profiles=by_profile(runs),
        death_causes=dict(Counter(cause for cause, _ in deaths).most_common()),
        deaths=places(deaths, tile_size),
        missed_jumps=places(missed, tile_size),
        stuck=places(((run.profile, spot) for run in runs for spot in run.stuck), tile_size),
        given_up=places(((target.entity, target) for run in runs for target in run.given_up), tile_size),
        pickups=dict(Counter(pickup.entity for run in runs for pickup in run.pickups).most_common()),
        runs=[_summary(run) for run in runs],
    )


def _summary(run: Run) -> RunSummary:
    shared = {name: getattr(run, name) for name in RunSummary.model_fields.keys() & Run.model_fields.keys()}
    return RunSummary(**shared, seconds=round(run.seconds, 2), replay=replay_path(run) if run.inputs else None)


def _engine_faults(level: Level, runs: Sequence[Run]) -> Iterator[Diagnostic]:
    broken = Counter((run.outcome, run.detail) for run in runs if is_broken(run))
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
