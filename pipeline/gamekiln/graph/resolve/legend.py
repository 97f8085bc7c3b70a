"""What each character of a map stands for."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from gamekiln.graph.model import PLAIN_TERRAIN, Components, Entity
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.components import given_components
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.looks import own_look
from gamekiln.graph.resolve.map_data import Legend, Meaning
from gamekiln.graph.resolve.variables import own_variables, placement_name
from gamekiln.graph.source import MeaningSource
from gamekiln.graph.suggest import fold, match, quote
from gamekiln.graph.text import cells

TERRAIN = {kind.name: character for character, kind in PLAIN_TERRAIN.items()}


def symbol(cell: str) -> str:
    """One spelling for characters that look alike: composed accents, no emoji selector, any space as a space."""
    if cell.isascii():
        return cell
    plain = unicodedata.normalize("NFC", cell).replace("\ufe0f", "").replace("\ufe0e", "")
    return " " if plain.isspace() else plain


def resolve_legend(
    raw: dict[str, Any],
    entities: dict[str, Entity],
    path: Path,
    context: Context,
    read: Callable[[Any, dict[str, Entity], Path, Context], Meaning] | None = None,
    blanks: str = ". ",
) -> Legend:
    """A kit may `read` the entries its own way, and choose which characters are always empty."""
    legend: Legend = {}
    for key, value in raw.items():
        place = (*path, key)
        meaning = (read or resolve_meaning)(value, entities, place, context)
        if len(cells(key[:64])) != 1:
            message = f"{quote(key)} is not one character"
            context.report.error("E_LEGEND", place, message, "a map cell is one visible character", key=True)
            legend |= {symbol(cell): Meaning(unknown=True) for cell in cells(key[:64]) if symbol(cell) not in legend}
        elif symbol(key) in tuple(blanks) and meaning != Meaning():
            context.report.error("E_LEGEND", place, f"{quote(key)} is always empty", "use another character", key=True)
            legend[""] = Meaning(unknown=True)
        elif not legend.get(symbol(key), Meaning(unknown=True)).unknown:
            message = f"{quote(key)} looks the same as an earlier character of this legend"
            context.report.error("E_DUPLICATE_KEY", place, message, "keep one of them", key=True)
        else:
            legend[symbol(key)] = meaning
    return legend


def listed_terrain(context: Context) -> dict[str, str]:
    """The characters of the first three kinds, and of those that the graph's `terrain` lists, by name."""
    return TERRAIN | {kind.name: each for each, kind in context.terrain.items() if kind.name in context.listed_terrain}


def terrain_beside(entities: Iterable[str], context: Context) -> dict[str, str]:
    """The same, and the other built-in kinds, each of which gives way to an entity that is spelled like it."""
    taken = set(map(fold, entities))
    others = {kind.name: each for each, kind in context.terrain.items() if fold(kind.name) not in taken}
    return listed_terrain(context) | others


def resolve_meaning(raw: Any, entities: dict[str, Entity], path: Path, context: Context) -> Meaning:
    if isinstance(raw, str):
        terrain = terrain_beside(entities, context)
        if (not entities or context.report.refused(("terrain",))) and not match(raw, [*entities, *terrain]):
            return Meaning(unknown=True)
        name = context.choose(raw, [*entities, *terrain], "entity or terrain", path, "E_LEGEND")
        if name in entities:
            return Meaning(entity=name)
        return Meaning(terrain[name]) if name else Meaning(unknown=True)
    if not isinstance(raw, dict):
        hint = 'write "solid", "oneway", an entity\'s name, or {"entity": NAME, "components": {...}}'
        context.report.error("E_LEGEND", path, f"a map cannot place {shown(raw)}", hint)
        return Meaning(unknown=True)
    source = read_part(MeaningSource, raw, path, context.report)
    name = placement_name(source.name, (*path, "name"), context)
    if context.report.refused((*path, "entity")):
        return Meaning(unknown=True)
    entity = context.choose(source.entity, entities, "entity", (*path, "entity"), "E_LEGEND")
    if entity is None:
        return Meaning(unknown=True)
    own = own_parameters(entity, entities[entity], source.components, (*path, "components"), context)
    look = own_look(entity, source.sprite, source.color, path, context)
    values = own_variables(entity, entities[entity], source.vars, (*path, "vars"), context)
    return Meaning(entity=entity, components=own, vars=values, name=name, look=look)


def own_parameters(name: str, entity: Entity, raw: dict[str, Any], path: Path, context: Context) -> Components:
    """Parameters for one placement. It has its entity's components, and no others."""
    given = given_components(raw, path, context)
    for component in [each for each in given if each not in entity.components]:
        del given[component]
        if name not in context.doubtful:
            hint = f"a placement only changes parameters; add {component} to {name} itself"
            context.report.error("E_PLACEMENT", (*path, component), f"{name} has no {component}", hint, key=True)
    return given


def merged_components(under: Components, over: Components) -> Components:
    return {name: under.get(name, {}) | over.get(name, {}) for name in sorted(under.keys() | over.keys())}
