"""How an entity with no sprite is drawn: its shape, an edge that shows on any backdrop, and eyes if it can move."""

from functools import lru_cache
from itertools import groupby

from gamekiln.assets.art.color import contrast, mix, parse, to_hex
from gamekiln.engine.scene import Scene
from gamekiln.engine.shapes import Polygon, polygon
from gamekiln.engine.text import Value, color, construct, points
from gamekiln.graph.model import Entity, Shape

Spans = list[tuple[int, int]]
"""For each column of art pixels, its first row and the row after its last."""

_INK, _CHALK = (22, 16, 38), (255, 248, 235)
_SMALLEST_FACE = 6
"""In art pixels."""
_MOST_COLUMNS = 256


def add_shape(scene: Scene, visual: str, entity: Entity, pixel: int) -> None:
    """The edge lies inside the collider, so what is seen is what collides."""
    shape = entity.shape
    whole, inner = stepped(shape, pixel)
    ink = color(edge_color(shape.color))
    body = scene.node("Shape", "Polygon2D", visual, {"color": color(shape.color), "polygon": points(inner or whole)})
    if inner:
        scene.node("Edge", "Polygon2D", body, {"show_behind_parent": True, "color": ink, "polygon": points(whole)})
    if entity.body == "character" and min(shape.size) >= _SMALLEST_FACE * pixel:
        corners: list[Value] = [construct("PackedInt32Array", range(first, first + 4)) for first in (0, 4)]
        eyes = points(_eyes(entity, pixel))
        scene.node("Eyes", "Polygon2D", body, {"color": ink, "polygon": eyes, "polygons": corners})


@lru_cache(maxsize=512)
def stepped(shape: Shape, pixel: int) -> tuple[Polygon, Polygon]:
    """The shape in whole art pixels, and the same less its edge. The engine's own snapping makes curves lopsided."""
    columns, rows = (max(1, round(side / pixel)) for side in shape.size)
    cell_width = pixel * max(1, columns / _MOST_COLUMNS)
    columns = min(columns, _MOST_COLUMNS)
    whole = _spans(shape, columns, rows)
    inner = [
        (max(top + 1, left[0], right[0]), min(foot - 1, left[1], right[1]))
        for left, (top, foot), right in zip(whole, whole[1:], whole[2:], strict=False)
    ]
    filled = [at for at, (top, foot) in enumerate(inner) if top < foot]

    def outline(spans: Spans, first: int) -> Polygon:
        return [((first + x - columns / 2) * cell_width, (y - rows / 2) * pixel) for x, y in _staircase(spans)]

    if not filled:
        return outline(whole, 0), []
    # Between the teeth of spikes a thread of colour stays, to keep the outline in one piece.
    joined = [(min(top, foot - 1), foot) for top, foot in inner[filled[0] : filled[-1] + 1]]
    return outline(whole, 0), outline(joined, filled[0] + 1)


def _spans(shape: Shape, columns: int, rows: int) -> Spans:
    corners = polygon(shape)
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    width, height = shape.size
    spans: Spans = []
    for column in range(columns):
        x = ((column + 0.5) / columns - 0.5) * width
        crossings = [ay + (by - ay) * (x - ax) / (bx - ax) for (ax, ay), (bx, by) in sides if (ax <= x) != (bx <= x)]
        top, foot = (round((pick(crossings, default=0) / height + 0.5) * rows) for pick in (min, max))
        top = max(0, min(top, foot - 1))
        spans.append((top, max(foot, top + 1)))
    return spans


def _staircase(spans: Spans) -> list[tuple[int, int]]:
    def side(which: int) -> list[tuple[int, int]]:
        runs = ((y, list(run)) for y, run in groupby(range(len(spans)), lambda x: spans[x][which]))
        return [corner for y, run in runs for corner in ((run[0], y), (run[-1] + 1, y))]

    return side(0) + side(1)[::-1]


def edge_color(fill: str) -> str:
    """Dark round a light shape and light round a dark one, so that no backdrop hides both."""
    own = parse(fill)
    edge = max(mix(own, _INK, 0.92), mix(own, _CHALK, 0.92), key=lambda each: min(contrast(own, each), 3))
    return to_hex(edge) + fill[7:]


def _eyes(entity: Entity, pixel: int) -> Polygon:
    """Two upright bars, looking right."""
    width, height = entity.shape.size
    unit = pixel * max(1, round(min(width, height) / pixel / 12))
    pointed = entity.shape.type in ("triangle", "spikes")
    left = -unit if pointed else pixel * round(width / pixel / 6) - unit
    top = pixel * round(height / pixel / (8 if pointed else -6)) - unit
    bars = ((x, x + unit, top + 2 * unit) for x in (left, left + 2 * unit))
    return [corner for x, right, foot in bars for corner in ((x, top), (right, top), (right, foot), (x, foot))]
