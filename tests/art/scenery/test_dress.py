from itertools import product

import numpy as np
import pytest

from gamekiln.assets.art.scenery.dress import dress
from gamekiln.assets.art.scenery.formats import PHASES
from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.graph.model import Entity, Placement, Shape
from gamekiln.graph.themes import TONES
from tests.support.scenes import luminances, rough_rows, scene, scenery_of


def layers_of(rows, *arguments, assets=None, **settings):
    game, level = scene(rows, *arguments, **settings)
    return {layer.name: layer.cells for layer in dress(game, level, assets or scenery_of(game, level)).layers}


@pytest.mark.parametrize("genre", ["platformer", "topdown"])
def test_terrain_has_a_tile_exactly_where_the_map_has_one(genre):
    game, level = scene(rough_rows(60, 30), genre=genre)
    dressing = dress(game, level, scenery_of(game, level))
    terrain = next(layer.cells for layer in dressing.layers if layer.name == "Terrain")
    kinds = np.select([np.isin(terrain, dressing.tileset.solid), np.isin(terrain, dressing.tileset.oneway)], "#=", ".")
    assert tuple("".join(row) for row in kinds) == level.rows
    assert max(layer.cells.max() for layer in dressing.layers) < dressing.tileset.count


def test_the_256_neighbourhoods_come_to_47_shapes():
    rings = ["".join(ring) for ring in product(".#", repeat=8)]
    rows = ["".join(ring[:3] + "." for ring in rings), "".join(ring[3] + "#" + ring[4] + "." for ring in rings)]
    rows += ["".join(ring[5:] + "." for ring in rings), "." * 1024]
    assert len(set(layers_of(rows)["Terrain"][1, 1::4] // PHASES)) == 47


def test_a_platform_has_two_ends_and_a_middle():
    shapes = layers_of([".====.=."])["Terrain"][0] // PHASES
    assert shapes[2] == shapes[3]
    assert len({shapes[1], shapes[2], shapes[4], shapes[6]}) == 4


@pytest.mark.parametrize("theme", sorted(TONES))
def test_ground_darkens_with_depth_and_every_screen_has_props(theme):
    game, level = scene(["." * 600] * 4 + ["#" * 600] * 6, theme)
    assets = scenery_of(game, level)
    picture = luminances(draw_level(game, level, assets, view=(0, 128, 320, 192)))
    assert picture[20:32].mean() > picture[96:].mean() * 1.3
    props = layers_of(level.rows, theme, assets=assets)["Props"]
    assert (props[3].reshape(-1, 20) >= 0).sum(axis=1).min() >= 3
    assert len(np.unique(props)) > 6
    decals = layers_of(["." * 200] * 11, theme, "topdown")["Props"]
    assert (decals.reshape(11, -1, 20) >= 0).sum(axis=(0, 2)).min() >= 2


def test_props_are_whole_and_held_up_and_keep_clear_of_entities():
    rows = rough_rows(200, 40)
    placed = tuple(Placement(entity="Coin", column=column, row=row) for row in range(40) for column in (7, 50))
    game, level = scene(rows, placements=placed)
    dressing = dress(game, level, scenery_of(game, level))
    cells = next(layer.cells for layer in dressing.layers if layer.name == "Props")
    terrain = np.array([list(row) for row in rows])
    assert (terrain[cells >= 0] == ".").all()
    assert (cells[:, [7, 50]] == -1).all()
    for prop in dressing.tileset.props:
        tiles = prop.first + np.arange(prop.rows * prop.columns).reshape(prop.rows, -1)
        found = np.argwhere(cells == prop.first)
        assert np.isin(cells, tiles).sum() == len(found) * tiles.size
        assert len(found) or prop.place == "buried"
        for row, column in found:
            assert (cells[row : row + prop.rows, column : column + prop.columns] == tiles).all()
            holder = row + prop.rows if prop.place == "standing" else row - 1
            assert (terrain[holder, column : column + prop.columns] == "#").all()


@pytest.mark.parametrize("genre", ["platformer", "topdown"])
def test_editing_a_cell_or_growing_the_map_changes_nothing_far_away(genre):
    rows = rough_rows(80, 40)
    before = layers_of(rows, genre=genre)
    rows[20] = rows[20][:40] + ("." if rows[20][40] == "#" else "#") + rows[20][41:]
    after = layers_of([row + row[-1] * 9 for row in rows], genre=genre)
    changed = np.argwhere(np.any([before[name][:, :75] != after[name][:, :75] for name in before], axis=0))
    assert len(changed)
    assert np.abs(changed - [20, 40]).max() <= 4
    assert (layers_of(rough_rows(80, 40), genre=genre, seed=-(2**70) + 1)["Props"] != before["Props"]).any()


def test_walls_cast_shadows_down_and_to_the_right():
    layers = layers_of(["....", ".#..", "....", "...."], genre="topdown")
    assert np.argwhere(layers["Shadows"] >= 0).tolist() == [[1, 2], [2, 1], [2, 2]]
    assert (layers["Floor"] >= 0).all()


def test_a_map_smaller_than_the_view_does_not_float():
    game, level = scene(["....", "##.#"], "flat", tile_style="flat", background="#000000")
    picture = np.asarray(draw_level(game, level, {}, view=(-400, -200, 960, 540))).any(axis=2)
    assert picture[-1, :464].all()
    assert not picture[:, 464:496].any()
    assert not picture[:232].any()


@pytest.mark.parametrize("height", [8, 20])
def test_a_wall_that_reaches_the_top_of_the_map_does_not_end_in_a_taller_windows_sky(height):
    game, level = scene([".#.."] * height, "flat", tile_style="flat", background="#000000")
    picture = np.asarray(draw_level(game, level, {}, view=(0, height * 32 - 800, 128, 800))).any(axis=2)
    assert picture[:, 32:64].all() and not picture[:, 64:].any()


def test_an_arena_smaller_than_the_view_is_walled_in():
    surround = layers_of(["...."] * 3, genre="topdown")["Surround"]
    assert (surround < 0).sum() == 12


def test_a_view_is_a_crop_and_an_entity_without_a_sprite_is_its_shape():
    entities = {"Box": Entity(shape=Shape(size=(20, 10), color="#ff00ff"))}
    placements = (Placement(entity="Box", column=3, row=2),)
    game, level = scene(rough_rows(40, 20), genre="topdown", entities=entities, placements=placements)
    whole = draw_level(game, level, {})
    assert draw_level(game, level, {}, view=(45, 13, 301, 203)) == whole.crop((45, 13, 346, 216))
    box = np.argwhere((np.asarray(whole) == [255, 0, 255]).all(axis=2))
    assert (box.min(axis=0).tolist(), box.max(axis=0).tolist()) == ([75, 102], [84, 121])
