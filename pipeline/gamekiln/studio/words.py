"""Changing a game with words: the prompt, the brief and tweaks."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from pydantic import Field as Bounds
from pydantic import JsonValue

from gamekiln.design.brief_file import parse_brief, read_brief
from gamekiln.design.folder import assemble
from gamekiln.design.keeping import SetAside, graph_from, keep, out_of_reach, set_aside
from gamekiln.design.model.server import configured_server
from gamekiln.design.origin import BRIEF, PROMPT, design_for
from gamekiln.design.redesign import TO_DROP_EDITS, designer_for, update_brief
from gamekiln.design.scaffold import from_prompt
from gamekiln.design.tweaks import history
from gamekiln.design.tweaks.tweak import Tweaked, creative_pass, tweak
from gamekiln.graph import edit
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.text import read_text
from gamekiln.kits.design import Design, StoredBrief
from gamekiln.studio.fields import Field, fields_of
from gamekiln.studio.guard import Body, inside
from gamekiln.studio.owning import ask
from gamekiln.studio.sources import Edit, PendingFiles, Sources, Stored, Versions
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
    """The game is designed before anything is stored, so that what that would cost can be asked first."""
    _must_be_designed(sources)
    sources.open(PROMPT)
    prompt = {PROMPT: from_prompt(wish.text)[PROMPT]}
    sources.versions(BRIEF, OVERRIDES)  # A model takes seconds, and what is saved meanwhile must not be written over.
    if not wish.confirmed:
        _design.cache_clear()
    designer = designer_for(configured_server())
    update = update_brief(PendingFiles(sources.files.root, prompt), lambda: designer._replace(design=_design))
    _ask_to_set_aside(wish, update.aside)
    written = {name: data for name, data in update.sources.items() if name != BRIEF} | prompt | update.sources
    if errors := sources.new_errors(written):
        raise DiagnosticError(errors)
    return replace(sources.write(written), notes=[note for note in update.notes if note != TO_DROP_EDITS])


@lru_cache(maxsize=1)  # The design that the user says yes to is the one that was asked about.
def _design(prompt: str) -> Design:
    return designer_for(configured_server()).design(prompt)


def set_brief(sources: Sources, wish: SetBrief) -> Stored:
    _must_be_designed(sources)
    text = sources.open(BRIEF)
    if wish.value is None:
        text = edit.remove_value(text, wish.path, BRIEF)
    else:
        text = edit.set_value(text, wish.path, wish.value, BRIEF)
    try:
        old, new = read_brief(sources.files), parse_brief(text, sources.files)
    except DiagnosticError:
        return sources.store({BRIEF: text})
    overrides = sources.read(OVERRIDES) or b""
    kept = keep(sources.files, overrides, old, new)
    written = {OVERRIDES: kept.overrides} if kept.overrides != overrides else {}
    _ask_to_set_aside(wish, aside := set_aside(sources.files, old, new, kept))
    if not aside and (doubt := out_of_reach(sources.files, old, new, kept)):
        ask(wish, f"Your levels stay as they are, and after this {doubt}. Change it anyway?", "Change it")
    stored = sources.store((aside.sources if aside else written) | {BRIEF: text})
    was, now = (assemble(brief).notes if graph_from(brief) else [] for brief in (old, new))
    repairs = [note for note in now if note not in was]
    return replace(stored, notes=[*([aside.note()] if aside else kept.notes), *repairs])


def _ask_to_set_aside(wish: Body, aside: SetAside | None) -> None:
    if aside:
        cost = f"{aside.levels} is yours, and cannot stay as it is after this, since {aside.reason}."
        ask(wish, f"{cost} Make it anew? Undo brings yours back.", "Make it anew")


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
