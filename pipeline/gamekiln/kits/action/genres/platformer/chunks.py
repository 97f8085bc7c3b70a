"""Reads chunks.txt, and chooses a level's chunks: gentle at first and harder later, with rests, along hills."""

from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple, get_args

from gamekiln.graph.model import SOLID
from gamekiln.kits.action.design.brief import Brief, Hazard, Layout
from gamekiln.kits.action.design.sketch import Jump, drawings

_SECTIONS = {"short": 4, "medium": 7, "long": 11}
_SKYLINES = (
    (0, 4, 9, 4, 7),
    (0, 6, 1, 7, 10),
    (0, -4, -7, -2, 3),
    (0, 3, -3, 2, 8),
    (0, 7, 10, 3, -1),
)
"""The heights, in tiles, that a level tries to follow from its start to its end."""
_CLIMB_PER_SECTION = 4


class Chunk(NamedTuple):
    name: str
    role: str
    """`start`, `finish`, `lair`, `rest`, `arena`, or empty for an ordinary stretch."""
    tier: int
    jumps: tuple[Jump, ...]
    uses: str
    path: tuple[int, int]
    """Where its moving platforms go."""
    rows: tuple[str, ...]

    def ground(self, column: int) -> int:
        """The row of the top of the solid ground that the column stands on."""
        return len("".join(row[column] for row in self.rows).rstrip(SOLID))

    @property
    def climb(self) -> int:
        return self.ground(0) - self.ground(-1)

    @property
    def hazards(self) -> set[str]:
        marks = {"spikes": any("^" in row for row in self.rows), "pits": self.rows[-1].strip(SOLID)}
        return {name for name, is_there in marks.items() if is_there}

    def mirrored(self) -> "Chunk":
        return self._replace(rows=tuple(row[::-1] for row in self.rows), path=(-self.path[0], self.path[1]))

    def suits(self, reach: tuple[int, ...]) -> bool:
        return all(jump.is_within(reach) for jump in self.jumps)


@cache
def chunks() -> tuple[Chunk, ...]:
    found = []
    for section in drawings(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")):
        tags = dict(setting.split("=") for setting in section.arguments)
        jumps = tuple(Jump(*map(int, jump.split("x"))) for jump in tags.get("jumps", "0x0").split(","))
        x, y = map(int, tags.get("path", "0,0").split(","))
        role, tier, uses = tags.get("role", ""), int(tags.get("tier", 0)), tags.get("uses", "")
        found.append(Chunk(section.title[0], role, tier, jumps, uses, (x, y), tuple(section.lines)))
    return tuple(found)


def choose_chunks(brief: Brief, layout: Layout, rng: Random) -> list[Chunk]:
    usable = [chunk for chunk in chunks() if chunk.suits(layout.reach) and chunk.uses in ("", *brief.mechanics)]

    def with_role(role: str) -> list[Chunk]:
        return [chunk for chunk in usable if chunk.role == role]

    if layout.arena:
        return [rng.choice(with_role("arena"))]
    stretches = [each for chunk in with_role("") for each in (chunk, chunk.mirrored())]
    count = _SECTIONS[brief.length] + layout.extra
    skyline = rng.choice(_SKYLINES)
    between_rests = 3 if layout.difficulty < 4 else 4
    course, height = with_role("start"), 0
    for section in range(count):
        progress = section / (count - 1)
        rested = section > 0 and section % between_rests == 0
        if rested and (section < count - 1 or not brief.boss):
            course.append(rng.choice(with_role("rest")))
        tier = _tier(layout.difficulty, progress) - 0.5 * rested
        wanted = _CLIMB_PER_SECTION * (section + 1) if brief.terrain == "climb" else _height_at(skyline, progress)
        mechanic = _mechanic_due(brief.mechanics, course, section, count)
        # Whatever the brief's hazards, there is a place for each, so that adding one later changes no terrain.
        lacking = set(get_args(Hazard)).difference(*(chunk.hazards for chunk in course))
        costs = [
            _cost(chunk, course, tier, wanted - height, mechanic)
            + 12 * progress * len(lacking - chunk.hazards)
            + 2.5 * rng.random()
            for chunk in stretches
        ]
        course.append(stretches[costs.index(min(costs))])
        height += course[-1].climb
    return [*course, *with_role("lair" if brief.boss else "finish")]


def _mechanic_due(mechanics: tuple[str, ...], course: list[Chunk], section: int, count: int) -> str | None:
    """They take turns, between plainer stretches, and each has its turn before the end."""
    every = 3 if count > 4 else 2
    unseen = [each for each in mechanics if all(chunk.uses != each for chunk in course)]
    if mechanics and (section % every == 1 or len(unseen) >= count - section):
        return unseen[0] if unseen else mechanics[section // every % len(mechanics)]
    return None


def _tier(difficulty: int, progress: float) -> float:
    first, last = 0.3 * difficulty, 0.8 + 0.7 * difficulty
    return first + (last - first) * progress


def _height_at(skyline: tuple[int, ...], progress: float) -> float:
    place = (0.15 + 0.85 * progress) * (len(skyline) - 1)
    before = min(int(place), len(skyline) - 2)
    return skyline[before] + (skyline[before + 1] - skyline[before]) * (place - before)


def _cost(chunk: Chunk, course: list[Chunk], tier: float, climb: float, mechanic: str | None) -> float:
    too_hard, too_easy = max(0, chunk.tier - tier), max(0, tier - chunk.tier)
    repeats = sum(earlier.name == chunk.name for earlier in course) + (course[-1].name == chunk.name)
    off_topic = mechanic is not None and chunk.uses != mechanic
    return 2 * too_hard + 1.2 * too_easy + 0.35 * abs(chunk.climb - climb) + 4 * repeats + 50 * off_topic
