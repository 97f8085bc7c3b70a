"""Frames packed into one image, with a file that says where: what Aseprite's JSON and Kenney's XML have in common."""

import posixpath
from dataclasses import dataclass

import numpy as np

from gamekiln.assets.art.importers.images import (
    MAX_PIXELS,
    SUFFIXES,
    ColorKey,
    check_frames,
    keyed,
    read_image,
    too_large,
)
from gamekiln.assets.art.png import Pixels
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside, normalize


@dataclass(frozen=True)
class Region:
    name: str
    left: int
    top: int
    width: int
    height: int
    """Width and height are those of the upright frame."""
    rotated: bool = False
    """Stored a quarter turn clockwise."""
    untrimmed: tuple[int, int, int, int] | None = None
    """Where the region starts in the frame it was trimmed from, and that frame's size."""


def check_regions(regions: list[Region], path: str) -> None:
    check_frames(path, len(regions))
    if not regions:
        raise GamekilnError(f"{path} lists no frames", "export it again")
    sizes = [region.untrimmed[2:] if region.untrimmed else (region.width, region.height) for region in regions]
    if sum(max(1, width) * max(1, height) for width, height in sizes) > MAX_PIXELS:
        raise too_large(path)


def cut_regions(regions: list[Region], named_image: str, path: str, files: Files, key: ColorKey) -> list[Pixels]:
    check_regions(regions, path)
    image = find_image(named_image, path, files)
    (sheet,) = keyed([read_image(image, files)], key)
    return [_cut(sheet, region, path, image) for region in regions]


def find_image(named: str, path: str, files: Files) -> str:
    """Sheets often name their image by its author's own path, by an old name, or not at all."""
    named = normalize(named or ".")
    folder, stem = posixpath.dirname(path), posixpath.splitext(posixpath.basename(path))[0].removesuffix(".sprite")
    relative = not named.startswith("/") and ":" not in named
    if relative and files.kind(image := files.find(beside(path, named), path)) == "file":
        return image
    images = {name.lower(): name for name in files.names(folder, *SUFFIXES)}
    for wanted in (posixpath.basename(named), *(stem + suffix for suffix in SUFFIXES)):
        if wanted.lower() in images:
            return beside(path, images[wanted.lower()])
    which = "" if named == "." else f", {named},"
    raise GamekilnError(f"the image of {path}{which} is missing", f"put it beside that file, as {stem}.png")


def _cut(sheet: Pixels, region: Region, path: str, image: str) -> Pixels:
    width, height = (region.height, region.width) if region.rotated else (region.width, region.height)
    pixels = sheet[region.top : region.top + height, region.left : region.left + width]
    if min(region.left, region.top) < 0 or pixels.shape[:2] != (height, width):
        raise GamekilnError(
            f"frame {region.name!r} of {path} lies outside {image}, which is {sheet.shape[1]}x{sheet.shape[0]}",
            "export the image and its description together",
        )
    if region.rotated:
        pixels = np.rot90(pixels)
    if region.untrimmed is None:
        return pixels
    left, top, full_width, full_height = region.untrimmed
    frame = np.zeros((max(1, full_height), max(1, full_width), 4), np.uint8)
    pixels = pixels[max(0, -top) :, max(0, -left) :]
    room = frame[max(0, top) :, max(0, left) :][: pixels.shape[0], : pixels.shape[1]]
    room[:] = pixels[: room.shape[0], : room.shape[1]]
    return frame
