"""A built bubble shooter in the real engine, with its presentation. One start plays every case."""

import json
from typing import NamedTuple

import pytest

from gamekiln.playtest.replay import Replay, Segment
from gamekiln.playtest.words import read_words
from tests.support.bubbles import KINDS, LEGEND, SHOOTER, level
from tests.support.packs import build, reports

UP = "aim(-90)+fire "


class Play(NamedTuple):
    level: dict
    words: str
    after: str
    score: int = 0
    outcome: str = "playing"


PLAYS = {
    "two do not pop": Play(level("BR...", "R"), UP, "BRR"),
    "three do": Play(level("B.RR.../", "R"), "click(4,0)", "B", 30),
    "four are asked for": Play(level("B.RR...", "R", match=4), "click(4,0)", "B.RRR"),
    "what is cut off falls, for double": Play(level("B..RR../...G../...G...", "R"), "click(2,0)", "B", 70),
    "what has another hold stays": Play(level("...RRB./....G.", "R"), "click(2,0)", ".....B/....G", 30),
    "a peg holds": Play(level("B..RR../...G../...o...", "R"), "click(2,0)", "B/...G/...o", 30),
    "off the right wall": Play(level("B....", "B", depth=4), "aim(-46)+fire", "B.B"),
    "off the left wall": Play(level("....B", "B", depth=4), "aim(-134)+fire", "..B.B"),
    "a swap": Play(level("B...R", "RB"), "swap " + UP, "B.B.R"),
    "a click on the launcher swaps": Play(level("B...R", "RB"), "point(80,350)+click() " + UP, "B.B.R"),
    "a rainbow on the board": Play(level("B.R?...", "R"), "click(4,0)", "B", 30),
    "a rainbow tries each colour": Play(level("GRR.BBG", "?"), UP, "G.....G", 50),
    "stones do not match": Play(level("B.##...", "#"), "click(4,0)", "B.###"),
    "a bomb that is hit": Play(level("BGR#RGB/..G*..", "B"), "click(3,1)", "BGR..GB", 50),
    "a bomb that is shot": Play(level("BGR.RGB", "*"), UP, "BG...GB", 30),
    "a bomb sets off a bolt": Play(level("BGRGRGB/BB!*BB/", "R"), "click(3,1)", "BGR..GB", 90),
    "the last colour wins": Play(level("#.RR...", "R"), "click(4,0)+press():2", "#", 30, "cleared"),
    "so does the last goal": Play(level("B..RR../...C..", "R"), "click(2,0)+press():2", "B", 230, "cleared"),
    "the line": Play(level("R.B../..R./", "B", depth=2), "click(2,1)+press():2", "R.B/..R/..B", 0, "failed"),
    "the ceiling pushes it over": Play(
        level("R...B/R...", "B", depth=2, descend_after=1), "aim(-90)+fire:2", "R.B.B/R", 0, "failed"
    ),
    "the last shot": Play(level("R...B", "B", shots=1), "aim(-90)+fire:2", "R.B.B", 0, "failed"),
    "may still win": Play(level("..RR...", "R", shots=1), "click(4,0)+press():2", "", 30, "cleared"),
}
BIG = level("RRBBGGRRB/GG*RR?BB/BB#GGRR!G/RRGGBBRR/..o...GG.", descend_after=3)
OTHERS = {
    "big": (BIG, "wait"),
    "gone": (level("B.RR...", "RRR"), "click(4,0)"),
    "ceiling": (level("B.RR...", "BRB", descend_after=2), "click(6,0) click(4,0) click(3,0)"),
    "keys": (level("B...R"), "right:200 left"),
    "onward": (level("..RR...", "R"), "click(4,0) wait"),
    "lost": (level("R...B", "B", shots=1), UP + "wait"),
}
RULES = [
    {"on": "Launcher.fired", "do": "set_var('told', event.popped * 10 + event.fell)"},
    {"on": "Green.fell", "do": "add_var('rows', self.row)"},
    {"on": "Red.popped", "do": "set_var('reds', count('Red'))"},
    {"on": "Blue.stuck", "do": "set_var('column', self.column)"},
    {"on": "Launcher.descended", "do": "set_var('down_at', vars.shots)"},
]
DRIVER = """extends Node

func _ready() -> void:
	var runs: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Game.options["runs"]))
	var told := {}
	var heard := []
	Game.presentation.speakers.played.connect(func(sound, _pitch): heard.append(sound))
	for run: String in runs:
		var frames := []
		for held: Array in runs[run]:
			for tick in int(held[1]):
				frames.append(held[0])
		Game.input = KilnReplayInput.new(frames)
		Game.new_run(run)
		heard.clear()
		for tick in frames.size():
			Game.step()
		var view = Game.presentation.view
		var early = view.score()
		while view.is_behind():
			await get_tree().process_frame
		told[run] = Game.state().merged({"bubbles": World.take().board.bubbles, "vars": GameState.vars})
		told[run].merge({"heard": heard.duplicate(), "scores": [early, view.score()]})
	told.merge({"wild": _wild(), "blind": _blind(), "saves": _saves()})
	print("REPORT ", JSON.stringify(told))
	get_tree().quit()

## Shoots at random, and counts each promise that is broken.
func _wild() -> Dictionary:
	var rng := RandomNumberGenerator.new()
	rng.seed = 1
	Game.new_run("big")
	var game: KilnShooter = World.shooter
	var found := {"shots": 0, "on another": 0, "adrift": 0, "absent colour": 0, "specials": 0}
	for run in 60:
		var state: Dictionary = game.sample(game.start(), rng)
		while state.outcome == KilnTurnGame.Outcome.PLAYING:
			var before: PackedByteArray = state.cells.duplicate()
			for hand in ["loaded", "next"]:
				var is_colour: bool = game.kinds[state[hand]].matches == "own"
				found["absent colour"] += int(is_colour and not before.has(state[hand]))
				found.specials += int(not is_colour)
			game.apply(state, rng.randi_range(-KilnHexes.MOST_ANGLE, KilnHexes.MOST_ANGLE))
			var place := game.hexes.place_of(game.shot.landed)
			var touches := Array(game.hexes.steps).any(func(step): return before[game.shot.landed + step] > 0)
			found.shots += 1
			found["on another"] += int(before[game.shot.landed] > 0 or place.x >= game.hexes.columns_in(place.y))
			found.adrift += int(place.y > 0 and not touches)
	return found

## What each bot chooses on one board, whatever is going to be dealt.
func _blind() -> Dictionary:
	Game.new_run("big")
	var found := {"dealt": {}}
	for luck in 12:
		var state: Dictionary = World.shooter.start().merged({"luck": luck}, true)
		for skill in KilnSearch.SKILLS:
			var rng := RandomNumberGenerator.new()
			rng.seed = 5
			found.get_or_add(skill, {})[KilnSearch.new(World.shooter).choose(state, skill, rng)] = true
		World.shooter.apply(state, 0)
		found.dealt[state.next] = true
	return found

func _saves() -> Dictionary:
	Game.new_run("big")
	for angle in [-100, 20, 140, 60]:
		World.angle = angle
		World.fire()
	var played := [World.board, GameState.score, World.count("Red")]
	var text := JSON.stringify(KilnSnapshot.progress())
	Game.new_run("gone")
	KilnSnapshot.resume(JSON.parse_string(text))
	var found := {"same": played == [World.board, GameState.score, World.count("Red")], "damaged": []}
	for damage in [{"bubbles": [[1]]}, {"luck": "x"}, {"loaded": null}, {"lowered": 99}, {"bubbles": []}]:
		var saved: Dictionary = JSON.parse_string(text)
		saved.within.world.merge(damage, true)
		KilnSnapshot.resume(saved)
		found.damaged.append([GameState.level, World.board.shots, GameState.score])
	return found
"""
NAMES = {name: f"case{at}" for at, name in enumerate(PLAYS)}


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bubbles")
    cases = {NAMES[name]: each[:2] for name, each in PLAYS.items()} | OTHERS
    graph = SHOOTER | {"rules": RULES, "levels": [each | {"name": name} for name, (each, _) in cases.items()]}
    graph["entities"] = KINDS | {"Wild": {"matches": "any", "chance": 0.1}}
    replays = {name: Replay(segments=(Segment(level=name, inputs=read_words(x[1])),)) for name, x in cases.items()}
    runs = {name: json.loads(each.for_engine())["segments"][0]["inputs"] for name, each in replays.items()}
    (folder / "runs.json").write_text(json.dumps(runs), encoding="utf-8")
    (found,) = reports(build(graph, folder, art=True).run(DRIVER, "--present", f"--runs={folder / 'runs.json'}"))
    return found


def drawn(bubbles):
    symbols = {name: symbol for symbol, name in LEGEND.items()}
    cells = {(column, row): symbols[name] for name, column, row in bubbles}
    rows = ["".join(cells.get((column, row), ".") for column in range(9)).rstrip(".") for row in range(9)]
    return "/".join(rows).rstrip("/")


@pytest.mark.parametrize("name", PLAYS)
def test_a_shot(told, name):
    found = told[NAMES[name]]
    assert (drawn(found["bubbles"]), found["score"], found["board"]["outcome"]) == PLAYS[name][2:]


def test_a_colour_that_has_gone_leaves_the_launcher(told):
    assert "Red" not in (told["gone"]["board"]["loaded"], told["gone"]["board"]["next"])


def test_any_shot_sticks_in_a_free_cell_and_only_colours_on_the_board_are_dealt(told):
    wild = told["wild"]
    assert wild["shots"] > 600 and 0.1 < wild["specials"] / wild["shots"] < 0.3
    assert (wild["on another"], wild["adrift"], wild["absent colour"]) == (0, 0, 0)


def test_only_misses_bring_the_ceiling_down(told):
    found = told["ceiling"]
    assert (found["board"]["lowered"], found["vars"]["down_at"], "thud" in found["heard"]) == (1, 3, True)


def test_keys_turn_the_launcher_to_its_stop_and_a_tap_turns_it_a_little(told):
    assert 78 < told["keys"]["board"]["angle"] < 80


def test_the_end_of_a_level(told):
    assert (told["onward"]["level"], told["onward"]["score"], told["lost"]["phase"]) == ("lost", 30, "lost")


def test_rules_hear_of_a_shot_and_the_score_is_shown_as_it_is_earned(told):
    found = told[NAMES["what is cut off falls, for double"]]
    assert [found["vars"][each] for each in ("told", "rows", "reds", "shots", "left")] == [32, 3, 0, 1, 1]
    assert (found["scores"], set(found["heard"])) == ([0, 70], {"launch", "stick", "pop", "plink"})
    assert told[NAMES["a swap"]]["vars"]["column"] == 2


def test_no_bot_knows_what_will_be_dealt(told):
    chosen = {name: len(each) for name, each in told["blind"].items()}
    assert chosen.pop("dealt") > 1 and set(chosen.values()) == {1}


def test_a_save_goes_on_in_mid_level_and_a_damaged_one_starts_the_level(told):
    assert told["saves"] == {"same": True, "damaged": [["big", 0, 0]] * 5}
