import subprocess
import sys

import numpy as np
import pytest

from gamekiln.assets.art import catalog
from gamekiln.assets.art.palettes import PALETTES, TOO_VIVID_FOR_FLOORS, snap, snap_ramp
from gamekiln.assets.art.scenery.formats import read_backdrop
from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.assets.art.scenery.request import is_dark, scenery_request
from gamekiln.assets.art.sprites.look import Look
from gamekiln.assets.art.sprites.paint import paint
from gamekiln.graph.model import TileColors
from gamekiln.graph.themes import TONES
from tests.support.scenes import luminances, pixels_of, rough_rows, scene, scenery_of

THEMES = sorted(TONES)
GENRES = ("platformer", "topdown")
OPEN = ["." * 30] * 17


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("theme", THEMES)
def test_the_hero_stands_out_against_every_part_of_the_backdrop(theme, genre):
    game, level = scene(OPEN, theme, genre)
    behind = luminances(np.asarray(draw_level(game, level, {}))[::2, ::2])
    assert_the_hero_stands_out(behind, is_dark(game, level))


def assert_the_hero_stands_out(behind, dark):
    assert behind.mean() <= 0.08 if dark else behind.mean() >= 0.3

    frame = paint("Hero", catalog.infer("Hero"), Look(on_dark=dark)).frames("idle")[0]
    hero = luminances(frame[frame[..., 3] > 0]) + 0.05
    # By the half tile, since a lone star or crack hides nobody.
    patches = np.quantile(behind.reshape(-1, 8, 60, 8), 0.5, axis=(1, 3), method="lower")
    ratios = hero / (patches.reshape(-1, 1) + 0.05)
    assert (np.maximum(ratios, 1 / ratios) >= 3).mean(axis=1).min() >= 0.2


@pytest.mark.parametrize("theme", THEMES)
def test_an_upright_phone_sees_scenery_to_the_top_and_the_hero_stands_out_there(theme):
    game, level = scene(["." * 30] * 38, theme)
    overhead = luminances(np.asarray(draw_level(game, level, {}))[: 2 * 336 : 2, ::2])
    assert all(len(np.unique(third)) > 2 for third in np.split(overhead, 3))
    assert_the_hero_stands_out(overhead, is_dark(game, level))


@pytest.mark.parametrize("theme", THEMES)
def test_a_vista_has_depth_and_repeats_without_a_seam(theme):
    assets = scenery_of(*scene(OPEN, theme))
    layers = read_backdrop(theme, assets).layers
    speeds = [layer.scroll[0] for layer in layers]
    assert len(speeds) >= 4
    assert speeds == sorted(set(speeds))
    assert pixels_of(assets[layers[0].image])[..., 3].min() == 255
    for layer in layers:
        pixels = pixels_of(assets[layer.image])
        assert pixels.shape[1::-1] == layer.size
        changes = (pixels != np.roll(pixels, 1, axis=1)).any(axis=2).sum(axis=0)
        assert changes[0] <= changes[1:].max(), layer.name


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("theme", THEMES)
def test_everything_lies_on_one_pixel_grid_and_within_the_palette(theme, genre):
    for palette, colors in PALETTES.items():
        game, level = scene(rough_rows(12, 9), theme, genre, pixel_palette=palette, viewport=(384, 288))
        picture = draw_level(game, level, {})
        used = {color for _, color in picture.getcolors()}
        assert len(used) >= 3
        assert used <= set(colors)
    pixels = np.asarray(picture)
    assert (pixels[::2, ::2].repeat(2, 0).repeat(2, 1) == pixels).all()


@pytest.mark.parametrize(
    ("tile_size", "pixel_size", "viewport", "zoom"),
    [(8, 2, (64, 16), 4), (9, 2, (333, 777), 1), (24, 1, (700, 100), 0.5), (33, 2, (961, 541), 1.3)],
)
def test_any_tile_size_and_viewport(tile_size, pixel_size, viewport, zoom):
    settings = {"tile_size": tile_size, "pixel_size": pixel_size, "viewport": viewport, "zoom": zoom}
    for theme in THEMES:
        for genre in GENRES:
            assert_ground_fills_its_cell(theme, genre, **settings)


def test_the_largest_tiles():
    assert_ground_fills_its_cell("forest", "platformer", tile_size=128, pixel_size=1)


def assert_ground_fills_its_cell(theme, genre, **settings):
    game, level = scene(["###", "###", "###"], theme, genre, **settings)
    assets = scenery_of(game, level)
    first = np.asarray(draw_level(game, level, assets))
    elsewhere = scenery_of(*scene(level.rows, theme, genre, **settings | {"viewport": (64, 64)}, background="#ff00ff"))
    other_backdrop = {name: data for name, data in elsewhere.items() if name.startswith("backdrops/")}
    assert first.shape == (3 * settings["tile_size"], 3 * settings["tile_size"], 3)
    assert (first == draw_level(game, level, assets | other_backdrop)).all()


def test_flat_tiles_on_flat_scenery_are_exactly_the_colours_asked_for():
    tiles = TileColors(solid="#336699", top="#99cc33", oneway="#cc9933")
    game, level = scene([".=", "#.", "#."], "flat", tile_style="flat", background="#101820", tiles=tiles)
    picture = draw_level(game, level, {})
    assert len(picture.getcolors()) == 4
    assert [bytes(picture.getpixel(at)).hex() for at in ((5, 5), (40, 2), (5, 33), (5, 64))] == [
        "101820",
        "cc9933",
        "99cc33",
        "336699",
    ]


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize(("theme", "background"), [("forest", "#301848"), ("night", "#f0d0a0")])
def test_a_chosen_background_colours_the_whole_scene(theme, background, genre):
    game, level = scene(OPEN, theme, genre, background=background)
    mean = np.asarray(draw_level(game, level, {})).mean(axis=(0, 1))
    assert np.abs(mean - list(bytes.fromhex(background[1:]))).max() < 32
    assert is_dark(game, level) == (theme == "forest")


def test_the_request_ignores_the_map_and_the_seed():
    assert scenery_request(*scene(OPEN)) == scenery_request(*scene(["#"], seed=5))
    assert scenery_request(*scene(OPEN, tileset="a.png")).key != scenery_request(*scene(OPEN, tileset="b.png")).key


def test_another_process_paints_the_same_bytes_without_pillow():
    script = (
        "import sys, pathlib; from gamekiln.assets.art.scenery.request import *; from gamekiln.system.files import *\n"
        "request = SceneryRequest(theme='snow'); assert 'numpy' not in sys.modules\n"
        "from gamekiln.assets.art.scenery.backdrop import *; from gamekiln.assets.art.scenery.tileset import *\n"
        "made = tileset_files(request, Files(pathlib.Path())) | backdrop_files(request)\n"
        "assert 'PIL' not in sys.modules; sys.stdout.buffer.write(b''.join(made.values()))"
    )
    painted = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert painted == b"".join(scenery_of(*scene(OPEN, "snow")).values())


def test_snapping_keeps_alpha_and_a_ramp_keeps_its_steps():
    assert [len(set(colors)) for colors in PALETTES.values()] == [16, 16, 32]
    assert snap(np.array([[250, 10, 70, 9]], np.uint8), "pico8").tolist() == [[255, 0, 77, 9]]
    blues = np.array([[24, 26, 60], [40, 46, 90]], np.uint8)
    assert len(np.unique(snap(blues, "pico8"), axis=0)) == 1
    assert np.diff(luminances(snap_ramp(blues, "pico8")))[0] > 0


@pytest.mark.parametrize("theme", THEMES)
def test_no_floor_is_mostly_one_of_the_vivid_pico8_colours(theme):
    seen = np.asarray(draw_level(*scene(OPEN, theme, "topdown", pixel_palette="pico8"), {}))[::4, ::4, :3]
    assert sum((seen == vivid).all(axis=2).mean() for vivid in TOO_VIVID_FOR_FLOORS["pico8"]) < 0.1
