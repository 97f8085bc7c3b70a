"""The synthesizer's parameters and the nine named sounds. Validation reads this, so it imports nothing heavy."""

from typing import NamedTuple


class Range(NamedTuple):
    default: float
    low: float
    high: float
    help: str


WAVES = ("square", "saw", "triangle", "sine", "noise")
"""The values of `wave`, the one parameter that is not a number. The first is the default."""

RANGES = {
    "frequency": Range(440, 20, 8000, "Pitch at the start, in Hz."),
    "slide": Range(0, -40, 40, "How fast the pitch rises or falls, in octaves a second."),
    "vibrato_depth": Range(0, 0, 12, "How far the pitch wobbles, in semitones."),
    "vibrato_speed": Range(8, 0, 60, "Wobbles a second."),
    "arpeggio": Range(0, -24, 24, "Size of each jump in pitch, in semitones."),
    "arpeggio_time": Range(0.06, 0.01, 2, "Seconds between the jumps."),
    "arpeggio_steps": Range(1, 1, 16, "How many jumps there are."),
    "duty": Range(0.5, 0.05, 0.95, "Share of a square wave that is high. Far from 0.5 sounds thin."),
    "noise": Range(0, 0, 1, "Share of noise mixed into the wave."),
    "attack": Range(0.003, 0, 2, "Seconds to reach full volume."),
    "sustain": Range(0.05, 0, 4, "Seconds at full volume."),
    "punch": Range(0, 0, 1, "Extra loudness at the start of the sustain."),
    "decay": Range(0.12, 0.005, 4, "Seconds to fade out."),
    "lowpass": Range(9000, 100, 20000, "Pitches above this many Hz are softened."),
    "highpass": Range(20, 20, 8000, "Pitches below this many Hz are softened."),
    "volume": Range(0.5, 0, 1, "Peak level."),
}

# fmt: off
PRESETS: dict[str, dict[str, float | str]] = {
    "jump": {"frequency": 270, "slide": 7, "duty": 0.3, "sustain": 0.05, "decay": 0.13, "lowpass": 4500, "volume": 0.3},
    "land": {"wave": "triangle", "frequency": 150, "slide": -12, "noise": 0.35, "sustain": 0.015, "decay": 0.08,
             "lowpass": 1200, "volume": 0.4},
    "hurt": {"wave": "saw", "frequency": 420, "slide": -8, "noise": 0.3, "vibrato_depth": 2, "vibrato_speed": 35,
             "punch": 0.5, "decay": 0.18, "lowpass": 5000},
    "shoot": {"frequency": 1250, "slide": -16, "duty": 0.25, "noise": 0.1, "sustain": 0.02, "decay": 0.11,
              "lowpass": 6000, "volume": 0.25},
    "coin": {"frequency": 988, "arpeggio": 5, "arpeggio_time": 0.055, "sustain": 0.07, "punch": 0.4, "decay": 0.24,
             "lowpass": 7000, "volume": 0.3},
    "explosion": {"wave": "noise", "frequency": 320, "slide": -5, "sustain": 0.07, "punch": 0.8, "decay": 0.42,
                  "lowpass": 3200, "volume": 0.6},
    "powerup": {"frequency": 392, "arpeggio": 4, "arpeggio_time": 0.055, "arpeggio_steps": 6, "duty": 0.25,
                "vibrato_depth": 0.3, "vibrato_speed": 14, "sustain": 0.33, "decay": 0.25, "lowpass": 6000,
                "volume": 0.32},
    "dash": {"wave": "noise", "frequency": 500, "slide": 9, "attack": 0.03, "sustain": 0.03, "decay": 0.13,
             "highpass": 700, "lowpass": 6000, "volume": 0.35},
    "blip": {"frequency": 784, "sustain": 0.025, "decay": 0.04, "lowpass": 5000, "volume": 0.22},
}
# fmt: on
