"""Remembers that a game had nothing to do, so that a large workspace need not visit its every task to see so."""

import json
from contextlib import suppress
from pathlib import Path

from gamekiln.system.atomic import write_atomic
from gamekiln.system.files import source_paths
from gamekiln.tasks.folder import PLAN, STATE, GameFolder, is_shared
from gamekiln.tasks.job import Job
from gamekiln.tasks.pipeline import DEFAULT_STAGES, STAGES, upstream
from gamekiln.tasks.stamps import joint_stamp

_NOTE = f"{STATE}/settled"


def is_settled(folder: GameFolder) -> bool:
    """Whether no file that the default tasks' keys looked at has been touched since `settle` found them all fresh."""
    try:
        stamp, paths, answers = json.loads(folder.read_built(_NOTE) or b"")
        untouched = stamp and joint_stamp(str(folder.root), paths) == stamp
        return bool(untouched) and all(folder.answer(question) == answer for question, answer in answers.items())
    except (ValueError, TypeError, AttributeError):
        return False


def settle(folder: GameFolder) -> None:
    folder.refresh()
    before = [(job.name, job.record) for job in _jobs(folder)]
    paths, answers = _consulted(folder)
    stamp = joint_stamp(str(folder.root), paths)
    # Stamp first and check afterwards, so that an edit at any moment fails one or the other.
    folder.refresh()
    jobs = _jobs(folder)
    if stamp and [(job.name, job.record) for job in jobs] == before and all(job.is_fresh() for job in jobs):
        with suppress(OSError):
            write_atomic(Path(folder.build, _NOTE), json.dumps([stamp, paths, answers]).encode())


def _jobs(folder: GameFolder) -> list[Job]:
    stages = upstream(DEFAULT_STAGES)
    return [Job(folder, STAGES[stage], part) for stage in stages for part in [*folder.parts(stage), ""]]


def _consulted(folder: GameFolder) -> tuple[list[str], dict[str, str]]:
    inputs: dict[str, str] = {}
    built = {PLAN}
    for job in _jobs(folder):
        built |= {folder.record_path(job.stage.name, job.part), *(place.rstrip("/") for place in job.stage.writes)}
        if record := job.record:
            inputs |= record.inputs
            built |= {*record.outputs, *(each[6:] for each in record.inputs if each.startswith("built:"))}
    # A folder's stamp moves when a file is added to it.
    parents = {path.rpartition("/")[0] for path in built} - {""}
    folders = {path.rsplit("/", depth)[0] for path in parents for depth in range(path.count("/") + 1)} - {STATE}
    paths = source_paths(inputs) | {f"build/{path}" for path in built | folders}
    return sorted(paths), {question: answer for question, answer in inputs.items() if is_shared(question)}
