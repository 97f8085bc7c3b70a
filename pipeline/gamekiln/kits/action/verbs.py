"""Checks of Melee, Switch, Pushable and Drops that need the whole game."""

from gamekiln.graph.model import Game
from gamekiln.graph.resolve.context import Context
from gamekiln.kits.realtime import attack_actions, check_attacks_and_drops, every_use


def check_verbs(game: Game, context: Context) -> None:
    report = context.report
    check_attacks_and_drops(game, context)
    for name, _, path in every_use(game, "Pushable"):
        if game.entities[name].shape.type == "none" and not report.failed(path):
            report.warning("W_NO_EFFECT", path, f"{name} blocks nothing, so it cannot be pushed", "give it a shape")
            report.silence(path)


def with_attack_word(game: Game) -> Game:
    """The controls screen says "attack" for a fire button that only swings."""
    if "fire" not in attack_actions(game) or any("Weapon" in game.entities[name].components for name in game.players):
        return game
    return game.model_copy(update={"words": {"action_fire": game.words["attack"]} | game.words})
