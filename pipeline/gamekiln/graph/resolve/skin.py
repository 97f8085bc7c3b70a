"""The game's own look: parallax pictures, the title screen's pictures, the icon, the font and the menus' colours."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import AfterValidator, Field

from gamekiln.graph.hud import HudAnchor
from gamekiln.graph.model import Game
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.skin import Font, OwnTileset, ParallaxLayer, Picture, PictureFacts, Skin, TileLayout
from gamekiln.graph.source import Cell, Color, FileName, Flag, Int, LevelSource, Number, SettingsSource, Source
from gamekiln.graph.suggest import match
from gamekiln.graph.text import composed, read_text
from gamekiln.graph.words import ON_THE_PAGE, all_words
from gamekiln.system.errors import GamekilnError

MOST_LAYERS = 16
LARGEST_SIDE = 4096
"""Phones take no larger texture."""
MOST_CHARACTERS = 4000
_SMALLEST_REPEAT = 8
_LOGO_SHARE = (0.85, 0.42)
"""Of the screen's width and height."""
_FRONT_SPEED = 1.5
_COMMON = "".join(map(chr, (*range(0x21, 0x7F), *range(0xA1, 0x100)))) + "…—"
_FINE_CANVAS = 450
"""From this height on, KilnPixelGrid doubles the menus."""
_NOT_TEXT: dict[str, Any] = {
    "entities": {"__all__": {"sprite", "sprite_generators"}},
    "levels": {"__all__": {"rows", "art", "tileset", "music"}},
    **dict.fromkeys(("looks", "sounds", "scripts", "terrain"), True),
}
_QUOTED = re.compile(r"""(["'])([^\\]*?)\1""")
_COMMENT = re.compile(r"(?m)^\s*#.*")

Speed = Annotated[Number, Field(ge=-8, le=8)]
Distance = Annotated[Number, Field(ge=-16384, le=16384)]
CellSide = Annotated[Int, Field(ge=3, le=512)]
Gap = Annotated[Int, Field(ge=0, le=256)]


class FileSource(Source):
    stand_ins: ClassVar = {"file": "?"}


class LayerSource(FileSource):
    file: FileName = Field(description="The picture.")
    speed: Speed | tuple[Speed, Speed] | None = Field(None, description="0 stays on the screen; 1 moves with the map.")
    repeat: Literal["x", "y", "both", "none"] | None = Field(None, description="The default is `x` in a side view.")
    anchor: HudAnchor = Field("bottom_left", description="The part of the level that it lines up with.")
    offset: tuple[Distance, Distance] = Field((0, 0), description="From the anchor, in pixels.")
    drift: Distance | tuple[Distance, Distance] = Field(0, description="Its own movement, in pixels a second.")
    scale: Number | None = Field(None, ge=0.05, le=16, description="Screen pixels to one of the picture's.")
    front: Flag = Field(False, description="It is drawn in front of the level and all that is in it.")


class FontSource(FileSource):
    file: FileName = Field(description="A TTF, OTF or BMFont file, or a picture of letters in a grid.")
    size: Int | None = Field(None, ge=4, le=64, description="In the pixels of the menus. The default suits the font.")
    outline: Flag | None = Field(None, description="Whether letters get an outline. Letters of one colour do.")
    smooth: Flag | None = Field(None, description="Whether edges are soft. They are, unless it is a pixel font.")
    grid: CellSide | tuple[CellSide, CellSide] | None = Field(None, description="A cell of the picture, in pixels.")
    characters: Annotated[str, AfterValidator(composed)] | None = Field(
        None, description="The picture's characters in reading order. The default is ASCII, from the space on."
    )


class TilesetSource(FileSource):
    file: FileName = Field(description="The picture.")
    grid: CellSide | None = Field(None, description="The side of a tile in it, in pixels.")
    margin: Gap | None = Field(None, description="Pixels between its edge and the first tile.")
    spacing: Gap | None = Field(None, description="Pixels between tiles.")
    at: tuple[Cell, Cell] | None = Field(None, description="The column and row of the first tile to use, from [0, 0].")
    layout: TileLayout | None = Field(None, description="Which tile is where.")


class ColorsSource(Source):
    text: Color | None = Field(None, description="Speech, messages and the HUD.")
    dim: Color | None = Field(None, description="Labels, hints and the rows that are not selected.")
    accent: Color | None = Field(None, description="Headings, speakers and the selected row.")
    good: Color | None = Field(None, description="Bars, finished levels and the credits' headings.")
    bad: Color | None = Field(None, description="A boss's bar, a lost game and a price that is too high.")
    panel: Color | None = Field(None, description="Behind menus and dialogue. It may be translucent.")
    border: Color | None = Field(None, description="Round a panel.")
    selection: Color | None = Field(None, description="Behind the selected row.")
    outline: Color | None = Field(None, description="Round letters, and the shade behind a menu.")


F = TypeVar("F", LayerSource, FontSource, TilesetSource)


def _with_file(model: type[F], raw: Any, path: Path, context: Context) -> tuple[F, str, Path] | None:
    """A file's name, or an object with one. Gives it all, the file's real path, and the place that names the file."""
    if not (raw and isinstance(raw, str | dict)):
        hint = 'write the path of a file, or {"file": ...}'
        context.report.error("E_SCHEMA", path, f"expected a file, found {shown(raw)}", hint)
        return None
    place = path if isinstance(raw, str) else (*path, "file")
    source = read_part(model, {"file": raw} if isinstance(raw, str) else raw, path, context.report)
    file = None if context.report.failed((*path, "file")) else context.existing_file(source.file, place)
    return (source, file, place) if file and not context.report.failed(path) else None


def _facts(file: str | None, path: Path, context: Context) -> PictureFacts | None:
    with context.blaming(path):
        return context.media.picture_facts(file, context.files) if file else None
    return None


def resolve_tileset(raw: Any, path: Path, context: Context) -> str | OwnTileset | None:
    found = None if raw is None else _with_file(TilesetSource, raw, path, context)
    if found is None:
        return None
    source, file, _ = found
    tileset = OwnTileset(**source.model_dump() | {"file": file})
    with context.blaming(path):
        if doubt := context.media.check_tileset(tileset, context.settings.tile_size, context.files):
            context.report.warning("W_LOOK", path, *doubt)
    return file if tileset == OwnTileset(file=file) else tileset


def _parallax(raw: Any, path: Path, context: Context) -> tuple[ParallaxLayer, ...]:
    """From the back to the front."""
    entries = [((*path, at), each) for at, each in enumerate(raw)] if isinstance(raw, list) else [(path, raw)]
    if raw is None or not context.report.within_limit(path, len(entries), MOST_LAYERS, "parallax pictures"):
        return ()
    read = []
    for place, each in entries:
        if (found := _with_file(LayerSource, each, place, context)) and (facts := _facts(*found[1:], context)):
            read.append((found[0], found[1], facts, place))
    behind = [place for source, _, _, place in read if not source.front]
    # Pictures that were drawn together stay in line only if they share a scale.
    scale = next((_usual_scale(source, facts, context) for source, _, facts, _ in read if not source.front), None)
    layers = []
    for source, file, facts, place in read:
        speed = _FRONT_SPEED if source.front else round(behind.index(place) / len(behind), 3)
        layers.append(_layer(source, file, facts, speed, scale or context.settings.pixel_size, place, context))
        if facts.sky and source.front and layers[-1].repeat[0]:
            hint = "save it as a PNG with a transparent background"
            context.report.warning("W_LOOK", place, f"{file} has no transparency, so it hides the level", hint)
    return tuple(layers)


def _repeat(source: LayerSource, context: Context) -> tuple[bool, bool]:
    repeat = source.repeat or ("x" if context.genre.side_view else "both")
    return repeat in ("x", "both"), repeat in ("y", "both")


def _usual_scale(source: LayerSource, facts: PictureFacts, context: Context) -> float:
    """One art pixel; but a whole sky is made about as high as the view."""
    settings = context.settings
    if source.scale or not facts.sky or _repeat(source, context)[1]:
        return settings.pixel_size
    filling = settings.viewport[1] / settings.zoom / facts.size[1]
    times = filling / settings.pixel_size
    return filling if times < 2 / 3 else settings.pixel_size * int(times + 0.5)


def _layer(
    source: LayerSource, file: str, facts: PictureFacts, speed: float, scale: float, path: Path, context: Context
) -> ParallaxLayer:
    speeds = speed if source.speed is None else source.speed
    if not isinstance(speeds, tuple):
        speeds = (speeds, 0 if context.genre.side_view else speeds)
    drift = source.drift if isinstance(source.drift, tuple) else (source.drift, 0)
    repeat, scale = _repeat(source, context), source.scale or scale
    # The canvas shows nothing finer than an art pixel, and a picture that the engine shrinks shimmers as it moves.
    kept = min(1, scale / _finest(context))
    picture, scale = _picture(file, facts, kept, path, context), scale / kept
    for axis, name in enumerate("xy"):
        if drift[axis] and not repeat[axis]:
            message = f"it does not repeat along {name}, so it cannot drift that way"
            context.report.warning("W_NO_EFFECT", (*path, "drift"), message, f'add "repeat": "{name}", or "both"')
    if any(repeats and side * scale < _SMALLEST_REPEAT for repeats, side in zip(repeat, picture.size, strict=True)):
        # A strip one pixel wide would be drawn a thousand times. Only a strip can be widened and look the same.
        if min(facts.size) > 1:
            message = f"{file} would repeat after fewer than {_SMALLEST_REPEAT} pixels"
            context.report.error("E_ASSET", path, message, 'use a larger picture, or a larger "scale"')
        width, height = (64 if side == 1 else packed for side, packed in zip(facts.size, picture.size, strict=True))
        picture = Picture(file=file, size=(width, height))
    sides = source.anchor.split("_")
    across = 0 if "left" in sides else 1 if "right" in sides else 0.5
    down = 0 if "top" in sides else 1 if "bottom" in sides else 0.5
    return ParallaxLayer(
        picture=picture,
        scale=round(scale, 6),
        speed=speeds,
        repeat=repeat,
        anchor=(across, down),
        offset=source.offset,
        drift=(drift[0] * repeat[0], drift[1] * repeat[1]),
        front=source.front,
        sky=facts.sky,
    )


def _finest(context: Context) -> float:
    """A close camera has a canvas that is finer than the art."""
    return context.settings.pixel_size / (1 if context.settings.zoom <= 2 else 2)


def _picture(file: str, facts: PictureFacts, share: float, path: Path, context: Context) -> Picture:
    width, height = (max(1, round(side * share)) for side in facts.size)
    if max(width, height) > LARGEST_SIDE:
        message = f"{file} would be {width}x{height} pixels in the game; the limit is {LARGEST_SIDE} a side"
        context.report.error("E_LIMIT", path, message, "use a smaller picture, which may repeat")
    return Picture(file=file, size=(width, height))


def _menu_screen(context: Context) -> tuple[float, float]:
    width, height = (side / context.settings.zoom / _finest(context) for side in context.settings.viewport)
    times = max(2 * min(width, height) // _FINE_CANVAS, 1)
    return width / times, height / times


def _screen_picture(name: str | None, key: str, context: Context) -> Picture | None:
    """The title picture is shrunk until it only just covers the screen, and the logo until it leaves room."""
    path = ("settings", key)
    file = context.existing_file(name, path) if name else None
    if not (file and (facts := _facts(file, path, context))):
        return None
    across, down = (room / side for room, side in zip(_menu_screen(context), facts.size, strict=True))
    share = min(across * _LOGO_SHARE[0], down * _LOGO_SHARE[1]) if key == "logo" else max(across, down)
    return _picture(file, facts, min(share, 1), path, context)


def with_skin(
    game: Game, settings: SettingsSource, sources: Sequence[tuple[str, LevelSource, Path]], context: Context
) -> Game:
    """Last of all, since the font is asked about every text of the game's."""
    shared = _parallax(settings.parallax, ("settings", "parallax"), context)
    # A pack of levels is one entry of the graph.
    entries = {path: source.parallax for _, source, path in sources if source.parallax is not None}
    own = {path: _parallax(raw, (*path, "parallax"), context) for path, raw in entries.items()}
    layers = {name: own.get(path, shared) for name, _, path in sources}
    levels = tuple(
        level.model_copy(update={"parallax": layers[level.name]}) if layers.get(level.name) else level
        for level in game.levels
    )
    report, icon_path, colors_path = context.report, ("settings", "icon"), ("settings", "colors")
    icon = context.existing_file(settings.icon, icon_path) if settings.icon else None
    _facts(icon, icon_path, context)
    colors = {}
    if settings.colors is not None:
        colors = read_part(ColorsSource, settings.colors, colors_path, report).model_dump(exclude_none=True)
        for doubt in context.media.check_colors(colors):
            report.warning("W_LOOK", colors_path, *doubt)
    font, characters = _font(settings.font, game, context) if settings.font is not None else (None, "")
    skin = Skin(
        title_picture=_screen_picture(settings.title_picture, "title_picture", context),
        logo="none" if match(settings.logo or "", ["none"]) else _screen_picture(settings.logo, "logo", context),
        icon=icon,
        font=font,
        characters=characters,
        colors=colors,
    )
    return game.model_copy(update={"skin": skin, "levels": levels})


def _font(raw: Any, game: Game, context: Context) -> tuple[Font | None, str]:
    path = ("settings", "font")
    if not (found := _with_file(FontSource, raw, path, context)):
        return None, ""
    source, file, _ = found
    grid = (source.grid, source.grid) if isinstance(source.grid, int) else source.grid
    font = Font(**source.model_dump() | {"file": file, "grid": grid})
    said = "".join(sorted({each for text in _texts(game) for each in text if each.isprintable()} - {" "}))
    # A script's text may never be shown, so what the font lacks of those is not remarked on.
    perhaps = {*_COMMON, *"".join(_script_texts(game, context)), *said, *said.upper()}
    characters = "".join(sorted(each for each in perhaps - {" "} if each.isprintable()))
    if context.report.within_limit(path, len(characters), MOST_CHARACTERS, "different characters in the game's texts"):
        with context.blaming(path):
            for doubt in context.media.check_font(font, said, context.files):
                context.report.warning("W_LOOK", path, *doubt)
    return font, characters


def _texts(game: Game) -> Iterator[str]:
    """What the player may read. In a parameter or a rule, what has no space and is all ASCII may be a mere name."""
    labels = [item.label for item in game.hud]
    for menu in game.menus.values():
        labels += [menu.title, menu.text, *(text for option in menu.options for text in (option.text, option.detail))]
    yield from (text for text in labels if isinstance(text, str))
    holders = [each.components for each in game.entities.values()]
    holders += (each.components for level in game.levels for each in level.placements)
    values = [value for each in holders for parameters in each.values() for value in parameters.values()]
    for rule in (*game.rules, *(rule for level in game.levels for rule in level.rules)):
        values += [found[2] for action in rule.all_actions for found in _QUOTED.finditer(action)]
    listed = (each for value in values for each in (value if isinstance(value, list | tuple) else [value]))
    yield from (text for text in listed if isinstance(text, str) and " " in text)
    yield from (game.name, *game.credits, "0123456789", *(level.title for level in game.levels))
    yield from (text for key, text in all_words(game).items() if not key.startswith(ON_THE_PAGE) and "{" not in text)
    rest = game.model_dump_json(exclude=_NOT_TEXT) + "".join(all_words(game).values())
    yield from (each for each in rest if not each.isascii())


def _script_texts(game: Game, context: Context) -> Iterator[str]:
    for script in game.scripts.values():
        with suppress(GamekilnError):
            yield _COMMENT.sub("", read_text(context.files, script))
