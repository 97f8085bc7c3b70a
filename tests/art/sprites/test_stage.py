import io
import json

import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.art.ai.stage import animate
from gamekiln.assets.art.png import encode_png
from gamekiln.assets.art.sprites.pack import Packed, body_shape_of, pack
from gamekiln.assets.art.sprites.sheet import parse_sheet
from gamekiln.assets.art.sprites.stage import Look, sprite_files, sprite_look
from gamekiln.graph.model import Entity, FileSprite, Shape
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.support.packs import small_graph, write_files

STRIP = np.zeros((8, 16, 4), np.uint8)
STRIP[2:7, 1:5] = STRIP[1:7, 9:13] = (200, 40, 40, 255)
SHEET = {
    "format": 1,
    "image": "strip.png",
    "frame_size": [8, 8],
    "scale": 2,
    "anchor": "bottom",
    "animations": {"idle": {"frames": [[0, 0], [1, 0]], "fps": 4, "loop": True}},
}


def from_file(folder, image=None, **changes):
    write_files(folder, {"art/a.sprite.json": json.dumps(SHEET | changes), "art/strip.png": image or encode_png(STRIP)})
    entity = Entity(shape=Shape(size=(8, 20)), sprite=FileSprite(path="art/a.sprite.json"))
    outputs = sprite_files("Hero", entity, Look(), Files(folder))
    pixels = np.asarray(Image.open(io.BytesIO(outputs["sprites/Hero.png"])))
    return Packed(parse_sheet(outputs["sprites/Hero.sprite.json"]), pixels)


def test_a_stored_sprite_is_traced_and_stands_on_its_shape(tmp_path):
    sprite = from_file(tmp_path, anchor=" Bottom")
    assert np.array_equal(sprite.pixels, STRIP)
    assert set(sprite.sheet.outline()) == {(-4, 0), (4, 0), (4, 10), (-4, 10)}
    assert sprite.sheet.color == "#c82828"


def test_a_stored_outline_is_kept(tmp_path):
    assert from_file(tmp_path, polygon=[[1, 7], [3, 2], [5, 7]]).sheet.polygon == ((1, 7), (3, 2), (5, 7))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "is in format 2"),
        ({"frame_size": [0, 8]}, "frame_size.0"),
        ({"frame_size": [16, 8]}, r"frame \[1, 0\] of 'idle' lies outside"),
        ({"animations": {}}, "animations"),
        ({"polygon": [[0, 0], [4, 4], [4, 0], [0, 5]]}, "crosses itself"),
    ],
)
def test_a_faulty_sprite_file_is_named_with_its_fault(tmp_path, changes, message):
    with pytest.raises(GamekilnError, match=f"a.sprite.json.*{message}"):
        from_file(tmp_path, **changes)


def test_a_damaged_image_is_named(tmp_path):
    with pytest.raises(GamekilnError, match=r"art/strip\.png"):
        from_file(tmp_path, encode_png(STRIP)[:50])


def test_a_still_picture_gains_clips_and_a_round_body():
    sheet = pack("A", animate(STRIP[2:7, 1:5]), scale=2).sheet
    assert len({clip.frames for clip in sheet.animations.values()}) == 7
    assert (body_shape_of(sheet).type, body_shape_of(sheet).size) == ("capsule", (8, 10))


def test_a_graph_scales_a_sprite_by_a_number_and_collides_at_that_size(tmp_path):
    graph = small_graph()
    del graph["entities"]["Coin"]["shape"]
    graph["entities"]["Coin"]["sprite"] = {"generate": {"kind": "coin", "size": 2}}
    game, diagnostics = validate_data(graph, Files(tmp_path))
    assert not diagnostics
    coin = game.entities["Coin"]
    sheet = parse_sheet(
        sprite_files("Coin", coin, sprite_look(game, "Coin"), Files(tmp_path))["sprites/Coin.sprite.json"]
    )
    assert tuple(np.ptp(sheet.outline(), axis=0)) == coin.shape.size == (28, 28)
