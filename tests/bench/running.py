"""A scripted run of 600 ticks, against an engine that only starts on the same pack and quits."""

import json
import shutil
import sys
import time
from pathlib import Path

from gamekiln.engine.toolchain import find_godot
from gamekiln.tasks.running import GameRunner
from tests.bench.measure import DOIT, at_most, medians, seconds
from tests.bench.subject import bench_graph
from tests.support.agent import agent_in

INPUT = "right:40 right+jump:20 left:40 wait:50 " * 4
RUNS = 9


def built_game(folder):
    game = folder / "game"
    game.mkdir()
    (game / "graph.json").write_text(json.dumps(bench_graph()), encoding="utf-8")
    (game / "dodo.py").write_text("from gamekiln.dodo import *\n", encoding="utf-8")
    seconds(DOIT, game)
    return game


def bare_start(game):
    """A measure of Godot loading the game's pack, running one frame and quitting."""
    command = [*find_godot().command, "--headless", "--main-pack", str(game / "build/web/index.pck"), "--quit"]
    home = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(game.parent / "home"))
    return lambda: seconds(command, game, home)


def against_bare(name, ours, bare, goal):
    return at_most(f"{name}, against a bare start", ours / bare, goal, f"{ours * 1000:.0f} ms, {bare * 1000:.0f} ms")


def scripted_runs(folder, peer):
    game = built_game(folder)
    program = shutil.which("gamekiln", path=Path(sys.executable).parent)
    command = [program, "run", ".", "--input", INPUT, "--json"]
    ours, bare = medians(RUNS, lambda: seconds(command, game), bare_start(game))
    yield against_bare("gamekiln run of 600 ticks", ours, bare, 1.5)

    def warm():
        started = time.perf_counter()
        state = agent.call("run", input=INPUT)
        assert state["tick"] == 600
        return time.perf_counter() - started

    with agent_in(game) as agent:
        warm()
        ours, bare = medians(RUNS, warm, bare_start(game))
    yield against_bare("the same through a warm MCP server", ours, bare, 0.2)


def screenshots(folder, peer):
    game = built_game(folder)
    program = shutil.which("gamekiln", path=Path(sys.executable).parent)
    command = [program, "run", ".", "--input", INPUT, "--screenshot", "build/shot.png"]
    ours, bare = medians(RUNS, lambda: seconds(command, game), bare_start(game))
    yield against_bare("gamekiln run of 600 ticks with a screenshot", ours, bare, 3)

    def warm():
        started = time.perf_counter()
        assert runner.run(words=INPUT, screenshot=True).png
        return time.perf_counter() - started

    with GameRunner(game) as runner:
        warm()
        ours, bare = medians(RUNS, warm, bare_start(game))
    yield against_bare("the same in a warm process", ours, bare, 1)
