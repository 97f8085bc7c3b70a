"""What all the frames of one level draw on, and the pen that carries a frame's coordinates there."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from gamekiln.generators.calls import Origin, caller, number, shown
from gamekiln.generators.level3d.materials import MATERIALS
from gamekiln.generators.level3d.shapes import Point, Shape
from gamekiln.graph import limits
from gamekiln.graph.suggest import did_you_mean, match
from gamekiln.system.errors import GamekilnError

REACH = 2000
"""Metres from the origin. Further out, the engine's numbers are too coarse for exact movement."""
MOST = {
    "parts": 20_000,
    "materials": 256,
    "placements": limits.PLACEMENTS,
    "models": 2000,
    "lights": 64,
    **dict.fromkeys(("doors", "openings", "stairs", "volumes", "links", "spots", "landmarks", "signs"), 500),
}
MOST_POINTS = 400_000
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")


@dataclass(frozen=True)
class Mark:
    """A named point, which means the same in every frame. `x`, `y` and `z` are the level's."""

    name: str
    x: float
    y: float
    z: float
    _ends: tuple[Point, ...] = field(default=(), repr=False)
    """Of a doorway or a flight of stairs, which a link goes through from end to end."""

    def above(self, metres: float) -> "Mark":
        return Mark(self.name, self.x, self.y + number("metres", metres, -REACH, REACH), self.z)


class HasMiddle(Protocol):
    middle: Mark


Where = Sequence[float] | Mark | HasMiddle


@dataclass
class Plan:
    origin: Origin
    materials: dict[str, dict[str, Any]] = field(default_factory=lambda: dict(MATERIALS))
    lists: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: {k: [] for k in MOST if k != "materials"})
    panels: list[Any] = field(default_factory=list)
    """Walls and slabs. They become parts at the end, when all that cuts them is known."""
    cuts: list[Any] = field(default_factory=list)
    points: int = 0
    fixed_origin: Origin | None = None
    """For a level that no script makes."""

    def add(self, what: str, origin: Origin | None = None, **values: Any) -> None:
        within_limit(what, len(self.lists[what]) + 1)
        self.lists[what].append({**values, "origin": origin or self.fixed_origin or caller()})

    def material(self, name: object) -> str:
        """A colour stands for a plain material."""
        if not isinstance(name, str):
            raise GamekilnError(f"a material cannot be {shown(name)}", 'name one, such as "stone", or write "#rrggbb"')
        if name.startswith("#"):
            return self.define(color(name), color=color(name))
        if (found := match(name, self.materials)) is None:
            hint = did_you_mean(name, self.materials, "or define it first, with level.material()")
            raise GamekilnError(f"there is no material {shown(name)}", hint)
        return found

    def define(self, name: str, **values: Any) -> str:
        self.materials[name] = values
        within_limit("materials", len(self.materials))
        return name


class Pen:
    def __init__(self, plan: Plan, at: Point = (0, 0, 0), yaw: float = 0) -> None:
        self.plan, self.at, self.yaw = plan, at, round(yaw, 6) % 360
        self._cos, self._sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))

    def turned(self, point: Sequence[float]) -> Point:
        """In the level's coordinates."""
        (x, y, z), at, cos, sin = point, self.at, self._cos, self._sin
        x, y, z = at[0] + x * cos + z * sin, at[1] + y, at[2] - x * sin + z * cos
        return round(x, 5) + 0.0, round(y, 5) + 0.0, round(z, 5) + 0.0

    def world(self, point: Sequence[float]) -> Point:
        """The same, for a point that the script chose."""
        x, y, z = found = self.turned(point)
        if not (-REACH <= x <= REACH and -REACH <= y <= REACH and -REACH <= z <= REACH):
            raise GamekilnError(f"this reaches to {spelled(found)}", f"keep within {REACH} m of the level's origin")
        return found

    def local(self, point: Sequence[float]) -> Point:
        x, y, z = (point[axis] - self.at[axis] for axis in range(3))
        return x * self._cos - z * self._sin, y, x * self._sin + z * self._cos

    def find(self, name: str, where: object) -> Point:
        """In the level, a point that the script gave."""
        where = getattr(where, "middle", where)  # A room stands for the middle of its floor.
        if isinstance(where, Mark):
            return Pen(self.plan).world(numbers(name, (where.x, where.y, where.z), "x, y, z"))
        return self.world(numbers(name, where, "x, y, z"))

    def to(self, at: object, turn: object = 0) -> "Pen":
        return Pen(self.plan, self.find("at", at), self.yaw + number("turn", turn, -1e6, 1e6))

    def along(self, start: Point, end: Point, what: str) -> tuple["Pen", float]:
        """A pen at one point of the level that looks towards another, and how far off that is on the map."""
        x, z = end[0] - start[0], end[2] - start[2]
        if math.hypot(x, z) < 0.05:
            raise GamekilnError(f"both ends of the {what} are at the same x and z", "move one of them sideways")
        return Pen(self.plan, start, math.degrees(math.atan2(-x, -z))), math.hypot(x, z)

    def mark(self, name: str, y: float = 0, ends: Sequence[Point] = ()) -> Mark:
        return Mark(name, *self.world((0, y, 0)), tuple(map(self.world, ends)))

    def part(
        self, name: str, shape: Shape, material: object, solid: object, origin: Origin | None = None, **more: Any
    ) -> None:
        plan = self.plan
        plan.points += len(shape.points)
        if plan.points > MOST_POINTS:
            raise GamekilnError(f"the level has more than {MOST_POINTS} corners", "use fewer parts, or fewer sides")
        more |= {"points": [self.world(point) for point in shape.points], "faces": shape.faces, "yaw": self.yaw}
        plan.add("parts", origin, name=name, material=plan.material(material), solid=flag("solid", solid), **more)


def within_limit(what: str, count: int) -> None:
    if count > MOST[what]:
        raise GamekilnError(f"the level has more than {MOST[what]} {what}", "use fewer, or make two levels of it")


def numbers(name: str, value: Any, spelling: str, low: float = -2 * REACH) -> tuple[float, ...]:
    names = spelling.split(", ")
    if isinstance(value, str | bytes | dict | set) or not hasattr(value, "__len__") or len(value) != len(names):
        raise GamekilnError(f"{name} cannot be {shown(value)}", f"write ({spelling}), in metres")
    return tuple(number(f"the {axis} of {name}", each, low, 2 * REACH) for axis, each in zip(names, value, strict=True))


def extent(value: object, spelling: str = "width, height, depth") -> tuple[float, ...]:
    return numbers("size", value, spelling, 0.01)


def length(name: str, value: object, low: float = 0.01) -> float:
    return number(name, value, low, 2 * REACH)


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise GamekilnError(f"{name} cannot be {shown(value)}", "write True or False")
    return bool(value)


def color(value: object) -> str:
    if not isinstance(value, str) or not _COLOR.fullmatch(value):
        raise GamekilnError(f"{shown(value)} is not a colour", 'write "#rrggbb", such as "#ff8800"')
    return value.lower()


def spelled(point: Sequence[float]) -> str:
    return "(" + ", ".join(f"{round(float(each), 2) + 0.0:g}" for each in point) + ")"
