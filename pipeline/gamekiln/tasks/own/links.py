"""What a dodo.py's own tasks read and write, and from that, where each one belongs in a build."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from fnmatch import fnmatchcase
from pathlib import Path

from doit.task import Task

from gamekiln.tasks.pipeline import COMMANDS, DEFAULT_STAGES, SITE, STAGES, TASKS, upstream

Place = tuple[Path, str]
"""A game's folder, and one of its stages."""


class Tie(IntEnum):
    """How closely a target is tied to something that a stage asked about."""

    NAMED = 0
    LISTED = 1
    """It would be in a folder that the stage listed, if only to suggest another name for a missing file."""
    MAKES_FOLDER = 2
    NONE = 3


@dataclass
class OwnTask:
    """Paths are real and absolute, so that two spellings of one file are equal."""

    reads: set[Path]
    writes: set[Path]
    needs: set[str] = field(default_factory=set)
    """The other own tasks that run first."""
    after: set[Place] = field(default_factory=set)
    """The stages that run first."""
    reads_built: set[Place] = field(default_factory=set)
    """Those of them whose outputs are in its `file_dep`."""
    by_default: bool = False
    by_files: bool = True
    """Its `file_dep` alone decides whether it runs."""


@dataclass
class OwnTasks:
    tasks: dict[str, OwnTask] = field(default_factory=dict)

    @property
    def targets(self) -> set[Path]:
        return {path for task in self.tasks.values() for path in task.writes}

    def with_needs(self, names: Iterable[str]) -> list[str]:
        found = list(dict.fromkeys(names))
        for name in found:
            found += sorted(self.tasks[name].needs.difference(found))
        return found

    def chain(self, *names: str) -> list[OwnTask]:
        """The tasks, and all that they need."""
        return [self.tasks[name] for name in self.with_needs(names)]

    def reads(self, names: Iterable[str]) -> set[Path]:
        return {path for task in self.chain(*names) for path in task.reads}

    def writers(self, root: Path, questions: Iterable[str], loosest: Tie = Tie.LISTED) -> list[str]:
        """The tasks whose targets a stage asked about."""
        targets = [(name, path) for name, task in self.tasks.items() for path in task.writes]
        found: dict[str, None] = {}
        for question in questions if targets else ():
            kind, _, subject = question.partition(":")
            if kind in ("file", "kind", "names"):
                name, _, suffixes = subject.partition("/*")
                asked = real(root / name)
                ends = tuple(suffixes.split("|")) if kind == "names" else None
                found |= {task: None for task, target in targets if _tie(target, asked, ends) <= loosest}
        return list(found)

    def runs_after(self, name: str, root: Path, stage: str) -> bool:
        """Whether the task has to wait for this stage, and so cannot make a source for it."""
        places = {place for each in self.chain(name) for place in each.after}
        return any(game == root and (later not in STAGES or stage in upstream((later,))) for game, later in places)

    def products(self, root: Path, questions: Iterable[str]) -> list[str]:
        """The tasks that make something out of what `doit` alone builds. `questions` are all that this build asked.

        One with no target may do anything, such as publish the game, so it runs only when it is asked for.
        """
        built, makes_source = upstream(DEFAULT_STAGES), self.writers(root, questions)
        shipped = self.shipped(root, ())
        found = []
        for name, task in self.tasks.items():
            chain = self.chain(name)
            reads_game = any(game == root for each in chain for game, _ in each.reads_built)
            is_wanted = name in shipped or (reads_game and (task.writes or task.by_default))
            is_in_reach = all(stage in built for each in chain for _, stage in each.after)
            if is_wanted and is_in_reach and name not in makes_source:
                found.append(name)
        return found

    def shipped(self, root: Path, questions: Iterable[str]) -> list[str]:
        """The tasks that add to the web build, whatever stages they need, short of those that act on the world."""
        web, makes_source = real(root / "build/web"), self.writers(root, questions)
        acting = {*COMMANDS, *(name for name, stage in STAGES.items() if stage.always)}
        return [
            name
            for name, task in self.tasks.items()
            if any(web in path.parents for path in task.writes)
            and name not in makes_source
            and acting.isdisjoint(stage for each in self.chain(name) for _, stage in each.after)
        ]


def real(path: Path | str) -> Path:
    return Path(os.path.realpath(path))


def _tie(target: Path, asked: Path, suffixes: tuple[str, ...] | None) -> Tie:
    if asked.is_relative_to(target):
        return Tie.NAMED
    if not target.is_relative_to(asked):
        return Tie.NONE
    first, *deeper = target.relative_to(asked).parts
    if suffixes is None:
        return Tie.NONE if asked.exists() else Tie.MAKES_FOLDER
    if not first.lower().endswith(suffixes) or (deeper and (asked / first).exists()):
        return Tie.NONE
    return Tie.MAKES_FOLDER if deeper else Tie.LISTED


def made_by(path: Path, top: Path, games: Iterable[Path]) -> list[Place]:
    """The stage that writes this file or folder, if one does."""
    if path.is_relative_to(real(top / SITE)):
        return [(game, "site") for game in games]
    for game in games:
        if path == real(game / "brief.json"):
            return [(game, "brief")]
        if path.is_relative_to(build := real(game / "build")):
            inside = path.relative_to(build).as_posix()
            return [
                (game, name) for name, stage in STAGES.items() if stage.owns(inside) or f"{inside}/" in stage.writes
            ]
    return []


def describe(
    own: Sequence[Task], top: Path, games: Mapping[str, Path], names: Mapping[str, str], defaults: Sequence[str]
) -> OwnTasks:
    """`games` is by label, and `names` gives what each of our tasks is called here."""
    writer_of = {target: task.name for task in own for target in task.targets}
    targets = set(map(real, writer_of))
    tasks: dict[str, OwnTask] = {}
    for task in own:
        tasks[task.name] = found = OwnTask(set(map(real, task.file_dep)), set(map(real, task.targets)))
        found.by_default = task.name in defaults or task.subtask_of in defaults
        is_group = not task.actions and not task.loader
        found.by_files = is_group or (bool(task.file_dep) and not (task.uptodate or task.calc_dep))
        found.needs = {writer_of[path] for path in task.file_dep if path in writer_of}
        found.reads_built = {place for path in found.reads - targets for place in made_by(path, top, games.values())}
        found.after = set(found.reads_built)
        for pattern in (*task.task_dep, *task.wild_dep, *task.setup_tasks, *task.calc_dep):
            found.needs |= {other.name for other in own if _matches(other.name, pattern)}
            base, label = [*pattern.split(":"), "*"][:2]
            stages = [stage for stage in TASKS if _matches(names[stage], base)]
            roots = [root for each, root in games.items() if not each or _matches(each, label)]
            found.after |= {(root, stage) for root in roots for stage in stages}
    return OwnTasks(tasks)


def _matches(name: str, pattern: str) -> bool:
    return fnmatchcase(name, pattern) if "*" in pattern else name == pattern
