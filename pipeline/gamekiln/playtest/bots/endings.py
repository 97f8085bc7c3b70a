"""Where a level's rules lead, and which of those ways are only a death."""

from gamekiln.graph.model import Level
from gamekiln.graph.rules import ast
from gamekiln.playtest.bots.needs import Need, alternatives
from gamekiln.playtest.bots.planner import cast_of
from gamekiln.playtest.bots.rulebook import RuleBook, builtins


def setbacks(book: RuleBook) -> dict[str, list[str]]:
    found, earlier = {}, set[str]()
    for level in book.game.levels:
        deaths = [rule for rule in book.endings(level) if is_death(book, rule)]
        if back := earlier.intersection(to for rule in deaths for to in led_to(book, level, rule)):
            others = (rule for rule in endings_in(book, level, cast_of(book, level)) if rule not in deaths)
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


def endings_in(book: RuleBook, level: Level, cast: list[str]) -> list[ast.ParsedRule]:
    rules = (x for x in book.endings(level) if x.event.entity in ("", *cast) and x.event.signal != "game_won")

    def is_here(way: tuple[Need, ...]) -> bool:
        return all(need.is_met_by(level.name) for need in way if need.subject == "level")

    return [rule for rule in rules if any(map(is_here, alternatives(rule, book.values)))]
