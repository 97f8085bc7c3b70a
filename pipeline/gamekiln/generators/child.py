"""The process in which a generator runs: `python -m gamekiln.generators.child FOLDER`.

FOLDER holds the order and a copy of the script's files. The answer is written there too, so prints cannot spoil it.
"""

import errno
import faulthandler
import inspect
import json
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import FrameType, ModuleType
from typing import Any

import gamekiln
from gamekiln.generators.calls import Origin, shown
from gamekiln.generators.level import Frame, Level
from gamekiln.generators.picture import picture_of
from gamekiln.generators.sprite import PoseClip, Sprite, Zone
from gamekiln.graph.suggest import nearest_or
from gamekiln.system.errors import GamekilnError

_MOST_MEMORY = 2 * 2**30
_EXPECTED = {
    "level": "a Level, or a list of text rows",
    "level3d": "a Level from gamekiln.generators.level3d",
    "model": "Zones or a PoseClip from gamekiln.generators.model, or a list of them",
    "sprite": "a Sprite",
    "additions": "a Zone or a PoseClip, or a list of them",
}
_SYSTEM = ("/dev", "/proc", "/sys")
_READS = ("open", "os.listdir", "os.scandir")


class _Call:
    def __init__(self, order: dict[str, Any]) -> None:
        self.order = order
        self.script: str = order["script"]
        self.origin: Origin = (self.script, 1)
        """The line to blame for a fault that no line of the script raised."""

    def answer(self) -> dict[str, Any]:
        try:
            return {"result": self._as_data(self._generate(self._load()))}
        except BaseException as problem:
            return {"failure": self._explain(problem)}

    def _load(self) -> Callable[..., Any]:
        module = sys.modules["__generator__"] = ModuleType("__generator__")
        module.__file__ = self.script
        with open(self.script, "rb") as stream:
            exec(compile(stream.read(), self.script, "exec"), module.__dict__)
        generate: Callable[..., Any] | None = getattr(module, "generate", None)
        if not callable(generate):
            hint = f"define generate(), and return {_EXPECTED[self.order['kind']]}"
            raise GamekilnError("the script has no function named generate", hint)
        if code := getattr(inspect.unwrap(generate), "__code__", None):
            self.origin = code.co_filename, code.co_firstlineno
        return generate

    def _body(self) -> object:
        if self.order["kind"] != "model":
            return picture_of(self.order["body"])
        from gamekiln.generators.model import Body

        return Body(self.order["body"])

    def _generate(self, generate: Callable[..., Any]) -> Any:
        body = [self._body()] if self.order["body"] else []
        try:
            inspect.signature(generate).bind(*body, **self.order["args"])
        except TypeError as problem:
            called = ", ".join([*(["body"] if body else []), *(f"{name}=..." for name in self.order["args"])])
            hint = 'make its parameters agree with "args" in the graph'
            raise GamekilnError(f"generate({called}) cannot be called: {problem}", hint) from None
        frames: list[FrameType] = []

        def keep_first(frame: FrameType, *_: object) -> None:
            sys.setprofile(None)
            frames.append(frame)

        # A finished frame still knows its last line, which is that of the `return`.
        sys.setprofile(keep_first)
        value = generate(*body, **self.order["args"])
        if inspect.isgenerator(value):
            return list(value)
        if frames and frames[0].f_code.co_filename == self.origin[0]:
            self.origin = self.origin[0], frames[0].f_lineno
        return value

    def _as_data(self, value: Any) -> dict[str, Any]:
        kind = self.order["kind"]
        items = list(value) if isinstance(value, list | tuple) else [value]
        if kind == "level" and isinstance(value, Level):
            return value._data()
        if kind == "level" and isinstance(value, list | tuple) and all(isinstance(row, str) for row in items):
            return {"rows": items, "uses_legend": True, "origin": self.origin}
        if kind == "level3d":
            from gamekiln.generators import level3d

            if isinstance(value, level3d.Level):
                return value._data()
        if kind == "model":
            from gamekiln.generators.model import returned

            if data := returned(items):
                return data
        if kind == "sprite" and isinstance(value, Sprite):
            return value._data
        if kind == "additions" and all(isinstance(each, Zone | PoseClip) for each in items):
            return {
                "zones": [each._data for each in items if isinstance(each, Zone)],
                "clips": [each._data for each in items if isinstance(each, PoseClip)],
            }
        found = "a part of the level" if isinstance(value, Frame) and kind == "level" else shown(value)
        raise GamekilnError(f"generate returned {found}", f"here it must return {_EXPECTED[kind]}")

    def _explain(self, problem: BaseException) -> dict[str, Any]:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(problem.__traceback__)]
        message, hint = f"{type(problem).__name__}: {problem}".removesuffix(": "), ""
        if isinstance(problem, GamekilnError):
            message, hint = problem.message, problem.hint
        elif isinstance(problem, SyntaxError) and problem.filename:
            places.append((problem.filename, problem.lineno or 1))
            message = f"{type(problem).__name__}: {problem.msg}"
        elif isinstance(problem, _UndeclaredError | FileNotFoundError) and problem.filename:
            message = f"the script opens {os.fsdecode(problem.filename)}, which it does not declare"
            hint = 'list it at the top of the script, by its path from there: FILES = ["name.csv"]'
        elif isinstance(problem, ModuleNotFoundError):
            hint = "install it, or put it beside the script; if its name is computed, list its file in FILES"
        elif isinstance(problem, AttributeError) and problem.name:
            hint = nearest_or(problem.name, [name for name in dir(problem.obj) if not name.startswith("_")], "")
        elif isinstance(problem, SystemExit):
            message, hint = "the script exits before it has returned anything", "return from generate instead"
        own = [place for place in places if place[0].startswith(self.order["copy"] + os.sep)]
        return {"message": message[:1000], "hint": hint, "stack": own[-20:] or [self.origin]}


def main(folder: str) -> None:
    with open(os.path.join(folder, "order.json"), "rb") as stream:
        order = json.load(stream)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    with open(os.path.join(folder, "stack.txt"), "wb") as stack, open(os.path.join(folder, "answer.json"), "wb") as out:
        # It works even while the script is stuck inside C code, and after a crash.
        faulthandler.enable(stack)
        faulthandler.dump_traceback_later(order["timeout"], file=stack, exit=True)
        _restrict_reads(folder, order["game"])
        sys.path.insert(0, os.path.dirname(order["script"]))
        sys.argv = [order["script"]]
        out.write(json.dumps(_Call(order).answer()).encode())
    os._exit(0)  # A thread that the script left running must not hold up the build.


class _UndeclaredError(PermissionError):
    """An OSError, so that a library which only tries a settings file goes on without it."""


def _restrict_reads(scratch: str, game: str) -> None:
    """From now on only the scratch folder and Python's own installation can be opened.

    This keeps a script from reading, by accident, a file outside its task's key. It is no defence against malice.
    """
    installed = [sys.prefix, sys.base_prefix, *filter(None, sys.path), *gamekiln.__path__, *_SYSTEM]
    allowed = {_folder(each): True for each in (scratch, *installed)} | {_folder(game): False}
    # The innermost folder decides: a virtual environment may be inside the game, and a game inside an installation.
    folders = sorted(allowed, key=len, reverse=True)

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _READS and isinstance(arguments[0], str | bytes | os.PathLike):
            name = os.fsdecode(arguments[0])
            path = _folder(name)
            if name != os.devnull and not next((allowed[each] for each in folders if path.startswith(each)), False):
                raise _UndeclaredError(errno.EACCES, "not declared in FILES", name)

    sys.addaudithook(check)


def _folder(path: str) -> str:
    return os.path.join(os.path.normcase(os.path.abspath(path)), "")


if __name__ == "__main__":
    main(sys.argv[1])
