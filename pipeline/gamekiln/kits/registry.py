"""Where the core finds kits: each folder beside this file has a `kit.py`, with a `KIT`, and so may one inside it."""

import importlib
import os
import pkgutil
from functools import cache

from gamekiln.graph.codes import CODES
from gamekiln.graph.model import Game
from gamekiln.kits.kit import Kit


@cache
def kits() -> dict[str, Kit]:
    found = {name: importlib.import_module(f"gamekiln.kits.{name}.kit").KIT for name in _folders("")}
    for outer in list(found):
        for name in _folders(outer):
            module = f"{outer}.{name}"
            found[f"{outer}/{name}"] = importlib.import_module(f"gamekiln.kits.{module}.kit").KIT
    return found


def _folders(inside: str) -> list[str]:
    top = os.path.join(os.path.dirname(__file__), inside)
    names = (module.name for module in pkgutil.iter_modules([top]) if module.ispkg)
    return sorted(name for name in names if os.path.exists(os.path.join(top, name, "kit.py")))


def kit_of(game: Game) -> Kit:
    return kits()[game.kit]


def all_codes() -> dict[str, str]:
    """Every diagnostic code with its meaning, the errors first."""
    codes = CODES | {code: meaning for kit in kits().values() for code, meaning in kit.format().codes.items()}
    return dict(sorted(codes.items(), key=lambda each: each[0][0]))
