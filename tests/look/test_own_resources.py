"""What a game's own scripts load."""

import numpy as np

from gamekiln.engine.blame import log_diagnostics
from gamekiln.engine.pack import read_pack
from gamekiln.live.builds import Build
from tests.look.fonts import bmfont, encoded, grid, truetype
from tests.support.packs import build, reports, small_graph

RED = np.full((4, 6, 3), (255, 0, 0))
SCRIPT = """extends Component
const TTF := preload("res://assets/f.ttf")
const FNT := preload("res://fonts/f.fnt")
const STYLE := preload("res://assets/style.tres")
const SHADER := preload("glow.gdshader")
const PICTURES := [preload("../assets/a.jpg"), preload("res://assets/a.webp"), preload("res://assets/a.svg")]

static func facts() -> Array:
	var plain := FontFile.new()
	plain.load_dynamic_font("res://assets/f.ttf")
	var fonts: Array = [TTF, FNT, STYLE.font, plain]
	var pictures := PICTURES + [load("res://cards/card_%d.png" % 1), load("res://tiles/" + "b.bmp")]
	var corner := func(each: Texture2D) -> Color: return each.get_image().get_pixel(1, 1)
	return [
		fonts.map(func(font: Font) -> float: return font.get_string_size("HTH", 0, -1, 8).x),
		pictures.map(func(each: Texture2D) -> Array: return [each.get_width(), corner.call(each).r8 > 250]),
		load("data/numbers.json").data,
		SHADER.get_shader_uniform_list().size(),
	]
"""
FILES = {
    "components/loads.gd": SCRIPT,
    "components/glow.gdshader": 'shader_type canvas_item;\n#include "glow.gdshaderinc"\n',
    "components/glow.gdshaderinc": "uniform float glow;\n",
    "assets/f.ttf": truetype(),
    "assets/other.otf": truetype(),
    "fonts/f.fnt": bmfont(),
    "fonts/letters.png": grid(),
    "assets/style.tres": '[gd_resource type="LabelSettings" format=3]\n'
    '[ext_resource type="FontFile" path="res://assets/other.otf" id="1"]\n[resource]\nfont = ExtResource("1")\n',
    "assets/a.jpg": encoded(RED, "JPEG"),
    "assets/a.webp": encoded(RED, "WEBP"),
    "assets/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="6" height="4">'
    '<path d="M0 0H6V4H0z" fill="red"/></svg>',
    "cards/card_1.png": encoded(RED),
    "cards/sketch.png": encoded(RED),
    "tiles/b.bmp": encoded(RED, "BMP"),
    "data/numbers.json": "[1, 2]",
}
DRIVER = """extends Node
func _ready() -> void:
	print("REPORT ", JSON.stringify(load("res://components/loads.gd").facts()))
	get_tree().quit()
"""


def built_with(folder, files):
    graph = small_graph()
    graph["entities"]["Player"]["components"]["Loads"] = {}
    return build(graph, folder, files=files)


def test_a_script_loads_every_kind_of_file_wherever_it_is(tmp_path):
    built = built_with(tmp_path, FILES)
    ((widths, pictures, numbers, uniforms),) = reports(built.run(DRIVER))
    assert (widths[0], *widths[2:]) == (16, 16, 16)
    assert widths[1] in (15, 16), "the text server decides whether a bitmap font is kerned"
    assert (pictures, numbers, uniforms) == ([[6, True]] * 5, [1, 2], 1)
    assert {"fonts/f.fnt", "fonts/letters.png"} <= built.project.keys()
    assert "cards/sketch.png" not in built.project


def test_a_file_that_cannot_be_loaded_is_not_called_missing(tmp_path):
    script = 'extends Component\nconst A := preload("res://assets/a.gif")\n'
    built = built_with(tmp_path, {"components/loads.gd": script, "assets/a.gif": encoded(RED, "GIF")})
    log = built.run(
        "extends Node\nfunc _ready():\n\tload('res://components/loads.gd')\n\tget_tree().quit()\n", check=False
    ).log
    (found,) = log_diagnostics(log, built.game, read_pack(built.pack.read_bytes()))
    assert (found.file, found.line) == ("components/loads.gd", 2)
    assert found.message == "assets/a.gif is there, but is not a kind of file that a script can load"


def test_a_watched_game_starts_again_only_for_a_file_that_a_script_holds_on_to(tmp_path):
    def watched(changes):
        return Build(built_with(tmp_path, FILES | changes).pack.read_bytes(), b"", 0)

    have = watched({}).manifest
    assert "preloads" in watched({"assets/other.otf": truetype() + b"\0"}).reason_to_reload(have)
    assert not watched({"cards/card_1.png": encoded(RED // 2)}).reason_to_reload(have)
