"""Checks across entities: who the player is, and what spawns and shoots what."""

from collections.abc import Iterable

from gamekiln.graph.checks.cycles import cycles
from gamekiln.graph.genre import Genre
from gamekiln.graph.manifest.spec import any_own
from gamekiln.graph.model import Entity
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.components import instead_of_builtin
from gamekiln.graph.resolve.context import Context


def check_cast(entities: dict[str, Entity], genres: Iterable[Genre], context: Context) -> str:
    """Gives the player's name, unless there are several or none."""
    players = [name for name, entity in entities.items() if "PlayerInput" in entity.components]
    _check_player(players, entities, genres, context)
    offspring: dict[str, dict[str, Path]] = {}
    for name, entity in entities.items():
        path = ("entities", name, "components")
        _check_solid_hazard(name, entity, (*path, "Hitbox"), context)
        spawner, weapon = entity.components.get("Spawner"), entity.components.get("Weapon")
        if spawner and _check_made(spawner["entity"], entities, (*path, "Spawner", "entity"), context):
            offspring.setdefault(name, {})[spawner["entity"]] = (*path, "Spawner", "entity")
        if weapon and _check_made(weapon["projectile"], entities, (*path, "Weapon", "projectile"), context):
            _check_projectile(weapon["projectile"], entities, (*path, "Weapon", "projectile"), context)
            if weapon["auto_fire"]:
                offspring.setdefault(name, {})[weapon["projectile"]] = (*path, "Weapon", "projectile")
    for loop in cycles(offspring):
        chain = " makes ".join([*loop, loop[0]])
        place = offspring[loop[0]][loop[1 % len(loop)]]
        hint = "have it make another entity, one that makes nothing itself"
        context.report.error("E_SPAWN_LOOP", place, f"{chain}, so their number grows without end", hint)
    return players[0] if len(players) == 1 else ""


def _check_player(players: list[str], entities: dict[str, Entity], known: Iterable[Genre], context: Context) -> None:
    report = context.report
    if not players and not context.doubtful:
        hint = f'give the hero "PlayerInput": {{}} and "{context.genre.movement}": {{}}'
        report.error(
            "E_PLAYER", ("entities",), "no entity has PlayerInput", instead_of_builtin("PlayerInput", context) or hint
        )
    for name in players[1:]:
        place = ("entities", name, "components", "PlayerInput")
        report.error("E_PLAYER", place, f"{players[0]} and {name} both have PlayerInput", "keep it on one", key=True)
    if len(players) != 1 or report.failed(("entities", players[0])) or report.failed(("genre",)):
        return
    components = entities[players[0]].components
    has_own = any_own(components, context.library.manifest)
    genres = [each for each in known if each.movement in components]
    place, hint = ("entities", players[0], "components", "PlayerInput"), f'use "{context.genre.movement}": {{}}'
    if not genres and not has_own:
        report.warning(
            "W_MOVEMENT", place, f"{players[0]} has no movement component, so it cannot move", hint, key=True
        )
    elif genres and context.genre not in genres and genres[0].gravity and not context.settings.gravity:
        message = f"{genres[0].movement} needs gravity, and this game has none"
        report.warning("W_MOVEMENT", (*place[:-1], genres[0].movement), message, hint, key=True)


def _check_solid_hazard(name: str, entity: Entity, path: Path, context: Context) -> None:
    """A body that blocks is touched and never overlapped, so a Hitbox of its own size has nothing to hit."""
    parts = entity.components
    is_passable = (
        entity.shape.type == "none" or "Spring" in parts or any(each.get("one_way") for each in parts.values())
    )
    if entity.body == "static" and not is_passable and "Hitbox" in parts and parts["Hitbox"]["size_scale"] <= 1:
        message = f"{name} is solid, so nothing gets inside its Hitbox to be hurt"
        hint = 'make it "body": "area", or give the Hitbox "size_scale": 1.5 to reach past its edge'
        context.report.warning("W_NO_EFFECT", path, message, hint, key=True)


def _check_made(made: str, entities: dict[str, Entity], path: Path, context: Context) -> bool:
    """Whether it is an entity that can be made while the game runs."""
    if context.report.failed(path[:-1]):
        return False
    if made in entities and "PlayerInput" in entities[made].components:
        context.report.error("E_REFERENCE", path, f"there can be only one {made}", "name another entity")
        return False
    if not made:
        context.report.warning("W_NO_EFFECT", path, f"this {path[-2]} has nothing to make", f'set "{path[-1]}"')
    return made in entities


def _check_projectile(made: str, entities: dict[str, Entity], path: Path, context: Context) -> None:
    components = entities[made].components
    has_own = any_own(components, context.library.manifest)
    if "Projectile" not in components and not has_own and made not in context.doubtful:
        hint = f'give {made} "body": "area" and "Projectile": {{}}'
        context.report.warning("W_NO_EFFECT", path, f"{made} has no Projectile, so it will not fly", hint)
