import json

import pytest

from gamekiln.graph import edit, limits
from gamekiln.graph.text import decode, parse_json
from gamekiln.graph.tidy import tidy
from tests.support.graphs import cellar, changed, check, pointed_at

CLEAN = tidy(cellar())
REPLY = "Here's your game, {as asked}:\n\n```sh\n# first\ncd game\n```\n\n```json\n%s```\n\nNow run:\n```\ndoit\n```\n"
SAVED_AS = {
    "in a fence": f"```\n{CLEAN}```",
    "in a chat's reply": (REPLY % CLEAN).replace("\n", "\r\n"),
    "in a fence under a heading": f'# Cellar\n  ~~~~ jsonc title="graph.json"\n// graph.json\n{CLEAN}  ~~~~\n',
    "in a fence on one line": f"```json {json.dumps(cellar())}```",
    "with half of a fence": f"{CLEAN}```\nEnjoy!",
    "with a fence in a comment": f"/*\n```\n{{}}\n```\n*/\n{CLEAN}",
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


@pytest.mark.parametrize(
    ("pasted", "code", "at"),
    [
        (CLEAN.replace("max_health", "max_hp"), "E_UNKNOWN_PARAM", '"max_hp"'),
        (CLEAN.rstrip()[:-1], "E_JSON", "```"),
        (CLEAN + '```\nOr:\n```json\n{"name": "Other"}\n', "E_JSON", '{"name": "Other"}'),
    ],
    ids=["a wrong name", "cut off", "two graphs"],
)
def test_a_mistake_in_a_pasted_reply_is_shown_at_its_line(tmp_path, pasted, code, at):
    game, [found] = check(tmp_path, REPLY % pasted)
    assert (game, found.code) == (None, code) and pointed_at(tmp_path, found).startswith(at)


def test_an_edit_keeps_the_reply_around_the_graph():
    def edited(text):
        data = edit.set_value(text.encode(), ("settings", "lives"), 9)
        return edit.remove_value(edit.set_value(data, ("credits",), ["Me"]), ("rules",)).decode()

    assert edited(REPLY % CLEAN) == REPLY % edited(CLEAN) != REPLY % CLEAN


@pytest.mark.parametrize(
    "text", ["{}", "fox", "...P#\n", "café", "#é..éé#.\n", "ÀÉÎÕÜ", "a █▓▒░ 🦊", "# coding: cp1252\né"]
)
def test_short_text_and_maps_are_never_taken_for_another_encoding(text):
    unicode = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    saved = [(mark + text).encode(encoding) for encoding in unicode for mark in ("", "\ufeff")]
    for data in saved:
        decoded = decode(data)
        assert (decoded.text, decoded.guessed, decoded.encode(text)) == (text, False, data)
    if "🦊" not in text:
        assert decode(text.encode("cp1252"))[::3] == (text, not text.isascii())


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("comment", ["€ it’s".encode("cp1252"), "　猫".encode("shift_jis")])
def test_bytes_that_are_not_unicode_are_read_and_survive_an_edit(mark, comment):
    data = mark + b'{"a": 1} // ' + comment
    assert decode(data).guessed and parse_json(data, "a.json") == {"a": 1}
    assert edit.set_value(data, ("a",), 2) == data.replace(b"1", b"2")
