"""Bots on a real Dask scheduler with two workers, all on loopback."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client

from gamekiln.playtest.executors import DaskExecutor, connect
from gamekiln.playtest.jobs import Job
from gamekiln.playtest.runs import Plan
from gamekiln.system.errors import GamekilnError
from tests.engine.toolchain.stand_ins import put_program
from tests.support.decks import duel
from tests.support.games import snapshot, write_game
from tests.support.playtests import CountedGodot, run_stage

QUIET = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
EMPTY_JOB = Job(pack_hash="", plan=Plan(kit="action", levels={}), attempts=())


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes, self.engines = folder, [], []
        self.start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        while not (folder / "scheduler.json").exists() or not (folder / "scheduler.json").read_bytes():
            assert self.processes[0].poll() is None
            time.sleep(0.05)
        self.address = json.loads((folder / "scheduler.json").read_bytes())["address"]
        for name in ("first", "second"):
            (home := folder / name).mkdir()
            self.engines.append(CountedGodot(home))
            own = {"GODOT_BIN": self.engines[-1].program, "TMPDIR": str(home)}
            self.start("worker", self.address, "--nthreads", "1", "--no-nanny", env=own)
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)

    def start(self, role, *arguments, env=None):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *QUIET]
        options = {"cwd": self.folder, "env": os.environ | (env or {}), "stderr": subprocess.DEVNULL}
        self.processes.append(psutil.Popen(command, **options))

    def kill_the_next_worker_to_start_an_engine(self):
        """The engine's own script does it, so the worker dies holding a job, whichever one is given a job first."""
        for engine, worker in zip(self.engines, self.processes[1:], strict=True):
            mark = shlex.quote(str(self.folder / "killed"))  # Only one `ln` can succeed.
            kill = f'[ "$1" != --version ] && ln -s {worker.pid} {mark} 2>/dev/null && kill -9 {worker.pid} && exit'
            script = Path(engine.program)
            put_program(script, script.read_bytes().replace(b"\n", f"\n{kill}\n".encode(), 1))

    def killed_worker(self):
        return next(each for each in self.processes if str(each.pid) == os.readlink(self.folder / "killed"))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    started = Cluster.__new__(Cluster)
    try:
        started.__init__(tmp_path_factory.mktemp("cluster"))
        yield started
    finally:
        for process in started.processes:
            if process.poll() is None:
                process.kill()
            process.wait()


def test_a_worker_with_another_engine_is_refused(cluster):
    with connect(cluster.address, "4.99.stable", 30) as executor, pytest.raises(GamekilnError, match=r"Godot 4\.99"):
        list(executor.run([EMPTY_JOB], b"", lambda: False))


def test_a_deckbuilders_trials_are_shared_out_too(cluster, tmp_path):
    graph = duel(cards=[{"name": "jab", "do": "damage(9)"}]) | {"balance_runs": 8}
    local, remote = (write_game(tmp_path / name, graph) for name in "ab")
    run_stage(local)
    run_stage(remote, scheduler=cluster.address)
    assert snapshot(remote, "playtest") == snapshot(local, "playtest")
    assert json.loads((remote / "build/playtest/report.json").read_bytes())["levels"][0]["trials"] == 8


def test_the_report_equals_the_local_one_also_when_a_worker_is_killed(cluster, tmp_path, monkeypatch):
    local, remote, disturbed = (write_game(tmp_path / name) for name in "abc")
    run_stage(local)
    here = CountedGodot(tmp_path)
    monkeypatch.setenv("GODOT_BIN", here.program)

    before = sum(len(each.starts) for each in cluster.engines)
    run_stage(remote, scheduler=cluster.address)
    assert snapshot(remote, "playtest") == snapshot(local, "playtest")
    assert sum(len(each.starts) for each in cluster.engines) == before + 2
    assert not any("bots" in line for line in here.starts)

    monkeypatch.setenv("GAMEKILN_DASK_SCHEDULER", cluster.address)
    cluster.kill_the_next_worker_to_start_an_engine()
    run_stage(disturbed)
    assert cluster.killed_worker().wait() == -signal.SIGKILL
    assert snapshot(disturbed, "playtest") == snapshot(local, "playtest")

    next(each for each in cluster.processes[1:] if each is not cluster.killed_worker()).kill()
    with Client(cluster.address, set_as_default=False) as client, pytest.raises(GamekilnError, match="no workers"):
        list(DaskExecutor(client, cluster.address, "", patience=0).run([EMPTY_JOB], b"", lambda: False))


def test_a_scheduler_that_is_down_is_named(tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = run_stage(write_game(tmp_path), ok=False, scheduler=address, timeout=1.0)
    assert f"{address} cannot be reached" in result.diagnostics[0].message
