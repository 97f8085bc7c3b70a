"""The `sfx` stage: one sound effect, synthesized or read from the user's file."""

from gamekiln.audio.parameters import PRESETS
from gamekiln.audio.pcm import encode_wav
from gamekiln.audio.synth import RATE, synthesize
from gamekiln.audio.user_files import audio_asset
from gamekiln.files import Files, Outputs
from gamekiln.graph.model import Sound


def sound_files(name: str, sound: Sound, files: Files) -> Outputs:
    if sound.file is not None:
        return audio_asset(f"sounds/{name}", sound.file, files, f"sounds.{name}")
    preset = PRESETS[sound.preset] if sound.preset else {}
    return {f"sounds/{name}.wav": encode_wav(synthesize(preset | sound.parameters), RATE)}
