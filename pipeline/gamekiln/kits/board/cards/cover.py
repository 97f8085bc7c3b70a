"""A deckbuilder's cover, drawn without the engine: the hero, the last boss and a fan of cards."""

import io
from collections.abc import Mapping
from typing import Any

from PIL import Image, ImageDraw

from gamekiln.assets.art.emblems.scenes import PROP_ROOM
from gamekiln.assets.art.emblems.shading import OUTLINE
from gamekiln.assets.art.scenery.formats import read_backdrop
from gamekiln.assets.art.scenery.own_parallax import draw_parallax, making_way
from gamekiln.assets.art.scenery.picture import draw_backdrop
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.assets.art.sprites.sheet import image_path, parse_sheet, sheet_path
from gamekiln.assets.art.ui import font
from gamekiln.graph.model import Game
from gamekiln.kits.board.cards.columns import title_of
from gamekiln.kits.board.cards.looks import CARD, Looks

_GROUND, _HORIZON, _SUNK = 214, 186, 70
_WORDS_TOP, _LINE, _MOST_LINES = 76, 10, 4
_SPRITE_HEIGHT = 60
_FINER = 3
"""A card is tilted at this many times its size, or its letters would break up."""


def draw_cover(game: Game, assets: Mapping[str, bytes], size: tuple[int, int]) -> Image.Image:
    level, looks = game.levels[0], Looks(game)
    pictures = looks.pictures()

    def picture(key: str) -> Image.Image:
        if key in looks.entities:
            return _sprite(looks.entities[key], assets, key.startswith("enemy"))
        strip = _open(assets[pictures[key].asset])
        return strip.crop((0, 0, strip.width // pictures[key].frames, strip.height))

    request = scenery_request(game, level)
    backdrop = making_way(read_backdrop(request.key, assets), game, level)
    scale = backdrop.scale
    cover = draw_backdrop(backdrop, assets, (0, 0, size[0] * scale, (_HORIZON + _SUNK) * scale), request.view[1])
    draw_parallax(cover, game, level, assets, (0, 0))
    cover = cover.resize((size[0], _HORIZON + _SUNK), Image.Resampling.NEAREST).crop((0, 0, *size))
    floor = picture(f"floor/{level.name}")
    ImageDraw.Draw(cover).rectangle((0, _HORIZON + 8, *size), floor.getpixel((0, floor.height - 1)))
    for left in range(0, size[0], floor.width):
        cover.paste(floor, (left, _HORIZON - PROP_ROOM), floor)
    for key, x in ((f"hero/{level.name}", 150), (looks.villain(), 480)):
        if key:
            figure = picture(key)
            shadow = (x - figure.width * 0.42, _GROUND - 6, x + figure.width * 0.42, _GROUND + 4)
            ImageDraw.Draw(cover, "RGBA").ellipse(shadow, (*OUTLINE, 100))
            cover.paste(figure, (x - figure.width // 2, _GROUND - figure.height), figure)
    rows = {row["name"]: row for row in game.tables["cards"].rows}
    shown = looks.showcase()
    for index, name in enumerate(shown):
        row, aside = rows[name], index - (len(shown) - 1) / 2
        keys = (f"card/{name}", f"frame/{row['type']}/{row['rarity']}", f"ribbon/{row['rarity']}", "cost")
        card = _card(row, game.own["texts"]["cards"][name], *map(picture, keys))
        card = card.resize((card.width * _FINER, card.height * _FINER), Image.Resampling.NEAREST)
        card = card.rotate(-aside * 6, expand=True).reduce(_FINER)
        middle = size[0] / 2 + aside * 88, size[1] - 80 + aside * aside * 5
        cover.paste(card, (round(middle[0] - card.width / 2), round(middle[1] - card.height / 2)), card)
    return cover


def _card(row: dict[str, Any], text: str, *parts: Image.Image) -> Image.Image:
    art, frame, ribbon, gem = parts
    card = Image.new("RGBA", CARD)
    ImageDraw.Draw(card).rectangle((4, 4, CARD[0] - 5, CARD[1] - 5), (36, 28, 60))
    card.alpha_composite(art, (5, 5))
    card.alpha_composite(frame)
    card.alpha_composite(ribbon, (0, 60))
    _write(card, _wrapped(title_of(row), CARD[0] - 8, 1)[0], CARD[0] // 2, 61)
    lines = _wrapped(text, CARD[0] - 14, _MOST_LINES)
    for index, line in enumerate(lines):
        _write(card, line, CARD[0] // 2, _WORDS_TOP + (2 * index + _MOST_LINES - len(lines)) * _LINE // 2)
    card = card.crop((-4, -4, CARD[0] + 4, CARD[1] + 4))
    if not row["unplayable"]:
        card.alpha_composite(gem)
        _write(card, "X" if row["spends_all"] else str(row["cost"]), gem.width // 2 + 1, -1, 2)
    return card


def _wrapped(text: str, width: int, most: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and font.written(f"{lines[-1]} {word}", 1).shape[1] > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1] + "…"]


def _write(card: Image.Image, text: str, middle: int, top: int, scale: int = 1) -> None:
    letters = Image.fromarray(font.written(text, scale))
    left = middle - letters.width // 2
    for right, down in ((-1, 0), (1, 0), (0, -1), (0, 1), (0, 0)):
        card.paste(OUTLINE if right or down else "white", (left + right, top + down), letters)


def _sprite(look: Mapping[str, Any], assets: Mapping[str, bytes], mirrored: bool) -> Image.Image:
    sheet = parse_sheet(assets[sheet_path(look["entity"])])
    (column, row), (width, height) = sheet.animations["idle"].frames[0], sheet.frame_size
    box = column * width, row * height, (column + 1) * width, (row + 1) * height
    image = _open(assets[image_path(look["entity"])]).crop(box)
    image = image.crop(image.getbbox())
    width, height = image.size
    times = _SPRITE_HEIGHT * look["size"] / height
    times = round(times) if times > 0.6 else times
    image = image.resize((max(round(width * times), 1), max(round(height * times), 1)), Image.Resampling.NEAREST)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else image


def _open(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data)).convert("RGBA")
