"""A path in the wrong letter case finds its file, with a warning, whether or not the file system minds."""

import json
import os

import numpy as np
import pytest

from gamekiln.assets.art.png import encode_png
from gamekiln.assets.audio.pcm import encode_wav
from gamekiln.system import files
from gamekiln.system.files import Files, source_paths
from gamekiln.validation.validate import validate
from tests.maps.editors import TILESET, ldtk, ldtk_level, map_graph, tmx
from tests.support.games import doit, ran, small_graph, snapshot, write_game
from tests.support.graphs import changed, pointed_at

PICTURE = encode_png(np.full((32, 32, 4), 255, np.uint8))
SOUND = encode_wav(np.zeros(500), 22050)
SHEET = {"frames": [{"frame": {"x": 0, "y": 0, "w": 32, "h": 32}}], "meta": {"image": "pictures/coin.png"}}
GENERATOR = """from gamekiln.generators.level import Level
FILES = ["data/rooms"]
def generate():
    return open("data/rooms/one.txt").read().split()
"""
SOURCES = {
    "art/coin.png": PICTURE,
    "art/gem/idle.png": PICTURE,
    "art/sheet.json": json.dumps(SHEET, indent=1),
    "art/pictures/coin.png": PICTURE,
    "audio/ding.wav": SOUND,
    "maps/rows.txt": "....\n.P..\n####\n",
    "maps/a.tmx": tmx(tileset='<tileset firstgid="1" source="sets/set.tsx"/>', objects='<object template="coin.tx"/>'),
    "maps/sets/set.tsx": TILESET,
    "maps/coin.tx": '<template><object type="Coin" width="16" height="16"/></template>',
    "maps/a.ldtk": ldtk(ldtk_level(layerInstances=None, externalRelPath="a/one.ldtkl")),
    "maps/a/one.ldtkl": json.dumps(ldtk_level()),
    "make.py": GENERATOR,
    "data/rooms/one.txt": "....\n.P..\n####\n",
}


@pytest.fixture(params=["case matters", "case does not matter"])
def system(request, monkeypatch, tmp_path):
    """The second answers as Windows and macOS do, when asked what is at a path."""

    def on_disk(path):
        alike = (each for each in tmp_path.rglob("*") if str(each).lower() == os.path.normpath(path).lower())
        return str(next(alike, path))

    if request.param == "case does not matter":
        kind_of, lexists = files.kind_of, os.path.lexists
        monkeypatch.setattr(files, "kind_of", lambda path: kind_of(on_disk(path)))
        monkeypatch.setattr(os.path, "lexists", lambda path: lexists(on_disk(path)))


@pytest.mark.parametrize(
    ("key", "value", "file", "right", "wrong"),
    [
        ("entities/Coin/sprite", "art/coin.png", "graph.json", "art/coin.png", "Art/Coin.PNG"),
        ("entities/Coin/sprite", "art/gem", "graph.json", "art/gem", "art/Gem"),
        ("entities/Coin/sprite", "art/sheet.json", "art/sheet.json", "pictures/", "Pictures/"),
        ("settings/tileset", "art/coin.png", "graph.json", "art/coin.png", "art/Coin.png"),
        ("settings/music", "audio/ding.wav", "graph.json", "audio/ding", "AUDIO/ding"),
        ("sounds/ding", "audio/ding.wav", "graph.json", "audio/ding", "audio/Ding"),
        ("level/map", "maps/rows.txt", "graph.json", "maps/rows", "Maps/rows"),
        ("level/map", "maps/a.tmx", "graph.json", "maps/a", "maps/A"),
        ("level/map", "maps/a.tmx", "maps/a.tmx", "set.tsx", "Set.tsx"),
        ("level/map", "maps/a.tmx", "maps/a.tmx", "coin.tx", "Coin.tx"),
        ("level/map", "maps/a.ldtk", "maps/a.ldtk", "one.ldtkl", "One.ldtkl"),
        ("level/map", {"generator": "make.py"}, "graph.json", "make.py", "Make.py"),
        ("level/map", {"generator": "make.py"}, "make.py", "data/rooms", "Data/rooms"),
    ],
)
def test_it_gives_the_same_game_and_one_warning_at_its_place(tmp_path, system, key, value, file, right, wrong):
    graph = map_graph("maps/rows.txt")
    graph["level"]["legend"] = {"#": "solid", "P": "Player"}
    write_game(tmp_path, changed(key, value, graph), SOURCES)
    expected, before = validate(Files(tmp_path), run_generators=True)
    assert expected and "W_LETTER_CASE" not in [each.code for each in before], before
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes().replace(right.encode(), wrong.encode()))
    game, found = validate(Files(tmp_path), run_generators=True)
    (warning,) = [each for each in found if each.code == "W_LETTER_CASE"]
    assert game == expected and len(found) == len(before) + 1
    assert warning.file == file and pointed_at(tmp_path, warning).lstrip('"').startswith(wrong)
    assert right in warning.message


def test_twins_are_never_guessed_between_and_a_right_path_asks_nothing_of_its_folders(tmp_path):
    sources = Files(write_game(tmp_path, files={"art/coin.png": PICTURE, "art/Coin.png": PICTURE}))
    assert sources.find("art/Coin.png") == "art/Coin.png" and source_paths(sources.seen) == {"art/Coin.png"}
    assert sources.find("art/COIN.png", "graph.json") == "art/COIN.png" and not sources.miscased


def test_a_build_follows_a_script_to_its_files_and_a_rename_ends_the_warning(tmp_path):
    script = 'extends "res://components/Base.gd"\n## Glows.\n\nconst GLOW = preload("res://assets/Glow.png")\n'
    base = "class_name Shining\nextends Component\n## Shines.\n"
    sources = {"components/lamp.gd": script, "components/base.gd": base, "assets/glow.png": PICTURE}
    graph = changed("entities/Coin/components/Lamp", {}, changed("sounds/ding", "Ding.wav", small_graph()))
    game = write_game(tmp_path, graph, sources | {"ding.wav": SOUND})
    output = doit(game, "smoke")
    assert output.count("W_LETTER_CASE") == 3 and "components/lamp.gd:4:36: warning" in output
    assert "godot/assets/glow.png" in snapshot(game, "godot")
    (game / "assets/unrelated.png").write_bytes(PICTURE)
    assert not ran(game, "smoke")
    for name in ("ding.wav", "assets/glow.png"):
        (game / name).rename((game / name).with_stem((game / name).stem.title()))
    output = doit(game, "smoke")
    assert output.count("W_LETTER_CASE") == 1 and "godot/assets/Glow.png" in snapshot(game, "godot")
