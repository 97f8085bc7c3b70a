"""Pictures that are painted with no display, held against those that the engine draws under Xvfb."""

import io
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gamekiln.graph.text import parse_json
from gamekiln.playtest import filming
from gamekiln.playtest.filming import Take, missing_note, photographed, sketched
from gamekiln.playtest.replay import Carried, Replay, Segment
from gamekiln.playtest.screenshot import screenshots
from gamekiln.playtest.scripted import Script, dismiss_engines, run_script
from gamekiln.playtest.words import read_words
from tests.screen.games import fair
from tests.support import debian
from tests.support.packs import build, godot, small_graph

PUZZLE = Path(__file__).parents[2] / "examples/puzzle"
DOODLE = """\
extends Component

func _ready() -> void:
	var paper := Node2D.new()
	paper.draw.connect(_doodle.bind(paper))
	get_parent().add_child.call_deferred(paper)
	var label := Label.new()
	label.text = "Keep\\nout"
	label.scale = Vector2(2, 2)
	label.position = Vector2(100, -200)
	paper.add_child(label)
	var line := Line2D.new()
	line.points = [Vector2(0, -40), Vector2(90, -70)]
	line.show_behind_parent = true
	paper.add_child(line)

func _doodle(paper: Node2D) -> void:
	var _text := "draw_rect( is only text here"
	paper.draw_circle(Vector2(0, -120), 30, Color(1, 0, 0, 0.5))
	paper.draw_rect(Rect2(-90, -150, 40, 60), Color.GREEN, false, 4)
	paper.draw_colored_polygon([Vector2(40, -90), Vector2(90, -160), Vector2(70, -80)], Color.YELLOW)
	paper.draw_set_transform(Vector2(-60, -220), 0, Vector2(2, 2))
	paper.draw_string(ThemeDB.fallback_font, Vector2.ZERO, "Own text", HORIZONTAL_ALIGNMENT_LEFT, -1, 24, Color.CYAN)
"""
# A square whose colour is the number of ticks that it has had, counted across runs if the engine is not a new one.
CLOCK = """\
extends Component

%s var _ticks: int = 0
var _square := ColorRect.new()

func _ready() -> void:
	_square.size = Vector2(8, 8)
	_square.color = Color.BLACK
	add_child(CanvasLayer.new())
	get_child(0).layer = 99
	get_child(0).add_child(_square)

func _tick(_delta: float) -> void:
	_ticks += 1
	_square.color = Color8(_ticks >> 8, _ticks & 255, 0)
"""
SHADED = """\
extends Component

func _ready() -> void:
	var square := ColorRect.new()
	square.size = Vector2(40, 40)
	var shader := Shader.new()
	shader.code = "shader_type canvas_item; void fragment() { COLOR = vec4(1.0, 0.0, 1.0, 1.0); }"
	square.material = ShaderMaterial.new()
	square.material.shader = shader
	get_parent().add_child.call_deferred(square)
"""


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    monkeypatch.setattr(filming, "has_display", lambda: False)
    monkeypatch.setenv("PATH", "")
    yield
    dismiss_engines()


@pytest.fixture(scope="module")
def xvfb():
    if sys.platform != "linux":
        pytest.skip("Xvfb is for Linux")
    return str(Path(shutil.which("Xvfb") or debian.xvfb()).parent) + os.pathsep + os.environ["PATH"]


def run(level, words):
    return Replay(segments=(Segment(level=level, inputs=read_words(words, None)),), start=Carried())


def pixels(filmed):
    return [np.asarray(filmed.picture(shot), int) for shot in filmed.shots]


def shots_of(built, *moments):
    taken = screenshots(built.game, built.pack.read_bytes(), godot(), moments)
    return [np.asarray(Image.open(io.BytesIO(each.png)), int) for each in taken], [each.note for each in taken]


def unlike(one, other):
    """The share of pixels that differ by more than rounding."""
    return (np.abs(one - other).max(axis=2) > 4).mean()


def with_component(folder, source):
    graph = small_graph()
    graph["entities"]["Player"]["components"]["Own"] = {}
    return build(graph, folder, files={"components/own.gd": source})


def action_game(folder):
    graph = fair()
    graph["levels"] = [*graph["levels"][:5], {"name": "shop", "map": [".P.", "###"]}]
    graph["levels"][-1]["rules"] = [
        {"on": "GameState.level_started", "do": ["set_var('gold', 60)", "open_menu('shop')"]}
    ]
    graph["levels"][0]["rules"] = [{"on": "GameState.second_passed", "do": "message('Ein Ziel, Цѣль')"}]
    moments = {
        "tick 0": ("fair", "", 0),
        "a message and a jump": ("fair", "right:90 right+jump:30", 110),
        "a slide between rooms": ("rooms", "right:400", 250),
        "a view that scrolls": ("chase", "right:60", 50),
        "a fixed view": ("fixed", "right:60", 60),
        "a shop": ("shop", "wait:20 choose(0)", 40),
        "the game lost": ("chase", "", 1100),
    }
    return build(graph, folder), moments


def drawn_game(folder):
    talk = {"speaker": "Wizard", "opens": "interact", "text": "Which way?", "choices": ["Left", "Right"]}
    hero = {"PlatformerMovement": {}, "Health": {}, "Hurtbox": {}}
    graph = small_graph(settings={"scenery": "night", "music": "none"})
    graph["entities"] |= {
        "Player": {"sprite": "auto", "components": hero | {"PlayerInput": {}}},
        "Frog": {"sprite": "auto", "components": hero | {"PlayerInput": {"player": 2}}},
        "Wizard": {"body": "area", "sprite": "auto", "components": {"Dialogue": talk, "Doodle": {}}},
        "Slime": {"sprite": "auto", "components": {"Hitbox": {}}},
    }
    graph["level"] = {
        "map": ["." * 70] * 8 + ["..E..s.r..c..PW.F".ljust(70, "."), "#" * 70],
        "legend": {"#": "solid", "P": "Player", "F": "Frog", "W": "Wizard", "E": "Exit", "s": "Slime"}
        | {"r": {"entity": "Slime", "color": "#ff5060"}, "c": {"entity": "Coin", "color": "#20ff80"}},
    }
    moments = {
        "colours and a script's own drawing": ("main", "", 5),
        "a conversation": ("main", "right:8 wait:10 interact", 90),
        "a hit": ("main", "left:60", 52),
        "two players far apart": ("main", "p2.right:300", 280),
        "the game won": ("main", "left:400", 300),
    }
    return build(graph, folder, art=True, files={"components/doodle.gd": DOODLE}), moments


def puzzle_game(folder, art=True):
    shutil.copytree(PUZZLE, folder, dirs_exist_ok=True)
    graph = parse_json((folder / "graph.json").read_bytes(), "graph.json")
    graph["settings"]["music"] = "none"
    built = build(graph, folder, art=art)
    first, pushes = built.game.levels[0].name, "right wait:9 right wait:9 right:60"
    return built, {"two moves made": (first, pushes, 11), "a level solved": (first, pushes, 36)}


@pytest.mark.parametrize("make", [action_game, drawn_game, puzzle_game])
def test_what_is_painted_is_what_the_engine_draws(make, tmp_path, xvfb, monkeypatch):
    built, moments = make(tmp_path)
    takes = [Take(run(level, words), [tick], still=True) for level, words, tick in moments.values()]
    painted = sketched(built.game, built.pack.read_bytes(), godot(), takes)
    monkeypatch.setenv("PATH", xvfb)
    real = photographed(built.game, built.pack.read_bytes(), godot(), takes)
    pairs = dict(zip(moments, zip(pixels(painted), pixels(real), strict=True), strict=True))
    both = np.vstack([np.hstack(pair) for pair in pairs.values()])
    Image.fromarray(both.astype(np.uint8)).save(tmp_path / "painted-and-real.png")
    assert missing_note(painted.shots) == ""
    if make is drawn_game:
        assert (pairs["colours and a script's own drawing"][0] == (0, 255, 0)).all(axis=2).any()
    assert len({one.tobytes() for one, _ in pairs.values()}) == len(moments)
    # A letter of the HUD is about 0.0003. Thin rings and turned sprites may be off by a pixel.
    assert {name: share for name, pair in pairs.items() if (share := unlike(*pair)) > 0.0003} == {}


@pytest.mark.parametrize("lasting", ["", "static"])
def test_a_screenshot_is_of_exactly_its_tick(tmp_path, lasting):
    built = with_component(tmp_path, (CLOCK % lasting).replace("\n var", "\nvar"))
    ticks = [1, 7] if lasting else [0, 1, 31, 1203, 2]
    pictures, notes = shots_of(built, *((run("main", "jump:5"), tick) for tick in ticks))
    assert [256 * picture[0, 0, 0] + picture[0, 0, 1] for picture in pictures] == ticks and not any(notes)
    assert pictures[0].shape == (540, 960, 3)
    # Under the wipe that opens a level, all would be one colour.
    assert len(np.unique(pictures[0][20:].reshape(-1, 3), axis=0)) > 4


def test_a_screenshot_is_the_same_whatever_came_before_it_and_shows_an_ending_at_once(tmp_path):
    built = build(small_graph(), tmp_path)
    coin, win = (run("main", "right:40"), 38), run("main", "right:200")
    won_at = run_script(Script(replay=win), built.game, built.pack.read_bytes(), godot()).state["tick"]
    (first, ending, later, again), _ = shots_of(built, coin, (win, won_at), (win, won_at + 44), coin)
    (warm,), _ = shots_of(built, coin)
    assert (first == again).all() and (first == warm).all()
    assert unlike(ending, later) == 0 and unlike(ending, first) > 0.5


def test_a_puzzle_is_shown_as_its_last_move_left_it(tmp_path):
    built, _ = puzzle_game(tmp_path, art=False)
    moves = run(built.game.levels[0].name, "right right")
    (at_once, much_later, start), _ = shots_of(built, (moves, 4), (moves, 100), (moves, 0))
    assert unlike(at_once, much_later) < 0.001 < 0.01 < unlike(at_once, start)


def test_a_long_run_is_hurried_to_the_picture_that_every_frame_would_give(tmp_path):
    built, _ = action_game(tmp_path)
    replay = run("fair", "right:300 left+jump:200 " * 2)
    takes = [Take(replay, [800]), Take(replay, [200, 400, 600, 800])]
    hurried, *_, unhurried = pixels(sketched(built.game, built.pack.read_bytes(), godot(), takes))
    assert unlike(hurried, unhurried) < 0.001


def test_a_shader_is_owned_up_to_or_else_drawn_by_the_engine(tmp_path, xvfb, monkeypatch):
    built, moment = with_component(tmp_path, SHADED), (run("main", ""), 3)
    (picture,), (note,) = shots_of(built, moment)
    assert "the ShaderMaterial of Player" in note and not (picture == (255, 0, 255)).all(axis=2).any()
    monkeypatch.setenv("PATH", xvfb)
    (picture,), (note,) = shots_of(built, moment)
    assert note == "" and (picture == (255, 0, 255)).all(axis=2).any()
