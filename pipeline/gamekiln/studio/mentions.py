"""Every place where a game's files name an entity, a level, a table or a kind of terrain, for renaming and deleting."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from gamekiln.graph.manifest.spec import Manifest, listed
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path
from gamekiln.graph.rules.tokens import RuleError, Token, tokenize
from gamekiln.graph.rules.vocabulary import ACTIONS, COLLECTIONS, EVENTS, FIRST_WORDS, FUNCTIONS
from gamekiln.graph.source import GraphSource
from gamekiln.graph.suggest import fold, match
from gamekiln.graph.tables import column_type
from gamekiln.studio.sources import member

Kind = Literal["entity", "level", "table", "terrain"]

_SLOTS = {"entity": ("entity", "group", "target"), "level": ("level",), "terrain": ("terrain",), "table": ()}
_COMPARED_WITH = {"entity": ("entity",), "level": ("level", "name"), "terrain": ("kind", ")"), "table": ()}
_EXPRESSIONS = ("if", "do", "else", "value", "time", "bar", "hearts", "max", "price")
SECTIONS = {"entity": "entities", "level": "levels", "table": "tables", "terrain": "terrain"}


class Part(NamedTuple):
    """What goes when the thing that it names is deleted. An empty place is the whole file."""

    place: Path
    words: str


class Mention(NamedTuple):
    place: Path
    renamed: str
    part: Part | None
    """None for the thing's own definition, and for what deleting it mends in another way."""
    is_key: bool = False


Found = Iterator[Mention]


def _members(holder: Any, place: Path) -> Iterator[tuple[str, Any, Path]]:
    """Each key, as a patch's + and letter case leave it, with its value and its place. Or each item of a list."""
    if isinstance(holder, list):
        yield from (("", each, (*place, at)) for at, each in enumerate(holder))
    elif isinstance(holder, dict):
        yield from ((fold(key.removeprefix("+")), each, (*place, key)) for key, each in holder.items())


def _texts(value: Any, place: Path) -> Iterator[tuple[str, Path]]:
    if isinstance(value, str):
        yield value, place
    for _, each, at in _members(value, place):
        yield from _texts(each, at)


@dataclass
class Finder:
    kind: Kind
    old: str
    new: str
    manifest: Manifest
    tables: Any
    """The whole graph's, since a patch gives rows without their columns."""
    phrases: tuple[str, ...] = ()
    is_tag_too: bool = False
    """Rules then mean the tag, which stays."""

    def in_graph(self, graph: Any, place: Path = ()) -> Found:
        """Also in an included file, and in a patch."""
        for key, value, at in _members(graph, place):
            if key == SECTIONS[self.kind] and isinstance(value, dict):
                yield from self._keys(value, at)
            for _, each, inner in _members(value, at):
                name = str(inner[-1]).removeprefix("+")
                if key == "entities":
                    yield from self._entity(name, each, inner)
                elif key == "levels":
                    yield from self.in_level(each, inner)
                elif key == "tables":
                    yield from self._table(name, each, inner)
                elif key == "terrain":
                    yield from self._terrain(name, each, inner)
                elif key == "hud":
                    yield from self._shown(each, inner, Part(inner, "a part of the HUD"))
                elif key == "menus":
                    yield from self._shown(each, inner, Part(inner, f"the menu {name}"))
                elif key in ("reasons", "was"):
                    yield from self._note(name, inner)
            if key == "level":
                yield from self.in_level(value, at)
            elif key in ("rules", "legend", "mapping"):
                yield from self.in_level({at[-1]: value}, place)
            elif key not in GraphSource.model_fields and not is_remark(str(at[-1])):
                yield from self._phrases(key, value, at)

    def in_level(self, level: Any, place: Path = ()) -> Found:
        for key, value, at in _members(level if isinstance(level, dict) else None, place):
            if key == "name":
                yield from self._name("level", value, at, None)
            elif key in self.phrases:
                yield from self._phrases(key, value, at)
            for inner_key, each, inner in _members(value, at):
                if key == "rules":
                    yield from self._rule(each, inner)
                elif key == "legend":
                    yield from self._meaning(each, inner, Part(inner, f"{inner[-1]} in the legend"))
                elif key == "placements":
                    yield from self._meaning(each, inner, Part(inner, f"the placement at {member(each, 'at')}"))
                elif key == "edges":
                    to = (member(each, "to"), (*inner, "to")) if isinstance(each, dict) else (each, inner)
                    yield from self._name("level", *to, Part(inner, f"the way {inner[-1]} into it from another level"))
                elif key in ("map", "mapping") and inner_key in ("layers", "values", "objects"):
                    for _, use, deeper in _members(each, inner):
                        yield from self._meaning(use, deeper, Part(deeper, f"the mapping of {deeper[-1]}"))

    def in_check(self, check: Any, title: str) -> Found:
        whole = Part((), f"the check {title}")
        for key, value, at in _members(check, ()):
            if key == "overrides":
                yield from (each._replace(part=whole) for each in self.in_graph(value, at))
            elif key == "start":
                yield from self._carried(value, at, whole)
            for text, inner in _texts(value, at):
                if key == "expect":
                    yield from self._expression(text, inner, whole)
                elif key in ("level", "reachable", "unreachable"):
                    yield from self._name("level" if key == "level" else "entity", text, inner, whole)

    def in_recording(self, recording: Any, title: str) -> Found:
        whole = Part((), f"the recording {title}")
        yield from self._carried(member(recording, "start"), ("start",), whole)
        for _, segment, at in _members(member(recording, "segments"), ("segments",)):
            yield from self._name("level", member(segment, "level"), (*at, "level"), whole)

    def _carried(self, start: Any, place: Path, part: Part) -> Found:
        """What rooms remember is the engine's own, and has names exactly as they are spelled."""

        def within(value: Any, at: Path) -> Found:
            if at[-1] == self.old or value == self.old:
                yield Mention(at, self.new, part, is_key=value != self.old)
            for _, each, inner in _members(value, at):
                yield from within(each, inner)

        return within(member(start, "rooms"), (*place, "rooms"))

    def _is_it(self, word: Any) -> bool:
        return isinstance(word, str) and fold(word) == fold(self.old)

    def _name(self, kind: str, word: Any, place: Path, part: Part | None) -> Found:
        if kind == self.kind and self._is_it(word):
            yield Mention(place, self.new, part)

    def _names(self, kind: str, value: Any, place: Path, part: Part) -> Found:
        """One name, a list, or a text with commas. Of several, only the one goes."""
        if isinstance(value, list):
            for at, word in enumerate(value):
                own = Part((*place, at), f"its place in {part.words}") if len(value) > 1 else part
                yield from self._name(kind, word, (*place, at), own)
        elif isinstance(value, str) and kind == self.kind and any(map(self._is_it, listed(value))):
            yield Mention(place, ", ".join(self.new if self._is_it(each) else each for each in listed(value)), part)

    def _keys(self, section: dict[str, Any], place: Path) -> Found:
        for key in section:
            if self._is_it(key.removeprefix("+")):
                yield Mention((*place, key), "+" * key.startswith("+") + self.new, None, is_key=True)

    def _note(self, path: str, place: Path) -> Found:
        steps = path.split(".")
        if len(steps) > 1 and steps[0] == SECTIONS[self.kind] and self._is_it(steps[1].removeprefix("+")):
            steps[1] = "+" * steps[1].startswith("+") + self.new
            yield Mention(place, ".".join(steps), None, is_key=True)

    def _entity(self, name: str, entity: Any, place: Path) -> Found:
        yield from self._name("entity", member(entity, "extends"), (*place, "extends"), None)
        yield from self._own_values(entity, place, name)

    def _own_values(self, holder: Any, place: Path, owner: str) -> Found:
        for key, value, at in _members(holder if isinstance(holder, dict) else None, place):
            for _, each, inner in _members(value, at):
                if key == "vars" and self.kind == "entity" and each == self.old:
                    yield Mention(inner, self.new, None)
                elif key == "components" and (name := match(str(inner[-1]).removeprefix("+"), self.manifest)):
                    yield from self._parameters(name, each, inner, owner)

    def _parameters(self, component: str, given: Any, place: Path, owner: str) -> Found:
        parameters = self.manifest[component].parameters
        for key, value, at in _members(given, place):
            if (parameter := parameters.get(match(key, parameters) or "")) and parameter.refers:
                is_needed = not parameter.optional and parameter.groups is None
                whole, one = f"the {component} of {owner}", f"the {component} {parameter.name} of {owner}"
                yield from self._names(parameter.refers, value, at, Part(place, whole) if is_needed else Part(at, one))

    def _meaning(self, meaning: Any, place: Path, part: Part) -> Found:
        if isinstance(meaning, dict):
            yield from self._name("entity", member(meaning, "entity"), (*place, "entity"), part)
            yield from self._own_values(meaning, place, part.words)
        elif self.kind in ("entity", "terrain"):
            yield from self._names(self.kind, meaning, place, part)

    def _terrain(self, name: str, kind: Any, place: Path) -> Found:
        for key, value, at in _members(kind, place):
            if key in ("brokenby", "extends", "becomes"):
                part = Part(at, f"{name}'s {at[-1]}")
                yield from self._names("entity" if key == "brokenby" else "terrain", value, at, part)

    def _table(self, name: str, table: Any, place: Path) -> Found:
        kinds = {}
        for key, column, _ in _members(member(member(self.tables, name), "columns"), ()):
            found = column_type(str(member(column, "type") or column))
            kinds[key] = found.type if found else ""
        for section, value, at in _members(table, place):
            for key, each, inner in _members(value, at):
                if section == "rows":
                    part = Part(inner, f"the row {member(each, 'name') or inner[-1]} of {name}")
                    for column, cell, deeper in _members(each, inner):
                        yield from self._names(kinds.get(column, ""), cell, deeper, part)
                elif section == "columns":
                    part = Part((*inner, "default"), f"the default of {inner[-1]} in {name}")
                    yield from self._names(kinds.get(key, ""), member(each, "default"), part.place, part)
                    written, deeper = (
                        (each, inner) if isinstance(each, str) else (member(each, "type"), (*inner, "type"))
                    )
                    start, _, last = str(written).rpartition(" ")
                    if self.kind == "table" and kinds.get(key) == "row" and self._is_it(last):
                        yield Mention(deeper, f"{start} {self.new}", None)

    def _shown(self, holder: Any, place: Path, part: Part) -> Found:
        """A part of the HUD, a menu, or one of its options."""
        for key, value, at in _members(holder, place):
            if key in ("icon", "table") and isinstance(value, str):
                own = Part(at, f"the icon of {part.words}") if key == "icon" else part
                yield from self._name("entity" if key == "icon" else "table", value, at, own)
            elif key in _EXPRESSIONS:
                for text, inner in _texts(value, at):
                    yield from self._expression(text, inner, part)
            elif key == "options" and isinstance(value, list) and len(value) > 1:
                for _, each, inner in _members(value, at):
                    yield from self._shown(each, inner, Part(inner, f"an option of {part.words}"))
            else:
                yield from self._shown(value, at, part)

    def _rule(self, rule: Any, place: Path) -> Found:
        whole = Part(place, f"the rule on {member(rule, 'on')}")
        for key, value, at in _members(rule, place):
            texts = list(_texts(value, at)) if key in ("on", *_EXPRESSIONS) else []
            found = [
                each
                for text, inner in texts
                for each in self._expression(text, inner, Part(inner, f"{text} in {whole.words}"))
            ]
            takes_all = len(found) == len(texts) and key != "else"
            yield from (each._replace(part=whole) if takes_all else each for each in found)

    def _phrases(self, key: str, value: Any, place: Path) -> Found:
        """In the kit's own keys. An item of a list goes as a whole."""
        word = re.compile(rf"(?<!\w){re.escape(self.old)}(?!\w)", re.IGNORECASE)
        for text, at in _texts(value, place) if self.kind == "entity" and not self.is_tag_too else ():
            if word.search(text) and any(fold(str(step)) in self.phrases for step in at):
                steps = list(enumerate(at))[len(place) :]
                item = next((at[: end + 1] for end, step in steps if isinstance(step, int)), at)
                yield Mention(at, word.sub(lambda _: self.new, text), Part(item, f'"{text}" in {key}'))

    def _expression(self, text: str, place: Path, part: Part) -> Found:
        try:
            tokens = [] if self.is_tag_too else tokenize(text, [self.old])
        except RuleError:
            return
        renamed = text
        for token in reversed(list(self._tokens(tokens))):
            start = token.start + (token.kind == "string")
            renamed = renamed[:start] + self.new + renamed[start + len(token.text) :]
        if renamed != text:
            yield Mention(place, renamed, part)

    def _tokens(self, tokens: list[Token]) -> Iterator[Token]:
        """Those that name it. A text does so only where a name is wanted, so `message('Coin')` stays."""
        calls: list[tuple[str, int]] = []
        words = ["", "", *(each.text if each.kind != "string" else "'" for each in tokens), "", ""]
        for at, token in enumerate(tokens):
            earlier, before, word, after, later = words[at : at + 5]
            if word in ("(", "["):
                calls.append((before.lower() if word == "(" else "[", 0))
            elif word in (")", "]") and calls:
                calls.pop()
            elif word == "," and calls:
                calls[-1] = calls[-1][0], calls[-1][1] + 1
            elif token.kind not in ("name", "string") or not self._is_it(token.text):
                continue
            elif self.kind == "table":
                yield from [token] * (earlier.lower() == "tables" and before in (".", "["))
            elif token.kind == "string":
                beside = earlier if before in ("==", "!=") else later if after in ("==", "!=") else ""
                if beside.lower() in _COMPARED_WITH[self.kind] or (not beside and self._wants_it(calls)):
                    yield token
            elif before != "." and after != "(":
                is_ours = word != self.old and bool(match(word, [*FIRST_WORDS, *COLLECTIONS, *EVENTS]))
                yield from [token] * (not is_ours and (self.kind == "entity" or self._wants_it(calls)))

    def _wants_it(self, calls: list[tuple[str, int]]) -> bool:
        name, at = next((call for call in reversed(calls) if call[0] not in ("pick", "")), ("", 0))
        signature = ACTIONS.get(name) or FUNCTIONS.get(name)
        return bool(signature and at < len(signature.slots) and signature.slots[at].kind in _SLOTS[self.kind])
