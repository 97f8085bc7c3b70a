"""Parses the three parts of a rule: its event, its condition and its actions."""

import math
from collections.abc import Iterable
from dataclasses import replace

from gamekiln.graph.manifest.spec import Manifest, Parameter
from gamekiln.graph.model import Game, Rule
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.expressions import Parser, check_constant
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.rules.tokens import RuleError, Token
from gamekiln.graph.rules.vocabulary import ACTIONS, EVENTS, FIRST_WORDS, ON_ONE_ENTITY, Signature, Slot
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.graph.tables import unmet_need

_KINDS = {"int": "number", "float": "number", "String": "text"}
_SETTABLE = ("bool", "int", "float", "String")


def parse_rule(rule: Rule, game: Game, manifest: Manifest) -> ast.ParsedRule:
    """A rule of a validated game."""
    return _parsed(rule, Scope.of(game, manifest))


def parse_rules(rules: Iterable[Rule], game: Game, manifest: Manifest) -> list[ast.ParsedRule]:
    scope = Scope.of(game, manifest)
    return [_parsed(rule, scope) for rule in rules]


def _parsed(rule: Rule, scope: Scope) -> ast.ParsedRule:
    event = read_event(Parser(rule.on, scope))
    scope = replace(scope, event=event)
    condition = None if rule.condition is None else parse_expression(rule.condition, scope)
    do, otherwise = (tuple(read_action(Parser(each, scope)) for each in texts) for texts in (rule.do, rule.otherwise))
    return ast.ParsedRule(rule.path, event, condition, do, otherwise)


def parse_expression(source: str, scope: Scope) -> ast.Expr:
    return read_condition(Parser(source, scope))


def read_condition(parser: Parser) -> ast.Expr:
    condition = parser.expression()
    parser.finish("join conditions with `and` or `or`")
    return condition


def read_event(parser: Parser) -> ast.Event:
    hint = "write Entity.signal, such as Coin.collected, or Game.ready"
    head, *rest = parser.dotted("an event", hint)
    parser.finish(hint)
    if not rest:
        raise RuleError(head.start, f"{quote(head.text)} is not a whole event", hint)

    def own() -> ast.Event:
        try:
            return of_the_graph()
        except RuleError as failure:
            raise RuleError(
                failure.offset, failure.message, _meant(parser.scope, head, rest[-1]) or failure.hint
            ) from None

    def of_the_graph() -> ast.Event:
        source = parser.names.head(head, [*EVENTS, "Timer"], "there is no entity")
        if source not in parser.scope.entities and source not in parser.scope.groups:
            return _happening(parser, source, rest)
        spec, signal = parser.names.member(source, rest, "signal")
        arguments = tuple(argument.name for argument in spec.signals[signal].arguments)
        return ast.Event("entity", signal, source, spec.name, arguments)

    later = [source for source in EVENTS if source not in FIRST_WORDS]
    return parser.either(head, later, own, lambda source: _happening(parser, source, rest))


def _meant(scope: Scope, head: Token, last: Token) -> str:
    """A hint for the event of an action, a menu or the pointer that is written as if it were an entity's."""
    for source, events in EVENTS.items():
        if (name := match(last.text, events)) and match(head.text, scope.defined.get(events[name].of, ())):
            return f"write {source}.{head.text}.{name}"
    if (name := match(last.text, EVENTS["Pointer"])) and not match(head.text, EVENTS):
        return f"write Pointer.{name}; its \"if\" can ask is_a(event.entity, 'NAME')"
    return ""


def _happening(parser: Parser, source: str, rest: list[Token]) -> ast.Event:
    events = EVENTS.get(source, {})
    if len(rest) > 1 + any(each.of for each in events.values()):
        raise RuleError(rest[1].start, "this name has too many parts", f"write {source}.{rest[0].text}")
    if source == "Timer":
        return ast.Event("timer", rest[0].text)
    parser.require("terrain" if source == "Terrain" else None, rest[0])
    first = next(iter(events))
    if events[first].of and len(rest) == 1 and not match(rest[0].text, events):
        usage = f"{source}.{rest[0].text}.{first}"
        raise RuleError(rest[0].start, f"{source}.{rest[0].text} is not a whole event", f"write {usage}")
    otherwise = "GameState has the events about score, lives and time" if source == "Game" else ""
    name = parser.names.pick(rest[-1], events, f"{source} has no event", otherwise)
    signal, arguments, of = events[name]
    if len(rest) != 1 + bool(of):
        usage = ".".join(filter(None, [source, of.upper(), name]))
        raise RuleError(rest[0].start, f"this event is written {usage}", f"write {usage}")
    only = (
        parser.names.pick(rest[0], parser.scope.defined[of], f"there is no {of}", f'define it under "{of}s"')
        if of
        else ""
    )
    return ast.Event("game" if source == "Game" else "state", signal, arguments=arguments, only=only)


def read_action(parser: Parser) -> ast.Action:
    tokens = parser.dotted("an action", "write a call, such as win() or Door.open()")
    action = _builtin(parser, tokens[0]) if len(tokens) == 1 else _method_call(parser, tokens)
    parser.finish('give several actions as a list: ["first()", "second()"]')
    return action


def _builtin(parser: Parser, token: Token) -> ast.Action:
    name = parser.names.pick(token, ACTIONS, "there is no action")
    parser.require(ACTIONS[name].needs, token)
    arguments = parser.arguments(name, ACTIONS[name])
    if name in ON_ONE_ENTITY and isinstance(variable := arguments[0], ast.EntityVar):
        return ast.Builtin(ON_ONE_ENTITY[name], (variable.target, ast.Constant(variable.name), arguments[1]))
    if name != "set_param":
        return ast.Builtin(name, arguments)
    place, value = arguments
    assert isinstance(place, ast.Property)
    parameter = parser.scope.manifest[place.component].parameters[place.name]
    _check_setting(parser, parameter, value, len(parser.source) - len(parser.source.partition(",")[2].lstrip()))
    return ast.SetParameter(place.target, place.component, place.name, value)


def _check_setting(parser: Parser, parameter: Parameter, value: ast.Expr, offset: int) -> None:
    if parameter.type not in _SETTABLE:
        message = f"a rule cannot set {parameter.name}, which is a {parameter.type}"
        raise RuleError(0, message, "rules set numbers, text and true or false")
    low = -math.inf if parameter.minimum is None else parameter.minimum
    high = math.inf if parameter.maximum is None else parameter.maximum
    check_constant(value, Slot(parameter.name, _KINDS.get(parameter.type, "any"), range=(low, high)), offset)
    scope = parser.scope
    if parameter.refers == "table":
        _check_table(scope, parameter, value, offset)
        return
    allowed = scope.defined[parameter.refers] if parameter.refers else parameter.choices
    if not allowed or not isinstance(value, ast.Constant) or (value.value == "" and parameter.optional):
        return
    if parameter.groups is not None:
        allowed = [*allowed, *scope.groups, *parameter.groups]
    for given in parameter.names(value.value):
        if given not in allowed:
            raise RuleError(offset, f"{parameter.name} cannot be {quote(given)}", did_you_mean(given, allowed))


def _check_table(scope: Scope, parameter: Parameter, value: ast.Expr, offset: int) -> None:
    name = value.value if isinstance(value, ast.Constant) else None
    if name == "" and parameter.optional:
        return
    if not isinstance(name, str) or name not in scope.tables:
        hint = did_you_mean(str(name or ""), scope.tables, "write its name in quotes")
        raise RuleError(offset, f"{parameter.name} needs the name of a table", hint)
    if f"tables.{name}" not in scope.doubtful and (lack := unmet_need(parameter, name, scope.tables[name])):
        raise RuleError(offset, *lack)


def _method_call(parser: Parser, tokens: list[Token]) -> ast.MethodCall:
    target, entity, rest = parser.target(tokens)
    if not rest:
        raise RuleError(tokens[-1].start, "this names no method", "add one, as in event.by.heal(1)")
    spec, method = parser.names.member(entity, rest, "method")
    slots = tuple(
        Slot(each.name, _KINDS.get(each.type, "any"), each.optional) for each in spec.methods[method].arguments
    )
    return ast.MethodCall(target, spec.name, method, parser.arguments(method, Signature("", slots)))
