"""Rewind in the engine, with no browser. Time moves only when a test steps it."""

import copy

import pytest

from tests.live.rewinding import run
from tests.support.packs import small_graph
from tests.support.puzzles import PUSH, SOKOBAN

FIGHTER = {"Health": {"max_health": 2}, "Hurtbox": {}, "Hitbox": {}}
HERO = {"PlatformerMovement": {"dash_speed": 400}, "Health": {"max_health": 2}, "Hurtbox": {}, "Stomp": {}}
# It keeps state in every way that a game's own component might, and has no _save().
WOBBLE = """extends Component
## Wobbles.

class Coil:
	var at := 0.0
	func _init(start: float) -> void:
		at = start

@export_range(0, 10) var strength: float = 1.0

var _pixels := 0.0
var _coil := Coil.new(0.5)
var _past: Array[Coil] = []
var _dice := RandomNumberGenerator.new()
var _friend: Entity
var _born := 0

func _setup() -> void:
	_pixels = strength * 2.0
	_dice.seed = 7
	_born = World.ticks + World.rng.randi() % 5

func _tick(_delta: float) -> void:
	_coil.at += _dice.randf() - 0.5
	if World.ticks % 40 == 0:
		_past.append(Coil.new(_coil.at))
		_friend = World.nearest_player(host.position)
	var pull := _past[-1].at if _past else 0.0
	host.position.y += sin(_coil.at + pull + _born) * _pixels + (0.01 if _friend else 0.0)
"""
BUSY = {
    "name": "Busy",
    "genre": "platformer",
    "settings": {"lives": 50},
    "entities": {
        "Player": {"components": HERO | {"PlayerInput": {}, "Weapon": {"spread_deg": 30}, "Aim": {}}},
        "Friend": {"components": HERO | {"PlayerInput": {"player": 2}}},
        "Bullet": {"body": "area", "shape": {"size": [8, 8]}, "components": {"Projectile": {}, "Hitbox": {}}},
        "Slime": {"components": {"PlatformerMovement": {"max_speed": 60}, "PatrolAI": {"jump_interval": 1}} | FIGHTER},
        "Wasp": {"components": {"FlyingAI": {"mode": "swoop"}, "Weapon": {"fire_rate": 1}} | FIGHTER},
        "Nest": {"body": "area", "components": {"Spawner": {"entity": "Slime", "interval": 1}}},
        "Lift": {"body": "static", "shape": {"size": [64, 12]}, "components": {"MovingPlatform": {"path": [[3, -1]]}}},
        "Moth": {"body": "area", "components": {"Wobble": {}}},
        "Coin": {"body": "area", "components": {"Collectible": {}}},
    },
    "level": {
        "map": [
            "........................",
            "..........W.......M.....",
            "........................",
            "....c.c...........N.....",
            ".PF..L.c...S..c.....S...",
            "#########..#############",
        ],
        "legend": {"#": "solid", "c": "Coin"}
        | {name[0]: name for name in ["Player", "Friend", "Wasp", "Nest", "Lift", "Slime", "Moth"]},
    },
    "rules": [
        {"on": "Game.ready", "do": ["start_timer('moth', 1.3, true)", "set_var('n', 0)"]},
        {"on": "Timer.moth", "do": ["spawn_at('Moth', 3, 1)", "wait(0.7)", "add_var('n', randf())"]},
        {"on": "Coin.collected", "do": ["wait(0.9)", "set_param(Lift.MovingPlatform.speed, 50 + vars.n)"]},
        {"on": "GameState.second_passed", "if": "event.seconds == 3", "do": "teleport('Lift', 7, 3)"},
        {"on": "GameState.second_passed", "if": "event.seconds > 600", "do": "win()"},
    ],
}
GAP = ["." * 24] * 4 + [".P......." + "." * 13 + "E.", "######.....#############"]
# Runs up, jumps at the edge and falls short.
MISS = """
Game.new_run()
hold([], 40)
hold(["right"], 38)
hold(["right", "jump"], 45)
hold([], 90)
"""


def changed(graph, value, *path):
    graph = inner = copy.deepcopy(graph)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return graph


def jumping(velocity, **changes):
    graph = small_graph(**changes) if changes else changed(small_graph(), GAP, "level", "map")
    return changed(graph, {"jump_velocity": velocity}, "entities", "Player", "components", "PlatformerMovement")


def test_with_no_change_play_goes_the_same_way_from_any_moment(tmp_path):
    steps = """
try_moments(420, 3)
var moments = rewind.timeline.moments.filter(rewind.timeline.is_whole).map(func(each): return each.play)
var players = moments.map(func(each): return each.world.entities[":1"])
seen.waits = moments.any(func(each): return each.rules.waits.size() > 0 and each.timers.size() > 0)
seen.shots = moments.any(func(each): return "Bullet" in each.world.entities.values().map(func(one): return one.kind))
var motions = players.map(func(each): return rewind.Timeline.Members.unpacked(each.parts[":motion"]))
seen.airborne = motions.any(func(each): return each.changed.get("jumping", false))
seen.deaths = rewind.timeline.ticks.any(func(each): return each.deaths.size() > 0)
seen.elsewhere = swap("renamed")
ask("seek", {"to": 4})
seen.again = ask("status").same
seen.end = [watch().new.ticks, rewind.paths.old.size() - 1]
"""
    edits = {"renamed": changed(BUSY, "Elsewhere", "level", "title")}
    seen = run(tmp_path, BUSY, steps, "--present", edits=edits, files={"components/wobble.gd": WOBBLE})
    assert (seen["strays"], all(seen["paths"])) == ([], True)
    assert seen["compared"] > 1500
    assert [seen[each] for each in ("waits", "shots", "airborne", "deaths")] == [True] * 4
    assert seen["elsewhere"]["same"] and seen["again"] and seen["end"][0] == seen["end"][1]


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    steps = (
        MISS
        + """
var heard = []
Game.presentation.speakers.played.connect(func(sound, _pitch): heard.append(sound))
var own_save = Game.presentation.save
seen.played = Game.state()
seen.digest = Game.digest()
seen.opened = ask("open")
seen.high = swap("high")
seen.low = swap("low")
seen.gone = swap("gone")
seen.back = swap("high again")
seen.heard = heard.duplicate()
seen.left = ask("leave")
ask("open")
seen.across = ask("seek", {"to": seen.opened.chosen})
seen.kept = var_to_str(rewind.save())
ask("leave")
rewind.restore(str_to_var(seen.kept))
seen.reloaded = settled(null)
seen.watched = watch()
seen.waiting = ask("play_on")
hold(["right"], 200)
seen.won = Game.state()
seen.save = [Game.presentation.save == own_save, rewind.timeline.ticks.size() > 0]
var take = live.recorder.take
seen.take = [live.recorder.takes.size(), take.frames.size(), take.path.size(), take.ending, take.swapped]
seen.after_win = ask("open")
seen.won_again = ask("leave").state
Game.input = KilnReplayInput.new(take.frames)
Game.new_run()
for tick in take.frames.size():
	Game.step()
seen.replayed = Game.state()
"""
    )
    renamed = jumping(640)
    renamed["levels"] = [renamed.pop("level") | {"name": "other"}]
    edits = {"high": jumping(640), "low": jumping(400), "gone": renamed, "high again": jumping(640)}
    return run(tmp_path_factory.mktemp("tuned"), jumping(400), steps, "--present", edits=edits, art=True)


def test_it_opens_before_a_death_and_each_edit_plays_from_that_very_moment(tuned):
    opened, high, low = tuned["opened"], tuned["high"], tuned["low"]
    assert (tuned["played"]["lives"], opened["state"]["lives"]) == (2, 3)
    assert opened["old"]["died"] and opened["new"] is None
    assert high["new"]["died"] is None and high["new"]["ends"][0][0] > 11 * 32
    assert high["old"] == opened["old"] and not high["same"]
    assert low["same"] and low["new"] == opened["old"]
    assert opened["digest"] == high["digest"] == low["digest"]
    assert tuned["heard"] == []


def test_an_edit_may_remove_the_level_and_put_it_back(tuned):
    assert (tuned["gone"]["gone"], tuned["gone"]["new"]) == (True, None)
    assert tuned["back"] == tuned["high"]


def test_leaving_goes_back_to_where_play_was(tuned):
    assert (tuned["left"]["mode"], tuned["left"]["digest"]) == ("off", tuned["digest"])
    assert tuned["after_win"]["state"]["phase"] == "playing" and tuned["after_win"]["old"]["outcome"] == "won"
    assert tuned["won_again"] == tuned["won"]


def test_it_reaches_past_a_swap_and_outlives_a_reload(tuned):
    for status in tuned["across"], tuned["reloaded"]:
        assert [status[key] for key in ("old", "new", "digest")] == [
            tuned["high"][key] for key in ("old", "new", "digest")
        ]


def test_playing_on_leaves_a_recording_that_replays(tuned):
    assert tuned["waiting"]["mode"] == "waiting" and tuned["waiting"]["digest"] == tuned["watched"]["digest"]
    ticks = tuned["won"]["tick"]
    assert (tuned["won"]["phase"], tuned["won"]["lives"]) == ("won", 3)
    assert tuned["take"] == [1, ticks, ticks + 1, "won", True]
    assert tuned["replayed"] == tuned["won"]
    assert tuned["save"] == [True, True]


def test_it_reaches_past_a_change_of_level_a_loss_and_a_restart_and_spares_the_save(tmp_path):
    graph = jumping(400, settings={"lives": 1}, rules=[{"on": "Exit.triggered", "do": "next_level()"}])
    first = graph.pop("level")
    graph["levels"] = [first | {"name": "one"}, first | {"name": "two", "map": GAP}]
    steps = """
Game.new_run()
while GameState.level == "one":
	hold(["right"], 1)
hold(["right"], 200)
seen.phase = GameState.phase
Game.restart()
hold([], 20)
var save = Game.presentation.save
await get_tree().process_frame
save.best_score = 0
save.progress = {}
var status = ask("open")
seen.outcomes = []
for choice in status.back.size():
	status = ask("seek", {"to": choice})
	if [status.level, status.old.outcome] not in seen.outcomes:
		seen.outcomes.append([status.level, status.old.outcome])
		seen.outcomes_are_same = watch().same and seen.get("outcomes_are_same", true)
		await get_tree().process_frame
seen.save = [save.best_score, save.progress]
ask("seek", {"to": 1})
ask("play_on")
seen.takes = live.recorder.takes.map(func(take): return [take.level, take.frames.size(), take.ending])
seen.tick = Game.tick
"""
    seen = run(tmp_path, graph, steps, "--present")
    assert seen["phase"] == "lost"
    assert seen["outcomes"] == [["one", "left"], ["two", "lost"], ["two", ""]] and seen["outcomes_are_same"]
    assert seen["save"] == [0, {}]
    assert seen["takes"] == [["one", seen["tick"], ""]]


def test_edits_reach_what_was_worked_out_from_them(tmp_path):
    graph = {
        "name": "Moths",
        "genre": "topdown",
        "entities": {
            "Player": {"components": {"PlayerInput": {}, "TopDownMovement": {}}},
            "Moth": {"body": "area", "components": {"Wobble": {}}},
        },
        "level": {"map": ["....", ".M.P", "...."], "legend": {"M": "Moth", "P": "Player", "#": "solid"}},
        "rules": [
            {"on": "Game.ready", "do": ["set_var('worth', 1)", "start_timer('pay', 1, true)", "spawn('Moth')"]},
            {"on": "Timer.pay", "do": "add_score(vars.worth)"},
            {"on": "GameState.score_changed", "if": "score > 999", "do": "win()"},
        ],
    }
    edited = changed(
        graph, ["set_var('worth', 10)", "start_timer('pay', 0.5, true)", "spawn('Moth')"], "rules", 0, "do"
    )
    edited = changed(edited, {"strength": 3}, "entities", "Moth", "components", "Wobble")
    steps = """
Game.new_run()
hold(["up"], 2)
hold([], 248)
ask("open")
ask("seek", {"to": 5})
seen.places = [World.all("Moth").map(func(each): return each.position.y)]
seen.status = swap("edited")
seen.places.append(World.all("Moth").map(func(each): return each.position.y))
seen.pixels = World.all("Moth").map(func(each): return each.component("Wobble")._pixels)
seen.watched = watch().new
seen.rebuilt = swap("rebuilt")
seen.kinds = World.entities.map(func(each): return each.kind)
seen.is_free = World.terrain.is_free(World.player.position, World.player.motion.half)
"""
    rebuilt = changed(edited, ["M...", ".M.#", "P..."], "level", "map")
    rewritten = WOBBLE.replace("_born", "_age").replace("Coil", "Helix")
    edits = {"edited": edited, "rebuilt": (rebuilt, {"components/wobble.gd": rewritten})}
    seen = run(tmp_path, graph, steps, edits=edits, files={"components/wobble.gd": WOBBLE})
    assert (seen["status"]["old"]["score"], seen["status"]["new"]["score"]) == (3, 60)
    assert seen["pixels"] == [6, 6] and seen["places"][0] == seen["places"][1]
    assert seen["watched"] == seen["status"]["new"]
    assert sorted(seen["kinds"]) == ["Moth", "Moth", "Moth", "Player"] and seen["is_free"]


def test_a_long_stay_in_a_level_keeps_a_minute_and_needs_no_playing_again(tmp_path):
    steps = """
Game.new_run()
hold([], 7000)
seen.kept = [rewind.timeline.moments.size(), rewind.timeline.ticks.size()]
var stepped = []
Game.ticked.connect(func(): stepped.append(1))
seen.back = ask("open").back
seen.stepped = stepped.size()
"""
    seen = run(tmp_path, small_graph(), steps)
    assert seen["kept"][0] < 120 and seen["kept"][1] < 4600
    assert 55 < seen["back"][0] <= 60 and seen["stepped"] == 0


def test_in_a_busy_level_play_is_seldom_taken_whole_and_the_moments_between_are_exact(tmp_path):
    graph = changed(BUSY, ["c" * 24] + BUSY["level"]["map"], "level", "map")
    steps = """
var whole = func(): return rewind.timeline.moments.filter(rewind.timeline.is_whole).map(func(each): return each.at)
Game.new_run()
hold(["right"], 100)
seen.taken = [whole.call(), rewind.timeline.moments.size()]
swap("renamed")
hold([], 8)
seen.after_swap = whole.call()
hold([], 60)
ask("open")
seen.chosen = ask("seek", {"to": 3})
seen.swapped = swap("again")
ask("leave")
rewind.timeline.cut({"at": 0})
try_moments(200, 6)
"""
    edits = {"renamed": changed(graph, "Elsewhere", "level", "title"), "again": graph}
    seen = run(tmp_path, graph, steps, edits=edits, files={"components/wobble.gd": WOBBLE})
    assert seen["taken"] == [[1], 7] and seen["after_swap"] == [1]
    assert seen["swapped"]["back"] == seen["chosen"]["back"]
    assert seen["swapped"]["same"] and seen["swapped"]["digest"] == seen["chosen"]["digest"]
    assert (seen["strays"], all(seen["paths"])) == ([], True) and seen["compared"] > 200


def test_a_puzzle_steps_back_by_moves_and_new_rules_apply_only_from_there(tmp_path):
    graph = SOKOBAN | {"level": {"map": ["#########", "#@$    .#", "#       #", "#########"]}}
    steps = """
Game.new_run()
hold([], 5)
for move in ["right", "right", "right", "down"]:
	hold([move], 3)
	hold([], 200)
seen.opened = ask("open")
seen.moment = ask("seek", {"to": 2})
seen.stuck = swap("no pushing")
seen.crates = World.targets("Crate").map(func(thing): return thing.cell.x)
seen.watched = watch()
seen.again = swap("pushing")
ask("play_on")
hold(["undo"], 2)
seen.undone = Game.state().board
"""
    edits = {"no pushing": graph | {"patterns": [PUSH | {"direction": "up"}]}, "pushing": graph}
    seen = run(tmp_path, graph, steps, "--present", edits=edits)
    assert (seen["opened"]["unit"], seen["opened"]["back"]) == ("move", [4, 3, 2, 1])
    assert seen["moment"]["state"]["board"]["cell"] == seen["stuck"]["state"]["board"]["cell"] == [3, 1]
    assert seen["crates"] == [4]
    assert seen["stuck"]["old"]["ends"][0][0] > seen["stuck"]["new"]["ends"][0][0]
    assert seen["watched"]["state"]["board"]["cell"] == [3, 2]
    assert seen["again"]["same"]
    assert (seen["undone"]["cell"], seen["undone"]["moves"]) == ([2, 1], 1)


def test_a_game_with_no_player_has_no_path_but_tells_what_came_of_it(tmp_path):
    graph = {
        "name": "Lamps",
        "genre": "puzzle",
        "entities": {"Lamp": {}, "Lit": {}},
        "legend": {"l": "Lamp"},
        "patterns": [{"find": "clicked Lamp", "replace": "Lit"}],
        "win": "no Lamp",
        "level": {"map": ["#####", "#lll#", "#####"]},
    }
    steps = """
Game.new_run()
Game.input = KilnReplayInput.new([0, 0, {"clicked": true, "cell": [1, 1]}, 0, {"clicked": true, "cell": [2, 1]}, 0])
for tick in 9:
	Game.step()
seen.opened = ask("open")
seen.easier = swap("easier")
"""
    seen = run(tmp_path, graph, steps, "--present", edits={"easier": graph | {"win": "some Lit"}})
    assert (seen["opened"]["back"], seen["opened"]["old"]["ends"]) == ([2, 1], [])
    assert (seen["easier"]["old"]["outcome"], seen["easier"]["new"]["outcome"]) == ("", "won")


def test_a_runners_path_is_drawn_past_the_obstacles_and_an_open_conversation_is_shown(tmp_path):
    graph = small_graph()
    graph["entities"] |= {
        "Rock": {"body": "area", "components": {"Hitbox": {}, "Drift": {"speed": 60}}},
        "Sign": {"body": "area", "components": {"Dialogue": {"text": "Halt", "opens": "rule"}}},
    }
    graph["level"]["map"][0] = "S..........R"
    graph["level"]["legend"] |= {"R": "Rock", "S": "Sign"}
    graph["rules"].append({"on": "Coin.collected", "do": "Sign.Dialogue.open()"})
    steps = """
Game.new_run()
hold([], 61)
ask("open")
var way = rewind.paths._past_obstacles(rewind.paths.old)
seen.length = way[-1].places[0].x - way[0].places[0].x
ask("leave")
hold(["right"], 90)
ask("open")
seen.moved = rewind.paths._past_obstacles(rewind.paths.old) == rewind.paths.old
ask("seek", {"to": 99})
seen.speech = Game.presentation._dialogue._speech.text
"""
    assert run(tmp_path, graph, steps, "--present") == {"length": 60, "moved": True, "speech": "Halt"}
