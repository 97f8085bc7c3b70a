"""Tells a designed game from a hand-written one, and traces an assembled graph's diagnostics back to its brief."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from gamekiln.kits.design import KitDesign

GRAPH, BRIEF, PROMPT = "graph.json", "brief.json", "prompt.txt"
ASSEMBLED = "assembled.json"
"""As a source's name it has no folder, since its patches and assets are those of the game's own folder."""


def is_designed(files: Files) -> bool:
    """A graph.json wins over a prompt."""
    return files.kind(GRAPH) == "absent" and (files.kind(PROMPT) != "absent" or files.kind(BRIEF) != "absent")


def design_for(brief: Any = None) -> "KitDesign":
    """The design of the kit that has the genre in these fields, or else of the first kit that has a design."""
    from gamekiln.graph.suggest import match
    from gamekiln.kits.registry import kits

    genre = str(brief.get(match("genre", brief))) if isinstance(brief, dict) else ""
    likeliest = sorted(kits().values(), key=lambda kit: not match(genre, kit.genres))
    return next(filter(None, (kit.design() for kit in likeliest)))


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

    written = brief.value if isinstance(brief.value, dict) else {}
    field_behind = design_for(written).stored.field_behind

    def moved(found: Diagnostic) -> Diagnostic:
        field = replace(found, path=field_behind(found.path, written), file=None, line=None, column=None)
        return replace(Locator(files, brief).place(Finding(field, on_key=True)), path=found.path)

    return [moved(each) if each.file == ASSEMBLED else each for each in diagnostics]
