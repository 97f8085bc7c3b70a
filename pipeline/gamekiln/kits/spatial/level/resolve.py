"""A level's script or file, joined to the graph: the entities that it places, its models and its doors' keys."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, TypeVar

from gamekiln.assets.models.cast.catalog import KINDS
from gamekiln.generators.calls import Origin
from gamekiln.generators.layout import Layout, Leaf, Material, PlacedEntity, PlacedModel
from gamekiln.generators.level3d.materials import INVISIBLE, MATERIALS
from gamekiln.graph.model import Generator, Level, Placement
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.generators import may_run
from gamekiln.graph.resolve.legend import own_parameters
from gamekiln.graph.resolve.levels import Shared, level_look, only_differences
from gamekiln.graph.resolve.variables import own_variables, placement_name
from gamekiln.graph.suggest import fold, match, nearest_or, quote
from gamekiln.kits.spatial.doors import DOOR, refuse_door
from gamekiln.kits.spatial.level.layout import stored
from gamekiln.kits.spatial.level.source import SpatialLevelSource
from gamekiln.kits.spatial.models import ModelUse, resolve_model

Made = TypeVar("Made", PlacedEntity, PlacedModel, Leaf)


def resolve_level(name: str, source: SpatialLevelSource, shared: Shared, path: Path, context: Context) -> Level:
    level = level_look(name, source, shared, path, context)
    here = (*path, "file" if source.file else "script")
    declared = {
        key: resolve_model(key, raw, "decor", (*path, "models", key), context)
        for key, raw in source.models.items()
        if not is_remark(key)
    }
    layout = _read(source, path, context)
    if layout is None:
        context.report.refuse(here)
        return level.model_copy(update={"own": {"layout": stored(Layout(origin=("", 1))), "places": [], "models": []}})
    placed = _placements(layout, shared, here, context)
    _check_doors(layout, here, context)
    _check_signs(layout, here, context)
    layout, models = _with_models(layout, declared, here, context)
    own = {"layout": stored(layout), "places": [[*made.at, made.yaw] for _, made in placed], "models": models}
    named = {each.name: each.entity for each, _ in placed if each.name}
    placements = tuple(each for each, _ in placed)
    return level.model_copy(update={"placements": placements, "named": dict(sorted(named.items())), "own": own})


def _read(source: SpatialLevelSource, path: Path, context: Context) -> Layout | None:
    report = context.report
    if report.refused((*path, "script")) or report.refused((*path, "file")):
        return None
    if bool(source.script) == bool(source.file):
        problem = "a level has `script` or `file`, not both" if source.file else "this level has no `script` or `file`"
        report.error("E_SCHEMA", path, problem, 'write "script": "levels/NAME.py", or "file": "levels/NAME.glb"')
        return None
    here = (*path, "file" if source.file else "script")
    if (found := context.existing_file(source.file or source.script or "", here)) is None:
        return None
    if source.file:
        if source.args:
            report.warning("W_NO_EFFECT", (*path, "args"), "only a script takes args", "take them out", key=True)
        return _modelled(found, here, context)
    if not found.lower().endswith(".py"):
        report.error("E_ASSET", here, f"{quote(found)} is not a Python file", 'a modelled level goes under "file"')
        return None
    args = {name: value for name, value in source.args.items() if not is_remark(name)}
    generator = Generator(script=found, args=args, timeout=source.timeout)
    with context.blaming(here):
        context.media.read_script(found, context.files)
        if may_run(generator, here, context):
            layout: Layout = context.media.generate(generator, Layout, context.files)
            return layout
    return None


def _modelled(file: str, path: Path, context: Context) -> Layout | None:
    from gamekiln.kits.spatial.level.modelled import modelled_layout
    from gamekiln.kits.spatial.level.objects import SUFFIXES

    if not file.lower().endswith(SUFFIXES):
        hint = 'a Python file goes under "script"' if file.lower().endswith(".py") else "export it as glTF 2.0 Binary"
        context.report.error("E_ASSET", path, f"{quote(file)} is not a .glb, .gltf or .blend file", hint)
        return None
    with context.blaming(path):
        return modelled_layout(context.files, file, context.warning_at(path))
    return None


def _check_doors(layout: Layout, path: Path, context: Context) -> None:
    taken = {fold(each.name) for each in layout.placements}
    for at, door in _once_wrong([each for each in layout.doors if each.name], context):
        placement_name(door.name, (*path, "doors", at), context)
        if fold(door.name) in taken:
            message = f"{quote(door.name)} is the name of a door and of a placed entity"
            context.report.error("E_PLACEMENT", path, message, "rename one of them")


def _check_signs(layout: Layout, path: Path, context: Context) -> None:
    for sign in layout.signs:
        from gamekiln.assets.art.ui.font import lacking

        if missing := lacking(sign.text.replace("\n", "")):
            message = f"signs have no letter for {quote(missing)}, and show a question mark"
            with _pointing(sign.origin, context):
                context.report.warning("W_LOOK", path, message, "use Latin, Greek or Cyrillic letters")


def _with_models(
    layout: Layout, declared: dict[str, ModelUse | None], path: Path, context: Context
) -> tuple[Layout, list[dict[str, Any]]]:
    """Gives the solid ones their boxes. The models are listed in the order in which they are first placed."""
    uses: dict[str, ModelUse | None] = {}
    for at, placed in _once_wrong(layout.models, context):
        if placed.name in uses:
            continue
        if key := match(placed.name, declared):
            uses[placed.name] = declared[key]
        elif kind := match(placed.name, KINDS):
            uses[placed.name] = resolve_model(kind, kind, "decor", (*path, "models", at), context)
        else:
            # A game's files must be known without running its code, for `changed` and `new --graph`.
            how = 'name it in the level\'s "models" in the graph, as in {"statue": "models/statue.glb"}'
            hint = nearest_or(placed.name, [*declared, *KINDS], how)
            context.report.error("E_REFERENCE", path, f"there is no model {quote(placed.name)}", hint)
    kept, boxes = [each for each in layout.models if uses.get(each.name)], []
    for placed in kept:
        if placed.solid and (use := uses[placed.name]):
            from gamekiln.kits.spatial.level.solids import box_part

            size = [side * (placed.height or use.size[1]) / use.size[1] for side in use.size]
            boxes.append(box_part(placed.name, placed.at, placed.yaw, size, origin=placed.origin))
    materials = layout.materials | ({INVISIBLE: Material(**MATERIALS[INVISIBLE])} if boxes else {})
    layout = layout.model_copy(update={"models": tuple(kept), "parts": (*layout.parts, *boxes), "materials": materials})
    return layout, [use.model_dump(mode="json") for use in uses.values() if use]


def _placements(layout: Layout, shared: Shared, path: Path, context: Context) -> list[tuple[Placement, PlacedEntity]]:
    report, errors = context.report, context.report.errors
    placed: list[tuple[Placement, PlacedEntity]] = []
    taken: set[str] = set()
    for at, made in _once_wrong(layout.placements, context):
        here = (*path, at)
        kind = made.entity and context.choose(made.entity, context.entities, "entity", here, "E_REFERENCE")
        if not (kind := kind if made.entity else shared.player):
            continue
        if context.entities[kind] == DOOR:
            refuse_door(kind, here, report)
            continue
        context.named.add(kind)
        entity, name = context.entities[kind], placement_name(made.name, here, context)
        if name and name in taken:
            hint = "a name is for one placement in a level; use a tag for several"
            report.error("E_PLACEMENT", here, f"something else is already named {quote(name)}", hint)
        if kind == shared.player and any(each.entity == kind for each, _ in placed):
            report.error("E_PLAYER", here, f"{kind} is placed twice", "keep only the spawn where the level starts")
        taken.add(name)
        components = own_parameters(kind, entity, made.components, here, context)
        values = own_variables(kind, entity, made.vars, here, context)
        placement = Placement(entity=kind, column=0, row=0, components=components, vars=values, name=name)
        placed.append((only_differences(placement, entity), made))
    if shared.player and report.errors == errors and all(each.entity != shared.player for each, _ in placed):
        hint = 'add an empty named "spawn"' if layout.file else "call level.spawn((x, y, z))"
        with _pointing(layout.origin, context):
            report.error("E_PLAYER", path, f"the level has no place for {shared.player} to start", hint)
    return placed


def _once_wrong(items: Sequence[Made], context: Context) -> Iterator[tuple[int, Made]]:
    """Points at each item's line, and passes over the lines that had an error, since a loop would repeat it."""
    faulty: set[Origin] = set()
    for at, each in enumerate(items):
        if each.origin not in faulty:
            errors = context.report.errors
            with _pointing(each.origin, context):
                yield at, each
            if context.report.errors > errors:
                faulty.add(each.origin)


def _pointing(origin: Origin, context: Context) -> AbstractContextManager[None]:
    return context.report.pointing_at(partial(Place, *origin))
