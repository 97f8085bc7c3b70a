"""The game's own scripts, and the files of the game's that they name."""

import posixpath
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import partial

from gamekiln.assets.audio.user_files import read_audio
from gamekiln.engine.addon import FOLDER
from gamekiln.engine.imported import IMPORTERS
from gamekiln.graph.model import Game
from gamekiln.graph.text import read_text
from gamekiln.system.bundled import ADDON, kit_file
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs, beside, normalize

_NOT_THE_GAMES = re.compile(
    rf"(?i)[./]|build/|{FOLDER}/|(?:project\.godot|export_presets\.cfg|main\.tscn|rules\.gd|expressions\.gd)$"
    r"|(?:entities|levels)/[^/]*\.(?:tscn|gd)$"
)
"""Outside the game's folder, or where the project has files of its own."""
_NAMED_FILE = re.compile(r"""["']res://([^"'\n]+)["']""")
_RELATIVE_FILE = re.compile(r"""(\b(?:pre)?load\(\s*|\bextends\s+|#include\s+|\bpath=)(["'])([^"':\n]+)\2""")
_WORKED_OUT = re.compile(r"%[-0-9.]*[sd]|\{\w*\}")
_LOADED = (*IMPORTERS, ".tres", ".tscn", ".gdshader", ".json")
_AS_RESOURCE = ".fnt.tres"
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
        if path.lower().endswith(".fnt"):
            from gamekiln.assets.art.ui.bmfont import page_paths

            wanted += page_paths(path, files)
            yield path + ".tres", None
        if not path.lower().endswith(_MAY_NAME_FILES):
            yield path, None
            continue
        text = _RELATIVE_FILE.sub(partial(_from_the_top, files, path), read_text(files, path))
        text = _NAMED_FILE.sub(partial(_respelled, generated, files, path), text)
        written = [name for name in _NAMED_FILE.findall(text) if _is_the_games(normalize(name))]
        yield path, text if "load_bitmap_font" in text else _NAMED_FILE.sub(_with_font_resource, text)
        # A name that is not a file here may be a generated asset's. If it is neither, the smoke run says so.
        wanted += (name for name in map(normalize, written) if files.kind(name) == "file")
        wanted += (name for each in written for name in _completions(each, generated, files) if _is_the_games(name))


def _is_the_games(name: str) -> bool:
    return name.isprintable() and not _NOT_THE_GAMES.match(name)


def _from_the_top(files: Files, script: str, named: re.Match[str]) -> str:
    """`load` starts from the top of the project, and everything else from the file that it is in."""
    name = normalize(named[3]) if named[1].startswith("load") else beside(script, named[3])
    is_there = _is_the_games(name) and files.kind(files.find(name)) == "file"
    return f"{named[1]}{named[2]}res://{name}{named[2]}" if is_there else named[0]


def _completions(written: str, generated: Container[str], files: Files) -> Iterator[str]:
    """The files that a name may be finished as in play: "cards/%s.png", or "cards/" or "cards/card_" and more."""
    folder, start = posixpath.split(written)
    if not folder or ("." in start and not _WORKED_OUT.search(start)) or files.kind(written) == "file":
        return
    if files.kind(written) == "folder":
        folder, start = written, ""
    pattern = ".*".join(map(re.escape, _WORKED_OUT.split(start))) + (".*" if "." not in start else "")
    for name in files.names(folder, *_LOADED):
        path = normalize(f"{folder}/{name}")
        if re.fullmatch(pattern, name) and posixpath.splitext(path)[0] not in generated and files.kind(path) == "file":
            yield path


def _with_font_resource(named: re.Match[str]) -> str:
    """Only the editor can import a BMFont, so what it would make of one stands beside it."""
    return named[0].replace(named[1], named[1] + ".tres") if named[1].lower().endswith(".fnt") else named[0]


def _with_kit_paths(text: str, kit: str) -> str:
    """Scripts that were written before there were kits may name a built-in one by the path that it had then."""

    def moved(found: re.Match[str]) -> str:
        now = kit_file(kit, found[1].removeprefix("runtime/"))
        return f"{FOLDER}/{now}" if now and not (ADDON / found[1]).exists() else found[0]

    return _ADDON_SCRIPT.sub(moved, text)


def _as_packed(path: str, files: Files) -> bytes:
    if path.lower().endswith(_AS_RESOURCE):
        from gamekiln.engine.bitmap_font import font_resource

        return font_resource(path.removesuffix(".tres"), files)
    suffix = posixpath.splitext(path)[1].lower()
    return read_audio(path, files, suffix)[1] if suffix in (".wav", ".ogg") else files.read(path)


def _respelled(generated: Container[str], files: Files, script: str, named: re.Match[str]) -> str:
    """In a pack, letter case matters on every system, so a script is made to use the file's own."""
    name = normalize(named[1])
    is_generated = posixpath.splitext(name)[0] in generated
    real = name if is_generated or not _is_the_games(name) else files.find(name, script)
    return named[0] if real == name or files.kind(real) != "file" else named[0].replace(named[1], real)
