"""Going from room to room in the real engine, and what is there on coming back."""

import json

import pytest

from gamekiln.playtest.replay import Carried, Replay, read_replay
from gamekiln.playtest.scripted import dismiss_engines
from tests.rooms.games import area, block, door, found, hero, house, level, play, route, tower
from tests.support.packs import build

TO_YARD = "right:50"
THERE_AND_BACK = "right:50 left:25 wait:10"
NOTCH = """extends Component
## @body area
var cuts := 0
var spot := Vector2i.ZERO

func _touch(other: Entity) -> void:
	if just_entered(other):
		cuts += 1
		spot = Vector2i(cuts, 7)

func _save() -> Dictionary:
	return {"cuts": cuts, "spot": spot}

func _load(saved: Dictionary) -> void:
	assert(saved.cuts is int)
	cuts = saved.cuts
	spot = saved.spot
"""


def busy_house():
    """Each action does something that a room, or the player, should keep."""
    graph = house()
    graph["entities"] |= {
        "Gate": block(Gate={}),
        "Lever": area(Switch={"target": "Gate"}),
        "Rat": block(Health={}) | {"vars": {"fed": 0}},
        "Bat": block(Health={}, Resets={"until": "tamed"}),
        "Gem": area(Collectible={"kind": "gem"}),
        "Mat": area(TriggerZone={}, Notch={}),
        "Pot": area(),
    }
    graph["legend"] |= {"G": "Gate", "l": "Lever", "r": "Rat", "b": "Bat", "m": "Mat"}
    hall = level(graph, "hall")
    hall["map"] = ["#########", "#D..Pmc..", "#########", "#Glrrb..#", "#.......#", "#########"]
    hall["legend"]["r"] = "Rat"
    hall["placements"] = [{"at": [3, 3], "name": "old_rat"}, {"at": [1, 1], "name": "stairs"}]
    hall["rules"] = [{"on": "Game.ready", "do": "spawn_at('Pot', 7, 4)"}]
    does = {
        "slay": ["old_rat.kill()", "Bat.kill()", "Lever.turn_on()", "add_var(Rat.vars.fed, 2)", "teleport(Rat, 1, 4)"],
        "tame": ["set_var('tamed', true)"],
        "grow": ["set_param(Hero.Health.max_health, 9)", "Hero.heal(3)", "set_var(Hero.vars.mood, 'bold')"],
        "drop": ["spawn_at('Gem', 6, 4)", "wait(1.2)", "Gate.open()"],
        "hurry": ["start_timer('fuse', 1.5)", "set_var('fast', 1)", "wait(1.2)", "set_var('fast', 0)"],
        "warp": ["goto_level('hall', 'Stairs')"],
        "die": ["Hero.kill()"],
        "again": ["restart()"],
    }
    graph["actions"] = dict(zip(does, "FGHIKLOU", strict=True))
    graph["rules"] += [{"on": f"Input.{name}.pressed", "do": do} for name, do in does.items()]
    graph["rules"] += [
        {"on": "Mat.triggered", "do": "add_var('wiped', 1)"},
        {"on": "Timer.fuse", "do": "set_var('burnt_in', level)"},
        {"on": "Input.right.pressed", "do": "add_var('presses', 1)"},
    ]
    return graph


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    yield build(busy_house(), tmp_path_factory.mktemp("house"), files={"components/notch.gd": NOTCH})
    dismiss_engines()


@pytest.fixture(scope="module")
def tall(tmp_path_factory):
    return build(tower(), tmp_path_factory.mktemp("tower"))


def test_the_key_is_fetched_through_a_door_and_used_beyond_an_edge(busy):
    result = play(busy, "left:90 right:200")
    assert route(result) == ["hall", "cellar", "hall", "yard"]
    assert (result.state["phase"], result.state["score"]) == ("won", 3)


def test_arriving_on_a_door_does_not_lead_straight_back(busy):
    waited = play(busy, "left:26 wait:60")
    assert route(waited) == ["hall", "cellar"]
    assert hero(waited)["column"] == found(waited, "Door")[0]["column"]
    assert route(play(busy, "left:45 right:40")) == ["hall", "cellar", "hall"]


def test_a_room_remembers_what_was_done_in_it(busy):
    result = play(busy, f"slay:1 {THERE_AND_BACK} left:40 wait:5")
    assert route(result) == ["hall", "yard", "hall"]
    assert found(result, "Coin") == []
    assert [(each["name"], each["vars"], each["column"], each["row"]) for each in found(result, "Rat")] == [
        (None, {"fed": 2}, 1, 4)
    ]
    assert found(result, "Gate")[0]["components"]["Gate"]["is_open"]
    assert found(result, "Lever")[0]["components"]["Switch"]["is_on"]
    assert result.state["vars"]["wiped"] == 1
    assert found(result, "Mat")[0]["components"]["Notch"] == {"cuts": 2, "spot": [2, 7]}


def test_what_resets_comes_back_until_its_variable_is_set(busy):
    assert len(found(play(busy, f"slay:1 {THERE_AND_BACK}"), "Bat")) == 1
    assert found(play(busy, f"slay:1 tame:1 {THERE_AND_BACK}"), "Bat") == []


def test_the_player_keeps_health_variables_and_parameters_and_a_held_key_is_pressed_once(busy):
    result = play(busy, f"grow:1 {TO_YARD}")
    health = hero(result)["components"]["Health"]
    assert (result.state["level"], health["current"], health["max_health"]) == ("yard", 7, 9)
    assert (hero(result)["vars"], result.state["vars"]["presses"]) == ({"mood": "bold"}, 1)


def test_what_was_spawned_stays_once_and_a_wait_about_the_room_goes_on_at_the_return(busy):
    away = f"drop:1 {TO_YARD} wait:100 left:25"
    result = play(busy, away)
    assert (len(found(result, "Gem")), len(found(result, "Pot"))) == (1, 1)
    assert not found(result, "Gate")[0]["components"]["Gate"]["is_open"]
    assert found(play(busy, f"{away} wait:40"), "Gate")[0]["components"]["Gate"]["is_open"]


def test_timers_and_waits_about_the_player_go_along(busy):
    assert play(busy, f"hurry:1 {TO_YARD}").state["vars"]["fast"] == 1
    variables = play(busy, f"hurry:1 {TO_YARD} wait:45").state["vars"]
    assert (variables["fast"], variables["burnt_in"]) == (0, "yard")


def test_a_rule_leads_to_an_entry(busy):
    result = play(busy, f"{TO_YARD} warp:1 wait:20")
    assert (route(result), hero(result)["column"]) == (["hall", "yard", "hall"], 1)


def test_a_death_leads_back_to_the_way_in_and_a_restart_to_the_room_as_it_was_entered(busy):
    died = play(busy, "right:75 die:1 wait:60")
    assert (died.state["level"], hero(died)["column"], died.state["lives"], found(died, "Coin")) == ("yard", 0, 2, [])
    again = play(busy, "right:75 again:1")
    assert (again.state["level"], hero(again)["column"], again.state["score"]) == ("yard", 0, 1)
    assert len(found(again, "Coin")) == 1


def test_a_room_with_no_player_starts_at_its_way_in(busy):
    assert hero(play(busy, "wait:5", level="cellar"))["column"] == 5
    assert route(play(busy, "left:10", level="yard")) == ["yard", "hall"]


def test_a_replay_from_any_arrival_ends_as_the_whole_run_does(busy):
    whole = play(busy, f"slay:1 grow:1 drop:1 hurry:1 {THERE_AND_BACK} left:80 wait:30")
    assert len(whole.entered) == 4
    for at, visit in enumerate(whole.entered[1:], 1):
        stored = Replay(segments=whole.replay.segments[at:], start=visit.carried).to_bytes()
        part = play(busy, replay=read_replay(stored, "part.json"))
        assert [each.carried for each in part.entered] == [each.carried for each in whole.entered[at:]]
        assert part.state["entities"] == whole.state["entities"]


def test_nothing_of_rooms_is_written_where_there_is_none():
    assert json.loads(Carried().model_dump_json()) == {"score": 0, "lives": None, "vars": {}, "items": {}}


def test_a_run_keeps_its_speed_and_height_over_an_edge(tall):
    crossing = play(tall, "right:60").entered[1].tick
    before, after = (hero(play(tall, f"right:{ticks}")) for ticks in (crossing - 1, crossing + 1))
    assert before["velocity"] == after["velocity"] != [0, 0]
    assert (after["y"] - before["y"], after["column"]) == (64, 0)


def test_a_jump_leads_into_the_room_above_and_a_miss_leads_down_again(tall):
    assert play(tall, "jump:14 right:80").state["phase"] == "won"
    missed = play(tall, "jump:14 wait:90")
    assert (route(missed), missed.state["lives"], hero(missed)["row"]) == (["ground", "loft", "ground"], 3, 2)


def test_a_held_jump_is_no_new_jump_in_the_next_room(tall):
    result = play(tall, "right:12 right+jump:55")
    assert result.state["level"] == "field"
    assert sum(event["event"] == "jumped" for event in result.state["events"]) == 1


def test_a_fall_leads_below_and_a_death_before_landing_leads_back_to_solid_ground(tall):
    result = play(tall, "right:85 wait:150")
    assert route(result) == ["ground", "field", "pit", "field"]
    assert (result.state["lives"], hero(result)["column"], hero(result)["row"]) == (2, 0, 4)


def test_a_death_leads_to_the_last_checkpoint_in_any_room(tall):
    result = play(tall, "left:30 right:112 wait:150")
    assert route(result) == ["ground", "field", "pit", "ground"]
    assert (hero(result)["column"], found(result, "Flag")[0]["components"]["Checkpoint"]["is_active"]) == (1, True)


def test_two_players_go_together_and_a_door_can_ask_for_a_press_and_a_key(tmp_path):
    graph = house()
    graph["entities"]["Pal"] = {"extends": "Hero", "components": {"PlayerInput": {"player": 2}}}
    hall = level(graph, "hall")
    hall["legend"] = {"D": door(to="cellar", opens="interact", key="coin"), "Q": "Pal"}
    hall["map"][1] = "#DQ.P.c.."
    built = build(graph, tmp_path)

    tug = play(built, "right+p2.left:55")
    assert route(tug) == ["hall", "yard"]
    assert found(tug, "Pal")[0]["column"] == 0
    refused = play(built, "p2.left:20 p2.interact:2")
    assert route(refused) == ["hall"]
    assert [event["event"] for event in refused.state["events"]].count("refused") == 1
    through = play(built, "right+p2.left:20 p2.interact:30")
    assert (route(through), through.state["items"]) == (["hall", "cellar"], {"coin": 0})
    assert hero(through)["column"] == found(through, "Pal")[0]["column"] == 5


def test_terrain_blocks_and_drops_last_and_next_level_skips_the_rooms(tmp_path):
    graph = house()
    graph["entities"]["Hero"]["components"]["Melee"] = {}
    graph["entities"] |= {
        "Crate": block(Pushable={"remembered": "always"}),
        "Pot": block(Health={"max_health": 1}, Drops={"entities": ["Key"]}),
    }
    graph["legend"] |= {"B": "breakable", "x": "Crate", "o": "Pot"}
    level(graph, "hall")["map"] = ["#########", "#D..P...B", "####x####", "#o##.####", "#########"]
    level(graph, "yard")["map"][1] = "........#"
    graph["levels"].append({"name": "garden", "map": ["P..E"]})
    does = {"smash": ["Pot.kill()", "set_terrain(2, 3, 'empty')"], "on": "next_level()"}
    graph["actions"] = {"smash": "F", "on": "G"}
    graph["rules"] += [{"on": f"Input.{name}.pressed", "do": do} for name, do in does.items()]
    graph["rules"].append({"on": "Game.ready", "do": "set_var('wall', terrain(2, 3))"})
    built = build(graph, tmp_path)

    there = "smash:1 down:22 up:30 right:40 fire:5 right:40"
    result = play(built, f"{there} left:50")
    assert (route(result), result.state["vars"]["wall"]) == (["hall", "yard", "hall"], "empty")
    assert (found(result, "Crate")[0]["row"], len(found(result, "Key")), found(result, "Pot")) == (3, 1, [])
    assert route(play(built, "left:30", level="yard")) == ["yard"]
    assert route(play(built, f"{there} on:1")) == ["hall", "yard", "garden"]


def test_from_the_side_a_second_player_comes_along_and_the_room_below_can_be_a_floor(tmp_path):
    graph = tower()
    graph["entities"]["Pal"] = {"extends": "Hero", "shape": {"size": [20, 14]}}
    graph["entities"]["Pal"]["components"] = {"PlayerInput": {"player": 2}}
    graph["legend"]["Q"] = "Pal"
    level(graph, "ground")["map"][2] = "#FQ.P....."
    level(graph, "field")["map"][5] = "##.....##"
    built = build(graph, tmp_path)

    came = play(built, "p2.right:75 wait:5")
    assert (route(came), hero(came)["y"] + 14, found(came, "Pal")[0]["y"] + 7) == (["ground", "field"], 160, 160)
    sunk = play(built, "right:68 wait:60")
    assert (route(sunk), hero(sunk)["y"] + 14, sunk.state["lives"]) == (["ground", "field"], 192, 3)
    assert hero(play(built, "right:68 wait:60 jump:8"))["y"] < 160
