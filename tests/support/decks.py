"""Deckbuilders for tests, and their bots in the real engine."""

import copy

from gamekiln.design.scaffold import EXAMPLES
from gamekiln.graph.text import parse_json
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.jobs import make_jobs, run_job
from tests.support.packs import godot

_DUEL = {
    "name": "Duel",
    "genre": "cards",
    "settings": {"scenery": "flat", "music": "none"},
    "level": {"health": 30, "floors": 2, "deck": {"strike": 5, "guard": 5}},
    "tables": {
        "cards": {
            "rows": [
                {"name": "strike", "type": "attack", "rarity": "starter", "do": "damage(6)", "upgraded": "damage(9)"},
                {"name": "guard", "rarity": "starter", "do": "block(5)"},
            ]
        },
        "statuses": {
            "rows": [
                {"name": "strength", "damage_dealt": "amount + stacks"},
                {"name": "weak", "harmful": True, "damage_dealt": "amount * 0.75", "fades": "each_turn"},
                {"name": "vulnerable", "harmful": True, "damage_taken": "amount * 1.5", "fades": "each_turn"},
                {
                    "name": "poison",
                    "harmful": True,
                    "on": "turn_start",
                    "do": "lose_health(stacks)",
                    "fades": "each_use",
                },
                {"name": "thorns", "on": "attacked", "do": "damage(stacks)"},
            ]
        },
        "moves": {"rows": [{"name": "bite", "do": "damage(7)"}]},
        "enemies": {"rows": [{"name": "rat", "health": 20, "moves": ["bite"]}]},
        "encounters": {
            "rows": [{"name": "one", "enemies": ["rat"]}, {"name": "last", "kind": "boss", "enemies": ["rat"]}]
        },
    },
}


def example():
    return parse_json((EXAMPLES / "cards/graph.json").read_bytes(), "graph.json")


def duel(level=None, **rows):
    """A fight with a rat, and then another. `rows` are added to the tables."""
    return with_rows(_DUEL, level, **rows)


def with_rows(graph, level=None, **rows):
    graph = copy.deepcopy(graph)
    graph["level"] |= level or {}
    for table, added in rows.items():
        graph["tables"].setdefault(table, {"rows": []})["rows"] += added
    return graph


def balancer(built):
    return kit_of(built.game).playtester(built.game)


def play(built, attempts):
    pack = built.pack.read_bytes()
    runs = run_job(*make_jobs(pack, balancer(built).plan(), attempts, workers=1), pack, godot())
    assert [run.detail for run in runs if run.is_broken] == []
    return runs
