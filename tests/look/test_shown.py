"""A game's own look, built by the real tasks and drawn by the real engine."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image, ImageFont

from gamekiln.engine.pack import read_pack
from gamekiln.system.files import Files
from gamekiln.tasks.slices import cut
from gamekiln.validation.validate import validate
from gamekiln.web.gallery import gallery_files
from tests.look.fonts import encoded, grid, mask, truetype
from tests.support.games import doit, gamekiln, ran, small_graph, write_game
from tests.support.packs import build, reports

SKY, HILL, MIST, TEXT, PANEL = (10, 20, 90), (0, 200, 0), (250, 0, 0), (60, 0, 70), (250, 240, 200)


def plain(width, height, color):
    return encoded(np.full((height, width, len(color)), color))


FILES = {
    "sky.png": plain(960, 1080, SKY),
    "hill.png": plain(40, 30, HILL),
    "mist.png": plain(10, 10, MIST),
    "icon.png": plain(16, 8, HILL),
    "f.ttf": truetype(),
}
LOOK = {
    "parallax": [
        "sky.png",
        {"file": "hill.png", "speed": 0.5, "repeat": "none", "anchor": "top_left", "offset": [400, 80], "scale": 2},
        {"file": "mist.png", "speed": 1, "repeat": "none", "offset": [1300, 0], "scale": 2, "front": True},
    ],
    "title_picture": "sky.png",
    "logo": "hill.png",
    "icon": "icon.png",
    "font": "f.ttf",
    "colors": {"text": "#3c0046", "panel": "#faf0c8"},
}
PUZZLE = {
    "name": "Walk",
    "genre": "puzzle",
    "entities": {"Player": {"player": True}, "Goal": {"layer": "floor"}},
    "win": "every Goal has a Player",
    "level": {"legend": {"#": "solid", "@": "Player", "x": "Goal"}, "map": ["####", "#@x#", "####"]},
}


def long_level(settings):
    graph = small_graph(settings=settings, hud=[{"label": "STS", "at": "right"}])
    graph["level"] = {"legend": {"#": "solid", "P": "Player", "E": "Exit"}, "map": ["." * 45] * 15}
    graph["level"]["map"] += ["E" + "." * 42 + "P.", "#" * 45]
    graph["rules"] = [*graph["rules"], {"on": "Game.ready", "do": "message('H')"}]
    return graph


def box_of(picture, color):
    rows, columns = np.nonzero((picture == color).all(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_pictures_font_colours_and_icon_reach_the_screen_the_project_and_the_pages(tmp_path):
    folder = write_game(tmp_path, long_level(LOOK), FILES)
    gamekiln(folder, "run", ".", "--input", "wait:30", "--screenshot", "shot.png")
    shot = np.asarray(Image.open(folder / "shot.png").convert("RGB"))
    # The camera is at the level's right end, 480 pixels on.
    assert tuple(shot[300, 100]) == SKY
    assert box_of(shot, HILL) == (400 - 240, 80, 480 - 240, 140)
    assert box_of(shot, MIST) == (1300 - 480, 520, 1320 - 480, 540), "over the ground"
    left, top, right, bottom = box_of(shot[200:340, 800:], TEXT)
    letters = (shot[200:340, 800:][top:bottom:2, left:right:2] == TEXT).all(axis=2)
    gap = np.zeros((6, 1), bool)
    assert np.array_equal(letters, np.hstack([mask("S"), gap, mask("T"), gap, mask("S")]))
    assert (shot[:200] == PANEL).all(axis=2).sum() > 200, "behind the message"

    doit(folder, "web", "cover")
    web = folder / "build/web"
    pack = read_pack((web / "index.pck").read_bytes())
    assert pack[re.search(r'config/icon="res://(.*)"', pack["project.godot"].decode())[1]].startswith(b"\x89PNG")
    assert not [path for path in pack if "backdrops/" in path or path.endswith(".ttf")]
    url = re.search(r'rel="icon" href="(data:image/png;base64,(.*?))"', (web / "index.html").read_text())
    icon = Image.open(io.BytesIO(base64.b64decode(url[2]))).convert("RGBA")
    assert (icon.size, icon.getbbox(), icon.getpixel((32, 32))) == ((64, 64), (0, 16, 64, 48), (*HILL, 255))
    assert url[1].encode() in dict(gallery_files("Games", [("one", folder / "build", [])]))["index.html"]
    assert Image.open(folder / "build/cover.png").getpixel((5, 5)) == SKY

    (folder / "mist.png").write_bytes(plain(10, 10, TEXT))
    assert len([task for task in ran(folder, "sprites") if task.startswith("sprites:")]) == 1


SCREENS = """extends Node
func _ready() -> void:
	var shown: KilnPresentation = Game.presentation
	for name: String in ["title", "levels", "options", "controls", "credits", "pause", "ending"]:
		if name == "pause":
			Game.play()
		shown.show_screen(name)
		shown.screen.age = 5
		for frame: int in 3:
			await get_tree().process_frame
		var rows: Array = shown.screen.items.map(func(item: KilnMenu.Item) -> Rect2: return item.rect)
		var screen := Rect2(Vector2.ZERO, shown.screen.size)
		var least := KilnText.capital() + 3
		var fits := rows.all(func(row: Rect2) -> bool: return screen.encloses(row) and row.size.y >= least)
		print("REPORT ", JSON.stringify([name, fits, shown.screen.get_child_count(), KilnText.capital()]))
	get_tree().quit()
"""


@pytest.mark.parametrize("zoom", [1, 2])
def test_every_menu_fits_in_the_largest_font_with_the_title_picture_behind_those_of_the_title(tmp_path, zoom):
    settings = LOOK | {"font": {"file": "f.ttf", "size": 22}, "zoom": zoom, "level_select": "all"}
    files = FILES | {"f.ttf": ImageFont.load_default(10).font_bytes}
    found = reports(build(small_graph(settings=settings), tmp_path, files=files).run(SCREENS, "--present"))
    assert [name for name, fits, _, _ in found if not fits] == []
    assert [pictures for _, _, pictures, _ in found] == [1, 1, 1, 1, 1, 0, 0]
    assert found[0][3] >= 15


def test_from_above_the_pictures_show_round_a_small_map_undimmed(tmp_path):
    folder = write_game(tmp_path, PUZZLE | {"settings": {"parallax": "hill.png", "font": "f.ttf"}}, FILES)
    gamekiln(folder, "run", ".", "--input", "wait:30", "--screenshot", "shot.png")
    shot = Image.open(folder / "shot.png").convert("RGB")
    assert shot.getpixel((20, shot.height // 2)) == HILL
    assert shot.getpixel((shot.width // 2, shot.height // 2)) != HILL


@pytest.mark.parametrize("kit", ["action", "board"])
def test_none_of_it_is_in_the_playtests_key(tmp_path, kit):
    def key(settings):
        graph = small_graph(settings=settings)
        if kit == "board":
            graph = PUZZLE | {"settings": settings}
        files = Files(write_game(tmp_path, graph, FILES))
        game, found = validate(files)
        assert game, found
        return cut(game, files)["playtest"]

    assert key(LOOK | {"tileset": {"file": "mist.png", "grid": 10}}) == key({})


def test_a_level_has_its_own_pictures_or_the_themes(tmp_path):
    graph = small_graph(settings={"parallax": ["sky.png", "hill.png"]})
    level = graph.pop("level")
    graph["levels"] = [level, level | {"parallax": "hill.png"}, level | {"parallax": []}]
    game, _ = validate(Files(write_game(tmp_path, graph, FILES)))
    layers = [[(x.picture.size, x.scale, x.speed) for x in each.parallax] for each in game.levels]
    assert layers[0] == [((240, 270), 2, (0, 0)), ((10, 8), 2, (0.5, 0))], "shrunk together, to the view's height"
    assert layers[1:] == [[((40, 30), 18, (0, 0))], []]


@pytest.mark.parametrize(
    ("settings", "code", "path", "said"),
    [
        ({"parallax": ["sky.png", {"file": "f.ttf"}]}, "E_ASSET", "parallax[1].file", "not an image"),
        ({"parallax": [{"speed": 1}]}, "E_SCHEMA", "parallax[0].file", "is missing"),
        ({"parallax": ["sky.png"] * 17}, "E_LIMIT", "parallax", "the limit is 16"),
        ({"parallax": {"file": "hill.png", "drift": [0, 5]}}, "W_NO_EFFECT", "parallax.drift", "cannot drift"),
        ({"parallax": {"file": "sky.png", "front": True}}, "W_LOOK", "parallax", "hides the level"),
        ({"title_picture": "skye.png"}, "E_ASSET", "title_picture", "did you mean 'sky.png'"),
        ({"logo": "clear.png"}, "E_ASSET", "logo", "wholly transparent"),
        ({"icon": "f.ttf"}, "E_ASSET", "icon", "not an image"),
        ({"colors": {"text": "#222", "panel": "#333"}}, "W_LOOK", "colors", "can hardly be read"),
        ({"colors": {"pannel": "#333"}}, "E_SCHEMA", "colors.pannel", "did you mean 'panel'"),
    ],
)
def test_a_mistake_is_told_once_at_its_place(tmp_path, settings, code, path, said):
    write_game(tmp_path, small_graph(settings=settings), FILES | {"clear.png": grid((0, 0, 0, 0))})
    (found,) = validate(Files(tmp_path), audited=False).diagnostics
    assert (found.code, found.path, bool(found.line)) == (code, f"settings.{path}", True)
    assert said in f"{found.message} {found.hint}"
