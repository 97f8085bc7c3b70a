"""Which files a game is made from, found without building it, and which changes on disk touch them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gamekiln.design.folder import graph_of
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.manifest.load import FOLDER as COMPONENTS
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, source_paths
from gamekiln.tasks.own import dodo_file
from gamekiln.tasks.own.links import OwnTasks, Tie, real
from gamekiln.tasks.workspace import has_own_code
from gamekiln.validation.inputs import trace_inputs, trace_tests
from gamekiln.web import own_page

_ALWAYS = ("dodo.py", "graph.json", "prompt.txt", "brief.json", "overrides.json", "tuning.json")
_MOST_LINKS = 64
_NAME_NO_FILES = (".png", ".wav", ".ogg", ".mp3", ".flac", ".aseprite", ".ase", ".txt")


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
        graph = graph_of(files)
        sound = trace_inputs(files, *graph)
        trace_tests(files, *graph)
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


@dataclass
class OwnSources:
    reads: set[Path] = field(default_factory=set)
    listed: set[Path] = field(default_factory=set)
    """Folders whose names a dodo.py read."""
    made: set[Path] = field(default_factory=set)
    unknown: str = ""
    """Why the build may read any other file."""
    unsettled: str = ""
    """Why the game may differ even if no file does."""


def own_sources(root: Path, top: Path, questions: list[str]) -> OwnSources:
    """What the user's own tasks add to the stages' `questions`. Their dodo.py is loaded, but no action runs."""
    found, root = OwnSources(), real(root)
    for folder in filter(has_own_code, (root, top)):
        reply = dodo_file.load(folder)
        found.listed |= {path for path in reply.loaded if path.is_dir()}
        found.reads |= reply.loaded - found.listed
        if reply.own is None:
            found.unknown = reply.diagnostics[0].message
        else:
            _add_tasks(found, reply.own, root, [*questions, *(f"file:{path}" for path in found.reads)])
    found.reads = {path for path in found.reads - found.made if not path.is_relative_to(real(root / "build"))}
    return found


def _add_tasks(found: OwnSources, own: OwnTasks, root: Path, questions: list[str]) -> None:
    questions = _without_searches(own, root, questions)
    asked_for = own.writers(root, questions, Tie.MAKES_FOLDER)
    writers = [name for name in asked_for if not own.runs_after(name, root, "web")]  # The last stage to read sources.
    for name in own.with_needs(writers):
        if not own.tasks[name].by_files:
            found.unsettled = f"more than its file_dep decides when the task {name} runs"
    read_by_stages = set(writers).intersection(own.writers(root, questions))
    for path in sorted(path for name in read_by_stages for path in own.tasks[name].writes):
        if path.suffix.lower() not in _NAME_NO_FILES and not path.is_relative_to(root / own_page.FOLDER):
            found.unknown = f"{path.name}, which a task makes, may name any file"
    for name in own.with_needs([*writers, *own.products(root, questions), *own.shipped(root, questions)]):
        task = own.tasks[name]
        found.reads |= task.reads
        found.made |= task.writes
        if not task.by_files:
            found.unknown = f"more than its file_dep decides when the task {name} runs"
        if any(game != root for game, _ in task.after):
            found.unknown = f"the task {name} waits for another game"


def _without_searches(own: OwnTasks, root: Path, questions: list[str]) -> list[str]:
    """A target that is not made yet has the folders above it listed for a like name, as no real build would."""
    named = (path for name in own.writers(root, questions, Tie.NAMED) for path in own.tasks[name].writes)
    searched = {folder for path in named if not path.exists() for folder in path.parents} - {root / COMPONENTS}
    listings = {each: path for each in questions if each.startswith("names:") for path in source_paths([each])}
    return [each for each in questions if each not in listings or real(root / listings[each]) not in searched]
