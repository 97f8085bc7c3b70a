"""When the audit is sure that something cannot be done, and what it names when it is not."""

import json

import pytest

from gamekiln.graph.text import load_document
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.replay import Carried
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.checks.levels import NO_DASH, chasm, chasm_game
from tests.support.games import write_game

FLAG = {"entities": {"+Flag": {"body": "area", "components": {"Checkpoint": {}}}}, "legend": {"f": "Flag"}}
WIND = "extends Component\n## Blows.\n{}\n\n@export var force: float = 1.0\n"


def ruling(folder, overrides=None, name="Gem", level="chasm", start=None, files=None):
    """Of the game with no dash, and with its enemy in no level."""
    graph = chasm_game()
    graph["levels"][0]["map"] = chasm(enemy=".")
    write_game(folder, graph, {"overrides.json": json.dumps(NO_DASH)} | (files or {}))
    patch, sources = load_document(json.dumps(overrides or {}).encode(), "check.json"), Files(folder)
    game, problems = validate(sources, on_top=patch, audited=False)
    assert game, problems
    chosen = next(each for each in game.levels if each.name == level)
    return kit_of(game).playtester(game, sources).rule_out(chosen, name, start, ())


def rule(action, on="Key.collected", **more):
    return {"+rules": [{"on": on, "do": action, **more}]}


def gem(**components):
    return {"entities": {"Gem": {"components": components}}}


def test_an_enemy_that_cannot_be_in_the_level_is_no_doubt(tmp_path):
    assert ruling(tmp_path).is_sure


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        (rule("spawn('Slime')"), "a hit from Slime"),
        (rule("set_param(Player.dash_speed, 700)"), "a rule changes how Player moves"),
        (rule("teleport(Player, 1, 1)"), "rules[1] teleports"),
        (rule("spawn('Gem')"), "can be made in play"),
        (rule("set_param(Key.Collectible.kind, 'gem')", "Game.ready"), "rules[1] sets a parameter"),
        ({"entities": {"Player": {"components": {"PlatformerMovement": {"dash_speed": 700}}}}}, "sees a way"),
        ({"entities": {"Player": {"components": {"PlatformerMovement": {"max_speed": 246}}}}}, "only thinks so"),
        ({"levels": {"chasm": {"camera": {"mode": "scroll", "edge": "push"}}}}, "a scrolling edge"),
        (FLAG | {"levels": {"chasm": {"map": [*chasm()[:5], "." * 13 + "f", *chasm(enemy=".")[6:]]}}}, "in mid-air"),
    ],
)
def test_each_doubt_is_named(tmp_path, overrides, cause):
    found = ruling(tmp_path, overrides)
    assert not found.is_sure and cause in found.reason and found.hint


def test_the_legend_can_take_an_enemy_or_an_upgrade_off_the_map(tmp_path):
    doubtful = rule("set_param(Player.dash_speed, 700)") | {"levels": {"chasm": {"map": chasm()}}}
    assert not ruling(tmp_path, doubtful | {"legend": {"s": "empty"}}).is_sure
    assert not ruling(tmp_path, doubtful | {"legend": {"k": "empty"}}).is_sure
    assert ruling(tmp_path, doubtful | {"legend": {"s": "empty", "k": "empty"}}).is_sure


def test_a_rule_that_only_the_gem_sets_off_is_no_doubt(tmp_path):
    assert ruling(tmp_path, rule("set_param(Player.dash_speed, 700)", "Gem.collected")).is_sure


@pytest.mark.parametrize(("tag", "cause"), [("", "components/wind.gd has no @audit"), ("## @audit", "force in")])
def test_a_component_that_has_not_declared_itself_is_named(tmp_path, tag, cause):
    files = {"components/wind.gd": WIND.format(tag)}
    found = ruling(tmp_path, gem(**{"+Wind": {}}), files=files)
    assert not found.is_sure and cause in found.reason
    assert ruling(tmp_path, files=files).is_sure


def test_with_no_start_a_level_may_be_entered_with_all_that_came_before(tmp_path):
    def is_sure(start, overrides=None):
        return ruling(tmp_path, overrides, "", "vault", start).is_sure

    assert not is_sure(None) and not is_sure(Carried(items={"key": 1})) and is_sure(Carried())
    assert is_sure(None, {"entities": {"Key": {"components": {"Collectible": {"kind": "tin"}}}}})
    # It is asked even if the overrides leave no way into it.
    assert not is_sure(None, {"rules": [{"on": "Exit.triggered", "if": "level == 'vault'", "do": "win()"}]})
    opens = rule("destroy(Door)", "Game.ready", **{"if": "vars.open"})
    assert not is_sure(Carried(vars={"open": True}), opens) and is_sure(Carried(vars={"open": False}), opens)
