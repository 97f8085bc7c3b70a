"""The keys that a deckbuilder adds to the graph, as users write them."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from gamekiln.graph.source import Color, GraphSource, Int, LevelSource, part
from gamekiln.kits.board.cards.columns import MOST


class RunSource(LevelSource):
    stand_ins: ClassVar[dict[str, Any]] = {"deck": {}}

    deck: Annotated[dict[str, Any], part("deck")] = Field(description="How many of each card the hero starts with.")
    relics: list[str] = Field([], max_length=50, fail_fast=True, description="Those that the hero starts with.")
    health: Int = Field(60, ge=1, le=MOST, description="The hero's, at the start.")
    gold: Int = Field(50, ge=0, le=MOST, description="The hero's, at the start.")
    energy: Int = Field(3, ge=0, le=99, description="To spend in each turn.")
    hand: Int = Field(5, ge=1, le=10, description="Cards that are drawn in each turn.")
    acts: Int = Field(1, ge=1, le=10, description="How many maps the run crosses. Each ends with a boss.")
    floors: Int = Field(10, ge=1, le=30, description="Rooms on the way through one act, with its boss.")
    hero: str = Field("", max_length=1000, description="Words for the hero's picture, or a picture's file.")
    color: Color | None = Field(None, description="The hero's main colour.")


class CardsSource(GraphSource):
    entities: dict[str, Annotated[Any, part("entity")]] = Field({}, description="A deckbuilder needs none.")
    balance_runs: Int = Field(
        60, ge=0, le=20_000, description="Runs of each level that the playtest makes to weigh the cards and relics."
    )
