"""The keys that a deckbuilder adds to the graph, as users write them."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from gamekiln.graph.source import Color, GraphSource, Int, LevelSource, Number, part
from gamekiln.kits.board.cards.columns import MOST

_Coins = Annotated[Int, Field(ge=0, le=MOST)]
Gold = tuple[_Coins, _Coins]
GOLD = ("fight_gold", "elite_gold", "boss_gold", "treasure_gold")
NUMBERS = (
    *("health", "gold", "energy", "hand", "acts", "floors", *GOLD, "card_choices", "potion_chance", "rest_heals"),
    *("shop_cards", "shop_relics", "shop_potions", "removal_price"),
)
"""The keys of a level that play takes as they are."""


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
    fight_gold: Gold = Field((14, 24), description="The least and the most that a fight gives.")
    elite_gold: Gold = Field((30, 40), description="The least and the most that an elite gives.")
    boss_gold: Gold = Field((70, 90), description="The least and the most that a boss gives, if an act follows.")
    treasure_gold: Gold = Field((14, 24), description="The least and the most that treasure holds.")
    card_choices: Int = Field(3, ge=1, le=5, description="Cards to choose one from, as a reward.")
    potion_chance: Number = Field(0.4, ge=0, le=1, description="How often a fight gives a potion.")
    rest_heals: Number = Field(0.3, ge=0, le=1, description="The share of all health that a rest gives back.")
    shop_cards: Int = Field(5, ge=0, le=5, description="How many a shop has.")
    shop_relics: Int = Field(2, ge=0, le=3, description="How many a shop has.")
    shop_potions: Int = Field(2, ge=0, le=3, description="How many a shop has.")
    removal_price: Int = Field(60, ge=0, le=MOST, description="For taking a card out of the deck, in a shop.")
    hero: str = Field("", max_length=1000, description="Words for the hero's picture, or a picture's file.")
    color: Color | None = Field(None, description="The hero's main colour.")


class CardsSource(GraphSource):
    entities: dict[str, Annotated[Any, part("entity")]] = Field({}, description="A deckbuilder needs none.")
    balance_runs: Int = Field(
        60, ge=0, le=20_000, description="Runs of each level that the playtest makes to weigh the cards and relics."
    )
