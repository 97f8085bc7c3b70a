"""A house seen from above and a tower seen from the side, and ways to play them."""

from gamekiln.playtest.scripted import Script, run_script
from gamekiln.playtest.words import own_actions, read_words
from tests.support.packs import godot


def area(**components):
    return {"body": "area", "shape": {"size": [20, 20]}, "components": components}


def block(**components):
    return {"body": "static", "shape": {"size": [32, 32]}, "components": components}


def door(name=None, **doorway):
    return {"entity": "Door", "components": {"Doorway": doorway}} | ({"name": name} if name else {})


def house():
    """The hall has an edge to the yard on its right, and a door to the cellar on its left."""
    hero = {"PlayerInput": {}, "TopDownMovement": {}, "Health": {"max_health": 4}, "Hurtbox": {}}
    return {
        "name": "House",
        "genre": "topdown",
        "entities": {
            "Hero": {"shape": {"size": [20, 20]}, "vars": {"mood": "calm"}, "components": hero},
            "Coin": area(Collectible={}),
            "Key": area(Collectible={"kind": "key", "score": 0}),
            "Door": area(Doorway={}),
            "Lock": block(Lock={}),
            "Exit": area(TriggerZone={}),
        },
        "legend": {"#": "solid", "P": "Hero", "c": "Coin", "k": "Key", "L": "Lock", "E": "Exit"},
        "levels": [
            {
                "name": "hall",
                "edges": {"right": "yard"},
                "legend": {"D": door(to="cellar")},
                "map": ["#########", "#D..P.c..", "#########"],
            },
            {"name": "yard", "map": ["#########", "..c..L.E#", "#########"]},
            {"name": "cellar", "legend": {"D": door(to="hall")}, "map": ["#######", "#k.c.D#", "#######"]},
        ],
        "rules": [{"on": "Exit.triggered", "do": "win()"}],
    }


def tower():
    """The ground floor has a loft above it, a field on its right, and a pit under the field."""
    hero = {"PlayerInput": {}, "PlatformerMovement": {}, "Health": {}, "Hurtbox": {}}
    return {
        "name": "Tower",
        "genre": "platformer",
        "entities": {
            "Hero": {"shape": {"size": [20, 28]}, "components": hero},
            "Exit": area(TriggerZone={}),
            "Flag": area(Checkpoint={}),
        },
        "legend": {"#": "solid", "P": "Hero", "E": "Exit", "F": "Flag"},
        "levels": [
            {
                "name": "ground",
                "edges": {"up": "loft", "right": {"to": "field", "offset": -2}},
                "map": ["####..####", "#.........", "#F..P.....", "##########"],
            },
            {
                "name": "loft",
                "map": ["#........#", "#........#", "#........#", "#........#", "#.......E#", "####..####"],
            },
            {"name": "field", "edges": {"down": "pit"}, "map": [*["........#"] * 5, "####...##"]},
            {"name": "pit", "map": ["####...##", "#.......#", "#.......#", "#.......#", "##......#"]},
        ],
        "rules": [{"on": "Exit.triggered", "do": "win()"}],
    }


def level(graph, name):
    return next(each for each in graph["levels"] if each["name"] == name)


def play(built, words="", **script):
    script = Script(read_words(words, own_actions(built.game)), **script)
    result = run_script(script, built.game, built.pack.read_bytes(), godot())
    assert result.problems == []
    return result


def route(result):
    return [visit.level for visit in result.entered]


def found(result, kind):
    return [each for each in result.state["entities"] if each["kind"] == kind and each["alive"]]


def hero(result):
    return next(each for each in result.state["entities"] if each["kind"] == "Hero")
