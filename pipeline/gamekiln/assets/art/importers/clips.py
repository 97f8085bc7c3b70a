"""The frames that a reader finds in its source, and how they become the clips that Animator plays."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from statistics import mode

import numpy as np

from gamekiln.assets.art.importers.images import check_size
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.pack import Reel
from gamekiln.assets.art.sprites.sheet import Anchor
from gamekiln.system.errors import GamekilnError

_WORDS = re.compile(r"\d+|[^\W\d_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ALSO_CALLED = {
    "idle": ("stand", "standing", "default", "rest", "front"),
    "run": ("running", "walk", "walking", "move", "moving", "fly", "flying", "swim"),
    "jump": ("jumping",),
    "fall": ("falling",),
    "hurt": ("hit", "damage", "damaged"),
    "attack": ("attacking", "shoot", "shooting", "fire", "slash"),
    "die": ("death", "dead", "dying"),
    "climb": ("climbing",),
}
_PLAYS_ONCE = {"jump", "hurt", "attack", "die", "open"}
_IDLE_FPS, _FPS = 5, 10
_LONGEST_FRAME_MS = 600_000
_RANGE = re.compile(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?")


@dataclass(frozen=True)
class Frame:
    pixels: Pixels
    name: str = ""
    milliseconds: float | None = None


@dataclass(frozen=True)
class Footage:
    frames: Sequence[Frame]
    clips: dict[str, list[int]]
    """Frame numbers by clip."""
    plays_once: frozenset[str] = frozenset()
    """Clips that the source itself says do not loop."""


def words_of(name: str) -> list[str]:
    return _WORDS.findall(_CAMEL_HUMP.sub(" ", name).lower())


def natural_order(name: str) -> tuple[list[tuple[int, str]], str]:
    """A sort key that puts walk2 before walk10."""
    return [(len(word.lstrip("0")), word.lstrip("0")) if word.isdigit() else (-1, word) for word in _stem(name)], name


def clips_by_name(names: Sequence[str]) -> dict[str, list[int]]:
    """Groups robot_walk0, robot_walk1 and robot_idle as `walk` and `idle`. Frames in several folders go by folder."""
    folders = [posixpath.dirname(name) for name in names]
    if len(set(folders)) > 1:
        stems = [words_of(folder) for folder in folders]
    else:
        stems = [_unnumbered(_stem(name)) for name in names]
    shared = 0
    while all(len(stem) > shared and stem[shared] == stems[0][shared] for stem in stems):
        shared += 1
    clips: dict[str, list[int]] = {}
    for number in sorted(range(len(names)), key=lambda number: natural_order(names[number])):
        clips.setdefault("_".join(stems[number][shared:]) or "idle", []).append(number)
    return clips


def _stem(name: str) -> list[str]:
    return words_of(re.sub(r"\.[A-Za-z]\w*$", "", name))


def _unnumbered(words: list[str]) -> list[str]:
    if words and words[-1].isdigit():
        return words[:-1]
    return words[1:] if words and words[0].isdigit() else words


def chosen_frames(footage: Footage, choice: str) -> list[int]:
    """The frames that `0-3,5` or `walk*` stands for."""
    numbers: list[int] = []
    count = len(footage.frames)
    for part in (part.strip() for part in choice.split(",")):
        if span := _RANGE.fullmatch(part):
            first, last = int(span[1]), int(span[2] or span[1])
            if max(first, last) >= count:
                raise GamekilnError(f"there is no frame {max(first, last)}", f"frames count from 0 to {count - 1}")
            numbers += range(first, last + 1) if first <= last else range(first, last - 1, -1)
            continue
        names = {frame.name: number for number, frame in enumerate(footage.frames) if frame.name}
        found = [name for name in names if any(fnmatchcase(name.lower(), part.lower() + end) for end in ("", ".*"))]
        if not found:
            example = f", or names such as {next(iter(names))} with * for any letters" if names else ""
            raise GamekilnError(f"no frame matches {part!r}", f"give numbers such as 0-3,5{example}")
        numbers += [names[name] for name in sorted(found, key=natural_order)]
    return numbers


def reels_of(footage: Footage, anchor: Anchor, path: str) -> dict[str, Reel]:
    """Frames of different sizes are padded to one, lined up at the anchor."""
    used = {number: footage.frames[number].pixels for numbers in footage.clips.values() for number in numbers}
    height, width = (max(1, *(pixels.shape[axis] for pixels in used.values())) for axis in (0, 1))
    check_size(path, width, height, len(used))
    padded = {number: _padded(pixels, width, height, anchor) for number, pixels in used.items()}
    return {
        name: _timed(
            Reel(
                [padded[number] for number in numbers],
                fps=_IDLE_FPS if _played_as(name) == "idle" else _FPS,
                loop=name not in footage.plays_once and _played_as(name) not in _PLAYS_ONCE,
            ),
            [footage.frames[number] for number in numbers],
        )
        for name, numbers in footage.clips.items()
    }


def with_standard_names(reels: Mapping[str, Reel]) -> dict[str, Reel]:
    """Adds `run` for a sprite that calls it `walk`, and so on. Every sprite gets an `idle`."""
    named = dict(reels)
    for name, reel in reels.items():
        named.setdefault(_played_as(name), reel)
    first = named.get("run") or next(iter(named.values()))
    return {"idle": replace(first, frames=first.frames[:1], durations=()) if "run" in named else first} | named


def _played_as(name: str) -> str:
    """`walk_right` is played as `run`: sprites face right, and are mirrored to go left."""
    plain = re.sub(r"_(right|side|1)$", "", name.lower())
    return next((standard for standard, others in _ALSO_CALLED.items() if plain in (standard, *others)), name)


def _timed(reel: Reel, frames: list[Frame]) -> Reel:
    times = [min(max(frame.milliseconds, 1), _LONGEST_FRAME_MS) for frame in frames if frame.milliseconds]
    if len(times) < len(frames):
        return reel
    usual = mode(sorted(times))
    durations = [round(time / usual, 6) for time in times] if len(set(times)) > 1 else []
    return replace(reel, fps=round(1000 / usual, 4), durations=durations)


def _padded(pixels: Pixels, width: int, height: int, anchor: Anchor) -> Pixels:
    spare_y, spare_x = height - pixels.shape[0], width - pixels.shape[1]
    above = spare_y if anchor == "bottom" else spare_y // 2
    return np.pad(pixels, ((above, spare_y - above), (spare_x // 2, spare_x - spare_x // 2), (0, 0)))
