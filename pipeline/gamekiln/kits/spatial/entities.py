"""One entity of a 3D game, with its defaults filled in: team, model, size and Animator."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gamekiln.assets.models.cast.catalog import KINDS
from gamekiln.graph.model import Components, Entity, Shape
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.components import check_fit, with_defaults
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.entities import read_entity, team_of, with_tags_and_vars
from gamekiln.graph.source import Color, EntitySource, Number, part
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.kits.spatial.models import ModelUse, resolve_model

Metres = Annotated[Number, Field(ge=0.02, le=500)]

_PLAIN_SIZE = {"character": (0.7, 1.6, 0.7), "static": (1.0, 1.0, 1.0), "area": (1.0, 1.0, 1.0)}
_COLORS = {"player": "#4db8ff", "enemy": "#f2455c", "neutral": "#c4c7d1"}
_ROLES = {
    "PlayerInput": "player",
    "Boss": "boss",
    "FlyingAI": "flyer",
    "Projectile": "shot",
    "Collectible": "pickup",
    "Checkpoint": "checkpoint",
    "Spring": "spring",
    "MovingPlatform": "platform",
    "Dialogue": "npc",
    "TriggerZone": "goal",
}
_WIDEST_PLAYER = 0.7
"""A model's arms and weapons would make it too wide for a door."""


class BodySource(EntitySource):
    body: Literal["character", "static", "area"] = Field(
        "character", description="A character moves, a static body blocks, and an area only notices touches."
    )
    team: Literal["player", "enemy", "neutral"] | None = Field(None, description="The default follows its components.")
    model: Annotated[Any, part("model")] = Field(None, description="One of our own by name, or a file. Or `none`.")
    size: tuple[Metres, Metres, Metres] | None = Field(
        None, description="Width, height and depth of what collides, in metres. The default is its model's."
    )
    shape: Literal["box", "ball", "capsule"] | None = Field(None, description="A plain look in place of a model.")
    color: Color | None = Field(None, description="Of that shape.")


def resolve_entity(name: str, raw: Any, context: Context) -> Entity:
    path: Path = ("entities", name)
    source, given = read_entity(name, raw, BodySource, context)
    _refuse_flat_looks(source, path, context)
    team = source.team or team_of(given, context)
    use = None
    if not source.shape:
        role, height = _role(given, source.body, team), source.size[1] if source.size else None
        use = resolve_model(name, source.model, role, (*path, "model"), context, height=height)
    if use and (set(use.clips) - {"idle"} or use.layers) and "Animator" not in context.library.replaced:
        given.setdefault("Animator", {})
    components = with_defaults(given, (*path, "components"), context)
    check_fit(name, source.body, components, path, context)
    _check_zones(name, components, use, (*path, "components", "Hurtbox"), context)
    if "Door" in components:
        hint = "call door() on a wall in the level's script, or use Lock or Gate for a barrier of your own"
        context.report.error("E_SCHEMA", (*path, "components", "Door"), "only a level makes doors", hint, key=True)
    own = {"size": source.size or _size(use, source.body, "PlayerInput" in components), "shape": source.shape or "none"}
    entity = Entity.model_validate(
        {
            "body": source.body,
            "team": team,
            "shape": Shape(type="none", color=source.color or _color_of(use) or _COLORS[team]),
            "components": components,
            "own": own | ({"model": use.model_dump(mode="json")} if use else {}),
        }
    )
    return with_tags_and_vars(name, source, entity, context)


def _refuse_flat_looks(source: BodySource, path: Path, context: Context) -> None:
    for key in ("sprite", "sprite_generators"):
        if getattr(source, key):
            hint = 'leave it out, or give "model" a name such as "knight" or a .glb file'
            context.report.error("E_SCHEMA", (*path, key), "in 3D an entity has a model, and no sprite", hint, key=True)
    if source.shape and source.model is not None:
        context.report.error("E_SCHEMA", (*path, "shape"), "it has a model too", "keep one of the two", key=True)
    elif source.color and not source.shape:
        hint = f'add "shape": "box", or write "model": {{"color": "{source.color}"}}'
        context.report.warning("W_NO_EFFECT", (*path, "color"), "it has no shape to colour", hint, key=True)


def _role(given: Components, body: str, team: str) -> str:
    if role := next((role for component, role in _ROLES.items() if component in given), None):
        return role
    if team == "enemy":
        return "enemy" if "Movement" in given else "turret" if "Weapon" in given else "hazard"
    return {"character": "npc", "static": "solid"}.get(body, "decor")


def _color_of(use: ModelUse | None) -> str | None:
    """For its sparks and debris."""
    return use.request.color or KINDS[use.request.kind].color if use and use.request.kind else None


def _size(use: ModelUse | None, body: str, is_player: bool) -> tuple[float, ...]:
    if use is None:
        return _PLAIN_SIZE[body]
    width, height, depth = (max(side, 0.02) for side in use.size)
    if is_player:
        width = depth = min(width, depth, _WIDEST_PLAYER * max(height / 1.8, 1))
    return tuple(round(side, 3) for side in (width, height, depth))


def _check_zones(name: str, components: Components, use: ModelUse | None, path: Path, context: Context) -> None:
    if "Hurtbox" not in components or context.report.failed((*path[:2], "model")) or (use and use.zones is None):
        return
    zones = sorted({"body", *(use.zones or () if use else ())})
    for key in ("weak_spots", "armor"):
        for zone in (each for each in components["Hurtbox"][key] if each not in zones):
            hint = did_you_mean(zone, zones, 'or name it under "zones" in the .bake.json beside the model')
            context.report.error("E_REFERENCE", (*path, key), f"{name} has no hit zone {quote(zone)}", hint)
