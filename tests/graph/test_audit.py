"""What the audit says about small maps, and what it keeps quiet about."""

import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.model import Link
from gamekiln.kits.action.audit.audit import audit, reachable_area
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.playtest import corpus, obstacles
from tests.playtest.cast import EXIT_WINS, KEY_OPENS, area, game, gunner, runner

NEXT = {"on": "Exit.triggered", "do": "next_level()"}
VAULT = """
    ..........#.....
    ..........#.....
    ................
    .P..K.....D...E.
    ################
"""


@pytest.fixture
def findings(tmp_path):
    def check(picture, *rules, change=None, **options):
        maps = {name: each.split() for name, each in picture.items()} if isinstance(picture, dict) else picture.split()
        graph = game(maps, rules or [EXIT_WINS], **options)
        if change:
            change(graph)
        return validate_data(graph, Files(tmp_path)).diagnostics

    return check


def only(found, code, *words):
    assert [each.code for each in found] == [code], found
    assert all(word in found[0].message for word in words), found[0].message
    assert found[0].hint
    return found[0]


def tower(height, foot="."):
    return " ".join(["........"] * 3 + ["......E."] + [".....###"] * (height - 1) + [f".P..{foot}###", "########"])


def pit(width):
    return " ".join(["." * (width + 6)] * 6 + [".P." + "." * width + ".E.", "###" + "." * width + "###"])


def test_good_games_get_no_finding(tmp_path):
    for graph in [*map(corpus.winnable, range(48)), obstacles.course()]:
        assert validate_data(graph, Files(tmp_path)).diagnostics == [], graph["name"]


def test_a_key_behind_its_own_door(findings):
    assert findings(VAULT, EXIT_WINS, KEY_OPENS) == []
    found = findings(VAULT.replace("K.....D..", "......D.K"), EXIT_WINS, KEY_OPENS)
    assert only(found, "E_UNREACHABLE", "Key", "behind the Door", "needed to open").path == "level.map[3][12]"


def test_rules_are_followed_through_variables_and_timers(findings):
    chain = [
        {"on": "Key.collected", "do": "start_timer('fuse', 1)"},
        {"on": "Timer.fuse", "do": "set_var('lit', true)"},
        {"on": "GameState.second_passed", "if": "vars.lit", "do": "destroy(Door)"},
    ]
    assert findings(VAULT, EXIT_WINS, *chain) == []
    only(findings(VAULT.replace("K.....D..", "......D.K"), EXIT_WINS, *chain), "E_UNREACHABLE", "Key", "Door")


def test_a_door_that_nothing_opens(findings):
    only(findings(VAULT), "E_UNREACHABLE", "Exit", "nothing opens")


def test_keys_are_spent_on_locks(findings):
    rooms = "....#...#... ....#...#... ............ .P{}L.{}L.E. ############"
    assert findings(rooms.format("K.", "K.")) == findings(rooms.format("KK", "..")) == []
    only(findings(rooms.format("K.", "..")), "E_UNREACHABLE", "too few keys")
    assert findings("....##... ....##... ......... .PK.LL.E. #########") == []  # One door, two cells thick.


def test_a_switch_behind_its_own_gate(findings):
    assert findings(VAULT.replace("K.....D", "S.....G")) == []
    only(findings(VAULT.replace("K.....D..", "......G.S")), "E_UNREACHABLE", "Lever", "Portcullis")


def test_a_walled_in_pickup_is_an_error_only_if_it_is_needed(findings):
    picture = "......... ....###.. ....#C#.. ....###.. ......... .P......E #########"
    only(findings(picture), "W_UNREACHABLE", "Coin", "walled in")
    only(
        findings(picture, {"on": "Coin.collected", "if": "count('Coin') == 0", "do": "win()"}), "E_UNREACHABLE", "Coin"
    )


def test_a_sum_is_blamed_on_the_part_that_falls_short(findings):
    picture = "......... ....###.. ....#C#.. ....###.. ......... .PK.....E #########"
    found = findings(picture, EXIT_WINS | {"if": "count('Key') + count('Coin') == 0"})
    only(found, "E_UNREACHABLE", "Coin", "walled in")
    found = findings(".P.KC.E #######", EXIT_WINS | {"if": "count('Key') + count('Coin') > 2"})
    only(found, "E_UNWINNABLE", "0 to 1 of Key", "0 to 1 of Coin")


def test_more_score_than_exists(findings):
    picture = "......... .P.CC.w.E #########"
    bounty = {"on": "Walker.died", "do": "add_score(5)"}
    armed = runner(Stomp={})
    assert findings(picture, EXIT_WINS | {"if": "score >= 7"}, bounty, player=armed) == []
    found = findings(picture, EXIT_WINS | {"if": "score > 7"}, bounty, player=armed)
    assert only(found, "E_UNWINNABLE", "at most 7").path == "rules[0].if"
    interest = {"on": "GameState.second_passed", "do": "add_score(score)"}
    assert findings(picture, EXIT_WINS | {"if": "score > 7000"}, interest) == []


def test_a_coin_that_spawns_another_is_endless_score(findings):
    again = {"on": "Coin.collected", "do": "spawn_at('Coin', 5, 1)"}
    assert findings("........ .P.C...E ########", EXIT_WINS | {"if": "score > 50000"}, again) == []


def test_a_zone_that_an_enemy_sets_off_need_not_be_reachable(findings):
    def for_enemies(graph):
        graph["level"]["legend"]["E"] = {"entity": "Exit", "components": {"TriggerZone": {"group": "enemy"}}}

    assert findings("...#.... .P.#.E.w ########", change=for_enemies) == []


def test_a_spawner_scores_up_to_its_total(findings):
    def five(graph):
        graph["entities"]["Nest"]["components"]["Spawner"]["total"] = 5

    rules = [{"on": "Chaser.died", "do": "add_score(1)"}, {"on": "Chaser.died", "if": "score >= 6", "do": "win()"}]
    assert findings(".P...O.", *rules, genre="topdown") == []
    only(findings(".P...O.", *rules, genre="topdown", change=five), "E_UNWINNABLE", "at most 5")


def test_score_is_carried_between_levels(findings):
    maps = {"one": "....... .P.C.E. #######", "two": "....... .P.C.E. #######"}
    assert findings(maps, NEXT | {"if": "score >= 1"}) == []
    maps["two"] = "....#.. .P.C#E. #######"
    assert only(findings(maps, NEXT), "E_UNREACHABLE", "Exit").path == "levels[1].map[1][5]"


@pytest.mark.parametrize(
    ("movement", "highest", "widest"),
    [({}, 3, 6), ({"jump_velocity": 700}, 4, 7), ({"air_jumps": 1}, 7, 11), ({"max_speed": 120}, 3, 3)],
)
def test_the_limits_of_a_jump_follow_its_numbers(findings, movement, highest, widest):
    player = runner(movement=movement)
    assert findings(tower(highest), player=player) == findings(pit(widest), player=player) == []
    for picture in (tower(highest + 1), pit(widest + 1)):
        assert "too high or too far" in findings(picture, player=player)[0].message


def test_too_high_is_an_error_only_when_nothing_could_give_a_boost(findings):
    only(findings(tower(7)), "E_UNREACHABLE", "3.8 tiles up")
    only(findings(tower(7, "^")), "W_UNREACHABLE", "looks unwinnable")


def test_mechanics_extend_the_reach(findings):
    assert findings(tower(7, "J")) == findings(tower(8, "V").replace("..V", ".V.")) == []
    assert findings(tower(9).replace(".###", "H###")) == []
    assert findings(tower(9), player=runner(movement={"wall_jump_velocity": 560})) == []
    assert findings(pit(12).replace("###....", "###..M.")) == []
    assert findings(pit(12).replace("###.......", "###.....~.")) == []
    boots = {"on": "Coin.collected", "do": "set_param(Player.PlatformerMovement.air_jumps, 2)"}
    assert findings(tower(9, "C"), EXIT_WINS, boots) == []


def test_a_one_way_floor_holds_all_but_those_who_can_drop_through(findings):
    cellar = "..... .P... ===== ..... ...E. #####"
    only(findings(cellar), "E_UNREACHABLE", "Exit")
    assert findings(cellar, player=runner(PlatformerMovement={"drops_through": True})) == []


def test_a_gap_narrower_than_the_player(findings):
    picture = "....#... ....#... .P....E. ########"
    assert findings(picture) == []
    only(findings(picture, player=runner((20, 40))), "E_UNREACHABLE", "gap at column 4, row 2", "20 by 40")


def test_enemies_out_of_reach(findings):
    picture = tower(7).replace("E", "w")
    last = {"on": "Walker.died", "do": "win()"}
    only(findings(picture, last, player=runner(Stomp={})), "W_UNREACHABLE", "Walker")
    only(findings(picture, last), "W_UNWINNABLE", "no way to attack")


def test_bad_spawns(findings):
    assert "over a pit" in findings("...... .P..E. #.####")[0].message
    only(findings("###... .P..E. ######", player=runner((20, 44))), "W_SPAWN", "inside a wall")
    only(findings("........ .P.E..w. #####..#"), "W_SPAWN", "Walker", "over a pit")


def test_a_hole_in_an_arena(findings):
    arena = "########## #........# #.P....E.# #........# ##########"
    assert findings(arena, genre="topdown") == findings(arena.replace("E.#", "..E"), genre="topdown") == []
    assert only(findings(arena.replace("E.#", "E.."), genre="topdown"), "W_ARENA_HOLE").path == "level.map[2][9]"


def test_doors_that_can_be_got_past(findings):
    only(findings("......... " * 5 + ".PK.D..E. #########", EXIT_WINS, KEY_OPENS), "W_DOOR_BYPASS", "jumped over")
    only(findings("....#.... " + "......... " * 3 + ".PK.D..E. #########", EXIT_WINS, KEY_OPENS), "W_DOOR_BYPASS")
    rooms = "######### #...#...# #PK.l.E.# #...{}...# #...#...# #########"
    assert findings(rooms.format("#"), genre="topdown") == []
    only(findings(rooms.format("."), genre="topdown"), "W_DOOR_BYPASS", "walked around")


def test_a_place_with_no_way_out(findings):
    well = "......... ......... .P.....E. " + "###..#### " * 5 + "###{}#### #########"
    assert only(findings(well.format("..")), "W_NO_WAY_OUT").path.startswith("level.map[8]")
    assert findings(well.format("J.")) == findings(well.format("^^")) == []


def test_a_games_own_code_makes_the_audit_unsure(findings, tmp_path):
    (tmp_path / "components").mkdir()
    (tmp_path / "components/jetpack.gd").write_text("extends Component\n## Lifts.\n", encoding="utf-8")
    only(findings(tower(9), player=runner(Jetpack={})), "W_UNREACHABLE", "Exit")


def test_a_games_own_component_can_declare_a_traversal(findings, tmp_path):
    (tmp_path / "components").mkdir()
    script = (
        "extends Component\n## Blows.\n## @traversal launch speed=gust\n\n## Lift.\n@export var gust: float = 1100.0\n"
    )
    (tmp_path / "components/fan.gd").write_text(script, encoding="utf-8")

    def fan(graph):
        graph["entities"]["Pad"] = area((28, 12), Fan={})

    assert findings(tower(10, "J"), change=fan) == []


def test_links_and_the_reachable_area(tmp_path):
    graph = game(["#########", "#P..#...#", "#...#...#", "#########"], [], gunner(), "topdown")
    resolved, manifest = validate_data(graph, Files(tmp_path)).game, load_manifest("action")
    assert reachable_area(resolved, resolved.levels[0], manifest) == (" " * 9, " ***     ", " ***     ", " " * 9)
    links = (Link(label="hall", start=(1, 1), end=(3, 2)), Link(label="cellar", start=(1, 1), end=(6, 1)))
    linked = resolved.model_copy(update={"levels": (resolved.levels[0].model_copy(update={"links": links}),)})
    only(audit(linked, manifest), "W_LINK", "cellar")
