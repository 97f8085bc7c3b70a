"""A puzzle's levels: maps whose cells may hold a stack of things, and packs of many."""

from collections.abc import Iterable, Mapping
from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.model import EMPTY, SOLID, Entity, Level, Placement
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Place, shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.legend import resolve_legend, symbol
from gamekiln.graph.resolve.levels import NamedLevel, Shared, level_look, level_sources
from gamekiln.graph.resolve.map_data import Legend, MapData, Meaning
from gamekiln.graph.resolve.maps import from_rows, resolve_map
from gamekiln.graph.resolve.terrain import NAMES
from gamekiln.graph.suggest import fold, match, quote
from gamekiln.graph.text import cells, composed, read_text
from gamekiln.kits.board.packs import PackLevel, read_pack
from gamekiln.kits.board.source import BoardLevelSource, BoardSource

MOST_CELLS_A_SIDE = 100

_TERRAIN = {"solid": SOLID, "empty": EMPTY}
_XSB_SUFFIXES = (".xsb", ".sok")
_XSB_STACKS = {"*": "$", "+": "@"}


class PackedLevel(BoardLevelSource):
    """One level of a pack, with the keys of the entry that names the pack."""

    file: str
    index: int
    found: Any
    xsb: bool
    strangers: set[str]
    """Characters that the legend lacks and that have been reported. The pack's levels share the set."""


def read_legend(raw: dict[str, Any], entities: dict[str, Entity], path: Path, context: Context) -> Legend:
    return resolve_legend(raw, entities, path, context, _meaning, blanks=" ")


def _meaning(raw: Any, entities: dict[str, Entity], path: Path, context: Context) -> Meaning:
    words = [raw] if isinstance(raw, str) else raw
    if not isinstance(words, list) or not words or not all(isinstance(word, str) for word in words):
        hint = 'write "solid", an entity\'s name, or a list of names such as ["Goal", "Crate"]'
        context.report.error("E_LEGEND", path, f"a map cannot place {shown(raw)}", hint)
        return Meaning(unknown=True)
    choices, what = [*entities, *_TERRAIN], "entity or terrain"
    places = [path] if isinstance(raw, str) else [(*path, at) for at in range(len(words))]
    for word, place in zip(words, places, strict=True):
        if not match(word, choices) and (kind := match(word, NAMES)):
            message = f"a turn-based game has no terrain {quote(kind)}: its cells are solid or empty"
            context.report.error("E_TERRAIN", place, message, "make it an entity, and give it patterns")
            return Meaning(unknown=True)
    names = [context.choose(word, choices, what, place, "E_LEGEND") for word, place in zip(words, places, strict=True)]
    things = [name for name in names if name in entities]
    if things and "solid" in names:
        context.report.error("E_LEGEND", path, "nothing can be inside a wall", 'remove "solid", or use an entity')
    elif clash := _same_layer(things, entities):
        context.report.error("E_LEGEND", path, clash, "give one of them another `layer`")
    if context.report.failed(path):
        return Meaning(unknown=True)
    return Meaning(entity=things[0], others=tuple(things[1:])) if things else Meaning(_TERRAIN[names[0] or ""])


def _same_layer(names: Iterable[str], entities: Mapping[str, Entity]) -> str:
    seen: dict[str, str] = {}
    for name in names:
        layer = fold(entities[name].own["layer"])
        if layer in seen:
            return f"{seen[layer]} and {name} are on one layer, so a cell cannot hold both"
        seen[layer] = name
    return ""


def list_levels(source: BoardSource, context: Context) -> list[NamedLevel]:
    """With each pack spelled out. Levels that have no name are numbered through the whole game."""
    entries = source.levels and [{"pack": each} if isinstance(each, str) else each for each in source.levels]
    found: list[NamedLevel] = []
    for name, level, path in level_sources(
        source.model_copy(update={"levels": entries}), BoardLevelSource, context.report
    ):
        assert isinstance(level, BoardLevelSource)
        if level.pack is None:
            found.append(NamedLevel(level.name or (f"level{len(found) + 1}" if entries else name), level, path))
            continue
        for number, each in enumerate(_unpack(level, {*source.legend, *level.legend}, path, context), 1):
            found.append(NamedLevel(f"{level.name}{number}" if level.name else f"level{len(found) + 1}", each, path))
        if len(found) > limits.LEVELS:
            hint = f'take some of the pack: {{"pack": "{level.pack}", "only": [1, {limits.LEVELS}]}}'
            context.report.error("E_LIMIT", path, f"there are {len(found)} levels; the limit is {limits.LEVELS}", hint)
            return []
    return found


def _unpack(level: BoardLevelSource, legend: set[str], path: Path, context: Context) -> list[PackedLevel]:
    report, place = context.report, (*path, "pack")
    if level.map is not None:
        report.error("E_SCHEMA", (*path, "map"), "a level has `map` or `pack`, not both", "remove one", key=True)
    file = context.existing_file(level.pack or "", place)
    if file is None:
        return []
    xsb = file.lower().endswith(_XSB_SUFFIXES) or legend >= set("@$.")
    text = None
    with context.blaming(place):
        text = read_text(context.files, file, limits.GRAPH_BYTES)
    if text is None:
        return []
    is_xml = text.lstrip().startswith(("<?xml", "<SokobanLevels"))
    found = [] if is_xml else read_pack(text, {symbol(key) for key in legend}, xsb)
    first, last = level.only or (1, len(found))
    if not found:
        hint = "save it as XSB or text, not XML" if is_xml else "draw each as rows of text, with an empty line between"
        report.error("E_MAP", place, f"there is no level in {quote(file)}", hint)
    elif not first <= min(last, len(found)):
        message = f"{quote(file)} has {len(found)} levels, so there is none from {first} to {last}"
        report.error("E_SCHEMA", (*path, "only"), message, f"write [first, last], within [1, {len(found)}]")
    keys: dict[str, Any] = dict(level) | {"file": file, "xsb": xsb, "strangers": set()}
    entry = PackedLevel.model_construct(**keys)
    return [
        entry.model_copy(update={"title": composed(each.title) or level.title, "index": index, "found": each})
        for index, each in enumerate(found[first - 1 : last], first - 1)
    ]


def read_level(name: str, source: BoardLevelSource, shared: Shared, path: Path, context: Context) -> Level:
    report, place = context.report, (*path, "map")
    level = level_look(name, source, shared, path, context)
    legend = shared.legend | read_legend(source.legend, shared.entities, (*path, "legend"), context)
    if any(report.refused(each) for each in [(*path, "legend"), ("legend",)]):
        return level
    if isinstance(source, PackedLevel):
        data = _read_packed(source, legend, shared.entities, path, context)
        own = {"file": source.file, "line": source.found.lines[0]}
        level = level.model_copy(update={"path": spell((*path, "pack", source.index)), "own": own})
    else:
        data = _read_map(source, legend, path, context)
        data = data if data and _check(data, shared.entities, place, context) else None
    if data is None:
        return level
    rows = tuple("".join(SOLID if cell == SOLID else EMPTY for cell in row) for row in data.rows)
    return level.model_copy(update={"rows": rows, "placements": tuple(data.placements)})


def _read_map(source: BoardLevelSource, legend: Legend, path: Path, context: Context) -> MapData | None:
    report, place = context.report, (*path, "map")
    if source.only is not None:
        report.error("E_SCHEMA", (*path, "only"), "`only` chooses among the levels of a `pack`", "remove it", key=True)
    if source.map is None:
        if not report.failed(path):
            report.error("E_SCHEMA", place, "'map' is missing", "add a list of rows, or a `pack` of levels")
        return None
    if isinstance(source.map, str) and source.map.lower().endswith(_XSB_SUFFIXES):
        report.error("E_SCHEMA", place, "an XSB file is a pack of levels", "write `pack` in place of `map`", key=True)
        return None
    return resolve_map(source.map, legend, place, context)


def _read_packed(
    source: PackedLevel, legend: Legend, entities: dict[str, Entity], path: Path, context: Context
) -> MapData | None:
    found: PackLevel = source.found
    place = (*path, "pack", "map")
    if source.xsb:
        legend = {key: _stacked(legend, ".", top) for key, top in _XSB_STACKS.items()} | legend
        if "." not in legend and any(set(row) & set(".*+") for row in found.rows):
            hint = 'say what XSB\'s characters are: "legend": {"@": "Player", "$": "Crate", ".": "Goal"}'
            context.report.error("E_LEGEND", (*path, "pack"), "the legend does not say what '.' is", hint)
            return None
    context.report.trace_cells(
        place, lambda column, row, _: Place(source.file, found.lines[row], column + 1 if found.as_typed else 1)
    )
    here = {symbol(cell) for row in found.rows for cell in cells(row)} - legend.keys() - {" ", "."}
    legend = legend | dict.fromkeys(here & source.strangers, Meaning(unknown=True))
    source.strangers.update(here)
    width = max(len(cells(row)) for row in found.rows)
    data = from_rows([row + " " * (width - len(cells(row))) for row in found.rows], legend, place, context)
    with context.report.pointing_at(lambda: Place(source.file, found.lines[0])):
        if data is None or not _check(data, entities, place, context):
            return None
    return _walled_in(data) if source.xsb else data


def _stacked(legend: Legend, *keys: str) -> Meaning:
    parts = [legend.get(key, Meaning()) for key in keys]
    names = [name for part in parts if part.entity for name in (part.entity, *part.others)]
    return Meaning(entity=names[0], others=tuple(names[1:])) if names else Meaning()


def _walled_in(data: MapData) -> MapData:
    """XSB draws what lies outside the walls as floor. Floor that nothing can get to becomes wall."""
    floor = {(column, row) for row, line in enumerate(data.rows) for column, cell in enumerate(line) if cell != SOLID}
    inside = {(each.column, each.row) for each in data.placements}
    edge = set(inside)
    while edge:
        edge = {near for x, y in edge for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))} & floor - inside
        inside |= edge
    width = len(data.rows[0])
    data.rows = ["".join(EMPTY if (x, y) in inside else SOLID for x in range(width)) for y in range(len(data.rows))]
    return data


def _check(data: MapData, entities: dict[str, Entity], path: Path, context: Context) -> bool:
    report = context.report
    width, height = len(data.rows[0]), len(data.rows)
    if max(width, height) > MOST_CELLS_A_SIDE:
        hint = f"a puzzle is shown whole, so keep it to {MOST_CELLS_A_SIDE} cells a side"
        report.error("E_LIMIT", path, f"the map is too large, with {width}x{height} cells", hint)
        return False
    by_cell: dict[tuple[int, int], list[Placement]] = {}
    for each in data.placements:
        by_cell.setdefault((each.row, each.column), []).append(each)
    for (row, column), stack in by_cell.items():
        if data.rows[row][column] == SOLID:
            report.error("E_MAP", (*path, row, column), f"{stack[0].entity} is inside a wall", "move one of them")
        elif clash := _same_layer((each.entity for each in stack), entities):
            report.error("E_MAP", (*path, row, column), clash, "move one of them, or give it another `layer`")
    for each in [each for each in data.placements if each.components or each.vars or each.name or each.look][:1]:
        message = f"in a puzzle every {each.entity} is alike, so what sets this one apart is left out"
        report.warning("W_NO_EFFECT", (*path, each.row, each.column), message, "make it an entity of its own")
    players = [name for name, entity in entities.items() if entity.own["player"]]
    if players and data.complete and not any(each.entity in players for each in data.placements):
        report.error("E_PLAYER", path, f"{' or '.join(players)} is not placed in this level", data.how_to_place)
    return True
