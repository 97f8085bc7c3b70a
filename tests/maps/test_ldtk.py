import json

import pytest

from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.maps.editors import ROWS, imported, ldtk, ldtk_entity, ldtk_layer, ldtk_level, map_graph, placed
from tests.support.games import write_game


def test_values_are_known_by_their_name_their_group_or_their_number(tmp_path):
    level, found = imported(tmp_path, "a.ldtk", ldtk(ldtk_level()))
    assert (list(level.rows), found) == (ROWS, [])
    level, _ = imported(tmp_path, "a.ldtk", ldtk(ldtk_level()), values={"rock": "oneway", "Ground:2": "Coin"})
    assert (level.rows[3], placed(level)) == ("======.=", [("Coin", 3, 1), ("Coin", 4, 1)])


def test_fields_become_parameters(tmp_path):
    entities = [
        ldtk_entity("Sign", 1, 2, text="Héllo", pages=["a", None, "b"], speaker=None, loot=[]),
        ldtk_entity("Ferry", 6, 3, stops=[{"cx": 6, "cy": 1}, {"entityIid": "Sign-1"}], Speed=30, mode="Loop"),
    ]
    mapping = {"objects": {"Ferry": {"entity": "Lift", "components": {"MovingPlatform": {"speed": 1, "pause": 2}}}}}
    level, found = imported(
        tmp_path, "a.ldtk", ldtk(ldtk_level(entities=entities)), **mapping, properties={"stops": "path"}
    )
    assert found == []
    assert placed(level) == [
        ("Sign", 1, 2, {"pages": ["a", "b"], "text": "Héllo"}),
        ("Lift", 6, 3, {"mode": "loop", "path": [[0, -2], [-5, -1]], "pause": 2, "speed": 30}),
    ]


def test_upper_layers_cover_lower_ones_whatever_their_grids(tmp_path):
    coarse = ldtk_layer("Big", "IntGrid", 32, intGridCsv=[0, 0, 1, 0, 0, 0, 0, 0])
    tiles = ldtk_layer("Art", "Tiles", gridTiles=[{"px": [16, 32], "t": 0}], __tilesetDefUid=5, __pxTotalOffsetX=16)
    level, found = imported(tmp_path, "a.ldtk", ldtk(ldtk_level(layers=[tiles, coarse])))
    assert (level.rows[:2], placed(level), found) == (("....##..", "...=##.."), [("Coin", 2, 2)], [])


def test_levels_come_from_separate_files_and_worlds_and_share_one_mapping(tmp_path):
    stub = ldtk_level("Two", layerInstances=None, externalRelPath="a/Two.ldtkl")
    worlds = [{"identifier": "Cave", "levels": [ldtk_level(entities=[ldtk_entity("Gold", 1, 2)]), stub]}]
    files = {
        "maps/a.ldtk": ldtk(worlds=worlds),
        "maps/a/Two.ldtkl": json.dumps(ldtk_level("Two", [ldtk_entity("Gold", 2, 2), ldtk_entity("Bat", 3, 2)])),
    }
    levels = [{"map": {"file": "maps/a.ldtk", "level": name}} for name in ("Cave/One", "two")]
    graph = map_graph(None, level=None, levels=levels, mapping={"objects": {"Gold": "Coin"}})
    graph["rules"][0]["do"] = "next_level()"
    sources = Files(write_game(tmp_path, graph, files))
    game, (bat,) = validate(sources)
    assert [placed(level) for level in game.levels] == [[("Coin", 1, 2)], [("Coin", 2, 2)]]
    assert (bat.file, bat.path) == ("maps/a/Two.ldtkl", "levels[1].map")
    assert files[bat.file][bat.column - 1 :].startswith('{"__identifier": "Bat"')
    assert "file:maps/a/Two.ldtkl" in sources.seen


def test_what_is_not_imported_is_named(tmp_path):
    shadows = ldtk_layer("Shadows", "AutoLayer", autoLayerTiles=[{}])
    fields = [{"__identifier": "wind", "__value": 3}]
    first = ldtk_level(
        entities=[ldtk_entity("Coin", 1, 2, shiny=True)], layers=[shadows], fieldInstances=fields, bgRelPath="a.png"
    )
    _, found = imported(tmp_path, "a.ldtk", ldtk(first, ldtk_level("Two")))
    assert {each.message.removesuffix(" is not imported") for each in found} == {
        "only the first level, 'One', is imported, and not Two",
        "the picture layer 'Shadows'",
        "the property 'shiny' of Coin",
        "the property 'wind' of the map",
        "the property 'background' of the map",
    }


@pytest.mark.parametrize(
    ("content", "level", "words"),
    [
        (ldtk(ldtk_level("Tower")), "Towr", "did you mean 'Tower'?"),
        (ldtk(), None, "has no levels"),
        (ldtk(ldtk_level(), jsonVersion="2.0.0"), None, "upgrade Gamekiln"),
        (ldtk(ldtk_level(layerInstances=None, externalRelPath="a/One.ldtkl")), None, "'a/One.ldtkl' is missing"),
        (ldtk(ldtk_level(layers=[ldtk_layer("B", "IntGrid", intGridCsv=[1])])), None, "8x4 = 32 cells, and holds 1"),
        (ldtk(ldtk_level(layers=[ldtk_layer("B", "IntGrid", 24, intGridCsv=[1] * 10)])), None, "grid of 24"),
        (ldtk(ldtk_level(pxWid=10**9)), None, "too large"),
        (json.dumps(ldtk_level()), None, "name the .ldtk file"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 50 else "",
)
def test_a_fault_is_one_clear_error(tmp_path, content, level, words):
    _, (found,) = imported(tmp_path, "a.ldtk", content, level=level)
    assert found.severity == "error"
    assert words in f"{found.message} {found.hint}"
