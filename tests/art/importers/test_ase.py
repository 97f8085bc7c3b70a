import contextlib
import random
import struct
import tracemalloc
import zlib

import numpy as np
import pytest

from gamekiln.assets.art.importers.blending import MODES
from gamekiln.assets.art.importers.images import decode_image
from gamekiln.assets.art.importers.sheets import Grid
from gamekiln.system.errors import GamekilnError
from tests.support.aseprite import ANIMATED, ase, cel, chunk, layer, palette, text
from tests.support.sheets import figure, numbers, sheet_of

RED, GREEN, BLUE, CLEAR = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


def row(*chunks, **header):
    return decode_image(ase(chunks, **header), "a.ase")[0].tolist()


def test_tags_durations_and_every_kind_of_cel(load):
    packed = load("hero.aseprite", {"hero.aseprite": ANIMATED})
    assert numbers(packed) == {"idle": [1, 2], "walk": [2, 1, 4, 1], "run": [2, 1, 4, 1], "wave": [4, 1, 4, 1]}
    assert (packed.frames("run")[2] == figure(4)).all()
    clips = packed.sheet.animations
    assert (clips["idle"].fps, clips["idle"].durations, clips["run"].loop, clips["wave"].loop) == (10, (1, 3), 1, 0)


def test_hidden_and_reference_layers_and_those_in_a_hidden_group_are_left_out():
    layers = [layer(), layer(0), layer(65), layer(0, kind=1), layer(kind=1, depth=1), layer(depth=2)]
    layers += [layer(kind=1), layer(depth=1)]
    cels = [cel(0, [[RED]]), *(cel(number, [[GREEN] * 3]) for number in (1, 2, 5)), cel(7, [[BLUE] * 2], x=2)]
    assert row(*layers, *cels) == [RED, CLEAR, BLUE]


def test_opacity_and_z_index():
    cels = cel(0, [[RED] * 2]), cel(1, [[GREEN, BLUE, BLUE]], x=-1, opacity=128)
    assert row(layer(), layer(opacity=128), *cels)[0] == [191, 0, 64, 255]
    assert row(layer(), layer(opacity=0), *cels, flags=0)[0] == [127, 0, 128, 255]
    assert row(layer(), layer(), cel(0, [[RED]], z=1), cel(1, [[BLUE] * 2]))[:2] == [RED, BLUE]


def test_a_group_has_its_own_opacity_only_where_the_file_says_so():
    chunks = layer(kind=1, opacity=128), layer(depth=1), layer(depth=1), cel(1, [[RED]]), cel(2, [[BLUE]])
    assert (row(*chunks, flags=3)[0], row(*chunks)[0]) == ([0, 0, 255, 128], BLUE)


BLENDED = {
    "normal": (51, 204, 102),
    "multiply": (41, 82, 20),
    "screen": (214, 224, 133),
    "overlay": (173, 163, 41),
    "darken": (51, 102, 51),
    "lighten": (204, 204, 102),
    "color_dodge": (255, 255, 85),
    "color_burn": (0, 64, 0),
    "hard_light": (82, 194, 41),
    "soft_light": (180, 138, 43),
    "difference": (153, 102, 51),
    "exclusion": (173, 143, 112),
    "hsl_hue": (31, 184, 82),
    "hsl_saturation": (204, 102, 51),
    "hsl_color": (31, 184, 82),
    "hsl_luminosity": (224, 122, 71),
    "addition": (255, 255, 153),
    "subtract": (153, 0, 0),
    "divide": (255, 128, 128),
}


@pytest.mark.parametrize("mode", MODES)
def test_blend_modes(mode):
    over = [51, 204, 102, 255]
    mixed, alone, _ = row(layer(), layer(mode=mode), cel(0, [[[204, 102, 51, 255]]]), cel(1, [[over] * 2]))
    assert (mixed[:3], alone) == (pytest.approx(BLENDED[mode], abs=1), over)


def test_grey_and_indexed_colours():
    assert row(layer(), cel(0, [[[90, 255], [7, 128]]]), depth=16) == [[90, 90, 90, 255], [7, 7, 7, 128], CLEAR]
    old = chunk(0x0004, "H", 2, rest=bytes([0, 1, 255, 0, 0, 0, 2, 0, 255, 0, 0, 0, 255]))
    six_bit = chunk(0x0011, "H", 1, rest=bytes([0, 3, 63, 0, 0, 0, 63, 0, 0, 0, 63]))
    new, wrong = palette(0, RED, GREEN, BLUE), chunk(0x0004, "H", 1, rest=bytes([0, 1, 9, 9, 9]))
    for colors in ([old], [six_bit], [new, wrong], [wrong, new]):
        assert row(*colors, layer(), cel(0, [[0, 1, 2]]), depth=8, clear=1) == [RED, CLEAR, BLUE]
    assert row(new, layer(flags=9), cel(0, [[0, 1, 2]]), depth=8, clear=1) == [RED, GREEN, BLUE]


def tilemap(cells, tile, flags=2):
    tiles = zlib.compress(np.array([np.zeros_like(tile), tile], np.uint8).tobytes())
    tileset = chunk(0x2023, "3IHH16x", 0, flags, 2, 2, 2, rest=text("set") + struct.pack("<I", len(tiles)) + tiles)
    layout = (0, 0, 0, 255, 3, 0, len(cells), 1, 32, 2**29 - 1, 2**31, 2**30, 2**29)
    placed = chunk(0x2005, "HhhBHh5x3H4I10x", *layout, rest=zlib.compress(np.array(cells, "<u4").tobytes()))
    return ase([tileset, layer(kind=2), placed], size=(2 * len(cells), 2))


TILE = np.array([[RED, GREEN], [BLUE, CLEAR]])


def test_a_tilemap_with_flips():
    drawn = decode_image(tilemap([1, 0, 1 | 2**31, 1 | 2**30, 1 | 2**29, 7], TILE), "a.ase")
    assert (drawn == np.hstack([TILE, TILE * 0, TILE[:, ::-1], TILE[::-1], TILE.swapaxes(0, 1), TILE * 0])).all()
    with pytest.raises(GamekilnError, match="tileset 'set' in another file"):
        decode_image(tilemap([1], TILE, flags=1), "a.ase")


def test_a_sheet_drawn_on_one_canvas_and_a_folder_with_a_file_for_each_clip(load):
    def drawing(*frames):
        return ase([layer(), cel(0, frames[0])], *([cel(0, each)] for each in frames[1:]), size=frames[0].shape[1::-1])

    assert numbers(load("a.ase", {"a.ase": drawing(sheet_of([1, 2]))}, grid=Grid(16, 16))) == {"idle": [1, 2]}
    files = {"art/hero idle.ase": drawing(figure(1)), "art/hero run.aseprite": drawing(figure(2), figure(3))}
    assert numbers(load("art", files)) == {"idle": [1], "run": [2, 3]}
    assert numbers(load("art", {"art/export.png": figure(9)})) == {"idle": [9]}


def test_a_small_file_cannot_ask_for_much_memory_or_time():
    huge = chunk(0x2005, "HhhBHh5xHH", 0, 0, 0, 255, 2, 0, 65535, 65535, rest=zlib.compress(bytes(2**20)))
    blank = np.zeros((1024, 1024, 4), np.uint8)
    again = [cel(0, blank)[8:]] * 70
    layered = [layer()] * 70 + [struct.pack("<IHH", len(rest) + 8, 0x2005, n) + rest for n, rest in enumerate(again)]
    tracemalloc.start()
    for data in (ase([layer(), huge]), ase([], size=(65535, 65535)), ase(layered)):
        with pytest.raises(GamekilnError, match="too large"):
            decode_image(data, "a.ase")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 32 * 2**20


def test_random_damage_gives_a_sprite_or_a_message(load):
    dice, loaded = random.Random(1), 0
    indexed = ase([palette(0, RED, BLUE), layer(kind=1), layer(depth=1), cel(1, [[1, 0, 1]])], depth=8, flags=3)
    for _ in range(600):
        data = bytearray(dice.choice([ANIMATED, indexed, tilemap([1, 1], TILE)]))
        for _ in range(2):
            data[dice.choice([*range(6, 20), *range(128, len(data))][:300])] = dice.choice((0, 1, 3, 255))
        with contextlib.suppress(GamekilnError):
            loaded += bool(load("a.ase", {"a.ase": bytes(data[: dice.choice((None, None, 200))])}).sheet.animations)
    assert 100 < loaded < 500
