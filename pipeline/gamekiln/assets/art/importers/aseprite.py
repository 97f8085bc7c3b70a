"""Aseprite's files and its JSON, as a hash or an array. TexturePacker writes the same shape, or Phaser's list of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError, field_validator
from pydantic.alias_generators import to_camel

from gamekiln.assets.art.importers.ase import Tag, decode_ase
from gamekiln.assets.art.importers.atlas import Region, check_regions, cut_regions
from gamekiln.assets.art.importers.clips import Footage, Frame
from gamekiln.assets.art.importers.exports import in_order, stacked, tagged_frames
from gamekiln.assets.art.importers.images import ColorKey, check_frames, check_size, keyed
from gamekiln.assets.art.importers.names import clips_by_name, words_of
from gamekiln.graph.text import read_json
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside

_MOST_REPEATS = 16
_MOST_PAGES = 32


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
        extra = box.w - start.w if start and box.w - start.w == box.h - start.h else 0
        pad = extra // 2 if extra > 0 and extra % 2 == 0 else 0  # Inner Padding is counted as part of the frame.
        untrimmed = (start.x, start.y, full.w, full.h) if start and full else None
        width, height = box.w - 2 * pad, box.h - 2 * pad
        return Region(self.filename, box.x + pad, box.y + pad, width, height, self.rotated, untrimmed)


class _Tag(_Part):
    name: str
    first: NonNegativeInt = Field(alias="from")
    last: int = Field(alias="to", ge=-1)
    """Ignore Empty leaves a tag whose frames are all empty ending before it starts."""
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: NonNegativeInt = 0


class _Layer(_Part):
    name: str = ""
    blend_mode: str = "normal"


class _Meta(_Part):
    image: str = ""
    frame_tags: list[_Tag] = []
    layers: list[_Layer] = []
    other_pages: list[str] = Field([], alias="related_multi_packs", max_length=_MOST_PAGES)


class _Page(_Part):
    frames: list[_Frame]
    image: str = ""
    meta: _Meta = _Meta()

    @field_validator("frames", mode="before")
    @classmethod
    def _hash_as_array(cls, frames: Any) -> Any:
        if not isinstance(frames, dict):
            return frames
        return [frame | {"filename": name} if isinstance(frame, dict) else None for name, frame in frames.items()]


class _Phaser(_Part):
    textures: list[_Page] = Field(min_length=1, max_length=_MOST_PAGES)


_Model = TypeVar("_Model", bound=_Part)


def read_ase(path: str, files: Files, key: ColorKey, untagged: str = "idle") -> Footage:
    drawing = decode_ase(files.read(path), path, check_size)
    images = keyed([pixels for pixels, _ in drawing.frames], key)
    frames = [Frame(pixels, "", time) for pixels, (_, time) in zip(images, drawing.frames, strict=True)]
    everything = range(len(frames))
    tagged = [(tag, span) for tag in drawing.tags if (span := everything[tag.first : tag.last + 1])]
    return _footage(frames, tagged, path) if tagged else Footage(frames, {untagged: list(everything)})


def read_aseprite(content: Any, path: str, files: Files, key: ColorKey) -> Footage:
    pages = _pages(content, path, files)
    regions = [[frame.region() for frame in page.frames] for _, page in pages]
    check_regions([region for some in regions for region in some], path)
    frames = []
    for (file, page), some in zip(pages, regions, strict=True):
        cut = cut_regions(some, page.image or page.meta.image, file, files, key)
        frames += [Frame(pixels, own.filename, own.duration) for pixels, own in zip(cut, page.frames, strict=True)]
    meta = pages[0][1].meta
    check_frames(path, len(meta.frame_tags) + len(meta.layers))
    tags = [Tag(**tag.model_dump()) for tag in meta.frame_tags if tag.last != tag.first - 1]
    frames = stacked(frames, {layer.name: layer.blend_mode for layer in meta.layers}, tags)
    if isinstance(content.get("frames"), dict):
        frames = in_order(frames)
    if not tags:
        return Footage(frames, clips_by_name([frame.name for frame in frames]))
    tagged, doubts = tagged_frames([frame.name for frame in frames], tags, path)
    return replace(_footage(frames, tagged, path), doubts=doubts)


def _pages(content: Any, path: str, files: Files) -> list[tuple[str, _Page]]:
    """A multipack has several images: listed in Phaser's one file, or each with a file that names the others."""
    if isinstance(content, dict) and "textures" in content and "frames" not in content:
        return [(path, page) for page in _checked(_Phaser, content, path).textures]
    first = _checked(_Page, content, path)
    others = dict.fromkeys(files.find(beside(path, name), path) for name in first.meta.other_pages)
    return [(path, first), *((file, _checked(_Page, read_json(files, file), file)) for file in others if file != path)]


def _checked(model: type[_Model], content: Any, path: str) -> _Model:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(step) for step in first["loc"]) or "its top level"
        hint = "export it from Aseprite with JSON Data and Tags, or from TexturePacker as JSON or Phaser 3"
        raise GamekilnError(f"{path} is not an Aseprite sheet: {place}: {first['msg']}", hint) from None


def _footage(frames: list[Frame], tagged: Sequence[tuple[Tag, Sequence[int]]], path: str) -> Footage:
    clips: dict[str, list[int]] = {}
    once, count = set(), 0
    for tag, numbers in tagged:
        name = "_".join(words_of(tag.name)) or "clip"
        name = f"{name}_{len(clips) + 1}" if name in clips else name
        clips[name] = _as_played(tag, list(numbers))
        check_frames(path, count := count + len(clips[name]))
        once |= {name} if tag.repeat else set()
    return Footage(frames, clips, frozenset(once))


def _as_played(tag: Tag, numbers: list[int]) -> list[int]:
    numbers = numbers[:: -1 if tag.direction.endswith("reverse") else 1]
    passes = min(tag.repeat, _MOST_REPEATS)
    if not tag.direction.startswith("pingpong"):
        return numbers * max(1, passes)
    there_and_back = numbers + numbers[-2:0:-1]
    return (there_and_back * passes)[: (len(numbers) - 1) * passes + 1] if passes else there_and_back
