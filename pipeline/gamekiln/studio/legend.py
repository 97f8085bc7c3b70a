"""What a map's characters stand for, and the values that one placement has of its own."""

import string
from collections.abc import Collection
from typing import Any

from pydantic import Field, JsonValue

from gamekiln.graph.model import EMPTY
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import fold
from gamekiln.graph.text import cells
from gamekiln.studio.graph_edit import Draft
from gamekiln.studio.grids import map_of, repaint
from gamekiln.studio.guard import Body
from gamekiln.studio.owning import ask, own
from gamekiln.studio.sources import Edit, Sources, Stored, items, levels, member
from gamekiln.system.errors import GamekilnError

_CHARACTERS = string.ascii_letters + string.digits + "*+!?%&~^<>:;"
_FOREIGN = "".join(map(chr, (*range(0x3B1, 0x3CA), *range(0x430, 0x450), *range(0x100, 0x250))))
"""A brief never uses these, so a new prompt cannot come to need one that the user has taken."""


class SetMeaning(Edit):
    level: str
    symbol: str = ""
    """Empty for any that is free."""
    words: list[str] = Field(max_length=16)
    """What it stands for, from the bottom up. With none it leaves the legend."""
    is_new: bool = False


class OwnValue(Body):
    path: tuple[str] | tuple[str, str] | tuple[str, str, str]
    """`name`, `color`, a variable under `vars`, or a parameter under `components`."""
    value: JsonValue
    """None goes back to the entity's."""


class SetOwnValue(Edit, OwnValue):
    level: str
    cell: tuple[int, int] | None = None
    symbol: str | None = None
    """In place of a cell: all that this character places."""


def free_symbol(draft: Draft, name: str, taken: Collection[str] = ()) -> str:
    legends = [
        draft.format.usual_legend,
        draft.get(("legend",)),
        *(member(each, "legend") for *_, each in levels(draft.graph)),
    ]
    used = {*taken, *(key for legend in legends for key in legend or ())}
    usual = name[:1].lower() + name[:1].upper() + _CHARACTERS if draft.sources.is_hand_written else ""
    return next(each for each in usual + _FOREIGN if each not in used)


class Speller:
    """Turns rows of words into a map, and adds to a level's own legend the characters that the game lacks."""

    def __init__(self, draft: Draft, legend: dict[str, Any] | None) -> None:
        self._draft, self._legend = draft, dict(legend or {})
        self._shared = {**draft.format.usual_legend, **(draft.get(("legend",)) or {})}

    @property
    def own(self) -> dict[str, Any]:
        return {"legend": self._legend} if self._legend else {}

    def rows(self, words: list[list[Any]]) -> list[str]:
        return ["".join(map(self._symbol, row)) for row in words]

    def _symbol(self, meaning: Any) -> str:
        legend = self._shared | self._legend
        if meaning == "empty":
            return " " if _words(legend.get(EMPTY, meaning)) != ["empty"] else EMPTY
        if found := next((key for key, each in legend.items() if _words(each) == _words(meaning)), None):
            return found
        names = meaning if isinstance(meaning, list) else [meaning]
        symbol = free_symbol(self._draft, "#" if meaning == "solid" else names[-1], legend)
        self._legend[symbol] = names if len(names) > 1 else names[0]
        return symbol


def _words(meaning: Any) -> list[str]:
    return sorted(fold(str(each)) for each in (meaning if isinstance(meaning, list) else [meaning]))


def set_meaning(sources: Sources, wish: SetMeaning) -> Stored:
    sources.label = f"Change the legend of {wish.level}"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(own(sources, wish.level))
    found = map_of(draft, wish.level)
    shown = wish.symbol or free_symbol(draft, (wish.words or ["x"])[-1])
    if len(cells(shown)) != 1 or shown.isspace() or shown == EMPTY:
        raise GamekilnError(f"{shown!r} cannot stand for anything", "give one character, other than a dot or a space")
    if wish.is_new and shown in found.legend:
        raise GamekilnError(f"{shown} is in the legend already", "choose another character, or leave it empty")
    path = _legend_path(draft, found.path, found.as_written(shown))
    if wish.words:
        old = draft.get(path)
        is_same = isinstance(old, dict) and _words(member(old, "entity")) == _words(wish.words)
        draft.set(path, old if is_same else wish.words if len(wish.words) > 1 else wish.words[0])
        return draft.store()
    users = [name for name, at, _ in levels(draft.graph) if _legend_path(draft, at, str(path[-1])) == path]
    counts = {name: repaint(draft, name, lambda _, cell: "" if cell == shown else cell) for name in users}
    if painted := [f"{count} in {name}" for name, count in counts.items() if count]:
        ask(wish, f"Take {shown} out of the legend? Its cells become empty: {', '.join(painted)}.", "Take it out")
    draft.remove(path)
    return draft.store()


def _legend_path(draft: Draft, level: Path, symbol: str) -> Path:
    """A new character is for every level, unless a brief makes the others."""
    own_path, shared = (*level, "legend", symbol), ("legend", symbol)
    is_own = draft.get(own_path) is not None or not (draft.sources.is_hand_written or draft.get(shared))
    return own_path if is_own else shared


def set_own_value(sources: Sources, wish: SetOwnValue) -> Stored:
    if (wish.path[0], len(wish.path)) not in (("name", 1), ("color", 1), ("vars", 2), ("components", 3)):
        raise GamekilnError("a placement has no such value")
    sources.label = f"Set {wish.path[-1]} of {wish.symbol or list(wish.cell or ())} in {wish.level}"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(own(sources, wish.level))
    found = map_of(draft, wish.level, locked_too=True)
    if wish.cell is None:
        path = _legend_path(draft, found.path, wish.symbol or "")
        if isinstance(meaning := draft.get(path), str):
            draft.set(path, {"entity": meaning})
    else:
        listed = [member(each, "at") for each in items(found.source, "placements")]
        if list(wish.cell) not in listed:
            draft.append((*found.path, "placements"), {"at": list(wish.cell)})
            listed.append(list(wish.cell))
        path = (*found.path, "placements", listed.index(list(wish.cell)))
    if wish.value not in (None, "") or (wish.value == "" and len(wish.path) > 1):
        draft.set((*path, *wish.path), wish.value)
        return draft.store()
    draft.remove((*path, *wish.path))
    for end in range(len(wish.path) - 1, 0, -1):
        if draft.get((*path, *wish.path[:end])) == {}:
            draft.remove((*path, *wish.path[:end]))
    if _words(list(draft.get(path))) == ["at"]:
        draft.remove(path)
    return draft.store()
