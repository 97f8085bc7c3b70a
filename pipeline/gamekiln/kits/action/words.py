"""The words that only the action kit shows: hints of the controls, and what floats over things."""

from gamekiln.graph.words import translations

_KEYS = ("shoot", "aim", "checkpoint", "blocked", "attack")
_TEXTS = {
    "en": ("shoot", "aim", "Checkpoint", "Clink", "attack"),
    "de": ("schießen", "zielen", "Kontrollpunkt", "Klirr", "angreifen"),
    "es": ("disparar", "apuntar", "Punto de control", "Clinc", "atacar"),
    "fr": ("tirer", "viser", "Point de passage", "Cling", "attaquer"),
    "it": ("spara", "mira", "Checkpoint", "Tin", "attacca"),
    "pt": ("atirar", "mirar", "Checkpoint", "Tlim", "atacar"),
    "ru": ("огонь", "прицел", "Контрольная точка", "Дзынь", "удар"),
    "ja": ("ショット", "ねらう", "チェックポイント", "カキン", "こうげき"),
}
WORDS = translations(_KEYS, _TEXTS)
