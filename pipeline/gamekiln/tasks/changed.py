"""Which of a workspace's games have inputs that differ from the merge base with a git revision."""

import fnmatch
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from gamekiln import __version__
from gamekiln.bundled import ADDON, PACKAGE
from gamekiln.errors import GamekilnError
from gamekiln.tasks.sources import source_questions
from gamekiln.tasks.workspace import VERSION_FILE, games_in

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
    everywhere = list(_workspace_reasons(top, repository))[:5]
    reasons = {name: everywhere or list(_game_reasons(folder, repository)) for name, folder in games.items()}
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
        fields = (self._git("diff", "--name-status", "--no-renames", "-z", self.base, "--") or "").split("\0")
        untracked = (self._git("ls-files", "--others", "--exclude-standard", "-z") or "").split("\0")
        statuses = dict(zip(fields[1::2], fields[0::2], strict=False)) | dict.fromkeys(filter(None, untracked), "A")
        self.changes = {
            self.root / path: f"{path} {_VERBS.get(status, 'changed')}" for path, status in statuses.items()
        }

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
    ours = (PACKAGE.resolve(), ADDON.resolve())
    for path, reason in repository.changes.items():
        if path.parent == top and any(fnmatch.fnmatch(path.name, pattern) for pattern in _WORKSPACE_INPUTS):
            yield reason
        elif any(path.is_relative_to(place) for place in ours):
            yield f"Gamekiln changed: {reason}"


def _game_reasons(folder: Path, repository: _Repository) -> Iterator[str]:
    """Today's inputs are enough: had all of them been the same at the base, the build would have read no others."""
    if not repository.changes:
        return
    found: dict[str, None] = {}
    for question in ["file:dodo.py", *source_questions(folder)]:
        kind, _, subject = question.partition(":")
        name, _, suffixes = subject.partition("/*")
        written = Path(os.path.normpath(folder / name))
        for path in (written, written.resolve()):
            if kind == "names":
                ends = tuple(suffixes.split("|"))
                listed = (each for each in repository.changes if each.parent == path and not each.name.startswith("."))
                found |= {repository.changes[each]: None for each in listed if each.name.lower().endswith(ends)}
            # A link or a submodule on the way to the file counts as the file.
            found |= {repository.changes[each]: None for each in (path, *path.parents) if each in repository.changes}
    yield from found
