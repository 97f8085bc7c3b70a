"""A level in three dimensions as plain data, in its own coordinates. Scripts and modelled files both give one."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from gamekiln.generators.calls import Origin
from gamekiln.generators.level3d.materials import PATTERNS
from gamekiln.generators.level3d.plan import MOST, MOST_POINTS, REACH
from gamekiln.generators.results import Result

_Coordinate = Annotated[float, Field(ge=-8 * REACH, le=8 * REACH)]
_Length = Annotated[float, Field(gt=0, le=8 * REACH)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Color = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]
Point = tuple[_Coordinate, _Coordinate, _Coordinate]


class _Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


class Material(_Checked):
    color: _Color
    pattern: str = "plain"
    metal: _Share = 0
    glow: float = Field(0, ge=0, le=16)
    glass: _Share = 0
    """How much is seen through it. At 1 it is not drawn."""
    top: str = ""
    """The material of the faces that look up."""


class _Made(_Checked):
    origin: Origin


class Part(_Made):
    """A closed, convex polyhedron."""

    name: str
    points: tuple[Point, ...] = Field(min_length=4)
    faces: tuple[tuple[int, ...], ...] = Field(min_length=4)
    """Anticlockwise from outside."""
    material: str
    solid: bool
    yaw: float = 0
    """The way that a pattern runs on its top."""
    bevel: bool = False
    door: int | None = None
    """The door that it moves with."""
    seams: tuple[Point, ...] = ()
    """In a facet of a modelled surface, the normals of the neighbours that fall away from it."""


class _Placed(_Made):
    at: Point
    yaw: float = 0


class Leaf(_Placed):
    """A door. Unturned, it spans x."""

    name: str
    type: Literal["hinged", "sliding"]
    key: str
    locked: bool
    width: _Length
    height: _Length
    thickness: _Length
    hinge: Point
    slide: Point


class Opening(_Placed):
    """A gap that is meant, in a wall or a slab."""

    kind: Literal["door", "window", "opening", "hole"]
    size: tuple[_Length, _Length, _Length]
    is_doorway: bool = False


class Stairs(_Made):
    foot: Point
    top: Point
    width: _Length


class Volume(_Placed):
    name: str
    size: tuple[_Length, _Length, _Length]
    roofed: bool


class Route(_Made):
    points: tuple[Point, ...] = Field(min_length=2, max_length=200)
    names: tuple[str, ...]
    jump: bool


class Named(_Placed):
    name: str


class Light(_Made):
    at: Point
    color: _Color
    range: _Length
    energy: float
    toward: Point | None
    angle: float


class Lettering(_Placed):
    text: str = Field(max_length=500)
    size: _Length
    color: _Color
    board: str


class PlacedModel(_Placed):
    name: str
    height: _Length | None
    solid: bool


class PlacedEntity(_Placed):
    entity: str
    """Empty for the player."""
    name: str
    vars: dict[str, Any]
    components: dict[str, Any]


class Layout(Result):
    kind = "level3d"

    origin: Origin
    file: str = ""
    """The modelled file that holds what is seen. Its parts are then only colliders."""
    kill_y: float | None = None
    materials: dict[str, Material] = Field(default_factory=dict)
    parts: tuple[Part, ...] = ()
    doors: tuple[Leaf, ...] = ()
    openings: tuple[Opening, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    volumes: tuple[Volume, ...] = ()
    links: tuple[Route, ...] = ()
    spots: tuple[Named, ...] = ()
    landmarks: tuple[Named, ...] = ()
    lights: tuple[Light, ...] = ()
    signs: tuple[Lettering, ...] = ()
    models: tuple[PlacedModel, ...] = ()
    placements: tuple[PlacedEntity, ...] = ()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if any(len(getattr(self, what)) > most for what, most in MOST.items()):
            raise ValueError("it is beyond a limit")
        if sum(len(part.points) for part in self.parts) > MOST_POINTS:
            raise ValueError("it has too many corners")
        used = {part.material for part in self.parts} | {sign.board for sign in self.signs if sign.board}
        if not used <= self.materials.keys() or any(each.pattern not in PATTERNS for each in self.materials.values()):
            raise ValueError("a material is missing")
        if any(part.door is not None and not 0 <= part.door < len(self.doors) for part in self.parts):
            raise ValueError("a door is missing")
        if any(len(link.names) != len(link.points) for link in self.links):
            raise ValueError("a link's stops are muddled")
        for count, faces in {(len(part.points), part.faces) for part in self.parts}:
            edges = {(face[at - 1], point) for face in faces for at, point in enumerate(face)}
            is_closed = all((b, a) in edges for a, b in edges) and min(map(len, faces)) > 2
            if not is_closed or {a for a, _ in edges} != set(range(count)):
                raise ValueError("a part is not a closed shape")
        return self
