"""A WAV file as an AudioStreamWAV. The audio stages hand on only 8-bit and 16-bit PCM."""

import io
import wave

from gamekiln.engine.imported.binary import BinaryResource, Value, encode

_FORMAT_BY_WIDTH = {1: 0, 2: 1}
_UNSIGNED_TO_SIGNED = bytes(value ^ 0x80 for value in range(256))


def import_wav(data: bytes) -> bytes:
    try:
        with wave.open(io.BytesIO(data)) as sound:
            form, samples = sound.getparams(), sound.readframes(sound.getnframes())
    except (wave.Error, EOFError):
        raise ValueError("it is not a PCM WAV file") from None
    if form.sampwidth not in _FORMAT_BY_WIDTH or form.nchannels > 2:
        raise ValueError("it is not 8-bit or 16-bit, mono or stereo sound")
    properties: dict[str, Value] = {
        "data": samples.translate(_UNSIGNED_TO_SIGNED) if form.sampwidth == 1 else samples,
        "format": _FORMAT_BY_WIDTH[form.sampwidth],
        "mix_rate": form.framerate,
        "stereo": form.nchannels == 2,
    }
    return encode([BinaryResource("AudioStreamWAV", properties)], compress=True)
