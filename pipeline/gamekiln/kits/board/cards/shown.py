"""The sounds of a deckbuilder's screens. A graph replaces any of them under `sounds`."""

# fmt: off
SOUNDS: dict[str, dict[str, float | str]] = {
    "card_draw": {"wave": "noise", "frequency": 1800, "slide": 12, "attack": 0.012, "sustain": 0.01, "decay": 0.05,
                  "highpass": 1500, "volume": 0.2},
    "card_play": {"wave": "noise", "frequency": 700, "slide": 10, "attack": 0.025, "sustain": 0.02, "decay": 0.1,
                  "highpass": 600, "lowpass": 7000, "volume": 0.3},
    "shuffle": {"wave": "noise", "frequency": 1400, "vibrato_depth": 12, "vibrato_speed": 28, "sustain": 0.22,
                "decay": 0.08, "highpass": 1200, "volume": 0.2},
    "hit": {"wave": "triangle", "frequency": 240, "slide": -14, "noise": 0.55, "sustain": 0.035, "punch": 0.9,
            "decay": 0.13, "lowpass": 3800, "volume": 0.6},
    "guard": {"wave": "triangle", "frequency": 294, "arpeggio": 7, "arpeggio_time": 0.04, "noise": 0.08, "punch": 0.6,
              "decay": 0.16, "volume": 0.42},
    "clang": {"frequency": 1050, "slide": -1, "duty": 0.15, "noise": 0.2, "vibrato_depth": 1, "vibrato_speed": 55,
              "sustain": 0.015, "punch": 0.9, "decay": 0.2, "volume": 0.26},
    "heal": {"wave": "sine", "frequency": 523, "arpeggio": 4, "arpeggio_time": 0.07, "arpeggio_steps": 3,
             "sustain": 0.2, "decay": 0.2, "volume": 0.35},
    "buff": {"wave": "triangle", "frequency": 330, "slide": 5, "vibrato_depth": 0.6, "vibrato_speed": 22,
             "sustain": 0.1, "decay": 0.14, "volume": 0.38},
    "debuff": {"wave": "saw", "frequency": 370, "slide": -4, "vibrato_depth": 1.5, "vibrato_speed": 18, "sustain": 0.1,
               "decay": 0.15, "lowpass": 1800, "volume": 0.3},
    "potion": {"wave": "sine", "frequency": 300, "slide": 4, "vibrato_depth": 6, "vibrato_speed": 16, "sustain": 0.14,
               "decay": 0.08, "volume": 0.38},
    "turn": {"wave": "triangle", "frequency": 392, "arpeggio": 5, "arpeggio_time": 0.09, "sustain": 0.13,
             "decay": 0.22, "volume": 0.34},
    "step": {"wave": "triangle", "frequency": 170, "slide": -6, "noise": 0.3, "vibrato_depth": 5, "vibrato_speed": 11,
             "sustain": 0.12, "decay": 0.08, "lowpass": 1400, "volume": 0.4},
    "tick": {"wave": "triangle", "frequency": 1200, "sustain": 0.008, "decay": 0.025, "volume": 0.16},
    "refuse": {"frequency": 150, "arpeggio": -3, "arpeggio_time": 0.07, "sustain": 0.11, "decay": 0.05,
               "lowpass": 1500, "volume": 0.25},
}
# fmt: on
