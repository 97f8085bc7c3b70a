"""Scores a designer on model-labelled prompts, and tweaks by what they do to the resolved game."""

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gamekiln.design.folder import assemble
from gamekiln.design.model.patcher import ask_for_patch
from gamekiln.design.model.rounds import DroppedError
from gamekiln.design.model.server import Server
from gamekiln.design.origin import BRIEF, GRAPH, design_for
from gamekiln.design.redesign import Designer, designer_for, seed_for
from gamekiln.design.tweaks.draft import Draft
from gamekiln.design.tweaks.tweak import revise
from gamekiln.graph.paths import is_within
from gamekiln.graph.tidy import tidy
from gamekiln.kits.design import Part, UnsupportedError, fields_of
from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import Progress, no_progress
from gamekiln.validation.validate import validate_data

C = TypeVar("C", bound=Part)
_SCORING = design_for().scoring()
_TOLERANCE = 0.02


def cases(kind: type[C], file: str) -> list[C]:
    lines = (_SCORING.folder / file).read_text(encoding="utf-8").splitlines()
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
            "mistakes": {each.request: each.mistakes for each in changes if each.mistakes},
        },
    }


class PromptCase(Part):
    prompt: str
    language: str = "en"
    stated: dict[str, Any]
    """By field, with dots between the steps. An item of a list goes by its name; where it is the last step,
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
    fields = fields_of(design.brief) | {"seed": seed_for(case.prompt)}
    assemble(design_for(fields).stored.model_validate(fields))
    repairs = len(design.repairs) + design.calls - 1
    return PromptScore(case.prompt, len(case.stated), list(_wrong(design.brief, case)), not repairs, repairs)


def _wrong(brief: Part, case: PromptCase) -> Iterator[str]:
    fields = fields_of(brief) | {"buildable": True}
    for path, wanted in case.stated.items():
        found: Any = fields
        for step in path.split("."):
            found = _step(found, step)
        found = bool(found) if isinstance(wanted, bool) else found
        is_name = path.endswith(("character", "name"))
        if not any(
            _SCORING.is_named(found, each) if is_name else found == each
            for each in (wanted if isinstance(wanted, list) else [wanted])
        ):
            yield f"{path}: {found}, not {wanted}"


def _step(holder: Any, step: str) -> Any:
    if isinstance(holder, dict):
        return holder[step]
    items = holder or ()
    return next(
        (item for item in items if item == step or (isinstance(item, dict) and _SCORING.is_named(item["name"], step))),
        None,
    )


class TweakCase(Part):
    game: str
    """One of the kit's `Scoring.games`."""
    request: str
    entity: str = ""
    asked: dict[str, Any]
    """By a key of the kit's measures: its new value, {"times": factor}, or `more`, `less` or `other`."""
    follows: tuple[str, ...] = ()
    """What may change as a result."""


class TweakScore(NamedTuple):
    request: str
    missed: list[str]
    unasked: list[str]
    first_try: bool
    repairs: int

    @property
    def mistakes(self) -> list[str]:
        return [f"missed {key}" for key in self.missed] + [f"also changed {key}" for key in self.unasked]


def write_games(folder: Path) -> None:
    for name, is_brief, value in _SCORING.games(validate_data):
        (folder / name).mkdir()
        (folder / name / (BRIEF if is_brief else GRAPH)).write_bytes(tidy(value).encode())


def score_tweak(server: Server | None, folder: Path, case: TweakCase) -> TweakScore:
    """With a server, the model is asked even where the built-in reader would do."""
    before = Draft.of(folder / case.game)
    try:
        after, _, _, calls = (
            ask_for_patch(server, before, case.request, case.entity)
            if server
            else (revise(before, case.request, case.entity, None), 0, 0, 1)
        )
        game = after.check().game
    except GamekilnError as problem:
        if server and not isinstance(problem, DroppedError):
            raise
        game, calls = None, 3 if server else 1
    old, new = _SCORING.measures(before.game), _SCORING.measures(game or before.game)
    missed = [key for key, wanted in case.asked.items() if not _is_met(wanted, old.get(key), new.get(key))]
    allowed = (*case.asked, *case.follows)
    unasked = [
        key
        for key in {**old, **new}
        if old.get(key) != new.get(key) and not any(is_within(key, each) for each in allowed)
    ]
    return TweakScore(case.request, missed, unasked, game is not None and calls == 1, calls - 1)


def _is_met(wanted: Any, old: Any, new: Any) -> bool:
    if isinstance(wanted, dict):
        return new is not None and math.isclose(new, old * wanted["times"], rel_tol=_TOLERANCE)
    if wanted in ("more", "less"):
        return bool((new or 0) > (old or 0) if wanted == "more" else (new or 0) < (old or 0))
    return bool(new != old if wanted == "other" else new == wanted)
