"""The cameras, the effects and the pictures of a 3D game, in the real engine with no screen."""

import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from gamekiln.engine.pack import patch_pack, with_extras
from gamekiln.graph.themes import THEMES
from gamekiln.kits.spatial.skies import sky_of
from tests.support.games import doit, gamekiln
from tests.support.packs import reports, run_pack
from tests.support.spatial import FLOOR, Trial, write_trials

HERO = {"PlayerInput": {}, "Movement": {}, "Camera": {}, "Melee": {"action": "interact"}}
ENTITIES = {
    "Hero": {"components": HERO | {"Weapon": {"projectile": "Bolt"}, "Juice": {"sound_jump": "powerup"}}},
    "Bolt": {"body": "area", "components": {"Projectile": {}, "Hitbox": {}}},
    "Coin": {"body": "area", "components": {"Collectible": {}}},
    "Slime": {"model": "slime", "team": "enemy", "components": {"Health": {"max_health": 1}, "Hurtbox": {}}},
    "Sage": {"body": "area", "shape": "box", "color": "#ff00ff"},
    "Hidden": {"body": "area", "shape": "box", "color": "#00ffff"},
}
LEVELS = {
    "field": FLOOR,
    "cellar": """
        level.room("cellar", (0, 0, 0), (9, 3.2, 9))
        level.spawn((0, 0, 0))
        for x, z in [(-2, -2), (2, 2), (2, -1.5)]:
            level.box((x, 0, z), (0.6, 3.2, 0.6), turn=20 * x)
        level.box((-2.5, 1.9, 2.5), (4, 0.2, 4))
        level.ramp((0, 0, -3.5), (4, 1.2, -3.5), 1.5)
        """,
    "fair": FLOOR
    + "level.place('Coin', (0, 0, -2))\nlevel.place('Slime', (0, 0, -4.6))\nlevel.place('Sage', (-3, 0, -2))\n"
    + "level.box((4, 0, -2), (4, 3, 0.5))\nlevel.place('Hidden', (5, 0, -4))",
    "gates": FLOOR
    + "level.wall((-9, 0, -3), (9, 0, -3)).door()\nlevel.wall((9, 0, -7), (-9, 0, -7)).door(sliding=True)",
    "street": "level.slab((0, 0, -50), (6, 110))\nlevel.spawn((0, 0, 0))\n"
    + "for n in range(20):\n    level.lamp((2, 2, -5 * n))",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    trials = {name: Trial(script, "") for name, script in LEVELS.items()}
    folder = write_trials(tmp_path_factory.mktemp("view"), ENTITIES, trials)
    doit(folder, "web")
    return folder


@pytest.fixture(scope="module")
def seen(folder):
    driver = {"driver.gd": Path(__file__).with_name("viewing.gd").read_bytes()}
    (folder / "driven.pck").write_bytes(with_extras((folder / "build/web/index.pck").read_bytes(), ["live"], driver))
    (folder / "patch.pck").write_bytes(patch_pack({"new.txt": b"new"}, []))
    options = "--driver=res://driver.gd", "--present", f"--patch={folder / 'patch.pck'}"
    finished = run_pack(folder / "driven.pck", *options, timeout=300)
    assert "ERROR" not in finished.log, finished.log[:3000]
    return reports(finished)[0]


def test_the_camera_is_never_inside_a_wall_nor_outside_the_room(seen):
    corners = np.array(seen["walls"]["corners"])
    for collider in seen["walls"]["colliders"]:
        planes = np.array(collider["planes"][: int(collider["faces"])])
        assert (corners @ planes[:, :3].T - planes[:, 3]).max(axis=1).min() > 0
    low, high = corners.min(axis=0), corners.max(axis=0)
    assert low == approx([-4.5, 0, -4.5], abs=0.4) and high == approx([4.5, 3.2, 4.5], abs=0.4), "it tried each wall"
    assert (low > [-4.5, 0, -4.5]).all() and (high < [4.5, 3.2, 4.5]).all()


def test_keys_turn_the_camera_and_forward_is_where_it_looks(seen):
    start, turned, ran = (seen["keys"][each] for each in ("start", "turned", "ran"))
    assert start["yaw"] == 0 and start["eye"][2] == approx(6.5 * math.cos(math.radians(16)), abs=0.01)
    assert 60 < turned["yaw"] < 120 and (turned["x"], turned["z"]) == (0, 0)
    assert math.degrees(math.atan2(-ran["x"], -ran["z"])) == approx(turned["yaw"], abs=0.5)


def test_it_follows_someone_who_has_only_the_arrows_unless_it_is_told_not_to(seen):
    towed, still = seen["keys"]["towed"], seen["keys"]["still"]
    assert -100 < towed["yaw"] < -50 and towed["z"] > 2
    assert still["yaw"] == 0 and still["x"] > 2


def test_in_first_person_the_arrows_turn_and_a_shot_goes_to_the_crosshair(seen):
    eyes, turned = seen["eyes"], seen["eyes"]["turned"]
    assert turned["yaw"] > 30 and turned["pitch"] > 15 and turned["eye"] == approx([0, 1.6 * 0.9, 0], abs=0.02)
    assert eyes["crosshair"] and eyes["hidden"] and eyes["off_the_crosshair"] < 1


def test_in_a_replay_it_turns_to_the_aim_or_else_to_the_way_of_running(seen):
    assert seen["replays"]["aimed"]["yaw"] == approx(-90, abs=1)
    assert seen["replays"]["run"]["yaw"] == approx(-90, abs=10)


def test_a_jump_a_pickup_and_a_death_are_seen_and_heard_and_leave_nothing_behind(seen):
    juice = seen["juice"]
    assert juice["jump"]["feet"] > 1 and juice["jump"]["blob"] == approx(0.03, abs=0.02) and juice["jump"]["specks"]
    assert juice["spins"][0] != juice["spins"][1]
    assert {"powerup", "land", "coin", "dash", "hurt", "explosion"} == set(juice["heard"])
    assert juice["corpses"] == [1, 0, 0] and juice["left"] == 0


def test_one_door_swings_away_from_the_player_and_the_other_slides(seen):
    hinged, sliding, swung, slid = seen["doors"]
    assert hinged == approx([0, -3], abs=0.05) and sliding == approx([0, -7], abs=0.05)
    assert abs(swung[0]) > 0.5 and swung[1] < -3.5
    assert abs(slid[0]) > 1 and slid[1] == approx(-7, abs=0.05)


def test_an_open_door_does_not_hide_the_player(seen):
    assert seen["screened"] == [False, True]


def test_a_door_that_is_destroyed_is_no_longer_drawn(seen):
    assert seen["ruin"] == [False, True]


def test_it_ducks_through_doorways_after_the_player_without_a_jump(seen):
    frames = np.array(seen["doorways"])
    assert (frames[:, 2] - frames[:, 3]).min() > 6 and frames[-1, 2] < -9
    assert np.linalg.norm(np.diff(frames[:, :3], axis=0), axis=1).max() < 0.3
    assert frames[:, 1].min() < 2.4 - 0.2 and frames[-1, 1] > 3


def test_of_many_lamps_the_nearest_are_lit(seen):
    assert seen["lamps"] == [[-5 * n for n in range(6)], [-5 * n for n in range(14, 20)]]


def test_a_click_picks_what_is_seen_and_not_what_a_wall_hides(seen):
    assert {kind: found and found["entity"] for kind, found in seen["picks"].items()} == {
        "Hero": "Hero",
        "Sage": "Sage",
        "Hidden": None,
    }


def test_a_swap_keeps_the_camera_where_it_was(seen):
    before, after = seen["swap"]
    assert before["yaw"] < -30 and before["pitch"] < -30
    assert after.pop("eye") == approx(before.pop("eye"), abs=0.02) and after == approx(before, abs=0.02)


def test_rewind_draws_a_jump_where_it_is_seen(seen):
    assert seen["rewind"]["drawn"] == approx(seen["rewind"]["seen"], abs=12)


def test_a_screenshot_has_the_sky_the_entities_and_the_hud_with_no_display(folder):
    ran = gamekiln(folder, "run", ".", "--level", "fair", "--input", "wait:160", "--screenshot", "shot.png")
    assert "lacks" not in ran.stdout + ran.stderr
    red, green, blue = np.asarray(Image.open(folder / "shot.png"), int).transpose(2, 0, 1)
    rows, columns = np.nonzero((red > green + 100) & (blue > green + 100))
    assert len(rows) > 1500 and 280 < columns.mean() < 340 and 280 < rows.mean() < 340
    assert not ((green > red + 150) & (blue > red + 150)).any(), "the wall hides the other box"
    assert blue[4, 480] > red[4, 480] + 60
    assert (red + green + blue)[:50, -80:].min() < 100, "the score's outline"


def test_every_theme_has_a_sky_of_its_own_and_a_background_replaces_it():
    assert len({sky_of(theme) for theme in THEMES}) == len(THEMES)
    plain = sky_of("night", "#102030")
    assert {plain.top, plain.horizon, plain.ground} == {"#102030"} and not plain.stars
