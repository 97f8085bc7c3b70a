"""The outline of a graph's shape, in pixels around its centre."""

import math

from gamekiln.graph.model import Shape

Polygon = list[tuple[float, float]]

_SIDES_OF_A_HALF_CIRCLE = 12
_MOST_TEETH = 128
_SPIKES_BASE = 0.125
"""The share of the height that joins the teeth, so that the outline never touches itself."""


def polygon(shape: Shape) -> Polygon:
    right, bottom = shape.size[0] / 2, shape.size[1] / 2
    match shape.type:
        case "triangle":
            return [(0, -bottom), (right, bottom), (-right, bottom)]
        case "spikes":
            return _spikes(right, bottom)
        case "circle" | "capsule":
            return _rounded(right, bottom)
    return [(-right, -bottom), (right, -bottom), (right, bottom), (-right, bottom)]


def _spikes(right: float, bottom: float) -> Polygon:
    edges = 2 * max(2, round(min(1.5 * right / bottom, right / 2, _MOST_TEETH)))
    root = bottom * (1 - 2 * _SPIKES_BASE)
    teeth = [(right * (2 * index / edges - 1), -bottom if index % 2 else root) for index in range(edges + 1)]
    return [*teeth, (right, bottom), (-right, bottom)]


def _rounded(right: float, bottom: float) -> Polygon:
    """A capsule along the longer side, which is a circle when the sides are equal."""
    radius, reach = min(right, bottom), abs(right - bottom)
    steps = range(_SIDES_OF_A_HALF_CIRCLE + (reach > 0))
    angles = [math.pi * step / _SIDES_OF_A_HALF_CIRCLE for step in steps]
    end = [(round(radius * math.cos(angle), 2), round(reach + radius * math.sin(angle), 2)) for angle in angles]
    upright = [*end, *((-x, -y) for x, y in end)]
    return upright if bottom >= right else [(y, -x) for x, y in upright]
