"""Puts into words the differences that make a task stale."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from gamekiln.system.files import ABSENT
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.records import Record

_MOST_PATHS = 8
_LONGEST_VALUE = 40
_TOOLS = {"godot": "the Godot version", "web": "the web runtime", "web-version": "the web runtime's version"}
_NOTHING = object()


class Difference(NamedTuple):
    """`question` is an input's, `output:PATH`, `stray:PATH`, or `state:` and a reason already in words."""

    question: str
    before: str = ""
    now: str = ""


def in_words(difference: Difference, folder: GameFolder, record: Record | None) -> list[str]:
    kind, _, subject = difference.question.partition(":")
    verb = "is gone" if difference.now == ABSENT else "is new" if difference.before == ABSENT else "changed"
    if kind == "graph" and record:
        stage, _, part = subject.partition(":")
        paths = list(
            islice(_changed_paths("", json.loads(record.slice_json), folder.slice(stage, part)), _MOST_PATHS + 1)
        )
        return [*paths[:_MOST_PATHS], *(["more of the graph changed"] if paths[_MOST_PATHS:] else [])] or [
            "its part of the graph changed"
        ]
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
