"""The game as it is not stored: started from a chosen cell, or with strokes that are only on the page."""

from pathlib import Path

from gamekiln.design.folder import graph_of
from gamekiln.engine.pack import write_pack
from gamekiln.engine.project import project_files
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.model import Game
from gamekiln.kits.registry import kit_of
from gamekiln.live.builds import Build
from gamekiln.playtest.engine_run import with_player
from gamekiln.playtest.replay import Carried, Replay, Segment
from gamekiln.studio.grids import Run, painted
from gamekiln.studio.guard import Body, Refusal
from gamekiln.studio.sources import PendingFiles, Sources
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate


class Unsaved(Body):
    level: str
    runs: list[Run]


def reach(sources: Sources, wish: Unsaved) -> tuple[str, ...]:
    """The audit is not asked, since a map that it refuses is just the one that needs looking at."""
    draft = painted(sources, wish.level, wish.runs)
    files = PendingFiles(sources.files.root, draft.outputs())
    name, text = graph_of(files)
    game, found = validate(files, name, graph_text=text, run_generators=True, audited=False)
    if game is None:
        raise DiagnosticError(found)
    level = next(each for each in game.levels if each.name == wish.level)
    return kit_of(game).playtester(game, files).reachable_area(level)


def started_at(build: Build | None, name: str, column: int, row: int) -> Game:
    """The last good build, with the player of that level in that cell."""
    level = next((each for each in build.game.levels if each.name == name), None) if build else None
    if build is None or level is None:
        raise Refusal(404, "no such level has been built")
    game = build.game
    if not (row < len(level.rows) and column < len(level.rows[row])) or game.terrain[level.rows[row][column]].is_wall:
        raise GamekilnError("the player cannot stand there", "choose a free cell of the map")
    moved = kit_of(game).editor().starting_at(game, level, column, row)
    return game.model_copy(update={"levels": tuple(moved if each is level else each for each in game.levels)})


def pack_of(folder: Path, game: Game, level: str) -> bytes:
    """It starts in that level. Nothing is written."""
    root = folder / "build/assets"
    assets = {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(root.rglob("*.*"))}
    pack = write_pack(project_files(game, assets, Files(folder), kit_of(game).scenes()))
    start = Replay(segments=(Segment(level=level, inputs=()),), start=Carried())
    return with_player(pack, {"replay.json": start.for_engine()}, ["hand_over.gd"])
