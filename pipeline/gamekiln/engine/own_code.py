"""The game's own scripts, and the files of the game's that they name."""

import posixpath
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import partial

from gamekiln.assets.audio.user_files import read_audio
from gamekiln.engine.addon import FOLDER
from gamekiln.graph.model import Game
from gamekiln.graph.text import read_text
from gamekiln.system.bundled import ADDON
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs, normalize

_FOLDERS = ("assets/", "components/")
_NAMED_FILE = re.compile(r"""["']res://([^"'\n]+)["']""")
_ADDON_SCRIPT = re.compile(rf"{FOLDER}/(\w+/\w+\.gd)")
_ASKS_FOR_NODE = r"""\b(?:component|sibling|get_node|get_node_or_null|has_node)\(\s*[&^]?["'](?:\.\./)?"""
_MAY_NAME_FILES = (".gd", ".gdshader", ".gdshaderinc", ".tres", ".tscn")


def own_files(game: Game, files: Files) -> Outputs:
    """A script that says "res://assets/glow.png" gets the game's assets/glow.png at that path."""
    generated = {f"assets/sprites/{name}" for name in game.entities} | {f"assets/sounds/{name}" for name in game.sounds}
    return {
        path: _with_kit_paths(text, game.kit).encode() if text is not None else _as_packed(path, files)
        for path, text in _follow(game.scripts.values(), generated, files)
    }


def with_own_names(own: Outputs, replacing: Iterable[str]) -> Outputs:
    """A component that replaces a built-in has a node of another name, which the game's scripts are made to ask for."""
    names = "|".join(name[:-1] for name in replacing)
    asking = re.compile(rf"""({_ASKS_FOR_NODE})({names})(?=["'])""".encode())
    scripts = {path: data for path, data in own.items() if names and path.lower().endswith(".gd")}
    return own | {path: asking.sub(rb"\1\2_", data) for path, data in scripts.items()}


def look_at_named_files(scripts: Iterable[str], files: Files) -> None:
    """Asks `files` about all that `own_files` would, for a game that is not resolved. It may ask about more."""
    for script in scripts:
        with suppress(GamekilnError):  # The build stops at the same file, and says why.
            list(_follow([script], (), files))


def _follow(scripts: Iterable[str], generated: Container[str], files: Files) -> Iterator[tuple[str, str | None]]:
    """The scripts and all that they name, each with its text if it can name files in turn."""
    found: set[str] = set()
    wanted = list(scripts)
    while wanted:
        path = wanted.pop()
        if path in found:
            continue
        found.add(path)
        if not path.lower().endswith(_MAY_NAME_FILES):
            yield path, None
            continue
        text = _NAMED_FILE.sub(partial(_respelled, generated, files, path), read_text(files, path))
        yield path, text
        named = map(normalize, _NAMED_FILE.findall(text))
        # A name that is not a file here may be a generated asset's. If it is neither, the smoke run says so.
        wanted += (name for name in named if name.lower().startswith(_FOLDERS) and files.kind(name) == "file")


def _with_kit_paths(text: str, kit: str) -> str:
    """Scripts that were written before there were kits may name a built-in one by the path that it had then."""

    def moved(found: re.Match[str]) -> str:
        now = f"kits/{kit}/{found[1].removeprefix('runtime/')}"
        return f"{FOLDER}/{now}" if not (ADDON / found[1]).exists() and (ADDON / now).exists() else found[0]

    return _ADDON_SCRIPT.sub(moved, text)


def _as_packed(path: str, files: Files) -> bytes:
    suffix = posixpath.splitext(path)[1].lower()
    return read_audio(path, files, suffix)[1] if suffix in (".wav", ".ogg") else files.read(path)


def _respelled(generated: Container[str], files: Files, script: str, named: re.Match[str]) -> str:
    """In a pack, letter case matters on every system, so a script is made to use the file's own."""
    name = normalize(named[1])
    is_generated = posixpath.splitext(name)[0] in generated
    real = name if is_generated or not name.lower().startswith(_FOLDERS) else files.find(name, script)
    return named[0] if real == name or files.kind(real) != "file" else named[0].replace(named[1], real)
