"""How stages read a game's files. Every read is recorded, so a task's key is exactly what it read."""

import hashlib
import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gamekiln.system.bundled import EDITOR_SIDECARS
from gamekiln.system.errors import GamekilnError

MAX_FILE_BYTES = 64 * 1024 * 1024
ABSENT = "absent"
MAIN_SOURCES = ("graph.json", "prompt.txt", "brief.json")
"""Any one of these makes a folder a game."""
CHECKS, RECORDINGS = "checks", "replays"
"""Their JSON files are sources that test the game, and are no part of it."""

_LITTER = ("~", ".swp", ".swx", ".tmp", "___jb_tmp___", "___jb_old___", *EDITOR_SIDECARS)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)

Outputs = dict[str, bytes]
"""What a stage makes: file contents by relative path, with forward slashes."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def normalize(path: str) -> str:
    """One spelling for a path, however it was typed."""
    return posixpath.normpath(path.replace("\\", "/"))


def is_relative(name: str) -> bool:
    """Whether a path that someone wrote means the same on every machine."""
    return name.isprintable() and not re.match(r"[/\\~]|[A-Za-z]+:", name)


def lies_inside(top: Path, path: Path) -> bool:
    """False if it leads out, by `..` or by a link."""
    return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(top))


def portable(name: str) -> str:
    """What to call the files of something so named. Windows keeps names such as Aux for devices."""
    return f"{name}-" if _WINDOWS_DEVICE.fullmatch(name) else name


def name_behind(stem: str) -> str:
    """The other way round from `portable`."""
    return stem[:-1] if portable(stem[:-1]) == stem else stem


def beside(file: str, name: str) -> str:
    """The path of `name`, as written inside `file`."""
    return normalize(posixpath.join(posixpath.dirname(normalize(file)), name.replace("\\", "/")))


class Files:
    """The files of one game folder, by paths relative to it. `seen` maps each question asked to its answer's digest."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.seen: dict[str, str] = {}
        self.miscased: dict[tuple[str, str], str] = {}
        """The real path, by the file that names it and the path as it is written there."""
        self._contents: dict[str, bytes] = {}

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        """The file's bytes: the same ones every time, even if it is saved again meanwhile."""
        path = normalize(path)
        if path not in self._contents:
            if self.kind(path) == "folder":
                raise GamekilnError(f"{path} is a folder", "name a file in it")
            if self.kind(path) != "file":
                raise GamekilnError(f"{path} is not a file that exists", "check its name, and its folder")
            try:
                with open(self.root / path, "rb") as stream:
                    too_large = os.fstat(stream.fileno()).st_size > limit
                    data = b"" if too_large else stream.read()
            except OSError as error:
                raise GamekilnError(f"{path} cannot be read: {error.strerror}", "check its permissions") from None
            self.seen[f"file:{path}"] = "too large" if too_large else digest(data)
            if too_large:
                raise _too_large(path, limit)
            self._contents[path] = data
        if len(self._contents[path]) > limit:
            raise _too_large(path, limit)
        return self._contents[path]

    def note_saved(self, path: str, data: bytes) -> None:
        """The reader itself has just written this file."""
        path = normalize(path)
        self._contents[path] = data
        self.seen |= {f"kind:{path}": "file", f"file:{path}": digest(data)}

    @contextmanager
    def noting(self) -> Iterator["Files"]:
        """A reader of the same folder, whose `seen` holds only what is asked meanwhile. It is noted here too."""
        apart = Files(self.root)
        try:
            yield apart
        finally:
            # If a file was saved between two readings, the first is kept, and so the task is stale.
            self.seen |= {question: found for question, found in apart.seen.items() if question not in self.seen}

    def still_holds(self, seen: dict[str, str]) -> bool:
        """Asks another reader's questions again, for as long as they get the same answers."""
        for question, before in seen.items():
            kind, _, subject = question.partition(":")
            if kind == "names":
                folder, _, suffixes = subject.rpartition("/*")
                self.names(folder, *filter(None, suffixes.split("|")))
            elif self.kind(subject) == "file" and kind == "file":
                self.read(subject)
            if self.seen.get(question) != before:
                return False
        return True

    def kind(self, path: str) -> str:
        """`file`, `folder` or `absent`."""
        path = normalize(path)
        return self.seen.setdefault(f"kind:{path}", kind_of(os.path.join(self.root, path)))

    def names(self, folder: str, *suffixes: str) -> list[str]:
        """Sorted names in a folder that end in one of the lower-case suffixes. A missing folder is an empty one."""
        folder = normalize(folder)
        found = names_in(os.path.join(self.root, folder), suffixes)
        self.seen[f"names:{folder}/*{'|'.join(suffixes)}"] = "/".join(found)
        return found

    def find(self, path: str, named_in: str = "") -> str:
        """A path that someone wrote, in the letter case that it has on disk, so that every system finds the same file.

        A difference is noted in `miscased`, if the caller says which file holds the path.
        """
        path = normalize(path)
        # Where letter case matters, a file that is there is rightly spelled, and its folders need not join the key.
        if self.kind(path) != ABSENT and not os.path.lexists(os.path.join(self.root, path.swapcase())):
            return path
        found = "."
        for step in path.split("/"):
            # Asking only for names that end alike keeps the folder's other files out of the key.
            names = [step] if step.startswith(".") or "|" in step else self.names(found, step.lower())
            if not (alike := [name for name in names if name.lower() == step.lower()]):
                return path
            found = normalize(f"{found}/{alike[0] if len(alike) == 1 else step}")
        if self.kind(found) == ABSENT:
            return path
        if named_in and found != path:
            self.miscased[named_in, path] = found
        return found


def source_paths(questions: Iterable[str]) -> set[str]:
    """The files and folders that `Files` was asked about, out of a task's questions."""
    pairs = (question.partition(":")[::2] for question in questions)
    return {subject.partition("/*")[0] for kind, subject in pairs if kind in ("file", "kind", "names")}


def kind_of(path: str) -> str:
    return "file" if os.path.isfile(path) else "folder" if os.path.isdir(path) else ABSENT


def names_in(folder: str, suffixes: tuple[str, ...]) -> list[str]:
    try:
        names = os.listdir(folder)
    except (OSError, ValueError):
        return []
    # Hidden files are editors' and file managers' litter.
    return sorted(name for name in names if not name.startswith(".") and name.lower().endswith(suffixes or ""))


def is_litter(name: str) -> bool:
    """What editors and file managers put beside a file. Vim tries a folder out with a file named 4913."""
    return name.startswith((".", "#")) or name.endswith(_LITTER) or name in ("4913", "Thumbs.db", "desktop.ini")


def _too_large(path: str, limit: int) -> GamekilnError:
    return GamekilnError(f"{path} is larger than the limit of {limit / 2**20:g} MB", "use a smaller file")
