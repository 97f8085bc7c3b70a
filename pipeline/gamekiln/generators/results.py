"""What comes back from a generator's process. A script can tamper with anything, so none of it is taken on trust."""

import base64
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from gamekiln.generators.calls import Origin
from gamekiln.graph import limits

_Index = Annotated[int, Field(ge=0)]
_Side = Annotated[int, Field(gt=0, le=4096)]
_Cell = tuple[_Index, _Index]
_Scale = Annotated[float, Field(ge=0.05, le=16)]
_Shift = Annotated[float, Field(ge=-256, le=256)]
_BonePose = Annotated[tuple[float, ...], Field(min_length=8, max_length=8)]


class _Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


class Result(_Checked):
    kind: ClassVar[str]


class Placed(_Checked):
    entity: str
    cell: _Cell
    components: dict[str, Any]
    origin: Origin


class Linked(_Checked):
    label: str
    start: _Cell
    end: _Cell
    origin: Origin


class Painted(_Checked):
    """A kind of terrain, and the character that stands for it in the rows."""

    name: str
    cell: str = Field(min_length=1, max_length=1)
    origin: Origin


class LevelResult(Result):
    kind = "level"

    rows: tuple[str, ...]
    uses_legend: bool = False
    placements: tuple[Placed, ...] = Field((), max_length=limits.PLACEMENTS)
    links: tuple[Linked, ...] = ()
    kinds: tuple[Painted, ...] = Field((), max_length=128)
    origin: Origin

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if not self.uses_legend:
            known = ".#=" + "".join(each.cell for each in self.kinds)
            if len(set(map(len, self.rows))) != 1 or not self.rows[0] or any(row.strip(known) for row in self.rows):
                raise ValueError("its rows are not a rectangle of terrain")
            ends = [cell for link in self.links for cell in (link.start, link.end)]
            for column, row in (*ends, *(each.cell for each in self.placements)):
                if column >= len(self.rows[0]) or row >= len(self.rows):
                    raise ValueError(f"column {column}, row {row} is outside the level")
        return self


class Frame(_Checked):
    size: tuple[_Side, _Side]
    rgba: str
    """Base64."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if len(base64.b64decode(self.rgba)) != self.size[0] * self.size[1] * 4:
            raise ValueError("a frame's pixels do not match its size")
        return self


class DrawnClip(_Checked):
    frames: tuple[Frame, ...] = Field(min_length=1)
    fps: float = Field(gt=0)
    loop: bool
    origin: Origin


class SpriteResult(Result):
    kind = "sprite"

    clips: dict[str, DrawnClip]
    scale: _Scale | None
    anchor: Literal["bottom", "center"]

    @model_validator(mode="after")
    def _has_idle(self) -> Self:
        if "idle" not in self.clips:
            raise ValueError("it has no clip named idle")
        return self


class Sample(_Checked):
    x: _Shift
    y: _Shift
    rotation: float
    scale_x: _Scale
    scale_y: _Scale
    lean: _Shift


class PosedClip(_Checked):
    name: str
    over: str | None
    seconds: Annotated[float, Field(gt=0, le=60)] | None
    loop: bool | None
    poses: tuple[Sample, ...] = Field(min_length=3, max_length=121)
    """Evenly spaced, from t = 0 to t = 1 inclusive."""
    origin: Origin


class PixelZone(_Checked):
    name: str
    factor: float = Field(ge=0, le=100)
    pixels: tuple[_Cell, ...] = Field(min_length=1)
    origin: Origin


class Additions(Result):
    kind = "additions"

    zones: tuple[PixelZone, ...]
    clips: tuple[PosedClip, ...]


class BoneClip(_Checked):
    name: str
    seconds: float = Field(gt=0, le=60)
    loop: bool
    weight: float = Field(ge=0, le=1)
    bones: tuple[tuple[str, Annotated[tuple[_BonePose, ...], Field(min_length=2, max_length=601)]], ...]
    """Each one's poses, evenly spaced from t = 0 to t = 1 inclusive: a move, a quaternion and a scale."""
    origin: Origin


class TriangleZones(_Checked):
    names: tuple[str, ...] = Field(min_length=1, max_length=256)
    triangles: str = Field(pattern=r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$")
    """Base64."""
    origin: Origin


class ModelAdditions(Result):
    kind = "model"

    zones: tuple[TriangleZones, ...]
    layers: tuple[BoneClip, ...] = Field(max_length=64)
