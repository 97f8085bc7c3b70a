"""The words of `@audit` tags. An error from the audit rests on them, so a tag with a mistake in it does not count."""

from collections.abc import Iterator

from gamekiln.graph.manifest.spec import ComponentSpec, Words
from gamekiln.graph.suggest import did_you_mean, quote

_WORDS = {
    "class": ("cosmetic", "attacks", "not_player"),
    "parameter": ("fixed", "makes", "limit"),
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
} | dict.fromkeys(("climb", "crumble", "gate", "fly", "respawn", "walk", "roam"), ())
"""The kinds that the audit knows, with the arguments that it cannot do without."""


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
    # The audit knows some built-in components by name, and would miss what an heir of one does.
    if not spec.builtin and extends != "Component" and not extends.endswith("/component.gd"):
        yield f"the audit cannot follow what {spec.name} inherits", "extend Component itself, or remove the tag"
    for traversal, arguments in spec.traversals:
        if traversal not in _TRAVERSALS:
            yield f"the audit knows no @traversal {quote(traversal)}", did_you_mean(traversal, _TRAVERSALS)
        for argument in (each for each in _TRAVERSALS.get(traversal, ()) if arguments.get(each) not in spec.parameters):
            yield f"@traversal {traversal} names no parameter as its {argument}", f"write {argument}=PARAMETER"


def _wrong_words(spec: ComponentSpec, member: str, kind: str, words: Words) -> Iterator[tuple[str, str]]:
    for word, given in words.items():
        named = spec.parameters.get(given)
        if word not in _WORDS[kind]:
            yield f"{quote(word)} cannot be said of a {kind}", f"its words are {', '.join(_WORDS[kind])}"
        elif word == "makes" and spec.parameters[member].refers != "entity":
            yield f"{member} does not name an entity", "add @entity"
        elif word in _NAMES_A and (given or word != "once") and not (named and named.type == _NAMES_A[word]):
            yield f"{word} names no {_NAMES_A[word]} parameter", f"write {word}=PARAMETER"
