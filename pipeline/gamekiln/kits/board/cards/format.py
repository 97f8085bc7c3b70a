"""What a deckbuilder adds to the graph: its tables, and levels that are whole runs."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from gamekiln.graph.kit import Format
from gamekiln.graph.model import Game, Level
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.levels import Shared, level_look
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.graph.words import LanguageFiles
from gamekiln.kits.board.cards.checks import check_tables
from gamekiln.kits.board.cards.columns import COLUMNS, MOST_CARDS
from gamekiln.kits.board.cards.looks import with_looks
from gamekiln.kits.board.cards.source import GOLD, NUMBERS, CardsSource, RunSource
from gamekiln.kits.board.cards.text import plain, texts


class CardsFormat(Format):
    graph_source = CardsSource
    level_source = RunSource
    columns = COLUMNS
    cameras = ("follow",)
    words = LanguageFiles(beside=__file__)
    variables = (
        *("screen", "room", "act", "floor", "health", "max_health", "gold", "deck", "potions", "fights_won"),
        *("turn", "energy", "block", "hand", "enemies", "enemy_health", "cards_played", "last_card"),
    )
    codes: ClassVar[Mapping[str, str]] = {
        "E_EFFECT": "An effect in a deckbuilder's table is not valid.",
        "W_BALANCE": "The playtest found a card that is never worth playing, or a turn or a fight that never ends.",
    }

    def used_actions(self, game: Game) -> Collection[str]:
        return ("left", "right", "up", "down", "interact")

    def level(self, name: str, source: RunSource, shared: Shared, path: Path, context: Context) -> Level:
        relics = (_row("relics", each, (*path, "relics", at), context) for at, each in enumerate(source.relics))
        run = source.model_dump(mode="json", include={*NUMBERS})
        for key in (each for each in GOLD if run[each][0] > run[each][1]):
            context.report.error("E_SCHEMA", (*path, key), "the least gold is more than the most", "swap them")
        run |= {"deck": _deck(source.deck, (*path, "deck"), context), "relics": [*dict.fromkeys(filter(None, relics))]}
        own = {"run": run, "looks": {"hero": source.hero, "color": source.color}}
        return level_look(name, source, shared, path, context).model_copy(update={"own": own})

    def finish(self, game: Game, source: CardsSource, context: Context) -> Game:
        game = with_looks(game, source, context)
        effects = check_tables(game, source, context)
        said: dict[str, dict[str, str]] = {table: {} for table in COLUMNS}
        for each in () if context.report.errors else effects:
            said[each.table] |= {name: plain(parts) for name, parts in texts(game, each).items()}
        return game.model_copy(update={"own": game.own | {"texts": said, "balance_runs": source.balance_runs}})

    def schema(self, definitions: Mapping[str, Any]) -> dict[str, Any]:
        return {"deck": {"type": "object", "additionalProperties": {"type": "integer", "minimum": 0}}}


def _deck(written: dict[str, Any], path: Path, context: Context) -> list[str]:
    report, deck = context.report, []
    for key, count in written.items():
        if is_remark(key) and not isinstance(count, int):
            continue
        name = _row("cards", key.removesuffix("+"), (*path, key), context, on_key=True)
        if type(count) is not int or not 0 <= count <= MOST_CARDS:
            hint = f"give how many, from 0 to {MOST_CARDS}"
            report.error("E_SCHEMA", (*path, key), f"a number of cards cannot be {shown(count)}", hint)
        elif name:
            row = next(row for row in context.tables["cards"].rows if row["name"] == name)
            if key.endswith("+") and not row["upgraded"] and row["upgraded_cost"] == -1:
                hint = 'give the card "upgraded" actions, or remove the +'
                report.error("E_REFERENCE", (*path, key), f"{name} has no upgrade", hint, key=True)
            deck += [name + "+" * key.endswith("+")] * count
    if not deck and not report.failed(path) and not report.refused(path) and not context.doubtful_tables:
        report.error("E_SCHEMA", path, "the deck is empty", 'say how many of each card, such as {"strike": 5}')
    report.within_limit(path, len(deck), MOST_CARDS, "cards")
    return sorted(deck)  # An editor that sorts the keys must not change the shuffle.


def _row(table: str, written: str, path: Path, context: Context, on_key: bool = False) -> str | None:
    if {"tables", f"tables.{table}"} & context.doubtful_tables:
        return None
    names = [row["name"] for row in context.tables[table].rows if row["name"]]
    if not (name := match(written, names)):
        hint = did_you_mean(written, names, f'add it to the table "{table}"')
        context.report.error("E_REFERENCE", path, f"{table} has no row {quote(written)}", hint, key=on_key)
    return name
