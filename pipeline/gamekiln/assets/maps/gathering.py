"""Every file that a map needs, for copying it into a game.

Files keep their places relative to one another, so two of one name never meet and the editor still finds them all.
Only a path that would not lead to the copy is rewritten.
"""

import json
import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from gamekiln.assets.maps.csv_map import is_csv
from gamekiln.assets.maps.sources import EDITOR_SUFFIXES
from gamekiln.assets.maps.tiled_properties import PROJECT_SUFFIX, lists_map
from gamekiln.assets.maps.tmx import read_tiled_file
from gamekiln.assets.maps.worlds import is_world, members
from gamekiln.graph.text import decode
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs, beside, is_relative, normalize

FOLDER = "maps"
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".svg", ".ase", ".aseprite")
TILED_MAPS = (".tmx", ".tmj")
_EDITORS_FILES = (*TILED_MAPS, ".tsx", ".tsj", ".tx", ".tj", ".json", ".xml", ".ldtkl")
_OTHERS = (".wav", ".ogg", ".mp3", ".flac", ".txt", ".csv", ".cdb")
_NAMING_KEYS = ("source", "image", "template", "relPath", "bgRelPath", "externalRelPath", "externalRelFile", "fileName")
_MOST_FILES, _MOST_BYTES = 5000, 2**29
_FOLDERS_UP = 4


@dataclass
class Gathered:
    """Paths are from the game's folder."""

    main: str
    contents: Outputs
    """What is not in the game's folder yet."""
    present: Outputs = field(default_factory=dict)
    """What is there already."""
    linked: list[str] = field(default_factory=list)
    """Other Tiled maps, which properties name."""
    missing: list[str] = field(default_factory=list)
    project: str = ""
    notes: list[str] = field(default_factory=list)


def gather(map_file: Path, game: Path) -> Gathered:
    if not map_file.name.lower().endswith(EDITOR_SUFFIXES):
        hint = "name a Tiled map (.tmx, .tmj) or world (.world), an LDtk project (.ldtk) or a .csv file"
        raise GamekilnError(f"{map_file} is not a map", hint)
    return _Gatherer(map_file).into(Path(os.path.abspath(game)))


class _Gatherer:
    """Its paths are from the root of the map's drive."""

    def __init__(self, map_file: Path) -> None:
        start = Path(os.path.abspath(map_file))
        self._top = Path(start.anchor)
        self._files = Files(self._top)
        self._main = start.relative_to(self._top).as_posix()
        self._found: dict[str, bytes] = {}
        self._missing: dict[str, None] = {}
        self._linked: list[str] = []
        self._moved: dict[str, dict[str, str]] = {}
        """For each file, the paths in it that have to change, with what they lead to."""
        self._notes: list[str] = []
        self._project = ""
        waiting = [self._main]
        while waiting:
            file = waiting.pop()
            if file not in self._found:
                self._take(file)
                waiting += self._named_in(file)
        self._take_project()

    def into(self, game: Path) -> Gathered:
        inside = all((self._top / file).is_relative_to(game) for file in self._found) and not self._moved
        if inside and not any((self._top / file).is_relative_to(game / "build") for file in self._found):
            places = {
                file: normalize(os.path.relpath(self._top / file, game)) for file in (*self._found, *self._missing)
            }
            gathered = Gathered(places[self._main], {}, {places[file]: data for file, data in self._found.items()})
        else:
            places = self._places()
            gathered = Gathered(
                places[self._main], {places[file]: self._rewritten(file, places) for file in self._found}
            )
        gathered.linked = [places[file] for file in dict.fromkeys(self._linked) if file != self._main]
        gathered.missing, gathered.notes = [places[file] for file in self._missing], self._notes
        gathered.project = places.get(self._project, "")
        return gathered

    def _take(self, file: str) -> None:
        self._found[file] = self._files.read(file)
        if len(self._found) > _MOST_FILES or sum(map(len, self._found.values())) > _MOST_BYTES:
            message = f"the map needs more than {_MOST_FILES} files or {_MOST_BYTES // 2**20} MB"
            raise GamekilnError(message, "remove the tilesets that it does not use")

    def _named_in(self, file: str) -> Iterator[str]:
        if is_csv(file) or (file != self._main and not file.lower().endswith(_EDITORS_FILES)):
            return
        try:
            root = read_tiled_file(file, self._files)
        except GamekilnError:  # It is copied as it is, and reading the copy tells what is wrong.
            return
        if is_world(file):
            yield from (each.file for each in members(root, self._files) if self._files.kind(each.file) == "file")
        # A level's own file names pictures from the project's folder.
        start = self._main if file.lower().endswith(".ldtkl") else file
        for name in dict.fromkeys(_names(root.members)):
            if name.isprintable() and name.lower().endswith((*PICTURES, *_EDITORS_FILES, *_OTHERS)):
                found = self._find(name, file, start)
                self._linked += [found] if found and found.lower().endswith(TILED_MAPS) and not is_world(file) else []
                yield from filter(None, [found])

    def _find(self, name: str, holder: str, start: str) -> str | None:
        """A download often has all its files in one folder, wherever their author kept them."""
        files, written = self._files, normalize(name)
        path = files.find(beside(start, name) if is_relative(name) else self._from_top(written))
        if files.kind(path) != "file":
            near = files.find(beside(start, posixpath.basename(written)))
            if files.kind(near) != "file" or near == holder:
                self._missing |= {path: None} if is_relative(name) and not path.startswith("../") else {}
                return None
            self._notes.append(f"{name} is not there, so the {posixpath.basename(near)} beside the map is used.")
            path = near
        elif is_relative(name):
            return path
        self._moved.setdefault(holder, {})[name] = path
        return path

    def _from_top(self, path: str) -> str:
        """On another drive it stays as it is."""
        return Path(path).relative_to(self._top).as_posix() if Path(path).is_relative_to(self._top) else path

    def _take_project(self) -> None:
        if not any(file.lower().endswith((*TILED_MAPS, ".json", ".xml")) for file in self._found):
            return
        folder = posixpath.dirname(self._main)
        for step in range(_FOLDERS_UP):
            found = [normalize(f"./{folder}/{name}") for name in self._files.names(folder or ".", PROJECT_SUFFIX)]
            fitting = [each for each in found if lists_map(each, self._main, self._files)] or ([] if step else found)
            if fitting:
                self._project = fitting[0]
                self._take(self._project)
                name = str(_json(self._project, self._files).get("objectTypesFile") or "")
                if name and (types := self._find(name, self._project, self._project)):
                    self._take(types)
                return
            folder = posixpath.dirname(folder)

    def _places(self) -> dict[str, str]:
        """A file that is missing gets a place inside the game too, so that it can be put there later."""
        far = {path for moved in self._moved.values() for name, path in moved.items() if not is_relative(name)}
        far = {file for file in far if file.lower().endswith(PICTURES) or not is_relative(file)}
        near = [file for file in self._found if file not in far and is_relative(file)]
        base = posixpath.commonpath([posixpath.dirname(file) for file in near])
        while base and any(
            not f"/{file}".startswith(f"/{posixpath.dirname(base)}".rstrip("/") + "/") for file in self._missing
        ):
            base = posixpath.dirname(base)
        places = {
            file: normalize(f"{FOLDER}/{posixpath.relpath('/' + file, '/' + base)}") for file in (*near, *self._missing)
        }
        taken = {place.lower() for place in places.values()}
        for file in sorted(self._found.keys() - places.keys()):
            options = (f"{FOLDER}/elsewhere{number or ''}/{posixpath.basename(file)}" for number in range(_MOST_FILES))
            places[file] = next(each for each in options if each.lower() not in taken)
            taken.add(places[file].lower())
        return places

    def _rewritten(self, file: str, places: dict[str, str]) -> bytes:
        if file not in self._moved:
            return self._found[file]
        text = decode(self._found[file]).text
        start = posixpath.dirname(places[self._main if file.lower().endswith(".ldtkl") else file])
        for old, path in self._moved[file].items():
            new = posixpath.relpath(f"/{places[path]}", f"/{start}")
            for before, after in zip(_spellings(old, text), _spellings(new, text), strict=True):
                text = text.replace(before, after)
        return text.encode()


def _json(file: str, files: Files) -> dict[str, Any]:
    try:
        return read_tiled_file(file, files).members
    except GamekilnError:
        return {}


def _spellings(path: str, text: str) -> list[str]:
    if text.lstrip("\ufeff \t\r\n").startswith("<"):
        return [f'"{escape(path, {chr(34): "&quot;"})}"', f"'{escape(path)}'"]
    quoted = [json.dumps(path, ensure_ascii=each) for each in (False, True)]
    return [*quoted, *(each.replace("/", "\\/") for each in quoted)]


def _names(value: Any) -> Iterator[str]:
    """Of files, anywhere in one of the editors' own."""
    if isinstance(value, dict):
        yield from (value[key] for key in _NAMING_KEYS if isinstance(value.get(key), str))
        if value.get("type") == "file" or "FilePath" in str(value.get("__type")):
            given = value.get("value", value.get("__value"))
            yield from (each for each in (given if isinstance(given, list) else [given]) if isinstance(each, str))
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        if isinstance(each, dict | list):
            yield from _names(each)
