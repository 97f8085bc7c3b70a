"""The tables that a deckbuilder is made of. A graph gives only their rows."""

from typing import Any

MOST = 1_000_000
"""No amount in play is larger."""
MOST_ENEMIES = 5
MOST_CARDS = 200
TYPES = ("attack", "skill", "power", "curse")
RARITIES = ("common", "uncommon", "rare")
"""Those that rewards and shops offer."""
TRIGGERS = (
    "fight_start",
    "turn_start",
    "turn_end",
    "card_played",
    "card_exhausted",
    "shuffled",
    "attacking",
    "attacked",
    "hurt",
    "block_gained",
    "died",
    "enemy_died",
    "fight_won",
    "rested",
    "picked_up",
)
MODIFIERS = ("damage_dealt", "damage_taken", "block_gained")

Written = dict[str, Any]


def _column(kind: str, default: Any, description: str, **more: Any) -> Written:
    """With no default, every row must give it."""
    return {"type": kind, "description": description, **more} | ({} if default is None else {"default": default})


def _choice(default: str, description: str, *others: str) -> Written:
    return _column("text", default, description, choices=list(dict.fromkeys([default, *others])))


def _actions(description: str) -> Written:
    return _column("list of text", [], description)


def _flag(description: str) -> Written:
    return _column("flag", False, description)


LOOKS = {
    "title": _column("text", "", "What players see it called. The default is its name."),
    "art": _column("text", "", "Words for its picture, or a picture's file. The default is its name."),
    "color": _column("color", "#00000000", "Its main colour."),
    "size": _column("number", 1, "A multiple of the usual size.", min=0.5, max=2),
    "text": _column("text", "", "What the player reads."),
}
"""The columns that change nothing in play."""

_TITLED = {"title": LOOKS["title"]}
_DRAWN = {name: LOOKS[name] for name in ("title", "art", "color")}
_RARITY = _choice(
    "common", "How often it is offered. `starter` and `special` never are.", *RARITIES, "starter", "special"
)
_PRICE = _column("int", 0, "In a shop. With 0, it goes by the rarity.", min=0, max=MOST)
_LASTING = {
    "on": _choice("", "What sets off its actions.", *TRIGGERS),
    "if": _column("text", "", "They happen only if this is true."),
    "do": _actions("Its actions."),
    "damage_dealt": _column("text", "", "What its owner's attacks deal in place of `amount`."),
    "damage_taken": _column("text", "", "What attacks on its owner deal in place of `amount`."),
    "block_gained": _column("text", "", "What a card or a move gives its owner in place of `amount` block."),
    "keeps_block": _flag("Its owner's block lasts from turn to turn."),
}

COLUMNS: dict[str, dict[str, Written]] = {
    "cards": {
        "type": _choice("skill", "Only an attack's damage is changed by statuses. A power is played once.", *TYPES),
        "rarity": _RARITY,
        "cost": _column("int", 1, "In energy.", min=0, max=99),
        "do": _actions("What playing it does."),
        "upgraded": _actions("What it does once it is upgraded."),
        "upgraded_cost": _column("int", -1, "Its cost once it is upgraded. With -1, the same.", min=-1, max=99),
        "if": _column("text", "", "It can be played only if this is true."),
        "held": _actions("What it does if it is in the hand as the turn ends."),
        "exhaust": _flag("Once played, it is out of the fight."),
        "retain": _flag("It stays in the hand from turn to turn."),
        "ethereal": _flag("It is exhausted if it is in the hand as the turn ends."),
        "innate": _flag("It is in the first hand of every fight."),
        "unplayable": _flag("It cannot be played."),
        "spends_all": _flag("It costs all the energy that is left, which its actions read as `spent`."),
        "price": _PRICE,
        **_DRAWN,
    },
    "statuses": {
        "harmful": _flag("It is bad for whoever has it."),
        "fades": _choice("never", "When it loses a stack, or all.", "each_turn", "after_turn", "each_use"),
        **_LASTING,
        **_DRAWN,
    },
    "relics": {
        "rarity": _RARITY,
        **_LASTING,
        "once": _flag("It is gone when it has acted."),
        "price": _PRICE,
        **_DRAWN,
    },
    "potions": {"rarity": _RARITY, "do": _actions("What drinking it does."), "price": _PRICE, **_DRAWN},
    "enemies": {
        "health": _column("int", 20, "At the start of a fight.", min=1, max=MOST),
        "moves": _column("list of row of moves", None, "What it can do in its turn."),
        "order": _choice("cycle", "How it takes its moves.", "random"),
        "start": _actions("What it does as it enters a fight."),
        "power": _column("number", 1, "Multiplies the damage of its attacks.", min=0, max=100),
        **_DRAWN,
        "size": LOOKS["size"],
    },
    "moves": {
        "do": _actions("What the enemy does."),
        "if": _column("text", "", "It is chosen only if this is true."),
        "weight": _column("int", 1, "How likely it is, in a random order.", min=1, max=1000),
        **_TITLED,
    },
    "encounters": {
        "kind": _choice("fight", "The rooms that hold it. Only `fight()` starts an `event`.", "elite", "boss", "event"),
        "enemies": _column("list of row of enemies", None, f"From 1 to {MOST_ENEMIES}."),
        "act": _column("int", 0, "The act that it is met in. With 0, any.", min=0, max=10),
        "from_floor": _column("int", 1, "The first floor of an act on which it is met.", min=1, max=99),
        "to_floor": _column("int", 99, "The last one.", min=1, max=99),
    },
    "events": {
        "text": LOOKS["text"],
        "options": _column("list of row of options", None, "What the player can choose."),
        "act": _column("int", 0, "The act that it is met in. With 0, any.", min=0, max=10),
        **_DRAWN,
    },
    "options": {
        "if": _column("text", "", "It is offered only if this is true."),
        "do": _actions("What choosing it does."),
        **_TITLED,
    },
}


def title_of(row: Written) -> str:
    words = str(row["name"]).replace("_", " ").split()
    return str(row.get("title") or " ".join(word[0].upper() + word[1:] for word in words))
