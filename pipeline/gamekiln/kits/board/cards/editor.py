"""What the studio offers in a deckbuilder, whose tables get their forms from their columns."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Game
from gamekiln.graph.paths import Path
from gamekiln.graph.rules.tokens import RuleError, tokenize
from gamekiln.graph.suggest import fold, match
from gamekiln.kits.board.cards.columns import COLUMNS, MODIFIERS
from gamekiln.kits.board.cards.effects import ACTION_COLUMNS, ACTIONS, FIGHTERS, TABLE_OF
from gamekiln.kits.board.cards.source import NUMBERS
from gamekiln.kits.editor import Editor, Template
from gamekiln.system.errors import GamekilnError

_NEW: dict[str, dict[str, Any]] = {
    "cards": {"name": "new_card", "type": "attack", "do": "damage(8)"},
    "statuses": {"name": "new_status", "on": "turn_end", "do": "block(stacks)"},
    "relics": {"name": "new_relic", "on": "fight_start", "do": "block(5)"},
    "potions": {"name": "new_potion", "do": "heal(10)"},
    "enemies": {"name": "new_enemy"},
    "moves": {"name": "new_move", "do": "damage(5)"},
    "encounters": {"name": "new_encounter"},
    "events": {"name": "new_event", "text": "Something happens."},
    "options": {"name": "new_option", "do": "gain_gold(20)"},
}
_LISTS = {"enemies": "moves", "encounters": "enemies", "events": "options"}


class CardsEditor(Editor):
    level_keys = ("title", "theme", "hero", "relics", *NUMBERS)
    game_keys = ("balance_runs",)
    counts: ClassVar[Mapping[str, str]] = {"deck": "cards"}

    def templates(self, genre: Genre) -> list[Template]:
        return []

    def new_row(self, table: str, game: Game) -> dict[str, Any]:
        if table not in _LISTS:
            return _NEW[table]
        if not game.tables[_LISTS[table]].rows:
            raise GamekilnError(f"{_LISTS[table]} has no row yet", "add one there first")
        return _NEW[table] | {_LISTS[table]: [game.tables[_LISTS[table]].rows[-1]["name"]]}

    def summary(self, table: str, row: str, game: Game) -> str:
        cells = next((each for each in game.tables[table].rows if each["name"] == row), None)
        if cells is None:
            return ""
        facts = {"cards": "{rarity} {type}, {cost} energy", "enemies": "{health} health", "encounters": "{kind}"}
        listed = ", ".join(cells[_LISTS[table]]) if table in _LISTS else ""
        return ": ".join(
            filter(None, [facts.get(table, "").format_map(cells), listed or game.own["texts"][table][row]])
        )

    def renamed(self, graph: Mapping[str, Any], table: str, old: str, new: str) -> Iterable[tuple[Path, str]]:
        for path, text in _texts(graph, ()):
            keys = [fold(step) for step in path if isinstance(step, str)]
            is_effect = keys[0] == "tables" and keys[1] in COLUMNS and keys[-1] in _EFFECTS
            if table == keys[-1] == "relics" and keys[0] != "tables" and match(text, [old]):
                yield path, new
            elif is_effect or keys[0] == "hud" or "rules" in keys:
                changed = _with_name(text, table, old, new, is_effect)
                yield from [(path, changed)] * (changed != text)


_EFFECTS = {fold(column) for column in ("if", *MODIFIERS, *ACTION_COLUMNS)}


def _texts(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        yield path, value
    for step, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield from _texts(inner, (*path, step))


def _with_name(text: str, table: str, old: str, new: str, is_effect: bool) -> str:
    """Only where a row of that table is meant: a card and a status may have one name."""
    try:
        tokens = tokenize(text, ())
    except RuleError:
        return text
    words = ["", "", "", "", *(each.text.lower() for each in tokens)]
    action = ACTIONS.get(match(tokens[0].text, ACTIONS) or "") if is_effect else None
    is_first_wanted = bool(action and action.slots and TABLE_OF.get(action.slots[0].kind) == table)
    for at, token in reversed(list(enumerate(tokens))):
        before = words[at : at + 4]
        is_meant = (
            (before[:3] == ["tables", ".", table] and before[3] in (".", "["))
            or (is_first_wanted and (at == 2 or (token.kind == "string" and words[6] == "pick")))
            or (is_effect and table == "statuses" and before[2] in FIGHTERS and before[3] == ".")
            or (table == "relics" and before[2:] == ["items", "."])
            or (table == "cards" and before[2] == ("name" if is_effect else "last_card") and before[3] in ("==", "!="))
        )
        if is_meant and token.kind in ("name", "string") and match(token.text, [old]):
            start = token.start + (token.kind == "string")
            text = text[:start] + new + text[start + len(token.text) :]
    return text
