"""Parts into triangles: with soft edges, turf that overhangs, walls that darken towards their foot, and lettering."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gamekiln.assets.art.ui.font import BASELINE, CAPITAL_TOP, HEIGHT, written
from gamekiln.assets.models.model import Floats, Ints, Material, Surface, linear
from gamekiln.assets.models.posing import unit
from gamekiln.generators.layout import Layout, Lettering, Part
from gamekiln.generators.level3d.plan import Pen, Plan
from gamekiln.kits.spatial.level import patterns
from gamekiln.kits.spatial.level.solids import Flags, Solids, box_part, dot

LOOKS_UP = 0.69
"""The least y of a normal whose face is covered by its material's `top`."""
_BEVEL = 0.045
_LIP, _TURF = 0.06, 0.26
_FOOT_SHADE = 0.66
_BOARD = 0.06


class _Vertices(NamedTuple):
    positions: Floats
    normals: Floats
    faces: Ints


class Mesh:
    """Parts that are seen. Colour depends only on material, plane and place, so like faces may overlap unseen."""

    def __init__(self, parts: Sequence[Part], layout: Layout, is_plain: bool = False) -> None:
        """Plain, each part has exactly its collider's shape."""
        self.names, self._layout, self._is_plain = list(layout.materials), layout, is_plain
        self._solids = solids = Solids(parts)
        self._materials, covered = face_materials(solids, layout)
        inward, most = _inward(solids)
        has_turf = np.bincount(solids.face_part[covered], minlength=len(parts))
        bevels = np.array([part.bevel for part in parts], bool) & (has_turf == 0) & (not is_plain)
        inset = solids.corners + inward * (np.minimum(most, _BEVEL) * bevels)[solids.corner_part, None]
        lipped = (covered & (has_turf[solids.face_part] == 1))[solids.face] & (not is_plain)
        lips, lip_triangles = _lips(solids, inward, most, np.flatnonzero(lipped))
        self._positions: Floats = np.concatenate([inset, lips.positions])
        self._normals: Floats = np.concatenate([solids.normals[solids.face], lips.normals])
        self._faces: Ints = np.concatenate([solids.face, lips.faces])
        self._triangles = np.concatenate([_fans(solids), _chamfers(solids, bevels), lip_triangles])
        self._uvs, self._colors = self._mapped(), self._shaded()

    def surfaces(self, group_of_part: Sequence[int]) -> dict[int, list[Surface]]:
        """For each group of parts, one surface for each material."""
        keys = np.array(group_of_part, int)[self._solids.face_part] * len(self.names) + self._materials
        keys = keys[self._faces]
        by_key = np.argsort(keys, kind="stable")
        distinct, firsts, counts = np.unique(keys[by_key], return_index=True, return_counts=True)
        renumbered = np.empty_like(by_key)
        renumbered[by_key] = np.arange(len(keys)) - np.repeat(firsts, counts)
        triangles = self._triangles[np.argsort(keys[self._triangles[:, 0]], kind="stable")]
        pieces = np.split(renumbered[triangles], np.searchsorted(keys[triangles[:, 0]], distinct[1:]))
        found: dict[int, list[Surface]] = {}
        looks = [material_of(name, self._layout) for name in self.names]
        for key, used, piece in zip(distinct.tolist(), np.split(by_key, firsts[1:]), pieces, strict=False):
            group, material = divmod(key, len(self.names))
            uvs = self._uvs[used] if looks[material].texture else None
            colors = None if self._is_plain else self._colors[used]
            surface = Surface(self._positions[used], piece, looks[material], self._normals[used], uvs, colors)
            found.setdefault(group, []).append(surface)
        return found

    def _mapped(self) -> Floats:
        solids, kinds = self._solids, [each.pattern for each in self._layout.materials.values()]
        yaw = np.radians(grain(solids, self._materials, self._layout))
        level = np.column_stack([np.cos(yaw), np.zeros_like(yaw), -np.sin(yaw)])
        is_level = np.abs(solids.normals[:, 1:2]) > 0.999
        across = np.where(is_level, level, unit(np.cross((0, 1, 0), solids.normals)))
        axes = np.stack([across, np.cross(across, solids.normals)], axis=1)
        metres = np.array([patterns.METRES.get(kind, patterns.USUAL_METRES) for kind in kinds])[self._materials]
        return dot(self._positions[:, None, :], (axes / metres[:, None, None])[self._faces])

    def _shaded(self) -> Floats:
        solids = self._solids
        planes = np.column_stack([np.rint(solids.normals * 200), np.rint(solids.offsets * 50), self._materials]) + 0.0
        order = np.lexsort(planes.T)
        plane = np.empty_like(order)
        plane[order] = np.cumsum(np.diff(planes[order], axis=0, prepend=planes[order[:1]]).any(axis=1))
        low, high = np.full(len(plane), np.inf), np.full(len(plane), -np.inf)
        np.minimum.at(low, plane[solids.face], solids.corners[:, 1])
        np.maximum.at(high, plane[solids.face], solids.corners[:, 1])
        low, high = low[plane[self._faces]], high[plane[self._faces]]
        depth = (high - self._positions[:, 1]) / np.maximum(high - low, 1.5)
        is_lit = np.array([not each.glow and not each.glass for each in self._layout.materials.values()], bool)
        steepness = (1 - np.abs(solids.normals[:, 1])) * is_lit[self._materials]
        shade = 1 - (1 - _FOOT_SHADE) * np.clip(depth, 0, 1) * steepness[self._faces]
        return np.column_stack([shade, shade, shade, np.ones_like(shade)]).round(3)


def seen_parts(layout: Layout) -> list[Part]:
    boards = [_board(sign) for sign in layout.signs if sign.board]
    return [part for part in (*layout.parts, *boards) if layout.materials[part.material].glass < 1]


def face_materials(solids: Solids, layout: Layout) -> tuple[Ints, Flags]:
    """Each face's place among the level's materials, and whether that is its part's `top`."""
    number = {name: at for at, name in enumerate(layout.materials)}
    tops = np.array([number.get(each.top, -1) for each in layout.materials.values()], int)
    own = np.array([number[part.material] for part in solids.parts], int)[solids.face_part]
    covered = (tops[own] >= 0) & (solids.normals[:, 1] >= LOOKS_UP)
    return np.where(covered, tops[own], own), covered


def grain(solids: Solids, materials: Ints, layout: Layout) -> Floats:
    """The way that each face's pattern would run if it lay level, in degrees."""
    turns = np.array([each.pattern not in patterns.UNDIRECTED for each in layout.materials.values()], bool)
    found: Floats = np.array([part.yaw % 90 for part in solids.parts], float)[solids.face_part] * turns[materials]
    return found


def material_of(name: str, layout: Layout) -> Material:
    source = layout.materials[name]
    color, texture = linear(source.color)[:3], patterns.texture(source.pattern)
    return Material(
        name,
        (*color, 1 - source.glass),
        metallic=source.metal,
        roughness=0.15 if source.glass else 0.9 - 0.7 * source.metal,
        emissive=tuple(channel * source.glow for channel in color),
        alpha="BLEND" if source.glass else "OPAQUE",
        texture=texture,
        emissive_texture=texture if source.glow else None,
    )


def letters(sign: Lettering) -> Surface:
    """A rectangle for each run of the font's pixels."""
    lines, pixel, _, height = _typeset(sign)
    rectangles = []
    for number, line in enumerate(lines):
        rows, edges = np.nonzero(np.diff(line, axis=1, prepend=False, append=False))
        left, right = ((edges[side::2] - (line.shape[1] - 1) / 2) * pixel for side in (0, 1))
        top = height - (number * HEIGHT + rows[::2]) * pixel
        rectangles.append(np.column_stack([left, top - pixel, right, top - pixel, right, top, left, top]))
    flat = np.concatenate(rectangles).reshape(-1, 2)
    axes = np.array([Pen(Plan(sign.origin), yaw=sign.yaw).turned(axis) for axis in np.eye(3).tolist()])
    positions = np.column_stack([flat, np.full(len(flat), _BOARD / 2 + 0.012)]) @ axes + sign.at
    triangles = np.arange(0, len(flat), 4)[:, None] + (0, 1, 2, 0, 2, 3)
    ink = linear(sign.color)
    material = Material(f"letters {sign.color}", ink, emissive=tuple(channel * 0.35 for channel in ink[:3]))
    return Surface(positions, triangles, material, np.tile(axes[2], (len(flat), 1)))


def _typeset(sign: Lettering) -> tuple[list[Flags], float, float, float]:
    """Its lines, the size of a pixel, and the board's width and height."""
    lines, pixel = [written(line, 1) for line in sign.text.split("\n")], sign.size / (BASELINE - CAPITAL_TOP)
    return lines, pixel, (max(line.shape[1] for line in lines) + 6) * pixel, (len(lines) * HEIGHT + 1) * pixel


def _board(sign: Lettering) -> Part:
    size = (*_typeset(sign)[2:], _BOARD)
    return box_part("sign", sign.at, sign.yaw, size, material=sign.board, solid=False, bevel=True, origin=sign.origin)


def _inward(solids: Solids) -> tuple[Floats, Floats]:
    """The step that takes each corner one metre in from both its edges, and how much of it each part can bear."""
    edges = solids.corners[solids.next] - solids.corners
    sideways = np.cross(solids.normals[solids.face], unit(edges))
    before = sideways[solids.previous]
    inward = (sideways + before) / np.maximum(1 + dot(sideways, before), 1e-3)[:, None]
    shortened = dot(inward - inward[solids.next], unit(edges))
    most = np.full(len(solids.parts), np.inf)
    np.minimum.at(most, solids.corner_part, 0.35 * np.linalg.norm(edges, axis=1) / np.maximum(shortened, 1e-6))
    return inward, most


def _fans(solids: Solids) -> Ints:
    corners, first = np.arange(len(solids.face)), solids.first[solids.face]
    fans: Ints = np.column_stack([first, corners, solids.next])[(corners != first) & (solids.next != first)]
    return fans


def _chamfers(solids: Solids, bevels: Flags) -> Ints:
    """They join the inset faces, whose normals blend across them, so they look round and need no vertices."""
    corners = np.flatnonzero(bevels[solids.corner_part])
    around = solids.next[solids.twin[corners]]
    hub = np.full(len(solids.points), len(solids.face))
    np.minimum.at(hub, solids.point[corners], corners)
    hubs = hub[solids.point[corners]]
    tips = np.column_stack([hubs, around, corners])[(hubs != corners) & (hubs != around)]
    return np.concatenate([np.column_stack([solids.next[corners], corners, around]), tips])


def _lips(solids: Solids, inward: Floats, most: Floats, corners: Ints) -> tuple[_Vertices, Ints]:
    """Two more rings around the corners of a covered top, which roll outwards and hang down its sides."""
    part, faces = solids.corner_part[corners], solids.face[corners]
    out = -inward[corners] / np.maximum(np.linalg.norm(inward[corners], axis=1, keepdims=True) / 2, 1)
    hang = np.minimum(_TURF, (solids.high - solids.low)[part, 1] / 2)[:, None]
    roll = np.minimum(np.minimum(_LIP, most[part])[:, None], hang / 2)
    rim, up = solids.corners[corners] + out * roll, np.array([0, 1, 0])
    positions = np.concatenate([rim - up * roll, rim - up * hang])
    normals = np.concatenate([unit(out + up * 0.6), unit(out)])
    following, first = np.searchsorted(corners, solids.next[corners]), len(solids.face)
    rings = [corners, first + np.arange(len(corners)), first + len(corners) + np.arange(len(corners))]
    triangles = [
        np.column_stack([low, low[following], high[following], low, high[following], high]).reshape(-1, 3)
        for high, low in pairwise(rings)
    ]
    return _Vertices(positions, normals, np.tile(faces, 2)), np.concatenate(triangles)
