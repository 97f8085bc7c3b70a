"""A level's key holds what affects play, and nothing else."""

import copy

import pytest
from pydantic import create_model

from gamekiln.kits.action.playtest.tester import BotPlaytester
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.replay import Carried
from gamekiln.system.files import Files
from gamekiln.tasks.slices import cut
from gamekiln.validation.validate import validate_data
from tests.support.packs import small_graph, write_files
from tests.support.puzzles import SOKOBAN

BASE = small_graph()
BASE["entities"] |= {
    "Sign": {"body": "area", "components": {"Dialogue": {"text": "Hello"}}},
    "Nest": {"body": "area", "components": {"Spawner": {"entity": "Grub"}}},
    "Grub": {"components": {"Hitbox": {}}},
    "Gift": {"body": "area", "components": {"Collectible": {}}},
    "Elsewhere": {"body": "area", "components": {"Collectible": {}}},
}
BASE["legend"] = BASE["level"]["legend"] | {"s": "Sign", "n": "Nest", "x": "Elsewhere"}
BASE["levels"] = [
    {"name": "one", "map": ["........", ".Pcs..En", "########"]},
    {"name": "two", "map": ["........", ".P..x.E.", "########"]},
]
BASE["rules"] = [
    {"on": "Exit.triggered", "do": ["next_level()"]},
    {"on": "Coin.collected", "do": ["message('Nice')", "spawn('Gift')"]},
]
del BASE["level"]


def resolved(tmp_path, path=None, value=None):
    graph = holder = copy.deepcopy(BASE)
    if path:
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        for step in steps:
            holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
        holder[last] = value
    result = validate_data(graph, Files(tmp_path))
    assert result.game, result.diagnostics
    return result.game


@pytest.mark.parametrize(
    ("path", "value", "replayed"),
    [
        ("name", "Another", ""),
        ("settings.difficulty", 5, ""),
        ("settings.viewport", [1280, 720], ""),
        ("levels.0.theme", "lava", ""),
        ("levels.0.music", "none", ""),
        ("levels.0.title", "The start", ""),
        ("sounds.coin", {"preset": "jump"}, ""),
        ("entities.Player.shape.color", "#123456", ""),
        ("entities.Sign.components.Dialogue.text", "Welcome", ""),
        ("rules.1.do.0", "message('Well done')", ""),
        ("rules.1.do.0", "message(str(randf()))", "one two"),
        ("rules.1.do.0", "add_score(1)", "one two"),
        ("settings.gravity", 1500, "one two"),
        ("settings.seed", 7, "one two"),
        ("entities.Player.shape.size", [22, 30], "one two"),
        ("entities.Gift.components.Collectible.heal", 1, "one two"),
        ("entities.Grub.components.Hitbox.damage", 2, "one"),
        ("entities.Sign.components.Dialogue.pages", ["One", "Two"], "one"),
        ("entities.Elsewhere.components.Collectible.score", 9, "two"),
        ("levels.1.map.0", "...#....", "two"),
    ],
)
def test_an_edit_replays_only_the_levels_that_it_can_affect(tmp_path, path, value, replayed):
    before, after = resolved(tmp_path), resolved(tmp_path, path, value)
    pairs = zip(before.levels, after.levels, strict=True)
    assert [
        old.name for old, new in pairs if BotPlaytester(before).play_slice(old) != BotPlaytester(after).play_slice(new)
    ] == replayed.split()


@pytest.mark.parametrize(
    ("rule", "path", "value", "counts"),
    [
        (
            {"if": "Player.state == 'run'", "do": "win()"},
            "entities.Player.components.Animator.move_threshold",
            99,
            True,
        ),
        ({"do": "set_var('a', Player.shake_on_hurt)"}, "entities.Player.components.Juice.shake_on_hurt", 0.9, True),
        ({"do": "message(Player.state)"}, "entities.Player.components.Animator.move_threshold", 99, False),
        ({"do": "set_param(Nest.entity, vars.kind)"}, "entities.Elsewhere.components.Collectible.score", 9, True),
        (
            {"do": "set_param(Nest.entity, 'Else' + 'where')"},
            "entities.Elsewhere.components.Collectible.score",
            9,
            True,
        ),
        ({"do": "set_param(Nest.entity, 'Gift')"}, "entities.Elsewhere.components.Collectible.score", 9, False),
        ({"do": "set_param(Nest.interval, vars.kind)"}, "entities.Elsewhere.components.Collectible.score", 9, False),
    ],
)
def test_what_a_rule_can_reach_counts(tmp_path, monkeypatch, rule, path, value, counts):
    player = BASE["entities"]["Player"]
    monkeypatch.setitem(player, "components", player["components"] | {"Animator": {}, "Juice": {}})
    rules = [{"on": "Game.ready", "do": "set_var('kind', 'Elsewhere')"}, {"on": "Coin.collected"} | rule]
    monkeypatch.setitem(BASE, "rules", BASE["rules"] + rules)
    before, after = resolved(tmp_path), resolved(tmp_path, path, value)
    assert (
        BotPlaytester(before).play_slice(before.levels[0]) != BotPlaytester(after).play_slice(after.levels[0])
    ) == counts


LOOT = {"columns": {"drop": "entity", "odds": "row of odds"}, "rows": [{"drop": "Gift", "odds": "fair"}]}
ODDS = {"columns": {"chance": "number"}, "rows": [{"name": "fair", "chance": 0.5}]}
ELSEWHERE = ("entities.Elsewhere.components.Collectible.score", 9)


@pytest.mark.parametrize(
    ("rule", "path", "value", "counts"),
    [
        ({"if": "lives", "do": "shake(1)", "else": "win()"}, "rules.2.else", "lose()", True),
        ({"if": "lives", "do": "win()", "else": "shake(1)"}, "rules.2.else", "shake(0)", False),
        ({"if": "lives", "do": "win()", "else": "spawn('Elsewhere')"}, *ELSEWHERE, True),
        ({"if": "lives", "do": "win()", "else": "spawn(vars.kind)"}, *ELSEWHERE, True),
        ({"do": "message(1)"}, "rules.2.do", "message(randi(1, 2))", True),
        ({"do": "message(1)"}, "rules.2.if", "pick(1, 2)", True),
        ({"do": "add_score(tables.loot[0].odds.chance)"}, "tables.odds.rows.0.chance", 1, True),
        ({"do": "message(tables.loot[0].odds.chance)"}, "tables.odds.rows.0.chance", 1, False),
        ({"do": "goto_level(vars.kind)"}, "levels.1.name", "second", True),
        ({"do": "win()"}, "entities.Coin.tags", ["shiny"], True),
        ({"do": "win()"}, "entities.Coin.vars.worth", 2, True),
        ({"do": "win()"}, "levels.0.placements", [{"at": [2, 1], "vars": {"worth": 2}}], True),
        ({"do": "win()"}, "levels.0.placements", [{"at": [2, 1], "name": "first"}], True),
    ],
)
def test_tables_tags_and_the_else_of_a_rule_count(tmp_path, monkeypatch, rule, path, value, counts):
    monkeypatch.setitem(BASE, "tables", {"loot": LOOT, "odds": ODDS})
    monkeypatch.setitem(BASE["entities"], "Coin", BASE["entities"]["Coin"] | {"vars": {"worth": 1}})
    monkeypatch.setitem(BASE, "rules", [*BASE["rules"], {"on": "Coin.collected"} | rule])
    games = resolved(tmp_path), resolved(tmp_path, path, value)
    before, after = (BotPlaytester(game).play_slice(game.levels[0]) for game in games)
    assert (before != after) == counts


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ({"on": "Coin.collected", "if": "score >= self.vars.worth"}, {"vars": {"worth": 5}}, {"vars": {"worth": 2}}),
        ({"on": "prize.collected"}, {"name": "prize"}, {"name": "prize", "entity": "Elsewhere"}),
    ],
)
def test_a_level_is_played_again_when_another_changes_its_plan(tmp_path, monkeypatch, rule, before, after):
    monkeypatch.setitem(BASE["entities"], "Coin", BASE["entities"]["Coin"] | {"vars": {"worth": 9}})
    monkeypatch.setitem(BASE, "rules", [*BASE["rules"], rule | {"do": "win()"}])
    place = {"at": [2, 1], "entity": "Coin"}
    games = [resolved(tmp_path, "levels.1.placements", [place | each]) for each in (before, after)]
    games.append(resolved(tmp_path, "levels.1.placements", [place | after | {"at": [3, 1]}]))
    plans = [BotPlaytester(game).plan().levels["one"] for game in games]
    keys = [cut(game, Files(tmp_path))["playtest"]["one"] for game in games]
    assert plans[0] != plans[1] == plans[2]
    assert keys[0] != keys[1] == keys[2]


@pytest.mark.parametrize("graph", [BASE, SOKOBAN | {"level": {"map": ["@$."]}}], ids=["action", "board"])
@pytest.mark.parametrize("where", ["game", "settings", "entity", "level"])
def test_a_field_that_the_graph_gains_counts_unasked(tmp_path, graph, where):
    def grown(part, name, value):
        model = create_model("Grown", __base__=type(part), wind=(int, 0))
        return model(**dict(part), wind=value) if name == where else part

    def key(value):
        game = validate_data(graph, Files(tmp_path)).game
        parts = {
            "settings": grown(game.settings, "settings", value),
            "entities": {name: grown(each, "entity", value) for name, each in game.entities.items()},
            "levels": tuple(grown(each, "level", value) for each in game.levels),
        }
        game = grown(game.model_copy(update=parts), "game", value)
        return kit_of(game).playtester(game).play_slice(game.levels[0])

    assert key(0) != key(1)


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ({"settings": {"tile_size": 48}}, True),
        ({"levels": [{"map": ["@$."]}, {"name": "attic", "map": ["@$."]}]}, True),
        ({"groups": {"Thing": ["Crate"]}}, True),
        ({"levels": [{"title": "Push", "theme": "snow", "map": ["@$."]}, {"map": ["@ $."]}]}, False),
        ({"entities": SOKOBAN["entities"] | {"Crate": {"sprite": "auto"}}}, False),
        ({"name": "Other", "hud": ["score"], "settings": {"language": "de", "zoom": 2, "juice": "none"}}, False),
    ],
)
def test_what_has_a_puzzle_solved_again(tmp_path, change, counts):
    rules = [{"on": "Crate.moved", "if": "self.x > 100", "do": "goto_level('level' + vars.moves)"}]
    graph = SOKOBAN | {"levels": [{"map": ["@$."]}] * 2, "rules": rules}
    files = Files(tmp_path)
    before, after = (cut(validate_data(each, files).game, files)["playtest"] for each in (graph, graph | change))
    assert (before["level1"] != after["level1"]) == counts


def test_a_rule_that_changes_level_may_listen_to_the_games_own_component(tmp_path, monkeypatch):
    write_files(tmp_path, {"components/bell.gd": "extends Component\nsignal rang\n"})
    monkeypatch.setitem(BASE["entities"], "Coin", {"body": "area", "components": {"Bell": {}}})
    game = resolved(tmp_path, "rules.1", {"on": "Coin.rang", "do": "goto_level('two')"})
    assert cut(game, Files(tmp_path))["playtest"]["one"]["rules"][1]["on"] == "Coin.rang"


def test_a_level_that_reads_items_starts_with_them(tmp_path):
    game = resolved(tmp_path, "levels.1.rules", [{"on": "Game.ready", "if": "items.coin", "do": "win()"}])
    tester = BotPlaytester(game, Files(tmp_path))
    assert tester.may_need_carried(game.levels[1])
    assert tester.noticed_start(game.levels[1], Carried(items={"coin": 2})).items == {"coin": 2}


def test_a_level_starts_with_only_what_it_can_notice(tmp_path):
    plain = resolved(tmp_path)
    assert not any(BotPlaytester(plain).may_need_carried(level) for level in plain.levels)
    game = resolved(tmp_path, "levels.1.rules", [{"on": "Game.ready", "if": "vars.brave", "do": "add_score(1)"}])
    assert [BotPlaytester(game).may_need_carried(level) for level in game.levels] == [False, True]
    carried = Carried(score=40, lives=1, vars={"brave": True, "steps": 9.0}, items={"coin": 3})
    assert BotPlaytester(game, Files(tmp_path)).noticed_start(game.levels[1], carried) == Carried(vars={"brave": True})
