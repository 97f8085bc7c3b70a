"""One task of one game: whether it is stale, why, and how it runs."""

import importlib
import json
import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error, has_errors
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import ABSENT, Outputs, digest
from gamekiln.system.locks import locked
from gamekiln.system.terminal import Progress, no_progress
from gamekiln.tasks.folder import CHECK, STATE, GameFolder, Record, task_id
from gamekiln.tasks.outcome import Outcome
from gamekiln.tasks.outputs import TaskWriter, former_parts, strays
from gamekiln.tasks.pipeline import Stage
from gamekiln.tasks.work import Builder, CancelledError, Work, never, option_answer

FORGOTTEN = "`doit forget` asked for it to run again"
_MOST_PATHS = 8
_LONGEST_VALUE = 40
_TOOLS = {"godot": "the Godot version", "web": "the web runtime", "web-version": "the web runtime's version"}
_NOTHING = object()


class Difference(NamedTuple):
    """`question` is an input's, `output:PATH`, `stray:PATH`, or `state:` and a reason already in words."""

    question: str
    before: str = ""
    now: str = ""


@dataclass
class Job:
    folder: GameFolder
    stage: Stage
    part: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return task_id(self.stage.name, self.part)

    @property
    def record(self) -> Record | None:
        return self.folder.record(self.stage.name, self.part)

    def answer(self, question: str) -> str:
        if question.startswith("option:"):
            return option_answer(self.options, question.removeprefix("option:"))
        return self.folder.answer(question)

    def differences(self) -> Iterator[Difference]:
        """The one walk over a task's key. It is stale if this yields anything, and what it yields is why."""
        record = self.record
        if record is None and self._is_unused():
            return
        if self.stage.always or record is None:
            yield Difference("state:it runs every time" if self.stage.always else "state:no earlier run is on record")
            return
        if record.unfinished:
            yield Difference(f"state:{record.unfinished}")
        for question, before in record.inputs.items():
            if (now := self.answer(question)) != before:
                yield Difference(question, before, now)
        for path, before in record.outputs.items():
            if (now := self.folder.stamps.digest(f"{self.folder.build}/{path}")) != before:
                yield Difference(f"output:{path}", before, now)
        if not self.part:
            for part in former_parts(self.folder, self.stage):
                yield Difference(f"state:{task_id(self.stage.name, part)} is no longer part of the game")
            for path in strays(self.folder, self.stage, self.folder.outputs(self.stage.name)):
                yield Difference(f"stray:{path}")

    def _is_unused(self) -> bool:
        return self.stage.optional and not (self.folder.parts(self.stage.name) or former_parts(self.folder, self.stage))

    def is_fresh(self) -> bool:
        return next(self.differences(), None) is None

    def why(self) -> list[str]:
        found = list(self.differences())
        # An asset's own path says more than "the output of sprites".
        if any(difference.question.startswith("built:assets/") for difference in found):
            found = [difference for difference in found if not difference.question.startswith("made:")]
        return list(dict.fromkeys(line for each in found for line in _in_words(each, self.folder, self.record)))

    def forget(self) -> None:
        if record := self.record:
            with self._stopping_at_disk_problem("forget"):
                self.folder.save_record(self.stage.name, self.part, replace(record, unfinished=FORGOTTEN))

    def clean(self) -> list[str]:
        writer = TaskWriter(self.folder, self.stage, self.part)
        with self._stopping_at_disk_problem("clean", writer.notes):
            writer.clean()
        return writer.notes()

    @contextmanager
    def _stopping_at_disk_problem(self, verb: str, notes: Callable[[], list[str]] = list) -> Iterator[None]:
        """doit answers any exception in these commands with a traceback, and `clean` then exits as if all were well."""
        try:
            yield
        except OSError as problem:
            message = f"error: cannot {verb} {self.name}: {_disk_problem(problem, self.folder.build).message}"
            hint = f"  hint: make the folder writable, then run doit {verb} again"
            raise SystemExit("\n".join([*notes(), message, hint])) from None

    def run(
        self,
        progress: Progress = no_progress,
        cancelled: Callable[[], bool] = never,
        force: bool = False,
        builder: Builder | None = None,
    ) -> Outcome:
        """Never raises for something that the user can put right: that is a failed outcome with diagnostics."""
        work = Work(self.folder, self.stage.name, self.part, self.options, progress, cancelled, builder)
        outcome = Outcome(self.stage.name, self.part)
        started = time.perf_counter()
        try:
            work.stop_if_cancelled()
            if self.stage.always and not self.stage.writes:
                self._make(work)
            elif self.record is None and self._is_unused():
                outcome.status = "current"
            else:
                self._run_locked(work, outcome, force)
        except CancelledError:
            outcome.status = "cancelled"
        except DiagnosticError as problem:
            work.diagnostics += problem.diagnostics
        except GamekilnError as problem:
            work.diagnostics.append(error("E_BUILD", "", problem.message, problem.hint))
        except OSError as problem:
            work.diagnostics.append(_disk_problem(problem, self.folder.build))
        if has_errors(work.diagnostics):
            outcome.status = "failed"
        outcome.seconds = time.perf_counter() - started
        outcome.diagnostics, outcome.asked = work.diagnostics, [*work.inputs]
        outcome.notes = work.notes + outcome.notes
        return outcome

    def _run_locked(self, work: Work, outcome: Outcome, force: bool) -> None:
        def waiting() -> None:
            work.stop_if_cancelled()
            work.progress(f"waiting for another build to finish {self.name}", 0, 0)

        writer = TaskWriter(self.folder, self.stage, self.part)
        try:
            with locked(f"{self.folder.build}/{STATE}/locks/{self.stage.name}.{self.part}.lock", waiting):
                self.folder.refresh()
                outcome.why = self.why()
                if outcome.why or force:
                    self._update(work, writer, outcome, force or FORGOTTEN in outcome.why)
                else:
                    outcome.status = "current"
        finally:
            outcome.changed, outcome.notes = writer.changed, writer.notes()

    def _update(self, work: Work, writer: TaskWriter, outcome: Outcome, force: bool) -> None:
        from gamekiln.tasks.cache import shared_cache

        started = time.perf_counter()
        cache = shared_cache(work.notes.append) if self.stage.cached_by is not None else None
        if cache and not force and (restored := cache.restore(self)):
            record, contents = restored
            work.slice()
            outcome.status = "restored"
            work.diagnostics += [Diagnostic(**warning) for warning in record.warnings]
        else:
            contents = self._make(work)
            work.stop_if_cancelled()
            failed = has_errors(work.diagnostics)
            if failed and not contents and self.stage.name != CHECK:
                return  # The last good outputs stay, and their record is still true of them.
            record = Record(
                inputs=work.inputs,
                outputs={path: digest(data) for path, data in contents.items()},
                unfinished="it failed last time" if failed else work.retry,
                warnings=[found.to_json() for found in work.diagnostics if found.severity == "warning"],
            )
            record.outputs |= {path: found for path, (_, found) in work.copies.items()}
            if cache and work.shareable and not (record.unfinished or work.copies):
                cache.store(self, record, contents)
        record.why, record.seconds = outcome.why, round(time.perf_counter() - started, 4)
        record.slice_json = json.dumps(work.slice_read, separators=(",", ":")).encode()
        outcome.idle = record.is_idle
        writer.commit(record, contents, {path: source for path, (source, _) in work.copies.items()})

    def _make(self, work: Work) -> Outputs:
        work.depend_on(f"code:{self.stage.name}")
        contents: Outputs = importlib.import_module(f"gamekiln.tasks.stages.{self.stage.name}").run(work)
        for path in contents:
            if not self.stage.owns(path):
                raise GamekilnError(f"{self.stage.name} cannot write a file named {path!r}", "use a plainer name")
        return contents


def _disk_problem(problem: OSError, build: str) -> Diagnostic:
    file = problem.filename2 or problem.filename  # Of a copy's two files, the one being written.
    place = f" ({os.path.dirname(file) or file})" if isinstance(file, str | os.PathLike) else ""
    if os.path.lexists(build) and not os.path.isdir(build):
        return error("E_BUILD", "", "build is a file or a broken link, not a folder", "rename or remove it")
    hint = "check the free space and the folder's permissions, then build again: nothing needs cleaning up"
    return error("E_BUILD", "", f"{problem.strerror or problem}{place}", hint)


def _in_words(difference: Difference, folder: GameFolder, record: Record | None) -> list[str]:
    kind, _, subject = difference.question.partition(":")
    verb = "is gone" if difference.now == ABSENT else "is new" if difference.before == ABSENT else "changed"
    if kind == "graph" and subject.startswith(f"{CHECK}:"):
        return [f"its file is now {difference.now}"]
    if kind == "graph" and record:
        stage, _, part = subject.partition(":")
        changed = _changed_paths("", json.loads(record.slice_json), folder.slice(stage, part))
        paths = list(islice(changed, _MOST_PATHS)) or ["its part of the graph changed"]
        return [*paths, "more of the graph changed"] if any(changed) else paths
    sentences = {
        "file": f"{subject} {verb}",
        "kind": f"{subject} {verb}",
        "names": f"the files in {subject.rpartition('/*')[0]}/ changed",
        "built": f"build/{subject} {verb}",
        "fields": f"what it uses of build/{subject.partition(':')[2]} changed",
        "made": f"the output of {subject} changed",
        "code": f"the code of {subject} changed",
        "library": "Gamekiln's Godot library changed",
        "tool": f"{_TOOLS.get(subject, subject)} changed: {difference.before[:32]} -> {difference.now[:32]}",
        "option": f"--{subject} changed: {difference.before} -> {difference.now}",
        "output": f"its output build/{subject} " + ("is gone" if difference.now == ABSENT else "was edited or damaged"),
        "stray": f"build/{subject} belongs to no task",
    }
    return [sentences.get(kind, subject)]


def _changed_paths(path: str, before: Any, now: Any) -> Iterator[str]:
    path = path.replace(".rows[", ".map[")
    if before == now:
        return
    if isinstance(before, dict) and isinstance(now, dict):
        for key in sorted(before.keys() | now.keys()):
            yield from _changed_paths(f"{path}.{key}".lstrip("."), before.get(key, _NOTHING), now.get(key, _NOTHING))
    elif isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        for index, (old, new) in enumerate(zip(before, now, strict=True)):
            yield from _changed_paths(f"{path}[{index}]", old, new)
    elif before is _NOTHING or now is _NOTHING:
        yield f"{path} {'is new' if before is _NOTHING else 'is gone'}"
    else:
        values = [json.dumps(value, ensure_ascii=False) for value in (before, now)]
        yield f"{path} changed" + (": " + " -> ".join(values) if max(map(len, values)) <= _LONGEST_VALUE else "")
