"""A level's own parallax pictures, as nodes of its scene."""

import math
from collections.abc import Sequence

from gamekiln.engine import layout
from gamekiln.engine.scene import Scene
from gamekiln.engine.text import Value, vector
from gamekiln.graph.skin import ParallaxLayer

_IN_FRONT = 45
"""Over every entity, and under particles and the camera's shade."""


def add_parallax(scene: Scene, parent: str, layers: Sequence[ParallaxLayer], view: float) -> None:
    """`view` is the most that a window shows of the world. The camera reads the metadata, and moves the nodes."""
    for number, layer in enumerate(layers, 1):
        width, height = (side * layer.scale for side in layer.picture.size)
        repeat = width * layer.repeat[0], height * layer.repeat[1]
        motion: dict[str, Value] = {
            "z_index": _IN_FRONT if layer.front else None,
            "scroll_scale": vector(*layer.speed),
            "repeat_size": vector(*repeat),
            "autoscroll": vector(*layer.drift) if any(layer.drift) else None,
            "repeat_times": 2 * math.ceil(view / min(filter(None, repeat))) if any(repeat) else None,
            "metadata/anchor": vector(*layer.anchor),
            "metadata/offset": vector(*layer.offset),
            "metadata/size": vector(width, height),
        }
        picture: dict[str, Value] = {
            "scale": vector(layer.scale, layer.scale),
            "texture": scene.load(layout.asset(layer.picture.asset)),
            "centered": False,
        }
        scene.node("Picture", "Sprite2D", scene.node(f"Own{number}", "Parallax2D", parent, motion), picture)
