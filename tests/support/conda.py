"""Programs that only the tests need, installed from conda-forge into the virtual environment."""

import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

TOOLS = Path(sys.prefix) / "tools"


def program(name, package):
    """The program's path: on PATH, or else installed on first use."""
    prefix = TOOLS / name
    if found := shutil.which(name):
        return found
    TOOLS.mkdir(exist_ok=True)
    with FileLock(TOOLS / ".lock"):
        if not (prefix / "installed").exists():
            installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
            if installer is None:
                raise RuntimeError(
                    f"the tests need {name}: put it on PATH, or install micromamba so that they can fetch it"
                )
            shutil.rmtree(prefix, ignore_errors=True)
            channel = ["--override-channels", "--channel", "conda-forge"]
            subprocess.run([installer, "create", "--yes", "--quiet", "--prefix", prefix, *channel, package], check=True)
            (prefix / "installed").touch()
    return shutil.which(name, path=prefix / "bin")


def seaweedfs():
    return program("weed", "seaweedfs")


def actionlint():
    return program("actionlint", "actionlint")
