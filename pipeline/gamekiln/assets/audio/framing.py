"""What must be undone around a sound before the audio library sees it, since the library would lose sound in silence:
an Ogg's other streams, a WAV's wrong size, and an MP3's tags and wrong length. No sample is decoded here."""

import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

_PAGE = struct.Struct("<4sxBqIIIB")
_FIRST_PAGE, _LAST_PAGE = 2, 4
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_OGG_FLAC, _OGG_FLAC_HEADER_BYTES = b"\x7fFLAC", 9
_SOUND_CODECS = (b"\x01vorbis", b"OpusHead", _OGG_FLAC)
_MOST_PARTS = 500_000
_MOST_STREAMS = 256
_UNKNOWN_SIZE = 0x7FF00000
"""A program that writes to a pipe cannot go back to fill in the size, so it leaves 0 or something huge."""
_EXTENSIBLE, _PCM_AND_FLOAT = b"\xfe\xff", (b"\1\0", b"\3\0")
_CHUNK_NAME = re.compile(rb"[\w ]{4}|ID3|TAG")
_MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")
_MP3_INDEX = re.compile(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f]")
"""In the first frame, and followed by the number of frames and of bytes."""


class UnplayableError(Exception):
    """What is wrong with a file, worded to follow its name."""


class Unwrapped(NamedTuple):
    parts: list[bytes]
    """Files of one sound each, to be played one after another."""
    doubt: str = ""
    """What may be missing, worded to follow the file's name."""


def unwrapped(data: bytes) -> Unwrapped:
    data = _without_leading_tags(data)
    if data.startswith(b"OggS"):
        return _ogg(data)
    if data[:4] == b"RIFF" and data[8:12] == b"WAVE":
        return _wav(data)
    return _mp3(data) if _MP3_FRAME.match(data) else Unwrapped([data])


def _without_leading_tags(data: bytes) -> bytes:
    """An ID3 tag may hold a cover picture far larger than the sound."""
    for _ in range(8):
        if not data.startswith(b"ID3") or len(data) < 10:
            break
        size = sum((byte & 0x7F) << shift for byte, shift in zip(data[6:10], (21, 14, 7, 0), strict=True))
        data = data[size + (20 if data[5] & 0x10 else 10) :].lstrip(b"\0")
    return data


def _mp3(data: bytes) -> Unwrapped:
    index = _MP3_INDEX.search(data, 0, 48)
    if index is None:
        return Unwrapped([data])
    stated = int.from_bytes(data[index.end() + 4 : index.end() + 8], "big")
    if data.startswith((b"TAG", b"APETAGEX", b"LYRICSBEGIN"), stated) and not _MP3_INDEX.search(data, stated):
        data = data[:stated]
    if abs(len(data) - stated) < 2048:
        return Unwrapped([data])
    # Decoders believe the index, and would stop after the first of two files that were joined. Without it, they count.
    unindexed = data[: index.start()] + bytes(4) + data[index.start() + 4 :]
    return Unwrapped([unindexed], _cut_short(len(data), stated) if len(data) < stated else "")


def _wav(data: bytes) -> Unwrapped:
    """Only its format and its samples, in that order."""
    chunks: dict[bytes, bytes] = {}
    start, doubt = 12, ""
    for _ in range(_MOST_PARTS):
        if start + 8 > len(data) or len(chunks) == 2:
            break
        name, size = struct.unpack_from("<4sI", data, start)
        start += 8
        if name == b"data":
            size, doubt = _real_size(data, start, size)
        if name in (b"fmt ", b"data"):
            chunks[name] = data[start : start + size]
        start += size + size % 2
    if len(chunks) < 2:
        raise UnplayableError("is damaged: its header or its samples are missing")
    form = chunks[b"fmt "]
    if form.startswith(_EXTENSIBLE) and form[24:26] in _PCM_AND_FLOAT:
        form = form[24:26] + form[2:16]
    head = struct.pack("<4s4sI", b"WAVE", b"fmt ", len(form)) + form + bytes(len(form) % 2)
    head += struct.pack("<4sI", b"data", len(chunks[b"data"]))
    return Unwrapped([b"RIFF" + struct.pack("<I", len(head) + len(chunks[b"data"])) + head + chunks[b"data"]], doubt)


def _real_size(data: bytes, start: int, stated: int) -> tuple[int, str]:
    there, end = len(data) - start, start + stated + stated % 2
    if stated >= _UNKNOWN_SIZE or (stated == 0 and not _is_chunk(data, start)):
        return there, ""
    if there > stated + 4096 and not _is_chunk(data, end) and any(data[end : end + 4096]):
        return stated, f"has {there - stated} bytes after the end of its sound, which are not played"
    return min(stated, there), _cut_short(there, stated) if there < stated - 1 else ""


def _is_chunk(data: bytes, at: int) -> bool:
    fits = at + 8 + int.from_bytes(data[at + 4 : at + 8], "little") <= len(data)
    return data.startswith((b"ID3", b"TAG"), at) or (fits and bool(_CHUNK_NAME.match(data, at)))


def _cut_short(there: int, stated: int) -> str:
    return f"holds {100 * there // stated}% of the sound that its header promises, and that much is played"


class _Page(NamedTuple):
    flags: int
    position: int
    serial: int
    number: int
    whole: bytes
    body: bytes


def _ogg(data: bytes) -> Unwrapped:
    """Streams that start together play together, as a cover picture does; one that starts later is the next song."""
    parts: list[list[_Page]] = []
    doubt, is_starting, has_sound = "", False, False
    for page in _pages(data):
        if page.flags & _FIRST_PAGE:
            has_sound, is_starting = has_sound and is_starting, True
            if page.body.startswith(_SOUND_CODECS) and has_sound:
                doubt = "holds several sound tracks, and only the first is played"
            elif page.body.startswith(_SOUND_CODECS):
                parts.append([page])
                has_sound = True
            elif page.body.startswith(b"Speex"):
                raise UnplayableError("holds Speex, which cannot be read")
            continue
        is_starting = False
        if has_sound and page.serial == parts[-1][0].serial:
            # A recording of a radio stream skips the pages between the headers and where it joined.
            if page.number != parts[-1][-1].number + 1 and parts[-1][-1].position > 0:
                doubt = "has lost some of its pages, so there is a gap in its sound"
            parts[-1].append(page)
    if len(parts) > _MOST_STREAMS:
        raise UnplayableError(f"is a chain of more than {_MOST_STREAMS} sounds")
    if not parts:
        raise UnplayableError("holds no sound")
    # Some encoders never mark their last page, so a file that ends with a whole one is taken to be whole.
    if not page.flags & _LAST_PAGE and not data.endswith(page.whole):
        doubt = "is cut short, and what is there is played"
    return Unwrapped([_stream(pages) for pages in parts], doubt)


def _stream(pages: list[_Page]) -> bytes:
    if pages[0].body.startswith(_OGG_FLAC):  # What ffmpeg writes to an .ogg when it was built without Vorbis.
        return b"".join(page.body for page in pages)[_OGG_FLAC_HEADER_BYTES:]
    return b"".join(page.whole for page in pages)


def _pages(data: bytes) -> Iterator[_Page]:
    at, may_end = 0, False
    for _ in range(_MOST_PARTS):
        # A music player may have put a tag after the last page.
        if may_end and not data.startswith(b"OggS", at):
            at = data.find(b"OggS\0\x02", at)
        if at < 0 or at + _PAGE.size > len(data):
            return
        magic, flags, position, serial, number, checksum, segments = _PAGE.unpack_from(data, at)
        start = at + _PAGE.size + segments
        end = start + sum(data[at + _PAGE.size : start])
        if magic == b"OggS" and end > len(data):
            return
        if magic != b"OggS" or _checksum(data[at:end]) != checksum:
            raise UnplayableError(f"is damaged near byte {at}")
        yield _Page(flags, position, serial, number, data[at:end], data[start:end])
        at, may_end = end, bool(flags & _LAST_PAGE)
    raise UnplayableError(f"has more than {_MOST_PARTS} pages")


def last_position(ogg: bytes) -> int:
    """The number of samples that the engine takes the sound to have."""
    return max(page.position for page in _pages(ogg))


def with_fixed_serial(ogg: bytes) -> bytes:
    """The encoder numbers its stream at random, and a build must give the same bytes every time."""
    pages = (page.whole[:14] + bytes(4) + page.whole[18:] for page in _pages(ogg))
    return b"".join(page[:22] + struct.pack("<I", _checksum(page)) + page[26:] for page in pages)


def _checksum(page: bytes) -> int:
    """Ogg's CRC is zlib's with every bit mirrored and without the inversions. Its own place counts as zeros."""
    mirrored = zlib.crc32((page[:22] + bytes(4) + page[26:]).translate(_REVERSED_BITS), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{mirrored:032b}"[::-1], 2)
