"""The vocabulary of level generators. This is a public interface.

Everything is in cells. In each frame x runs right and y runs up, from (0, 0) at its bottom left.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from gamekiln.generators.calls import Origin, caller, one_of, shown, text, whole
from gamekiln.graph import limits
from gamekiln.graph.suggest import fold
from gamekiln.system.errors import GamekilnError

__all__ = ["Frame", "Landmark", "Level", "Room"]

Terrain = str
"""The name of any kind: `solid`, `oneway`, `empty`, another built-in one, or one of the graph's."""
Side = Literal["left", "right", "top", "bottom"]

_CELLS = {"solid": b"#", "oneway": b"=", "empty": b"."}
_OTHER_CELLS = [chr(code) for code in range(33, 127) if chr(code) not in ".#="]
_OPPOSITES = [
    ("slope_up", "slope_down"),
    ("slope_up_low", "slope_down_low"),
    ("slope_up_high", "slope_down_high"),
    ("conveyor_left", "conveyor_right"),
]
_MIRRORED = {fold(name): other for pair in _OPPOSITES for name, other in (pair, pair[::-1])}
_MOST_LINKS = 200


@dataclass(frozen=True)
class Landmark:
    """A named cell, which means the same in every frame. `x` and `y` are the level's."""

    name: str
    x: int
    y: int


@dataclass
class _Plan:
    """What all the frames of one level draw on. Rows are stored from the top, as in a map."""

    width: int
    height: int
    rows: list[bytearray]
    origin: Origin
    doorways: list[tuple[int, int, int, int]] = field(default_factory=list)
    placements: list[dict[str, Any]] = field(default_factory=list)
    links: list[dict[str, Any]] = field(default_factory=list)
    kinds: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Those beyond the first three, by name. Only the graph knows which exist, so each has a character for now."""

    def paint(self, x: int, y: int, width: int, height: int, terrain: str) -> None:
        left, right = max(x, 0), min(x + width, self.width)
        if terrain not in _CELLS and terrain not in self.kinds:
            if len(self.kinds) == len(_OTHER_CELLS):
                raise GamekilnError(f"the level has more than {len(self.kinds)} kinds of terrain", "use fewer")
            self.kinds[terrain] = {"name": terrain, "cell": _OTHER_CELLS[len(self.kinds)], "origin": caller()}
        cell = _CELLS.get(terrain) or self.kinds[terrain]["cell"].encode()
        for level_y in range(max(y, 0), min(y + height, self.height)):
            self.rows[-1 - level_y][left:right] = cell * (right - left)

    def cell(self, mark: Landmark) -> tuple[int, int]:
        return mark.x, self.height - 1 - mark.y


class Frame:
    """A rectangle of the level with coordinates of its own. What is drawn later covers what was drawn before."""

    def __init__(self, plan: _Plan, left: int, bottom: int, width: int, height: int, mirrored: bool) -> None:
        self.width, self.height = width, height
        self._plan, self._left, self._bottom, self._mirrored = plan, left, bottom, mirrored

    def frame(self, x: int, y: int, width: int, height: int, *, mirror: bool = False) -> "Frame":
        """A part of this frame. With `mirror`, its left and right are exchanged."""
        return Frame(self._plan, *self._inside("frame", x, y, width, height), self._mirrored != bool(mirror))

    def room(self, x: int, y: int, width: int, height: int, *, mirror: bool = False) -> "Room":
        """Clears the rectangle and builds walls just outside it, so that in the room y = 0 stands on the floor."""
        left, bottom, width, height = self._inside("room", x, y, width, height)
        self._plan.paint(left - 1, bottom - 1, width + 2, height + 2, "solid")
        self._plan.paint(left, bottom, width, height, "empty")
        return Room(self._plan, left, bottom, width, height, self._mirrored != bool(mirror))

    def fill(self, x: int, y: int, width: int, height: int, terrain: Terrain = "solid") -> None:
        """In a mirrored frame, the built-in slopes and conveyors face the other way."""
        name = text("terrain", terrain)
        name = _MIRRORED.get(fold(name), name) if self._mirrored else name
        self._plan.paint(*self._inside("fill", x, y, width, height), name)

    def floor(self, x: int = 0, y: int = 0, length: int | None = None) -> Landmark:
        """A solid row, to the frame's right edge unless it has a length. Gives the cell above its middle."""
        return self._ledge("floor", x, y, self.width - whole("x", x) if length is None else length, "solid")

    def platform(self, x: int, y: int, length: int) -> Landmark:
        """A row that can be jumped through from below. Gives the cell above its middle."""
        return self._ledge("platform", x, y, length, "oneway")

    def wall(self, x: int, y: int = 0, height: int | None = None, *, opening: tuple[int, int] | None = None) -> None:
        """A solid column, to the frame's top unless it has a height. `opening` is (cells from its foot, height)."""
        height = self.height - whole("y", y) if height is None else height
        left, bottom, _, height = self._inside("wall", x, y, 1, height)
        self._plan.paint(left, bottom, 1, height, "solid")
        if opening is not None:
            if not isinstance(opening, tuple | list) or len(opening) != 2:
                raise GamekilnError(f"opening cannot be {shown(opening)}", "write (cells from the foot, height)")
            start = whole("the opening's start", opening[0], 0, height - 1)
            size = whole("the opening's height", opening[1], 1, height - start)
            self._plan.paint(left, bottom + start, 1, size, "empty")

    def stairs(
        self, x: int, y: int, steps: int, *, direction: Literal["left", "right"] = "right", run: int = 1
    ) -> Landmark:
        """Solid steps, each `run` cells long, that rise from (x, y). Gives the cell above the top one."""
        x, y, steps, run = whole("x", x), whole("y", y), whole("steps", steps, 1), whole("run", run, 1)
        sign = 1 if one_of("direction", direction, ("left", "right")) == "right" else -1
        last = x + sign * (steps * run - 1)
        self._inside("staircase", min(x, last), y, steps * run, steps)
        for step in range(steps):
            self.fill(min(x + sign * step * run, last), y + step, (steps - step) * run, 1)
        return self._mark("top of the stairs", last, y + steps)

    def ramp(
        self, x: int, y: int, height: int, *, direction: Literal["left", "right"] = "right", run: int = 1
    ) -> Landmark:
        """A slope that rises from (x, y), over `run` cells for each of height: 1 or 2. Gives the cell above its top."""
        x, y, height, run = whole("x", x), whole("y", y), whole("height", height, 1), whole("run", run, 1, 2)
        leftward = one_of("direction", direction, ("left", "right")) == "left"
        length = height * run
        place = self._inside("ramp", x - length + 1 if leftward else x, y, length, height)
        frame = Frame(self._plan, *place, self._mirrored != leftward)
        for column in range(length):
            if column >= run:
                frame.fill(column, 0, 1, column // run)
            frame.fill(
                column, column // run, 1, 1, ("slope_up", "slope_up_low", "slope_up_high")[run - 1 + column % run]
            )
        return frame._mark("top of the ramp", length - 1, height)

    def place(self, entity: str, x: int, y: int, /, **components: Mapping[str, Any] | str) -> Landmark:
        """Puts an entity in a cell. Keywords change its parameters or look: `Dialogue={"text": "Hi"}, color="#f00"`."""
        return self._put(self.landmark(text("entity", entity), x, y), components)

    def landmark(self, name: str, x: int, y: int) -> Landmark:
        left, bottom, _, _ = self._inside(text("name", name), x, y, 1, 1)
        return Landmark(name, left, bottom)

    def link(self, start: Landmark, end: Landmark, *, both_ways: bool = False) -> None:
        """Promises that the player can get from one landmark to the other. The audit checks it."""
        plan = self._plan
        for mark in (start, end):
            if not isinstance(mark, Landmark):
                raise GamekilnError(f"link takes landmarks, not {shown(mark)}", "use what place or landmark returns")
            if not (0 <= mark.x < plan.width and 0 <= mark.y < plan.height):
                raise GamekilnError(f"{mark.name!r} is outside the level", "make the level larger")
        for first, second in [(start, end), (end, start)][: 2 if both_ways else 1]:
            label = f"from {first.name!r} to {second.name!r}"
            plan.links.append({"label": label, "start": plan.cell(first), "end": plan.cell(second), "origin": caller()})
        if len(plan.links) > _MOST_LINKS:
            raise GamekilnError(f"the level has more than {_MOST_LINKS} links", "link only the places that matter")

    def _put(self, mark: Landmark, components: Mapping[str, Any]) -> Landmark:
        try:
            copied = json.loads(json.dumps(components, allow_nan=False, ensure_ascii=False).encode())
        except (TypeError, ValueError) as problem:
            hint = "use numbers, text, True, False and lists of them"
            raise GamekilnError(f"the parameters of {mark.name} cannot be stored: {problem}", hint) from None
        placed = {"entity": mark.name, "cell": self._plan.cell(mark), "components": copied, "origin": caller()}
        self._plan.placements.append(placed)
        if len(self._plan.placements) > limits.PLACEMENTS:
            raise GamekilnError(f"the level places more than {limits.PLACEMENTS} entities", "place fewer")
        return mark

    def _ledge(self, what: str, x: int, y: int, length: int, terrain: Terrain) -> Landmark:
        self._plan.paint(*self._inside(what, x, y, whole("length", length, 1), 1), terrain)
        return self._mark(what, int(x + length // 2), int(y + 1))

    def _mark(self, name: str, x: int, y: int) -> Landmark:
        return Landmark(name, *self._in_level(x, y, 1, 1)[:2])

    def _inside(self, what: str, x: int, y: int, width: int, height: int) -> tuple[int, int, int, int]:
        x, y, width, height = whole("x", x), whole("y", y), whole("width", width, 1), whole("height", height, 1)
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            size = f", {width}x{height} cells," if width * height > 1 else ""
            raise GamekilnError(
                f"the {what} at ({x}, {y}){size} does not fit in its {type(self).__name__.lower()}",
                f"here x runs from 0 to {self.width - 1}, and y from 0 at the bottom to {self.height - 1}",
            )
        return self._in_level(x, y, width, height)

    def _in_level(self, x: int, y: int, width: int, height: int) -> tuple[int, int, int, int]:
        return self._left + (self.width - x - width if self._mirrored else x), self._bottom + y, width, height


class Room(Frame):
    """A frame with walls around it."""

    def door(
        self, side: Side, at: int = 0, size: int = 2, entity: str | None = None, **components: Mapping[str, Any] | str
    ) -> Landmark:
        """A gap in a wall, `at` cells from its bottom or left end, which no later room closes. Gives its first cell."""
        upright = one_of("side", side, ("left", "right", "top", "bottom")) in ("left", "right")
        length = self.height if upright else self.width
        at = whole("at", at, 0, length - 1)
        size = whole("size", size, 1, length - at)
        x, y = {"left": (-1, at), "right": (self.width, at), "bottom": (at, -1), "top": (at, self.height)}[side]
        mark = self._mark(f"{side} door" if entity is None else text("entity", entity), x, y)
        if not (0 <= mark.x < self._plan.width and 0 <= mark.y < self._plan.height):
            raise GamekilnError(f"the room's {side} wall is outside the level", "move the room in by one cell")
        if components and entity is None:
            raise GamekilnError(f"this door has no entity to give {', '.join(components)} to", 'add entity="NAME"')
        self._plan.doorways.append(self._in_level(x, y, *((1, size) if upright else (size, 1))))
        return mark if entity is None else self._put(mark, components)


class Level(Frame):
    """The outermost frame, empty at first. Return it from `generate`."""

    def __init__(self, width: int, height: int) -> None:
        width = whole("width", width, 1, limits.MAP_SIDE)
        height = whole("height", height, 1, min(limits.MAP_SIDE, limits.MAP_CELLS // width))
        rows = [bytearray(_CELLS["empty"] * width) for _ in range(height)]
        super().__init__(_Plan(width, height, rows, caller()), 0, 0, width, height, False)

    def __str__(self) -> str:
        """The map as text, with each entity's initial: for print."""
        rows = [list(row) for row in self._data()["rows"]]
        for each in self._plan.placements:
            rows[each["cell"][1]][each["cell"][0]] = each["entity"][0]
        return "\n".join(map("".join, rows))

    def _data(self) -> dict[str, Any]:
        plan = self._plan
        for doorway in plan.doorways:
            plan.paint(*doorway, "empty")
        rows = [row.decode() for row in plan.rows]
        parts = {"placements": plan.placements, "links": plan.links, "kinds": [*plan.kinds.values()]}
        return {"rows": rows, "origin": plan.origin, **parts}
