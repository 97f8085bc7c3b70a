"""Warnings come from the best estimate. An error needs the same result with every doubt in the game's favour.

Whatever does not declare itself with `@audit` is such a doubt, and a large enough one to rule an error out.
"""

from collections.abc import Iterator

from gamekiln.graph.codes import CANNOT_BE_WON, LOOKS_UNWINNABLE
from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level
from gamekiln.kits.action.audit import fairness
from gamekiln.kits.action.audit.blame import Blame, Cause, why_not_won
from gamekiln.kits.action.audit.progress import Progress
from gamekiln.kits.action.audit.rooms import exits_of
from gamekiln.kits.action.audit.visit import Visit
from gamekiln.kits.action.reach.bits import span
from gamekiln.kits.action.reach.space import STEPS
from gamekiln.kits.action.reach.things import Thing
from gamekiln.kits.action.reach.world import LevelWorld
from gamekiln.playtest.bots.rulebook import ENDINGS, RuleBook, Verb, builtins


def audit(game: Game, manifest: Manifest) -> list[Diagnostic]:
    """`game` has passed every other check."""
    return audit_rules(RuleBook(game, manifest))


def audit_rules(book: RuleBook) -> list[Diagnostic]:
    worlds = [_world(book, level) for level in book.game.levels]
    found = [each for world in worlds for each in (*fairness.spawn_findings(world), *_too_fast(world))]
    if book.game.second_player:
        return found  # What two can reach together, each opening the way for the other, is not searched.
    likely = Progress(book, worlds, sure=False)
    searched = [each for name, each in likely.visits.items() if name in likely.entered or not each.world.level.room]
    if cramped := next((visit.world for visit in searched if not any(visit.reach.area)), None):
        return found or [_no_room(cramped)]  # Where the engine will push the player is unknown.
    cause = None
    needs_win = not book.game.settings.endless and any(map(_has_an_ending, likely.visits.values()))
    if needs_win and not likely.won:
        cause, finding = _why_unwinnable(likely, worlds)
        found += finding
    for name in likely.entered:
        visit = likely.visits[name]
        if visit.is_unbounded:
            continue
        found += _out_of_reach(likely, visit, cause)
        for check in (fairness.bypassed_doors, fairness.arena_holes, fairness.dead_ends, fairness.broken_links):
            found += check(visit)
        found += fairness.doors_on_the_border(likely, visit)
    return found + ([] if cause else _rooms_out_of_reach(likely))


def _has_an_ending(visit: Visit) -> bool:
    """Going to another room is none."""
    endings = visit.book.endings(visit.world.level)
    return any(len(each.arguments) < 2 for rule in endings for each in builtins(rule, *ENDINGS))


def _rooms_out_of_reach(progress: Progress) -> list[Diagnostic]:
    lost = (each for name, each in progress.visits.items() if each.world.level.room and name not in progress.entered)
    causes = () if progress.book.has_unknowns else filter(None, (Blame(progress, visit).way_in() for visit in lost))
    return list(dict.fromkeys(warning(each.code, each.path, each.message, each.hint) for each in causes))


def reachable_area(game: Game, level: Level, manifest: Manifest) -> tuple[str, ...]:
    """One string for each row of the map: `*` where a player can get to alone, else a space."""
    areas = (_area_of(game.model_copy(update={"player": name}), level, manifest) for name in game.players)
    return tuple("".join(map(max, zip(*rows, strict=True))) for rows in zip(*areas, strict=True))


def _area_of(game: Game, level: Level, manifest: Manifest) -> tuple[str, ...]:
    book = RuleBook(game, manifest)
    progress = Progress(book, [_world(book, each) for each in game.levels], sure=False)
    if progress.visits[level.name].is_unbounded:
        return tuple("".join(" " if game.terrain[cell].is_wall else "*" for cell in row) for row in level.rows)
    cell, columns = span(0, STEPS - 1), range(len(level.rows[0]))
    rows = progress.visits[level.name].reach.cells()
    return tuple("".join("*" if row >> column * STEPS & cell else " " for column in columns) for row in rows)


def _world(book: RuleBook, level: Level) -> LevelWorld:
    world = LevelWorld(book.game, level, book.manifest)
    goals = {rule.event.entity for rule in book.endings(level)} & world.named.keys() - {book.player}
    world.ways_out = tuple(
        thing.box
        for thing in world.things
        if thing.name in goals
        or (
            thing is not world.player
            and (thing.has("hitbox", "weapon", "spawner") or thing.components.keys() & book.game.scripts)
        )
        or (not goals and thing.has("pickup"))
    ) + tuple(each.thing.box for each in exits_of(world))
    return world


def _too_fast(world: LevelWorld) -> Iterator[Diagnostic]:
    camera, mover, game = world.level.camera, world.mover, world.game
    runs_along = camera.direction in ("left", "right") or not game.side_view
    if camera.mode == "scroll" and camera.edge == "kill" and runs_along and 0 < mover.speed < camera.speed:
        problem = f"{world.level.name} scrolls at {camera.speed:g} px/s, and {game.player} runs at {mover.speed:g}"
        yield warning("W_CAMERA", f"{world.level.path}.camera", problem, 'lower the speed, or use "edge": "push"')


def _no_room(world: LevelWorld) -> Diagnostic:
    problem = f"there is no room for {world.player.label} where it starts"
    return warning("W_SPAWN", world.path(world.player.column, world.player.row), problem, "clear the cells around it")


def _why_unwinnable(likely: Progress, worlds: list[LevelWorld]) -> tuple[Cause, list[Diagnostic]]:
    book = likely.book
    if not book.has_unknowns and not (sure := Progress(book, worlds, sure=True)).won and not sure.lost_track:
        cause = why_not_won(sure)
        code = "E_UNREACHABLE" if cause.thing else "E_UNWINNABLE"
        trusted = " or ".join(path for name, path in book.game.scripts.items() if name in book.manifest)
        hint = cause.hint + (f"; if {trusted} can get round this, remove its @audit" if trusted else "")
        return cause, [error(code, cause.path, CANNOT_BE_WON + cause.message, hint)]
    cause = why_not_won(likely)
    if book.has_unknowns and cause.thing is None:
        return cause, []  # What the audit does not know may well do what the rules do not.
    return cause, [warning(cause.code, cause.path, LOOKS_UNWINNABLE + cause.message, cause.hint)]


def _out_of_reach(progress: Progress, visit: Visit, reported: Cause | None) -> Iterator[Diagnostic]:
    """One warning for each kind of thing. What lies behind a door that has been reported already is left out."""
    explained = {reported.path} if reported else set()
    for name, things in visit.world.named.items():
        verb = _verb_for(progress.book, visit, things[0])
        lost = [thing for thing in things if verb and not visit.can(verb, thing)]
        if not verb or not lost or (reported and reported.thing and reported.thing.name == name):
            continue
        if reported and Blame(progress, visit).door_before(lost[0], verb):
            continue
        cause = Blame(progress, visit).thing(lost[0], verb)
        if cause.path not in explained:
            explained.add(cause.path)
            others = f" ({len(lost)} of the {name} are out of reach)" if len(lost) > 1 else ""
            yield warning(cause.code, cause.path, cause.message + others, cause.hint)


def _verb_for(book: RuleBook, visit: Visit, thing: Thing) -> Verb | None:
    """What the player is meant to do to a thing. An enemy that no rule waits for may be there only as a threat."""
    if thing.has("pickup", "respawn", "switch"):
        return "touch"
    verbs = {book.verb(rule.event) for rule in book.rules(visit.world.level) if rule.event.entity == thing.name}
    if "defeat" in verbs and visit.is_armed:
        return "defeat"
    calls_itself = thing.traits.get("dialogue", {}).get("opens") == "rule"
    return "touch" if "touch" in verbs and not calls_itself else None
