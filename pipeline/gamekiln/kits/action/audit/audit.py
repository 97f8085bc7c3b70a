"""Warnings come from the best estimate. An error needs the same result with every doubt in the game's favour.

Whatever does not declare itself with `@audit` is such a doubt, and a large enough one to rule an error out.
"""

from collections.abc import Iterator

from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level
from gamekiln.kits.action.audit import fairness
from gamekiln.kits.action.audit.blame import Blame, Cause
from gamekiln.kits.action.audit.doors import bypassed_doors
from gamekiln.kits.action.audit.progress import Progress
from gamekiln.kits.action.audit.script import Deed, Script
from gamekiln.kits.action.audit.visit import Visit
from gamekiln.kits.action.reach.bits import span
from gamekiln.kits.action.reach.space import STEPS
from gamekiln.kits.action.reach.stage import Stage
from gamekiln.kits.action.reach.things import Thing


def audit(game: Game, manifest: Manifest) -> list[Diagnostic]:
    """`game` has passed every other check."""
    return audit_script(Script(game, manifest))


def audit_script(script: Script) -> list[Diagnostic]:
    stages = [_stage(script, level) for level in script.game.levels]
    likely = Progress(script, stages, sure=False)
    found = [each for stage in stages for each in fairness.spawn_findings(stage)]
    if not all(any(visit.reach.area) for visit in likely.visits.values()):
        return found or [_no_room(likely)]  # Where the engine will push the player is unknown.
    cause = None
    if not likely.won and any(script.endings(level) for level in script.game.levels):
        cause, finding = _why_unwinnable(likely, stages)
        found += finding
    for name in likely.entered:
        visit = likely.visits[name]
        found += _out_of_reach(likely, visit, cause)
        for check in (bypassed_doors, fairness.arena_holes, fairness.dead_ends, fairness.broken_links):
            found += check(visit)
    return found


def reachable_area(game: Game, level: Level, manifest: Manifest) -> tuple[str, ...]:
    """One string for each row of the map: `*` where the player can get to, else a space."""
    script = Script(game, manifest)
    progress = Progress(script, [_stage(script, each) for each in game.levels], sure=False)
    cell, columns = span(0, STEPS - 1), range(len(level.rows[0]))
    rows = progress.visits[level.name].reach.cells()
    return tuple("".join("*" if row >> column * STEPS & cell else " " for column in columns) for row in rows)


def _stage(script: Script, level: Level) -> Stage:
    stage = Stage(script.game, level, script.manifest)
    goals = {rule.event.entity for rule in script.endings(level)} & stage.named.keys() - {script.player}
    stage.ways_out = tuple(
        thing.box
        for thing in stage.things
        if thing.name in goals
        or (
            thing is not stage.player
            and thing.components.keys() & {"Hitbox", "Weapon", "Spawner", *script.game.scripts}
        )
        or (not goals and "Collectible" in thing.components)
    )
    return stage


def _no_room(progress: Progress) -> Diagnostic:
    stage = next(visit.stage for visit in progress.visits.values() if not any(visit.reach.area))
    problem = f"there is no room for {stage.player.label} where it starts"
    return warning("W_SPAWN", stage.path(stage.player.column, stage.player.row), problem, "clear the cells around it")


def _why_unwinnable(likely: Progress, stages: list[Stage]) -> tuple[Cause, list[Diagnostic]]:
    script = likely.script
    if not script.has_unknowns and not (sure := Progress(script, stages, sure=True)).won and not sure.lost_track:
        cause = _first_cause(sure)
        code = "E_UNREACHABLE" if cause.thing else "E_UNWINNABLE"
        trusted = " or ".join(path for name, path in script.game.scripts.items() if name in script.manifest)
        hint = cause.hint + (f"; if {trusted} can get round this, remove its @audit" if trusted else "")
        return cause, [error(code, cause.path, f"the game cannot be won: {cause.message}", hint)]
    cause = _first_cause(likely)
    if script.has_unknowns and cause.thing is None:
        return cause, []  # What the audit does not know may well do what the rules do not.
    return cause, [warning(cause.code, cause.path, f"the game looks unwinnable: {cause.message}", cause.hint)]


def _first_cause(progress: Progress) -> Cause:
    visits = [progress.visits[name] for name in progress.entered]
    return Blame(progress, next((each for each in visits if not each.finished), visits[-1])).level()


def _out_of_reach(progress: Progress, visit: Visit, reported: Cause | None) -> Iterator[Diagnostic]:
    """One warning for each kind of thing. What lies behind a door that has been reported already is left out."""
    explained = {reported.path} if reported else set()
    for name, things in visit.stage.named.items():
        deed = _deed_for(progress.script, visit, things[0])
        lost = [thing for thing in things if deed and not visit.can(deed, thing)]
        if not deed or not lost or (reported and reported.thing and reported.thing.name == name):
            continue
        if reported and Blame(progress, visit).door_before(lost[0], deed):
            continue
        cause = Blame(progress, visit).thing(lost[0], deed)
        if cause.path not in explained:
            explained.add(cause.path)
            others = f" ({len(lost)} of the {name} are out of reach)" if len(lost) > 1 else ""
            yield warning(cause.code, cause.path, cause.message + others, cause.hint)


def _deed_for(script: Script, visit: Visit, thing: Thing) -> Deed | None:
    """What the player is meant to do to a thing. An enemy that no rule waits for may be there only as a threat."""
    if thing.components.keys() & {"Collectible", "Checkpoint", "Switch"}:
        return "touch"
    deeds = {script.deed(rule.event) for rule in script.rules(visit.stage.level) if rule.event.entity == thing.name}
    if "defeat" in deeds and visit.is_armed:
        return "defeat"
    calls_itself = thing.components.get("Dialogue", {}).get("opens") == "rule"
    return "touch" if "touch" in deeds and not calls_itself else None
