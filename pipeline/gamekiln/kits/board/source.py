"""The keys that a puzzle adds to the graph, as users write them."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from gamekiln.graph.source import EntitySource, FileName, Flag, GraphSource, Int, LegendPart, LevelSource, Source, part

LAYERS = ["floor", "item", "body", "air"]
BUDGET = 200_000


Texts = str | Annotated[list[str], Field(min_length=1, max_length=16, fail_fast=True)]
Number = Annotated[Int, Field(ge=1)]
PatternsPart = Annotated[list[Annotated[Any, part("pattern")]], Field(max_length=500)]


class PieceSource(EntitySource):
    layer: str = Field("body", description="A cell holds one thing of each layer. Later layers are drawn on top.")
    player: Flag = Field(False, description="The player's input sets it moving.")


class PatternSource(Source):
    find: Texts | None = Field(None, description="Cells in a line, such as `moving Player | Crate`; or several lines.")
    replace: Texts | None = Field(None, description="What those cells become.")
    direction: Literal["any", "horizontal", "vertical", "up", "down", "left", "right"] = Field(
        "any", description="The way that the line runs, from its first cell."
    )
    condition: Texts | None = Field(None, alias="if", description="What must hold of the board, such as `no Key`.")
    cluster: Annotated[Int, Field(ge=1, le=10_000)] | None = Field(
        None, description="It is found only where so many of a kind touch, and then changes them all."
    )
    cut_off_from: str | None = Field(None, description="It is found only where nothing joins it to one of these.")
    late: Flag = Field(False, description="Apply it after things have moved.")
    once: Flag = Field(False, description="Apply it to the board as it is, and not again to its own result.")
    again: Flag = Field(False, description="Take another step after this one, with no input.")
    cancel: Flag = Field(False, description="Call off the whole move.")
    win: Flag = Field(False, description="The level is solved.")
    lose: Flag = Field(False, description="The level is failed, until the player undoes or restarts.")
    sound: str | None = Field(None, description="A sound to play.")
    message: str | None = Field(None, max_length=200, description="A line of text to show.")


class RepeatSource(Source):
    stand_ins: ClassVar[dict[str, Any]] = {"repeat": ()}

    repeat: PatternsPart = Field(description="Patterns that are applied in turn until none changes anything.")
    late: Flag = Field(False, description="Apply them after things have moved.")


class BoardLevelSource(LevelSource):
    map: Annotated[Any, part("map")] = Field(None, description="A list of rows, a map file, or a generator.")
    pack: FileName | None = Field(None, description="In place of `map`: a file of many levels, XSB or plain text.")
    only: tuple[Number, Number] | None = Field(None, description="The first and last level of the pack to use, from 1.")
    legend: LegendPart = Field({}, description="What each character of the map stands for.")


class BoardSource(GraphSource):
    levels: Annotated[list[Annotated[Any, part("level_or_pack")]], Field(min_length=1)] | None = Field(
        None, description="Levels in playing order. A file's name stands for a pack of them."
    )
    layers: list[str] = Field(LAYERS, min_length=1, max_length=16, fail_fast=True, description="From the bottom up.")
    groups: dict[str, Annotated[Any, part("group")]] = Field({}, description="Names that stand for any of several.")
    patterns: PatternsPart = Field([], description="What a move does. They are applied in this order.")
    win: Texts | None = Field(None, description="A level is solved when all hold, such as `every Goal has a Crate`.")
    lose: Texts | None = Field(None, description="A level is failed when one holds, such as `no Player`.")
    search_budget: Int = Field(
        BUDGET, ge=1, le=10_000_000, description="Positions that the solver may expand in one level."
    )
