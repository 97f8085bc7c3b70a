"""The words that the action kit shows."""

from gamekiln.kits.realtime import COMBAT_WORDS

_AIM = {
    "en": "aim",
    "de": "zielen",
    "es": "apuntar",
    "fr": "viser",
    "it": "mira",
    "pt": "mirar",
    "ru": "прицел",
    "ja": "ねらう",
}
WORDS = {language: {**COMBAT_WORDS[language], "aim": aim} for language, aim in _AIM.items()}
