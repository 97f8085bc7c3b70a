"""The game's outline, with a form for each part that the kit offers one for, and the edits of those forms."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from pydantic import BaseModel, JsonValue

from gamekiln.graph import edit
from gamekiln.graph.manifest.spec import Manifest, Parameter
from gamekiln.graph.model import Column
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.terrain import KindSource, built_in_kinds
from gamekiln.graph.suggest import match
from gamekiln.graph.tables import PARAMETER_TYPES, column_type
from gamekiln.studio.entities import filled
from gamekiln.studio.fields import Field, every_field
from gamekiln.studio.graph_edit import Draft, must_be_new, value_at
from gamekiln.studio.guard import Refusal
from gamekiln.studio.legend import free_symbol
from gamekiln.studio.levels import is_pack
from gamekiln.studio.owning import ask, own
from gamekiln.studio.sources import Edit, Sources, Stored, Versions, items, levels, member
from gamekiln.system.errors import GamekilnError

_TERRAIN_KEYS = tuple(key for key in KindSource.model_fields if key not in ("picture", "art", "slope"))
_BLANKS: dict[str, Any] = {"number": 0, "int": 0, "flag": False, "color": "#ffffff", "text": ""}


@dataclass(frozen=True)
class TableView:
    columns: dict[str, str]
    """Each one's type, in words."""
    rows: list[list[Field]]
    summaries: list[str] | None = None
    """Of each row, if the kit brings this table."""


@dataclass(frozen=True)
class Outline:
    versions: Versions
    levels: dict[str, list[Field]]
    entities: dict[str, list[Field]]
    """In the order in which they are written."""
    terrain: dict[str, list[Field]]
    """The game's own kinds."""
    tables: dict[str, TableView]
    own: list[Field]
    """The kit's keys at the top of the graph, and its lists there."""
    lists: dict[str, list[list[Field]]]
    templates: list[dict[str, str]]
    components: Manifest
    kinds: list[str]
    """Of terrain, all that a legend can name."""
    has_pack: bool
    has_maps: bool
    has_placements: bool
    has_terrain: bool
    stacks: bool
    is_hand_written: bool

    def fields(self) -> list[Field]:
        rows = [row for table in self.tables.values() for row in table.rows]
        listed = [item for each in self.lists.values() for item in each]
        forms = [*self.levels.values(), *self.entities.values(), *self.terrain.values(), self.own, *rows, *listed]
        return [field for form in forms for field in form]


def describe(sources: Sources) -> Outline:
    draft = Draft(sources)
    kit, editor, graph = draft.format, draft.editor, draft.graph
    has_terrain = "terrain" in kit.abilities
    plain = [kind.name for kind in built_in_kinds(draft.genre.side_view).values()] if has_terrain else ["solid"]
    kinds = [name for name in dict.fromkeys([*plain, *_named(graph, "terrain")]) if name != "empty"]
    choices = {"extends": ["", *kinds], "becomes": ["", "empty", *kinds], **editor.choices(graph)}

    def form(model: type[BaseModel], path: Path, keys: Any = None) -> list[Field]:
        return every_field(model, path, draft.get(path), keys, choices)

    listed = [each for each in levels(graph) if not is_pack(draft, each[2])]
    return Outline(
        versions=sources.versions(*sources.graph_files()),
        levels={
            name: form(kit.level_source, path, editor.level_keys) + _counts(draft, path) for name, path, _ in listed
        },
        entities={
            name: form(kit.entity_source, ("entities", name), editor.keys_of(name, lambda: draft.game_if_valid))
            for name in _named(graph, "entities")
        },
        terrain={
            name: every_field(KindSource, ("terrain", name), _with_inherited(draft, name), _TERRAIN_KEYS, choices)
            for name in _named(graph, "terrain")
        },
        tables={name: _table(draft, name) for name in _tables(draft)},
        own=form(kit.graph_source, (), editor.game_keys),
        lists={
            key: [form(model, (key, at)) if _fits(each, model) else [] for at, each in enumerate(items(graph, key))]
            for key, (model, _) in editor.lists.items()
        },
        templates=[{"title": each.title, "name": each.name, "doc": each.doc} for each in editor.templates(draft.genre)],
        components={name: spec for name, spec in draft.manifest.items() if "internal" not in spec.tags},
        kinds=kinds,
        has_pack=len(listed) < len(list(levels(graph))),
        has_maps="map" in kit.level_source.model_fields,
        has_placements="placements" in kit.level_source.model_fields,
        has_terrain=has_terrain,
        stacks=editor.stacks,
        is_hand_written=sources.is_hand_written,
    )


def _named(holder: Any, key: str) -> list[str]:
    found = member(holder, key)
    return [name for name, each in found.items() if isinstance(each, dict)] if isinstance(found, dict) else []


def _with_inherited(draft: Draft, name: str) -> dict[str, Any]:
    """A kind of terrain as it acts, as far as its form shows that."""
    built_in = {kind.name: kind for kind in built_in_kinds(draft.genre.side_view).values()}
    values: dict[str, Any] = {}
    followed = []
    while isinstance(given := draft.get(("terrain", name)), dict) and name not in followed:
        followed.append(name)
        values = given | values
        name = str(member(given, "extends") or name)
    base = built_in[match(name, built_in) or "empty"]
    return base.model_dump(mode="json", exclude={"name", "becomes"}) | values


def _fits(item: Any, model: type[BaseModel]) -> bool:
    keys = [info.alias or name for name, info in model.model_fields.items()]
    return isinstance(item, dict) and all(match(key, keys) for key in item)


def _tables(draft: Draft) -> list[str]:
    return list(dict.fromkeys([*draft.format.columns, *_named(draft.graph, "tables")]))


def _row_names(draft: Draft, table: str) -> list[str]:
    return [str(name) for row in items(draft.get(("tables", table)), "rows") if (name := member(row, "name"))]


def _counts(draft: Draft, level: Path) -> list[Field]:
    """The rows that it has come first."""
    found = []
    for key, table in draft.editor.counts.items():
        given = draft.get((*level, key))
        given = {name: n for name, n in given.items() if isinstance(n, int)} if isinstance(given, dict) else {}
        given |= {name: 0 for name in _row_names(draft, table) if not match(name, given)}
        found += [Field((*level, key, x), Parameter(f"{x} in {key}", "int", 0, minimum=0), given[x]) for x in given]
    return found


def _columns(draft: Draft, table: str) -> dict[str, tuple[Column, Any]]:
    """Each with what is written of it."""
    written = {"name": {"type": "text", "default": ""}, **draft.format.columns.get(table, {})}
    written |= draft.get(("tables", table, "columns")) or {}
    found = {name: (column_type(str(member(each, "type") or each)), each) for name, each in written.items()}
    return {name: (column, each) for name, (column, each) in found.items() if column}


def _table(draft: Draft, name: str) -> TableView:
    columns = _columns(draft, name)
    inputs = [_input(draft, key, *each) for key, each in columns.items()]

    def cell(at: int, row: Any, parameter: Parameter) -> Field:
        value, path = member(row, parameter.name), ("tables", name, "rows", at, parameter.name)
        takes_one = parameter.type == "PackedStringArray" and parameter.name in draft.format.columns.get(name, ())
        # Its order and its repeats count, which a choice of rows cannot show.
        parameter = replace(parameter, choices=()) if takes_one else parameter
        value = [value] if takes_one and isinstance(value, str) else value
        return Field(path, parameter, parameter.default if value is None else value, takes_one)

    rows = [
        [cell(at, row, each) for each in inputs] for at, row in enumerate(items(draft.get(("tables", name)), "rows"))
    ]
    view = TableView({key: str(column) for key, (column, _) in columns.items()}, rows)
    if name not in draft.format.columns:
        return view
    game = draft.game_if_valid
    return replace(view, summaries=[draft.editor.summary(name, str(x[0].value), game) if game else "" for x in rows])


def _input(draft: Draft, name: str, column: Column, written: Any) -> Parameter:
    kind = PARAMETER_TYPES.get(column.type, "String")
    if column.is_list:
        kind = "PackedFloat32Array" if kind in ("int", "float") else "PackedStringArray"
    rows = [member(row, "name") for row in items(draft.get(("tables", column.table)), "rows")]
    default = member(written, "default")
    choices = tuple(filter(None, rows)) or tuple(items(written, "choices"))
    parameter = Parameter(name, kind, default, doc=member(written, "description") or "", choices=choices)
    refers: Any = column.type if column.type in ("entity", "sound", "level") else None
    return replace(parameter, refers=refers, optional=default == "")


class SetField(Edit):
    path: Path
    value: JsonValue


class ChangeList(Edit):
    """An item of one of the kit's lists, or a row of a table."""

    path: Path
    action: Literal["add", "copy", "delete", "up", "down"]
    at: int = 0


class AddNamed(Edit):
    kind: Literal["table", "terrain"]
    name: str
    extends: str = "solid"


class ChangeColumn(Edit):
    table: str
    name: str
    type: str = ""
    """Empty to delete it."""


def set_field(sources: Sources, wish: SetField) -> Stored:
    """Only what a form shows can be set, so no request names a file or a script."""
    sources.must_be_as_seen(*wish.seen)
    field = next((each for each in describe(sources).fields() if each.path == wish.path), None)
    if field is None:
        raise Refusal(404, "the game no longer has that value")
    sources.label = f"Set {wish.path[-1]}"
    level = next((name for name, path, _ in levels(sources.patched.graph) if wish.path[: len(path)] == path), None)
    draft = Draft(own(sources, level) if level else sources)
    is_cell = wish.path[0] == "tables" and wish.path[-1] != "name"
    value = wish.value
    if field.is_one_or_many and isinstance(value, list) and len(value) == 1:
        value = value[0]
    if value is None or (value in ("", []) and not is_cell):
        draft.remove(wish.path)
    else:
        draft.set(wish.path, value)
    if wish.path[0] == "tables" and wish.path[-1] == "name" and field.value and value:
        _follow_row(draft, str(wish.path[1]), field.value, value)
    return draft.store()


def _follow_row(draft: Draft, table: str, old: str, new: Any) -> None:
    """The cells and the patches that name a row follow its name."""
    for file, place in list(draft.patched_at(("tables", table, "rows", old))):
        draft.change(file, edit.rename_key, place, new)
    for path, text in list(draft.editor.renamed(draft.graph, table, old, new)):
        draft.set(path, text)
    for _, level, _ in list(levels(draft.graph)):
        for path in ((*level, key) for key, counted in draft.editor.counts.items() if counted == table):
            for key in [each for each in draft.get(path) or () if match(each.rstrip("+"), [old])]:
                file, place = draft.home((*path, key))
                draft.change(file, edit.rename_key, place, new + "+" * key.endswith("+"))
    for other in _named(draft.graph, "tables"):
        for key, (column, _) in _columns(draft, other).items():
            rows: list[Path] = [("rows", at, key) for at in range(len(items(draft.get(("tables", other)), "rows")))]
            for place in (*rows, ("columns", key, "default")) if column.table == table else ():
                cell = draft.get(path := ("tables", other, *place))
                if cell == old or (isinstance(cell, list) and old in cell):
                    draft.set(path, new if cell == old else [new if each == old else each for each in cell])


def change_list(sources: Sources, wish: ChangeList) -> Stored:
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(sources)
    tables = [("tables", name, "rows") for name in _tables(draft)]
    listed, item = draft.get(wish.path) or [], (*wish.path, wish.at)
    to = wish.at + {"up": -1, "down": 1}.get(wish.action, 0)
    if wish.path not in [*tables, *((key,) for key in draft.editor.lists)]:
        raise Refusal(404, "the game has no such list")
    if wish.action != "add" and not (0 <= wish.at < len(listed) and 0 <= to < len(listed)):
        raise Refusal(404, "the list is shorter than that")
    sources.label = f"Change {wish.path[1] if wish.path in tables else wish.path[0]}"
    for file, place in draft.patched_at(wish.path) if wish.action in ("delete", "up", "down") else ():
        if any(isinstance(key, str) and key.isdigit() for key in value_at(draft.document(file), place)):
            raise GamekilnError(f"{file} changes one of these rows by its number", "remove that change first")
    if wish.action in ("add", "copy") and wish.path in tables and (table := str(wish.path[1])) in draft.format.columns:
        row = draft.editor.new_row(table, draft.game) if wish.action == "add" else listed[wish.at]
        names = (f"{member(row, 'name')}{number if number > 1 else ''}" for number in count(1))
        free = next(name for name in names if not match(name, _row_names(draft, table)))
        row = {"name": free} | {key: value for key, value in row.items() if not match(key, ["name"])}
        if listed:
            draft.append(wish.path, row)
        elif draft.get(wish.path[:2]) is None:
            draft.set(wish.path[:2], {"rows": [row]})
        else:
            draft.set(wish.path, [row])
    elif wish.action == "add" and wish.path in tables:
        needed = {
            key: each for key, each in _columns(draft, str(wish.path[1])).items() if member(each[1], "default") is None
        }
        draft.append(wish.path, {key: _blank(draft, *each) for key, each in needed.items()})
    elif wish.action == "add":
        draft.append(wish.path, filled(draft, draft.editor.lists[str(wish.path[0])][1]))
    elif wish.action == "copy":
        draft.append(wish.path, {key: value for key, value in listed[wish.at].items() if key != "name"})
    elif wish.action == "delete":
        draft.remove(item)
    else:
        draft.move(item, (*wish.path, to))
    return draft.store()


def _blank(draft: Draft, column: Column, written: Any = None) -> Any:
    """A value that the column allows."""
    if column.is_list:
        return []
    game = draft.game
    names = {"entity": list(game.entities), "sound": list(game.sounds), "level": [each.name for each in game.levels]}
    if choices := _input(draft, "", column, written).choices or names.get(column.type):
        return choices[0]
    if column.type == "row":
        raise GamekilnError(f"{column.table} has no row with a name yet", "add one there first")
    least, most = member(written, "min"), member(written, "max")
    return least if least is not None else min(most, 0) if most is not None else _BLANKS[column.type]


def add_named(sources: Sources, wish: AddNamed) -> Stored:
    sources.label = f"Add the {wish.kind} {wish.name}"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(sources)
    if wish.kind == "table":
        must_be_new(wish.name, draft.get(("tables",)), "table")
        draft.set(("tables", wish.name), {"columns": {"value": "number"}, "rows": [{"value": 0}]})
    else:
        must_be_new(wish.name, describe(sources).kinds, "terrain")
        draft.set(("terrain", wish.name), {"extends": wish.extends})
        draft.set(("legend", free_symbol(draft, wish.name)), wish.name)
    return draft.store()


def change_column(sources: Sources, wish: ChangeColumn) -> Stored:
    sources.label = f"{'Add' if wish.type else 'Delete'} the column {wish.name}"
    sources.must_be_as_seen(*wish.seen)
    draft, table = Draft(sources), ("tables", wish.table)
    if wish.table not in _named(draft.graph, "tables"):
        raise Refusal(404, "there is no such table")
    if not wish.type and match(wish.name, draft.format.columns.get(wish.table, {})):
        raise GamekilnError(f"every {wish.table} table of this genre has the column {wish.name}")
    rows = [(*table, "rows", at, wish.name) for at in range(len(items(draft.get(table), "rows")))]
    if not wish.type:
        ask(wish, f"Delete the column {wish.name}, with its {len(rows)} cells?", "Delete")
        for path in (*rows, (*table, "columns", wish.name)):
            draft.remove(path)
    elif column := column_type(wish.type):
        must_be_new(wish.name, _columns(draft, wish.table), "column")
        draft.set((*table, "columns", wish.name), {"type": wish.type, "default": _blank(draft, column)})
    else:
        raise GamekilnError(f"a column cannot hold {wish.type}")
    return draft.store()
