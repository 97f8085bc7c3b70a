"""What every reader finds in its source: frames, and how they run as clips."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass

from gamekiln.assets.art.png import Pixels

_WORDS = re.compile(r"\d+|[^\W\d_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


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
