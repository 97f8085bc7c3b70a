"""What the board kit shows beside the core's words."""

from gamekiln.graph.words import translations

_KEYS = ("moves", "action_undo", "failed", "swipe")
_ROWS = {
    "en": ("Moves", "undo", "Oh no! Take it back.", "Swipe to move"),
    "de": ("Züge", "zurück", "Oh nein! Nimm es zurück.", "Zum Bewegen wischen"),
    "es": ("Pasos", "deshacer", "¡Oh, no! Deshazlo.", "Desliza para moverte"),
    "fr": ("Coups", "annuler", "Oh non ! Reviens en arrière.", "Balaie pour bouger"),
    "it": ("Mosse", "annulla", "Oh no! Torna indietro.", "Scorri per muoverti"),
    "ja": ("手数", "もどす", "しまった! 一手もどそう。", "スワイプでうごく"),
    "pt": ("Jogadas", "desfazer", "Ah, não! Volte atrás.", "Deslize para mover"),
    "ru": ("Ходы", "отмена", "О нет! Отмените ход.", "Проведите пальцем, чтобы идти"),
}

WORDS = translations(_KEYS, _ROWS)
