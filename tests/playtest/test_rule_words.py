"""The bots read items, tags, named placements, entities' variables, tables, else and teleports in the rules."""

from tests.playtest.cast import game
from tests.playtest.play import playable

SKY = ["." * 24] * 4
GROUND = "#" * 24
NEXT = {"on": "Exit.triggered", "do": "next_level()"}
ONLY_IF = {"on": "Exit.triggered", "do": "next_level()", "else": "lose()"}
"""The exit lies on the way to what it needs, and an early touch loses."""
LEVELS = {
    "items": (".P....E..........C...C..", [ONLY_IF | {"if": "items.coin >= tables.tolls[0].coins"}]),
    "bought": (
        ".P....E..............K..",
        [ONLY_IF | {"if": "items.pass"}, {"on": "Key.collected", "do": "add_item('pass', 1)"}],
    ),
    "tagged": (
        ".P....E..........C...K..",
        [{"on": "Exit.triggered", "if": "count('loot') > 0", "do": "lose()", "else": "next_level()"}],
    ),
    "knocked": (
        ".P....E..............K..",
        [ONLY_IF | {"if": "first.vars.ready"}, {"on": "Key.collected", "do": "set_var(first.vars.ready, true)"}],
    ),
    "named": (
        ".P....E.......E.........",
        [{"on": "first.triggered", "do": "lose()"}, {"on": "second.triggered", "do": "next_level()"}],
    ),
    "walled": (".K....P...#......E......", [NEXT, {"on": "Key.collected", "do": "teleport(Player, 13, 4)"}]),
}


def test_the_expert_works_out_what_each_level_needs(tmp_path):
    maps = {name: [*SKY, row, GROUND] for name, (row, _) in LEVELS.items()}
    maps["walled"][:4] = ["." * 10 + "#" + "." * 13] * 4
    graph = game(maps, [], tables={"tolls": {"columns": {"coins": "int"}, "rows": [{"coins": 2}]}})
    graph["entities"]["Exit"]["vars"] = {"ready": False}
    for name in ("Coin", "Key"):
        graph["entities"][name]["tags"] = ["loot"]
    for level, (row, rules) in zip(graph["levels"], LEVELS.values(), strict=True):
        exits = [column for column, cell in enumerate(row) if cell == "E"]
        names = [{"at": [column, 4], "name": name} for column, name in zip(exits, ("first", "second"), strict=False)]
        level |= {"rules": rules, "placements": names}
    assert [(run.level, run.outcome) for run in playable(graph, tmp_path).play()] == [(name, "won") for name in LEVELS]
