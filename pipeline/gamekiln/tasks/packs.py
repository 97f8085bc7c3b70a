"""The game's pack, for the tasks that ship or run it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gamekiln.engine.pack import write_pack
from gamekiln.system.files import digest
from gamekiln.tasks.folder import is_shared, task_id
from gamekiln.tasks.pipeline import ASSET_STAGES, STAGES
from gamekiln.tasks.work import GameChangedError, Work
from gamekiln.tasks.written import PROJECT

_PACK_STAGES = (*ASSET_STAGES, "godot")


def game_pack(work: Work) -> bytes:
    return write_pack(work.made("godot", PROJECT))


@contextmanager
def pack_file(pack: bytes) -> Iterator[Path]:
    """A copy of its own for the engine, which no later build can replace while it runs."""
    with tempfile.TemporaryDirectory(prefix="gamekiln-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "game.pck")
        path.write_bytes(pack)
        yield path


def recorded_pack(work: Work) -> bytes:
    """The pack, if its files are the ones on record. It is an input only of a task that asks for `made:godot`."""
    project, recorded = work.made("godot", PROJECT, as_input=False), work.folder.outputs("godot")
    if work.part not in work.folder.parts(work.stage):
        raise GameChangedError(f"it has no level {work.part} now")
    for path, data in project.items():
        if digest(data) != recorded.get(PROJECT + path):
            raise GameChangedError(f"build/{PROJECT}{path} was replaced")
    return write_pack(project)


def insist_on_one_version(work: Work) -> None:
    """That the pack, and for the reports the runs and the proof, were made from the graph and files that are here now.

    Another build, such as watch's, may replace the game meanwhile. Call this after reading them, to catch any edit.
    """
    folder = work.folder
    tasks = [(stage, part) for stage in _PACK_STAGES for part in [*folder.parts(stage), ""]]
    tasks += [] if work.part else [(work.stage, part) for part in folder.parts(work.stage)]
    made = folder.outputs("validate")
    for stage, part in tasks:
        record = folder.record(stage, part)
        if record is None and STAGES[stage].optional and not folder.parts(stage):
            continue
        if record is None or any(
            _is_of_game(each) and folder.answer(each) != was for each, was in record.inputs.items()
        ):
            raise GameChangedError(f"{task_id(stage, part)} ran on another version")
        made |= record.outputs
    for question, found in work.inputs.items():
        if question.startswith("built:") and made.get(question.removeprefix("built:"), found) != found:
            raise GameChangedError(f"build/{question.removeprefix('built:')} was replaced")


def _is_of_game(question: str) -> bool:
    return not (is_shared(question) or question.startswith("option:"))
