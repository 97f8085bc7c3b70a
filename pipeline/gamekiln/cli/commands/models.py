"""`gamekiln models`: bake a model outside a build, and look at it."""

import json
import os
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gamekiln.assets.models.cast import catalog
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.render import render
from gamekiln.graph.suggest import match
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import MAIN_SOURCES, Files, normalize

if TYPE_CHECKING:
    from gamekiln.assets.models.bake import Baked


@click.group()
def command() -> None:
    """Bake and look at 3D models."""


@command.command()
def kinds() -> None:
    """List the built-in models, with their sizes in metres."""
    for name, kind in catalog.KINDS.items():
        click.echo(f"  {name:<10} {' x '.join(f'{side:g}' for side in kind.size):<18} {kind.roles}")


@command.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def info(file: str, as_json: bool) -> None:
    """Bake a .glb or .gltf file, or a built-in kind, and print its figures. This runs its generator, if it has one."""
    baked = _bake(file)
    figures = baked.figures()
    if as_json:
        click.echo(json.dumps(figures, indent=2))
        return
    layers = [layer.clip.name for layer in baked.layers]
    lines = {
        "bones": [f"{figures['bones']}", *(baked.rig.nodes[index].name for index in baked.rig.bones)],
        "triangles": [f"{figures['triangles']}"],
        "parts": list(dict.fromkeys(baked.rig.parts)),
        "clips": [name for name in figures["clips"] if name not in layers],
        "plays": [f"{clip} as {role}" for role, clip in baked.roles.items()],
        "layers": layers,
        "zones": [f"{name} {count}" for name, count in figures["zones"].items()],
        "size": [" x ".join(f"{side:.3g}" for side in baked.stance.size)],
        "radius": [f"{figures['radius']:g}"],
    }
    for title, items in lines.items():
        text = ", ".join(items).replace(", ", ": ", title == "bones") or "none"
        click.echo(
            textwrap.fill(text, 110, initial_indent=f"{title:<11}", subsequent_indent=" " * 11, break_on_hyphens=False)
        )


@command.command()
@click.argument("file")
@click.option("-o", "--out", type=click.Path(dir_okay=False, path_type=Path), help="Default: NAME-preview.png, here.")
@click.option("--clip", "clips", multiple=True, help="Show only this clip. May be given more than once.")
def preview(file: str, out: Path | None, clips: tuple[str, ...]) -> None:
    """Draw a contact sheet of a model's hit zones and clips."""
    from gamekiln.assets.models.preview import contact_sheet

    out = out or Path(f"{Path(file).stem}-preview.png")
    if out.suffix.lower() != ".png":
        raise GamekilnError(f"{out} is not the name of a PNG file", "end it in .png")
    write_atomic(out, contact_sheet(_bake(file), clips))
    click.echo(out)


def _bake(what: str) -> "Baked":
    from gamekiln.assets.models.bake import Opened, bake
    from gamekiln.assets.models.request import ModelRequest
    from gamekiln.generators.runner import Runner

    def warn(doubt: GamekilnError) -> None:
        click.echo(f"warning: {doubt}", err=True)

    path, runner = Path(os.path.abspath(what)), Runner()
    kind = None if path.is_file() else match(what, catalog.KINDS)
    # A generator runs as it would in its game's build.
    games = (folder for folder in path.parents if any((folder / name).is_file() for name in MAIN_SOURCES))
    files = Files(next(games, path.parent))
    request = ModelRequest(kind=kind, file=None if kind else path.relative_to(files.root).as_posix())
    try:
        return bake(Opened(request, files, warn), files, runner)
    except DiagnosticError as problem:
        for found in problem.diagnostics:
            file = normalize(os.path.relpath(files.root / found.file)) if found.file else None
            click.echo(render(replace(found, file=file), Files(Path()), color=True), err=True)
        sys.exit(1)
    finally:
        for line in runner.printed:
            click.echo(line, err=True)
