"""Where the core finds kits: each folder beside this file has a `kit.py`, with a `KIT`."""

import importlib
import os
import pkgutil
from functools import cache

from gamekiln.graph.model import Game
from gamekiln.kits.kit import Kit


@cache
def kits() -> dict[str, Kit]:
    folders = sorted(module.name for module in pkgutil.iter_modules([os.path.dirname(__file__)]) if module.ispkg)
    return {name: importlib.import_module(f"gamekiln.kits.{name}.kit").KIT for name in folders}


def kit_of(game: Game) -> Kit:
    return kits()[game.kit]
