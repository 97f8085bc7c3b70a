"""Small fonts of every kind, made from the same few letters."""

import io
import struct

import numpy as np
from PIL import Image

LETTERS = {
    "H": ["#..#", "#..#", "####", "#..#", "#..#", "#..#"],
    "S": [".###", "#...", ".##.", "...#", "...#", "###."],
    "T": ["#####", "..#..", "..#..", "..#..", "..#..", "..#.."],
}
SIZE, BASE, UNIT = 8, 7, 128


def mask(letter):
    return np.array([[pixel == "#" for pixel in row] for row in LETTERS[letter]])


def encoded(pixels, kind="PNG"):
    buffer = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(buffer, kind)
    return buffer.getvalue()


def grid(ink=(255, 255, 255, 255), ground=(0, 0, 0, 0)):
    """A row of 8x8 cells."""
    pixels = np.full((SIZE, SIZE * len(LETTERS), 4), ground)
    for at, letter in enumerate(LETTERS):
        pixels[1:BASE, at * SIZE : at * SIZE + mask(letter).shape[1]][mask(letter)] = ink
    return encoded(pixels)


def bmfont(form="text", page="letters.png"):
    """Describes `grid()`. T and H are kerned."""
    widths = {letter: mask(letter).shape[1] for letter in LETTERS}
    chars = [(ord(x), at * SIZE, 1, width, 6, 0, 1, width + 1, 0, 15) for at, (x, width) in enumerate(widths.items())]
    if form == "binary":
        blocks = [
            struct.pack("<h12x", -SIZE) + b"Test\0",
            struct.pack("<5H5x", SIZE, BASE, 24, 8, 1),
            page.encode() + b"\0",
            b"".join(struct.pack("<I4H3h2B", *each) for each in chars),
            struct.pack("<IIh", ord("T"), ord("H"), -1),
        ]
        return b"BMF\3" + b"".join(struct.pack("<BI", at, len(each)) + each for at, each in enumerate(blocks, 1))
    names = ("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl")
    records = [
        ("info", {"face": "A <test> font", "size": SIZE}),
        ("common", {"lineHeight": SIZE, "base": BASE}),
        ("page", {"id": 0, "file": page}),
        ("chars", {"count": len(chars)}),
        *(("char", dict(zip(names, each, strict=True))) for each in chars),
        ("kerning", {"first": ord("T"), "second": ord("H"), "amount": -1}),
    ]
    if form == "xml":
        lines = (f"<{tag} " + " ".join(f'{k}="{v}"' for k, v in fields.items()) + "/>" for tag, fields in records)
        return '<?xml version="1.0"?>\n<font>\n' + "\n".join(lines) + "\n</font>\n"
    lines = (
        tag + "".join(f' {k}="{v}"' if isinstance(v, str) else f" {k}={v}" for k, v in fields.items())
        for tag, fields in records
    )
    return "\n".join(lines) + "\n"


def truetype():
    """A pixel font: each pixel is a square, an eighth of the em. The glyph for what it lacks is a block."""
    masks = [np.ones((6, 4), bool), *map(mask, LETTERS)]
    glyphs, count = [_outline(each) for each in masks], len(masks)
    codes = [*map(ord, LETTERS)]
    groups = b"".join(struct.pack(">3I", code, code, at) for at, code in enumerate(codes, 1))
    em = SIZE * UNIT
    tables = {
        b"cmap": struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(codes)) + groups,
        b"glyf": b"".join(glyphs),
        b"head": struct.pack(">4I2H16x4h5h", 1 << 16, 0, 0, 0x5F0F3CF5, 0, em, 0, 0, em, em, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I3hH22xH", 1 << 16, BASE * UNIT, -UNIT, 0, em, count),
        b"hmtx": b"".join(struct.pack(">Hh", (each.shape[1] + 1) * UNIT, 0) for each in masks),
        b"loca": struct.pack(f">{count + 1}I", 0, *np.cumsum([len(each) for each in glyphs]).tolist()),
        b"maxp": struct.pack(">I3H4xH16x", 1 << 16, count, 256, 64, 2),
        b"name": struct.pack(">3H", 0, 0, 6),
        b"post": struct.pack(">I28x", 3 << 16),
    }
    head, body = struct.pack(">IH6x", 1 << 16, len(tables)), b""
    for tag, data in tables.items():
        head += struct.pack(">4s3I", tag, 0, 12 + 16 * len(tables) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    return head + body


def _outline(pixels):
    corners = ((0, 0), (0, 1), (1, 1), (1, 0))
    points = np.array([(x + dx, 5 - y + dy) for y, x in np.argwhere(pixels) for dx, dy in corners]) * UNIT
    head = struct.pack(">5h", len(points) // 4, 0, 0, *points.max(axis=0))
    ends = np.arange(3, len(points), 4).astype(">u2").tobytes()
    steps = np.diff(points, axis=0, prepend=0).T.astype(">i2").tobytes()
    return head + ends + bytes(2) + b"\1" * len(points) + steps
