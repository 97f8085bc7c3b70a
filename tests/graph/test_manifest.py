import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.manifest.script import read_script
from gamekiln.system.bundled import ADDON, kit_file
from gamekiln.system.files import Files
from tests.support.graphs import changed, check

MAGNET = '''extends Component
## Pulls things in. Gently.
## @body area
## @needs Collectible

## It caught something.
signal caught(thing: Node)

const REACH := 2 * 40

## How far it pulls.
@export_range(0, 500, 5, "suffix:px")
var reach: float = REACH  # a comment with a ( in it
@export_enum("weak", "strong") var mode: String
@export var tint := Color(1, 0, 0)
@export var label := "a # b: c = d":
	set(value):
		label = value
@export var stops: PackedVector2Array = PackedVector2Array([
	Vector2(1, -2), Vector2.UP,
])
## What it drops. @entity
@export var drop: String = ""
var pulls: int = 0
var _private := """
func hidden(
"""


func pulse(strength: float, twice := false) -> void:
	var local = 1
'''


def test_a_script_in_the_games_folder_is_a_component(tmp_path):
    graph = changed("entities/Gem/components/GemMagnet", {"mode": "Strong"})
    graph = changed("rules/2", {"on": "Gem.caught", "if": "self.pulls > 1", "do": "self.pulse(2)"}, graph)
    game, diagnostics = check(
        tmp_path, graph, {"components/gem_magnet.gd": MAGNET.replace("\n", "\r\n").encode("utf-8-sig")}
    )
    assert diagnostics == []
    assert game.scripts == {"GemMagnet": "components/gem_magnet.gd"}
    values = {"reach": 80, "mode": "strong", "tint": "#ff0000", "label": "a # b: c = d", "drop": ""}
    assert game.entities["Gem"].components["GemMagnet"] == values | {"stops": [[1, -2], [0, -1]]}
    spec = load_manifest("action", Files(tmp_path))["GemMagnet"]
    assert (spec.summary, spec.bodies, spec.needs) == ("Pulls things in.", ("area",), ("Collectible",))
    assert (list(spec.methods), spec.parameters["reach"].doc) == (["pulse"], "How far it pulls.")


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("extends Component", "extends Node", 1),
        ("extends Component", "class_name Entity extends Component", 1),
        ("@body area", "@body aera", 3),
        ("@needs Collectible", "@needs Colectible", 4),
        ("2 * 40", "randf()", 13),
        ("2 * 40", "900", 13),
        ("local = 1", "local = max(1", 31),
    ],
)
def test_a_scripts_mistake_points_at_its_own_line(tmp_path, old, new, line):
    graph = changed("entities/Gem/components/Magnet", {"reach": 10})
    found = check(tmp_path, graph, {"components/magnet.gd": MAGNET.replace(old, new)}).diagnostics[-1]
    assert (found.code, found.file, found.line) == ("E_SCRIPT", "components/magnet.gd", line)


def test_a_component_inherits_from_a_built_in_one(tmp_path):
    check(tmp_path, {}, {"components/shield.gd": "extends Health\n@export var charge := 2\n"})
    manifest = load_manifest("action", Files(tmp_path))
    assert list(manifest["Shield"].parameters) == [*manifest["Health"].parameters, "charge"]


def test_every_built_in_script_reads_cleanly_and_is_documented():
    for spec in load_manifest("action").values():
        source = (ADDON / kit_file("action", f"components/{spec.file}")).read_text(encoding="utf-8")
        assert read_script(source, spec.file, True).problems == []
        assert spec.doc and all(each.doc for each in spec.parameters.values()), spec.name
