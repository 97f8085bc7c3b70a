"""Checks on what a script passes to the vocabulary, made at the call so that the error has the script's line."""

import math
import numbers
import operator
import sys
from collections.abc import Collection
from types import FrameType
from typing import Any

from gamekiln.system.errors import GamekilnError

Origin = tuple[str, int]
"""A script's file and line."""

_OURS = ("gamekiln.", "dataclasses")


def caller() -> Origin:
    """Where the script called the vocabulary."""
    frame: FrameType = sys._getframe(1)
    while frame.f_back and (
        frame.f_globals.get("__name__", "").startswith(_OURS) or frame.f_code.co_filename == "<string>"
    ):
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


def shown(value: object) -> str:
    """A value as a message shows it."""
    plain = value is None or isinstance(value, str | int | float | tuple | list)
    text = repr(value) if plain else f"a {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."


def whole(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise GamekilnError(f"{name} must be a whole number, not {shown(value)}", "divide with //, or use round()")
    return int(_within(name, operator.index(value), low, high))


def number(name: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise GamekilnError(f"{name} must be a number, not {shown(value)}", f"use one from {low:g} to {high:g}")
    return _within(name, float(value), low, high)


def text(name: str, value: object) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= 80 or not value.isprintable():
        raise GamekilnError(f"{name} cannot be {shown(value)}", "use text of 1 to 80 characters")
    return value


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise GamekilnError(f"{name} cannot be {shown(value)}", f"choose from {', '.join(choices)}")
    return value


def _within(name: str, value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise GamekilnError(f"{name} cannot be {value}", f"use a number {allowed}")
    return value
