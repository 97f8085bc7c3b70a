"""Makes the report from the runs and the proof: won, impossible or unproved, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.model import Game, Level
from gamekiln.playtest.kit import Playtester
from gamekiln.playtest.proof import Proof
from gamekiln.playtest.replay import TICKS_PER_SECOND
from gamekiln.playtest.report import HEATMAP, WINNING_REPLAY, ProofSummary, Report, endless_summary
from gamekiln.playtest.runs import Run, by_profile


def make_report(tester: Playtester, runs: Mapping[str, Sequence[Run]], proof: Proof) -> Report:
    game, disproof = tester.game, tester.disproof(runs)
    everything = [run for level in game.levels for run in runs[level.name]]
    problems = [found for level in game.levels for found in _engine_faults(level, runs[level.name])]
    problems += tester.findings(runs)
    summary, endless = None, endless_summary(everything) if game.settings.endless else None
    if endless:
        reason, disproof = "it is played for a score, so no win is asked for", None
    elif proof.replay:
        seconds, route = round(proof.replay.ticks / TICKS_PER_SECOND, 1), [each.level for each in proof.replay.segments]
        summary = ProofSummary(
            replay=WINNING_REPLAY, seconds=seconds, levels=route, pack=proof.pack, engine=proof.engine
        )
        reason = f"a replay wins it from the title screen in {seconds:g} s, in a fresh engine with no bot"
    elif disproof:
        reason, path, hint, file, line = disproof
        message = f"the game cannot be won: {reason}"
        problems.append(Diagnostic("error", "E_UNWINNABLE", path, message, hint, file, line, line and 1))
    else:
        reason = proof.detail
        if not problems:
            problems.append(_unproved(game, proof))
    return Report(
        game=game.name,
        winnable=True if proof.replay else False if disproof else None,
        reason=reason,
        proof=summary,
        endless=endless,
        profiles=by_profile(everything) if tester.has_win_rates else {},
        levels=[tester.level_report(level, runs[level.name]) for level in game.levels],
        heatmap=HEATMAP,
        diagnostics=problems,
        notes=tester.notes(),
    )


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
