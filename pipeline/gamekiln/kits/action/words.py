"""The words that only the action kit shows: hints of the controls, and what floats over things."""

from gamekiln.graph.words import translations

_KEYS = ("shoot", "aim", "checkpoint", "blocked")
_TEXTS = {
    "en": ("shoot", "aim", "Checkpoint", "Clink"),
    "de": ("schießen", "zielen", "Kontrollpunkt", "Klirr"),
    "es": ("disparar", "apuntar", "Punto de control", "Clinc"),
    "fr": ("tirer", "viser", "Point de passage", "Cling"),
    "it": ("spara", "mira", "Checkpoint", "Tin"),
    "pt": ("atirar", "mirar", "Checkpoint", "Tlim"),
    "ru": ("огонь", "прицел", "Контрольная точка", "Дзынь"),
    "ja": ("ショット", "ねらう", "チェックポイント", "カキン"),
}
WORDS = translations(_KEYS, _TEXTS)
