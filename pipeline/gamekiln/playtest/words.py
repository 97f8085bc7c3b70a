"""Input as words and ticks, such as `right:30 right+jump:12 choose(1) wait:60`. docs/input.md describes them.

The engine never sees words. It takes and gives frames, which runtime/input_frame.gd packs and unpacks.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Annotated, Any

from pydantic import Field

from gamekiln.graph.controls import BUILT_IN_NAMES, BUTTONS, DIRECTIONS
from gamekiln.graph.model import Game, Resolved
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.system.errors import GamekilnError

MOST_TICKS = 4 * 3600 * 60

Code = Annotated[int, Field(ge=0, lt=2**31)]
"""From the lowest bit: move x and y (5 bits each), the four BUTTONS, aim (11) and choice (5)."""


class Frame(Resolved):
    """A tick's input that one Code cannot hold."""

    code: Code = 0
    actions: tuple[str, ...] = ()
    code2: Code = 0
    actions2: tuple[str, ...] = ()
    choice: int = -1
    pitch: int = 0
    """In quarters of a degree above level."""
    point: tuple[int, int] | None = None
    """The pointer moves to this pixel, or to the middle of `cell`, and stays there."""
    cell: tuple[int, int] | None = None
    pressed: bool = False
    clicked: bool = False


Ticks = Annotated[int, Field(ge=1, le=MOST_TICKS)]
Inputs = tuple[tuple[Code | Frame, Ticks], ...]
"""Each frame, with the number of ticks for which it lasts."""

_EIGHTHS, _AIM_STEPS = 8, 1024
_BUTTON_BIT, _AIM_BIT, _CHOICE_BIT, _MOST_IN_CODE = 10, 14, 25, 30
_WAYS = dict(zip(DIRECTIONS, [(-8, 0), (8, 0), (0, -8), (0, 8)], strict=True))
_SECOND = "p2."
_TERM = re.compile(r"(p2\.)?([A-Za-z]\w*)(?:\(([^()]*)\))?", re.ASCII | re.IGNORECASE)
_WHOLE, _NUMBER = r"-?[0-9]{1,7}", r"-?(?:[0-9]{1,7}(?:\.[0-9]*)?|\.[0-9]+)"
_CALLS = {
    "move": (rf"{_NUMBER},{_NUMBER}", "move(0.5,-1)"),
    "aim": (_NUMBER, "aim(90)"),
    "pitch": (_NUMBER, "pitch(-10)"),
    "choose": (r"[0-9]{1,7}", "choose(0)"),
    "click": (rf"(?:{_WHOLE},{_WHOLE})?", "click(4,7)"),
    "point": (rf"{_WHOLE},{_WHOLE}", "point(144,240)"),
    "press": ("", "press()"),
}


def own_actions(game: Game) -> list[str]:
    return [each.name for each in game.controls.actions if each.name not in BUILT_IN_NAMES]


def read_words(text: str, actions: Collection[str] | None = None) -> Inputs:
    """`actions` are the game's own. Without them, any word is taken for one."""
    known = None if actions is None else tuple(actions)
    runs: list[tuple[int | Frame, int]] = []
    for number, step in enumerate(re.sub(r" ?([+:,(]) ?| (\))", r"\1\2", " ".join(text.split())).split(), 1):
        try:
            added = _read_step(step, known)
        except GamekilnError as problem:
            raise GamekilnError(f"at step {number}, {quote(step)}: {problem.message}", problem.hint) from None
        for frame, ticks in added:
            if runs and runs[-1][0] == frame and runs[-1][1] + ticks <= MOST_TICKS:
                ticks += runs.pop()[1]
            runs.append((frame, ticks))
    return tuple(runs)


def write_words(inputs: Inputs) -> str:
    steps: list[tuple[str, int]] = []
    for frame, ticks in inputs:
        words, has_command = _words(frame)
        if has_command:
            steps += [(words, 1)] * ticks
        else:
            steps.append((words, ticks + (steps.pop()[1] if steps and steps[-1][0] == words else 0)))
    written: list[str] = []
    for at, (words, ticks) in enumerate(steps):
        if (words, ticks) == ("wait", 1) and at and steps[at - 1][1] == 1:
            written[-1] = steps[at - 1][0]
        else:
            written.append(f"{words}:{ticks}")
    return " ".join(written)


def ticks_in(inputs: Inputs) -> int:
    return sum(ticks for _, ticks in inputs)


def cut_inputs(inputs: Inputs, ticks: int, skipped: int = 0) -> Inputs:
    """At most this many ticks of them, after those that are skipped."""
    ends = accumulate(count for _, count in inputs)
    kept = (
        (frame, min(end, skipped + ticks) - max(end - count, skipped))
        for (frame, count), end in zip(inputs, ends, strict=True)
    )
    return tuple(each for each in kept if each[1] > 0)


@lru_cache(maxsize=4096)
def _read_step(step: str, actions: tuple[str, ...] | None) -> Inputs:
    terms, colon, count = step.partition(":")
    if colon and not (re.fullmatch("[0-9]{1,7}", count) and 1 <= int(count) <= MOST_TICKS):
        raise GamekilnError(f"{quote(count)} is not a number of ticks", f"give 1 to {MOST_TICKS}, as in right:30")
    frame = _read_terms(terms.split("+"), actions)
    if not colon:
        return ((_plain(frame), 1), (0, 1))
    # A command is given once, in the step's first tick.
    rest = frame.model_copy(update={"choice": -1, "point": None, "cell": None, "clicked": False})
    return ((_plain(frame), 1), (_plain(rest), int(count) - 1))[: int(count)]


def _read_terms(terms: Iterable[str], actions: tuple[str, ...] | None) -> Frame:
    fields: dict[str, Any] = {"code": 0, "code2": 0, "actions": (), "actions2": ()}
    moves = {"": (0, 0), "2": (0, 0)}
    for term in terms:
        player, word, values = _read_term(term, actions)
        x, y = moves[player]
        if values is None and word in _WAYS:
            moves[player] = x + _WAYS[word][0], y + _WAYS[word][1]
        elif values is None and word in BUTTONS:
            fields[f"code{player}"] |= 1 << _BUTTON_BIT + BUTTONS.index(word)
        elif values is None:
            fields[f"actions{player}"] = tuple(sorted({*fields[f"actions{player}"], word} - {"wait"}))
        elif word == "move":
            moves[player] = x + round(values[0] * _EIGHTHS), y + round(values[1] * _EIGHTHS)
        elif word == "aim":
            angle = round(values[0] / 360 * _AIM_STEPS) % _AIM_STEPS + 1
            fields[f"code{player}"] = fields[f"code{player}"] % (1 << _AIM_BIT) | angle << _AIM_BIT
        elif word == "pitch":
            fields["pitch"] = round(max(-90, min(values[0], 90)) * 4)
        elif word == "choose":
            fields["choice"] = values[0]
        elif word == "point":
            fields["point"] = values
        else:
            fields |= {"pressed": True} | ({"clicked": True, "cell": values or None} if word == "click" else {})
    for player, (x, y) in moves.items():
        fields[f"code{player}"] |= _tilt(x) & 31 | (_tilt(y) & 31) << 5
    if fields.get("point") and fields.get("cell"):
        raise GamekilnError("this puts the pointer in two places", "write click() to click at the point")
    return Frame(**fields)


def _read_term(term: str, actions: tuple[str, ...] | None) -> tuple[str, str, list[float] | None]:
    """Gives "2" for the second player, the word, and what is in its brackets if it has any."""
    parts = _TERM.fullmatch(term)
    if not parts:
        raise GamekilnError(f"{quote(term)} is not a word", "write steps such as right:30 right+jump:12 choose(1)")
    player, typed, arguments = "2" if parts[1] else "", parts[2], parts[3]
    if arguments is None:
        words = (*DIRECTIONS, *BUTTONS, "wait", *(actions or ()))
        word = match(typed, words) or (typed if actions is None and typed != "click" else None)
        if word is None:
            hint = f"write it as in {_CALLS[typed][1]}" if typed in _CALLS else did_you_mean(typed, words)
            raise GamekilnError(f"there is no action {quote(typed)}", hint)
        return player, word, None
    calls = ("move", "aim") if player else _CALLS
    if not (word := match(typed, calls)):
        raise GamekilnError(f"there is no command {quote((parts[1] or '') + typed)}", did_you_mean(typed, calls))
    if not re.fullmatch(_CALLS[word][0], arguments):
        raise GamekilnError(f"{word} cannot take {quote(arguments)}", f"write it as in {_CALLS[word][1]}")
    return player, word, [float(each) for each in arguments.split(",") if each]


def _tilt(eighths: int) -> int:
    return max(-_EIGHTHS, min(eighths, _EIGHTHS))


def _plain(frame: Frame) -> int | Frame:
    if frame.choice <= _MOST_IN_CODE and frame == Frame(code=frame.code, choice=frame.choice):
        return frame.code | frame.choice + 1 << _CHOICE_BIT
    return frame


@lru_cache(maxsize=4096)
def _words(packed: int | Frame) -> tuple[str, bool]:
    """A frame's words, and whether a command is among them."""
    frame = packed if isinstance(packed, Frame) else Frame(code=packed)
    held = [*_held(frame.code), *sorted(frame.actions)]
    held += [_SECOND + word for word in (*_held(frame.code2), *sorted(frame.actions2))]
    held += [f"pitch({frame.pitch / 4:g})"] * bool(frame.pitch)
    held += ["press()"] * (frame.pressed and not frame.clicked)
    choice = max(frame.choice, (frame.code >> _CHOICE_BIT & 31) - 1)
    commands = [f"choose({choice})"] * (choice >= 0)
    commands += ["point({},{})".format(*frame.point)] if frame.point else []
    commands += ["click({},{})".format(*frame.cell) if frame.cell else "click()"] * frame.clicked
    return "+".join(held + commands) or "wait", bool(commands)


def _held(code: int) -> list[str]:
    x, y = (_tilt((code >> shift & 31 ^ 16) - 16) for shift in (0, 5))
    words = [word for word, way in _WAYS.items() if way in ((x, 0), (0, y))]
    if x % _EIGHTHS or y % _EIGHTHS:
        words = [f"move({x / _EIGHTHS:g},{y / _EIGHTHS:g})"]
    words += [word for bit, word in enumerate(BUTTONS, _BUTTON_BIT) if code >> bit & 1]
    if angle := code >> _AIM_BIT & 2047:
        # A tenth of a degree is finer than a step of aim, so nothing is lost.
        words.append(f"aim({round((angle - 1) % _AIM_STEPS * 360 / _AIM_STEPS, 1):g})")
    return words
