"""Ways of writing a graph that Spawn Point accepts, or that keyboards produce, give the same game."""

import unicodedata

import pytest

from tests.support.graphs import cellar, changed, check

TEXT = "Crème brûlée"
SPLIT = unicodedata.normalize("NFD", TEXT)
TRIMMED = ["......#", "......#", ".", ".", ".@.*..H.S", "##########"]
SAME = [
    ("settings/tile_size", "32", 32),
    ("settings/zoom", "1.5", 1.5),
    ("entities/Hatch/shape/size", ["20", "96"], [20, 96]),
    ("settings/tiles/oneway", {"color": "#102030", "top": "#ffffff"}, {"color": "#102030"}),
    ("entities/Gem/juice", {"sound_collect": "none"}, {"sound_collect": ""}),
    ("level/map", TRIMMED, cellar()["level"]["map"]),
    ("level/map", ["." if set(row) == {"."} else row for row in cellar()["level"]["map"]], cellar()["level"]["map"]),
    ("name", SPLIT, TEXT),
    ("credits", [SPLIT], [TEXT]),
    ("entities/Gem/components/Collectible/kind", SPLIT, TEXT),
    ("rules/0/do/1", f"message('{SPLIT}')", f"message('{TEXT}')"),
]


@pytest.mark.parametrize(("path", "written", "plain"), SAME, ids=[each[0] for each in SAME])
def test_the_same_game(tmp_path, path, written, plain):
    game, diagnostics = check(tmp_path, changed(path, written))
    assert diagnostics == []
    assert game.canonical_json() == check(tmp_path, changed(path, plain)).game.canonical_json()
