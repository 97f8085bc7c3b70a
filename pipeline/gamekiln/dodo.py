"""What a game's or a workspace's dodo.py imports: `from gamekiln.dodo import *`. Add your own tasks below that line."""

import sys
from collections.abc import Iterator
from typing import Any

from gamekiln.tasks import loader

__all__ = ["DOIT_CONFIG", "task_gamekiln"]

# The import would otherwise replace a config that stands above it.
DOIT_CONFIG = loader.doit_config() | getattr(sys.modules.get("dodo"), "DOIT_CONFIG", {})


def _watch(*arguments: Any) -> None:
    from gamekiln.live.watch import watch

    watch(*arguments)


loader.hook_into_doit(_watch)


def task_gamekiln() -> Iterator[object]:
    """Where doit finds this, the hook loads these tasks together with the user's."""
    yield from loader.Build((), DOIT_CONFIG, ()).tasks(_watch)
