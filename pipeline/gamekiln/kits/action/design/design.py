"""The action kit's design, as the core sees it. A stage loads only the part that it runs."""

from typing import Any

from gamekiln.graph.model import Entity
from gamekiln.kits.action.design.brief import StoredBrief
from gamekiln.kits.action.design.genres import recipes
from gamekiln.kits.design import (
    Assembly,
    BriefChange,
    Check,
    Design,
    Fields,
    KitDesign,
    Part,
    Question,
    Scoring,
    Tweaks,
)

_REQUESTS = {"PlayerInput": "Jump 20% higher", "Collectible": "Make it worth 50 points", "Health": "Double its health"}


class ActionDesign(KitDesign):
    kit = "action"
    stored = StoredBrief
    layers = ("Movement", "Enemies and goal", "Art and feel")
    prompts = (
        "a ninja platformer where you collect stars",
        "a robot in a neon arena, shooting waves of spiders",
        "a penguin who double jumps across the snow to find fish",
    )
    requests = ("jump 20% higher", "add a dash", "faster enemies", "night colors")

    def genres(self) -> list[str]:
        return list(recipes())

    def design(self, prompt: str) -> Design:
        from gamekiln.kits.action.design.builtin.designer import design

        return design(prompt)

    def question(self) -> Question:
        from gamekiln.kits.action.design.questions import brief_question

        return brief_question()

    def repaired(self, answer: Fields) -> tuple[Part, Fields, list[str]] | None:
        from gamekiln.kits.action.design.questions import repaired

        return repaired(answer)

    def assemble(self, brief: Any, layer: int, check: Check) -> Assembly:
        from gamekiln.kits.action.design.assemble import assemble

        return assemble(check, brief, brief.seed, layer, brief.layout)

    def compare(self, old: Any, new: Any) -> BriefChange:
        from gamekiln.kits.action.design.changes import compare

        return compare(old, new)

    def level_rules_start(self, graph: Fields) -> int:
        """A level's rules open with the message that tells its goal."""
        return next((at for at, rule in enumerate(graph["rules"]) if rule["on"] == "Game.ready"), len(graph["rules"]))

    def request_for(self, entity: Entity) -> str:
        return next((text for name, text in _REQUESTS.items() if name in entity.components), "Make it red")

    def tweaks(self) -> Tweaks:
        from gamekiln.kits.action.design.tweaks.apply import TWEAKS

        return TWEAKS

    def scoring(self) -> Scoring:
        from gamekiln.kits.action.design.scoring import SCORING

        return SCORING
