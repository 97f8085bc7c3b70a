"""The numbers of a tile layer, in each of Tiled's encodings."""

import base64
import sys
import zlib
from array import array
from collections.abc import Sequence
from functools import partial

from gamekiln.assets.maps.drawing import Patch
from gamekiln.assets.maps.grids import Budget, whole_numbers
from gamekiln.assets.maps.nodes import RESAVE, MapError, Node
from gamekiln.graph.report import Place
from gamekiln.graph.suggest import quote

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_ZSTD_WINDOW = 2**27


def patches(layer: Node, infinite: bool, budget: Budget) -> list[Patch]:
    """The whole layer, or each chunk of an infinite one."""
    encoding, compression = (layer.text(key).strip().lower() for key in ("encoding", "compression"))
    if encoding not in ("", "csv", "base64") or compression not in ("", "zlib", "gzip", "zstd"):
        message = f"the layer is stored as {quote(f'{encoding} {compression}'.strip())}"
        raise MapError(message, "choose CSV or Base64 as the map's Tile Layer Format", layer.place("encoding"))
    data = layer.members.get("data")
    blank = isinstance(data, str) and not data.strip()
    found = []
    for part in layer.children("chunks") if "chunks" in layer or (blank and infinite) else [layer]:
        width, height = part.whole("width", low=0), part.whole("height", low=0)
        budget.spend(width * height, part.place)
        numbers = _numbers(part, encoding, compression, width * height)
        if len(numbers) != width * height:
            amount = "more" if len(numbers) > width * height else f"only {len(numbers)}"
            message = f"this should hold {width}x{height} = {width * height} tiles, and holds {amount}"
            raise MapError(message, RESAVE, part.place("data"))
        if numbers:
            spot = partial(_place, part, encoding == "csv", width)
            found.append(Patch(part.whole("x", 0), part.whole("y", 0), width, numbers, spot))
    return found


def _numbers(part: Node, encoding: str, compression: str, count: int) -> Sequence[int]:
    data = part.members.get("data")
    if not isinstance(data, str):
        return whole_numbers(part.items("data"), part, "data")
    if encoding != "base64":
        return whole_numbers(data.replace(",", " ").split(maxsplit=count + 1)[: count + 1], part, "data")
    try:
        raw = _inflated(base64.b64decode("".join(data.split()), validate=True), compression, count * 4 + 4)
        numbers = array("I", raw)
    except (ValueError, zlib.error):
        raise MapError(f"the layer's {compression or encoding} data is damaged", RESAVE, part.place("data")) from None
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _inflated(data: bytes, compression: str, most: int) -> bytes:
    """Never more than `most` bytes, however much the data would swell to."""
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor(max_window_size=_ZSTD_WINDOW).stream_reader(data).read(most)
        except zstandard.ZstdError as problem:
            raise ValueError(problem) from None
    if not compression:
        return data[:most]
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    raw = stream.decompress(data, most)
    if len(raw) < most and not stream.eof:
        raise ValueError("cut short")
    return raw


def _place(part: Node, is_csv: bool, width: int, index: int) -> Place:
    data = part.members["data"]
    if not (is_csv and isinstance(data, str) and "data_line" in part):
        return part.place("data", index)
    lines = [(number, line) for number, line in enumerate(data.split("\n")) if line.strip()]
    row, column = divmod(index, width)
    if row >= len(lines) or lines[row][1].rstrip(", ").count(",") != width - 1:
        return part.place()
    before = lines[row][1].split(",")[:column]
    return Place(part.file, part.whole("data_line") + lines[row][0], sum(map(len, before)) + column + 1)
