import json
import re
from pathlib import Path

import pytest

from gamekiln.design.dataset.evaluation import TweakCase, cases, score_tweak, write_games
from gamekiln.design.folder import validate_game
from gamekiln.design.tweaks.draft import Draft
from gamekiln.design.tweaks.history import history, undo
from gamekiln.design.tweaks.tweak import tweak
from gamekiln.kits.action.design.builtin.requests import read_request
from gamekiln.kits.action.design.scoring import measures
from gamekiln.kits.action.design.tweaks.edits import Cast
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.design.folders import brief_in, edit_brief, game_in, sources_in
from tests.support.packs import small_graph, write_files


def changed(before, after):
    old, new = measures(before), measures(after)
    return {key for key in old | new if old.get(key) != new.get(key)}


def test_it_changes_only_what_was_asked_and_says_the_old_and_new_values(fox):
    before = game_in(fox)
    lines = tweak(fox, "jump 20% higher and add a dash, night colors").lines()
    assert lines == [
        "palette: forest -> night",
        'player.abilities: ["stomp"] -> ["stomp", "dash"]',
        "player.jump_tiles: 3.5 -> 4.2",
    ]
    after = game_in(fox)
    assert changed(before, after) == {"theme", "Player.jump", "Player.PlatformerMovement.dash_speed"}
    assert after.levels[0].placements == before.levels[0].placements


def test_the_layout_is_kept_until_it_can_no_longer_be_won(fox):
    rows = game_in(fox).levels[0].rows
    for request in ("add a double jump", "make it much harder", "more slimes", "no spikes", "remove the double jump"):
        assert tweak(fox, request).differences and game_in(fox).levels[0].rows == rows, request
    assert "laid out anew" in tweak(fox, "jump 55% lower").notes[0]
    assert game_in(fox).levels[0].rows != rows and validate_game(Files(fox)).diagnostics == []


def test_a_new_count_moves_nothing_that_was_there(fox):
    before = set(map(str, game_in(fox).levels[0].placements))
    tweak(fox, "add 2 slimes and 5 more stars")
    after = set(map(str, game_in(fox).levels[0].placements))
    assert before < after and len(after - before) == 7


def test_an_entity_patch_survives_later_tweaks_and_warns_once_its_target_has_gone(fox):
    before = game_in(fox)
    tweak(fox, "double its health and make it shoot fireballs", "slime")
    assert {key.split(".")[0] for key in changed(before, game_in(fox))} == {"Slime", "Fireball"}
    tweak(fox, "new layout, desert colours")
    tweak(fox, "shoot twice as fast", "Slime")
    slime = game_in(fox).entities["Slime"].components
    assert (slime["Health"]["max_health"], slime["Weapon"]["projectile"], slime["Weapon"]["fire_rate"]) == (
        2,
        "Fireball",
        1.2,
    )
    assert "Projectile" in game_in(fox).entities["Fireball"].components
    assert "no 'Slime'" in "".join(tweak(fox, "remove the slimes").notes)
    assert ("W_PATCH_TARGET", "overrides.json") in [
        (each.code, each.file) for each in validate_game(Files(fox)).diagnostics
    ]


def test_a_component_can_be_added_removed_and_added_again(fox):
    for request, has_it in (("make it shoot", True), ("stop shooting", False), ("make it shoot arrows", True)):
        tweak(fox, request, "Slime")
        assert ("Weapon" in game_in(fox).entities["Slime"].components) == has_it


def test_a_value_that_an_override_or_the_tuner_decides_still_changes(fox):
    write_files(fox, {"tuning.json": json.dumps({"settings": {"lives": 6}})})
    assert tweak(fox, "one more life").lines() == ["settings.lives: 6 -> 7"] and game_in(fox).settings.lives == 7


def test_a_hand_written_graph_is_left_as_it_is(tmp_path):
    graph = "// mine\n" + json.dumps(small_graph(settings={"background": "#ff0000"}))
    write_files(tmp_path, {"graph.json": graph, "overrides.json": '{\n  // ours\n  "name": "Kept"\n}\n'})
    tweak(tmp_path, "jump 21% higher and add a dash, night colors")
    game = game_in(tmp_path)
    assert game.entities["Player"].components["PlatformerMovement"]["jump_velocity"] == 682
    assert (game.name, game.levels[0].theme, game.settings.background) == ("Kept", "night", None)
    assert sources_in(tmp_path)["graph.json"] == graph.encode() and b"// ours" in sources_in(tmp_path)["overrides.json"]


def test_an_edit_that_a_tweak_hides_gets_a_warning_and_the_tweak_can_still_be_undone(tmp_path):
    def warnings(lives):
        write_files(tmp_path, {"graph.json": json.dumps(small_graph(settings={"lives": lives}))})
        return [each.code for each in validate_game(Files(tmp_path)).diagnostics if each.file == "overrides.json"]

    assert warnings(4) == []
    assert tweak(tmp_path, "6 lives").lines() == ["settings.lives: 4 -> 6"]
    assert (warnings(4), warnings(2)) == ([], ["W_HIDDEN_EDIT"])
    overrides = tmp_path / "overrides.json"
    overrides.write_bytes(overrides.read_bytes().replace(b'lives": 4', b'lives": 2'))
    assert warnings(2) == []
    undo(tmp_path)
    assert json.loads(overrides.read_bytes()) == {"gamekiln": 1}


def test_a_designed_graph_that_changes_under_its_patches_gets_no_warning(fox):
    tuning = {"settings": {"lives": 6}, "reasons": {"settings.lives": "too hard (it was 3)"}}
    write_files(fox, {"tuning.json": json.dumps(tuning)})
    tweak(fox, "faster enemies")
    edit_brief(fox, lambda brief: brief.update(difficulty=5, player=brief["player"] | {"lives": 2}))
    assert validate_game(Files(fox)).diagnostics == []
    assert "was" not in json.loads(sources_in(fox)["overrides.json"])


@pytest.mark.parametrize(
    ("request_", "entity", "words"),
    [
        ("make the music jazzier", None, "not understood"),
        ("boss health 20", None, "no entity 'boss'"),
        ("make them faster", None, "no entity 'them'"),
        ("faster", "Slim", "did you mean 'Slime'"),
        ("lower gravity", "Slime", "not part of Slime"),
        ("gravity 20 times higher", None, "would break the game"),
    ],
)
def test_a_refused_tweak_changes_nothing(fox, request_, entity, words):
    before = sources_in(fox)
    with pytest.raises(GamekilnError, match=words):
        tweak(fox, request_, entity)
    assert sources_in(fox) == before


CAST = Cast("Player", "Fox", ("Slime", "Bat"), (), ("Star",), ("Player", "Slime", "Bat", "Star"))
BEYOND_THE_READER = """
no lives; slimes die in one hit;
coyote time 0.2; add coyote time; coyote 0.2; ghost mode; add 0 frogs; add a friendly cat; bullet time;
turn off the music; zoom in; no screen shake; shake 0.2; bigger tiles; make the game faster; add a timer; more points;
add a second player; add lava; jump faster; triple jump; faster bullets; shoot 3 bullets; shoot up; 1/2 speed;
player size 32; set gravity to -500; make level 2 harder; remove level 2; make the third level harder;
move the slimes up; stop the bats; slimes take double damage; the jump is low; make the player faster than the slimes;
the player does more damage to slimes; make slimes eat frogs; replace frogs with slimes; the player rides a dragon;
slimes shoot stars; let me shoot the bats; win by collecting 10 stars; win by defeating the boss
"""


def test_known_words_that_ask_for_something_else_are_not_guessed_at():
    read = {text: read_request(text, CAST).edits for text in BEYOND_THE_READER.split(";")}
    assert {text: edits for text, edits in read.items() if edits} == {}


def test_no_parameter_s_name_brings_in_a_foe_or_an_ability(fox):
    names = {name for component in Draft.of(fox).manifest.values() for name in component.parameters}
    for text in (f"{name.replace('_', ' ')} 2" for name in names):
        assert all(edit.number == 2 and not edit.word for edit in read_request(text, CAST).edits), text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("dash off", [("", "ability", "remove", 0, "dash")]),
        ("turn the spikes off", [("", "hazard", "remove", 0, "spikes")]),
        ("speed +20%, jump -10%", [("", "speed", "percent", 20, ""), ("", "jump", "percent", -10, "")]),
        ("make the bats stop shooting", [("Bat", "behaviour", "remove", 0, "shooter")]),
        ("add owls and make them faster", [("", "enemy", "add", 0, "Owl"), ("Owl", "speed", "percent", 20, "")]),
        ("make bats chase me", [("Bat", "behaviour", "set", 0, "chaser")]),
        ("+1 life", [("", "lives", "add", 1, "")]),
        ("speed .5x", [("", "speed", "multiply", 0.5, "")]),
        ("speed 1,5x", [("", "speed", "multiply", 1.5, "")]),
        ("add a bat", [("Bat", "count", "add", 1, "")]),
        ("remove a slime", [("Slime", "count", "add", -1, "")]),
        ("remove some stars", [("Star", "count", "percent", -50, "")]),
        ("the player is a robot", [("", "character", "set", 0, "Robot")]),
        ("the player and bats move faster", [("", "speed", "percent", 20, ""), ("Bat", "speed", "percent", 20, "")]),
        ("call it Moon and add a dash", [("", "title", "set", 0, "Moon"), ("", "ability", "add", 0, "dash")]),
    ],
)
def test_small_words_and_signs_count(text, meant):
    edits, unread = read_request(text, CAST)
    assert [(each.who, each.aspect, each.operation, each.number, each.word) for each in edits] == meant and not unread


def test_every_request_in_the_manual_is_understood():
    page = (Path(__file__).parents[2] / "docs/prompts.md").read_text(encoding="utf-8")
    table = page.partition("| To change |")[2].partition("\n\n")[0]
    cast = CAST._replace(foes=(*CAST.foes, "Robot"), items=("Star", "Coin"))
    read = {text: read_request(text, cast) for text in re.findall(r'"(.+?)"', table)}
    assert len(read) > 20 and [text for text, (edits, unread) in read.items() if unread or not edits] == []


def test_seconds_do_not_change_a_score(fox):
    edit_brief(fox, lambda brief: brief.update(goal="score_target"))
    with pytest.raises(GamekilnError, match="no time to change"):
        tweak(fox, "time limit 5 seconds")


def test_what_is_left_out_is_named(fox):
    assert tweak(fox, "5 lives and a saxophone solo").lines() == [
        "player.lives: 3 -> 5",
        "not understood, so left out: 'a saxophone solo'",
    ]


def test_undo_goes_back_one_tweak_at_a_time_to_the_very_bytes(fox):
    states = []
    for request in ("jump higher", "faster enemies", "add 2 frogs and make slimes red"):
        states.append(sources_in(fox))
        tweak(fox, request)
    assert [entry.request for entry in history(fox)][:2] == ["jump higher", "faster enemies"]
    for state in reversed(states):
        undo(fox)
        assert sources_in(fox) == state
    with pytest.raises(GamekilnError, match="no tweak to undo"):
        undo(fox)


def test_undo_keeps_later_edits_and_refuses_to_overwrite_one(fox):
    tweak(fox, "add a double jump, 5 lives")
    edit_brief(fox, lambda brief: brief.update(title="Mine"))
    undo(fox)
    assert (brief_in(fox)["title"], brief_in(fox)["player"]["lives"]) == ("Mine", 3) and "layout" not in brief_in(fox)
    tweak(fox, "lava colours")
    edit_brief(fox, lambda brief: brief.update(palette="snow"))
    with pytest.raises(GamekilnError, match=r"palette in brief\.json has been changed"):
        undo(fox)
    assert brief_in(fox)["palette"] == "snow" and len(history(fox)) == 1


def test_a_newer_history_is_refused(fox):
    write_files(fox, {"history.json": '{"gamekiln": 2}'})
    with pytest.raises(GamekilnError, match="format 2"):
        tweak(fox, "5 lives")


def test_every_evaluation_tweak_does_just_what_it_asks(tmp_path):
    write_games(tmp_path)
    scores = [score_tweak(None, tmp_path, case) for case in cases(TweakCase, "tweaks.jsonl")]
    assert len(scores) >= 50 and [each for each in scores if each.missed or each.unasked] == []
