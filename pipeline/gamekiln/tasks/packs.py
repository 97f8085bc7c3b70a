"""The game's pack, for the tasks that ship or run it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gamekiln.engine.pack import write_pack
from gamekiln.tasks.work import Work
from gamekiln.tasks.written import PROJECT


def game_pack(work: Work) -> bytes:
    return write_pack(work.made("godot", PROJECT))


@contextmanager
def pack_file(pack: bytes) -> Iterator[Path]:
    """A copy of its own for the engine, which no later build can replace while it runs."""
    with tempfile.TemporaryDirectory(prefix="gamekiln-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "game.pck")
        path.write_bytes(pack)
        yield path
