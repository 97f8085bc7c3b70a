"""One run of a script: in a child process, on a private copy of exactly the files in its key."""

import json
import os
import re
import sys
import tempfile
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import gamekiln
from gamekiln.generators import child
from gamekiln.generators.order import Answer, Order
from gamekiln.system.child_process import MAX_LOG_BYTES, Finished, run_child
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import normalize

_MOST_ANSWER_BYTES = 96 * 2**20
_START_SECONDS = 10
"""The child keeps the time limit itself. This much later, it is killed in any case."""
_STACK_LINE = re.compile(r'File "(.*)", line (\d+) in')


def launch(order: Order, game: Path, hash_seed: int, cancelled: Callable[[], bool]) -> Answer:
    with tempfile.TemporaryDirectory(prefix="gamekiln-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve()
        # Files above the game's folder are copied above the copy.
        depth = max(path.split("/").count("..") for path in order.files)
        root = folder.joinpath("copy", *["game"] * depth)
        for path, data in order.files.items():
            target = Path(os.path.normpath(root / path))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
        script = os.path.normpath(root / order.script)
        places = {"script": script, "copy": str(folder / "copy"), "game": str(game.resolve())}
        sent = {"kind": order.kind, "args": order.args, "body": order.body, "timeout": order.timeout, **places}
        (folder / "order.json").write_text(json.dumps(sent, sort_keys=True), encoding="utf-8")
        argv = [sys.executable, "-BPu", "-Xutf8", "-m", child.__name__, str(folder)]
        limit = order.timeout + _START_SECONDS
        finished = run_child(argv, _environment(folder, hash_seed), os.path.dirname(script), limit, cancelled)
        if finished.cancelled:
            raise GamekilnError(f"{order.script} was stopped by a newer build")
        content = _read_answer(folder / "answer.json")
        content = content or {"failure": _why_silent(order, finished, folder, root)}
        return Answer(_relative(content, root), finished.log.replace(f"{root}{os.sep}", ""))


def _environment(folder: Path, hash_seed: int) -> dict[str, str]:
    """Nothing else is passed on: a variable that a script read would be an input outside its key."""
    needed = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONUSERBASE", "HOME", "APPDATA", "USERPROFILE")
    return {name: os.environ[name] for name in needed if name in os.environ} | {
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder)),
        "PYTHONPATH": str(Path(gamekiln.__path__[0]).parent),
        "PYTHONHASHSEED": str(hash_seed),
        "OPENBLAS_NUM_THREADS": "1",
    }


def _read_answer(path: Path) -> dict[str, Any] | None:
    try:
        content = json.loads(path.read_bytes()) if path.stat().st_size <= _MOST_ANSWER_BYTES else None
    except (OSError, ValueError):
        return None
    return content if isinstance(content, dict) else None


def _why_silent(order: Order, finished: Finished, folder: Path, root: Path) -> dict[str, Any]:
    dump, answer = folder / "stack.txt", folder / "answer.json"
    text = dump.read_text(encoding="utf-8", errors="replace") if dump.exists() else ""
    # The dump spells paths in ASCII, lists the main thread last, and each thread's newest call first.
    copies = [os.path.normpath(root / path) for path in order.files]
    spelled = {each.encode("ascii", "backslashreplace").decode(): each for each in copies}
    python_stacks = text.partition("C stack trace")[0]  # Python 3.14 adds one after them.
    calls = _STACK_LINE.findall(python_stacks.rpartition("most recent call first")[2])
    stack = [(spelled[file], int(line)) for file, line in reversed(calls) if file in spelled]
    if finished.timed_out or text.startswith("Timeout"):
        message = f"the script was still running here after {order.timeout:g} seconds"
        hint = 'look for a loop that never ends, or raise "timeout" where the graph names the generator'
    elif finished.flooded:
        message, hint = f"the script printed more than {MAX_LOG_BYTES // 2**20} MB", "look for a loop that never ends"
    elif answer.exists() and answer.stat().st_size > _MOST_ANSWER_BYTES:
        message, hint = f"the script returned more than {_MOST_ANSWER_BYTES // 2**20} MB", "use fewer or smaller frames"
    else:
        message = f"the script's process ended with status {finished.returncode} before it had returned anything"
        hint = "return from generate; if a library crashed, try another version of it"
    return {"message": message, "hint": hint, "stack": stack or [(order.script, 1)]}


@lru_cache(256)
def _from_root(path: str, root: Path) -> str:
    return normalize(os.path.relpath(path, root)) if Path(path).anchor == root.anchor else path


def _relative(value: Any, root: Path, key: str = "") -> Any:
    """The same, with no trace of where the copy was."""
    if key == "stack":
        return [_relative(each, root, "origin") for each in value]
    if key == "origin" and isinstance(value, list | tuple) and len(value) == 2 and isinstance(value[0], str):
        return [_from_root(value[0], root), value[1]]
    if key == "message" and isinstance(value, str):
        return value.replace(f"{root}{os.sep}", "")
    if isinstance(value, dict) and key not in ("components", "vars", "materials"):
        # A clip may have any name, even that of a field.
        return {name: _relative(each, root, "" if key == "clips" else name) for name, each in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_relative(each, root) for each in value]
    return value
