"""Checks that every reader makes on a map's grids and objects, before it holds them in memory."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gamekiln.assets.maps.drawing import Spot
from gamekiln.assets.maps.nodes import RESAVE, MapError, Node, to_number
from gamekiln.graph import limits
from gamekiln.graph.report import shown

MOST_CELLS = 4 * limits.MAP_CELLS
"""In all the layers of one map together."""


@dataclass
class Budget:
    left: int = MOST_CELLS

    def spend(self, cells: int, spot: Spot) -> None:
        self.left -= cells
        if self.left < 0:
            message = f"the map's layers hold more than {MOST_CELLS} cells together"
            raise MapError(message, "make it smaller, or split it into levels", spot(), "E_LIMIT")


def check_objects(layers: list[Node], key: str) -> None:
    count = 0
    for layer in layers:
        count += len(layer.items(key, []))
        if count > limits.PLACEMENTS:
            message = f"the map holds more than {limits.PLACEMENTS} objects"
            raise MapError(message, "use fewer, or split it into levels", layer.place(), "E_LIMIT")


def whole_numbers(items: list[Any], node: Node, key: str) -> Sequence[int]:
    try:
        return array("I", map(int, items) if items and isinstance(items[0], str) else items)
    except (TypeError, ValueError, OverflowError):
        pass
    numbers = array("I")
    for at, item in enumerate(items):
        number = to_number(item)
        if number is None or number % 1 or not 0 <= number < 2**32:
            raise MapError(f"a cell cannot be {shown(item)}", RESAVE, node.place(key, at))
        numbers.append(int(number))
    return numbers
