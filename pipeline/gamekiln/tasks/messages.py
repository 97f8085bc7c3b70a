"""The lines that a build prints."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.render import render
from gamekiln.system.files import Files
from gamekiln.tasks.folder import CHECK
from gamekiln.tasks.outcome import Outcome
from gamekiln.tasks.workspace import shown_path

_MOST_PARTS_NAMED = 4


def located(root: Path, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Records hold only graph paths, since reformatting the graph moves its lines and reruns nothing."""
    if all(found.file or not found.path for found in diagnostics):
        return diagnostics
    from gamekiln.design.origin import ASSEMBLED, GRAPH, traced
    from gamekiln.validation.validate import locate

    files, built = Files(root), f"build/{ASSEMBLED}"
    if files.kind(GRAPH) == "file":
        return locate(files, GRAPH, diagnostics)
    if files.kind(built) == "file":
        return traced(files, locate(files, ASSEMBLED, diagnostics, files.read(built)))
    return diagnostics


def remarks(root: Path, outcome: Outcome) -> list[str]:
    """Notes and diagnostics, with files named from the working folder, so that a terminal can open them."""
    if not outcome.diagnostics:
        return outcome.notes
    files = Files(Path.cwd()) if root.is_relative_to(Path.cwd()) else Files(root)
    moved = [
        replace(found, file=shown_path(root, found.file)) if found.file else found for found in outcome.diagnostics
    ]
    return [*outcome.notes, *(render(found, files) for found in moved)]


def stage_line(outcomes: Sequence[Outcome], game: str = "") -> str:
    """One line for the tasks of one stage that ran; empty if none had anything to do."""
    active = [outcome for outcome in outcomes if outcome.status != "current" and not (outcome.idle and outcome.ok)]
    if not active:
        return ""
    failed_checks = [outcome for outcome in active if outcome.stage == CHECK and not outcome.ok]
    parts = [outcome.part for outcome in failed_checks or active if outcome.part]
    details = [f"{len(parts)} parts" if len(parts) > _MOST_PARTS_NAMED else ", ".join(parts)]
    if any(outcome.status == "failed" for outcome in active):
        details.append("FAILED")
    elif all(outcome.status == "restored" for outcome in active):
        details.append("(from the cache)")
    name = f"{active[0].stage}:{game}" if game else active[0].stage
    seconds = sum(outcome.seconds for outcome in outcomes)
    return f"{name:<{24 if game else 9}} {seconds:5.2f} s  {' '.join(filter(None, details))}".rstrip()


def run_lines(root: Path, outcomes: Iterable[Outcome]) -> list[str]:
    stages: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        if outcome.status != "cancelled":
            stages.setdefault(outcome.stage, []).append(outcome)
    return [line for ran in stages.values() for line in stage_lines(root, ran)]


def stage_lines(root: Path, outcomes: Sequence[Outcome], game: str = "") -> list[str]:
    lines = [stage_line(outcomes, game), *(line for outcome in outcomes for line in remarks(root, outcome))]
    return list(dict.fromkeys(filter(None, lines)))
