"""Changes files under build/ without losing any of the user's: only what is on record as ours is ever destroyed.

Each writer lists a file in `build/.written` before it writes it. The list lies apart from the tasks' records, so that
it still tells our files from the user's after a crash, or when `build/.state` is damaged or deleted.
"""

import json
import os
import shlex
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from gamekiln.system.atomic import PARTIAL_SUFFIX, move, put_atomic
from gamekiln.system.files import ABSENT, digest
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.workspace import shown_path

PROJECT = "godot/"
"""People open this folder in the Godot editor, so it may hold their work."""
LISTS = ".written"
SET_ASIDE = "set-aside"
_PAGE = "web/index.html"

Listed = set[tuple[str, str]]
"""Paths under build/, each with a digest that we may have left there."""


def read_list(folder: GameFolder, name: str) -> Listed:
    """A damaged line costs only itself."""
    listed: Listed = set()
    for line in (folder.read_built(f"{LISTS}/{name}") or b"").splitlines():
        found, _, quoted = line.decode(errors="replace").partition(" ")
        with suppress(ValueError, AttributeError):
            path = json.loads(quoted)
            if {"", ".", ".."}.isdisjoint(path.replace("\\", "/").split("/")) and "\0" not in path:
                listed.add((path, found))
    return listed


def new_aside_folder() -> str:
    return f"{SET_ASIDE}/{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"


def remove_empty_parents(top: Path | str, path: Path | str) -> None:
    """Those of the path below `top`, up to the first that still holds something."""
    with suppress(OSError):
        for parent in Path(path).parents[:-1]:
            os.rmdir(Path(top, parent))


def _lines(listed: Listed) -> bytes:
    # Each line begins with its break, so that one cut short by a crash does not spoil the next.
    return "".join(f"\n{found} {json.dumps(path)}" for path, found in sorted(listed)).encode()


class Writer:
    """One writer's changes under build/. `name` is its list's."""

    def __init__(self, folder: GameFolder, name: str) -> None:
        self.folder, self._name = folder, name
        self.changed: list[str] = []
        self._set_aside: list[str] = []
        self._cleared: set[str] = set()

    @cached_property
    def listed(self) -> Listed:
        return read_list(self.folder, self._name)

    def is_ours(self, path: str, found: str) -> bool:
        return (path, found) in self.listed or path.endswith(PARTIAL_SUFFIX)

    def announce(self, digests: Mapping[str, str]) -> None:
        """List files that are about to be written."""
        if new := digests.items() - self.listed:
            file = Path(self.folder.build, LISTS, self._name)
            file.parent.mkdir(parents=True, exist_ok=True)
            with open(file, "ab", buffering=0) as stream:
                stream.write(_lines(new))
            self.listed |= new

    def list_only(self, digests: Mapping[str, str]) -> None:
        """Forget the files that have been replaced or removed."""
        if not digests:
            Path(self.folder.build, LISTS, self._name).unlink(missing_ok=True)
        elif digests.items() != self.listed:
            put_atomic(f"{self.folder.build}/{LISTS}/{self._name}", _lines(set(digests.items())))
        self.listed = set(digests.items())

    def put(self, path: str, data: bytes) -> str:
        """Returns the digest."""
        wanted, found = digest(data), self.folder.present([path]).get(path)
        self.announce({path: wanted})
        if found != wanted:
            self.make_room(path, found)
            put_atomic(f"{self.folder.build}/{path}", data)
            self.changed.append(path)
        return wanted

    def make_room(self, path: str, found: str | None) -> None:
        """`found` is the digest of what stands at the path, if anything does. Our own file may stay, to be replaced."""
        self._clear_folder(path.rpartition("/")[0])
        if found is not None and not self._is_our_file(path, found):
            self._move_aside(path)

    def remove(self, path: str) -> None:
        """For a path that we wrote. An edited file is set aside; a link or a folder there is in nobody's way."""
        target = f"{self.folder.build}/{path}"
        found = self.folder.stamps.digest(target)
        if self._is_our_file(path, found):
            Path(target).unlink(missing_ok=True)
        elif os.path.lexists(target):
            if not path.startswith(PROJECT) and (os.path.islink(target) or found == ABSENT):
                return
            self._move_aside(path)
        self.changed.append(path)
        remove_empty_parents(self.folder.build, path)

    def remove_all_but(self, keep: Mapping[str, str], under: str) -> None:
        for path in sorted({path for path, _ in self.listed if path.startswith(under)} - keep.keys()):
            self.remove(path)
        self.list_only(keep)

    def notes(self) -> list[str]:
        notes = []
        for top in dict.fromkeys(path.partition("/")[0] for path in self._set_aside):
            paths = [path for path in self._set_aside if path.partition("/")[0] == top]
            names = ", ".join(path.removeprefix(f"{top}/") for path in paths[:5]) + (" and more" if paths[5:] else "")
            place, aside = (shown_path(self.folder.root, path) for path in (f"build/{top}", self._aside_folder))
            what = f"Your {place} was" if paths == [top] else f"Your changes in {place} ({names}) were"
            notes.append(f"{what} moved to {aside}/, as the build writes there.{self._advice(paths)}")
        return notes

    def _advice(self, paths: list[str]) -> str:
        if _PAGE in paths:
            return f" Lasting changes to the page go in {shown_path(self.folder.root, 'page')}/."
        if not paths[0].startswith(PROJECT):
            return ""
        return (
            " To keep such a change, make it in the graph, components/ or assets/, or take the project over with "
            f"`gamekiln eject {shlex.quote(shown_path(self.folder.root, '.'))} --project OUT`."
        )

    @cached_property
    def _aside_folder(self) -> str:
        return new_aside_folder()

    def _is_our_file(self, path: str, found: str) -> bool:
        return found != ABSENT and not os.path.islink(f"{self.folder.build}/{path}") and self.is_ours(path, found)

    def _clear_folder(self, folder: str) -> None:
        """A link to a folder is followed: people link build/web into their sites."""
        if folder and folder not in self._cleared:
            self._cleared.add(folder)
            self._clear_folder(folder.rpartition("/")[0])
            target = f"{self.folder.build}/{folder}"
            if os.path.lexists(target) and not os.path.isdir(target):
                if self._is_our_file(folder, self.folder.stamps.digest(target)):
                    os.unlink(target)
                else:
                    self._move_aside(folder)

    def _move_aside(self, path: str) -> None:
        kept = self.folder.root / self._aside_folder / path.removeprefix(PROJECT)
        kept.parent.mkdir(parents=True, exist_ok=True)
        move(Path(self.folder.build, path), kept)
        self._set_aside.append(path)
