"""What the board kit shows beside the core's words."""

_KEYS = ("moves", "action_undo", "failed")
_ROWS = {
    "en": ("Moves", "undo", "Oh no! Take it back."),
    "de": ("Züge", "zurück", "Oh nein! Nimm es zurück."),
    "es": ("Pasos", "deshacer", "¡Oh, no! Deshazlo."),
    "fr": ("Coups", "annuler", "Oh non ! Reviens en arrière."),
    "it": ("Mosse", "annulla", "Oh no! Torna indietro."),
    "ja": ("手数", "もどす", "しまった! 一手もどそう。"),
    "pt": ("Jogadas", "desfazer", "Ah, não! Volte atrás."),
    "ru": ("Ходы", "отмена", "О нет! Отмените ход."),
}

WORDS = {language: dict(zip(_KEYS, row, strict=True)) for language, row in _ROWS.items()}
