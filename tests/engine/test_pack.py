import base64
import io
import json
import wave
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gamekiln.engine.addon import CLASS_CACHE
from gamekiln.engine.pack import read_pack, with_extras, write_pack
from gamekiln.engine.scene import Scene
from gamekiln.engine.text import comment, script_string
from gamekiln.system.errors import GamekilnError
from tests.support.packs import reports, run_pack

TONE = Path(__file__).with_name("tone.ogg")
TEXTS = [
    '50% "Off" </script> a/b',
    "back\\slash \\u0041 \\",
    "two\nlines\r\n\tand a tab",
    '"]\n[node name="Intruder" type="Node" parent="."]\n',
    '"); print("intruder") #',
    "é 日本 🦊 👩‍🚀",
    "\x01\x1b\x7f\x85\u2028\u2029\u202e\u200f\u2066 and\ufeffmore",
    "; not a comment = {x} %s $Node",
    "",
]
READER = """extends Node
@export var texts := []
const LITERALS := [%s]
# %s
func _ready() -> void:
	var found := {"scene": texts.map(_codes), "script": LITERALS.map(_codes), "nodes": get_child_count()}
	found.subclass = Late.new().answer
	for name: String in ["rgba.png", "indexed.png", "grey.png"]:
		found[name] = Marshalls.raw_to_base64(load("res://" + name).get_image().get_data())
	for name: String in ["short.wav", "long.wav", "stereo8.wav", "tone.ogg"]:
		var loader: Variant = AudioStreamOggVorbis if name.ends_with("ogg") else AudioStreamWAV
		var ours: AudioStream = load("res://" + name)
		var theirs: AudioStream = loader.load_from_buffer(FileAccess.get_file_as_bytes("res://" + name + ".raw"))
		found[name] = [_sound(ours), _sound(theirs)]
	print("REPORT ", JSON.stringify(found))
	get_tree().quit()
func _codes(text: String) -> String:
	return text.to_utf8_buffer().hex_encode()
func _sound(stream: AudioStream) -> Array:
	var playback := stream.instantiate_playback()
	playback.start()
	var frames := playback.mix_audio(1.0, int(stream.get_length() * AudioServer.get_mix_rate() * 0.9))
	return [stream.get_length(), frames.size(), hash(frames), frames[200].length() > 0.0]
"""


def wav(frames, width=2, channels=1):
    levels = np.sin(np.arange(frames * channels) * 0.05) * 100
    stream = io.BytesIO()
    with wave.open(stream, "wb") as sound:
        sound.setparams((channels, width, 22050, frames, "NONE", ""))
        sound.writeframes(((levels * 200).astype("<i2") if width == 2 else (levels + 128).astype("u1")).tobytes())
    return stream.getvalue()


def png(image):
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


RGBA = Image.fromarray(np.random.default_rng(1).integers(0, 256, (5, 7, 4), dtype=np.uint8))
IMAGES = {"rgba.png": RGBA, "indexed.png": RGBA.convert("RGB").quantize(8), "grey.png": RGBA.convert("L")}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    """What the real engine reads out of one pack."""
    sounds = {"short.wav": wav(2001), "long.wav": wav(200_000), "stereo8.wav": wav(3000, 1, 2)}
    sounds["tone.ogg"] = TONE.read_bytes()
    scene = Scene()
    scene.node("Main", "Node", None, {"script": scene.load("reader.gd"), "texts": TEXTS})
    project = {
        "project.godot": b'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n',
        "main.tscn": scene.encode(),
        "reader.gd": (READER % (", ".join(map(script_string, TEXTS)), comment("".join(TEXTS)))).encode(),
        "early.gd": b"## About.\nextends RefCounted\nclass_name Early\nvar answer := 42\n",
        **{name: png(image) for name, image in IMAGES.items()},
        **sounds,
        **{f"{name}.raw": data for name, data in sounds.items()},
    }
    pack = tmp_path_factory.mktemp("pack") / "game.pck"
    pack.write_bytes(with_extras(write_pack(project), (), {"late.gd": b"class_name Late extends Early\n"}))
    return reports(run_pack(pack))[0]


@pytest.mark.parametrize("place", ["scene", "script"])
def test_text_stays_text(found, place):
    assert [bytes.fromhex(text).decode() for text in found[place]] == TEXTS
    assert found["nodes"] == 0


@pytest.mark.parametrize("name", IMAGES)
def test_images_load_pixel_for_pixel(found, name):
    assert base64.b64decode(found[name]) == IMAGES[name].convert("RGBA").tobytes()


@pytest.mark.parametrize("name", ["short.wav", "long.wav", "stereo8.wav", "tone.ogg"])
def test_sounds_play_as_they_do_through_the_engines_own_importer(found, name):
    ours, theirs = found[name]
    assert ours == theirs
    assert ours[-1], "the sound is silent"


def test_class_names_resolve_also_in_files_added_later(found):
    assert found["subclass"] == 42


def test_a_pack_reads_back_and_does_not_depend_on_order():
    files = {"b/é.txt": b"12345", "a": b"", "c.json": json.dumps([1]).encode()}
    pack = write_pack(files)
    assert pack == write_pack(dict(reversed(files.items())))
    assert read_pack(pack) == files | {CLASS_CACHE: b"list=[]\n"}


@pytest.mark.parametrize("name", ["a.png", "a.wav", "a.ogg"])
@pytest.mark.parametrize("data", [b"", b"not what it says", b"\x89PNG\r\n", wav(10)[:30], b"OggS" + bytes(9)])
def test_a_damaged_asset_is_a_plain_error(name, data):
    with pytest.raises(GamekilnError, match=f"{name} cannot be imported"):
        write_pack({name: data})


def test_a_damaged_pack_is_a_plain_error():
    with pytest.raises(GamekilnError, match="damaged"):
        read_pack(write_pack({"a": b"1"})[:-9])
