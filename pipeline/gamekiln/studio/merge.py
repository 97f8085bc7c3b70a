"""A three-way merge, to undo an edit in a file that a text editor has saved since."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from gamekiln.design.origin import PROMPT
from gamekiln.graph import edit
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.patches import OVERRIDES, TUNING
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.text import cells, decode, parse_json, with_lf
from gamekiln.graph.tidy import inline

_ABSENT: Any = object()
_TOKEN = re.compile(r'"(?:\\.|[^"\\\n])*"|(?://|#)[^\n]*|/\*.*?\*/|[\w.+-]+|\s+|.', re.DOTALL)
_MOST_ITEMS = 5000  # Comparing takes the square of it.

Overlap = Callable[[list[Any], list[Any], list[Any]], list[Any]]


class ConflictError(Exception):
    """Both sides changed the same thing. `place` names it, where that is known."""

    def __init__(self, path: Path = ()) -> None:
        self.place = spell(path)


def merged(name: str, base: bytes | None, wanted: bytes | None, now: bytes | None) -> bytes | None:
    """`now`, with the change from `base` to `wanted` made in it."""
    if now in (base, wanted):
        return wanted
    is_patch = name in (OVERRIDES, TUNING)  # No patch means the same as an empty one.
    if now is None or name == PROMPT or (None in (base, wanted) and not is_patch):
        raise ConflictError
    saved = decode(now)
    was, goal, present = (with_lf(decode(each or b"{}" * is_patch).text) for each in (base, wanted, now))
    if "\0" in was + goal + present:
        raise ConflictError
    try:
        is_json = name.lower().endswith(".json")
        text = _json(name, is_patch, was, goal, present) if is_json else _text(was, goal, present, _rows)
        return saved.encode(text.replace("\n", "\r\n") if "\r\n" in saved.text else text)
    except (DiagnosticError, UnicodeEncodeError):
        raise ConflictError from None


def _json(name: str, is_patch: bool, base: str, wanted: str, now: str) -> str:
    """The values say what is right. The text is merged too, since that alone brings back comments and layout."""
    was, goal, present = (parse_json(text.encode(), name) for text in (base, wanted, now))
    value = _value(is_patch, (), was, goal, present)
    with suppress(ConflictError, DiagnosticError):
        text = _text(base, wanted, now, _tokens)
        if _is_same(parse_json(text.encode(), name), value):
            return text
    data = now.encode()
    for path, new in _differences(present, value, ()):
        data = edit.remove_value(data, path, name) if new is _ABSENT else edit.set_value(data, path, new, name)
    if _comments(now) - _comments(base) - _comments(data.decode()):
        raise ConflictError
    return data.decode()


def _comments(text: str) -> set[str]:
    return {token.strip() for token in _TOKEN.findall(text) if token.startswith(("//", "/*", "#"))}


def _is_same(one: Any, other: Any) -> bool:
    """To Python, True == 1."""
    return bool(one == other) and (one is _ABSENT or inline(one).count("true") == inline(other).count("true"))


def _value(is_patch: bool, path: Path, base: Any, wanted: Any, now: Any) -> Any:
    if _is_same(base, wanted) or _is_same(now, wanted) or path == ("gamekiln",):
        return now
    if _is_same(base, now):
        return wanted
    sides = [base, wanted, now]
    if is_patch and path and not str(path[-1]).startswith("+"):
        sides = [{} if each is _ABSENT else each for each in sides]
    if all(isinstance(each, dict) for each in sides):
        keys = {**sides[2], **sides[1]}
        found = {key: _value(is_patch, (*path, key), *(each.get(key, _ABSENT) for each in sides)) for key in keys}
        return {key: each for key, each in found.items() if each is not _ABSENT}
    if all(isinstance(each, list) for each in sides):
        return _sequence(base, wanted, now, partial(_pairwise, partial(_value, False, path), path), inline)
    if path[-1:] == ("map",) and all(isinstance(each, str) for each in sides):
        return _row(base, wanted, now, path)
    raise ConflictError(path)


def _differences(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _differences(old.get(key, _ABSENT), new.get(key, _ABSENT), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(*pair, (*path, at))
    elif not _is_same(old, new):
        yield path, new


def _text(base: str, wanted: str, now: str, overlap: Overlap) -> str:
    return "".join(_sequence(base.splitlines(True), wanted.splitlines(True), now.splitlines(True), overlap))


def _tokens(*sides: list[str]) -> list[str]:
    base, wanted, now = (_TOKEN.findall("".join(lines)) for lines in sides)
    return _sequence(base, wanted, now, _refuse)


def _rows(*sides: list[str]) -> list[str]:
    """Of a map in a text file."""
    return _pairwise(_row, (), *sides)


def _row(base: str, wanted: str, now: str, path: Path = ()) -> str:
    def cell(was: str, goal: str, present: str) -> str:
        if was != goal and present not in (was, goal):
            raise ConflictError(path)
        return present if was == goal else goal

    if base == wanted or now == base:
        return now if base == wanted else wanted
    return "".join(_pairwise(cell, path, cells(base), cells(wanted), cells(now)))


def _pairwise(merge: Callable[[Any, Any, Any], Any], path: Path, *sides: list[Any]) -> list[Any]:
    if len(set(map(len, sides))) > 1:
        raise ConflictError(path)
    return list(map(merge, *sides))


def _refuse(*_: list[Any]) -> list[Any]:
    raise ConflictError


def _sequence(
    base: list[Any], wanted: list[Any], now: list[Any], overlap: Overlap, key: Callable[[Any], str] = str
) -> list[Any]:
    """`overlap` is given the stretches that both sides changed."""
    keys = list(map(key, base))
    hunks = sorted(
        (start, end, side, new_end - new_start - (end - start))
        for side, other in enumerate((wanted, now))
        for start, end, new_start, new_end in _hunks(keys, list(map(key, other)))
    )
    result: list[Any] = []
    done, shifts = 0, [0, 0]
    while hunks:
        (start, end), before = hunks[0][:2], list(shifts)
        while hunks and (hunks[0][0] < end or hunks[0][:2] == (start, end)):
            _, last, side, growth = hunks.pop(0)
            end, shifts[side] = max(end, last), shifts[side] + growth
        ours, theirs = (each[start + before[at] : end + shifts[at]] for at, each in enumerate((wanted, now)))
        was = base[start:end]
        result += base[done:start]
        if theirs in (was, ours) or ours == was:
            result += theirs if ours == was else ours
        else:
            result += overlap(was, ours, theirs) if was else ours + theirs
        done = end
    return result + base[done:]


def _hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    """A map's rows are much alike, so a list that kept its length is first taken to have kept its order."""
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) > _MOST_ITEMS)
    moved = [(start, end, to, to_end) for tag, start, end, to, to_end in matcher.get_opcodes() if tag != "equal"]
    if len(old) == len(new):
        in_place = [(at, at + 1, at, at + 1) for at in range(len(old)) if old[at] != new[at]]
        if len(in_place) <= sum(max(end - start, to_end - to) for start, end, to, to_end in moved):
            return iter(in_place)
    return iter(moved)
