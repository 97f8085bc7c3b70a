"""Writes the difference between two graphs of a game from a prompt into its overrides.json."""

import re
from typing import Any

from gamekiln.design.folder import assembled_graph
from gamekiln.design.owned import with_spares
from gamekiln.graph import edit, patches
from gamekiln.graph.patches import KEPT, OVERRIDES
from gamekiln.graph.text import parse_json
from gamekiln.studio.sources import Sources

Place = tuple[str, ...]
_GENERATED_NAME = re.compile(r"level[0-9]+", re.IGNORECASE)


def as_overrides(sources: Sources, wanted: dict[str, Any], keeps_levels: bool, notes: list[str]) -> bytes:
    writer = _Writer(patches.with_changes(sources.read(OVERRIDES) or None, []), notes)
    now = sources.patched.graph
    if keeps_levels:
        writer.whole_levels(wanted["levels"])
        now = now | {"levels": wanted["levels"]}
    writer.differ((), sources.unpatched.graph, now, wanted)
    return with_spares(writer.data, assembled_graph(sources.files)) if writer.written((KEPT,)) else writer.data


class _Writer:
    def __init__(self, data: bytes, notes: list[str]) -> None:
        self.data, self.notes = data, notes

    def differ(self, place: Place, made: Any, now: dict[str, Any], wanted: dict[str, Any]) -> None:
        """`made` is what the brief gives there."""
        made = made if isinstance(made, dict) else {}
        for key in {**now, **wanted}:
            old, new, given = now.get(key), wanted.get(key), made.get(key)
            here, created = (*place, key), (*place, f"+{key}")
            if old == new:
                continue
            if new is None:
                self.drop(here, created)
                if given is not None:
                    self.put(here, None)
            elif here == ("levels",):
                self.levels(given or [], old or [], new)
            elif isinstance(new, list) and not place and self.written(here) is None and _starts_with(new, given):
                self.put(created, new[len(given or ()) :])
            elif not isinstance(new, dict):
                self.drop(created)
                self.put(here, new)
            elif self.written(created) is not None or (given is None and _is_created(place)):
                self.drop(here)
                self.put(created, new)
            elif old is None and given is not None:
                self.drop(here)
                self.differ(here, given, given, new)
            elif isinstance(old, dict) and key != "sprite":
                self.differ(here, given, old, new)
            elif place:
                self.put(here, new)
            else:
                self.differ(here, given, {}, new)

    def levels(self, made: list[Any], now: list[Any], wanted: list[Any]) -> None:
        names, wanted_names = ([each.get("name") for each in some] for some in (made, wanted))
        added = wanted[len(made) :]
        is_whole = isinstance(self.written(("levels",)), list)
        could_clash = any(_GENERATED_NAME.fullmatch(each["name"]) for each in added)
        if is_whole or could_clash or not _starts_with(wanted_names, names):
            return self.whole_levels(wanted)
        for given, old, new in zip(made, now, wanted, strict=False):
            self.differ(("levels", given["name"]), given, old, new)
        return self.put(("+levels",), added) if added else self.drop(("+levels",))

    def whole_levels(self, wanted: list[Any]) -> None:
        if not isinstance(self.written(("levels",)), list):
            self.notes.append("The list of levels is now yours: the brief no longer adds to it or makes them again.")
            self.drop(("levels",), ("+levels",), ("level",))
        self.put(("levels",), wanted)

    def written(self, place: Place) -> Any:
        holder = parse_json(self.data, OVERRIDES)
        for step in place:
            holder = holder.get(step) if isinstance(holder, dict) else None
        return holder

    def put(self, place: Place, value: Any) -> None:
        self.data = edit.update_value(self.data, place, value, OVERRIDES)

    def drop(self, *places: Place) -> None:
        for place in places:
            self.data = patches.without_change(self.data, place)


def _starts_with(whole: list[Any], start: list[Any] | None) -> bool:
    return whole[: len(start or ())] == (start or [])


def _is_created(place: Place) -> bool:
    """Whether a new member of that object needs a + before its name."""
    return place in (("entities",), ("tables",)) or (len(place) == 3 and place[::2] == ("entities", "components"))
