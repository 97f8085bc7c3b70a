"""An Ogg Vorbis file as an AudioStreamOggVorbis, which holds the same packets without their framing."""

import struct
from collections.abc import Iterator

from gamekiln.engine.imported.binary import BinaryResource, Earlier, Int64s, Value, encode

_PAGE = struct.Struct("<4sxxqI8xB")
_VORBIS_HEADER = b"\x01vorbis"
_CONTINUES = 255


def import_ogg(data: bytes) -> bytes:
    pages: list[Value] = []
    positions: list[int] = []
    stream, rate, packet = None, 0, b""
    for serial, position, segments in _pages(data):
        if stream is None and segments and segments[0].startswith(_VORBIS_HEADER):
            stream, (rate,) = serial, struct.unpack_from("<I", segments[0], 12)
        if serial != stream:
            continue
        packets: list[Value] = []
        for segment in segments:
            packet += segment
            if len(segment) < _CONTINUES and packet:
                packets.append(packet)
                packet = b""
        if packets:
            pages.append(packets)
            positions.append(position)
    if not pages:
        raise ValueError("it holds no Vorbis sound")
    sequence = BinaryResource(
        "OggPacketSequence",
        {"packet_data": pages, "granule_positions": Int64s(positions), "sampling_rate": float(rate)},
    )
    return encode([sequence, BinaryResource("AudioStreamOggVorbis", {"packet_sequence": Earlier(0)})])


def _pages(data: bytes) -> Iterator[tuple[int, int, list[bytes]]]:
    """Each whole page's stream number, sample position and segments."""
    at = data.find(b"OggS")
    while 0 <= at <= len(data) - _PAGE.size:
        _, position, serial, count = _PAGE.unpack_from(data, at)
        sizes = data[at + _PAGE.size : at + _PAGE.size + count]
        at += _PAGE.size + count
        if at + sum(sizes) > len(data):
            return
        segments = []
        for size in sizes:
            segments.append(data[at : at + size])
            at += size
        yield serial, position, segments
        at = data.find(b"OggS", at)
