"""Has bots/examiner.gd look for runs that show some claims, all in one engine."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekiln.playtest.engine_run import PATIENCE, Cancelled, play, with_bots
from gamekiln.playtest.replay import Carried, Replay
from gamekiln.playtest.runs import Attempt, Plan, Run

_DRIVER = "--driver=res://addons/gamekiln/bots/examiner.gd"


class Inquiry(NamedTuple):
    """Recordings are tried first, and nothing more is tried once a run has done it in time."""

    level: str
    name: str
    """What to reach; empty for the end of the level."""
    ticks: int
    plan: Plan
    recordings: Sequence[tuple[str, Replay]]
    """Each with the file that it is from."""
    attempts: Sequence[Attempt]


class Sighting(NamedTuple):
    who: str
    replay: Replay
    tick: int
    ticks: int
    """Those spent in the level."""


class Evidence(NamedTuple):
    best: Sighting | None
    """The fastest run that did it, in time or not."""
    runs: list[Run]
    """Those of the kit's driver."""
    problem: str = ""
    """How the engine failed, if it did. Nothing that it said then counts."""


def examine(
    inquiries: Sequence[Inquiry], pack: bytes, godot: Sequence[str], cancelled: Cancelled = None
) -> list[Evidence]:
    tries: list[tuple[int, Attempt | tuple[str, Replay]]] = []
    for at, inquiry in enumerate(inquiries):
        tries += [(at, each) for each in inquiry.recordings]
        tries += [(at, each) for each in inquiry.attempts]
    if not tries:
        return [Evidence(None, []) for _ in inquiries]
    claims = [
        {"level": each.level, "name": each.name, "ticks": each.ticks, "endless": each.plan.endless}
        | {"region": each.plan.region_of(each.level)}
        | {"plan": each.plan.model_dump() | {"endless": False}}  # Even in such a game, a claim is a goal.
        for each in inquiries
    ]
    orders = {
        "plan": {"claims": claims, "tools": f"res://addons/gamekiln/kits/{inquiries[0].plan.kit}/bots/"},
        "attempts": [{"claim": at} | _order(each) for at, each in tries],
    }
    played = play(with_bots(pack), godot, [_DRIVER], PATIENCE, cancelled, orders=json.dumps(orders).encode())
    problem = played.problem
    if not problem and len(played.results) < len(tries):
        problem = f"it gave no sign of life for {PATIENCE:g} s" if played.hung else "it quit in mid-run"
    seen: list[list[Sighting]] = [[] for _ in inquiries]
    runs: list[list[Run]] = [[] for _ in inquiries]
    for (at, tried), result in zip(tries, [] if problem else played.results, strict=False):
        if "run" in result and isinstance(tried, Attempt):
            runs[at].append(inquiries[at].plan.run_type.model_validate(tried.model_dump() | result["run"]))
        if "tick" in result:
            who, replay = (f"the {tried.profile}", runs[at][-1].replay()) if isinstance(tried, Attempt) else tried
            seen[at].append(Sighting(who, replay, result["tick"], result["ticks"]))
    best = (min(each, key=lambda sighting: sighting.ticks, default=None) for each in seen)
    return [Evidence(*each, problem) for each in zip(best, runs, strict=True)]


def _order(tried: Attempt | tuple[str, Replay]) -> dict[str, Any]:
    if isinstance(tried, Attempt):
        return tried.model_dump() | {"carried": tried.carried.for_engine()}
    replay = tried[1]
    return {
        "segments": json.loads(replay.for_engine())["segments"],
        "carried": (replay.start or Carried()).for_engine(),
    }
