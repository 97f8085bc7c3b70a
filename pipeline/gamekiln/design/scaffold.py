"""The files that start a game folder."""

import tempfile
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gamekiln.design.origin import design_for
from gamekiln.system.atomic import write_atomic
from gamekiln.system.bundled import EXAMPLES
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import MAIN_SOURCES, Files, Outputs, source_paths

if TYPE_CHECKING:
    from gamekiln.graph.model import Validation

DODO = b"# Run `doit` here. Your own tasks can go below this line.\nfrom gamekiln.dodo import *\n"
IGNORE = b"build/\n__pycache__/\n"
SCHEMA = "graph.schema.json"
CHECK_SCHEMA = "check.schema.json"

_EVERY_GAME = {"dodo.py": DODO, ".gitignore": IGNORE}


def from_prompt(prompt: str) -> Outputs:
    if not prompt.strip():
        raise GamekilnError("the prompt is empty", f'describe the game: "{design_for().prompts[0]}"')
    return _EVERY_GAME | {"prompt.txt": prompt.strip().encode(errors="surrogateescape") + b"\n"}


def from_graph(graph: Path) -> Outputs:
    """The graph, and every file beside it that it is built from. Its faults are left for the build to tell."""
    from gamekiln.validation.inputs import trace_inputs, trace_tests

    files = Files(graph.parent)
    text = files.read(graph.name)
    trace_inputs(files, graph.name)
    if graph.name in MAIN_SOURCES:  # Beside a graph of any other name, checks and recordings are another game's.
        trace_tests(files, graph.name)
    named = sorted(path for path in source_paths(files.seen) - {graph.name} if files.kind(path) == "file")
    if outside := [path for path in named if path.startswith("../") or Path(path).is_absolute()]:
        hint = "move that file into the graph's folder, or copy the graph by hand and mend the path"
        raise GamekilnError(f"{graph} names {outside[0]}, which lies outside its folder", hint)
    return _with_schema({path: files.read(path) for path in named} | {"graph.json": text}, files)


def from_map(map_file: Path, folder: Path, genre: str | None) -> tuple[Outputs, list[str]]:
    """The game's files, and what to tell of them. The guesses are tried out on a copy, so a failure leaves nothing."""
    from gamekiln.graph.diagnostics import DiagnosticError

    try:
        return _around_map(map_file, folder, genre)
    except DiagnosticError as failure:
        first = failure.diagnostics[0]
        place = f"{Path(first.file or map_file).name}, line {first.line or 1}"
        raise GamekilnError(f"{place}: {first.message}", first.hint) from None


def _around_map(map_file: Path, folder: Path, genre: str | None) -> tuple[Outputs, list[str]]:
    from gamekiln.assets.maps.gathering import gather
    from gamekiln.graph.render import render
    from gamekiln.graph.suggest import did_you_mean, match
    from gamekiln.kits.registry import kits
    from gamekiln.validation.validate import validate

    able = {name: kit for kit in kits().values() for name in kit.genres if kit.starts_from_maps}
    if genre is not None and match(genre, able) is None:
        raise GamekilnError(f"a map cannot start a game of the genre {genre!r}", did_you_mean(genre, able))
    wanted = match(genre, able) if genre else None
    kit = able[wanted or next(iter(able))]
    gathered = gather(map_file, folder)
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in (gathered.contents | gathered.present).items():
            (Path(scratch) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(scratch) / name).write_bytes(data)

        def check(graph: bytes, audited: bool) -> "Validation":
            return validate(Files(Path(scratch)), graph_text=graph, audited=audited)

        files = Files(Path(scratch))
        genres = [each for name, each in kit.genres.items() if wanted in (None, name)]
        graph, told = kit.around_map(gathered, files, genres, check)
        sources = _with_schema(gathered.contents | {"graph.json": graph}, files)
        errors = [each for each in check(sources["graph.json"], True).diagnostics if each.severity == "error"]
    told += gathered.notes
    if gathered.missing:
        more = f" and {len(gathered.missing) - 3} more" if gathered.missing[3:] else ""
        told.append(f"Missing, and to be put there if you have them: {', '.join(gathered.missing[:3])}{more}.")
    return sources, [*told, *(f"Still to mend: {render(each)}" for each in errors[:3])]


def from_example(name: str) -> Outputs:
    if name not in examples():
        from gamekiln.graph.suggest import did_you_mean

        raise GamekilnError(f"there is no example {name!r}", did_you_mean(name, list(examples())))
    folder = EXAMPLES / name
    paths = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    sources = [path for path in paths if not {"build", "__pycache__"} & set(path.parts)]
    written = _with_schema({path.as_posix(): (folder / path).read_bytes() for path in sources}, Files(folder))
    if checks := [file for file in written if file.startswith("checks/")]:
        from gamekiln.graph.edit import set_value
        from gamekiln.playtest.checks import check_schema

        written |= {file: set_value(written[file], ("$schema",), f"../{CHECK_SCHEMA}") for file in checks}
        written[CHECK_SCHEMA] = check_schema()
    return written


def examples() -> dict[str, str]:
    """What each example shows, from the comment on its first line."""
    graphs = sorted(EXAMPLES.glob("*/graph.json"))
    return {path.parent.name: path.read_text(encoding="utf-8").partition("\n")[0].strip("/{ ") for path in graphs}


def write_new(folder: Path, contents: Outputs) -> None:
    """All of the files or, if that would replace anything of the user's, none."""
    if folder.exists() and not folder.is_dir():
        raise GamekilnError(f"{folder} is a file", "name a folder")
    present = [name for name in (*MAIN_SOURCES, *contents) if (folder / name).exists()]
    for name in present:
        is_same = (
            name not in MAIN_SOURCES and (folder / name).is_file() and (folder / name).read_bytes() == contents[name]
        )
        if name != ".gitignore" and not is_same:
            raise GamekilnError(f"{folder / name} exists already, so nothing was written", "choose another folder")
    for above in {folder / each for name in contents for each in Path(name).parents}:
        if above.exists() and not above.is_dir():
            raise GamekilnError(f"{above} is a file, so nothing was written", "choose another folder")
    for name in contents.keys() - present:
        write_atomic(folder / name, contents[name])
    if ".gitignore" in present:
        extend_ignore_file(folder / ".gitignore")


def extend_ignore_file(path: Path) -> None:
    """Adds the lines of ours that it lacks, with the line ends that it has."""
    present = path.read_bytes() if path.exists() else b""
    named = {line.rstrip().removeprefix(b"**/").strip(b"/") for line in present.removeprefix(BOM_UTF8).splitlines()}
    end = b"\r\n" if b"\r\n" in present else b"\n"
    if missing := [line + end for line in IGNORE.splitlines() if line.strip(b"/") not in named]:
        gap = end if present and not present.endswith(b"\n") else b""
        write_atomic(path, present + gap + b"".join(missing))


def _with_schema(sources: Outputs, files: Files) -> Outputs:
    from gamekiln.graph.edit import set_value
    from gamekiln.graph.versions import VERSION
    from gamekiln.validation.reading import read_graph
    from gamekiln.validation.validate import schema_bytes

    graph = sources["graph.json"]
    with suppress(GamekilnError):  # A file that cannot be read is copied as it is.
        graph = set_value(graph, ("gamekiln",), VERSION)
        graph = set_value(graph, ("$schema",), f"./{SCHEMA}")
    written = _EVERY_GAME | sources | {"graph.json": graph, SCHEMA: schema_bytes(files, graph)}
    reading = read_graph(files, text=graph, patched=False)
    for file in filter(sources.__contains__, reading.files[1:]):
        part = "level" if file in reading.level_files else "include"
        schema = f"{part}.schema.json"
        with suppress(GamekilnError):
            written[file] = set_value(sources[file], ("$schema",), ("../" * file.count("/") or "./") + schema)
            written[schema] = written.get(schema) or schema_bytes(files, graph, part)
    return written
