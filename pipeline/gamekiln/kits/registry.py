"""Where the core finds kits: each folder beside this file has a `kit.py`, with a `KIT`."""

import importlib
import os
import pkgutil
from functools import cache

from gamekiln.graph.codes import CODES
from gamekiln.graph.model import Game
from gamekiln.kits.kit import Kit


@cache
def kits() -> dict[str, Kit]:
    folders = sorted(module.name for module in pkgutil.iter_modules([os.path.dirname(__file__)]) if module.ispkg)
    return {name: importlib.import_module(f"gamekiln.kits.{name}.kit").KIT for name in folders}


def kit_of(game: Game) -> Kit:
    return kits()[game.kit]


def all_codes() -> dict[str, str]:
    """Every diagnostic code with its meaning, the errors first."""
    codes = CODES | {code: meaning for kit in kits().values() for code, meaning in kit.format().codes.items()}
    return dict(sorted(codes.items(), key=lambda each: each[0][0]))
