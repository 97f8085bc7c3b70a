"""A small valid graph, and ways to validate changed copies of it."""

import json
from pathlib import Path

from gamekiln.graph.tidy import tidy
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate


def cellar(**changes) -> dict:
    graph = {
        "name": "Crème cellar",
        "genre": "platformer",
        "settings": {"lives": 4},
        "entities": {
            "Hero": {"components": {"PlayerInput": {}, "PlatformerMovement": {}, "Health": {"max_health": 5}}},
            "Gem": {"body": "area", "components": {"Collectible": {"score": 2}}},
            "Hatch": {"body": "static", "shape": {"size": [20, 96]}, "components": {"Gate": {}}},
            "Stairs": {"body": "area", "components": {"TriggerZone": {}}},
        },
        "level": {
            "map": ["......#...", "......#...", "..........", "..........", ".@.*..H.S.", "##########"],
            "legend": {"#": "solid", "@": "Hero", "*": "Gem", "H": "Hatch", "S": "Stairs"},
        },
        "rules": [{"on": "Gem.collected", "do": ["Hatch.open()"]}, {"on": "Stairs.triggered", "do": "win()"}],
    }
    return {key: value for key, value in (graph | changes).items() if value is not None}


def changed(path: str, value, graph: dict | None = None) -> dict:
    """The graph with `value` at a path such as `rules/0/do`."""
    graph = holder = json.loads(json.dumps(graph or cellar()))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split("/")]
    for step in steps:
        holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
    if isinstance(holder, list) and last == len(holder):
        holder.append(value)
    else:
        holder[last] = value
    return graph


def check(folder: Path, graph, others: dict | None = None):
    """Saves the graph and other files (each a dict, text or bytes), and validates them."""
    for name, content in {"graph.json": graph, **(others or {})}.items():
        content = tidy(content) if isinstance(content, dict | list) else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return validate(Files(folder))


def pointed_at(folder: Path, diagnostic) -> str:
    """The source from the diagnostic's place to the end of its line."""
    lines = (folder / diagnostic.file).read_text(encoding="utf-8").split("\n")
    return lines[diagnostic.line - 1][diagnostic.column - 1 :]
