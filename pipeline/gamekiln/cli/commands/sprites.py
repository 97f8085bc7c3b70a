"""`gamekiln sprites`: list, draw and look at sprites outside a build."""

import math
import re
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from gamekiln.assets.art import catalog
from gamekiln.assets.art.sprites.fit import ART_PIXEL
from gamekiln.assets.art.sprites.look import Look
from gamekiln.assets.art.sprites.source import load_kind
from gamekiln.cli import sprites_import
from gamekiln.graph.model import GeneratedSprite, Palette
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from PIL import Image

_COLOR = re.compile(r"#?((?:[0-9a-fA-F]{2}){3,4})")
_NAME = re.compile(r"\w[\w -]{0,79}")
_PICTURE = click.Path(dir_okay=False, path_type=Path)

_palette_option = click.option(
    "--palette", type=click.Choice(get_args(Palette)), default="none", help="Use only this palette's colours."
)
_seed_option = click.option("--seed", type=int, default=0, help="Other seeds give other colours, faces and hair.")


@click.group()
def command() -> None:
    """List, draw, import and look at sprites."""


command.add_command(sprites_import.command)


@command.command()
@click.option("--words", is_flag=True, help="Also show the words in a name that ask for each.")
def kinds(words: bool) -> None:
    """List the kinds of sprite, with their sizes in pixels, and the features."""

    def show(name: str, about: str, called: list[str]) -> None:
        click.echo(f"  {name:<11} {about}")
        if words:
            click.echo(textwrap.fill(", ".join(called), 100, initial_indent=" " * 14, subsequent_indent=" " * 14))

    click.echo("Kinds:")
    for kind in catalog.kinds().values():
        size = "x".join(str(side * ART_PIXEL) for side in kind.size)
        show(kind.name, f"{size:<7} {kind.about}", list(kind.words))
    click.echo("\nFeatures:")
    for feature in catalog.features().values():
        show(feature.name, feature.about, list(feature.words))


@command.command()
@click.argument("what", metavar="KIND_OR_NAME")
@click.option("--name", help="The files' name. Colour and features follow it unless they are given.")
@click.option("--color", metavar="#RRGGBB", help="The main colour.")
@click.option("--features", metavar="A,B", help="What it wears or has, such as mask,cape.")
@_seed_option
@click.option("--size", type=click.FloatRange(0.5, 6), help="How many times its usual size.")
@_palette_option
@click.option("--out", "-o", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option("--force", is_flag=True, help="Replace files of the same name.")
def generate(
    what: str,
    name: str | None,
    color: str | None,
    features: str | None,
    seed: int,
    size: float | None,
    palette: Palette,
    out: Path,
    force: bool,
) -> None:
    """Draw a kind (slime) or what a name asks for (FireBat) as NAME.png and NAME.sprite.json, to paint over."""
    from gamekiln.assets.art.sprites.paint import paint

    request = _request(what, name)
    name = name or what
    if not _NAME.fullmatch(name):
        raise GamekilnError(f"{name!r} cannot name a file", "give --name with letters, digits, - and _ only")
    changes: dict[str, object] = {"seed": seed, "size": size}
    if size is not None and math.isnan(size):
        raise click.BadParameter("give a number from 0.5 to 6", param_hint="--size")
    if color is not None:
        if not (digits := _COLOR.fullmatch(color)):
            raise GamekilnError(f"{color!r} is not a colour", 'write it as "#rrggbb", in quotes')
        changes["color"] = f"#{digits[1].lower()}"
    if features is not None:
        changes["features"] = tuple(features.lower().replace(",", " ").split())
    outputs = paint(name, request.model_copy(update=changes), Look(palette=palette)).files()
    for file, data in outputs.items():
        if not force and (out / file).exists() and (out / file).read_bytes() != data:
            raise GamekilnError(f"{out / file} already exists", "choose another --name, or replace it with --force")
    for file, data in outputs.items():
        write_atomic(out / file, data)
        click.echo(f"Wrote {out / file}")


@command.command()
@click.argument("source", metavar="FILE_KIND_OR_NAME")
@click.option("--out", "-o", type=_PICTURE, help="The PNG to write.  [default: NAME.preview.png]")
def preview(source: str, out: Path | None) -> None:
    """Draw a contact sheet: every frame of a sprite, under its collision outline."""
    from gamekiln.assets.art.importers.load import load_sprite
    from gamekiln.assets.art.sprites.paint import paint
    from gamekiln.assets.art.sprites.pictures import contact_sheet

    path = Path(source)
    name = path.name.partition(".")[0] or "sprite"
    if path.exists() or not _NAME.fullmatch(source):
        packed = load_sprite(name, path.as_posix(), Files(Path()))
    else:
        packed = paint(name, _request(source), Look())
    _save(contact_sheet(packed), out or Path(f"{name}.preview.png"))


@command.command()
@click.option("--out", "-o", type=_PICTURE, default="gallery.png", show_default=True, help="The PNG to write.")
@_seed_option
@_palette_option
def gallery(out: Path, seed: int, palette: Palette) -> None:
    """Draw every kind and feature on one sheet."""
    from gamekiln.assets.art.sprites import pictures

    _save(pictures.gallery(palette, seed), out)


def _request(what: str, name: str | None = None) -> GeneratedSprite:
    kind = catalog.kind_named(what) or load_kind(what.lower())
    return catalog.infer(f"{name or ''} {what}", kind=kind.name)


def _save(picture: "Image.Image", path: Path) -> None:
    import numpy as np

    from gamekiln.assets.art.png import encode_png

    if path.suffix.lower() != ".png":
        raise GamekilnError(f"{path} is not a PNG's name", "give --out a name that ends in .png")
    write_atomic(path, encode_png(np.asarray(picture), level=9))
    click.echo(f"Wrote {path}")
