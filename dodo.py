"""This repository is a workspace: `./do` builds every game under games/. Below are the tasks for Gamekiln itself."""

import subprocess
import sys

from gamekiln.dodo import *


def _python(*arguments):
    return [sys.executable, "-m", *arguments]


def _run(command, arguments):
    return subprocess.run([*command, *arguments], check=False).returncode == 0


def _with_arguments(*command):
    """A task that hands the rest of its command line on."""
    return {"actions": [(_run, [command])], "pos_arg": "arguments", "io": {"capture": False}}


def task_lint():
    """ruff, mypy and gdlint"""
    yield {
        "name": "ruff",
        "actions": [_python("ruff", "check", ".", "do"), _python("ruff", "format", "--check", ".", "do")],
    }
    yield {"name": "mypy", "actions": [_python("mypy")]}
    yield {"name": "gdlint", "actions": [_python("gdtoolkit.linter", "godot", "games", "examples")]}


def task_test():
    """the tests, after fetching whatever they need; `./do test PATH` runs some"""
    return _with_arguments(*_python("tests.support.provide"))


def task_bench():
    """the benchmarks; `./do bench NAME` runs one"""
    return _with_arguments(*_python("tests.bench"))


def task_blender():
    """the test against the real Blender, after fetching it"""
    return _with_arguments(*_python("pytest", "-q", "tests/levels3d/real_blender.py"))


def task_llama():
    """the test against a real llama.cpp server and model, after fetching both"""
    return _with_arguments(*_python("pytest", "-q", "tests/design/llama/real_model.py"))
