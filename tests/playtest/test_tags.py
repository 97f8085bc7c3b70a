"""A component is known to the audit, the plan, the key and the tuner by its tags alone."""

import ast

import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.manifest.script import read_script
from gamekiln.kits.action.playtest.tester import BotPlaytester
from gamekiln.system.bundled import ADDON, PACKAGE
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.graph.test_audit_doubts import built_in, codes, having  # noqa: F401
from tests.playtest.cast import area, game
from tests.playtest.play import playable

GEM = """extends Component
## A pickup of another name.
## @body area
## @role pickup score=points
## @audit

## @audit fixed
@export var kind: String = "gem"
## @audit
@export var points: int = 5
## @audit shown
@export var glow: float = 1.0
## @audit @tune speed
@export var pace: float = 40.0


func _near(other: Entity) -> void:
	if other == World.player and host.overlaps(other):
		host.remove()
		GameState.add_score(points)
"""


def gem_game(target=5, team="neutral", **parameters):
    rules = [{"on": "Exit.triggered", "if": f"score >= {target}", "do": "win()"}]
    graph = game(["############", "#C....P...E#", "############"], rules)
    return having(graph, Coin=area((16, 16), Gem=parameters) | {"team": team})


@pytest.fixture
def with_gem(built_in):  # noqa: F811
    (built_in / "gem.gd").write_text(GEM, encoding="utf-8")


def playtester(graph, folder):
    return BotPlaytester(validate_data(graph, Files(folder)).game)


def test_the_audit_counts_the_score_of_a_new_pickup(with_gem, tmp_path):
    assert codes(gem_game(5), tmp_path) == []
    assert codes(gem_game(6), tmp_path) == ["E_UNWINNABLE"]


def test_only_what_affects_play_is_in_the_key(with_gem, tmp_path):
    testers = [playtester(gem_game(**change), tmp_path) for change in ({}, {"glow": 2}, {"points": 6})]
    usual, brighter, dearer = (each.play_slice(each.game.levels[0]) for each in testers)
    assert usual == brighter != dearer


def test_a_tagged_parameter_is_a_knob(with_gem, tmp_path):
    knobs = playtester(gem_game(team="enemy"), tmp_path).knobs([]).every
    assert [(each.kind, each.original) for each in knobs if each.path[-2:] == ("Gem", "pace")] == [("speed", 40)]


def test_a_bot_goes_for_a_new_pickup(tmp_path):
    built = playable(gem_game(), tmp_path, files={"components/gem.gd": GEM})
    assert [(step.verb, step.entity) for step in built.plan.levels["main"].steps] == [
        ("touch", "Exit"),
        ("touch", "Coin"),
    ]
    assert [(run.outcome, run.score, run.stuck) for run in built.play()] == [("won", 5, ())]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "hint"),
    [
        ("role pickup", "role pikup", 4, "pickup"),
        (" score=points", "", 4, "score=PARAMETER"),
        ("score=points", "score=kind", 4, "score=PARAMETER"),
        ("tune speed", "tune sped", 14, "speed"),
        ("@audit fixed", "@tune speed", 8, "remove the tag"),
    ],
)
def test_a_tag_with_a_mistake_is_placed_and_ignored(right, wrong, line, hint):
    script = read_script(GEM.replace(right, wrong), "components/gem.gd", False)
    assert [(each.code, each.line, hint in each.hint) for each in script.problems] == [("W_SCRIPT", line, True)]
    assert len(script.spec.roles) + len(script.spec.tuned) == 1 + (line == 8)
    assert script.spec.is_understood == (line == 14)


def test_the_built_in_components_have_no_mistake_in_a_tag():
    for path in (ADDON / "kits/action/components").glob("*.gd"):
        assert read_script(path.read_text(encoding="utf-8"), path.name, True).problems == []


@pytest.mark.parametrize("package", ["audit", "reach", "playtest"])
def test_no_component_is_looked_up_by_its_name(package):
    trees = [ast.parse(path.read_bytes()) for path in (PACKAGE / "kits/action" / package).glob("*.py")]
    constants = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert constants
    assert constants & load_manifest("action").keys() == set()
