"""Where a level's border leads into another: from `edges`, from the other side's, and from an editor's world."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple, get_args

from gamekiln.graph.model import Border, Edge, Game, Level
from gamekiln.graph.parts import known_keys, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.source import EdgeSource
from gamekiln.graph.suggest import match

OPPOSITE: dict[Border, Border] = {"left": "right", "right": "left", "up": "down", "down": "up"}
_ALSO_CALLED = {"top": "up", "bottom": "down", "north": "up", "south": "down", "west": "left", "east": "right"}
_ROUNDING = (0, -1, 1)
"""A world's places are rounded to cells, so neighbours may overlap or part by one."""


class _Join(NamedTuple):
    level: str
    side: Border
    to: str
    shift: int

    def back(self) -> "_Join":
        return _Join(self.to, OPPOSITE[self.side], self.level, -self.shift)


def border(level: Level, side: Border) -> str:
    """The outermost cells of a side, from the top or from the left."""
    if side in ("up", "down"):
        return level.rows[0 if side == "up" else -1]
    return "".join(row[0 if side == "left" else -1] for row in level.rows)


def border_cell(level: Level, side: Border, along: int) -> tuple[int, int]:
    """Its column and row."""
    if side in ("up", "down"):
        return along, 0 if side == "up" else len(level.rows) - 1
    return 0 if side == "left" else len(level.rows[0]) - 1, along


def is_wall(game: Game, cell: str) -> bool:
    return game.terrain[cell].is_wall


def may_open(game: Game, level: Level, cell: str) -> bool:
    """Whether a wall of this kind can go in play."""
    actions = (action for rule in (*game.rules, *level.rules) for action in rule.all_actions)
    return bool(game.terrain[cell].hit_points or game.scripts) or any("set_terrain" in each for each in actions)


def open_cells(game: Game, level: Level, edge: Edge) -> list[int]:
    """Those along the edge that are no wall on either side."""
    own, far = border(level, edge.side), set(edge.walls)
    return [at for at in range(edge.first, edge.last + 1) if at not in far and not is_wall(game, own[at])]


def joined_worlds(context: Context) -> list[list[str]]:
    """The levels of each editor's world that joins up. One whose levels all have a player does so only if asked."""
    worlds: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, notes in context.level_notes.items():
        if notes.place and notes.place.join is not False:
            worlds[notes.place.file, notes.place.world].append(name)

    def asks(name: str) -> bool:
        notes = context.level_notes[name]
        return bool(notes.lacks or (notes.place and notes.place.join))

    return [names for names in worlds.values() if len(names) > 1 and any(map(asks, names))]


def with_edges(game: Game, context: Context) -> list[Level]:
    """A cell leads where its own level says; failing that, back to what leads to it; failing that, next door."""
    levels = {level.name: level for level in game.levels if level.rows}
    written, shut = _written(levels, context)
    for join, path in written.items():
        _check(game, levels, join, path, context)
    implied = [join.back() for join in written]
    implied += (join for names in joined_worlds(context) for join in _neighbours(levels, names, context))
    leads: dict[tuple[str, Border], dict[int, _Join]] = defaultdict(dict)
    for join in (*written, *(each for each in implied if (each.level, each.side) not in shut)):
        for at in _overlap(levels, join):
            leads[join.level, join.side].setdefault(at, join)
    found: dict[str, list[Edge]] = defaultdict(list)
    for (name, _), cells in sorted(leads.items()):
        for join, stretch in groupby(sorted(cells), key=cells.__getitem__):
            if _can_be_crossed(game, levels, join):
                found[name].append(_edge(game, levels, join, list(stretch)))
    return [each.model_copy(update={"edges": tuple(found[each.name])}) for each in game.levels]


def _written(levels: dict[str, Level], context: Context) -> tuple[dict[_Join, Path], set[tuple[str, str]]]:
    """The joins that the graph declares, and the sides that it says lead nowhere."""
    report, names = context.report, context.defined["level"]
    joins: dict[_Join, Path] = {}
    shut = set()
    for name, notes in context.level_notes.items():
        path: Path = (*notes.path, "edges")
        sides = known_keys(notes.edges, get_args(Border), path, report, "E_SCHEMA", "there is no side", _other_name)
        for side, raw in sides:
            if raw is None or (isinstance(raw, str) and match(raw, ["none"]) and not match(raw, names)):
                shut.add((name, side))
                continue
            for place, source in _sources(raw, (*path, side), context):
                to = context.choose(source.to, names, "level", place, "E_REFERENCE")
                if name in levels and to in levels:
                    joins[_Join(name, next(x for x in OPPOSITE if x == side), to, -source.offset)] = place
    return joins, shut


def _other_name(key: str) -> str:
    return f'write "{_ALSO_CALLED[word]}"' if (word := match(key, _ALSO_CALLED)) else ""


def _sources(raw: Any, path: Path, context: Context) -> Iterator[tuple[Path, EdgeSource]]:
    listed = [((*path, at), each) for at, each in enumerate(raw)] if isinstance(raw, list) else [(path, raw)]
    for place, each in listed:
        source = read_part(EdgeSource, {"to": each} if isinstance(each, str) else each, place, context.report)
        if not context.report.failed(place):
            yield place, source


def _neighbours(levels: dict[str, Level], names: list[str], context: Context) -> Iterator[_Join]:
    places = {name: place for name in names if name in levels and (place := context.level_notes[name].place)}
    by_left, by_top = defaultdict(list), defaultdict(list)
    for name, place in places.items():
        by_left[place.x].append(name)
        by_top[place.y].append(name)
    for gap in _ROUNDING:
        for name, place in places.items():
            right, bottom = place.x + len(levels[name].rows[0]), place.y + len(levels[name].rows)
            joins = [_Join(name, "right", other, place.y - places[other].y) for other in by_left[right + gap]]
            joins += [_Join(name, "down", other, place.x - places[other].x) for other in by_top[bottom + gap]]
            for join in (each for each in joins if each.to != name):
                yield from (join, join.back())


def _overlap(levels: dict[str, Level], join: _Join) -> range:
    own, far = (
        len(levels[name].rows[0] if join.side in ("up", "down") else levels[name].rows)
        for name in (join.level, join.to)
    )
    return range(max(0, -join.shift), min(own, far - join.shift))


def _edge(game: Game, levels: dict[str, Level], join: _Join, cells: list[int]) -> Edge:
    far = border(levels[join.to], OPPOSITE[join.side])
    walls = tuple(at for at in cells if is_wall(game, far[at + join.shift]))
    return Edge(side=join.side, first=cells[0], last=cells[-1], to=join.to, shift=join.shift, walls=walls)


def _can_be_crossed(game: Game, levels: dict[str, Level], join: _Join) -> bool:
    """Whether some cell is open on both sides, or can come to be."""
    here, there = levels[join.level], levels[join.to]
    own, far = border(here, join.side), border(there, OPPOSITE[join.side])
    return any(
        all(
            not is_wall(game, cell) or may_open(game, level, cell)
            for level, cell in zip((here, there), cells, strict=True)
        )
        for cells in {(own[at], far[at + join.shift]) for at in _overlap(levels, join)}
    )


def _check(game: Game, levels: dict[str, Level], join: _Join, path: Path, context: Context) -> None:
    if _can_be_crossed(game, levels, join):
        return
    own, far = (
        [at for at, cell in enumerate(border(levels[each.level], each.side)) if not is_wall(game, cell)]
        for each in (join, join.back())
    )
    line = "column" if join.side in ("up", "down") else "row"
    if own and far:
        # Openings that stand on a floor are lined up by their lowest cells.
        offset = own[-1] - far[-1]
        problem = f"{join.level} is open at {line} {own[-1]}, and {join.to} at {line} {far[-1]}"
        hint = f'move one of the openings, or write {{"to": "{join.to}", "offset": {offset}}}'
    else:
        closed = join.back() if own else join
        side = {"up": "top", "down": "bottom"}.get(closed.side, f"{closed.side} side")
        problem, hint = f"the {side} of {closed.level} has no opening", f"leave a gap in the {side} of its map"
    context.report.error("E_ROOM", path, f"this edge leads into a wall: {problem}", hint)
