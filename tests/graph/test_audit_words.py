"""The audit follows else, items, tags, tables and teleports: a winnable game passes, and its twin does not."""

import pytest

from tests.support.graphs import changed, check
from tests.support.stocked import stocked

TAKEN = {"on": "Gem.collected"}


def walled(rules, door):
    """The Gem is near, and the stairs are behind a door that reaches the roof."""
    graph = stocked()
    graph["entities"] |= {
        "Hatch": {"body": "static", "tags": ["door"], "shape": {"size": [20, 96]}, "components": door}
    }
    graph["entities"]["Gem"] |= {"tags": ["loot"], "vars": {"gift": "key"}}
    graph["entities"]["Key"] = {"body": "area", "components": {"Collectible": {"kind": "key"}}}
    graph["tables"] = {
        "gifts": {"columns": {"what": "entity", "n": "int"}, "rows": [{"what": "Key", "n": 1}, {"what": "Rat", "n": 0}]}
    }
    graph["level"]["placements"] = [{"at": [3, 4], "name": "first"}, {"at": [6, 4], "name": "way"}]
    graph["rules"] = [*rules, {"on": "Stairs.triggered", "do": "win()"}]
    return graph


GATE, LOCK = {"Gate": {}}, {"Lock": {}}
PAIRS = [
    (
        GATE,
        {"if": "items.coin > 5", "do": "shake(1)", "else": "Hatch.open()"},
        {"if": "items.coin >= 0"},
        "always true",
    ),
    (
        GATE,
        {"if": "items.coin >= 1", "do": "Hatch.open()"},
        {"if": "items.coin >= 2"},
        "items.coin is always from 0 to 1",
    ),
    (
        GATE,
        {"on": "loot.collected", "if": "count('loot') == 0", "do": "door.open()"},
        {"if": "count('loot') == 2"},
        "of loot",
    ),
    (GATE, {"on": "first.collected", "do": "destroy(way)"}, {"do": "destroy(first)"}, "nothing opens"),
    (GATE, {"do": "destroy(pick('Rat', 'Hatch'))"}, {"do": "destroy(Rat)"}, "nothing opens"),
    (GATE, {"do": "teleport(Hero, 7, 4)"}, {"if": "count(way) > 1"}, "behind"),
    (GATE, {"do": "teleport_to(Stairs, Hero)"}, {"if": "false"}, "behind"),
    (GATE, {"if": "randi(1, 3) == 3", "do": "way.open()"}, {"if": "randi(1, 3) == 4"}, "never true"),
    (GATE, {"if": "randi(0.5, 0.9) == 0", "do": "way.open()"}, {"if": "pick(1, 2) == 3"}, "never true"),
    (
        GATE,
        {"if": "tables.gifts[lives].n == 0", "do": "way.open()"},
        {"if": "tables.gifts[lives].n == 2"},
        "never true",
    ),
    (
        GATE,
        {"if": "Hero.x > 50 and distance(Hero, way) < 200", "do": "way.open()"},
        {"if": "len(tables.gifts) > 2"},
        "never",
    ),
    (LOCK, {"do": "add_item('key', 1)"}, {"do": "add_item('key', -1)"}, "too few keys"),
    (LOCK, {"do": "add_item('key', tables.gifts[0].n)"}, {"do": "add_item('key', tables.gifts[1].n)"}, "too few keys"),
    (LOCK, {"do": "add_item(self.vars.gift, 1)"}, {"do": "add_item(pick('a', 'b'), 1)"}, "too few keys"),
    (LOCK, {"do": "add_item('k' + str(level), 1)"}, {"if": "items.coin > 3"}, "too few keys"),
    (LOCK, {"do": "spawn(tables.gifts[randi(0, 1)].what)"}, {"do": "spawn(tables.gifts[1].what)"}, "too few keys"),
]


@pytest.mark.parametrize(("door", "rule", "spoiled", "said"), PAIRS)
def test_a_way_through_is_seen_and_its_lack_too(door, rule, spoiled, said, tmp_path):
    assert check(tmp_path, walled([TAKEN | rule], door)).diagnostics == []
    (found,) = check(tmp_path, walled([TAKEN | rule | spoiled], door)).diagnostics
    assert found.code in ("E_UNREACHABLE", "E_UNWINNABLE") and said in found.message


def test_what_rules_feed_one_another_has_no_bound(tmp_path):
    rules = [
        TAKEN | {"do": ["add_var(way.vars.knocks, 1)", "add_item('egg', 1)"]},
        {"on": "GameState.second_passed", "do": "add_item('egg', items.egg)"},
        {"on": "GameState.item_changed", "if": "items.egg > 5e6 and way.vars.knocks > 0", "do": "way.open()"},
    ]
    assert check(tmp_path, changed("entities/Hatch/vars/knocks", 0, walled(rules, GATE))).diagnostics == []
