"""The `.sprite.json` format (how a sheet image is cut into clips, and what of it collides), and where it is kept."""

import json
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from gamekiln.graph.versions import refuse_newer
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import portable

FORMAT = 1
Point = tuple[float, float]
Anchor = Literal["center", "bottom"]
_Index = Annotated[int, Field(ge=0)]
_Length = Annotated[int, Field(gt=0)]
_Positive = Annotated[float, Field(gt=0)]
FOLDER = "sprites"


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class Clip(_Stored):
    frames: tuple[tuple[_Index, _Index], ...] = Field(min_length=1)
    """The (column, row) of each frame in the image."""
    fps: _Positive = 8
    loop: bool = True
    durations: tuple[_Positive, ...] = ()
    """How long each frame shows, in units of 1/fps. Empty: one each."""


class Zone(_Stored):
    """A part of the body that takes more or less damage."""

    name: str
    factor: float = 1
    polygon: tuple[Point, ...]


class Sheet(_Stored):
    format: int = FORMAT
    name: str = ""
    image: str
    frame_size: tuple[_Length, _Length]
    scale: _Positive = 1
    """Screen pixels per image pixel."""
    anchor: Anchor = "center"
    animations: dict[str, Clip] = Field(min_length=1)
    bounds: tuple[float, float, float, float] | None = None
    """The body's box in a frame: x, y, width and height in image pixels."""
    polygon: tuple[Point, ...] = ()
    """The body's outline, in image pixels from a frame's top left corner."""
    zones: tuple[Zone, ...] = ()
    color: str = "#ffffff"
    offset: Point = (0, 0)
    """Screen pixels from the entity's origin to the centre of a frame."""

    @field_validator("anchor", mode="before")
    @classmethod
    def _however_typed(cls, anchor: object) -> object:
        return anchor.strip().lower() if isinstance(anchor, str) else anchor

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.bounds or (0, 0, *self.frame_size)

    def outline(self) -> tuple[Point, ...]:
        """The collision polygon, in screen pixels from the entity's origin."""
        left, top, width, height = self.box
        corners = ((left, top), (left + width, top), (left + width, top + height), (left, top + height))
        return self.placed(self.polygon or corners)

    def placed(self, points: Iterable[Point]) -> tuple[Point, ...]:
        """Points of a frame, in screen pixels from the entity's origin."""
        shift_x = self.offset[0] - self.frame_size[0] / 2 * self.scale
        shift_y = self.offset[1] - self.frame_size[1] / 2 * self.scale
        return tuple((x * self.scale + shift_x, y * self.scale + shift_y) for x, y in points)

    def to_bytes(self) -> bytes:
        """JSON with one field to a line."""
        fields = self.model_dump(exclude_none=True)
        lines = (f' "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in fields.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def parse_sheet(data: bytes, file: str = "the sprite file") -> Sheet:
    from gamekiln.graph.text import parse_json

    content = parse_json(data, file)
    refuse_newer(content, file, "format", FORMAT)
    try:
        return Sheet.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(step) for step in first["loc"]) or "its top level"
        hint = "correct it, or write the file again with `gamekiln sprites import`"
        raise GamekilnError(f"{file} is not a sprite file: {place}: {first['msg']}", hint) from None


def sheet_path(entity: str) -> str:
    return f"{FOLDER}/{portable(entity)}.sprite.json"


def image_path(entity: str) -> str:
    return f"{FOLDER}/{portable(entity)}.png"
