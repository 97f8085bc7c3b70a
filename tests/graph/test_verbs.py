"""What validation and the audit make of melee, blocks, switches and drops."""

import pytest

from tests.playtest.verb_levels import verbs_game
from tests.support.graphs import changed, check

SWITCH = "entities/{}/components/Switch/{}"


def room(picture, *changes, side_view=False, armed=True, **level):
    rules = [{"on": "Exit.triggered", "do": "win()"}, *[{"on": "Game.ready", "do": "add_item('sword', 1)"}] * armed]
    graph = verbs_game({"main": {"map": picture.split(), "rules": rules} | level}, side_view)
    for path, value in changes:
        graph = changed(path, value, graph)
    return graph


def told(folder, graph):
    return [f"{each.code} {each.message}" for each in check(folder, graph).diagnostics]


def button(column, row):
    return {"placements": [{"entity": "Button", "at": [column, row]}]}


@pytest.mark.parametrize(
    "graph",
    [
        room("#####.. .P..D.E ....#..", **button(2, 0)),
        room("#####.. .P..D.E #####..", (SWITCH.format("Button", "by"), "blow"), **button(2, 0)),
        room("....#.. P.BxD.E ....#..", (SWITCH.format("Plate", "by"), "block")),
        room("..#.. PB..E ..#.."),
        room("...#.. Pu.L.E ...#.."),
        room("...#.. Pk.L.E ...#.."),
        room("....... ......E " + "....### " * 4 + "PB..### #######", side_view=True),
    ],
    ids=["button", "struck button", "plate", "block in the way", "key in a pot", "key on a guard", "crate as a step"],
)
def test_the_audit_follows_the_verbs(tmp_path, graph):
    assert told(tmp_path, graph) == []


@pytest.mark.parametrize(
    ("graph", "words"),
    [
        (room("#####.. #####.. .P..D.E ....#..", **button(2, 0)), "walled in, with no floor beside it"),
        (
            room("B...#.. P.x.D.E ....#..", (SWITCH.format("Plate", "by"), "Block")),
            "takes Block, and none can get to it",
        ),
        (room("t...#.. P...D.E ....#.."), "takes shot, and none can get to it"),
        (room("...#x. PBxD.E ...#.."), "Plate at column 4, row 0 cannot be reached"),
        (room("...#...u P..L...E ...#...."), "Urn at column 7, row 0 cannot be reached: it is behind the Padlock"),
        (room("PSE", ("entities/Sword/components/Collectible/kind", "swrod"), armed=False), "can never swing"),
        (room("P.E", ("entities/Player/components/Weapon", {"needs_item": "bow"})), "can never fire"),
    ],
    ids=[
        "buried button",
        "block in a corner",
        "nothing to shoot with",
        "a plate behind its door",
        "key behind",
        "sword",
        "no bow",
    ],
)
def test_the_audit_says_what_cannot_be_done(tmp_path, graph, words):
    [found] = told(tmp_path, graph)
    assert words in found


def test_a_switch_works_the_placements_and_tags_that_it_names(tmp_path):
    def two_doors(target):
        doors = [{"at": [2, 0], "name": "first"}, {"at": [4, 0], "name": "second"}]
        wiring = (SWITCH.format("Button", "target"), target), ("entities/Door/tags", ["barred"])
        return room("PbD.D.E", *wiring, placements=doors)

    for target in ("door", "barred", ["first", "second"]):
        assert told(tmp_path, two_doors(target)) == []
    assert (
        check(tmp_path, two_doors(["first", "DOOR"])).game.entities["Button"].components["Switch"]["target"]
        == "first, Door"
    )
    assert "behind the Door at column 4" in told(tmp_path, two_doors("first"))[0]
    [slip] = check(tmp_path, two_doors(["first", "secnod"])).diagnostics
    assert (slip.code, slip.path) == (
        "E_REFERENCE",
        "entities.Button.components.Switch.target",
    ) and "second" in slip.hint


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("Player/components/Melee/action", "slash", "there is no action 'slash'"),
        ("Plate/components/Switch/by", "anythin", "there is no entity 'anythin'"),
        ("Plate/components/Switch/by", [3], "by cannot hold"),
        ("Pot/components/Drops/entities", ["Hart"], "there is no entity 'Hart'"),
        ("Pot/components/Drops/entities", "Player", "there can be only one Player"),
        ("Pot/components/Drops/chances", [0.5, 0.5], "more chances (2) than entities to drop (1)"),
        ("Pot/components/Drops/chances", [30], "out of range"),
        ("Pot/components/Drops", {"entities": ["Key", "Heart"], "chances": [0.7, 0.7], "pick": "one"}, "add up to 1.4"),
    ],
)
def test_a_slip_is_one_error(tmp_path, path, value, words):
    [found] = told(tmp_path, room("P.E", (f"entities/{path}", value)))
    assert found.startswith("E_") and words in found


def test_the_controls_know_of_a_swing(tmp_path):
    game = check(tmp_path, room("P.E")).game
    assert "fire" in game.controls.used and game.words["action_fire"] == "attack"
    own = check(
        tmp_path, room("P.E", ("actions", {"slash": ["F"]}), ("entities/Player/components/Melee/action", "slash"))
    )
    assert own.diagnostics == [] and "slash" in own.game.controls.used and "fire" not in own.game.controls.used
