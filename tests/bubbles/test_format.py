"""What a bubble shooter's graph resolves to, and where each mistake in one is shown."""

import json
import re

import pytest

from gamekiln.assets.art.sprites.source import load_kind
from gamekiln.engine.addon import addon_files
from gamekiln.kits.board.bubbles.source import SYMBOLS
from gamekiln.kits.registry import kit_of
from gamekiln.system.bundled import EXAMPLES
from tests.support.bubbles import KINDS, SHOOTER, shooter
from tests.support.graphs import changed, check, pointed_at

PLAIN = shooter("RRBBG/RB.G")
MISTAKES = {
    "a bubble past the end of a short row": (shooter("RRBBG/RRBBG"), "E_MAP", 'G"', "one cell fewer"),
    "spaces between cells": (shooter("R R B B G/ R R B B"), "E_MAP", " R B B G", "spaces between"),
    "an indented row": (shooter("RRBBG/ RRBB"), "E_MAP", ' RRBB"', "indented"),
    "an unknown character": (shooter("RRBBG/Rx"), "E_MAP", 'x"', "not in the legend"),
    "too narrow": (shooter("RRB"), "E_LIMIT", '"map"', "3 cells wide"),
    "too wide": (shooter("R" * 31), "E_LIMIT", '"map"', "31 cells wide"),
    "beyond the line": (shooter("RRBBG/R/B", depth=2), "E_MAP", 'B"', "beyond the line"),
    "no colour": (shooter("##.../...."), "E_MAP", '"map"', "no bubble of a colour"),
    "no map": (SHOOTER | {"level": {"title": "x"}}, "E_SCHEMA", '"level"', "'map' is missing"),
    "terrain": (changed("legend/=", "solid", PLAIN), "E_TERRAIN", '"solid"', "no terrain"),
    "a misspelled bubble": (changed("level/opening", ["Rde"], PLAIN), "E_REFERENCE", '"Rde"', "no entity"),
    "a colour with a chance": (changed("entities/Red/chance", 0.5, PLAIN), "E_SCHEMA", "0.5", "on the board"),
    "chances beyond one": (
        changed("entities/Wild/chance", 0.7, changed("entities/Bomb/chance", 0.6, PLAIN)), "E_SCHEMA", "0.7", "1.3",
    ),
    "a blast out of range": (changed("entities/Bomb/blast", 9, PLAIN), "E_SCHEMA", "9", "5"),
    "a launcher that blasts": (changed("entities/Launcher/blast", 1, PLAIN), "E_SCHEMA", '"blast"', "is the launcher"),
    "two launchers": (
        PLAIN | {"entities": KINDS | {"Launcher": {}, "Toad": {"launcher": True}}}, "E_PLAYER", '"Toad"', "already",
    ),
    "the launcher on the map": (
        changed("legend/L", "Launcher", changed("entities/Launcher", {}, PLAIN)), "E_LEGEND", '"Launcher"', "no bubble",
    ),
    "a loose bubble": (shooter("RR.../..../..B.."), "W_NO_EFFECT", 'B.."', "hangs from nothing"),
    "an opening that is not dealt": (shooter("RRBB.", "G"), "W_NO_EFFECT", '"Green"', "not on the map"),
    "a goal that cannot fall": (shooter("R#.../.C.."), "W_UNWINNABLE", 'C.."', "never fall"),
    "one symbol twice": (
        changed("entities/Red/symbol", "star", changed("entities/Blue/symbol", "star", PLAIN)),
        "W_LOOK_ALIKE", '"Red"', "only colour",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_told_once_at_its_place(tmp_path, name):
    graph, code, place, words = MISTAKES[name]
    (found,) = check(tmp_path, graph).diagnostics
    assert (found.code, words in f"{found.message} {found.hint}") == (code, True), found
    assert pointed_at(tmp_path, found).startswith(place)


@pytest.mark.parametrize(
    "text",
    [b"RRBBG\nRB.G\n", b"RRBBG\r\nRB.G.\r\n\r\n", b"\xef\xbb\xbfRRBBG  \nRB G", "RRBBG\nRB.G".encode("utf-16")],
)
def test_a_text_map_is_the_same_as_its_rows(tmp_path, text):
    wanted = check(tmp_path, PLAIN).game
    assert check(tmp_path, changed("level/map", "one.txt", PLAIN), {"one.txt": text}) == (wanted, [])


def test_a_mistake_in_a_text_map_is_shown_in_that_file(tmp_path):
    (found,) = check(tmp_path, changed("level/map", "one.txt", PLAIN), {"one.txt": "RRBBG\nRRBBG\n"}).diagnostics
    assert (found.file, found.line, found.column) == ("one.txt", 2, 5)


def test_each_colour_has_a_symbol_of_its_own_and_a_special_bubble_shows_what_it_does(tmp_path):
    more = {"Ruby": {}, "Thing": {}, "Mine": {"color": "#123456", "symbol": "heart"}}
    entities = check(tmp_path, PLAIN | {"entities": KINDS | more}).game.entities
    shown = {name: SYMBOLS[each.sprite.seed] for name, each in entities.items() if name != "Launcher"}
    assert len(set(shown.values())) == len(shown)
    assert [
        shown[name] for name in ("Blue", "Mine", "Bomb", "Wild", "Stone")
    ] == "drop heart bomb rainbow stone".split()  # noqa: SIM905
    assert (entities["Mine"].sprite.color, entities["Launcher"].sprite.kind) == ("#123456", "toad")
    assert load_kind("bubble").document.words("symbols") == SYMBOLS


def test_only_what_changes_play_plays_a_level_again(tmp_path):
    def played(graph):
        game = check(tmp_path, graph).game
        return kit_of(game).playtester(game).play_slice(game.levels[0])

    looks = {"entities/Red/color": "#aa0000", "entities/Red/symbol": "ring", "level/guide": 0, "level/title": "Hi"}
    play = {"entities/Red/points": 5, "entities/Wild/chance": 0.1, "level/descend_after": 2, "level/map/1": "RBBG"}
    play |= {"level/depth": 9, "level/match": 4, "level/shots": 9, "level/opening": ["Red"], "settings/seed": 2}
    moved = {path for path, value in (looks | play).items() if played(changed(path, value, PLAIN)) != played(PLAIN)}
    assert moved == play.keys()


def test_a_pack_holds_one_genre_and_the_shared_model():
    def folders(kit):
        return {path.split("/")[4] for path in addon_files(kit) if "/kits/" in path}

    assert folders("board/bubbles") == {"bubbles", "model"}
    assert {"model", "puzzle"} <= folders("board") and "bubbles" not in folders("board")


def test_the_manual_begins_with_a_whole_game(tmp_path):
    page = (EXAMPLES.parent / "docs/bubbles.md").read_text(encoding="utf-8")
    graph, _, rules = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    assert check(tmp_path, json.loads(graph) | {"rules": json.loads(f"[{rules}]")}).diagnostics == []
