"""The HUD: a list of things to show, in which `default` stands for those of the genre."""

from collections.abc import Iterable
from typing import Annotated, Any, get_args

from pydantic import Field

from gamekiln.graph import limits
from gamekiln.graph.hud import HudAnchor, HudItem, StockHud
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.shown import Expression, ShownReader, TextPart
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.source import Color, Flag, Int, Source
from gamekiln.graph.suggest import did_you_mean, listing, match, quote
from gamekiln.graph.text import composed

STOCK = ("default", *get_args(StockHud))
_KINDS = ("show", "value", "time", "item", "bar", "hearts", "timer")
_PLACES = {"boss": "top"} | dict.fromkeys(("score", "clock", "run_timer", "time", "timer"), "top_right")
_ONLY_FOR = {
    "max": ("bar", "hearts", "value", "item"),
    "width": ("bar",),
    "decimals": ("value", "time", "timer", "clock", "run_timer"),
    "size": ("label", "value", "time", "timer", "item", "lives", "score", "clock", "run_timer"),
}
_Offset = Annotated[Int, Field(ge=-2000, le=2000)]


class HudSource(Source):
    show: StockHud | None = Field(None, description="One of the built-in parts.")
    value: Expression | None = Field(None, description="An expression to show, such as `vars.gold`.")
    time: Expression | None = Field(None, description="An expression in seconds, shown as minutes and seconds.")
    item: Annotated[str, Field(min_length=1)] | None = Field(None, description="A kind of held item to count.")
    bar: Expression | None = Field(None, description="An expression to show as a bar, from 0 to `max`.")
    hearts: Expression | None = Field(None, description="An expression to show as hearts, out of `max`.")
    timer: Annotated[str, Field(min_length=1)] | None = Field(None, description="A rule's timer to count down.")
    most: Expression | None = Field(None, alias="max", description="The value at which it is full.")
    label: TextPart = Field(None, description="Text that stands before it, or alone.")
    icon: TextPart = Field(None, description="A stock icon, or an entity whose sprite to use.")
    color: Color | None = Field(None, description="Of the number or the bar.")
    condition: str | None = Field(None, alias="if", description="It is shown only while this is true.")
    at: HudAnchor | None = Field(None, description="A corner, an edge or the centre. Things there are stacked.")
    offset: tuple[_Offset, _Offset] = Field((0, 0), description="Right and down from there, in the HUD's pixels.")
    beside: Flag | None = Field(None, description="On the same line as the one before it in that place.")
    size: Int | None = Field(None, ge=1, le=2, description="2 doubles the size of the number.")
    width: Int = Field(60, ge=8, le=400, description="A bar's length, in the HUD's pixels.")
    decimals: Int | None = Field(None, ge=0, le=2, description="Digits after the point.")


def counts_time(rules: Iterable[ast.ParsedRule]) -> bool:
    """Whether the passing of time matters to any rule, in which case a player should see a clock."""
    return any(rule.event.signal == "second_passed" or ast.State("time") in rule.nodes() for rule in rules)


def resolve_hud(
    written: list[Any] | None,
    clock: bool | None,
    is_timed: bool,
    words: dict[str, str],
    scope: Scope,
    reader: ShownReader,
) -> tuple[HudItem, ...]:
    """`clock` is the setting, and `is_timed` the guess that stands in for it."""
    report, items = reader.report, []
    written = ["default"] if written is None else written
    for at, raw in enumerate(written if report.within_limit(("hud",), len(written), limits.HUD, "HUD items") else []):
        path = ("hud", at)
        if not (isinstance(raw, str) and match(raw, ["default"])):
            items.append(_item(raw, scope, path, reader))
            continue
        for preset in reader.context.genre.hud:
            # The genre's labels are built-in words, and what it reads is not the author's to be warned of.
            item = _item(preset, scope, path, ShownReader(reader.context))
            if item and (item.kind != "clock" or is_timed):
                items.append(item.model_copy(update={"label": words.get(str(item.label), item.label)}))
    if clock and not any(item and item.kind == "clock" for item in items):
        items.append(HudItem(kind="clock", at="top_right"))
    return tuple(item for item in items if item and (item.kind != "clock" or clock is not False))


def _item(raw: Any, scope: Scope, path: Path, reader: ShownReader) -> HudItem | None:
    report = reader.report
    if not isinstance(raw, dict):
        if not (name := match(raw, STOCK) if isinstance(raw, str) else None):
            hint = did_you_mean(str(raw), STOCK, 'or write an object, such as {"value": "vars.gold"}')
            report.error("E_SCHEMA", path, f"the HUD cannot show {shown(raw)}", hint)
            return None
        raw = {"show": name}
    source = read_part(HudSource, raw, path, report)
    if (kind := _kind(source, path, reader)) is None:
        return None
    if source.item:
        value = composed(source.item)
        reader.read.append(((*path, "item"), ast.Item(ast.Constant(value))))
    elif source.timer:
        value = composed(source.timer)
    else:
        value = reader.expression(getattr(source, kind) if kind in _KINDS else None, scope, (*path, kind))
    fields = {
        "kind": kind,
        "value": value,
        "most": reader.expression(source.most, scope, (*path, "max")),
        "label": reader.text(source.label, scope, (*path, "label")),
        "icon": reader.icon(source.icon, scope, (*path, "icon")),
        "condition": reader.expression((source.condition or "").strip() or None, scope, (*path, "if")),
        "at": source.at or _PLACES.get(kind, "top_left"),
        "beside": kind == "items" if source.beside is None else source.beside,
        "size": source.size or (2 if kind == "score" else 1),
    }
    return HudItem.model_validate(fields | source.model_dump(include={"color", "offset", "width", "decimals"}))


def _kind(source: HudSource, path: Path, reader: ShownReader) -> str | None:
    """Which one thing it shows. The other keys must suit that."""
    report = reader.report
    given = [key for key in _KINDS if getattr(source, key) is not None]
    if report.failed(path) and len(given) != 1:
        return None
    if len(given) > 1:
        message = f"this has both {quote(given[0])} and {quote(given[1])}"
        report.error("E_SCHEMA", (*path, given[1]), message, "give each its own place in the list", key=True)
        return None
    if not given and source.label is None and source.icon is None:
        report.error("E_SCHEMA", path, "this has nothing to show", f"add one of {listing([*_KINDS, 'label'])}")
        return None
    kind = source.show or (given[0] if given else "label")
    for key, kinds in _ONLY_FOR.items():
        if ("most" if key == "max" else key) in source.model_fields_set and kind not in kinds:
            report.error("E_SCHEMA", (*path, key), f"{kind} has no {key}", f"it is for {listing(kinds)}", key=True)
    if kind == "bar" and source.most is None and not report.failed(path):
        report.error("E_SCHEMA", (*path, "max"), "'max' is missing", "add the value at which the bar is full")
    return kind
