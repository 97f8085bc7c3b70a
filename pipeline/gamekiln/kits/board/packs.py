"""Cuts a file of many levels into maps: an XSB collection as Sokoban programs save it, or plain text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import groupby, pairwise
from typing import NamedTuple

WIDEST = 1000
"""Run lengths are not spelled out beyond this; such a row is refused later for its size."""

_FLOORS = " -_\xa0"
_XSB = "#@+$*."
_LETTERS = {"p": "@", "P": "+", "b": "$", "B": "*"}
_REMARK = re.compile(r"\s*(;+|//|::+|%+)")
_FIELD = re.compile(r"([A-Za-z][\w -]{0,24}?)\s*:\s*(.*)")
_COMMENT_END = re.compile(r"comment[-_ ]?end\b", re.IGNORECASE)
_COLLECTION_FIELDS = "author|collection|copyright|date|date created|date of last change|email|e-mail|url|homepage|set"
_PLAIN_FIELD = re.compile(rf"\s*(title|name|comment|{_COLLECTION_FIELDS})\s*:", re.IGNORECASE)
_NAMING_FIELDS = {"level", "maze", "puzzle", "stage"}
_SOLUTION = re.compile(r"(best )?solution|snapshot", re.IGNORECASE)
_MOVES = re.compile(r"[lurdLURD0-9()\[\]*\s]+")
_ORNAMENT = re.compile(r"^#+(?![0-9#])|\s#+$")
_QUOTED = re.compile(r"""(['"])((?:(?!\1\B).)*)\1""")
_GROUP = re.compile(r"([0-9]{0,9})\(([^()]*)\)")


class PackLevel(NamedTuple):
    title: str
    rows: list[str]
    lines: list[int]
    """By row: its line in the file, from 1."""
    as_typed: bool
    """False if run lengths were spelled out, so that a column of the map is no column of the file."""


def read_pack(text: str, legend: Collection[str], xsb: bool) -> list[PackLevel]:
    """`legend` has the characters that the game defines, which are never taken for anything else."""
    lines = [line.rstrip() for line in text.split("\n")]
    is_row = _xsb_rows(lines, legend) if xsb else [_is_plain_row(line, legend) for line in lines]
    blocks = [list(run) for rows, run in groupby(range(len(lines)), is_row.__getitem__) if rows]
    ends = [-1, *(block[-1] for block in blocks)]
    starts = [*(block[0] for block in blocks), len(lines)]
    gaps = [lines[end + 1 : start] for end, start in zip(ends, starts, strict=True)]
    # `Difficulty: 3` is told from `Part two: the shed` by its coming again.
    keys = Counter(key for gap in gaps for key in {_key(_words(line)) for line in gap})
    fields = {key for key, count in keys.items() if key and count > 1} - _NAMING_FIELDS
    titles = _titles([_prose(gap, fields) for gap in gaps])
    levels = []
    for title, block in zip(titles, blocks, strict=True):
        rows = [(at + 1, row) for at in block for row in (_decoded(lines[at], legend) if xsb else [lines[at]])]
        as_typed = all(len(row) == len(_uncommented(lines[number - 1], legend)) for number, row in rows) or not xsb
        levels.append(PackLevel(title, [row for _, row in rows], [number for number, _ in rows], as_typed))
    return levels


def _is_plain_row(line: str, legend: Collection[str]) -> bool:
    remark = _REMARK.match(line)
    if not line or (remark and remark[1][0] not in legend) or _PLAIN_FIELD.match(line) or line.startswith("```"):
        return False
    # A heading is told from a row with a slip in it by how many letters the legend lacks.
    return "#" in line or len({each for each in line if each.isalpha() and each not in legend}) < 3


def _uncommented(line: str, legend: Collection[str]) -> str:
    return line if ";" in legend else line.partition(";")[0].rstrip()


def _decoded(line: str, legend: Collection[str]) -> list[str]:
    """The rows on a line, with every floor as a space."""
    line = _uncommented(line, legend)
    if not any(digit in legend for digit in "0123456789"):
        while len(line) <= WIDEST * WIDEST and (group := _GROUP.search(line)):
            line = line[: group.start()] + group[2][:WIDEST] * min(int(group[1] or 1), WIDEST) + line[group.end() :]
        line = re.sub(r"([0-9]{1,9})([^0-9|])", lambda run: run[2] * min(int(run[1]), WIDEST), line[: WIDEST * 20])
    plain = {ord(old): new for old, new in (dict.fromkeys(_FLOORS, " ") | _LETTERS).items() if old not in legend}
    return [row.translate(plain) for row in ([line] if "|" in legend else line.removesuffix("|").split("|"))]


def _xsb_rows(lines: list[str], legend: Collection[str]) -> list[bool]:
    """Which lines are parts of a board. The format has no marks: all else is titles, notes and solutions."""
    notes = set(_comment_blocks(lines))
    rows = ["" if at in notes else _as_row(line, legend) for at, line in enumerate(lines)]
    is_row = [False] * len(lines)
    for _, run in groupby(range(len(lines)), lambda at: bool(rows[at])):
        run_rows = {at: rows[at] for at in run}
        walled = [at for at, row in run_rows.items() if "#" in row or re.fullmatch(r" *\*.*[@+$].*\* *", row)]
        # Walls alone are an ornament.
        if any(each in "@+$" or (each in legend and each not in "#*") for at in walled for each in rows[at]):
            first, last = _outermost(run_rows, walled[0], -1), _outermost(run_rows, walled[-1], 1)
            is_row[first : last + 1] = [True] * (last + 1 - first)
    return is_row


def _outermost(rows: dict[int, str], at: int, step: int) -> int:
    """Crates on goals may stand in for the outer wall. Beyond a row that is all wall, stars are an ornament."""
    while at + step in rows and rows[at].strip("# "):
        at += step
    return at


def _as_row(line: str, legend: Collection[str]) -> str:
    """Empty if it is none. A row with a slip in it counts, to be reported; words behind a # do not."""
    row = "".join(_decoded(line, legend))
    if all(each in _XSB or each in legend or each == " " for each in row):
        return row
    strange = "".join(" " if each in legend else each for each in line)
    between_walls = len(row.strip()) > 1 and row.strip()[0] == row.strip()[-1] == "#"
    return row if between_walls and ("@" in line or "$" in line or not re.search(r"\w\w\w", strange)) else ""


def _comment_blocks(lines: list[str]) -> list[int]:
    """Between `Comment:` and `Comment-End:` anything goes, boards too."""
    inside: list[int] = []
    opened = None
    for at, line in enumerate(lines):
        if line.strip().lower().startswith("comment:"):
            opened = at
        elif opened is not None and _COMMENT_END.match(line.strip()):
            inside += range(opened, at + 1)
            opened = None
    return inside


class _Prose(NamedTuple):
    """What stands between two boards."""

    titles: list[str]
    """From `Title:` lines."""
    trailing: str
    """A free line right under the board before."""
    leading: str
    """The last free line."""


def _key(words: str) -> str:
    field = _FIELD.fullmatch(words)
    return field[1].lower() if field else ""


def _prose(lines: list[str], fields: set[str]) -> _Prose:
    hidden = set(_comment_blocks(lines))
    titles: list[str] = []
    free: dict[int, str] = {}
    solution = False
    for at, line in enumerate(lines):
        words = _words(line)
        is_note = at in hidden or _PLAIN_FIELD.match(words) or _key(words) in fields
        solution = bool(words) and (solution or _heads_a_solution(words, lines[at + 1 : at + 2]))
        if _key(words) in ("title", "name") and at not in hidden:
            titles.append(_unquoted(words.partition(":")[2].strip()))
        elif not (solution or is_note or re.fullmatch("[lurdLURD0-9]{12,}", words)):
            free |= {at: _unquoted(words)} if any(map(_is_telling, words)) else {}
    return _Prose(titles, free.get(0, ""), free[max(free)] if free else "")


def _words(line: str) -> str:
    """Without what marks it as a remark or a heading. The # of "#1" or of "C#" is part of the words."""
    remark = _REMARK.match(line)
    return "" if line.startswith("```") else _ORNAMENT.sub("", line[remark.end() if remark else 0 :].strip()).strip()


def _heads_a_solution(words: str, below: list[str]) -> bool:
    """A title may begin with the same word, but goes on in words and has no moves under it."""
    if not (found := _SOLUTION.match(words)):
        return False
    goes_on = re.fullmatch(r"[^:]*[^\W\d]{2}[^:]*", words[found.end() :])
    return not goes_on or bool(below and _MOVES.fullmatch(_words(below[0])))


def _unquoted(title: str) -> str:
    found = _QUOTED.fullmatch(title)
    return found[2] if found else title


def _is_telling(character: str) -> bool:
    """A line with none of these is a rule or a frame."""
    return character.isalnum() or unicodedata.east_asian_width(character) == "W"


def _titles(gaps: list[_Prose]) -> list[str]:
    """A collection puts its titles above its boards or below them. What follows the last board tells which."""
    below = bool(gaps[-1].titles)
    free_below = bool(gaps[-1].trailing) and all(gap.trailing and gap.trailing == gap.leading for gap in gaps[1:-1])
    free_below = free_below and (len(gaps) > 2 or not gaps[0].leading)
    titles = []
    for before, after in pairwise(gaps):
        named = after.titles[:1] if below else before.titles[-1:]
        titles.append(named[0] if named else after.trailing if free_below else before.leading)
    if len(titles) > 2 and not any(titles[1:]):
        titles[0] = ""  # It is the collection's own heading.
    printed = ("".join(" " if unicodedata.category(each) == "Cc" else each for each in title) for title in titles)
    return [f"Level {title}"[:80] if title.isdigit() else " ".join(title.split())[:80] for title in printed]
