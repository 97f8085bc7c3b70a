"""A job is a batch of attempts for one start of the engine. It can be pickled and sent anywhere with the pack."""

import json
from collections.abc import Callable, Sequence

from gamekiln.graph.model import Resolved
from gamekiln.playtest.engine_run import PATIENCE, Cancelled, bot_driver, play, with_bots
from gamekiln.playtest.runs import Attempt, Plan, Run
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import digest


class Job(Resolved):
    pack_hash: str
    plan: Plan
    attempts: tuple[Attempt, ...]
    timeout: float = PATIENCE
    """Seconds without a sign of life after which the engine counts as hung."""


def make_jobs(pack: bytes, plan: Plan, attempts: Sequence[Attempt], workers: int) -> list[Job]:
    """Deals the attempts out in turn, so that slow profiles and long levels are shared evenly."""
    count, pack_hash = min(max(workers, 1), len(attempts)), digest(pack)
    return [Job(pack_hash=pack_hash, plan=plan, attempts=tuple(attempts[first::count])) for first in range(count)]


def run_job(
    job: Job, pack: bytes, godot: Sequence[str], cancelled: Cancelled = None, on_run: Callable[[], object] | None = None
) -> list[Run]:
    """One run for each attempt, in order. If the engine hangs or breaks, the rest of that level's attempts say so."""
    if digest(pack) != job.pack_hash:
        raise GamekilnError("the pack is not the one that this job was made for", "build the game again")
    runs: dict[int, Run] = {}
    driver, as_run = bot_driver(job.plan.kit), job.plan.run_type.model_validate
    while pending := [(index, attempt) for index, attempt in enumerate(job.attempts) if index not in runs]:
        orders = {
            "plan": job.plan.model_dump(),
            "attempts": [each.model_dump() | {"carried": each.carried.for_engine()} for _, each in pending],
        }
        played = play(with_bots(pack), godot, driver, job.timeout, cancelled, json.dumps(orders).encode(), on_run)
        for (index, attempt), result in zip(pending, played.results, strict=False):
            # After a script error a loss says nothing about the level.
            fault = (
                {"outcome": "error", "detail": played.problem} if played.problem and result["outcome"] != "won" else {}
            )
            runs[index] = as_run(attempt.model_dump() | result | fault)
        if unfinished := pending[len(played.results) :]:
            hung = played.hung and not played.problem
            detail = f"the engine gave no sign of life for {job.timeout:g} s" if hung else played.problem
            ending = {"outcome": "hung" if hung else "error", "detail": detail or "the engine quit in mid-run"}
            for index, attempt in unfinished:
                if attempt.level == unfinished[0][1].level:
                    runs[index] = as_run(attempt.model_dump() | ending)
    return [runs[index] for index in range(len(job.attempts))]
