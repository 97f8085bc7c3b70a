"""`gamekiln eject`: take a game out of Gamekiln's hands."""

import os
import shutil
from pathlib import Path

import click

from gamekiln.cli.briefing import make_brief
from gamekiln.engine.layout import KEPT_AS_IT_IS
from gamekiln.system.atomic import partial_path, rename
from gamekiln.system.errors import GamekilnError

_EDITOR_FILES = shutil.ignore_patterns(".*", "*.import", "*.uid")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--project",
    metavar="OUT",
    type=click.Path(path_type=Path),
    help="Write a standalone Godot project into this new or empty folder.",
)
@click.option("--graph", is_flag=True, help="Turn a game that was made from a prompt into a graph.json.")
def command(folder: Path, project: Path | None, graph: bool) -> None:
    """Turn the game in DIR into something that you edit by hand."""
    if project is None and not graph:
        raise click.UsageError("say what to make: --graph, or --project OUT")
    if graph:
        from gamekiln.design.eject import eject_graph

        make_brief(folder)
        click.echo("\n".join(eject_graph(folder)))
    if project is not None:
        eject_project(folder, project)
        click.echo(f"Wrote {project}. It is yours now: open {project / 'project.godot'} in Godot 4.6 or later.")


def eject_project(folder: Path, out: Path) -> None:
    """Builds the game and copies its Godot project. A failed build or copy leaves `out` as it was."""
    from gamekiln.tasks.discovery import is_game
    from gamekiln.tasks.session import Session

    build, target = (folder / "build").resolve(), out.resolve()
    if not is_game(folder):
        raise GamekilnError(f"{folder} is not a game", "name a folder that holds graph.json or prompt.txt")
    if target.is_relative_to(build):
        raise GamekilnError(f"{out} is inside the game's build folder, which Gamekiln rewrites", "choose another place")
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise GamekilnError(f"{out} already exists and is not an empty folder", "choose a new name, or move it away")
    session = Session(folder)
    result = session.run(["godot"])
    for line in session.lines(result):
        click.echo(line, err=True)
    if not result.ok:
        raise GamekilnError("the game does not build, so nothing was ejected", "correct the errors above")
    partial = Path(partial_path(target))
    try:
        shutil.copytree(build / "godot", partial, ignore=_made_by_the_editor)
        (partial / ".gitignore").write_bytes(b".godot/\n")
        if target.exists():
            # The folder itself stays, since a shell may be standing in it.
            for name in os.listdir(partial):
                rename(partial / name, target / name)
        else:
            rename(partial, target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _made_by_the_editor(folder: str, names: list[str]) -> set[str]:
    return {name for name in _EDITOR_FILES(folder, names) if not name.endswith(KEPT_AS_IT_IS)}
