"""Entities that start from others, and bases that are only templates."""

import pytest

from gamekiln.graph.diagnostics import error
from gamekiln.system.files import Files
from gamekiln.validation.validate import locate
from tests.support.graphs import cellar, changed, check, pointed_at

SLIME = {
    "sprite": "auto",
    "components": {"PlatformerMovement": {"max_speed": 60}, "PatrolAI": {}, "Health": {"max_health": 2}},
}


def den(row="...s..f.b.", **entities) -> dict:
    """The cellar with Slime, Fast that extends it, and Big that extends Fast, wherever `row` places them."""
    graph = changed("level/map/3", row)
    graph["entities"] |= {
        "Slime": SLIME,
        "Fast": {"extends": "Slime", "components": {"PlatformerMovement": {"max_speed": 120}}},
        "Big": {"Extends": "fast", "components": {"health": {"max_health": 9}}},
    } | entities
    graph["level"]["legend"] |= {name[0].lower(): name for name in ("Slime", "Fast", "Big") if name[0].lower() in row}
    return changed("name", "Slime", graph)


def told(found):
    """These graphs keep to few components, and one test is about this warning."""
    return [each for each in found if "no Hurtbox" not in each.message]


def resolved(folder, graph, others=None):
    game, found = check(folder, graph, others)
    assert told(found) == []
    return game.entities


def only(folder, graph, others=None):
    (found,) = told(check(folder, graph, others).diagnostics)
    return found


def numbers(entity):
    return entity.components["PlatformerMovement"]["max_speed"], entity.components.get("Health", {}).get("max_health")


def test_an_heir_is_what_it_would_be_written_out_in_full(tmp_path):
    big = changed("components/PlatformerMovement/max_speed", 120, changed("components/Health/max_health", 9, SLIME))
    full = resolved(tmp_path, den(Big=big))["Big"]
    entities = resolved(tmp_path, den())
    assert entities["Big"].components == full.components
    assert [numbers(entities[name]) for name in ("Slime", "Fast", "Big")] == [(60, 2), (120, 2), (120, 9)]


def test_null_removes_a_component_a_value_or_a_key(tmp_path):
    fast = {"extends": "Slime", "sprite": None, "components": {"PatrolAI": None, "Health": {"max_health": None}}}
    entities = resolved(tmp_path, den(Fast=fast))
    assert (entities["Fast"].sprite, "PatrolAI" in entities["Big"].components) == (None, False)
    assert numbers(entities["Fast"]) == (60, 3)
    found = only(tmp_path, den(Fast={"extends": "Slime", "components": {"PatrolA": None}}))
    assert (found.code, found.hint) == ("W_NO_EFFECT", "did you mean 'PatrolAI'?")


def test_auto_follows_the_heirs_name_and_then_its_bases(tmp_path):
    red = {"extends": "Slime", "sprite": {"generate": {"color": "#ff0000", "size": 2}}}
    small = {"extends": "Fast", "sprite": {"generate": {"size": 0.5}}}
    entities = resolved(tmp_path, den(Fast=red, Big=small, Spider={"extends": "Slime"}))
    assert [entities[name].sprite.kind for name in ("Fast", "Big", "Spider")] == ["slime", "slime", "spider"]
    assert (entities["Big"].sprite.color, entities["Big"].sprite.size) == ("#ff0000", 0.5)
    painted = resolved(tmp_path, den(Fast=red, Big={"extends": "Fast", "sprite": {"ai": {"prompt": "a blob"}}}))
    assert painted["Big"].sprite.source == "ai"


def test_an_inherited_path_starts_at_the_file_of_the_base(tmp_path):
    graph = den(Fast={"extends": "Foe"}) | {"include": ["lib/foes.json"]}
    found = only(tmp_path, graph, {"lib/foes.json": {"entities": {"Foe": SLIME | {"sprite": "foe.png"}}}})
    assert (found.file, found.message) == ("lib/foes.json", "there is no file 'lib/foe.png'")


def test_a_template_may_be_incomplete_and_is_no_part_of_the_game(tmp_path):
    graph = den("........b.", Slime={"components": {"PatrolAI": {}, "Hurtbox": {}}})
    assert resolved(tmp_path, graph).keys() == {"Big", *cellar()["entities"]}


@pytest.mark.parametrize(
    ("changes", "others"),
    [
        ({"rules": [*cellar()["rules"], {"on": "Big.died", "do": "spawn('Slime')"}]}, {}),
        ({"legend": {"s": "slime"}}, {}),
        ({"tables": {"waves": {"columns": {"foe": "entity"}, "rows": [{"foe": "slime"}]}}}, {}),
        ({"entities": den(Nest={"body": "area", "components": {"Spawner": {"entity": "Slime"}}})["entities"]}, {}),
        ({}, {"components/egg.gd": 'extends Component\nfunc hatch() -> void:\n\tWorld.create("Slime", "")\n'}),
    ],
)
def test_a_base_that_anything_can_bring_into_play_stays(tmp_path, changes, others):
    assert {"Slime", "Fast"} & resolved(tmp_path, den("........b.") | changes, others).keys() == {"Slime"}


@pytest.mark.parametrize("rule", [{"on": "Slime.died"}, {"on": "Big.died", "if": "count('Slime') == 0"}])
def test_a_rule_about_a_template_is_refused_with_its_heirs(tmp_path, rule):
    found = only(tmp_path, changed("rules/2", rule | {"do": "message('Slime down')"}, den("........b.")))
    assert (found.code, found.path, found.hint) == (
        "E_REFERENCE",
        f"rules[2].{[*rule][-1]}",
        'name Big, or give Slime "tags": ["Slime"]',
    )


def test_a_templates_tag_may_have_its_name_and_then_stands_for_its_heirs(tmp_path):
    egg = {"extends": "Gem", "vars": {"age": 1, "Age": 2}}
    graph = den("........b.", Slime=SLIME | {"tags": ["Slime"]}, Egg=egg, Chick={"extends": "Egg", "vars": {"age": 3}})
    rule = {"on": "Slime.died", "if": "count('Slime') == 0", "do": "spawn('egg')"}
    game, found = check(tmp_path, changed("rules/2", rule, graph))
    assert (told(found), game.tags(), "Egg" in game.entities) == ([], {"Slime": ["Big"]}, True)
    assert game.entities["Chick"].vars == {"age": 3, "Age": 2}


@pytest.mark.parametrize("hero", ["Knight", "Mage"])
def test_one_base_serves_two_kinds_of_hero(tmp_path, hero):
    graph = changed("level/legend/@", hero)
    graph["entities"] |= {"Knight": {"extends": "Hero"}, "Mage": {"extends": "Hero", "sprite": "auto"}}
    game, found = check(tmp_path, graph)
    assert (found, game.player, game.entities.keys() & {"Hero", "Knight", "Mage"}) == ([], hero, {hero})


def test_two_heirs_of_one_hero_play_together(tmp_path):
    graph = changed("level/placements", [{"at": [2, 4], "entity": "Mage"}], changed("level/legend/@", "Knight"))
    second = {"extends": "Hero", "components": {"PlayerInput": {"player": 2}}}
    graph["entities"] |= {"Knight": {"extends": "Hero"}, "Mage": second}
    game, found = check(tmp_path, graph)
    assert (found, [*game.players], "Hero" in game.entities) == ([], ["Knight", "Mage"], False)


@pytest.mark.parametrize("row", ["...s..f.b.", "........b."])
@pytest.mark.parametrize(
    ("path", "value", "code", "text"),
    [
        ("components/Health/max_health", "lots", "E_PARAM_TYPE", '"lots"'),
        ("components/PlatformerMovement/max_speed", -5, "E_PARAM_RANGE", "-5"),
        ("components/Hitbx", {}, "E_UNKNOWN_COMPONENT", '"Hitbx"'),
        ("sprite", "gone.png", "E_ASSET", '"gone.png"'),
        ("body", "liquid", "E_SCHEMA", '"liquid"'),
        ("extends", "Blob", "E_EXTENDS", '"Blob"'),
        ("extends", ["Gem"], "E_SCHEMA", '"extends"'),
        ("extend", "Gem", "E_SCHEMA", '"extend"'),
    ],
)
def test_a_mistake_in_a_base_is_told_once_at_the_base(tmp_path, row, path, value, code, text):
    found = only(tmp_path, den(row, Slime=changed(path, value, SLIME)))
    assert (found.code, found.path) == (code, "entities.Slime." + path.replace("/", "."))
    assert pointed_at(tmp_path, found).startswith(text)


def test_what_the_audit_finds_in_a_base_is_not_told_again_of_its_heirs(tmp_path):
    (found,) = check(tmp_path, den()).diagnostics
    assert found.message.startswith("Slime has Health but no Hurtbox")


def test_what_only_one_heir_gets_wrong_is_told_at_that_heir(tmp_path):
    found = only(tmp_path, den(Big={"extends": "Slime", "components": {"PlatformerMovement": None}}))
    assert (found.code, found.path) == ("E_NEEDS", "entities.Big.components.PatrolAI")
    assert pointed_at(tmp_path, found).startswith('"components": {"PlatformerMovement": null')


def test_a_circle_is_one_error(tmp_path):
    found = only(tmp_path, den(Slime=SLIME | {"extends": "Big"}))
    assert (found.code, found.message) == ("E_EXTENDS", "Slime extends Big extends Fast extends Slime")
    assert only(tmp_path, den(Big={"extends": "Big"})).message == "Big extends Big"


def test_a_long_chain_needs_no_deep_stack(tmp_path):
    chain = {f"G{at}": {"extends": f"G{at + 1}" if at < 300 else "Gem"} for at in range(301)}
    graph = cellar(legend={"g": "G0"})
    graph["entities"] |= chain
    assert resolved(tmp_path, graph)["G0"].components["Collectible"]["score"] == 2


def test_a_later_stages_path_leads_to_the_base_that_gives_the_value(tmp_path):
    check(tmp_path, den())
    path = "entities.Big.components.PlatformerMovement.max_speed"
    assert pointed_at(tmp_path, *locate(Files(tmp_path), "graph.json", [error("E_RUNTIME", path, "")])).startswith(
        "120"
    )


def patch(**components):
    return {"entities": {name: {"components": each} for name, each in components.items()}}


def test_a_patch_to_a_base_reaches_its_heirs_and_one_to_an_heir_finds_what_it_inherits(tmp_path):
    tuning = patch(Slime={"Health": {"max_health": 4}})
    overrides = patch(Big={"Hitbox": {"damage": 3}, "Health": None, "PatrolAI": None}, Slime={"+Hitbox": {}})
    entities = resolved(tmp_path, den(), {"tuning.json": tuning, "overrides.json": overrides})
    assert [numbers(entities[name]) for name in ("Slime", "Fast", "Big")] == [(60, 4), (120, 4), (120, None)]
    assert [entities[name].components["Hitbox"]["damage"] for name in ("Fast", "Big")] == [1, 3]
    assert "PatrolAI" not in entities["Big"].components
    gone = patch(Big={"PatrolAI": {}}, Fast={"PatrolAI": None})
    assert only(tmp_path, den(), {"overrides.json": gone}).code == "W_PATCH_TARGET"


def test_an_edit_to_a_base_that_an_heirs_patch_hides_is_noticed(tmp_path):
    path = "entities.Fast.components.Health.max_health"
    tuning = {"tuning.json": patch(Fast={"Health": {"max_health": 1}}) | {"was": {path: 2}}}
    resolved(tmp_path, den(), tuning)
    assert only(tmp_path, den(Slime=changed("components/Health/max_health", 5, SLIME))).code == "W_HIDDEN_EDIT"
    assert only(tmp_path, den(), {"overrides.json": patch(Slime={"Health": {"max_health": 5}})}).file == "tuning.json"
