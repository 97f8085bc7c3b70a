"""Reads a puzzle's layers, groups, patterns and conditions, into the plain data that the runtime plays."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from gamekiln.graph.model import Entity, Game
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.names import PATTERNS
from gamekiln.graph.suggest import fold, listing, match, quote
from gamekiln.graph.text import composed
from gamekiln.kits.board.forms import Cast, Data, FormError, exclusive, spell_out
from gamekiln.kits.board.phrases import KEYWORDS, WALL, Cell, Names, PhraseError, read_cells, read_condition
from gamekiln.kits.board.source import BoardSource, PatternSource, RepeatSource

MOST_OBJECTS = 250
"""The runtime keeps each thing in one byte."""
LONGEST_TEXT = 1000

_FLAGS = ("once", "again", "cancel", "win", "lose")
_EXAMPLE = '{"find": "moving Player | Crate", "replace": "moving Player | moving Crate"}'

T = TypeVar("T")


def read_puzzle(source: BoardSource, entities: Mapping[str, Entity], names: Names, context: Context) -> Data:
    context.report.within_limit(("entities",), len(entities), MOST_OBJECTS, "entities")
    order = list(dict.fromkeys(source.layers))
    layers = {name: _layer(name, entity, order, context) for name, entity in entities.items()}
    players = [name for name, entity in entities.items() if entity.own["player"]]
    reader = _Reader(Cast(names, layers | {WALL: ""}), players, context)
    patterns = reader.patterns(source.patterns, ("patterns",), None)
    forms = [form for pattern in _flat(patterns) for form in pattern["forms"]]
    clicks = _sought_as("CLICKED", forms)
    written = [each["objects"][0] for form in forms for each in form["writes"]]
    changed = {layers[name] for name in [*players, *clicks, *written]}
    if not (players or clicks or context.report.failed(("entities",)) or context.report.failed(("patterns",))):
        context.report.error("E_PLAYER", ("entities",), "no entity is the player", 'add "player": true to one')
    reader.check_late_movement(patterns)
    return {
        "layers": [
            {"objects": [name for name in entities if layers[name] == layer], "changes": layer in changed}
            for layer in order
            if layer in layers.values()
        ],
        "players": players,
        "acts": bool(players and _sought_as("ACTING", forms)),
        "clicks": clicks,
        "patterns": patterns,
        "win": reader.conditions(source.win, ("win",)),
        "lose": reader.conditions(source.lose, ("lose",)),
    }


def can_be_won(puzzle: Data) -> bool:
    return bool(puzzle["win"]) or any(pattern.get("win") for pattern in _flat(puzzle["patterns"]))


def created_by(puzzle: Data) -> set[str]:
    writes = (each for pattern in _flat(puzzle["patterns"]) for form in pattern["forms"] for each in form["writes"])
    return {each["objects"][0] for each in writes if each["do"] == "create"}


def check_bases(puzzle: Data, game: Game, context: Context) -> None:
    """A base's name looks as if it stood for its heirs."""
    if context.report.errors or context.report.incomplete:
        return
    present = created_by(puzzle) | {each.entity for level in game.levels for each in level.placements}
    patterns = list(_flat(puzzle["patterns"]))
    conditions = [*puzzle["win"], *puzzle["lose"], *(each for pattern in patterns for each in pattern["if"])]
    tests = [test for pattern in patterns for form in pattern["forms"] for row in form["rows"] for test in row["tests"]]
    named = [each.get(key, ()) for each in (*conditions, *tests) for key in ("objects", "on")]
    sought = {objects[0] for objects in named if len(objects) == 1}
    for name in sorted(sought - present):
        if heirs := [each for each in context.family.heirs(name) if each in present]:
            message = f"nothing places or makes {name}, and a pattern or a condition about it does not reach its heirs"
            hint = f'name {listing(heirs)}, or give {name} "tags": ["{name}"]'
            context.report.warning("W_NO_EFFECT", ("entities", name), message, hint, key=True)


def _flat(patterns: list[Data]) -> Iterator[Data]:
    for pattern in patterns:
        yield from pattern.get("repeat", [pattern])


def _sought_as(motion: str, forms: list[Data]) -> list[str]:
    tests = (test for form in forms for row in form["rows"] for test in row["tests"])
    return sorted({name for test in tests if motion in test.get("motions", ()) for name in test["objects"]} - {WALL})


def _layer(name: str, entity: Entity, order: list[str], context: Context) -> str:
    word, path = entity.own["layer"], ("entities", name, "layer")
    if context.report.refused(("layers",)) or context.report.refused(path):
        return name  # A layer to itself, so that nothing else is blamed.
    return context.choose(word, order, "layer", path, "E_SCHEMA") or name


def read_names(groups: dict[str, Any], game: Game, context: Context) -> Names:
    report, entities = context.report, game.entities
    names: dict[str, tuple[str, ...]] = {name: (name,) for name in [*entities, WALL]}
    names |= {tag: tuple(members) for tag, members in game.tags().items() if tag not in names}
    for name in sorted(entities.keys() & set(KEYWORDS)):
        message = f"{quote(name)} already has a meaning in patterns"
        report.error("E_NAME", ("entities", name), message, f"rename it, to {quote(name.title())} say", key=True)
    for name, members in groups.items():
        path = ("groups", name)
        if is_remark(name) and not isinstance(members, list):
            continue
        if not re.fullmatch(PATTERNS["entity"], name) or name in KEYWORDS or fold(name) in map(fold, names):
            hint = "use English letters, digits and _, and a name that no entity, tag, group or keyword has"
            report.error("E_NAME", path, f"{quote(name)} is not a usable group name", hint, key=True)
            continue
        if not isinstance(members, list) or not members or not all(isinstance(each, str) for each in members):
            report.error("E_SCHEMA", path, f"a group cannot be {shown(members)}", 'list names: ["Player", "Crate"]')
            members = []
        what = "earlier group or entity"
        found = [context.choose(each, names, what, (*path, at), "E_REFERENCE") for at, each in enumerate(members)]
        names[name] = tuple(dict.fromkeys(member for each in found if each for member in names[each]))
    return names


class _Reader:
    def __init__(self, cast: Cast, players: list[str], context: Context) -> None:
        self.cast, self.players, self.context, self.report = cast, players, context, context.report
        self.late_movers: list[Path] = []

    def patterns(self, listed: list[Any], path: Path, late: bool | None) -> list[Data]:
        """`late` is that of the `repeat` which holds them, if one does."""
        found = []
        for at, raw in enumerate(listed):
            place = (*path, at)
            if not isinstance(raw, dict):
                self.report.error("E_SCHEMA", place, f"a pattern cannot be {shown(raw)}", f"write {_EXAMPLE}")
            elif not match("repeat", raw) or match("find", raw):
                found.append(self._pattern(read_part(PatternSource, raw, place, self.report), place, late))
            elif late is not None:
                self.report.error("E_PATTERN", place, "a `repeat` cannot hold another", "list its patterns here")
            else:
                source = read_part(RepeatSource, raw, place, self.report)
                inner = self.patterns(source.repeat, (*place, "repeat"), source.late)
                found.append({"path": spell(place), "late": source.late, "repeat": inner})
        return found

    def conditions(self, texts: str | list[str] | None, path: Path) -> list[Data]:
        return self._read(self._condition, texts, path) or []

    def _condition(self, text: str, names: Names) -> Data:
        found: Data = read_condition(text, names)
        pairs = [(one, other) for one in found["objects"] for other in found["on"]]
        if pairs and all(exclusive((one,), (other,), self.cast) for one, other in pairs):
            hint = "nothing can be inside a wall" if WALL in pairs[0] else 'give the lower one "layer": "floor"'
            raise PhraseError(0, f"{' and '.join(pairs[0])} can never share a cell", hint)
        return found

    def check_late_movement(self, patterns: list[Data]) -> None:
        if not self.report.errors and not any(each["prolongs"] for each in _flat(patterns) if each["late"]):
            for path in self.late_movers:
                message = "by the time of a late pattern nothing is moving, so this is never found"
                self.report.warning("W_NO_EFFECT", path, message, "write `moved` or `blocked`, or remove `late`")

    def _read(self, reader: Callable[[str, Names], T], texts: str | list[str] | None, path: Path) -> list[T] | None:
        """None if there is none, or an error."""
        found = []
        for line, text in enumerate([texts] if isinstance(texts, str) else texts or []):
            place = _line(path, texts, line)
            try:
                if self.report.within_limit(place, len(text), LONGEST_TEXT, "characters"):
                    found.append(reader(text, self.cast.names))
            except PhraseError as failure:
                self.report.error("E_PATTERN", place, failure.message, failure.hint, offset=failure.offset)
        return None if texts is None or self.report.failed(path) else found

    def _pattern(self, source: PatternSource, path: Path, outer_late: bool | None) -> Data:
        report = self.report
        late = source.late or bool(outer_late)
        if source.late and outer_late is False:
            report.error("E_PATTERN", (*path, "late"), "a `repeat` is late as a whole", "put `late` beside `repeat`")
        data: Data = {"path": spell(path), "late": late, "if": self.conditions(source.condition, (*path, "if"))}
        data |= {flag: True for flag in _FLAGS if getattr(source, flag)}
        if source.sound is not None:
            sounds = self.context.defined["sound"]
            data["sound"] = self.context.choose(source.sound, sounds, "sound", (*path, "sound"), "E_REFERENCE")
        if source.message:
            data["message"] = composed(source.message)
        data["forms"] = forms = self._forms(source, path, late)
        writes = [write for form in forms for write in form["writes"]]
        data["prolongs"] = source.again or (
            late and any(each.get("motion", "").startswith("MOVING") for each in writes)
        )
        if forms and not writes and not data.keys() & {*_FLAGS[1:], "sound", "message"} and not report.failed(path):
            hint = "give it a `replace` that differs from `find`, or cancel, win, lose, again, sound or message"
            report.warning("W_NO_EFFECT", path, "this pattern does nothing", hint)
        return data

    def _forms(self, source: PatternSource, path: Path, late: bool) -> list[Data]:
        report = self.report
        if source.find is None and not report.failed(path):
            report.error("E_SCHEMA", (*path, "find"), "'find' is missing", f"write {_EXAMPLE}")
        find = self._read(read_cells, source.find, (*path, "find"))
        replace = self._read(read_cells, source.replace, (*path, "replace"))
        if find is None or report.failed((*path, "replace")) or report.failed(("groups",)):
            return []
        try:
            self._check_verbs(find, late, (*path, "find"))
            forms = spell_out(find, replace, source.direction, self.cast)
            cluster = self._cluster(source, find, path)
            return [form | {"cluster": cluster} for form in forms] if cluster else forms
        except FormError as failure:
            place = _line((*path, failure.key), getattr(source, failure.key), failure.line)
            report.error("E_PATTERN", place, failure.message, failure.hint, offset=failure.offset)
            return []

    def _cluster(self, source: PatternSource, find: list[list[Cell]], path: Path) -> Data | None:
        """The things that touch are the last that `find` names."""
        if source.cluster is None and source.cut_off_from is None:
            return None
        key = "cluster" if source.cut_off_from is None else "cut_off_from"
        named = [term for term in find[0][0].terms if not term.absent]
        if len(find) > 1 or len(find[0]) > 1 or not named or WALL in self.cast.names[named[-1].name]:
            raise FormError("find", 0, 0, f"with `{key}`, `find` is one cell with a thing in it", 'write "clicked Gem"')
        objects = self.cast.names[named[-1].name]
        if len({self.cast.layers[name] for name in objects}) > 1:
            message = f"only things on one layer touch, and those of {named[-1].name} are on several"
            raise FormError("find", 0, named[-1].offset, message, "give them one `layer`")
        if source.cut_off_from is None:
            return {"objects": list(objects), "least": source.cluster}
        if source.cluster is not None:
            message, hint = "a pattern has `cluster` or `cut_off_from`, not both", "make two patterns of it"
            self.report.error("E_PATTERN", (*path, key), message, hint, key=True)
        holder = self.context.choose(source.cut_off_from, self.cast.names, "entity or group", (*path, key), "E_PATTERN")
        return {"objects": list(objects), "from": list(self.cast.names[holder])} if holder else None

    def _check_verbs(self, find: list[list[Cell]], late: bool, path: Path) -> None:
        for line, term in ((line, term) for line, cells in enumerate(find) for cell in cells for term in cell.terms):
            if term.verb in ("moved", "blocked") and not late:
                message = f"`{term.verb}` is known only after things have moved"
                raise FormError("find", line, term.offset, message, 'add "late": true, or write `moving`')
            if term.verb == "acting" and self.players and set(self.players).isdisjoint(self.cast.names[term.name]):
                hint = f'write "acting {self.players[0]} | {term.name}" for one beside it'
                raise FormError("find", line, term.offset, "only a player acts", hint)
            if term.verb == "moving" and late and path not in self.late_movers:
                self.late_movers.append(path)


def _line(path: Path, texts: str | list[str] | None, line: int) -> Path:
    return (*path, line) if isinstance(texts, list) else path
