"""What `doit` prints: one line for each stage that ran, and in a workspace a table at the end."""

import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Any, ClassVar, TextIO

from doit.exceptions import BaseFail, UnmetDependency
from doit.reporter import ConsoleReporter
from doit.task import Task

from gamekiln.system.files import CHECKS
from gamekiln.system.terminal import defused, guard_log
from gamekiln.tasks.actions import JobFailed, StageTask
from gamekiln.tasks.folder import CHECK
from gamekiln.tasks.outcome import Outcome
from gamekiln.tasks.pipeline import COMMANDS, DODO, PLAYTEST

_MOST_ROWS = 30
_NO_CHECKS = """There are no checks yet. To write one, save this as checks/walk.json:
  {"input": "right:30 wait:30", "expect": ["phase == 'playing'", "score >= 0"]}"""
_VERDICTS = {True: "proved winnable", False: "NOT WINNABLE", None: "UNPROVED"}


class StageReporter(ConsoleReporter):  # type: ignore[misc]
    """The user's own tasks are reported as doit always does."""

    desc = "a line for each stage that ran"
    games: ClassVar[dict[str, Path]] = {}
    """By label; a game built from its own folder has the empty one."""

    def __init__(self, outstream: TextIO, options: dict[str, Any]) -> None:
        super().__init__(outstream, options)
        self._waiting: dict[tuple[str, str], list[Outcome]] = {}
        self._ran: dict[str, list[Outcome]] = {}
        self._played: set[str] = set()
        self._checks: dict[str, bool] | None = None
        """Whether each check passed. None unless the run got as far as them."""
        self._checked: set[Path] = set()
        self._spoke = self._told_of_engine = False

    def initialize(self, tasks: dict[str, Task], selected_tasks: list[str]) -> None:
        guard_log(on=False)  # A user's own task may mean its `::add-mask::`. The stages speak through `write`.

    def write(self, text: str) -> None:
        self._spoke = True
        try:
            self.outstream.write(defused(text))
            self.outstream.flush()
        except BrokenPipeError:  # As in `doit | head`: nobody is reading, and the build goes on.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.outstream.fileno())

    def execute_task(self, task: Task) -> None:
        if not isinstance(task, StageTask):
            super().execute_task(task)
        elif task.stage in COMMANDS:
            self._spoke = True  # It tells its own result.

    def skip_uptodate(self, task: Task) -> None:
        if isinstance(task, StageTask):
            self._ran.setdefault(task.label, [])
            self._note_playtest(task)
            self._note_check(task, True)
            if task.has_subtask:
                self._flush(task.stage, task.label)
        else:
            spoke = self._spoke
            super().skip_uptodate(task)
            self._spoke = spoke

    def add_success(self, task: Task) -> None:
        if isinstance(task, StageTask):
            self._note_playtest(task)
            self._note_check(task, True)
            if task.outcome:
                self._add(task, task.outcome)

    def add_failure(self, task: Task, fail: BaseFail) -> None:
        if isinstance(fail, UnmetDependency):
            # The cause has been told, but not this result of it.
            if isinstance(task, StageTask) and task.stage == "site":
                self.write("The gallery was not written: it needs every game to build.\n")
        elif not isinstance(task, StageTask):
            super().add_failure(task, fail)
        elif isinstance(fail, JobFailed):
            self._note_check(task, False)
            self._add(task, fail.outcome)
        else:
            self.write(f"{'' if task.name.startswith('_') else f'{task.name}: '}{fail.get_msg().strip()}\n")
            self._ran.setdefault(task.label, []).append(Outcome(task.stage, status="failed"))

    def complete_run(self) -> None:
        for stage, label in list(self._waiting):
            self._flush(stage, label)
        super().complete_run()
        if sys.exception():  # doit also comes here on its way out after Ctrl-C.
            return
        if not self.games:
            self.write("There is no game under games/ yet. Start one with `gamekiln new games/NAME`.\n")
        elif not self._spoke:
            self.write("Everything is up to date.\n")
        elif games := {label: ran for label, ran in self._ran.items() if label}:
            self.write(_table(games, {label: _verdict(self.games[label]) for label in self._played}))
        if self._checks is not None:
            self.write("".join(map(_tell_of_unread, sorted(self._checked))))
            self.write(_checks_line(self._checks) + "\n")

    def _note_check(self, task: StageTask, passed: bool) -> None:
        if task.stage == CHECK and task.label in self.games and task.actions:
            self._checks = self._checks or {}
            self._checked.add(self.games[task.label])
            if not task.has_subtask:
                self._checks[task.name.partition(":")[2]] = passed

    def _note_playtest(self, task: StageTask) -> None:
        """Only a report that this run made or found current speaks for these sources."""
        if task.stage == "playtest" and task.has_subtask and task.label in self.games:
            self._played.add(task.label)

    def _add(self, task: StageTask, outcome: Outcome) -> None:
        stage, label = task.stage, task.label
        outcome.asked, outcome.changed = [], []
        if outcome.task == "web:engine":  # Where the runtime came from is worth telling once, not once a game.
            outcome.notes, self._told_of_engine = [] if self._told_of_engine else outcome.notes, True
        self._ran.setdefault(label, []).append(outcome)
        self._waiting.setdefault((stage, label), []).append(outcome)
        if not outcome.part or stage == DODO:
            self._flush(stage, label)

    def _flush(self, stage: str, label: str) -> None:
        if outcomes := self._waiting.pop((stage, label), None):
            from gamekiln.tasks.messages import stage_lines

            for line in stage_lines(self.games[label], outcomes, label):
                self.write(line + "\n")


def _tell_of_unread(root: Path) -> str:
    """Someone who sorts checks into folders must not take them to have passed."""
    unread = sorted([*root.glob(f"{CHECKS}/[!.]*/**/[!.]*.json"), *root.glob(f"{CHECKS}/[!.]*.json[c5]")])
    if not unread:
        return ""
    more = f" and {len(unread) - 1} more" * bool(unread[1:])
    return f"Not run, as only {CHECKS}/*.json is read: {os.path.relpath(unread[0])}{more}\n"


def _checks_line(checks: dict[str, bool]) -> str:
    failed, all_of_them = [name for name, passed in checks.items() if not passed], f"{len(checks)} check"
    all_of_them += "s" * (len(checks) != 1)
    if failed:
        return f"{len(failed)} of {all_of_them} failed: {', '.join(failed)}"
    return f"{all_of_them} passed." if checks else _NO_CHECKS


def _verdict(root: Path) -> str:
    try:
        report = json.loads((root / "build" / PLAYTEST / "report.json").read_bytes())
        return "endless" if report.get("endless") else _VERDICTS[report["winnable"]]
    except (OSError, ValueError, KeyError):  # Another process may have cleaned it away since.
        return ""


def _table(games: dict[str, list[Outcome]], verdicts: dict[str, str]) -> str:
    results = {label: _result(ran, verdicts.get(label, "")) for label, ran in sorted(games.items())}
    bad = ("FAILED", _VERDICTS[False], _VERDICTS[None])
    shown = [label for label, result in results.items() if len(games) <= _MOST_ROWS or result.startswith(bad)]
    width = max(map(len, ["game", *shown]))
    rows = [f"{'game':<{width}}  {'time':>8}  result"] if shown else []
    for label in shown:
        rows.append(f"{label:<{width}}  {sum(ran.seconds for ran in games[label]):6.2f} s  {results[label]}")
    counts = Counter("failed" if result.startswith("FAILED") else result for result in results.values())
    return "\n".join(["", *rows, ", ".join(f"{count} {result}" for result, count in sorted(counts.items())), ""])


def _result(ran: list[Outcome], verdict: str) -> str:
    if failed := [outcome.stage for outcome in ran if not outcome.ok]:
        return f"FAILED in {', '.join(dict.fromkeys(failed))}"
    return verdict or ("built" if ran else "up to date")
