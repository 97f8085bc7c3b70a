"""The search's building blocks, against plain versions and against the real engine."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.action.reach.bits import from_runs, runs, span, spread
from gamekiln.kits.action.reach.explore import explore
from gamekiln.kits.action.reach.flight import Air
from gamekiln.kits.action.reach.mover import LEDGE_FORGIVENESS, Mover
from gamekiln.kits.action.reach.space import Layout, Space
from gamekiln.kits.action.reach.things import Box, things_in
from tests.playtest.cast import game
from tests.support.packs import build, reports

MOVEMENTS = [
    {},
    {"jump_velocity": 400, "max_speed": 120, "coyote_time": 0},
    {"jump_velocity": 900, "gravity_scale": 1.5, "fall_gravity_multiplier": 1, "max_fall_speed": 400},
    {"apex_gravity_multiplier": 0.2, "apex_threshold": 200},
    {"air_jumps": 2},
]
MEASURE = """extends Node
func _ready() -> void:
	Game.new_run()
	for number: int in %d:
		var legs: PlatformerMovement = World.all("Runner%%d" %% number)[0].component(&"PlatformerMovement")
		var run_off: float = legs.coyote_time * legs.max_speed
		print("REPORT ", JSON.stringify([fly(legs, 0.0).y, fly(legs, 880.0).x + run_off]))
	get_tree().quit()
## How far and how high it gets, jumping again whenever it falls below a height.
func fly(legs: PlatformerMovement, again_below: float) -> Vector2:
	var body: KilnMotion = KilnMotion.new()
	body.position = Vector2(50, 900)
	body.on_floor = true
	body.velocity.x = legs.max_speed
	body.move.x = 1.0
	body.jump_held = true
	var top: float = 900.0
	while body.position.y <= 900.0:
		body.jump_requested = body.velocity.y >= 0.0 and body.position.y > again_below
		legs.step(body, World.terrain)
		top = minf(top, body.position.y)
	return Vector2(body.position.x - 50.0, 900.0 - top)
"""


@given(st.integers(0, 2**200), st.integers(0, 2**200))
def test_spread_fills_exactly_the_runs_that_hold_a_seed(seeds, room):
    every = [span(first, last) for first, last in runs(room)]
    assert sum(every) == from_runs(runs(room)) == room
    assert spread(seeds, room) == sum(run for run in every if run & seeds)


JUMPER = Mover(28, 28, gravity=1600, speed=100, jump=400)


@pytest.mark.parametrize("seed", range(5))
def test_jumps_that_are_followed_together_get_where_each_would_alone(seed):
    rng = random.Random(seed)
    rows = tuple("".join(rng.choices(".#=", (8, 1, 1), k=200)) for _ in range(12))
    space = Space(Layout(rows, 32, JUMPER, Box(0, 0, 28, 28)))
    air, takeoffs = Air(space), space.floors()[9]
    groups = air.apart(takeoffs, JUMPER.jump)
    assert sum(groups) == takeoffs and len(groups) < len(runs(takeoffs)) / 2
    for group in groups:
        alone = [air.fly(9, span(*run), JUMPER.jump).places for run in runs(group)]
        assert air.fly(9, group, JUMPER.jump).places == list(map(sum, zip(*alone, strict=True)))


def test_of_two_pits_that_are_searched_together_only_the_one_without_a_step_is_a_dead_end():
    def ground(first, second):
        return "#" * 5 + first + "#" * 30 + second + "#" * 5

    rows = ("." * 44,) * 3 + (ground("..", ".."), ground(".=", ".."), ground("..", ".."), "#" * 44)
    mover = Mover(28, 28, gravity=1600, speed=100, jump=480)
    reach = explore(Layout(rows, 32, mover, Box(0, 68, 28, 96)))
    assert [reach.space.cell(each.first, each.row) for each in reach.dead_ends] == [(37, 5)]


def test_the_estimate_of_a_jump_is_never_short_of_the_engines_and_never_far_over(tmp_path):
    graph = game(["." * 40] * 38 + ["P01234E" + "." * 33, "#" * 40])
    for number, movement in enumerate(MOVEMENTS):
        graph["entities"][f"Runner{number}"] = {"components": {"PlatformerMovement": movement}}
        graph["level"]["legend"][str(number)] = f"Runner{number}"
    built = build(graph, tmp_path)
    runners = things_in(built.game, built.game.levels[0], load_manifest("action"))[1:-1]
    for thing, (height, length) in zip(runners, reports(built.run(MEASURE % len(MOVEMENTS))), strict=True):
        mover = Mover.of(thing, 1600)
        assert height <= mover.rise(mover.jump) - LEDGE_FORGIVENESS <= height * 1.05, thing.name
        assert length <= mover.distance(mover.jump, 0) <= length * 1.2, thing.name
