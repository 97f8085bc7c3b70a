"""The `smoke` stage: one short headless run through every level and entity, with its errors as diagnostics."""

from collections.abc import Callable

from gamekiln.engine import smoke_engine
from gamekiln.engine.blame import CODE, log_diagnostics
from gamekiln.engine.log import runtime_reports
from gamekiln.engine.pack import read_pack
from gamekiln.engine.process import Finished
from gamekiln.engine.toolchain import Godot
from gamekiln.graph.diagnostics import Diagnostic, error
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
    return found if found or finished else [_unfinished(run, game, limit)]


def time_limit(game: Game) -> float:
    """Far more than a sound game needs, even on a busy machine."""
    return _BASE_SECONDS + sum(
        1 + len(level.placements) * _SECONDS_PER_PLACEMENT + sum(map(len, level.rows)) * _SECONDS_PER_CELL
        for level in game.levels
    )


def _unfinished(run: Finished, game: Game, limit: float) -> Diagnostic:
    suspects = ", ".join(sorted(game.scripts.values()))
    hint = f"look for an endless loop, or a call to quit(), in {suspects}" if suspects else "run `gamekiln doctor`"
    if run.timed_out:
        hint = hint if suspects else "look for components or rules that create entities by the thousand"
        return error(CODE, "", f"the game hung: its test run had not ended after {limit:.0f} s", hint)
    if run.flooded:
        return error(CODE, "", "the game was stopped because it printed without end", hint)
    last = next((line.strip()[:200] for line in reversed(run.log.split("\n")) if line.strip()), "nothing")
    message = f"Godot stopped early, with exit code {run.returncode}; the last thing it printed was: {last}"
    return error(CODE, "", message, hint)
