"""The kinds of `map` beyond text. Each reader is imported only for a graph that uses it."""

from typing import Any

from gamekiln.generators.runner import Runner
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context, MapSource
from gamekiln.graph.resolve.generators import names_generator
from gamekiln.graph.resolve.map_data import Legend, MapData
from gamekiln.graph.resolve.maps import from_text_file
from gamekiln.graph.suggest import match
from gamekiln.graph.text import read_text
from gamekiln.system.files import beside, is_relative

EDITOR_SUFFIXES = (".tmx", ".tmj", ".json", ".xml", ".ldtk", ".ldtkl", ".world", ".csv", ".tsv")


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
    return isinstance(raw, dict) or (isinstance(raw, str) and raw.lower().endswith(EDITOR_SUFFIXES))


def _imported(raw: Any, legend: Legend, path: Path, context: Context) -> MapData | None:
    from gamekiln.assets.maps.imported import from_editor

    if isinstance(raw, str) and raw.lower().endswith((".csv", ".tsv")) and _is_text_map(raw, legend, path, context):
        return from_text_file(raw, legend, path, context)
    return from_editor(raw, legend, path, context)


def _is_text_map(name: str, legend: Legend, path: Path, context: Context) -> bool:
    """A text map may have any name. Its separators, if it has any, are in its legend."""
    file = context.files.find(beside(context.locator.file_of(path), name))
    if not is_relative(name) or context.files.kind(file) != "file":
        return False
    present = set(read_text(context.files, file))
    return not any(each in present and each not in legend for each in ",;\t") and bool(present & legend.keys())
