"""File events from the system, through watchdog."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from gamekiln.live.inputs import is_inside

# A build's own reads raise events too, so the kinds that mean a change are listed.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]
# Each watched place costs threads and one of the user's few inotify instances. Polling covers any more.
_MOST_PLACES = 16


class FolderObserver(events.FileSystemEventHandler):
    """Reports changed paths, from a thread of its own."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._watches: dict[tuple[str, bool], tuple[ObservedWatch, tuple[int, int]]] = {}
        self._deleted: set[str] = set()
        self._observer = Observer()
        self._observer.start()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if isinstance(event, events.DirDeletedEvent) and any(event.src_path == path for path, _ in list(self._watches)):
            self._deleted.add(os.fsdecode(event.src_path))
        # JetBrains editors save by two moves, and name the file only as a destination.
        for path in filter(None, (event.src_path, event.dest_path)):
            self._report(os.fsdecode(path))

    def watch(self, trees: Iterable[str], folders: Iterable[str]) -> bool:
        """Listen below `trees` and directly in `folders`, and say whether that worked for all of them.

        Call it again from time to time: a folder that is replaced goes silent until then.
        """
        trees = sorted(trees)
        outside = sorted(folder for folder in folders if not any(is_inside(folder, tree) for tree in trees))
        places = [(tree, True) for tree in trees] + [(folder, False) for folder in outside]
        wanted = {place: identity for place in places[:_MOST_PLACES] if (identity := _identity(place[0]))}
        deleted, self._deleted = self._deleted, set()
        for place, (watch, identity) in list(self._watches.items()):
            if wanted.get(place) != identity or place[0] in deleted:
                del self._watches[place]
                with suppress(KeyError, OSError):
                    self._observer.unschedule(watch)
        for path, recursive in wanted.keys() - self._watches.keys():
            with suppress(OSError):  # Out of watches, or gone again already.
                watch = self._observer.schedule(self, path, recursive=recursive, event_filter=_CHANGES)
                self._watches[path, recursive] = (watch, wanted[path, recursive])
        return all(place in self._watches for place in places if os.path.isdir(place[0]))

    def stop(self) -> None:
        self._observer.stop()


def _identity(folder: str) -> tuple[int, int] | None:
    try:
        status = os.stat(folder)
    except OSError:
        return None
    return status.st_dev, status.st_ino
