#!/usr/bin/env python3
"""Runs doit in this checkout's own .venv, which it makes on first use. On Windows: py do"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parent
VENV = TOP / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "gamekiln-installed"
DEVELOPER_TASKS = ("test", "lint", "bench", "llama", "blender")


def install(extras: str) -> None:
    wanted = hashlib.sha256((TOP / "pyproject.toml").read_bytes() + os.fsencode(TOP)).hexdigest()
    if STAMP.is_file() and STAMP.read_text(encoding="utf-8") in (wanted + extras, wanted + "[dev]"):
        return
    print("Installing Gamekiln into .venv (only this once) ...", file=sys.stderr, flush=True)
    subprocess.run([sys.executable, "-m", "venv", str(VENV)], check=True)
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", "." + extras], cwd=TOP, check=True)
    # pip leaves an editable install uncompiled, and where PYTHONDONTWRITEBYTECODE is set it would stay so.
    subprocess.run([str(BIN / "python"), "-m", "compileall", "-q", "pipeline"], cwd=TOP, check=True)
    STAMP.write_text(wanted + extras, encoding="utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Gamekiln needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        install("[dev]" if any(word.startswith(DEVELOPER_TASKS) for word in arguments) else "")
    except subprocess.CalledProcessError:
        sys.exit("The install failed, for the reason above. Put that right and run this again.")
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    if not Path("dodo.py").is_file():  # Run from a game's folder, it builds that game.
        os.chdir(TOP)
    command = [str(BIN / "python"), "-m", "doit", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Ctrl-C reaches doit too, which is left to finish. A handler, since doit would inherit SIG_IGN.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
