"""What happens under watch. The terminal, the `/events` socket and the studio all hear it on one channel."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

from gamekiln.graph.diagnostics import Diagnostic

_BACKLOG = 1000


@dataclass(frozen=True)
class Event:
    game: str

    def to_json(self) -> dict[str, Any]:
        return {"type": type(self).__name__, **asdict(self)}


@dataclass(frozen=True)
class GameAdded(Event):
    pass


@dataclass(frozen=True)
class GameRemoved(Event):
    pass


@dataclass(frozen=True)
class Building(Event):
    pass


@dataclass(frozen=True)
class NewPack(Event):
    build: str


@dataclass(frozen=True)
class Layer(Event):
    """One of the rougher builds of a new prompt is done."""

    layer: int


@dataclass(frozen=True)
class Finished(Event):
    """The tasks up to `stage` have run. `lines` is what doit would have printed."""

    stage: str
    ok: bool
    diagnostics: list[Diagnostic]
    lines: list[str]


@dataclass(frozen=True)
class Playing(Event):
    """A tab plays `build`. `seconds` counts from the save, if the tab got there by a swap."""

    build: str
    seconds: float | None


@dataclass(frozen=True)
class Reloading(Event):
    reason: str


@dataclass(frozen=True)
class BrowserFailed(Event):
    diagnostics: list[Diagnostic]
    lines: list[str]


@dataclass(frozen=True)
class Kept(Event):
    """A replay or a check was made of what someone played. `guest` is their address, if it is not this machine's."""

    file: str
    guest: str


class Channel:
    """Use it from the event loop's thread only."""

    def __init__(self) -> None:
        self._queues: list[asyncio.Queue[Event]] = []

    def publish(self, event: Event) -> None:
        for queue in self._queues:
            if queue.full():
                queue.get_nowait()  # A listener that has stalled loses its oldest news, and holds up nobody.
            queue.put_nowait(event)

    @contextmanager
    def listening(self) -> Iterator[asyncio.Queue[Event]]:
        queue: asyncio.Queue[Event] = asyncio.Queue(_BACKLOG)
        self._queues.append(queue)
        try:
            yield queue
        finally:
            self._queues.remove(queue)
