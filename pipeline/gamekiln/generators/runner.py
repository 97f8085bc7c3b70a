"""Runs a generator twice, holds the two results together, and remembers them for as long as its inputs stand."""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import ValidationError

from gamekiln.generators.calls import Origin, shown
from gamekiln.generators.inputs import script_files
from gamekiln.generators.order import Answer, GeneratorError, Order
from gamekiln.graph.model import Generator
from gamekiln.system.files import Files, digest

if TYPE_CHECKING:
    from gamekiln.generators.results import Result

R = TypeVar("R", bound="Result")

_FORMAT = 1
_HASH_SEEDS = (1, 2)
_REMEMBERED = 256
_SHOWN_LINES = 60
_memory: dict[str, "Result"] = {}
_memory_lock = threading.Lock()


@dataclass
class Runner:
    """The generator runs of one task."""

    cancelled: Callable[[], bool] = lambda: False
    earlier: bytes | None = None
    """What `saved` gave after an earlier run of the same Gamekiln. It spares a new process from running them again."""
    printed: list[str] = field(default_factory=list)
    """One text for each script that really ran, and printed something."""
    _used: dict[str, "Result"] = field(default_factory=dict)

    def run(self, generator: Generator, expected: type[R], files: Files, body: Mapping[str, Any] | None = None) -> R:
        contents = script_files(generator.script, files)
        order = Order(expected.kind, generator.script, generator.args, body, contents, generator.timeout)
        digests = {path: digest(data) for path, data in contents.items()}
        key = digest(json.dumps([order.kind, order.script, order.args, body, digests], sort_keys=True).encode())
        result = _memory.get(key) or self._restored(key, expected) or self._run_twice(order, expected, files)
        assert isinstance(result, expected)
        return self._keep(key, result)

    def recall(self, key: str, expected: type[R], holds: Callable[[R], bool], make: Callable[[], R]) -> R:
        """Remembers slow work of Gamekiln's own in the same way, for as long as `holds` says that it is still true."""
        result = _memory.get(key) or self._restored(key, expected)
        return self._keep(key, result if isinstance(result, expected) and holds(result) else make())

    def _keep(self, key: str, result: R) -> R:
        with _memory_lock:
            _memory.pop(key, None)
            _memory[key] = self._used[key] = result
            if len(_memory) > _REMEMBERED:
                del _memory[next(iter(_memory))]
        return result

    def saved(self) -> bytes | None:
        """None if no generator was asked for."""
        results = ",".join(f'"{key}":{self._used[key].model_dump_json()}' for key in sorted(self._used))
        return f'{{"format":{_FORMAT},"results":{{{results}}}}}\n'.encode() if results else None

    @cached_property
    def _stored(self) -> Any:
        return json.loads(self.earlier or b"")

    def _restored(self, key: str, expected: type[R]) -> R | None:
        if self.earlier and key.encode() in self.earlier:
            with suppress(ValueError, LookupError, TypeError):
                stored = self._stored
                return expected.model_validate(stored["results"][key]) if stored["format"] == _FORMAT else None
        return None

    def _run_twice(self, order: Order, expected: type[R], files: Files) -> R:
        from concurrent.futures import ThreadPoolExecutor

        from gamekiln.generators.launch import launch

        abandoned = threading.Event()

        def run(seed: int) -> Answer:
            return launch(order, files.root, seed, lambda: abandoned.is_set() or self.cancelled())

        with ThreadPoolExecutor(1) as pool:
            try:
                other = pool.submit(run, _HASH_SEEDS[1])
                first = run(_HASH_SEEDS[0])
                self._show(order.script, first.printed)
                result = _checked(first, order, expected)
                second = other.result()
            finally:
                abandoned.set()
        _checked(second, order, expected)
        if difference := _difference(first.content, second.content, "", (order.script, 1)):
            hint = "use random.Random(seed) for chance, sort sets before going through them, and leave the clock alone"
            raise GeneratorError(f"two runs of the script gave different {difference[0]}", hint, difference[1])
        return result

    def _show(self, script: str, printed: str) -> None:
        lines = printed[-20_000:].splitlines()
        cut = ["(earlier lines left out)"] if len(lines) > _SHOWN_LINES else []
        clean = ["".join(each if each.isprintable() else " " for each in line[:300]) for line in lines[-_SHOWN_LINES:]]
        if clean:
            self.printed.append("\n  ".join([f"{script} printed:", *cut, *clean]))


def _checked(answer: Answer, order: Order, expected: type[R]) -> R:
    if failure := answer.content.get("failure"):
        *callers, (file, line) = failure["stack"]
        through = ", ".join(dict.fromkeys(f"{name}:{number}" for name, number in reversed(callers[-3:])))
        hint = "; ".join(filter(None, [failure["hint"], through and f"called from {through}"]))
        raise GeneratorError(failure["message"], hint or "correct this line of the script", (file, line))
    try:
        return expected.model_validate(answer.content.get("result"))
    except ValidationError as problem:
        message = f"what generate returned is damaged: {problem.errors()[0]['msg']}"
        raise GeneratorError(message, "leave names that start with _ alone", (order.script, 1)) from None


def _difference(first: Any, second: Any, what: str, origin: Origin) -> tuple[str, Origin] | None:
    """What differs first, and the line that made it."""
    if first == second:
        return None
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        if isinstance(first.get("origin"), list):
            origin = first["origin"][0], first["origin"][1]
        key = next(key for key in first if first[key] != second[key])
        return _difference(first[key], second[key], what if what not in ("", "result") else key, origin)
    if isinstance(first, list) and isinstance(second, list) and isinstance((first or second)[0], dict | str):
        at = next((at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), None)
        if at is not None:
            return _difference(first[at], second[at], what, origin)
        extra = max(first, second, key=len)[-1]
        return what, tuple(extra["origin"]) if isinstance(extra, dict) and "origin" in extra else origin
    telling = isinstance(first, str | int | float | list) and max(len(str(first)), len(str(second))) < 60
    return (f"{what}: {shown(first)}, then {shown(second)}" if telling else what), origin
