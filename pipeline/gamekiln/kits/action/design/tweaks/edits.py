"""What a request for a change comes to, as data. Designers name the change; code works out the new value."""

from typing import Literal, NamedTuple

from gamekiln.kits.design import Draft, Part

ENEMIES = "enemies"

Aspect = Literal[
    "jump", "speed", "health", "damage", "fire_rate", "size", "points", "count", "danger",
    "ability", "behaviour", "projectile", "color", "character", "enemy",
    "gravity", "lives", "difficulty", "length", "levels", "target",
    "palette", "terrain", "feel", "juice", "goal", "title", "hazard", "mechanic", "layout",
]  # fmt: skip
Operation = Literal["set", "add", "percent", "multiply", "remove"]
OF_AN_ENTITY = (
    "jump",
    "speed",
    "health",
    "damage",
    "fire_rate",
    "size",
    "points",
    "danger",
    "ability",
    "behaviour",
    "projectile",
    "color",
)


class Edit(Part):
    aspect: Aspect
    who: str = ""
    """An entity's name, ENEMIES, or empty for the player or the whole game."""
    operation: Operation = "set"
    number: float = 0
    word: str = ""


class Setting(Part):
    """One parameter of one component, which is added if the entity lacks it."""

    entity: str
    component: str
    parameter: str
    operation: Literal["set", "add", "percent", "multiply"] = "set"
    value: bool | float | str


class Rule(Part):
    on: str
    condition: str = ""
    do: tuple[str, ...]


class Patch(Part):
    edits: tuple[Edit, ...] = ()
    settings: tuple[Setting, ...] = ()
    rules: tuple[Rule, ...] = ()


class Cast(NamedTuple):
    """The names that a request can use."""

    player: str
    hero: str
    """What the player is, where that differs from its entity's name."""
    foes: tuple[str, ...]
    bosses: tuple[str, ...]
    items: tuple[str, ...]
    everyone: tuple[str, ...]
    has_two_players: bool = False

    def as_who(self, name: str) -> str:
        """An edit for no one in particular is for the player, or for both."""
        return "" if name == self.player and not self.has_two_players else name

    @classmethod
    def of(cls, draft: Draft) -> "Cast":
        game, brief = draft.game, draft.brief
        entities = game.entities.items()
        foes = [
            name
            for name, each in entities
            if each.team == "enemy" and ("Health" in each.components or each.body == "character")
        ]
        items = [name for name, each in entities if each.components.get("Collectible", {"heal": 1})["heal"] == 0]
        bosses = [name for name in foes if "Boss" in game.entities[name].components]
        hero = brief.player.character if brief else game.player
        everyone = tuple(game.entities)
        return cls(game.player, hero, tuple(foes), tuple(bosses), tuple(items), everyone, bool(game.second_player))


def worked_out(old: float, operation: str, number: float) -> float:
    if operation in ("set", "remove"):
        return number if operation == "set" else 0
    return old + number if operation == "add" else old * (number if operation == "multiply" else 1 + number / 100)


def whole(old: float, new: float) -> int:
    """A whole number that was asked to move does move: 20% more than 1 is 2."""
    rounded = int(new + 0.5)
    return rounded if rounded != old or new == old else int(old) + (1 if new > old else -1)
