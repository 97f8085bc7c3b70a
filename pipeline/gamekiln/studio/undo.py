"""A game's one history: every edit is a step, which can be undone and redone around what a text editor has saved."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

from gamekiln.design.origin import BRIEF, PROMPT
from gamekiln.design.tweaks import history as tweaks
from gamekiln.design.tweaks.history import HISTORY, Difference, Entry
from gamekiln.graph.diagnostics import Diagnostic, error
from gamekiln.graph.patches import OVERRIDES, TUNING
from gamekiln.graph.text import decode
from gamekiln.studio.guard import Body, Refusal
from gamekiln.studio.journal import Journal, Step, hash_of
from gamekiln.studio.merge import ConflictError, merged
from gamekiln.studio.sources import Sources, Versions, Written
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import CHECKS, RECORDINGS, digest
from gamekiln.system.saves import Save, Saves, contents

T = TypeVar("T")
_turn = threading.Lock()  # Builds, jobs and edits all add steps, each from its own thread.
_editing: set[Path] = set()
"""The games in the middle of an edit. A tweak that appears in one of them is that edit's."""


@dataclass(frozen=True)
class StepView:
    id: int
    label: str
    time: float
    files: list[str]
    notes: list[str]
    differences: list[Difference]


@dataclass(frozen=True)
class HistoryView:
    done: list[StepView]
    undone: list[StepView]
    """In both, the last is the next one to be taken."""


class Travel(Body):
    step: int | None = None
    """The one that the page takes to be next, if it matters."""
    how: Literal["carefully", "anyway", "skip"] = "carefully"
    """`anyway` accepts errors in the game. `skip` leaves the files as they are, and drops the step."""


@dataclass(frozen=True)
class Travelled:
    step: int
    label: str
    versions_before: Versions = field(default_factory=dict)
    versions: Versions = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    obstacles: list[Diagnostic] = field(default_factory=list)
    """If there are any, nothing was done."""
    can_force: bool = False


def describe(folder: Path) -> HistoryView:
    def view(step: Step) -> StepView:
        files = sorted(step.files.keys() - {HISTORY})
        return StepView(step.id, step.label, step.time, files, step.notes, step.differences)

    with _opened(folder) as journal:
        return HistoryView(list(map(view, journal.index.done)), list(map(view, journal.index.undone)))


def recorded(sources: Sources, edit: Callable[[], T], gesture: str = "") -> T:
    """Makes an edit, and one step of all that it wrote."""
    folder = sources.files.root
    with _opened(folder):
        before = {name: contents(folder / name) for name in (BRIEF, OVERRIDES, HISTORY)}
        _editing.add(folder)
    answer = None
    try:
        answer = edit()
        return answer
    finally:
        with _turn:
            _editing.discard(folder)
            journal = Journal(folder)
            _record(journal, sources, before, list(getattr(answer, "notes", ())), gesture)
            journal.save()


def _record(journal: Journal, sources: Sources, before: Written, notes: list[str], gesture: str) -> None:
    folder, done = sources.files.root, journal.index.done
    saves = dict(sources.account.saves)
    if tweaked := _follow_tweaks(journal, folder):  # A tweak writes its own files.
        step = tweaked[-1]
        for name in saves.keys() & step.files.keys():
            saves[name] = Save(before[name], contents(folder / name))
            del step.files[name]
        if len(tweaked) == 1:
            saves[HISTORY] = Save(before[HISTORY], contents(folder / HISTORY))
    elif all(save.before == save.after for save in saves.values()):
        return
    elif gesture and done and done[-1].gesture == gesture and journal.continues(done[-1], saves):
        step = done[-1]
        step.label = sources.label
    else:
        step = journal.add(sources.label)
    journal.extend(step, saves)
    step.gesture, step.notes = gesture, list(dict.fromkeys(step.notes + notes))
    if not step.files:  # A slider came back to where it began.
        done.remove(step)


def hear(folder: Path, saves: Saves) -> None:
    """Of files that a build or a playing game has saved.

    An AI picture is no step, since it was paid for. Nor is the brief for a prompt that a text editor saved.
    """
    with suppress(OSError), _opened(folder) as journal:
        if TUNING in saves:
            journal.extend(journal.add("Tune the difficulty"), saves)
        elif all(name.startswith((f"{CHECKS}/", f"{RECORDINGS}/")) for name in saves):
            journal.extend(journal.add(f"Keep {' and '.join(saves)}"), saves)


def is_about_the_prompt(folder: Path) -> bool:
    """Whether the next step either way is. The build must then be at rest, or it might design in between."""
    index = Journal(folder).index
    return any(PROMPT in step.files for step in index.done[-1:] + index.undone[-1:])


def travel(sources: Sources, wish: Travel, is_undo: bool) -> Travelled:
    with _opened(sources.files.root) as journal:
        index = journal.index
        steps, others = (index.done, index.undone) if is_undo else (index.undone, index.done)
        if not steps:
            raise GamekilnError(f"there is nothing to {'undo' if is_undo else 'redo'}")
        step = steps[-1]
        if wish.step not in (None, step.id):
            raise Refusal(409, "the history has changed since the page read it", "look at it again")
        if wish.how == "skip":
            return Travelled(steps.pop().id, step.label)
        try:
            written, notes = _worked_out(journal, sources, step, is_undo)
        except GamekilnError as problem:
            return Travelled(step.id, step.label, obstacles=[error("", "", problem.message, problem.hint)])
        if wish.how == "carefully" and (errors := sources.new_errors(written)):
            return Travelled(step.id, step.label, obstacles=errors, can_force=True)
        # The prompt goes first: a build that began in between would find the brief changed under it, and look again.
        stored = sources.write(dict(sorted(written.items(), key=lambda each: each[0] != PROMPT)))
        # From now on the step is what really happened, so that the other way is exact.
        step.files, step.gesture = {}, ""
        for name, save in sources.account.saves.items():
            journal.extend(step, {name: Save(save.after, save.before) if is_undo else save})
        others.append(steps.pop())
        for each in index.done[-1:]:
            each.gesture = ""
        if HISTORY in written:
            _note_tweaks(journal, sources.files.root)
        return Travelled(step.id, step.label, sources.versions(*written), stored.versions, notes)


def _worked_out(journal: Journal, sources: Sources, step: Step, is_undo: bool) -> tuple[Written, list[str]]:
    written: dict[str, bytes | None] = {}
    notes = []
    for name, save in journal.saves(step).items():
        base, wanted = (save.after, save.before) if is_undo else save
        now = sources.read(name)
        if name == HISTORY and now != base:
            continue
        try:
            written[name] = merged(name, base, wanted, now)
        except ConflictError as conflict:
            if wanted is None and name not in (OVERRIDES, TUNING, BRIEF):
                notes.append(f"{name} has been changed since, so it stays")
                continue
            what = f"{conflict.place} in {name}" if conflict.place else name
            message = f"{what} has been {'deleted' if now is None else 'changed'} outside the studio since"
            raise GamekilnError(message, "take that change back, or skip this step to keep it") from None
        if now not in (base, wanted):
            notes.append(f"what was saved in {name} outside the studio stays")
    if HISTORY not in written and (text := journal.get(step.tweak)):
        entry, entries = Entry.model_validate_json(text), tweaks.history(sources.files.root)
        if not is_undo:
            written[HISTORY] = tweaks.as_bytes([*entries, entry][-tweaks.MOST_ENTRIES :])
        elif entry in entries:  # It is not the last if a later one was skipped.
            del entries[-1 - entries[::-1].index(entry)]
            written[HISTORY] = tweaks.as_bytes(entries)
    return written, notes


@contextmanager
def _opened(folder: Path) -> Iterator[Journal]:
    with _turn:
        journal = Journal(folder)
        if folder not in _editing:
            _follow_tweaks(journal, folder)
        yield journal
        journal.save()


def _follow_tweaks(journal: Journal, folder: Path) -> list[Step]:
    """Catches up with history.json, which `gamekiln tweak` and its `--undo` change too. Gives the new steps."""
    index, known = journal.index, journal.index.tweaks
    entries = _note_tweaks(journal, folder)
    if entries is None:
        return []
    # It is a stack that drops its oldest entries, so what is new follows the longest stretch that is in both.
    stretches = [(at, _in_common(known[at:], index.tweaks)) for at in range(len(known) + 1)]
    start, same = max(stretches if len(entries) >= tweaks.MOST_ENTRIES else stretches[:1], key=lambda each: each[1])
    for gone in reversed(known[start + same :]):
        step = next((each for each in reversed(index.done) if each.tweak == gone), None)
        if step and _is_taken_back(journal, step, folder):
            if step is index.done[-1]:
                index.undone.append(step)
            index.done.remove(step)
    return [_adopted(journal, entry, folder) for entry in entries[same:]]


def _note_tweaks(journal: Journal, folder: Path) -> list[Entry] | None:
    """The entries, if they may have changed. A damaged file is for the next tweak to report."""
    version = hash_of(contents(folder / HISTORY)) or ""
    if version != journal.index.tweaks_version:
        with suppress(GamekilnError):
            entries = tweaks.history(folder)
            journal.index.tweaks = [digest(each.model_dump_json().encode()) for each in entries]
            journal.index.tweaks_version = version
            return entries
    return None


def _in_common(one: list[str], other: list[str]) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (mine, theirs) in enumerate(pairs) if mine != theirs), len(pairs))


def _is_taken_back(journal: Journal, step: Step, folder: Path) -> bool:
    """Its entry also goes when history.json is deleted, which changes nothing else."""
    with suppress(GamekilnError, ConflictError):
        files = [(name, save, contents(folder / name)) for name, save in journal.saves(step).items() if name != HISTORY]
        return all(now is None or merged(name, save.after, save.before, now) == now for name, save, now in files)
    return False


def _adopted(journal: Journal, entry: Entry, folder: Path) -> Step:
    step = journal.add(f"{entry.entity}: “{entry.request}”" if entry.entity else f"“{entry.request}”")
    step.differences, step.tweak = list(entry.differences), journal.put(entry.model_dump_json().encode())
    for name in entry.files.keys() & {BRIEF, OVERRIDES}:
        texts = entry.files[name].before, entry.files[name].after
        journal.extend(step, {name: Save(*(_saved_like(contents(folder / name), text) for text in texts))})
    return step


def _saved_like(model: bytes | None, text: str | None) -> bytes | None:
    if text is None:
        return None
    try:
        return decode(model or b"").encode(text)
    except UnicodeEncodeError:
        return text.encode(errors="replace")
