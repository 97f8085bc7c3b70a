"""English nouns, and the entity names that are made of them."""

import re
import unicodedata
from collections.abc import Collection

from gamekiln.assets.art import catalog
from gamekiln.graph.report import Report
from gamekiln.graph.resolve.names import check_names

PLAYER, EXIT, SPIKES, HEALING, CHECKPOINT = "Player", "Exit", "Spikes", "Refill", "Checkpoint"
SPRING, LIFT, LEDGE, LADDER = "Spring", "Lift", "Ledge", "Ladder"
LOCK, KEY = "Lock", "DoorKey"
SHOT, NEST = "Shot", "Nest"
"""Endings: a Slime's projectile is the SlimeShot."""

_OURS = (PLAYER, EXIT, SPIKES, HEALING, CHECKPOINT, SPRING, LIFT, LEDGE, LADDER, LOCK, KEY, "Timer")
_LONGEST = 40
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_IRREGULAR = {
    "mice": "mouse", "geese": "goose", "teeth": "tooth", "children": "child", "people": "person", "men": "man",
    "cacti": "cactus", "octopi": "octopus", "fungi": "fungus", "wolves": "wolf", "elves": "elf", "dwarves": "dwarf",
    "thieves": "thief", "leaves": "leaf", "knives": "knife", "werewolves": "werewolf", "loaves": "loaf",
    "oxen": "ox", "cyclopes": "cyclops", "lives": "life", "magpies": "magpie", "brownies": "brownie",
}  # fmt: skip
_NEVER_PLURAL = ("ss", "us", "is", "clops", "tops", "chaos", "lens", "gas")
_UNCOUNTED = ("fish", "sheep", "deer", "gold", "cheese", "fruit", "money", "treasure", "loot", "scrap", "honey", "food")


def words_in(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return [word.lower() for word in _WORD.findall(plain)]


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("men") and word.removesuffix("men") + "man" in catalog.vocabulary():
        return word.removesuffix("men") + "man"
    if not word.endswith("s") or len(word) < 4:
        return word
    forms = (word[:-1], word.removesuffix("es"), re.sub(r"ies$", "y", word), word)
    if known := next((form for form in forms if form in catalog.vocabulary()), None):
        return known
    if word.endswith(_NEVER_PLURAL):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("ches", "shes", "xes", "sses", "toes")) else word[:-1]


def plural(name: str) -> str:
    """`FireBat` gives `fire bats`."""
    *before, last = words_in(name) or ["thing"]
    irregular = {one: many for many, one in _IRREGULAR.items()}
    if last in irregular or last.endswith(_UNCOUNTED):
        last = irregular.get(last, last)
    elif last.endswith(("s", "x", "ch", "sh")):
        last += "es"
    else:
        last = re.sub(r"(?<=[^aeiou])y$", "ie", last) + "s"
    return " ".join([*before, last])


def spaced(name: str) -> str:
    return " ".join(words_in(name)).title()


def entity_name(text: str) -> str:
    """Singular PascalCase; empty if the text has no Latin letter."""
    words = words_in(text)
    while words and (words[0].isdigit() or (len(words) > 1 and words[0] in ("a", "an", "the"))):
        words.pop(0)
    name = "".join(word.capitalize() for word in (*words[:-1], *map(singular, words[-1:])))[:_LONGEST]
    # Joined or cut short, the words may read differently, and a name must come through here unchanged.
    return name if name == text else entity_name(name)


def is_usable(name: str) -> bool:
    report = Report()
    check_names("entity", [(name, ())], report)
    return not report.errors


def is_free(name: str, taken: Collection[str]) -> bool:
    used = {each.lower() + ending.lower() for each in (*_OURS, *taken) for ending in ("", SHOT, NEST)}
    return is_usable(name) and used.isdisjoint((name + ending).lower() for ending in ("", SHOT, NEST))


def free_name(name: str, taken: Collection[str], prefix: str) -> str:
    stem = prefix + name[: _LONGEST - len(prefix) - 1]
    return next(each for each in (name, stem, *(f"{stem}{n}" for n in range(2, 10))) if is_free(each, taken))
