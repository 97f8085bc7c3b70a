"""What people call their frames and clips, and which of Animator's clips each name stands for."""

import posixpath
import re
from collections.abc import Iterable, Sequence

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
_UP_AND_DOWN = (("up", "down"), ("back", "front"), ("rear", "front"), ("north", "south"), ("n", "s"), ("u", "d"))
_WAYS = {
    **{up: "up" for up, _ in _UP_AND_DOWN},
    **{down: "down" for _, down in _UP_AND_DOWN},
    **dict.fromkeys(("left", "west", "w", "l"), "left"),
    **dict.fromkeys(("right", "east", "e", "r", "side", "sideways"), "right"),
}
_FILLERS = ("face", "facing", "view", "cycle")
_RUN_TOGETHER = re.compile(r"^(idle|stand|walk|run|move|attack)(?=(up|down|left|right|side|back|front)$)")


def words_of(name: str) -> list[str]:
    return _WORDS.findall(_CAMEL_HUMP.sub(" ", name).lower())


def natural_order(name: str) -> tuple[list[tuple[int, str]], str]:
    """A sort key that puts walk2 before walk10."""
    return [(len(word.lstrip("0")), word.lstrip("0")) if word.isdigit() else (-1, word) for word in _stem(name)], name


def clips_by_name(names: Sequence[str]) -> dict[str, list[int]]:
    """Groups robot_walk0, robot_walk1 and robot_idle as `walk` and `idle`. Frames in several folders go by folder."""
    folders = [posixpath.dirname(name) for name in names]
    stems = [_unnumbered(_stem(posixpath.basename(name))) for name in names]
    if len(set(folders)) == 1:
        return _grouped(names, [_unnumbered(_stem(name)) for name in names])
    # The direction may be in the folder's name and the action in the file's, or the other way about.
    common = set(stems[0]).intersection(*stems)
    both = (words_of(folder) + stem for folder, stem in zip(folders, stems, strict=True))
    clips = _grouped(names, [[word for word in dict.fromkeys(words) if word not in common] for words in both])
    return clips if facings(clips) else _grouped(names, [words_of(folder) for folder in folders])


def _grouped(names: Sequence[str], stems: list[list[str]]) -> dict[str, list[int]]:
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


def played_as(name: str) -> str:
    """`walk_right` is played as `run`: sprites face right, and are mirrored to go left."""
    plain = re.sub(r"_(right|side|1)$", "", name.lower())
    return next((standard for standard, others in _ALSO_CALLED.items() if plain in (standard, *others)), name)


def is_action(name: str) -> bool:
    return played_as(name) in _ALSO_CALLED


def names_a_way(name: str) -> bool:
    return any(word in _WAYS for word in words_of(name))


def facings(names: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The action, which may be "", and the direction of each clip of a character that faces four ways.

    Only a character that stands or walks both up and down is one: `front` or `attack_up` alone is a pose from the side.
    """
    found: dict[str, tuple[list[str], str]] = {}
    for name in names:
        words = [part for word in words_of(name) for part in _RUN_TOGETHER.sub(r"\1 ", word).split()]
        if len(ways := [word for word in words if word in _WAYS]) == 1:
            found[name] = [word for word in words if word not in (*ways, *_FILLERS)], ways[0]
    # Such as the character's own name, in `Link Walk Up`.
    everywhere = set.intersection(*(set(words) for words, _ in found.values())) if found else set()
    acts = any(is_action(word) for words, _ in found.values() for word in words)
    noise = {word for word in everywhere if not is_action(word)} if acts else set()
    views = {
        name: (played_as("_".join(word for word in words if word not in noise)), way)
        for name, (words, way) in found.items()
    }
    moving = {way for action, way in views.values() if action in ("", "idle", "run")}
    if not any(up in moving and down in moving for up, down in _UP_AND_DOWN):
        return {}
    return {name: (action, _WAYS[way]) for name, (action, way) in views.items()}
