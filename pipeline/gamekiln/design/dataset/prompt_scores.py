"""Scores a designer on prompts whose stated fields were labelled by a model."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gamekiln.design import names
from gamekiln.design.assemble import assemble
from gamekiln.design.brief import Brief, Part, fields_of
from gamekiln.design.genres.recipes import UnsupportedError
from gamekiln.design.model.rounds import DroppedError
from gamekiln.design.redesign import Designer, seed_for


class PromptCase(Part):
    prompt: str
    language: str = "en"
    stated: dict[str, Any]
    """By field, such as `player.character` or `enemies.Bat.count`. For a list, or a foe, the last step is an item, and
    the value is whether it is there. A list of values accepts any of them."""


class PromptScore(NamedTuple):
    prompt: str
    stated: int
    wrong: list[str]
    first_try: bool
    """The first answer made a game, with no repair."""
    repairs: int


def score_prompt(designer: Designer, case: PromptCase) -> PromptScore:
    try:
        design = designer.design(case.prompt)
    except (DroppedError, UnsupportedError) as problem:
        is_right = isinstance(problem, UnsupportedError) and case.stated == {"buildable": False}
        return PromptScore(
            case.prompt, len(case.stated), [] if is_right else [f"{key}: no brief" for key in case.stated], is_right, 0
        )
    assemble(design.brief, seed_for(case.prompt))
    repairs = len(design.repairs) + design.calls - 1
    return PromptScore(case.prompt, len(case.stated), list(_wrong(design.brief, case)), not repairs, repairs)


def _wrong(brief: Brief, case: PromptCase) -> Iterator[str]:
    fields = fields_of(brief) | {"buildable": True}
    for path, wanted in case.stated.items():
        found: Any = fields
        for step in path.split("."):
            found = _step(found, step)
        found = bool(found) if isinstance(wanted, bool) else found
        is_name = path.endswith(("character", "name"))
        if not any(
            _is_named(found, each) if is_name else found == each
            for each in (wanted if isinstance(wanted, list) else [wanted])
        ):
            yield f"{path}: {found}, not {wanted}"


def _step(holder: Any, step: str) -> Any:
    if isinstance(holder, dict):
        return holder[step]
    items = holder or ()
    return next(
        (item for item in items if item == step or (isinstance(item, dict) and _is_named(item["name"], step))), None
    )


def _is_named(name: str, noun: str) -> bool:
    """A FireBat is a Bat."""
    wanted = names.words_in(noun)
    return names.words_in(name)[-len(wanted) :] == wanted
