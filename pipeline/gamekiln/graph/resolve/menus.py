"""Menus of choices. Each option becomes an ordinary rule, so whatever reads rules knows what a menu can do."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gamekiln.graph import limits
from gamekiln.graph.hud import Computed, Menu, Option
from gamekiln.graph.model import Rule
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.resolve.rules import CheckedRule, read_actions, read_checked
from gamekiln.graph.resolve.shown import Expression, ShownReader, TextPart
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.parser import read_action, read_condition
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.rules.values import text
from gamekiln.graph.rules.vocabulary import EVENTS
from gamekiln.graph.source import Flag, Int, Source, part
from gamekiln.graph.suggest import quote

_COINS = {"score": "star", "lives": "life"}
_CHOSEN = EVENTS["Menu"]["chosen"]


class MenuSource(Source):
    stand_ins: ClassVar = {"options": [{"text": "?"}]}

    title: TextPart = Field(None, description="Its heading.")
    text: TextPart = Field(None, description="Words under the heading.")
    options: list[Annotated[Any, part("option")]] = Field(min_length=1, description="A list of what can be chosen.")
    currency: str | None = Field(None, description="What prices are paid in: `score`, `vars.NAME` or `items.KIND`.")
    icon: TextPart = Field(None, description="Stands beside prices: a stock icon, or an entity.")
    pick: Int | None = Field(None, ge=1, le=limits.OPTIONS, description="Offer only this many, drawn at random.")
    stay: Flag = Field(False, description="It stays open after a choice, as a shop does.")
    leave: Flag | None = Field(None, description="It can be left with no choice. The default is true without `pick`.")


class OptionSource(Source):
    table: str | None = Field(None, description="One option for each row of this table, which is read as `row`.")
    text: TextPart = Field(None, description="What it is called.")
    detail: TextPart = Field(None, description="Shown while it is selected.")
    icon: TextPart = Field(None, description="A stock icon, or an entity whose sprite to use.")
    price: Expression | None = Field(None, description="What it costs, in the menu's currency.")
    condition: str | None = Field(None, alias="if", description="It can be chosen only while this is true.")
    do: str | Annotated[list[str], Field(fail_fast=True)] = Field([], description="An action, or a list of them.")


class MenuReader:
    """Reads one menu, and gathers the rules of its options."""

    def __init__(self, name: str, raw: Any, scope: Scope, reader: ShownReader) -> None:
        self.name, self.scope, self.reader, self.report = name, scope, reader, reader.report
        self.path: Path = ("menus", name)
        self.source = read_part(MenuSource, raw, self.path, self.report)
        self.rules: list[CheckedRule] = []
        self._options: list[Option] = []
        self._currency, self._payment = "", ""

    def menu(self) -> Menu:
        source, scope, path, reader = self.source, self.scope, self.path, self.reader
        self._read_currency()
        for at, raw in enumerate(source.options):
            self._read_options(
                read_part(OptionSource, raw, (*path, "options", at), self.report), (*path, "options", at)
            )
        if source.stay and source.leave is False:
            message = "a menu that stays open and cannot be left would never close"
            self.report.error("E_SCHEMA", (*path, "leave"), message, 'remove "leave" or "stay"')
        return Menu(
            title=reader.text(source.title, scope, (*path, "title")),
            text=reader.text(source.text, scope, (*path, "text")),
            icon=reader.icon(source.icon, scope, (*path, "icon")) or _COINS.get(self._currency, "coin"),
            currency=self._currency,
            options=tuple(self._options),
            pick=source.pick or 0,
            stay=source.stay,
            leave=source.stay or not source.pick if source.leave is None else source.leave,
        )

    def _read_currency(self) -> None:
        path, written = (*self.path, "currency"), self.source.currency
        if written is None:
            return
        self._currency = self.reader.expression(written, self.scope, path)
        match None if self.report.failed(path) else self.reader.read[-1][1]:
            case ast.State("score" | "lives" as name):
                self._payment = f"add_{name}("
            case ast.Var(name):
                self._payment = f"add_var({_quoted(name)}, "
            case ast.Item(ast.Constant(kind)):
                self._payment = f"add_item({_quoted(text(kind))}, "
            case _ if not self.report.failed(path):
                hint = "use score, lives, vars.NAME or items.KIND"
                self.report.error("E_EXPRESSION", path, f"prices cannot be paid in {quote(written)}", hint)

    def _read_options(self, source: OptionSource, path: Path) -> None:
        rows: list[tuple[str, int] | None] = [None]
        if source.table is not None:
            tables = self.scope.tables
            name = self.reader.context.choose(source.table, tables, "table", (*path, "table"), "E_REFERENCE")
            if not tables and "tables" not in self.scope.doubtful:
                message = f"there is no table {quote(source.table)}"
                self.report.error("E_REFERENCE", (*path, "table"), message, 'define it under "tables"')
            if name is None or f"tables.{name}" in self.scope.doubtful:
                return
            if source.text is None and "text" not in tables[name].columns and not all(tables[name].values("name")):
                hint = f'give each row of {name} a "name", the table a column "text", or the option a "text"'
                self.report.error("E_SCHEMA", (*path, "table"), f"{name} has nothing to call its options by", hint)
            source = _with_columns(source, list(tables[name].columns), bool(self.source.currency))
            rows = [(name, row) for row in range(len(tables[name].rows))]
        if source.text is None and not self.report.failed(path):
            self.report.error("E_SCHEMA", (*path, "text"), "'text' is missing", "add what the option is called")
        if source.price is not None and self.source.currency is None and not self.report.failed(self.path):
            hint = 'give the menu a "currency", such as "vars.gold", "items.coin" or "score"'
            self.report.error("E_SCHEMA", (*path, "price"), "there is nothing to pay this price in", hint, key=True)
        count = len(self._options) + len(rows)
        if self.report.failed((*self.path, "options")) or self.report.within_limit(
            (*self.path, "options"), count, limits.OPTIONS, "options"
        ):
            for at, row in enumerate(rows[: limits.OPTIONS]):
                if not (at and self.report.failed(path)):  # One row is enough to tell of a mistake.
                    self._read_option(source, replace(self.scope, row=row), path)

    def _read_option(self, source: OptionSource, scope: Scope, path: Path) -> None:
        reader, report = self.reader, self.report
        price = reader.expression(source.price, scope, (*path, "price"))
        allowed = reader.expression((source.condition or "").strip() or None, scope, (*path, "if"))
        needs = [f"({allowed})"] * bool(allowed) + [f"{self._currency} >= ({price})"] * bool(price)
        option = Option(
            text=reader.text(source.text, scope, (*path, "text")),
            detail=reader.text(source.detail, scope, (*path, "detail")),
            icon=reader.icon(source.icon, scope, (*path, "icon")),
            price=price,
            allowed=allowed,
            condition=" and ".join(needs),
        )
        scope = replace(scope, event=ast.Event("state", _CHOSEN.signal, arguments=_CHOSEN.arguments, only=self.name))
        actions, texts = read_actions(source.do, scope, (*path, "do"), report)
        if report.failed(path) or (price and not self._payment):
            return
        scope = replace(scope, row=None)
        which = " and ".join([f"event.option == {len(self._options)}", *needs])
        condition, _ = read_checked(read_condition, which, scope, "E_EXPRESSION", (*path, "if"), report)
        paying = (f"{self._payment}-({price}))",) if price else ()
        paid = [read_checked(read_action, each, scope, "E_EXPRESSION", (*path, "price"), report)[0] for each in paying]
        self._options.append(option)
        if condition and all(paid) and scope.event and (paying or texts):
            # Each row's rule needs a place of its own, by which a swap finds it again.
            place = spell(path if source.table is None else (*path, "table", len(self._options) - 1))
            rule = Rule(path=place, on=f"Menu.{self.name}.chosen", condition=which, do=paying + texts)
            # The checks across rules point at what the author wrote, which the payment is no part of.
            self.rules.append(CheckedRule(path, rule, ast.ParsedRule(place, scope.event, condition, actions)))


def _with_columns(source: OptionSource, columns: list[str], has_currency: bool) -> OptionSource:
    """What an option from a table leaves out comes from the column of that name, and its text else from `name`."""
    texts = {"text": "text" if "text" in columns else "name", "detail": "detail", "icon": "icon"}
    found: dict[str, Any] = {
        key: Computed(value=f"row.{name}").model_dump() for key, name in texts.items() if name in columns
    }
    found |= {"price": "row.price"} if "price" in columns and has_currency else {}
    return source.model_copy(update={key: value for key, value in found.items() if getattr(source, key) is None})


def _quoted(name: str) -> str:
    return "'" + name.replace("\\", "\\\\").replace("'", "\\'") + "'"
