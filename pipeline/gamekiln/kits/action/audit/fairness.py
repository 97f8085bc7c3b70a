"""Warnings about a level's layout that do not by themselves stop the game from being won."""

import math
from collections.abc import Iterator
from dataclasses import replace

from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.graph.model import EMPTY
from gamekiln.kits.action.audit.visit import Visit
from gamekiln.kits.action.reach.explore import explore
from gamekiln.kits.action.reach.stage import Stage
from gamekiln.kits.action.reach.things import Thing

WALLED_SHARE = 0.85
"""A map with this much of its border solid is meant to be closed."""


def spawn_findings(stage: Stage) -> Iterator[Diagnostic]:
    reported: set[str] = set()
    for thing in stage.things:
        if thing.name in reported or not (thing.entity.body == "character" or "Checkpoint" in thing.components):
            continue
        path = stage.path(thing.column, thing.row)
        if thing.entity.body == "character" and "fly" not in thing.traits and stage.is_in_wall(thing.box):
            width, height = thing.entity.shape.size
            problem = f"{thing.label} starts inside a wall: it is {width:g} by {height:g} px"
            yield warning("W_SPAWN", path, problem, "clear the cells around it, or move it")
        elif _falls(stage, thing) and _is_over_pit(stage, thing):
            yield warning("W_SPAWN", path, f"{thing.label} starts over a pit", "put ground under it, or move it")
        else:
            continue
        reported.add(thing.name)


def arena_holes(visit: Visit) -> Iterator[Diagnostic]:
    stage = visit.stage
    if not stage.game.floor_is_wall:
        return
    right, bottom = len(stage.level.rows[0]) - 1, len(stage.level.rows) - 1
    border = [(column, 0) for column in range(right)] + [(right, row) for row in range(bottom)]
    border += [(column, bottom) for column in range(right, 0, -1)] + [(0, row) for row in range(bottom, 0, -1)]
    holes = [cell for cell in border if not stage.is_solid(*cell)]
    if len(holes) > len(border) * (1 - WALLED_SHARE):
        return
    openings: list[list[tuple[int, int]]] = []
    for cell in holes:
        if not openings or math.dist(openings[-1][-1], cell) > 1:
            openings.append([])
        openings[-1].append(cell)
    filled = {(thing.column, thing.row) for thing in stage.things}
    for opening in openings:
        if filled.isdisjoint(opening) and visit.reach.touches(stage.cell_box(*opening[0])):
            column, row = opening[0]
            problem = f"the wall around the arena has a hole at column {column}, row {row}"
            yield warning("W_ARENA_HOLE", stage.path(column, row), problem, "fill it with a solid tile")
            return


def dead_ends(visit: Visit) -> Iterator[Diagnostic]:
    if visit.finished and visit.reach.dead_ends:
        footing = visit.reach.dead_ends[-1]
        column, row = visit.reach.space.cell((footing.first + footing.last) // 2, footing.row)
        problem = f"a player who drops to column {column}, row {row} can neither get out nor lose a life"
        hint = "add a step, a ladder or a spring, or make it a deadly pit"
        yield warning("W_NO_WAY_OUT", visit.stage.path(column, row), problem, hint)


def broken_links(visit: Visit) -> Iterator[Diagnostic]:
    stage = visit.stage
    for link in stage.level.links:
        cells = link.start[0] - stage.player.column, link.start[1] - stage.player.row
        start = stage.player.box.moved(cells[0] * stage.tile, cells[1] * stage.tile)
        reach = explore(replace(stage.layout(visit.released, visit.mover), start=start))
        if not reach.touches(stage.cell_box(*link.end)):
            ends = f"column {link.start[0]}, row {link.start[1]} to column {link.end[0]}, row {link.end[1]}"
            problem = f"the link {link.label} does not hold: the player cannot get from {ends}"
            yield warning("W_LINK", stage.path(*link.start), problem, "join the two places in the level's generator")


def _falls(stage: Stage, thing: Thing) -> bool:
    if stage.game.floor_is_wall or stage.game.settings.gravity <= 0:
        return False
    return (
        "Checkpoint" in thing.components or thing.components.get("PlatformerMovement", {}).get("gravity_scale", 0) > 0
    )


def _is_over_pit(stage: Stage, thing: Thing) -> bool:
    box = thing.box
    first, last = max(0, math.floor(box.left / stage.tile)), math.ceil(box.right / stage.tile)
    if any(row[first:last].strip(EMPTY) for row in stage.level.rows[thing.row + 1 :]):
        return False
    supports = (each for each in stage.in_line_with(box) if each.blocks or each.traits.keys() & {"launch", "climb"})
    return not any(
        each.box.left < box.right and each.box.right > box.left and each.row >= thing.row for each in supports
    )
