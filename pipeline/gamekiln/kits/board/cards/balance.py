"""The experiment that weighs each card and relic.

Comparing the runs that happened to take a card with the rest would flatter every card, since a run that lasts collects
more of them. So chance decides before the run: a trial starts with some, and is never offered some others.
"""

import math
import random
import re
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from pydantic import Field

from gamekiln.graph.model import Game, Level, Resolved
from gamekiln.kits.board.cards.columns import RARITIES
from gamekiln.playtest.runs import Attempt, Plan, Run, wilson_interval

TRIAL = "trial"
_GIFTS = 4
"""About so many are given in one trial. More would measure each sooner, in a game that is less like the real one."""
_HEALTH = (1, 0.8, 0.6)
"""The hero's share of it, block by block. Gifts make a game easier, and trials that are all won would show nothing."""
_FIRST_DEAL = 500_000
_OF_TIME = re.compile(r"time|wait|second_passed", re.IGNORECASE)


class CardRun(Run):
    """Its own outcomes are `lost`, `stalled`, `fault`, and for a trial that got to the end, `cleared`."""

    act: int = 1
    floor: int = 0
    health: int = 0
    met: str = ""
    """The encounter or the event in which it ended."""
    deck: tuple[str, ...] = ()
    relics: tuple[str, ...] = ()
    cards: dict[str, tuple[int, int]] = Field(default_factory=dict)
    """The turns in which each could be played, and those in which it was, to some gain."""
    loop: tuple[str, ...] = ()
    harm: dict[str, float] = Field(default_factory=dict)
    fault: dict[str, str] = Field(default_factory=dict)

    @property
    def is_cleared(self) -> bool:
        return self.outcome in ("won", "cleared")

    @property
    def lives_lost(self) -> int:
        return int(self.outcome == "lost")


class CardPlan(Plan):
    run_type: ClassVar[type[Run]] = CardRun
    retries: ClassVar[tuple[int, ...]] = (4, 12, 32)

    is_timed: bool
    """How long a player thinks may change what happens."""


class Subject(NamedTuple):
    table: str
    at: int
    name: str

    @property
    def path(self) -> str:
        return f"tables.{self.table}.rows[{self.at}]"


class Trial(NamedTuple):
    deal: int
    health: int
    given: list[Subject]
    withheld: list[Subject]


def subjects(game: Game, level: Level) -> list[Subject]:
    """Every relic, and every card but curses and those that are only in a first deck."""
    own = level.own["run"]["relics"]
    cards, relics = (list(enumerate(game.tables[table].rows)) for table in ("cards", "relics"))
    weighed = (
        x for x in cards if x[1]["rarity"] in RARITIES or (x[1]["rarity"] == "special" and x[1]["type"] != "curse")
    )
    found = [Subject("cards", at, row["name"]) for at, row in weighed]
    return found + [
        Subject("relics", at, x["name"]) for at, x in relics if x["rarity"] != "starter" or x["name"] in own
    ]


def design(game: Game, level: Level) -> list[Trial]:
    """In blocks on one deal. Each subject is given once in a block and withheld half the time, apart from the others.

    A relic that the hero starts with is the other way about: it is kept but for one trial.
    """
    weighed, own = subjects(game, level), level.own["run"]["relics"]
    size, wanted = max(4, math.ceil(len(weighed) / _GIFTS)), game.own["balance_runs"] if weighed else 0
    found: list[Trial] = []
    for block in range(math.ceil(wanted / size)):
        health = math.ceil(level.own["run"]["health"] * _HEALTH[block % len(_HEALTH)])
        made = [Trial(_FIRST_DEAL + block, health, [], []) for _ in range(size)]
        for subject in weighed:
            # Only random() is the same in every version of Python.
            luck = random.Random(f"{block} {subject.table} {subject.name}")
            first, *others = sorted(made, key=lambda _: luck.random())
            is_own = subject.table == "relics" and subject.name in own
            for trial in others if is_own else [first]:
                trial.given.append(subject)
            for trial in [first] if is_own else others[: size // 2]:
                trial.withheld.append(subject)
        found += made
    return found[:wanted]


def plan(game: Game) -> CardPlan:
    def for_engine(trial: Trial, level: Level) -> dict[str, Any]:
        cards, relics = ([x.name for x in trial.given if x.table == table] for table in ("cards", "relics"))
        start = {"deck": level.own["run"]["deck"] + cards, "relics": relics, "health": trial.health}
        return {"deal": trial.deal, "start": start, "withheld": [each.path for each in trial.withheld]}

    rules = (*game.rules, *(rule for level in game.levels for rule in level.rules))
    said = " ".join(text for rule in rules for text in (rule.on, rule.condition or "", *rule.all_actions))
    is_timed = bool(game.scripts or game.menus or _OF_TIME.search(said))
    levels = {x.name: {"trials": [for_engine(each, x) for each in design(game, x)]} for x in game.levels}
    return CardPlan(kit=game.kit, levels=levels, endless=game.settings.endless, is_timed=is_timed)


def trials(game: Game, level: Level) -> list[Attempt]:
    count = 0 if game.settings.endless else len(design(game, level))
    return [Attempt(level=level.name, profile=TRIAL, seed=seed) for seed in range(count)]


class Arm(Resolved):
    runs: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    """Wilson's, at 95%."""
    health: float
    """The mean at the end, with 0 for a loss. It tells apart what the win rate cannot."""


class Weighing(Resolved):
    name: str
    kind: str
    with_it: Arm
    without_it: Arm
    difference: float
    interval: tuple[float, float]
    """Newcombe's, at 95%."""

    @property
    def verdict(self) -> str:
        return "helps" if self.interval[0] > 0 else "hurts" if self.interval[1] < 0 else ""


def weigh(game: Game, level: Level, runs: Sequence[CardRun]) -> list[Weighing]:
    """The strongest first."""
    planned = design(game, level)
    sound = [run for run in runs if run.profile == TRIAL and not run.is_broken and run.outcome != "fault"]
    found = []
    for subject in subjects(game, level):
        given = [run for run in sound if subject in planned[run.seed].given]
        withheld = [run for run in sound if subject in planned[run.seed].withheld]
        if given and withheld:
            found.append(compare(subject, _arm(given), _arm(withheld)))
    return sorted(found, key=lambda each: (-each.difference, each.without_it.health - each.with_it.health))


def compare(subject: Subject, one: Arm, other: Arm) -> Weighing:
    difference = one.win_rate - other.win_rate
    below = math.hypot(one.win_rate - one.interval[0], other.interval[1] - other.win_rate)
    above = math.hypot(one.interval[1] - one.win_rate, other.win_rate - other.interval[0])
    return Weighing(
        name=subject.name,
        kind=subject.table.removesuffix("s"),
        with_it=one,
        without_it=other,
        difference=round(difference, 3),
        interval=(round(difference - below, 3), round(difference + above, 3)),
    )


def _arm(runs: Sequence[CardRun]) -> Arm:
    wins, health = sum(run.is_cleared for run in runs), sum(run.health * run.is_cleared for run in runs)
    rate, interval = round(wins / len(runs), 3), wilson_interval(wins, len(runs))
    return Arm(runs=len(runs), wins=wins, win_rate=rate, interval=interval, health=round(health / len(runs), 1))
