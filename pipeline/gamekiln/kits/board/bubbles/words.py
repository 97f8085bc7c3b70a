"""What a bubble shooter shows beside the core's words, and what it plays beside the core's sounds."""

from gamekiln.graph.model import Sound
from gamekiln.graph.words import translations

_KEYS = ("aim", "action_swap", "to_clear", "to_free", "shots", "cleared", "praise_1", "praise_2", "praise_3")
_ROWS = {
    "en": ("aim", "swap", "To clear", "To free", "Shots", "Cleared!", "Nice!", "Great!", "Amazing!"),
    "de": ("zielen", "tauschen", "Übrig", "Zu befreien", "Schüsse", "Geschafft!", "Gut!", "Klasse!", "Wahnsinn!"),
    "es": ("apuntar", "cambiar", "Quedan", "Por liberar", "Tiros", "¡Superado!", "¡Bien!", "¡Genial!", "¡Increíble!"),
    "fr": ("viser", "échanger", "Reste", "À libérer", "Tirs", "Réussi !", "Bien !", "Super !", "Génial !"),
    "it": ("mira", "scambia", "Restano", "Da liberare", "Tiri", "Fatto!", "Bene!", "Ottimo!", "Fantastico!"),
    "ja": ("ねらう", "いれかえ", "のこり", "たすける", "たま", "クリア!", "いいね!", "すごい!", "さいこう!"),
    "pt": ("mirar", "trocar", "Faltam", "A libertar", "Tiros", "Limpo!", "Boa!", "Ótimo!", "Incrível!"),
    "ru": ("прицел", "обмен", "Осталось", "Спасти", "Выстрелы", "Готово!", "Хорошо!", "Отлично!", "Супер!"),
}
WORDS = translations(_KEYS, _ROWS)

_SYNTHESIZED: dict[str, dict[str, float | str]] = {
    "launch": {"wave": "sine", "frequency": 260, "slide": 14, "noise": 0.06, "sustain": 0.03, "decay": 0.1},
    "bounce": {"wave": "triangle", "frequency": 620, "slide": -4, "sustain": 0.01, "decay": 0.06, "volume": 0.35},
    "stick": {"wave": "sine", "frequency": 330, "slide": -14, "sustain": 0.015, "decay": 0.07, "punch": 0.5},
    "pop": {"wave": "sine", "frequency": 520, "slide": 22, "sustain": 0.012, "decay": 0.06, "punch": 0.8},
    "plink": {"wave": "triangle", "frequency": 880, "sustain": 0.01, "decay": 0.16, "punch": 0.5, "volume": 0.3},
    "swap": {"wave": "triangle", "frequency": 440, "arpeggio": 7, "arpeggio_time": 0.04, "decay": 0.06, "volume": 0.3},
    "thud": {
        "wave": "triangle",
        "frequency": 95,
        "slide": -3,
        "noise": 0.4,
        "punch": 0.9,
        "decay": 0.3,
        "lowpass": 900,
    },
}
SOUNDS = {name: Sound(parameters=dict(sorted(values.items()))) for name, values in _SYNTHESIZED.items()}
