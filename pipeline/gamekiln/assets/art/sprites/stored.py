"""Reads a `.sprite.json` and its image from a game's folder."""

from gamekiln.assets.art.importers.atlas import find_image
from gamekiln.assets.art.importers.clips import with_standard_names
from gamekiln.assets.art.importers.images import check_frames, read_image
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.pack import Packed, Reel, pack
from gamekiln.assets.art.sprites.sheet import Sheet, parse_sheet
from gamekiln.assets.art.sprites.trace import is_simple
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files


def read_stored(name: str, path: str, files: Files) -> Packed:
    """The sprite, repacked under `name`. Bounds and outline are traced where the file has none."""
    sheet = parse_sheet(files.read(path), path)
    check_frames(path, sum(map(len, {clip.frames for clip in sheet.animations.values()})))
    stored = Packed(sheet, read_image(find_image(sheet.image, path, files), files))
    _check(sheet, stored.pixels, path)
    reels = {
        clip: Reel(stored.frames(clip), timing.fps, timing.loop, timing.durations)
        for clip, timing in sheet.animations.items()
    }
    packed = pack(name, with_standard_names(reels), scale=sheet.scale, anchor=sheet.anchor)
    stated = {
        key: getattr(sheet, key) for key in ("bounds", "polygon", "zones", "color") if key in sheet.model_fields_set
    }
    return Packed(packed.sheet.model_copy(update={key: value for key, value in stated.items() if value}), packed.pixels)


def _check(sheet: Sheet, pixels: Pixels, path: str) -> None:
    columns, rows = pixels.shape[1] // sheet.frame_size[0], pixels.shape[0] // sheet.frame_size[1]
    for name, clip in sheet.animations.items():
        for column, row in clip.frames:
            if column >= columns or row >= rows:
                message = f"{path}: frame [{column}, {row}] of {name!r} lies outside {sheet.image}"
                raise GamekilnError(message, f"at this frame_size the image has {columns} columns and {rows} rows")
        if clip.durations and len(clip.durations) != len(clip.frames):
            raise GamekilnError(f"{path}: the durations of {name!r} do not match its frames", "give one for each frame")
    if sheet.polygon and not is_simple(sheet.polygon):
        message = f"{path}: the polygon crosses itself or has no area"
        raise GamekilnError(message, "put its points in order, or remove it to have the outline traced")
