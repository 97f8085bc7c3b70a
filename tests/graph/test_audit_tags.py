"""A game's own components tell the audit what they do."""

import re
from pathlib import Path

import pytest

from tests.playtest.cast import EXIT_WINS, area, game, runner, static
from tests.playtest.play import playable
from tests.support.graphs import check

OPEN = ["########", "#P..b.E#", "########"]
WALLED = ["########", "#P.#b.E#", "########"]
FILE = "components/bell.gd"
RING_WINS = {"on": "Chime.rang", "do": "win()"}


def belfry(rows, rules=(EXIT_WINS,), chime=None):
    graph = game([row.replace("b", ".") for row in rows], list(rules), runner())
    graph["entities"]["Chime"] = chime or area((20, 20), Bell={})
    graph["level"]["placements"] = [{"entity": "Chime", "at": [4, 1]}]
    return graph


def found(folder, graph, source):
    return check(folder, graph, {FILE: source}).diagnostics


def test_the_manuals_example_is_trusted_and_plays(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/playtest.md").read_text(encoding="utf-8")
    source = re.search(r"### Telling the audit.*?```gdscript\n(.*?)```", manual, re.DOTALL)[1]
    [error] = found(tmp_path, belfry(WALLED, [RING_WINS]), source)
    assert error.code == "E_UNREACHABLE"
    assert FILE in error.hint
    for tag in ("## @audit\n", "at all. @audit"):
        doubtful = source.replace(tag, tag.replace("@audit", ""))
        assert [each.code for each in found(tmp_path, belfry(WALLED, [RING_WINS]), doubtful)] == ["W_UNREACHABLE"]
    assert found(tmp_path, belfry(WALLED, [RING_WINS]), source.replace("@audit touch", "")) == []
    assert found(tmp_path, belfry(OPEN, [RING_WINS]), source) == []
    assert playable(belfry(OPEN, [RING_WINS]), tmp_path).prove().replay


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_cosmetic_component_needs_one_tag(tmp_path, gap):
    source = f"extends Component\n## @audit cosmetic\n{gap}@export var glow := 1.0\n"
    assert [each.code for each in found(tmp_path, belfry(WALLED), source)] == ["E_UNREACHABLE"]


def test_every_component_has_to_declare_itself_but_no_helper(tmp_path):
    scripts = {FILE: "extends Component\n## @audit\n", "components/notes.gd": "extends RefCounted\n"}
    [error] = check(tmp_path, belfry(WALLED), scripts).diagnostics
    assert (error.code, "notes.gd" in error.hint) == ("E_UNREACHABLE", False)
    [doubt] = check(tmp_path, belfry(WALLED), {"components/spare.gd": "extends Component\n"}).diagnostics
    assert doubt.code == "W_UNREACHABLE"


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        ("extends Component\n## @audit cosmetik\n", 2, "cosmetic"),
        ("extends Collectible\n## @audit cosmetic\n", 2, "extend Component"),
        ("extends Component\n## @traversal teleport\n## @audit\n", 3, "teleport"),
        ("extends Component\n## @traversal launch\n## @audit\n", 3, "speed=PARAMETER"),
        ("extends Component\n## @audit\n\n## @audit makes\n@export var what := 1\n", 5, "@entity"),
        ("extends Component\n## @audit\n\n## @audit How far.\n@export var far := 1\n", 5, "fixed"),
        ("extends Component\n\n## @audit touch by=who\nsignal rang\n", 4, "by=PARAMETER"),
        ("extends Component\n\n## @audit touch once=far\nsignal rang\n@export var far := 1\n", 4, "bool"),
        ("extends Component\n\n## @audit\nvar count := 0\n", 4, "remove the tag"),
    ],
)
def test_a_tag_with_a_mistake_is_ignored_with_a_warning(tmp_path, source, line, said):
    mistake, doubt = sorted(found(tmp_path, belfry(WALLED), source), key=lambda each: each.code)
    assert (mistake.code, mistake.file, mistake.line, doubt.code) == ("W_SCRIPT", FILE, line, "W_UNREACHABLE")
    assert said in mistake.message + mistake.hint


def test_a_declared_switch_is_followed_when_a_rule_rewires_it(tmp_path):
    source = 'extends Component\n## @traversal switch target=to\n## @audit\n\n## @audit\n@export var to := ""\n'
    rows = ["########", "#P..bdE#", "########"]
    assert [each.code for each in found(tmp_path, belfry(rows), source)] == ["E_UNREACHABLE"]
    wire = {"on": "Game.ready", "do": "set_param(Chime.Bell.to, 'Hatch')"}
    assert found(tmp_path, belfry(rows, [EXIT_WINS, wire]), source) == []


def test_a_declared_platform_may_push_the_player_through_a_wall(tmp_path):
    source = "extends Component\n## @traversal carry path=way\n## @audit\n\n## @audit\n@export var way := 1\n"
    graph = belfry(WALLED, chime=static((32, 16), Bell={}))
    assert [each.code for each in found(tmp_path, graph, source)] == ["W_UNREACHABLE"]
