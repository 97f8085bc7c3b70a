"""Guesses at what objects are, from what they are called, and the entities for them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from gamekiln.assets.maps.drawing import Layer, Property, Target, Thing
from gamekiln.assets.maps.gathering import TILED_MAPS
from gamekiln.assets.maps.referring import referred_ids
from gamekiln.assets.maps.tiled_properties import class_of
from gamekiln.assets.maps.worlds import short_name
from gamekiln.graph.rules.vocabulary import FIRST_WORDS
from gamekiln.graph.suggest import fold, match, quote
from gamekiln.kits.action.from_map.draft import Draft, Noted
from gamekiln.kits.action.from_map.survey import Survey, Tile, Words, words_of


class Role(NamedTuple):
    name: str
    usual: str
    """The entity's name, where the map gives none."""
    about: str
    words: str = ""
    in_tiles: bool = False
    """A tile or a tile layer so named is one too."""
    fills: bool = False


_CREATURES = (
    "enemy enemie mob monster foe baddie slime blob zombie skeleton goblin orc robot spider snake rat crab frog"
)
_LOOT = "coin gem diamond crystal star cherry fruit apple collectible collectable pickup item"
ROLES = (
    Role("enemy", "Enemy", "an enemy", f"{_CREATURES} bug boss guard opossum"),
    Role("flyer", "Bat", "a flying enemy", "bat bird bee ghost fly flyer eagle wasp"),
    Role("checkpoint", "Checkpoint", "a checkpoint", "checkpoint respawn savepoint save rest campfire bonfire", True),
    Role("player", "Player", "the start", "player hero start starting"),
    Role("switch", "Switch", "a switch", "switch button lever plate", in_tiles=True),
    Role("exit", "Exit", "the exit", "exit goal finish end win victory", in_tiles=True),
    Role("key", "Key", "a key", "key", in_tiles=True),
    Role("door", "Door", "a door", "door gate", fills=True),
    Role("doorway", "Doorway", "a doorway", "doorway portal warp teleport teleporter transition stair", fills=True),
    Role("ladder", "Ladder", "a ladder", "ladder rope climbable", in_tiles=True, fills=True),
    Role("spring", "Spring", "a spring", "spring trampoline bouncer", in_tiles=True),
    Role("platform", "Platform", "a moving platform", "platform lift elevator mover"),
    Role("hazard", "Spikes", "a hazard", "spike saw trap hazard", fills=True),
    Role("heart", "Heart", "health", "heart health potion medkit", in_tiles=True),
    Role("chest", "Chest", "treasure", "chest treasure", in_tiles=True),
    Role("coin", "Coin", "something to collect", _LOOT, in_tiles=True),
    Role("sign", "Sign", "something that talks", "sign npc villager message dialogue dialog"),
    Role("block", "Crate", "a block to push", "crate pushable boulder"),
    Role("entry", "Entry", "a place to arrive at"),
    Role("prop", "Prop", "a thing that does nothing yet"),
)
ROLE = {each.name: each for each in ROLES}
_NOT_OF_TILES = {"end", "win", "plate", "rest"}
"""A tile so named is more likely the end of a bridge than of the game."""
_RESERVED = (*FIRST_WORDS, "solid", "oneway", "empty", "shape", "ignore", "Player", "Exit")
_FROM_SIDE = ("ladder", "spring")
_KIND_PROPERTIES = ("type", "kind", "class")
_PARAMETERS = {
    "Collectible.score": "score point value worth",
    "Collectible.heal": "heal",
    "Dialogue.text": "text message dialogue dialog",
    "Health.max_health": "hp health maxhealth life",
    "Hitbox.damage": "damage",
    "MovingPlatform.path": "path stop waypoint point target destination",
    "MovingPlatform.speed": "speed",
    "FlyingAI.path": "path patrol waypoint",
    "Switch.target": "target door trigger open",
    "Doorway.to": "to destination target level map room",
    "Doorway.entry": "entry spawn",
}
_MOST_KINDS, _MOST_TILES = 150, 2000


def role_of(words: Words, side_view: bool) -> Role | None:
    """A spawn is the player's unless it says whose it is."""
    fitting = (each for each in ROLES if not words.isdisjoint(each.words.split()))
    otherwise = ROLE["player"] if words & {"spawn", "spawnpoint"} else None
    return next((each for each in fitting if side_view or each.name not in _FROM_SIDE), otherwise)


def role_of_tiles(words: Words, cells: Collection[tuple[int, int, int]], side_view: bool) -> Role | None:
    """`cells` are their levels, columns and rows."""
    role = role_of(words - _NOT_OF_TILES, side_view)
    if role is ROLE["player"]:
        return role if len({at for at, _, _ in cells}) == len(cells) else None
    return role if role and role.in_tiles and len(cells) <= _MOST_TILES else None


def entity_for(role: Role, called: str, draft: Draft) -> str:
    """The entity's name. It is added to the draft if it is new."""
    plain = unicodedata.normalize("NFKD", called).encode("ascii", "ignore").decode()
    name = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z]+", plain))[:40]
    if role.name in ("player", "exit", "entry") or not name or match(name, _RESERVED):
        name = role.usual
    while draft.roles.get(name := match(name, draft.roles) or name, role.name) != role.name:
        name += role.usual
    draft.roles[name] = role.name
    draft.entities.setdefault(name, _entity(role.name, draft.side_view))
    return name


def _entity(role: str, side_view: bool) -> dict[str, Any]:
    if role == "entry":
        return {"body": "area", "shape": {"type": "none"}}
    walks = "PlatformerMovement" if side_view else "TopDownMovement"
    foe = {"Health": {"max_health": 1}, "Hurtbox": {}, "Hitbox": {}}
    body, components = {
        "player": (
            "",
            {"PlayerInput": {}, walks: {}, "Health": {}, "Hurtbox": {}, "Stomp" if side_view else "Melee": {}},
        ),
        "enemy": ("", {"PatrolAI" if side_view else "ChaseAI": {}, walks: {"max_speed": 60}, **foe}),
        "flyer": ("", {"FlyingAI": {}, **foe}),
        "checkpoint": ("area", {"Checkpoint": {}}),
        "switch": ("area", {"Switch": {}}),
        "exit": ("area", {"TriggerZone": {}}),
        "key": ("area", {"Collectible": {"kind": "key"}}),
        "door": ("static", {"Gate": {}}),
        "lock": ("static", {"Lock": {}}),
        "doorway": ("area", {"Doorway": {}}),
        "ladder": ("area", {"Ladder": {}}),
        "spring": ("area", {"Spring": {}}),
        "platform": ("static", {"MovingPlatform": {"path": [[0, -3]]}}),
        "hazard": ("area", {"Hitbox": {}}),
        "heart": ("area", {"Collectible": {"kind": "heart", "heal": 1}}),
        "chest": ("area", {"Collectible": {"kind": "treasure", "score": 50, "bob_height": 0}}),
        "coin": ("area", {"Collectible": {}}),
        "sign": ("area", {"Dialogue": {"text": "Hello!"}}),
        "block": ("static", {"Pushable": {}}),
        "prop": ("area", {}),
    }[role]
    return ({"body": body} if body else {}) | {"sprite": "auto", "components": components}


class _Guess(NamedTuple):
    table: str
    key: str
    """The entry that takes it."""
    called: str
    role: Role | None


def guess_objects(survey: Survey, draft: Draft) -> None:
    found = [
        (at, layer, thing, _guess(survey, layer, thing, draft.side_view))
        for at, layer, thing in survey.things()
        if thing.names or layer.names[0] not in draft.tables["layers"]
    ]
    ids = {(at, thing.id) for at, _, thing, _ in found}
    levels = {fold(short_name(each.member)) for each in survey.levels if each.member and survey.levels[1:]}
    ways = [_way_on(at, thing, guess.role, ids, levels) for at, _, thing, guess in found]
    entries = {id for way, (_, _, thing, _) in zip(ways, found, strict=True) if way for id in _entries(thing)}
    counts = Counter(guess.key for *_, guess in found)
    leading = Counter(guess.key for way, (*_, guess) in zip(ways, found, strict=True) if way)
    starts = Counter(at for at, _, _, guess in found if guess.role is ROLE["player"])
    for way, (_, layer, thing, guess) in zip(ways, found, strict=True):
        is_entry = not entries.isdisjoint([thing.id, fold(thing.own_name)])
        if way:  # Where only some of a kind lead on, the property tells which.
            key = guess.key if leading[guess.key] == counts[guess.key] else f"{way.name}=*"
            guess = guess._replace(table="objects", key=key) if key != guess.key else guess
            guess = guess._replace(role=ROLE["doorway"])
        elif guess.role is ROLE["player"] and (max(starts.values()) > 1 or (is_entry and starts.total() > 1)):
            guess = guess._replace(role=ROLE["entry"])
        elif guess.role in (None, ROLE["doorway"]):
            guess = guess._replace(role=ROLE["entry"] if is_entry else ROLE["prop"] if survey.is_ldtk else None)
        is_left_to_name = leading[guess.key] and not way
        if guess.role and len(draft.entities) <= _MOST_KINDS:
            name = entity_for(guess.role, guess.called, draft)
            _guess_parameters(name, thing.properties, draft)
            if not is_left_to_name:
                _enter(name, guess, guess.role.fills and _is_large(thing, survey), counts[guess.key], draft)
        elif layer.names[0] not in draft.tables["layers"] and not is_left_to_name:
            draft.enter(guess.table, guess.key, "ignore", "only to be looked at" if thing.tile else "no guess")
            if not thing.tile:
                draft.tell("Objects left out", quote(guess.key))
    _work_doors(draft, [thing for _, _, thing, _ in found])


def entity_of_tiles(role: Role, tiles: Iterable[Tile], draft: Draft) -> str:
    name = entity_for(role, "", draft)
    _guess_parameters(name, (each for tile in tiles for each in tile.value.properties), draft)
    return name


def _enter(name: str, guess: _Guess, fills: bool, count: int, draft: Draft) -> None:
    if fills:  # One large object decides for the small ones too.
        draft.tables[guess.table].pop(guess.key, None)
    use = {"entity": name, "fill": True} if fills else name
    draft.enter(guess.table, guess.key, use, f"{count} of them" if count > 1 else "")
    draft.tell("Objects", f"{quote(guess.key)} is {ROLE[draft.roles[name]].about}")


def _guess(survey: Survey, layer: Layer, thing: Thing, side_view: bool) -> _Guess:
    """By its class, its name, a property that gives its kind, its tile, or its layer: the first that says something."""
    tile, kind = survey.tile_of(thing), class_of(thing.node) if thing.node and not survey.is_ldtk else ""
    if survey.is_ldtk:
        options = [("objects", thing.names[0], thing.names[0], words_of(name)) for name in thing.names]
    else:
        options = [("objects", name, name, words_of(name)) for name in (kind, thing.own_name) if name]
    typed = [each for each in thing.properties if fold(each.name) in _KIND_PROPERTIES and isinstance(each.value, str)]
    options += [
        ("objects", f"{each.name}={each.value}", each.value, words_of(each.value)) for each in typed if each.value
    ]
    options += [("objects", tile.key, "", tile.words)] if tile else []
    of_layer = role_of(words_of(layer.names[0]), side_view)
    for table, key, called, words in options:
        if role := role_of(words, side_view):
            return _Guess(table, key, called, role)
    table, key, called, _ = options[0] if options and not (of_layer and tile) else ("layers", layer.names[0], "", None)
    return _Guess(table, key, called, of_layer)


def _way_on(at: int, thing: Thing, role: Role | None, ids: set[tuple[int, str]], levels: set[str]) -> Property | None:
    """The property by which it leads to another level, or to another place in this one."""
    is_way_out = role in (ROLE["door"], ROLE["doorway"], ROLE["exit"])
    for each in thing.properties:
        text = each.value if isinstance(each.value, str) else ""
        if text.lower().endswith(TILED_MAPS) or (is_way_out and fold(text) in levels):
            return each
        # A door may also refer to its key or its switch.
        is_onward = role is not ROLE["door"] or not words_of(each.name).isdisjoint(_PARAMETERS["Doorway.to"].split())
        target = each.value.id if isinstance(each.value, Target) else ""
        if is_way_out and target and (is_onward or (at, target) not in ids):
            return each
    return None


def _entries(thing: Thing) -> list[str]:
    """The ids or the names of the objects that a way out may lead to."""
    texts = [fold(each.value) for each in thing.properties if isinstance(each.value, str) and each.value]
    return [*texts, *(id for each in thing.properties for id in referred_ids(each.value))]


def _is_large(thing: Thing, survey: Survey) -> bool:
    xs, ys = zip(*thing.outline, strict=True)
    return not thing.tile and max((max(xs) - min(xs)) / survey.grid[0], (max(ys) - min(ys)) / survey.grid[1]) > 1.5


def _guess_parameters(name: str, properties: Iterable[Property], draft: Draft) -> None:
    components = draft.entities[name].get("components", {})
    for each in properties:
        fitting = (
            full
            for full, words in _PARAMETERS.items()
            if full.partition(".")[0] in components and _fits(each, full, words)
        )
        if parameter := next(fitting, None):
            draft.enter("properties", f"{name}.{each.name}", parameter)


def _fits(each: Property, parameter: str, words: str) -> bool:
    if isinstance(each.value, str) and each.value.lower().endswith(TILED_MAPS):
        return parameter == "Doorway.to"
    if referred_ids(each.value) and parameter in ("Switch.target", "Doorway.to"):
        return True
    return not words_of(each.name).isdisjoint(words.split()) and not (
        parameter == "Doorway.to" and words_of(each.name) & {"entry", "spawn"}
    )


def _work_doors(draft: Draft, things: list[Thing]) -> None:
    """A door is shut only if something in the map could open it."""
    doors, switches = draft.with_role("door"), draft.with_role("switch")
    if switches and doors and not any(referred_ids(each.value) for thing in things for each in thing.properties):
        for name in switches:
            draft.entities[name]["components"] = {"Switch": {"target": doors if doors[1:] else doors[0]}}
    for name in doors if not switches else ():
        if draft.with_role("key"):
            draft.entities[name] = Noted(_entity("lock", draft.side_view), "The map has a key.")
            draft.entities[name].value["components"]["Lock"] = {"consumes": False}
        else:
            draft.entities[name]["components"] = {"Gate": {"starts_open": True}}
            draft.entities[name] = Noted(draft.entities[name], "It stands open, since the map has no key or switch.")
