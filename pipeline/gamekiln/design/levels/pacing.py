"""Chooses the chunks of a platformer level: gentle at first and harder later, with rests, along a line of hills."""

from random import Random
from typing import get_args

from gamekiln.design.brief import Brief, Hazard, Layout
from gamekiln.design.levels.chunks import Chunk, chunks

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
