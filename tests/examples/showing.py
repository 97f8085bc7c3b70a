"""Playing a game that has been built."""

import json

from gamekiln.graph.model import Game
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.engine_run import PATIENCE, play
from gamekiln.system.files import Files
from tests.support.packs import godot

SCRIPTED_RUN = "--driver=res://addons/gamekiln/runtime/scripted_run.gd"
ENDING = 90
"""Ticks after the last input, in which the closing screen is shown."""


def plan_of(folder):
    game = Game.model_validate_json((folder / "build/graph.json").read_bytes())
    return kit_of(game).playtester(game, Files(folder)).plan()


def shown_to_the_end(pack, segments, scratch):
    """Plays a bot's inputs with the presentation, which smoke and the bots leave out. Gives the last state."""
    frames = [frame for segment in segments for frame, count in segment.inputs for _ in range(count)]
    inputs = scratch / "inputs.json"
    inputs.write_text(json.dumps(frames, default=lambda frame: frame.model_dump()), encoding="utf-8")
    options = [SCRIPTED_RUN, "--present", f"--inputs={inputs}", f"--ticks={len(frames) + ENDING}"]
    shown = play(pack, godot(), options, PATIENCE)
    assert shown.problem == ""
    return shown.reports[-1]["state"]
