"""A placement's own `sprite` or `color`. It changes the picture alone, so the game plays as it does without it."""

import json
from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.model import GeneratedSprite, OwnLook
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.entities import says
from gamekiln.graph.resolve.sprites import resolve_sprite
from gamekiln.system.files import digest


def own_look(name: str, sprite: Any, color: str | None, path: Path, context: Context, under: str = "") -> str:
    """Its key among the game's looks, or "" if it is the entity's own. `under` is what the legend gave the cell."""
    if sprite is None and color is None:
        return under
    entity = context.entities[name]
    usual = OwnLook(entity=name, sprite=entity.sprite)
    look = context.looks.get(under, usual)
    if says(sprite, "none"):
        look = OwnLook(entity=name)
    elif sprite is not None:
        like = look.sprite if isinstance(look.sprite, GeneratedSprite) else None
        request, _ = resolve_sprite(name, sprite, context.facts[name], (*path, "sprite"), context, like)
        look = OwnLook(entity=name, sprite=request)
    if color and isinstance(look.sprite, GeneratedSprite):
        look = OwnLook(entity=name, sprite=look.sprite.model_copy(update={"color": color}))
    elif color:
        look = OwnLook(entity=name, sprite=look.sprite, color=color)
    return "" if look == usual else kept(look, path, context)


def kept(look: OwnLook, path: Path, context: Context) -> str:
    """Its key. That tells what it shows, so equal looks are drawn once, and moving one draws nothing again."""
    key = f"{look.entity}-{digest(json.dumps(look.model_dump(mode='json'), sort_keys=True).encode())[:8]}"
    if key not in context.looks and len(context.looks) == limits.LOOKS:
        message = f"placements have more than {limits.LOOKS} different looks"
        context.report.error("E_LIMIT", path, message, "let more of them share one")
    context.looks[key] = look
    return key
