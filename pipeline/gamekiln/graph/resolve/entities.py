"""One entity, with its defaults filled in: team, shape, Juice and Animator."""

from typing import Any

from gamekiln.graph.model import Components, Entity, Shape
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.components import check_fit, given_components, given_parameters, with_defaults
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.sprites import resolve_additions, resolve_sprite
from gamekiln.graph.source import EntitySource, ShapeSource
from gamekiln.graph.suggest import match

_COLOR_BY_COMPONENT = {
    "PlayerInput": "#4db8ff",
    "Projectile": "#fff3d6",
    "Collectible": "#ffd93d",
    "Gate": "#b5703c",
    "Lock": "#b5703c",
    "TriggerZone": "#4ade6b",
    "Checkpoint": "#4ade6b",
    "Spawner": "#a283d6",
}
_COLOR_BY_TEAM = {"player": "#4db8ff", "enemy": "#f2455c", "neutral": "#c4c7d1"}


def resolve_entity(name: str, raw: Any, juice_by_default: bool, context: Context) -> Entity:
    path: Path = ("entities", name)
    report = context.report
    source = read_part(EntitySource, raw, path, report)
    given = given_components(source.components, (*path, "components"), context)
    written = sum(not is_remark(key) for key in source.components)
    if not isinstance(raw, dict) or report.refused((*path, "components")) or len(given) < written:
        context.doubtful.add(name)
    _attach_juice(given, source.juice, juice_by_default, (*path, "juice"), context)
    has_sprite = source.sprite is not None and not _says(source.sprite, "none")
    if has_sprite:
        given.setdefault("Animator", {})
    components = with_defaults(given, (*path, "components"), context)
    check_fit(name, source.body, components, path, context)
    team = source.team or _team(components, context)
    color = next((color for each, color in _COLOR_BY_COMPONENT.items() if each in components), _COLOR_BY_TEAM[team])
    drawn = ShapeSource() if source.shape is None else read_part(ShapeSource, source.shape, (*path, "shape"), report)
    shape = Shape(type=drawn.type, size=drawn.size, color=drawn.color or color)
    tags = {tag for each in components for tag in context.library.manifest[each].tags}
    perch = next((tag for tag in ("centred", "hanging") if tag in tags), "standing")
    entity = Entity.model_validate(
        {"perch": perch, "body": source.body, "team": team, "shape": shape, "components": components}
    )
    additions = resolve_additions(source.sprite_generators, has_sprite, (*path, "sprite_generators"), context)
    if not has_sprite:
        return entity
    sprite, fitted = resolve_sprite(name, source.sprite, entity, (*path, "sprite"), context)
    traced = fitted is not None and source.shape is None
    look = {"sprite": sprite, "sprite_generators": additions, "traced": traced, "shape": fitted if traced else shape}
    return entity.model_copy(update=look)


def _says(value: Any, *words: str) -> bool:
    return isinstance(value, str) and match(value, words) is not None


def _team(components: Components, context: Context) -> str:
    tagged = {context.library.manifest[name].tags.get("team") for name in components}
    return next((team for team in _COLOR_BY_TEAM if team in tagged), "neutral")


def _attach_juice(given: Components, juice: Any, by_default: bool, path: Path, context: Context) -> None:
    if isinstance(juice, dict):
        chosen = given_parameters(context.library.manifest["Juice"], juice, path, context)
        given["Juice"] = chosen | given.get("Juice", {})
    elif juice is True or _says(juice, "default") or (juice is None and by_default):
        given.setdefault("Juice", {})
    elif juice is not None and juice is not False and not _says(juice, "none"):
        hint = 'write "none", or parameters such as {"squash": false}'
        context.report.error("E_SCHEMA", path, f"juice cannot be {shown(juice)}", hint)
