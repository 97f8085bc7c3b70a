"""Undoing an edit in a file that a text editor has saved since."""

import codecs

import pytest

from gamekiln.studio.merge import ConflictError, merged

FIRST = """{
  "level": {"map": [
    "....", // sky
    "....",
    "####"
  ]},
  "rules": [
    {"on": "A.x", "do": "win()"}, // why
    {"on": "B.x", "do": "lose()"}
  ],
  "lives": 3, "zoom": 1
}
"""
PAINT = ('"....",\n', '".#..",\n')
DELETE = ('    {"on": "A.x", "do": "win()"}, // why\n', "")


@pytest.mark.parametrize(
    ("edit", "save"),
    [
        (PAINT, ('"map": [\n', '"map": [\n    "#...", // higher\n')),
        (PAINT, ("// sky", "// the sky")),
        (DELETE, ("lose()", "shake(1)")),
        (DELETE, ('"lose()"}', '"lose()"},\n    {"on": "C.x", "do": "win()"}')),
        (('"lives": 3', '"lives": 5'), ('"zoom": 1', '"zoom": 2 /* closer */')),
        (PAINT, ("\n", "\r\n")),
    ],
)
def test_what_is_left_is_the_first_text_with_the_editor_s_change(edit, save):
    edited = FIRST.replace(*edit)
    assert merged("graph.json", edited.encode(), FIRST.encode(), edited.replace(*save).encode()).decode() == (
        FIRST.replace(*save)
    )


def test_cells_of_one_row_are_told_apart_in_a_graph_and_in_a_text_map():
    now = FIRST.replace(PAINT[0], '".#.=",\n').encode()
    undone = merged("graph.json", FIRST.replace(*PAINT).encode(), FIRST.encode(), now)
    assert undone.decode() == FIRST.replace(PAINT[0], '"...=",\n')
    assert merged("a.txt", b"....\n.#..\n", b"....\n....\n", b"....\n.#.=\n") == b"....\n...=\n"


def test_the_editor_s_encoding_stays():
    now = codecs.BOM_UTF16_LE + '{"a": 2, "b": "é"}'.encode("utf-16-le")
    assert merged("a.json", b'{"a": 2}', b'{"a": 1}', now) == now.replace(b"2", b"1")


def test_overrides_that_the_step_began_keep_what_was_added_to_them():
    made = b'{"gamekiln": 1, "settings": {"lives": 2}}'
    now = made.replace(b"2}", b'2, "zoom": 3}')
    assert merged("overrides.json", made, None, now) == b'{"gamekiln": 1, "settings": {"zoom": 3}}'


@pytest.mark.parametrize(
    ("name", "base", "wanted", "now"),
    [
        ("a.json", b'{"a": 2}', b'{"a": 1}', b'{"a": 3}'),
        ("a.json", b'{"a": 1}', b'{"a": 2}', b'{"a": true}'),
        ("a.json", b'{"a": 2}', b'{"a": 1}', b'{"a": 2'),
        ("a.json", b'{"a": 2}', b'{"a": 1}', None),
        ("a.json", b'{"a": {"b": 2}}', b"{}", b'{"a": {"b": 2, "c": 1}}'),
        ("a.json", b'{"a": {"b": 2}}', b"{}", b'{"a": {"b": /* mine */ 2}}'),
        ("a.txt", b".#\n", b"..\n", b".=\n"),
        ("prompt.txt", b"a red cat\n", b"a big cat\n", b"a red dog\n"),
        ("a.png", b"\x89PNG\0a", b"\x89PNG\0b", b"\x89PNG\0a\nc"),
    ],
)
def test_a_change_to_the_same_thing_is_a_conflict(name, base, wanted, now):
    with pytest.raises(ConflictError):
        merged(name, base, wanted, now)
