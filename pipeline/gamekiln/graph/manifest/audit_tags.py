"""The words of `@audit`, `@role` and `@tune`. Errors rest on them, so a tag with a mistake in it does not count."""

from collections.abc import Iterator

from gamekiln.graph.manifest.spec import ComponentSpec, Words
from gamekiln.graph.suggest import did_you_mean, quote

_WORDS = {
    "class": ("cosmetic", "attacks", "not_player"),
    "parameter": ("fixed", "makes", "limit", "shown", "counted", "added"),
    "method": ("shuts", "pushes"),
    "signal": ("touch", "defeat", "open", "once", "by", "anyone"),
}
_NAMES_A = {"limit": "int", "once": "bool", "by": "String"}
"""The type of the parameter that a word names after its `=`."""
_TRAVERSALS = {
    "launch": ("speed",),
    "carry": ("path",),
    "lock": ("key",),
    "switch": ("target",),
    "wall_jump": ("speed",),
} | dict.fromkeys(("climb", "crumble", "gate", "fly", "respawn", "walk", "roam", "push"), ())
"""The kinds that the audit knows, with the arguments that it cannot do without."""
_JUMP = (
    "gravity_scale max_speed jump_velocity air_jumps fall_gravity_multiplier apex_gravity_multiplier apex_threshold "
    "max_fall_speed coyote_time dash_speed dash_duration dash_cooldown drops_through"
)
_ROLES = {
    "pickup": "kind score",
    "health": "max_health",
    "hitbox": "size_scale",
    "weapon": "projectile",
    "melee": "reach",
    "stomp": "bounce_velocity",
    "spawner": "entity",
    "trigger": "group",
    "jumper": _JUMP,
} | dict.fromkeys(("door", "resets", "hurtbox", "projectile", "chaser", "drops", "dialogue"), "")
"""With the arguments that each needs. One that the tag leaves out is the parameter of the same name."""
_TEXTS = ("kind", "projectile", "entity", "group")
_NUMBERS = ("int", "float")
_KNOBS = ("coyote", "jump", "hurtbox", "health", "speed", "fire_rate")


def mistakes(spec: ComponentSpec, member: str, extends: str) -> Iterator[tuple[str, str]]:
    """What is wrong with the tag of a member, or of the class if `member` is empty, each with its fix."""
    members = {"class": {""}, "parameter": spec.parameters, "method": spec.methods, "signal": spec.signals}
    kind = next((kind for kind, names in members.items() if member in names), None)
    if kind is None:
        yield f"{member} is not a parameter, a method or a signal", "remove the tag"
        return
    yield from _wrong_words(spec, member, kind, spec.audit[member])
    if kind != "class":
        return
    # A game's own script inherits no role, so the audit would miss what it does.
    if not spec.builtin and extends != "Component" and not extends.endswith("/component.gd"):
        yield f"the audit cannot follow what {spec.name} inherits", "extend Component itself, or remove the tag"
    for traversal, arguments in spec.traversals:
        if traversal not in _TRAVERSALS:
            yield f"the audit knows no @traversal {quote(traversal)}", did_you_mean(traversal, _TRAVERSALS)
        for argument in (each for each in _TRAVERSALS.get(traversal, ()) if arguments.get(each) not in spec.parameters):
            yield f"@traversal {traversal} names no parameter as its {argument}", f"write {argument}=PARAMETER"


def role_mistakes(spec: ComponentSpec, role: str) -> Iterator[tuple[str, str]]:
    if role not in _ROLES:
        yield f"there is no role {quote(role)}", did_you_mean(role, _ROLES)
    for argument in (*_ROLES.get(role, "").split(), *spec.roles[role]):
        named, is_text = spec.parameters.get(spec.roles[role].get(argument, argument)), argument in _TEXTS
        if not named or (
            argument in _ROLES[role].split() and named.type not in (["String"] if is_text else [*_NUMBERS, "bool"])
        ):
            yield f"no fitting parameter is the {role}'s {argument}", f"write {argument}=PARAMETER"


def knob_mistakes(spec: ComponentSpec, member: str, knob: str) -> Iterator[tuple[str, str]]:
    if knob not in _KNOBS:
        yield f"there is no knob {quote(knob)}", did_you_mean(knob, _KNOBS)
    if member not in spec.parameters or spec.parameters[member].type not in _NUMBERS:
        yield f"{member} is not a parameter that holds a number", "remove the tag"


def _wrong_words(spec: ComponentSpec, member: str, kind: str, words: Words) -> Iterator[tuple[str, str]]:
    for word, given in words.items():
        named = spec.parameters.get(given)
        if word not in _WORDS[kind]:
            yield f"{quote(word)} cannot be said of a {kind}", f"its words are {', '.join(_WORDS[kind])}"
        elif word == "makes" and spec.parameters[member].refers != "entity":
            yield f"{member} does not name an entity", "add @entity"
        elif word in _NAMES_A and (given or word != "once") and not (named and named.type == _NAMES_A[word]):
            yield f"{word} names no {_NAMES_A[word]} parameter", f"write {word}=PARAMETER"
