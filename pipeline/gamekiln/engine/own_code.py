"""The game's own scripts, and the files of the game's that they name."""

import re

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
        text = read_text(files, path)
        found[path] = text.encode()
        named = map(normalize, _NAMED_FILE.findall(text))
        # A name that is not a file here may be a generated asset's. If it is neither, the smoke run says so.
        wanted += (name for name in named if name.startswith(_FOLDERS) and files.kind(name) == "file")
    return found
