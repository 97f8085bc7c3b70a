"""Answers a check that asks a bot or the audit, and notes all that the answers rest on beside the pack."""

from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.model import Game
from gamekiln.playtest.checks import Check, placed
from gamekiln.playtest.own_wins import read_recordings
from gamekiln.playtest.questions import Answer, Asker, read_claims
from gamekiln.tasks.playing import playtester
from gamekiln.tasks.tools import godot_for
from gamekiln.tasks.work import Work


def ask(work: Work, check: Check, game: Game, pack: bytes) -> list[Answer]:
    tester = playtester(work, game)
    claims, problems = read_claims(check.document.value, tester, check.level)
    if problems:
        raise DiagnosticError(placed(check.document, each) for each in problems)
    work.depend_on(f"library:play:{game.kit}")
    recordings = {each.file: each.replay for each in read_recordings(work.files, game)[0]}
    asker = Asker(tester, check.level, check.start, recordings)
    return asker.answers(claims, pack, godot_for(work).command, work.cancelled)
