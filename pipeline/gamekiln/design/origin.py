"""Tells a designed game from a hand-written one, and traces an assembled graph's diagnostics back to its brief."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

GRAPH, BRIEF, PROMPT = "graph.json", "brief.json", "prompt.txt"
ASSEMBLED = "assembled.json"
"""As a source's name it has no folder, since its patches and assets are those of the game's own folder."""


def is_designed(files: Files) -> bool:
    """A graph.json wins over a prompt."""
    return files.kind(GRAPH) == "absent" and (files.kind(PROMPT) != "absent" or files.kind(BRIEF) != "absent")


def traced(files: Files, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Nobody edits the assembled graph, so what points into it is made to point at the field that it came from."""
    diagnostics = list(diagnostics)
    if all(each.file != ASSEMBLED for each in diagnostics):
        return diagnostics
    from gamekiln.graph.locate import Locator
    from gamekiln.graph.report import Finding
    from gamekiln.graph.text import load_document

    try:
        brief = load_document(files.read(BRIEF), BRIEF)
    except GamekilnError:
        return [
            replace(each, file=PROMPT, line=1, column=1) if each.file == ASSEMBLED else each for each in diagnostics
        ]

    def moved(found: Diagnostic) -> Diagnostic:
        field = replace(found, path=_field(found.path, brief.value), file=None, line=None, column=None)
        return replace(Locator(files, brief).place(Finding(field, on_key=True)), path=found.path)

    return [moved(each) if each.file == ASSEMBLED else each for each in diagnostics]


def _field(path: str, brief: Any) -> str:
    top, _, rest = path.partition(".")
    if top != "entities":
        return (
            "goal" if "rules" in path else "seed" if top.startswith("level") else "palette" if top == "settings" else ""
        )
    name = rest.partition(".")[0]
    fields = brief if isinstance(brief, dict) else {}
    foes = fields.get("enemies")
    named = [(f"enemies[{at}]", foe) for at, foe in enumerate(foes if isinstance(foes, list) else ())]
    named += [("collectible", fields.get("collectible")), ("player", {"name": "Player"})]
    owners = (field for field, each in named if isinstance(each, dict) and name.startswith(str(each.get("name"))))
    return next(owners, "hazards" if name == "Spikes" else "mechanics")
