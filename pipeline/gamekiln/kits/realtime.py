"""What the kits that run in real time share: their words, and checks of the player, attacks and what makes what."""

from collections.abc import Iterator
from typing import Any

from gamekiln.graph.checks.cycles import cycles
from gamekiln.graph.controls import SYSTEM
from gamekiln.graph.manifest.spec import any_own
from gamekiln.graph.model import Entity, Game
from gamekiln.graph.paths import Path
from gamekiln.graph.placing import components_of
from gamekiln.graph.resolve.components import instead_of_builtin
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.graph.words import translations

COMBAT_WORDS = translations(
    ("shoot", "attack", "checkpoint", "blocked"),
    {
        "en": ("shoot", "attack", "Checkpoint", "Clink"),
        "de": ("schießen", "angreifen", "Kontrollpunkt", "Klirr"),
        "es": ("disparar", "atacar", "Punto de control", "Clinc"),
        "fr": ("tirer", "attaquer", "Point de passage", "Cling"),
        "it": ("spara", "attacca", "Checkpoint", "Tin"),
        "ja": ("ショット", "こうげき", "チェックポイント", "カキン"),
        "pt": ("atirar", "atacar", "Checkpoint", "Tlim"),
        "ru": ("огонь", "удар", "Контрольная точка", "Дзынь"),
    },
)


def report_no_player(problem: str, context: Context) -> None:
    hint = f'give the hero "PlayerInput": {{}} and "{context.genre.movement}": {{}}'
    context.report.error("E_PLAYER", ("entities",), problem, instead_of_builtin("PlayerInput", context) or hint)


def check_player(
    players: list[str], fix: str, movements: list[str], entities: dict[str, Entity], context: Context
) -> bool:
    """Of those that follow the same controls. Gives whether there is just one, with no error of its own."""
    report = context.report
    for name in players[1:]:
        place = ("entities", name, "components", "PlayerInput")
        if not any(report.failed(("entities", each, "components", "PlayerInput")) for each in players):
            report.error("E_PLAYER", place, f"{players[0]} and {name} both have PlayerInput", fix, key=True)
    if len(players) != 1 or report.failed(("entities", players[0])) or report.failed(("genre",)):
        return False
    components = entities[players[0]].components
    if components.keys().isdisjoint(movements) and not any_own(components, context.library.manifest):
        place, hint = ("entities", players[0], "components", "PlayerInput"), f'use "{context.genre.movement}": {{}}'
        message = f"{players[0]} has no movement component, so it cannot move"
        report.warning("W_MOVEMENT", place, message, hint, key=True)
    return True


def check_makers(entities: dict[str, Entity], context: Context) -> None:
    offspring: dict[str, dict[str, Path]] = {}
    for name, entity in entities.items():
        path = ("entities", name, "components")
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


def check_attacks_and_drops(game: Game, context: Context) -> None:
    report = context.report
    actions = [each.name for each in game.controls.actions if each.name not in SYSTEM]
    for attack, path in _attacks(game):
        if attack["action"] not in actions and not report.failed(path):
            hint = did_you_mean(attack["action"], actions, 'or define it under "actions"')
            report.error("E_REFERENCE", (*path, "action"), f"there is no action {quote(attack['action'])}", hint)
    for name, drops, path in every_use(game, "Drops"):
        kinds, chances = drops["entities"], drops["chances"]
        if report.failed(path):
            continue
        if players := set(kinds) & set(game.players):
            report.error("E_REFERENCE", (*path, "entities"), f"there can be only one {min(players)}", "name another")
        elif len(chances) > len(kinds):
            problem = f"{name} has more chances ({len(chances)}) than entities to drop ({len(kinds)})"
            report.error("E_PARAM_RANGE", (*path, "chances"), problem, "give one chance for each, in the same order")
        elif drops["pick"] == "one" and sum(chances) > 1 + 1e-6:
            problem = f"{name} drops one thing at most, and its chances add up to {sum(chances):g}"
            report.error("E_PARAM_RANGE", (*path, "chances"), problem, 'keep them within 1, or use "pick": "each"')


def attack_actions(game: Game) -> set[str]:
    """Those that the players' attacks name."""
    return {attack["action"] for attack, _ in _attacks(game)}


def every_use(game: Game, component: str) -> Iterator[tuple[str, dict[str, Any], Path]]:
    """The component's parameters on each entity, and on each placement that changes them."""
    having = {name: each.components for name, each in game.entities.items() if component in each.components}
    placed = (each for level in game.levels for each in level.placements if having and component in each.components)
    for name, components in (*having.items(), *((each.entity, components_of(game, each)) for each in placed)):
        yield name, components[component], ("entities", name, "components", component)


def _attacks(game: Game) -> Iterator[tuple[dict[str, Any], Path]]:
    uses = (each for component in ("Melee", "Weapon") for each in every_use(game, component))
    return ((attack, path) for name, attack, path in uses if name in game.players and "action" in attack)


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
