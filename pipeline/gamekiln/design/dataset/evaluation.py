"""Runs a designer over the evaluation cases. They are model-labelled."""

import tempfile
from pathlib import Path
from typing import Any, TypeVar

from gamekiln.design.brief import Part
from gamekiln.design.dataset.prompt_scores import PromptCase, score_prompt
from gamekiln.design.dataset.tweak_scores import TweakCase, score_tweak, write_games
from gamekiln.design.designers import designer_for
from gamekiln.design.model.server import Server
from gamekiln.system.terminal import Progress, no_progress

C = TypeVar("C", bound=Part)


def cases(kind: type[C], file: str) -> list[C]:
    lines = Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines()
    return [kind.model_validate_json(line) for line in lines]


def evaluate(server: Server | None, limit: int | None = None, progress: Progress = no_progress) -> dict[str, Any]:
    """With no server, of the built-in designer, in English only. `limit` takes only the first cases of each kind."""
    designer = designer_for(server)
    prompts = [case for case in cases(PromptCase, "prompts.jsonl") if server or case.language == "en"][:limit]
    tweaks = cases(TweakCase, "tweaks.jsonl")[:limit]
    briefs, changes = [], []
    for done, prompt in enumerate(prompts):
        progress("scoring prompts", done, len(prompts))
        briefs.append(score_prompt(designer, prompt))
    with tempfile.TemporaryDirectory(prefix="gamekiln-eval-") as scratch:
        write_games(Path(scratch))
        for done, tweak in enumerate(tweaks):
            progress("scoring tweaks", done, len(tweaks))
            changes.append(score_tweak(server, Path(scratch), tweak))
    return {
        "designer": designer.name,
        "labels": "model-labelled",
        "prompts": {
            "cases": len(briefs),
            "stated_fields": sum(each.stated for each in briefs),
            "right_fields": sum(each.stated - len(each.wrong) for each in briefs),
            "first_try": sum(each.first_try for each in briefs),
            "repairs": sum(each.repairs for each in briefs),
            "mistakes": {each.prompt: each.wrong for each in briefs if each.wrong},
        },
        "tweaks": {
            "cases": len(changes),
            "exact": sum(not each.missed and not each.unasked for each in changes),
            "changed_something_else": sum(bool(each.unasked) for each in changes),
            "first_try": sum(each.first_try for each in changes),
            "repairs": sum(each.repairs for each in changes),
            "mistakes": {
                each.request: [
                    *(f"missed {key}" for key in each.missed),
                    *(f"also changed {key}" for key in each.unasked),
                ]
                for each in changes
                if each.missed or each.unasked
            },
        },
    }
