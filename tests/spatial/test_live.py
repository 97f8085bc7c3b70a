"""A 3D game in mid-play is swapped for an edit of itself, and rewound."""

import json

import pytest
from pytest import approx

from gamekiln.engine import layout
from gamekiln.engine.imported import source_of
from gamekiln.engine.pack import patch_pack, read_pack
from tests.live.rewinding import DRIVER
from tests.spatial.test_components import ENTITIES
from tests.support.games import doit
from tests.support.spatial import Trial, drive, write_trials

OWN = """extends Component
## Drifts.

## Metres a second.
@export var wind: Vector3 = Vector3(0, 0, 1)

var _gusts: int = 0


func _tick(delta: float) -> void:
	_gusts += World.rng.randi() % 2
	host.position += wind * delta * (_gusts % 3)
"""
YARD = """
yard = level.room("yard", (0, 0, 0), (16, 4, 16), roof=False)
level.spawn((0, 0, 0))
level.wall((-8, 0, -3), (8, 0, -3)).door("front")
level.place("Key", (0, 0, -1.5))
level.place("Post", (0, 0, -5))
level.place("Pot", (3, 0, 3))
level.place("Guard", (-4, 0, 4))
level.place("Brute", (7, 0, 7))
level.place("Bat", (-7, 2, 7))
level.place("Nest", (4, 0, 5))
level.place("Golem", (-5, 0, 0))
level.place("Lift", (3, 0.2, 0))
level.place("Leaf", (1, 1, 1))
"""
CAST = ENTITIES | {
    "Lift": {"body": "static", "components": {"MovingPlatform": {}}},
    "Leaf": {"body": "area", "shape": "ball", "components": {"Blown": {"wind": [0, 0.5, 0]}}},
}
STEPS = """
	Game.new_run()
	hold(["up"], 60)
	hold([], 10)
	seen.before = Game.state().player
	seen.leaf = World.all("Leaf")[0].position.y
	swap("walled")
	seen.after = Game.state().player
	seen.kept = [World.doors[0].is_open, World.count("Key"), World.respawn_point.z, GameState.items]
	hold(["up"], 30)
	seen.later = Game.state().player
"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    (folder / "components").mkdir()
    (folder / "components" / "blown.gd").write_text(OWN, encoding="utf-8")

    def built(script):
        doit(write_trials(folder, CAST, {"yard": Trial(script, "")}), "web")
        return read_pack((folder / "build" / "web" / "index.pck").read_bytes())

    edited, first = built(YARD + "level.box((0, 0, -7.5), (4, 3, 1))"), built(YARD)
    changed = {path: data for path, data in edited.items() if first.get(path) != data}
    (folder / "patch.pck").write_bytes(patch_pack(changed, []))
    patch = {"patch": str(folder / "patch.pck"), "resources": sorted({layout.res(source_of(each)) for each in changed})}
    drivers = (DRIVER % (json.dumps({"walled": patch}), steps) for steps in (STEPS, "\ttry_moments(500, 5)"))
    (swapped,), (rewound,) = (drive(folder, driver, extras=["live"]) for driver in drivers)
    return swapped | rewound


def test_play_from_any_moment_goes_as_it_went(seen):
    assert seen["strays"] == [] and seen["compared"] > 500


def test_a_swap_keeps_the_player_the_door_and_the_pocket_and_brings_the_new_wall(seen):
    assert seen["after"] == approx(seen["before"], abs=0.01) and seen["before"]["z"] < -5.5
    assert seen["kept"] == [True, 0, -5, {"key": 1}]
    assert seen["later"]["z"] == approx(-7 + 0.35, abs=0.01)


def test_a_game_has_components_of_its_own_with_points_as_parameters(seen):
    assert 1.2 < seen["leaf"] < 2.2
