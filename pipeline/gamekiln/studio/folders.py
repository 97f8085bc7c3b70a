"""Renaming, copying and deleting games. Nothing is erased: a deleted game's folder moves to the workspace's trash."""

import itertools
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import Field, TypeAdapter, ValidationError

from gamekiln.graph.patches import OVERRIDES
from gamekiln.live.game import LiveGame
from gamekiln.live.waiting import in_thread
from gamekiln.studio.guard import Body, Refusal, inside
from gamekiln.studio.overrides import overridden
from gamekiln.studio.sources import Edit, Sources, Stored
from gamekiln.studio.state import Studio, up_to_date
from gamekiln.system.atomic import partial_path, rename, write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import lies_inside, names_in, portable
from gamekiln.tasks.pipeline import BUILD
from gamekiln.tasks.workspace import GAMES

TRASH = ".trash"
_FORMER_NAMES = "renamed.json"
_NAMES = TypeAdapter(dict[str, str])
_LONGEST_NAME = 48


@dataclass(frozen=True)
class Deleted:
    id: str
    """Its folder in the trash: a number, a dot, and the name that it had."""
    name: str


class Rename(Body):
    name: str


class Retitle(Edit):
    title: str = Field(max_length=200)


class Restore(Body):
    id: str


def free_name(top: Path, wanted: str, own: str = "") -> str:
    """`wanted`, if a new folder can be called that. A game may change the letter case of its `own` name."""
    name = wanted.strip()
    is_plain = name[:1].isalnum() and name.replace("-", "").replace("_", "").isalnum() and len(name) <= _LONGEST_NAME
    if not is_plain or portable(name) != name:
        raise GamekilnError(f"{name!r} cannot name a game's folder", "use up to 48 letters, digits, - and _")
    if name.casefold() in _taken(top, own):
        raise GamekilnError(f"{GAMES}/{name} exists already", "choose another name")
    return name


def numbered_name(top: Path, stem: str) -> str:
    taken = _taken(top)
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name.casefold() not in taken)


def deleted(top: Path) -> list[Deleted]:
    """The latest first."""
    return [Deleted(f"{number}.{name}", name) for number, name in sorted(_in_trash(top), reverse=True)]


def former_names(top: Path) -> dict[str, str]:
    with suppress(OSError, ValidationError):
        return _NAMES.validate_json((top / TRASH / _FORMER_NAMES).read_bytes())
    return {}


def retitle(sources: Sources, wish: Retitle) -> Stored:
    if not (title := wish.title.strip()):
        raise GamekilnError("a game needs a title")
    sources.label = f"Call the game {title}"
    return sources.store({OVERRIDES: overridden(sources, ("name",), title)})


async def rename_game(studio: Studio, game: LiveGame, wish: Rename) -> str:
    top = _workspace(studio)
    name = free_name(top, wish.name, game.name)
    if name != game.name:
        former = former_names(top)
        former.pop(game.name, None)
        trash = _trash(top)
        await _move(studio, game, top / GAMES / name)
        write_atomic(trash / _FORMER_NAMES, _NAMES.dump_json(former | {name: game.name}, indent=1))
    return name


async def copy_game(studio: Studio, game: LiveGame) -> str:
    """It is put together under a hidden name, so that the watcher never sees half of it."""
    top = _workspace(studio)
    staged = Path(partial_path(inside(top, game.folder)))

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name == "__pycache__" or Path(folder, name) == game.folder / BUILD]

    try:
        await in_thread(partial(shutil.copytree, game.folder, staged, symlinks=True, ignore=left_out))
        name = numbered_name(top, f"{game.name[:40]}-copy")
        rename(staged, top / GAMES / name)
    finally:
        shutil.rmtree(staged, ignore_errors=True)
    studio.hub.find_games()
    return name


async def delete_game(studio: Studio, game: LiveGame) -> None:
    top = _workspace(studio)
    number = max((number for number, _ in _in_trash(top)), default=0) + 1
    await _move(studio, game, _trash(top) / f"{number}.{game.name}")


def restore_game(studio: Studio, wish: Restore) -> str:
    """Under a numbered name, if its own has been taken meanwhile."""
    top = _workspace(studio)
    for each in deleted(top):
        if each.id == wish.id:
            name = numbered_name(top, each.name)
            target = inside(top, top / GAMES / name)
            target.parent.mkdir(exist_ok=True)
            rename(inside(top, top / TRASH / each.id), target)
            studio.hub.find_games()
            return name
    raise Refusal(404, "that game is no longer among the deleted ones")


async def _move(studio: Studio, game: LiveGame, target: Path) -> None:
    """Nothing may be building it, or its old folder would be made again."""
    hub = studio.hub
    inside(hub.folder, game.folder)
    await studio.jobs.stop(game)
    await up_to_date(game)
    for other in [each for each in hub.games.values() if each is not game]:
        if any(lies_inside(game.folder, Path(folder)) for folder in other.builder.inputs.folders()):
            raise GamekilnError(f"{other.name} uses files of {game.name}, and would break", "make a copy instead")
    if hub.games.get(game.name) is not game:
        raise Refusal(404, f"{game.name} has been moved meanwhile")
    hub.forget(game.name)
    try:
        rename(game.folder, target)
    finally:
        hub.find_games()


def _workspace(studio: Studio) -> Path:
    if not studio.hub.is_workspace:
        raise GamekilnError("this folder is one game", "start the studio in an empty folder or a workspace")
    return studio.hub.folder


def _taken(top: Path, own: str = "") -> set[str]:
    return {name.casefold() for name in names_in(str(top / GAMES), ()) if name != own}


def _trash(top: Path) -> Path:
    trash = inside(top, top / TRASH)
    if not (trash / ".gitignore").exists():
        write_atomic(trash / ".gitignore", b"*\n")
    return trash


def _in_trash(top: Path) -> Iterator[tuple[int, str]]:
    for entry in names_in(str(top / TRASH), ()):
        number, _, name = entry.partition(".")
        if number.isascii() and number.isdecimal() and name:
            yield int(number), name
