"""The packs that are filmed. This module loads no pydantic, so that an engine can boot while the rest is imported.

Godot does not tell what a script drew. So for an engine with no screen, each `draw_rect(...)` and its kin is rewritten
to tell bots/sketch.gd. That takes in a game's own scripts, and adds nothing to the pack that ships.
"""

import json
import re
from collections.abc import Sequence

from gamekiln.engine.addon import FOLDER, NOT_CODE
from gamekiln.engine.pack import read_pack, with_extras

_OPTIONS = (f"--driver=res://{FOLDER}/bots/film.gd", "--present")
_UNSEEN = f"{FOLDER}/bots/unseen.json"
_DRAWING = (
    rb"draw_(?:arc|char|circle|colored_polygon|dashed_line|ellipse|line|mesh|multiline|multimesh|polygon|polyline"
    rb"|primitive|rect|set_transform|string|style_box|texture|(?:lcd|msdf)_texture)"
    rb"(?:_arc|_colors|_matrix|_rect|_region|_string|_outline)*"
)
"""CanvasItem's drawing methods."""
_DRAWING_CALL = re.compile(rb"%s|\b(%s)\(" % (NOT_CODE, _DRAWING))
_DRAWING_DECLARED = re.compile(rb"\bfunc\s+(%s)\(" % _DRAWING)
_PEN_CALL = b'get_meta(&"kiln_pen", Engine.get_meta(&"kiln_pen")).record(&"%s", '


def photographer(pack: bytes) -> tuple[bytes, Sequence[str]]:
    return with_extras(pack, ("bots",)), _OPTIONS


def sketcher(pack: bytes) -> tuple[bytes, Sequence[str]]:
    scripts = {path: source for path, source in read_pack(pack).items() if path.lower().endswith(".gd")}
    own = {path: source for path, source in scripts.items() if not path.startswith(FOLDER)}
    # A call of the game's own function by such a name cannot be told from one of the engine's.
    taken = {name for source in own.values() for name in _DRAWING_DECLARED.findall(source)}
    unseen = [f"{name.decode()}() in the game's scripts, which have a function of that name" for name in taken]
    unseen += [f"what {path} sends to RenderingServer" for path in own if b"Server.canvas_item_add" in own[path]]
    files = {path: _with_pen(source, taken if path in own else set()) for path, source in scripts.items()}
    return with_extras(pack, ("bots",), files | {_UNSEEN: json.dumps(unseen).encode()}), _OPTIONS


def _with_pen(source: bytes, left: set[bytes]) -> bytes:
    if b"draw_" not in source:
        return source
    return _DRAWING_CALL.sub(lambda call: call[0] if call[1] in {None, *left} else _PEN_CALL % call[1], source)
