"""Frames in, a packed and traced sheet out: the last step for every sprite, whoever drew it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gamekiln.assets.art.catalog import fitted_shape
from gamekiln.assets.art.color import to_hex
from gamekiln.assets.art.png import Pixels, encode_png
from gamekiln.assets.art.sprites.sheet import Anchor, Clip, Sheet
from gamekiln.assets.art.sprites.trace import Mask, bounds_of, trace
from gamekiln.graph.model import Shape
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs, portable

MAX_SHEET_SIDE = 4096
"""The largest texture that every browser and phone takes."""
_OPAQUE = 128


@dataclass(frozen=True)
class Reel:
    """One clip's RGBA frames. All frames of a sprite have one size."""

    frames: Sequence[Pixels]
    fps: float = 8
    loop: bool = True
    durations: Sequence[float] = ()


@dataclass(frozen=True)
class Packed:
    sheet: Sheet
    pixels: Pixels

    def frames(self, clip: str) -> list[Pixels]:
        width, height = self.sheet.frame_size
        cells = self.sheet.animations[clip].frames
        return [self.pixels[y * height : (y + 1) * height, x * width : (x + 1) * width] for x, y in cells]

    def files(self, folder: str = "") -> Outputs:
        prefix = f"{folder}/" if folder else ""
        return {
            f"{prefix}{self.sheet.image}": encode_png(self.pixels),
            f"{prefix}{portable(self.sheet.name)}.sprite.json": self.sheet.to_bytes(),
        }

    def placed_on(self, shape: Shape) -> "Packed":
        """With the body over the shape: standing on its bottom edge, or centred in it."""
        sheet = self.sheet
        left, top, width, height = sheet.box
        x = (sheet.frame_size[0] / 2 - left - width / 2) * sheet.scale
        y = (sheet.frame_size[1] / 2 - top - height / 2) * sheet.scale
        if sheet.anchor == "bottom":
            y += (shape.size[1] - height * sheet.scale) / 2
        return replace(self, sheet=sheet.model_copy(update={"offset": (x, y)}))


def pack(
    name: str,
    reels: Mapping[str, Reel],
    *,
    scale: float,
    anchor: Anchor = "bottom",
    body: Mask | None = None,
    color: str | None = None,
) -> Packed:
    """Store each distinct frame once. `body` is what collides: unless given, the first idle frame's opaque pixels."""
    first = reels.get("idle", next(iter(reels.values()))).frames[0]
    height, width = first.shape[:2]
    numbers: dict[bytes, int] = {}
    numbered = {
        clip: [numbers.setdefault(frame.tobytes(), len(numbers)) for frame in reel.frames]
        for clip, reel in reels.items()
    }
    columns = min(len(numbers), max(MAX_SHEET_SIDE // width, 1))
    rows = -(-len(numbers) // columns)
    if max(rows * height, width) > MAX_SHEET_SIDE:
        raise GamekilnError(
            f"the {len(numbers)} frames of {name}, each {width}x{height}, do not fit a {MAX_SHEET_SIDE} pixel texture",
            "use smaller or fewer frames",
        )
    cells = np.frombuffer(b"".join(numbers).ljust(rows * columns * first.size, b"\0"), np.uint8)
    pixels = cells.reshape(rows, columns, height, width, 4).swapaxes(1, 2).reshape(rows * height, columns * width, 4)
    clips = {
        clip: Clip(
            frames=tuple((number % columns, number // columns) for number in numbered[clip]),
            fps=reel.fps,
            loop=reel.loop,
            durations=tuple(reel.durations),
        )
        for clip, reel in reels.items()
    }
    body = first[..., 3] >= _OPAQUE if body is None else body
    sheet = Sheet(
        name=name,
        image=f"{portable(name)}.png",
        frame_size=(width, height),
        scale=scale,
        anchor=anchor,
        animations=clips,
        bounds=bounds_of(body),
        polygon=trace(body),
        color=color or _typical_color(first),
    )
    return Packed(sheet, pixels)


def body_shape_of(sheet: Sheet, moving: bool = True) -> Shape:
    """The collider that a drawing asks for."""
    _, _, width, height = sheet.box
    return fitted_shape(width * sheet.scale, height * sheet.scale, moving, sheet.color)


def _typical_color(frame: Pixels) -> str:
    """The commonest colour, with dark ones (outlines, mostly) counting for less."""
    opaque = frame[frame[..., 3] >= _OPAQUE]
    if not opaque.size:
        return "#ffffff"
    packed, counts = np.unique(opaque.view(np.uint32), return_counts=True)
    colors = packed.view(np.uint8).reshape(-1, 4)[:, :3]
    return to_hex(colors[(counts * (colors.max(axis=1) + 1.0) ** 2).argmax()].tolist())
