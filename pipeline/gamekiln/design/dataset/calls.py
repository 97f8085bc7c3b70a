"""The record of model calls: one JSON object a line, kept on this machine, and only if GAMEKILN_DATASET is set."""

import json
import os
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from gamekiln.engine.toolchain.home import home
from gamekiln.graph.text import decode, with_lf
from gamekiln.graph.tidy import inline
from gamekiln.graph.versions import VERSION, refuse_newer
from gamekiln.kits.design import Part
from gamekiln.system.errors import GamekilnError

SETTING = "GAMEKILN_DATASET"
_FILE = "calls.jsonl"
_MESSAGES_PER_REPAIR = 2


class Call(Part):
    gamekiln: int = VERSION
    kind: str
    """`brief`, `tweak`, `entity` or `creative`."""
    model: str
    round: int
    """0 for a first try, and more for a repair."""
    messages: list[dict[str, str]]
    answer: str = ""
    target: dict[str, Any] | None = None
    repairs: list[str] = Field(default_factory=list)
    errors: list[str] = Field(default_factory=list)
    accepted: bool = False


def dataset_file() -> Path | None:
    """The setting is a .jsonl file, a folder, or `1` for Gamekiln's own folder."""
    setting = os.environ.get(SETTING, "").strip()
    if setting.lower() in ("", "0", "no", "off", "false"):
        return None
    place = home() if setting.lower() in ("1", "yes", "on", "true") else Path(setting).expanduser()
    return place if place.suffix == ".jsonl" else place / _FILE


def record_call(call: Call) -> None:
    """A call that cannot be recorded has still been paid for, so its answer is used."""
    if path := dataset_file():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "a+b", buffering=0) as stream:
                stream.seek(max(0, stream.seek(0, os.SEEK_END) - 1))
                is_torn = stream.read(1) not in (b"", b"\n")
                stream.write(b"\n" * is_torn + json.dumps(call.model_dump()).encode() + b"\n")
        except OSError as problem:
            warnings.warn(f"the call was not recorded in {path}: {problem.strerror}", stacklevel=1)


def read_calls(path: Path | None) -> tuple[list[Call], int]:
    """With the number of lines that could not be read, as after a crash in mid-write."""
    path = path or dataset_file()
    if path is None or not path.is_file():
        problem = f"{path} does not exist" if path else f"{SETTING} is not set, so no call has been recorded"
        raise GamekilnError(problem, f"set {SETTING} to a .jsonl file, and design or tweak a game with a model")
    calls, damaged = [], 0
    for line in filter(str.strip, with_lf(decode(path.read_bytes()).text).split("\n")):
        try:
            refuse_newer(raw := json.loads(line), str(path))
            calls.append(Call.model_validate(raw))
        except (ValueError, ValidationError, RecursionError):
            damaged += 1
    return calls, damaged


def statistics(calls: list[Call]) -> dict[str, dict[str, int]]:
    """By kind of call."""
    found: dict[str, Counter[str]] = {}
    for call in calls:
        counts, is_first = found.setdefault(call.kind, Counter()), call.round == 0
        counts["requests"] += is_first
        counts["calls"] += 1
        counts["accepted"] += call.accepted
        counts["first_try"] += call.accepted and is_first and not call.repairs
        counts["repairs"] += len(call.repairs)
    return {kind: dict(counts) for kind, counts in sorted(found.items())}


def fine_tuning_lines(calls: list[Call]) -> Iterator[str]:
    """Each accepted request, answered at once with what was used in the end, in the chat fine-tuning format."""
    seen: set[str] = set()
    for call in calls:
        opening = call.messages[:-_MESSAGES_PER_REPAIR] if call.round else call.messages
        line = json.dumps({"messages": [*opening, {"role": "assistant", "content": inline(call.target)}]})
        if call.accepted and line not in seen:
            seen.add(line)
            yield line
