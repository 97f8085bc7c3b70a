"""More or fewer of an entity on maps that no brief makes: a hand-written game's, and a designed game's own."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from gamekiln.graph.model import EMPTY, Game, Level, Placement
from gamekiln.graph.suggest import match
from gamekiln.graph.text import cells
from gamekiln.kits.action.design.tweaks.edits import Edit, whole, worked_out
from gamekiln.kits.design import CannotError, Draft, Fields, Steps

Cell = tuple[int, int]

_MOST = 200
"""Of one entity in one level, by words."""
_FARTHEST, _FARTHEST_IN_THE_AIR = 8, 2
"""Cells from the one that it copies."""
_FROM_THE_START = 4


def place_of(level: Level) -> Steps:
    return ("level",) if level.path == "level" else ("levels", level.name)


def levels_with(game: Game, entity: str) -> list[Level]:
    return [level for level in game.levels if any(each.entity == entity for each in level.placements)]


def made_elsewhere(level: Level, entity: str) -> CannotError:
    problem = f"the map of {level.name} is made by another program, which decides where {entity} stands"
    return CannotError(problem, "change it there")


def recount(draft: Draft, entity: str, edit: Edit, levels: list[Level]) -> None:
    game, written = draft.game, draft.written
    by_path = {f"levels[{at}]": raw for at, raw in enumerate(written.get("levels") or [])}
    for level in levels:
        raw = by_path.get(level.path) or written.get("level")
        if not isinstance(raw, dict):
            raise CannotError(f"{level.name} comes from a pack, so words cannot change it", "edit the pack")
        present = [each for each in level.placements if each.entity == entity]
        wanted = whole(len(present), max(0, worked_out(len(present), edit.operation, edit.number)))
        # A share of them is never all of them.
        wanted = min(max(wanted, int(edit.operation in ("percent", "multiply"))), max(_MOST, len(present)))
        legend = (written.get("legend") or {}) | (raw.get("legend") or {})
        if wanted > len(present):
            added = _add(draft, level, raw, legend, list(islice(_spots(game, level, present), wanted - len(present))))
            if added < wanted - len(present):
                draft.notes.append(f"{level.name} has room for {added or 'no'} more {entity} beside those that it has")
        elif wanted < len(present):
            # Those that are only listed go first, since the map then stays as it is.
            listed = [each.get("at") for each in raw.get("placements") or [] if "entity" in each]
            ordered = sorted(present, key=lambda each: ([each.column, each.row] in listed, each.column))
            ordered = ordered[: max(wanted, sum([each.column, each.row] not in listed for each in present))]
            staying = [ordered[at * len(ordered) // wanted] for at in range(wanted)]
            _erase(draft, level, raw, legend, [each for each in present if each not in staying])


def _spots(game: Game, level: Level, present: list[Placement]) -> Iterator[tuple[Cell, Placement]]:
    """Free cells, each beside one that is there already, which take turns."""
    taken = {(each.column, each.row) for each in level.placements}
    starts = [(each.column, each.row) for each in level.placements if each.entity in game.players]
    for turn in zip_longest(*(_around(game, level, each) for each in present)):
        for cell, model in zip(turn, present, strict=True):
            is_clear = cell and all(abs(cell[0] - x) + abs(cell[1] - y) >= _FROM_THE_START for x, y in starts)
            if is_clear and cell not in taken:
                taken.add(cell)
                yield cell, model


def _around(game: Game, level: Level, model: Placement) -> list[Cell]:
    """In a straight line from it, with no wall between, and on the ground if it is."""

    def terrain(column: int, row: int) -> str:
        return level.rows[row][column] if 0 <= row < len(level.rows) and 0 <= column < len(level.rows[row]) else ""

    def stands(column: int, row: int) -> bool:
        below = game.terrain.get(terrain(column, row + 1))
        return bool(below and below.is_ground)

    x, y = model.column, model.row
    is_aloft = game.side_view and not stands(x, y)
    found: list[tuple[int, Cell]] = []
    for across, down in ((1, 0), (-1, 0), *(() if game.side_view else ((0, 1), (0, -1)))):
        for step in range(1, 1 + (_FARTHEST_IN_THE_AIR if is_aloft else _FARTHEST)):
            cell = x + across * step, y + down * step
            if terrain(*cell) != terrain(x, y) or (game.side_view and not is_aloft and not stands(*cell)):
                break
            found.append((step, cell))
    # With a gap between them, while there is room for one.
    return [cell for _, cell in sorted(found, key=lambda each: (each[0] % 2, each[0]))]


def _add(draft: Draft, level: Level, raw: Fields, legend: Fields, spots: list[tuple[Cell, Placement]]) -> int:
    """A map that is in the graph itself stays there: new placements are listed beside it."""
    place, placements = place_of(level), list(raw.get("placements") or [])
    grid = _grid(draft, raw, level) if draft.is_patched((*place, "map")) else None
    for (column, row), model in spots:
        values = {"components": model.components} if model.components else {}
        symbol = next((key for key, meaning in legend.items() if meaning == model.entity), None)
        if grid and symbol and grid[row][column : column + 1] in ([EMPTY], [" "]):
            grid[row][column] = symbol
            placements += [{"at": [column, row]} | values] if values else []
        else:
            placements.append({"at": [column, row], "entity": model.entity} | values)
    _store(draft, place, grid, placements)
    return len(spots)


def _erase(draft: Draft, level: Level, raw: Fields, legend: Fields, gone: list[Placement]) -> None:
    place, entity, spots = place_of(level), gone[0].entity, [[each.column, each.row] for each in gone]
    listed = raw.get("placements") or []
    leaving = [each for each in listed if each.get("at") in spots and match(each.get("entity", entity), [entity])]
    grid = _grid(draft, raw, level)
    drawn = [(x, y) for x, y in spots if grid and _means(legend.get("".join(grid[y][x : x + 1])), entity)]
    if any(tuple(at) not in drawn and not any("entity" in x and x["at"] == at for x in leaving) for at in spots):
        raise made_elsewhere(level, entity)
    if grid and drawn:
        blank = EMPTY if any(EMPTY in row for row in grid) else " "
        for column, row in drawn:
            grid[row][column] = blank
        if not draft.is_patched((*place, "map")):
            draft.notes.append(f"the map of {level.name} is now kept in overrides.json, which hides the one before")
    _store(draft, place, grid if drawn else None, [each for each in listed if each not in leaving])


def _means(meaning: Any, entity: str) -> bool:
    return bool(match(str(meaning.get("entity") if isinstance(meaning, dict) else meaning), [entity]))


def _grid(draft: Draft, raw: Fields, level: Level) -> list[list[str]] | None:
    rows = raw.get("map") if isinstance(raw.get("map"), list) else draft.rows_in_file(level.path, raw.get("map"))
    return [cells(row) for row in rows] if rows else None


def _store(draft: Draft, place: Steps, grid: list[list[str]] | None, placements: list[Fields]) -> None:
    if grid:
        draft.put((*place, "map"), ["".join(row) for row in grid])
    draft.put_list((*place, "placements"), placements)
