"""The game's own scripts, and the files of the game's that they name."""

import posixpath
import re
from functools import partial

from gamekiln.audio.user_files import read_audio
from gamekiln.files import Files, Outputs, normalize
from gamekiln.graph.model import Game
from gamekiln.graph.text import read_text

_FOLDERS = ("assets/", "components/")
_NAMED_FILE = re.compile(r"""["']res://([^"'\n]+)["']""")
_MAY_NAME_FILES = (".gd", ".gdshader", ".gdshaderinc", ".tres", ".tscn")


def own_files(game: Game, files: Files) -> Outputs:
    """A script that says "res://assets/glow.png" gets the game's assets/glow.png at that path."""
    found: Outputs = {}
    wanted = list(game.scripts.values())
    while wanted:
        path = wanted.pop()
        if path in found:
            continue
        if not path.lower().endswith(_MAY_NAME_FILES):
            found[path] = read_audio(path, files)[1] if path.lower().endswith(".wav") else files.read(path)
            continue
        text = _NAMED_FILE.sub(partial(_respelled, game, files, path), read_text(files, path))
        found[path] = text.encode()
        named = map(normalize, _NAMED_FILE.findall(text))
        # A name that is not a file here may be a generated asset's. If it is neither, the smoke run says so.
        wanted += (name for name in named if name.lower().startswith(_FOLDERS) and files.kind(name) == "file")
    return found


def _respelled(game: Game, files: Files, script: str, named: re.Match[str]) -> str:
    """In a pack, letter case matters on every system, so a script is made to use the file's own."""
    name = normalize(named[1])
    folder, stem = posixpath.split(posixpath.splitext(name)[0])
    is_generated = (folder == "assets/sprites" and stem in game.entities) or (
        folder == "assets/sounds" and stem in game.sounds
    )
    real = name if is_generated or not name.lower().startswith(_FOLDERS) else files.find(name, script)
    return named[0] if real == name or files.kind(real) != "file" else named[0].replace(named[1], real)
