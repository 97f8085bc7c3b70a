"""How tasks run a game's generators: cancellable, with their prints shown, and not again while their inputs stand."""

from collections.abc import Iterator
from contextlib import contextmanager

from gamekiln.generators.runner import Runner
from gamekiln.system.files import digest
from gamekiln.tasks.folder import GENERATED
from gamekiln.tasks.work import Work


@contextmanager
def generator_runner(work: Work) -> Iterator[Runner]:
    runner = Runner(work.cancelled, _earlier_results(work), printed=work.notes)
    try:
        yield runner
    finally:
        work.stop_if_cancelled()  # A script that was stopped has not failed.


def _earlier_results(work: Work) -> bytes | None:
    """They are no input: each is filed under the digest of all that made it."""
    record = work.folder.record("validate")
    if record is None or record.unfinished or GENERATED not in record.outputs:
        return None
    data = work.folder.read_built(GENERATED)
    same_code = record.inputs.get("code:validate") == work.folder.answer("code:validate")
    return data if data and same_code and digest(data) == record.outputs[GENERATED] else None
