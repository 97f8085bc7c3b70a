"""Writes native Aseprite files, a chunk at a time."""

import struct
import zlib

import numpy as np

from gamekiln.assets.art.importers.blending import MODES
from tests.support.sheets import figure


def chunk(kind, layout, *values, rest=b""):
    body = struct.pack(f"<{layout}", *values) + rest
    return struct.pack("<IH", len(body) + 6, kind) + body


def text(words):
    return struct.pack("<H", len(words.encode())) + words.encode()


def layer(flags=1, kind=0, depth=0, mode="normal", opacity=255):
    return chunk(0x2004, "3H4xHB3x", flags, kind, depth, MODES.index(mode), opacity, rest=text("é") + bytes(4))


def cel(number, pixels, x=0, y=0, opacity=255, z=0, raw=False):
    pixels = np.array(pixels, np.uint8)
    data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    return chunk(0x2005, "HhhBHh5xHH", number, x, y, opacity, 0 if raw else 2, z, *pixels.shape[1::-1], rest=data)


def link(number, frame):
    return chunk(0x2005, "HhhBHh5xH", number, 0, 0, 255, 1, 0, frame)


def tags(*listed):
    return chunk(
        0x2018, "H8x", len(listed), rest=b"".join(struct.pack("<HHBH10x", *t[1:]) + text(t[0]) for t in listed)
    )


def palette(first, *colors):
    entries = b"".join(b"\1\0" + bytes(color) + text("named") for color in colors)
    return chunk(0x2019, "3I8x", 256, first, first + len(colors) - 1, rest=entries)


def ase(*frames, size=(3, 1), depth=32, flags=1, clear=0, times=None):
    body = b""
    for chunks, time in zip(frames, times or [100] * len(frames), strict=True):
        data = b"".join(chunks)
        body += struct.pack("<I3H2xI", len(data) + 16, 0xF1FA, min(len(chunks), 0xFFFF), time, len(chunks)) + data
    return struct.pack("<I5HIH8xB99x", len(body) + 128, 0xA5E0, len(frames), *size, depth, flags, 100, clear) + body


ANIMATED = ase(
    [layer(), tags(("Idle", 0, 1, 0, 0), ("Walk", 1, 3, 2, 0), ("Wave", 2, 3, 1, 2)), cel(0, figure(1))],
    [cel(0, figure(2), raw=True)],
    [link(0, 0)],
    [cel(0, figure(4)[4:14, 4:10], 4, 4)],
    size=(16, 16),
    times=[100, 300, 100, 100],
)
