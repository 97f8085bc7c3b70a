"""A small graph that has tables, tags, variables on entities and named placements."""

from tests.support.graphs import cellar

TABLES = {
    "foes": {
        "columns": {
            "entity": "entity",
            "bounty": {"type": "int", "min": 0, "default": 10},
            "tint": {"type": "color", "default": "#f80"},
            "boss": {"type": "flag", "default": False},
        },
        "rows": [
            {"name": "rat", "entity": "Rat"},
            {"name": "big bat", "entity": "Bat", "bounty": 25, "tint": "#10203040", "boss": True},
        ],
    },
    "waves": {
        "columns": {
            "foe": "row of foes",
            "pace": "number",
            "cry": {"type": "sound", "default": ""},
            "loot": {"type": "list of entity", "default": []},
        },
        "rows": [{"foe": "rat", "pace": 0.5}, {"foe": "big bat", "pace": 2, "cry": "hurt", "loot": ["Gem", "Rat"]}],
    },
}
MORTAL = {"Health": {}, "Hurtbox": {}}
SENDER = """extends Component
## @table foe: row of foes, pace: number, loot?: list of entity
@export var table: String = ""
"""


def stocked(*rules):
    graph = cellar(tables=TABLES)
    graph["entities"] |= {
        "Rat": {"body": "area", "tags": ["foe"], "vars": {"gold": 2, "mood": "calm"}, "components": MORTAL},
        "Bat": {"body": "area", "tags": ["foe", "flying"], "vars": {"gold": 7}, "components": MORTAL},
    }
    graph["level"]["placements"] = [
        {"at": [0, 0], "entity": "Rat"},
        {"at": [2, 0], "entity": "Bat"},
        {"at": [4, 1], "entity": "Rat", "name": "king", "vars": {"gold": 50}},
    ]
    graph["rules"] += rules
    return graph
