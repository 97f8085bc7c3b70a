"""The user's WAV and Ogg Vorbis files: told apart by content, checked, and handed on in a form that Godot plays."""

import struct
import zlib
from typing import NamedTuple

import numpy as np

from gamekiln.assets.audio.pcm import Samples, encode_wav
from gamekiln.graph.diagnostics import DiagnosticError, error
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs

MAX_AUDIO_BYTES = 64 * 1024 * 1024
CONVERT = "export it again as WAV (PCM) or Ogg Vorbis, for instance with Audacity"
PCM, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE
WAV_CODECS = {2: "ADPCM", 6: "A-law", 7: "mu-law", 0x11: "IMA ADPCM", 0x31: "GSM", 0x55: "MP3"}
OGG_CODECS = {b"OpusHead": "Opus", b"\x7fFLAC": "FLAC", b"Speex": "Speex", b"\x80theora": "Theora video"}
OTHER_FORMATS = {
    b"ID3": "an MP3",
    b"\xff\xfb": "an MP3",
    b"\xff\xf3": "an MP3",
    b"fLaC": "a FLAC",
    b"FORM": "an AIFF",
    b"MThd": "a MIDI",
    b"version https://git-lfs": "a Git LFS pointer",
}
REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class UnplayableError(Exception):
    """What is wrong with a file, worded to follow its name."""


class WavFormat(NamedTuple):
    codec: int
    channels: int
    rate: int
    byte_rate: int
    frame_bytes: int
    bits: int


def audio_asset(stem: str, path: str, files: Files, place: str) -> Outputs:
    """The file as the asset `stem`.wav or `stem`.ogg. A problem is reported at `place` in the graph."""
    try:
        suffix, data = read_audio(path, files)
    except GamekilnError as problem:
        raise DiagnosticError([error("E_ASSET", place, problem.message, problem.hint)]) from None
    return {stem + suffix: data}


def read_audio(path: str, files: Files) -> tuple[str, bytes]:
    data = files.read(path, MAX_AUDIO_BYTES)
    try:
        if data[:4] == b"RIFF" and data[8:12] == b"WAVE":
            return ".wav", _plain_wav(data)
        if data[:4] == b"OggS":
            return ".ogg", _checked_ogg(data)
        kind = next((name for magic, name in OTHER_FORMATS.items() if data.startswith(magic)), None)
        if kind:
            raise UnplayableError(f"is {kind} file, not WAV or Ogg Vorbis")
        raise UnplayableError("is not a WAV or Ogg Vorbis file" if data else "is empty")
    except UnplayableError as problem:
        raise GamekilnError(f"{path} {problem}", CONVERT) from None


def _plain_wav(data: bytes) -> bytes:
    """The standard library reads neither float nor, before Python 3.12, extensible files."""
    header, body = _wav_chunks(data)
    form = WavFormat(*struct.unpack_from("<HHIIHH", header))
    if form.codec == EXTENSIBLE and len(header) >= 26:
        form = form._replace(codec=int.from_bytes(header[24:26], "little"))
    if form.codec not in (PCM, FLOAT):
        raise UnplayableError(f"is compressed with {WAV_CODECS.get(form.codec, f'codec {form.codec}')}")
    width = (form.bits + 7) // 8
    widths = (1, 2, 3, 4) if form.codec == PCM else (4, 8)
    if width not in widths or not form.channels or form.frame_bytes != width * form.channels:
        raise UnplayableError(f"is damaged: its header gives {form.channels} channels of {form.bits} bits")
    if not 1000 <= form.rate <= 384_000:
        raise UnplayableError(f"has a sample rate of {form.rate} Hz, outside 1000 to 384000")
    body = body[: len(body) - len(body) % form.frame_bytes]
    if not body:
        raise UnplayableError("holds no sound")
    frames = _decode(body, form.codec, width).reshape(-1, form.channels)
    if form.channels > 2:  # Godot plays mono and stereo only.
        frames = frames.mean(axis=1)
    return encode_wav(frames, form.rate)


def _wav_chunks(data: bytes) -> tuple[bytes, bytes]:
    found: dict[bytes, bytes] = {}
    offset = 12
    while offset + 8 <= len(data) and len(found) < 2:
        name, size = struct.unpack_from("<4sI", data, offset)
        offset += 8
        if not any(name):
            break
        if name == b"data" and (size >= 0x7FFF0000 or (size == 0 and data[4:8] in (bytes(4), b"\x24\0\0\0"))):
            size = len(data) - offset  # A recorder that writes to a pipe cannot go back to fill in the size.
        if offset + size > len(data):
            raise UnplayableError("is cut short")
        if name in (b"fmt ", b"data"):
            found[name] = data[offset : offset + size]
        offset += size + size % 2
    if len(found) < 2 or len(found[b"fmt "]) < 16:
        raise UnplayableError("is damaged: its header or its samples are missing")
    return found[b"fmt "], found[b"data"]


def _decode(body: bytes, codec: int, width: int) -> Samples:
    if codec == FLOAT:
        floats: Samples = np.frombuffer(body, f"<f{width}")
        return np.nan_to_num(floats).clip(-1, 1)
    if width == 1:
        return np.frombuffer(body, np.uint8).astype(np.float32) / 128 - 1
    top_bytes = np.ndarray((len(body) // width,), "<i2", body, width - 2, (width,))
    return top_bytes.astype(np.float32) / 32768


def _checked_ogg(data: bytes) -> bytes:
    """Walks the pages, as the engine will, and leaves out any tag that a music player put after the last."""
    offset, samples, ended = 0, 0, False
    while not ended:
        if len(data) < offset + 27:
            raise UnplayableError("is cut short")
        magic, _, flags, position, _, _, checksum, segments = struct.unpack_from("<4sBBqIIIB", data, offset)
        start = offset + 27 + segments
        end = start + sum(data[offset + 27 : start])
        if magic == b"OggS" and end > len(data):
            raise UnplayableError("is cut short")
        if (
            magic != b"OggS"
            or ogg_checksum(data[offset : offset + 22] + bytes(4) + data[offset + 26 : end]) != checksum
        ):
            raise UnplayableError(f"is damaged near byte {offset}")
        if offset == 0 and not data.startswith(b"\x01vorbis", start):
            codec = next((name for mark, name in OGG_CODECS.items() if data.startswith(mark, start)), "another codec")
            raise UnplayableError(f"holds {codec}, not Vorbis")
        # Some encoders never mark their last page, so the end of the file counts as well.
        offset, samples, ended = end, max(samples, position), bool(flags & 4) or end == len(data)
    if samples <= 0:
        raise UnplayableError("holds no sound")
    return data[:offset]


def ogg_checksum(page: bytes) -> int:
    """Ogg's CRC is zlib's with every bit mirrored and without the inversions."""
    mirrored = zlib.crc32(page.translate(REVERSED_BITS), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{mirrored:032b}"[::-1], 2)
