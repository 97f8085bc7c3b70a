import pytest

from gamekiln.graph import edit
from gamekiln.graph.patches import OVERRIDES, TUNING, Change, read_changes, with_changes, without_change
from gamekiln.graph.text import parse_json
from gamekiln.system.files import Files
from tests.support.graphs import cellar, changed, check, pointed_at

HEALTH = ("entities", "Hero", "components", "Health")


def patch(*changes):
    return with_changes(None, [Change(*each) for each in changes])


def test_overrides_win_over_tuning_and_can_add_and_remove(tmp_path):
    tuning = patch(((*HEALTH, "max_health"), 7, "too hard"), ((*HEALTH, "invincibility_time"), 2))
    overrides = patch(
        ((*HEALTH, "max_health"), 9),
        (("settings", "lives"), None),
        (("entities", "Hero", "components", "+Hurtbox"), {}),
        (("entities", "+Moth"), {"body": "area"}),
        (("+rules",), [{"on": "Game.ready", "do": "spawn_at('Moth', 1, 1)"}]),
    )
    game, diagnostics = check(tmp_path, cellar(), {TUNING: tuning, OVERRIDES: overrides})
    assert diagnostics == []
    hero = game.entities["Hero"].components
    assert hero["Health"] == {"max_health": 9, "invincibility_time": 2, "respawn_delay": 0.9, "respawn_grace": 1.5}
    assert ("Hurtbox" in hero, "Moth" in game.entities, game.settings.lives, len(game.rules)) == (True, True, 3, 3)
    assert read_changes(Files(tmp_path), TUNING)[0] == Change((*HEALTH, "max_health"), 7, "too hard")


@pytest.mark.parametrize(
    ("change", "code", "at"),
    [
        ((("entities", "Ogre", "team"), "enemy"), "W_PATCH_TARGET", '"Ogre"'),
        ((("entities", "Hero", "components", "Stomp", "damage"), 2), "W_PATCH_TARGET", '"Stomp"'),
        (((*HEALTH, "max_health"), -3), "E_PARAM_RANGE", "-3"),
        (((*HEALTH, "max_helth"), 3), "E_UNKNOWN_PARAM", '"max_helth"'),
        ((("+rules",), [{"on": "Game.ready", "do": "wim()"}]), "E_RULE_DO", "wim"),
        ((("gamekiln",), 2), "E_VERSION", '"gamekiln"'),
    ],
)
def test_a_problem_in_a_patch_points_into_the_patch(tmp_path, change, code, at):
    game, [found] = check(tmp_path, cellar(), {OVERRIDES: patch(change)})
    assert (found.code, found.file, game is None) == (code, OVERRIDES, code.startswith("E_"))
    assert pointed_at(tmp_path, found).startswith(at)


def test_levels_are_patched_by_name(tmp_path):
    graph = cellar(level=None, levels=[cellar()["level"] | {"name": "cellar"}])
    assert (
        check(tmp_path, graph, {OVERRIDES: patch((("levels", "cellar", "theme"), "lava"))}).game.levels[0].theme
        == "lava"
    )


def test_taking_a_change_back_leaves_no_trace():
    path = (*HEALTH, "max_health")
    assert without_change(with_changes(None, [Change(path, 7, "why")], cellar()), path) == patch()


@pytest.mark.parametrize(
    ("path", "place", "value", "edited"),
    [
        ((*HEALTH, "max_health"), "entities/Hero/components/Health/max_health", 9, 6),
        ((*HEALTH, "invincibility_time"), "entities/Hero/components/Health/INVINCIBILITY_TIME", 2, 1),
        (("entities", "Hatch", "shape", "size"), "entities/Hatch/shape/size", [24, 96], [30, 96]),
        (("levels", "cellar", "theme"), "levels/0/theme", "lava", "snow"),
        (("settings", "lives"), "settings/lives", None, 8),
    ],
)
def test_an_edit_that_an_override_hides(tmp_path, path, place, value, edited):
    graph = cellar(level=None, levels=[cellar()["level"] | {"name": "cellar"}])
    overrides = with_changes(None, [Change(path, value)], graph)
    assert check(tmp_path, graph, {OVERRIDES: overrides}).diagnostics == []
    if value is not None:
        assert check(tmp_path, changed(place, value, graph)).diagnostics == []
    graph = changed(place, edited, graph)
    [found] = check(tmp_path, graph).diagnostics
    assert (found.code, found.file) == ("W_HIDDEN_EDIT", OVERRIDES)
    assert str(edited) in found.message
    assert pointed_at(tmp_path, found).startswith(f'"{path[-1]}"')
    for mended in (without_change(overrides, path), with_changes(overrides, [Change(path, value)], graph)):
        assert check(tmp_path, graph, {OVERRIDES: mended}).diagnostics == []


def test_an_edit_that_tuning_hides(tmp_path):
    tuning = patch(((*HEALTH, "max_health"), 7, "3 of 8 novices won (it was 5)"))
    assert check(tmp_path, cellar(), {TUNING: tuning}).diagnostics == []
    [found] = check(tmp_path, changed("entities/Hero/components/Health/max_health", 2)).diagnostics
    assert (found.code, found.file) == ("W_HIDDEN_EDIT", TUNING)
    assert "doit tune" in found.hint


BY_HAND = '{\r\n\t// é stays\r\n\t"a": 1, // one\r\n\t"b": {"x": 1, "y": [1, 2]},\r\n\t"c": 3 // last\r\n}\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_edit_changes_nothing_else(encoding):
    data = BY_HAND.encode(encoding)

    def expected(old, new):
        return BY_HAND.replace(old, new).encode(encoding)

    assert edit.set_value(data, ("a",), 2) == expected("1, // one", "2, // one")
    assert edit.set_value(data, ("b", "y", 2), 3) == expected("[1, 2]", "[1, 2, 3]")
    assert edit.set_value(data, ("d",), 4) == expected("3 // last", '3, // last\r\n\t"d": 4')
    assert edit.remove_value(data, ("b", "y")) == expected(', "y": [1, 2]', "")
    assert edit.remove_value(data, ("a",)) == expected('\t"a": 1, // one\r\n', "")
    assert edit.remove_value(data, ("z", "z")) == data
    assert parse_json(edit.set_value(data, ("a",), "猫🐈"), "f")["a"] == "猫🐈"
