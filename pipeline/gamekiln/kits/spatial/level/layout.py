"""How a resolved level keeps its Layout: as JSON text, which costs the other stages nothing to copy or compare."""

from functools import lru_cache

from gamekiln.generators.layout import Layout
from gamekiln.graph.model import Level


def layout_of(level: Level) -> Layout:
    return parsed(level.own["layout"])


def stored(layout: Layout) -> str:
    return layout.model_dump_json(exclude_defaults=True)


@lru_cache(16)
def parsed(text: str) -> Layout:
    return Layout.model_validate_json(text)
