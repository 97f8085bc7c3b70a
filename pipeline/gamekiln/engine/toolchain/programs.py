"""Runs a package manager on a source's behalf."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from gamekiln.engine.toolchain.home import UnavailableError

_LIMIT_SECONDS = 3600


def run(program: str, arguments: Sequence[str], folder: Path, waiting: Callable[[str], None] | None = None) -> str:
    """What the program printed. While it runs, `waiting` is told several times a second what it has printed so far."""
    if not (path := shutil.which(program)):
        raise UnavailableError(f"{program} is not installed")
    with tempfile.TemporaryDirectory(prefix="gamekiln-", ignore_cleanup_errors=True) as logs:
        output, errors = Path(logs, "output"), Path(logs, "errors")
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            environment = os.environ | {"LC_ALL": "C.UTF-8"}
            process = subprocess.Popen(
                [path, *arguments], cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
            )
        deadline = time.monotonic() + _LIMIT_SECONDS
        try:
            while not _ended(process):
                if time.monotonic() > deadline:
                    raise UnavailableError(f"{program} did not finish within an hour")
                if waiting:
                    waiting(_text(output))
        finally:
            process.kill()
            process.wait()
        if process.returncode:
            last_words = [line.strip() for line in _text(errors).splitlines() if line.strip()][:3]
            raise UnavailableError(f"{program} failed: {' / '.join(last_words) or f'exit code {process.returncode}'}")
        return _text(output)


def _ended(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(0.2)
    except subprocess.TimeoutExpired:
        return False
    return True


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
