"""Tables, tags, variables on entities and named placements: what they resolve to, and their errors."""

import json
import re
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.rules.parser import parse_expression
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.rules.tokens import RuleError
from gamekiln.kits.action.format import ActionFormat
from gamekiln.system.files import Files
from gamekiln.validation.validate import schema_bytes
from tests.support.graphs import changed, check, pointed_at
from tests.support.stocked import MORTAL, SENDER, stocked

USING = {
    "on": "king.died",
    "if": "tables.waves[vars.n].foe.bounty > self.vars.gold",
    "do": ["spawn(pick(tables.waves[1].loot))", "set_var('n', len(tables.foes) + count('foe'))"],
    "else": "add_var(flying.vars.gold, tables.foes.rat.bounty)",
}


def test_cells_are_filled_in_and_spelled_as_defined(tmp_path):
    graph = changed("tables/waves/rows/0", {"FOE": "Big_Bat", "pace": 1, "loot": ["gem"]}, stocked(USING))
    game, found = check(tmp_path, graph)
    assert found == []
    assert game.tables["waves"].rows[0] == {"name": "", "foe": "big bat", "pace": 1.0, "cry": "", "loot": ["Gem"]}
    assert game.tables["foes"].rows[0] == {
        "name": "rat",
        "entity": "Rat",
        "bounty": 10,
        "tint": "#ff8800",
        "boss": False,
    }
    assert game.groups() == {"flying": ["Bat"], "foe": ["Bat", "Rat"], "king": ["Rat"]}
    assert type(game).model_validate_json(game.canonical_json()) == game
    jsonschema.validate(stocked(USING), json.loads(schema_bytes(Files(tmp_path))))


MISTAKES = [
    ("tables/foes/rows/0/bounty", -1, "E_TABLE", "-1", "from 0"),
    ("tables/foes/rows/0/bounty", 1.5, "E_TABLE", "1.5", "a whole number"),
    ("tables/foes/rows/0/bonty", 1, "E_TABLE", '"bonty"', "'bounty'"),
    ("tables/foes/rows/0/entity", "Ratt", "E_REFERENCE", '"Ratt"', "'Rat'"),
    ("tables/foes/rows/0/entity", "", "E_REFERENCE", '""', '"default": ""'),
    ("tables/foes/rows/0/tint", "red", "E_TABLE", '"red"', "a colour"),
    ("tables/foes/rows/0/name", "Big Bat", "E_TABLE", '"big bat"', "rename"),
    ("tables/foes/rows/0/name", 7, "E_TABLE", "7", "in quotes"),
    ("tables/foes/rows", {"rat": {}}, "E_SCHEMA", '"rows"', "a list"),
    ("tables/waves/rows/0", {"foe": "rat"}, "E_TABLE", '{"foe": "rat"}', 'add "pace"'),
    ("tables/waves/rows/0", ["rat", 1], "E_TABLE", '["rat"', '{"COLUMN"'),
    ("tables/waves/rows/0/foe", "rats", "E_REFERENCE", '"rats"', "'rat'"),
    ("tables/waves/rows/1/loot/1", "Gen", "E_REFERENCE", '"Gen"', "'Gem'"),
    ("tables/waves/rows/1/loot", "Gem", "E_TABLE", '"Gem"', "a list"),
    ("tables/waves/rows/1/cry", "hurts", "E_REFERENCE", '"hurts"', "'hurt'"),
    ("tables/waves/columns/pace", "numbr", "E_TABLE", '"numbr"', "'number'"),
    ("tables/waves/columns/foe", "row of foe", "E_REFERENCE", '"row of foe"', "'foes'"),
    ("tables/waves/columns/foe", "row", "E_REFERENCE", '"row"', "row of TABLE"),
    ("tables/waves/columns/cry/min", 1, "E_TABLE", '"min"', "remove"),
    ("tables/waves/columns/name", "int", "E_TABLE", '"int"', "remove"),
    ("tables/foes/columns/bounty/default", -3, "E_TABLE", "-3", "from 0"),
    ("tables/foes", [], "E_SCHEMA", '"foes"', "columns"),
    ("tables/my table", {"columns": {}}, "E_NAME", '"my table"', "letters"),
    ("tables", [], "E_SCHEMA", '"tables"', "an object"),
    ("entities/Bat/tags/2", "Hero", "E_NAME", '"Hero"', "another name"),
    ("entities/Bat/tags/2", "Self", "E_NAME", '"Self"', "rename"),
    ("entities/Bat/tags", "flying", "E_SCHEMA", '"flying"', "a list"),
    ("entities/Rat/vars/gold", [1], "E_SCHEMA", '"gold"', "a number"),
    ("level/placements/2/vars", {"gld": 1}, "E_PLACEMENT", '"gld"', "'gold'"),
    ("level/placements/0/name", "King", "E_PLACEMENT", '"king"', "use a tag"),
    ("level/placements/0/name", "hatch", "E_NAME", '"hatch"', "another name"),
    ("level/placements/0/name", "foe", "E_NAME", '"foe"', "another name"),
    ("level/placements/2/at", [40, 1], "E_PLACEMENT", '"at"', "from 0 to 9"),
    ("level/map", "gone.txt", "E_ASSET", '"gone.txt"', "paths start"),
    ("level/legend/#", {"entity": "Rat", "name": "twin"}, "E_PLACEMENT", "#", "use a tag"),
    ("rules/2/if", None, "E_RULE_IF", '"else"', 'add an "if"'),
    ("rules/2/else", ["win()", "wn()"], "E_RULE_DO", "wn()", "'win'"),
    ("rules/2/if", "tables.wave[0].pace", "E_RULE_IF", "wave[0]", "'waves'"),
    ("rules/2/if", "waves[0].pace", "E_RULE_IF", "waves[0]", "tables.waves"),
    ("rules/2/if", "tables.waves[2].pace", "E_RULE_IF", "2]", "from 0 to 1"),
    ("rules/2/if", "tables.waves[0].pase", "E_RULE_IF", "pase", "'pace'"),
    ("rules/2/if", "tables.waves.pace", "E_RULE_IF", "pace", "[ROW]"),
    ("rules/2/if", "tables.foes.ratt.bounty", "E_RULE_IF", "ratt", "'rat'"),
    ("rules/2/if", "tables.waves[0]", "E_RULE_IF", "0]", "its columns"),
    ("rules/2/if", "tables.waves[0].loot == 1", "E_RULE_IF", "tables", "len()"),
    ("rules/2/if", "pick(tables.foes, 1)", "E_RULE_IF", "tables", "len()"),
    ("rules/2/if", "len('abc')", "E_RULE_IF", "len", "tables.NAME"),
    ("rules/2/if", "self.vars.gld", "E_RULE_IF", "gld", "'gold'"),
    ("rules/2/if", "self.gold", "E_RULE_IF", "gold", "vars.gold"),
    ("rules/2/if", "item.coin", "E_RULE_IF", "item", "'items'"),
    ("rules/2/if", "is_a(self, 'flyng')", "E_RULE_IF", "'flyng'", "'flying'"),
    ("rules/2/else", "spawn('foe')", "E_RULE_DO", "'foe'", "Bat, Rat"),
    ("rules/2/else", "spawn(pick('Gem', 'Batt'))", "E_RULE_DO", "pick", "'Bat'"),
    ("rules/2/else", "spawn(tables.waves[0].cry)", "E_RULE_DO", "tables", '"entity"'),
    ("rules/2/else", "goto_level('a' + 1)", "E_RULE_DO", "'a'", "main"),
    ("rules/2/else", "spawn('Hero')", "E_RULE_DO", "\"spawn('Hero')", "respawns"),
    ("rules/2/else", "add_score(items.coins)", "W_UNSET_VAR", '"add_score', "'coin'"),
    ("rules/2/else", "teleport(Hero, 50, 1)", "W_CLAMPED", '"teleport', "from 0 to 9"),
]


@pytest.mark.parametrize(("path", "value", "code", "place", "hint"), MISTAKES)
def test_a_mistake_is_told_once_at_its_place(path, value, code, place, hint, tmp_path):
    graph = changed(path, value, stocked(USING, {"on": "Game.ready", "do": "set_var('n', 0)"}))
    (found,) = check(tmp_path, graph).diagnostics
    assert (found.code, pointed_at(tmp_path, found)[: len(place)]) == (code, place) and hint in found.hint


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("entities/Gem/components/Sender/table", "Waves", None),
        ("entities/Gem/components/Sender/table", "foes", "the column 'foe', and foes has none"),
        ("entities/Gem/components/Sender/table", "wavs", "there is no table 'wavs'"),
        ("tables/waves/columns/loot/type", "list of text", "'loot' to be list of entity"),
        ("rules/0/do/1", "set_param(Gem.table, 'foes')", "the column 'foe', and foes has none"),
    ],
)
def test_a_component_says_which_columns_it_needs(path, value, said, tmp_path):
    graph = changed(path, value, changed("entities/Gem/components/Sender", {"table": "waves"}, stocked()))
    found = check(tmp_path, graph, {"components/sender.gd": SENDER}).diagnostics
    assert [said in each.message for each in found] == ([True] if said else [])


def test_a_patch_changes_one_row_and_is_blamed_for_it(tmp_path):
    rows = {"foes": {"rows": {"Big Bat": {"bounty": 40}}}, "waves": {"rows": {"0": {"pace": 3}}}}
    tables = check(tmp_path, stocked(), {"overrides.json": {"tables": rows}}).game.tables
    assert (tables["foes"].values("bounty"), tables["waves"].values("pace")) == ([10, 40], [3, 2])
    patch = {"tables": {"foes": {"rows": {"rat": {"bounty": -2}, "cat": {}}}, "gone": {}}}
    found = check(tmp_path, stocked(), {"overrides.json": patch}).diagnostics
    assert [(each.code, each.file, pointed_at(tmp_path, each)[:2]) for each in found] == [
        ("E_TABLE", "overrides.json", "-2"),
        ("W_PATCH_TARGET", "overrides.json", '"c'),
        ("W_PATCH_TARGET", "overrides.json", '"g'),
    ]


@pytest.mark.parametrize(
    ("rule", "loops"),
    [
        ({"if": "score > 9", "do": "add_score(1)", "else": "add_score(2)"}, True),
        ({"if": "false", "do": "win()", "else": "add_score(2)"}, True),
        ({"if": "score > 9", "do": "win()", "else": "add_score(2)"}, False),
        ({"on": "GameState.item_changed", "do": "add_item('coin', 1)"}, True),
        ({"on": "GameState.item_changed", "do": "add_item('coin', -1)"}, False),
        ({"on": "GameState.var_changed", "do": "add_var(Rat.vars.gold, 1)"}, False),
    ],
)
def test_only_a_certain_loop_is_refused(rule, loops, tmp_path):
    found = check(tmp_path, stocked({"on": "GameState.score_changed"} | rule)).diagnostics
    assert [each.code for each in found] == ["E_RULE_LOOP"] * loops


def test_a_level_is_told_of_a_name_that_only_another_has(tmp_path):
    graph = stocked()
    first = graph.pop("level")
    graph["levels"] = [first, first | {"placements": [], "rules": [{"on": "Game.ready", "do": "destroy(king)"}]}]
    assert [(each.code, each.path) for each in check(tmp_path, graph).diagnostics] == [
        ("W_NO_EFFECT", "levels[1].rules[0].do[0]")
    ]


def test_a_kit_refuses_what_its_world_cannot_do(tmp_path, monkeypatch):
    monkeypatch.setattr(ActionFormat, "abilities", ())
    actions = ["spawn('Gem')", "teleport(Hero, 1, 1)", "add_score(Hero.x)", "add_score(distance(Hero, Gem))"]
    graph = changed("rules/0/do", [*actions, "add_item('a', randi(1, 2))"], changed("entities/Gem/vars", {"n": 1}))
    found = check(tmp_path, graph).diagnostics
    assert [each.path for each in found] == ["entities.Gem.vars", *(f"rules[0].do[{at}]" for at in range(4))]
    assert all("in this genre" in each.message for each in found)


def test_what_is_only_shown_cannot_draw_random_numbers():
    scope = replace(Scope(load_manifest("action")), only_shown=True)
    for text in ("randf()", "1 + randi(1, 2)", "pick(1, 2)"):
        with pytest.raises(RuleError, match="whenever this is shown"):
            parse_expression(text, scope)


def test_the_manuals_tables_and_expressions_are_valid(tmp_path):
    page = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    graph = stocked() | json.loads("{" + re.search(r"```jsonc\n(.*?)```", page, re.DOTALL)[1] + "}")
    graph["entities"] |= {"Slime": {"vars": {"sort": "bat"}, "components": MORTAL | {"Sender": {"table": "waves"}}}}
    graph["entities"]["Coin"] = {}
    reads = re.findall(r"`((?:\w+\()?tables\.[^`]*)`", page)
    graph["rules"].append({"on": "Slime.died", "do": [*(f"message({each})" for each in reads), "add_var('wave', 1)"]})
    script = "extends Component\n" + re.search(r"```gdscript\n(.*?)```", page, re.DOTALL)[1]
    assert len(reads) > 9 and check(tmp_path, graph, {"components/sender.gd": script}).diagnostics == []
