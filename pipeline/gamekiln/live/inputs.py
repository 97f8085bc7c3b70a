"""The files that a game was built from, and whether they are still as they were: by their stamps, and by events."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from gamekiln.system.bundled import ADDON
from gamekiln.system.files import is_litter, names_in

Stamp = tuple[object, ...]
Stamps = dict[str, Stamp]

_ADDON = os.path.realpath(ADDON)
_UNKNOWN: Stamp = ("unknown",)
_CLOCK_SLACK_NS = 20_000_000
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


def _is_inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


class Inputs:
    """File events only hint at a change. Comparing stamps finds whatever they missed, and is all that polling does."""

    def __init__(self) -> None:
        self._stamps: Stamps = {}
        self._names: set[str] = set()
        self._folders: set[str] = set()
        self._ancestors: set[str] = set()
        self._made: set[str] = set()

    def folders(self) -> set[str]:
        """Where to listen for events."""
        return self._folders | {os.path.dirname(name) for name in self._names - self._folders}

    def concerns(self, path: str) -> bool:
        if any(_is_inside(path, made) for made in self._made):
            return False
        if path in self._names or path in self._ancestors:
            return True
        folder, name = os.path.split(path)
        return not is_litter(name) and (folder in self._folders or _is_inside(path, _ADDON))

    def changed(self, taken: Stamps) -> bool:
        """`taken` collects the stamps of one round of polling, so that games share those of the files they share."""
        known = self._stamps
        taken |= {path: _stamp(path) for path in known if path not in taken}
        changes = {path: taken[path] for path in known if taken[path] != known[path]}
        known.update(changes)
        return bool(changes)

    def restamp(self) -> None:
        """Call this before a build reads anything, so that a save during the build counts as a change."""
        # The addon is large and seldom changes. Left to `changed`, it costs at worst a build with nothing to do.
        self._stamps = {path: old if old[0] == "tree" else _stamp(path) for path, old in self._stamps.items()}

    def follow(self, paths: Iterable[Path], started_ns: int, complete: bool, made: Iterable[Path] = ()) -> None:
        """Take up the inputs of a build that began at `started_ns`. Only a complete list replaces the last one.

        Events from what the build itself has `made` are not saves. Only polling looks at those, and from now on.
        """
        known = self._stamps
        self._made = {*map(os.path.realpath, made), *(() if complete else self._made)}
        wanted = {*map(os.path.abspath, paths), *(() if complete else known)}
        real = {path: os.path.realpath(path) for path in wanted}  # An event names a link's target, not the link.
        ours = {path for path in wanted if any(_is_inside(real[path], each) for each in self._made)}
        self._stamps = {
            path: _stamp(path) if path in ours else known.get(path) or _late_stamp(path, started_ns) for path in wanted
        }
        self._names = {name for path in wanted - ours for name in (path, real[path])}
        self._folders = set(filter(os.path.isdir, self._names))
        self._ancestors = {str(parent) for name in self._names for parent in Path(name).parents}


def _stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ("absent",)
    if not os.path.isdir(path):
        return (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
    names = [name for name in names_in(path, ()) if not is_litter(name)]
    if _is_inside(os.path.realpath(path), _ADDON):
        return ("tree", *((name, _stamp(os.path.join(path, name))) for name in names))
    return ("folder", *names)


def _late_stamp(path: str, started_ns: int) -> Stamp:
    """The stamp of an input that was read before it was known to be one. If it may have changed since, none fits."""
    stamp = _stamp(path)
    try:
        changed_ns = max((status := os.stat(path)).st_mtime_ns, status.st_ctime_ns)
    except (OSError, ValueError):
        return stamp
    return _UNKNOWN if changed_ns >= started_ns - _CLOCK_SLACK_NS else stamp


class FolderObserver(events.FileSystemEventHandler):
    """Reports the paths that the system says have changed, from a thread of its own."""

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
        outside = sorted(folder for folder in folders if not any(_is_inside(folder, tree) for tree in trees))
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
