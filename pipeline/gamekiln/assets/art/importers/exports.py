"""Undoes Aseprite's export options. Its tags number the source's frames, whichever were exported and however often,
so only a frame's name says which layer, tag and frame of the source it is."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from gamekiln.assets.art.importers.ase import Tag
from gamekiln.assets.art.importers.blending import lay_over
from gamekiln.assets.art.importers.clips import Frame
from gamekiln.assets.art.importers.names import is_action, natural_order
from gamekiln.system.errors import GamekilnError

_Tagged = list[tuple[Tag, list[int]]]
_NUMBER = re.compile(r"\d{1,9}")
_DEFAULT_LAYER = re.compile(r" \(([^#]+)\)(?= #| \d|\.\w+$)")
"""As in `hero (head) #run 3.aseprite`."""
_NAME_THE_TAGS = "name the .aseprite file itself, or export with Split Tags and {tag} in the Item Filename"


def in_order(frames: list[Frame]) -> list[Frame]:
    """Tags count frames in order, which a formatter that sorts keys has lost. Numbered names still tell it."""
    if len({_NUMBER.sub("", frame.name) for frame in frames}) > 1:
        return frames
    return sorted(frames, key=lambda frame: natural_order(frame.name))


def stacked(frames: list[Frame], modes: Mapping[str, str], tags: Sequence[Tag]) -> list[Frame]:
    """Puts together what Split Layers took apart. `modes` has each listed layer's blend mode, from the bottom up."""
    if any(frame.milliseconds is None for frame in frames):  # Only Aseprite writes durations, or splits layers.
        return frames
    layers, names = _without_layers([frame.name for frame in frames], modes, tags)
    numbers = _frame_numbers(names)
    if len(set(layers)) == 1:
        # With no {layer} in the names, the same numbers come round again. So they do for tags, one after another.
        if numbers is None or len(set(names)) == len(names) or len(frames) == sum(map(_length, tags)):
            return frames
    elif not tags and any(is_action(layer) for layer in layers):  # A layer for each clip.
        return frames
    seen: Counter[tuple[str, str]] = Counter()
    piles: dict[tuple[str, int], list[tuple[str, Frame]]] = {}
    for layer, name, frame in zip(layers, names, frames, strict=True):
        piles.setdefault((name, 0 if numbers else seen[layer, name]), []).append((layer, frame))
        seen[layer, name] += 1
    if all(len(pile) == 1 for pile in piles.values()) and not set(layers) <= modes.keys():
        return frames
    heights = {layer: height for height, layer in enumerate(dict.fromkeys([*modes, *layers]))}
    whole = []
    for (name, _), pile in piles.items():
        canvas = np.zeros_like(pile[0][1].pixels)
        for layer, frame in sorted(pile, key=lambda each: heights[each[0]]):
            lay_over(canvas, frame.pixels, mode=modes.get(layer, "normal"))  # Its opacity is already in its pixels.
        whole.append(Frame(canvas, name, pile[0][1].milliseconds))
    return in_order(whole)


def _without_layers(names: list[str], listed: Collection[str], tags: Sequence[Tag]) -> tuple[list[str], list[str]]:
    """The layer that each name holds, and the rest of the name."""
    plain = {layer for layer in listed if layer and not layer.isdigit()}
    patterns = [_one_of(listed, r" ?\(", r"\)"), _DEFAULT_LAYER]
    if not plain <= {tag.name for tag in tags}:
        patterns.append(_one_of(plain))
    for pattern in patterns:
        found = [match for name in names if (match := _last_match(pattern, name))]
        if len(found) == len(names) and len({match[1] for match in found}) > 1:
            rests = [match.string[: match.start()] + match.string[match.end() :] for match in found]
            if pattern is not _DEFAULT_LAYER or not all(match[1].isdigit() for match in found):
                return [match[1] for match in found], rests
    return [""] * len(names), names


def tagged_frames(names: list[str], tags: list[Tag], path: str) -> tuple[_Tagged, tuple[GamekilnError, ...]]:
    """The exported frames of each tag that has any, and what was guessed."""
    count, last = len(names), max(tag.last for tag in tags)
    fits = last < count and all(tag.first <= tag.last for tag in tags)
    by_place = _by_number(tags, range(count))
    numbers = _frame_numbers(names)
    if labels := _tags_named(names, tags):
        inside = {(tag.name, number) for tag, some in by_place for number in some}
        if not fits or any(label and (label, number) not in inside for number, label in enumerate(labels)):
            return _by_label(tags, labels, numbers or list(range(count))), ()
        return by_place, ()
    if numbers is None or len(set(numbers)) < count:
        if count == sum(map(_length, tags)):  # Split Tags writes them one after another.
            return _by_label(tags, [tag.name for tag in tags for _ in range(_length(tag))], range(count)), ()
        if fits and count >= 2 * (last + 1):
            message = f"{path} seems to hold several layers or sprites, and only the first {last + 1} frames are used"
            return by_place, (GamekilnError(message, "export one sprite, with {layer} in the Item Filename"),)
        if fits:
            return by_place, ()
        raise _out_of_range(tags, count, path)
    has_gaps = max(numbers) - min(numbers) >= count
    if min(numbers) == 1 and max(numbers) == last + 1:  # The format was {frame1}.
        numbers = [number - 1 for number in numbers]
    by_number = _by_number(tags, numbers)
    # Some versions of Aseprite move the tags to make up for Ignore Empty. They then end with the last frame.
    if fits and (last == count - 1 or not has_gaps or by_number == by_place):
        return by_place, ()
    if not by_number:
        raise _out_of_range(tags, count, path)
    # Some versions number what they export from 0, wherever in the source it starts.
    if fits or (min(numbers) == 0 and max(numbers) < last and not has_gaps):
        taken = ", ".join(repr(tag.name) for tag, _ in by_number[:4])
        message = f"{path} holds only some of its source's frames, and does not say which: they were taken for {taken}"
        return by_number, (GamekilnError(message, _NAME_THE_TAGS),)
    return by_number, ()


def _tags_named(names: list[str], tags: list[Tag]) -> list[str] | None:
    """The tag in each name, or "" where it has none."""
    room: Counter[str] = Counter()
    for tag in tags:
        room[tag.name] += _length(tag)
    for marked, pattern in ((True, _one_of(room, "#")), (False, _one_of([*filter(re.compile(r"\D").search, room)]))):
        labels = [match[1] if (match := _last_match(pattern, name)) else "" for name in names]
        counts = Counter(filter(None, labels))
        # More frames than the tag has: the word is the sprite's title.
        if counts and (marked or all(count <= room[label] for label, count in counts.items())):
            return labels
    return None


def _by_label(tags: list[Tag], labels: list[str], numbers: Sequence[int]) -> _Tagged:
    waiting: dict[str, list[int]] = {}
    for place, label in enumerate(labels):
        waiting.setdefault(label, []).append(place)
    namesakes = Counter(tag.name for tag in tags)
    tagged = []
    for tag in tags:
        places = waiting.get(tag.name, [])
        namesakes[tag.name] -= 1
        share = _length(tag) if namesakes[tag.name] else len(places)
        if own := sorted(places[:share], key=numbers.__getitem__):
            tagged.append((tag, own))
        del places[:share]
    return tagged


def _by_number(tags: list[Tag], numbers: Sequence[int]) -> _Tagged:
    places = np.argsort(numbers, kind="stable")
    ordered = np.asarray(numbers)[places]
    found = ((tag, places[(ordered >= tag.first) & (ordered <= tag.last)].tolist()) for tag in tags)
    return [(tag, some) for tag, some in found if some]


def _frame_numbers(names: list[str]) -> list[int] | None:
    """Of the numbers in a name, the one that varies most from name to name. One in the title never does."""
    found = [[int(number) for number in _NUMBER.findall(name)][::-1] for name in names]
    columns = [list(column) for column in zip(*found, strict=False)]
    best = max(columns, key=lambda column: len(set(column)), default=None)
    return best if best and (len(set(best)) > 1 or len(names) == 1) else None


def _one_of(words: Collection[str], before: str = "", after: str = "") -> re.Pattern[str]:
    """Finds any of them, but not inside a longer word or number."""
    longest_first = sorted(filter(None, words), key=len, reverse=True)
    ends = (r"(?!\d)" if word[-1].isdigit() else r"(?![^\W\d_])" for word in longest_first)
    choices = "|".join(re.escape(word) + end for word, end in zip(longest_first, ends, strict=True)) or "(?!)"
    return re.compile((before or r"(?<![^\W\d_])") + f"({choices}){after}")


def _last_match(pattern: re.Pattern[str], name: str) -> re.Match[str] | None:
    return next(reversed(list(pattern.finditer(name[:1000]))), None)


def _length(tag: Tag) -> int:
    return max(0, tag.last - tag.first + 1)


def _out_of_range(tags: list[Tag], count: int, path: str) -> GamekilnError:
    tag = next((tag for tag in tags if not tag.first <= tag.last < count), tags[0])
    message = f"tag {tag.name!r} of {path} runs from frame {tag.first} to {tag.last}, but there are {count}"
    return GamekilnError(f"{message}, and their names do not say which they are", _NAME_THE_TAGS)
