"""Samples as floats between -1 and 1, and the one kind of WAV file that stages hand on."""

import io
import wave
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.floating]


def encode_wav(samples: Samples, rate: int, bits: Literal[8, 16] = 16) -> bytes:
    """A second axis holds the channels."""
    full = 1 << (bits - 1)
    levels = np.clip(np.rint(samples * full), -full, full - 1)
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setnchannels(1 if samples.ndim == 1 else samples.shape[1])
        file.setsampwidth(bits // 8)
        file.setframerate(rate)
        file.writeframes(((levels + full).astype(np.uint8) if bits == 8 else levels.astype(np.int16)).tobytes())
    return stream.getvalue()


def resampled_loop(loop: Samples, count: int) -> Samples:
    """The same loop in fewer samples. By way of its spectrum, its end still leads into its start."""
    fewer = np.fft.irfft(np.fft.rfft(loop)[: count // 2 + 1], count) * (count / len(loop))
    quiet_enough: Samples = fewer * min(1, np.abs(loop).max() / np.abs(fewer).max())
    return quiet_enough


def white_noise(count: int) -> Samples:
    """The same noise every time: numpy promises that of a bit generator's raw stream, and not of its distributions."""
    return (np.random.PCG64(1).random_raw(count) >> np.uint64(48)) / 32768.0 - 1
