import pytest

from gamekiln.graph import limits, placing
from gamekiln.graph.diagnostics import error
from gamekiln.graph.model import Game
from gamekiln.system.files import Files
from gamekiln.validation.validate import locate, validate_data
from tests.support.graphs import cellar, changed, check, pointed_at

HERO, GEM = "entities/Hero/components", "entities/Gem"
BAD = [
    ("gamekiln", 2, "E_VERSION", "2", "upgrade"),
    ("name", "", "E_SCHEMA", '""', "1 to 80"),
    ("genre", "platfomer", "E_SCHEMA", '"platfomer"', "'platformer'"),
    ("settings/lives", True, "E_SCHEMA", "true", "from 1 up to 99"),
    ("settings/viewport", [960, -1], "E_SCHEMA", "-1", "pair"),
    ("settings/background", "blue", "E_SCHEMA", '"blue"', "colour"),
    ("settings/tilesize2", 16, "E_SCHEMA", '"tilesize2"', "'tile_size'"),
    ("settings/music", "tune.ogg", "E_ASSET", '"tune.ogg"', "folder"),
    ("settings/tileset", "C:\\art\\tiles.png", "E_ASSET", '"C:', "copy"),
    ("entities/GEM", {}, "E_NAME", '"GEM"', "rename"),
    ("sounds/aux", "coin", "E_NAME", '"aux"', "rename"),
    ("entities/Game", {}, "E_NAME", '"Game"', "rename"),
    ("entities/big bat", {}, "E_NAME", '"big bat"', "'BigBat'"),
    (GEM, 7, "E_SCHEMA", "7", "components"),
    (f"{GEM}/body", "aera", "E_SCHEMA", '"aera"', "'area'"),
    (f"{GEM}/body", "static", "E_BODY", '"Collectible"', '"area"'),
    (f"{GEM}/components", {"Colectible": {}}, "E_UNKNOWN_COMPONENT", '"Colectible"', "'Collectible'"),
    (f"{GEM}/components", {"Zzz": {}}, "E_UNKNOWN_COMPONENT", '"Zzz"', "choose"),
    (f"{GEM}/components", ["Collectible"], "E_SCHEMA", '"components"', "object"),
    (f"{GEM}/components/Hurtbox", {}, "E_NEEDS", '"Hurtbox"', '"Health"'),
    (f"{GEM}/components/Spawner", {"entity": "Gem"}, "E_SPAWN_LOOP", '"Gem"', "another"),
    (f"{GEM}/components/Spawner", {"entity": "Hach"}, "E_REFERENCE", '"Hach"', "'Hatch'"),
    (f"{GEM}/juice", {"sound_collect": "coyn"}, "E_REFERENCE", '"coyn"', "'coin'"),
    (f"{GEM}/sprite", {"generate": {"kind": "gemm"}}, "E_SCHEMA", '"gemm"', "'gem'"),
    (f"{GEM}/sprite", "graph.json", "E_ASSET", '"graph.json"', ""),
    (f"{HERO}/Health/max_health", 0, "E_PARAM_RANGE", "0", "1 to 999"),
    (f"{HERO}/Health/max_health", 1.5, "E_PARAM_TYPE", "1.5", "whole"),
    (f"{HERO}/Health/max_health", "5", "E_PARAM_TYPE", '"5"', "without quotes"),
    (f"{HERO}/Weapon", {}, "E_REFERENCE", '"Weapon"', "define"),
    ("entities/Twin/components/PlayerInput", {}, "E_PLAYER", '"PlayerInput"', "one"),
    ("sounds", {"zap": {"frequncy": 9}}, "E_UNKNOWN_PARAM", '"frequncy"', "'frequency'"),
    ("sounds", {"zap": "graph.json"}, "E_ASSET", '"graph.json"', ""),
    ("level/legend/@", "Heor", "E_LEGEND", '"Heor"', "'Hero'"),
    ("level/legend/ab", "solid", "E_LEGEND", '"ab"', "one visible"),
    ("level/legend/.", "solid", "E_LEGEND", '"."', "another"),
    ("level/map/2", "..?..?....", "E_MAP", "?..?", "legend"),
    ("level/map/2", "..\t.......", "E_MAP", "\\t", "dots"),
    ("level/map/4", "...*..H.S.", "E_PLAYER", '"map"', "legend"),
    ("level/map/4", ".@@*..H.S.", "E_PLAYER", "@*", "only"),
    ("level/map", ["." * (limits.MAP_SIDE + 1)], "E_LIMIT", '"map"', "split"),
    ("level/map", ["*" * 200] * 200, "E_LIMIT", '"map"', "fewer"),
    ("level/placements", [{"at": [4, 4]}], "E_PLACEMENT", '"at"', "Gem at [3, 4]"),
    ("level/placements", [{"at": [40, 4], "entity": "Gem"}], "E_PLACEMENT", '"at"', "0 to 9"),
    ("level/placements", [{"at": [3, 4], "components": {"Gate": {}}}], "E_PLACEMENT", '"Gate"', "itself"),
    ("rules/0/on", "Gem.colected", "E_RULE_EVENT", "colected", "'collected'"),
    ("rules/0/on", "Gem.died", "E_RULE_EVENT", "died", "Health"),
    ("rules/0/if", "scor > 1", "E_RULE_IF", "scor", "'score'"),
    ("rules/0/if", "score = 1", "E_RULE_IF", "= 1", "=="),
    ("rules/0/if", "event.who", "E_RULE_IF", "who", "by"),
    ("rules/0/if", "(" * 500 + "1" + ")" * 500, "E_RULE_IF", "(", "simplify"),
    ("rules/0/if", "1+(" * 500 + "1" + ")" * 500, "E_RULE_IF", "1", "simplify"),
    ("rules/0/do/0", 'message("a" + nope)', "E_RULE_DO", "nope", "vars.nope"),
    ("rules/0/do/0", "message('Don't')", "E_RULE_DO", "'t", "double quotes"),
    ("rules/0/do/0", "add_score(1e999)", "E_RULE_DO", "1e999", "up to"),
    ("rules/0/do/0", "add_score()", "E_RULE_DO", ")", "add_score(n)"),
    ("rules/0/do/0", "sound('tada')", "E_RULE_DO", "'tada'", "sounds"),
    ("rules/0/do/0", "goto_level('mane')", "E_RULE_DO", "'mane'", "main"),
    ("rules/0/do/0", "set_param(Hero.Health.max_health, 0)", "E_RULE_DO", "0", "1 to 999"),
    ("rules/0/do/0", "spawn('Hero')", "E_RULE_DO", '"spawn', "respawns"),
    ("rules/2", {"on": "Game.ready", "do": "destroy(self)"}, "E_RULE_DO", "self", "name"),
    ("rules/2", {"on": "GameState.var_changed", "do": "add_var('n', 1)"}, "E_RULE_LOOP", '"add_var', '"if"'),
    ("rules/2", {"on": "Game.ready", "do": ["restart()"]}, "E_RULE_LOOP", '"restart', '"if"'),
    ("rules/2", {"on": "Game.ready"}, "E_SCHEMA", '{"on"', "action"),
    ("rules/2", {"on": "Timer.tick", "do": "lose()"}, "W_NO_EFFECT", '"Timer', "start_timer"),
    ("rules/2", {"on": "Game.ready", "if": "vars.n", "do": "lose()"}, "W_UNSET_VAR", '"vars.n', "set_var"),
    ("entities/Thorn", {"body": "static", "components": {"Hitbox": {}}}, "W_NO_EFFECT", '"Hitbox"', "area"),
    ("rules/0/do", ["Hatch.open()", "shake(8)"], "W_CLAMPED", '"shake', "0 to 1"),
    ("rules/0/do", ["Hatch.open()", "spawn_at('Hatch', 900, 1)"], "W_CLAMPED", '"spawn_at', "a column from 0 to"),
    ("rules/0/do", ["Hatch.open()", "spawn_at('Hatch', 1, -1)"], "W_CLAMPED", '"spawn_at', "a row from 0 to"),
    ("settings/lives", "many", "E_SCHEMA", '"many"', "from 1 up to 99"),
    ("settings/lives", "100", "E_SCHEMA", '"100"', "from 1 up to 99"),
    ("settings/music", "build/assets/music/tune.ogg", "E_ASSET", '"build', "assets/"),
    ("level/map/2", "....", "W_MAP_WIDTH", '"', "add 6"),
]


@pytest.mark.parametrize(("path", "value", "code", "at", "hint"), BAD, ids=[f"{each[2]} {each[0]}" for each in BAD])
def test_one_cause_gives_one_diagnostic_with_its_place_and_fix(tmp_path, path, value, code, at, hint):
    game, diagnostics = check(tmp_path, changed(path, value))
    assert [each.code for each in diagnostics] == [code], diagnostics
    assert (game is None) == code.startswith("E_")
    assert pointed_at(tmp_path, diagnostics[0]).startswith(at)
    assert hint in diagnostics[0].hint


def test_every_problem_is_found_in_one_run(tmp_path):
    graph = changed(
        "settings/lives", 0, changed(f"{HERO}/Health/max_health", "5", changed("level/map/2", "..?......."))
    )
    graph = changed("rules/0", {"on": "Gem.x", "if": "1 +", "do": ["wim()", "Hatch.opn()"]}, graph)
    graph["entites"] = graph.pop("entities")
    diagnostics = check(tmp_path, graph).diagnostics
    codes = "E_SCHEMA E_MAP E_RULE_EVENT E_RULE_IF E_RULE_DO E_RULE_DO E_SCHEMA E_PARAM_TYPE"
    assert [each.code for each in diagnostics] == codes.split()
    assert pointed_at(tmp_path, diagnostics[-1]).startswith('"5"')


def test_loops_that_can_end_are_allowed(tmp_path):
    graph = changed("rules/2", {"on": "GameState.score_changed", "if": "score < 9", "do": "add_score(1)"})
    graph = changed("rules/3", {"on": "GameState.lives_changed", "do": ["wait(5)", "add_lives(1)"]}, graph)
    assert check(tmp_path, graph).diagnostics == []


def test_defaults_are_filled_in_and_the_result_reads_back(tmp_path):
    graph = changed("entities/Bat", {"components": {"Hitbox": {}}, "juice": "none", "sprite": "auto"})
    game = validate_data(graph, Files(tmp_path)).game
    hero, bat = game.entities["Hero"], game.entities["Bat"]
    assert (hero.team, hero.shape.size, hero.components["PlatformerMovement"]["jump_velocity"]) == (
        "player",
        (28, 28),
        620,
    )
    assert "Juice" in hero.components
    assert (bat.team, bat.traced, list(bat.components)) == ("enemy", True, ["Animator", "Hitbox"])
    assert [placing.position(game, each) for each in game.levels[0].placements[:2]] == [(48, 146), (112, 144)]
    assert Game.model_validate_json(game.canonical_json()).canonical_json() == game.canonical_json()


def two_levels():
    level = cellar()["level"]
    rich = {"entity": "Gem", "components": {"Collectible": {"score": 50, "heal": 0}}}
    second = {
        "name": "attic",
        "theme": "snow",
        "map": "levels/attic.txt",
        "legend": {"$": rich},
        "placements": [{"at": [2, 0], "components": {"Collectible": {"heal": 1}}}, {"at": [1, 0], "entity": "Gem"}],
        "rules": [{"on": "Game.ready", "do": "message('Up here')"}],
    }
    graph = cellar(level=None, legend=level["legend"], levels=[{"map": level["map"]}, second])
    return changed("rules/1/do", "next_level()", graph)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_levels_share_a_legend_and_have_their_own_maps_rules_and_parameters(tmp_path, encoding):
    game, diagnostics = check(tmp_path, two_levels(), {"levels/attic.txt": "@ $ S  \r\n#####\r\n\r\n".encode(encoding)})
    assert diagnostics == []
    first, attic = game.levels
    assert (first.name, first.theme, attic.theme, attic.rows) == ("level1", "forest", "snow", (".....", "#####"))
    assert [each.components for each in attic.placements[1:3]] == [{}, {"Collectible": {"heal": 1, "score": 50}}]
    assert attic.rules[0].path == "levels[1].rules[0]"


def test_a_cell_of_a_map_file_is_located_in_that_file(tmp_path):
    [found] = check(tmp_path, two_levels(), {"levels/attic.txt": "@.$.S\n##x##\n"}).diagnostics
    assert (found.code, found.file, found.line, found.column) == ("E_MAP", "levels/attic.txt", 2, 3)


def test_later_stages_have_their_paths_located(tmp_path):
    check(tmp_path, cellar())
    found = locate(
        Files(tmp_path), "graph.json", [error("E_RUNTIME", path, "") for path in ("rules[1].do[0]", "level.map[4][6]")]
    )
    assert [pointed_at(tmp_path, each)[:4] for each in found] == ['"win', "H.S."]


def test_a_very_large_map_is_read(tmp_path):
    rows = ["." * 2048] * 254 + [".@.*....S".ljust(2048, "."), "#" * 2048]
    level = check(tmp_path, changed("level/map", rows)).game.levels[0]
    assert (len(level.rows), len(level.rows[0]), len(level.placements)) == (256, 2048, 3)
