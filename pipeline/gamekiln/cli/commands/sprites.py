"""`gamekiln sprites`: list, draw, import and look at sprites outside a build."""

import math
import os
import re
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from gamekiln.assets.art import catalog
from gamekiln.assets.art.catalog import ART_PIXEL
from gamekiln.assets.art.color import parse
from gamekiln.assets.art.sprites.look import Look
from gamekiln.assets.art.sprites.source import load_kind
from gamekiln.graph.model import GeneratedSprite, Palette
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from PIL import Image

    from gamekiln.assets.art.importers.images import ColorKey
    from gamekiln.assets.art.sprites.pack import Packed
    from gamekiln.assets.art.sprites.sheet import Anchor

_COLOR = re.compile(r"#?((?:[0-9a-fA-F]{2}){3,4})")
_NAME = re.compile(r"\w[\w -]{0,79}")
_PICTURE = click.Path(dir_okay=False, path_type=Path)

_palette_option = click.option(
    "--palette", type=click.Choice(get_args(Palette)), default="none", help="Use only this palette's colours."
)
_directions_option = click.option(
    "--directions", type=click.Choice(["2", "4"]), default="2", help="With 4, a drawn character has a front and a back."
)
_seed_option = click.option("--seed", type=int, default=0, help="Other seeds give other colours, faces and hair.")


@click.group()
def command() -> None:
    """List, draw, import and look at sprites."""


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
        show(kind.name, f"{size:<7} {kind.about}", [*kind.words, *kind.document.words("adventure words")])
    click.echo("\nFeatures:")
    for feature in catalog.features().values():
        show(feature.name, feature.about, list(feature.words))


@command.command()
@click.argument("what", metavar="KIND_OR_NAME")
@click.option("--name", help="The files' name. Colour and features follow it unless they are given.")
@click.option("--color", metavar="#RRGGBB", help="The main colour.")
@click.option("--features", metavar="A,B", help="What it wears or has, such as mask,cape.")
@_seed_option
@_directions_option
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
    directions: str,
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
    outputs = paint(
        name, request.model_copy(update=changes), Look(palette=palette, four_ways=directions == "4")
    ).files()
    for file, data in outputs.items():
        if not force and (out / file).exists() and (out / file).read_bytes() != data:
            raise GamekilnError(f"{out / file} already exists", "choose another --name, or replace it with --force")
    for file, data in outputs.items():
        write_atomic(out / file, data)
        click.echo(f"Wrote {out / file}")


@command.command()
@click.argument("source", metavar="FILE_KIND_OR_NAME")
@click.option("--out", "-o", type=_PICTURE, help="The PNG to write.  [default: NAME.preview.png]")
@_directions_option
def preview(source: str, directions: str, out: Path | None) -> None:
    """Draw a contact sheet: every frame of a sprite, under its collision outline."""
    from gamekiln.assets.art.importers.load import load_sprite
    from gamekiln.assets.art.sprites.paint import paint
    from gamekiln.assets.art.sprites.pictures import contact_sheet

    path = Path(source)
    name = path.name.partition(".")[0] or "sprite"
    if path.exists() or not _NAME.fullmatch(source):
        packed = load_sprite(name, path.as_posix(), Files(Path()), warn=_warn)
    else:
        packed = paint(name, _request(source), Look(four_ways=directions == "4"))
    _save(contact_sheet(packed), out or Path(f"{name}.preview.png"))


@command.command()
@click.option("--out", "-o", type=_PICTURE, default="gallery.png", show_default=True, help="The PNG to write.")
@_seed_option
@_palette_option
def gallery(out: Path, seed: int, palette: Palette) -> None:
    """Draw every kind and feature on one sheet."""
    from gamekiln.assets.art.sprites import pictures

    _save(pictures.gallery(palette, seed), out)


@command.command()
@click.option("--out", "-o", type=_PICTURE, help="Draw them all into this PNG instead.")
def emblems(out: Path | None) -> None:
    """List a deckbuilder's drawings, with the words that ask for each."""
    from gamekiln.assets.art.emblems import drawings

    if out:
        from gamekiln.assets.art.emblems import gallery as sheet

        _save(sheet.gallery(), out)
        return
    for title, table in (("Figures", drawings.figures()), ("Things", drawings.things())):
        click.echo(f"{title}:")
        for name, each in table.items():
            line = f"  {name:<11} {', '.join(each.words[1:])}"
            click.echo(textwrap.fill(line, 100, subsequent_indent=" " * 14))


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


@command.command("import")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--out", type=click.Path(file_okay=False, path_type=Path), default="assets", show_default=True)
@click.option("--name", help="What to call the files written.  [default: the source's name]")
@click.option("--grid", metavar="WxH", help="The size of one frame. Without it, frames are found by their gutters.")
@click.option("--margin", type=click.IntRange(0), default=0, help="Pixels around the grid.")
@click.option("--spacing", type=click.IntRange(0), default=0, help="Pixels between the grid's cells.")
@click.option("--rows", metavar="NAMES", default="", help="A clip for each row of the sheet: idle,run,jump.")
@click.option("--anim", metavar="NAME=FRAMES", multiple=True, help="A clip by frame numbers or names: run=4-7,9.")
@click.option("--fps", metavar="NAME=FPS", multiple=True, help="A clip's frames per second.")
@click.option("--key", metavar="COLOR", default="auto", help="The colour to make transparent: #rrggbb, auto or none.")
@click.option("--scale", help="Screen pixels per image pixel.  [default: about a tile high]")
@click.option("--anchor", type=click.Choice(["bottom", "center"]), default="bottom", show_default=True)
@click.option("--force", is_flag=True, help="Replace a different sprite of the same name.")
def import_(
    source: Path,
    out: Path,
    name: str | None,
    grid: str | None,
    margin: int,
    spacing: int,
    rows: str,
    anim: tuple[str, ...],
    fps: tuple[str, ...],
    key: str,
    scale: str | None,
    anchor: "Anchor",
    force: bool,
) -> None:
    """Write a .sprite.json from a sheet, a folder of frames, an Aseprite file, a JSON or XML atlas or a GIF."""
    from gamekiln.assets.art.importers.load import Recipe, load_sprite
    from gamekiln.assets.art.importers.sheets import Grid

    if (margin or spacing) and not grid:
        raise click.UsageError("--margin and --spacing describe a grid: give --grid too")
    recipe = Recipe(
        grid=Grid(*_size(grid), margin, spacing) if grid else None,
        rows=tuple(row.strip() for row in rows.split(",")) if rows else (),
        clips=_by_name(anim, "--anim", "idle=0-3"),
        fps={clip: _positive(text, "--fps") for clip, text in _by_name(fps, "--fps", "run=12").items()},
        key=_color_key(key),
        anchor=anchor,
        scale=_positive(scale, "--scale") if scale else None,
        keep_pixels=True,
    )
    name = name or Path(os.path.abspath(source)).stem.removesuffix(".sprite")
    if not name.strip(". ") or re.search(r'[\\/:*?"<>|]', name):
        raise click.BadParameter(f"{name!r} cannot be the name of a file", param_hint="--name")
    files = Files(Path())
    packed = load_sprite(name, source.as_posix(), files, recipe, _warn)
    _write(packed, out, [Path(seen.removeprefix("file:")) for seen in files.seen if seen.startswith("file:")], force)


def _warn(doubt: GamekilnError) -> None:
    click.echo(f"warning: {doubt}", err=True)


def _write(packed: "Packed", out: Path, sources: list[Path], force: bool) -> None:
    from gamekiln.assets.art.importers.load import PACKED_SUFFIX

    sheet = packed.sheet.model_copy(update={"image": packed.sheet.name + PACKED_SUFFIX})
    contents = {out / name: data for name, data in replace(packed, sheet=sheet).files().items()}
    for target in contents:
        if target.exists() and any(target.samefile(source) for source in sources):
            raise GamekilnError(f"{target} is part of the source, and would be overwritten", "change --out or --name")
    for target, data in contents.items():
        if not force and target.is_file() and target.read_bytes() != data:
            raise GamekilnError(f"{target} exists, and is different", "replace it with --force, or choose a --name")
    for target, data in contents.items():
        write_atomic(target, data)
    written = (out / f"{sheet.name}.sprite.json").as_posix()
    width, height = (round(side * sheet.scale) for side in sheet.box[2:])
    click.echo(f"Wrote {written}: a body of {width}x{height} pixels on screen")
    for name, clip in sheet.animations.items():
        count = f"{len(clip.frames)} frame{'s' * (len(clip.frames) != 1)}"
        click.echo(f"  {name}: {count} at {clip.fps:g} fps{'' if clip.loop else ', once'}")
    click.echo(f'In a graph, by its path from the graph\'s folder: "sprite": "{written}"')


def _size(text: str) -> tuple[int, int]:
    from gamekiln.graph.resolve.sprites import frame_size

    size = frame_size(text)
    if size is None:
        raise click.BadParameter(f"{text!r} is not a size such as 32x32", param_hint="--grid")
    return size


def _by_name(given: tuple[str, ...], option: str, example: str) -> dict[str, str]:
    values = {}
    for text in given:
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise click.BadParameter(f"{text!r} is not of the form {example}", param_hint=option)
        if name in values:
            raise click.BadParameter(f"{name} is given twice", param_hint=option)
        values[name] = value
    return values


def _positive(text: str, option: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise click.BadParameter(f"{text!r} is not a number above 0", param_hint=option)


def _color_key(text: str) -> "ColorKey":
    if text == "auto":
        return "auto"
    if text == "none":
        return "none"
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", text):
        raise click.BadParameter(f"{text!r} is not a colour such as #ff00ff, auto or none", param_hint="--key")
    return parse(text)
