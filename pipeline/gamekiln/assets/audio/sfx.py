"""The `sfx` stage: one sound effect, synthesized or read from the user's file."""

from gamekiln.assets.audio.parameters import PRESETS
from gamekiln.assets.audio.pcm import encode_wav
from gamekiln.assets.audio.synth import RATE, synthesize
from gamekiln.assets.audio.user_files import audio_asset
from gamekiln.graph.model import Sound
from gamekiln.system.files import Files, Outputs


def sound_files(name: str, sound: Sound, files: Files) -> Outputs:
    if sound.file is not None:
        return audio_asset(f"sounds/{name}", sound.file, files, f"sounds.{name}")
    preset = PRESETS[sound.preset] if sound.preset else {}
    return {f"sounds/{name}.wav": encode_wav(synthesize(preset | sound.parameters), RATE)}
