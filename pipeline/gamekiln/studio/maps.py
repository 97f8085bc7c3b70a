"""A level's map as it is written, for the map painter to show, and painted cells put back into its file."""

from dataclasses import dataclass, field
from typing import Any

from gamekiln.design.origin import ASSEMBLED
from gamekiln.graph import limits
from gamekiln.graph.model import EMPTY, Game, Level, Placement, TerrainKind
from gamekiln.graph.patches import OVERRIDES, TUNING
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.resolve.legend import TERRAIN, symbol
from gamekiln.graph.resolve.terrain import built_in_kinds
from gamekiln.graph.suggest import match
from gamekiln.graph.text import cells, read_text
from gamekiln.kits.registry import kits
from gamekiln.live.builds import Build
from gamekiln.studio.built import can_picture, scenery_checksums
from gamekiln.studio.sources import Sources, Versions, items, levels, member
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import beside, digest
from gamekiln.validation.reading import format_for

_EDITORS = {".tmx": "Tiled", ".tmj": "Tiled", ".json": "Tiled or LDtk", ".world": "Tiled", ".ldtk": "LDtk"}
_NOT_THE_USERS = (ASSEMBLED, TUNING)
_MEANT_DOT = "\N{MIDDLE DOT}"
"""To the painter a dot is always empty, so this stands in for one that a legend gives a meaning."""


@dataclass(frozen=True)
class Swatch:
    """What a character of the legend stands for."""

    terrain: str = EMPTY
    entity: str | None = None
    under: tuple[str, ...] = ()
    """The entities below it, where a legend stacks several."""


@dataclass(frozen=True)
class WrittenMap:
    level: str
    path: Path
    source: Any
    """The level, with tuning and overrides laid over it."""
    legend: dict[str, Swatch]
    grid: list[list[str]]
    file: str
    """Where painting it is stored."""
    locked: str = ""
    """Why it cannot be painted."""
    place: Path = ()
    """That of its rows in a JSON file. Empty for a text file, and where an override is yet to take the map's place."""

    def as_written(self, cell: str) -> str:
        return {_MEANT_DOT: EMPTY, EMPTY: " "}.get(cell, cell) if _MEANT_DOT in self.legend else cell


@dataclass
class MapView:
    versions: Versions
    levels: list[str]
    level: str
    path: str
    file: str
    locked: str
    grid: list[list[str]]
    legend: list[tuple[str, Swatch]]
    kinds: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The kinds of terrain beyond the first three, by their characters in swatches and built rows."""
    tile_size: int = 32
    built_rows: tuple[str, ...] = ()
    """The terrain of the last good build, which `picture` shows."""
    picture: str = ""
    """Empty for a level that is too large for one."""
    placed: list[Placement] = field(default_factory=list)
    """What stands in the level without being on the grid."""
    looks: dict[str, str] = field(default_factory=dict)
    """Keys of the game's looks: by a character of the legend, and by `COLUMN,ROW,CHARACTER` for one cell."""
    own_values: dict[str, Any] = field(default_factory=dict)
    """What differs from the entity, as it is written: by a character of the legend, and by `COLUMN,ROW`."""
    is_staggered: bool = False


def describe(sources: Sources, build: Build | None, name: str) -> MapView:
    game = build.game if build else None
    maps = _from_packs(sources, game) or written_maps(sources)
    if not maps:
        raise GamekilnError("the graph has no level", "add `level`, or a list of `levels`")
    found = next((each for each in maps if each.level == name), maps[0])
    level = next((each for each in game.levels if each.name == found.level), None) if game else None
    if found.locked and level and not level.rows:
        raise GamekilnError("this level has no map to paint")
    view = MapView(
        versions=sources.versions(*sources.graph_files(), *([] if found.locked else [found.file])),
        levels=[each.level for each in maps],
        level=found.level,
        path=spell(found.path),
        file=found.file,
        locked=found.locked,
        grid=[[symbol(cell) for cell in row] for row in found.grid],
        legend=list(found.legend.items()),
        is_staggered=kits()[format_for(sources.patched.graph).kit].editor().is_staggered,
    )
    table = built_in_kinds(not game or game.side_view) | (game.terrain if game else {})
    _name_terrain(view, table, member(sources.patched.graph, "entities") or ())
    legends = [member(each, "legend") or {} for each in (sources.patched.graph, found.source)]
    meanings = {symbol(key): each for legend in legends if isinstance(legend, dict) for key, each in legend.items()}
    listed = {",".join(map(str, items(each, "at"))): each for each in items(found.source, "placements")}
    view.own_values = {key: each for key, each in (meanings | listed).items() if isinstance(each, dict)}
    if build and level:
        _add_built(view, build, level)
        _add_looks(view, level, found.source)
    others = {*(swatch.terrain for _, swatch in view.legend), *(game.terrain if game else ())} - {*TERRAIN.values()}
    view.kinds = {each: table[each].model_dump(mode="json") for each in sorted(others)}
    return view


def _name_terrain(view: MapView, table: dict[str, TerrainKind], entities: Any) -> None:
    """The legend was read without the game, so it took the other kinds of terrain for entities."""
    characters = {kind.name: each for each, kind in table.items()}
    for at, (key, swatch) in enumerate(view.legend):
        is_entity = isinstance(entities, dict) and swatch.entity in entities
        if swatch.entity and not is_entity and (name := match(swatch.entity, characters)):
            view.legend[at] = key, Swatch(characters[name])


def written_maps(sources: Sources) -> list[WrittenMap]:
    graph = sources.patched.graph
    return [_map(sources, graph, level, name, path) for name, path, level in levels(graph)]


def _from_packs(sources: Sources, game: Game | None) -> list[WrittenMap]:
    """Where one entry of `levels` stands for many, only the build knows what levels there are."""
    entries = [spell(path) for _, path, _ in levels(sources.patched.graph)]
    if not game or not any(level.path.startswith(f"{entry}.") for level in game.levels for entry in entries):
        return []
    why = "This game takes levels from a pack, so its maps cannot be painted until they are taken out of it."
    return [WrittenMap(level.name, (level.path,), None, {}, [], "", why) for level in game.levels]


def _map(sources: Sources, graph: Any, level: Any, name: str, path: Path) -> WrittenMap:
    written = member(level, "map")
    legend = {EMPTY: Swatch()}
    for each in (format_for(graph).usual_legend, member(graph, "legend"), member(level, "legend")):
        legend |= _legend(graph, each)
    holder, place = sources.patched.locator.home((*path, "map"))
    if locked := _why_locked(sources, written, holder):
        return WrittenMap(name, path, level, {}, [], "", locked)
    shown = {EMPTY: _MEANT_DOT} if legend[EMPTY] != Swatch() else {}
    legend = {EMPTY: Swatch()} | {shown.get(key, key): each for key, each in legend.items()}
    if isinstance(written, str):
        file, place = sources.files.find(beside(holder, written)), ()
        written = [row.rstrip() for row in read_text(sources.files, file, limits.GRAPH_BYTES).rstrip().split("\n")]
    else:
        file, place = (OVERRIDES, ()) if holder in _NOT_THE_USERS else (holder, place)
    grid = [[shown.get(cell, cell) for cell in cells(row)] for row in written]
    return WrittenMap(name, path, level, legend, grid, file, place=place)


def _why_locked(sources: Sources, written: Any, holder: str) -> str:
    if isinstance(written, list):
        if not (written and all(isinstance(row, str) for row in written)):
            return "This map's rows cannot be read. Mend them in a text editor."
        return sources.why_read_only(holder, "painted", "the map") if holder in sources.patched.files[1:] else ""
    file = written if isinstance(written, str) else member(written, "generator") or member(written, "file")
    if not isinstance(file, str):
        return "This level has no map that can be read. Mend it in a text editor."
    suffix = "." + file.lower().rpartition(".")[2]
    if suffix == ".py":
        return f"{file} generates this map, so it cannot be painted. Edit that script, and the map follows."
    if suffix in _EDITORS or not isinstance(written, str):
        editor = _EDITORS.get(suffix, "its editor")
        return f"This map comes from {file}, so it cannot be painted. Save it in {editor}, and the map follows."
    return sources.why_read_only(sources.files.find(beside(holder, file)), "painted", "the map")


def _legend(graph: Any, written: Any) -> dict[str, Swatch]:
    entities, own = member(graph, "entities"), member(graph, "terrain")
    swatches = {}
    for key, value in written.items() if isinstance(written, dict) else ():
        words = map(str, value if isinstance(value, list) and value else [member(value, "entity") or value])
        choices = [*(entities if isinstance(entities, dict) else ()), *TERRAIN, *(own if isinstance(own, dict) else ())]
        *under, name = (match(word, choices) or word for word in words)
        if symbol(key) != " ":
            swatches[symbol(key)] = Swatch(TERRAIN[name]) if name in TERRAIN else Swatch(EMPTY, name, tuple(under))
    return swatches


def _add_built(view: MapView, build: Build, level: Level) -> None:
    game = build.game
    view.tile_size, view.built_rows = game.settings.tile_size, level.rows
    if can_picture(game, level) and not view.is_staggered:
        look = game.settings.model_dump_json() + level.model_dump_json(exclude={"placements", "rules"})
        look += repr([game.terrain, scenery_checksums(build)])
        view.picture = f"levels/{level.name}/picture?v={digest(look.encode())[:12]}"
    if view.locked:
        view.grid = [list(row) for row in level.rows]
        view.legend = [(terrain, Swatch(terrain)) for terrain in game.terrain]
        view.placed = list(level.placements)
        return
    legend = dict(view.legend)
    for each in level.placements:
        row = view.grid[each.row] if each.row < len(view.grid) else []
        swatch = legend.get(row[each.column], Swatch()) if each.column < len(row) else None
        if swatch and each.entity not in (swatch.entity, *swatch.under):
            view.placed.append(each)


def _add_looks(view: MapView, level: Level, source: Any) -> None:
    listed = [member(each, "at") for each in items(source, "placements")]
    legend = dict(view.legend)
    for each in level.placements:
        cell = "".join(view.grid[each.row][each.column : each.column + 1]) if each.row < len(view.grid) else ""
        if each.look and legend.get(cell, Swatch()).entity == each.entity:
            view.looks[f"{each.column},{each.row},{cell}" if [each.column, each.row] in listed else cell] = each.look
