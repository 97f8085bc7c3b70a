"""Small games for the tasks that run bots, and a count of the engines that those tasks start."""

import json
import shlex

from gamekiln.engine.toolchain import find_godot
from gamekiln.tasks.session import Session
from tests.support.games import drawn_graph, write_game


def two_levels():
    graph = drawn_graph()
    level = graph.pop("level")
    graph["legend"] = level["legend"]
    graph["levels"] = [{"name": name, "map": list(level["map"])} for name in ("one", "two")]
    graph["rules"] = [{"on": "Exit.triggered", "do": "next_level()"}]
    return graph


def sealed(graph):
    """With a wall before the last exit, which the audit is sure of."""
    level = graph.get("level") or graph["levels"][-1]
    level["map"] = ["........####", "........#..#", "........#..#", ".P...c..#.E#", "############"]
    return graph


def edit_graph(folder, change):
    graph = json.loads((folder / "graph.json").read_text(encoding="utf-8"))
    change(graph)
    write_game(folder, graph)


def read_report(folder):
    return json.loads((folder / "build/playtest/report.json").read_bytes())


def run_stage(folder, stage="playtest", ok=True, **options):
    result = Session(folder).run([stage], options={"runs": 1} | options)
    assert result.ok == ok, result.diagnostics
    return result


def tasks_of(result, stage="playtest"):
    return {outcome.task: outcome.status for outcome in result.ran if outcome.stage == stage}


class CountedGodot:
    """The real engine behind a script that notes each start. Give `program` as GODOT_BIN."""

    def __init__(self, folder):
        self._log, program = folder / "starts.log", folder / "godot"
        self._log.touch()
        note = f'[ "$1" = --version ] || echo "$*" >> {shlex.quote(str(self._log))}'
        program.write_text(f'#!/bin/sh\n{note}\nexec {shlex.join(find_godot().command)} "$@"\n', encoding="utf-8")
        program.chmod(0o755)
        self.program = str(program)

    @property
    def starts(self):
        return self._log.read_text(encoding="utf-8").splitlines()
