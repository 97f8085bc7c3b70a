"""Where the graph names a Python script: as a map, as a sprite, or to add to a sprite."""

from typing import Any

from gamekiln.graph.model import Generator
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.source import GeneratorSource
from gamekiln.graph.suggest import closest, quote


def names_generator(raw: Any) -> bool:
    if isinstance(raw, dict):
        return any(key != "generate" and closest(key, ["generator", "generate"]) == "generator" for key in raw)
    return isinstance(raw, str) and raw.lower().endswith(".py")


def resolve_generator(raw: Any, path: Path, context: Context) -> Generator | None:
    """Reads the script and its files, so that they are the graph's inputs whether or not it runs."""
    source = read_part(GeneratorSource, {"generator": raw} if isinstance(raw, str) else raw, path, context.report)
    place = path if isinstance(raw, str) else (*path, "generator")
    script = None if context.report.refused(place) else context.existing_file(source.generator, place)
    if script is None:
        return None
    if not script.lower().endswith(".py"):
        context.report.error("E_ASSET", place, f"{quote(script)} is not a Python file", "name one that ends in .py")
        return None
    with context.blaming(place):
        context.media.read_script(script, context.files)
    if context.report.failed(path):
        return None
    args = {name: value for name, value in source.args.items() if not is_remark(name)}
    return Generator(script=script, args=args, timeout=source.timeout)


def may_run(generator: Generator, path: Path, context: Context) -> bool:
    """If not, a map or a collider stays unknown, and with it the game."""
    if not context.run_generators:
        note_not_run(generator, path, context)
        context.report.incomplete = True
    return context.run_generators


def note_not_run(generator: Generator, path: Path, context: Context) -> None:
    message = f"{generator.script} was not run, so what it makes is unchecked"
    context.report.warning("W_NOT_RUN", path, message, "if you trust this game's code, add --run-generators")
