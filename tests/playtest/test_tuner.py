"""The tuner's decisions, on made-up runs whose odds depend on the tuning. tests/tasks/test_tune.py has real ones."""

import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.playtest.bots.knobs import find_knobs
from gamekiln.playtest.bots.runs import BotRun, Death, MissedJump
from gamekiln.playtest.runs import PROFILES
from gamekiln.playtest.tuner import TARGETS, tune
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.bench.subject import bench_graph

SEEDS = 20
AIM = TARGETS[3]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return validate_data(bench_graph(), Files(tmp_path_factory.mktemp("game"))).game


class Trials:
    """`rates(values, seeds)` gives the share of runs that each bot wins, from the tuned values by name."""

    def __init__(self, rates, cause="Slime", late=True, provable=True, allowed=True):
        self.rates, self.cause, self.late, self.provable, self.allowed = rates, cause, late, provable, allowed

    def allows(self, tuning):
        return self.allowed

    def proves(self, tuning, runs):
        return self.provable

    def play(self, tuning, seeds):
        rates, place = self.rates(by_name(tuning), seeds), {"tick": 1, "x": 0, "y": 0}
        trouble = {"deaths": [Death(cause=self.cause, **place)], "missed_jumps": [MissedJump(late=self.late, **place)]}
        return [
            BotRun(
                level="main", profile=name, seed=seed, outcome="won" if at < rates[name] * SEEDS else "lost", **trouble
            )
            for name in PROFILES
            for at, seed in enumerate(seeds)
        ]


def by_name(tuning):
    return {f"{path[1]}.{path[-1]}" if len(path) > 2 else path[-1]: change.value for path, change in tuning.items()}


def everyone(rate):
    return dict.fromkeys(PROFILES, rate)


def tuned(game, trials, overridden=(), rounds=4, aim=AIM):
    return tune(trials, find_knobs(game, load_manifest("action"), overridden), aim, rounds, SEEDS)


@pytest.mark.parametrize(
    ("cause", "late", "change", "reason"),
    [
        ("fall", True, {"Player.coyote_time": 0.13}, "60 jumps came after the ledge"),
        ("fall", False, {"Player.jump_velocity": 639}, "60 jumps fell short"),
        ("Slime", True, {"Slime.max_speed": 51}, "Slime dealt 60 of 60 hits"),
        ("Spikes", True, {"Player.size_scale": 0.75}, "Spikes dealt 60 of 60 hits"),
    ],
)
def test_the_gentlest_change_aimed_at_the_cause_is_chosen(game, cause, late, change, reason):
    result = tuned(game, Trials(lambda values, seeds: AIM if values else everyone(0.2), cause, late))
    assert by_name(result.tuning) == change
    assert reason in next(iter(result.tuning.values())).reason


def test_more_health_comes_only_when_that_is_not_enough(game):
    result = tuned(game, Trials(lambda values, seeds: AIM if "Player.max_health" in values else everyone(0.2)))
    assert by_name(result.tuning) == {"Slime.max_speed": 42, "Player.max_health": 4}


def test_an_easy_game_is_made_harder(game):
    trials = Trials(lambda values, seeds: TARGETS[4] if "Player.max_health" in values else everyone(1))
    values = by_name(tuned(game, trials, aim=TARGETS[4]).tuning)
    assert values["Player.max_health"] == 2 and values["Slime.max_speed"] > 60 and values["Player.size_scale"] == 1


def test_a_gain_on_the_seeds_that_chose_it_is_not_enough(game):
    first = []

    def lucky(values, seeds):
        first.append(seeds)
        return AIM if values and seeds == first[0] else everyone(0.2)

    result = tuned(game, Trials(lucky))
    assert not result.tuning and "dropped, as it is no closer" in result.log[1]
    assert set(first[0]).isdisjoint(first[-1])


def test_a_harder_game_is_not_kept_for_happening_to_be_won_more_often(game):
    seen = []

    def fickle(values, seeds):
        seen.append(seeds)
        return AIM if values else everyone(1 if seeds == seen[0] else 0.2)

    result = tuned(game, Trials(fickle), rounds=1)
    assert not result.tuning and "no longer seems too easy" in result.log[1]


@pytest.mark.parametrize("flaw", [{"provable": False}, {"allowed": False}])
def test_a_change_that_loses_the_proof_or_upsets_the_audit_is_dropped(game, flaw):
    assert not tuned(game, Trials(lambda values, seeds: AIM if values else everyone(0.2), **flaw)).tuning


def test_changes_stop_at_their_bounds(game):
    def creeping(values, seeds):
        eased = (
            (60 - values.get("Slime.max_speed", 60)) / 9 + values.get("Player.max_health", 3) + values.get("lives", 3)
        )
        return everyone((eased - 5) / SEEDS)

    values = by_name(tuned(game, Trials(creeping), rounds=30).tuning)
    assert (values["Slime.max_speed"], values["Player.max_health"], values["lives"]) == (30, 6, 6)


def test_a_game_that_is_on_target_is_left_alone(game):
    result = tuned(game, Trials(lambda values, seeds: AIM))
    assert not result.tuning and result.log[-1] == "That is close enough."


@pytest.mark.parametrize(
    "override", [("entities", "slime", "components", "platformer_movement", "Max_Speed"), ("entities", "+Slime")]
)
def test_what_the_user_has_overridden_is_never_touched(game, override):
    result = tuned(game, Trials(lambda values, seeds: AIM if values else everyone(0.2)), [override])
    assert by_name(result.tuning) == {"Player.size_scale": 0.75}
