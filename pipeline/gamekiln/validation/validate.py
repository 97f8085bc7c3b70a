"""The validate stage: a graph and its patches in, the resolved game and every diagnostic out."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from gamekiln.generators.runner import Runner
from gamekiln.graph import limits, patches
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error, has_errors
from gamekiln.graph.kit import Format
from gamekiln.graph.locate import Locator, miscased_paths
from gamekiln.graph.manifest.load import load_library
from gamekiln.graph.model import Game, Validation
from gamekiln.graph.report import Finding, Report, TooManyErrors
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.game import format_for, resolve_game
from gamekiln.graph.text import Document, load_document
from gamekiln.kits.registry import kits
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside
from gamekiln.validation.media import StageMedia


def validate(
    files: Files,
    source: str = "graph.json",
    *,
    run_generators: bool = False,
    graph_text: bytes | None = None,
    patch_texts: Mapping[str, bytes] | None = None,
    runner: Runner | None = None,
    audited: bool = True,
) -> Validation:
    """`graph_text`, and `patch_texts` by file name, stand in for what is on disk: use them to try an edit first."""
    graph, locator, problems = _read(files, source, graph_text, patch_texts or {})
    if graph is _UNREADABLE:
        return Validation(None, problems)
    report = Report()
    for mistake in locator.graph.mistakes:
        if mistake.code == "E_JSON" and mistake.path:
            report.silence(mistake.path)
    game = _check(graph, files, source, report, run_generators, audited and not has_errors(problems), runner=runner)
    found = [*problems, *map(locator.place, report.findings)]
    found.sort(key=lambda each: (each.file != source, each.file or "", each.line or 0, each.column or 0))
    return Validation(None if has_errors(found) else game, list(dict.fromkeys(found)))


def validate_data(data: Mapping[str, Any], files: Files, *, run_generators: bool = False) -> Validation:
    """A graph that was made in memory. No patch is applied, and diagnostics have a path but no line."""
    report = Report()
    document = load_document(json.dumps(data).encode(), "graph.json")
    if document.mistakes:
        return Validation(
            None, [error(each.code, each.path, each.message, each.hint) for each in document.diagnostics()]
        )
    game = _check(document.value, files, document.file, report, run_generators, audited=True)
    return Validation(game, [finding.diagnostic for finding in report.findings])


def locate(
    files: Files, source: str, diagnostics: Iterable[Diagnostic], graph_text: bytes | None = None
) -> list[Diagnostic]:
    """Adds the file, line and column to diagnostics that have only a path."""
    diagnostics = list(diagnostics)
    if all(each.line or not each.path for each in diagnostics):
        return diagnostics
    graph, locator, _ = _read(files, source, graph_text, {})
    return [locator.place(Finding(each)) if each.path and graph is not _UNREADABLE else each for each in diagnostics]


def patched_graph(files: Files, source: str = "graph.json", graph_text: bytes | None = None) -> Any:
    """The graph as written, with tuning and overrides laid over it and no default filled in."""
    graph, _, problems = _read(files, source, graph_text, {})
    if has_errors(problems):
        raise DiagnosticError(problems)
    return graph


def folder_kit(files: Files | None) -> Format:
    """The kit of the game in a folder, as far as its graph can be read."""
    return format_for(_read(files, "graph.json", None, {})[0] if files else None, _formats())


def schema_bytes(files: Files | None = None, graph_text: bytes | None = None) -> bytes:
    """The JSON Schema for graphs of the game's kit, with the game's own components."""
    from gamekiln.graph.json_schema import json_schema

    kit = format_for(load_document(graph_text, "").value, _formats()) if graph_text else folder_kit(files)
    schema = json_schema(kit, _genres(), load_library(kit.kit, files).manifest, StageMedia())
    return (json.dumps(schema, indent=1) + "\n").encode()


_UNREADABLE = object()


def _formats() -> list[Format]:
    return [kit.format() for kit in kits().values()]


def _genres() -> list[str]:
    return [genre for kit in kits().values() for genre in kit.genres]


def _read(
    files: Files, source: str, graph_text: bytes | None, patch_texts: Mapping[str, bytes]
) -> tuple[Any, Locator, list[Diagnostic]]:
    document, problems = _load(files, source, graph_text)
    locator = Locator(files, document)
    if problems or not document.readable:
        return _UNREADABLE, locator, problems or document.diagnostics()
    graph, problems = document.value, document.diagnostics()
    for name in patches.IN_ORDER:
        file = beside(source, name)
        if file == source or (name not in patch_texts and files.kind(file) == "absent"):
            continue
        patch, unread = _load(files, file, patch_texts.get(name))
        if not unread and not patch.decoded.text.strip():
            continue
        found = unread or patches.patch_problems(patch, files)
        problems += found
        if not has_errors(found) and isinstance(graph, dict):
            merger = patches.Merger(patch, files, format_for(graph, _formats()).implied)
            graph = merger.apply(graph)
            locator.origins += merger.origins
            problems += merger.problems
            hidden = list(islice(patches.hidden_edits(patch, document.value, files), limits.DIAGNOSTICS))
            # A graph that is assembled from a brief is no file, and changes with nobody editing it.
            problems += hidden if hidden and files.kind(source) == "file" else []
    return graph, locator, problems


def _load(files: Files, file: str, text: bytes | None) -> tuple[Document, list[Diagnostic]]:
    try:
        return load_document(files.read(file, limits.GRAPH_BYTES) if text is None else text, file), []
    except GamekilnError as failure:
        code = "E_LIMIT" if files.seen.get(f"file:{file}") == "too large" else "E_FILE"
        return load_document(b"", file), [Diagnostic("error", code, "", failure.message, failure.hint, file, 1, 1)]


def _check(
    graph: Any,
    files: Files,
    source: str,
    report: Report,
    run_generators: bool,
    audited: bool,
    runner: Runner | None = None,
) -> Game | None:
    kit = format_for(graph, _formats())
    library = load_library(kit.kit, files)
    context = Context(
        files, source, StageMedia(runner), library, report, next(iter(kit.genres.values())), run_generators
    )
    try:
        for problem in library.problems:
            report.add(problem)
        game = resolve_game(graph, kit, _genres(), context)
        for miscased in miscased_paths(files):
            report.add(miscased)
        for finding in kit.audit(game, library.manifest, files) if game and audited else ():
            report.add(finding)
    except TooManyErrors:
        return None
    return None if report.errors else game
