"""Finds the genres that have a recipe."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec

from gamekiln.kits.action import genres
from gamekiln.kits.action.design.recipe import Recipe
from gamekiln.kits.design import UnsupportedError
from gamekiln.system.bundled import EXAMPLES


@cache
def recipes() -> Mapping[str, Recipe]:
    folders = sorted(each.name for each in pkgutil.iter_modules(genres.__path__) if each.ispkg)
    written = [name for name in folders if find_spec(f"{genres.__name__}.{name}.recipe")]
    found = [importlib.import_module(f"gamekiln.kits.action.genres.{name}.recipe").RECIPE for name in written]
    return {each.name: each for each in found}


def recipe(name: str) -> Recipe:
    return recipes()[name]


def cannot_build(what: str, genre: str = "") -> UnsupportedError:
    kinds = " or a ".join(f"{name} game ({each.facts.summary.rstrip('.').lower()})" for name, each in recipes().items())
    hint = f"ask for a {kinds}; other genres start from `gamekiln new --example`"
    for name in (genre.lower(), f"{genre}s") if genre else ():
        if (EXAMPLES / name).is_dir():
            hint = f"start from `gamekiln new --example {name}`, or ask for a {kinds}"
    return UnsupportedError(f"the prompt asks for {what}, which Gamekiln cannot build from a sentence", hint)
