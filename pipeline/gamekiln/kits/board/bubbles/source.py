"""The keys that a bubble shooter adds to the graph, as users write them."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from gamekiln.graph.source import Color, EntitySource, Flag, Int, LegendPart, LevelSource, Number, part

Symbol = Literal[
    "heart", "drop", "triangle", "star", "moon", "diamond", "ring", "cross",
    "rainbow", "stone", "bomb", "bolt", "peg", "chick",
]  # fmt: skip
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
"""In the order of the drawings in the sprite kind `bubble`."""
PLAIN_SYMBOLS = SYMBOLS[:8]


class BubbleSource(EntitySource):
    color: Color | None = Field(None, description="The default follows its name, or else its symbol.")
    symbol: Symbol | None = Field(None, description="Drawn on it, so that colour is not all that tells it apart.")
    matches: Literal["own", "any", "none"] | None = Field(
        None, description="What it pops with. The default is `own`, or `none` for a blast, a bolt, a peg or a goal."
    )
    blast: Int = Field(0, ge=0, le=5, description="When it is hit, it pops all within so many cells.")
    clears_row: Flag = Field(False, description="When it is hit, it pops its whole row.")
    holds: Flag = Field(False, description="Bubbles hang from it as from the ceiling.")
    goal: Flag = Field(False, description="A level that has any of these is won when all are gone.")
    chance: Number = Field(0, ge=0, le=1, description="How often a special bubble is dealt to the launcher.")
    points: Int = Field(10, ge=0, le=1_000_000, description="For popping it. A fall scores double.")
    launcher: Flag = Field(False, description="It is no bubble, but the character who shoots them.")


class BubbleLevelSource(LevelSource):
    map: Annotated[Any, part("map")] = Field(None, description="A list of rows, a text file, or a generator.")
    legend: LegendPart = Field({}, description="What each character of the map stands for.")
    depth: Int = Field(11, ge=2, le=30, description="How many rows fit above the line.")
    match: Int = Field(3, ge=2, le=10, description="How many of a colour must touch to pop.")
    descend_after: Int = Field(
        6, ge=0, le=30, description="Misses after which the ceiling comes down a row. With 0 it stays."
    )
    shots: Int = Field(0, ge=0, le=300, description="How many the player has. 0 is no limit.")
    guide: Int = Field(2, ge=0, le=20, description="How many bounces the guide shows. With 0 it is only a stub.")
    opening: list[str] = Field([], max_length=300, fail_fast=True, description="The first bubbles that are dealt.")
