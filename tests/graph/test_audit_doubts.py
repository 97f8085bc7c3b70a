"""When the audit may not be sure."""

import shutil

import pytest

from gamekiln.graph.rules.vocabulary import ACTIONS, Signature
from gamekiln.system.bundled import ADDON
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.playtest.cast import EXIT_WINS, SHOTS, area, game, runner, static
from tests.playtest.play import playable
from tests.support.packs import build, reports

WALLED = ["############", "#P.C.....#E#", "############"]
GATED = ["############", "#P.C.S..d.E#", "############"]


def codes(graph, folder):
    return [each.code for each in validate_data(graph, Files(folder)).diagnostics]


def on_coin(*actions):
    return {"on": "Coin.collected", "do": list(actions)}


def having(graph, **entities):
    return graph | {"entities": graph["entities"] | entities}


@pytest.fixture
def built_in(tmp_path, monkeypatch):
    """A copy of the folder of built-in components, which takes its place."""
    shutil.copytree(ADDON / "kits", tmp_path / "addon" / "kits")
    monkeypatch.setattr("gamekiln.graph.manifest.load.ADDON", tmp_path / "addon")
    return tmp_path / "addon/kits/action/components"


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("extends Component\n## Digs.\n", "W_UNREACHABLE"),
        ("extends Component\n## Digs.\n## @audit\n", "E_UNREACHABLE"),
        ("extends Component\n## @audit\n\n## How far.\n@export var depth := 0\n", "W_UNREACHABLE"),
        ("extends Component\n## @audit\n\n## How far. @audit\n@export var depth := 0\n", "E_UNREACHABLE"),
        ("extends Component\n## @audit cosmetic\n\n@export var depth := 0\n", "E_UNREACHABLE"),
        ("extends Stomp\n## Digs.\n", "W_UNREACHABLE"),
    ],
)
def test_a_new_component_is_understood_only_as_far_as_it_declares(built_in, tmp_path, source, code):
    (built_in / "drill.gd").write_text(source, encoding="utf-8")
    assert codes(game(WALLED, player=runner(Drill={})), tmp_path) == [code]


def test_a_new_method_or_action_is_not_understood(built_in, tmp_path, monkeypatch):
    with (built_in / "../../realtime/components/health.gd").open("a", encoding="utf-8") as script:
        script.write("\n\nfunc haunt() -> void:\n\tpass\n")
    monkeypatch.setitem(ACTIONS, "dig", Signature("Removes a wall."))
    assert codes(game(WALLED, [EXIT_WINS, on_coin("Player.heal(1)")]), tmp_path) == ["E_UNREACHABLE"]
    for action in ("Player.haunt()", "dig()"):
        assert codes(game(WALLED, [EXIT_WINS, on_coin(action)]), tmp_path) == ["W_UNREACHABLE"]


def test_a_fixed_parameter_is_a_doubt_only_if_the_rule_that_sets_it_can_run(tmp_path):
    rename = "set_param(Coin.Collectible.kind, 'key')"
    assert codes(game(WALLED, [EXIT_WINS, on_coin(rename)]), tmp_path) == ["W_UNREACHABLE"]
    assert codes(game(WALLED, [EXIT_WINS | {"do": [rename, "win()"]}]), tmp_path) == ["E_UNREACHABLE"]


def rewired(*actions):
    return having(game(GATED, [EXIT_WINS, on_coin(*actions)]), Lever=area((20, 20), Switch={}))


def rearmed(*actions):
    rules = [on_coin(*actions), {"on": "Rocket.hit", "do": "win()"}]
    graph = game(["############", "#P.C......d#", "############"], rules, runner(Weapon={}))
    return having(graph, Rocket=SHOTS["Bullet"], Hatch=static((32, 32), Health={}, Hurtbox={}) | {"team": "enemy"})


FOLLOWED = {
    "a switch gets a target": rewired("set_param(Lever.Switch.target, 'Hatch')"),
    "through a variable": rewired("set_var('to', 'Hatch')", "set_param(Lever.Switch.target, vars.to)"),
    "a switch is spawned": having(rewired("spawn_at('Crank', 6, 1)"), Crank=area((20, 20), Switch={"target": "Hatch"})),
    "a weapon gets other shots": rearmed("set_param(Player.Weapon.projectile, 'Rocket')"),
    "by a name worked out in play": rearmed("set_var('r', 'Rock')", "set_param(Player.projectile, vars.r + 'et')"),
}


@pytest.mark.parametrize("name", FOLLOWED)
def test_the_audit_and_the_bots_follow_what_rules_make_and_rewire(tmp_path, name):
    built = playable(FOLLOWED[name], tmp_path)
    assert codes(FOLLOWED[name], tmp_path) == built.findings == []
    assert built.prove().replay


def test_a_variable_names_only_what_it_is_set_to(tmp_path):
    graph = rewired("set_var('to', 'Coin')", "set_param(Lever.Switch.target, vars.to)")
    assert codes(graph, tmp_path) == ["E_UNREACHABLE"]


def slim(rows, rules=(), **entities):
    return having(game(rows, [EXIT_WINS, *rules], runner((10, 30))), **entities)


TRICKS = {
    "a gate shuts on the player": slim(
        ["#######", "#P.d#E#", "#######"],
        [{"on": "GameState.second_passed", "do": "Hatch.close()"}],
        Hatch=static((96, 32), Gate={"starts_open": True}),
    ),
    "a checkpoint reaches through a wall": slim(
        ["#######", "#P.#FE#", "#######"],
        [{"on": "Flag.reached", "do": "Player.kill()"}],
        Flag=area((120, 30), Checkpoint={}),
    ),
    "the player flies": having(game(WALLED), Player=runner(FlyingAI={"path": [[10, 0]], "speed": 300})),
    "an enemy bounces": game(["#######", "#P#J.w#", "#######"], [{"on": "Pad.bounced", "do": "win()"}]),
    "an answer names an entity": having(
        game(["#######", "#PQ.dE#", "#######"], [EXIT_WINS, {"on": "Sage.chosen", "do": "destroy(event.choice)"}]),
        Sage=area((24, 30), Dialogue={"choices": ["Hatch"]}),
    ),
}
INPUTS = """extends Node
func _ready() -> void:
	Game.input = KilnReplayInput.new(range(300).map(func(tick: int) -> int: return 8 | 1 << 25 | (tick & 16) << 6))
	Game.new_run()
	while not Game.input.is_finished() and GameState.phase == "playing":
		Game.step()
	print("REPORT ", JSON.stringify(GameState.phase))
	get_tree().quit()
"""


@pytest.mark.parametrize("name", TRICKS)
def test_a_game_that_is_won_by_a_trick_gets_no_error(tmp_path, name):
    assert reports(build(TRICKS[name], tmp_path).run(INPUTS)) == ["won"]
