"""Aseprite's JSON, as a hash or an array. TexturePacker writes the same shape, without tags."""

import re
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError, field_validator
from pydantic.alias_generators import to_camel

from gamekiln.assets.art.importers.atlas import Region, cut_regions
from gamekiln.assets.art.importers.clips import Footage, Frame, clips_by_name, natural_order, words_of
from gamekiln.assets.art.importers.images import ColorKey, check_frames
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_MOST_REPEATS = 16


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)


class _Box(_Part):
    x: int = 0
    y: int = 0
    w: NonNegativeInt
    h: NonNegativeInt


class _Frame(_Part):
    filename: str = ""
    frame: _Box
    rotated: bool = False
    sprite_source_size: _Box | None = None
    source_size: _Box | None = None
    duration: float | None = Field(None, ge=0)

    def region(self) -> Region:
        box, start, full = self.frame, self.sprite_source_size, self.source_size
        untrimmed = (start.x, start.y, full.w, full.h) if start and full else None
        return Region(self.filename, box.x, box.y, box.w, box.h, self.rotated, untrimmed)


class _Tag(_Part):
    name: str
    first: NonNegativeInt = Field(alias="from")
    last: NonNegativeInt = Field(alias="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: NonNegativeInt = 0
    """0 is for ever. Each way of a ping-pong counts as one."""

    def order(self) -> list[int]:
        numbers = list(range(self.first, self.last + 1))[:: -1 if self.direction.endswith("reverse") else 1]
        passes = min(self.repeat, _MOST_REPEATS)
        if not self.direction.startswith("pingpong"):
            return numbers * max(1, passes)
        there_and_back = numbers + numbers[-2:0:-1]
        return (there_and_back * passes)[: (len(numbers) - 1) * passes + 1] if passes else there_and_back


class _Meta(_Part):
    image: str = ""
    frame_tags: list[_Tag] = []


class _Export(_Part):
    frames: list[_Frame]
    meta: _Meta = _Meta()

    @field_validator("frames", mode="before")
    @classmethod
    def _hash_as_array(cls, frames: Any) -> Any:
        if not isinstance(frames, dict):
            return frames
        names = list(frames)
        # Tags count frames in order, which a formatter that sorts keys has lost. Numbered names still tell it.
        if len({re.sub(r"\d+", "", name) for name in names}) == 1:
            names.sort(key=natural_order)
        return [frames[name] | {"filename": name} if isinstance(frames[name], dict) else None for name in names]


def read_aseprite(content: Any, path: str, files: Files, key: ColorKey) -> Footage:
    try:
        export = _Export.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(step) for step in first["loc"]) or "its top level"
        hint = "in Aseprite, use File > Export Sprite Sheet with JSON Data and Tags"
        raise GamekilnError(f"{path} is not an Aseprite sheet: {place}: {first['msg']}", hint) from None
    check_frames(path, len(export.frames))
    cut = cut_regions([frame.region() for frame in export.frames], export.meta.image, path, files, key)
    frames = [Frame(pixels, own.filename, own.duration) for pixels, own in zip(cut, export.frames, strict=True)]
    clips: dict[str, list[int]] = {}
    once = set()
    for tag in export.meta.frame_tags:
        if not tag.first <= tag.last < len(frames):
            raise GamekilnError(
                f"tag {tag.name!r} of {path} runs from frame {tag.first} to {tag.last}, but there are {len(frames)}",
                "export all frames, with Ignore Empty turned off",
            )
        name = "_".join(words_of(tag.name)) or "clip"
        name = f"{name}_{len(clips) + 1}" if name in clips else name
        clips[name] = tag.order()
        check_frames(path, sum(map(len, clips.values())))
        once |= {name} if tag.repeat else set()
    return Footage(frames, clips or clips_by_name([frame.name for frame in frames]), frozenset(once))
