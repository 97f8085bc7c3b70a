from itertools import product

from gamekiln.assets.art.color import contrast, parse, to_hex
from gamekiln.engine.shape_look import edge_color, stepped
from gamekiln.engine.shapes import polygon
from gamekiln.graph.model import Shape


def test_every_colour_stands_out_from_its_edge():
    for fill in product(range(0, 256, 17), repeat=3):
        assert contrast(fill, parse(edge_color(to_hex(fill)))) >= 3, fill


def test_the_edge_is_as_clear_as_the_shape():
    assert edge_color("#ff000040").endswith("40")


def test_flat_spikes_have_a_bounded_number_of_teeth():
    assert len(polygon(Shape(type="spikes", size=(16384, 0.01)))) < 300


def test_a_small_circle_is_round_on_every_side():
    for outline in stepped(Shape(type="circle", size=(14, 14)), 2):
        assert len(outline) > 4
        assert set(outline) == {(-x, y) for x, y in outline} == {(y, x) for x, y in outline}


def test_the_drawing_fills_the_collider():
    for kind, size in product(("rect", "circle", "capsule", "triangle", "spikes"), ((28, 28), (30, 14), (2, 2))):
        whole, _ = stepped(Shape(type=kind, size=size), 2)
        assert max(x for x, _ in whole) * 2 == size[0]
        assert max(y for _, y in whole) * 2 == size[1]
