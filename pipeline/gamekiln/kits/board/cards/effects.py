"""The words that the rule language has in a deckbuilder's tables, and the reading of a row's effects."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from gamekiln.graph.model import Game
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.expressions import Parser
from gamekiln.graph.rules.parser import read_condition
from gamekiln.graph.rules.scope import AlreadyReported, Scope
from gamekiln.graph.rules.tokens import RuleError, Token
from gamekiln.graph.rules.vocabulary import ACTIONS as RULE_ACTIONS
from gamekiln.graph.rules.vocabulary import CONSTANTS, FUNCTIONS, Signature, Slot
from gamekiln.graph.suggest import did_you_mean, listing, match, quote
from gamekiln.kits.board.cards.columns import COLUMNS, MODIFIERS, MOST, MOST_CARDS, TYPES

T = TypeVar("T")

FIGHTERS = ("self", "target", "player")
WHOM = (*FIGHTERS, "enemies", "random_enemy", "allies")
PILES = ("hand", "draw", "discard", "deck")
FIGURES = ("health", "max_health", "block")
"""What can be read of a fighter, beside its statuses."""
VALUES = (
    "energy",
    "gold",
    "turn",
    "played",
    "hand",
    "draw_pile",
    "discard_pile",
    "exhausted",
    "deck",
    "enemy_count",
)
EVENT_VALUES: dict[str, tuple[str, ...]] = dict.fromkeys(("card_played", "card_exhausted"), ("type", "cost", "name"))
EVENT_VALUES |= dict.fromkeys(("attacking", "attacked", "hurt", "block_gained"), ("amount",))
WITH_OTHER = ("attacking", "attacked")
"""The triggers in which `target` is always the other one in the attack."""

_N, _SIGNED = Slot("n", "number", range=(0, MOST)), Slot("n", "number", range=(-MOST, MOST))
_WHOM, _STATUS = Slot("whom", "fighter", optional=True), Slot("status", "status")
_CARDS = Slot("n", "number", range=(0, MOST_CARDS))
_OF_A_FIGHT = {
    "damage": Signature("Deal damage to the target.", (_N, _WHOM)),
    "hits": Signature("Deal damage several times.", (Slot("times", "number", range=(0, 100)), _N, _WHOM)),
    "block": Signature("Gain block.", (_N, _WHOM)),
    "apply": Signature("Give the target stacks of a status.", (_STATUS, _SIGNED, _WHOM)),
    "gain": Signature("Gain stacks of a status.", (_STATUS, _SIGNED)),
    "clear": Signature("Lose every stack of a status.", (_STATUS, _WHOM)),
    "draw": Signature("Draw cards.", (_CARDS,)),
    "gain_energy": Signature("Gain energy.", (_SIGNED,)),
    "discard": Signature("The player discards cards from the hand.", (_CARDS,)),
    "exhaust": Signature("The player exhausts cards from the hand.", (_CARDS,)),
    "summon": Signature("Another enemy joins the fight.", (Slot("enemy", "enemy"),)),
}
SIGNALS = {name: RULE_ACTIONS[name] for name in ("sound", "message", "shake", "add_score")}
"""The rules' own actions that an effect may take. They change nothing in the run, so bots pass them over."""
ACTIONS = {
    **_OF_A_FIGHT,
    "heal": Signature("Regain health.", (_N, _WHOM)),
    "lose_health": Signature("Lose health, whatever the block.", (_N, _WHOM)),
    "add_card": Signature(
        "Add a card to a pile.", (Slot("card", "card"), Slot("pile", "pile", True), _CARDS._replace(optional=True))
    ),
    "gain_gold": Signature("Gain gold.", (_SIGNED,)),
    "gain_max_health": Signature("Raise the hero's most health.", (_SIGNED,)),
    "gain_relic": Signature("Gain a relic.", (Slot("relic", "relic", optional=True),)),
    "gain_potion": Signature("Gain a potion.", (Slot("potion", "potion", optional=True),)),
    "choose_card": Signature("The player may take one of three cards."),
    "upgrade_card": Signature("The player upgrades a card of the deck."),
    "remove_card": Signature("The player removes a card from the deck."),
    "fight": Signature("Start a fight.", (Slot("encounter", "encounter"),)),
    "when": Signature("Go on with the list only if this is true.", (Slot("condition"),)),
    **SIGNALS,
}
TABLE_OF = {
    "card": "cards",
    "status": "statuses",
    "relic": "relics",
    "potion": "potions",
    "enemy": "enemies",
    "encounter": "encounters",
}
_FUNCTIONS = ("randf", "randi", "pick", "len", "min", "max", "abs", "floor", "str")
_AT_TARGET = ("damage", "hits", "apply")
_AFTER_FIGHTS = ("fight_won", "rested", "picked_up")
ACTION_COLUMNS = ("do", "upgraded", "held", "start")


class Cell(NamedTuple):
    """Where an effect is written, which decides the words that it may use."""

    table: str
    at: int
    row: dict[str, Any]
    column: str

    @property
    def trigger(self) -> str:
        return "" if self.column in MODIFIERS else self.row.get("on") or ""

    @property
    def is_in_fight(self) -> bool:
        return self.table != "options" and self.trigger not in _AFTER_FIGHTS

    @property
    def is_aimed(self) -> bool:
        """The player chooses its `target`."""
        return self.table in ("cards", "potions") and self.column != "held"

    @property
    def has_target(self) -> bool:
        """Otherwise `target` is one of the other side, at random."""
        return self.is_aimed or self.table in ("moves", "enemies") or self.trigger in WITH_OTHER


class EffectParser(Parser):
    """A value of the fight is parsed to a call of its name, and a fighter's figure to one with the fighter first."""

    def __init__(self, source: str, scope: Scope, cell: Cell) -> None:
        super().__init__(source, replace(scope, row=(cell.table, cell.at)))
        self.cell = cell

    def action(self) -> ast.Builtin:
        first, *rest = self.dotted("an action", "write a call, such as damage(6)")
        if rest or (match(first.text, RULE_ACTIONS) and not match(first.text, ACTIONS)):
            hint = 'put it in a rule, which can listen for "GameState.var_changed"; or choose from ' + listing(ACTIONS)
            raise RuleError(first.start, f"an effect cannot use {quote((rest or [first])[-1].text)}", hint)
        name, cell = self.names.pick(first, ACTIONS, "there is no action"), self.cell
        if name in _OF_A_FIGHT and not cell.is_in_fight:
            hint = 'to prepare the next fight, use a relic with "on": "fight_start"'
            raise RuleError(first.start, f"{name} works only in a fight, and this happens outside one", hint)
        if name == "fight" and cell.table != "options":
            raise RuleError(first.start, "only an event's option can start a fight", "use summon() to add an enemy")
        given = self.arguments(name, ACTIONS[name])
        self.finish('give several actions as a list: ["first()", "second()"]')
        return ast.Builtin(name, given + self._defaults(name)[len(given) :])

    def condition(self) -> ast.Expr:
        return read_condition(self)

    def _defaults(self, name: str) -> tuple[ast.Expr, ...]:
        whom = "self" if name not in _AT_TARGET else "target" if self.cell.has_target else "random_enemy"
        pile = "discard" if self.cell.is_in_fight else "deck"
        by_kind: dict[str, str | float] = {"fighter": whom, "pile": pile, "number": 1.0}
        slots = () if name in SIGNALS else ACTIONS[name].slots
        return tuple(ast.Constant(by_kind.get(slot.kind, "")) for slot in slots)

    def _argument(self, slot: Slot) -> ast.Expr:
        token = self.peek()
        if slot.kind in ("fighter", "pile"):
            choices = WHOM if slot.kind == "fighter" else PILES
            if token.kind not in ("name", "string") or not self.sees(",", ")", ahead=1):
                more = "; to hit several times, write hits(times, n)" * (slot.kind == "fighter")
                raise self.unexpected(f"a {slot.kind}", f"choose from {listing(choices)}{more}")
            name = self.names.pick(self.take(), choices, f"there is no {slot.kind}")
            if not self.cell.is_in_fight and name not in ("self", "player", "deck"):
                hint = "write 'deck'" if slot.kind == "pile" else "write player"
                raise RuleError(token.start, f"there is no {name} outside a fight", hint)
            return ast.Constant("random_enemy" if name == "target" and not self.cell.has_target else name)
        if slot.kind in TABLE_OF and token.kind in ("name", "string") and self.sees(",", ")", ahead=1):
            return ast.Constant(self._row(self.take(), slot.kind))
        return super()._argument(slot)

    def _row(self, token: Token, kind: str, others: tuple[str, ...] = ()) -> str:
        names = [*others, *self.scope.defined[kind]]
        if not match(token.text, names) and {"tables", f"tables.{TABLE_OF[kind]}"} & {*self.scope.doubtful}:
            raise AlreadyReported
        return self.names.pick(token, names, f"there is no {kind}", f'or add it to the table "{TABLE_OF[kind]}"')

    def _call(self, tokens: list[Token]) -> ast.Expr:
        name = self.names.pick(tokens[-1], _FUNCTIONS, "an effect has no function")
        is_foreseen = self.cell.column in MODIFIERS or (
            self.cell.column == "if" and self.cell.table in ("cards", "options")
        )
        if FUNCTIONS[name].draws and is_foreseen:
            hint = "leave chance to the actions, as in when(randf() < 0.5)"
            raise RuleError(tokens[0].start, f"{name}() would draw a new number whenever this is shown", hint)
        return super()._call(tokens)

    def _value(self, tokens: list[Token]) -> ast.Expr:
        first, *rest = tokens
        if first.text == "row" or match(first.text, ["tables", *CONSTANTS]):
            return super()._value(tokens)
        if match(first.text, ["vars", "items", "score", "lives", "time", "level"]):
            hint = "keep a count in a status: bots and previews see nothing but the run"
            raise RuleError(first.start, f"an effect cannot read {first.text}", hint)
        if not rest:
            return self._lone(first)
        if rest[1:]:
            raise RuleError(rest[1].start, "this name has too many parts", "write a value such as target.health")
        head = self.names.pick(first, [*FIGHTERS, "event"], "there is no fighter")
        if head == "event":
            values = EVENT_VALUES.get(self.cell.trigger, ())
            hint = "" if values else f'only these have values, as the row\'s "on": {listing(EVENT_VALUES)}'
            return ast.Call("event_" + self.names.pick(rest[0], values, "this event has no value", hint), ())
        if head == "target" and not (self.cell.is_in_fight and (self.cell.has_target or self.cell.column in MODIFIERS)):
            raise RuleError(first.start, "nobody is the target here", "read self or player")
        name = self._row(rest[0], "status", FIGURES)
        return ast.Call("figure" if name in FIGURES else "status", (ast.Constant(head), ast.Constant(name)))

    def _lone(self, token: Token) -> ast.Expr:
        cell = self.cell
        special = {
            "stacks": (cell.table == "statuses", "only a status has stacks", "read one as self.STATUS"),
            "amount": (cell.column in MODIFIERS, f"only {listing(MODIFIERS)} have an amount", "write event.amount"),
            "spent": (cell.table == "cards", "only a card has spent energy", "write energy"),
        }
        name = match(token.text, [*FIGURES, *self.scope.defined["status"]])
        if name and not match(token.text, [*VALUES, *special]):
            raise RuleError(token.start, f"this does not say whose {name}", f"write self.{name} or target.{name}")
        name = self.names.pick(token, [*VALUES, *special], "there is no value", "text goes in quotes")
        if name in special and not special[name][0]:
            raise RuleError(token.start, *special[name][1:])
        return ast.Call(name, ())

    def finish(self, hint: str) -> None:
        super().finish(hint)
        # A misspelt type or name would be false for ever, and nothing would show it.
        for at, token in enumerate(self._tokens[:-4]):
            dot, part, sign, value = self._tokens[at + 1 : at + 5]
            if (token.text.lower(), dot.text, value.kind) == ("event", ".", "string") and sign.text in ("==", "!="):
                known = {"type": TYPES, "name": self.scope.defined["card"]}.get(part.text.lower())
                if known and value.text not in known:
                    problem = f"no card has the {part.text} {quote(value.text)}"
                    raise RuleError(value.start, problem, did_you_mean(value.text, known))


def effect_scope(game: Game, doubtful: frozenset[str] = frozenset()) -> Scope:
    rows = {kind: [row["name"] for row in game.tables[table].rows] for kind, table in TABLE_OF.items()}
    return Scope({}, defined={"sound": game.sounds, **rows}, tables=game.tables, doubtful=doubtful, abilities=())


@dataclass(frozen=True)
class Effects:
    """All of one row's, by column. Those that are empty are left out."""

    table: str
    at: int
    row: dict[str, Any]
    actions: dict[str, tuple[ast.Builtin, ...]]
    values: dict[str, ast.Expr]

    def nodes(self, *columns: str) -> Iterator[ast.Expr | ast.Action]:
        for column in columns or (*self.actions, *self.values):
            for top in (self.values[column],) if column in self.values else self.actions.get(column, ()):
                yield from ast.walk(top)


Reader = Callable[[Cell, int | None, Callable[[EffectParser], T], str], T | None]
"""Parses a cell's text, or one text of its list, or gives None."""


def read_effects(game: Game, read: Reader[Any] | None = None) -> list[Effects]:
    """Of every row. Without `read`, the game must be valid."""
    scope, found = effect_scope(game), []
    read = read or (lambda cell, _, part, text: part(EffectParser(text, scope, cell)))
    for table, columns in COLUMNS.items():
        for at, row in enumerate(game.tables[table].rows):
            effects = Effects(table, at, row, {}, {})
            for column in filter(row.get, columns):
                cell = Cell(table, at, row, column)
                if column in ACTION_COLUMNS:
                    texts = (each for each in enumerate(row[column]) if each[1] is not None)
                    parsed = (read(cell, index, EffectParser.action, text) for index, text in texts)
                    effects.actions[column] = tuple(filter(None, parsed))
                elif column in ("if", *MODIFIERS) and (value := read(cell, None, EffectParser.condition, row[column])):
                    effects.values[column] = value
            found.append(effects)
    return found


def draws(node: ast.Expr) -> bool:
    """Whether chance has a part in it."""
    calls = (each.function for each in ast.walk(node) if isinstance(each, ast.Call))
    return any(name in FUNCTIONS and FUNCTIONS[name].draws for name in calls)
