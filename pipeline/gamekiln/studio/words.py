"""Changing a game with words: the prompt, the brief, tweaks and their history."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import Field as Bounds
from pydantic import JsonValue

from gamekiln.design.brief_file import read_brief
from gamekiln.design.origin import BRIEF, PROMPT, design_for
from gamekiln.design.scaffold import from_prompt
from gamekiln.design.tweaks import history
from gamekiln.design.tweaks.tweak import Tweaked, creative_pass, tweak
from gamekiln.graph import edit
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.text import read_text
from gamekiln.kits.design import StoredBrief
from gamekiln.studio.fields import Field, fields_of
from gamekiln.studio.guard import Body, Refusal, inside
from gamekiln.studio.sources import Edit, Sources, Stored, Versions
from gamekiln.system.errors import GamekilnError

MOST_LETTERS = 2000


@dataclass(frozen=True)
class Change:
    """One tweak, as the page tells of it."""

    request: str
    entity: str | None
    differences: list[history.Difference]
    notes: list[str] = field(default_factory=list)


@dataclass
class BriefView:
    versions: Versions
    is_hand_written: bool
    prompt: str | None = None
    fields: list[Field] = field(default_factory=list)
    named: dict[str, JsonValue] | None = None
    """The list that the form can add to: a `NamedList`."""
    problems: list[Diagnostic] = field(default_factory=list)


class Say(Body):
    text: str = Bounds(min_length=1, max_length=MOST_LETTERS)
    entity: str | None = None


class Undo(Body):
    entries: int
    """How many the page showed."""


class SetPrompt(Edit):
    text: str = Bounds(max_length=MOST_LETTERS)


class SetBrief(Edit):
    path: tuple[str | int, ...] = Bounds(min_length=1, max_length=8)
    value: JsonValue
    """None removes it."""


def say(sources: Sources, wish: Say) -> Change:
    return _told(wish.text, wish.entity, tweak(_folder(sources), wish.text, wish.entity))


def creative(sources: Sources) -> Change:
    return _told("a creative pass", None, creative_pass(_folder(sources)))


def changes(folder: Path) -> list[Change]:
    return [Change(each.request, each.entity, list(each.differences)) for each in history.history(folder)]


def undo(sources: Sources, wish: Undo) -> Change:
    folder = _folder(sources)
    if len(history.history(folder)) != wish.entries:
        raise Refusal(409, "the history has changed since the page read it, so nothing was undone", "look at it again")
    undone = history.undo(folder)
    return Change(undone.request, undone.entity, list(undone.differences))


def describe_brief(sources: Sources) -> BriefView:
    view = BriefView(sources.versions(PROMPT, BRIEF), sources.is_hand_written)
    with suppress(GamekilnError):
        view.prompt = read_text(sources.files, PROMPT).strip()
    try:
        if not sources.is_hand_written and sources.read(BRIEF) is not None:
            brief = read_brief(sources.files)
            view.fields, view.named = _brief_fields(brief), brief.named._asdict() if brief.named.key else None
    except DiagnosticError as problem:
        view.problems = problem.diagnostics
    except GamekilnError as problem:
        view.problems = [error("", "", problem.message, problem.hint)]
    return view


def set_prompt(sources: Sources, wish: SetPrompt) -> Stored:
    """Only designing it can tell what a prompt makes, and that is the `brief` task's work."""
    _must_be_designed(sources)
    sources.open(PROMPT)
    return sources.write({PROMPT: from_prompt(wish.text)[PROMPT]})


def set_brief(sources: Sources, wish: SetBrief) -> Stored:
    _must_be_designed(sources)
    if wish.value is None:
        return sources.store({BRIEF: edit.remove_value(sources.open(BRIEF), wish.path, BRIEF)})
    return sources.store({BRIEF: edit.set_value(sources.open(BRIEF), wish.path, wish.value, BRIEF)})


def _brief_fields(brief: StoredBrief) -> list[Field]:
    fields = fields_of(type(brief), brief.model_dump(mode="json", exclude={"gamekiln", "layout", "designed"}))
    genres = tuple(design_for(dict(brief)).genres())
    return [
        replace(each, parameter=replace(each.parameter, choices=genres)) if each.path == ("genre",) else each
        for each in fields
    ]


def _folder(sources: Sources) -> Path:
    """Tweaks write their own files, so a link that leads out of the workspace is looked for here."""
    for name in (BRIEF, OVERRIDES, history.HISTORY):
        inside(sources.top, sources.files.root / name)
    return sources.files.root


def _must_be_designed(sources: Sources) -> None:
    if sources.is_hand_written:
        raise GamekilnError("this game is written by hand, in graph.json, so it has no prompt or brief")


def _told(request: str, entity: str | None, tweaked: Tweaked) -> Change:
    return Change(request, entity, list(tweaked.differences), list(tweaked.notes))
