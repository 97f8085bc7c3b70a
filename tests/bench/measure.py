"""Timing and weighing of whole commands, and the form of a result."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

import psutil

DOIT = [sys.executable, "-m", "doit"]


class Figure(NamedTuple):
    name: str
    measured: str
    goal: str
    met: bool


def at_least(name, value, goal, detail="", unit="x"):
    return Figure(name, f"{value:.1f}{unit} ({detail})", f">= {goal}{unit}", value >= goal)


def at_most(name, value, goal, detail="", unit="x"):
    return Figure(name, f"{value:.2f}{unit} ({detail})", f"<= {goal}{unit}", value <= goal)


def seconds(command, folder, env=None):
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=os.environ | (env or {}), capture_output=True, text=True)
    elapsed = time.perf_counter() - started
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return elapsed


def peak_mib(command, folder, env=None):
    """The most memory that the command and its children held together. Sampling slows it, so it is not timed."""
    peak = 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, cwd=folder, env=os.environ | (env or {}), **quiet) as process:
        while process.poll() is None:
            try:
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            except psutil.Error:
                continue
            time.sleep(0.005)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return peak / 2**20


def medians(runs, *measures):
    """Takes the measures in turn, so that a busy moment falls on all of them alike."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [statistics.median(values) for values in zip(*rounds, strict=True)]


def bare_doit(folder):
    """A measure of doit with one trivial task that is up to date."""
    folder.mkdir(exist_ok=True)
    (folder / "dodo.py").write_text(
        "def task_one():\n    return {'actions': None, 'uptodate': [True]}\n", encoding="utf-8"
    )
    return lambda: seconds(DOIT, folder)
