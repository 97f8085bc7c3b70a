"""What the player sees besides the level: the cameras, the words, the HUD and the menus of choices."""

from collections.abc import Sequence
from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.hud import Menu
from gamekiln.graph.kit import Format
from gamekiln.graph.model import Game, Level
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.camera import check_camera, resolve_camera
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.hud import counts_time, resolve_hud
from gamekiln.graph.resolve.levels import NamedLevel
from gamekiln.graph.resolve.menus import MenuReader
from gamekiln.graph.resolve.names import check_words
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.graph.resolve.shown import ShownReader
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.source import GraphSource, SettingsSource
from gamekiln.graph.words import all_words


def with_cameras(
    levels: Sequence[Level], sources: Sequence[NamedLevel], shared: Any, kit: Format, context: Context
) -> list[Level]:
    """`shared` is the camera of the settings, as it was written."""
    setting: Path = ("settings", "camera")
    default = resolve_camera(context.genre.camera if shared is None else shared, kit.cameras, setting, context)
    found = []
    for level, (_, source, path) in zip(levels, sources, strict=True):
        is_own, place = source.camera is not None, (*path, "camera")
        camera = resolve_camera(source.camera, kit.cameras, place, context) if is_own else default
        found.append(level if camera == level.camera else level.model_copy(update={"camera": camera}))
        if is_own or shared is not None:
            check_camera(found[-1], place if is_own else setting, is_own or len(levels) == 1, context)
    return found


def named_menus(source: GraphSource, context: Context) -> dict[str, Menu]:
    """With nothing in them yet: rules need their names, and their options need the rules' scope."""
    names = sorted(name for name, raw in source.menus.items() if isinstance(raw, dict) or not is_remark(name))
    if not context.report.within_limit(("menus",), len(names), limits.MENUS, "menus"):
        return dict.fromkeys(names[: limits.MENUS], Menu())
    check_words("menu", ((name, ("menus", name)) for name in names), context.report)
    return dict.fromkeys(names, Menu())


def with_menus(game: Game, source: GraphSource, scope: Scope, reader: ShownReader) -> tuple[Game, list[CheckedRule]]:
    """Also gives the rules that the options stand for."""
    readers = [MenuReader(name, source.menus[name], scope, reader) for name in game.menus]
    menus = {each.name: each.menu() for each in readers}
    return game.model_copy(update={"menus": menus}), [rule for each in readers for rule in each.rules]


def with_hud(
    game: Game,
    source: GraphSource,
    settings: SettingsSource,
    rules: list[CheckedRule],
    scope: Scope,
    reader: ShownReader,
) -> Game:
    words = all_words(game)
    is_timed = counts_time(rule.parsed for rule in rules)
    return game.model_copy(update={"hud": resolve_hud(source.hud, settings.clock, is_timed, words, scope, reader)})
