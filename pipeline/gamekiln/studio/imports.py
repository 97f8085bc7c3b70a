"""Files dropped on the Artist's desk: they are copied into assets/, and overrides.json points at them."""

import base64
import binascii
import itertools
import posixpath
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Literal

from pydantic import Field

from gamekiln.graph.model import Game
from gamekiln.graph.patches import OVERRIDES
from gamekiln.studio.guard import Body, Refusal
from gamekiln.studio.overrides import level_place, overridden
from gamekiln.studio.sources import Edit, PendingFiles, Sources, Stored
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs, portable, source_paths

MOST_BYTES = 16 * 2**20
MOST_REQUEST_BYTES = MOST_BYTES * 4 // 3 + 2**18
_AUDIO = (".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".aif", ".aiff")
_DESCRIPTIONS = (".json", ".xml")
# A name that every system can hold, and that cannot be taken for a path.
_FILE_NAME = re.compile(r'[^.\s\\/:*?"<>|~][^\\/:*?"<>|]{0,120}')


class Upload(Body):
    name: str
    base64: str


class Import(Edit):
    kind: Literal["sprite", "sound", "music"]
    name: str
    """Of the entity, the sound or the level."""
    files: list[Upload] = Field(min_length=1, max_length=512)


def import_files(sources: Sources, game: Game | None, wish: Import) -> Stored:
    place = _place(game, wish)
    dropped = {_checked_name(each.name): _decoded(each) for each in wish.files}
    if sum(map(len, dropped.values())) > MOST_BYTES:
        raise Refusal(413, f"that is more than the limit of {MOST_BYTES // 2**20} MB", "use a smaller file")
    source, written = _sprite(sources, wish.name, dropped) if wish.kind == "sprite" else _audio(sources, dropped)
    return sources.store(written | {OVERRIDES: overridden(sources, place, source)})


def _place(game: Game | None, wish: Import) -> tuple[str, ...]:
    places: dict[str, dict[str, tuple[str, ...]]] = {}
    if game:
        places["sprite"] = {name: ("entities", name, "sprite") for name in game.entities}
        places["sound"] = {name: ("sounds", name) for name in game.sounds}
        places["music"] = {each.name: (*level_place(each.name, each.path == "level"), "music") for each in game.levels}
    if place := places.get(wish.kind, {}).get(wish.name):
        return place
    raise Refusal(404, f"the game has no {wish.kind} for {wish.name!r}")


def _checked_name(name: str) -> str:
    stem = name.partition(".")[0]
    if not (name.isprintable() and _FILE_NAME.fullmatch(name) and portable(stem) == stem):
        raise GamekilnError(f"{name!r} cannot be the name of a file in assets/", "rename it, and drop it again")
    return name


def _decoded(upload: Upload) -> bytes:
    try:
        return base64.b64decode(upload.base64, validate=True)
    except (binascii.Error, ValueError):
        raise Refusal(400, f"{upload.name} arrived damaged", "drop it again") from None


def _audio(sources: Sources, dropped: Outputs) -> tuple[str, Outputs]:
    if len(dropped) > 1 or not next(iter(dropped)).lower().endswith(_AUDIO):
        raise GamekilnError("a sound is one WAV, Ogg, MP3 or FLAC file", "convert it, for instance with Audacity")
    return _alone(sources, dropped)


def _sprite(sources: Sources, entity: str, dropped: Outputs) -> tuple[str, Outputs]:
    """One picture; or, in a folder of their own, a picture for each frame, or a sheet with its JSON or XML."""
    from gamekiln.assets.art.importers.ase import ASE_SUFFIXES
    from gamekiln.assets.art.importers.images import SUFFIXES
    from gamekiln.assets.art.importers.load import load_sprite

    pictures = SUFFIXES + ASE_SUFFIXES
    for name in [name for name in dropped if not name.lower().endswith(pictures + _DESCRIPTIONS)]:
        raise GamekilnError(
            f"{name} is not a picture", "drop a PNG, GIF or Aseprite file, its frames, or a sheet with its JSON or XML"
        )
    description = next((name for name in dropped if name.lower().endswith(_DESCRIPTIONS)), "")
    if not any(name.lower().endswith(pictures) for name in dropped):
        raise GamekilnError(f"{description} only describes a sheet", "drop it and its picture together")
    if len(dropped) == 1:
        return _alone(sources, dropped)
    wanted = PurePosixPath("assets", portable(entity.lower()))
    folder = _unused(sources, wanted, lambda path: _contents(sources, path) == dropped)
    written = {f"{folder}/{name}": data for name, data in dropped.items()}
    source = posixpath.join(folder, description).rstrip("/")
    pending = PendingFiles(sources.files.root, written)
    load_sprite(entity, source, pending)
    for path in sorted(source_paths(question for question in pending.seen if question.startswith("file:"))):
        if path not in written:
            raise GamekilnError(f"{description} names a file that was not dropped", "drop it with its picture")
    return source, written


def _alone(sources: Sources, dropped: Outputs) -> tuple[str, Outputs]:
    name, data = next(iter(dropped.items()))
    path = _unused(sources, PurePosixPath("assets", name), lambda path: sources.read(path) == data)
    return path, {path: data}


def _contents(sources: Sources, folder: str) -> dict[str, bytes | None]:
    return {name: sources.read(f"{folder}/{name}") for name in sources.files.names(folder)}


def _unused(sources: Sources, wanted: PurePosixPath, is_same: Callable[[str], bool]) -> str:
    """Nothing of the user's is ever replaced, and what is dropped twice is kept once."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
    paths = map(str, itertools.chain([wanted], numbered))
    return next(path for path in paths if sources.files.kind(path) == "absent" or is_same(path))
