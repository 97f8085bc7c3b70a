"""From a source's frames to the clips that Animator plays."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from statistics import mode

import numpy as np

from gamekiln.assets.art.importers.footage import Footage, Frame, natural_order
from gamekiln.assets.art.importers.images import check_size
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.pack import Reel
from gamekiln.assets.art.sprites.sheet import Anchor
from gamekiln.system.errors import GamekilnError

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
