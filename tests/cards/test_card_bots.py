"""The bots of a deckbuilder, its balance report and its tuner."""

import json

import pytest

from gamekiln.kits.board.cards.balance import TRIAL, Arm, CardRun, Subject, compare, design, subjects, weigh
from gamekiln.kits.board.cards.knobs import knobs
from gamekiln.playtest.runs import Attempt, wilson_interval
from gamekiln.system.files import Files
from gamekiln.tasks.session import Session
from gamekiln.validation.validate import validate_data
from tests.support.decks import balancer, duel, example, play, with_rows
from tests.support.games import write_game
from tests.support.packs import build, reports

# It plays a run, and asks each bot twice at every step: as things are, and with all that is hidden changed.
PEEKING = """extends Node

func _ready() -> void:
	var outlook: KilnCardGame = load("res://addons/gamekiln/kits/board/cards/bots/outlook.gd").new(World.rules.setup, 0)
	var told := {"asked": 0, "differed": 0, "mattered": 0, "screens": {}}
	var rng := RandomNumberGenerator.new()
	for deal in 2:
		var run: KilnCardRun = World.rules.dealt(deal)
		while World.rules.outcome(run) == KilnTurnGame.Outcome.PLAYING:
			var other := run.copy()
			other.draw_pile.reverse()
			other.luck += 12345
			other.fate += 1
			other.deal += 1
			var move := 0
			for skill in ["novice", "average", "expert"]:
				var seen := []
				for state in [run, other]:
					rng.seed = told.asked
					var sampled := KilnCardStorage.plain(outlook.sample(state, rng))
					move = KilnSearch.new(outlook).choose(state, skill, rng)
					seen.append([sampled, move])
				told.asked += 1
				told.differed += int(seen[0] != seen[1])
			told.screens[run.screen] = true
			World.rules.apply(run, move)
			World.rules.apply(other, move)
			told.mattered += int(run.hand != other.hand)
	print("REPORT ", JSON.stringify(told))
	get_tree().quit()
"""
PLANTED = [
    {"name": "doom", "type": "attack", "rarity": "rare", "cost": 0, "innate": True, "do": "damage(60, enemies)"},
    {"name": "dud", "type": "attack", "cost": 2, "do": "damage(1)"},
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(with_rows(example(), {"health": 28}), tmp_path_factory.mktemp("cards"), extras=("bots",))


def test_a_bot_never_sees_what_a_player_cannot(built):
    (told,) = reports(built.run(PEEKING))
    assert told["differed"] == 0 and told["asked"] > 200
    assert told["mattered"] > 10 and {"map", "fight", "reward", "rest"} <= told["screens"].keys()


def test_the_expert_wins_more_often_than_the_novice(built):
    runs = play(
        built, [Attempt(level="main", profile=x, seed=seed) for x in ("novice", "expert") for seed in range(12)]
    )
    novice, expert = (sum(run.won for run in runs if run.profile == name) for name in ("novice", "expert"))
    assert expert >= novice + 4
    assert all(run.won == (run.health > 0) for run in runs)
    assert not any(run.loop or run.outcome not in ("won", "lost") for run in runs)


def test_a_trial_is_the_same_wherever_and_after_whatever_it_is_played(built):
    trials = balancer(built).experiments(built.game.levels[0])[:4]
    assert play(built, trials)[2:] == play(built, trials[:1:-1])[::-1]


def playtest(folder, graph, stage="playtest", **options):
    write_game(folder, graph | {"settings": {"scenery": "flat", "music": "none"} | graph["settings"]})
    result = Session(folder).run([stage], options=options)
    found = {each.path: each.message for each in result.diagnostics if each.code in ("W_BALANCE", "E_EFFECT")}
    return json.loads((folder / "build/playtest/report.json").read_bytes()), found


def test_a_card_that_is_too_strong_tops_the_report_and_a_useless_one_is_named(tmp_path):
    graph = with_rows(example(), {"floors": 5, "health": 32}, cards=PLANTED) | {"settings": {}, "balance_runs": 60}
    report, found = playtest(tmp_path, graph, runs=1)
    (level,) = report["levels"]
    best = level["balance"][0]
    assert (best["name"], best["with_it"]["win_rate"]) == ("doom", 1) and best["interval"][0] > 0
    assert level["never_worth_playing"] == ["dud"] and "dud is never worth playing" in found["tables.cards.rows[15]"]
    assert max(level["endings"], key=lambda each: each["runs"])["met"] == "witch"
    assert (level["endless_turns"], sum(each["runs"] for each in report["profiles"].values())) == ([], 3)
    assert "| doom | card | 100% of 12" in (tmp_path / "build/playtest/report.md").read_text(encoding="utf-8")


def test_what_never_ends_is_reported(tmp_path):
    combo = [
        {"name": "ping", "type": "attack", "do": ["damage(1)", "add_card('pong', hand)"], "exhaust": True},
        {
            "name": "pong",
            "rarity": "special",
            "cost": 0,
            "exhaust": True,
            "do": ["gain_energy(1)", "add_card('ping', hand)"],
        },
    ]
    echo = {"name": "echo", "rarity": "special", "on": "hurt", "do": ["heal(1)", "lose_health(1)"]}
    graph = duel(cards=combo, relics=[echo])
    graph["levels"] = [
        graph.pop("level") | {"name": "combo", "deck": {"ping": 1, "guard": 4}},
        {"name": "echo", "floors": 1, "deck": {"strike": 5}, "relics": ["echo"]},
        {"name": "wall", "floors": 1, "deck": {"guard": 5}},
    ]
    built = build(graph, tmp_path)
    combo, echo, wall = play(built, [Attempt(level=name, profile="average") for name in ("combo", "echo", "wall")])
    report = balancer(built).level_report(built.game.levels[0], [combo])
    found = {each.path: each.message for each in balancer(built).findings({"combo": [combo], "others": [echo, wall]})}
    assert "| A turn of ping, pong | 1 |" in "".join(report.markdown(alone=True))
    assert "ping, pong can be played over and over" in found["tables.cards.rows[2]"]
    assert "echo is set off again and again" in found["tables.relics.rows[0].on"]
    assert "neither side could win the fight last" in found["tables.encounters.rows[1]"]


def test_the_tuner_eases_a_game_that_is_too_hard(tmp_path):
    graph = with_rows(example(), {"floors": 4, "health": 40}) | {"settings": {"difficulty": 1}, "balance_runs": 0}
    report, _ = playtest(tmp_path, graph, "tune", rounds=1, seeds=3, runs=1)
    tuned = json.loads((tmp_path / "tuning.json").read_bytes())["tables"]["enemies"]["rows"]["witch"]
    assert tuned["health"] < 105 and tuned["power"] < 1 and report["winnable"]


def test_it_eases_first_the_enemy_that_does_the_harm_and_leaves_what_is_overridden(tmp_path):
    game, _ = validate_data(example(), Files(tmp_path))
    offered = knobs(game, [("tables", "enemies", "rows", "witch", "power")])
    lost = CardRun(level="main", outcome="lost", harm={"witch": 25, "rat": 5})
    (advice,) = offered.to_ease([lost], offered.every, "too hard").aimed
    assert (advice.knob.path[-2:], advice.knob.turned(105, 1)) == (("witch", "health"), 85)
    assert advice.reason == "too hard, and witch did 83% of the harm"


def test_a_card_that_long_runs_collect_is_not_flattered(tmp_path):
    """Half of the deals are won whatever is given, and every winner ends with every card."""
    game, _ = validate_data(example() | {"balance_runs": 200}, Files(tmp_path))
    level = game.levels[0]
    everything = tuple(each.name for each in subjects(game, level))
    won = {"outcome": "cleared", "deck": everything}
    runs = [
        CardRun(level="main", profile=TRIAL, seed=seed, **(won if trial.deal % 2 else {"outcome": "lost"}))
        for seed, trial in enumerate(design(game, level))
    ]
    assert [(each.difference, each.verdict) for each in weigh(game, level, runs)] == [(0, "")] * len(everything)


def test_the_interval_of_a_difference_is_newcombes():
    def arm(wins, runs):
        return Arm(runs=runs, wins=wins, win_rate=wins / runs, interval=wilson_interval(wins, runs), health=0)

    # The first example in his paper of 1998.
    assert compare(Subject("cards", 0, "a"), arm(56, 70), arm(48, 80)).interval == pytest.approx(
        (0.052, 0.334), abs=0.002
    )
