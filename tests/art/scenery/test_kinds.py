"""The pictures of the kinds of terrain."""

import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.art.palettes import PALETTES
from gamekiln.assets.art.scenery.dress import dress
from gamekiln.assets.art.scenery.formats import read_tileset
from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.graph.model import PLAIN_TERRAIN, TerrainKind
from gamekiln.graph.resolve.terrain import built_in_kinds
from gamekiln.graph.themes import THEMES
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.support.packs import small_graph
from tests.support.scenes import pixels_of, scene, scenery_of

SKY = (255, 0, 255)
SIDE = {kind.name: code for code, kind in built_in_kinds(True).items()}
NAMES = {
    ".": "empty",
    "#": "solid",
    "/": "slope_up",
    "`": "slope_down",
    "~": "water",
    "_": "ice",
    ">": "conveyor_right",
}
NAMES |= {"(": "slope_up_low", "[": "slope_up_high", "]": "slope_down_high", ")": "slope_down_low"}
HILLS = ["." * 12, "..../#`.....", ".([######]).", "############", "############"]


def with_kinds(rows, theme="forest", genre="platformer", own=None, **settings):
    """A scene whose game has the kinds that its rows use, written as in NAMES or with their own characters."""
    rows = ["".join(SIDE[NAMES[cell]] if cell in NAMES else cell for cell in row) for row in rows]
    game, level = scene(rows, theme, genre, **settings)
    known = built_in_kinds(genre == "platformer") | (own or {})
    return game.model_copy(update={"terrain": PLAIN_TERRAIN | {code: known[code] for code in "".join(rows)}}), level


def tiles_alone(game, level, folder=None):
    """Without the backdrop or the props, on SKY."""
    assets = scenery_of(game, level, *filter(None, [folder]))
    dressing, side = dress(game, level, assets), game.settings.tile_size
    tileset = dressing.tileset
    atlas, pixels = Image.fromarray(pixels_of(assets[tileset.image])), tileset.tile_pixels
    picture = Image.new("RGB", (len(level.rows[0]) * side, len(level.rows) * side), SKY)
    for layer in dressing.layers:
        for row, column in np.argwhere(layer.cells >= 0) if layer.name not in ("Props", "Surround") else ():
            y, x = (at * pixels for at in divmod(int(layer.cells[row, column]), tileset.columns))
            tile = atlas.crop((x, y, x + pixels, y + pixels)).resize((side, side), Image.Resampling.NEAREST)
            picture.paste(tile, (column * side, row * side), tile)
    return np.asarray(picture)


def assert_the_picture_follows_the_ground(game, level, folder=None):
    picture = tiles_alone(game, level, folder)
    ground = (picture != SKY).any(axis=2)
    tops = ground.argmax(axis=0)
    wanted = np.interp(np.arange(384) + 0.5, np.array([1, 3, 4, 5, 6, 7, 9, 11]) * 32, [96, 64, 64, 32, 32, 64, 64, 96])
    assert np.abs(tops - wanted).max() <= 2
    assert (ground.sum(axis=0) == len(ground) - tops).all(), "no sky shows through a seam"
    return picture, tops


@pytest.mark.parametrize("theme", THEMES)
def test_slopes_lie_where_they_collide_under_one_unbroken_top(theme):
    picture, tops = assert_the_picture_follows_the_ground(*with_kinds(HILLS, theme))
    flat = tiles_alone(*with_kinds(["....", "####", "####"], theme))[32:]
    cap = {tuple(pixel) for pixel in flat[2]}
    assert {tuple(pixel) for pixel in picture[tops + 2, np.arange(384)]} <= cap


def test_slopes_are_cut_from_flat_tiles_from_ice_and_from_a_users_own(tmp_path):
    assert_the_picture_follows_the_ground(*with_kinds(HILLS, tile_style="flat"))

    icy = {code: kind.model_copy(update={"art": "ice"}) for code, kind in built_in_kinds(True).items() if kind.slope}
    picture, _ = assert_the_picture_follows_the_ground(*with_kinds(HILLS, own=icy))
    assert picture[60, 156, 2] > 200 > tiles_alone(*with_kinds(HILLS))[60, 156, 2]

    tiles = np.full((32, 96, 3), (120, 40, 160), np.uint8)
    tiles[:6, :32] = (250, 220, 0)
    Image.fromarray(tiles).save(tmp_path / "own.png")
    picture, tops = assert_the_picture_follows_the_ground(*with_kinds(HILLS, tileset="own.png"), tmp_path)
    assert (picture[tops + 5, np.arange(384)] == (250, 220, 0)).all()
    assert (picture[tops + 6, np.arange(384)] == (120, 40, 160)).all()


def every_kind(genre):
    kinds = built_in_kinds(genre == "platformer")
    return "".join(code for code, kind in kinds.items() if genre == "platformer" or not kind.slope)


@pytest.mark.parametrize("genre", ["platformer", "topdown"])
@pytest.mark.parametrize(
    ("theme", "settings"),
    [*((theme, {}) for theme in THEMES), ("flat", {"tile_style": "flat"}), ("night", {"tile_size": 15})],
)
def test_every_kind_has_a_picture_of_its_own(theme, settings, genre):
    codes = every_kind(genre)
    game, level = with_kinds(
        ["." * len(codes) * 2, ".".join(codes) + ".", "." * len(codes) * 2], theme, genre, **settings
    )
    side, picture = game.settings.tile_size, tiles_alone(game, level)
    cells = {picture[side : 2 * side, at * 2 * side :][:, :side].tobytes() for at in range(len(codes))}
    assert len(cells) == len(codes)


@pytest.mark.parametrize("genre", ["platformer", "topdown"])
def test_the_kinds_keep_to_a_classic_palette(genre):
    game, level = with_kinds([every_kind(genre)] * 2, "desert", genre, pixel_palette="pico8")
    assert {color for _, color in draw_level(game, level, {}).getcolors()} <= set(PALETTES["pico8"])


def test_water_is_seen_through_in_front_and_fills_what_a_slope_leaves():
    game, level = with_kinds([".....", "#~~~#", "#`~/#", "#####"])
    assets = scenery_of(game, level)
    front = next(layer for layer in dress(game, level, assets).layers if layer.name == "Front")
    assert front.cells[1, 2] != front.cells[2, 2], "only the top row has a surface"
    picture = tiles_alone(game, level)
    assert (picture[40:, 32:128] != SKY).any(axis=2).all()
    assert (picture[66, 60] == picture[66, 66]).all()
    assert (picture[66, 66] != tiles_alone(*with_kinds(level.rows, pixel_palette="pico8"))[66, 66]).any()
    assert picture[66, 66, 0] > 120, "the sky's red shows through"


def test_a_belt_is_drawn_moving_as_fast_as_it_carries():
    game, level = with_kinds([">>>"], genre="topdown")
    assets = scenery_of(game, level)
    tileset = read_tileset("forest", assets)
    (coat,) = (coat for coat in tileset.coats if coat.frames > 1)
    row, column = divmod(coat.first + 3 * coat.frames, tileset.columns)
    frames = np.hsplit(
        pixels_of(assets[tileset.image])[row * 16 :, column * 16 :][:16, : 16 * coat.frames], coat.frames
    )
    step = round(game.terrain[level.rows[0][0]].push[0] * coat.seconds / 2)
    assert (frames[0] != frames[1]).any()
    assert (np.roll(frames[0], step, axis=1) == frames[1]).all()


@pytest.mark.parametrize("genre", ["platformer", "topdown"])
@pytest.mark.parametrize("art", ["empty", "solid", "oneway", "water", "ice", "lava", "thorns", "breakable"])
def test_a_games_own_kind_takes_a_drawing_in_its_colour(art, genre):
    own = {"a": TerrainKind(name="own", art=art, color="#20e020")}
    picture = tiles_alone(*with_kinds(["....", ".aa.", "...."], "night", genre, own, pixel_size=2))[32:64, 32:96]
    shown = picture[(picture != SKY).any(axis=2)].astype(int)
    if genre == "platformer" and art in ("empty", "water"):
        assert shown[:, 1].mean() > 60  # Seen through, against a sky with no green.
    else:
        assert (shown[:, 1] - shown[:, 0]).max() > 100


def test_a_kinds_own_picture_is_shown_as_it_is_and_may_move(tmp_path):
    frames = np.random.default_rng(1).integers(0, 200, (32, 96, 3), np.uint8)
    Image.fromarray(frames).save(tmp_path / "moss.png")
    game, level = with_kinds(["a#"], own={"a": TerrainKind(name="moss", picture="moss.png")})
    assert (tiles_alone(game, level, tmp_path)[:, :32] == frames[:, :32]).all()
    assert read_tileset("forest", scenery_of(game, level, tmp_path)).coats[-1].frames == 3

    Image.fromarray(frames[:, :40]).save(tmp_path / "moss.png")
    with pytest.raises(GamekilnError, match=r"moss\.png is 40x32, which is not the picture of one cell"):
        scenery_of(game, level, tmp_path)


def test_only_the_kinds_in_use_are_painted_and_their_numbers_repaint_nothing():
    plain, wet = with_kinds(["#."]), with_kinds(["#~"])
    assert not any(coat.count for coat in read_tileset("forest", scenery_of(*plain)).coats)
    assert [name for name, _ in read_tileset("forest", scenery_of(*wet)).colors] == ["water"]
    code = SIDE["water"]
    slow = with_kinds(["#~"], own={code: wet[0].terrain[code].model_copy(update={"speed": 0.1, "damage": 2})})
    assert scenery_request(*slow) == scenery_request(*wet)


def test_the_atlas_fits_a_phones_texture_or_the_build_says_so():
    game, level = with_kinds([every_kind("topdown")], genre="topdown", pixel_size=1)
    assert max(pixels_of(scenery_of(game, level)["tiles/forest.png"]).shape) <= 4096
    own = {
        code: TerrainKind(name=code, art="oneway", color="#ff0000")
        for code in "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX"
    }
    with pytest.raises(GamekilnError, match="do not fit one texture"):
        scenery_of(*with_kinds(["".join(own)], "flat", own=own, tile_size=128, pixel_size=1, tile_style="flat"))


def test_a_theme_has_the_kinds_of_its_own_levels_and_those_that_play_may_bring(tmp_path):
    graph = small_graph(terrain={"crust": {"extends": "breakable", "becomes": "lava"}})
    first = graph.pop("level")
    legend = first["legend"] | {"%": "crust", "~": "water"}
    graph["levels"] = [
        {"name": name, "theme": theme, "legend": legend, "map": [cell * 12, *first["map"]]}
        for name, theme, cell in (("a", "snow", "%"), ("b", "night", "~"), ("c", "night", "."))
    ]

    def painted():
        game = validate_data(graph, Files(tmp_path)).game
        plain = {kind.name for kind in PLAIN_TERRAIN.values()}
        return [{kind.name for kind in scenery_request(game, level).kinds} - plain for level in game.levels]

    assert painted() == [{"crust", "lava"}, {"water"}, {"water"}]
    graph["rules"].append({"on": "Coin.collected", "do": "set_terrain(1, 1, 'ice')"})
    assert painted() == [{"crust", "lava", "ice"}, {"water", "ice"}, {"water", "ice"}]
    (tmp_path / "components").mkdir()
    (tmp_path / "components/digger.gd").write_text("class_name Digger\nextends Component\n")
    assert painted() == [{"crust", "lava", "ice", "water"}] * 3
