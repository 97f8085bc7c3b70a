"""A recursive-descent parser for expressions and argument lists."""

from collections.abc import Callable, Collection

from gamekiln.graph import limits
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.evaluate import World, evaluate, is_constant
from gamekiln.graph.rules.scope import AlreadyReported, MemberKind, Names, Scope
from gamekiln.graph.rules.tokens import RuleError, Token, tokenize
from gamekiln.graph.rules.values import LARGEST, text
from gamekiln.graph.rules.vocabulary import CONSTANTS, FUNCTIONS, STATE, Signature, Slot
from gamekiln.graph.suggest import did_you_mean, match, quote

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Parser:
    def __init__(self, source: str, scope: Scope) -> None:
        self.source = source
        self.scope = scope
        self.names = Names(scope)
        self.clamped: list[RuleError] = []
        self._tokens = tokenize(source, scope.entities)
        self._at = 0
        self._depth = 0

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)]

    def take(self) -> Token:
        self._at += 1
        return self.peek(-1)

    def sees(self, *symbols: str, ahead: int = 0) -> bool:
        return self.peek(ahead).kind == "symbol" and self.peek(ahead).text in symbols

    def accept(self, *symbols: str) -> str | None:
        return self.take().text if self.sees(*symbols) else None

    def unexpected(self, wanted: str, hint: str) -> RuleError:
        token = self.peek()
        found = "the end" if token.kind == "end" else quote(token.text)
        return RuleError(token.start, f"expected {wanted}, found {found}", hint)

    def finish(self, hint: str) -> None:
        if self.peek().kind != "end":
            raise self.unexpected("nothing more", hint)

    def respelled(self) -> str:
        """The source with each name spelled as it is defined."""
        source = self.source
        for token, name in sorted(self.names.respelled.items(), key=lambda item: -item[0].start):
            start = token.start + (token.kind == "string")
            if source.startswith(token.text, start):
                source = source[:start] + name + source[start + len(token.text) :]
        return source.strip()

    def dotted(self, wanted: str, hint: str) -> list[Token]:
        tokens: list[Token] = []
        while not tokens or self.accept("."):
            if self.peek().kind != "name":
                raise self.unexpected(wanted, hint)
            tokens.append(self.take())
        return tokens

    def expression(self) -> ast.Expr:
        return self._nested(lambda: self._logic("or", lambda: self._logic("and", self._negation)))

    def _nested(self, parse: Callable[[], ast.Expr]) -> ast.Expr:
        self._depth += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            message = f"this expression is nested more than {limits.EXPRESSION_DEPTH} deep"
            raise RuleError(self.peek().start, message, "simplify it, or keep parts of it in vars")
        parsed = parse()
        self._depth -= 1
        return parsed

    def _logic(self, operator: str, operand: Callable[[], ast.Expr]) -> ast.Expr:
        operands = [operand()]
        while self.accept(operator):
            operands.append(operand())
        return ast.Logic(operator, tuple(operands)) if len(operands) > 1 else operands[0]

    def _negation(self) -> ast.Expr:
        if self.accept("not"):
            return ast.Unary("not", self._nested(self._negation))
        return self._chain(ast.Comparison, _COMPARISONS, self._sum)

    def _sum(self) -> ast.Expr:
        return self._chain(ast.Arithmetic, ("+", "-"), self._product)

    def _product(self) -> ast.Expr:
        return self._chain(ast.Arithmetic, ("*", "/", "%"), self._signed)

    def _chain(
        self, node: type[ast.Arithmetic | ast.Comparison], symbols: tuple[str, ...], operand: Callable[[], ast.Expr]
    ) -> ast.Expr:
        operands, operators = [operand()], []
        while operator := self.accept(*symbols):
            operators.append(operator)
            operands.append(operand())
        return node(tuple(operands), tuple(operators)) if operators else operands[0]

    def _signed(self) -> ast.Expr:
        self.accept("+")
        if self.accept("-"):
            return ast.Unary("-", self._nested(self._signed))
        if self.accept("("):
            inner = self.expression()
            if not self.accept(")"):
                raise self.unexpected("')'", "close the bracket")
            return inner
        token = self.peek()
        if token.kind == "string":
            return ast.Constant(self.take().text)
        if token.kind == "number":
            if float(token.text) > LARGEST:
                raise RuleError(token.start, f"{quote(token.text)} is too large", f"use a number up to {LARGEST:g}")
            return ast.Constant(float(self.take().text))
        tokens = self.dotted("a value", "write a number, a 'text', or a name such as score or vars.keys")
        return self._call(tokens) if self.sees("(") else self._value(tokens)

    def _call(self, tokens: list[Token]) -> ast.Expr:
        if len(tokens) > 1:
            hint = "methods are actions; read a property here, as in self.COMPONENT.PROPERTY"
            raise RuleError(tokens[-1].start, f"{tokens[-1].text}() cannot be used as a value", hint)
        name = self.names.pick(tokens[0], FUNCTIONS, "there is no function")
        arguments = self.arguments(name, FUNCTIONS[name])
        if name == "count" and isinstance(arguments[0], ast.Constant):
            return ast.Count(str(arguments[0].value))
        return ast.Call(name, arguments)

    def _value(self, tokens: list[Token]) -> ast.Expr:
        first = tokens[0]
        if len(tokens) == 1 and first.text not in self.scope.entities and match(first.text, [*STATE, *CONSTANTS]):
            name = self.names.pick(first, [*STATE, *CONSTANTS], "there is no value")
            return ast.State(name) if name in STATE else ast.Constant(CONSTANTS[name])
        if first.text.lower() == "vars" and first.text not in self.scope.entities:
            if len(tokens) != 2:
                raise RuleError(first.start, "a variable is written vars.NAME", "for example vars.keys")
            self.names.pick(first, ["vars"], "there is no value")
            return ast.Var(tokens[1].text)
        if len(tokens) == 1 and not match(first.text, ["self", "event", *self.scope.entities]):
            hint = did_you_mean(first.text, STATE, f"a variable is vars.{first.text}, and text goes in quotes")
            raise RuleError(first.start, f"there is no value {quote(first.text)}", hint)
        return self._property(tokens, "property")

    def _property(self, tokens: list[Token], kind: MemberKind) -> ast.Expr:
        target, entity, rest = self.target(tokens)
        if not rest:
            return target
        spec, name = self.names.member(entity, rest, kind)
        return ast.Property(target, spec.name, name)

    def target(self, tokens: list[Token]) -> tuple[ast.Target, str | None, list[Token]]:
        """Whom a dotted name starts with, that one's entity when it is known, and the rest of the name."""
        head = self.names.pick(tokens[0], [*self.scope.entities, "self", "event"], "there is no entity")
        if head in self.scope.entities:
            return ast.EntityRef(head), head, tokens[1:]
        event = self.scope.event
        if event is None:
            raise AlreadyReported
        if head == "self":
            if event.source != "entity":
                raise RuleError(tokens[0].start, "this event comes from no entity, so there is no self", "name one")
            return ast.Emitter(), event.entity, tokens[1:]
        if len(tokens) < 2:
            raise RuleError(tokens[0].start, "an event's value is written event.NAME", "add the value's name")
        otherwise = "" if event.arguments else "it carries no values"
        name = self.names.pick(tokens[1], event.arguments, f"the event {event.signal} has no value", otherwise)
        return ast.EventArgument(name, event.arguments.index(name)), None, tokens[2:]

    def arguments(self, name: str, signature: Signature) -> tuple[ast.Expr, ...]:
        usage = f"write {signature.usage(name)}"
        slots = signature.slots
        if not self.accept("("):
            raise self.unexpected("'('", usage)
        found: list[ast.Expr] = []
        while not self.sees(")"):
            if self.peek().kind == "end":
                raise self.unexpected("')'", usage)
            if len(found) >= len(slots) and not signature.repeats:
                raise RuleError(self.peek().start, f"{name} is given too many arguments", usage)
            found.append(self._argument(slots[min(len(found), len(slots) - 1)]))
            if not self.accept(",") and not self.sees(")"):
                raise self.unexpected("',' or ')'", usage)
        if len(found) < sum(not slot.optional for slot in slots):
            raise RuleError(self.peek().start, f"{name} is missing its argument `{slots[len(found)].name}`", usage)
        self.take()
        return tuple(found)

    def _argument(self, slot: Slot) -> ast.Expr:
        token = self.peek()
        alone = token.kind in ("string", "name") and self.sees(",", ")", ahead=1)
        if slot.kind == "parameter":
            hint = "write Entity.Component.parameter"
            found = self._property(self.dotted("a parameter", hint), "parameter")
            if not isinstance(found, ast.Property):
                raise RuleError(token.start, "this names no parameter", hint)
            return found
        if slot.kind == "target":
            tokens = [self.take()] if alone else self.dotted("an entity", "write self, event.NAME or an entity's name")
            target, _, rest = self.target(tokens)
            if rest:
                raise RuleError(rest[0].start, "only a whole entity can stand here", "remove this part of the name")
            return target
        if slot.kind in ("entity", "level", "timer") and not alone:
            raise RuleError(token.start, f"expected the name of the {slot.kind}", "write the name in quotes")
        if alone and slot.kind in ("entity", "level", "sound"):
            return ast.Constant(self._defined_name(self.take(), slot.kind))
        if alone and slot.kind in ("timer", "variable"):
            if slot.kind == "timer" and not token.text.isidentifier():
                raise RuleError(token.start, f"{quote(token.text)} cannot name a timer", "use letters, digits and _")
            return ast.Constant(self.take().text)
        value = self.expression()
        check_constant(value, slot._replace(range=None) if slot.clamps else slot, token.start)
        try:
            check_constant(value, slot, token.start)
        except RuleError as outside:
            self.clamped.append(outside)
        return value

    def _defined_name(self, token: Token, kind: str) -> str:
        choices: dict[str, Collection[str]] = {
            "entity": self.scope.entities,
            "level": self.scope.levels,
            "sound": self.scope.sounds,
        }
        otherwise = 'or define it under "sounds"' if kind == "sound" else ""
        return self.names.pick(token, choices[kind], f"there is no {kind}", otherwise)


def check_constant(value: ast.Expr, slot: Slot, offset: int) -> None:
    """A value that is known now must suit its place. Others are converted when the rule runs."""
    if slot.kind != "number" or not is_constant(value):
        return
    known = evaluate(value, World())
    if not isinstance(known, float):
        raise RuleError(offset, f"`{slot.name}` must be a number", "write a number, without quotes")
    if slot.range and not slot.range[0] <= known <= slot.range[1]:
        hint = f"use a number from {slot.range[0]:g} to {slot.range[1]:g}"
        raise RuleError(offset, f"{text(known)} is out of range for `{slot.name}`", hint)
