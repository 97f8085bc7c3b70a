import json

import numpy as np
import pytest

from gamekiln.assets.art.importers.load import load_sprite
from gamekiln.assets.art.importers.sheets import Grid
from gamekiln.assets.art.png import encode_png
from gamekiln.assets.art.sprites.stage import sprite_files, sprite_look
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.games import small_graph, write_game
from tests.support.packs import write_files
from tests.support.sheets import figure, numbers, sheet_of

TOUCHING = sheet_of([1, 2, 3], [4, 5, 6])
TOUCHING[14:20, 22] = (0, 0, 0, 255)


@pytest.fixture
def checked(tmp_path):
    def checked(sprite, files=None, **entities):
        graph = small_graph()
        graph["entities"]["Player"]["sprite"] = sprite
        graph["entities"] |= entities
        write_game(tmp_path, graph, {"hero.png": encode_png(TOUCHING)} | (files or {}))
        return validate(Files(tmp_path))

    return checked


def built(game, folder, name="Player"):
    write_files(folder, sprite_files(name, game.entities[name], sprite_look(game, name), Files(folder)))
    return load_sprite(name, f"sprites/{name}.sprite.json", Files(folder))


def test_rows_that_touch_get_a_warning_whose_hint_mends_them(checked, tmp_path):
    (found,) = checked("hero.png").diagnostics
    assert (found.code, found.path) == ("W_ASSET", "entities.Player.sprite")
    assert '"grid": "16x16"' in found.hint
    mended = checked({"file": "hero.png", "grid": "16x16"})
    assert not mended.diagnostics
    assert numbers(built(mended.game, tmp_path)) == {"idle": [1, 2, 3], "run": [4, 5, 6]}


def test_other_doubts(load, warnings):
    load("a.png", {"a.png": sheet_of([1, 2], [3, 0])})
    load("a.png", {"a.png": np.pad(figure(1).repeat(2, 0), ((0, 0), (0, 16), (0, 0)))})
    assert warnings == []
    load("a.png", {"a.png": np.hstack([figure(1)[:, :10], figure(2)[:, 4:], figure(3), figure(4)[:, 3:12]])})
    load("a.png", {"a.png": sheet_of([1, 2])}, grid=Grid(20, 16))
    load("a.png", {"a.png": np.vstack([sheet_of([1, 2])[4:14]] * 3)})
    for warning, words in zip(warnings, ["differ in size", "leaves out some", '"16x10"'], strict=True):
        assert words in warning


def test_every_option_of_the_command_is_a_key(checked, tmp_path):
    sheet = np.full((20, 37, 4), (1, 2, 3, 255), np.uint8)
    for n in range(2):
        np.copyto(sheet[2:18, 2 + 17 * n :][:, :16], figure(n + 5), where=figure(1)[..., 3:] > 0)
    sprite = {"file": "b.png", "grid": [16, 16], "margin": 2, "spacing": 1, "key": "#010203", "anchor": "center"}
    sprite |= {"anim": {"idle": 1, "walk": [0, "1-0"]}, "fps": {"walk": 7}, "scale": 5}
    packed = built(checked(sprite, {"b.png": encode_png(sheet)}).game, tmp_path)
    assert numbers(packed) == {"idle": [6], "walk": [5, 6, 5], "run": [5, 6, 5]}
    assert (packed.frames("idle")[0] == figure(6)).all()
    assert (packed.sheet.scale, packed.sheet.anchor, packed.sheet.animations["run"].fps) == (5, "center", 7)


def test_an_heir_and_an_override_change_one_key(checked, tmp_path):
    override = json.dumps({"entities": {"Player": {"sprite": {"rows": ["", "idle"]}}}})
    ghost = {"extends": "Player", "sprite": {"rows": "idle"}, "components": {"PlayerInput": None}}
    game = checked({"file": "hero.png", "grid": 16}, {"overrides.json": override}, Ghost=ghost).game
    assert [numbers(built(game, tmp_path, name)) for name in ("Player", "Ghost")] == [
        {"idle": [4, 5, 6]},
        {"idle": [1, 2, 3]},
    ]


@pytest.mark.parametrize(
    ("sprite", "words"),
    [
        ({"grid": "big"}, "write a size"),
        ({"grid": [1, 2, 3]}, "write a size"),
        ({"grid": 0}, "grid cannot be 0"),
        ({"margin": 1}, "describe a grid"),
        ({"grid": 16, "key": "pink"}, "key cannot be"),
        ({"grid": 16, "anim": {"idle": "0-9"}}, "no frame 9"),
        ({"grid": 16, "anim": {"idle": []}}, "no frame matches"),
        ({"grid": 16, "anim": {"idle": None}}, "anim cannot be"),
        ({"grid": 16, "fps": {"idel": 3}}, "idle"),
        ({"grid": 16, "fps": 3}, "an object"),
        ({"grid": 16, "rows": [1]}, "rows cannot"),
        ({"grid": 16, "generate": {}}, "exactly one source"),
        ({"file": None, "grid": 16, "generate": {}}, "says how to read a file"),
    ],
)
def test_a_wrong_key_is_one_error(checked, sprite, words):
    (found,) = checked({"file": "hero.png"} | sprite).diagnostics
    assert found.severity == "error"
    assert words in f"{found.message} {found.hint}"


COMPASS, VIEWS, WAYS = (
    ("north", "south", "west", "east"),
    ("back", "front", "left", "right"),
    ("up", "down", "left", "right"),
)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("hero_{way}_walk{n}", VIEWS),
        ("Walk {way} ({n})", WAYS),
        ("knight-run-{way}-0{n}", COMPASS),
        ("walk_{way}{n}", "nswe"),
        ("walk{way}{n}", WAYS),
        ("{way}/{n}", WAYS),
        ("walk_{way}/hero_{n}", COMPASS),
        ("{way}/hero_walk_{n}", VIEWS),
        ("walk/{way}/{n}", WAYS),
    ],
)
def test_four_directions_by_any_usual_name(load, form, words):
    files = {
        f"art/{form.format(way=way, n=n)}.png": figure(10 * number + n)
        for number, way in enumerate(words, 1)
        for n in (1, 2)
    }
    found = numbers(load("art", files))
    assert [found[f"run_{way}"] for way in WAYS] == [[11, 12], [21, 22], [31, 32], [41, 42]]
    assert [found[f"idle_{way}"] for way in WAYS] == [[11], [21], [31], [41]]
    assert found["run"] == [41, 42]


def test_rows_named_by_direction_with_only_a_left_side(load):
    sheet = sheet_of([1, 2], [3, 4], [5, 6], [7, 8])
    packed = load("a.png", {"a.png": sheet}, rows=("Walk Down", "walk left", "walk_up", "slash down"))
    assert (packed.frames("run_right")[1] == figure(4)[:, ::-1]).all()
    assert (numbers(packed)["attack_down"], packed.sheet.animations["attack_down"].loop) == ([7, 8], False)


def test_poses_of_a_character_seen_from_the_side_are_not_directions(load):
    names = ["idle", "back", "down", "side", "attack_up", "attack_down", "walk_right"]
    found = numbers(load("art", {f"art/{name}.png": figure(n) for n, name in enumerate(names, 1)}))
    assert set(found) == {*names, "run"}
