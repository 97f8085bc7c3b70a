"""What a deckbuilder's tables must hold, beyond the types of their columns."""

from collections.abc import Callable
from typing import Any, TypeVar

from gamekiln.graph import limits
from gamekiln.graph.model import Game
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.names import why_not_a_word
from gamekiln.graph.resolve.rules import read_checked
from gamekiln.graph.suggest import listing, match, quote
from gamekiln.kits.board.cards.columns import COLUMNS, MOST_ENEMIES, TRIGGERS
from gamekiln.kits.board.cards.effects import (
    ACTION_COLUMNS,
    FIGURES,
    Cell,
    EffectParser,
    Effects,
    effect_scope,
    read_effects,
)
from gamekiln.kits.board.cards.source import CardsSource

T = TypeVar("T")
MOST_ROWS = 1000
MOST_OPTIONS = 5
_LISTS = {"enemies": ("moves", 50), "encounters": ("enemies", MOST_ENEMIES), "events": ("options", MOST_OPTIONS)}


def check_tables(game: Game, source: CardsSource, context: Context) -> list[Effects]:
    """Gives the effects that could be read."""
    report = context.report
    if "tables" in context.doubtful_tables:
        return []
    if not all(report.within_limit(("tables", x), len(game.tables[x].rows), MOST_ROWS, "rows") for x in COLUMNS):
        return []
    scope = effect_scope(game, frozenset(context.doubtful_tables))

    def read(cell: Cell, index: int | None, part: Callable[[EffectParser], T], text: str) -> T | None:
        path: Path = ("tables", cell.table, "rows", cell.at, cell.column)
        if index is not None and index >= limits.ACTIONS_PER_RULE:
            return None
        if "on" in cell.row and cell.row["on"] is None:
            return None  # Which words it may use is not known.
        path += () if index is None or isinstance(_written(source.tables, path[1:]), str) else (index,)
        return read_checked(lambda _: part(EffectParser(text, scope, cell)), text, scope, "E_EFFECT", path, report)[0]

    effects = read_effects(game, read)
    for each in effects:
        path: Path = ("tables", each.table, "rows", each.at)
        if not report.refused(path):
            _check_name(each, path, report)
            _check_lists(each, path, report)
        if not report.failed(path):
            _check_sense(each, path, report)
    if not report.failed(("tables",)):
        _check_encounters(game, report)
    return effects


def _written(raw: Any, path: Path) -> Any:
    for step in path:
        raw = raw[step] if isinstance(step, int) else raw.get(match(step, raw))
    return raw


def _check_name(effects: Effects, path: Path, report: Report) -> None:
    name = effects.row["name"]
    if report.failed((*path, "name")):
        return
    if not name:
        report.error("E_TABLE", path, "this row has no name", f'add "name": every row of {effects.table} needs one')
    elif problem := why_not_a_word(name, "row"):
        report.error("E_NAME", (*path, "name"), problem[0], f'{problem[1]}; what players see is its "title"')
    elif effects.table == "statuses" and match(name, FIGURES):
        report.error("E_NAME", (*path, "name"), f"every fighter already has {quote(name)}", "rename the status")


def _check_lists(effects: Effects, path: Path, report: Report) -> None:
    for column in effects.actions:
        report.within_limit((*path, column), len(effects.row[column]), limits.ACTIONS_PER_RULE, "actions")
    if effects.table in _LISTS:
        column, most = _LISTS[effects.table]
        listed = effects.row[column]
        if listed == [] and not report.failed((*path, column)):
            report.error("E_TABLE", (*path, column), f"this row has no {column}", f"name a row of the table {column}")
        report.within_limit((*path, column), len(listed or ()), most, column)


def _check_sense(effects: Effects, path: Path, report: Report) -> None:
    row, table = effects.row, effects.table

    def refuse(column: str, problem: str, hint: str) -> None:
        report.error("E_TABLE", (*path, column), problem, hint)

    if table in ("statuses", "relics"):
        if not row["on"] and (row["do"] or row["if"]):
            choices = listing(TRIGGERS)
            refuse("do" if row["do"] else "if", "nothing sets this off", f'add "on", with one of {choices}')
        elif row["on"] and not row["do"]:
            refuse("on", "this sets off no action", 'add "do"')
        elif table == "statuses" and row["on"] in ("picked_up", "rested"):
            refuse("on", f"a status ends with its fight, so it never meets {row['on']}", "make it a relic")
        elif row.get("fades") == "each_use" and not row["on"] and not effects.values:
            refuse("fades", "nothing uses this status", 'give it "on" and "do", or let it fade "each_turn"')
    if table == "encounters" and row["from_floor"] > row["to_floor"]:
        refuse("to_floor", "to_floor is before from_floor", "swap them")
    if table == "cards" and row["unplayable"] and row["do"]:
        refuse("do", "an unplayable card never does this", 'move it to "held", or remove "unplayable"')
    for column in (each for each in ACTION_COLUMNS if effects.actions.get(each)):
        if effects.actions[column][-1].name == "when":
            refuse(column, "nothing comes after when()", "put it before the actions that depend on it")


def _check_encounters(game: Game, report: Report) -> None:
    """A map has elites and events only where some are to be met, but it cannot do without fights and a boss."""
    rows, told = game.tables["encounters"].rows, set()
    for level in game.levels:
        run = level.own["run"]
        for act in range(1, run["acts"] + 1):
            for floor in range(1, run["floors"] + 1):
                kind = "boss" if floor == run["floors"] else "fight"
                met = (x for x in rows if x["kind"] == kind and x["act"] in (0, act))
                if kind not in told and not any(x["from_floor"] <= floor <= x["to_floor"] for x in met):
                    told.add(kind)
                    where = f"floor {floor}" + f" of act {act}" * (run["acts"] > 1)
                    where += f" of the level {level.name}" * (len(game.levels) > 1)
                    hint = f'add a row to "encounters" with "kind": "{kind}", or widen one\'s act or floors'
                    report.error("E_TABLE", ("tables", "encounters"), f"there is no {kind} for {where}", hint)
