"""Lays the font and the icons out as the images and the table that presentation/ui_art.gd reads."""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art.color import mix, parse, parse_rgba, to_hex
from gamekiln.assets.art.palettes import snap
from gamekiln.assets.art.png import encode_indexed_png
from gamekiln.assets.art.ui import font
from gamekiln.assets.art.ui.colors import all_colors
from gamekiln.assets.art.ui.drawings import read_drawings
from gamekiln.graph.skin import Skin
from gamekiln.system.files import Outputs

Indices = NDArray[np.uint8]
Rect = tuple[int, int, int, int]

COLORS = {
    ".": "#000000",
    "k": "#12101f",
    "w": "#ffffff",
    "g": "#b9c2de",
    "n": "#1f1d3a",
    "e": "#353461",
    "d": "#565a94",
    "r": "#f0435a",
    "R": "#b0244f",
    "p": "#ff9aa0",
    "y": "#ffd34e",
    "o": "#dd8a2e",
    "s": "#ffdcae",
    "G": "#7be582",
    "t": "#f7cdb0",
}
"""By the letter that icons.txt draws with. The first is transparent."""
ROLES = {"ink": "k", "text": "w", "dim": "g", "dark": "n", "faint": "d", "accent": "y", "bad": "r", "good": "G"}
ROLES["shadow"] = "k"  # What lies over the level itself stays dark, whatever the menus' colours.
INK, WHITE, TAN = (list(COLORS).index(letter) for letter in "kwt")
SHEET_WIDTH = 256
CELL_HEIGHT = font.HEIGHT + 3
"""A row of outline above, and outline and shadow below."""


def ui_files(palette: str = "none", skin: Skin | None = None) -> Outputs:
    """A game with letters of its own has no stock ones in its table, which is how the presentation tells."""
    stock = _ui_files(palette)
    if not (skin and skin.has_lettering):
        return dict(stock)
    table, icons = json.loads(stock["ui/atlas.json"]), stock["ui/icons.png"]
    del table["glyphs"]
    if skin.colors:
        colors = all_colors(skin.colors)
        by_role = colors | {"ink": colors["outline"], "dark": colors["selection"]}
        table["colors"] = {role: by_role.get(role, usual)[:7] for role, usual in table["colors"].items()}
        icons = _with_own_panels(colors, palette)
    return {"ui/icons.png": icons, "ui/atlas.json": json.dumps(table, separators=(",", ":")).encode()}


def _with_own_panels(colors: Mapping[str, str], palette: str) -> bytes:
    """Icons keep their colours, so each box is drawn from a copy of the stock ones in which some are changed."""
    shaded = to_hex(mix(parse(colors["border"]), parse(colors["panel"]), 0.25))
    frame = {"w": colors["border"], "g": shaded, "k": colors["outline"], "d": colors["faint"]}
    boxes = {
        "panel": frame | {"n": colors["panel"], "e": colors["bevel"] + colors["panel"][7:]},
        "plate": {"n": colors["panel"], "k": colors["outline"]},
        "selection": {"d": colors["selection"], "e": colors["bevel"], "k": colors["outline"]},
    }
    sheet, cells = _icon_sheet()
    stock = _rgba(palette)
    copies = [stock]
    for name, changes in boxes.items():
        x, y, width, height = cells[name]
        sheet[y : y + height, x : x + width] += len(COLORS) * len(copies)
        own = [parse_rgba(changes[key]) if key in changes else usual for key, usual in zip(COLORS, stock, strict=True)]
        copies.append(np.array(own, np.uint8))
    return encode_indexed_png(sheet, np.concatenate(copies))


def _rgba(palette: str) -> Indices:
    rgb = snap(np.array([parse(color) for color in COLORS.values()], np.uint8), palette)
    return np.column_stack([rgb, np.where(np.arange(len(rgb)), 255, 0)]).astype(np.uint8)


@cache
def _ui_files(palette: str) -> Outputs:
    rgba = _rgba(palette)
    small, glyphs = _font_sheet()
    medium = font.larger(small)
    icon_sheet, icons = _icon_sheet()
    colors = {letter: to_hex((r, g, b)) for letter, (r, g, b, _) in zip(COLORS, rgba.tolist(), strict=True)}
    table = {"glyphs": glyphs, "icons": icons, "colors": {role: colors[letter] for role, letter in ROLES.items()}}
    return {
        "ui/font_1.png": encode_indexed_png(_face(small, 1), rgba),
        "ui/font_2.png": encode_indexed_png(_face(medium, 2), rgba),
        "ui/font_4.png": encode_indexed_png(_face(font.larger(medium), 4), rgba),
        "ui/icons.png": encode_indexed_png(icon_sheet, rgba),
        "ui/atlas.json": json.dumps(table, separators=(",", ":")).encode(),
    }


def _font_sheet() -> tuple[font.Mask, dict[str, Rect]]:
    """Each glyph's cell has a pixel of room on both sides. A larger face has the same cells, multiplied."""
    glyphs = font.glyphs()
    sheet = np.zeros((CELL_HEIGHT * len(glyphs), SHEET_WIDTH), bool)
    cells: dict[str, Rect] = {}
    x = y = 0
    for characters, glyph in glyphs.items():
        width = glyph.shape[1] + 2
        if x + width > SHEET_WIDTH:
            x, y = 0, y + CELL_HEIGHT
        sheet[y + 1 : y + 1 + font.HEIGHT, x + 1 : x + width - 1] = glyph
        cells |= dict.fromkeys(characters, (x, y, width, CELL_HEIGHT))
        x += width
    return sheet[: y + CELL_HEIGHT], cells


def _face(letters: font.Mask, scale: int) -> Indices:
    """White letters for the game to tint, with an outline and a shadow. Large ones are bold and two-toned."""
    if scale > 1:
        letters = letters | np.roll(letters, 1, 1)
    if scale > 2:
        letters = letters | np.roll(letters, 1, 0)
    edge = _grown(letters)
    for _ in range(scale // 2 + (scale > 2)):
        edge |= np.roll(edge, 1, 0)
    rows = np.arange(len(letters)) % (CELL_HEIGHT * scale)
    lower = (rows >= (font.BASELINE - 1) * scale) & (scale > 1)
    fill = np.where(lower, TAN, WHITE).astype(np.uint8)[:, None]
    return np.where(letters, fill, edge * np.uint8(INK))


def _icon_sheet() -> tuple[Indices, dict[str, Rect]]:
    index = {letter: number for number, letter in enumerate(COLORS)}
    drawings = read_drawings("icons.txt")
    sheet = np.zeros((max(map(len, drawings.values())) + 2, sum(len(d[0]) + 2 for d in drawings.values())), np.uint8)
    cells: dict[str, Rect] = {}
    x = 0
    for name, rows in drawings.items():
        width, height = len(rows[0]) + 2, len(rows) + 2
        sheet[1 : height - 1, x + 1 : x + width - 1] = [[index[letter] for letter in row] for row in rows]
        cells[name] = (x, 0, width, height)
        x += width
    drawn = sheet > 0
    sheet[~drawn & (_widened(drawn, 0) | _widened(drawn, 1))] = INK
    return sheet, cells


def _widened(mask: font.Mask, axis: int) -> font.Mask:
    return mask | np.roll(mask, 1, axis) | np.roll(mask, -1, axis)


def _grown(mask: font.Mask) -> font.Mask:
    return _widened(_widened(mask, 0), 1)
