"""The table of terrain: reading it, naming its kinds, and what the playtest's key and the audit make of them."""

import json

import jsonschema
import pytest

from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Files
from gamekiln.validation.validate import schema_bytes, validate
from tests.support.graphs import cellar, changed, check, pointed_at

LEGEND = {
    "#": "solid",
    "=": "oneway",
    "@": "Hero",
    "S": "Stairs",
    "L": "Lever",
    "/": "slope_up",
    "~": "water",
    "O": "pit",
    "B": "breakable",
    "^": "thorns",
}


def world(rows, above=False, hero=None, rules=(), legend=None, **changes):
    movement = "TopDownMovement" if above else "PlatformerMovement"
    entities = {
        "Hero": {"components": {"PlayerInput": {}, movement: {}, "Health": {}, "Hurtbox": {}, **(hero or {})}},
        "Stairs": {"body": "area", "components": {"TriggerZone": {}}},
        "Lever": {"body": "area", "components": {"TriggerZone": {}}},
    }
    if "Weapon" in (hero or {}):
        entities["Bullet"] = {"body": "area", "components": {"Projectile": {}, "Hitbox": {}}}
    return cellar(
        genre="topdown" if above else "platformer",
        entities=entities,
        level={"map": rows, "legend": LEGEND | (legend or {})},
        rules=[{"on": "Stairs.triggered", "do": "win()"}, *rules],
        **changes,
    )


def kinds(game):
    return {kind.name: kind for kind in game.terrain.values()}


def named_rows(game):
    return [[game.terrain[cell].name for cell in row] for row in game.levels[0].rows]


def test_a_game_holds_only_the_kinds_that_it_can_come_to_use(tmp_path):
    assert [*kinds(check(tmp_path, cellar()).game)] == ["empty", "solid", "oneway"]
    table = {"crust": {"extends": "breakable", "becomes": "lava"}}
    rule = {"on": "Game.ready", "do": "set_terrain(0, 0, pick('ice', 'solid'))"}
    game, found = check(tmp_path, world(["....", "@~.S", "####"], terrain=table, rules=[rule]))
    assert (found, sorted(kinds(game))) == ([], ["crust", "empty", "ice", "lava", "oneway", "solid", "water"])


def test_kinds_extend_one_another_across_includes_and_overrides(tmp_path):
    table = {"glaze": {"extends": "Ice", "slope": [0, 1], "color": "#abc"}}
    graph = world(["....", "@g.S", "####"], terrain=table, legend={"g": "GLAZE"}, include=["kinds.json"])
    others = {"kinds.json": {"terrain": {"ice": {"grip": 0.3}}}, "overrides.json": {"terrain": {"glaze": {"speed": 2}}}}
    game, found = check(tmp_path, graph, others)
    glaze = kinds(game)["glaze"]
    assert (found, named_rows(game)[1][1], glaze.art, glaze.color) == ([], "glaze", "ice", "#aabbcc")
    assert glaze.played() == {"name": "glaze", "slope": [0, 1], "grip": 0.3, "speed": 2}


@pytest.mark.parametrize("above", [False, True])
def test_ice_is_a_block_from_the_side_and_floor_from_above(tmp_path, above):
    game, _ = check(tmp_path, world(["....", "@..S", "#i##"], above, legend={"i": "ice"}))
    assert kinds(game)["ice"].solid is not above


def test_an_entity_keeps_a_name_that_a_built_in_kind_has_too(tmp_path):
    graph = changed("entities/Water", {"body": "area"}, world(["....", "@~.S", "####"]))
    game, found = check(tmp_path, graph)
    assert (found, len(game.terrain), game.levels[0].placements[1].entity) == ([], 3, "Water")
    game, _ = check(tmp_path, changed("terrain/water", {}, graph))
    assert named_rows(game)[1][1] == "water"


@pytest.mark.parametrize(
    ("rows", "above", "wet"),
    [
        (["@.....S", "#L~LL~#", "#~~~~L#", "#######"], False, 4),
        (["@.....S", ".L~~L..", "#######"], False, 0),
        (["@~~~..S", ".~L~L..", ".~~~..."], True, 1),
        (["@^^^.S", ".^L^..", ".^^^.."], True, 0),
        (["#####", "#@~S#", "#####"], True, 0),
    ],
)
def test_an_entity_in_a_pool_leaves_no_dry_hole(tmp_path, rows, above, wet):
    game, _ = check(tmp_path, world(rows, above))
    under = [named_rows(game)[each.row][each.column] for each in game.levels[0].placements]
    assert (under.count("water"), set(under) - {"water"}) == (wet, {"empty"})


def test_the_most_kinds_that_a_game_may_have_each_get_a_character(tmp_path):
    table = {f"kind{at}": {"speed": 0.5} for at in range(64)}
    game, _ = check(tmp_path, cellar(terrain=table))
    assert len(game.terrain) == 67
    assert "".join(game.terrain).isascii()
    assert [each.code for each in check(tmp_path, cellar(terrain=table | {"more": {}})).diagnostics] == ["E_LIMIT"]


@pytest.mark.parametrize(
    ("path", "value", "code", "at", "words"),
    [
        ("terrain/mud", {"sped": 0.5}, "E_SCHEMA", '"sped"', "'speed'"),
        ("terrain/mud", {"speed": 0}, "E_SCHEMA", "0", "from 0.05"),
        ("terrain/mud", {"extends": "watr"}, "E_EXTENDS", '"watr"', "'water'"),
        ("terrain/mud", {"extends": "mud"}, "E_EXTENDS", '"mud"', "mud extends mud"),
        ("terrain/mud", {"oneway": True, "stops_feet": True}, "E_TERRAIN", '"stops_feet"', "keep one"),
        ("terrain/mud", {"extends": "ice", "swim": True}, "E_TERRAIN", '"mud"', "nothing can get into"),
        ("terrain/mud", {"hit_points": 1, "broken_by": ["shots"]}, "E_REFERENCE", '"shots"', "'shot'"),
        ("terrain/mud", {"hit_points": 1, "broken_by": ["Gems"]}, "E_REFERENCE", '"Gems"', "'Gem'"),
        ("terrain/mud", {"becomes": "ice"}, "W_NO_EFFECT", '"ice"', "hit_points"),
        ("terrain/mud", {"picture": "mud.png"}, "E_ASSET", '"mud.png"', "mud.png"),
        ("terrain/solid", {"solid": False}, "E_TERRAIN", '"solid"', "a name of its own"),
        ("terrain/Gem", {}, "E_NAME", '"Gem"', "the entity"),
        ("terrain/a b", {}, "E_NAME", '"a b"', "letters"),
        ("level/legend/#", "slop_up", "E_LEGEND", '"slop_up"', "'slope_up'"),
        ("level/legend/#", "pit", "E_TERRAIN", "#", "leave a hole"),
        ("rules/0/do/0", "set_terrain(1, 1, 'lave')", "E_RULE_DO", "'lave'", "'lava'"),
        ("rules/0/do/0", "set_terrain(1, 1, 'deep_water')", "E_TERRAIN", "{", "seen from above"),
        ("rules/0/do/1", "set_terrain(1, 6, 'lava')", "W_NO_EFFECT", '"set_terrain(', "from 0 to 5"),
        ("rules/0/if", "terrain(1, 1) == 'watr'", "W_NO_EFFECT", '"terrain(', "'water'"),
    ],
)
def test_a_mistake_is_told_once_at_its_place(tmp_path, path, value, code, at, words):
    (found,) = check(tmp_path, changed(path, value)).diagnostics
    assert (found.code, pointed_at(tmp_path, found)[: len(at)]) == (code, at)
    assert words in found.message + found.hint


def test_a_slope_needs_a_side_view(tmp_path):
    (found,) = check(tmp_path, world(["@/.S"], above=True)).diagnostics
    assert (found.code, found.path) == ("E_TERRAIN", "level.map[0][1]")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"legend": {"P": "Player", "i": "ice"}}, "no terrain 'ice'"),
        ({"terrain": {"mud": {}}}, "no kinds of terrain"),
        ({"rules": [{"on": "Game.ready", "do": "set_terrain(0, 0, 'solid')"}]}, "no kinds of terrain"),
        ({"rules": [{"on": "Terrain.broken", "do": "win()"}]}, "no kinds of terrain"),
    ],
)
def test_a_turn_based_game_is_told_that_it_has_no_kinds(tmp_path, changes, words):
    graph = {"name": "B", "genre": "puzzle", "entities": {"Player": {}}, "legend": {"P": "Player"}}
    found = check(tmp_path, graph | {"level": {"map": ["#P #"]}} | changes).diagnostics
    assert [words in each.message for each in found if each.severity == "error"] == [True]


def test_the_playtests_key_has_how_a_kind_plays_and_not_how_it_looks(tmp_path):
    def key(**table):
        table = {"mud": {"speed": 0.5}, "unused": {}} | table
        game, _ = check(tmp_path, world([".....", "@mB.S", "#####"], legend={"m": "mud"}, terrain=table))
        return kit_of(game).playtester(game, Files(tmp_path)).play_slice(game.levels[0])

    assert key() == key(mud={"speed": 0.5, "color": "#123", "art": "water"}, solid={"color": "#321"})
    assert key() == key(unused={"damage": 1}, another={})
    for table in ({"mud": {"speed": 0.6}}, {"solid": {"grip": 0.5}}, {"breakable": {"becomes": "unused"}}):
        assert key() != key(**table)
    remains = {"breakable": {"becomes": "unused"}}
    assert key(**remains) != key(**remains, unused={"damage": 1})


CLIFF = [".........S", *(f"{'.' * 9}#" for _ in range(6)), "@L.......#", "##########"]
RAMP = [".........S", *(("." * (8 - row) + "/").ljust(10, "#") for row in range(6)), "@L/#######", "##########"]
WELL = [".........S", *(f"{'.' * 8}~#" for _ in range(6)), "@L......~#", "##########"]
STEPS = [".........S", *(f"{'.' * 8}{'B.'[row % 2]}#" for row in range(6)), "@L.......#", "##########"]
SHAFT = ["." * 19 + "S" + "." * 20, *["." * 18 + "B.B" + "." * 19] * 12, "@L".ljust(40, "."), "#" * 40]
GUN = {"Weapon": {}}


def lever(action):
    return [{"on": "Lever.triggered", "do": action}]


def corridor(cell):
    return ["#######", f"#@L{cell:.<2}S#", "#######"]


@pytest.mark.parametrize(
    ("graph", "verdict"),
    [
        (world(CLIFF), "E_UNREACHABLE too high"),
        (world([*CLIFF[:-2], "@L..^....#", CLIFF[-1]]), "E_UNREACHABLE too high"),
        (world([*CLIFF[:-2], "@L../....#", CLIFF[-1]]), "W_UNREACHABLE too high"),
        (world(RAMP), ""),
        (world(RAMP, hero={"PlatformerMovement": {"jump_velocity": 0}}), ""),
        (world(WELL), ""),
        (world(WELL, legend={"~": "draught"}, terrain={"draught": {"push": [0, -200]}}), ""),
        (world([*CLIFF[:-2], WELL[-2], CLIFF[-1]], legend={"~": "fan"}, terrain={"fan": {"push": [0, -900]}}), ""),
        (world(STEPS), ""),
        (world(SHAFT, hero={"PlatformerMovement": {"wall_jump_velocity": 600}}), ""),
        (world(CLIFF, rules=lever([f"set_terrain(8, {row}, 'oneway')" for row in (2, 4, 6)])), ""),
        (world(CLIFF, rules=lever("set_terrain(Hero.column, Hero.row + 1, 'oneway')")), ""),
        (world(corridor("O"), True), "E_UNREACHABLE stop feet"),
        (world(corridor("O"), True, {"TopDownMovement": {"flies": True}}), ""),
        (world(corridor("O"), True, rules=lever("set_param(Hero.TopDownMovement.flies, true)")), ""),
        (world(corridor("O"), True, rules=lever("set_terrain(3, 1, 'empty')")), ""),
        (world(corridor("O"), True, rules=lever("set_terrain(3, Lever.row, 'water')")), ""),
        (world(corridor("O"), True, rules=lever("set_terrain(4, 1, 'water')")), "E_UNREACHABLE stop feet"),
        (world(corridor("#"), True, rules=lever("set_terrain(2, 1, 'solid')")), "W_UNREACHABLE walled in"),
        (world(corridor("O#"), True, rules=lever("set_terrain(3, 1, 'empty')")), "E_UNREACHABLE walled in"),
        (world(corridor("~"), True), ""),
        (world(corridor("B"), True), "E_UNREACHABLE nothing can break"),
        (world(corridor("B"), True, GUN), ""),
        (world(corridor("B"), True, {"TopDownMovement": {"dash_speed": 600}}), ""),
        (world(corridor("B"), True, GUN, terrain={"breakable": {"broken_by": ["dash"]}}), "E_UNREACHABLE nothing can"),
        (world(corridor("B"), True, GUN, terrain={"breakable": {"becomes": "pit"}}), "E_UNREACHABLE stop feet"),
        (world(corridor("B"), True, terrain={"breakable": {"broken_by": ["Hero"]}}), ""),
    ],
)
def test_the_audit_doubts_in_the_games_favour_and_still_finds_what_is_sure(tmp_path, graph, verdict):
    found = [each for each in check(tmp_path, graph).diagnostics if "REACH" in each.code or each.severity == "error"]
    code, _, words = verdict.partition(" ")
    assert [(each.code, words in each.message) for each in found] == [(code, True)] * bool(verdict), found


def test_a_generator_paints_any_kind_and_mirrors_slopes(tmp_path):
    script = """from gamekiln.generators.level import Level
def generate():
    level = Level(9, 5)
    level.floor()
    level.fill(0, 0, 1, 1, "Mud")
    level.place("Hero", 0, 1)
    top = level.ramp(1, 1, 2)
    level.place("Stairs", top.x, top.y)
    level.frame(3, 1, 6, 3, mirror=True).ramp(2, 0, 2, run=2)
    return level
"""
    graph = world("hills.py", terrain={"mud": {"extends": "solid"}})
    check(tmp_path, graph, {"hills.py": script})
    game, found = validate(Files(tmp_path), run_generators=True)
    assert found == []
    assert [row[:7] for row in named_rows(game)[2:]] == [
        ["empty", "empty", "slope_up", "slope_down_high", "slope_down_low", "empty", "empty"],
        ["empty", "slope_up", "solid", "solid", "solid", "slope_down_high", "slope_down_low"],
        ["mud", *["solid"] * 6],
    ]
    check(tmp_path, graph, {"hills.py": script.replace("Mud", "mudd")})
    (found,) = validate(Files(tmp_path), run_generators=True).diagnostics
    assert (found.file, found.line, found.hint) == ("hills.py", 5, "did you mean 'mud'?")


def test_the_bots_plan_to_pull_a_lever_that_lays_a_bridge(tmp_path):
    game, _ = check(tmp_path, world(corridor("O"), True, rules=lever("set_terrain(3, 1, 'empty')")))
    plan = kit_of(game).playtester(game, Files(tmp_path)).plan().levels["main"]
    assert [plan.steps[index].entity for index in plan.upgrades] == ["Lever"]


def test_the_schema_takes_kinds_and_refuses_a_wrong_field():
    schema = jsonschema.Draft202012Validator(json.loads(schema_bytes()))
    mud = {"extends": "ice", "slope": [0, 0.5], "hit_points": 2, "broken_by": ["dash", "Gem"], "art": "lava"}
    assert schema.is_valid(cellar(terrain={"mud": mud}))
    assert not any(schema.is_valid(cellar(terrain={"mud": mud | wrong})) for wrong in ({"sped": 1}, {"art": "mud"}))
