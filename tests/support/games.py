"""Game folders, and the real `doit` and `gamekiln` commands run in them."""

import json
import os
import subprocess
import sys
from pathlib import Path

from gamekiln.design.scaffold import DODO
from tests.support.packs import small_graph, write_files

__all__ = ["doit", "drawn_graph", "gamekiln", "ran", "small_graph", "snapshot", "start_doit", "write_game"]

_GAMEKILN = "from gamekiln.cli.main import main; main(prog_name='gamekiln')"


def drawn_graph():
    """`small_graph` with two generated sprites."""
    graph = small_graph()
    for name, kind in (("Player", "hero"), ("Coin", "coin")):
        del graph["entities"][name]["shape"]
        graph["entities"][name]["sprite"] = {"generate": {"kind": kind, "color": "#e0a030"}}
    return graph


def write_game(folder, graph=None, files=None):
    sources = {"dodo.py": DODO, "graph.json": json.dumps(graph or small_graph(), indent=2)}
    return write_files(Path(folder), sources | (files or {}))


def start_doit(folder, *arguments, env=None, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "errors": "replace"}
    command = [sys.executable, "-m", "doit", *arguments]
    return subprocess.Popen(command, cwd=folder, env=os.environ | (env or {}), **pipes | options)


def doit(folder, *arguments, fails=False, env=None, **options):
    """What it printed."""
    with start_doit(folder, *arguments, env=env, **options) as process:
        output = process.communicate()[0]
    assert (process.returncode != 0) == fails, output
    assert "Traceback" not in output, output
    return output


def ran(folder, *arguments, **options):
    """The tasks that doit ran, by its own JSON report."""
    report = json.loads(doit(folder, "-r", "json", *arguments, stderr=subprocess.DEVNULL, **options))
    return {task["name"] for task in report["tasks"] if task["result"] == "success"}


def gamekiln(folder, *arguments, fails=False, env=None):
    command = [sys.executable, "-c", _GAMEKILN, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=os.environ | (env or {}), capture_output=True, encoding="utf-8")
    assert (done.returncode != 0) == fails, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def snapshot(folder, *places):
    """The bytes of every file that a build made in these folders of build/."""
    paths = (path for place in places or ("assets", "godot", "web") for path in (folder / "build" / place).rglob("*"))
    return {path.relative_to(folder / "build").as_posix(): path.read_bytes() for path in paths if path.is_file()}
