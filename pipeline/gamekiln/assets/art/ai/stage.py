"""An AI sprite in two steps: `order_picture` gets a picture once, and `ai_sprite` works from the saved file."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.look import Look
from gamekiln.assets.art.sprites.pack import Reel
from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.graph.model import AiSprite, Shape
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, digest

if TYPE_CHECKING:
    from gamekiln.assets.art.sprites.pack import Packed

PICTURES = "assets/ai"
_KEPT_SIDE = 256
"""Enough for any sprite, and small enough to commit."""


@dataclass(frozen=True)
class Delivery:
    """Either a picture to save among the game's sources, or why there is none."""

    path: str
    picture: bytes | None = None
    note: str = ""
    problem: Diagnostic | None = None


def picture_path(request: AiSprite, look: Look) -> str:
    """Keyed by what was asked and not by who answered, so a clone finds it with no provider set."""
    asked = [request.prompt, request.fallback.kind, request.fallback.color, request.fallback.seed, look.side_view]
    words = "-".join(re.findall(r"[a-z0-9]+", request.prompt.lower()))[:32].strip("-") or "picture"
    return f"{PICTURES}/{words}-{digest(json.dumps(asked).encode())[:12]}.png"


def order_picture(
    name: str, request: AiSprite, look: Look, files: Files, environment: Mapping[str, str]
) -> Delivery | None:
    """None if the picture is already saved."""
    path = picture_path(request, look)
    # Not asked of `files`, which would go on saying "absent" once the picture is saved.
    if (files.root / path).is_file():
        return None
    from gamekiln.assets.art.ai.providers import ask_for_picture, configured_server

    try:
        server = configured_server(environment)
        if server is None:
            return Delivery(path, note=f"{name} has its generated sprite: GAMEKILN_IMAGE_PROVIDER is not set")
        picture = _kept(ask_for_picture(server, _full_prompt(request, look), request.fallback.seed))
    except GamekilnError as error:
        message = f"{name} has its generated sprite for now: {error.message}"
        hint = f"{error.hint}; the next build tries again"
        place = f"entities.{name.partition('-')[0]}.sprite"  # A placement's own look is told at its entity.
        return Delivery(path, problem=warning("W_AI_SPRITE", place, message, hint))
    return Delivery(path, picture, note=f"saved {path}: commit it, and it is never asked for again")


def ai_sprite(name: str, request: AiSprite, shape: Shape, look: Look, files: Files) -> "Packed | None":
    """None while there is no picture. It is fitted to `shape`, so a level plays alike with it and without."""
    path = picture_path(request, look)
    if files.kind(path) != "file":
        return None
    from gamekiln.assets.art.ai.cleanup import cut_out, pixel_art
    from gamekiln.assets.art.importers.images import read_image
    from gamekiln.assets.art.palettes import snap
    from gamekiln.assets.art.sprites.pack import pack

    width, height = (side / look.pixel_size for side in shape.size)
    art = snap(pixel_art(cut_out(read_image(path, files), path), width, height), look.palette)
    return pack(name, animate(art), scale=look.pixel_size)


def _full_prompt(request: AiSprite, look: Look) -> str:
    view = "seen from the side, facing right" if look.side_view else "seen from above and a little in front"
    color = f" Its main colour is {request.fallback.color}." if request.fallback.color else ""
    return (
        f"{request.prompt}. One pixel art game sprite, {view}, whole and centred, with bold simple shapes, flat colours"
        f" and a dark outline, on a plain white background, with no shadow and no text.{color}"
    )


def _kept(answer: bytes) -> bytes:
    """The picture made smaller and encoded afresh, which also drops whatever the server wrote into the file."""
    from gamekiln.assets.art.ai.cleanup import cut_out
    from gamekiln.assets.art.importers.images import decode_image, resampled
    from gamekiln.assets.art.png import encode_png

    source = "the image server's answer"
    pixels = decode_image(answer, source)
    scale = min(1, _KEPT_SIDE / max(pixels.shape[:2]))
    pixels = resampled(pixels, round(pixels.shape[1] * scale), round(pixels.shape[0] * scale))
    cut_out(pixels, source)  # A safety filter answers with a blank picture, which is a failure and not one to keep.
    return encode_png(pixels, level=9)


_MARGIN = 3


def animate(picture: Pixels) -> dict[str, Reel]:
    """Breathing, bobbing and leaning, by moving whole rows of the RGBA picture so that its pixels stay square."""
    height = picture.shape[0]
    padded = np.pad(picture, ((_MARGIN, _MARGIN), (_MARGIN, _MARGIN), (0, 0)))
    rows = np.arange(padded.shape[0])
    ground, waist = _MARGIN + height, _MARGIN + height * 3 // 4

    def pose(squash: int = 0, lean: int = 0, rise: int = 0) -> Pixels:
        source = np.where(rows < waist + min(squash, 0), rows - squash, np.maximum(rows, waist))
        frame = padded.take(source, axis=0, mode="clip")
        shifts = np.rint(np.clip((ground - rows) / height, 0, 1) * lean).astype(int)
        leaning = np.stack([np.roll(row, shift, axis=0) for row, shift in zip(frame, shifts, strict=True)])
        return np.roll(leaning, -rise, axis=0)

    return {
        "idle": Reel([pose(), pose(squash=1)], fps=2.5),
        "run": Reel([pose(lean=1), pose(lean=1, rise=1), pose(), pose(squash=1)], fps=10),
        "jump": Reel([pose(squash=-2)], loop=False),
        "fall": Reel([pose(squash=-1)]),
        "hurt": Reel([pose(squash=1, lean=-2)], loop=False),
        "attack": Reel([pose(lean=-1), pose(lean=3)], fps=10, loop=False),
        "die": Reel([pose(squash=height * step // 5) for step in (1, 2, 3)], fps=12, loop=False),
    }
