"""Which levels the bots play as one: rooms that are joined, and levels that rules lead to and fro between."""

from collections.abc import Iterator

from gamekiln.graph.model import Game, Level
from gamekiln.graph.rules import ast
from gamekiln.kits.action.audit.rulebook import RuleBook, builtins
from gamekiln.kits.action.playtest.needs import Need, alternatives
from gamekiln.kits.action.playtest.planner import cast_of
from gamekiln.kits.action.ways import made_door, placed_doors, ways_of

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
        endings = _endings(book, level, cast)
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


def setbacks(book: RuleBook) -> dict[str, list[str]]:
    found, earlier = {}, set[str]()
    for level in book.game.levels:
        deaths = [rule for rule in book.endings(level) if is_death(book, rule)]
        if back := earlier.intersection(to for rule in deaths for to in led_to(book, level, rule)):
            others = (rule for rule in _endings(book, level, cast_of(book, level)) if rule not in deaths)
            found[level.name] = sorted(back.difference(to for rule in others for to in led_to(book, level, rule)))
        earlier.add(level.name)
    return found


def led_to(book: RuleBook, level: Level, rule: ast.ParsedRule) -> list[str]:
    """The levels that a rule is known to lead to."""
    names = set[str]().union(*(book.texts(each.arguments[0]) or () for each in builtins(rule, "goto_level")))
    following = book.game.level_after(level.name) if any(builtins(rule, "next_level")) else None
    return [each.name for each in book.game.levels if each.name in names or each.name == following]


def is_death(book: RuleBook, rule: ast.ParsedRule) -> bool:
    event = rule.event
    return event.signal in ("game_lost", "lives_changed") or (
        event.entity in book.game.players and event.signal == "died"
    )


def _endings(book: RuleBook, level: Level, cast: list[str]) -> list[ast.ParsedRule]:
    rules = (x for x in book.endings(level) if x.event.entity in ("", *cast) and x.event.signal != "game_won")

    def is_here(way: tuple[Need, ...]) -> bool:
        return all(need.is_met_by(level.name) for need in way if need.subject == "level")

    return [rule for rule in rules if any(map(is_here, alternatives(rule, book.values)))]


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
