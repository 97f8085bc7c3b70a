import numpy as np
import pytest

from gamekiln.assets.art.png import encode_png
from gamekiln.assets.models.model import Material, Surface, Texture
from gamekiln.assets.models.raster import Raster
from gamekiln.assets.models.render import Eye, Lamp, Sky, placed, render

SIZE = (64, 48)
CLEAR = (0, 0, 0, 0)
RED, GREEN, BLUE = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1)
DARK = Sky(sunlight=(0, 0, 0), ambient=(0, 0, 0))
ABOVE = Eye((0, 20, 0), (0, 0, 0), height=12, up=(0, 0, -1))


def floor(half, y=0.0, uvs=None, **material):
    corners = [(-half, y, -half), (-half, y, half), (half, y, half), (half, y, -half)]
    return Surface(corners, [(0, 1, 2), (0, 2, 3)], Material(**material), uvs=uvs)


def seen_at(picture, eye, point):
    x, y, _ = eye.project(point, SIZE)
    return picture[int(y), int(x)].tolist()


@pytest.mark.parametrize("height", [None, 6.0])
def test_each_pixel_sees_what_a_ray_through_it_meets_first(height):
    corners = np.random.default_rng(3).uniform(-4, 4, (60, 3, 3))  # All round the eye, so that many are clipped.
    eye = Eye((0.2, 0.1, 0.3), (1, 0.5, -3), fov=80, height=height, near=0.4)
    raster = Raster(corners, eye, SIZE, cut_above=2.5)
    found = raster.nearest(np.ones(60, bool))

    right, down, forward = eye.axes()
    y, x = np.divmod(np.arange(SIZE[0] * SIZE[1]), SIZE[0])
    aside = ((x + 0.5 - 32)[:, None] * right + (y + 0.5 - 24)[:, None] * down) / eye.zoom(SIZE)
    starts, rays = eye.position + aside * bool(height), forward + aside * (not height)
    depths = []
    for a, b, c in corners:
        matrices = np.stack(np.broadcast_arrays(b - a, c - a, -rays), -1)
        u, v, depth = np.linalg.solve(matrices, (starts - a)[..., None])[..., 0].T
        hit = (u >= 0) & (v >= 0) & (u + v <= 1) & (depth > 0.4) & ((starts + rays * depth[:, None])[:, 1] < 2.5)
        depths.append(np.where(hit, depth, np.inf))
    nearest, met = np.min(depths, 0), np.isfinite(depths).any(0)
    assert met.mean() > 0.5
    assert ((found > 0) == met).all()
    assert (raster.triangle(found) == np.argmin(depths, 0))[met].all()
    assert raster.depth(found)[met] == pytest.approx(nearest[met], abs=1e-4)


def test_no_pixel_falls_between_triangles_or_is_blended_twice():
    tiles = [floor(0.625, color=(1, 0, 0, 0.5), alpha="BLEND", unlit=True)]
    tiles = [each for x in range(-8, 9) for z in range(-8, 9) for each in placed(tiles, (x * 1.25, 0, z * 1.25))]
    assert np.unique(render(tiles, ABOVE, SIZE, background=CLEAR).reshape(-1, 4), axis=0).tolist() == [[255, 0, 0, 128]]


def test_the_back_of_a_face_is_drawn_only_if_its_material_asks():
    below = Eye((0, -5, 0), (0, 0, 0))
    assert not render([floor(1)], below, SIZE, background=CLEAR).any()
    assert render([floor(1, double_sided=True)], below, SIZE, background=CLEAR)[24, 32, 3] == 255


def test_the_sun_casts_a_shadow_where_it_should_and_nowhere_else():
    sky = Sky(sun=(1, 1, 0), sunlight=(1, 1, 1), ambient=(0, 0, 0))
    picture = render([floor(9), floor(1, y=4)], ABOVE, SIZE, sky)
    rows, columns = np.nonzero(picture[..., 0] < 200)
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (12, 19, 20, 27)
    assert len(rows) == 64


def test_a_texture_keeps_its_perspective_and_its_holes():
    texels = np.array([[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (0, 0, 0, 0)]], np.uint8)
    uvs = [(0, 0), (0, 1), (1, 1), (1, 0)]
    ground = floor(4, uvs=uvs, texture=Texture(encode_png(texels)), alpha="MASK", unlit=True)
    eye = Eye((0, 2, 3), (0, 0, 0))
    picture = render([ground], eye, SIZE, background=CLEAR)
    found = [seen_at(picture, eye, (x, 0, z)) for z in (-0.3, 0.3) for x in (-0.3, 0.3)]
    assert found == texels.reshape(4, 4).tolist()


def test_glass_is_blended_from_the_back_whatever_its_order():
    panes = [floor(3, y, color=(*color[:3], 0.5), alpha="BLEND", unlit=True) for y, color in ((2, RED), (1, GREEN))]
    for surfaces in ([*panes, floor(3, color=BLUE, unlit=True)], [floor(3, color=BLUE, unlit=True), *panes[::-1]]):
        assert render(surfaces, ABOVE, SIZE)[24, 32].tolist() == [188, 137, 137, 255]


def test_lamps_glow_and_fog():
    lit = render([floor(9)], ABOVE, SIZE, DARK, [Lamp((2, 1, 0), (1, 0, 0), 3)])
    assert seen_at(lit, ABOVE, (2, 0, 0))[0] > 240
    assert seen_at(lit, ABOVE, (-2, 0, 0)) == [0, 0, 0, 255]
    assert render([floor(9, emissive=(0, 1, 0))], ABOVE, SIZE, DARK)[24, 32].tolist() == [0, 255, 0, 255]
    eye, misty = Eye((0, 10, 0), (0, 0, 0)), Sky(horizon=(1, 1, 1), sunlight=(0, 0, 0), ambient=(0, 0, 0), fog=0.0693)
    assert render([floor(9)], eye, SIZE, misty)[24, 32, 0] == pytest.approx(188, abs=1)


def test_a_cut_lifts_the_roof_off():
    house = [floor(3, color=GREEN, unlit=True), floor(3, y=3, color=RED, unlit=True)]
    assert render(house, ABOVE, SIZE)[24, 32].tolist() == [255, 0, 0, 255]
    assert render(house, ABOVE, SIZE, cut_above=2)[24, 32].tolist() == [0, 255, 0, 255]


@pytest.mark.parametrize("fov", [None, 40])
def test_a_framed_box_fills_the_picture_and_stays_inside_it(fov):
    eye = Eye.around((-1, 0, 2), (5, 3, 4), 4 / 3, yaw=50, pitch=30, fov=fov)
    places = eye.project([(x, y, z) for x in (-1, 5) for y in (0, 3) for z in (2, 4)], SIZE)
    assert 0.9 < np.abs(places[:, :2] / SIZE * 2 - 1).max() < 1
    assert places[:, 2].min() > eye.near


def test_with_nothing_to_draw_there_is_the_sky():
    picture = render([], Eye((0, 0, 0), (0, 0, -1)), SIZE, samples=2)
    assert picture[0, 0, 0] < picture[23, 0, 0]
    assert (picture[..., 3] == 255).all()
