"""The validate stage: a graph and its patches in, the resolved game and every diagnostic out."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gamekiln.generators.runner import Runner
from gamekiln.graph.codes import doubts_the_win
from gamekiln.graph.diagnostics import Diagnostic, error, has_errors
from gamekiln.graph.kit import Format
from gamekiln.graph.locate import miscased_paths
from gamekiln.graph.manifest.load import Library, load_library
from gamekiln.graph.model import Entity, Game, Validation
from gamekiln.graph.paths import spell
from gamekiln.graph.report import Finding, Report, TooManyErrors
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.game import resolve_game
from gamekiln.graph.resolve.templates import mistakes_in, placed_once, templates_in
from gamekiln.graph.text import Document
from gamekiln.kits.registry import kits
from gamekiln.system.files import Files
from gamekiln.validation.media import StageMedia
from gamekiln.validation.reading import Reading, format_for, read_graph


def validate(
    files: Files,
    source: str = "graph.json",
    *,
    run_generators: bool = False,
    graph_text: bytes | None = None,
    patch_texts: Mapping[str, bytes] | None = None,
    on_top: Document | None = None,
    runner: Runner | None = None,
    audited: bool = True,
    strict: bool = False,
) -> Validation:
    """`graph_text`, and `patch_texts` by file name, stand in for what is on disk: use them to try an edit first.

    With `strict`, the audit's verdict stands even in a game that has recordings.
    """
    reading = read_graph(files, source, graph_text, patch_texts, on_top=on_top)
    locator, problems = reading.locator, reading.problems
    if not reading.is_whole:
        return Validation(None, list(dict.fromkeys(problems)))
    game, findings = _check(reading, run_generators, audited and not has_errors(problems), strict, runner)
    # A syntax error says all there is to say about its value.
    garbled = {
        (document.file, spell(mistake.path))
        for document in (locator.graph, *locator.parts)
        for mistake in document.mistakes
        if mistake.code == "E_JSON" and mistake.path
    }
    findings = [each for each in findings if not garbled or locator.written_at(each.diagnostic.path) not in garbled]
    found = [*problems, *placed_once(findings, locator, reading.family)]
    found.sort(key=lambda each: (each.file != source, each.file or "", each.line or 0, each.column or 0))
    return Validation(None if has_errors(found) else game, list(dict.fromkeys(found)))


def validate_data(data: Mapping[str, Any], files: Files, *, run_generators: bool = False) -> Validation:
    """A graph that was made in memory. No patch is applied, and diagnostics have a path but no line."""
    reading = read_graph(files, text=json.dumps(data).encode(), patched=False)
    if has_errors(reading.problems):
        return Validation(None, [error(each.code, each.path, each.message, each.hint) for each in reading.problems])
    game, findings = _check(reading, run_generators, audited=True, strict=True)
    return Validation(game, [finding.diagnostic for finding in findings])


def locate(
    files: Files, source: str, diagnostics: Iterable[Diagnostic], graph_text: bytes | None = None
) -> list[Diagnostic]:
    """Adds the file, line and column to diagnostics that have only a path."""
    diagnostics = list(diagnostics)
    if all(each.line or not each.path for each in diagnostics):
        return diagnostics
    reading = read_graph(files, source, graph_text)
    return [reading.locator.place(Finding(each)) if each.path and reading.is_whole else each for each in diagnostics]


def patched_graph(files: Files, source: str = "graph.json", graph_text: bytes | None = None) -> Any:
    """The whole graph, with tuning and overrides laid over it and no default filled in."""
    return read_graph(files, source, graph_text).sound().graph


def folder_kit(files: Files | None, graph_text: bytes | None = None) -> Format:
    """The kit of the game in a folder, as far as its graph can be read."""
    return format_for(read_graph(files, text=graph_text, patched=graph_text is None).graph if files else None)


def schema_bytes(files: Files | None = None, graph_text: bytes | None = None, part: str = "graph") -> bytes:
    """The JSON Schema for graphs of the game's kit, with the game's own components; or for another kind of file."""
    from gamekiln.graph.json_schema import json_schema

    kit = folder_kit(files, graph_text)
    schema = json_schema(kit, _genres(), load_library(kit.kit, files).offered, StageMedia(), part)
    return (json.dumps(schema, indent=1) + "\n").encode()


def _genres() -> list[str]:
    return [genre for kit in kits().values() for genre in kit.genres]


def _check(
    reading: Reading, run_generators: bool, audited: bool, strict: bool, runner: Runner | None = None
) -> tuple[Game | None, list[Finding]]:
    kit, files = format_for(reading.graph), reading.locator.files
    library, media = load_library(kit.kit, files), StageMedia(runner)

    def resolve(templates: dict[str, Entity], findings: list[Finding], unsure: bool) -> tuple[Game | None, Context]:
        genre = next(iter(kit.genres.values()))
        context = Context(files, reading.locator, reading.family, media, library, Report(), genre, run_generators)
        context.templates, context.doubtful = templates, set(templates if unsure else ())
        with suppress(TooManyErrors):
            for finding in (*map(Finding, library.problems), *reading.family.findings, *findings):
                context.report.add(*finding)
            return resolve_game(reading.graph, kit, _genres(), context), context
        return None, context

    game, context = resolve({}, [], False)
    if templates := templates_in(context, kit):
        # A map that could not be read may have placed one of them.
        unsure = context.report.incomplete or any(context.report.failed((key,)) for key in ("level", "levels"))
        game, context = resolve(templates, mistakes_in(templates, context.report.findings), unsure)
    report = context.report
    with suppress(TooManyErrors):
        for miscased in miscased_paths(files):
            report.add(miscased)
        for found in _audit(kit, game, library, files, strict) if game and audited else ():
            report.add(found)
    findings = [each._replace(diagnostic=_plain(each.diagnostic, library)) for each in report.findings]
    return None if report.errors else game, findings


def _audit(kit: Format, game: Game, library: Library, files: Files, strict: bool) -> list[Diagnostic]:
    found = kit.audit(game, library.manifest, files)
    if strict or not any(map(doubts_the_win, found)):
        return found
    from gamekiln.playtest.own_wins import yielding_to_recordings

    return yielding_to_recordings(found, files, game)


def _plain(found: Diagnostic, library: Library) -> Diagnostic:
    return replace(
        found, path=library.plain(found.path), message=library.plain(found.message), hint=library.plain(found.hint)
    )
