"""The bots plan across rooms and back, and only a win of the game counts as one."""

import json

import pytest

from gamekiln.playtest.bots.report import level_report
from gamekiln.playtest.own_wins import read_recordings
from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import Replay
from gamekiln.system.files import Files
from gamekiln.tasks.session import Session
from tests.playtest.cast import EXIT_WINS, area, game, runner
from tests.playtest.dungeons import dungeon
from tests.playtest.play import playable
from tests.support.games import write_files, write_game
from tests.support.packs import godot
from tests.support.playtests import edit_graph, read_report, run_stage, tasks_of

HALL = ["###########", "#......#..#", "#c..P..l.E#", "#......#..#", "###########"]
CAVE = ["###########", "#.........#", "#K....P..u#", "#.........#", "###########"]


def hub(hall=HALL, cave=CAVE, rules=(), **more):
    """Plain levels, which remember nothing, joined by rules."""
    ways = [
        {"on": "ToCave.triggered", "do": "goto_level('cave')"},
        {"on": "ToHall.triggered", "do": "goto_level('hall')"},
    ]
    graph = game({"hall": hall, "cave": cave, **more}, [*ways, *(rules or [EXIT_WINS])], genre="topdown")
    graph["entities"] |= dict.fromkeys(["ToCave", "ToHall"], area((24, 24), TriggerZone={}))
    graph["legend"] |= {"c": "ToCave", "u": "ToHall"}
    return graph


def rooms_of(run):
    return [level for level, _ in run.visits]


def test_a_key_is_fetched_from_another_level_and_the_proof_goes_on_beyond_the_two(tmp_path):
    built = playable(hub(rules=[{"on": "Exit.triggered", "do": "goto_level('end')"}], end=["P.C"]), tmp_path)
    assert built.plan.regions == (("hall", "cave"),)
    (run,) = built.run(built.attempts()[:1])
    assert run.won and rooms_of(run) == ["hall", "cave", "hall"]
    hall, cave = (level_report(level, [run], built.game.settings) for level in built.game.levels[:2])
    assert (hall.pickups, hall.profiles["expert"].wins, len(hall.runs)) == ({}, 1, 1)
    assert (cave.pickups, cave.entered, cave.runs) == ({"Key": 1}, (1, 1), [])


def test_going_through_doors_is_no_win_and_the_bot_soon_stops(tmp_path):
    built = playable(hub(cave=[row.replace("K", ".") for row in CAVE]), tmp_path)
    runs = built.play(["novice", "expert"])
    assert {run.outcome for run in runs} == {"stuck"} and all(2 < len(run.visits) < 20 for run in runs)
    proof = built.prove(runs=runs, play_more=lambda attempts: [])
    assert proof.replay is None and "no bot found a way to a win from the level" in proof.detail


def test_being_sent_back_by_a_death_is_a_loss(tmp_path):
    rules = [{"on": "Exit.triggered", "do": "next_level()"}, {"on": "Player.died", "do": "goto_level('one')"}]
    built = playable(game({"one": ["P.E", "###"], "two": ["P.E", "###"]}, rules), tmp_path)
    assert (built.plan.regions, built.plan.setbacks) == ((), {"two": ["one"]})
    rules.append({"on": "Game.ready", "if": "level == 'two'", "do": "Player.Health.kill()"})
    built = playable(game({"one": ["P.E", "###"], "two": ["P.E", "###"]}, rules), tmp_path / "fatal")
    assert [run.outcome for run in built.play()] == ["won", "lost"]


@pytest.mark.parametrize("seed", [0, 4])
def test_a_dungeon_of_keys_levers_and_shops_is_proved(seed, tmp_path):
    built = playable(dungeon(seed), tmp_path)
    runs = built.play()
    assert [run.outcome for run in runs] == ["won"] and len(runs[0].visits) > len(set(rooms_of(runs[0])))
    assert built.prove(runs=runs, play_more=None).replay.segments == runs[0].segments()


def test_from_the_side_it_falls_and_climbs_between_rooms_and_comes_back_with_a_new_move(tmp_path):
    levels = {
        "yard": ["############", *["............"] * 6, "..P.........", "######..####"],
        "well": ["######..####", "#..........#", "#....====..#", "#..........#", "#.W......###", "############"],
        "porch": ["########", *["#......."] * 7, "########"],
        "tower": ["########", ".......#", ".....E.#", *["....####"] * 5, "########"],
    }
    rules = [EXIT_WINS, {"on": "Wings.collected", "do": "set_param(Player.air_jumps, 1)"}]
    graph = game(levels, rules, runner())
    graph["entities"]["Wings"], graph["legend"]["W"] = area((16, 16), Collectible={}), "Wings"
    graph["levels"][0]["edges"] = {"left": "porch", "right": "tower", "down": "well"}
    runs = playable(graph, tmp_path).play(["expert"], 2)
    assert [run.outcome for run in runs] == ["won"] * 2
    assert all("well" in rooms_of(run) and rooms_of(run)[-2:] == ["yard", "tower"] for run in runs)


def test_it_walks_round_stairs_that_lie_in_its_way(tmp_path):
    hall = ["###########", "#.........#", "#P...c...E#", "#.........#", "###########"]
    runs = playable(hub(hall), tmp_path).play(["novice", "expert"])
    assert [rooms_of(run) for run in runs] == [["hall"]] * 2


def test_one_room_that_no_bot_can_do_is_all_that_need_be_recorded(tmp_path):
    click = {"on": "Pointer.clicked", "if": "level == 'cave'", "do": "add_item('key', 1)"}
    built = playable(hub(cave=[row.replace("K", ".") for row in CAVE], rules=[EXIT_WINS, click]), tmp_path)
    recording = {"format": 2, "segments": [{"level": "cave", "input": "click(1,1) right:90"}]}
    write_files(tmp_path, {"replays/cave.json": json.dumps(recording)})
    proof = built.prove(runs=built.play(), recordings=read_recordings(Files(tmp_path), built.game)[0])
    assert proof.route == [("hall", None), ("cave", "replays/cave.json"), ("hall", None)] and proof.replay


def test_a_stale_journey_gives_way_to_a_fresh_one_without_a_search(tmp_path):
    before = playable(hub(), tmp_path / "before").play()[0]
    built = playable(hub(cave=[CAVE[0], "#K........#", "#.....P..u#", *CAVE[3:]]), tmp_path / "after")
    runs, asked = built.play(), []
    proof = built.prove(runs=runs, previous=Replay(segments=before.segments()), play_more=asked.append)
    assert proof.replay.segments == runs[0].segments() != before.segments() and not asked


def test_a_recorded_journey_that_goes_stale_names_the_room_where_the_key_was_missed(tmp_path):
    before = playable(hub(), tmp_path / "before")
    won = verify(Replay(segments=before.play()[0].segments()), before.pack, godot()).replay
    built = playable(hub(cave=[CAVE[0], "#K........#", "#.....P..u#", *CAVE[3:]]), tmp_path)
    write_files(tmp_path, {"replays/whole.json": won.to_bytes().decode()})
    proof = built.prove(runs=built.play(), recordings=read_recordings(Files(tmp_path), built.game)[0])
    (warning,) = proof.warnings
    assert proof.replay and "astray in the level hall" in warning.message
    assert "In the level cave, items.key first came out otherwise" in warning.message


def test_the_first_try_at_a_region_for_the_proof_takes_the_plain_way(tmp_path):
    built, asked = playable(hub(), tmp_path), []
    proof = built.prove(play_more=lambda attempts: asked.extend(attempts) or built.run(attempts))
    assert ([each.varies for each in asked], len(proof.route)) == ([False], 3)


def test_one_task_plays_the_region_and_a_check_counts_no_door_as_a_win(tmp_path):
    checks = {"slow": {"won_within": 10}, "quick": {"won_within": 1, "bot": "expert"}}
    folder = write_game(tmp_path, hub(), {f"checks/{name}.json": json.dumps(each) for name, each in checks.items()})
    run_stage(folder)
    report = read_report(folder)
    assert (report["proof"]["levels"], report["regions"]) == (["hall", "cave", "hall"], [["hall", "cave"]])
    assert [each["runs"] for each in report["profiles"].values()] == [1, 1, 1]
    checked = Session(folder).run(["check"]).ran
    assert {each.part: each.ok for each in checked if each.stage == "check" and each.part} == {
        "slow": True,
        "quick": False,
    }

    edit_graph(folder, lambda graph: graph["levels"][1]["map"].__setitem__(1, "#....#....#"))
    assert tasks_of(run_stage(folder)).keys() == {"playtest:hall", "playtest:win.proof", "playtest"}


def test_the_proof_tries_other_locks_when_the_nearest_wastes_the_key(tmp_path):
    hall = ["###########", "#.#.....#.#", "#clPK...lE#", "#.#.....#.#", "###########"]
    built = playable(hub(hall, [row.replace("K", ".") for row in CAVE]), tmp_path)
    runs = built.play()
    assert not runs[0].won and built.prove(runs=runs).replay


def test_it_goes_on_to_the_next_room_after_waiting_in_vain(tmp_path):
    never = {"on": "GameState.lives_changed", "do": "add_item('key', 1)"}
    (run,) = playable(hub(rules=[EXIT_WINS, never]), tmp_path).play()
    assert (run.outcome, run.visits[0][1] > 3600) == ("won", True)
