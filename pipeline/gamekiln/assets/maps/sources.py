"""The kinds of `map` beyond text. Each reader is imported only for a graph that uses it."""

from typing import Any

from gamekiln.generators.runner import Runner
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context, MapSource
from gamekiln.graph.resolve.generators import names_generator
from gamekiln.graph.resolve.map_data import Legend, MapData
from gamekiln.graph.suggest import match

_EDITOR_SUFFIXES = (".tmx", ".tmj", ".json", ".xml", ".ldtk", ".ldtkl", ".world")


def map_sources(runner: Runner) -> list[MapSource]:
    def generated(raw: Any, legend: Legend, path: Path, context: Context) -> MapData | None:
        from gamekiln.assets.maps.generated import from_generator

        return from_generator(raw, legend, path, context, runner)

    return [MapSource(names_generator, generated), MapSource(_names_editor_file, _imported)]


def editor_map(level: Any) -> dict[str, Any]:
    """The `map` of a level as it is written, in its long form; empty unless it names an editor's file."""
    raw = level.get(match("map", level)) if isinstance(level, dict) else None
    if not _names_editor_file(raw) or names_generator(raw):
        return {}
    return raw if isinstance(raw, dict) else {"file": raw}


def names_whole_world(level: Any) -> bool:
    source = editor_map(level)
    file, wanted = (source.get(match(key, source) or key) for key in ("file", "level"))
    if wanted is None:
        return isinstance(file, str) and file.lower().endswith(".world")
    return isinstance(wanted, str) and wanted.strip().endswith("*")


def _names_editor_file(raw: Any) -> bool:
    return isinstance(raw, dict) or (isinstance(raw, str) and raw.lower().endswith(_EDITOR_SUFFIXES))


def _imported(raw: Any, legend: Legend, path: Path, context: Context) -> MapData | None:
    from gamekiln.assets.maps.imported import from_editor

    return from_editor(raw, path, context)
