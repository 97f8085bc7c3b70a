"""A cautious idea of where a player can get to, for choosing a start and an exit in a map that marks neither."""

from collections.abc import Iterator, Mapping
from itertools import product

from gamekiln.assets.maps.canvas import Cell
from gamekiln.graph.model import Game, Level, TerrainKind

_SURE_JUMP, _BEST_JUMP = (2, 3), (3, 4)
"""Cells up and across."""
_STARTS_TRIED = 12
Where = tuple[int, int, int]
"""A level's number, a column and a row."""


class Ways:
    def __init__(self, game: Game, corners: dict[int, Cell], roles: Mapping[str, str], *, bold: bool = False) -> None:
        """`corners` lays some of the game's levels out beside one another. A `bold` player takes long jumps too."""
        self._up, self._across = _BEST_JUMP if bold else _SURE_JUMP
        self._side = game.side_view
        self._kinds: dict[Cell, TerrainKind] = {}
        self._homes: dict[Cell, Where] = {}
        self._ladders: set[Cell] = set()
        self._taken: set[Cell] = set()
        self._busy: set[Cell] = set()
        """Too near to something for a start."""
        self._corners = corners
        for at, (left, top) in corners.items():
            self._add(at, game.levels[at], left, top, game, roles)

    def _add(self, at: int, level: Level, left: int, top: int, game: Game, roles: Mapping[str, str]) -> None:
        for row, line in enumerate(level.rows):
            for column, character in enumerate(line):
                self._kinds[left + column, top + row] = game.terrain[character]
                self._homes[left + column, top + row] = at, column, row
        for each in level.placements:
            cell, role = (left + each.column, top + each.row), roles.get(each.entity)
            if role:
                (self._ladders if role == "ladder" else self._taken).add(cell)
            if role in ("enemy", "flyer", "hazard", "exit"):
                self._busy.update(product(range(cell[0] - 3, cell[0] + 4), range(cell[1] - 1, cell[1] + 2)))

    def best_start(self, level: int) -> Where | None:
        """The place from which most can be reached: toward the left from the side, toward the middle from above."""
        free = [cell for cell, home in self._homes.items() if home[0] == level and self._is_clear(cell)]
        if not free:
            return None
        middle = [sum(cell[axis] for cell in free) / len(free) for axis in (0, 1)]

        def rank(cell: Cell) -> tuple[bool, float, int]:
            far = cell[0] if self._side else abs(cell[0] - middle[0]) + abs(cell[1] - middle[1])
            return cell in self._busy or not self._is_free((cell[0] - 1, cell[1])), far, -cell[1]

        free.sort(key=rank)
        reach: dict[Cell, int] = {}
        for _ in range(_STARTS_TRIED):
            if free:
                reached = set(self._flood(free[0]))
                reach[free[0]] = len(reached)
                free = [cell for cell in free if cell not in reached]
        enough = max(reach.values()) * (0.4 if self._side else 1)
        return self._homes[next(cell for cell, count in reach.items() if count >= enough)]

    def reached_from(self, start: Where) -> list[Where]:
        """The clear places to stand, the nearest first."""
        left, top = self._corners[start[0]]
        cell = self._landing((left + start[1], top + start[2])) if self._side else (left + start[1], top + start[2])
        return [self._homes[each] for each in (self._flood(cell) if cell else [])[1:] if self._is_clear(each)]

    def _flood(self, start: Cell) -> list[Cell]:
        found, seen = [start], {start}
        for cell in found:
            for other in self._moves(cell):
                if other not in seen:
                    seen.add(other)
                    found.append(other)
        return found

    def _moves(self, cell: Cell) -> Iterator[Cell]:
        x, y = cell
        if not self._side:
            yield from filter(self._is_free, ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))
            return
        if self._is_free((x, y + 1)) and not self._kinds[x, y + 1].oneway:
            yield from filter(None, [self._landing((x, y + 1))])
        for up in range(self._up + 1):
            if not self._is_free((x, y - up)):
                break
            yield from filter(None, [self._landing((x, y - up))])
            for way in (-1, 1):
                for across in range(1, (self._across if up else 1) + 1):
                    if not self._is_free((x + way * across, y - up)):
                        break
                    yield from filter(None, [self._landing((x + way * across, y - up))])

    def _landing(self, cell: Cell) -> Cell | None:
        x, y = cell
        while self._is_free((x, y)):
            if self._is_held((x, y)):
                return x, y
            y += 1
        return None

    def _is_free(self, cell: Cell) -> bool:
        kind = self._kinds.get(cell)
        return kind is not None and not (kind.is_wall or kind.slope or kind.damage)

    def _is_held(self, cell: Cell) -> bool:
        below = cell[0], cell[1] + 1
        has_floor = below in self._kinds and self._kinds[below].is_ground
        return has_floor or self._kinds[cell].swim or not self._ladders.isdisjoint([cell, below])

    def _is_clear(self, cell: Cell) -> bool:
        below = self._kinds.get((cell[0], cell[1] + 1))
        is_bare = self._kinds[cell].name == "empty" and cell not in self._taken and cell not in self._ladders
        return is_bare and (not self._side or (below is not None and (below.solid or below.oneway)))
