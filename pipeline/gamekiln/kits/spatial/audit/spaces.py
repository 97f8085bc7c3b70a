"""Floor under each volume and under whatever must stand, and walls and a roof around each roofed volume."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from gamekiln.assets.models.model import Floats
from gamekiln.generators.layout import Opening, Part, Volume
from gamekiln.generators.level3d.plan import Pen, Plan
from gamekiln.graph.suggest import quote
from gamekiln.kits.spatial.audit.rays import Space, Span
from gamekiln.kits.spatial.audit.site import Finding, Site, at
from gamekiln.kits.spatial.level.colliders import shut
from gamekiln.kits.spatial.level.solids import box_part

_UNDERFOOT = 0.5
_TO_A_WALL = 1.0
_TO_A_ROOF = 100.0
_WITHIN = 0.3
"""How far inside a volume its rays start."""
_CRACK = 0.01
_GRID = 0.5
_MOST_LINES = 60
_SIDES = {"east": (0, 1), "west": (0, -1), "south": (2, 1), "north": (2, -1)}


def standing(site: Site) -> Iterator[Finding]:
    step = site.walker.step_height
    places = np.array([each.made.at for each in site.things], float).reshape(-1, 3)
    for thing, column in zip(site.things, site.furnished.columns(places), strict=True):
        (_, y, _), origin, is_player = thing.made.at, thing.made.origin, thing.kind == site.player
        must_stand = thing.traits.get("walk", {}).get("gravity_scale") or "respawn" in thing.traits
        column = [span for span in column if span.part.origin != origin or span.part.name != thing.kind]
        if is_player:
            column = site.furnished.columns(np.array([thing.made.at]), site.walker.capsule)[0]
        inside = _holding(column, y + (step if is_player else max(thing.size[1] / 2, step)))
        what = f"{thing.kind} at {at(thing.made.at)}"
        # A pickup may be hidden in an entity that can be broken.
        if inside and (must_stand or (inside.part in site.layout.parts and thing.entity.body != "static")):
            if must_stand or "pickup" in thing.traits:
                hint = f"move it clear; the top of that is at y = {inside.high:.2f}"
                yield Finding(
                    "W_SPAWN", origin, thing.made.at, f"{what} starts inside {site.told(inside.part, origin)}", hint
                )
        elif must_stand and not any(site.kill_y < span.high <= y + step + thing.size[1] / 2 for span in column):
            yield Finding(
                "W_SPAWN", origin, thing.made.at, f"{what} has no floor under it", "move it, or put a slab there"
            )


def spots(site: Site) -> Iterator[Finding]:
    places = np.array([each.at for each in site.layout.spots], float).reshape(-1, 3)
    for spot, column in zip(site.layout.spots, site.furnished.columns(places, site.walker.capsule), strict=True):
        near = (span for span in column if abs(span.high - spot.at[1]) <= _UNDERFOOT)
        floor, what = max(near, key=lambda span: span.high, default=None), f"the spot {quote(spot.name)}"
        if inside := _holding(column, floor.high if floor else spot.at[1]):
            message = f"at {what} the player would be inside {site.told(inside.part, spot.origin)}"
            yield Finding("W_NO_FLOOR", spot.origin, spot.at, message, "move one of the two")
        elif floor is None or floor.up < site.walker.least_up:
            message = f"{what} has no floor to stand on, at {at(spot.at)}"
            yield Finding("W_NO_FLOOR", spot.origin, spot.at, message, "move it onto one, or make it a landmark")


def _holding(column: Sequence[Span], y: float) -> Span | None:
    return next((span for span in column if span.low + _CRACK < y < span.high - _CRACK), None)


def volumes(site: Site) -> Iterator[Finding]:
    layout = site.layout
    if not layout.volumes:
        return
    closed = site.space.plus([*map(shut, layout.doors), *map(_plug, layout.openings)])
    roofed = [each for each in layout.volumes if each.roofed]
    for volume in layout.volumes:
        room = _Room(volume)
        if hole := room.escape(closed, 1, -1, _UNDERFOOT):
            hint = "put a slab under all of it, or make it smaller; hole() makes a gap that is meant"
            yield Finding("W_NO_FLOOR", volume.origin, hole, f"{quote(volume.name)} has no floor at {at(hole)}", hint)
        if volume.roofed and (leak := room.leak(closed)):
            # It may open into another roofed volume, which then answers for its own walls.
            others = [each for each in roofed if not _Room(each).holds(room.middle)]
            leak = room.leak(closed.plus([box_part(each.name, each.at, each.yaw, each.size) for each in others]))
            hint = "close it with something solid; a wall's opening(), window() and door() make gaps that are meant"
            hint = "close it with an object whose name ends in -col" if layout.file else hint
            if leak:
                message = f"{quote(volume.name)} is not sealed: {leak[0]} {at(leak[1])}"
                yield Finding("W_LEAK", volume.origin, leak[1], message, hint)


def _plug(gap: Opening) -> Part:
    """Deep enough for a second wall against the first."""
    width, height, depth = gap.size
    return box_part(gap.kind, gap.at, gap.yaw, (width, height, depth if gap.kind == "hole" else 3 * depth))


class _Room:
    def __init__(self, volume: Volume) -> None:
        pen = Pen(Plan(volume.origin), yaw=volume.yaw)
        self._axes, self._half = np.array([pen.turned(axis) for axis in np.eye(3).tolist()]), np.array(volume.size) / 2
        self.middle: Floats = np.add(volume.at, (0, self._half[1], 0))

    def holds(self, point: Floats) -> bool:
        return bool((np.abs(self._axes @ (point - self.middle)) < self._half).all())

    def leak(self, space: Space) -> tuple[str, Sequence[float]] | None:
        """What is open, and where."""
        for side, (axis, way) in _SIDES.items():
            if gap := self.escape(space, axis, way, _TO_A_WALL):
                return f"its {side} wall has a gap at", gap
        if not self.escape(space, 1, 1, _CRACK):
            return None
        if gap := self.escape(space, 1, 1, _TO_A_ROOF):
            return "its roof has a gap at", gap
        # There is space between it and its roof, which may be open at the sides.
        y = np.append((np.arange(400) + 0.5) / 400, np.full(100, 0.02))
        angle, across = np.arange(len(y)) * math.pi * (3 - math.sqrt(5)), np.sqrt(1 - y * y)
        ways = np.column_stack([across * np.cos(angle), y, across * np.sin(angle)])
        start = np.tile(np.add(self.middle, (0, self._half[1] - _CRACK, 0)), (len(ways), 1))
        if not len(open_ways := ways[~space.hits(start, start + ways * _TO_A_ROOF)]):
            return None
        reach = (self._half / np.maximum(np.abs(self._axes @ open_ways[0]), 1e-9))[::2].min()
        return "there is a gap between its walls and its roof, near", (start[0] + open_ways[0] * reach).tolist()

    def escape(self, space: Space, axis: int, way: int, reach: float) -> list[float] | None:
        """A point on one side from which a ray goes straight out and meets nothing.

        Besides a grid, there is a ray between every two corners of the solids there, so a narrow crack is found too.
        """
        side, within = way * self._half[axis], min(_WITHIN, self._half[axis])
        box = np.array([-self._half, self._half])
        box[:, axis] = side - way * within, side + way * reach
        corners = box[np.indices((2, 2, 2)).reshape(3, -1).T, np.arange(3)] @ self._axes + self.middle
        near = (space.points_within(corners.min(axis=0), corners.max(axis=0)) - self.middle) @ self._axes.T
        lines = [np.array([side]) if each == axis else _lines(near[:, each], self._half[each]) for each in range(3)]
        points = np.stack(np.meshgrid(*lines, indexing="ij"), axis=-1).reshape(-1, 3) @ self._axes + self.middle
        out = self._axes[axis] * way
        missed = points[~space.hits(points - out * within, points + out * reach)]
        if not len(missed):
            return None
        found: list[float] = missed[np.linalg.norm(missed - missed.mean(axis=0), axis=1).argmin()].tolist()
        return found


def _lines(corners: Floats, half: float) -> Floats:
    edges = np.unique(np.clip(np.append(corners, (-half, half)), -half, half).round(3))
    widths = np.diff(edges)
    between = (edges[:-1] + widths / 2)[widths >= _CRACK]
    count = min(math.ceil(2 * half / _GRID), _MOST_LINES // 2)
    grid = (np.arange(count) + 0.5) / count * 2 * half - half
    return np.concatenate([between[:: math.ceil(len(between) / _MOST_LINES) or 1], grid])
