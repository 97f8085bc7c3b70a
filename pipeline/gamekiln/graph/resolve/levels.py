"""One level: its map, what is placed on it, and its look."""

from typing import Any, NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.model import Entity, Level, Placement
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Report, shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.legend import merged_components, own_parameters, resolve_legend
from gamekiln.graph.resolve.looks import own_look
from gamekiln.graph.resolve.map_data import Legend, LevelNotes, MapData
from gamekiln.graph.resolve.maps import resolve_map
from gamekiln.graph.resolve.media_files import resolve_music
from gamekiln.graph.resolve.skin import resolve_tileset
from gamekiln.graph.resolve.variables import own_variables, placement_name
from gamekiln.graph.skin import OwnTileset
from gamekiln.graph.source import GraphSource, LevelSource, MapLevelSource, PlacementSource
from gamekiln.graph.suggest import match, quote
from gamekiln.graph.themes import Theme


class Shared(NamedTuple):
    """What a level takes from the game unless it says otherwise."""

    entities: dict[str, Entity]
    player: str
    legend: Legend
    theme: Theme
    music: str
    tileset: str | OwnTileset | None
    second_player: str = ""


class NamedLevel(NamedTuple):
    name: str
    source: LevelSource
    path: Path


def level_sources(source: GraphSource, model: type[LevelSource], report: Report) -> list[NamedLevel]:
    if source.level is not None and source.levels is not None:
        report.error("E_SCHEMA", ("level",), "a graph has `level` or `levels`, not both", "move this into `levels`")
    if source.levels is None and source.level is None:
        if not report.refused(("levels",)):
            report.error("E_SCHEMA", ("level",), "'level' is missing", "add `level`, or a list of `levels`")
        return []
    found = []
    for at, raw in enumerate(source.levels or [source.level]):
        path: Path = ("levels", at) if source.levels else ("level",)
        if isinstance(raw, str):
            hint = f'name a .json file that holds the level, or write {{"map": "{raw[:80]}"}}'
            report.error("E_SCHEMA", path, f"a level cannot be {shown(raw)}", hint)
            report.silence(path)
        level = read_part(model, raw, path, report)
        found.append(NamedLevel(level.name or (f"level{at + 1}" if source.levels else "main"), level, path))
    return found


def level_look(name: str, source: LevelSource, shared: Shared, path: Path, context: Context) -> Level:
    """A level with no map, and without its rules."""
    return Level(
        name=name,
        path=spell(path),
        title=source.title,
        theme=shared.theme if source.theme is None or source.theme == "auto" else source.theme,
        tileset=resolve_tileset(source.tileset, (*path, "tileset"), context) or shared.tileset,
        music=resolve_music(source.music, (*path, "music"), context) if source.music else shared.music,
    )


def map_level(name: str, source: MapLevelSource, shared: Shared, path: Path, context: Context) -> Level:
    """A level of terrain and placements, without its rules."""
    report = context.report
    legend = shared.legend | resolve_legend(source.legend, shared.entities, (*path, "legend"), context)
    unreadable = any(report.refused(place) for place in [(*path, "map"), (*path, "legend"), ("legend",)])
    data = None if unreadable else resolve_map(source.map, legend, (*path, "map"), context)
    notes = context.level_notes[name] = LevelNotes(path, source.edges, data.place if data else None, {}, {})
    if data is None:
        for at, raw in enumerate(source.placements[: limits.PLACEMENTS]):  # Rules may use their names all the same.
            name_given = raw.get(match("name", raw)) if isinstance(raw, dict) else None
            placement_name(
                name_given if isinstance(name_given, str) else None, (*path, "placements", at, "name"), context
            )
        return level_look(name, source, shared, path, context)
    placed = _with_listed(data, source.placements, shared.entities, notes, context)
    if data.complete and not report.failed((*path, "placements")):
        for player in filter(None, (shared.player, shared.second_player)):
            if not _is_placed(placed, player, context):
                notes.lacks[player] = data.how_to_place
    placements = [only_differences(each, shared.entities[each.entity]) for each, _ in placed]
    placements.sort(key=lambda each: (each.row, each.column, each.entity))
    mapped = {"rows": tuple(data.rows), "placements": tuple(placements), "links": tuple(data.links), "art": data.art}
    named = _named(placed, report)
    return level_look(name, source, shared, path, context).model_copy(update=mapped | {"named": named})


def _named(placed: list[tuple[Placement, Path]], report: Report) -> dict[str, str]:
    first: dict[str, Placement] = {}
    told = {""}
    for placement, written in placed:
        if placement.name not in told and (other := first.setdefault(placement.name, placement)) is not placement:
            told.add(placement.name)
            message = f"the {other.entity} at [{other.column}, {other.row}] is already named {quote(other.name)}"
            report.error(
                "E_PLACEMENT", written, message, "a name is for one placement in a level; use a tag for several"
            )
    return {name: first[name].entity for name in sorted(first)}


def _with_listed(
    data: MapData, listed: list[Any], entities: dict[str, Entity], notes: LevelNotes, context: Context
) -> list[tuple[Placement, Path]]:
    """The map's placements and the listed ones, each with where it was written."""
    report, path = context.report, (*notes.path, "placements")
    placed: dict[tuple[int, int, str], tuple[Placement, Path]] = {
        (each.column, each.row, each.entity): (each, (*path[:-1], "map", each.row, each.column))
        for each in data.placements
    }
    on_map = {(each.column, each.row): each.entity for each in data.placements} if listed else {}
    width, height = len(data.rows[0]), len(data.rows)
    for at, raw in enumerate(listed if report.within_limit(path, len(listed), limits.PLACEMENTS, "placements") else []):
        place = (*path, at)
        source = read_part(PlacementSource, raw, place, report)
        label = placement_name(source.name, (*place, "name"), context)
        if report.refused((*place, "at")) or report.refused((*place, "entity")):
            continue
        column, row = source.at
        if column >= width or row >= height:
            hint = f"use a column from 0 to {width - 1} and a row from 0 to {height - 1}"
            report.error("E_PLACEMENT", (*place, "at"), f"[{column}, {row}] is outside the map", hint)
            continue
        name, notes.listed[source.at] = on_map.get(source.at), place
        if source.entity is not None:
            name = context.choose(source.entity, entities, "entity", (*place, "entity"), "E_REFERENCE")
        elif name is None and data.complete:
            hint = _nearest_hint(source, data, entities)
            report.error("E_PLACEMENT", (*place, "at"), f"the map has no entity at [{column}, {row}]", hint)
        if name is not None:
            own = own_parameters(name, entities[name], source.components, (*place, "components"), context)
            values = own_variables(name, entities[name], source.vars, (*place, "vars"), context)
            earlier, written = placed.get((column, row, name), (Placement(entity=name, column=column, row=row), place))
            changes: dict[str, Any] = {
                "components": merged_components(earlier.components, own),
                "vars": earlier.vars | values,
                "look": own_look(name, source.sprite, source.color, place, context, earlier.look),
            }
            changes |= {"name": label} if label else {}
            placed[column, row, name] = earlier.model_copy(update=changes), (*place, "name") if label else written
    return list(placed.values())


def _nearest_hint(source: PlacementSource, data: MapData, entities: dict[str, Entity]) -> str:
    column, row = source.at
    fitting = [each for each in data.placements if source.components.keys() <= entities[each.entity].components.keys()]
    if not fitting:
        return 'add "entity" to place one there'
    near = min(fitting, key=lambda each: abs(each.column - column) + abs(each.row - row))
    return f"did you mean the {near.entity} at [{near.column}, {near.row}]? Cells count from [0, 0]"


def only_differences(placement: Placement, entity: Entity) -> Placement:
    if not placement.components and not placement.vars:
        return placement
    # True and 1 are equal to Python, and not as text.
    values = {key: value for key, value in sorted(placement.vars.items()) if repr(value) != repr(entity.vars[key])}
    placement = placement.model_copy(update={"vars": values})
    differing = {
        name: {key: values[key] for key in sorted(values) if values[key] != entity.components[name][key]}
        for name, values in sorted(placement.components.items())
    }
    return placement.model_copy(update={"components": {name: each for name, each in differing.items() if each}})


def _is_placed(placed: list[tuple[Placement, Path]], player: str, context: Context) -> bool:
    """Whether it may be left out is known only when the levels are joined."""
    places = [written for each, written in placed if each.entity == player]
    if len(places) > 1:
        message = f"{player} is placed {len(places)} times"
        hint = "keep only the one where the level starts; a second player is an entity of its own"
        context.report.error("E_PLAYER", places[1], message, hint)
    return bool(places)
