"""A word that the rule language has gained gives way to a graph's own name, in every letter case."""

from dataclasses import replace

import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.rules import ast, vocabulary
from gamekiln.graph.rules.expressions import Parser
from gamekiln.graph.rules.parser import parse_expression, parse_rules, read_event
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.rules.tokens import RuleError
from gamekiln.graph.rules.vocabulary import EVENTS, Happening
from gamekiln.graph.source import EntitySource, GraphSource, PlacementSource, RuleSource
from gamekiln.graph.suggest import fold
from gamekiln.system.files import Files
from tests.support.graphs import cellar, changed, check

RESERVED_AT_FIRST = {"and", "or", "not", "self", "vars", "event", "score", "lives", "time", "level", "true", "false"}
RESERVED_AT_FIRST |= {"null", "Game", "GameState", "Timer"}
CASES = [str.lower, str.capitalize, str.upper]


def words_in(value):
    if isinstance(value, str):
        return {value} if value.isidentifier() else set()
    inside = [*value, *value.values()] if isinstance(value, dict) else value
    return set().union(*map(words_in, inside)) if isinstance(inside, list | tuple | set | frozenset) else set()


def every_word():
    """Whatever the vocabulary's tables hold, and every key of the graph, so that a new one joins in by itself."""
    tables = [value for name, value in vars(vocabulary).items() if name.isupper()]
    models = (GraphSource, EntitySource, PlacementSource, RuleSource)
    keys = [field.alias or name for model in models for name, field in model.model_fields.items()]
    return sorted({fold(word): word.lower() for word in words_in([tables, keys, "Input"])}.values())


WORDS = [word for word in every_word() if word not in {each.lower() for each in RESERVED_AT_FIRST}]


def parsed(folder, graph, files=None):
    game, found = check(folder, graph, files)
    assert game, found
    return parse_rules(game.rules, game, load_manifest("action", Files(folder)))


def test_the_words_that_come_before_a_graphs_names_are_those_of_the_first_release():
    assert vocabulary.FIRST_WORDS == RESERVED_AT_FIRST
    assert {"items", "tables", "distance", "x", "row", "teleport", "item_changed", "tags", "else"} <= set(WORDS)


@pytest.mark.parametrize("defined", CASES)
def test_an_entity_may_have_any_new_word_as_its_name(defined, tmp_path):
    graph = cellar(rules=[])
    graph["entities"] |= {defined(word): {"components": {"Health": {}}} for word in WORDS}
    uses = ["set_var('n', {0}.current + {0}.Health.current)", "destroy({0})", "spawn({0})", "{0}.heal(count({0}))"]
    uses += ["message({0})", "set_param({0}.max_health, 2)", "set_var({0}, vars.{0})"]
    typed = [(defined(word), case(word)) for word in WORDS for case in CASES]
    graph["rules"] = [{"on": f"{word}.died", "do": [use.format(word) for use in uses]} for _, word in typed]
    for (name, word), rule in zip(typed, parsed(tmp_path, graph), strict=True):
        entity = ast.EntityRef(name)
        health = ast.Property(entity, "Health", "current")
        assert (rule.event.source, rule.event.entity) == ("entity", name)
        assert rule.actions == (
            ast.Builtin("set_var", (ast.Constant("n"), ast.Arithmetic((health, health), ("+",)))),
            ast.Builtin("destroy", (entity,)),
            ast.Builtin("spawn", (ast.Constant(name),)),
            ast.MethodCall(entity, "Health", "heal", (ast.Count(name),)),
            ast.Builtin("message", (entity,)),
            ast.SetParameter(entity, "Health", "max_health", ast.Constant(2)),
            ast.Builtin("set_var", (ast.Constant(word), ast.Var(word))),
        )


@pytest.mark.parametrize("defined", CASES)
def test_a_component_and_its_properties_may_too(defined, tmp_path):
    manifest = load_manifest("action")
    specs = [
        manifest[name] for entity in check(tmp_path, cellar()).game.entities.values() for name in entity.components
    ]
    words = sorted({*WORDS, "vars"} - {name for spec in specs for name in (*spec.parameters, *spec.readable)})
    files = {"components/vars.gd": "extends Component\n" + "".join(f"var {defined(word)} := 0\n" for word in words)}
    graph = changed("entities/Gem/components/Vars", {})
    typed = [(defined(word), case(word)) for word in words for case in CASES]
    uses = ["self.{0}", "Gem.{0}", "event.by.{0}", "self.vars.{0}"]
    graph["rules"] = [
        {"on": "Gem.collected", "do": [f"set_var({use.format(word)}, 1)" for use in uses]} for _, word in typed
    ]
    targets = [ast.Emitter(), ast.EntityRef("Gem"), ast.EventArgument("by", 0), ast.Emitter()]
    for (name, _), rule in zip(typed, parsed(tmp_path, graph, files), strict=True):
        assert rule.actions == tuple(
            ast.Builtin("set_var", (ast.Property(target, "Vars", name), ast.Constant(1))) for target in targets
        )


def test_an_entity_hides_a_tag_and_says_so(tmp_path):
    graph = changed("entities/Hatch/tags", ["gem"])
    graph["rules"].append({"on": "gem.collected", "if": "count('gem') == 0", "do": "destroy(gem)"})
    assert [(each.code, each.path) for each in check(tmp_path, graph).diagnostics] == [
        ("W_HIDDEN_TAG", "entities.Hatch.tags[0]")
    ]
    rule = parsed(tmp_path, graph)[-1]
    assert (rule.event.entity, rule.condition.operands[0]) == ("Gem", ast.Count("Gem"))
    assert rule.actions == (ast.Builtin("destroy", (ast.EntityRef("Gem"),)),)


def test_a_word_still_works_where_the_entity_of_its_name_has_nothing_to_offer():
    scope = Scope(load_manifest("action"), {"Items": ["Health"]})
    assert parse_expression("items.current", scope) == ast.Property(ast.EntityRef("Items"), "Health", "current")
    assert parse_expression("items.key", scope) == ast.Item(ast.Constant("key"))
    with pytest.raises(RuleError, match="did you mean 'current'"):
        parse_expression("Items.curent", scope)


def test_a_new_source_of_events_needs_only_its_row(monkeypatch):
    monkeypatch.setitem(EVENTS, "Radio", {"heard": Happening("on_air", ("station",), of="station")})
    scope = Scope(load_manifest("action"), defined={"station": ["jazz"]})
    heard = ast.Event("state", "on_air", arguments=("station",), only="jazz")
    assert read_event(Parser("radio.JAZZ.heard", scope)) == heard
    with pytest.raises(RuleError, match=r"Radio\.STATION\.heard"):
        read_event(Parser("Radio.heard", scope))
    scope = replace(scope, entities={"radio": ["Health"]})
    assert [read_event(Parser(f"{name}.died", scope)).entity for name in ("Radio", "RADIO")] == ["radio"] * 2
    assert read_event(Parser("Radio.jazz.heard", scope)) == heard
