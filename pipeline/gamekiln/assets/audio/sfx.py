"""Sound effects: the user's file, or a synthesizer like sfxr (one oscillator, a pitch curve, filters, an envelope)."""

from collections.abc import Mapping

import numpy as np

from gamekiln.assets.audio.parameters import PRESETS, RANGES, WAVES
from gamekiln.assets.audio.pcm import Samples, encode_wav, white_noise
from gamekiln.assets.audio.user_files import audio_asset
from gamekiln.graph.model import Sound
from gamekiln.system.files import Files, Outputs

RATE = 22050
OVERSAMPLING = 4
"""Square and saw waves are made at a higher rate and filtered down, or their overtones fold back as a whine."""
NOISE_STEPS_PER_CYCLE = 16


def sound_files(name: str, sound: Sound, files: Files) -> Outputs:
    if sound.file is not None:
        return audio_asset(f"sounds/{name}", sound.file, files, f"sounds.{name}")
    preset = PRESETS[sound.preset] if sound.preset else {}
    return {f"sounds/{name}.wav": encode_wav(synthesize(preset | sound.parameters), RATE)}


def synthesize(parameters: Mapping[str, float | str]) -> Samples:
    """The sound at RATE. Parameters that are left out take their defaults."""
    value = {name: float(parameters.get(name, limits.default)) for name, limits in RANGES.items()}
    count = round((value["attack"] + value["sustain"] + value["decay"]) * RATE)
    time = np.arange(count * OVERSAMPLING) / (RATE * OVERSAMPLING)
    cycles = np.cumsum(_pitch(time, value)) / (RATE * OVERSAMPLING)
    tone = oscillate(str(parameters.get("wave", WAVES[0])), cycles, value["duty"])
    if value["noise"]:
        tone = tone * (1 - value["noise"]) + oscillate("noise", cycles) * value["noise"]
    sound = _filter(tone, count, value["lowpass"], value["highpass"]) * _envelope(time[::OVERSAMPLING], value)
    return sound * (value["volume"] / max(float(np.abs(sound).max()), 1e-6))


def oscillate(wave: str, cycles: Samples, duty: float = 0.5) -> Samples:
    """The wave's height after each number of cycles."""
    phase = cycles % 1
    heights: Samples
    match wave:
        case "square":
            heights = np.where(phase < duty, 2 - 2 * duty, -2 * duty)
        case "saw":
            heights = 2 * phase - 1
        case "triangle":
            heights = 4 * np.abs(phase - 0.5) - 1
        case "sine":
            heights = np.sin(2 * np.pi * phase)
        case _:
            steps = (cycles * NOISE_STEPS_PER_CYCLE).astype(np.intp)
            heights = white_noise(int(steps[-1]) + 1)[steps]
    return heights


def _pitch(time: Samples, value: Mapping[str, float]) -> Samples:
    jumps = np.minimum(time // value["arpeggio_time"], round(value["arpeggio_steps"]))
    semitones = jumps * value["arpeggio"] + value["vibrato_depth"] * np.sin(2 * np.pi * value["vibrato_speed"] * time)
    hertz: Samples = value["frequency"] * np.exp2(value["slide"] * time + semitones / 12)
    return hertz.clip(20, RATE * 0.45)


def _filter(tone: Samples, count: int, lowpass: float, highpass: float) -> Samples:
    """Filters, and drops to RATE by leaving out the pitches that it cannot hold."""
    padded = 1 << count.bit_length()
    spectrum = np.fft.rfft(tone, padded * OVERSAMPLING)[: padded // 2 + 1]
    hertz = np.fft.rfftfreq(padded, 1 / RATE)
    gain = hertz / np.hypot(hertz, highpass) / np.sqrt(1 + (hertz / lowpass) ** 4)
    return np.fft.irfft(spectrum * gain, padded)[:count]


def _envelope(time: Samples, value: Mapping[str, float]) -> Samples:
    attack = np.minimum(time / max(value["attack"], 0.001), 1)
    punch = 1 + value["punch"] * np.clip(1 - (time - value["attack"]) / max(value["sustain"], 0.001), 0, 1)
    decay = np.clip((time[-1] - time) / value["decay"], 0, 1)
    envelope: Samples = attack * punch * decay**2
    return envelope
