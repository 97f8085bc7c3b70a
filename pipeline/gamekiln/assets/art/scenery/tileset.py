"""Gathers a scenery's tiles into one atlas, and describes where each kind lies in it."""

import math

import numpy as np

from gamekiln.assets.art.png import Pixels, encode_indexed_png, encode_png
from gamekiln.assets.art.scenery import terrain
from gamekiln.assets.art.scenery.coats import Coats, atlas_columns, cut_phases
from gamekiln.assets.art.scenery.formats import Place, Prop, Tileset, tileset_path
from gamekiln.assets.art.scenery.inks import Inks, drawings, ink_colors, trimmed
from gamekiln.assets.art.scenery.request import SceneryRequest
from gamekiln.assets.art.scenery.theme import Theme, theme_named
from gamekiln.system.files import Files, Outputs

_COLUMNS = 16
_COVER: dict[Place, float] = {"standing": 0.62, "hanging": 0.3, "buried": 0.08, "floor": 0.15, "roof": 0.14}
"""The share of fitting cells that get a small prop."""
_LARGE_COVER = 0.33
_SMALL = 16


def tileset_files(request: SceneryRequest, files: Files) -> Outputs:
    """`tiles/KEY.png` and its description. The user's own solid and one-way tiles take the place of the theme's."""
    own_tiles = None
    if request.tileset is not None:
        from gamekiln.assets.art.scenery.own_tileset import read_own_tiles

        own_tiles = read_own_tiles(request.tileset, request.tile_size, files)
    theme, size = theme_named(request.theme), request.art_pixels
    groups = [cut_phases(shapes) for shapes in terrain.ground_and_platforms(theme, request)]

    def add(tiles: Inks) -> int:
        groups.append(tiles)
        return sum(map(len, groups)) - len(tiles)

    floor = shadows = None
    if not request.side_view and request.theme != "flat":
        floor, shadows = add(cut_phases(terrain.floor(theme, size))), add(cut_phases(terrain.shadows(theme, size)))
    props = []
    for place, drawing, chance in _props(theme, request):
        cut = _cut(drawing, place, size)
        rows, columns = cut.shape[:2]
        props.append(Prop(place=place, first=add(np.concatenate(cut)), columns=columns, rows=rows, chance=chance))

    tiles, colors, scale = np.concatenate(groups), ink_colors(theme.ramps, request), request.pixel_size
    if own_tiles is not None or request.tile_size % scale or any(kind.picture for kind in request.kinds):
        pixel = np.arange(request.tile_size) // scale
        tiles, scale = tiles[:, pixel][:, :, pixel], 1
    coats = Coats(request, theme, len(tiles), tiles.shape[1], own_tiles)
    coats.paint(shadows, files)
    columns = atlas_columns(tiles.shape[1], len(tiles) + sum(map(len, coats.tiles))) if coats.tiles else _COLUMNS
    if own_tiles is None and not coats.tiles:
        image = encode_indexed_png(_atlas(tiles, columns), colors)
    else:
        usual = [colors[tiles]] if own_tiles is None else [own_tiles, colors[tiles[len(own_tiles) :]]]
        atlas = _atlas(np.concatenate([*usual, *coats.tiles]), columns)
        image = _compact_png(atlas) if coats.tiles else encode_png(atlas)
    tileset = Tileset(
        image=f"tiles/{request.key}.png",
        tile_pixels=tiles.shape[1],
        scale=scale,
        columns=columns,
        count=len(tiles),
        floor=floor,
        shadows=shadows,
        patch_cover=0 if any(kind.art == theme.patch_resembles for kind in request.kinds) else theme.patch_cover,
        coats=tuple(coats.coats),
        colors=tuple(coats.colors.items()),
        ground="".join(kind.code for kind in request.kinds if kind.art == "solid" and not (kind.picture or kind.slope)),
        props=tuple(props),
    )
    return {tileset.image: image, tileset_path(request.key): tileset.model_dump_json().encode()}


def _props(theme: Theme, request: SceneryRequest) -> list[tuple[Place, Inks, float]]:
    """Each drawing with its place and chance, the largest first so that they find room."""
    sheets: dict[Place, str] = {"floor": theme.decals, "roof": theme.standing}
    if request.side_view:
        sheets = {"standing": theme.standing, "hanging": theme.hanging, "buried": theme.buried}
    if request.flat_tiles or request.tileset is not None:
        sheets = {place: sheet for place, sheet in sheets.items() if place == "floor"}
    if request.theme == "flat":
        return []
    props = []
    for place, sheet in sheets.items():
        found = sorted(map(trimmed, drawings(sheet)), key=lambda drawing: -drawing.size)
        small = [drawing for drawing in found if max(drawing.shape) <= _SMALL]
        large = [drawing for drawing in found if max(drawing.shape) > _SMALL and place != "roof"]
        for group, cover in ((large, _COVER[place] * _LARGE_COVER), (small, _COVER[place])):
            props += [(place, drawing, round(cover / len(group), 4)) for drawing in group]
    return props


def _cut(drawing: Inks, place: Place, size: int) -> Inks:
    """The drawing as (row, column, y, x) tiles, resting against whatever holds it."""
    height, width = drawing.shape
    rows, columns = math.ceil(height / size), math.ceil(width / size)
    spare = rows * size - height
    top = spare if place == "standing" else 0 if place == "hanging" else spare // 2
    left = (columns * size - width) // 2
    canvas = np.zeros((rows * size, columns * size), np.uint8)
    canvas[top : top + height, left : left + width] = drawing
    return canvas.reshape(rows, size, columns, size).swapaxes(1, 2)


def _compact_png(pixels: Pixels) -> bytes:
    """With a palette if one holds all its colours, which makes it a third of the size."""
    packed = np.ascontiguousarray(pixels).view(np.uint32)[..., 0] * (pixels[..., 3] > 0)
    colors = np.unique(packed)
    if len(colors) > 256:
        return encode_png(pixels)
    return encode_indexed_png(colors.searchsorted(packed).astype(np.uint8), colors.view(np.uint8).reshape(-1, 4), 6)


def _atlas(tiles: Pixels, columns: int) -> Pixels:
    size, channels = tiles.shape[1], tiles.shape[3:]
    padded = np.concatenate([tiles, np.zeros((-len(tiles) % columns, *tiles.shape[1:]), np.uint8)])
    return padded.reshape(-1, columns, size, size, *channels).swapaxes(1, 2).reshape(-1, columns * size, *channels)
