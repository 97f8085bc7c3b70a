"""Which files a game is made from, found without building it, and which changes on disk touch them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gamekiln.design.folder import graph_of
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.inputs import trace_inputs

_ALWAYS = ("dodo.py", "graph.json", "prompt.txt", "brief.json", "overrides.json", "tuning.json")
_MOST_LINKS = 64


class Sources(NamedTuple):
    questions: list[str]
    """As `Files` notes them."""
    broken: bool = False
    """It has errors. The questions are those asked on the way to them, so mending it is a change."""
    unknown: str = ""
    """Why a build may go on to read any other file."""


def game_sources(root: Path) -> Sources:
    files = Files(root)
    for name in _ALWAYS:
        files.kind(name)
    try:
        sound = trace_inputs(files, *graph_of(files))
    except DiagnosticError:
        sound = False
    except GamekilnError as problem:
        return Sources(list(files.seen), unknown=problem.message)
    return Sources(list(files.seen), broken=not sound)


def concerning(root: Path, question: str, changed: Iterable[Path]) -> list[Path]:
    """Those of the changed paths that could give a question of the game at `root` another answer.

    The paths are absolute, and lead through no link, as git names them. A question about a folder is concerned with all
    that lies below it, since git knows a folder only by its files.
    """
    kind, _, subject = question.partition(":")
    name, _, suffixes = subject.rpartition("/*") if kind == "names" else (subject, "", "")
    way, end = way_to(root / name)
    inside = os.path.join(end, "")

    def is_concerned(path: str) -> bool:
        if path in way or not path.startswith(inside):
            return path in way
        entry = path.removeprefix(inside).partition(os.sep)[0]
        return kind != "names" or (not entry.startswith(".") and entry.lower().endswith(tuple(suffixes.split("|"))))

    return [path for path in changed if is_concerned(str(path))]


def way_to(path: Path) -> tuple[set[str], str]:
    """Every folder, link and file that the system passes to open the path, and where it arrives. None need exist."""
    way: set[str] = set()
    here, links, steps = "", 0, list(reversed(path.absolute().parts))
    while steps:
        step = steps.pop()
        if step == "..":
            here = os.path.dirname(here)
            continue
        entry = os.path.join(here, step)
        way.add(entry)
        if links < _MOST_LINKS and os.path.islink(entry):
            links += 1
            steps += reversed(Path(os.readlink(entry).removeprefix("\\\\?\\")).parts)
        else:
            here = entry
    return way, here
