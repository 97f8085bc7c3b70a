"""Spawn Point, the baseline, run as a program from a virtual environment of its own, on the same Godot."""

import json
import shlex
import shutil
import subprocess
import sys
import zipfile
from functools import cached_property
from pathlib import Path

from gamekiln.engine.toolchain import find_godot, find_web_runtime
from tests.bench.measure import medians, peak_mib, seconds
from tests.bench.subject import bench_graph

REQUIREMENT = "spawnpoint-studio==0.7.0"
_VENV = Path(sys.prefix) / "tools" / "peer"
_PAGE = '<!doctype html>$GODOT_HEAD_INCLUDE<script src="$GODOT_URL"></script>$GODOT_CONFIG'


class Peer:
    def __init__(self, folder):
        self.folder = folder / "peer"
        self.program = _VENV / "bin" / "spawnpoint"

    @cached_property
    def build_and_share(self):
        """Seconds for a first build and its export."""
        return medians(3, lambda: self._both(seconds, sum))[0]

    @cached_property
    def rebuild_and_share(self):
        """Seconds for the same after an edit, with its earlier output in place."""
        self._both(seconds, sum)
        return medians(3, lambda: self._both(seconds, sum, fresh=False))[0]

    @cached_property
    def peak_mib(self):
        return self._both(peak_mib, max)

    @cached_property
    def playtest(self):
        """Seconds for three runs of each of its three bots."""
        self._step(seconds, "build", "game.json")
        return medians(3, lambda: self._step(seconds, "playtest", self._project(), "--runs", "3"))[0]

    def _both(self, measure, combine, fresh=True):
        if fresh:
            shutil.rmtree(self.folder / "out", ignore_errors=True)
        return combine([self._step(measure, "build", "game.json"), self._step(measure, "share", self._project())])

    def _project(self):
        return next(path.parent for path in self.folder.glob("out/*/project.godot"))

    def _step(self, measure, *arguments):
        return measure([self.program, *arguments], self.folder, self._environment)

    @cached_property
    def _environment(self):
        if not self.program.exists():
            subprocess.run([sys.executable, "-m", "venv", _VENV], check=True)
            subprocess.run([_VENV / "bin" / "pip", "install", "--quiet", REQUIREMENT], check=True)
        godot = find_godot()
        templates = (
            self.folder / ".local/share/godot/export_templates" / (godot.version.partition(".stable")[0] + ".stable")
        )
        templates.mkdir(parents=True)
        with zipfile.ZipFile(templates / "web_nothreads_release.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, path in find_web_runtime().files.items():
                archive.write(path, name.replace("index", "godot"))
            for name in ("godot.html", "godot.service.worker.js", "godot.offline.html"):
                archive.writestr(name, _PAGE if name == "godot.html" else "")
        launcher = self.folder / "godot"
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join(godot.command)} "$@"\n', encoding="utf-8")
        launcher.chmod(0o755)
        (self.folder / "game.json").write_text(json.dumps(bench_graph()), encoding="utf-8")
        return {
            "GODOT_BIN": str(launcher),
            "HOME": str(self.folder),
            "XDG_DATA_HOME": str(self.folder / ".local/share"),
        }
