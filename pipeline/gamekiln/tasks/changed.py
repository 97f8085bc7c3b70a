"""Which of a workspace's games have inputs that differ from the merge base with a git revision."""

import fnmatch
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from gamekiln import __version__
from gamekiln.system.bundled import ADDON, PACKAGE
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import names_in, source_paths
from gamekiln.tasks.discovery import games_in
from gamekiln.tasks.own.links import real
from gamekiln.tasks.sources import concerning, game_sources, own_sources, way_to
from gamekiln.tasks.workspace import VERSION_FILE, has_own_code

_WORKSPACE_INPUTS = ("dodo.py", VERSION_FILE, "requirements*.txt", "pyproject.toml", "uv.lock", "poetry.lock")
_VERBS = {"A": "is new", "D": "was deleted"}


@dataclass
class Changes:
    reasons: dict[str, list[str]] = field(default_factory=dict)
    """By game name; only the games that changed."""
    notice: str = ""


def changed_games(top: Path, since: str) -> Changes:
    top = top.resolve()
    games = games_in(top)
    try:
        repository = _Repository(top, since)
    except _NoBaseError as problem:
        return Changes(
            {name: [problem.message] for name in games},
            f"{problem.message}, so every game counts as changed\n  hint: {problem.hint}",
        )
    everywhere = list(dict.fromkeys(_workspace_reasons(top, repository)))[:5]
    reasons = {name: everywhere or list(_game_reasons(folder, top, repository)) for name, folder in games.items()}
    return Changes({name: found for name, found in reasons.items() if found})


class _NoBaseError(GamekilnError):
    pass


class _Repository:
    def __init__(self, top: Path, since: str) -> None:
        self._cwd = top
        root = self._git("rev-parse", "--show-toplevel")
        if root is None:
            raise GamekilnError(f"{top} is not inside a git repository", "run `git init` and commit the games")
        self.root = self._cwd = Path(root.rstrip("\n")).resolve()
        self.base = self._merge_base(since)
        fields = self._list("diff", "--name-status", "--no-renames", "--ignore-submodules=none", self.base, "--")
        untracked = self._list("ls-files", "--others", "--exclude-standard")
        statuses = dict(zip(fields[1::2], fields[0::2], strict=False)) | dict.fromkeys(untracked, "A")
        self.changes = {
            self.root / path: f"{path} {_VERBS.get(status, 'changed')}" for path, status in statuses.items()
        }

        ignored = self._list("ls-files", "--others", "--exclude-standard", "--ignored", "--directory")
        self._ignored = {str(self.root / path) for path in ignored}

    def reasons(self, folder: Path, question: str) -> list[str]:
        return [self.changes[path] for path in concerning(folder, question, self.changes)]

    def listing_reasons(self, folder: Path) -> list[str]:
        """The changes that add a name to the folder, or take one away."""
        below = (path for path in self.changes if path.is_relative_to(folder) and path != folder)
        entries = {folder / path.relative_to(folder).parts[0]: path for path in below}
        return [self.changes[path] for each, path in entries.items() if each.exists() == (self.at_base(each) is None)]

    def why_unseen(self, file: Path) -> str:
        """Why git cannot tell whether the file changed. Empty if it can."""
        way, end = way_to(file)
        if not Path(end).is_relative_to(self.root):
            return "lies outside the repository"
        return "" if self._ignored.isdisjoint(way) else "is ignored by git"

    def at_base(self, path: Path) -> str | None:
        return self._git("show", f"{self.base}:{path.relative_to(self.root).as_posix()}")

    def _merge_base(self, since: str) -> str:
        commit = self._git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{since}^{{commit}}")
        base = commit and self._git("merge-base", commit.strip(), "HEAD")
        if base:
            return base.strip()
        if (self._git("rev-parse", "--is-shallow-repository") or "").strip() == "true":
            hint = "fetch the history: `git fetch --unshallow`, or `fetch-depth: 0` on GitHub"
            raise _NoBaseError(f"this shallow clone lacks the merge base with {since}", hint)
        # A branch's first push names no commit, and a forced push one that is gone.
        if commit or (len(since) in (40, 64) and since.isalnum()):
            raise _NoBaseError(f"HEAD shares no history with {since}", "name a commit that this one grew from")
        raise GamekilnError(f"git knows no revision {since!r}", "check its spelling, or fetch it first")

    def _list(self, command: str, *arguments: str) -> list[str]:
        output = self._git(command, "-z", *arguments)
        if output is None:  # Taken for an empty list, it would pass every game unchecked.
            raise GamekilnError(f"`git {command}` failed in {self.root}", "run `git status` there to see why")
        return output.split("\0")[:-1]

    def _git(self, *arguments: str) -> str | None:
        try:
            done = subprocess.run(["git", *arguments], cwd=self._cwd, capture_output=True, check=False)
        except FileNotFoundError:
            raise GamekilnError("git is not installed", "install it, or build every game without --since") from None
        return os.fsdecode(done.stdout) if done.returncode == 0 else None


def _workspace_reasons(top: Path, repository: _Repository) -> Iterator[str]:
    pinned = (repository.at_base(top / VERSION_FILE) or __version__).strip()
    if pinned != __version__:
        yield f"Gamekiln changed: {pinned} -> {__version__} (record the new version in {VERSION_FILE})"
    for name in names_in(str(top), ()):
        if (top / name).is_symlink() and _is_workspace_input(name):
            yield from repository.reasons(top, f"file:{name}")
    ours = (PACKAGE.resolve(), ADDON.resolve())
    for path, reason in repository.changes.items():
        if path.parent == top and _is_workspace_input(path.name):
            yield reason
        elif any(path.is_relative_to(place) for place in ours):
            yield f"Gamekiln changed: {reason}"


def _is_workspace_input(name: str) -> bool:
    return any(fnmatch.fnmatch(name, pattern) for pattern in _WORKSPACE_INPUTS)


def _game_reasons(folder: Path, top: Path, repository: _Repository) -> Iterator[str]:
    """Today's inputs are enough: had all of them been the same at the base, the build would have read no others."""
    sources = game_sources(folder)
    own = own_sources(folder, top, sources.questions)
    questions = [*sources.questions, *(f"file:{os.path.relpath(path, folder)}" for path in sorted(own.reads))]
    found = [reason for question in questions for reason in repository.reasons(folder, question)]
    found += [reason for listed in sorted(own.listed) for reason in repository.listing_reasons(listed)]
    if not found and (why := own.unsettled or (repository.changes and (sources.unknown or own.unknown))):
        found = [f"its inputs are not fully known: {why}"]
    if not found and (has_own_code(folder) or sources.broken):  # An action may read more than it declares.
        why = "tasks of its own" if has_own_code(folder) else "errors"
        nearby = repository.reasons(folder, "kind:.")
        found = [f"its inputs are not fully known, as it has {why}, and {reason}" for reason in nearby[:5]]
    if not found:
        present = {
            path: real(folder / path) for path in sorted(source_paths(questions)) if os.path.isfile(folder / path)
        }
        paths = [path for path, file in present.items() if own.made.isdisjoint((file, *file.parents))]
        unseen = ((path, repository.why_unseen(folder / path)) for path in paths)
        found = [f"its inputs are not fully known: {path} {why}" for path, why in unseen if why][:5]
    yield from dict.fromkeys(found)
