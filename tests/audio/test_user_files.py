import contextlib
import io
import random
import struct
import wave

import numpy as np
import pytest

from gamekiln.assets.audio.sfx import sound_files
from gamekiln.assets.audio.user_files import MAX_AUDIO_BYTES, read_audio
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.model import Sound
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

TONE = np.sin(np.arange(400) / 5) * 0.5


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def wav(body, bits, codec=1, channels=1, extensible=False, before=b"", rate=44100):
    frame = channels * bits // 8
    header = struct.pack("<HHIIHH", 0xFFFE if extensible else codec, channels, rate, rate * frame, frame, bits)
    if extensible:
        header += struct.pack("<HHIH14x", 22, bits, 0, codec)
    return chunk(b"RIFF", b"WAVE" + before + chunk(b"fmt ", header) + chunk(b"data", body))


def integers(width, samples=TONE):
    return b"".join(round(s * 2 ** (8 * width - 1)).to_bytes(width, "little", signed=True) for s in samples)


def page(flags, position, packet):
    """Its checksum is worked out bit by bit, as RFC 3533 describes it."""
    data = struct.pack("<4sBBqIIIBB", b"OggS", 0, flags, position, 1, 0, 0, 1, len(packet)) + packet
    checksum = 0
    for byte in data:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = (checksum << 1) ^ (0x104C11DB7 if checksum >> 31 else 0)
    return data[:22] + struct.pack("<I", checksum) + data[26:]


PLAIN = wav(integers(2), 16)
OGG = page(2, 0, b"\x01vorbis" + bytes(23)) + page(4, 1000, bytes(range(100)))


def read(folder, data, name="sound.wav"):
    (folder / name).write_bytes(data)
    return read_audio(name, Files(folder))


SAME_TONE = {
    "8 bit": wav(np.rint(TONE * 128 + 128).astype(np.uint8).tobytes(), 8),
    "16 bit": PLAIN,
    "24 bit": wav(integers(3), 24),
    "32 bit": wav(integers(4), 32),
    "float": wav(TONE.astype("<f4").tobytes(), 32, codec=3),
    "double": wav(TONE.astype("<f8").tobytes(), 64, codec=3),
    "extensible": wav(integers(3), 24, extensible=True),
    "extensible float": wav(TONE.astype("<f4").tobytes(), 32, codec=3, extensible=True),
    "stereo": wav(integers(2, TONE.repeat(2)), 16, channels=2),
    "surround": wav(integers(2, TONE.repeat(6)), 16, channels=6),
    "odd chunk first": wav(integers(2), 16, before=chunk(b"JUNK", b"abc")),
    "tag after": PLAIN + b"ID3 whatever",
    "written to a pipe": PLAIN[:40] + b"\xff" * 4 + PLAIN[44:],
}


@pytest.mark.parametrize("data", SAME_TONE.values(), ids=SAME_TONE)
def test_every_kind_of_wav_gives_the_same_tone(tmp_path, data):
    suffix, plain = read(tmp_path, data)
    with wave.open(io.BytesIO(plain)) as file:
        assert (suffix, file.getframerate(), file.getnframes()) == (".wav", 44100, len(TONE))
        samples = np.frombuffer(file.readframes(len(TONE)), np.int16)[:: file.getnchannels()] / 32768
    assert samples == pytest.approx(TONE, abs=0.005)


def test_vorbis_is_known_by_its_content_and_passed_on_whole(tmp_path):
    assert read(tmp_path, OGG, "misnamed.wav") == (".ogg", OGG)
    assert read(tmp_path, OGG + b"TAG" + bytes(125), "tagged.ogg") == (".ogg", OGG)


REFUSED = {
    "is empty": b"",
    "is not a WAV or Ogg Vorbis file": b"<html>404</html>",
    "is an MP3 file": b"ID3\x04" + bytes(50),
    "is a Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\n",
    "is compressed with IMA ADPCM": wav(bytes(64), 4, codec=0x11),
    "is cut short": PLAIN[:300],
    "holds no sound": wav(b"", 16),
    "sample rate of 0": wav(integers(2), 16, rate=0),
    "gives 0 channels": wav(integers(2), 16, channels=0),
    "holds Opus, not Vorbis": page(2, 0, b"OpusHead" + bytes(11)),
    "cut short": OGG[:-5],
    "is damaged near byte 58": OGG[:-5] + b"wrong",
}


@pytest.mark.parametrize(("words", "data"), REFUSED.items(), ids=REFUSED)
def test_a_file_that_cannot_be_played_is_reported_at_its_sound(tmp_path, words, data):
    (tmp_path / "zap.wav").write_bytes(data)
    with pytest.raises(DiagnosticError) as raised:
        sound_files("zap", Sound(file="zap.wav"), Files(tmp_path))
    (found,) = raised.value.diagnostics
    assert found.path == "sounds.zap"
    assert found.message.startswith("zap.wav ")
    assert words in found.message


def test_an_oversized_file_is_refused(tmp_path):
    with open(tmp_path / "long.wav", "wb") as file:
        file.truncate(MAX_AUDIO_BYTES + 1)
    with pytest.raises(GamekilnError, match="larger than the limit"):
        read_audio("long.wav", Files(tmp_path))


def test_random_damage_gives_a_playable_file_or_a_message(tmp_path):
    dice = random.Random(1)
    for _ in range(400):
        data = bytearray(dice.choice([*SAME_TONE.values(), OGG]))
        for _ in range(3):
            data[dice.randrange(64)] = dice.choice((0, 255, dice.randrange(256)))
        with contextlib.suppress(GamekilnError):
            suffix, plain = read(tmp_path, data[: dice.choice((None, dice.randrange(90)))])
            assert plain.startswith(b"RIFF" if suffix == ".wav" else b"OggS")
