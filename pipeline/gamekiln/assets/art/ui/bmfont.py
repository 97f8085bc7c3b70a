"""AngelCode's BMFont description (.fnt), in its text, XML and binary forms."""

import html
import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamekiln.assets.art.importers.images import check_size, read_image
from gamekiln.assets.art.png import Pixels
from gamekiln.graph.text import decode
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside, is_relative, normalize

MOST_PAGES = 16
_MOST_BYTES = 16 * 2**20
_AGAIN = "export the font again, as BMFont text"
_RECORD = re.compile(r"<(\w+)\b((?:\"[^\"]*\"|[^>])*)>|^[ \t]*(\w+)[ \t]+(.*)", re.MULTILINE)
_FIELD = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*))""")
_CHAR = ("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl")
_CHANNELS = {1: 2, 2: 1, 4: 0, 8: 3}
"""In a packed font, each character is in one channel."""

Record = tuple[str, dict[str, str]]


class Character(NamedTuple):
    pixels: Pixels
    left: int
    top: int
    """From the top of the line."""
    advance: int


class BitmapFont(NamedTuple):
    size: int
    base: int
    line_height: int
    characters: dict[str, Character]
    kerning: dict[str, int]
    """By the pair of characters."""


def page_paths(path: str, files: Files) -> list[str]:
    return [_page_path(path, fields, files) for tag, fields in _records(path, files.read(path)) if tag == "page"]


def read_bmfont(path: str, files: Files) -> BitmapFont:
    found: dict[str, list[dict[str, str]]] = {}
    for tag, fields in _records(path, files.read(path, _MOST_BYTES)):
        found.setdefault(tag, []).append(fields)
    if not {"common", "page", "char"} <= found.keys():
        raise GamekilnError(f"{path} is not a BMFont file, or has no characters", _AGAIN)
    if "distanceField" in found:
        raise GamekilnError(f"{path} is a distance field font", "name the TTF or OTF that it was made from")
    if len(found["page"]) > MOST_PAGES:
        raise GamekilnError(f"{path} has more than {MOST_PAGES} pages", "export only the characters that the game uses")
    try:
        return _font(path, found, files)
    except KeyError as missing:
        raise GamekilnError(f"{path} is damaged or cut short: a line lacks its {missing.args[0]}", _AGAIN) from None
    except (ValueError, OverflowError):
        raise GamekilnError(f"{path} is damaged: it has something else where a number belongs", _AGAIN) from None


def _font(path: str, found: dict[str, list[dict[str, str]]], files: Files) -> BitmapFont:
    def number(text: str) -> int:
        if abs(value := round(float(text))) > 0x10FFFF:
            raise ValueError
        return value

    common, info = found["common"][0], found.get("info", [{}])[0]
    if len(found["char"]) < number(found.get("chars", [{}])[0].get("count", "0")) - 1:  # Hiero counts one too many.
        raise GamekilnError(f"{path} is cut short: it has fewer characters than it says", _AGAIN)
    pages = {number(each["id"]): read_image(_page_path(path, each, files), files) for each in found["page"]}
    is_packed, characters = common.get("packed") == "1", {}
    if not is_packed:
        pages = {key: with_transparency(page) for key, page in pages.items()}
    for fields in found["char"]:
        code, x, y, width, height, left, top, advance = (number(fields[name]) for name in _CHAR[:8])
        page = pages.get(number(fields.get("page", "0")))
        if page is None or (width and height and page[max(y, 0) : y + height, x : x + width].size < width * height * 4):
            message = f"{path} puts character {code} outside its picture"
            raise GamekilnError(message, "export the .fnt and its pictures again, together")
        check_size(path, max(abs(left), abs(advance)), abs(top))
        pixels = page[y : y + max(height, 0), x : x + max(width, 0)]
        if is_packed and (channel := _CHANNELS.get(number(fields.get("chnl", "15")))) is not None:
            pixels = np.dstack([np.full_like(pixels[..., :3], 255), pixels[..., channel]])
        if code > 0:
            characters[chr(code)] = Character(pixels, left, top, advance)
    pairs = ([number(each[name]) for name in ("first", "second", "amount")] for each in found.get("kerning", ()))
    kerning = {chr(first) + chr(second): amount for first, second, amount in pairs if min(first, second) > 0}
    line_height = number(common["lineHeight"])
    size = abs(number(info.get("size", "0"))) or line_height
    return BitmapFont(max(size, 1), number(common["base"]), line_height, characters, kerning)


def with_transparency(picture: Pixels) -> Pixels:
    """Letters on a plain ground, which is the picture's commonest colour. Greys are letters' soft edges."""
    if picture[..., 3].min() < 255:
        return picture
    colors, counts = np.unique(np.ascontiguousarray(picture).view(np.uint32), return_counts=True)
    ground = colors[[counts.argmax()]].view(np.uint8)
    apart = np.abs(picture.astype(np.int16) - ground).max(axis=2)
    if np.ptp(picture[..., :3], axis=2).max() == 0:
        coverage = (apart * (255 / max(int(apart.max()), 1))).round().astype(np.uint8)
        return np.dstack([np.full_like(picture[..., :3], 255), coverage])
    return np.where((apart > 0)[..., None], picture, np.uint8(0))


def _page_path(path: str, fields: dict[str, str], files: Files) -> str:
    """Some tools write where the page was on their own machine."""
    name = fields.get("file", "")
    places = [beside(path, name)] * is_relative(name) + [beside(path, normalize(name).rpartition("/")[2])]
    for place in filter(str.isprintable, places):
        if files.kind(real := files.find(place, path)) == "file":
            return real
    raise GamekilnError(f"{path} needs the picture {name!r}, which is not there", "copy it beside the .fnt")


def _records(path: str, data: bytes) -> Iterator[Record]:
    if data.startswith(b"BMF"):
        try:
            yield from _binary_records(data)
        except struct.error:
            raise GamekilnError(f"{path} is damaged or cut short", _AGAIN) from None
        return
    for tag, inside, word, rest in _RECORD.findall(decode(data).text.replace("\r", "\n")):
        fields = {name: "".join(values) for name, *values in _FIELD.findall(inside or rest)}
        yield tag or word, {name: html.unescape(value) for name, value in fields.items()} if tag else fields


def _binary_records(data: bytes) -> Iterator[Record]:
    def record(tag: str, names: tuple[str, ...], values: tuple[object, ...]) -> Record:
        return tag, dict(zip(names, map(str, values), strict=True))

    at = 4
    while at < len(data):
        kind, length = struct.unpack_from("<BI", data, at)
        (block,) = struct.unpack_from(f"{length}s", data, at + 5)
        at += 5 + length
        if kind == 1:
            yield record("info", ("size",), struct.unpack_from("<h", block))
        elif kind == 2:
            line_height, base, flags = struct.unpack_from("<HH6xB", block)
            yield record("common", ("lineHeight", "base", "packed"), (line_height, base, int(flags > 0)))
        elif kind == 3:
            for number, name in enumerate(block.rstrip(b"\0").split(b"\0")):
                yield record("page", ("id", "file"), (number, decode(name).text))
        elif kind == 4:
            yield from (record("char", _CHAR, each) for each in struct.iter_unpack("<I4H3h2B", block))
        elif kind == 5:
            yield from (record("kerning", ("first", "second", "amount"), x) for x in struct.iter_unpack("<IIh", block))
