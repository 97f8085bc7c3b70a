"""Pictures of surfaces with no display: a sun with shadows, lamps, glow, glass, a sky and fog. Colours are linear."""

import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gamekiln.assets.art.png import Pixels
from gamekiln.assets.models.model import CLAMP, MIRROR, Surface, Texture
from gamekiln.assets.models.posing import transformed, unit
from gamekiln.assets.models.raster import Eye, Raster, Size, Vector

__all__ = ["Eye", "Lamp", "Sky", "moved", "placed", "render"]

_GLASS_LAYERS = 3
_SHADOW_DEPTH = 3.0, 45.0
"""Shadows reach this many times as far as the middle of the picture, or this many metres if that is more."""
_CUT_COLOR = (0.02, 0.022, 0.035)
_STEPS = np.linspace(0, 1, 4096)
_TO_SRGB = np.rint(255 * np.where(_STEPS < 0.0031308, _STEPS * 12.92, 1.055 * _STEPS ** (1 / 2.4) - 0.055))


@dataclass(frozen=True)
class Sky:
    top: Vector = (0.12, 0.33, 0.8)
    horizon: Vector = (0.62, 0.78, 0.92)
    ground: Vector = (0.3, 0.42, 0.55)
    sun: Vector = (0.45, 0.8, 0.5)
    """The direction to it."""
    sunlight: Vector = (0.78, 0.7, 0.56)
    ambient: Vector = (0.38, 0.42, 0.52)
    fog: float = 0.0
    """The share of light that a metre of air replaces with the horizon's colour."""


@dataclass(frozen=True)
class Lamp:
    at: Vector
    color: Vector
    """Times its energy."""
    reach: float
    toward: Vector | None = None
    angle: float = 45.0
    """A spotlight's direction, and the degrees from it to the edge of its cone."""


def moved(surfaces: Iterable[Surface], matrix: np.ndarray) -> list[Surface]:
    return [transformed(each, matrix) for each in surfaces]


def placed(surfaces: Iterable[Surface], at: Vector, yaw: float = 0, scale: float | Vector = 1) -> list[Surface]:
    """Scaled, then turned by `yaw` degrees anticlockwise from above, then moved."""
    cos, sin, matrix = math.cos(math.radians(yaw)), math.sin(math.radians(yaw)), np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]) * scale, at
    return moved(surfaces, matrix)


def render(
    surfaces: Iterable[Surface],
    eye: Eye,
    size: Size,
    sky: Sky | None = None,
    lamps: Sequence[Lamp] = (),
    samples: int = 1,
    cut_above: float | None = None,
    background: tuple[int, int, int, int] | None = None,
) -> Pixels:
    """`samples` squared go into each pixel. What is higher than `cut_above` is taken off, as for a floor plan."""
    fine = size[0] * samples, size[1] * samples
    picture = _Picture(_Triangles(surfaces), eye, fine, sky or Sky(), lamps, cut_above)
    color, cover = picture.paint(None if background is None else _to_linear(np.array(background) / 255))
    if samples > 1:
        color, cover = (_averaged(each, size, samples) for each in (color, cover))
    if background is not None:
        color /= np.maximum(cover, 1e-6)
    pixels = np.empty((size[0] * size[1], 4), np.uint8)
    pixels[:, :3] = _TO_SRGB.astype(np.uint8).take((color.clip(0, 1) * 4095 + 0.5).astype(np.int32)).T
    pixels[:, 3] = cover[0].clip(0, 1) * 255 + 0.5
    return pixels.reshape(size[1], size[0], 4)


def _averaged(planes: np.ndarray, size: Size, samples: int) -> np.ndarray:
    grid = planes.clip(0, 1).reshape(-1, size[1], samples, size[0], samples)
    total = np.sum([grid[:, :, down, :, across] for down in range(samples) for across in range(samples)], 0)
    mean: np.ndarray = total.reshape(len(planes), -1) / samples**2
    return mean


def _to_linear(rgba: np.ndarray) -> np.ndarray:
    linear: np.ndarray = np.where(rgba < 0.04045, rgba / 12.92, ((rgba + 0.055) / 1.055) ** 2.4).astype(np.float32)
    linear[..., 3] = rgba[..., 3]
    return linear


@lru_cache(maxsize=16)
def _texels(data: bytes) -> np.ndarray:
    from PIL import Image

    image = Image.open(io.BytesIO(data)).convert("RGBA")
    image.thumbnail((1024, 1024))
    return _to_linear(np.asarray(image, np.float32) / 255)


def _column(values: Vector) -> np.ndarray:
    """What differs from pixel to pixel has a row for each channel, which numpy goes through much faster."""
    return np.array(values[:3], np.float32)[:, None]


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    total: np.ndarray = first[0] * second[0] + first[1] * second[1] + first[2] * second[2]
    return total


class _Triangles:
    """All the surfaces as one list of triangles."""

    def __init__(self, surfaces: Iterable[Surface]) -> None:
        parts = [each for each in surfaces if len(each.triangles)]
        self._parts = parts
        self.corners = self._joined("positions", (0, 0, 0)).astype(float)
        flat = unit(np.cross(self.corners[:, 1] - self.corners[:, 0], self.corners[:, 2] - self.corners[:, 0]))
        self.flat = np.ascontiguousarray(flat.T, np.float32)
        self._normals = self._joined("normals", (0, 0, 0))
        self._is_curved = (self._normals != self._normals[:, :1]).any((1, 2))
        self._uvs = self._joined("uvs", (0, 0))
        self._textures = list(dict.fromkeys(each.material.texture for each in parts if each.material.texture))
        self.owner = np.repeat(np.arange(len(parts)), [len(each.triangles) for each in parts])
        numbers = [self._textures.index(each.material.texture) if each.material.texture else -1 for each in parts]
        self._texture = np.array(numbers, int)[self.owner]
        self._colors = self._joined("colors", (1, 1, 1, 1)) * self.of("color").reshape(-1, 1, 4).astype(np.float32)
        self._plain = np.ascontiguousarray(self._colors[:, 0].T)
        self._varies = (self._colors != self._colors[:, :1]).any((1, 2)) | (self._texture >= 0)
        self._glow = np.ascontiguousarray(self.of("emissive").reshape(-1, 3).T, np.float32)
        self.shine = (self.of("metallic") * (1 - self.of("roughness") / 2)).astype(np.float32)
        self.is_unlit, self.is_two_sided = self.of("unlit") == 1, self.of("double_sided") == 1
        alpha = self.of("alpha").astype(str)
        self.is_glass, self.is_masked, self.cutoff = alpha == "BLEND", alpha == "MASK", self.of("cutoff")

    def of(self, field: str) -> np.ndarray:
        return np.array([getattr(each.material, field) for each in self._parts]).take(self.owner, 0)

    def _joined(self, field: str, missing: tuple[int, ...]) -> np.ndarray:
        pieces = [np.empty((0, 3, len(missing)))]
        for each in self._parts:
            values, shape = getattr(each, field), (len(each.triangles), 3, len(missing))
            pieces.append(np.broadcast_to(missing, shape) if values is None else np.asarray(values)[each.triangles])
        return np.concatenate(pieces, dtype=np.float32)

    def color(self, raster: Raster, triangles: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        color: np.ndarray = self._plain.take(triangles, 1)
        where = np.flatnonzero(self._varies[triangles])
        triangles = triangles[where]
        weights = raster.weights(triangles, pixels[where])
        mixed = np.einsum("nc,nci->ni", weights, self._colors.take(triangles, 0))
        for number, texture in enumerate(self._textures):
            own = np.flatnonzero(self._texture[triangles] == number)
            mixed[own] *= _sampled(texture, np.einsum("nc,nci->ni", weights[own], self._uvs[triangles[own]]))
        color[:, where] = mixed.T
        return color

    def glow(self, raster: Raster, triangles: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        glow: np.ndarray = self._glow.take(triangles, 1)
        for number, part in enumerate(self._parts):
            if texture := part.material.emissive_texture:
                own = np.flatnonzero(self.owner[triangles] == number)
                uvs = np.einsum("nc,nci->ni", raster.weights(triangles[own], pixels[own]), self._uvs[triangles[own]])
                glow[:, own] *= _sampled(texture, uvs)[:, :3].T
        return glow

    def normal(self, raster: Raster, triangles: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        normal: np.ndarray = self.flat.take(triangles, 1)
        where = np.flatnonzero(self._is_curved[triangles])
        weights = raster.weights(triangles[where], pixels[where])
        normal[:, where] = unit(np.einsum("nc,nci->ni", weights, self._normals.take(triangles[where], 0))).T
        normal[:, ~raster.faces_eye[triangles]] *= -1
        return normal


def _sampled(texture: Texture, uvs: np.ndarray) -> np.ndarray:
    texels = _texels(texture.data)
    x, y = (_wrapped(uvs[:, axis], texels.shape[1 - axis], texture.wrap[axis]) for axis in range(2))
    found: np.ndarray = texels[y, x]
    return found


def _wrapped(places: np.ndarray, count: int, wrap: int) -> np.ndarray:
    cells: np.ndarray = np.floor(places * count).astype(np.int64)
    if wrap == MIRROR:
        cells = np.minimum(cells % (2 * count), (-1 - cells) % (2 * count))
    return cells.clip(0, count - 1) if wrap == CLAMP else cells % count


class _Shadows:
    """The depth of everything from the sun, over just the points that will ask."""

    def __init__(
        self, triangles: _Triangles, sun: np.ndarray, points: np.ndarray, side: int, cut: float | None
    ) -> None:
        axes = Eye(sun, (0, 0, 0)).axes()
        seen = axes @ points
        low, high = seen.min(1), seen.max(1)
        casts = ~triangles.is_glass & ~triangles.is_unlit
        nearest = (triangles.corners[casts] @ axes[2]).min(initial=low[2]) - 1
        middle = np.array([*(low[:2] + high[:2]) / 2, nearest]) @ axes
        self._texel = float(max(*(high - low)[:2], 0.01) / (side - 8))
        self._size = int((high - low)[0] / self._texel) + 8, int((high - low)[1] / self._texel) + 8
        eye = Eye(middle, middle - sun, height=self._texel * self._size[1])
        self._axes, self._origin = axes.astype(np.float32), _column(middle)
        raster = Raster(triangles.corners, eye, self._size, cut)
        found = raster.nearest(casts)
        self._depth = np.where(found > 0, raster.depth(found), np.inf)

    def light(self, points: np.ndarray, normals: np.ndarray) -> np.ndarray:
        """From 0 in shadow to 1 in the sun, blended over four texels."""
        (width, height), texel = self._size, self._texel
        x, y, depth = self._axes @ (points + normals * (1.6 * texel) - self._origin)
        x, y, depth = x / texel + (width - 1) / 2, y / texel + (height - 1) / 2, depth - texel
        left, top = np.floor(x), np.floor(y)
        outside = (left < 0) | (top < 0) | (left > width - 2) | (top > height - 2)
        cell = top.clip(0, height - 2).astype(np.int64) * width + left.clip(0, width - 2).astype(np.int64)
        lit = [self._depth.take(cell + step) > depth for step in (0, 1, width, width + 1)]
        x, y = x - left, y - top
        return np.where(outside, 1, (lit[0] * (1 - x) + lit[1] * x) * (1 - y) + (lit[2] * (1 - x) + lit[3] * x) * y)


class _Picture:
    def __init__(
        self, triangles: _Triangles, eye: Eye, size: Size, sky: Sky, lamps: Sequence[Lamp], cut: float | None
    ) -> None:
        self._triangles, self._eye, self._size, self._sky, self._lamps = triangles, eye, size, sky, lamps
        self._raster, self._cut = Raster(triangles.corners, eye, size, cut), cut
        self._sun = unit(np.array(sky.sun, float))
        self._shadows: _Shadows | None = None
        right, down, forward = (_column(axis)[..., None] for axis in eye.axes())
        x, y = ((np.arange(count, dtype=np.float32) + 0.5 - count / 2) / np.float32(eye.zoom(size)) for count in size)
        self._aside, self._forward = (right * x + down * y[:, None]).reshape(3, -1), forward[..., 0]

    def paint(self, background: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """The colour, already multiplied by how much of the pixel is covered, and that share."""
        all_, raster = self._triangles, self._raster
        shown = raster.faces_eye | all_.is_two_sided
        # Where a solid is cut open, its inside is what is seen, and is painted as the cut.
        heights = all_.corners[..., 1]
        opened = self._cut is not None and (heights.min(1) < self._cut) & (heights.max(1) > self._cut)
        solid = raster.nearest((shown | opened) & ~all_.is_glass & ~all_.is_masked)
        if all_.is_masked.any():
            solid = np.maximum(solid, raster.nearest(shown & all_.is_masked, keep=self._is_not_cut_out))
        color, cover = np.zeros((3, len(solid)), np.float32), np.ones((1, len(solid)), np.float32)
        empty, pixels = np.flatnonzero(solid == 0), np.flatnonzero(solid)
        if background is None:
            color[:, empty] = self._heavens(empty)
        else:
            color[:, empty], cover[:, empty] = _column(background) * background[3], background[3]
        color[:, pixels] = self._shaded(solid[pixels], pixels)[0]
        color[:, pixels[~shown[raster.triangle(solid[pixels])]]] = _column(_CUT_COLOR)
        layers: list[np.ndarray] = []
        while all_.is_glass.any() and len(layers) < _GLASS_LAYERS:
            layers.append(raster.nearest(shown & all_.is_glass, layers[-1] if layers else None))
        for layer in reversed(layers):
            pixels = np.flatnonzero(layer > solid)
            tint, opacity = self._shaded(layer[pixels], pixels)
            color[:, pixels] += (tint - color[:, pixels]) * opacity
            cover[:, pixels] += (1 - cover[:, pixels]) * opacity
        return color, cover

    def _is_not_cut_out(self, triangles: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        kept: np.ndarray = (
            self._triangles.color(self._raster, triangles, pixels)[3] >= self._triangles.cutoff[triangles]
        )
        return kept

    def _rays(self, pixels: np.ndarray) -> np.ndarray:
        rays: np.ndarray = self._aside.take(pixels, 1) * (0 if self._eye.height else 1) + self._forward
        rays /= np.sqrt(_dot(rays, rays))
        return rays

    def _heavens(self, pixels: np.ndarray) -> np.ndarray:
        sky, rays = self._sky, self._rays(pixels)
        far = np.where(rays[1] > 0, _column(sky.top), _column(sky.ground))
        haze = (1 - np.abs(rays[1])) ** 4
        sunward = np.maximum(_dot(rays, _column(self._sun)), 0.5)
        halo = 0.25 * sunward**48 + 3 * (sunward > 0.9994).astype(np.float32)
        color: np.ndarray = far + (_column(sky.horizon) - far) * haze + _column(sky.sunlight) * halo
        return color

    def _shaded(self, fragments: np.ndarray, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The colour and the opacity of each fragment."""
        all_, raster, sky = self._triangles, self._raster, self._sky
        triangles, depth, aside = raster.triangle(fragments), raster.depth(fragments), self._aside.take(pixels, 1)
        points = aside + self._forward * depth if self._eye.height else (aside + self._forward) * depth
        points += _column(self._eye.position)
        color, normals = all_.color(raster, triangles, pixels), all_.normal(raster, triangles, pixels)
        is_unlit = all_.is_unlit[triangles]
        sunny = self._sunshine(points, normals, depth, ~is_unlit)
        # More comes from the sky than from the ground or the far side, which gives shape to what the sun misses.
        light = _column(sky.ambient) * (0.9 + 0.2 * normals[1] + 0.08 * normals[2]) + _column(sky.sunlight) * sunny
        for lamp in self._lamps:
            _add_lamp(light, lamp, points, normals)
        if len(metal := np.flatnonzero(all_.shine[triangles])):
            halfway = _column(self._sun) - self._rays(pixels[metal])
            glint = np.maximum(_dot(halfway, normals[:, metal]) / np.sqrt(_dot(halfway, halfway) + 1e-9), 0.1) ** 16
            light[:, metal] += _column(sky.sunlight) * (glint * sunny[metal] * all_.shine[triangles[metal]] * 1.5)
        light[:, is_unlit] = 1
        lit = color[:3] * light + all_.glow(raster, triangles, pixels)
        if sky.fog and not self._eye.height:
            lit += (_column(sky.horizon) - lit) * ((1 - np.exp(-sky.fog * depth)) * ~is_unlit)
        return lit, color[3]

    def _sunshine(self, points: np.ndarray, normals: np.ndarray, depth: np.ndarray, is_lit: np.ndarray) -> np.ndarray:
        sunny: np.ndarray = np.maximum(_dot(normals, _column(self._sun)), 0)
        if len(some := np.flatnonzero(is_lit)[::7]) and np.any(self._sky.sunlight):
            if self._shadows is None:
                farthest = max(_SHADOW_DEPTH[0] * float(np.median(depth[some])), _SHADOW_DEPTH[1])
                asking = points[:, some[depth[some] <= farthest]]
                side = min(max(256, round(1.4 * max(self._size))), 1536)
                self._shadows = _Shadows(self._triangles, self._sun, asking, side, self._cut)
            sunny *= self._shadows.light(points, normals)
        return sunny


def _add_lamp(light: np.ndarray, lamp: Lamp, points: np.ndarray, normals: np.ndarray) -> None:
    """It fades as the engine's lamps do, and like them it casts no shadow."""
    x, _, z = (float(value) for value in lamp.at)
    near = np.flatnonzero((np.abs(points[0] - x) < lamp.reach) & (np.abs(points[2] - z) < lamp.reach))
    toward = _column(lamp.at) - points.take(near, 1)
    square = _dot(toward, toward) + 1e-4
    fade = np.maximum(1 - (square / lamp.reach**2) ** 2, 0) ** 2
    strength = fade * np.maximum(_dot(toward, normals.take(near, 1)), 0) / square
    if lamp.toward is not None:
        along = -_dot(toward, _column(unit(np.array(lamp.toward, float)))) / np.sqrt(square)
        strength *= np.maximum(1 - (1 - along) / (1 - math.cos(math.radians(lamp.angle))), 0)
    for channel in range(3):
        light[channel][near] += strength * float(lamp.color[channel])
