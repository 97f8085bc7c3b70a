"""Which of an object's properties refer to other objects or to a level. graph/resolve/references.py follows them."""

from collections.abc import Collection
from typing import Any

from gamekiln.assets.maps.drawing import Target
from gamekiln.graph.manifest.spec import Parameter, listed
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.editor_level import EditorLevel
from gamekiln.graph.suggest import fold, match


def referred_ids(value: Any) -> tuple[str, ...]:
    """Empty unless it is a reference, or a list of them."""
    items = [each for each in (value if isinstance(value, list) else [value]) if each is not None]
    return tuple(each.id for each in items) if all(isinstance(each, Target) and each.id for each in items) else ()


def as_reference(
    value: Any, parameter: Parameter, editor: EditorLevel, context: Context
) -> tuple[tuple[str, ...], str] | None:
    """The ids of its objects, or the editor's name for a level. A parameter that takes points gets offsets instead."""
    if parameter.type not in ("String", "PackedStringArray") or parameter.choices:
        return None
    if parameter.refers in (None, "entity", "level") and (ids := referred_ids(value)):
        return ids, ""
    if not isinstance(value, str) or not value:
        return None
    if parameter.refers == "level" and parameter.type == "String":
        return None if match(value, [*context.defined["level"], "none"]) else ((), value)
    words = listed(value) if parameter.groups is not None else []
    ours: Collection[str] = [*context.defined["entity"], *context.tags.values(), *(parameter.groups or ())]
    if words and all(fold(word) in editor.ids and not match(word, ours) for word in words):
        return tuple(each for word in words for each in editor.ids[fold(word)]), ""
    return None
