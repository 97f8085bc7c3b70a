"""What plays a 3D level again, and what the playtest makes of its runs."""

import io
import json
import math

import numpy as np
import pytest
from PIL import Image

from gamekiln.kits.spatial.playtest.heatmap import storeys
from gamekiln.playtest.bots.heatmap import ROUTE_COLORS
from gamekiln.playtest.own_wins import Ruler
from gamekiln.playtest.replay import Carried
from gamekiln.playtest.trail import Mark
from tests.spatial.courses import area, foe, resolved
from tests.support.games import doit, write_game
from tests.support.packs import write_files

SCRIPT = """from gamekiln.generators.level3d import Level


def generate():
    level = Level()
    level.slab((0, 0, 0), (16, 20), "grass")
    level.spawn((0, 0, 8))
    level.place("Key", (4, 0, 6))
    level.place("Slime", (-6, 0, 8))
    hall = level.room("hall", (0, 0, -3), (8, 3, 6))
    hall.south.door(key="key")
    hall.place("Flag", (0, 0, -1))
    hall.place("Gem", (0, 9, 0))
    return level
"""


def graph(**entities):
    cast = {
        "Knight": {"components": {"PlayerInput": {}, "Movement": {}, "Health": {}, "Hurtbox": {}}},
        "Slime": foe(Hitbox={}) | {"size": [1, 1, 1]},
        "Key": area(Collectible={"kind": "key"}) | {"size": [1, 1, 1]},
        "Gem": area(Collectible={}),
        "Flag": area(TriggerZone={}),
    }
    return {
        "name": "Hall",
        "genre": "3d",
        "settings": {"music": "none"},
        "entities": {name: each | entities.get(name, {}) for name, each in cast.items()},
        "levels": [{"name": "hall", "script": "course.py"}],
        "rules": [{"on": "Flag.triggered", "do": "next_level()"}],
    }


def key_of(folder, old="", new="", **entities):
    assert old in SCRIPT
    tester = resolved(graph(**entities), folder, SCRIPT.replace(old, new))
    return tester.play_slice(tester.game.levels[0])


@pytest.fixture(scope="module")
def first_key(tmp_path_factory):
    return key_of(tmp_path_factory.mktemp("key"))


def test_what_is_only_shown_plays_no_level_again(tmp_path, first_key):
    dressed = (
        '"sand")\n    level.decor((1, 0, 1), (1, 1, 1))\n    level.lamp((0, 2, 0))\n    level.model("tree", (5, 0, 2))'
    )
    looks = {"Key": {"model": "star"}, "Slime": {"model": {"color": "#ff0000"}}}
    assert key_of(tmp_path, '"grass")', dressed, **looks) == first_key


@pytest.mark.parametrize(
    "change",
    [
        {"old": "(16, 20)", "new": "(16, 21)"},
        {"old": 'key="key"', "new": ""},
        {"old": "(4, 0, 6)", "new": "(4, 0, 6.1)"},
        {"Slime": {"model": "beetle"}},
        {"Key": {"size": [1, 2, 1]}},
    ],
    ids=["collider", "door", "place", "model that can be hit", "size"],
)
def test_what_changes_play_does(tmp_path, first_key, change):
    assert key_of(tmp_path, **change) != first_key


def test_any_model_counts_where_a_component_of_the_games_own_could_cast_at_it(tmp_path):
    write_files(tmp_path, {"components/probe.gd": "extends Component\n## Asks the pose.\n"})
    probing = {"components": {"Collectible": {"kind": "key"}, "Probe": {}}}
    assert key_of(tmp_path, Key=probing) != key_of(tmp_path, Key=probing | {"model": "star"})


def test_a_door_notices_a_key_from_an_earlier_level_and_the_tuner_can_add_to_a_jump_in_metres(tmp_path):
    two = graph()
    two["levels"].append({"name": "again", "script": "course.py"})
    tester = resolved(two, tmp_path, SCRIPT)
    assert tester.may_need_carried(tester.game.levels[1])
    assert tester.noticed_start(tester.game.levels[1], Carried(items={"key": 1, "coin": 2})).items == {"key": 1}
    (jump,) = (knob for knob in tester.knobs([]).every if knob.kind == "jump")
    assert jump.original < jump.turned(jump.original, 1) < jump.turned(jump.original, 9) <= jump.original * 1.091


def test_the_game_is_proved_its_routes_are_drawn_under_the_roof_and_checks_can_ask_the_bots(tmp_path):
    checks = {"key": {"reachable": ["Key", "Door"], "won_within": 20}, "gem": {"reachable": "Gem"}}
    files = {f"checks/{name}.json": json.dumps(check) for name, check in checks.items()}
    folder = write_game(tmp_path, graph(), files | {"course.py": SCRIPT})
    said = doit(folder, "playtest", "--runs", "1", "check", fails=True)
    assert "it is undecided whether Gem in the level hall can be reached" in said
    assert "checks/key.json" not in said
    report = json.loads((folder / "build/playtest/report.json").read_bytes())
    assert report["winnable"] is True
    assert {(x["entity"], x["x"], x["y"], x["z"]) for run in report["levels"][0]["runs"] for x in run["pickups"]} == {
        ("Key", 4, 0, 6)
    }
    picture = np.asarray(Image.open(io.BytesIO((folder / "build/playtest/heatmap.png").read_bytes())).convert("RGB"))
    rows = np.flatnonzero((picture[150:] == ROUTE_COLORS["expert"]).all(axis=2).any(axis=1))
    assert len(rows) == pytest.approx(12 * 40, abs=40)  # From the start to the flag, at 40 pixels a metre.


def test_each_storey_that_was_walked_gets_a_picture():
    floors = [{"min": [0, y, 0], "max": [10, y + 0.3, 10]} for y in (3, 6)]
    lintel = {"min": [20, 2, 4.9], "max": [21, 3, 5.1]}

    def walked(x, *heights):
        return np.array([(x, y, z / 10) for y in heights for z in range(100)])

    assert storeys(floors, walked(5, 0)) == [2.95]
    assert storeys(floors, walked(5, 0, 3.3, 6.3)) == [2.95, 5.95, math.inf]
    assert storeys([*floors, lintel], walked(20.5, 0)) == [math.inf]


def test_a_recording_goes_astray_in_metres():
    ruler, before, after = Ruler(32, has_map=False), Mark(9, 64, -96), Mark(9, 64, -104)
    assert (ruler.offset(before, after), ruler.place(before)) == ("0.25 m north of", "at x 2.0, z -3.0")
