"""Reads the text files in this folder: blocks of small drawings side by side, under a line of their names."""

from functools import cache
from pathlib import Path

Drawing = tuple[str, ...]


def read_drawings(file: str) -> dict[str, Drawing]:
    drawings: dict[str, Drawing] = {}
    _comment, *blocks = Path(__file__).with_name(file).read_text(encoding="utf-8").strip().split("\n\n")
    for block in blocks:
        for name, *rows in zip(*(line.split() for line in block.split("\n")), strict=True):
            drawings[name] = tuple(rows)
    return drawings


@cache
def icon_names() -> tuple[str, ...]:
    return tuple(name for name in read_drawings("icons.txt") if name not in ("panel", "plate", "selection"))
