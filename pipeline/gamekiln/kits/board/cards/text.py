"""Writes what a card, a status, a relic, a potion, a move or an option does, from its effects."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gamekiln.graph.model import Game
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.evaluate import World, evaluate, is_constant
from gamekiln.graph.rules.values import number, text
from gamekiln.kits.board.cards.columns import COLUMNS, MODIFIERS, TYPES, title_of
from gamekiln.kits.board.cards.effects import ACTIONS, SIGNALS, TABLE_OF, Cell, Effects, draws

_FLAGS = ("unplayable", "innate", "retain", "ethereal", "exhaust")
_COMPARED = {"==": "equal", "!=": "unequal", "<": "below", "<=": "at_most", ">": "above", ">=": "at_least"}
_OF_THE_DECK = ("choose_card", "upgrade_card", "remove_card")
_OPPOSITE = {"apply": "take", "gain": "lose"} | {f"gain_{x}": f"lose_{x}" for x in ("energy", "gold", "max_health")}


class Live(NamedTuple):
    """A number that play works out: as `damage` to someone, as their `block`, or as it is."""

    value: ast.Expr
    kind: str = ""
    whom: str = "self"
    after: int = 0
    """How many actions of its list happen first, and may change it."""


class Part(NamedTuple):
    text: str
    tone: str = "plain"
    live: Live | None = None


Parts = list[Part]


def plain(parts: Iterable[Part]) -> str:
    return "".join(part.text for part in parts)


def _joined(pieces: Iterable[Parts], between: str) -> Parts:
    return [part for at, piece in enumerate(pieces) for part in [Part(between)] * bool(at) + piece]


class Writer:
    def __init__(self, game: Game, effects: Effects) -> None:
        self.game, self.effects, self.row = game, effects, effects.row
        self.is_heros = effects.table not in ("statuses", "moves", "enemies")

    def write(self, column: str = "do") -> Parts:
        """`column` is the list of actions that it has at the moment."""
        effects, row, sentences = self.effects, self.row, []
        clauses = self._clauses(effects.actions.get(column, ()))
        condition = self._condition(effects.values["if"]) if "if" in effects.values else None
        if row.get("on") and clauses:
            when, then = self._say(f"on_{row['on']}"), _joined(clauses, self._word("then"))
            clauses = [
                self._say("trigger_if" if condition else "trigger", when=when, condition=condition, effects=then)
            ]
        elif condition and effects.table == "cards":
            sentences.append(self._say("only_if", condition=condition))
        sentences += [self._modifier(each, effects.values[each]) for each in MODIFIERS if each in effects.values]
        sentences += clauses
        # The numbers of the moment are not those of the turn's end.
        if held := [[x._replace(live=None) for x in each] for each in self._clauses(effects.actions.get("held", ()))]:
            sentences.append(self._say("held", effects=_joined(held, self._word("then"))))
        sentences += [
            self._say(flag) for flag in ("keeps_block", "once") if flag in COLUMNS[effects.table] and row[flag]
        ]
        sentences += [self._say(f"fades_{row['fades']}")] if row.get("fades") not in (None, "never") else []
        if effects.table == "cards":
            sentences += [[Part(self._word(f"is_{flag}"), "keyword")] for flag in _FLAGS if row[flag]]
        return _merged(_joined(([*_capital(each), Part(self._word("stop"))] for each in sentences), " "))

    def _word(self, key: str) -> str:
        return self.game.words[f"text_{key}"]

    def _say(self, key: str, **pieces: Parts | None) -> Parts:
        split = enumerate(re.split(r"\{(\w+)\}", self._word(key)))
        return [part for at, each in split if each for part in (pieces.get(each) or [] if at % 2 else [Part(each)])]

    def _clauses(self, actions: Sequence[ast.Builtin], first: int = 0) -> list[Parts]:
        now: list[Parts] = []
        later: list[Parts] = []
        for at, action in enumerate(actions[first:], first):
            if action.name == "when":
                if rest := self._clauses(actions, at + 1):
                    now.append(self._when(action.arguments[0], _joined(rest, self._word("then"))))
                break
            # The player chooses these cards once all the rest is done.
            if action.name not in SIGNALS or action.name == "add_score":
                (later if action.name in ("discard", "exhaust") else now).append(self._action(action, at))
        return now + later

    def _when(self, condition: ast.Expr, effects: Parts) -> Parts:
        match condition:
            case ast.Comparison((ast.Call("randf"), odds), ("<" | "<=",)) if (known := self._known(odds)) is not None:
                return self._say("chance", n=[Part(text(known * 100), "number")], effects=effects)
        return self._say("when", condition=self._condition(condition), effects=effects)

    def _action(self, action: ast.Builtin, at: int) -> Parts:
        key, slots = action.name, ACTIONS[action.name].slots
        given = {slot.name: value for slot, value in zip(slots, action.arguments, strict=False)}
        whom = text(evaluate(given["whom"], World())) if "whom" in given else "self"
        whom = "self" if self.is_heros and whom == "player" else whom
        # To the player who reads an enemy's move, "all enemies" would be the wrong side.
        is_at_hero = self.effects.table in ("moves", "enemies") and whom in ("target", "enemies", "random_enemy")
        whom = "target" if is_at_hero else whom
        if key == "apply" and whom == "self":
            key = "gain"
        if key in _OPPOSITE and (positive := self._negated(given["n"])):
            key, given["n"] = _OPPOSITE[key], positive
        if whom != "self" and key in ("block", "clear", "heal", "lose_health"):
            key += "_other"
        named = self._say("whom_attacker" if (whom, self.row.get("on")) == ("target", "attacked") else f"whom_{whom}")
        named = self._say("whom_player") if is_at_hero else named
        is_understood = whom == "target" and action.name != "block" and self.row.get("on") != "attacked"
        pieces = {"whom": named, "to": [] if is_understood else self._say("to", whom=named)}
        notes: Parts = []
        for name, value in given.items():
            if name in ("n", "times"):
                kind = {"damage": "damage", "hits": "damage", "block": "block"}.get(action.name, "") * (name == "n")
                pieces[name] = self._amount(Live(value, kind, whom, at), notes)
            elif name in TABLE_OF:
                pieces[name] = self._say(f"any_{name}") if value == ast.Constant("") else self._named(name, value)
            elif name == "pile":
                pieces[name] = self._say(f"pile_{evaluate(value, World())}")
        if "n" in given:
            pieces["cards"] = self._say("one_card" if self._known(given["n"]) == 1 else "cards", n=pieces["n"])
        said = self._say(key, **pieces) + notes
        waits = key in _OF_THE_DECK and Cell(self.effects.table, self.effects.at, self.row, "do").is_in_fight
        return self._say("after_fight", effects=said) if waits else said

    def _known(self, value: ast.Expr) -> float | None:
        """If it is the same whenever it is worked out. A cell of a row that is named outright is."""
        nodes = list(ast.walk(value))
        pure = (ast.Constant, ast.Unary, ast.Arithmetic, ast.Cell)
        if is_constant(value) or all(isinstance(node, pure) for node in nodes):
            return number(evaluate(value, World(tables=self.game.tables)))
        return None

    def _negated(self, value: ast.Expr) -> ast.Expr | None:
        if (known := self._known(value)) is not None:
            return ast.Constant(-(known // 1)) if known < 0 else None
        return value.operand if isinstance(value, ast.Unary) and value.operator == "-" else None

    def _amount(self, live: Live, notes: Parts) -> Parts:
        """What it is made of goes into `notes`, where a number alone would not tell."""
        value = live.value
        if (known := self._known(value)) is not None:
            return [Part(text(float(known // 1)), "number", live if live.kind else None)]
        if draws(value):
            return [Part(plain(self._value(value)), "number")]
        if value not in (ast.Call("stacks", ()), ast.Call("spent", ())):
            notes += self._say("that_is", value=self._value(value))
        is_foreseen = not any(isinstance(x, ast.Call) and x.function.startswith("event_") for x in ast.walk(value))
        return [Part(self._word("unknown"), "number", live if is_foreseen else None)]

    def _named(self, kind: str, value: ast.Expr) -> Parts:
        match value:
            case ast.Constant(name):
                rows = (row for row in self.game.tables[TABLE_OF[kind]].rows if row["name"] == name)
                return [Part(title_of(next(rows, {"name": text(name)})), "keyword")]
            case ast.Call("pick", options) if len(options) > 1:
                return _joined((self._named(kind, each) for each in options), self._word("or"))
            case ast.Cell(row=ast.Constant(), index=None):
                return self._named(kind, ast.Constant(text(evaluate(value, World(tables=self.game.tables)))))
        return self._value(value)

    def _modifier(self, column: str, value: ast.Expr) -> Parts:
        notes: Parts = []
        match value:
            case ast.Arithmetic((ast.Call("amount"), by), ("+" | "-" as sign,)) if known := self._known(by):
                is_more = (known > 0) == (sign == "+")
                change = self._say("more" if is_more else "less", n=[Part(text(abs(known)), "number")])
            case ast.Arithmetic((ast.Call("amount"), by), ("+" | "-" as sign,)):
                change = self._say("more" if sign == "+" else "less", n=self._amount(Live(by), notes))
            case ast.Arithmetic((ast.Call("amount"), by), ("*" | "/" as sign,)) if known := self._known(by):
                share = (known if sign == "*" else 1 / known) - 1
                change = self._say("more" if share > 0 else "less", n=[Part(text(abs(share) * 100) + "%", "number")])
            case _ if (known := self._known(value)) is not None:
                change = [Part(text(known), "number")]
            case _:
                change, notes = [Part(self._word("unknown"), "number")], self._say("that_is", value=self._value(value))
        return self._say(column, change=change) + notes

    def _whose(self, fighter: ast.Expr) -> str:
        whose = text(evaluate(fighter, World()))
        if self.is_heros:
            return "self" if whose == "player" else whose
        return "owner" if whose == "self" else whose

    def _what(self, call: ast.Call) -> Parts:
        name = call.arguments[1]
        return (
            self._named("status", name) if call.function == "status" else self._say(f"value_{evaluate(name, World())}")
        )

    def _condition(self, node: ast.Expr) -> Parts:
        zero = ast.Constant(0.0)
        match node:
            case ast.Logic(operator, operands):
                pieces = (_bracketed(self._condition(each), isinstance(each, ast.Logic)) for each in operands)
                return _joined(pieces, self._word(operator))
            case ast.Call("status" | "figure", (fighter, _)):
                return self._say(f"has_{self._whose(fighter)}", what=self._what(node))
            case ast.Unary("not", ast.Call("status" | "figure", (fighter, _)) as read):
                return self._say(f"has_{self._whose(fighter)}", what=self._say("none", what=self._what(read)))
            case ast.Unary("not", operand):
                return self._say("not", what=_bracketed(self._condition(operand), True))
            case ast.Comparison((ast.Call("status" | "figure") as read, right), (">" | "==" as sign,)) if right == zero:
                return self._condition(read if sign == ">" else ast.Unary("not", read))
            case ast.Comparison((ast.Arithmetic((left, by), ("%",)), right), ("==",)) if right == zero:
                return self._say("multiple", left=self._value(left), right=self._value(by))
            case ast.Comparison((ast.Call("event_name") as left, ast.Constant() as right), (sign,)):
                return self._say(_COMPARED[sign], left=self._value(left), right=self._named("card", right))
            case ast.Comparison((ast.Call("event_type") as left, ast.Constant(kind)), (sign,)) if kind in TYPES:
                return self._say(_COMPARED[sign], left=self._value(left), right=self._say(f"type_{kind}"))
            case ast.Comparison(operands, operators):
                links = zip(operators, pairwise(map(self._value, operands)), strict=True)
                said = (self._say(_COMPARED[sign], left=left, right=right) for sign, (left, right) in links)
                return _joined(said, self._word("and"))
        return self._say("unequal", left=self._value(node), right=[Part("0")])

    def _value(self, node: ast.Expr) -> Parts:
        match node:
            case ast.Constant(value):
                return [Part(text(value))]
            case ast.Call("status" | "figure", (fighter, _)):
                return self._say(f"of_{self._whose(fighter)}", what=self._what(node))
            case ast.Call("randf"):
                return self._say("random")
            case ast.Call("randi", (low, high)):
                return self._say("range", low=self._value(low), high=self._value(high))
            case ast.Call("pick", options):
                return _joined(map(self._value, options), self._word("or"))
            case ast.Call("min" | "max" as name, values):
                return self._say(name, values=_joined(map(self._value, values), self._word("and")))
            case ast.Call("len") | ast.Cell() if not any(isinstance(x, ast.Call) and x != node for x in ast.walk(node)):
                return [Part(text(evaluate(node, World(tables=self.game.tables))))]
            case ast.Call(name, ()):
                return self._say(f"value_{name}")
            case ast.Call("floor" | "str", (inner,)):
                return self._value(inner)
            case ast.Call(name, (inner,)):
                return [Part(name), *_bracketed(self._value(inner), True)]
            case ast.Cell(table=table) | ast.Listed(table=table):
                return self._say("one_of", table=[Part(table)])
            case ast.Unary("-", operand):
                return [Part("-"), *_bracketed(self._value(operand), isinstance(operand, ast.Arithmetic))]
            case ast.Arithmetic(operands, operators):
                binds = operators[0] in "*/%"
                first, *rest = (_bracketed(self._value(each), _is_loose(each, binds)) for each in operands)
                signs = (Part(f" {sign.replace('*', 'x')} ") for sign in operators)
                return first + [part for sign, each in zip(signs, rest, strict=True) for part in (sign, *each)]
        return _bracketed(self._condition(node), True)


def _is_loose(operand: ast.Expr, in_product: bool) -> bool:
    return isinstance(operand, ast.Arithmetic) and (in_product or operand.operators[0] in "+-")


def _bracketed(parts: Parts, needs: bool) -> Parts:
    return [Part("("), *parts, Part(")")] if needs else parts


def _capital(parts: Parts) -> Parts:
    return [first._replace(text=first.text[:1].upper() + first.text[1:]) for first in parts[:1]] + parts[1:]


def _merged(parts: Parts) -> Parts:
    merged: Parts = []
    for part in parts:
        if merged and part.tone == merged[-1].tone == "plain":
            part = Part(merged.pop().text + part.text)
        merged.append(part)
    return merged


def texts(game: Game, effects: Effects) -> dict[str, Parts]:
    """By the name of the row, and of a card's upgraded form, which ends in +."""
    writer, name = Writer(game, effects), effects.row["name"]
    found = {name: writer.write("start" if effects.table == "enemies" else "do")}
    if effects.table == "cards" and (effects.row["upgraded"] or effects.row["upgraded_cost"] >= 0):
        found[f"{name}+"] = writer.write("upgraded" if effects.row["upgraded"] else "do")
    return found
