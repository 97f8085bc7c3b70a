"""A built puzzle in the real engine, with its presentation: input, undo, event rules and what is shown."""

import json

import pytest

from gamekiln.kits.board.format import COMPONENT
from gamekiln.playtest.replay import Replay, Segment
from gamekiln.playtest.words import read_words
from tests.support.packs import build, reports
from tests.support.puzzles import PUSH, SOKOBAN

GRAPH = SOKOBAN | {
    "entities": {
        "Player": {"sprite": "auto"},
        "Crate": {"sprite": "auto", "components": {"Tally": {}}},
        "Goal": {"layer": "floor", "sprite": "auto"},
        "Ice": {"layer": "floor"},
        "Pit": {"layer": "floor"},
        "Gem": {"layer": "item", "tags": ["Loot"]},
        "Coin": {"layer": "item", "tags": ["Loot"]},
    },
    "groups": {"Body": ["Player", "Crate"]},
    "legend": SOKOBAN["legend"] | {"~": "Ice", "o": "Pit", "g": "Gem"},
    "patterns": [
        PUSH,
        {"find": "clicked Gem", "replace": "Coin"},
        {"late": True, "find": "moved Body Ice", "replace": "moving Body Ice"},
        {"late": True, "find": "Player Loot", "replace": "Player", "sound": "coin", "message": "Mine"},
        {"late": True, "find": "Player Pit", "lose": True},
    ],
    "levels": [{"name": "one", "map": ["o@g$~~  .", "g       #"]}, {"name": "two", "map": ["@$."]}],
    "rules": [
        {"on": "Game.ready", "do": "add_var('starts', 1)"},
        {"on": "Loot.removed", "do": ["add_score(10)", "set_var('left', count('Loot'))"]},
        {"on": "Coin.appeared", "do": "set_var('coin', self.column + 10 * self.row)"},
        {"on": "Crate.moved", "do": "set_var('pushes', self.Tally.moves)"},
        {"on": "Player.blocked", "do": "add_var('bumps', 1)"},
        {"on": "GameState.var_changed", "if": "event.name == 'moves'", "do": "set_var('seen', vars.moves)"},
    ],
}
TALLY = f"""extends "{COMPONENT}"
## Counts.

## So far.
var moves: int = 0


func _setup() -> void:
	sibling(&"Piece").moved.connect(func() -> void: moves += 1)
"""
DRIVER = """extends Node

func _ready() -> void:
	var runs: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Game.options["runs"]))
	for run: String in runs:
		var frames := []
		for held: Array in runs[run]:
			for tick in int(held[1]):
				frames.append(held[0])
		Game.input = KilnReplayInput.new(frames)
		Game.new_run()
		for tick in frames.size():
			Game.step()
		await _tell(run)
	await _by_hand()
	get_tree().quit()

func _by_hand() -> void:
	Game.input = World.person_input()
	Game.new_run()
	await _ticks(1)
	for key in [KEY_DOWN, KEY_RIGHT, KEY_RIGHT, KEY_LEFT, KEY_RIGHT, KEY_Z]:
		_key(key, true)
		_key(key, false)
	await _ticks(20)
	await _tell("taps between two ticks")
	_key(KEY_RIGHT, true)
	await _ticks(10)
	await _tell("a short press")
	await _ticks(60)
	_key(KEY_RIGHT, false)
	await _tell("a held key")
	_key(KEY_Z, true)
	await _ticks(90)
	_key(KEY_Z, false)
	await _tell("held undo")
	_key(KEY_RIGHT, true)
	await _ticks(150)
	await _tell("a key held into the next level")

func _key(code: Key, down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = down
	Input.parse_input_event(event)
	Input.flush_buffered_events()

func _ticks(count: int) -> void:
	for tick in count:
		Game.step()
		await get_tree().process_frame

func _tell(run: String) -> void:
	for frame in 60:
		await get_tree().process_frame
	var where := func(each: Node2D) -> Array: return [each.kind, each.position.x, each.position.y]
	var view: KilnView = Game.presentation.view
	var told := {
		"run": run,
		"vars": GameState.vars,
		"things": World.pieces.things.values().map(where),
		"shown": view.show.shown().map(where),
		"lit": view.show.shown().filter(func(each: KilnFigure) -> bool: return each.placed).map(where),
		"said": Game.presentation.notices.messages.map(func(each: Object) -> String: return each.text),
		"urgent": view.captions.urgent,
		"fits": Game.presentation.camera.view.encloses(World.bounds),
	}
	var device: String = Game.presentation.device
	Game.presentation.device = "touch"
	told["on a phone"] = view.captions.hints()
	Game.presentation.device = device
	print("REPORT ", JSON.stringify(Game.state().merged(told)))
"""
RUNS = {
    "start": "wait",
    "a gem": "right",
    "a gem, undone": "right undo",
    "a held word": "right:60",
    "a slide": "right right",
    "all undone": "right right right undo undo undo undo",
    "a bump": "up",
    "a click": "click(0,1) click(5,1)",
    "a fall": "left right",
    "a fall, undone": "left undo",
    "the winning key held": "right right right right:20",
    "a level": "right right right right",
    "the game": "right right right right right",
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    built = build(GRAPH, tmp_path_factory.mktemp("game"), art=True, files={"components/tally.gd": TALLY})
    assert built.diagnostics == []
    replays = {name: Replay(segments=(Segment(level="one", inputs=read_words(text)),)) for name, text in RUNS.items()}
    inputs = {name: json.loads(each.for_engine())["segments"][0]["inputs"] for name, each in replays.items()}
    (built.folder / "runs.json").write_text(json.dumps(inputs), encoding="utf-8")
    finished = built.run(DRIVER, "--present", f"--runs={built.folder / 'runs.json'}")
    assert "ERROR" not in finished.log, finished.log[:3000]
    return {each["run"]: each for each in reports(finished)}


def summary(run):
    return run["level"], run["board"]["moves"], run["board"]["cell"], run["board"]["outcome"]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("a held word", ("one", 1, [2, 0], "playing")),
        ("a slide", ("one", 2, [3, 0], "playing")),
        ("a bump", ("one", 0, [1, 0], "playing")),
        ("a fall", ("one", 1, [0, 0], "failed")),
        ("a fall, undone", ("one", 0, [1, 0], "playing")),
        ("the winning key held", ("one", 4, [7, 0], "solved")),
        ("a level", ("two", 0, [0, 0], "playing")),
        ("taps between two ticks", ("one", 4, [2, 1], "playing")),
        ("a short press", ("one", 5, [3, 1], "playing")),
        ("a held key", ("one", 9, [7, 1], "playing")),
        ("held undo", ("one", 0, [1, 0], "playing")),
        ("a key held into the next level", ("two", 0, [0, 0], "playing")),
    ],
)
def test_input_makes_moves(runs, name, wanted):
    assert summary(runs[name]) == wanted


def test_the_last_level_wins_the_game(runs):
    assert (runs["a level"]["phase"], runs["the game"]["phase"]) == ("playing", "won")


def test_event_rules_hear_what_a_move_did(runs):
    assert (runs["a gem"]["score"], runs["a gem"]["vars"]) == (10, {"moves": 1, "seen": 1, "starts": 1, "left": 1})
    assert runs["a slide"]["vars"]["pushes"] == 1  # Once in a move of three steps.
    assert runs["a bump"]["vars"]["bumps"] == 1
    assert (runs["a click"]["vars"]["coin"], runs["a click"]["vars"]["moves"]) == (10, 1)
    assert [runs["a level"]["vars"][name] for name in ("moves", "starts")] == [0, 2]


@pytest.mark.parametrize("name", ["a gem, undone", "all undone"])
def test_undo_takes_back_the_board_the_score_and_the_variables(runs, name):
    assert [runs[name][key] for key in ("score", "vars")] == [0, {"moves": 0, "starts": 1}]
    assert sorted(runs[name]["things"]) == sorted(runs["start"]["things"])


def test_the_picture_catches_up_with_the_board_however_fast_the_moves_come(runs):
    assert len(runs) > len(RUNS)
    for name, run in runs.items():
        assert (sorted(run["shown"]), run["fits"]) == (sorted(run["things"]), True), name


def test_the_player_is_told_what_happened(runs):
    assert runs["a gem"]["said"] == ["Mine"]
    assert (runs["start"]["on a phone"], runs["a gem"]["on a phone"]) == ("Swipe to move", "")
    assert (runs["a fall"]["urgent"], runs["a fall, undone"]["urgent"]) == (True, False)
    assert (runs["a slide"]["lit"], runs["the winning key held"]["lit"]) == ([], [["Crate", 272, 16]])
