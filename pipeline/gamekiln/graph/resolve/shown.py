"""What the HUD and the menus of choices both hold: expressions that are only shown, texts and icons."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gamekiln.graph.hud import Computed
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.rules import read_checked
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.parser import read_condition
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.source import Number, Source, part
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.graph.text import composed

LONGEST_TEXT = 500

Expression = Annotated[str, Field(min_length=1)] | Number
TextPart = Annotated[Any, part("shown_text")]


class ComputedSource(Source):
    stand_ins: ClassVar = {"value": 0}

    value: Expression = Field(description="An expression that gives the text.")


class ShownReader:
    def __init__(self, context: Context) -> None:
        self.context, self.report = context, context.report
        self.read: list[tuple[Path, ast.Expr]] = []
        """Every expression, for the checks across rules."""
        self._seen: set[Path] = set()

    def expression(self, written: str | float | None, scope: Scope, path: Path) -> str:
        """Its text as the game keeps it; empty if there is none."""
        if written is None:
            return ""
        text = written if isinstance(written, str) else repr(written).removesuffix(".0")
        scope = replace(scope, only_shown=True)
        parsed, text = read_checked(read_condition, text, scope, "E_EXPRESSION", path, self.report)
        self.read += [(path, parsed)] if parsed else []
        return text

    def text(self, written: Any, scope: Scope, path: Path) -> str | Computed:
        """Text as it was typed, or `{"value": EXPRESSION}`."""
        if isinstance(written, dict):
            source = read_part(ComputedSource, written, path, self.report)
            return Computed(value=self.expression(source.value, scope, (*path, "value")))
        if written is None or (isinstance(written, str) and len(written) <= LONGEST_TEXT):
            return composed(written or "")
        hint = f'use text of up to {LONGEST_TEXT} characters, or {{"value": EXPRESSION}}'
        self.report.error("E_SCHEMA", path, f"{path[-1]} cannot be {shown(written)}", hint)
        return ""

    def icon(self, written: Any, scope: Scope, path: Path) -> str | Computed:
        """An entity's name, or a stock icon's. The spelling tells the entity `Coin` from the stock `coin`."""
        name = self.text(written, scope, path)
        entities, stock = self.context.defined["entity"], self.context.media.icons()
        if isinstance(name, Computed) and not self.report.failed(path):
            self._check_cells(self.read[-1][1], {*stock, *entities}, scope)
        if isinstance(name, Computed) or not name or (name in stock and name not in entities):
            return name
        if match(name, entities):
            return self.context.choose(name, entities, "entity", path, "E_REFERENCE") or ""
        if not (found := match(name, stock)):
            hint = did_you_mean(name, [*stock, *entities])
            self.report.error("E_REFERENCE", path, f"there is no icon or entity {quote(name)}", hint)
        return found or ""

    def _check_cells(self, value: ast.Expr, icons: set[str], scope: Scope) -> None:
        """A column of text that is shown as icons."""
        if not isinstance(value, ast.Cell) or scope.tables[value.table].columns[value.column].type != "text":
            return
        table = scope.tables[value.table]
        for at, row in enumerate(table.rows if value.index is None else ()):
            place, name = ("tables", value.table, "rows", at, value.column), str(row[value.column])
            if (
                name
                and value.row in (ast.Constant(float(at)), ast.Constant(row.get("name")))
                and place not in self._seen
            ):
                self._seen.add(place)
                if name in self.context.defined["entity"]:
                    self.context.named.add(name)
                elif name not in icons:
                    message = f"there is no icon or entity {quote(name)}, so none is shown"
                    self.report.warning("W_NO_EFFECT", place, message, did_you_mean(name, sorted(icons)))
