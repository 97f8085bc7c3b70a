"""Whether the audit is sure that one level cannot be finished, or one thing in it touched; and if not, why not."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from gamekiln.graph.model import EMPTY, Level
from gamekiln.graph.rules import ast
from gamekiln.graph.suggest import listing
from gamekiln.kits.action.audit.blame import Blame
from gamekiln.kits.action.audit.progress import Progress, Totals
from gamekiln.kits.action.audit.ranges import ANYTHING, Range
from gamekiln.kits.action.audit.visit import Visit
from gamekiln.kits.action.reach.things import Thing
from gamekiln.kits.action.reach.world import LevelWorld
from gamekiln.playtest.bots.rulebook import RuleBook, builtins
from gamekiln.playtest.kit import LEAVE_OUT, Ruling
from gamekiln.playtest.replay import Carried

Doubt = tuple[str, str]
"""What keeps the audit from being sure, and what to do about it."""


def rule_out(
    book: RuleBook, casts: Mapping[str, Collection[str]], level: Level, name: str, start: Carried | None
) -> Ruling:
    """`casts` gives, by level, the entities that can be in it. With no `name`, the question is the level's end."""
    if book.game.second_player:
        return Ruling(False, "the audit does not search what two players can do together", LEAVE_OUT)
    if level.room and not name:
        return Ruling(False, f"{level.name} is a room, which has no end of its own", "ask what can be reached in it")
    if doubt := next(_unknowns(book), None):
        return Ruling(False, f"the audit cannot tell: {doubt[0]}", doubt[1])
    sure, likely = (_progress(book, casts, level, start, sure) for sure in (True, False))
    visit = sure.visits[level.name]
    cause = _obstacle(sure, visit, name)
    if doubt := next(_blind_spots(sure), None):
        return Ruling(False, f"the audit cannot tell: {doubt[0]}", doubt[1])
    if cause:
        return Ruling(True, *cause)
    looks = _obstacle(likely, likely.visits[level.name], name)
    if doubt := next(_doubts(sure, visit, name, seems_barred=looks is not None), None):
        return Ruling(False, f"the audit is not sure: {doubt[0]}", doubt[1])
    if looks:
        margin = "to be sure it allows a little more to each jump and touch, and lets every enemy die"
        return Ruling(False, f"the audit only thinks so ({looks[0]}), since {margin}", "make it harder by a tile")
    hint = "make it plainly impossible, with a wall or a wider gap, or try it with `input` and `expect`"
    return Ruling(False, "the audit sees a way, though it ignores damage and timing", hint)


def _progress(
    book: RuleBook, casts: Mapping[str, Collection[str]], level: Level, start: Carried | None, sure: bool
) -> Progress:
    """With no start, the player may bring whatever the earlier levels hold, even those that cannot be finished."""
    levels, at = book.game.levels, book.game.levels.index(level)
    before = levels[: at + 1] if start is None else (level,)
    jumps = any(True for rule in book.every_rule for _ in builtins(rule, "goto_level")) or any(x.room for x in levels)
    worlds = [LevelWorld(book.game, each, book.manifest, casts[each.name]) for each in (levels if jumps else before)]
    brought = start or Carried()
    variables: dict[str | None, Range] = {
        key: ANYTHING if isinstance(value, str) else Range(float(value or 0), float(value or 0))
        for key, value in brought.vars.items()
    }
    totals = Totals(Range(brought.score, brought.score), variables, +Counter(brought.items))
    return Progress(book, worlds, sure=sure, entered=[each.name for each in before], brought=totals)


def _things(book: RuleBook, world: LevelWorld, name: str) -> list[Thing]:
    is_placement = name in world.level.named
    pairs = zip(world.things, world.level.placements, strict=True)
    things = (thing for thing, each in pairs if (each.name == name if is_placement else thing.name in book.kinds(name)))
    return [thing for thing in things if thing is not world.player]


def _made(visit: Visit, name: str) -> bool:
    return name not in visit.world.level.named and any(visit.spawned().get(each) for each in visit.book.kinds(name))


def _obstacle(progress: Progress, visit: Visit, name: str) -> tuple[str, str] | None:
    """What is in the way, and how to mend that; None if nothing is."""
    if not name:
        cause = None if visit.finished else Blame(progress, visit).level()
    elif _made(visit, name):
        return None
    elif things := _things(progress.book, visit.world, name):
        cause = None if any(visit.can("touch", x) for x in things) else Blame(progress, visit).thing(things[0], "touch")
    else:
        return f"no rule that makes {name} there can ever run", "put one on the map"
    return cause and (cause.message.replace(" cannot be reached: it is ", " is "), cause.hint)


def _unknowns(book: RuleBook) -> Iterator[Doubt]:
    if not book.has_unknowns:
        return
    used = {component for entity in book.game.entities.values() for component in entity.components}
    for name in sorted(used | (book.game.scripts.keys() & book.manifest.keys())):
        spec = book.manifest[name]
        if not spec.is_understood:
            member = next(each for each in ("", *spec.parameters) if spec.declared(each) is None)
            what = f"the parameter {member} in {spec.file}" if member else spec.file
            tag = f'tag it, if it keeps to what "Telling the audit" in docs/playtest.md says, or {LEAVE_OUT}'
            yield f"{what} has no @audit tag, so it may do anything", LEAVE_OUT if spec.builtin else tag
    for rule in book.every_rule:
        for action in (each for each in rule.actions if book.declared(each) is None):
            what = action.method if isinstance(action, ast.MethodCall) else action.name
            yield f"{rule.path} uses {what}, which has no @audit tag and so may do anything", LEAVE_OUT


def _blind_spots(progress: Progress) -> Iterator[Doubt]:
    """With one of these, even the search with every doubt in the player's favour may have missed a way."""
    book = progress.book
    if progress.lost_track:
        rule = next(rule for rule in book.every_rule if any(book.says(each, "fixed") for each in rule.actions))
        yield f"{rule.path} sets a parameter that the audit knows only as it is in the graph", LEAVE_OUT
    for visit in (progress.visits[name] for name in progress.entered):
        rows = visit.world.level.rows
        if not any(visit.reach.area):
            yield f"there is no room for {book.player} where it starts", "clear the cells around it"
        for thing in () if visit.mover.floats or visit.is_unbounded else visit.world.things:
            is_aloft = thing.row + 1 == len(rows) or rows[thing.row + 1][thing.column] == EMPTY
            if thing.has("respawn") and is_aloft and visit.can("touch", thing):
                yield (
                    f"{book.player} can come back in mid-air, at {thing.label}",
                    f"put it on the ground, or {LEAVE_OUT}",
                )


def _doubts(progress: Progress, visit: Visit, name: str, seems_barred: bool) -> Iterator[Doubt]:
    book, world = progress.book, visit.world
    fired = [rule for rule in book.rules(world.level) if rule.key in visit.fired]
    if name and _made(visit, name):
        yield f"{name} can be made in play, and the audit does not follow where", "ask about one that is on the map"
    for thing in _things(book, world, name) if name else ():
        if thing.roams or thing.entity.body == "character":
            yield f"{thing.label} can move, and may come to the player", "ask about something that stays in its place"
    for rule in (rule for rule in fired if any(builtins(rule, "teleport", "teleport_to"))):
        yield f"{rule.path} teleports something, and the audit does not follow where", LEAVE_OUT
    if not seems_barred:
        if visit.mover.floats and not world.mover.floats and not world.sure_mover.floats:
            yield f"a rule changes how {book.player} moves, or makes something to stand on", LEAVE_OUT
        return
    if visit.is_unbounded:
        pushers = "a scrolling edge" if world.level.camera.mode == "scroll" else "a gate, a platform or a checkpoint"
        yield f"{pushers} could push {book.player} through a wall", LEAVE_OUT
    if visit.mover.floats and not world.mover.floats:
        yield _flight(book, world)
    elif visit.mover.dash_speed:
        yield "each dash stops the fall, so it sets no limit to a gap", 'use a wall, or set "dash_speed": 0'


def _flight(book: RuleBook, world: LevelWorld) -> Doubt:
    """Why only walls count."""
    player, throws = book.player, world.throws
    said = {
        "hurtbox": "a hit from {} can throw " + player,
        "stomp": player + " can bounce off {}",
        "weapon": f"the recoil of its weapon can throw {player}",
    }
    if not throws:
        if world.sure_mover.floats:
            why = "the map is too large, or has a moving spring or ladder, or doors to jump off,"
            return f"{why} for it to follow jumps, so only walls count", LEAVE_OUT
        return f"a rule changes how {player} moves, or makes something to stand on, so only walls count", LEAVE_OUT
    parts = {each: None for role in throws for each in world.player.components if book.plays(each, role)}
    patch = json.dumps({"entities": {player: {"components": parts}}})
    reasons = " and ".join(said[role].format(listing(names)) for role, names in throws.items())
    return f"{reasons}, so only walls count as a limit", f'to ask about jumps alone, add to "overrides": {patch}'
