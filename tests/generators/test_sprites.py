"""Frames, pose clips and hit zones."""

import io
import json
import re

import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.art.sprites.pack import Packed
from gamekiln.assets.art.sprites.sheet import parse_sheet
from gamekiln.assets.art.sprites.stage import sprite_files, sprite_look
from gamekiln.generators.sprite import Clip, Picture, Pose, PoseClip, Sprite, Zone
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.generators.scripts import SCRIPT, SPRITE_IMPORT, only_error, run, script
from tests.support.games import gamekiln, small_graph, write_game
from tests.support.packs import build, reports

BLOCK = """
    def generate():
        frames = [Picture(8, 8) for _ in range(3)]
        for frame, color in zip(frames, ("#f00", "#0f0", "#00f")):
            frame.rect(2, 2, 4, 6, color)
        return Sprite({"idle": Clip(frames, fps=3), "attack": Clip(frames[:1], loop=False)})
"""


def sprite_game(folder, drawing=BLOCK, addition=None):
    graph = small_graph()
    graph["entities"]["Exit"]["sprite"] = "generators/draw.py"
    files = {"generators/draw.py": script(drawing, SPRITE_IMPORT)}
    if addition:
        graph["entities"]["Exit"]["sprite_generators"] = [SCRIPT]
        files[SCRIPT] = script(f"def generate(body):\n    return {addition}", SPRITE_IMPORT)
    return write_game(folder, graph, files)


def drawn(folder):
    game, found = run(folder)
    assert found == []
    made = sprite_files("Exit", game.entities["Exit"], sprite_look(game, "Exit"), Files(folder))
    pixels = np.array(Image.open(io.BytesIO(made["sprites/Exit.png"])))
    return Packed(parse_sheet(made["sprites/Exit.sprite.json"]), pixels)


def corner(packed, frame):
    """The top left of what is drawn, in screen pixels from the entity."""
    rows, columns = np.nonzero(frame[..., 3])
    return packed.sheet.placed([(columns.min(), rows.min())])[0]


def test_a_picture_draws_and_clips_at_its_edges():
    picture = Picture(9, 5)
    picture.ellipse(2, 2.5, 2, 2.5, "#fff")
    picture.line(5, 0, 12, 7, "#ffffff")
    picture.rect(7, -3, 9, 4, "#ffffff80")
    picture[-1, 0] = "#fff"
    rows = [".##..#.##", "####..#..", "####...#.", "####....#", ".##......"]
    assert picture.pixels() == Picture.from_rows(rows, {"#": "#fff"}).pixels()
    assert (picture[1, 0], picture[8, 0], picture[0, 0], picture[99, 0]) == ("#ffffff", "#ffffff80", None, None)
    dot = Picture.from_rows(["...", ".o.", "..."], {"o": "#f00"})
    dot.outline("#000")
    assert [dot[x, 1] for x in range(3)] + [dot[0, 0]] == ["#000000", "#ff0000", "#000000", None]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Picture(2, 2).rect(0, 0, 1, 1, "red"), "'red' is not a colour"),
        (lambda: Picture.from_rows(["ab"], {"a": "#fff"}), "'b', in row 0"),
        (lambda: Clip([]), "from 1 to 256 frames"),
        (lambda: Clip([np.zeros((4, 4, 3))]), "a frame cannot be"),
        (lambda: Sprite({"walk": Clip([Picture(2, 2)])}), "needs a clip named 'idle'"),
        (lambda: Pose(x=float("nan")), "x cannot be nan"),
        (lambda: PoseClip("idle", lambda t: None if t > 0.4 else Pose(), samples=4), "pose(0.5) gave None"),
        (lambda: Zone("head", -1, [(0, 0)]), "factor cannot be -1"),
        (lambda: Zone("head", 2, []), "has no pixels"),
    ],
)
def test_a_mistake_is_refused_at_the_call(mistake, words):
    with pytest.raises(GamekilnError, match=re.escape(words)):
        mistake()


def test_frames_become_the_sheet_and_the_collider(tmp_path):
    packed = drawn(sprite_game(tmp_path))
    assert [frame[4, 4].tolist() for frame in packed.frames("idle")] == [
        [255, 0, 0, 255],
        [0, 255, 0, 255],
        [0, 0, 255, 255],
    ]
    assert (packed.sheet.animations["idle"].fps, packed.sheet.animations["attack"].loop) == (3, False)
    assert run(tmp_path).game.entities["Exit"].shape.size == (8, 12)


def test_pillow_and_numpy_can_draw_the_frames(tmp_path):
    drawing = """
        import numpy
        from PIL import Image
        def generate():
            return Sprite({"idle": Clip([Image.new("RGB", (5, 3), "red"), numpy.full((3, 5, 4), 9, "uint8")])}, scale=4)
    """
    packed = drawn(sprite_game(tmp_path, drawing))
    assert [frame[2, 4].tolist() for frame in packed.frames("idle")] == [[255, 0, 0, 255], [9, 9, 9, 9]]
    assert packed.sheet.scale == 4


@pytest.mark.parametrize(
    ("frames", "words"),
    [("Picture(4, 4), Picture(5, 4)", "frame 1 of 'idle' is 5x4"), ("Picture(4, 4)", "is empty")],
)
def test_unusable_frames_are_refused_at_their_clip(tmp_path, frames, words):
    drawing = f"def generate():\n    clip = Clip([{frames}])\n    return Sprite({{'idle': clip}})"
    found = only_error(run(sprite_game(tmp_path, drawing)).diagnostics)
    assert (found.file, found.line) == ("generators/draw.py", 3)
    assert words in found.message


def test_a_pose_adds_to_the_frames_and_meets_itself_at_the_seam(tmp_path):
    plain = drawn(sprite_game(tmp_path))
    posed = drawn(sprite_game(tmp_path, addition="PoseClip('idle', lambda t: Pose(x=9 * sin(tau * t)), samples=4)"))
    clip, frames = posed.sheet.animations["idle"], posed.frames("idle")
    home = corner(plain, plain.frames("idle")[0])
    # Three pictures and four poses share one second, and each changes on its own beat.
    assert [round(each / clip.fps * 12, 3) for each in clip.durations] == [3, 1, 2, 2, 1, 3]
    assert [(corner(posed, frame)[0] - home[0]) / 2 for frame in frames] == [0, 9, 9, 0, 0, -9]
    assert ["rgb"[frame[..., :3].sum(axis=(0, 1)).argmax()] for frame in frames] == list("rrggbb")
    assert {np.count_nonzero(frame[..., 3]) for frame in frames} == {24}, "nothing is cut off"
    assert posed.sheet.outline() == plain.sheet.outline()
    assert corner(posed, posed.frames("attack")[0]) == home


def test_poses_turn_stretch_and_lean_about_the_feet_and_a_single_play_ends_on_the_last(tmp_path):
    poses = {"turn": "rotation=90 * t", "grow": "scale_y=1 + t", "tilt": "lean=-6 * t"}
    clips = ", ".join(f"PoseClip('{name}', lambda t: Pose({pose}), over='attack')" for name, pose in poses.items())
    packed = drawn(sprite_game(tmp_path, addition=f"[{clips}]"))
    assert corner(packed, packed.frames("attack")[0]) == (-4, -6)
    ends = {name: corner(packed, packed.frames(name)[-1]) for name in poses}
    assert ends == {"turn": (0, 2), "grow": (-4, -18), "tilt": (-16, -6)}


@pytest.mark.parametrize(
    ("addition", "words"),
    [
        ("PoseClip('idle', lambda t: Pose(y=4 * t))", "y is 0 at t = 0 and 4 at t = 1"),
        ("PoseClip('idel', lambda t: Pose(rotation=360 * t))", "no clip 'idel'"),
        ("Zone('head', 2, [(4, 0)])", "outside the body, which is 4x6"),
        ("[Zone('head', 2, [(0, 0)])] * 2", "already a zone named 'head'"),
        ("body", "generate returned a Picture"),
    ],
)
def test_an_unusable_addition_is_refused_at_its_line(tmp_path, addition, words):
    with pytest.raises(DiagnosticError, match=re.escape(words)) as caught:
        drawn(sprite_game(tmp_path, addition=addition))
    assert (caught.value.diagnostics[0].file, caught.value.diagnostics[0].line) == (SCRIPT, 3)


def test_validate_checks_additions_only_when_asked(tmp_path):
    sprite_game(tmp_path, addition="1 / 0")
    assert [each["code"] for each in json.loads(gamekiln(tmp_path, "validate", "--json").stdout)] == ["W_NOT_RUN"] * 2
    (found,) = json.loads(gamekiln(tmp_path, "validate", "--json", "--run-generators", fails=True).stdout)
    assert (found["file"], found["line"], found["path"]) == (SCRIPT, 3, "entities.Exit.sprite_generators")


ZONES = """
    def generate(body):
        pixels = body.pixels()
        yield Zone("head", 3, [(x, y) for x, y in pixels if x > body.width * 0.7])
        yield Zone("back", 0, [(x, y) for x, y in pixels if x < body.width * 0.3])
        yield PoseClip("idle", lambda t: Pose(x=40 * sin(tau * t)))
"""
SHOOT = """
extends Node

func shot(facing: int, side: int) -> Array:
	Game.new_run("", 1)
	var beetle = World.all("Beetle")[0]
	beetle.motion.facing = facing
	for tick in 5:
		Game.step()
	var bullet = World.spawn("Bullet", beetle.position + Vector2(side * 70, 0), "", World.player)
	bullet.component("Projectile").direction = Vector2(-side, 0)
	for tick in 40:
		Game.step()
	return [20 - beetle.component("Health").current, beetle.component("Hurtbox").last_zone, World.count("Bullet")]

func _ready():
	print("REPORT ", JSON.stringify([shot(1, 1), shot(1, -1), shot(-1, 1), shot(-1, -1)]))
	get_tree().quit()
"""


def test_in_the_engine_a_weak_head_and_an_armoured_back_change_the_damage(tmp_path):
    graph = small_graph()
    graph["level"]["legend"]["c"] = "Beetle"
    graph["entities"]["Beetle"] = {
        "team": "enemy",
        "sprite": {"generate": {"kind": "bug", "size": 2}},
        "sprite_generators": [SCRIPT],
        "components": {"Health": {"max_health": 20}, "Hurtbox": {}, "PlatformerMovement": {}},
    }
    graph["entities"]["Bullet"] = {
        "body": "area",
        "shape": {"size": [6, 6]},
        "components": {"Projectile": {"speed": 200}, "Hitbox": {"damage": 2}},
    }
    built = build(graph, tmp_path, art=True, files={SCRIPT: script(ZONES, SPRITE_IMPORT)})
    head, back = [6, "head", 0], [0, "back", 0]
    assert reports(built.run(SHOOT)) == [[head, back, back, head]]
