"""What a game's or a workspace's dodo.py imports: `from gamekiln.dodo import *`. Add your own tasks below that line."""

from collections.abc import Iterator

from gamekiln.tasks import loader

__all__ = ["DOIT_CONFIG", "task_gamekiln"]

DOIT_CONFIG = loader.doit_config()


def task_gamekiln() -> Iterator[object]:
    yield from loader.load_tasks()
