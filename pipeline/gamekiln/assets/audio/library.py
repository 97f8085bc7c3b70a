"""The one place that calls the audio library. It is loaded only for a game that names a sound file."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

from gamekiln.assets.audio.framing import UnplayableError, with_fixed_serial

MOST_SAMPLES = 2**26
"""Of a sound that has to be decoded: twelve minutes of stereo at 44.1 kHz."""
_BLOCK = 16384
_UNKNOWN_LENGTH = 2**62
_UNRECOGNIZED = 1
_Levels = NDArray[np.int16]


class Form(NamedTuple):
    container: str
    codec: str
    channels: int
    rate: int
    length: int | None
    """In samples of one channel, as the file states it."""


class UnknownFormatError(UnplayableError):
    pass


class _Reader(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Or the library seeks after every read, which fails in a FLAC that does not state its length."""
        return False


@contextmanager
def _opened(data: bytes) -> Iterator[_Reader]:
    try:
        with _Reader(io.BytesIO(data)) as sound:
            if not 1000 <= sound.samplerate <= 384_000:
                raise UnplayableError(f"has a sample rate of {sound.samplerate} Hz, outside 1000 to 384000")
            yield sound
    except soundfile.LibsndfileError as problem:
        if problem.code == _UNRECOGNIZED:
            raise UnknownFormatError from None
        raise UnplayableError("is damaged, cut short, or compressed in a way that cannot be read") from None


def form_of(data: bytes) -> Form:
    with _opened(data) as sound:
        length = sound.frames if sound.frames < _UNKNOWN_LENGTH else None
        return Form(sound.format, sound.subtype, sound.channels, sound.samplerate, length)


def decode(data: bytes, most_samples: int = MOST_SAMPLES) -> _Levels:
    """A column of 16-bit levels for each channel. The engine plays one or two, so more are mixed to one."""
    blocks, count = [], 0
    with _opened(data) as sound:
        # Asked for whole numbers, the library cuts PCM to 16 bits, but neither scales nor clips floats.
        kind = "int16" if sound.subtype.startswith("PCM") else "float64" if sound.subtype == "DOUBLE" else "float32"
        while len(block := sound.read(_BLOCK, kind, always_2d=True)):
            block = block.astype(np.float32) / 32768 if kind == "int16" else np.nan_to_num(block).clip(-1, 1)
            block = block.mean(axis=1, keepdims=True) if sound.channels > 2 else block
            blocks.append(np.rint(block * 32768).clip(-32768, 32767).astype(np.int16))
            count += max(block.size, len(block) * sound.channels // 4)
            if count > most_samples:
                raise too_long()
    if not blocks:
        raise UnplayableError("holds no sound")
    return np.concatenate(blocks)


def too_long() -> UnplayableError:
    return UnplayableError("is too long to convert: the limit is about twelve minutes of stereo")


def encode_vorbis(levels: _Levels, rate: int, quality: float) -> bytes:
    """`quality` is from 0 to 1."""
    stream = io.BytesIO()
    options = {"format": "OGG", "subtype": "VORBIS", "compression_level": 1 - quality}
    with soundfile.SoundFile(stream, "w", rate, levels.shape[1], **options) as sound:
        for start in range(0, len(levels), _BLOCK):  # The encoder keeps what one write gives it on the stack.
            sound.write(levels[start : start + _BLOCK].astype(np.float32) / 32768)
    return with_fixed_serial(stream.getvalue())
