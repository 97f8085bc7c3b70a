"""How large a drawing comes out, and which collider suits it. Arithmetic only, so validation never paints."""

from gamekiln.assets.art.sprites.source import Kind
from gamekiln.graph.model import GeneratedSprite, Shape

ART_PIXEL = 2
"""Screen pixels per pixel of a drawing. `pixel_size: 1` refines the picture and keeps its size."""
_DRAWN_FOR_TILE = 32
_SMALLEST = 2
_ROUND_ENOUGH = 1.45
_CLOSE_ENOUGH = (0.75, 1.4)


def art_size(kind: Kind, request: GeneratedSprite, tile_size: int, shape: Shape | None = None) -> tuple[int, int]:
    """The body's width and height in art pixels. `shape` is a collider that the graph chose itself."""
    width, height = kind.size
    if isinstance(request.size, tuple):
        return _whole(request.size[0] / ART_PIXEL, request.size[1] / ART_PIXEL)
    factor = (request.size or 1) * (tile_size / _DRAWN_FOR_TILE if kind.fills_tiles else 1)
    if request.size is None and shape is not None and shape.type != "none":
        room_x, room_y = (side / ART_PIXEL for side in shape.size)
        if kind.repeat_x or kind.repeat_y or kind.fills_tiles:
            return _whole(room_x, room_y)
        # Redrawing at a slightly different size would cost more in looks than it gains in fit.
        wanted = (room_x / width * room_y / height) ** 0.5
        factor = 1 if _CLOSE_ENOUGH[0] <= wanted <= _CLOSE_ENOUGH[1] else min(round(wanted * 4) / 4, 12)
    return _whole(width * factor, height * factor)


def fitted_shape(width: float, height: float, moving: bool, color: str) -> Shape:
    """A moving body is round underfoot, so that it never catches on the seam between two tiles."""
    if not moving:
        return Shape(type="rect", size=(width, height), color=color)
    if height <= width <= height * _ROUND_ENOUGH:
        return Shape(type="circle", size=(height, height), color=color)
    return Shape(type="capsule", size=(width, height), color=color)


def _whole(width: float, height: float) -> tuple[int, int]:
    return max(_SMALLEST, min(int(width + 0.5), 1024)), max(_SMALLEST, min(int(height + 0.5), 1024))
