"""The balance report of a level, and the findings that go with it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.model import Game, Level, Resolved
from gamekiln.graph.suggest import listing
from gamekiln.kits.board.cards.balance import TRIAL, Arm, CardRun, Weighing, weigh
from gamekiln.playtest.kit import Runs
from gamekiln.playtest.report import LevelReport, RunSummary, Sheet, literal, rates_table, replay_path
from gamekiln.playtest.runs import Tally, by_profile

_ENOUGH_CHANCES = 10
_SELDOM = 0.05


class Ending(Resolved):
    act: int
    floor: int
    met: str
    runs: int


class Use(Resolved):
    name: str
    chances: int
    """The turns in which it could be played."""
    plays: int
    """Those in which a bot played it, and gained something."""

    @property
    def is_useless(self) -> bool:
        return self.chances >= _ENOUGH_CHANCES and self.plays < _SELDOM * self.chances


class Loop(Resolved):
    cards: tuple[str, ...]
    runs: int


class BalanceReport(LevelReport):
    profiles: dict[str, Tally]
    runs: list[RunSummary]
    trials: int
    balance: list[Weighing]
    endings: list[Ending]
    """Of the runs and trials that were lost."""
    uses: list[Use]
    never_worth_playing: list[str]
    endless_turns: list[Loop]
    endless_fights: list[Ending]
    sheets: tuple[Sheet, ...] = ()
    """The same, for people."""

    def markdown(self, alone: bool) -> Iterable[str]:
        if not alone:
            yield from (f"## {literal(self.label)}", rates_table(self.profiles))
        for sheet in self.sheets:
            yield from sheet.markdown(2 if alone else 3)


def _sheets(report: BalanceReport) -> Iterator[Sheet]:
    if report.balance:
        yield Sheet(
            title="With and without each card and relic",
            about=f"In {report.trials} trials, the average bot started with some of these and was never offered some "
            "others, by lot. To make up for the gifts, most trials start with less health. A difference whose 95% "
            "interval holds 0 may be chance, and more trials narrow it.",
            headings=("Name", "Kind", "Wins with it", "Without", "Difference", "Health left", "Verdict"),
            rows=tuple(map(_line, report.balance)),
        )
    lost = sum(each.runs for each in report.endings)
    yield Sheet(
        title="Where runs end",
        about=f"{lost} of {len(report.runs) + report.trials} runs and trials were lost.",
        headings=("Against", "Act", "Floor", "Runs", "Of the losses"),
        rows=tuple((x.met, str(x.act), str(x.floor), str(x.runs), f"{x.runs / lost:.0%}") for x in report.endings),
    )
    yield Sheet(
        title="Cards in play",
        about=f"Never worth playing: {', '.join(report.never_worth_playing) or 'none'}.",
        headings=("Card", "Turns in which it could be played", "Played, to some gain"),
        rows=tuple((x.name, str(x.chances), f"{x.plays / x.chances:.0%}" if x.chances else "-") for x in report.uses),
    )
    endless = [(f"A turn of {', '.join(x.cards)}", str(x.runs)) for x in report.endless_turns]
    endless += [(f"The fight {x.met}, on floor {x.floor} of act {x.act}", str(x.runs)) for x in report.endless_fights]
    about = "" if endless else "The bots found none."
    yield Sheet(title="Turns and fights that never end", about=about, headings=("What", "Runs"), rows=tuple(endless))


def _line(each: Weighing) -> tuple[str, ...]:
    def wins(arm: Arm) -> str:
        return f"{arm.win_rate:.0%} of {arm.runs} ({arm.interval[0] * 100:.0f}-{arm.interval[1]:.0%})"

    difference = f"{each.difference:+.0%} ({each.interval[0] * 100:+.0f} to {each.interval[1]:+.0%})"
    health = f"{each.with_it.health - each.without_it.health:+.1f}"
    return each.name, each.kind, wins(each.with_it), wins(each.without_it), difference, health, each.verdict


def level_report(game: Game, level: Level, runs: Sequence[Any]) -> BalanceReport:
    sound = [run for run in runs if not run.is_broken]
    uses = _uses(game, sound)
    report = BalanceReport(
        name=level.name,
        title=level.title,
        profiles=by_profile(sound),
        runs=[_summary(run) for run in runs if run.profile != TRIAL],
        trials=sum(run.profile == TRIAL for run in sound),
        balance=weigh(game, level, sound),
        endings=_endings(sound, "lost"),
        uses=uses,
        never_worth_playing=[each.name for each in uses if each.is_useless],
        endless_turns=_loops(sound),
        endless_fights=_endings(sound, "stalled"),
    )
    return report.model_copy(update={"sheets": tuple(_sheets(report))})


def _summary(run: CardRun) -> RunSummary:
    told = run.model_dump(include={"profile", "seed", "outcome", "detail", "score"})
    return RunSummary(**told, seconds=round(run.seconds, 1), replay=replay_path(run) if run.inputs else None)


def _endings(runs: Sequence[CardRun], outcome: str) -> list[Ending]:
    counts = Counter((run.act, run.floor, run.met) for run in runs if run.outcome == outcome)
    return [Ending(act=act, floor=floor, met=met, runs=count) for (act, floor, met), count in sorted(counts.items())]


def _uses(game: Game, runs: Sequence[CardRun]) -> list[Use]:
    """Of the cards that are meant to be played, the least used first. A novice plays too much at random to count."""
    found = []
    for row in game.tables["cards"].rows:
        if not row["unplayable"] and row["type"] != "curse":
            counts = [run.cards.get(row["name"], (0, 0)) for run in runs if run.profile != "novice"]
            found.append(Use(name=row["name"], chances=sum(x[0] for x in counts), plays=sum(x[1] for x in counts)))
    return sorted(found, key=lambda each: each.plays / each.chances if each.chances else 2)


def _loops(runs: Sequence[CardRun]) -> list[Loop]:
    """A loop that holds all of a shorter one is counted with that."""
    found = sorted((tuple(sorted(set(run.loop))) for run in runs if run.loop), key=lambda cards: (len(cards), cards))
    counts: Counter[tuple[str, ...]] = Counter()
    for cards in found:
        counts[next((known for known in counts if set(known) <= set(cards)), cards)] += 1
    return [Loop(cards=cards, runs=count) for cards, count in counts.most_common()]


def findings(game: Game, runs: Runs) -> list[Diagnostic]:
    sound = [run for each in runs.values() for run in each if not run.is_broken]
    faults = {run.fault["path"]: run.fault for run in sound if run.fault}
    return [*(error("E_EFFECT", path, x["message"], x["hint"]) for path, x in faults.items()), *_doubts(game, sound)]


def _doubts(game: Game, runs: Sequence[CardRun]) -> Iterator[Diagnostic]:
    def place(name: str, of: str) -> str:
        return f"tables.{of}.rows[{game.tables[of].keys().index(name)}]"

    for use in (each for each in _uses(game, runs) if each.is_useless):
        message = f"{use.name} is never worth playing: it gained something in {use.plays} of {use.chances} turns"
        yield warning("W_BALANCE", place(use.name, "cards"), message, "make it cheaper or stronger")
    for loop in _loops(runs)[:5]:
        message = f"a turn need never end: {listing(loop.cards)} can be played over and over ({loop.runs} runs did)"
        yield warning("W_BALANCE", place(loop.cards[0], "cards"), message, "give one of them a cost, or let it exhaust")
    for met, count in Counter(run.met for run in runs if run.outcome == "stalled").items():
        if met in game.tables["encounters"].keys():  # noqa: SIM118 (It is no dictionary.)
            message = f"neither side could win the fight {met}, in {count} runs"
            hint = "let its enemies grow stronger as it goes on, or heal and block less"
            yield warning("W_BALANCE", place(met, "encounters"), message, hint)
