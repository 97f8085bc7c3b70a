"""How levels are joined, what is said when they cannot be, and what the audit makes of rooms."""

import json

import pytest

from gamekiln.graph.model import Edge
from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Files
from tests.rooms.games import area, block, door, house, level, tower
from tests.support.graphs import changed, check, pointed_at


def said(folder, graph, others=None):
    return [(each.code, each.message, each.hint) for each in check(folder, graph, others).diagnostics]


def edges(game):
    return {each.name: list(each.edges) for each in game.levels}


def test_one_sides_edge_gives_the_way_back(tmp_path):
    game, found = check(tmp_path, tower())
    assert found == []
    assert edges(game)["field"] == [
        Edge(side="down", first=0, last=8, to="pit", walls=(0, 1, 2, 3, 7, 8)),
        Edge(side="left", first=2, last=5, to="ground", shift=-2, walls=(2, 5)),
    ]
    assert [(each.room, each.has_start) for each in game.levels] == [(True, True), *[(True, False)] * 3]


def test_a_side_can_lead_to_several_rooms_or_have_no_way_back(tmp_path):
    graph = house()
    level(graph, "hall")["map"] += ["#........", "#########"]
    level(graph, "hall")["map"][2] = "####.####"
    level(graph, "hall")["edges"] = {"Right": ["yard", {"to": "shed", "offset": 3}]}
    graph["levels"].append({"name": "shed", "edges": {"left": "none"}, "map": ["...", "###"]})
    found = edges(check(tmp_path, graph).game)
    assert [(each.to, each.first, each.last) for each in found["hall"]] == [("yard", 0, 2), ("shed", 3, 4)]
    assert found["shed"] == []


def test_the_player_stays_as_placed_in_rooms_that_do_not_place_one(tmp_path):
    graph = house()
    placed = {"entity": "Hero", "color": "#ff0000", "components": {"Health": {"max_health": 7}}}
    graph["legend"]["P"] = placed
    game = check(tmp_path, graph).game
    first, *others = (each for room in game.levels for each in room.placements if each.entity == "Hero")
    assert first.look and first.components == placed["components"]
    assert [(each.look, each.components) for each in others] == [(first.look, first.components)] * 2


def tiled_world(players):
    def tiled(x, has_player):
        objects = [{"id": 1, "name": "Hero" if has_player else "Exit", "x": 40, "y": 8, "point": True}]
        layers = [{"type": "objectgroup", "name": "things", "objects": objects}]
        return {
            "width": 4,
            "height": 3,
            "tilewidth": 16,
            "tileheight": 16,
            "orientation": "orthogonal",
            "layers": layers,
        }

    places = {"a": (0, 0), "b": (64, 16), "c": (640, 0)}
    maps = [{"fileName": f"{name}.tmj", "x": x, "y": y, "width": 64, "height": 48} for name, (x, y) in places.items()]
    files = {f"{name}.tmj": tiled(x, name in players) for name, (x, _) in places.items()}
    return files | {"all.world": {"type": "world", "maps": maps}}


def test_an_editors_world_joins_by_itself_and_tells_of_a_room_that_is_cut_off(tmp_path):
    game, found = check(tmp_path, house() | {"levels": [{"map": "all.world"}]}, tiled_world("a"))
    assert edges(game) == {
        "a": [Edge(side="right", first=1, last=2, to="b", shift=-1)],
        "b": [Edge(side="left", first=0, last=1, to="a", shift=1)],
        "c": [],
    }
    assert [(each.code, each.message) for each in found] == [("W_ROOM", "nothing leads to the room c")]


def test_plain_levels_that_lead_to_one_another_are_no_rooms(tmp_path):
    graph = house()
    graph["entities"] |= {"Down": area(TriggerZone={}), "Up": area(TriggerZone={})}
    graph["legend"] |= {"d": "Down", "u": "Up"}
    graph["levels"] = [{"name": "hall", "map": ["d.P.LE"]}, {"name": "cave", "map": ["k.P.u"]}]
    graph["rules"] += [
        {"on": "Down.triggered", "do": "goto_level('cave')"},
        {"on": "Up.triggered", "do": "goto_level('hall')"},
    ]
    game, found = check(tmp_path, graph)
    assert (found, [each.room for each in game.levels], game.own) == ([], [False, False], {})


WALLED_IN = {"at": [3, 0], "entity": "Coin", "name": "niche"}
MISTAKES = {
    "unknown room": ({"levels/0/edges/right": "yart"}, "E_REFERENCE", "did you mean 'yard'", '"yart"'),
    "unknown side": ({"levels/0/edges/top": "yard"}, "E_SCHEMA", 'write "up"', '"top"'),
    "no object": ({"levels/0/edges": "yard"}, "E_SCHEMA", "use an object", '"yard"'),
    "door to no room": ({"levels/0/legend/D": door(to="celar")}, "E_REFERENCE", "did you mean 'cellar'", '"celar"'),
    "unknown entry": (
        {"levels/0/legend/D": door(to="cellar", entry="stars"), "levels/2/legend/D": door("stairs", to="hall")},
        "E_REFERENCE",
        "did you mean 'stairs'",
        "D..P",
    ),
    "entry of a rule": (
        {"rules/1": {"on": "Key.collected", "do": ["goto_level('yard', 'gate')"]}},
        "E_REFERENCE",
        'give a placement in yard "name": "gate"',
        "\"goto_level('yard'",
    ),
    "no way out": ({"levels/2/legend/D": "Coin"}, "E_ROOM", "put a Doorway to hall there", "D..P"),
    "door to nowhere": ({"levels/0/map/1": "#DX.P.c..", "legend/X": "Door"}, "E_ROOM", 'set "to"', '"Doorway"'),
    "entry in a wall": (
        {"levels/0/legend/D": door(to="cellar", entry="niche"), "levels/2/placements": [WALLED_IN]},
        "W_ROOM",
        "such as [3, 1]",
        '{"at"',
    ),
    "edge into a wall": ({"levels/1/map/1": "#.c..L.E#"}, "E_ROOM", "gap in the left side", '"yard"'),
    "openings that miss": (
        {"levels/1/map": ["#########", "#.#######", "..c..L.E#"]},
        "E_ROOM",
        '{"to": "yard", "offset": -1}',
        '"yard"',
    ),
    "no player at the start": ({"levels/0/map/1": "#D....c.."}, "E_PLAYER", "starts in the first level", '"map"'),
    "level that is not joined": ({"levels/3": {"map": ["..."]}}, "E_PLAYER", "lead a door or an edge here", '"map"'),
    "never remembered": (
        {"entities/Coin/components/Resets": {"until": "done"}},
        "W_UNSET_VAR",
        "set_var('done', true)",
        '"done"',
    ),
    "set in every room": (
        {
            "rules/1": {"on": "Game.ready", "do": ["set_var('gold', 0)"]},
            "rules/2": {"on": "Coin.collected", "do": "add_var('gold', 1)"},
        },
        "W_ROOM",
        "not vars.begun",
        "\"set_var('gold'",
    ),
}


def with_changes(graph, changes):
    for path, value in changes.items():
        graph = changed(path, value, graph)
    return graph


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_told_once_with_its_place_and_its_fix(tmp_path, mistake):
    changes, code, fix, place = MISTAKES[mistake]
    (found,) = check(tmp_path, with_changes(house(), changes)).diagnostics
    assert (found.code, fix in found.hint) == (code, True), found
    assert pointed_at(tmp_path, found).startswith(place)


UNWINNABLE = {
    "key beyond its lock": (
        {"levels/2/map/1": "#..c.D#", "levels/1/map/1": "..c..LkE#"},
        "the Key at column 6, row 1 cannot be reached: it is behind the Lock at column 5, row 1, which it is needed",
    ),
    "key in a room beyond its lock": (
        {"levels/0/map/1": "#DL.P.c.."},
        "the Door at column 1, row 1 cannot be reached: it is behind the Lock at column 2, row 1, which it is needed",
    ),
    "edge walled off": ({"levels/0/map/1": "#D..P.#.."}, "the way to yard at column 8, row 1 cannot be reached"),
    "door that stays shut": (
        {"levels/0/legend/D": door(to="cellar", starts_open=False)},
        "the Door at column 1, row 1, which leads to cellar, stays shut: nothing opens it",
    ),
    "door whose key is beyond it": (
        {"levels/0/legend/D": door(to="cellar", key="key")},
        "which leads to cellar, stays shut: what opens it lies beyond it",
    ),
    "wrong side of the room": ({"levels/2/map/1": "#k#c.D#"}, "the Key at column 1, row 1 cannot be reached"),
}


@pytest.mark.parametrize("case", UNWINNABLE)
def test_the_audit_follows_doors_and_edges_to_the_cause(tmp_path, case):
    changes, cause = UNWINNABLE[case]
    code, message, _ = next(each for each in said(tmp_path, with_changes(house(), changes)) if "be won" in each[1])
    assert (code, cause in message) == ("E_UNREACHABLE", True), message


HIGH_LOFT = ["#........#", "#.......E#", "#......###", *["#........#"] * 5, "####..####"]
WINNABLE = {
    "round by another room": (
        house,
        {
            "levels/0/map": ["#########", "#D..P.c..", "#########", "#k.......", "#########"],
            "levels/1/map": ["#########", ".....L.E#", "#.#######", "..#######", "#########"],
            "levels/2/map/1": "#..c.D#",
        },
    ),
    "door opened from a switch": (
        house,
        {
            "entities/Lever": area(Switch={"target": "Door"}),
            "legend/l": "Lever",
            "levels/0/map/1": "#Dl.P.c..",
            "levels/0/legend/D": door(to="cellar", starts_open=False),
        },
    ),
    "door that is spawned": (
        house,
        {
            "entities/Portal": area(Doorway={"to": "cellar", "entry": "stairs"}),
            "levels/0/map/1": "#...P.c..",
            "levels/0/placements": [{"at": [2, 1], "entity": "Coin", "name": "middle"}],
            "levels/0/rules": [{"on": "middle.collected", "do": "spawn_at('Portal', 1, 1)"}],
            "levels/2/legend/D": door("stairs", to="hall", entry="middle"),
        },
    ),
    "keys that come back": (
        house,
        {"entities/Key/components/Resets": {}, "entities/Lock": block(Lock={"count": 3})},
    ),
    "a wall broken through to the next room": (
        house,
        {"entities/Hero/components/Melee": {}, "legend/B": "breakable", "levels/0/map/1": "#D..P.c.B"},
    ),
    "boots from another room": (
        tower,
        {
            "entities/Boots": area(Collectible={}),
            "legend/b": "Boots",
            "levels/1/map": HIGH_LOFT,
            "levels/2/map/4": "..b.....#",
            "rules/1": {"on": "Boots.collected", "do": "set_param(Hero.PlatformerMovement.air_jumps, 3)"},
        },
    ),
    "a spring in the room below": (
        tower,
        {
            "entities/Spring": area(Spring={}),
            "legend/s": "Spring",
            "levels/0/map/2": "#F.Ps.....",
            "levels/1/map": HIGH_LOFT,
        },
    ),
}


@pytest.mark.parametrize("case", WINNABLE)
def test_the_audit_has_nothing_against_a_winnable_game(tmp_path, case):
    graph, changes = WINNABLE[case]
    assert said(tmp_path, with_changes(graph(), changes)) == []


def test_the_audit_warns_of_a_jump_too_high_a_room_out_of_reach_and_a_lock_on_the_border(tmp_path):
    assert "too high or too far" in said(tmp_path, changed("levels/1/map", HIGH_LOFT, tower()))[0][1]
    (walled,) = said(tmp_path, changed("levels/0/map", ["####..####", "#.....#...", "#F..P.#...", "#" * 10], tower()))
    assert walled[1].startswith("the way to field at column 9")
    ((code, _, hint),) = said(tmp_path, changed("levels/1/map/1", "L.c....E#", house()))
    assert (code, hint) == ("W_DOOR_BYPASS", "move it one cell further in, or into hall")


@pytest.mark.parametrize(
    ("changes", "differs"),
    [
        ({"levels/1/title": "Yard"}, False),
        ({"levels/0/edges/right": ["yard"]}, False),
        ({"levels/0/legend/D": door(to="cellar", opens="interact")}, True),
        ({"entities/Coin/components/Resets": {}}, True),
        ({"levels/1/map/0": ".########"}, True),
        ({"levels/2/map/1": "#k.P.D#"}, True),
    ],
)
def test_a_rooms_playtest_key_holds_what_changes_its_play(tmp_path, changes, differs):
    def key(graph):
        game = check(tmp_path, graph).game
        return json.dumps(kit_of(game).playtester(game, Files(tmp_path)).play_slice(game.levels[0]))

    assert (key(house()) != key(with_changes(house(), changes))) == differs
