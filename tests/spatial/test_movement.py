"""How a character moves in space, in the real engine."""

import random
from itertools import pairwise

import pytest
from pytest import approx

from tests.support.spatial import FLOOR, Trial, play_trials

ENTITIES = {
    "Hero": {"shape": "capsule", "components": {"PlayerInput": {}, "Movement": {}}},
    "Lift": {"body": "static", "shape": "box", "size": [3, 0.4, 3], "components": {"MovingPlatform": {"pause": 0.5}}},
    "Spring": {"body": "area", "shape": "box", "size": [1, 0.4, 1], "components": {"Spring": {}}},
    "Crate": {"body": "static", "shape": "box"},
}
LEDGE = "level.slab((0, 0, 0), (4, 4))\nlevel.slab((0, -9, 0), (60, 60))\nlevel.spawn((0, 0, 0))\n"
ALONE = "level.slab((0, -9, 0), (60, 60))\nlevel.spawn((0, 0, 0))\n"
JUMBLE = """
import random
dice = random.Random(SEED)
level.room("pen", (0, 0, 0), (12, 7, 12))
level.spawn((0, 4.5, 0))
for _ in range(7):
    x, z = dice.uniform(-5, 5), dice.uniform(-5, 5)
    level.box((x, dice.choice([0, 0, 1, 2]), z), [dice.uniform(0.2, 2.2) for _ in "xyz"], turn=dice.uniform(0, 90))
    level.rock((z, 0, x), [dice.uniform(0.6, 2.5) for _ in "xyz"])
level.cylinder((3, 0, -3), 2, 3, top=0)
level.place("Lift", (-3, 0.1, 3), MovingPlatform={"path": [[0, 3, 0], [5, 0, 0]], "pause": 0})
"""


def flailing(seed):
    dice = random.Random(seed)
    steps = (
        f"move({dice.randint(-8, 8) / 8},{dice.randint(-8, 8) / 8}){'+jump' * dice.randint(0, 1)}" for _ in range(80)
    )
    return " ".join(f"{step}:{dice.randint(5, 45)}" for step in steps)


def tuned(**values):
    return [{"on": "Game.ready", "do": [f"set_param(Hero.Movement.{key}, {value})" for key, value in values.items()]}]


TRIALS = {
    "run": Trial(FLOOR, "up:60 wait:20"),
    "slantwise": Trial(FLOOR, "up+right:60 wait:20"),
    "looking_east": Trial(FLOOR, "up+aim(0):60 right+aim(0):30 wait:20"),
    "full_jump": Trial(FLOOR, "wait:3 jump:60 wait:5"),
    "short_jump": Trial(FLOOR, "wait:3 jump:3 wait:60"),
    "just_late": Trial(LEDGE, "up:30 up+jump:20"),
    "too_late": Trial(LEDGE, "up:40 up+jump:20"),
    "just_early": Trial(FLOOR, "wait:3 jump:34 wait:1 jump:30"),
    "too_early": Trial(FLOOR, "wait:3 jump:24 wait:1 jump:40"),
    "twice": Trial(FLOOR, "wait:3 jump:20 wait:1 jump:20 wait:1 jump:60", tuned(air_jumps=1)),
    "dash": Trial(FLOOR, "wait:3 dash:1 wait:40", tuned(dash_speed=18)),
    "wall": Trial(FLOOR + "level.box((0, 0, -3), (40, 3, 0.05))", "up+right:120", tuned(max_speed=60)),
    "along_wall": Trial(FLOOR + "level.box((0, 0, -3), (40, 3, 1))", "up+right:120"),
    "wedge": Trial(FLOOR + "level.wall((-2, 0, 1), (0, 0, -6))\nlevel.wall((2, 0, 1), (0, 0, -6))", "up:120"),
    "ceiling": Trial(FLOOR + "level.box((0, 2.2, 0), (4, 1, 4))", "wait:3 jump:60"),
    "low_step": Trial(FLOOR + "level.box((0, 0, -4), (4, 0.4, 4))", "up:45"),
    "high_step": Trial(FLOOR + "level.box((0, 0, -4), (4, 0.5, 4))", "up:45"),
    "stairs": Trial(
        FLOOR + "level.stairs((0, 0, -2), (0, 3, -6))\nlevel.box((0, 0, -8), (4, 3, 4))", "up:80 wait:9 down:80"
    ),
    "on_slope": Trial(FLOOR + "level.ramp((0, 0, -1), (0, 5, -6), 4)", "up:35 wait:60"),
    "steep": Trial(FLOOR + "level.ramp((0, 0, -1), (0, 9, -6), 4)", "up:60 " + "up+jump:20 up:5 " * 8 + "wait:60"),
    "seams": Trial(
        "for z in range(20):\n    level.box((0, -1, -z), (3, 1, 1), turn=z % 2 * 180)\nlevel.spawn((0, 0, 0))", "up:150"
    ),
    "crate": Trial(FLOOR + "level.place('Crate', (0, 0, -3))", "up:60 up+jump:17 wait:40"),
    "ferry": Trial(ALONE + "level.place('Lift', (0, -0.4, 0), turn=90)", "wait:160"),
    "lift": Trial(ALONE + "level.place('Lift', (0, -0.4, 0), MovingPlatform={'path': [[0, 4, 0]]})", "wait:310"),
    "press": Trial(FLOOR + "level.place('Lift', (0, 3, 0), MovingPlatform={'path': [[0, -3, 0]]})", "wait:300"),
    "spring": Trial(FLOOR + "level.place('Spring', (0, 0, -2))", "up:16 wait:50"),
    "fall": Trial("level.slab((0, 0, 0), (4, 4))\nlevel.spawn((0, 0, 0))", "up:40 wait:200"),
    **{f"jumble_{seed}": Trial(JUMBLE.replace("SEED", str(seed)), flailing(seed)) for seed in range(4)},
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play_trials(tmp_path_factory.mktemp("movement"), ENTITIES, TRIALS)


def test_up_runs_north_at_top_speed_and_slantwise_is_no_faster(played):
    assert played["run"].end == approx([0, 0, -5.9], abs=0.1)
    x, _, z = played["slantwise"].end
    assert x == approx(-z) and (x * x + z * z) ** 0.5 == approx(-played["run"].end[2], abs=0.01)


def test_steering_is_relative_to_where_the_player_looks(played):
    assert played["looking_east"].end == approx([6, 0, 3], abs=0.35)


def test_a_held_jump_goes_higher_than_a_tap(played):
    assert played["full_jump"].top == approx(1.8, abs=0.1)
    assert 0.5 < played["short_jump"].top < 0.9
    assert len(played["full_jump"].ticks("jumped")) == len(played["full_jump"].ticks("landed")) == 1


def test_a_jump_just_after_a_ledge_or_just_before_a_landing_counts(played):
    assert not played["just_late"].path[29][3] and played["just_late"].ticks("jumped") == [31]
    assert played["too_late"].ticks("jumped") == []
    assert not played["just_early"].path[38][3] and len(played["just_early"].ticks("jumped")) == 2
    assert len(played["too_early"].ticks("jumped")) == 1


def test_jumps_in_the_air_and_dashes(played):
    assert len(played["twice"].ticks("jumped")) == 2 and played["twice"].top == approx(3.55, abs=0.15)
    assert played["dash"].end[2] == approx(-3.3, abs=0.2)


def test_walls_stop_it_at_any_speed_and_let_it_slide(played):
    assert min(z for x, _, z, _ in played["wall"].path if x < 20) == approx(-3 + 0.025 + 0.35, abs=0.01)
    assert played["along_wall"].end[0] > 7 and played["along_wall"].end[2] == approx(-2.15, abs=0.01)
    assert played["wedge"].path[-1] == approx(played["wedge"].path[-20], abs=0.002)
    assert played["ceiling"].top == approx(2.2 - 1.6, abs=0.01)


def test_it_walks_up_a_step_of_its_step_height_and_no_higher(played):
    assert played["low_step"].end[1] == approx(0.4, abs=0.01) and played["low_step"].end[2] < -4
    assert played["high_step"].end == approx([0, 0, -1.65], abs=0.01)
    assert played["crate"].path[59][2] == approx(-2.15, abs=0.01) and played["crate"].top > 1


def test_it_keeps_to_stairs_up_and_down_and_to_a_floor_of_many_parts(played):
    assert played["stairs"].top == approx(3, abs=0.01) and played["stairs"].end[1] == approx(0, abs=0.01)
    assert all(on_floor for name in ("stairs", "seams") for *_, on_floor in played[name].path[1:])
    assert [b[2] - a[2] for a, b in pairwise(played["seams"].path[10:])] == approx([-0.1] * 139, abs=0.001)


def test_it_stands_on_a_slope_and_cannot_hop_up_a_steep_one(played):
    assert played["on_slope"].end[1] > 2 and played["on_slope"].path[-1] == played["on_slope"].path[-40]
    assert played["steep"].top < 2 and played["steep"].end[1] == approx(0, abs=0.01)


def test_platforms_carry_it_along_a_path_that_turns_with_them(played):
    assert played["ferry"].end == approx([0, 0, -4], abs=0.02)
    assert played["lift"].top == approx(4, abs=0.01) and played["lift"].end[1] == approx(0, abs=0.01)
    assert all(on_floor for name in ("ferry", "lift") for *_, on_floor in played[name].path[1:])


def test_nothing_presses_it_through_a_floor(played):
    assert min(y for _, y, _, _ in played["press"].path) >= 0


def test_a_spring_throws_it_and_a_fall_costs_a_life(played):
    assert played["spring"].top == approx(5.5, abs=0.3)
    assert (played["fall"].carried["lives"], played["fall"].end) == (2, approx([0, 0, 0], abs=0.01))


@pytest.mark.parametrize("seed", range(4))
def test_flailing_in_a_jumble_never_leaves_the_room_or_jerks(played, seed):
    path = played[f"jumble_{seed}"].path
    assert all(abs(x) < 5.66 and -0.001 < y < 5.41 and abs(z) < 5.66 for x, y, z, _ in path)
    assert len({(round(x), round(z)) for x, _, z, _ in path}) > 20
    assert max(abs(b[1] - a[1]) for a, b in pairwise(path)) < 0.75


def test_a_simulated_tick_is_the_real_one(played):
    assert {name for name, each in played.items() if each.strays > 1e-4} == {"dash", "fall"}
