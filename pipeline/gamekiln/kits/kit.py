"""A kit's parts. Each is imported only when it is asked for, so that a stage loads no more than it runs."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gamekiln.graph.genre import Genre
from gamekiln.graph.kit import Format
from gamekiln.graph.model import Game, Validation
from gamekiln.playtest.kit import Playtester
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from gamekiln.assets.maps.gathering import Gathered
    from gamekiln.engine.kit import Scenes
    from gamekiln.kits.design import KitDesign
    from gamekiln.kits.editor import Editor

Check = Callable[[bytes, bool], Validation]
"""Validates a graph's text, with or without the audit."""


class MapGame(NamedTuple):
    graph: bytes
    guesses: list[str]


class Kit:
    is_turn_based = False
    reference = ("components.md", "Components", "Units are pixels, seconds and degrees.")
    """The page of the manual that lists its components, that page's title, and their units."""
    starts_from_maps = False
    """Whether it has `around_map`."""

    def __init__(self, name: str) -> None:
        self.name = name
        """That of its folders, under `kits/` here and in the Godot addon. A kit inside another is `outer/inner`."""

    @cached_property
    def genres(self) -> dict[str, Genre]:
        kit = self.name.replace("/", ".")
        package = importlib.import_module(f"gamekiln.kits.{kit}.genres")
        modules = sorted(module.name for module in pkgutil.iter_modules(package.__path__))
        found = [importlib.import_module(f"gamekiln.kits.{kit}.genres.{name}").GENRE for name in modules]
        return {each.name: each for each in found}

    def format(self) -> Format:
        return Format(self.name, self.genres)

    def playtester(self, game: Game, files: Files | None = None) -> Playtester:
        """Without `files` it knows only the kit's own components."""
        raise NotImplementedError

    def scenes(self) -> "Scenes":
        from gamekiln.engine.kit import Scenes

        return Scenes()

    def around_map(self, gathered: "Gathered", files: Files, genres: list[Genre], check: Check) -> MapGame:
        """A game of one of these genres around an editor's map, for `gamekiln new --map`."""
        raise NotImplementedError

    def design(self) -> "KitDesign | None":
        """None if its games are only written by hand, and words do not change them."""
        return None

    def editor(self) -> "Editor":
        from gamekiln.kits.editor import Editor

        return Editor()
