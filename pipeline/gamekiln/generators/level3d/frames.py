"""The words of a level. Everything is in metres: x runs east, y up and z south.

`at` is the middle of a thing's bottom, and `turn` is degrees anticlockwise, seen from above.
"""

import json
import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal

from gamekiln.generators import calls
from gamekiln.generators.calls import caller, number, one_of, shown, whole
from gamekiln.generators.level3d import props, shapes
from gamekiln.generators.level3d.materials import INVISIBLE, PATTERNS
from gamekiln.generators.level3d.plan import REACH, Mark, Pen, Plan, Where, extent, flag, length, numbers, spelled
from gamekiln.generators.level3d.plan import color as checked_color
from gamekiln.generators.level3d.walls import Panel, Wall, add_hole, add_panel, build_panels
from gamekiln.graph.suggest import match
from gamekiln.system.errors import GamekilnError

Size = Sequence[float]

_MOST_CORNERS = 64
_MOST_STOPS = 100


class Frame:
    """Coordinates of its own, which may be turned. Most words give a Mark on top of what they made."""

    def __init__(self, pen: Pen) -> None:
        self._pen, self._plan = pen, pen.plan

    def frame(self, at: Where = (0, 0, 0), turn: float = 0) -> "Frame":
        return Frame(self._pen.to(at, turn))

    def box(self, at: Where, size: Size, material: str = "stone", *, turn: float = 0, solid: bool = True) -> Mark:
        pen, size = self._pen.to(at, turn), extent(size)
        pen.part("box" if solid else "decor", shapes.box(*size), material, solid, bevel=True)
        return pen.mark("box", size[1])

    def decor(self, at: Where, size: Size, material: str = "stone", *, turn: float = 0) -> Mark:
        """A box that is only seen. The other shapes take `solid=False`."""
        return self.box(at, size, material, turn=turn, solid=False)

    def slab(
        self,
        at: Where,
        size: Size,
        material: str = "grass",
        *,
        thickness: float = 1,
        turn: float = 0,
        solid: bool = True,
    ) -> Mark:
        """Ground or a floor, of (width, depth). Here `at` is the middle of its top."""
        top, (width, depth) = self._pen.to(at, turn), extent(size, "width, depth")
        size = width, length("thickness", thickness), depth
        add_panel(Panel("slab", top.to((0, -size[1], 0)), size, False, caller(), material, flag("solid", solid), True))
        return top.mark("slab")

    def hole(self, at: Where, size: Size, *, turn: float = 0) -> None:
        """Cuts (width, depth) out of the slabs, floors and ceilings so far: for a pit, a pond or a stairwell."""
        add_hole(self._pen.to(at, turn), *extent(size, "width, depth"))

    def prism(
        self, outline: Sequence[Size], height: float, material: str = "stone", *, y: float = 0, solid: bool = True
    ) -> Mark:
        """An outline of (x, z) corners, raised from `y`. A solid one must be convex."""
        corners = [(x, z) for x, z in (numbers("a corner", each, "x, z") for each in _several("outline", outline, 3))]
        corners = [each for at, each in enumerate(corners) if each != corners[at - 1]]
        bottom = number("y", y, -REACH, REACH)
        top = bottom + length("height", height)
        if shapes.crosses_itself(corners):
            raise GamekilnError("the outline crosses itself", "list its corners in order, going round it once")
        if len(corners := shapes.tidied(corners)) < 3:
            raise GamekilnError("the outline's corners lie on one line", "for something thin, use a wall")
        if (dents := shapes.dents(corners)) and solid:
            hint = "make it of convex prisms or boxes, which may overlap; or add solid=False if it is only seen"
            raise GamekilnError(f"a solid must be convex, and this prism is concave at {spelled(dents[0])}", hint)
        for piece in shapes.convex_pieces(corners):
            self._pen.part("prism", shapes.prism(piece, bottom, top), material, solid, bevel=not dents)
        x, z = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        return self._pen.to((x, top, z)).mark("prism")

    def hull(self, points: Sequence[Where], material: str = "rock", *, solid: bool = True) -> None:
        """The smallest convex shape around some points."""
        pen = self._pen
        shape = shapes.hull([pen.local(pen.find("a point", each)) for each in _several("points", points, 4)])
        if shape is None:
            raise GamekilnError("the hull's points lie in one plane", "add one above or beside the others")
        pen.part("hull", shape, material, solid)

    def cylinder(
        self,
        at: Where,
        radius: float,
        height: float,
        material: str = "stone",
        *,
        top: float | None = None,
        sides: int = 12,
        turn: float = 0,
        solid: bool = True,
    ) -> Mark:
        """`top` is its radius up there: 0 makes a cone."""
        pen, radius, height = self._pen.to(at, turn), length("radius", radius), length("height", height)
        profile = [(radius, 0.0), (radius if top is None else length("top", top, 0), height)]
        pen.part("cylinder", shapes.lathe(profile, whole("sides", sides, 3, 32)), material, solid, bevel=top != 0)
        return pen.mark("cylinder", height)

    def ball(self, at: Where, radius: float, material: str = "rock", *, solid: bool = True) -> Mark:
        pen, radius = self._pen.to(at), length("radius", radius)
        pen.part("ball", shapes.ball(10).scaled(radius, radius, radius), material, solid)
        return pen.mark("ball", 2 * radius)

    def rock(self, at: Where, size: Size, material: str = "rock", *, turn: float = 0, solid: bool = True) -> Mark:
        """An uneven lump, whose shape follows from where it lies. In "leaves" it is a bush."""
        pen, size = self._pen.to(at, turn), extent(size)
        props.rock(pen, "rock", size, material, solid)
        return pen.mark("rock", size[1])

    def tree(
        self,
        at: Where,
        height: float = 5,
        material: str | None = None,
        *,
        kind: Literal["round", "pine"] = "round",
        solid: bool = True,
    ) -> None:
        """The material is that of its leaves, which are never solid."""
        usual = "pine" if one_of("kind", kind, ("round", "pine")) == "pine" else "leaves"
        props.tree(self._pen.to(at), length("height", height, 0.3), kind, material or usual, solid)

    def roof(
        self,
        at: Where,
        size: Size,
        material: str = "shingles",
        *,
        gable: str = "plaster",
        eaves: float = 0.36,
        turn: float = 0,
        solid: bool = True,
    ) -> None:
        """Pitched, with its ridge along the longer side."""
        props.roof(self._pen.to(at, turn), extent(size), material, gable, length("eaves", eaves, 0), solid)

    def ramp(
        self, foot: Where, top: Where, width: float = 2, material: str = "stone", *, thickness: float | None = None
    ) -> Mark:
        """A wedge between the middles of its two ends. With a `thickness` it is a plank, and may be level: a bridge."""
        pen, run, rise = self._incline("ramp", foot, top, may_be_level=thickness is not None)
        half, under = length("width", width) / 2, None if thickness is None else length("thickness", thickness)
        ends = ((0, 0, 0), (-run, 0, rise)) if under is None else ((0, -under, 0), (-run, rise - under, rise))
        pen.part("ramp", shapes.slope(-half, half, *ends), material, True)
        return _flight("ramp", pen, run, rise)

    def stairs(
        self, foot: Where, top: Where, width: float = 2, material: str = "stone", *, rails: bool | str = True
    ) -> Mark:
        """Steps between the middles of their two ends, which feel like a ramp. `rails` may name a material."""
        (pen, run, rise), width = self._incline("stairs", foot, top), length("width", width, 0.3)
        props.stairs(pen, run, rise, width, material)
        for side in (-1, 1) if rails else ():
            edge = pen.to((side * (width / 2 - 0.08), 0, 0))
            props.rail(edge, run, rise, 1, "timber" if rails is True else str(rails), True)
        self._plan.add("stairs", foot=pen.at, top=pen.world((0, rise, -run)), width=width)
        return _flight("stairs", pen, run, rise)

    def rail(self, *points: Where, height: float = 1, material: str = "timber", solid: bool = True) -> None:
        """A fence from point to point."""
        for start, end in pairwise(self._pen.find("a point", each) for each in _several("a rail", points, 2)):
            pen, run = self._pen.along(start, end, "rail")
            props.rail(pen, run, end[1] - start[1], length("height", height, 0.3), material, flag("solid", solid))

    def wall(
        self, start: Where, end: Where, height: float = 3, material: str = "stone", *, thickness: float = 0.4
    ) -> Wall:
        """It goes half its thickness past each end, so walls that share a point make a whole corner."""
        first, last = self._pen.find("start", start), self._pen.find("end", end)
        if abs(first[1] - last[1]) > 0.001:
            hint = "give both ends the y of its foot; its height is the next argument"
            raise GamekilnError(f"the wall's ends are at different heights, {first[1]:g} and {last[1]:g}", hint)
        (pen, run), thickness = self._pen.along(first, last, "wall"), length("thickness", thickness, 0.05)
        size = run + thickness, length("height", height), thickness
        return Wall(add_panel(Panel("wall", pen.to((0, 0, -run / 2), 90), size, True, caller(), material)), run)

    def room(
        self,
        name: str,
        at: Where,
        size: Size,
        material: str = "stone",
        *,
        floor: str = "tiles",
        roof: bool | str = True,
        thickness: float = 0.4,
        turn: float = 0,
    ) -> "Room":
        """A floor, four walls and a ceiling around a space of `size`. A material as `roof` adds a pitched one."""
        pen, thickness = self._pen.to(at, turn), length("thickness", thickness, 0.05)
        return Room(pen, calls.text("name", name), extent(size), material, floor, roof, thickness)

    def sign(
        self,
        words: str,
        at: Where,
        *,
        turn: float = 0,
        size: float = 0.25,
        color: str = "#fff3d6",
        material: str | None = "timber",
        post: float = 0,
    ) -> None:
        """It is read from the south. `size` is a capital's height, and `post` that of a post to stand on."""
        pen, post = self._pen.to(at, turn), length("post", post, 0)
        props.sign(pen.to((0, post, 0)), words, size, color, material)
        if post:
            pen.part("post", shapes.block(-0.05, 0.05, 0, post + size, -0.13, -0.03), "timber", False, bevel=True)

    def model(self, name: str, at: Where, *, turn: float = 0, height: float | None = None, solid: bool = False) -> Mark:
        """One of the level's "models" in the graph, or a built-in one. If solid, it is so as a box."""
        pen, height = self._pen.to(at, turn), None if height is None else length("height", height)
        name, solid = calls.text("name", name), flag("solid", solid)
        self._plan.add("models", name=name, at=pen.at, yaw=pen.yaw, height=height, solid=solid)
        return pen.mark(name)

    def lamp(
        self,
        at: Where,
        color: str = "#ffd9a0",
        *,
        range: float = 8,
        energy: float = 1,
        toward: Where | None = None,
        angle: float = 35,
        bulb: bool = True,
    ) -> None:
        """With `toward` it is a spotlight, whose beam reaches `angle` degrees from its middle."""
        pen, color, way = self._pen.to(at), checked_color(color), None
        if toward is not None:
            target = self._pen.find("toward", toward)
            if not (distance := math.dist(target, pen.at)):
                raise GamekilnError("the lamp points at itself", "give `toward` the point that it should light")
            way = [round((there - here) / distance, 5) for there, here in zip(target, pen.at, strict=True)]
        reach, energy = number("range", range, 0.1, 200), number("energy", energy, 0, 16)
        angle = number("angle", angle, 1, 89)
        self._plan.add("lights", at=pen.at, color=color, range=reach, energy=energy, toward=way, angle=angle)
        if flag("bulb", bulb):
            glow = self._plan.define(f"glow {color}", color=color, glow=1.0)
            pen.part("bulb", shapes.lathe([(0, -0.16), (0.13, -0.06), (0.13, 0.06), (0, 0.16)], 6), glow, False)

    def volume(self, name: str, at: Where, size: Size, *, roofed: bool = False, turn: float = 0) -> Mark:
        """Promises a floor under all of this space; if `roofed`, walls around it and a roof too. The audit checks."""
        pen, name = self._pen.to(at, turn), calls.text("name", name)
        self._plan.add("volumes", name=name, at=pen.at, yaw=pen.yaw, size=extent(size), roofed=flag("roofed", roofed))
        return pen.mark(name)

    def spot(self, name: str, at: Where = (0, 0, 0), *, turn: float = 0) -> Mark:
        """Promises that the player can stand here."""
        pen = self._pen.to(at, turn)
        self._plan.add("spots", name=calls.text("name", name), at=pen.at, yaw=pen.yaw)
        return pen.mark(name)

    def landmark(self, name: str, at: Where = (0, 0, 0)) -> Mark:
        """Names a point, which may be anywhere."""
        pen = self._pen.to(at)
        self._plan.add("landmarks", name=calls.text("name", name), at=pen.at)
        return pen.mark(name)

    def link(self, *stops: Where, jump: bool = False, both_ways: bool = False) -> None:
        """Promises that the player can go in straight lines from each stop to the next, through doors and up stairs."""
        marks = [self._as_mark(each) for each in _several("a link", stops, 2, _MOST_STOPS)]
        for order in [marks, marks[::-1]][: 2 if flag("both_ways", both_ways) else 1]:
            points: list[shapes.Point] = []
            names: list[str] = []
            for mark in order:
                ends = list(mark._ends) or [self._pen.find("a stop", mark)]
                near = points[-1] if points else (order[1].x, order[1].y, order[1].z)
                points += sorted(ends, key=lambda end: math.dist(end, near), reverse=not points)
                names += [mark.name] * len(ends)
            self._plan.add("links", points=points, names=names, jump=flag("jump", jump))

    def spawn(self, at: Where = (0, 0, 0), *, turn: float = 0) -> Mark:
        """Where the player starts, looking north unless turned."""
        return self._put("", at, turn, None, None, {})

    def place(
        self,
        entity: str,
        at: Where,
        *,
        turn: float = 0,
        name: str | None = None,
        vars: Mapping[str, Any] | None = None,
        **components: Mapping[str, Any],
    ) -> Mark:
        """Puts an entity's feet there. Other keywords change the parameters of its components."""
        return self._put(calls.text("entity", entity), at, turn, name, vars, components)

    def _put(self, entity: str, at: Where, turn: float, name: str | None, values: Any, components: Any) -> Mark:
        pen, name = self._pen.to(at, turn), "" if name is None else calls.text("name", name)
        if not isinstance(values, dict | None):
            raise GamekilnError(f"vars cannot be {shown(values)}", 'write vars={"name": value}')
        try:
            own = json.loads(json.dumps([values or {}, components], allow_nan=False, ensure_ascii=False).encode())
        except (TypeError, ValueError) as problem:
            hint = "use numbers, text, True, False and lists of them"
            raise GamekilnError(f"the parameters of {entity} cannot be stored: {problem}", hint) from None
        self._plan.add("placements", entity=entity, at=pen.at, yaw=pen.yaw, name=name, vars=own[0], components=own[1])
        return pen.mark(name or entity or "spawn")

    def _as_mark(self, stop: object) -> Mark:
        if isinstance(stop, Room):
            return stop.middle
        return stop if isinstance(stop, Mark) else Mark("", *self._pen.find("a stop", stop))

    def _incline(self, what: str, foot: Where, top: Where, may_be_level: bool = False) -> tuple[Pen, float, float]:
        low, high = sorted([self._pen.find("foot", foot), self._pen.find("top", top)], key=lambda point: point[1])
        if high[1] - low[1] < 0.01 and not may_be_level:
            hint = "raise the top's y" + ("; for a bridge, add thickness=0.3" if what == "ramp" else "")
            raise GamekilnError(f"both ends of the {what} are at the same height", hint)
        return *self._pen.along(low, high, what), high[1] - low[1]


class Room(Frame):
    """A frame whose origin is the middle of the floor. It is a volume too."""

    def __init__(
        self, pen: Pen, name: str, size: Size, material: str, floor: str, roof: bool | str, thickness: float
    ) -> None:
        super().__init__(pen)
        self.width, self.height, self.depth = width, height, depth = size
        self.middle = self.volume(name, (0, 0, 0), size, roofed=bool(roof))
        outer = width + 2 * thickness, thickness, depth + 2 * thickness

        def panel(what: str, at: Where, size: Size, turn: float = 0, made_of: str = material) -> Panel:
            upright, solid = what == "wall", what != "floor"
            return add_panel(Panel(f"{name} {what}", pen.to(at, turn), tuple(size), upright, caller(), made_of, solid))

        panel("foundation", (0, -thickness, 0), outer)
        panel("floor", (0, 0, 0), (width, props.FINISH, depth), made_of=floor)
        x, z = (width + thickness) / 2, (depth + thickness) / 2
        long, short = (outer[0], height, thickness), (depth, height, thickness)
        self.north, self.south = (Wall(panel("wall", (0, 0, side), long), width) for side in (-z, z))
        self.west, self.east = (Wall(panel("wall", (side, 0, 0), short, -90), depth) for side in (-x, x))
        if roof:
            panel("ceiling", (0, height, 0), outer)
        if roof and roof is not True:
            pitched = outer[0], min(outer[0], outer[2]) * 0.36, outer[2]
            self.roof((0, height + thickness, 0), pitched, roof, gable=material)


class Level(Frame):
    """The outermost frame, empty at first. Return it from `generate`."""

    def __init__(self, *, kill_y: float | None = None) -> None:
        """What falls below `kill_y` dies. By default that is 10 m under the lowest solid."""
        super().__init__(Pen(Plan(caller())))
        self._kill_y = None if kill_y is None else number("kill_y", kill_y, -REACH, REACH)

    def material(
        self,
        name: str,
        color: str,
        *,
        pattern: str = "plain",
        metal: float = 0,
        glow: float = 0,
        glass: float = 0,
        top: str | None = None,
    ) -> str:
        """Adds one, or changes one everywhere. `top` is another that covers it, as turf does earth."""
        name = match(calls.text("name", name), self._plan.materials) or name
        if name == INVISIBLE or name.startswith("#"):
            raise GamekilnError(f"a material cannot be named {shown(name)}", "give it another name")
        given = {"metal": (metal, 1), "glow": (glow, 16), "glass": (glass, 1)}
        return self._plan.define(
            name,
            color=checked_color(color),
            pattern=one_of("pattern", pattern, PATTERNS),
            top="" if top is None else self._plan.material(top),
            **{key: number(key, int(it) if isinstance(it, bool) else it, 0, most) for key, (it, most) in given.items()},
        )

    def _data(self) -> dict[str, Any]:
        plan = self._plan
        build_panels(plan)
        used = {each["material"] for each in plan.lists["parts"]} | {each["board"] for each in plan.lists["signs"]}
        used |= {plan.materials[name].get("top", "") for name in used if name}
        materials = {name: plan.materials[name] for name in sorted(used) if name}
        return {"origin": plan.origin, "kill_y": self._kill_y, "materials": materials, **plan.lists}


def _several(name: str, given: Any, least: int, most: int = _MOST_CORNERS) -> list[Any]:
    if isinstance(given, str) or not hasattr(given, "__len__") or not least <= len(given) <= most:
        raise GamekilnError(f"{name} cannot be {shown(given)}", f"give from {least} to {most} points")
    return list(given)


def _flight(name: str, pen: Pen, run: float, rise: float) -> Mark:
    """Its ends reach a little onto the floors that it joins, to be clear of the rails."""
    return pen.to((0, rise, -run)).mark(name, 0, [(0, -rise, run + 0.6), (0, 0, -0.6)])
