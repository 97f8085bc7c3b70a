import numpy as np
import pytest

from gamekiln.assets.art.png import encode_png
from gamekiln.engine import smoke as smoke_module
from gamekiln.engine import smoke_engine
from gamekiln.engine.blame import MOST_DIAGNOSTICS, log_diagnostics
from gamekiln.engine.smoke import smoke
from gamekiln.engine.toolchain import find_godot
from tests.support.packs import build, small_graph

LOOK = """[gd_resource type="AtlasTexture" format=3]
[ext_resource type="Texture2D" path="res://assets/dot.png" id="1"]
[resource]
atlas = ExtResource("1")
"""


def smoked(graph, folder, **options):
    built = build(graph, folder, **options)
    return smoke(find_godot(), built.pack.read_bytes(), built.game)


def with_component(folder, body, graph=None, on="Coin"):
    graph = graph or small_graph()
    graph["entities"][on]["components"]["Wobble"] = {}
    return smoked(graph, folder, files={"components/wobble.gd": "extends Component\n## Wobbles.\n" + body})


def places(diagnostics):
    assert all((each.severity, each.code) == ("error", "E_RUNTIME") for each in diagnostics)
    return [(each.path, each.file, each.line) for each in diagnostics]


def test_a_sound_game_has_no_diagnostics(tmp_path):
    assert with_component(tmp_path, 'func _tick(_delta: float) -> void:\n\tprint("ERRORS: none")\n') == []


def test_an_error_on_every_tick_of_an_entity_that_is_never_placed_is_one_diagnostic_at_its_line(tmp_path):
    graph = small_graph()
    graph["entities"]["Ghost"] = {"body": "area", "components": {}}
    found = with_component(
        tmp_path, "func _tick(_d: float) -> void:\n\tvar gone: Node\n\tgone.get_name()\n", graph, "Ghost"
    )
    assert places(found) == [("entities.Ghost.components.Wobble", "components/wobble.gd", 5)]
    assert "get_name" in found[0].message and found[0].column == 2


def test_a_syntax_error_points_at_its_own_line_and_nowhere_else(tmp_path):
    found = with_component(tmp_path, "func _tick(_delta: float) -> void:\n\tprint(undeclared)\n")
    assert places(found) == [("entities.Coin.components.Wobble", "components/wobble.gd", 4)]
    assert "undeclared" in found[0].message


def test_a_syntax_error_in_a_component_that_nothing_uses_yet_is_found(tmp_path):
    source = "extends Component\n## Spare.\nfunc _tick(_delta: float) -> void:\n\tvar x: int = undeclared\n"
    found = smoked(small_graph(), tmp_path, files={"components/spare.gd": source})
    assert places(found) == [("", "components/spare.gd", 4)]


def test_a_component_gets_the_files_that_it_names_and_is_told_of_one_that_is_missing(tmp_path):
    files = {"assets/look.tres": LOOK, "assets/dot.png": encode_png(np.zeros((2, 3, 4), np.uint8)), "assets/x.txt": "x"}
    files["components/glow.gd"] = """extends Component
## Glows.
const LOOK := preload("res://assets/look.tres")
func _setup() -> void:
\tassert(LOOK.atlas.get_width() == 3 and not FileAccess.file_exists("res://assets/" + "x.txt"))
\tload("res://assets/../../outside.png")
"""
    graph = small_graph()
    graph["entities"]["Coin"]["components"]["Glow"] = {}
    found = smoked(graph, tmp_path / "game", files=files | {"../outside.png": files["assets/dot.png"]})
    assert places(found) == [("entities.Coin.components.Glow", "components/glow.gd", 6)]


def test_a_rule_loop_in_a_later_level_ends_in_a_diagnostic(tmp_path):
    graph = small_graph()
    level = graph.pop("level")
    loop = [
        {"on": "GameState.second_passed", "do": "add_score(1)"},
        {"on": "GameState.score_changed", "if": "score > 0", "do": "add_score(1)"},
    ]
    graph["levels"] = [level | {"name": "one"}, level | {"name": "two", "rules": loop}]
    ((path, _, _),) = places(smoked(graph, tmp_path))
    assert path.startswith("levels[1].rules[1]")


def test_runaway_spawning_ends_in_a_diagnostic(tmp_path):
    body = 'func _tick(_delta: float) -> void:\n\tWorld.spawn("Coin", Vector2(300, 20))\n'
    (found,) = with_component(tmp_path, body)
    assert found.code == "E_RUNTIME" and "Coin" in found.path + found.message


def test_an_endless_loop_is_timed_out(tmp_path, monkeypatch):
    monkeypatch.setattr(smoke_module, "time_limit", lambda game: 1)
    (found,) = with_component(tmp_path, "func _setup() -> void:\n\twhile true:\n\t\tOS.delay_msec(50)\n")
    assert "hung" in found.message and "components/wobble.gd" in found.hint


def test_a_cancelled_run_finds_nothing(tmp_path):
    built = build(small_graph(), tmp_path)
    assert smoke(find_godot(), built.pack.read_bytes(), built.game, cancelled=lambda: True) == []


def test_errors_under_a_rule_point_at_its_action_and_are_few(tmp_path):
    actions = [f"add_score({number})" for number in range(9)]
    built = build(small_graph(rules=[{"on": "Exit.triggered", "do": [*actions, "win()"]}]), tmp_path)
    lines = built.project["rules.gd"].decode().split("\n")
    log = "".join(
        "SCRIPT ERROR: Broken.\n   at: add_score (res://addons/gamekiln/runtime/rules.gd:9)\n"
        f"   GDScript backtrace (most recent call first):\n       [1] _rule_0 (res://rules.gd:{number})\n"
        for number, line in enumerate(lines, 1)
        if "add_score" in line
    )
    found = log_diagnostics(log * 100, built.game, built.project)
    assert [each.path for each in found] == [f"rules[0].do[{index}]" for index in range(MOST_DIAGNOSTICS)]


@pytest.mark.parametrize(
    "start",
    ["func _exit_tree():\n", "func _process(_delta):\n", "func _ready():\n\tlater.call_deferred()\nfunc later():\n"],
)
def test_an_error_outside_the_ticks_is_found(tmp_path, start):
    graph = small_graph()
    graph["entities"]["Exit"]["components"]["Late"] = {}
    script = f"extends Component\n## Fails late.\nvar nothing\n{start}\tnothing.ouch()\n"
    built = build(graph, tmp_path, files={"components/late.gd": script})
    found = smoke(find_godot(), built.pack.read_bytes(), built.game)
    assert places(found) == [("entities.Exit.components.Late", "components/late.gd", script.count("\n"))]


def test_an_engine_started_ahead_finds_the_same_and_is_used_once(tmp_path, monkeypatch):
    graph = small_graph()
    graph["entities"]["Exit"]["components"]["Trap"] = {}
    graph["rules"].append({"on": "Exit.triggered", "do": "Exit.snap()"})
    files = {
        "components/trap.gd": "extends Component\n## Snaps.\nfunc snap() -> void:\n\tJaw.bite(null)\n",
        "components/jaw.gd": "class_name Jaw\nextends Component\n## Bites.\nstatic func bite(it):\n\tit.ouch()\n",
    }
    built = build(graph, tmp_path, files=files)
    smoke_engine.stand_by(find_godot().command, "action")
    with monkeypatch.context() as patch:
        patch.delattr(smoke_engine, "SmokeEngine")
        ahead = smoke(find_godot(), built.pack.read_bytes(), built.game)
    assert places(ahead) == [("", "components/jaw.gd", 5)]
    assert smoke(find_godot(), built.pack.read_bytes(), built.game) == ahead


def test_an_engine_started_ahead_is_not_used_for_a_different_runtime(tmp_path):
    project, command = build(small_graph(), tmp_path).project, find_godot().command
    smoke_engine.stand_by(command, "action")
    assert smoke_engine.take(command, project | {"addons/gamekiln/kits/action/world.gd": b"extends Node\n"}) is None
