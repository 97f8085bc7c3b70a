"""The bots of 3D games, in the real engine."""

import pytest

from gamekiln.playtest.replay import Carried
from gamekiln.playtest.runs import Attempt
from tests.spatial.courses import ERRANDS, FIGHTS, WAYS, course, playable

LEVELS = {"ways": WAYS, "errands": ERRANDS, "fights": FIGHTS, "jumps": ["pillars", "gap"] * 2, "chasm": ["chasm"]}


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    return playable(course(LEVELS, "sword", seed=3), tmp_path_factory.mktemp("courses"))


def tries(level, profile="expert", seeds=(0,)):
    return [Attempt(level=level, profile=profile, seed=seed, carried=Carried(lives=1)) for seed in seeds]


def test_the_expert_gets_past_every_obstacle_and_a_level_that_cannot_be_won_is_not_proved(courses):
    runs = courses.play()
    assert {run.level: (run.outcome, run.detail) for run in runs if not run.won} == {"chasm": ("stuck", "")}
    assert [each.entity for each in runs[-1].given_up] == ["Flag"]
    proof = courses.prove(runs=runs, play_more=lambda attempts: [])
    assert (proof.replay, proof.held_up_in) == (None, "chasm")  # Which the replays of the others led to.


def test_the_novice_falls_where_the_expert_does_not_and_a_run_is_the_same_whatever_was_played_before(courses):
    runs = courses.run(tries("jumps", "expert", range(4)) + tries("jumps", "novice", range(8)))
    assert all(run.won for run in runs[:4])
    lost = [run for run in runs if not run.won]
    assert {death.cause for run in lost for death in run.deaths} == {"fall"}
    assert all(run.missed_jumps for run in lost)
    assert courses.run(tries("jumps", "novice", [7])) == runs[-1:]


@pytest.mark.parametrize(
    ("arms", "view", "obstacles"), [("gun", "first", ["slimes", "golem"]), ("stomp", "third", ["slimes", "arena"])]
)
def test_it_defeats_everything_with_what_it_has(tmp_path, arms, view, obstacles):
    """The golem can be hurt only in its back."""
    (run,) = playable(course({"fights": obstacles}, arms, Camera={"view": view}), tmp_path).play()
    assert (run.outcome, run.detail) == ("won", "")


def test_it_takes_what_lengthens_its_jump_when_a_gap_is_too_wide(tmp_path):
    graph = course({"air": ["chasm"], "dash": ["chasm"]})
    for level, gift in zip(graph["levels"], ("air_jumps, 1", "dash_speed, 20"), strict=True):
        level["rules"].append({"on": "Lantern.reached", "do": f"set_param(Knight.{gift})"})
    game = playable(graph, tmp_path)
    assert game.prove(runs=game.play()).replay


def test_in_an_endless_game_it_goes_for_the_score(tmp_path):
    graph = course({"field": ["coins"]}) | {"settings": {"endless": True}}
    graph["levels"][0]["rules"] = []
    (run,) = playable(graph, tmp_path).run([Attempt(level="field", profile="expert", limit=10)])
    assert (run.outcome, run.idle) == ("survived", (600, 0))
    assert [each.entity for each in run.pickups] == ["Gem"] * 3
