"""The rough versions of an assembled game, which are quick to build and are shown while the rest is made."""

import copy
from typing import Any

from gamekiln.assets.art import catalog
from gamekiln.design import names
from gamekiln.graph.model import EMPTY, GeneratedSprite, Settings

MOVEMENT, GAMEPLAY, FINISHED = 0, 1, 2
_FOR_MOVING = (names.PLAYER, names.SPRING, names.LIFT, names.LEDGE, names.LADDER, "solid", "oneway")


def at_layer(finished: dict[str, Any], layer: int) -> dict[str, Any]:
    """Every layer has the same terrain, and bodies of the same size."""
    graph = copy.deepcopy(finished)
    if layer < FINISHED:
        _remove_art(graph)
    if layer < GAMEPLAY:
        _remove_gameplay(graph)
    return graph


def _remove_art(graph: dict[str, Any]) -> None:
    graph["settings"] |= {"scenery": "flat", "tile_style": "flat", "juice": "none", "music": "none"}
    for entity in graph["entities"].values():
        sprite = GeneratedSprite.model_validate(entity.pop("sprite")["generate"])
        entity["shape"] = catalog.body_shape(sprite, Settings(), "body" not in entity).model_dump(mode="json")
        entity.pop("juice", None)


def _remove_gameplay(graph: dict[str, Any]) -> None:
    graph["entities"] = {name: entity for name, entity in graph["entities"].items() if name in _FOR_MOVING}
    for component in ("Weapon", "Aim", "Stomp"):
        graph["entities"][names.PLAYER]["components"].pop(component, None)
    levels = graph.get("levels") or [graph["level"]]
    legend = graph.get("legend") or graph["level"]["legend"]
    gone = [symbol for symbol, meaning in legend.items() if meaning not in _FOR_MOVING]
    for symbol in gone:
        del legend[symbol]
    for level in levels:
        level["map"] = [row.translate(dict.fromkeys(map(ord, gone), EMPTY)) for row in level["map"]]
        level["placements"] = [each for each in level.get("placements", ()) if "MovingPlatform" in each["components"]]
        level.pop("rules", None)
    graph["rules"] = []
