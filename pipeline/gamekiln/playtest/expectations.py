"""A check's expectations: rule expressions that can also read `phase` and `tick`, and that name only what exists."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gamekiln.graph.checks.names import check_comparisons
from gamekiln.graph.checks.scripts import Scripts
from gamekiln.graph.kit import Format
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.model import Game
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Report
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.analysis import possible_values
from gamekiln.graph.rules.evaluate import World, evaluate, is_constant
from gamekiln.graph.rules.expressions import Parser
from gamekiln.graph.rules.parser import parse_rules, read_condition
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.rules.tokens import RuleError, Token
from gamekiln.graph.rules.values import text, truth
from gamekiln.graph.rules.vocabulary import FUNCTIONS, STATE
from gamekiln.graph.suggest import closest, did_you_mean, match, quote
from gamekiln.graph.text import composed
from gamekiln.system.files import Files

CODE = "E_CHECK"
_OF_A_RUN = ("phase", "tick")
_PHASES = ("playing", "won", "lost")
_OPERATIONS = (ast.Constant, ast.Unary, ast.Arithmetic, ast.Comparison, ast.Logic, ast.Listed, ast.EntityRef)
_CALLS = {"vars": r"set_var|add_var|GameState\.vars", "items": r"add_items?|GameState\.items"}


class Doubt(NamedTuple):
    """A variable or an item that the game does not seem to have."""

    collection: str
    name: str
    message: str
    hint: str
    is_sure: bool
    """False in a game that works out such names in play."""


@dataclass
class Expectation:
    text: str
    tick: int | None
    """None is the end of the run."""
    path: str
    parsed: ast.Expr
    operands: Mapping[str, ast.Expr]
    """What a failure shows the values of, each as it was written."""
    doubts: list[Doubt]
    """Those that only the run can settle."""


class GameNames:
    def __init__(self, game: Game, kit: Format, files: Files) -> None:
        self.game, self._kit, self._files = game, kit, files
        self.scope = Scope.of(game, load_manifest(game.kit, files))

    def doubt(self, collection: str, name: str) -> Doubt | None:
        """`collection` is `vars` or `items`."""
        known = self._used[collection]
        if name in known:
            return None
        names = sorted(filter(None, known))
        if collection == "items":
            hint = (
                did_you_mean(name, names)
                if closest(name, names)
                else "name a kind of item that a pickup or a rule gives"
            )
            return Doubt(collection, name, f"nothing gives the item {quote(name)}", hint, None not in known)
        hint = did_you_mean(name, names, f"or set it in a rule, with set_var({quote(name)}, ...)")
        if owner := next((kind for kind, own in self.scope.variables.items() if name in own), None):
            hint = f"for an entity's own, write {owner}.vars.{name}"
        return Doubt(collection, name, f"the game has no variable {quote(name)}", hint, None not in known)

    @cached_property
    def _used(self) -> dict[str, set[str | None]]:
        """The names that the game uses. None stands for one that is worked out in play."""
        game = self.game
        placed = (placement.components for level in game.levels for placement in level.placements)
        defined = (entity.components for entity in game.entities.values())
        components = (pair for each in (*defined, *placed) for pair in each.items())
        # Any parameter of free text may be the kind of item that its component gives.
        texts = {
            value
            for component, values in components
            for name, value in values.items()
            for parameter in [self.scope.manifest[component].parameters[name]]
            if parameter.type == "String" and not (parameter.refers or parameter.choices)
        }
        used: dict[str, set[str | None]] = {"vars": {*self._kit.variables}, "items": {*texts}}
        rules = [*game.rules, *(rule for level in game.levels for rule in level.rules)]
        for node in (node for rule in parse_rules(rules, game, self.scope.manifest) for node in rule.nodes()):
            match node:
                case ast.Var(name):
                    used["vars"].add(name)
                case ast.Builtin("set_var" | "add_var" | "add_item" as action, (named, *_)):
                    values = possible_values(named, game)
                    used["items" if action == "add_item" else "vars"] |= (
                        {None} if values is None else {*map(text, values)}
                    )
                case ast.Item(named) | ast.SetParameter(value=named):
                    used["items"] |= {each for each in possible_values(named, game) or () if isinstance(each, str)}
        scripts = Scripts(game, self._files)
        for collection, calls in _CALLS.items():
            given = scripts.names_given_to(calls)
            used[collection] |= {None, *scripts.texts} if given is None else given
        return used


class _Parser(Parser):
    """Notes where each operand was written."""

    def __init__(self, source: str, scope: Scope) -> None:
        super().__init__(source, scope)
        self.operands: list[tuple[int, str, ast.Expr]] = []

    def _signed(self) -> ast.Expr:
        start, is_bracketed = self.peek().start, self.sees("(")
        node = super()._signed()
        if not is_bracketed:
            self.operands.append((start, self.source[start : self.peek().start].strip(), node))
        return node

    def _value(self, tokens: list[Token]) -> ast.Expr:
        """Alone and in lower case, the two words come before an entity named Phase or Tick."""
        first, words = tokens[0], [*STATE, *_OF_A_RUN]
        if len(tokens) > 1:
            return super()._value(tokens)
        if first.text in _OF_A_RUN or (match(first.text, _OF_A_RUN) and not self.names.is_own(first.text)):
            return ast.State(self.names.pick(first, _OF_A_RUN, ""))
        try:
            return super()._value(tokens)
        except RuleError as failure:
            if meant := match(first.text, [*_PHASES, *self.scope.defined["level"]]):
                hint = f"text goes in quotes, as in {'phase' if meant in _PHASES else 'level'} == {quote(meant)}"
            elif failure.message.startswith("there is no value"):
                otherwise = f"a variable is vars.{first.text}, an item is items.{first.text}, and text goes in quotes"
                hint = did_you_mean(first.text, [*words, *self.scope.entities], otherwise)
            else:
                raise
            raise RuleError(failure.offset, failure.message, hint) from None

    def _call(self, tokens: list[Token]) -> ast.Expr:
        if (name := match(tokens[0].text, FUNCTIONS)) and FUNCTIONS[name].draws:
            raise RuleError(tokens[0].start, f"{name}() has no place in a check", "give the number itself, or a range")
        return super()._call(tokens)


def read_expectation(source: str, tick: int | None, path: Path, names: GameNames, report: Report) -> Expectation | None:
    try:
        parser = _Parser(composed(source), names.scope)
        parsed = read_condition(parser)
    except RuleError as failure:
        hint = "compare with ==" if failure.message.startswith("'='") else failure.hint
        report.error(CODE, path, failure.message, hint, offset=failure.offset)
        return None
    operands = sorted(parser.operands, key=lambda each: each[0])
    doubts = []
    for start, _, node in operands:
        if doubt := _doubt(node, names):
            if doubt.is_sure:
                report.error(CODE, path, doubt.message, doubt.hint, offset=start)
            doubts.append(doubt)
    for message, hint in _foregone(parsed, path, names):
        report.error(CODE, path, message, hint)
    if not report.failed(path) and is_constant(parsed) and truth(evaluate(parsed, World())):
        report.warning("W_NO_EFFECT", path, "this is true whatever happens", "compare something of the game's")
    shown = {written: node for _, written, node in operands if not isinstance(node, _OPERATIONS)}
    return Expectation(" ".join(source.split()), tick, spell(path), parsed, shown, doubts)


def _doubt(node: ast.Expr, names: GameNames) -> Doubt | None:
    match node:
        case ast.Var(name):
            return names.doubt("vars", name)
        case ast.Item(ast.Constant(kind)):
            return names.doubt("items", text(kind))
    return None


def _foregone(parsed: ast.Expr, path: Path, names: GameNames) -> Iterator[tuple[str, str]]:
    """What comes out the same whatever happens: with `!=`, a misspelt level or phase would pass for ever."""
    nodes, warnings = list(ast.walk(parsed)), Report()
    check_comparisons(names.game, None, [(path, node) for node in nodes], names.scope.manifest, warnings)
    yield from ((each.diagnostic.message, each.diagnostic.hint) for each in warnings.findings)
    tested = [parsed]
    for node in nodes:
        is_with_number = isinstance(node, ast.Comparison) and any(
            isinstance(each, ast.Constant) and not isinstance(each.value, str) for each in node.operands
        )
        tested += ast.children(node) if is_with_number or isinstance(node, ast.Logic | ast.Unary) else ()
    for name in (node.name for node in tested if isinstance(node, ast.EntityRef)):
        yield f"{name} alone is only a name, which is there even if no {name} is", f"write count({quote(name)})"
    for operands in (node.operands for node in nodes if isinstance(node, ast.Comparison)):
        for value in (each.value for each in operands if isinstance(each, ast.Constant)):
            if ast.State("phase") in operands and value not in _PHASES:
                yield f"the phase is never {quote(text(value))} in a check", did_you_mean(text(value), _PHASES)
            elif ast.State("level") in operands and not isinstance(value, str):
                yield "level is a name, not a number", f"write it as in level == {quote(names.game.levels[-1].name)}"
