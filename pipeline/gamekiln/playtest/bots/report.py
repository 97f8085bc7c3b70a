"""What happened where in a level, for report.json and report.md."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from pydantic import ConfigDict, Field

from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.graph.model import Level, Resolved, Settings
from gamekiln.playtest.bots.runs import BotRun, Death, GivenUp, MissedJump, Pickup, Spot
from gamekiln.playtest.replay import TICKS_PER_SECOND
from gamekiln.playtest.report import LevelReport, RunSummary, literal, rates_table, replay_path, survival_table, table
from gamekiln.playtest.runs import Survival, Tally, by_profile, survival_by_profile

_MOST_PLACES = 6
_SPOT_CELLS = 2
"""Events within this many cells of one another count as one place."""


class Place(Resolved):
    """Where the same thing happened, perhaps many times. Its other fields are those of the grid's cell."""

    model_config = ConfigDict(extra="allow")

    what: str
    count: int

    @property
    def cell(self) -> dict[str, int]:
        return self.model_extra or {}


Grid = Callable[[Spot], dict[str, int]]
"""Gives the cell that a spot is in, by the name of each axis."""


def tiles(size: int) -> Grid:
    return lambda spot: {"column": int(spot.x // size), "row": int(spot.y // size)}


class BotRunSummary(RunSummary):
    jumps: int
    deaths: tuple[Death, ...]
    hits: tuple[Death, ...]
    missed_jumps: tuple[MissedJump, ...]
    stuck: tuple[Spot, ...]
    pickups: tuple[Pickup, ...]
    given_up: tuple[GivenUp, ...]


class BotReport(LevelReport):
    profiles: dict[str, Tally]
    death_causes: dict[str, int]
    deaths: list[Place]
    missed_jumps: list[Place]
    stuck: list[Place]
    given_up: list[Place]
    pickups: dict[str, int]
    runs: list[BotRunSummary]
    survival: dict[str, Survival] | None = Field(None, exclude=True)
    """What report.md and the heatmap show of an endless game, in place of win rates."""
    entered: tuple[int, int] | None = None
    """In a region: how many of its runs came into this level, and how many there were."""

    def markdown(self, alone: bool) -> Iterator[str]:
        if not alone:
            yield f"## {literal(self.label)}"
            if self.entered:
                yield f"{self.entered[0]} of {self.entered[1]} runs came here."
            if self.runs:
                yield rates_table(self.profiles) if self.survival is None else survival_table(self.survival)
        heading = "##" if alone else "###"
        troubles = [
            *_places(self.deaths, "died: {}"),
            *_places(self.missed_jumps, "missed a jump: {}"),
            *_places(self.stuck, "got stuck: {}"),
            *_places(self.given_up, "gave up on {}"),
        ]
        yield f"{heading} Trouble"
        if troubles:
            first = (*self.deaths, *self.missed_jumps, *self.stuck, *self.given_up)[0]
            yield table(("What", *map(str.capitalize, first.cell), "Times"), troubles)
        else:
            yield "No bot died, got stuck or missed a jump."
        for name, counts in (("Deaths by cause", self.death_causes), ("Picked up", self.pickups)):
            if counts:
                yield f"{name}: " + ", ".join(f"{literal(what)} {count}" for what, count in counts.items()) + "."
        if not self.runs:
            return
        yield f"{heading} Runs"
        yield table(
            ("Bot", "Seed", "Outcome", "Seconds", "Score", "Deaths", "Replay"),
            (
                (
                    run.profile,
                    run.seed,
                    literal(f"{run.outcome}: {run.detail}" if run.detail else run.outcome),
                    f"{run.seconds:.1f}",
                    run.score,
                    len(run.deaths),
                    f"`{run.replay}`" if run.replay else "",
                )
                for run in self.runs
            ),
        )


def level_report(level: Level, whole: Sequence[BotRun], settings: Settings, grid: Grid | None = None) -> BotReport:
    """Of runs through a region, each level tells what happened in it, and the first how they ended."""
    grid = grid or tiles(settings.tile_size)
    runs, begun = [run.within(level.name) for run in whole], [run for run in whole if run.level == level.name]
    came = sum(level.name in dict(run.visits) for run in whole)
    deaths = [(death.cause, death) for run in runs for death in run.deaths]
    missed = (("late" if jump.late else "short", jump) for run in runs for jump in run.missed_jumps)
    return BotReport(
        name=level.name,
        title=level.title,
        profiles=by_profile(begun),
        death_causes=dict(Counter(cause for cause, _ in deaths).most_common()),
        deaths=places(deaths, grid),
        missed_jumps=places(missed, grid),
        stuck=places(((run.profile, spot) for run in runs for spot in run.stuck), grid),
        given_up=places(((target.entity, target) for run in runs for target in run.given_up), grid),
        pickups=dict(Counter(pickup.entity for run in runs for pickup in run.pickups).most_common()),
        runs=[_summary(run) for run in begun],
        survival=survival_by_profile(runs) if settings.endless else None,
        entered=(came, len(whole)) if whole and not begun else None,
    )


def unplayed(level: Level, runs: Sequence[BotRun]) -> Iterator[Diagnostic]:
    """Says so if the bots' figures for an endless game are not to be trusted."""
    whole = [run for run in runs if run.idle and not run.is_broken]
    if astray := sum(run.went_astray for run in whole):
        problem = f"{astray} of {len(whole)} runs of the level {level.name} did not replay as the bots had planned them"
        hint = (
            "the figures are the replays'; keep state in plain variables, not static ones, "
            "draw from World.rng, and use queue_free() in place of free()"
        )
        yield warning("W_UNPLAYED", level.path, problem, hint)
    elif whole and (idle := whole[0].idle):
        ticks, score = idle
        if not any(run.won or run.score > score or run.ticks > ticks + TICKS_PER_SECOND for run in whole):
            nothing = f"pressing nothing, which scores {score} in {ticks / TICKS_PER_SECOND:.1f} s"
            problem = f"in the level {level.name} no bot did better than {nothing}"
            hint = (
                "either the bots cannot play it, or input makes no difference; watch one with `doit play --replay FILE`"
            )
            yield warning("W_UNPLAYED", level.path, problem, hint)


def _summary(run: BotRun) -> BotRunSummary:
    shared = {name: getattr(run, name) for name in BotRunSummary.model_fields.keys() & BotRun.model_fields.keys()}
    return BotRunSummary(**shared, seconds=round(run.seconds, 2), replay=replay_path(run) if run.inputs else None)


def places(events: Iterable[tuple[str, Spot]], grid: Grid) -> list[Place]:
    """The busiest first. Each is named by its busiest cell."""
    cells = Counter((what, tuple(grid(spot).items())) for what, spot in events)
    merged: dict[str, Counter[tuple[tuple[str, int], ...]]] = defaultdict(Counter)
    for (what, cell), count in sorted(cells.items(), key=lambda item: (-item[1], item[0])):
        near = (x for x in merged[what] if all(abs(a[1] - b[1]) <= _SPOT_CELLS for a, b in zip(x, cell, strict=True)))
        merged[what][next(near, cell)] += count
    found = [
        Place(what=what, count=count, **dict(cell)) for what, counts in merged.items() for cell, count in counts.items()
    ]
    return sorted(found, key=lambda place: (-place.count, *place.cell.values(), place.what))


def _places(found: Sequence[Place], wording: str) -> list[tuple[object, ...]]:
    return [(literal(wording.format(each.what)), *each.cell.values(), each.count) for each in found[:_MOST_PLACES]]
