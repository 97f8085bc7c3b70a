import json

import pytest

from gamekiln.graph import limits
from gamekiln.graph.tidy import tidy
from tests.support.graphs import cellar, changed, check, pointed_at

CLEAN = tidy(cellar())
SAVED_AS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "cp1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr with comments": CLEAN.replace("\n", " // note\r"),
    "block comments": CLEAN.replace('"genre"', '/* a\n"b": */ "genre"'),
    "trailing commas": CLEAN.replace('"]', '",]').replace("4}", "4,}"),
    "smart quotes": CLEAN.replace('"genre": "platformer"', "“genre”: “platformer”"),
    "bare keys and single quotes": CLEAN.replace('"genre": "platformer"', "genre: 'platformer'"),
    "no-break spaces": CLEAN.replace("  ", "\u00a0\u00a0"),
    "letter case": CLEAN.replace("platformer", "Platformer")
    .replace("Health", "health")
    .replace("max_health", "maxHealth"),
    "letter case in rules": CLEAN.replace("Hatch.open", "hatch.Open").replace('"area"', '"AREA"'),
    "stray blanks in the title": tidy(cellar(name=" Crème\u00a0cellar\n\0")),
    "sorted and minified": json.dumps(cellar(), sort_keys=True, separators=(",", ":")),
    "whole numbers as floats": CLEAN.replace(": 4", ": 4.0").replace(": 5", ": 5e0"),
    "markers and remarks": tidy({"$schema": "x.json", "gamekiln": 1, "spawnpoint": 1, "_comment": "hi"} | cellar()),
    "defaults spelled out": tidy(changed("settings", {"lives": 4, "zoom": 1, "gravity": 1600})),
    "emoji cells": CLEAN.replace(".*.", ".👩‍🚀.").replace('"*"', '"👩‍🚀"'),
    "emoji selector in the map only": CLEAN.replace(".*.", ".🗝️.").replace('"*"', '"🗝"'),
    "decomposed accent": CLEAN.replace(".*.", ".e\u0301.").replace('"*"', '"é"'),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_graph_is_the_same_however_it_was_saved(tmp_path, way):
    clean = check(tmp_path, CLEAN)
    assert clean.diagnostics == []
    game, diagnostics = check(tmp_path, SAVED_AS[way])
    assert [each.code for each in diagnostics] == ["W_ENCODING"] * (way == "cp1252")
    assert game.canonical_json() == clean.game.canonical_json()


@pytest.mark.parametrize(
    ("old", "new", "code", "at"),
    [
        ('"platformer",', '"platformer"', "E_JSON", ""),
        ('"platformer"', "platformer", "E_JSON", "platformer"),
        ('"platformer"', '"platformer', "E_JSON", '"platformer'),
        (": 4}", ": NaN}", "E_JSON", "NaN"),
        (": 4}", ": 1e999}", "E_JSON", "1e999"),
        (": 4}", f": {'9' * 5000}}}", "E_JSON", "999"),
        (": 4}", ': 4, "lives": 2}', "E_DUPLICATE_KEY", '"lives": 2'),
        (": 4}", ': 4, "Lives": 2}', "E_DUPLICATE_KEY", '"Lives": 2'),
        ("Crème", "C:\\games", "E_JSON", "\\games"),
        ("Crème", "\\ud83d", "E_JSON", "\\ud83d"),
        ('  "genre"', '<<<<<<< HEAD\n"genre"', "E_JSON", "<<<"),
        (": 4}", ": " + "[" * 100_000, "E_LIMIT", "[["),
    ],
    ids=lambda value: value[:20],
)
def test_a_syntax_mistake_is_one_error_at_its_place(tmp_path, old, new, code, at):
    game, [found] = check(tmp_path, CLEAN.replace(old, new))
    assert (game, found.code, bool(found.hint)) == (None, code, True)
    assert pointed_at(tmp_path, found).startswith(at)


def test_checking_goes_on_past_a_missing_comma(tmp_path):
    text = CLEAN.replace('"platformer",', '"platformer"').replace("max_health", "max_hp")
    assert [each.code for each in check(tmp_path, text).diagnostics] == ["E_JSON", "E_UNKNOWN_PARAM"]


@pytest.mark.parametrize(
    ("text", "code"), [("", "E_JSON"), ("[]", "E_SCHEMA"), (" " * (limits.GRAPH_BYTES + 1), "E_LIMIT")], ids=len
)
def test_a_file_that_is_no_graph(tmp_path, text, code):
    assert [(each.code, each.line) for each in check(tmp_path, text).diagnostics] == [(code, 1)]
