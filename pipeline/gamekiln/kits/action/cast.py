"""Checks across entities: who the player is, and what spawns and shoots what."""

from collections.abc import Iterable

from gamekiln.graph.checks.cycles import cycles
from gamekiln.graph.controls import DIRECTIONS
from gamekiln.graph.genre import Genre
from gamekiln.graph.manifest.spec import any_own
from gamekiln.graph.model import Entity, Game
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.components import instead_of_builtin
from gamekiln.graph.resolve.context import Context
from gamekiln.kits.action.verbs import melee_actions


def check_cast(entities: dict[str, Entity], genres: Iterable[Genre], context: Context) -> str:
    """Gives the first player's name, unless there are several or none."""
    players, seconds = played_by(1, entities), played_by(2, entities)
    if not players and not context.doubtful:
        hint = f'give the hero "PlayerInput": {{}} and "{context.genre.movement}": {{}}'
        problem = f"{seconds[0]} is player 2, and there is no player 1" if seconds else "no entity has PlayerInput"
        context.report.error("E_PLAYER", ("entities",), problem, instead_of_builtin("PlayerInput", context) or hint)
    _check_player(players, 'keep it on one, or give the other "player": 2', entities, genres, context)
    _check_player(seconds, 'keep "player": 2 on one; a game has two players at most', entities, genres, context)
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


def played_by(player: int, entities: dict[str, Entity]) -> list[str]:
    return [name for name, each in entities.items() if each.components.get("PlayerInput", {}).get("player") == player]


def used_actions(game: Game) -> set[str]:
    used = {*DIRECTIONS, *melee_actions(game)}
    rules = (*game.rules, *(rule for level in game.levels for rule in level.rules))
    may_gain_dash = "dash_speed" in " ".join(str(rule) for rule in rules)
    for name in game.players:
        placed = (each.components for level in game.levels for each in level.placements if each.entity == name)
        for parts in (game.entities[name].components, *placed):
            used |= {"jump"} if "PlatformerMovement" in parts else set()
            used |= {"fire"} if "Weapon" in parts else set()
            used |= {"dash"} if may_gain_dash or any(each.get("dash_speed") for each in parts.values()) else set()
    every = [each.components for each in game.entities.values()]
    every += [each.components for level in game.levels for each in level.placements]
    interacts = any("Dialogue" in each or each.get("Doorway", {}).get("opens") == "interact" for each in every)
    return used | ({"interact"} if interacts else set())


def _check_player(
    players: list[str], fix: str, entities: dict[str, Entity], known: Iterable[Genre], context: Context
) -> None:
    report = context.report
    for name in players[1:]:
        place = ("entities", name, "components", "PlayerInput")
        if not any(report.failed(("entities", each, "components", "PlayerInput")) for each in players):
            report.error("E_PLAYER", place, f"{players[0]} and {name} both have PlayerInput", fix, key=True)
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
