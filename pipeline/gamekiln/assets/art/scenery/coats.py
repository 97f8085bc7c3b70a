"""Each kind of terrain as coats: the tiles of one layer, and how a cell's neighbours choose among them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art import color
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.scenery import surfaces, terrain
from gamekiln.assets.art.scenery.autotile import BLOB_OF, BLOBS, ENCLOSED, NE, NW, SE, SW, E, N, S, W
from gamekiln.assets.art.scenery.formats import NO_SHAPE, ONEWAY_TILES, PHASES, SOLID_TILES, Coat
from gamekiln.assets.art.scenery.inks import Inks, ink_colors, ramp_of
from gamekiln.assets.art.scenery.request import SceneryRequest, TileLook
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.graph.model import TileColors
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_SIDES = (N, E, S, W, NW, NE, SW, SE)
_COLORS = {
    "ice": "2a5c9c 62b4e6 9fe0f7 cdf3fd ffffff",
    "conveyor": "15142a 30344f 59627f 9aa6c0 dfe6f2",
    "lava": "5c1220 b8261e e8501c ffa428 ffec90",
    "azure": "1d2b53 2890e8 29a0f8 90e0ff ffffff",
    "navy": "1d2b53 1d2b53 243070 3080e0 29adff",
    "pit": "07050f 07050f 07050f 1a1428 2c2440",
    "bramble": "220f28 5c2452 8f3a68 cf5f7c fff0e0",
    "spikes": "1a1428 7a2440 c23a4c f0707a fff0e8",
}
_ARROWS = "4a2a10 a86a1c e09a28 ffd23f fff3b0"
_FLAT_THORNS = "#e8434f"
_WATERS = ("water", "deep_water")
_LIQUIDS = (*_WATERS, "lava")
_IN_FRONT, _OVER_A_SWIMMER, _HAZE = 150, 105, 90
"""Opacities, out of 255."""
_RIPPLE_SECONDS = 0.24
_LARGEST_RIPPLING = 48
"""In larger tiles than this, the frames of a pool's 47 shapes would crowd out all else."""
_MOST_TILES = 32000
_LARGEST_TEXTURE = 4096
_SLOPES = {
    "slope_up": (0, 1),
    "slope_down": (1, 0),
    "slope_up_low": (0, 0.5),
    "slope_up_high": (0.5, 1),
    "slope_down_high": (1, 0.5),
    "slope_down_low": (0.5, 0),
}


def _table(shape_of: Callable[[int], int]) -> str:
    return bytes(map(shape_of, range(256))).hex()


def _counting(*sides: int) -> str:
    """The table for shapes that are numbered by which of these sides are joined, as bits."""
    return _table(lambda mask: sum(bool(mask & side) << bit for bit, side in enumerate(sides)))


def _flooding(mask: int) -> int:
    """The liquid behind a cell that is beside it: none, its surface, or its body."""
    if mask & N or mask & (W | NW) == W | NW or mask & (E | NE) == E | NE:
        return 1
    return 0 if mask & (W | E) else NO_SHAPE


def _seeping(mask: int) -> int:
    depth = _flooding(mask)
    return NO_SHAPE if depth == NO_SHAPE else bool(mask & N) + 2 * bool(mask & W) + 4 * bool(mask & E) + 8 * depth


_BLOB = bytes(BLOB_OF.tolist()).hex()
_ALONE = _counting()
_SHADOWS = bytes(shape or NO_SHAPE for shape in bytes.fromhex(_counting(N, W, NW))).hex()


def cut_phases(shapes: Pixels) -> Pixels:
    """Shapes over 2x2 tiles, as the four tiles of each."""
    size, channels = shapes.shape[1] // 2, shapes.shape[3:]
    return shapes.reshape(-1, 2, size, 2, size, *channels).swapaxes(2, 3).reshape(-1, size, size, *channels)


def atlas_columns(side: int, count: int) -> int:
    """Sixteen, or a multiple of it if the atlas would be too tall a texture."""
    return 16 * max(1, min(-(-count * side // (16 * _LARGEST_TEXTURE // 2)), _LARGEST_TEXTURE // side // 16))


class Coats:
    """The coats of a game's kinds, and the tiles that they add to an atlas of `first` tiles of `side` pixels."""

    def __init__(self, request: SceneryRequest, theme: Theme, first: int, side: int, own: Pixels | None) -> None:
        self.coats: list[Coat] = []
        self.colors: dict[str, str] = {}
        """The main colour of each kind, for its debris."""
        self.tiles: list[Pixels] = []
        self._request, self._theme, self._side, self._own = request, theme, side, own
        self._size, self._count = request.art_pixels, first
        self._kinds = request.kinds
        # In a classic palette, the nearest colour to a middling blue may be a grey.
        self._shallows = ramp_of(theme.water, -3.2, -0.6, 0, 1, 3) if request.palette == "none" else _COLORS["azure"]
        # Ice and belts are set into the ground, and the ground runs on into a slope where that is at full height.
        level = self._codes(
            lambda kind: (kind.art == "solid" and not kind.slope) or (kind.solid and _is_inlaid(kind.art))
        )
        slopes = {kind.code: _heights(kind) for kind in request.kinds if _is_slope(kind)}
        touching: dict[int, Callable[[float, float], bool]] = {
            N: lambda left, right: True,
            E: lambda left, right: left == 1,
            S: lambda left, right: False,
            W: lambda left, right: right == 1,
            NW: lambda left, right: right > 0,
            NE: lambda left, right: left > 0,
            SW: lambda left, right: right == 1,
            SE: lambda left, right: left == 1,
        }
        # Nothing grows under lava.
        lava = self._codes(lambda kind: kind.art == "lava" and request.side_view)
        self.ground = tuple(
            level + "".join(code for code in slopes if touching[side](*slopes[code])) + lava * (side in (N, NW, NE))
            for side in _SIDES
        )
        self._firm = level + "".join(slopes)

    def paint(self, shadows: int | None, files: Files) -> None:
        for kind in self._kinds:
            if kind.picture:
                self._picture(kind, kind.picture, files)
            elif _is_slope(kind):
                self._slope(kind)
            elif kind.art in ("solid", "oneway"):
                self._ground(kind)
            elif kind.art.startswith("conveyor"):
                self._belt(kind)
            elif kind.art == "empty" and not kind.color:
                if kind.solid or kind.oneway:
                    self._add(kind, np.zeros((1, 1, self._side, self._side, 4), np.uint8))
            elif self._request.side_view:
                self._from_the_side(kind)
            else:
                self._from_above(kind)
        if shadows is not None:
            lit = self._codes(lambda kind: kind.code not in self._firm)
            self.coats.append(Coat(on=lit, layer="Shadows", first=shadows, count=0, joins=self.ground, table=_SHADOWS))

    def _codes(self, wanted: Callable[[TileLook], object]) -> str:
        return "".join(kind.code for kind in self._kinds if wanted(kind))

    def _alike(self, kind: TileLook) -> str:
        return self._codes(lambda other: (other.art, other.color, other.picture) == (kind.art, kind.color, None))

    def _add(self, kind: TileLook, frames: Pixels, joins: str | Sequence[str] = "", **how: Any) -> Coat:
        """`frames` are RGBA, as (frame, shape, y, x)."""
        if self._side > _LARGEST_RIPPLING and frames.shape[1] == len(BLOBS):
            frames = frames[:1]
        phased = frames.shape[2] > self._side
        tiles = np.stack([cut_phases(shapes) if phased else shapes for shapes in frames], axis=1)
        # The frames of a tile must stand in one row of the atlas.
        gap = -self._count % (1 << (len(frames) - 1).bit_length())
        self.tiles += [np.zeros((gap, *tiles.shape[2:]), np.uint8), tiles.reshape(-1, *tiles.shape[2:])]
        heights = (1, 1) if kind.solid or kind.oneway else kind.slope
        how = {
            "on": kind.code,
            "layer": "Terrain" if heights else "Surface",
            "table": _ALONE,
            "seconds": _RIPPLE_SECONDS,
        } | how
        if how["layer"] == "Terrain":
            how |= {"heights": heights, "oneway": kind.oneway}
        coat = Coat(
            first=self._count + gap,
            count=len(tiles),
            frames=len(frames),
            phases=PHASES if phased else 1,
            joins=(joins,) * 8 if isinstance(joins, str) else tuple(joins),
            **how,
        )
        if coat.on == kind.code and (shown := tiles[0, 0][tiles[0, 0, ..., 3] > 0]).size:
            self.colors.setdefault(kind.name, color.to_hex(np.quantile(shown[:, :3], 0.7, axis=0).astype(int).tolist()))
        self._count = coat.first + coat.count * coat.frames
        if self._count > min(_MOST_TILES, atlas_columns(self._side, _MOST_TILES) * (_LARGEST_TEXTURE // self._side)):
            message = f"the tiles of this game's terrain, each {self._side} pixels across, do not fit one texture"
            raise GamekilnError(message, "use fewer kinds of terrain, give some a picture, or use a smaller tile_size")
        self.coats.append(coat)
        return coat

    def _colored(self, painted: Inks, own: str = "", tiles: TileColors | None = None) -> Pixels:
        """At the atlas's size. `own` is the kind's ramp."""
        ramps = replace(self._theme.ramps, accent=own, plant=_ARROWS) if own else self._theme.ramps
        request = self._request.model_copy(update={"tiles": tiles}) if tiles else self._request
        return ink_colors(ramps, request).take(self._enlarged(painted), axis=0)

    def _enlarged(self, painted: NDArray[Any]) -> NDArray[Any]:
        if self._side == self._size:
            return painted
        line = np.arange(self._side) // self._request.pixel_size
        line = np.r_[line, line + self._size] if painted.shape[-1] > self._size else line
        return painted[..., line, :][..., line]

    def _ramp(self, kind: TileLook, usual: str) -> str:
        return ramp_of(kind.color[:7], -3.2, -1, 0, 1, 2.6) if kind.color else usual

    def _faded(self, pixels: Pixels, opacity: int = _IN_FRONT) -> Pixels:
        """Seen through. A classic palette has no colours for that, so there it is a mesh."""
        y, x = np.indices(pixels.shape[-3:-1]) * self._size // self._side
        mesh = ((x + y) % 2 == 0) & (y % 2 == 0)
        faded = pixels.copy()
        faded[..., 3] = np.minimum(pixels[..., 3], opacity if self._request.palette == "none" else mesh * 255)
        return faded

    def _ground_colors(self, kind: TileLook) -> TileColors | None:
        if not kind.color:
            return None
        top = color.to_hex(color.shade(color.parse(kind.color), 1))
        return TileColors(solid=kind.color[:7], top=top, oneway=kind.color[:7])

    def _ground(self, kind: TileLook) -> None:
        is_solid = kind.art == "solid"
        span = SOLID_TILES if is_solid else ONEWAY_TILES
        joins = self.ground if is_solid else (self._codes(lambda other: other.art == "oneway"),) * 8
        how: dict[str, Any] = {"layer": "Terrain", "table": _BLOB if is_solid else _counting(W, E), "deep": is_solid}
        if not kind.color and (kind.solid if is_solid else kind.oneway):
            self.coats.append(Coat(on=kind.code, first=span.start, count=0, joins=joins, **how))
        elif self._own is None:
            painted = terrain.ground_and_platforms(self._theme, self._request)[not is_solid]
            self._add(kind, self._colored(painted[None], tiles=self._ground_colors(kind)), joins, **how)
        else:
            tiles = np.tile(self._own[span.start : span.stop : PHASES], (1, 2, 2, 1))
            self._add(kind, _dyed(tiles, kind.color)[None], joins, **how)

    def _slope(self, kind: TileLook) -> None:
        level = [BLOBS.index(mask) for mask in (E | S | W | SW | SE, ENCLOSED)]
        if kind.art == "ice":
            flat = surfaces.plain(kind.art, self._size)[0].repeat(2, axis=0)
            painted = flat if self._request.flat_tiles else surfaces.ice(self._size, True)[0, level]
            top, fill = self._colored(painted, self._ramp(kind, _COLORS["ice"]))[:, : self._side, : self._side]
            slope, spill = terrain.cut_slope(top, fill, _heights(kind))
        elif self._own is not None:
            top, fill = self._own[::PHASES][level]
            slope, spill = (_dyed(each, kind.color) for each in terrain.cut_slope(top, fill, _heights(kind)))
        else:
            paint = terrain.flat_slope if self._request.flat_tiles else terrain.side_slope
            parts = paint(self._theme, self._size, _heights(kind))
            slope, spill = (self._colored(each, tiles=self._ground_colors(kind)) for each in parts)
        table = _counting(S, W, E) if len(slope) > 1 else _ALONE
        self._add(kind, slope[None], self._firm, layer="Terrain", table=table)
        if spill.any():
            bare = self._codes(
                lambda other: other.art in ("solid", kind.art) and not (other.picture or _is_slope(other))
            )
            table = _table(lambda mask: 0 if mask & N else NO_SHAPE)
            self._add(kind, spill[None], kind.code, on=bare, layer="Trim", table=table)

    def _belt(self, kind: TileLook) -> None:
        painted = surfaces.belt(self._size, kind.art, self._request.side_view)
        step = surfaces.belt_period(self._size) * self._request.pixel_size / surfaces.FRAMES
        self._add(
            kind,
            self._colored(painted if kind.pace else painted[:1], self._ramp(kind, _COLORS["conveyor"])),
            self._codes(lambda other: other.art == kind.art),
            table=_counting(N, S) if kind.art.endswith(("up", "down")) else _counting(W, E),
            # Any faster and the arrows would seem to run backwards.
            seconds=round(max(step / (kind.pace or 1), 1 / 50), 4),
        )

    def _usual_ramp(self, kind: TileLook) -> str:
        theme = self._theme
        match kind.art:
            case "water":
                return self._shallows
            case "deep_water" if self._request.palette != "none":
                return _COLORS["navy"]
            case "deep_water":
                return ramp_of(theme.water, -3.6, -1.9, -1.3, -0.6, 0.4)
            case "thorns":
                return ramp_of(_FLAT_THORNS, -3, -1, 0, 1, 2) if self._request.flat_tiles else _COLORS[theme.thorns]
            case "breakable":
                return theme.ramps.cap if theme.bushes and not self._request.side_view else theme.ramps.plank
        return _COLORS.get(kind.art, "")

    def _from_the_side(self, kind: TileLook) -> None:
        size, ramp = self._size, self._ramp(kind, self._usual_ramp(kind))
        if kind.art in _LIQUIDS:
            self._liquid(kind, ramp)
        elif kind.art == "empty":
            self._add(
                kind, self._faded(self._colored(surfaces.plain(kind.art, size), ramp), 255 if kind.solid else _HAZE)
            )
        elif self._request.flat_tiles or kind.art == "pit":
            self._add(kind, self._colored(surfaces.plain(kind.art, size), ramp))
        elif kind.art == "ice":
            self._add(kind, self._colored(surfaces.ice(size, True), ramp), self._alike(kind), table=_BLOB)
        elif kind.art == "breakable":
            self._add(kind, self._colored(surfaces.thing("block", size), ramp))
        else:
            # Where there is only a ceiling to grow from, they hang.
            standing = self._colored(surfaces.thing(self._theme.thorns, size), ramp)
            table = _table(lambda mask: int(mask & (N | S) == N))
            self._add(kind, np.concatenate([standing, standing[:, :, ::-1]], axis=1), self._firm, table=table)

    def _liquid(self, kind: TileLook, ramp: str) -> None:
        molten = kind.art == "lava"
        painted = surfaces.liquid(self._size, molten)
        if self._request.flat_tiles:
            painted = np.tile(surfaces.plain(kind.art, self._size), (1, 2, 2, 2))
        body = self._colored(painted, ramp)
        front = (
            body if molten else np.where(self._enlarged(surfaces.crest(painted))[..., None], body, self._faded(body))
        )
        covers = self._codes(lambda other: other.art not in ("empty", "thorns"))
        back = self._add(kind, front, covers, layer="Front", table=_counting(N))
        seepage = self._colored(surfaces.seepage(painted), ramp)
        if self._request.palette != "none" and not molten:
            back = self._add(kind, body, covers, layer="Behind", table=back.table)
        elif not molten:
            seepage = self._faded(seepage)
        # It also fills what slopes, platforms and thorns leave of their cells, and the nicks in the edges of blocks.
        blocks = self._codes(lambda other: other.solid)
        awash = self._codes(lambda other: not other.solid and other.art not in (*_LIQUIDS, "empty"))
        flood = {"on": awash, "layer": "Behind", "count": 0, "joins": (kind.code,) * 8, "table": _table(_flooding)}
        self.coats.append(back.model_copy(update=flood))
        self._add(kind, seepage, kind.code, on=blocks, layer="Behind", table=_table(_seeping))

    def _from_above(self, kind: TileLook) -> None:
        theme, size, ramp = self._theme, self._size, self._ramp(kind, self._usual_ramp(kind))
        alike = self._alike(kind)
        if self._request.flat_tiles:
            self._add(kind, self._colored(surfaces.plain(kind.art, size), ramp))
        elif kind.art in _WATERS:
            self._water(kind, ramp, alike)
        elif kind.art == "breakable":
            self._add(kind, self._colored(surfaces.thing("bush" if theme.bushes else "block above", size), ramp))
        elif kind.art == "thorns":
            name = "spikes above" if theme.thorns == "spikes" else theme.thorns
            self._add(kind, self._colored(surfaces.thing(name, size), ramp))
        else:
            painters: dict[str, Callable[[], Inks]] = {
                "lava": lambda: surfaces.pool(theme, size, molten=True),
                "pit": lambda: surfaces.pit(theme, size),
                "ice": lambda: surfaces.ice(size, False),
                "empty": lambda: surfaces.patch(theme, size),
            }
            self._add(kind, self._colored(painters[kind.art](), ramp), alike, table=_BLOB)

    def _water(self, kind: TileLook, ramp: str, alike: str) -> None:
        theme, size = self._theme, self._size
        waters = self._codes(lambda other: other.art in _WATERS)
        if kind.art == "water":
            self._add(kind, self._colored(surfaces.pool(theme, size), ramp), waters, table=_BLOB)
            veil = self._faded(self._colored(surfaces.pool_veil(theme, size), ramp), _OVER_A_SWIMMER)
            self._add(kind, veil, waters, layer="Front", table=_BLOB)
            return
        shallows = ramp_of(kind.color[:7], -2, 0.3, 0.8, 1.6, 3) if kind.color else self._shallows
        self._add(kind, self._colored(surfaces.pool(theme, size)[:1], shallows), waters, layer="Surface", table=_BLOB)
        self._add(kind, self._colored(surfaces.depths(theme, size), ramp), alike, layer="Depths", table=_BLOB)
        shore = self._colored(surfaces.pool(theme, size, hollow=True), shallows)
        self._add(kind, shore, waters, layer="Trim", table=_BLOB)

    def _picture(self, kind: TileLook, path: str, files: Files) -> None:
        from gamekiln.assets.art.scenery.cell_picture import read_cell_picture

        frames = read_cell_picture(path, self._side, files)[:, None]
        if kind.art in _LIQUIDS and self._request.side_view:
            self._add(kind, frames, layer="Front")
        else:
            self._add(kind, frames)


def _is_inlaid(art: str) -> bool:
    return art == "ice" or art.startswith("conveyor")


def _is_slope(kind: TileLook) -> bool:
    return kind.slope is not None or kind.art in _SLOPES


def _heights(kind: TileLook) -> tuple[float, float]:
    return kind.slope or _SLOPES[kind.art]


def _dyed(pixels: Pixels, dye: str | None) -> Pixels:
    """A user's own tiles in shades of one colour."""
    if not dye or not pixels.any():
        return pixels
    light = pixels[..., :3].mean(axis=-1, keepdims=True)
    shades = light / max(1.0, float(light[pixels[..., 3] > 0].mean())) * color.parse(dye)
    return np.concatenate([np.minimum(shades, 255).astype(np.uint8), pixels[..., 3:]], axis=-1)
