import json

import pytest

from gamekiln.assets.maps import imported as reader
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.maps.editors import ldtk, ldtk_level, map_graph, tmj, tmx
from tests.support.games import write_game

ALL = {"map": {"file": "w.ldtk", "level": "*"}}


def read(folder, levels, files, key="levels"):
    graph = map_graph("")
    del graph["level"]
    write_game(folder, graph | {key: levels}, files)
    return validate(Files(folder), audited=False)


@pytest.fixture
def places(monkeypatch):
    found, real = [], reader.from_editor

    def watched(*arguments):
        found.append((data := real(*arguments)) and data.place)
        return data

    monkeypatch.setattr(reader, "from_editor", watched)
    return found


def three(layout, **more):
    corners = {"A": (0, 0), "B": (128, -32), "C": (-133, 64)}
    linear = layout.startswith("Linear")
    levels = [
        ldtk_level(name, worldX=-1 if linear else x, worldY=-1 if linear else y) for name, (x, y) in corners.items()
    ]
    return ldtk(*levels, worldLayout=layout, **more)


@pytest.mark.parametrize(
    ("layout", "corners"),
    [
        ("GridVania", [(0, 0), (8, -2), (-8, 4)]),
        ("Free", [(0, 0), (8, -2), (-8, 4)]),
        ("LinearHorizontal", [(0, 0), (8, 0), (16, 0)]),
        ("LinearVertical", [(0, 0), (0, 4), (0, 8)]),
    ],
)
def test_every_level_of_an_ldtk_world_and_its_place(tmp_path, places, layout, corners):
    game, found = read(tmp_path, ALL | {"title": "Caves"}, {"w.ldtk": three(layout)}, key="level")
    assert [(each.name, each.title) for each in game.levels] == [(name, "Caves") for name in "ABC"], found
    assert places == [("w.ldtk", "", x, y, True) for x, y in corners]


def test_worlds_and_depths_are_apart_and_names_differ(tmp_path, places):
    up, down = (ldtk_level("Hall", worldX=0, worldY=0), ldtk_level("Cellar", worldX=0, worldY=0, worldDepth=-1))
    worlds = [{"identifier": "Day", "levels": [up, down]}, {"identifier": "Night", "levels": [up]}]
    game, _ = read(tmp_path, [ALL], {"w.ldtk": ldtk(worlds=worlds)})
    assert [each.name for each in game.levels] == ["Hall", "Cellar", "Night_Hall"]
    assert len({place.world for place in places}) == 3
    game, _ = read(tmp_path, [{"name": "n", "map": {"file": "w.ldtk", "level": "night/*"}}], {})
    assert [each.name for each in game.levels] == ["n_Hall"]


def test_a_tiled_world_of_listed_maps_and_patterns(tmp_path, places):
    pattern = {"regexp": r"ow-(-?\d+)-(\d+)\.tmx", "multiplierX": 128, "multiplierY": 64, "offsetY": 16}
    world = {"maps": [{"fileName": "../in doors/Höhle 1.tmj", "x": 256, "y": -64}], "patterns": [pattern]}
    files = {"maps/all.world": json.dumps(world), "in doors/Höhle 1.tmj": tmj(), "maps/other.tmx": tmx()}
    files |= {f"maps/ow-{name}.tmx": tmx() for name in ("0-1", "1-0", "-1-0")}
    game, found = read(tmp_path, [{"map": "maps/all.world"}], files)
    assert [each.name for each in game.levels] == ["Hohle_1", "ow--1-0", "ow-1-0", "ow-0-1"], found
    assert [place[2:4] for place in places] == [(16, -4), (-8, 1), (8, 1), (0, 5)]
    read(tmp_path, [{"map": "maps/ow-0-1.tmx"}, {"map": "maps/other.tmx"}], {"maps/broken.world": "{"})
    assert places[4:] == [("maps/all.world", "", 0, 5, None), None]


def test_a_level_listed_by_itself_and_a_patch_by_name(tmp_path):
    patch = {"levels": {"B": {"title": "Patched"}}}
    levels = [{"map": {"file": "w.ldtk", "level": "c"}, "music": "none"}, ALL]
    game, _ = read(tmp_path, levels, {"w.ldtk": three("Free"), "overrides.json": json.dumps(patch)})
    expected = [("C", "none", ""), ("A", "auto", ""), ("B", "auto", "Patched")]
    assert [(each.name, each.music, each.title) for each in game.levels] == expected


def test_errors_after_a_world_keep_their_own_file_and_line(tmp_path):
    files = {"maps/w.ldtk": three("Free"), "maps/all.json": json.dumps(ALL | {"theme": "moon"})}
    files["end.json"] = '{\n"map": ["P"], "legend": {"P": "Player"},\n"musik": "none"}'
    _, found = read(tmp_path, ["maps/all.json", "end.json"], files)
    assert [(each.file, each.line) for each in found] == [("end.json", 3), ("maps/all.json", 1)]


@pytest.mark.parametrize(
    ("world", "says"),
    [
        ({"maps": [{"fileName": "gone.tmx"}]}, "the world's map 'gone.tmx' is missing"),
        ({"maps": []}, "the world has no levels"),
        ({"patterns": [{"regexp": "(a"}]}, "this pattern cannot be used"),
        ({"patterns": [{"regexp": "(a)"}]}, "this pattern has 1 groups"),
    ],
)
def test_a_bad_world(tmp_path, world, says):
    _, (problem,) = read(tmp_path, [{"map": "a.world"}], {"a.world": json.dumps(world)})
    assert (problem.file, problem.message[: len(says)]) == ("a.world", says)


def test_a_world_starts_where_its_player_is(tmp_path):
    levels = [ldtk_level(name, worldX=128 * at, worldY=0) for at, name in enumerate("ABC")]
    for level in (levels[0], levels[2]):
        level["layerInstances"][0]["entityInstances"] = []
    patch = {"levels": {"B": {"rules": [{"on": "Game.ready", "do": "add_score(1)"}]}}}
    game, _ = read(tmp_path, [ALL], {"w.ldtk": ldtk(*levels), "overrides.json": json.dumps(patch)})
    assert [(each.name, len(each.rules)) for each in game.levels] == [("B", 1), ("A", 0), ("C", 0)]
