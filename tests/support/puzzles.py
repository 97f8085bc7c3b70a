"""Puzzles for tests, and the board kit's model run by itself in the real engine."""

import json
import tempfile
from pathlib import Path

from gamekiln.engine.addon import class_cache
from gamekiln.engine.process import run_godot
from gamekiln.engine.toolchain import find_godot
from gamekiln.system.bundled import ADDON

PUSH = {"find": "moving Player | Crate", "replace": "moving Player | moving Crate"}
SOKOBAN = {
    "name": "Crates",
    "genre": "puzzle",
    "entities": {"Player": {}, "Crate": {}, "Goal": {"layer": "floor"}},
    "legend": {"@": "Player", "$": "Crate", ".": "Goal", "*": ["Goal", "Crate"], "+": ["Goal", "Player"]},
    "patterns": [PUSH],
    "win": "every Goal has a Crate",
}
MOVES = {"u": "up", "d": "down", "l": "left", "r": "right", "x": "interact", "z": "undo", "c": "click(1,1)"}


def case(game, level=0, **what):
    """`moves` to play, or a `budget` to solve within."""
    chosen = game.levels[level]
    things = [[each.entity, each.column, each.row] for each in chosen.placements]
    return {"puzzle": game.own["puzzle"], "rows": chosen.rows, "things": things, **what}


def run_cases(cases, timeout=120):
    """All in one start of the engine."""
    kit = ADDON / "kits" / "board"
    scripts = [*(kit / "model").glob("*.gd"), *(kit / "puzzle").glob("*.gd"), ADDON.parents[1] / "tests/board/run.gd"]
    files = {path.name: path.read_bytes() for path in scripts}
    files[".godot/global_script_class_cache.cfg"] = class_cache(files)
    files["project.godot"] = b"config_version=5\n[debug]\ngdscript/warnings/untyped_declaration=2\n"
    files["cases.json"] = json.dumps(cases).encode()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, content in files.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(content)
        arguments = ["--path", name, "--quit-after", "1", "--script", "run.gd", "--", "cases.json", "results.json"]
        log = run_godot(find_godot().command, arguments, timeout=timeout).log
        assert "ERROR" not in log and (folder / "results.json").exists(), log[:3000]
        return json.loads((folder / "results.json").read_bytes())
