import io

import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.models.cast.build import build
from gamekiln.assets.models.writer import write_glb
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.registry import kit_of
from gamekiln.kits.spatial.audit.audit import located
from gamekiln.kits.spatial.pictures import LevelPictures
from gamekiln.kits.spatial.review import Mark, close_ups, draw_review
from gamekiln.playtest.poster import UNSURE
from gamekiln.system.files import Files
from tests.support.games import doit, write_game
from tests.support.levels3d import checked, graph, script

HOUSE = """
level.material("door", "#ff0000", glow=1)
level.material("rug", "#0000ff", glow=1)
level.material("steps", "#ff00ff", glow=1)
hall = level.room("hall", (0, 0, 0), (6, 3, 6), "#808080", floor="rug", turn=35)
hall.south.door("front", material="door")
level.wall((-6, 0, -12), (6, 0, -12)).door(material="door")
level.box((0, 0, -8.8), (9, 4, 4))  # Close before that door, which has to be seen from its other side.
level.stairs((12, 0, 5), (12, 2, 0), 2, "steps")
"""
SHUT_IN = """
level.wall((-6, 0, 0), (6, 0, 0)).door()
level.box((0, 0, 0.6), (2, 2, 0.6))
"""


def share(image, *channels):
    """Of the pixels that glow in just these channels."""
    pixels, lit = np.asarray(image.convert("RGB")), np.isin(range(3), channels)
    return float(np.where(lit, pixels > 200, pixels < 130).all(2).mean())


def rings(image):
    return int((np.asarray(image.convert("RGB")) == UNSURE).all(2).sum())


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    game, found = checked(folder, HOUSE)
    assert found == []
    return game, Files(folder)


def test_each_door_stair_and_room_has_a_picture_in_which_it_is_seen(house):
    game, files = house
    pictures = LevelPictures(game, game.levels[0], {}, files)
    views = {view.caption: pictures.draw(pictures.building, view.eye, (96, 60)) for view in close_ups(pictures, [])}
    wanted = {"Door front, line 12": [0], "Door, line 13": [0], "Stairs, line 15": [0, 2], "Room hall, line 11": [2]}
    assert list(views) == list(wanted)
    assert [caption for caption, channels in wanted.items() if share(views[caption], *channels) < 0.04] == []


def test_the_second_overview_has_no_roofs_and_a_good_level_has_no_marks(house):
    game, files = house
    sheet = Image.open(io.BytesIO(draw_review(game, {}, load_manifest(game.kit, files), files)))
    assert share(sheet.crop((24, 0, 820, 660)), 2) == 0
    assert share(sheet.crop((828, 0, 1624, 660)), 2) > 0.005
    assert rings(sheet) == 0


def test_a_blocked_doorway_is_shown_from_both_sides(tmp_path):
    game, _ = checked(tmp_path, SHUT_IN)
    files = Files(tmp_path)
    ((found, at),) = located(game, load_manifest(game.kit, files), files)
    south, north, _ = close_ups(LevelPictures(game, game.levels[0], {}, files), [Mark(1, found, at)])
    assert south.caption == north.caption == "1. W_DOORWAY"
    assert south.eye.position[2] > 1 and north.eye.position[2] < -1
    assert north.eye.project(at, (100, 100))[:2] == pytest.approx((50, 60), abs=15)


def test_the_sheet_is_drawn_when_the_build_fails_and_the_cover_shows_the_player(tmp_path):
    hero = {"model": {"kind": "slime", "color": "#ff0000"}, "components": {"PlayerInput": {}, "Movement": {}}}
    source = graph(entities={"Hero": hero})
    write_game(tmp_path, source, {"keep.py": script(SHUT_IN + 'level.place("Key", (3, 0, 3))')})
    doit(tmp_path, "cover")
    cover = np.asarray(Image.open(tmp_path / "build/cover.png").convert("RGB"), int)
    assert cover.shape == (360, 640, 3)
    assert 0.01 < (cover[..., 0] > 2 * cover[..., 1]).mean() < 0.3

    write_game(tmp_path, source | {"rules": []}, {"keep.py": script(SHUT_IN)})
    doit(tmp_path, "review", fails=True)
    sheet = Image.open(tmp_path / "build/review/map.png")
    assert rings(sheet.crop((0, 200, sheet.width, sheet.height))) > 600


def test_icons_are_drawn_from_the_models(tmp_path):
    gem = {"body": "area", "model": {"color": "#00ff00"}, "components": {"Collectible": {"kind": "gem"}}}
    heart = {"body": "area", "components": {"Collectible": {"kind": "heart", "score": 0, "heal": 1}}}
    game, _ = checked(tmp_path, entities={"Gem": gem, "Heart": heart})
    scenes = kit_of(game).scenes()
    assert scenes.own(game)["item_icons"] == {"gem": "Gem", "heart": ""}
    assert scenes.icons(game) == {"Gem"}
    assets = {"models/gem.glb": write_glb(build("gem", "#00ff00"))}
    icon = np.asarray(Image.open(io.BytesIO(scenes.icon(game, "Gem", assets))))
    assert icon.shape == (15, 15, 4)
    assert set(icon[..., 3].ravel()) == {0, 255}
    assert icon[7, 7, 1] > 200 > 100 > icon[7, 7, 0]
