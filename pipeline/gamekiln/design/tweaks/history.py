"""history.json: each tweak, with what is needed to take it back."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from gamekiln.design.origin import BRIEF
from gamekiln.graph import edit
from gamekiln.graph.patches import OVERRIDES, WAS, without_change
from gamekiln.graph.paths import spell
from gamekiln.graph.text import decode, parse_json, read_json
from gamekiln.graph.tidy import inline, tidy
from gamekiln.graph.versions import VERSION, refuse_newer
from gamekiln.kits.design import Part
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs

HISTORY = "history.json"
MOST_ENTRIES = 100
_ABSENT = object()


class Difference(NamedTuple):
    """None stands for a value that is not there."""

    file: str
    path: str
    old: Any
    new: Any

    def __str__(self) -> str:
        old, new = ("(none)" if value is None else _shown(value) for value in (self.old, self.new))
        return f"{self.path}: {old} -> {new}"

    def undone(self) -> "Difference":
        return self._replace(old=self.new, new=self.old)


class Versions(Part):
    """Of one file, as text. None: there was no such file."""

    before: str | None
    after: str


class Entry(Part):
    request: str
    entity: str | None = None
    differences: tuple[Difference, ...]
    files: dict[str, Versions]


def history(folder: Path) -> list[Entry]:
    """Oldest first."""
    files = Files(folder)
    if files.kind(HISTORY) == "absent":
        return []
    stored = read_json(files, HISTORY)
    refuse_newer(stored, HISTORY)
    try:
        return [Entry.model_validate(entry) for entry in stored["tweaks"]]
    except (ValidationError, KeyError, TypeError):
        raise GamekilnError(f"{HISTORY} is damaged", "restore it, or delete it to forget the earlier tweaks") from None


def record(
    folder: Path, request: str, entity: str | None, differences: list[Difference], before: Outputs, after: Outputs
) -> None:
    """Saves a tweak's files. The history goes first, so that no change is ever on disk without its way back."""
    changed = {name: data for name, data in after.items() if data != before.get(name)}
    for name in changed:
        if _read(folder / name) != before.get(name):
            raise GamekilnError(f"{name} was saved while the tweak was being worked out", "ask again")
    texts = {
        name: Versions(before=decode(before[name]).text if name in before else None, after=decode(data).text)
        for name, data in changed.items()
    }
    entry = Entry(
        request=request.encode(errors="replace").decode(), entity=entity, differences=tuple(differences), files=texts
    )
    _save(folder, [*history(folder), entry][-MOST_ENTRIES:])
    for name, data in changed.items():
        write_atomic(folder / name, data)


def undo(folder: Path) -> Entry:
    """Takes back the last tweak, and leaves whatever else was edited since."""
    if not (entries := history(folder)):
        raise GamekilnError("there is no tweak to undo", f"tweaks are listed in {HISTORY}")
    last = entries.pop()
    restored = {
        name: _reverted(name, _read(folder / name), last.files[name])
        for name in (BRIEF, OVERRIDES)
        if name in last.files
    }
    for name, data in restored.items():
        (folder / name).unlink(missing_ok=True) if data is None else write_atomic(folder / name, data)
    _save(folder, entries)
    return last


def _reverted(name: str, data: bytes | None, versions: Versions) -> bytes | None:
    if data is None:
        return None
    if (saved := decode(data)).text == versions.after:
        return None if versions.before is None else saved.encode(versions.before)
    before, after = (
        parse_json((text or "").strip().encode() or b"{}", name) for text in (versions.before, versions.after)
    )
    now = parse_json(data, name)
    refuse_newer(now, name)
    for path in _changed(before, after, ()):
        was, present = _at(before, path), _at(now, path)
        if present == was or path == ("gamekiln",) or (path[0] == WAS and present != _at(after, path)):
            continue
        if present != _at(after, path):
            hint = f"set it back yourself, or delete the last entry of {HISTORY}"
            raise GamekilnError(
                f"{spell(path)} in {name} has been changed since that tweak, so nothing was undone", hint
            )
        if was is not _ABSENT:
            data = edit.set_value(data, path, was, name)
        else:
            data = without_change(data, path) if name == OVERRIDES else edit.remove_value(data, path, name)
    return data


def _changed(before: Any, after: Any, path: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    is_new_whole = before is _ABSENT and (str(path[-1]).startswith("+") or path == ("layout",))
    if isinstance(after, dict) and (isinstance(before, dict) or before is _ABSENT) and not is_new_whole:
        for key in {**(before if isinstance(before, dict) else {}), **after}:
            yield from _changed(_at(before, (key,)), _at(after, (key,)), (*path, key))
    elif len(path) == 1 and _holds_objects(before) and _holds_objects(after) and len(before) == len(after):
        for at, pair in enumerate(zip(before, after, strict=True)):
            yield from _changed(*pair, (*path, at))
    elif before != after:
        yield path


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _at(value: Any, path: tuple[Any, ...]) -> Any:
    for step in path:
        holds = step in value if isinstance(value, dict) else isinstance(value, list) and step in range(len(value))
        value = value[step] if holds else _ABSENT
    return value


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def as_bytes(entries: list[Entry]) -> bytes | None:
    """With no entries there is no file."""
    stored = {"gamekiln": VERSION, "tweaks": [entry.model_dump(mode="json") for entry in entries]}
    return tidy(stored).encode() if entries else None


def _save(folder: Path, entries: list[Entry]) -> None:
    if data := as_bytes(entries):
        write_atomic(folder / HISTORY, data)
    else:
        (folder / HISTORY).unlink(missing_ok=True)


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return value if isinstance(value, str) and value.isprintable() else inline(value)
