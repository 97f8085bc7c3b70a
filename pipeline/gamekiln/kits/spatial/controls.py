"""The buttons that a 3D game has unless its graph says otherwise, and the words that name them."""

from gamekiln.graph.model import Action
from gamekiln.graph.words import translations
from gamekiln.kits.realtime import COMBAT_WORDS

ACTIONS = (
    Action(name="jump", keys=("Space", "Z"), pad=("A",)),
    Action(name="interact", keys=("F", "Enter"), pad=("Y",)),
    # A gamepad has its right stick for these, and a touch screen a drag.
    Action(name="look_left", keys=("Q",), touch=False),
    Action(name="look_right", keys=("E",), touch=False),
    Action(name="look_up", keys=("PageUp",), touch=False),
    Action(name="look_down", keys=("PageDown",), touch=False),
)

_LOOKING = translations(
    ("look", "action_look_left", "action_look_right", "action_look_up", "action_look_down"),
    {
        "en": ("look", "look left", "look right", "look up", "look down"),
        "de": ("umsehen", "Blick links", "Blick rechts", "Blick hoch", "Blick runter"),
        "es": ("mirar", "mirar a la izquierda", "mirar a la derecha", "mirar arriba", "mirar abajo"),
        "fr": ("regarder", "vue à gauche", "vue à droite", "vue en haut", "vue en bas"),
        "it": ("guarda", "guarda a sinistra", "guarda a destra", "guarda su", "guarda giù"),
        "ja": ("見まわす", "左を見る", "右を見る", "上を見る", "下を見る"),
        "pt": ("olhar", "olhar à esquerda", "olhar à direita", "olhar para cima", "olhar para baixo"),
        "ru": ("обзор", "взгляд влево", "взгляд вправо", "взгляд вверх", "взгляд вниз"),
    },
)
WORDS = {language: {**words, **COMBAT_WORDS[language]} for language, words in _LOOKING.items()}
