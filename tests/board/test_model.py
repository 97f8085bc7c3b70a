"""What patterns do and what the solver finds, in one start of the real engine."""

from pathlib import Path
from typing import NamedTuple

import pytest

from gamekiln.playtest.runs import PROFILES
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.support.puzzles import MOVES, PUSH, SOKOBAN, case, run_cases

FLOOR, ITEM, AIR = {"layer": "floor"}, {"layer": "item"}, {"layer": "air"}


def puzzle(entities, legend, patterns, **others):
    """Sokoban with more things, and other patterns."""
    more = {"entities": SOKOBAN["entities"] | entities, "legend": SOKOBAN["legend"] | legend, "patterns": patterns}
    return SOKOBAN | {"win": "some Player on Goal"} | more | others


def late(find, replace=None, **others):
    return {"late": True, "find": find, **({} if replace is None else {"replace": replace}), **others}


THINGS = {"groups": {"Thing": ["Player", "Crate"]}}
TRAIN = SOKOBAN | THINGS | {"patterns": [{"find": "moving Thing | Crate", "replace": "moving Thing | moving Crate"}]}
ICE = puzzle(
    {"Ice": FLOOR},
    {"~": "Ice", "a": ["Ice", "Player"], "b": ["Ice", "Crate"]},
    [PUSH, late("moved Thing Ice", "moving Thing Ice")],
    **THINGS,
)
KEYS = puzzle(
    {"Key": ITEM, "Door": {}, "Held": AIR},
    {"k": "Key", "D": "Door", "h": ["Player", "Held"]},
    [
        {"find": "moving Player Held | Door", "replace": "moving Player | "},
        late(["Held", "Player no Held"], ["", "Player Held"]),
        late("Player Key no Held", "Player Held"),
    ],
)
GRAVITY = puzzle(
    {},
    {},
    [
        PUSH | {"direction": "horizontal"},
        late("blocked Crate | Player", direction="down", cancel=True),
        late("Crate", "moving down Crate"),
    ],
)
GEMS = {name: {} for name in ("Red", "Green", "Blue")}
MATCH = puzzle(
    GEMS | {"Player": AIR, "Pop": ITEM},
    {"r": "Red", "g": "Green", "b": "Blue", "R": ["Red", "Player"], "G": ["Green", "Player"]},
    [
        {"direction": "right", "once": True, "find": "acting Player Gem | Other", "replace": "Player Other | Gem"},
        late("Gem | no Gem", " | Gem", direction="down"),
        late("Gem | same Gem | same Gem", "Gem Pop | Gem Pop | Gem Pop"),
        late("Gem Pop", "", again=True),
    ],
    groups={"Gem": list(GEMS), "Other": ["Gem"]},
    win="no Gem",
)
SIGHT = puzzle({"Guard": {}}, {"G": "Guard"}, [PUSH, late("Guard | ... no Crate | Player", lose=True)])
ECHO = puzzle({}, {}, [late("Crate | ... solid | Player", win=True)])
PATROL = puzzle(
    {"Guard": {}},
    {"G": "Guard"},
    [
        {
            "once": True,
            "find": ["moving anywhere Player", "Guard"],
            "replace": ["moving anywhere Player", "moving right Guard"],
        },
        late("Crate", "moving down Crate"),
    ],
)
PORTALS = puzzle(
    {"In": FLOOR, "Out": FLOOR},
    {"i": "In", "o": "Out", "O": ["Out", "Player"]},
    [late(["moved Player In", "Out no Crate"], ["In", "Out still Player"])],
)
TWINS = puzzle(
    {"Twin": {}},
    {"T": "Twin"},
    [{"find": ["moving Player", "Twin"], "replace": ["moving Player", "moving backward Twin"]}],
)
PLATES = puzzle(
    {"Plate": FLOOR, "Door": {}},
    {"_": "Plate", "D": "Door", "p": ["Plate", "Crate"]},
    [PUSH, late("Door", "", **{"if": "every Plate has a Crate"})],
)
SPREAD = {"find": "Fire | Grass", "replace": "Fire | Fire"}
CREEP = SPREAD | {"once": True, "again": True}
FIRE = puzzle({"Fire": FLOOR, "Grass": FLOOR}, {"f": "Fire", "w": "Grass", "F": ["Fire", "Player"]}, [SPREAD])
LOOP = puzzle(
    dict.fromkeys("ABC", FLOOR),
    {"a": "A", "b": "B", "c": "C"},
    [{"repeat": [{"find": "B", "replace": "C"}, {"find": "A", "replace": "B"}]}],
)
TURNING = puzzle({}, {}, [{"find": "moving Player | Crate", "replace": "moving Player | moving clockwise Crate"}])
PULL = puzzle(
    {}, {}, [{"find": "moving backward Player | Crate", "replace": "moving backward Player | moving backward Crate"}]
)
DIG = puzzle({}, {}, [late("blocked Player | Crate", "Player | "), late("blocked Player | solid", lose=True)])
GHOSTS = puzzle(
    {"Ghost": AIR},
    {"g": "Ghost"},
    [{"find": "moving Player | Loose", "replace": "moving Player | moving Loose"}],
    groups={"Loose": ["Crate", "Ghost"]},
)
TAG = puzzle({}, {}, [{"find": "moving Player | Crate", "win": True}])
LIGHTS = {
    "name": "Lights",
    "genre": "puzzle",
    "entities": {"On": {}, "Off": {}, "Flip": AIR},
    "groups": {"Lamp": ["On", "Off"]},
    "legend": {"1": "On", "0": "Off"},
    "patterns": [
        {"find": "clicked Lamp | Lamp", "replace": "clicked Lamp Flip | Lamp Flip"},
        {"find": "On Flip", "replace": "Off"},
        {"find": "Off Flip", "replace": "On"},
    ],
    "win": "no On",
}
POP = {"find": "clicked Gem", "cluster": 3, "replace": ""}
CLUSTERS = puzzle(
    GEMS | {"Beam": {}, "Mark": FLOOR},
    {"r": "Red", "g": "Green", "b": "Blue", "=": "Beam", "R": ["Mark", "Red"], "B": ["Mark", "Blue"]},
    [POP],
    groups={"Gem": list(GEMS)},
    win="no Player",
)
HANGING = CLUSTERS | {"patterns": [POP, late("Gem", "", cut_off_from="Beam")]}
FALLING = CLUSTERS | {"patterns": [POP, late("Gem", "moving down Gem", cut_off_from="Beam")]}
MARKED = CLUSTERS | {"patterns": [POP | {"find": "Mark clicked Gem", "replace": "Mark Blue"}]}
BOUNCE = puzzle({}, {}, [late("moved Player", "moving Player"), late("blocked Player", "moving backward Player")])


class Play(NamedTuple):
    graph: dict
    before: str
    moves: str
    after: str
    count: int
    outcome: str = "playing"


PLAYS = {
    "a push": Play(SOKOBAN, "@$ .", "r", " @$.", 1),
    "a win": Play(SOKOBAN, "@$ .", "rr", "  @*", 2, "won"),
    "nothing moves after a win": Play(SOKOBAN, "@$. ", "rr", " @* ", 1, "won"),
    "every goal is needed": Play(SOKOBAN, "@$.$.", "r", " @*$.", 1),
    "two crates are too heavy, and trying is no move": Play(SOKOBAN, "@$$ .", "r", "@$$ .", 0),
    "walls and edges stop things": Play(SOKOBAN, "$@$#.", "lrud", "$@$#.", 0),
    "each direction": Play(SOKOBAN, "     /  $  / $@$ /  $  /.    ", "uddulrr", "  $  /     /$  @$/     /. $  ", 7),
    "undo": Play(SOKOBAN, "@$  .", "rrz", " @$ .", 1),
    "undo stops at the start, and takes back a win": Play(SOKOBAN, "@$.", "rzzz", "@$.", 0),
    "a pattern is applied to its own result": Play(TRAIN, "@$$$ .", "r", " @$$$.", 1),
    "a row moves leftwards as one too": Play(TRAIN, ". $$$@", "l", ".$$$@ ", 1),
    "two players": Play(SOKOBAN, "@@$ ./@#   ", "r", " @@$./@#   ", 1),
    "ice: one move slides to the far side": Play(ICE, "@~~~  .", "r", " ~~~@ .", 1),
    "ice: a wall stops the slide": Play(ICE, "@~~#.", "r", " ~a#.", 1),
    "ice: a crate slides away": Play(ICE, "@$~~~#.", "r", " @~~b#.", 1),
    "keys: a door stays shut": Play(KEYS, "@D.", "r", "@D.", 0),
    "keys: a key is carried": Play(KEYS, "@k D.", "rr", "  hD.", 2),
    "keys: a key stays with a player who is blocked": Play(KEYS, "@k$$.", "rr", " h$$.", 1),
    "keys: one key opens one door": Play(KEYS, "@kDD.", "rrrr", "  @D.", 2),
    "gravity: the level starts settled": Play(GRAVITY, "@$./# #/#$#/# #", "", "@ ./# #/#$#/#$#", 0),
    "gravity: a crate falls in the same move": Play(GRAVITY, "@$ ./## #/## #", "r", " @ ./## #/##$#", 1),
    "gravity: a guard still takes one step in a move": Play(PATROL, "@ $G  .", "r", " @$ G .", 1),
    "cancel takes back the whole move": Play(GRAVITY, "@$ ./## #/##@#", "r", "@$ ./## #/##@#", 0),
    "match three: two are not enough": Play(MATCH, "Grbr", "x", "Rgbr", 1),
    "match three: lines that cross both go": Play(MATCH, "Rgrr/gr##/br##", "x", "G   /g ##/b ##", 1),
    "match three: a cascade wins": Play(MATCH, " gg /Rgrr", "x", "    /@   ", 1, "won"),
    "a gap is any distance": Play(SIGHT, "G    /.   @", "u", "G   @/.    ", 1, "lost"),
    "a gap is no distance too": Play(SIGHT, "G /.@", "u", "G@/. ", 1, "lost"),
    "a gap ends at a wall or what it forbids": Play(SIGHT, "G$ #G/. @  ", "u", "G$@#G/.    ", 1),
    "a gap of walls ends with the map": Play(ECHO, "  .$/@   ", "", "  .$/@   ", 0),
    "undo takes back a loss": Play(SIGHT, "G /.@", "uz", "G /.@", 0),
    "a thing is carried between lines": Play(PORTALS, "@i#o .", "r", " i#O .", 1),
    "lines share a direction": Play(TWINS, "@   T.", "r", " @ T .", 1),
    "of two things bound for one cell, one gets there": Play(TWINS, "@ T.", "r", "@T .", 1),
    "if: not yet": Play(PLATES, "@$_D_.", "r", " @pD_.", 1),
    "if: now": Play(PLATES, "@$_D.", "r", " @p .", 1),
    "spreading stops at walls": Play(FIRE, "@ fww#w.", "r", " @fff#w.", 1),
    "once": Play(FIRE | {"patterns": [SPREAD | {"once": True}]}, "@ wfww.", "r", " @fffw.", 1),
    "once, and again": Play(FIRE | {"patterns": [CREEP]}, "@ wfww.", "r", " @ffff.", 1),
    "a lose condition": Play(FIRE | {"lose": "some Player on Fire"}, "@f.", "r", " F.", 1, "lost"),
    "repeat": Play(LOOP, "@ a.", "r", " @c.", 1),
    "without repeat": Play(LOOP | {"patterns": LOOP["patterns"][0]["repeat"]}, "@ a.", "r", " @b.", 1),
    "clockwise": Play(TURNING, "@$./   ", "r", " @./ $ ", 1),
    "backward": Play(PULL, "$@ .", "r", " $@.", 1),
    "blocked": Play(DIG, "@$.", "r", "@ .", 1),
    "a wall can be named": Play(DIG, "@#.", "r", "@#.", 1, "lost"),
    "a group may span layers": Play(GHOSTS, "@g ./@$  ", "r", " @g./ @$ ", 1),
    "a click": Play(LIGHTS, "000/011", "c", "010/100", 1),
    "a cluster goes whole, and corners do not touch": Play(CLUSTERS, "rrg@/grr /r gr", "c", "  g@/g   /r gr", 1),
    "two are no cluster": Play(CLUSTERS, "grg@/grb /r   ", "c", "grg@/grb /r   ", 0),
    "a cluster is of one kind": Play(CLUSTERS, "bgb@/grg ", "c", "bgb@/grg ", 0),
    "only its first cell needs the rest of find": Play(MARKED, "rrg@/gRr ", "c", "bbg@/gBb ", 1),
    "what is cut off goes": Play(HANGING, "==  @/rrr  / r g /     ", "", "==  @/rrr  / r   /     ", 0),
    "also after a match": Play(HANGING, "===  @/rrrb  / g    / gb   ", "c", "===  @/      /      /      ", 1),
    "or falls until it is held": Play(FALLING, "=  @/rrr /  g /    /  = ", "c", "=  @/    /    /  g /  = ", 1),
    "a pattern can win": Play(TAG, "@$.", "r", "@$.", 1, "won"),
}  # fmt: skip

ENDLESS = {
    "a pattern that undoes itself": (
        puzzle({}, {}, [PUSH, late(["Player Goal", "Crate | no Crate"], ["Player Goal", " | Crate"])], win="no Crate"),
        "@ .#$ ", "patterns[1]", "rr",
    ),
    "two that undo each other": (
        LOOP | {"patterns": [{"repeat": [{"find": "Player A", "replace": "Player B"}, {"find": "B", "replace": "A"}]}]},
        "@a .", "patterns[0]", "ru",
    ),
    "a slide with no end": (BOUNCE, "@  #.", "patterns[1]", "u"),
    "gravity is not blamed for it": (
        BOUNCE | {"patterns": [*BOUNCE["patterns"], late("Crate", "moving down Crate")]}, "@  #.$", "patterns[1]", "u",
    ),
    "lines that match in a hundred million ways": (
        puzzle({}, {}, [PUSH, {"find": ["Crate"] * 4, "sound": "coin"}]), "@." + "$" * 98, "patterns[1]", "u",
    ),
}  # fmt: skip

ROOM = "      / $ $  /  @   /.    ."
SEARCHES = {
    "room": (SOKOBAN, ROOM, 100_000),
    "room, on a small budget": (SOKOBAN, ROOM, 5),
    "corridor": (SOKOBAN, "  @$  .", 100),
    "large": (SOKOBAN, "/".join(["@$  ." + " " * 20] + [" " * 25] * 15), 100),
    "corner": (SOKOBAN, "$  /@ .", 100),
    "corner, with just enough": (SOKOBAN, "$  /@ .", 5),
    "corner, with too little": (SOKOBAN, "$  /@ .", 4),
    "ice": (ICE, "@~~~#/~#~~~/~~~#~/#~.~~", 1000),
    "keys": (KEYS, "k @D D./##k####", 1000),
    "gravity": (GRAVITY | {"win": "every Goal has Crate"}, "   $@ /# ####/#.####", 1000),
    "match three": (MATCH, "Rgrgrg", 1000),
    "sight": (SIGHT, "  G  /@   ./ $   /     ", 1000),
    "lights": (LIGHTS, "111/111/111", 1000),
    "already won": (SOKOBAN, "@*", 10),
}


def resolved(graph, rows):
    found = validate_data(graph | {"level": {"map": rows.split("/")}}, Files(Path()))
    assert found.game, found.diagnostics
    return found.game


@pytest.fixture(scope="module")
def results():
    cases = {
        name: case(resolved(each.graph, each.before), moves=[MOVES[m] for m in each.moves])
        for name, each in PLAYS.items()
    }
    cases |= {name: case(resolved(graph, rows), budget=1000) for name, (graph, rows, *_) in ENDLESS.items()}
    cases |= {name: case(resolved(graph, rows), budget=budget) for name, (graph, rows, budget) in SEARCHES.items()}
    cases["room, unpolished"] = cases["room"] | {"polish": 0}
    cases["room, in full"] = cases["room"] | {"polish": 100_000}
    cases["room, with little memory"] = cases["room"] | {"bytes": 5000}
    cases |= {(skill, coin): {"skill": skill, "coin": coin} for skill in PROFILES for coin in ("heads", "tails")}
    cases["jugs"] = {"budget": 100}
    return dict(zip(cases, run_cases(list(cases.values())), strict=True))


@pytest.mark.parametrize("name", PLAYS)
def test_patterns(results, name):
    play, found = PLAYS[name], results[name]
    wanted = case(resolved(play.graph, play.after))["things"]
    assert sorted(found["things"]) == sorted(wanted)
    assert (found["count"], found["outcome"], found["fault"]) == (play.count, play.outcome, {})


@pytest.mark.parametrize("name", ENDLESS)
def test_a_pattern_that_never_settles_is_named_with_the_moves_that_show_it(results, name):
    *_, path, moves = ENDLESS[name]
    found = results[name]
    assert (found["result"], found["fault"]["path"]) == ("fault", path)
    assert found["moves"] == [MOVES[each] for each in moves]


@pytest.mark.parametrize(
    "name", ["room", "corridor", "large", "ice", "keys", "gravity", "match three", "sight", "lights", "already won"]
)
def test_a_solution_wins_when_it_is_played(results, name):
    found = results[name]
    assert (found["result"], found["outcome"], found["count"]) == ("solved", "won", len(found["moves"]))


def test_a_small_level_gets_its_shortest_solution(results):
    assert (results["corridor"]["moves"], results["corridor"]["shortest"]) == (["right"] * 3, True)


def test_shortest_is_claimed_only_when_it_is_known(results):
    rough, usual, full = (results[name] for name in ("room, unpolished", "room", "room, in full"))
    assert len(rough["moves"]) >= len(usual["moves"]) >= len(full["moves"])
    assert (rough["shortest"], full["shortest"]) == (False, True)


def test_unsolvable_means_that_every_position_was_tried(results):
    # The crate cannot move, and the player has five cells.
    assert [results["corner"][key] for key in ("result", "expansions", "states")] == ["unsolvable", 5, 5]
    assert results["corner, with just enough"]["result"] == "unsolvable"
    assert results["corner, with too little"]["result"] == "unproved"


def test_the_budget_is_kept(results):
    assert [results["room, on a small budget"][key] for key in ("result", "expansions")] == ["unproved", 5]


def test_memory_is_counted_with_what_it_takes_to_keep_a_position(results):
    found = results["room, with little memory"]
    assert (found["result"], found["states"] < 20) == ("unproved", True)


def test_the_search_and_the_history_serve_a_game_with_no_grid(results):
    found = results["jugs"]
    assert (found["outcome"], found["count"], found["shortest"]) == ("won", 6, True)


@pytest.mark.parametrize("skill", PROFILES)
def test_a_bot_chooses_the_same_whatever_is_hidden(results, skill):
    assert results[skill, "heads"] == results[skill, "tails"]
    assert {"heads", "tails"} <= set(results[skill, "heads"])


def test_each_skill_sees_more_than_the_last(results):
    novice, average, expert = (results[skill, "heads"] for skill in PROFILES)
    assert "pass" in novice and set(average) == {"heads", "tails"}
    assert expert.count("save") > 80 and "pass" not in expert


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"find": "clicked Gem | Gem", "replace": " | "}, "patterns[0].find", "one cell"),
        ({"find": "no Gem", "replace": "Red"}, "patterns[0].find", "one cell"),
        ({"cut_off_from": "Beam"}, "patterns[0].cut_off_from", "not both"),
        ({"cluster": None, "cut_off_from": "Bean"}, "patterns[0].cut_off_from", "no entity or group"),
        ({"find": "clicked Any"}, "patterns[0].find", "one layer"),
    ],
)
def test_a_cluster_that_makes_no_sense_is_refused(changes, path, words):
    graph = CLUSTERS | {"patterns": [POP | changes], "level": {"map": ["@rrr"]}}
    graph["groups"] = graph["groups"] | {"Any": ["Red", "Mark"]}
    (found,) = validate_data(graph, Files(Path())).diagnostics
    assert (found.code, found.path, words in found.message) == ("E_PATTERN", path, True)
