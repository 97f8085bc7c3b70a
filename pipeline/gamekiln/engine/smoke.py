"""The `smoke` stage: one short headless run through every level and entity, with its errors as diagnostics."""

from collections.abc import Callable

from gamekiln.engine import smoke_engine
from gamekiln.engine.blame import log_diagnostics, unfinished
from gamekiln.engine.log import runtime_reports
from gamekiln.engine.pack import read_pack
from gamekiln.engine.toolchain import Godot
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Game

_BASE_SECONDS = 20
_SECONDS_PER_PLACEMENT = 0.02
_SECONDS_PER_CELL = 1e-4


def smoke(godot: Godot, pack: bytes, game: Game, cancelled: Callable[[], bool] | None = None) -> list[Diagnostic]:
    """A run that is cancelled finds nothing; the caller knows that it asked for that."""
    limit, pack_files = time_limit(game), read_pack(pack)
    engine = smoke_engine.take(godot.command, pack_files) or smoke_engine.SmokeEngine(godot.command, pack, game.kit)
    run = engine.run(pack, limit, cancelled)
    if run.cancelled:
        return []
    finished = any(report["type"] == "finished" for report in runtime_reports(run.log))
    found = log_diagnostics(run.log, game, pack_files)
    return found if found or finished else [unfinished(run, game, f"its test run had not ended after {limit:.0f} s")]


def time_limit(game: Game) -> float:
    """Far more than a sound game needs, even on a busy machine."""
    return _BASE_SECONDS + sum(
        1 + len(level.placements) * _SECONDS_PER_PLACEMENT + sum(map(len, level.rows)) * _SECONDS_PER_CELL
        for level in game.levels
    )
