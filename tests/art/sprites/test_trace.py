import json

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.art import catalog
from gamekiln.assets.art.sprites.look import Look
from gamekiln.assets.art.sprites.paint import paint
from gamekiln.assets.art.sprites.trace import MAX_POINTS, is_simple, trace
from gamekiln.graph.model import GeneratedSprite
from tests.support.packs import build, reports, small_graph

DRIVER = """extends Node
func _ready() -> void:
	for outline: Array in JSON.parse_string("%s"):
		var points := PackedVector2Array()
		for point: Array in outline:
			points.append(Vector2(point[0], point[1]))
		print("REPORT ", Geometry2D.decompose_polygon_in_convex(points).size())
	get_tree().quit()
"""


def awkward_masks():
    yield from (np.zeros((3, 4), bool), np.ones((1, 1), bool), np.ones((1, 9), bool), np.eye(12, dtype=bool))
    yield np.eye(40, dtype=bool) | np.eye(40, dtype=bool)[::-1]
    random = np.random.default_rng(0)
    for _ in range(300):
        yield random.random(random.integers(1, 60, 2)) < random.choice([0.01, 0.05, 0.3, 0.8])


def test_godot_accepts_the_outline_of_every_kind_and_of_any_pixels(tmp_path):
    outlines = [trace(mask) for mask in awkward_masks()]
    outlines += [paint("A", GeneratedSprite(kind=kind), Look()).sheet.polygon for kind in catalog.kinds()]
    assert all(is_simple(outline) and len(set(outline)) == len(outline) <= MAX_POINTS for outline in outlines)
    pieces = reports(build(small_graph(), tmp_path).run(DRIVER % json.dumps(outlines)))
    assert len(pieces) == len(outlines)
    assert min(pieces) >= 1


def test_a_box_is_four_corners():
    assert trace(np.pad(np.ones((3, 5), bool), 2)) == ((7, 2), (7, 5), (2, 5), (2, 2))


def test_an_outline_follows_a_hollow():
    mask = np.ones((40, 40), bool)
    mask[:30, 10:30] = False
    for turns in range(4):
        turned, filled = np.rot90(mask, turns), Image.new("1", (40, 40))
        ImageDraw.Draw(filled).polygon(trace(turned), 1)
        assert (np.asarray(filled) != turned).mean() < 0.1


def test_a_bow_tie_and_a_line_are_not_simple():
    assert not is_simple([(0, 0), (4, 4), (4, 0), (0, 5)])
    assert not is_simple([(0, 0), (1, 1), (2, 2)])
