"""Edits that go to overrides.json, and taking an entry out of a patch again."""

from typing import Any, Literal

from pydantic import Field, JsonValue

from gamekiln.design import owned
from gamekiln.graph import edit, patches
from gamekiln.graph.patches import OVERRIDES, Change
from gamekiln.graph.paths import spell
from gamekiln.studio.owning import ask
from gamekiln.studio.sources import Edit, Sources, Stored
from gamekiln.system.errors import GamekilnError

Setting = Literal["lives", "gravity", "zoom", "difficulty", "seed", "pixel_palette", "tile_style"]
"""Those that a form may set. None of them names a file."""


class SetParameter(Edit):
    path: tuple[Literal["entities"], str, Literal["components"], str, str] | tuple[Literal["settings"], Setting]
    value: JsonValue


class Unset(Edit):
    file: Literal["overrides.json", "tuning.json"]
    path: tuple[str, ...] = Field(min_length=1, max_length=16)


def set_parameter(sources: Sources, wish: SetParameter) -> Stored:
    if wish.value is None:  # In a patch, null would remove the key.
        raise GamekilnError(f"{wish.path[-1]} needs a value")
    return sources.store({OVERRIDES: overridden(sources, wish.path, wish.value)}, spell(wish.path))


def overridden(sources: Sources, path: tuple[str, ...], value: Any) -> bytes:
    """overrides.json with one more value."""
    existing = sources.open(OVERRIDES)
    change = Change(_as_written(sources.overrides(), path), value)
    graph = sources.unpatched.graph if sources.is_hand_written else None
    return patches.with_changes(existing if existing.strip() else None, [change], graph)


def level_place(name: str, is_alone: bool) -> tuple[str, ...]:
    """In a patch, one of a list of levels goes by its name."""
    return ("level",) if is_alone else ("levels", name)


def unset(sources: Sources, wish: Unset) -> Stored:
    existing = sources.open(wish.file)
    patch = owned.patch_of(existing)
    if wish.path[0] in ("level", "levels") and wish.path[-1] in ("map", "levels"):
        source = "graph.json has" if sources.is_hand_written else "the brief makes"
        ask(wish, f"Throw away what you painted, and go back to what {source}? Undo brings it back.", "Throw it away")
    if owned.is_part_of_level(patch, wish.path):
        place = wish.path[: 1 if wish.path[0] == "level" else 2]
        return sources.store({wish.file: owned.without_level(existing, place)})
    if any(step.startswith("+") for step in wish.path[:-1]):  # What the patch created stays, even if it is left empty.
        return sources.store({wish.file: edit.remove_value(existing, wish.path, wish.file)})
    return sources.store({wish.file: patches.without_change(existing, wish.path)})


def _as_written(patch: Any, path: tuple[str, ...]) -> tuple[str, ...]:
    """An entity or a component that the patch itself creates goes by `+NAME` there."""
    steps = []
    for step in path:
        patch = patch if isinstance(patch, dict) else {}
        steps.append(f"+{step}" if f"+{step}" in patch and step not in patch else step)
        patch = patch.get(steps[-1])
    return tuple(steps)
