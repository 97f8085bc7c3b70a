"""What is asked of a model: by the graph, and by the `.bake.json` beside its file."""

import posixpath
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from gamekiln.graph.diagnostics import FixThereError
from gamekiln.graph.locate import Locator, named_file
from gamekiln.graph.model import Generator, Resolved
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report
from gamekiln.graph.source import FileName, GeneratorSource, Source
from gamekiln.graph.suggest import quote
from gamekiln.graph.text import composed, load_document
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import ABSENT, Files

FOLDER = "models"
DEFAULT_ZONE = "body"
SUFFIXES = (".glb", ".gltf")
_MOST_BYTES = 2**20
Name = Annotated[str, Field(min_length=1, max_length=200)]


class BakeSource(Source):
    clips: list[Name] | None = Field(None, description="The clips to keep. By default, those that the game plays.")
    zones: dict[str, list[Name] | Name] | None = Field(
        None, description='Hit zones, each with the names of its bones: {"head": ["*Head*"]}.'
    )
    hide: list[Name] | Name | None = Field(None, description='Parts to leave out, such as ["*Shield", "2H_Sword"].')
    generator: FileName | dict[str, Any] | None = Field(
        None, description="A Python file that adds clips or hit zones. Building the game runs it."
    )


class Options(Resolved):
    """None stands for what was not said."""

    clips: tuple[str, ...] | None = None
    zones: tuple[tuple[str, tuple[str, ...]], ...] | None = None
    """In order, since a bone goes to the first zone that names it."""
    hide: tuple[str, ...] | None = None
    generator: Generator | None = None


class ModelRequest(Resolved):
    file: str | None = None
    kind: str | None = None
    """One of the built-in cast, in place of a file."""
    color: str | None = None
    options: Options = Field(default_factory=Options)
    """The graph's, which come before those of the `.bake.json`."""
    plays: tuple[str, ...] | None = None
    """The clips that the game names. None where there is no game to ask, and then all are kept."""

    @property
    def label(self) -> str:
        return self.file or f"the {self.kind} model"


@dataclass
class Settings:
    """The options in force, and where each was written."""

    options: Options
    locator: Locator | None = None
    from_file: set[str] = field(default_factory=set)

    def fault(self, path: Path, message: str, hint: str) -> GamekilnError:
        if not (self.locator and path[0] in self.from_file):
            return GamekilnError(message, hint)
        report = Report()
        report.error("E_ASSET", path, message, hint)
        return _located(report, self.locator)


def glb_path(key: str) -> str:
    return f"{FOLDER}/{key}.glb"


def rig_path(key: str) -> str:
    return f"{FOLDER}/{key}.rig"


def read_settings(request: ModelRequest, files: Files) -> Settings:
    path = files.find(posixpath.splitext(request.file)[0] + ".bake.json") if request.file else None
    if path is None or files.kind(path) == ABSENT:
        if request.file and files.kind(slip := f"{request.file}.bake.json") == "file":
            raise GamekilnError(f"{slip} is misnamed, and so would not be read", f"rename it to {path}")
        return Settings(request.options)
    document = load_document(files.read(path, _MOST_BYTES), path)
    if document.mistakes:
        raise FixThereError(document.diagnostics())
    report, locator = Report(), Locator(files, document)
    raw = document.value
    raw = {key: value for key, value in raw.items() if key != "$schema"} if isinstance(raw, dict) else raw
    saved = read_options(read_part(BakeSource, raw, (), report), (), locator, report)
    if report.errors:
        raise _located(report, locator)
    kept = {name: value for name, value in saved if getattr(request.options, name) is None}
    return Settings(request.options.model_copy(update=kept), locator, set(kept))


def read_options(source: BakeSource, path: Path, locator: Locator, report: Report) -> Options:
    zones = {composed(name): _listed(bones) for name, bones in (source.zones or {}).items() if not is_remark(name)}
    for name in zones:
        if not (0 < len(name) <= 80 and name.isprintable()):
            hint = "use a name of 1 to 80 characters"
            report.error("E_SCHEMA", (*path, "zones", name), f"a zone cannot be named {quote(name)}", hint, key=True)
    return Options(
        clips=None if source.clips is None else tuple(source.clips),
        zones=None if source.zones is None else tuple(zones.items()),
        hide=None if source.hide is None else _listed(source.hide),
        generator=_generator(source.generator, (*path, "generator"), locator, report),
    )


def _generator(raw: str | dict[str, Any] | None, path: Path, locator: Locator, report: Report) -> Generator | None:
    if raw is None:
        return None
    source = read_part(GeneratorSource, {"generator": raw} if isinstance(raw, str) else raw, path, report)
    place = path if isinstance(raw, str) else (*path, "generator")
    if report.failed(path) or not (script := named_file(locator, source.generator, place, report)):
        return None
    if not script.lower().endswith(".py"):
        report.error("E_ASSET", place, f"{quote(script)} is not a Python file", "name one that ends in .py")
        return None
    args = {name: value for name, value in source.args.items() if not is_remark(name)}
    return Generator(script=script, args=args, timeout=source.timeout)


def _listed(names: list[str] | str) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _located(report: Report, locator: Locator) -> FixThereError:
    errors = (each for each in report.findings if each.diagnostic.severity == "error")
    return FixThereError(replace(locator.place(each), path="") for each in errors)
