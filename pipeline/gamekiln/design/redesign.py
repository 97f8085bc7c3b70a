"""Keeps brief.json in step with prompt.txt, without losing what the user changed in it."""

import unicodedata
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from gamekiln.design.brief_file import MOST_BYTES, brief_bytes, read_brief
from gamekiln.design.model.server import Server
from gamekiln.design.origin import BRIEF, PROMPT, design_for
from gamekiln.design.owned import overrides_in
from gamekiln.graph import edit
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.text import decode, read_text
from gamekiln.graph.tidy import inline
from gamekiln.kits.design import Design, Designed, StoredBrief, fields_of
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs, digest

if TYPE_CHECKING:
    from gamekiln.design.keeping import SetAside

PREVIOUS = "brief.previous{}.json"
"""Copies of edited briefs. After the first they are numbered, so that none is ever written over."""
LONGEST_PROMPT = 4000
TO_DROP_EDITS = f"to drop your edits, delete {BRIEF}"

Leaves = dict[tuple[str, ...], Any]


class Designer(NamedTuple):
    name: str
    design: Callable[[str], Design]


class Update(NamedTuple):
    sources: Outputs
    """To be saved in this order."""
    notes: list[str]
    aside: "SetAside | None" = None
    """The user's levels that the new design cannot keep."""


def designer_for(server: Server | None) -> Designer:
    if server is None:
        return Designer("built-in", design_for().design)
    from gamekiln.design.model.rounds import design_with

    return Designer(server.model or "model", partial(design_with, server, design_for()))


def read_prompt(files: Files) -> str:
    prompt = " ".join(unicodedata.normalize("NFC", read_text(files, PROMPT, MOST_BYTES)).split())
    if not prompt:
        raise GamekilnError(f"{PROMPT} is empty", f"describe a game, such as: {design_for().prompts[0]}")
    if len(prompt) > LONGEST_PROMPT:
        raise GamekilnError(f"{PROMPT} is longer than the limit of {LONGEST_PROMPT} characters", "shorten it")
    return prompt


def seed_for(prompt: str) -> int:
    return zlib.crc32(prompt.encode(errors="replace")) % 100_000


def update_brief(files: Files, choose_designer: Callable[[], Designer]) -> Update:
    """A designer is chosen only when there is something to design."""
    prompt = read_prompt(files)
    exists = files.kind(BRIEF) != "absent" and decode(files.read(BRIEF, MOST_BYTES)).text.strip()
    old = read_brief(files) if exists else None
    if old and old.designed is None:
        adopted = edit.set_value(files.read(BRIEF), ("designed",), {"prompt": prompt, "by": "hand"}, BRIEF)
        return Update(
            {BRIEF: adopted}, [f"{BRIEF} was written by hand, so it stands; delete it to design from {PROMPT}"]
        )
    if old and old.designed and old.designed.prompt == prompt:
        return Update({}, [])
    designer = choose_designer()
    design = designer.design(prompt)
    fields = fields_of(design.brief) | {"seed": seed_for(prompt)}
    stored = design_for(fields).stored
    leaves = _leaves(fields, stored.named.key)
    notes = [*design.notes, *(f"repaired {repair}" for repair in design.repairs)]
    # An edit that the new design happens to agree with is still the user's, when the prompt changes again.
    edits = _edits(old) if old else {}
    given = [_fingerprint(leaf) for leaf in leaves.items() if leaf not in edits.items()]
    carried = list(_carry_edits(old, leaves)) if old else []
    new = stored.model_validate(_nested(leaves, stored.named.key))
    work = _carry_work(files, old, new) if old else _Work(new, {}, [])
    new = work.brief
    if _fingerprints(new) != given:
        given.append(_whole_fingerprint(new))
    new = new.model_copy(update={"designed": Designed(prompt=prompt, by=designer.name, fingerprints=tuple(given))})
    sources = work.sources
    notes += [*carried, *work.notes]
    if old and (edits.keys() - leaves.keys() or not _is_as_written(old, files.read(BRIEF))):
        names = (PREVIOUS.format(f"-{number}" if number > 1 else "") for number in count(1))
        copy = next(name for name in names if files.kind(name) == "absent")
        sources[copy] = files.read(BRIEF)
        notes.append(f"the brief from before is in {copy}")
    if carried:
        notes.append(TO_DROP_EDITS)
    return Update(sources | {BRIEF: brief_bytes(new)}, [new.summary(), *notes], work.aside)


class _Work(NamedTuple):
    brief: StoredBrief
    sources: Outputs
    notes: list[str]
    aside: "SetAside | None" = None


def _carry_work(files: Files, old: StoredBrief, new: StoredBrief) -> _Work:
    """A level of the user's that the new player could not win holds on to the old player's way of moving."""
    if not (overrides := overrides_in(files)):
        return _Work(new, {}, [])
    from gamekiln.design.keeping import keep, out_of_reach, set_aside

    kept, notes = keep(files, overrides, old, new, is_redesign=True), []
    if dict(old)["genre"] == dict(new)["genre"] and out_of_reach(files, old, new, kept):
        before = _leaves(fields_of(old), old.named.key)
        leaves = _stated(new) | {path: before[path] for path in new.moving}
        held = type(new).model_validate(_nested(leaves, new.named.key))
        if not out_of_reach(files, old, held, also := keep(files, overrides, old, held, is_redesign=True)):
            new, kept, notes = held, also, ["the player moves as before, so that your levels can still be won"]
    if aside := set_aside(files, old, new, kept):
        return _Work(new, dict(aside.sources), [aside.note()], aside)
    return _Work(new, {OVERRIDES: kept.overrides} if kept.overrides != overrides else {}, kept.notes + notes)


def _is_as_written(brief: StoredBrief, data: bytes) -> bool:
    """Whether nobody has touched the file since it was designed. Any edits in it then have a copy already."""
    given = _given(brief)
    is_unedited = _fingerprints(brief) == given and brief.layout is None
    return data == brief_bytes(brief) and (is_unedited or _whole_fingerprint(brief) in given)


def _given(brief: StoredBrief) -> list[str]:
    return list(brief.designed.fingerprints if brief.designed else ())


def _stated(brief: StoredBrief) -> Leaves:
    stated = brief.model_dump(mode="json", exclude_unset=True, exclude={"gamekiln", "layout", "designed"})
    return _leaves(stated, brief.named.key)


def _edits(brief: StoredBrief) -> Leaves:
    given = _given(brief)
    return {path: value for path, value in _stated(brief).items() if _fingerprint((path, value)) not in given}


def _carry_edits(old: StoredBrief, new: Leaves) -> Iterator[str]:
    """Lays the user's edits over the new design, and says what became of each."""
    given, before, edits = _given(old), _stated(old), _edits(old)
    key, noun, most = old.named[:3]
    for name in _names(new, key):
        if name not in _names(before, key) and _fingerprint(((key, name, "name"), name)) in given:
            for path in [path for path in new if path[:2] == (key, name)]:
                del new[path]
            yield f"kept your edit: {name} stays out"
    for name in _names(before, key):
        if (key, name, "name") in edits and name not in _names(new, key) and len(_names(new, key)) < most:
            new |= {path: value for path, value in before.items() if path[:2] == (key, name)}
            yield f"kept your edit: the {noun} {name}"
    for path, value in edits.items():
        if path not in new:
            yield f"dropped your edit {'.'.join(path)} = {inline(value)}: the new design has no {path[:2][-1]}"
        elif new[path] != value:
            yield f"kept your edit {'.'.join(path)} = {inline(value)} (the new design has {inline(new[path])})"
            new[path] = value


def _names(leaves: Leaves, named: str) -> list[str]:
    return list(dict.fromkeys(path[1] for path in leaves if path[0] == named))


def _leaves(fields: dict[str, Any], named: str) -> Leaves:
    leaves: Leaves = {}
    for key, value in fields.items():
        if key == named:
            leaves |= {(key, item["name"], field): each for item in value for field, each in item.items()}
        elif isinstance(value, dict):
            leaves |= {(key, field): each for field, each in value.items()}
        else:
            leaves[key,] = value
    return leaves


def _nested(leaves: Leaves, named: str) -> dict[str, Any]:
    fields: dict[str, Any] = {named: {}}
    for (*holders, last), value in leaves.items():
        holder = fields
        for key in holders:
            holder = holder.setdefault(key, {})
        holder[last] = value
    listed = list(fields.pop(named).values())
    return fields | {named: listed} if named else fields


def _fingerprints(brief: StoredBrief) -> list[str]:
    return [_fingerprint(leaf) for leaf in _stated(brief).items()]


def _whole_fingerprint(brief: StoredBrief) -> str:
    return _fingerprint(((), brief.model_dump(mode="json", exclude={"designed"})))


def _fingerprint(leaf: tuple[tuple[str, ...], Any]) -> str:
    """Not the value itself, which a search and replace in the file would change too."""
    return digest(inline(leaf).encode())[:6]
