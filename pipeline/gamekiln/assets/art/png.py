"""PNG encoding that is quick, needs no Pillow, and gives the same bytes for the same pixels."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""An image as (height, width, 4) RGBA, unless said otherwise."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOR_TYPES = {3: 2, 4: 6}
_INDEXED = 3


def encode_png(pixels: Pixels, level: int = 4) -> bytes:
    """An RGB or RGBA image as an 8-bit PNG with unfiltered rows."""
    return _file(pixels, _COLOR_TYPES[pixels.shape[2]], b"", level)


def encode_indexed_png(indices: Pixels, palette: Pixels, level: int = 4) -> bytes:
    """(height, width) indices into up to 256 RGBA colours: a quarter of the work of `encode_png`."""
    colors = _chunk(b"PLTE", palette[:, :3].tobytes()) + _chunk(b"tRNS", palette[:, 3].tobytes())
    return _file(indices, _INDEXED, colors, level)


def _file(pixels: Pixels, color_type: int, extra: bytes, level: int) -> bytes:
    height, width = pixels.shape[:2]
    rows = np.zeros((height, pixels.size // height + 1), np.uint8)
    rows[:, 1:] = pixels.reshape(height, -1)
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0))
    return _SIGNATURE + header + extra + _chunk(b"IDAT", zlib.compress(rows.tobytes(), level)) + _chunk(b"IEND", b"")


def _chunk(tag: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(tag)))
