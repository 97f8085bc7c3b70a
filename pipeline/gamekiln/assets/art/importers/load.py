"""Any source of a sprite in, a packed sheet out. The command line and a graph that names the source share this."""

import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image

from gamekiln.assets.art.color import parse
from gamekiln.assets.art.importers.ase import ASE_SUFFIXES, is_ase
from gamekiln.assets.art.importers.aseprite import read_ase, read_aseprite
from gamekiln.assets.art.importers.atlas import find_image
from gamekiln.assets.art.importers.clips import (
    Footage,
    Frame,
    chosen_frames,
    reels_of,
    with_standard_names,
)
from gamekiln.assets.art.importers.images import (
    SUFFIXES,
    ColorKey,
    check_frames,
    check_size,
    keyed,
    read_animation,
    read_image,
    resampled,
)
from gamekiln.assets.art.importers.names import clips_by_name, names_a_way, natural_order
from gamekiln.assets.art.importers.sheets import Grid, cut_by_grid, cut_by_gutters, left_over
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.pack import Packed, Reel, pack
from gamekiln.assets.art.sprites.sheet import Anchor, Sheet, parse_sheet
from gamekiln.assets.art.sprites.trace import Mask, bounds_of, is_simple
from gamekiln.graph.model import FileSprite
from gamekiln.graph.suggest import did_you_mean
from gamekiln.graph.text import read_json
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, normalize

_USUAL_ROWS = ("idle", "run")
_ART_PIXELS_PER_TILE = 16
_MOST_TILES = 2
"""Art that would stand taller than this many tiles is shrunk by a whole number, to about `_FITTED_TILES`."""
_FITTED_TILES = 1.5
_BROWSER_DELAY = 100
"""What browsers show a GIF's frame for when it asks for 10 ms or less."""
PACKED_SUFFIX = ".sheet.png"
"""How `gamekiln sprites import` names the images that it writes, which are never frames."""
_LITTER = "__MACOSX"


@dataclass(frozen=True)
class Recipe:
    """How to read a source. The defaults work it out from the pixels and the names."""

    grid: Grid | None = None
    rows: tuple[str, ...] = ()
    clips: Mapping[str, str] = field(default_factory=dict)
    """The frames of each clip, as `clips.chosen_frames` reads them."""
    fps: Mapping[str, float] = field(default_factory=dict)
    key: ColorKey = "auto"
    anchor: Anchor = "bottom"
    scale: float | None = None
    tile_size: int = 32
    height: float | None = None
    """The body's height on screen, when the graph gives a shape for the drawing to suit."""
    keep_pixels: bool = False
    """Art too large for the game is given a scale below 1, and is not resampled."""


def recipe_of(sprite: FileSprite, tile_size: int, height: float | None = None) -> Recipe:
    return Recipe(
        grid=Grid(*sprite.grid, sprite.margin, sprite.spacing) if sprite.grid else None,
        rows=sprite.rows,
        clips=dict(sprite.clips),
        fps=dict(sprite.fps),
        key="auto" if sprite.key == "auto" else "none" if sprite.key == "none" else parse(sprite.key),
        anchor=sprite.anchor,
        scale=sprite.scale,
        tile_size=tile_size,
        height=height,
    )


def load_sprite(
    name: str,
    path: str,
    files: Files,
    recipe: Recipe | None = None,
    warn: Callable[[GamekilnError], None] = lambda _: None,
) -> Packed:
    """`warn` is told of each guess that the author should settle."""
    path, recipe = normalize(path), recipe or Recipe()
    if files.kind(path) == "folder":
        path = _atlas_in(path, files) or path
    if _is_sprite_file(path, files):
        if recipe != Recipe(tile_size=recipe.tile_size, height=recipe.height, keep_pixels=recipe.keep_pixels):
            warn(GamekilnError(f"{path} has its own frames, clips and scale, so none is changed", "edit them there"))
        return read_stored(name, path, files)
    footage = _read(path, files, recipe)
    for doubt in footage.doubts:
        warn(doubt)
    if recipe.clips:
        footage = Footage(footage.frames, {clip: chosen_frames(footage, text) for clip, text in recipe.clips.items()})
    if not footage.clips:
        raise _blank(path)
    reels = reels_of(footage, recipe.anchor, path)
    # Twice, since a speed may be given for either name of a clip.
    reels = _at_speeds(with_standard_names(_at_speeds(reels, recipe.fps)), recipe.fps)
    for unknown in sorted(recipe.fps.keys() - reels.keys()):
        raise GamekilnError(f"there is no clip {unknown!r} to set the speed of", did_you_mean(unknown, reels))
    scale = recipe.scale or _suitable_scale(bounds_of(_body(reels, path))[3], recipe)
    if scale < 1 and not recipe.keep_pixels:
        reels, scale = _shrunk(reels, scale), 1
    return pack(name, reels, scale=scale, anchor=recipe.anchor, body=_body(reels, path))


def _is_sprite_file(path: str, files: Files) -> bool:
    if not path.lower().endswith(".json") or files.kind(path) != "file":
        return False
    content = read_json(files, path)
    keys = content if isinstance(content, dict) else {}
    return "frames" not in keys and ("frame_size" in keys or path.lower().endswith(".sprite.json"))


def _read(path: str, files: Files, recipe: Recipe) -> Footage:
    suffix = "/" if files.kind(path) == "folder" else posixpath.splitext(path)[1].lower()
    if suffix not in ("/", ".json", ".xml"):
        return _read_image(path, files, recipe)
    if recipe.grid or recipe.rows:
        raise GamekilnError(f"{path} already says where its frames are", "a grid and rows are for a single image")
    if suffix == "/":
        return _read_folder(path, files, recipe.key)
    if suffix == ".json":
        return read_aseprite(read_json(files, path), path, files, recipe.key)
    from gamekiln.assets.art.importers.kenney import read_xml_atlas

    return read_xml_atlas(path, files, recipe.key)


def _read_image(path: str, files: Files, recipe: Recipe) -> Footage:
    if is_ase(files.read(path)) and not (recipe.grid or recipe.rows):
        return read_ase(path, files, recipe.key)
    animation = read_animation(path, files)
    images = keyed([pixels for pixels, _ in animation], recipe.key)
    if len(images) > 1:
        delays = [delay if delay > 10 else _BROWSER_DELAY for _, delay in animation]
        frames = [Frame(pixels, "", delay) for pixels, delay in zip(images, delays, strict=True)]
        unused = GamekilnError(f"{path} is an animation, so the grid does not cut it", "leave the grid out")
        clip = recipe.rows[0] if recipe.rows else "idle"
        return Footage(frames, {clip: list(range(len(frames)))}, doubts=(unused,) if recipe.grid else ())
    if recipe.grid:
        rows, doubt = cut_by_grid(images[0], recipe.grid, path), left_over(images[0], recipe.grid, path)
    else:
        rows, doubt = cut_by_gutters(images[0], path)
        if doubt and (atlas := _description_of(path, files)):
            doubt = GamekilnError(doubt.message, f"name {atlas} instead, if it says where the frames are")
    frames = []
    drawn_rows = []
    for row in rows:
        if drawn := [len(frames) + index for index, pixels in enumerate(row) if pixels[..., 3].any()]:
            drawn_rows.append(drawn)
        frames += map(Frame, row)
    if len(recipe.rows) > len(drawn_rows):
        raise GamekilnError(
            f"{len(recipe.rows)} rows are named, but {path} has {len(drawn_rows)}",
            "if its frames touch, give their size as the grid",
        )
    names = recipe.rows or (*_USUAL_ROWS, *(f"row{number}" for number in range(3, len(drawn_rows) + 1)))
    clips: dict[str, list[int]] = {}
    for name, numbers in zip(names, drawn_rows, strict=False):
        clips.setdefault(name, []).extend(numbers)
    clips.pop("", None)
    return Footage(frames, clips, doubts=(doubt,) if doubt else ())


def _at_speeds(reels: Mapping[str, Reel], fps: Mapping[str, float]) -> dict[str, Reel]:
    return {name: replace(reel, fps=fps.get(name, reel.fps)) for name, reel in reels.items()}


def _body(reels: Mapping[str, Reel], path: str) -> Mask:
    """What collides: the first frame that shows anything. A faint sprite counts where it is least faint."""
    for frame in (frame for reel in reels.values() for frame in reel.frames):
        if strongest := int(frame[..., 3].max()):
            body: Mask = frame[..., 3] >= (strongest + 1) // 2
            return body
    raise _blank(path)


def _blank(path: str) -> GamekilnError:
    return GamekilnError(f"{path} shows nothing: every frame is transparent", "export it with its layers visible")


def _suitable_scale(body_height: float, recipe: Recipe) -> float:
    """Pixel art is enlarged by a whole number, as far as the game's own grid; large art is shrunk."""
    if recipe.height:
        fitting = recipe.height / body_height
        return round(fitting) if fitting >= 0.75 else fitting
    if body_height > recipe.tile_size * _MOST_TILES:
        return 1 / round(body_height / (recipe.tile_size * _FITTED_TILES) + 0.25)
    return max(1, min(recipe.tile_size // _ART_PIXELS_PER_TILE, recipe.tile_size * _FITTED_TILES // body_height))


def _shrunk(reels: Mapping[str, Reel], scale: float) -> dict[str, Reel]:
    def shrink(frame: Pixels) -> Pixels:
        height, width = (round(side * scale) for side in frame.shape[:2])
        return resampled(np.ascontiguousarray(frame), width, height, Image.Resampling.HAMMING)

    return {name: replace(reel, frames=[shrink(frame) for frame in reel.frames]) for name, reel in reels.items()}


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


def _atlas_in(path: str, files: Files) -> str | None:
    """The file that describes a folder's images, which are then sheets and not frames."""
    images = _images_in(path, files)
    if len(images) != 1:
        pages = {re.sub(r"[-_ ]?\d*\.\w+$", "", name) for name in images}
        atlas = f"{path}/{pages.pop()}.json" if len(pages) == 1 else ""
        return atlas if atlas and files.kind(atlas) == "file" and b'"textures"' in files.read(atlas) else None
    return _description_of(f"{path}/{images[0]}", files)


def _description_of(image: str, files: Files) -> str | None:
    described = (posixpath.splitext(image)[0] + suffix for suffix in (".json", ".xml"))
    return next((atlas for atlas in described if files.kind(atlas) == "file"), None)


def _read_folder(path: str, files: Files, key: ColorKey) -> Footage:
    """An image for each frame, perhaps in a folder for each clip."""
    names = _images_in(path, files)
    if not names and (drawings := sorted(files.names(path, *ASE_SUFFIXES), key=natural_order)):
        return _read_drawings(path, drawings, files, key)
    if not names:
        raise GamekilnError(f"{path} holds no images", "put a PNG there for each frame: idle.png, run1.png, run2.png")
    images = []
    for name in names:
        images.append(read_image(f"{path}/{name}", files))
        check_size(path, images[-1].shape[1], images[-1].shape[0], len(images))
    frames = [Frame(pixels, name) for pixels, name in zip(keyed(images, key), names, strict=True)]
    return Footage(frames, clips_by_name(names))


def _read_drawings(path: str, names: list[str], files: Files, key: ColorKey) -> Footage:
    """An Aseprite file for each clip. The tag `down` in walk.aseprite makes `walk_down`."""
    if len(names) == 1:
        return read_ase(f"{path}/{names[0]}", files, key)
    frames: list[Frame] = []
    clips: dict[str, list[int]] = {}
    once = set()
    for clip, numbers in clips_by_name(names).items():
        for number in numbers:
            own = read_ase(f"{path}/{names[number]}", files, key, clip)
            for tag, order in own.clips.items():
                name = clip if len(own.clips) == 1 else tag if clip in tag else f"{clip}_{tag}"
                clips.setdefault(name, []).extend(len(frames) + each for each in order)
                once |= {name} if tag in own.plays_once else set()
            frames += own.frames
            check_size(path, frames[-1].pixels.shape[1], frames[-1].pixels.shape[0], len(frames))
    return Footage(frames, clips, frozenset(once))


def _images_in(path: str, files: Files) -> list[str]:
    def inside(folder: str) -> list[str]:
        names = (posixpath.join(folder, name) for name in files.names(f"{path}/{folder}".rstrip("/")))
        return [name for name in names if name != _LITTER and files.kind(f"{path}/{name}") == "folder"]

    inner = inside("")
    inner += [deeper for folder in inner for deeper in inside(folder) if names_a_way(deeper)]  # As in walk/down/.
    names = files.names(path, *SUFFIXES)
    names += [f"{folder}/{name}" for folder in inner for name in files.names(f"{path}/{folder}", *SUFFIXES)]
    return sorted((name for name in names if not name.endswith(PACKED_SUFFIX)), key=natural_order)
