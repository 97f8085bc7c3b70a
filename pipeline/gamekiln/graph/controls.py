"""The names of keys and pad buttons, and the actions that every game has."""

from string import ascii_uppercase, digits

from gamekiln.graph.model import Action

DIRECTIONS = ("left", "right", "up", "down")
BUTTONS = ("jump", "dash", "fire", "interact")
SYSTEM = ("restart", "pause", "mute")
"""These act on the game from outside, and are no part of a tick's input."""
POINTER = "pointer"
"""Stands for the pointer in a list of the actions that something reads."""

_SIGNS = {
    ",": "Comma",
    ".": "Period",
    "/": "Slash",
    ";": "Semicolon",
    "'": "Apostrophe",
    "[": "BracketLeft",
    "]": "BracketRight",
    "\\": "BackSlash",
    "-": "Minus",
    "=": "Equal",
    "`": "QuoteLeft",
}
_ARROWS = ("Left", "Right", "Up", "Down")
_NAMED = ("Space", "Enter", "Tab", "Backspace", "Escape", "Shift", "Ctrl", "Alt", "Insert", "Delete", "Home", "End")
_KEYS = (
    *ascii_uppercase,
    *digits,
    *_ARROWS,
    *_NAMED,
    *_SIGNS.values(),
    *("PageUp", "PageDown", "MouseLeft", "MouseRight", "MouseMiddle"),
    *(f"F{number}" for number in range(1, 13)),
    *(f"Kp {each}" for each in (*digits, "Enter", "Add", "Subtract")),
)
KEYS = (
    {name: name for name in _KEYS}
    | _SIGNS
    | {"Esc": "Escape", "Return": "Enter", "Control": "Ctrl", "Spacebar": "Space", "Del": "Delete"}
    | {"Click": "MouseLeft", "LeftClick": "MouseLeft", "RightClick": "MouseRight", "MiddleClick": "MouseMiddle"}
    | {spelling: name for name in _ARROWS for spelling in (f"Arrow{name}", f"{name}Arrow")}
    | {f"Numpad{each}": f"Kp {each}" for each in digits}
)
"""The name that runtime/bindings.gd knows, by each way of writing it."""
PAD = (
    {name: name for name in ("A", "B", "X", "Y", "LB", "RB", "LT", "RT", "LS", "RS", "Back", "Start", *_ARROWS)}
    | {"Cross": "A", "Circle": "B", "Square": "X", "Triangle": "Y", "Select": "Back"}
    | {"L1": "LB", "R1": "RB", "L2": "LT", "R2": "RT", "L3": "LS", "R3": "RS"}
    | {f"Dpad{name}": name for name in _ARROWS}
)

BUILT_IN = (
    Action(name="left", keys=("A", "Left"), keys2=("Left",), pad=("Left",)),
    Action(name="right", keys=("D", "Right"), keys2=("Right",), pad=("Right",)),
    Action(name="up", keys=("W", "Up"), keys2=("Up",), pad=("Up",)),
    Action(name="down", keys=("S", "Down"), keys2=("Down",), pad=("Down",)),
    Action(name="jump", keys=("Space", "Z", "W"), keys2=("Up", "Slash"), pad=("A",)),
    Action(name="dash", keys=("Shift", "C"), keys2=("Comma",), pad=("B", "LB", "LT")),
    Action(name="fire", keys=("X", "J", "MouseLeft"), keys2=("Period",), pad=("X", "RT", "RB")),
    Action(name="interact", keys=("E",), keys2=("Enter",), pad=("Y",)),
    Action(name="restart", keys=("R",)),
    Action(name="pause", keys=("Escape", "P"), pad=("Start",)),
    Action(name="mute", keys=("M",)),
)
"""With two players, the first gives up the keys that are the second's."""
BUILT_IN_NAMES = (*DIRECTIONS, *BUTTONS, *SYSTEM)
