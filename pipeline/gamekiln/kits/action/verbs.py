"""Checks of Melee, Switch, Pushable and Drops that need the whole game."""

from collections.abc import Iterator
from typing import Any

from gamekiln.graph.controls import SYSTEM
from gamekiln.graph.model import Game
from gamekiln.graph.paths import Path
from gamekiln.graph.placing import components_of
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.suggest import did_you_mean, quote


def check_verbs(game: Game, context: Context) -> None:
    report = context.report
    actions = [each.name for each in game.controls.actions if each.name not in SYSTEM]
    for name, melee, path in _uses(game, "Melee"):
        if name in game.players and melee["action"] not in actions and not report.failed(path):
            hint = did_you_mean(melee["action"], actions, 'or define it under "actions"')
            report.error("E_REFERENCE", (*path, "action"), f"there is no action {quote(melee['action'])}", hint)
    for name, drops, path in _uses(game, "Drops"):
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
    for name, _, path in _uses(game, "Pushable"):
        if game.entities[name].shape.type == "none" and not report.failed(path):
            report.warning("W_NO_EFFECT", path, f"{name} blocks nothing, so it cannot be pushed", "give it a shape")
            report.silence(path)


def melee_actions(game: Game) -> set[str]:
    return {melee["action"] for name, melee, _ in _uses(game, "Melee") if name in game.players}


def with_attack_word(game: Game) -> Game:
    """The controls screen says "attack" for a fire button that only swings."""
    if "fire" not in melee_actions(game) or any("Weapon" in game.entities[name].components for name in game.players):
        return game
    return game.model_copy(update={"words": {"action_fire": game.words["attack"]} | game.words})


def _uses(game: Game, component: str) -> Iterator[tuple[str, dict[str, Any], Path]]:
    """The component's parameters on each entity, and on each placement that changes them."""
    having = {name: each.components for name, each in game.entities.items() if component in each.components}
    placed = (each for level in game.levels for each in level.placements if having and component in each.components)
    for name, components in (*having.items(), *((each.entity, components_of(game, each)) for each in placed)):
        yield name, components[component], ("entities", name, "components", component)
