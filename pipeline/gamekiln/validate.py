"""The validate stage: a graph and its patches in, the resolved game and every diagnostic out.

It joins `graph` to what the art and audio stages know, so that `graph` imports neither.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from gamekiln.art import catalog
from gamekiln.audio import parameters as synthesizer
from gamekiln.errors import GamekilnError
from gamekiln.files import Files, beside
from gamekiln.generators.inputs import script_files
from gamekiln.generators.runner import Runner
from gamekiln.graph import limits, patches
from gamekiln.graph.audit.audit import audit
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error, has_errors
from gamekiln.graph.genres.registry import Genre
from gamekiln.graph.locate import Locator
from gamekiln.graph.manifest.load import load_library
from gamekiln.graph.manifest.spec import Manifest, Parameter
from gamekiln.graph.model import (
    AiSprite,
    Entity,
    FileSprite,
    Game,
    GeneratedSprite,
    ScriptSprite,
    Settings,
    Shape,
    SpriteRequest,
)
from gamekiln.graph.report import Finding, Report, TooManyErrors
from gamekiln.graph.resolve.game import resolve_game
from gamekiln.graph.resolve.maps import MapSource
from gamekiln.graph.text import Document, load_document
from gamekiln.maps.sources import map_sources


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
_last_audit: tuple[Game, Manifest, list[Diagnostic]] | None = None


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
        if game and audited:
            for finding in _audited(game, library.manifest):
                report.add(finding)
    except TooManyErrors:
        return None
    return None if report.errors else game


def _audited(game: Game, manifest: Manifest) -> list[Diagnostic]:
    """An edit is tried before it is stored, and then built, so the same game often comes twice in a row."""
    global _last_audit
    last = _last_audit
    if last is None or last[:2] != (game, manifest):
        last = _last_audit = game, manifest, audit(game, manifest)
    return last[2]


class StageMedia:
    """Readers of pictures and sound load numpy and Pillow, so they are imported only for a graph that names a file."""

    def __init__(self, runner: Runner | None = None) -> None:
        self.runner = runner or Runner()

    def read_script(self, path: str, files: Files) -> None:
        script_files(path, files)

    def map_sources(self) -> list[MapSource]:
        return map_sources(self.runner)

    def sprite_kinds(self) -> Collection[str]:
        return catalog.kinds()

    def sprite_features(self) -> Collection[str]:
        return catalog.features()

    def infer_sprite(self, name: str, entity: Entity, genre: Genre, kind: str | None) -> GeneratedSprite:
        collected_as = entity.components.get("Collectible", {}).get("kind", "")
        facts = catalog.Facts(frozenset(entity.components), entity.body, entity.team, genre.side_view, collected_as)
        return catalog.infer(name, facts, kind)

    def measure(self, sprite: SpriteRequest, settings: Settings, moving: bool, files: Files) -> Shape:
        if isinstance(sprite, FileSprite):
            from gamekiln.art.importers.load import measure_sprite

            return measure_sprite(sprite.path, files, settings.tile_size, moving)
        if isinstance(sprite, ScriptSprite):
            from gamekiln.art.sprites.pack import body_shape_of
            from gamekiln.art.sprites.scripted import scripted_sprite

            made = scripted_sprite("this sprite", sprite.generator, settings.pixel_size, files, self.runner)
            return body_shape_of(made.sheet, moving)
        drawn = sprite.fallback if isinstance(sprite, AiSprite) else sprite
        return catalog.body_shape(drawn, settings, moving)

    def sound_presets(self) -> Collection[str]:
        return synthesizer.PRESETS

    def sound_parameters(self) -> Mapping[str, Parameter]:
        wave = Parameter("wave", "String", synthesizer.WAVES[0], "The shape of the wave.", choices=synthesizer.WAVES)
        ranges = synthesizer.RANGES.items()
        numbers = {
            name: Parameter(name, "float", each.default, each.help, each.low, each.high) for name, each in ranges
        }
        return {"wave": wave, **numbers}

    def check_audio(self, path: str, files: Files) -> None:
        from gamekiln.audio.user_files import read_audio

        read_audio(path, files)

    def check_tileset(self, path: str, tile_size: int, files: Files) -> None:
        from gamekiln.art.scenery.own_tileset import check_tileset

        check_tileset(path, tile_size, files)
