"""A recursive-descent parser for expressions and argument lists."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TypeVar

from gamekiln.graph import limits
from gamekiln.graph.controls import POINTER
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.evaluate import World, evaluate, is_constant
from gamekiln.graph.rules.scope import AlreadyReported, MemberKind, Names, Scope
from gamekiln.graph.rules.tables import Step, read_table
from gamekiln.graph.rules.tokens import RuleError, Token, tokenize
from gamekiln.graph.rules.values import LARGEST, text
from gamekiln.graph.rules.vocabulary import (
    ABILITIES,
    COLLECTIONS,
    CONSTANTS,
    COORDINATES,
    FIRST_WORDS,
    FUNCTIONS,
    POINTER_PARTS,
    SPACE_COORDINATES,
    STATE,
    Ability,
    Signature,
    Slot,
)
from gamekiln.graph.suggest import closest, did_you_mean, listing, match, quote

T = TypeVar("T")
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
        self._lists: list[Token] = []
        """Where a table or a list stands that no `len` or `pick` has taken."""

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
        if self._lists:
            hint = "read one value, as in tables.NAME[0].COLUMN or LIST[0], or put it in len() or pick()"
            raise RuleError(self._lists[0].start, "a table or a list is not a value", hint)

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
        self.require(FUNCTIONS[name].needs, tokens[0])
        if FUNCTIONS[name].draws and self.scope.only_shown:
            hint = "have a rule put the number in a variable, and show that"
            raise RuleError(tokens[0].start, f"{name}() would draw a new number whenever this is shown", hint)
        arguments = self.arguments(name, FUNCTIONS[name])
        if name == "count" and isinstance(arguments[0], ast.Constant):
            return ast.Count(str(arguments[0].value))
        if name in ("pick", "len") and len(arguments) == 1:
            if isinstance(arguments[0], ast.Listed):
                self._lists.pop()
            else:
                hint = f"write {name}(tables.NAME), or give it a cell that is a list" + ", or several values" * (
                    name == "pick"
                )
                raise RuleError(tokens[0].start, f"{name} needs a table or a list", hint)
        return ast.Call(name, arguments)

    def require(self, ability: Ability | None, token: Token) -> None:
        if ability and ability not in self.scope.abilities:
            message = f"{token.text} cannot be used here: in this genre, {ABILITIES[ability]}"
            raise RuleError(token.start, message, "remove it, or choose another genre")

    def either(self, first: Token, words: Collection[str], own: Callable[[], T], word: Callable[[str], T]) -> T:
        """Reads a name as one of the graph's `own`, or as a `word` of the language.

        Where it is both, a word that the first release lacked counts only if the other reading makes no sense.
        """
        found = match(first.text, words)
        if found is None or (found in FIRST_WORDS and first.text in self.scope.entities):
            return own()
        if found in FIRST_WORDS or not self.names.is_own(first.text):
            return word(self.names.pick(first, words, ""))
        at, respelled = self._at, dict(self.names.respelled)
        try:
            return own()
        except RuleError as failure:
            self._at, self.names.respelled = at, respelled
            if first.text == found:
                with suppress(RuleError):
                    return word(found)
            raise failure from None

    def _value(self, tokens: list[Token]) -> ast.Expr:
        first = tokens[0]
        if self.scope.row and first.text == "row":
            table, row = self.scope.row
            self.names.respelled[first] = f"tables.{table}[{row}]"
            return self._table(tokens, Step(first._replace(text=table)), Step(first, ast.Constant(float(row))))
        words = [*STATE, *CONSTANTS] if len(tokens) == 1 else []
        # `vars` has never been found with a _ in it, as other words are.
        words += [word for word in COLLECTIONS if word != "vars" or first.text.lower() == word]
        words += [POINTER] if len(tokens) > 1 else []
        if self.sees("[") and match(first.text, ["items"]) and len(tokens) == 1:
            return self._word("items", tokens)
        return self.either(first, words, lambda: self._own(tokens), lambda word: self._word(word, tokens))

    def _word(self, word: str, tokens: list[Token]) -> ast.Expr:
        if word == POINTER:
            if len(tokens) > 2:
                raise RuleError(tokens[2].start, "this name has too many parts", "in a click's rule, use event.entity")
            return ast.Call(POINTER, (ast.Constant(self.names.pick(tokens[1], POINTER_PARTS, "the pointer has no")),))
        if word == "tables":
            return self._table(tokens)
        if word == "items" and len(tokens) == 1 and self.sees("["):
            return ast.Item(self._index())
        if word not in COLLECTIONS:
            return ast.State(word) if word in STATE else ast.Constant(CONSTANTS[word])
        if len(tokens) != 2:
            what = "a variable is written vars.NAME" if word == "vars" else "an item is written items.KIND"
            raise RuleError(tokens[0].start, what, "for example " + ("vars.keys" if word == "vars" else "items.key"))
        return ast.Var(tokens[1].text) if word == "vars" else ast.Item(ast.Constant(tokens[1].text))

    def _own(self, tokens: list[Token]) -> ast.Expr:
        first = tokens[0]
        is_known = match(first.text, ["self", "event"]) or self.names.is_own(first.text)
        if not is_known and self.scope.row and first.text in self.scope.tables[self.scope.row[0]].columns:
            raise RuleError(first.start, f"there is no value {quote(first.text)}", f"write row.{first.text}")
        if not is_known and match(first.text, self.scope.tables):
            raise RuleError(first.start, f"there is no value {quote(first.text)}", f"write tables.{first.text}")
        if (
            not is_known
            and len(tokens) == 2
            and closest(first.text, COLLECTIONS)
            and not closest(first.text, self.scope.entities)
        ):
            raise RuleError(
                first.start, f"there is no value {quote(first.text)}", did_you_mean(first.text, COLLECTIONS)
            )
        if not is_known and len(tokens) == 1:
            hint = did_you_mean(first.text, STATE, f"a variable is vars.{first.text}, and text goes in quotes")
            raise RuleError(first.start, f"there is no value {quote(first.text)}", hint)
        return self._property(tokens, "property")

    def _property(self, tokens: list[Token], kind: MemberKind) -> ast.Expr:
        target, entity, rest = self.target(tokens)
        if not rest:
            return target
        if kind == "property" and not self.names.has_member(entity, rest):
            axes: tuple[str, ...] = SPACE_COORDINATES if "depth" in self.scope.abilities else COORDINATES
            if "cells" in self.scope.abilities:  # A rule that was checked is read again with every ability.
                axes = (*dict.fromkeys((*axes, *COORDINATES)),)
            if len(rest) == 1 and match(rest[0].text, axes):
                self.require("position", rest[0])
                return ast.Coordinate(target, self.names.pick(rest[0], axes, ""))
            if len(rest) == 2 and match(rest[0].text, ["vars"]):
                self.require("vars", rest[0])
                self.names.pick(rest[0], ["vars"], "")
                return ast.EntityVar(target, self.names.variable(entity, rest[1]))
        spec, name = self.names.member(entity, rest, kind)
        return ast.Property(target, spec.name, name)

    def target(self, tokens: list[Token]) -> tuple[ast.Target, str | None, list[Token]]:
        """Whom a dotted name starts with, that one's entity or group when it is known, and the rest of the name."""
        head = self.names.head(tokens[0], ("self", "event"), "there is no entity")
        if head not in ("self", "event"):
            return ast.EntityRef(head), head, tokens[1:]
        event = self.scope.event
        if event is None:
            raise AlreadyReported
        if head == "self":
            if event.source != "entity":
                where = (
                    "the HUD and menus belong to" if self.scope.only_shown or event.menu else "this event comes from"
                )
                hint = "write event.by, or name an entity" if "by" in event.arguments else "name one"
                raise RuleError(tokens[0].start, f"{where} no entity, so there is no self", hint)
            return ast.Emitter(), event.entity, tokens[1:]
        if len(tokens) < 2:
            raise RuleError(tokens[0].start, "an event's value is written event.NAME", "add the value's name")
        otherwise = "" if event.arguments else "it carries no values"
        name = self.names.pick(tokens[1], event.arguments, f"the event {event.signal} has no value", otherwise)
        return ast.EventArgument(name, event.arguments.index(name)), None, tokens[2:]

    def _index(self) -> ast.Expr:
        self.take()
        index = self.expression()
        if not self.accept("]"):
            raise self.unexpected("']'", "close the bracket")
        return index

    def _table(self, tokens: list[Token], *implied: Step) -> ast.Expr:
        steps = [*implied, *map(Step, tokens[1:])]
        while self.sees("[", "."):
            if self.accept("."):
                steps += map(Step, self.dotted("a column", "write tables.NAME[ROW].COLUMN"))
            else:
                steps.append(Step(self.peek(1), self._index()))
        found = read_table(tokens[0], steps, self.names)
        if isinstance(found, ast.Listed):
            self._lists.append(tokens[0])
        return found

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
        if slot.kind == "parameter":
            hint = "write Entity.Component.parameter"
            found = self._property(self.dotted("a parameter", hint), "parameter")
            if not isinstance(found, ast.Property):
                raise RuleError(token.start, "this names no parameter", hint)
            return found
        if token.kind in ("string", "name") and self.sees(",", ")", ahead=1) and (name := self._name(slot.kind)):
            return name
        if slot.kind == "timer":
            raise RuleError(token.start, "expected the name of the timer", "write the name in quotes")
        value = self.expression()
        if slot.kind == "item" and isinstance(value, ast.Item):
            kind = text(value.kind.value) if isinstance(value.kind, ast.Constant) else "coin"
            raise RuleError(token.start, "this is how many are held, not a kind of item", f"write {quote(kind)}")
        if slot.kind in ("target", "group", *self.scope.defined) and not (slot.kind == "sound" and _was_sound(value)):
            check_name(value, slot.kind, self.scope, token.start)
        check_constant(value, slot._replace(range=None) if slot.clamps else slot, token.start)
        try:
            check_constant(value, slot, token.start)
        except RuleError as outside:
            self.clamped.append(outside)
        return value

    def _name(self, kind: str) -> ast.Expr | None:
        """The next token, which stands alone, if the place is one for a name."""
        token = self.peek()
        if kind == "target":
            return self.target([self.take()])[0]
        if kind == "group":
            return ast.Constant(self.names.head(self.take(), (), "there is no entity"))
        if kind in ("timer", "variable", "item"):
            if kind == "timer" and not token.text.isidentifier():
                raise RuleError(token.start, f"{quote(token.text)} cannot name a timer", "use letters, digits and _")
            return ast.Constant(self.take().text)
        choices = self.scope.defined.get(kind)
        if choices is None:
            return None
        if not match(token.text, choices):
            if token.kind == "name" and token.text in ("level", "self"):
                return None
            if kind == "entity" and (group := match(token.text, self.scope.groups)):
                hint = f"name a kind of entity: {listing(self.scope.groups[group])}"
                raise RuleError(token.start, f"{quote(group)} is a tag or a placement's name", hint)
        otherwise = f'or define it under "{kind}s"' if kind in ("sound", "action", "menu") else ""
        return ast.Constant(self.names.pick(self.take(), choices, f"there is no {kind}", otherwise))


def _was_sound(value: ast.Expr) -> bool:
    """The first release took any expression for a sound, and only a table or `pick` is newer than that."""
    return not isinstance(value, ast.Cell) and not (isinstance(value, ast.Call) and value.function == "pick")


def check_name(value: ast.Expr, kind: str, scope: Scope, offset: int) -> None:
    """A name that is worked out in play: as much as can be told of it now must be right."""
    what = "entity" if kind in ("target", "group") else kind
    known = scope.defined[kind] if what == kind else [*scope.entities, *scope.groups]
    if isinstance(value, ast.Call) and value.function == "pick":
        for option in value.arguments:
            check_name(option, kind, scope, offset)
    elif isinstance(value, ast.Cell | ast.Listed) and value.column:
        column = scope.tables[value.table].columns[value.column]
        if column.type not in (what, "text", "row", *["int"] * (what == "level")):
            message = f"{value.column} is a column of {column.type}, and this needs the name of {_a(what)}"
            raise RuleError(offset, message, f'use a column of the type "{what}"')
    elif isinstance(value, ast.Property) and what == "entity":
        spec = scope.manifest[value.component]
        if (spec.parameters | spec.readable)[value.name].type in ("int", "float", "bool"):
            raise RuleError(offset, "only a whole entity can stand here", "remove the last part of the name")
    elif isinstance(value, ast.EntityRef) or is_constant(value):
        name = text(evaluate(value, World()))
        if name not in known and (name or what == "level"):
            raise RuleError(offset, f"there is no {what} {quote(name)}", did_you_mean(name, known))


def _a(word: str) -> str:
    return f"{'an' if word[0] in 'aeiou' else 'a'} {word}"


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
