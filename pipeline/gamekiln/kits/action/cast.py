"""Checks across entities: who the player is, and what spawns and shoots what."""

from collections.abc import Collection

from gamekiln.graph.controls import DIRECTIONS
from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Entity, Game
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.kits.realtime import attack_actions, check_makers, check_player, report_no_player


def check_cast(entities: dict[str, Entity], genres: Collection[Genre], context: Context) -> str:
    """Gives the first player's name, unless there are several or none."""
    players, seconds = played_by(1, entities), played_by(2, entities)
    if not players and not context.doubtful:
        problem = f"{seconds[0]} is player 2, and there is no player 1" if seconds else "no entity has PlayerInput"
        report_no_player(problem, context)
    _check_player(players, 'keep it on one, or give the other "player": 2', entities, genres, context)
    _check_player(seconds, 'keep "player": 2 on one; a game has two players at most', entities, genres, context)
    for name, entity in entities.items():
        _check_solid_hazard(name, entity, ("entities", name, "components", "Hitbox"), context)
    check_makers(entities, context)
    return players[0] if len(players) == 1 else ""


def played_by(player: int, entities: dict[str, Entity]) -> list[str]:
    return [name for name, each in entities.items() if each.components.get("PlayerInput", {}).get("player") == player]


def used_actions(game: Game) -> set[str]:
    used = {*DIRECTIONS, *attack_actions(game)}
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
    players: list[str], fix: str, entities: dict[str, Entity], known: Collection[Genre], context: Context
) -> None:
    if not check_player(players, fix, [each.movement for each in known], entities, context):
        return
    genres = [each for each in known if each.movement in entities[players[0]].components]
    if genres and context.genre not in genres and genres[0].gravity and not context.settings.gravity:
        place = ("entities", players[0], "components", genres[0].movement)
        hint = f'use "{context.genre.movement}": {{}}'
        message = f"{genres[0].movement} needs gravity, and this game has none"
        context.report.warning("W_MOVEMENT", place, message, hint, key=True)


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
