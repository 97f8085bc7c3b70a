"""Actions and a second player in a graph."""

import json
from dataclasses import replace

import pytest

from gamekiln.graph.model import Action
from gamekiln.kits.registry import kits
from tests.support.games import gamekiln, write_game
from tests.support.graphs import cellar, changed, check, pointed_at

READER = {"components/reader.gd": 'extends Component\nfunc _tick(_delta):\n\tGame.frame.held("plant")\n'}


def two_players(**changes):
    graph = cellar(**changes)
    graph["entities"]["Twin"] = {"components": {"PlayerInput": {"player": 2}, "PlatformerMovement": {}}}
    graph["level"]["legend"]["T"] = "Twin"
    return changed("level/map/4", "T@.*..H.S.", graph)


def actions_of(folder, graph, files=None):
    game, diagnostics = check(folder, graph, files)
    assert diagnostics == []
    return {each.name: each for each in game.controls.actions}


def test_actions_are_added_and_changed_however_their_buttons_are_spelled(tmp_path):
    plant = {"keys": ["f", 1, "right click", "-"], "pad": "Triangle", "label": "sow", "icon": "Leaf"}
    found = actions_of(tmp_path, cellar(actions={"plant": plant, "Jump": ["ArrowUp"], "restart": []}), READER)
    keys = ("F", "1", "MouseRight", "Minus")
    assert found["plant"] == Action(name="plant", keys=keys, pad=("Y",), label="sow", icon="leaf")
    assert (found["jump"].keys, found["jump"].pad, found["restart"].keys) == (("Up",), ("A",), ())


@pytest.mark.parametrize(
    ("actions", "code", "at", "hint"),
    [
        ({"jump": {"keys": ["K", "Spcae"]}}, "E_SCHEMA", '"Spcae"', "did you mean 'Space'"),
        ({"jump": "Ctrl+Z"}, "E_SCHEMA", '"Ctrl+Z"', "each key by itself"),
        ({"jump": [None]}, "E_SCHEMA", "null", "its name"),
        ({"jump": ""}, "E_SCHEMA", '""', "a letter"),
        ({"jump": True}, "E_SCHEMA", "true", "its name"),
        ({"jump": {"pad": "Strat"}}, "E_SCHEMA", '"Strat"', "did you mean 'Start'"),
        ({"jump": {"key": "K"}}, "E_SCHEMA", '"key"', "did you mean 'keys'"),
        ({"jump": {"icon": "swrod"}}, "E_SCHEMA", '"swrod"', "did you mean 'sword'"),
        ({"jump": {"touch": "Hop"}}, "E_SCHEMA", '"Hop"', "true or false"),
        ({"wait": "F"}, "E_NAME", '"wait"', "rename"),
        ({"move_left": "F"}, "E_NAME", '"move_left"', "did you mean 'left'"),
        ({"use item": "F"}, "E_NAME", '"use item"', "use_item"),
        ({"jump": "F", "JUMP": "G"}, "E_DUPLICATE_KEY", '"JUMP"', "keep one"),
        ({"jmup": "K"}, "W_NO_EFFECT", '"jmup"', "did you mean 'jump'"),
        ({"jump": {"keys2": "K"}}, "W_NO_EFFECT", '"keys2"', "second player"),
        ({"jump": "D"}, "W_KEY_CLASH", '"D"', '"right": {"keys": ["Right"]}'),
        ({"jump": "R"}, "W_KEY_CLASH", '"R"', '"restart": {"keys": []}'),
        ({"mute": {"pad": "A"}}, "W_KEY_CLASH", '"A"', '"jump": {"pad": []}'),
    ],
)
def test_a_mistake_has_one_diagnostic_with_its_place_and_fix(tmp_path, actions, code, at, hint):
    [found] = check(tmp_path, cellar(actions=actions)).diagnostics
    assert found.code == code
    assert pointed_at(tmp_path, found).startswith(at)
    assert hint in found.hint


def test_the_buttons_of_what_a_game_cannot_do_are_free(tmp_path):
    graph = cellar(actions={"plant": {"keys": ["X", "E"], "pad": "B"}})
    actions_of(tmp_path, graph, READER)
    armed = changed("entities/Hero/components/PlatformerMovement/dash_speed", 500, graph)
    assert [each.message for each in check(tmp_path, armed).diagnostics] == [
        "the pad button B does both dash and plant"
    ]


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ({"on": "Input.plnat.pressed"}, "did you mean 'plant'"),
        ({"on": "Input.plant"}, "write Input.plant.pressed"),
        ({"on": "Input.plant.presed"}, "did you mean 'pressed'"),
        ({"on": "Input.pause.pressed"}, "choose from left"),
        ({"on": "Pointer.click"}, "did you mean 'clicked'"),
        ({"on": "Game.ready", "if": "is_held('plnt')"}, "did you mean 'plant'"),
        ({"on": "Game.ready", "if": "is_held('plant', 3)"}, "from 1 to 2"),
        ({"on": "Game.ready", "if": "pointer.colum > 2"}, "did you mean 'column'"),
    ],
)
def test_a_mistake_in_a_rule_on_input_has_one_error(tmp_path, rule, hint):
    [found] = check(tmp_path, changed("rules/2", rule | {"do": "win()"}, cellar(actions={"plant": "F"}))).diagnostics
    assert found.severity == "error" and hint in found.hint


@pytest.mark.parametrize(
    "rule",
    [
        {"on": "Input.interact.pressed", "if": "is_held('down') and event.player == 1"},
        {"on": "Pointer.clicked", "if": "event.column == 5 and pointer.pressed"},
    ],
)
def test_the_audit_knows_that_a_player_can_press_and_click(tmp_path, rule):
    game, diagnostics = check(tmp_path, changed("rules/0", rule | {"do": "Hatch.open()"}))
    assert diagnostics == []
    assert game.controls.pointer == rule["on"].startswith("Pointer")


def test_a_component_that_had_a_parameter_named_player_keeps_it(tmp_path):
    graph = changed("rules/1/if", "Hero.player == 'me'", changed("entities/Hero/components/Badge", {}))
    badge = 'extends Component\n## @audit cosmetic\n@export var player: String = "me"\n'
    assert check(tmp_path, graph, {"components/badge.gd": badge}).diagnostics == []


def test_what_only_the_hud_reads_is_in_use(tmp_path):
    hud = [{"value": "pointer.column", "if": "is_held('peek')"}]
    game, diagnostics = check(tmp_path, cellar(actions={"peek": "Tab"}, hud=hud))
    assert (diagnostics, game.controls.pointer) == ([], True)


def test_a_genre_brings_actions_that_a_graph_can_change(tmp_path, monkeypatch):
    genres = kits()["action"].genres
    undo = Action(name="undo", keys=("U",), icon="undo")
    monkeypatch.setitem(genres, "platformer", replace(genres["platformer"], actions=(undo,)))
    assert actions_of(tmp_path, cellar())["undo"] == undo
    assert actions_of(tmp_path, cellar(actions={"undo": "Y"}))["undo"] == undo.model_copy(update={"keys": ("Y",)})


def test_the_second_player_takes_the_arrows(tmp_path):
    alone, both = actions_of(tmp_path, cellar())["left"], actions_of(tmp_path, two_players())["left"]
    assert (alone.keys, alone.keys2, both.keys, both.keys2) == (("A", "Left"), (), ("A",), ("Left",))
    [clash] = check(tmp_path, two_players(actions={"jump": "Left"})).diagnostics
    assert clash.message == "the key Left does both player 2's left and jump"


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("level/map/4", ".@.*..H.S.", "Twin is not placed"),
        ("level/map/4", "T@T*..H.S.", "Twin is placed 2 times"),
        ("entities/Twin/components/PlayerInput", {}, "both have PlayerInput"),
        ("entities/Twin/components/PlayerInput", {"player": 3}, "3"),
        ("entities/Gem/components/Spawner", {"entity": "Twin"}, "only one Twin"),
        ("rules/0/do", "spawn('Twin')", "only one Twin"),
        ("level/legend/@", {"entity": "Hero", "components": {"PlayerInput": {"player": 2}}}, "a placement cannot"),
    ],
)
def test_each_player_is_one_entity_placed_once(tmp_path, path, value, words):
    [found] = check(tmp_path, changed(path, value, two_players())).diagnostics
    assert found.severity == "error" and words in found.message


def test_the_audit_does_not_doubt_what_only_the_second_player_can_reach(tmp_path):
    walled = ["...#......"] * 4 + [".@.#.*.HS.", "##########"]
    assert "E_UNREACHABLE" in [each.code for each in check(tmp_path, changed("level/map", walled)).diagnostics]
    walled[4] = ".@.#T*.HS."
    assert check(tmp_path, changed("level/map", walled, two_players())).diagnostics == []


def test_a_tweak_that_names_no_one_is_for_both_players(tmp_path):
    graph = json.loads(json.dumps(two_players()).replace("Hero", "Cook"))
    gamekiln(write_game(tmp_path, graph), "tweak", ".", "jump 20% higher")
    gamekiln(tmp_path, "tweak", ".", "give Cook a double jump")
    entities = check(tmp_path, graph).game.entities
    cook, twin = (entities[name].components["PlatformerMovement"] for name in ("Cook", "Twin"))
    assert cook["jump_velocity"] == twin["jump_velocity"] > 620
    assert (cook["air_jumps"], twin["air_jumps"]) == (1, 0)
