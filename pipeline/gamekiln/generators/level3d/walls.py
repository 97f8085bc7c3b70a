"""Walls and slabs, and what is cut out of them: openings, windows, doors and holes."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from gamekiln.generators.calls import Origin, caller, number, shown, text
from gamekiln.generators.level3d import props
from gamekiln.generators.level3d.plan import REACH, Mark, Pen, Plan, flag, length, within_limit
from gamekiln.generators.level3d.shapes import Shape, block, box
from gamekiln.graph.suggest import fold
from gamekiln.system.errors import GamekilnError

_SLACK = 0.002
_TOUCHING = 0.03
_LEAF = 0.12
_APPROACH = 0.7
"""How far before a doorway a link lines up with it."""


class Span(NamedTuple):
    """A rectangle in a panel: across is x, and up is y in a wall and z in a slab."""

    left: float
    right: float
    bottom: float
    top: float

    def meets(self, other: "Span") -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > _SLACK and min(self.top, other.top) - max(self.bottom, other.bottom) > _SLACK


@dataclass
class Panel:
    """A box that stands on its pen. It is a wall or a slab, or with no material what is cut from one."""

    name: str
    pen: Pen
    size: tuple[float, ...]
    is_upright: bool
    origin: Origin
    material: str = ""
    solid: bool = True
    bevel: bool = False
    taken: list[Span] = field(default_factory=list)

    def span_in(self, panel: "Panel") -> Span | None:
        """What this cuts from a panel that it touches and is square to."""
        x, y, z = panel.pen.local(self.pen.at)
        (width, height, depth), (_, panel_height, panel_depth) = self.size, panel.size
        quarters = (self.pen.yaw - panel.pen.yaw) / 90
        if self.is_upright != panel.is_upright or abs(quarters - round(quarters)) > 1e-4:
            return None
        if self.is_upright:
            touches = round(quarters) % 2 == 0 and abs(z) < (depth + panel_depth) / 2 + _TOUCHING
            span = Span(x - width / 2, x + width / 2, y, y + height)
        else:
            width, depth = (depth, width) if round(quarters) % 2 else (width, depth)
            touches = y < panel_height + _TOUCHING and y + height > -_TOUCHING
            span = Span(x - width / 2, x + width / 2, z - depth / 2, z + depth / 2)
        return span if touches and span.meets(panel.whole()) else None

    def whole(self) -> Span:
        width, height, depth = self.size
        return Span(-width / 2, width / 2, *((0, height) if self.is_upright else (-depth / 2, depth / 2)))

    def shape(self, span: Span) -> Shape:
        if self.is_upright:
            return block(*span, -self.size[2] / 2, self.size[2] / 2)
        return block(span.left, span.right, 0, self.size[1], span.bottom, span.top)


def add_panel(panel: Panel) -> Panel:
    plan = panel.pen.plan
    panel.material = plan.material(panel.material)
    for point in box(*panel.size).points:
        panel.pen.world(point)  # Out of reach, it is refused now, at its own line.
    plan.panels.append(panel)
    within_limit("parts", len(plan.panels))
    return panel


def add_hole(pen: Pen, width: float, depth: float) -> None:
    """It goes through the slabs at its height and those that touch them, as a floor does a ceiling."""
    plan, hole = pen.plan, Panel("hole", pen, (width, 0, depth), False, caller())
    if not (touched := [panel for panel in plan.panels if hole.span_in(panel)]):
        hint = "make the slab first, give the hole the y of its top, and turn the two alike"
        raise GamekilnError("this hole cuts no slab", hint)
    bottom, top = min(each.pen.at[1] for each in touched), max(each.pen.at[1] + each.size[1] for each in touched)
    hole.pen, hole.size = Pen(plan, (pen.at[0], bottom, pen.at[2]), pen.yaw), (width, top - bottom, depth)
    plan.add("openings", kind="hole", at=hole.pen.at, yaw=pen.yaw, size=hole.size)
    for panel in plan.panels:
        panel.taken += filter(None, [hole.span_in(panel)])


def build_panels(plan: Plan) -> None:
    """Makes parts of them, around every cut."""
    cuts = [(cut, math.hypot(*cut.size) + 1) for cut in plan.cuts]
    for panel in plan.panels:
        radius = math.hypot(*panel.size)
        near = (cut for cut, reach in cuts if math.dist(cut.pen.at, panel.pen.at) < radius + reach)
        panel.taken += filter(None, (cut.span_in(panel) for cut in near))
        bevel = panel.bevel and not panel.taken
        for span in _left_of(panel.whole(), panel.taken):
            panel.pen.part(panel.name, panel.shape(span), panel.material, panel.solid, panel.origin, bevel=bevel)
        for span in (each for each in panel.taken if panel.is_upright and abs(each.bottom) < _SLACK):
            # It hides where two floors meet.
            sill = Span(max(span.left, panel.whole().left), min(span.right, panel.whole().right), 0, 1.5 * props.FINISH)
            panel.pen.part("threshold", panel.shape(sill), panel.material, False, panel.origin)
    plan.panels, plan.cuts = [], []


def _left_of(whole: Span, taken: list[Span]) -> list[Span]:
    """Upright strips, so that a wall with a door is two piers and a lintel."""
    inner = {round(x, 5) for span in taken for x in span[:2] if whole.left < x < whole.right}
    pieces = []
    for left, right in pairwise([whole.left, *sorted(inner), whole.right]):
        bottom = whole.bottom
        for low, high in sorted(span[2:] for span in taken if span.left < (left + right) / 2 < span.right):
            pieces.append(Span(left, right, bottom, low))
            bottom = max(bottom, high)
        pieces.append(Span(left, right, bottom, whole.top))
    return [each for each in pieces if each.meets(whole)]


class Wall:
    """`along` is metres from the wall's middle, towards its end; in a room's wall, towards the east or the south."""

    def __init__(self, panel: Panel, length: float) -> None:
        self.length, self.height = length, panel.size[1]
        self._panel = panel
        self._taken: list[tuple[Span, Origin]] = []

    def opening(self, along: float = 0, width: float = 1.6, height: float = 2.4, *, sill: float = 0) -> Mark:
        """A gap, `sill` above the wall's foot. It also goes through any wall that lies against this one."""
        return self._way("opening", self._cut("opening", along, width, height, sill)[0])

    def window(
        self, along: float = 0, width: float = 1.2, height: float = 1.2, *, sill: float = 1, material: str = "glass"
    ) -> None:
        """A framed pane, which is solid."""
        props.window(*self._cut("window", along, width, height, sill), material)

    def door(
        self,
        name: str | None = None,
        along: float = 0,
        width: float = 1.6,
        height: float = 2.4,
        *,
        sill: float = 0,
        sliding: bool = False,
        key: str | None = None,
        locked: bool = False,
        material: str | None = None,
    ) -> Mark:
        """It opens as the player comes near. With a `key` it needs that item; if only `locked`, a rule opens it."""
        pen, size = self._cut("door", along, width, height, sill)
        way = (1 if along <= 0 else -1) * flag("sliding", sliding)
        leaf = (size[0], size[1], min(_LEAF, size[2]))
        number = add_door(pen, name, leaf, way, key, locked)
        props.door_leaf(pen, leaf, material or ("metal" if sliding else "wood"), number, sliding, bool(key or locked))
        props.casing(pen, size, "iron" if sliding else "timber")
        return self._way(name or "door", pen)

    def sign(
        self, words: str, along: float = 0, y: float | None = None, *, size: float = 0.25, color: str = "#fff3d6"
    ) -> None:
        """On both sides, with its lower edge `y` above the wall's foot. By default it is just above a door."""
        y = max(0, min(2.65, self.height - 2 * length("size", size))) if y is None else length("y", y, 0)
        along = number("along", along, -self.length / 2, self.length / 2)
        for side, turn in ((1, 0), (-1, 180)):
            pen = self._panel.pen.to((along, y, side * (self._panel.size[2] / 2 + 0.04)), turn)
            props.sign(pen, words, size, color, "timber")

    def _cut(self, what: str, along: float, width: float, height: float, sill: float) -> tuple[Pen, tuple[float, ...]]:
        along, sill = number("along", along, -REACH, REACH), length("sill", sill, 0)
        size = length("width", width, 0.2), length("height", height, 0.2), self._panel.size[2]
        span = Span(along - size[0] / 2, along + size[0] / 2, sill, sill + size[1])
        if (room := (self.length - size[0]) / 2) < abs(along) - _SLACK:
            hint = f"along counts from the wall's middle: use {-room + 0.0:g} to {room:g}" if room >= 0 else "narrow it"
            raise GamekilnError(f"the {what} does not fit in a wall {self.length:g} m long", hint)
        if span.top > self.height + _SLACK:
            message = f"the {what} reaches {span.top:g} m up a wall that is {self.height:g} m high"
            raise GamekilnError(message, "give it a smaller height or sill, or make the wall higher")
        if line := next((origin[1] for other, origin in self._taken if other.meets(span)), None):
            raise GamekilnError(f"the {what} overlaps what line {line} cut from this wall", "move it with along=")
        self._taken.append((span, caller()))
        pen = self._panel.pen.to((along, sill, 0))
        pen.plan.add("openings", kind=what, at=pen.at, yaw=pen.yaw, size=size, is_doorway=what == "door" or not sill)
        pen.plan.cuts.append(Panel(what, pen, size, True, caller()))
        return pen, size

    def _way(self, name: str, pen: Pen) -> Mark:
        reach = self._panel.size[2] / 2 + _APPROACH
        return pen.mark(name, 0, [(0, 0, reach), (0, 0, -reach)])


def add_door(pen: Pen, name: str | None, size: tuple[float, ...], way: int, key: str | None, locked: bool) -> int:
    """It slides along x by `way` times its width, or with 0 turns about its left edge. Gives its number."""
    doors = pen.plan.lists["doors"]
    if name is not None and not isinstance(name, str):
        raise GamekilnError(f"a door's name cannot be {shown(name)}", f"to move the door, write along={shown(name)}")
    name = "" if name is None else text("name", name)
    if name and any(fold(each["name"]) == fold(name) for each in doors):
        raise GamekilnError(f"there is already a door named {shown(name)}", "give each its own name, or none")
    key = "" if key is None else text("key", key)
    pen.plan.add(
        "doors",
        name=name,
        type="sliding" if way else "hinged",
        key=key,
        locked=flag("locked", locked) or bool(key),
        at=pen.at,
        yaw=pen.yaw,
        width=size[0],
        height=size[1],
        thickness=size[2],
        hinge=pen.world((0 if way else -size[0] / 2, 0, 0)),
        slide=Pen(pen.plan, yaw=pen.yaw).world((way * size[0], 0, 0)),
    )
    return len(doors) - 1
