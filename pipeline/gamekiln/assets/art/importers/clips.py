"""The frames that a reader finds in its source, and how they become the clips that Animator plays."""

import re
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from statistics import mode

import numpy as np

from gamekiln.assets.art.importers.images import check_size
from gamekiln.assets.art.importers.names import facings, natural_order, played_as
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.pack import Reel
from gamekiln.assets.art.sprites.sheet import Anchor
from gamekiln.system.errors import GamekilnError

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
    doubts: tuple[GamekilnError, ...] = ()
    """What the reader had to guess, for the author to settle."""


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
    actions = {name: played_as(name) for name in footage.clips}
    actions |= {name: action for name, (action, _) in _facings(footage.clips).items()}
    return {
        name: _timed(
            Reel(
                [padded[number] for number in numbers],
                fps=_IDLE_FPS if actions[name] == "idle" else _FPS,
                loop=name not in footage.plays_once and actions[name] not in _PLAYS_ONCE,
            ),
            [footage.frames[number] for number in numbers],
        )
        for name, numbers in footage.clips.items()
    }


def with_standard_names(reels: Mapping[str, Reel]) -> dict[str, Reel]:
    """Adds `run` for a sprite that calls it `walk`, and so on. Every sprite gets an `idle`."""
    named = dict(reels)
    for name, reel in reels.items():
        named.setdefault(played_as(name), reel)
    first = named.get("run") or next(iter(named.values()))
    views = _facings({name: reel.frames for name, reel in reels.items()})
    named = {"idle": _standing(first) if "run" in named else first} | named
    return _four_ways(named, {view: reels[name] for name, view in reversed(views.items())})


def _facings(clips: Mapping[str, Sized]) -> dict[str, tuple[str, str]]:
    """A clip that is named by its direction alone stands still, unless it is the only walk that there is."""
    views = facings(clips)
    walks = any(action == "run" for action, _ in views.values())
    return {
        name: (action or ("idle" if walks or len(clips[name]) == 1 else "run"), way)
        for name, (action, way) in views.items()
    }


def _four_ways(named: dict[str, Reel], views: dict[tuple[str, str], Reel]) -> dict[str, Reel]:
    """Adds `run_up` and its like. The view mirrors the plain clip for a side that has none of its own."""
    for (action, way), reel in list(views.items()):
        if action == "run":
            views.setdefault(("idle", way), _standing(reel))
    for action in sorted({action for action, _ in views}):
        left, right = views.get((action, "left")), views.get((action, "right"))
        if left and not right:
            right = views[action, "right"] = _mirrored(left)
        plain = named.setdefault(action, right or views.get((action, "down")) or views[action, "up"])
        if right and not left and not np.array_equal(plain.frames[0], right.frames[0]):
            views[action, "left"] = _mirrored(right)
    return named | {name: named.get(name, reel) for view, reel in sorted(views.items()) if (name := "_".join(view))}


def _standing(reel: Reel) -> Reel:
    return replace(reel, frames=reel.frames[:1], durations=())


def _mirrored(reel: Reel) -> Reel:
    return replace(reel, frames=[frame[:, ::-1] for frame in reel.frames])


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
