"""The audit's march and the engine's own movement, over the same obstacles."""

from gamekiln.generators.layout import Layout
from gamekiln.generators.level3d import Level
from gamekiln.kits.registry import kits
from gamekiln.kits.spatial.audit.march import March, Walker
from gamekiln.kits.spatial.audit.rays import Space
from gamekiln.kits.spatial.level.colliders import Colliders
from tests.support.spatial import Trial, play_trials

HERO = {"Hero": {"shape": "capsule", "components": {"PlayerInput": {}, "Movement": {}}}}
MOVEMENT = {"fall_gravity_multiplier": 1.4, "apex_gravity_multiplier": 0.6, "apex_threshold": 1.5}
START = "level.slab((0, 0, 0), (9, 6))\nlevel.spawn()\n"
FLOOR = START + "level.slab((0, 0, -13), (9, 20))\n"
RUN, LEAP = "up:150", "up:36 up+jump:60 up:54"
# Each is tried just within what the player can do, and just beyond.
COURSES = {
    "step": (FLOOR + "level.box((0, 0, -6), (9, {}, 2))", RUN, 0.39, 0.42),
    "slope": (FLOOR + "level.ramp((0, 0, -3), (0, {}, -5), 9)", RUN, 2.05, 2.15),
    "beam": (FLOOR + "level.box((0, {}, -6), (9, 1, 2))", RUN, 1.62, 1.58),
    "slot": (FLOOR + "level.wall((-4, 0, -5), (4, 0, -5)).opening(0, {})", RUN, 0.72, 0.68),
    "crack": (START + "level.slab((0, 0, -13 - {}), (9, 20))", RUN, 1.0, 1.8),
    "drop": (START + "level.slab((0, -3, -13 - {}), (9, 20))", RUN, 2.8, 3.6),
    "leap": (START + "level.slab((0, 0, -13 - {}), (9, 20))", LEAP, 4.6, 5.6),
    "ledge": (START + "level.slab((0, {}, -14), (9, 20), thickness=9)", LEAP, 1.95, 2.25),
}


def arrives(script, jumps, gravity):
    exec(script, {"level": (level := Level())})
    space = Space(Colliders([part for part in Layout.model_validate(level._data()).parts if part.solid]))
    walker = Walker.of((0.7, 1.6, 0.7), gravity, MOVEMENT)
    return March(space, walker, (0, 0, 0), (0, 0, -11), -10).run(jumps, any_height=True) is None


def test_they_agree_on_both_sides_of_every_limit(tmp_path):
    cases = {
        f"{name}_{verdict}": (script.replace("{}", str(value)), words)
        for name, (script, words, *values) in COURSES.items()
        for verdict, value in zip(("yes", "no"), values, strict=True)
    }
    played = play_trials(tmp_path, HERO, {name: Trial(*case) for name, case in cases.items()})
    gravity = kits()["spatial"].genres["3d"].gravity
    expected = {name: name.endswith("yes") for name in cases}
    assert {name: any(z < -11 and stands for _, _, z, stands in each.path) for name, each in played.items()} == expected
    assert {name: arrives(script, words == LEAP, gravity) for name, (script, words) in cases.items()} == expected
