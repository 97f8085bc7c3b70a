"""Which levels the bots play as one: rooms that are joined, and levels that rules lead to and fro between."""

from collections.abc import Iterator

from gamekiln.graph.model import Game, Level
from gamekiln.graph.rules import ast
from gamekiln.kits.action.ways import made_door, placed_doors, ways_of
from gamekiln.playtest.bots.endings import endings_in, is_death, led_to
from gamekiln.playtest.bots.planner import cast_of
from gamekiln.playtest.bots.rulebook import RuleBook

Links = dict[str, set[str]]


def find_regions(book: RuleBook) -> tuple[tuple[str, ...], ...]:
    """Each has two levels or more, and starts with the first at which it can be entered."""
    if book.game.settings.endless:
        return ()
    order = [level.name for level in book.game.levels]
    forward: Links = {}
    links: Links = {name: set() for name in order}
    for level in book.game.levels:
        cast = cast_of(book, level)
        endings = endings_in(book, level, cast)
        doors = set(_doors(book.game, level, cast, endings))
        forward[level.name] = doors.union(*(led_to(book, level, rule) for rule in endings if not is_death(book, rule)))
        links[level.name] |= forward[level.name]
        for to in doors:  # Even one with no way back is no win.
            links[to].add(level.name)
    reach = {name: _reached(name, links) for name in order}
    regions = []
    for members in dict.fromkeys(tuple(x for x in order if x in reach[name] and name in reach[x]) for name in order):
        entered = {order[0]}.union(*(forward[name] for name in order if name not in members))
        regions.append(tuple(sorted(members, key=lambda name: name not in entered)))
    return tuple(region for region in regions if region[1:])


def _doors(game: Game, level: Level, cast: list[str], endings: list[ast.ParsedRule]) -> Iterator[str]:
    placed = {each.entity for each in level.placements}
    made = (made_door(game, level, name) for name in cast if name not in placed)
    ruled = (way for rule in endings for action in rule.actions for way in ways_of(game, level, action))
    yield from (way.to for way in (*level.edges, *placed_doors(game, level), *made, *ruled) if way)


def _reached(start: str, links: Links) -> set[str]:
    found, fresh = {start}, {start}
    while fresh := {to for name in fresh for to in links[name]} - found:
        found |= fresh
    return found
