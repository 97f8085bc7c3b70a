"""One entity, with its defaults filled in: team, shape, Juice and Animator."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import Field

from gamekiln.graph.model import Components, Entity, Shape, SpriteFacts
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.components import check_fit, given_parameters, with_defaults
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.entities import has_sprite, read_entity, says, team_of, with_look
from gamekiln.graph.source import EntitySource, part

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
_ROLES: dict[str, Literal["player", "projectile", "pickup"]] = {
    "PlayerInput": "player",
    "Projectile": "projectile",
    "Collectible": "pickup",
}


class BodySource(EntitySource):
    body: Literal["character", "static", "area"] = Field(
        "character", description="A character moves, a static body blocks, and an area only notices touches."
    )
    team: Literal["player", "enemy", "neutral"] | None = Field(None, description="The default follows its components.")
    juice: Annotated[Any, part("juice")] = Field(None, description="`none`, or parameters for Juice.")


def resolve_entity(name: str, raw: Any, context: Context) -> Entity:
    path: Path = ("entities", name)
    source, given = read_entity(name, raw, BodySource, context)
    _attach_juice(given, source.juice, (*path, "juice"), context)
    if has_sprite(source):
        given.setdefault("Animator", {})
    for builtin, own in context.library.replaced.items():  # Where an entity asks for the game's own, it gets only that.
        if own in given:
            given.pop(builtin, None)
    components = with_defaults(given, (*path, "components"), context)
    check_fit(name, source.body, components, path, context)
    team = source.team or team_of(components, context)
    color = next((color for each, color in _COLOR_BY_COMPONENT.items() if each in components), _COLOR_BY_TEAM[team])
    tags = {tag for each in components for tag in context.library.manifest[each].tags}
    anchor = next((tag for tag in ("centred", "hanging") if tag in tags), "standing")
    entity = Entity.model_validate(
        {"anchor": anchor, "body": source.body, "team": team, "shape": Shape(color=color), "components": components}
    )
    collected_as = components.get("Collectible", {}).get("kind", "")
    facts = sprite_facts(components, source.body, team, context.genre.side_view, collected_as)
    return with_look(name, source, entity, facts, context)


def sprite_facts(
    components: Collection[str], body: str = "character", team: str = "neutral", side_view: bool = True, alias: str = ""
) -> SpriteFacts:
    roles = [role for component, role in _ROLES.items() if component in components]
    return SpriteFacts(frozenset(components), body, team, side_view, roles[0] if roles else "", alias)


def _attach_juice(given: Components, juice: Any, path: Path, context: Context) -> None:
    if isinstance(juice, dict):
        chosen = given_parameters(context.library.manifest["Juice"], juice, path, context)
        given["Juice"] = chosen | given.get("Juice", {})
    elif juice is True or says(juice, "default") or (juice is None and context.settings.juice == "default"):
        given.setdefault("Juice", {})
    elif juice is not None and juice is not False and not says(juice, "none"):
        hint = 'write "none", or parameters such as {"squash": false}'
        context.report.error("E_SCHEMA", path, f"juice cannot be {shown(juice)}", hint)
