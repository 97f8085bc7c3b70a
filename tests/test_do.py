"""The `do` script as it runs on Windows, where it cannot hand its process over to doit."""

import os
import signal
import subprocess
import sys
from pathlib import Path

AS_ON_WINDOWS = """
import os, pathlib, runpy, sys, types
script = runpy.run_path(sys.argv[1])["main"].__globals__
script["os"] = types.SimpleNamespace(**vars(os) | {"name": "nt"})
script["install"], script["BIN"] = lambda extras: None, pathlib.Path(sys.executable).parent
sys.exit(script["main"](["watch"]))
"""
DODO = """
import sys
def watch():
    try:
        print("watching", flush=True)
        sys.stdin.readline()
    except KeyboardInterrupt:
        print("stopping", flush=True)
        print(sys.stdin.readline(), end="")
def task_watch():
    return {"actions": [watch], "verbosity": 2}
"""


def test_ctrl_c_is_left_to_doit(tmp_path):
    (tmp_path / "dodo.py").write_text(DODO, encoding="utf-8")
    command = [sys.executable, "-c", AS_ON_WINDOWS, Path(__file__).parents[1] / "do"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, text=True, start_new_session=True, **pipes) as run:
        assert "watching\n" in iter(run.stdout.readline, "")
        os.killpg(run.pid, signal.SIGINT)
        assert run.stdout.readline() == "stopping\n"
        assert (*run.communicate("tidied up\n"), run.returncode) == ("tidied up\n", "", 0)
