"""The validate stage: a graph and its patches in, the resolved game and every diagnostic out."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from gamekiln.errors import GamekilnError
from gamekiln.files import Files, beside
from gamekiln.generators.runner import Runner
from gamekiln.graph import limits, patches
from gamekiln.graph.audit.audit import audit_script
from gamekiln.graph.audit.omissions import missing_parts
from gamekiln.graph.audit.script import Script
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error, has_errors
from gamekiln.graph.locate import Locator, miscased_paths
from gamekiln.graph.manifest.load import load_library
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import (
    Game,
)
from gamekiln.graph.report import Finding, Report, TooManyErrors
from gamekiln.graph.resolve.game import resolve_game
from gamekiln.graph.text import Document, load_document
from gamekiln.media import StageMedia


class Validation(NamedTuple):
    game: Game | None
    """None if there is an error, or if a map or a sprite comes from a generator that was not run."""
    diagnostics: list[Diagnostic]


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


def schema_bytes(files: Files | None = None) -> bytes:
    """The graph's JSON Schema, with the game's own components if there is a game."""
    from gamekiln.graph.json_schema import json_schema

    return (json.dumps(json_schema(load_library(files).manifest, StageMedia()), indent=1) + "\n").encode()


_UNREADABLE = object()
_last_audit: tuple[Script, list[Diagnostic]] | None = None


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
            merger = patches.Merger(patch, files)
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
    library = load_library(files)
    try:
        for problem in library.problems:
            report.add(problem)
        game = resolve_game(graph, files, source, StageMedia(runner), library, report, run_generators)
        for miscased in miscased_paths(files):
            report.add(miscased)
        if game and audited:
            script, findings = _audited(game, library.manifest)
            for finding in [*findings, *missing_parts(script, files, findings)]:
                report.add(finding)
    except TooManyErrors:
        return None
    return None if report.errors else game


def _audited(game: Game, manifest: Manifest) -> tuple[Script, list[Diagnostic]]:
    """An edit is tried before it is stored, and then built, so the same game often comes twice in a row."""
    global _last_audit
    last = _last_audit
    if last is None or (last[0].game, last[0].manifest) != (game, manifest):
        script = Script(game, manifest)
        last = _last_audit = script, audit_script(script)
    return last
