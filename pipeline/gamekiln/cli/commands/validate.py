"""gamekiln validate"""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from gamekiln.graph.diagnostics import has_errors
from gamekiln.graph.render import render, summary
from gamekiln.system.files import Files, normalize


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default="graph.json")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list of diagnostics.")
@click.option("--run-generators", is_flag=True, help="Run the game's Python generators and check what they return.")
def command(file: Path, as_json: bool, run_generators: bool) -> None:
    """Check a graph, or a game's folder, without building it."""
    from gamekiln.design.origin import BRIEF, GRAPH, PROMPT, is_designed
    from gamekiln.generators.runner import Runner
    from gamekiln.validation.validate import locate, validate

    graph = file / GRAPH if file.is_dir() else _whole_of(file, GRAPH)
    files, runner = Files(graph.parent), Runner()
    if graph.name in (GRAPH, BRIEF, PROMPT) and is_designed(files):
        from gamekiln.design.folder import validate_game

        graph = graph.with_name(BRIEF if files.kind(BRIEF) == "file" else PROMPT)
        found = validate_game(files, run_generators=run_generators).diagnostics
    else:
        game, found = validate(files, graph.name, run_generators=run_generators, runner=runner)
        if game and run_generators:
            from gamekiln.assets.art.sprites.stage import addition_problems

            found += locate(files, graph.name, addition_problems(game, files, runner))
    for line in runner.printed:
        click.echo(line, err=True)
    # Paths from where the command was typed are the ones that a terminal or an editor can open.
    found = [replace(each, file=normalize(str(graph.parent / each.file))) if each.file else each for each in found]
    if as_json:
        click.echo(json.dumps([each.to_json() for each in found], indent=2))
    else:
        here = Files(Path())
        for each in found:
            click.echo(render(each, here, color=True) + "\n")
        click.echo(f"{graph}: {summary(found)}")
    sys.exit(1 if has_errors(found) else 0)


def _whole_of(file: Path, name: str) -> Path:
    """A file that a game reads, such as a level or its script, is checked with the graph in a folder above it."""
    folders = () if file.name == name else Path(os.path.abspath(file)).parents
    for folder in (each for each in folders if (each / name).is_file()):
        if _reads(Files(folder), name, normalize(os.path.relpath(file, folder))):
            return Path(os.path.relpath(folder / name)) if not file.is_absolute() else folder / name
    return file


def _reads(files: Files, graph: str, path: str) -> bool:
    from gamekiln.validation.reading import read_graph
    from gamekiln.validation.validate import validate

    if path in read_graph(files).files:
        return True
    validate(files, graph, audited=False)
    return f"file:{path}" in files.seen
