"""A placement's own sprite or colour, from the graph, a generator or an editor's map."""

import io
import json

import pytest
from PIL import Image

from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.graphs import cellar, changed, check, pointed_at


def gems(legend=None, **placement) -> dict:
    """The cellar with a drawn Gem at [3, 4], and one more at [4, 4] that the legend may change."""
    graph = changed("entities/Gem/sprite", {"generate": {"kind": "star", "size": 2}})
    graph = changed("level/map/4", ".@.*+.H.S.", changed("level/legend/+", {"entity": "Gem", **(legend or {})}, graph))
    return changed("level/placements", [{"at": [4, 4], **placement}], graph)


def looks(game):
    return [game.looks.get(each.look) for each in game.levels[0].placements if each.entity == "Gem"]


def picture(color="white") -> bytes:
    Image.new("RGBA", (8, 8), color).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def test_a_look_starts_from_the_entitys_and_a_placements_from_the_legends(tmp_path):
    game, found = check(tmp_path, gems({"sprite": {"generate": {"seed": 3}}}, color="#f00"))
    plain, own = looks(game)
    assert (found, plain, len(game.looks)) == ([], None, 1)
    assert (own.sprite.kind, own.sprite.size, own.sprite.seed, own.sprite.color) == ("star", 2, 3, "#ff0000")
    assert game.entities == check(tmp_path, gems()).game.entities


def test_a_look_that_changes_nothing_is_none(tmp_path):
    assert check(tmp_path, gems(sprite={"generate": {"size": 2}})).game.looks == {}


@pytest.mark.parametrize(
    ("graph", "text"),
    [(gems({"color": "red"}), '"red"'), (gems(sprite="gone.png"), '"gone.png"'), (gems({"sprite": 4}), "4")],
)
def test_a_mistake_is_told_where_it_is_written(tmp_path, graph, text):
    (found,) = check(tmp_path, graph).diagnostics
    assert pointed_at(tmp_path, found).startswith(text)


GENERATOR = """\
from gamekiln.generators.level import Level

def generate():
    level = Level(10, 6)
    level.floor()
    for x, name in ((1, "Hero"), (6, "Hatch"), (8, "Stairs")):
        level.place(name, x, 1)
    level.place("Gem", 3, 1, {}, Collectible=dict(score=7))
    return level
"""


def test_a_generator_gives_a_colour_or_a_drawn_sprite_but_names_no_file(tmp_path):
    def generated(keywords):
        check(tmp_path, cellar(level={"map": "g.py"}), {"g.py": GENERATOR.format(keywords), "gem.png": picture()})
        return validate(Files(tmp_path), run_generators=True, audited=False)

    (own,) = looks(generated('color="#00f", sprite="auto"').game)
    assert (own.sprite.kind, own.sprite.color) == ("gem", "#0000ff")
    (found,) = generated('sprite="gem.png"').diagnostics
    assert (found.code, found.file, found.line) == ("E_GENERATOR", "g.py", 8)


def test_a_maps_properties_give_a_look_only_if_the_mapping_asks(tmp_path):
    own = [{"name": "color", "type": "color", "value": "#ff00ff00"}, {"name": "art", "type": "file", "value": "g.png"}]
    objects = [
        {"id": at, "name": name, "x": 32 * at + 8, "y": 8, "properties": own if name == "Gem" else []}
        for at, name in enumerate(cellar()["entities"])
    ]
    layer = {"type": "objectgroup", "name": "things", "objects": objects}
    tiled = {"type": "map", "width": 4, "height": 1, "tilewidth": 32, "tileheight": 32, "layers": [layer]}

    def imported(properties):
        graph = cellar(level={"map": {"file": "maps/m.tmj", "properties": properties}})
        check(tmp_path, graph, {"maps/m.tmj": json.dumps(tiled), "maps/g.png": picture()})
        return validate(Files(tmp_path), audited=False)

    game, (found,) = imported({"art": "ignore"})
    assert (game.looks, found.code, '"color": "color"' in found.hint) == ({}, "W_NOT_IMPORTED", True)
    game, found = imported({"art": "sprite", "color": "color"})
    assert (found, looks(game)[0].sprite.path, looks(game)[0].color[:7]) == ([], "maps/g.png", "#00ff00")
