"""Which built-in models there are, and which one suits a name. Validation reads this, so it loads no numpy."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    roles: str
    """The parts that it can play. The first kind that lists a role first is that role's default."""
    size: tuple[float, float, float]
    """What collides, in metres. Ears, wings and weapons may stick out."""
    color: str
    """Its main colour, unless the graph gives one."""
    words: str = ""
    """What else it answers to."""


KINDS = {
    "knight": Kind("player npc enemy boss", (0.7, 1.6, 0.7), "#3f7be8", "warrior paladin soldier guard squire"),
    "fox": Kind("player npc enemy", (0.7, 1.6, 0.7), "#f0832e", "cat wolf dog pup kitten ranger scout thief"),
    "robot": Kind("player npc enemy boss", (0.7, 1.6, 0.7), "#f2b632", "bot droid android mech astronaut marine"),
    "villager": Kind("npc player", (0.7, 1.6, 0.7), "#4fa368", "farmer elder keeper merchant friend guide hermit man"),
    "slime": Kind("enemy boss player npc", (0.9, 0.8, 0.9), "#5fd35a", "blob ooze jelly goo frog"),
    "mushroom": Kind("enemy npc boss decor", (0.9, 1.0, 0.9), "#d9488f", "shroom fungus walker"),
    "beetle": Kind("enemy boss", (1.0, 0.75, 1.0), "#7b55d6", "bug crab spider ant scarab crawler roach"),
    "skeleton": Kind("enemy boss npc player", (0.7, 1.6, 0.7), "#b8384f", "bone skull zombie undead pirate bandit"),
    "bat": Kind("flyer enemy boss", (0.7, 0.7, 0.7), "#6a55a8", "bird crow moth bee wasp imp"),
    "ghost": Kind("flyer enemy npc boss player", (0.8, 1.2, 0.8), "#dfe9ff", "spirit wraith phantom spook wisp"),
    "turret": Kind("turret enemy boss hazard", (1.0, 1.1, 1.0), "#d1503f", "cannon gun sentry shooter"),
    "golem": Kind("boss enemy npc", (2.0, 2.8, 2.0), "#8a90a6", "giant ogre troll guardian titan brute"),
    "coin": Kind("pickup", (0.6, 0.7, 0.6), "#ffc52e", "gold money token ring"),
    "gem": Kind("pickup goal", (0.6, 0.7, 0.6), "#35d0f0", "jewel diamond ruby emerald sapphire shard"),
    "key": Kind("pickup", (0.6, 0.9, 0.6), "#ffc52e", "keycard"),
    "heart": Kind("pickup", (0.7, 0.7, 0.7), "#ff4565", "health life heal medkit"),
    "star": Kind("pickup goal", (0.9, 0.95, 0.9), "#ffd83d", "prize trophy power sun spark"),
    "potion": Kind("pickup", (0.5, 0.75, 0.5), "#d34fe8", "flask bottle elixir oil"),
    "flag": Kind("goal checkpoint", (1.2, 3.0, 1.2), "#ff4d57", "finish banner"),
    "portal": Kind("goal", (2.0, 2.7, 0.8), "#8f6bff", "exit warp teleporter gateway"),
    "lantern": Kind("checkpoint decor", (1.0, 2.0, 1.0), "#ffc45e", "lamp lamppost beacon shrine"),
    "spikes": Kind("hazard", (1.0, 0.5, 1.0), "#c9d2e0", "spike thorn trap"),
    "saw": Kind("hazard", (1.3, 0.5, 1.3), "#e8503f", "blade sawblade spinner"),
    "fire": Kind("hazard checkpoint decor", (0.9, 1.0, 0.9), "#ff7a22", "campfire bonfire flame"),
    "spring": Kind("spring", (1.1, 0.5, 1.1), "#ff4d57", "bouncer trampoline pad"),
    "platform": Kind("platform", (3.0, 0.4, 3.0), "#c98a4b", "lift elevator ferry raft"),
    "shot": Kind("shot", (0.3, 0.3, 0.3), "#ffb02e", "bullet bolt fireball orb pellet"),
    "arrow": Kind("shot", (0.2, 0.2, 0.2), "#e8503f", "dart spear"),
    "crate": Kind("solid", (1.0, 1.0, 1.0), "#cf9552", "box block"),
    "barrel": Kind("solid", (0.85, 1.05, 0.85), "#b0703c", "keg cask"),
    "chest": Kind("solid pickup goal", (1.0, 0.8, 0.7), "#a8612f", "treasure loot"),
    "button": Kind("decor", (1.1, 0.2, 1.1), "#ff4d57", "switch plate lever"),
    "signpost": Kind("decor npc", (0.9, 1.3, 0.3), "#d9a562", "sign notice"),
    "fence": Kind("solid", (2.0, 0.95, 0.2), "#e9dcc0", "railing"),
    "tree": Kind("solid", (0.7, 4.2, 0.7), "#58b546", "oak"),
    "pine": Kind("solid", (0.7, 4.8, 0.7), "#2f8f5b", "fir spruce conifer"),
    "palm": Kind("solid", (0.5, 4.0, 0.5), "#4fb848"),
    "rock": Kind("solid", (1.4, 0.9, 1.2), "#9398a8", "stone boulder"),
    "bush": Kind("decor", (1.2, 0.8, 1.0), "#4aa845", "shrub hedge plant"),
    "flowers": Kind("decor", (0.7, 0.5, 0.7), "#ff8fb8", "flower daisy"),
    "grass": Kind("decor", (0.5, 0.4, 0.5), "#6cc24a", "tuft weed reed"),
    "crystal": Kind("decor", (0.9, 1.2, 0.9), "#62d8ff", "quartz ice"),
    "torch": Kind("decor checkpoint", (0.4, 1.7, 0.4), "#ff8a26", "brazier candle"),
    "cloud": Kind("decor platform", (4.0, 1.5, 2.4), "#ffffff"),
}
_DEFAULTS = {kind.roles.split()[0]: name for name, kind in reversed(KINDS.items())} | {"decor": "crate"}
_BY_WORD = {word: name for name, kind in KINDS.items() for word in (name, *kind.words.split())}
_ALIVE = ("player", "enemy", "flyer", "turret", "boss", "npc")


def natural_size(kind: str) -> tuple[float, float, float]:
    return KINDS[kind].size


def kind_for(words: str) -> str | None:
    return next(iter(_named(words)), None)


def choose(entity_name: str, role: str) -> str:
    """What the name says, if that can play the role: a `FireSlime` is a slime, but a `GhostKey` pickup is a key."""
    named = _named(entity_name)
    suited = [name for name in named if role in KINDS[name].roles.split()]
    plausible = [
        name for name in named if role != "shot" and (KINDS[name].roles.split()[0] in _ALIVE) == (role in _ALIVE)
    ]
    # These roles say too little to overrule a name, and none but a shot's overrules a name that is just a kind.
    if (
        role not in _DEFAULTS
        or role in ("decor", "solid", "hazard")
        or (entity_name.lower() in KINDS and role != "shot")
    ):
        suited = named
    return next(iter(suited + plausible), _DEFAULTS.get(role, "crate"))


def _named(text: str) -> list[str]:
    """The last word comes first, since in English that is the thing and the others describe it."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)]
    found = (_BY_WORD.get(word) or _BY_WORD.get(word.removesuffix("s")) for word in reversed(words))
    return [name for name in found if name]
