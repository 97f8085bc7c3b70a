"""A graph as its files give it: includes and levels gathered, patches laid over it, and heirs written out in full."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from gamekiln.assets.maps.sources import names_whole_world
from gamekiln.graph import limits, patches
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, has_errors
from gamekiln.graph.extends import Family, base_of, family_of
from gamekiln.graph.includes import INCLUDE, Gatherer
from gamekiln.graph.kit import Format
from gamekiln.graph.locate import Locator
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import closest, match
from gamekiln.graph.text import Document, load_document
from gamekiln.kits.registry import kits
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside


@dataclass
class Reading:
    locator: Locator
    problems: list[Diagnostic]
    family: Family = field(default_factory=lambda: Family(None))
    is_whole: bool = False
    """Otherwise a file could not be read, and `problems` says why."""
    level_files: set[str] = field(default_factory=set)

    @property
    def graph(self) -> Any:
        return self.family.graph

    @property
    def files(self) -> list[str]:
        """The graph's own file, those that it includes, and its levels'."""
        return list(dict.fromkeys(each.file for each in (self.locator.graph, *self.locator.parts)))

    def sound(self) -> "Reading":
        if has_errors(self.problems):
            raise DiagnosticError(self.problems)
        return self


def format_for(raw: Any) -> Format:
    """The kit of the graph's genre, or of the nearest. Failing that, the one that knows the most of its keys."""
    raw = raw if isinstance(raw, dict) else {}
    by_genre = {genre: kit for kit in kits().values() for genre in kit.genres}
    word = raw.get(match("genre", raw) or "")
    if isinstance(word, str) and (genre := match(word, by_genre) or closest(word, by_genre)):
        return by_genre[genre].format()
    return max(_formats(), key=lambda each: len(raw.keys() & each.graph_source.model_fields.keys()))


def _formats() -> Iterator[Format]:
    """This loads every kit, which a plain graph does not need."""
    return (kit.format() for kit in kits().values())


def read_graph(
    files: Files,
    source: str = "graph.json",
    text: bytes | None = None,
    patch_texts: Mapping[str, bytes] | None = None,
    *,
    patched: bool = True,
    on_top: Document | None = None,
) -> Reading:
    """`text`, and `patch_texts` by file name, stand in for what is on disk. `on_top` is one more patch, laid last."""
    document, problems = _load(files, source, text)
    locator = Locator(files, document)
    if problems or not document.readable:
        return Reading(locator, problems or document.diagnostics())
    includes = isinstance(document.value, dict) and match(INCLUDE, document.value)
    possible = _formats() if includes else [format_for(document.value)]  # An included file may give the genre.
    keys = (info.alias or name for kit in possible for name, info in kit.graph_source.model_fields.items())
    gatherer = Gatherer(locator, dict.fromkeys(keys))
    graph = unpatched = _with_worlds(gatherer.with_levels(gatherer.with_includes(document)), locator)
    problems = document.diagnostics()
    laid = _patches(files, source, patch_texts or {}, problems) if patched else []
    if on_top:
        problems += (unfit := patches.patch_problems(on_top, files))
        laid += [] if has_errors(unfit) else [on_top]
    for patch in laid:
        if not (gatherer.is_whole and isinstance(graph, dict)):
            break
        merger = _merger(patch, graph, files, strict=patch is on_top)
        graph = merger.apply(graph)
        locator.add(*merger.origins)
        graph = _with_worlds(gatherer.with_levels(graph), locator)
        replaced = _under(laid[laid.index(patch) + 1 :], unpatched, files)
        hidden = list(islice(patches.hidden_edits(patch, replaced, files), limits.DIAGNOSTICS))
        # A graph that is assembled from a brief is no file, and changes with nobody editing it.
        problems += merger.problems + (hidden if hidden and files.kind(source) == "file" else [])
    family = family_of(graph)
    locator.inherit(family.inherited)
    return Reading(locator, problems + gatherer.problems, family, gatherer.is_whole, gatherer.level_files)


def _with_worlds(graph: Any, locator: Locator) -> Any:
    """An entry that takes a whole world becomes one for each level, so that patches and errors can tell them apart."""
    one, many = (match(key, graph) if isinstance(graph, dict) else None for key in ("level", "levels"))
    entries: list[tuple[Path, Any]] = [((one,), graph[one])] if one and not many else []
    if many and isinstance(graph[many], list) and len(graph[many]) <= limits.LEVELS:
        entries = [((many, at), each) for at, each in enumerate(graph[many])]
    if not any(names_whole_world(each) for _, each in entries):
        return graph
    from gamekiln.assets.maps.whole_worlds import spread

    if (levels := spread(entries, locator)) == entries:
        return graph
    key = many or "levels"
    locator.move({(key, at): path for at, (path, _) in enumerate(levels)})
    return {name: value for name, value in graph.items() if many or name != one} | {key: [each for _, each in levels]}


def folded_graph(files: Files, source: str, text: bytes | None) -> Any:
    """The graph's own file with the patches folded in. Other files and bases stay named, as they are written."""
    document, problems = _load(files, source, text)
    graph = document.value
    for patch in _patches(files, source, {}, problems):
        graph = _merger(patch, graph, files).apply(graph)
    return graph


def _merger(patch: Document, graph: Any, files: Files, strict: bool = False) -> patches.Merger:
    return patches.Merger(patch, files, format_for(graph).implied, strict)


def _under(later: list[Document], graph: Any, files: Files) -> Any:
    """What a patch replaces. A later one wins where both name a value, but not where it changes only a base's."""
    family = family_of(graph)
    if not (later and family.bases):
        return family.graph
    key, changed = match("entities", graph) or "", graph
    for patch in later:
        changed = _merger(patch, changed, files).apply(changed)
    entities = dict(family.graph[key])
    for name in family.bases if isinstance(changed.get(key), dict) else ():
        base = base_of(name, changed[key] | {name: graph[key][name]})
        pair = {family.bases[name][0]: base, name: graph[key][name]}
        entities[name] = family_of({"entities": pair}).graph["entities"][name]
    return graph | {key: entities}


def _patches(files: Files, source: str, texts: Mapping[str, bytes], problems: list[Diagnostic]) -> list[Document]:
    """Those that can be used. What is wrong with the others is added to `problems`."""
    usable = []
    for name in patches.IN_ORDER:
        file = beside(source, name)
        if file == source or (name not in texts and files.kind(file) == "absent"):
            continue
        patch, unread = _load(files, file, texts.get(name))
        if unread or patch.decoded.text.strip():
            found = unread or patches.patch_problems(patch, files)
            problems += found
            usable += [] if has_errors(found) else [patch]
    return usable


def _load(files: Files, file: str, text: bytes | None) -> tuple[Document, list[Diagnostic]]:
    try:
        return load_document(files.read(file, limits.GRAPH_BYTES) if text is None else text, file), []
    except GamekilnError as failure:
        code = "E_LIMIT" if files.seen.get(f"file:{file}") == "too large" else "E_FILE"
        return load_document(b"", file), [Diagnostic("error", code, "", failure.message, failure.hint, file, 1, 1)]
