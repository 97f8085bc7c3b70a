"""The game as it is with one check's overrides, built in memory. Nothing is written, in build/ or anywhere else."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gamekiln.engine.pack import write_pack
from gamekiln.engine.project import project_files
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error, has_errors
from gamekiln.graph.jsonc import line_and_column
from gamekiln.graph.model import Game
from gamekiln.graph.text import Document
from gamekiln.kits.registry import kit_of
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs
from gamekiln.tasks.generating import generator_runner
from gamekiln.tasks.slices import asset_slices
from gamekiln.tasks.stages import levels, models, sfx, sprites
from gamekiln.tasks.stages.validate import validate_sources
from gamekiln.tasks.work import ASSETS, GameChangedError, Work

_MOST_KEPT = 8
_MAKERS = {"sfx": sfx.make, "sprites": sprites.make, "models": models.make, "levels": levels.make}


class Variant(NamedTuple):
    game: Game
    pack: bytes


_kept: dict[tuple[Path, str], tuple[Variant, dict[str, str]]] = {}
"""With all that was read to make each, so that checks with equal overrides build the game once."""


def overridden(work: Work, patch: Document) -> Variant:
    """The audit is not asked, since a game that cannot be won is often the point. Errors are at the check's lines."""
    key = work.folder.root, json.dumps(patch.value)
    variant, inputs = _kept.pop(key, (None, {}))
    if variant is None or any(work.folder.answer(question) != answer for question, answer in inputs.items()):
        apart = replace(work)
        try:
            variant = _build(apart, patch)
        finally:  # What a failure read is what watch waits on.
            inputs = apart.inputs
            _depend(work, inputs)
            work.notes += apart.notes
        if apart.diagnostics:  # They are at this check's lines, so another check must find its own.
            work.diagnostics += apart.diagnostics
            return variant
    _depend(work, inputs)
    _kept[key] = variant, inputs
    for oldest in list(_kept)[:-_MOST_KEPT]:
        _kept.pop(oldest, None)
    return variant


def _depend(work: Work, inputs: dict[str, str]) -> None:
    for question, answer in inputs.items():
        work.depend_on(question, answer)


def _build(work: Work, patch: Document) -> Variant:
    with generator_runner(work) as runner:
        game, found = validate_sources(work, runner, on_top=patch, audited=False)
    try:
        if game is None or has_errors(found):
            raise DiagnosticError(found)
        work.depend_on(f"library:game:{game.kit}")
        project = project_files(game, _assets(work, game), work.files, kit_of(game).scenes())
    except GameChangedError:
        raise
    except GamekilnError as problem:
        unplaced = [error("E_ASSET", "", problem.message, problem.hint)]
        found = problem.diagnostics if isinstance(problem, DiagnosticError) else unplaced
        raise DiagnosticError(_in_check(each, patch) for each in found if each.severity == "error") from None
    work.diagnostics[:] = [each for each in (*found, *work.diagnostics) if each.file == patch.file]
    return Variant(game, write_pack(project))


def _assets(work: Work, game: Game) -> Outputs:
    """Those of the game itself where the overrides leave a slice as it was, and else new ones."""
    assets: Outputs = {}
    for stage, slices in asset_slices(game).items():
        work.depend_on(f"made:{stage}")
        for part, given in slices.items():
            record = work.folder.record(stage, part)
            if record and part in work.folder.parts(stage) and json.loads(record.slice_json) == given:
                made = (path for path in record.outputs if path.startswith(ASSETS))
                assets |= {path.removeprefix(ASSETS): work.require(path) for path in made}
            else:
                assets |= _MAKERS[stage](work, part, given)
    return dict(sorted(assets.items()))


def _in_check(found: Diagnostic, patch: Document) -> Diagnostic:
    """The game builds without the overrides, so they are the cause of an error in any other file too."""
    if found.file == patch.file:
        return found
    assert patch.root
    place = f" in {found.file}, line {found.line}" if found.file and found.line else ""
    line, column = line_and_column(patch.decoded.text, patch.root.head)
    message = f"with these overrides the game has an error{place}: {found.message}"
    return replace(found, path="overrides", message=message, file=patch.file, line=line, column=column)
