"""The examples and the code in the manual pages are true."""

import json
import re

import jsonschema
import pytest

from gamekiln.assets.art.sprites.stage import addition_problems
from gamekiln.generators import level, sprite
from gamekiln.generators.runner import Runner
from gamekiln.graph.text import read_json
from gamekiln.system.bundled import EXAMPLES
from gamekiln.system.files import Files
from gamekiln.validation.validate import schema_bytes, validate
from tests.support.games import small_graph, write_game

PAGE = (EXAMPLES.parent / "docs/generators.md").read_text(encoding="utf-8")


def problems(folder):
    game, found = validate(Files(folder), run_generators=True)
    return found or addition_problems(game, Files(folder), Runner())


@pytest.fixture(scope="module")
def schema():
    return jsonschema.Draft202012Validator(json.loads(schema_bytes()))


@pytest.mark.parametrize(
    "name", ["level-generator", "sprite-generator", "pose-clip", "hit-zones", "tiled-map", "ldtk-map"]
)
def test_an_example_fits_the_schema_and_has_no_diagnostics(schema, name):
    schema.validate(read_json(Files(EXAMPLES / name), "graph.json"))
    assert problems(EXAMPLES / name) == []


@pytest.mark.parametrize("source", [{"generator": "a.py", "arg": {}}, {"file": "a.tmx", "layers": {"A": 1}}, {}])
def test_the_schema_refuses_a_bad_map(schema, source):
    assert not schema.is_valid(small_graph(level={"map": source}))


def test_the_scripts_of_the_manual_make_a_game(tmp_path):
    scripts = dict(zip(("level.py", "orb.py", "more.py"), re.findall(r"```python\n(.*?)```", PAGE, re.S), strict=True))
    graph = small_graph(level={"map": "level.py"})
    graph["entities"]["Coin"] |= {"sprite": "orb.py", "sprite_generators": ["more.py"]}
    assert problems(write_game(tmp_path, graph, scripts)) == []


def test_the_manual_names_the_whole_vocabulary():
    classes = [getattr(module, name) for module in (level, sprite) for name in module.__all__]
    words = {word for each in classes for word in (each.__name__, *vars(each)) if not word.startswith("_")}
    assert [word for word in words if not re.search(rf"`[\w.]*\b{word}\b", PAGE)] == []
