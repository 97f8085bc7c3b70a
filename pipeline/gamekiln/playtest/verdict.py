"""Makes the report from the runs and the proof: won, impossible or unproved, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gamekiln.graph.codes import CANNOT_BE_WON, doubts_the_win
from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.model import Game, Level
from gamekiln.graph.suggest import listing
from gamekiln.playtest.kit import Disproof, Playtester
from gamekiln.playtest.proof import Proof
from gamekiln.playtest.replay import TICKS_PER_SECOND
from gamekiln.playtest.report import HEATMAP, WINNING_REPLAY, ProofSummary, Report, endless_summary
from gamekiln.playtest.runs import Run, by_profile

_DOUBTS = ("W_UNPROVED", "W_UNWINNABLE")


def make_report(
    tester: Playtester, runs: Mapping[str, Sequence[Run]], proof: Proof, audited: Sequence[Diagnostic] = ()
) -> Report:
    """`audited` are the audit's findings, if its verdict was held back for recordings that turned out not to win."""
    game, disproof = tester.game, tester.disproof(runs)
    recorded = {level: file for level, file in proof.route if file}
    settled = {level.path for level in game.levels if level.name in recorded or (recorded and proof.replay)}
    verdicts = [each for each in audited if doubts_the_win(each)]
    if sure := next((each for each in verdicts if each.severity == "error"), None):
        disproof = Disproof(sure.message.removeprefix(CANNOT_BE_WON), sure.path, sure.hint)
    elif disproof and disproof.path in settled:
        disproof = None
    own = {level.name: [run for run in runs[level.name] if run.level == level.name] for level in game.levels}
    everything = [run for each in own.values() for run in each]
    problems = [found for level in game.levels for found in _engine_faults(level, own[level.name])]
    problems += [each for each in tester.findings(runs) if not (each.code in _DOUBTS and each.path in settled)]
    summary, endless = None, endless_summary(everything) if game.settings.endless else None
    if endless:
        reason, disproof = "it is played for a score, so no win is asked for", None
    elif proof.replay:
        seconds, route = round(proof.replay.ticks / TICKS_PER_SECOND, 1), [each.level for each in proof.replay.segments]
        summary = ProofSummary(
            replay=WINNING_REPLAY,
            seconds=seconds,
            levels=route,
            recordings=[file for _, file in proof.route],
            pack=proof.pack,
            engine=proof.engine,
        )
        reason = f"a replay wins it from the title screen in {seconds:g} s, in a fresh engine with no bot"
    elif disproof:
        reason, path, hint, file, line = disproof
        problems.append(
            sure or Diagnostic("error", "E_UNWINNABLE", path, CANNOT_BE_WON + reason, hint, file, line, line and 1)
        )
    else:
        reason = proof.detail
        if not problems:
            problems.append(_unproved(game, proof))
        problems += verdicts
    levels = [tester.level_report(level, runs[level.name]) for level in game.levels]
    return Report(
        game=game.name,
        winnable=True if proof.replay else False if disproof else None,
        reason=reason,
        proof=summary,
        endless=endless,
        recordings=proof.recordings,
        profiles=by_profile(everything) if tester.has_win_rates else {},
        levels=[each.finished_by(recorded[each.name]) if each.name in recorded else each for each in levels],
        regions=[list(region) for region in tester.regions],
        heatmap=HEATMAP,
        diagnostics=proof.warnings + problems,
        notes=[*_credits(proof), *tester.notes()],
    )


def _credits(proof: Proof) -> Iterator[str]:
    """Who finished which level, in a game that has recordings."""
    for file in dict.fromkeys(file for _, file in proof.route if proof.recordings):
        levels = list(dict.fromkeys(level for level, each in proof.route if each == file))
        who, verb = f"The recording {file}" if file else "A bot", "proves" if proof.replay else "finishes"
        yield f"{who} {verb} the level{'s' * bool(levels[1:])} {listing(levels)}."


def _engine_faults(level: Level, runs: Sequence[Run]) -> Iterator[Diagnostic]:
    broken = Counter((run.outcome, run.detail) for run in runs if run.is_broken)
    for (outcome, detail), count in broken.most_common(3):
        verb = "hung" if outcome == "hung" else "failed"
        message = f"the engine {verb} in {count} of {len(runs)} runs of the level {level.name}: {detail}"
        yield error("E_RUNTIME", level.path, message, _hint(outcome == "hung"))


def _unproved(game: Game, proof: Proof) -> Diagnostic:
    if proof.broken:
        return error("E_RUNTIME", "", f"the proof could not be played: {proof.detail}", _hint("hung" in proof.detail))
    last = next((level for level in game.levels if level.name == proof.held_up_in), game.levels[0])
    hint = "win it yourself under `doit watch` and keep the win; build/playtest/report.md tells how far the bots get"
    return warning("W_UNPROVED", last.path, f"the game is not proved winnable: {proof.detail}", hint)


def _hint(hung: bool) -> str:
    if hung:
        return "look for an endless loop in components/; on a slow machine, try `doit playtest --timeout 120`"
    return "mend what the message names, then run `doit playtest` again"
