import contextlib
import io
import json
import random
import struct
import subprocess
import sys
import wave

import numpy as np
import pytest
import soundfile

from gamekiln.assets.audio.sfx import sound_files
from gamekiln.assets.audio.user_files import MAX_AUDIO_BYTES, check_audio, read_audio
from gamekiln.engine.pack import read_pack, write_pack
from gamekiln.engine.scene import Scene
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.model import Sound
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.games import small_graph, write_game
from tests.support.packs import reports, run_pack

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


def encoded(format, subtype=None, seconds=2, rate=48000, channels=2, hertz=440):
    stream = io.BytesIO()
    tone = np.sin(np.arange(int(seconds * rate)) * (2 * np.pi * hertz / rate)) * 0.5
    soundfile.write(stream, np.column_stack([tone] * channels), rate, subtype, format=format)
    return stream.getvalue()


def page(flags, position, packet, serial=7, number=0):
    """Its checksum is worked out bit by bit, as RFC 3533 describes it."""
    sizes = bytes([255] * (len(packet) // 255) + [len(packet) % 255])
    data = struct.pack("<4sBBqIIIB", b"OggS", 0, flags, position, serial, number, 0, len(sizes)) + sizes + packet
    checksum = 0
    for byte in data:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = (checksum << 1) ^ (0x104C11DB7 if checksum >> 31 else 0)
    return data[:22] + struct.pack("<I", checksum) + data[26:]


PLAIN = wav(integers(2), 16)
OGG, MP3, FLAC = encoded("OGG"), encoded("MP3"), encoded("FLAC", seconds=2, rate=8000, channels=1)
OGG_HEAD, OGG_REST = OGG[:58], OGG[58:]
COVER_HEAD, COVER_END = page(2, 0, b"\x80theora" + bytes(35)), page(4, 1, bytes(300), number=1)
ID3 = b"ID3\x03\0\0\0\x04\0\0" + b"\xff\xfb" * 2**15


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
    "samples first": PLAIN[:12] + PLAIN[36:] + PLAIN[12:36],
    "tag before": ID3 + PLAIN,
    "size never filled in": PLAIN[:4] + b"\x24\0\0\0" + PLAIN[8:40] + bytes(4) + PLAIN[44:],
    "size overstated": PLAIN[:40] + struct.pack("<I", 9000) + PLAIN[44:],
    "FLAC in Ogg": page(6, 400, b"\x7fFLAC\1\0\0\1" + encoded("FLAC", None, 400 / 44100, 44100, 1, 4410 / np.pi)),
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


def test_an_mp3_is_passed_on_without_its_cover(tmp_path):
    assert read(tmp_path, ID3 + MP3 + b"APETAGEX" + bytes(9000), "song.ogg") == (".mp3", MP3)


def test_float_samples_are_rounded_and_clipped_and_wide_ones_are_cut(tmp_path):
    floats = wav(np.array([0.5, 1.5, -2, np.nan, 2.6 / 32768], "<f4").tobytes(), 32, codec=3)
    assert struct.unpack("<5h", read(tmp_path, floats)[1][44:]) == (16384, 32767, -32768, 0, 3)
    assert struct.unpack("<2h", read(tmp_path, wav(b"\xff\x01\x02\xff\xff\xff", 24))[1][44:]) == (0x201, -1)


TWO_SECONDS = {
    "flac": encoded("FLAC"),
    "flac of no stated length": FLAC[:21] + bytes([FLAC[21] & 0xF0]) + bytes(4) + FLAC[26:],
    "opus": encoded("OGG", "OPUS"),
    "adpcm": encoded("WAV", "MS_ADPCM"),
    "ima adpcm": encoded("WAV", "IMA_ADPCM"),
    "aiff": encoded("AIFF"),
    "mp3": ID3 + MP3,
    "mp3s joined": encoded("MP3", seconds=0.95) + ID3 + encoded("MP3", seconds=0.95),
    "vorbis": OGG,
    "cover first": COVER_HEAD + OGG_HEAD + COVER_END + OGG_REST,
    "cover last": OGG_HEAD + COVER_HEAD + COVER_END + OGG_REST,
    "chained": encoded("OGG", seconds=1, rate=22050, channels=1) + encoded("OGG", "OPUS", seconds=1),
    "surround": encoded("OGG", channels=6),
}
LISTENER = """extends Node
func _ready() -> void:
	var found := {}
	for path: String in %s:
		var stream: AudioStream = load("res://" + path)
		var playback := stream.instantiate_playback()
		playback.start()
		var rate := int(AudioServer.get_mix_rate())
		var frames := playback.mix_audio(1.0, rate * 2)
		var waves := 0
		var peak := 0.0
		for at: int in range(rate * 5 / 4, rate * 7 / 4):
			waves += int(frames[at].y > 0.0 and frames[at - 1].y <= 0.0)
			peak = maxf(peak, frames[at].y)
		found[path.get_basename()] = [stream.get_length(), waves * 2, peak]
	print("REPORT ", JSON.stringify(found))
	get_tree().quit()
"""


def test_the_engine_plays_every_format_whole_and_in_tune(tmp_path):
    sounds = {}
    for name, data in TWO_SECONDS.items():
        suffix, packed = read(tmp_path, data)
        sounds[name + suffix] = packed
        assert check_audio("sound.wav", Files(tmp_path)) is None, name
        assert read(tmp_path, data)[1] == packed, f"{name} gives other bytes the second time"
        assert len(packed) < max(len(data) * 2, 40_000), name
    scene = Scene()
    scene.node("Main", "Node", None, {"script": scene.load("listener.gd")})
    project = {
        "project.godot": b'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n',
        "main.tscn": scene.encode(),
        "listener.gd": (LISTENER % json.dumps(list(sounds))).encode(),
    }
    (tmp_path / "game.pck").write_bytes(write_pack(project | sounds))
    heard = reports(run_pack(tmp_path / "game.pck"))[0]
    assert heard == dict.fromkeys(TWO_SECONDS, pytest.approx([2, 440, 0.5], rel=0.01, abs=0.08))


DOUBTFUL = {
    "holds 32% of the sound": PLAIN[:300],
    "% of the sound that its header promises": MP3[: len(MP3) // 2],
    "is cut short, and what is there": encoded("OGG", seconds=4)[:-5],
    "after the end of its sound": PLAIN + integers(2) * 9,
    "several sound tracks": OGG_HEAD + page(2, 0, b"OpusHead" + bytes(11)) + OGG_REST,
}


@pytest.mark.parametrize(("words", "data"), DOUBTFUL.items(), ids=DOUBTFUL)
def test_sound_that_is_missing_or_left_out_is_warned_of(tmp_path, words, data):
    write_game(tmp_path, small_graph() | {"sounds": {"jump": "jump.snd"}}, {"jump.snd": data})
    (found,) = validate(Files(tmp_path)).diagnostics
    assert (found.code, found.path) == ("W_ASSET", "sounds.jump")
    assert words in found.message


def test_a_long_sound_in_a_small_file_is_refused_before_it_fills_memory(tmp_path, monkeypatch):
    monkeypatch.setattr("gamekiln.assets.audio.library.MOST_SAMPLES", 50_000)
    with pytest.raises(GamekilnError, match="too long to convert"):
        read(tmp_path, TWO_SECONDS["flac"])


def test_a_script_that_reads_an_mp3_itself_still_finds_the_file():
    script = b'var song := AudioStreamMP3.load_from_file("res://assets/a.mp3")'
    assert read_pack(write_pack({"components/a.gd": script, "assets/a.mp3": MP3}))["assets/a.mp3"] == MP3
    assert "assets/a.mp3" not in read_pack(write_pack({"assets/a.mp3": MP3}))


def test_the_library_is_loaded_only_to_read_a_file(tmp_path):
    write_game(tmp_path, small_graph() | {"sounds": {"jump": "jump.mp3"}}, {"jump.mp3": MP3})
    script = "import sys, pathlib; from gamekiln.tasks.session import Session\n"
    script += "assert Session(pathlib.Path()).run(['godot']).ok; print('soundfile' in sys.modules)"
    runs = [subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).split()[-1] for _ in range(2)]
    assert runs == [b"True", b"False"]
    assert b"assets/sounds/jump.mp3" in (tmp_path / "build/godot/main.tscn").read_bytes()


REFUSED = {
    "is empty": b"",
    "is not a sound that can be read": b"<html>404</html>",
    "is an MP4 or M4A file": b"\0\0\0\x1cftypM4A " + bytes(50),
    "is a Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\n",
    "compressed in a way": wav(bytes(64), 16, codec=0x161),
    "holds no sound": wav(b"", 16),
    "no sound": COVER_HEAD + COVER_END,
    "sample rate of 500": wav(integers(2), 16, rate=500),
    "is damaged": wav(integers(2), 16, channels=0),
    "cut short": FLAC[: len(FLAC) // 2],
    "is damaged near byte": OGG[:-5] + b"wrong",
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
        data = bytearray(dice.choice([*SAME_TONE.values(), OGG, MP3, FLAC]))
        for _ in range(3):
            data[dice.randrange(64)] = dice.choice((0, 255, dice.randrange(256)))
        with contextlib.suppress(GamekilnError):
            suffix, plain = read(tmp_path, data[: dice.choice((None, dice.randrange(90)))])
            assert plain.startswith({".wav": b"RIFF", ".ogg": b"OggS", ".mp3": b"\xff"}[suffix])
