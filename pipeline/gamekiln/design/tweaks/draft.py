"""A game's sources as they would be after a change. Nothing is written until the whole change is good."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from gamekiln.design import owned
from gamekiln.design.brief_file import parse_brief
from gamekiln.design.folder import Source, assemble, source_from
from gamekiln.design.keeping import keep
from gamekiln.design.origin import BRIEF, GRAPH, PROMPT, is_designed, traced
from gamekiln.design.redesign import read_prompt
from gamekiln.design.tweaks.history import Difference
from gamekiln.graph import edit, limits, patches
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Validation
from gamekiln.graph.patches import KEPT, OVERRIDES, TUNING, WAS
from gamekiln.graph.suggest import fold, quote
from gamekiln.graph.text import decode, parse_json, read_text
from gamekiln.kits.design import Assembly, Part, Steps, StoredBrief, Tweaks, fields_of
from gamekiln.kits.registry import kit_of
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs, beside
from gamekiln.validation.reading import read_graph
from gamekiln.validation.validate import validate

_NULL = object()


class Draft:
    def __init__(self, files: Files) -> None:
        self.files = files
        names = [name for name in (BRIEF, OVERRIDES) if files.kind(name) == "file"]
        self.before: Outputs = {name: files.read(name) for name in names if name != BRIEF or is_designed(files)}
        self.texts = dict(self.before)
        self.notes: list[str] = []
        self._checked: dict[tuple[bytes, ...], Validation] = {}

    @classmethod
    def of(cls, folder: Path) -> "Draft":
        files = Files(folder)
        if not is_designed(files) and files.kind(GRAPH) != "file":
            raise GamekilnError(f"{folder} is not a game", "name a folder that holds graph.json or prompt.txt")
        draft = cls(files)
        if is_designed(files) and files.kind(PROMPT) == "file":
            designed = draft.brief.designed if draft.brief else None
            if draft.brief is None or (designed and designed.prompt != read_prompt(files)):
                raise GamekilnError(f"{PROMPT} has not been made into a brief yet", "run `doit brief` first")
        return draft

    def copy(self) -> "Draft":
        other = Draft(self.files)
        other.texts, other._checked = dict(self.texts), self._checked
        return other

    @property
    def brief(self) -> StoredBrief | None:
        return parse_brief(self.texts[BRIEF], self.files) if BRIEF in self.texts else None

    @property
    def source(self) -> Source:
        return source_from(brief, self._overrides) if (brief := self.brief) else Source(GRAPH, None)

    def check(self, audited: bool = True) -> Validation:
        key = (bytes(audited), *self.texts.values())
        if key not in self._checked:
            name, text = self.source
            options: dict[str, Any] = {"patch_texts": self._patch_texts, "run_generators": True, "audited": audited}
            game, found = validate(self.files, name, graph_text=text, strict=True, **options)
            self._checked[key] = Validation(game, traced(self.files, found))
        return self._checked[key]

    @property
    def game(self) -> Game:
        """Perhaps not yet winnable: a later edit may make it so."""
        game, found = self.check(audited=False)
        if game is None:
            raise DiagnosticError(found)
        return game

    @cached_property
    def manifest(self) -> Manifest:
        return load_manifest(self.game.kit, self.files)

    @cached_property
    def tweaks(self) -> Tweaks:
        if (design := kit_of(self.game).design()) is None:
            problem = f"words cannot change a game of the genre {quote(self.game.genre)}"
            raise GamekilnError(problem, f"edit {GRAPH} or {OVERRIDES}")
        return design.tweaks()

    @property
    def written(self) -> dict[str, Any]:
        """The graph with its patches, and with no default filled in."""
        graph: dict[str, Any] = read_graph(self.files, *self.source, self._patch_texts).sound().graph
        return graph

    def heirs_first(self, entities: Iterable[str]) -> list[str]:
        """The order in which to change several, so that none inherits a change and then gets it again."""
        bases = read_graph(self.files, *self.source, self._patch_texts).family.bases
        return sorted(entities, key=lambda name: -len(bases.get(name, ())))

    def assemble(self, brief: StoredBrief) -> Assembly:
        return assemble(brief)

    def set_in_brief(self, path: tuple[str | int, ...], value: Any) -> None:
        """A `value` of None removes what is there."""
        if value is None:
            self.texts[BRIEF] = edit.remove_value(self.texts[BRIEF], path, BRIEF)
        else:
            self.texts[BRIEF] = edit.set_value(self.texts[BRIEF], path, value, BRIEF)

    def is_patched(self, path: Steps) -> bool:
        """Whether overrides.json or tuning.json decides this value, so that a change to the brief would not show."""
        stored = [change.path for change in patches.read_changes(self.files, TUNING)]
        stored += [path for path, _ in patches.leaves_of(owned.patch_of(self._overrides))]
        wanted = [fold(step) for step in path]
        return any([fold(step.lstrip("+")) for step in each][: len(wanted)] == wanted[: len(each)] for each in stored)

    def put(self, path: Steps, value: Any, *, creates: bool = False) -> None:
        """Into overrides.json. A `value` of None removes what is there."""
        data = self._patch_texts.get(OVERRIDES)
        spelled = tuple(_as_spelled(path, parse_json(data, OVERRIDES) if data else {}))
        is_ours = any(step.startswith("+") for step in spelled)
        if data and ((value is None and is_ours) or (creates and not is_ours)):
            data = patches.without_change(data, spelled)
        if value is not None or not is_ours:
            place = (*spelled[:-1], "+" + spelled[-1]) if creates and not is_ours else spelled
            graph = None if BRIEF in self.texts else read_graph(self.files, patched=False).graph
            data = patches.with_changes(data, [patches.Change(place, value)], graph)
        self.texts[OVERRIDES] = data or b""

    def add_rule(self, rule: dict[str, Any]) -> None:
        data = self._patch_texts.get(OVERRIDES)
        rules = parse_json(data, OVERRIDES).get("+rules", []) if data else []
        if rule not in rules:
            self.texts[OVERRIDES] = patches.with_changes(data, [patches.Change(("+rules",), [*rules, rule])])

    def put_list(self, path: Steps, items: list[Any]) -> None:
        """Items that only follow the graph's own are appended, so that later edits to those still show."""
        *holder, key = path
        written = owned.part(owned.patch_of(self._overrides), *holder)
        data = patches.without_change(self._overrides, (*holder, f"+{key}")) if f"+{key}" in written else None
        self.texts |= {} if data is None else {OVERRIDES: data}
        under = patches.value_at(self.written, path) or []
        is_longer = key not in written and items[: len(under)] == under
        if items != under:
            self.put(path, items[len(under) :] if is_longer else items, creates=is_longer)

    def rows_in_file(self, level_path: str, source: Any) -> list[str] | None:
        """Those of a map that is a text file."""
        if not (isinstance(source, str) and source.lower().endswith(".txt")):
            return None
        top, _, index = level_path.rstrip("]").partition("[")
        locator = read_graph(self.files, *self.source, self._patch_texts).locator
        holder, _ = locator.home((top, int(index), "map") if index else (top, "map"))
        text = read_text(self.files, self.files.find(beside(holder, source)), limits.GRAPH_BYTES)
        return [row.rstrip() for row in text.rstrip().split("\n")]

    def own_levels(self) -> list[str]:
        """Those of a designed game that the brief does not make."""
        patch, levels = owned.patch_of(self._overrides), self.game.levels
        made = owned.levels_of(assemble(brief).graph) if (brief := self.brief) else {}
        touched = [name for name, at in owned.changed_levels(patch).items() if "map" in owned.part(patch, *at)]
        free = [] if isinstance(patch.get("levels"), list) else [name for name in made if name not in touched]
        return [each.name for each in levels if (owned.FIRST if each.path == "level" else each.name) not in free]

    def take_over(self, levels: list[str]) -> None:
        if brief := self.brief:
            new = [name for name in levels if name not in self.own_levels()]
            self.texts[OVERRIDES] = owned.own_levels(self.files, assemble(brief).graph, self._overrides, levels)
            self.notes += [f"{owned.title_of(name)} is yours now: the brief no longer makes it" for name in new]

    def keep_work(self, old: StoredBrief) -> bool:
        """After a change to the brief. False if it has a new goal that no level takes."""
        new = self.brief or old
        kept = keep(self.files, self._overrides, old, new)
        self.texts |= {OVERRIDES: kept.overrides} if kept.overrides != self._overrides else {}
        self.notes += kept.notes
        return kept.takes_goal

    @property
    def _overrides(self) -> bytes:
        return self.texts.get(OVERRIDES, b"")

    @property
    def _patch_texts(self) -> Outputs:
        data = self.texts.get(OVERRIDES, b"")
        return {OVERRIDES: data} if decode(data).text.strip() else {}


def _as_spelled(path: Steps, patch: Any) -> Iterator[str]:
    """With a `+` wherever the patch itself creates the thing."""
    for step in path:
        key = "+" + step if isinstance(patch, dict) and "+" + step in patch else step
        patch = patch.get(key) if isinstance(patch, dict) else None
        yield key


def size_of(patch: Part) -> int:
    return sum(len(changes) for _, changes in patch)


def new_findings(before: Draft, after: Draft) -> list[Diagnostic]:
    known = {(each.code, each.path) for each in before.check().diagnostics if each.severity == "warning"}
    return [each for each in after.check().diagnostics if (each.code, each.path) not in known]


def differences(before: Draft, after: Draft) -> list[Difference]:
    """In the brief's own terms, and for overrides.json by what the graph had and now has."""
    found = []
    if (old := before.brief) and (new := after.brief):
        fields: list[dict[str, Any]] = [fields_of(each) | {"seed": each.seed} for each in (old, new)]
        for each in fields if (named := new.named.key) else ():
            each[named] = {item.pop("name"): item for item in each[named]}
        changed = _compared(fields[0], fields[1], (), named)
        found += [Difference(BRIEF, ".".join(path), *values) for path, *values in changed]
    texts = [parse_json(each.texts.get(OVERRIDES, b"").strip() or b"{}", OVERRIDES) for each in (before, after)]
    maps = [[leaf for leaf in patches.leaves_of(each) if _is_of_a_map(leaf[0])] for each in texts]
    counts = _recounted(before, after) if maps[0] != maps[1] else []
    # What only keeps the user's levels as they were is no change to the game.
    is_kept = KEPT in texts[1] and bool(found or counts)
    found += counts
    for path, was, value in _compared(texts[0], texts[1], ()):
        is_of_levels = path[0] in ("level", "levels", "+levels")
        if path == ("+rules",):
            found += [Difference(OVERRIDES, "rules", None, rule) for rule in value[len(was or ()) :]]
        elif _is_of_a_map(path) or (is_of_levels and (is_kept or (counts and value is None))):
            continue
        elif path[0] not in ("gamekiln", WAS, KEPT):
            plain = tuple(step.removeprefix("+") or step for step in path)
            had = _resolved(before, plain)
            found.append(
                Difference(OVERRIDES, ".".join(plain), was if had is None else had, None if value is _NULL else value)
            )
    return [each._replace(old=None) if each.old is _NULL else each for each in found if each.old != each.new]


def _is_of_a_map(path: Steps) -> bool:
    return path in (("levels",), ("+levels",)) or (path[0] in ("level", "levels") and path[-1] in owned.TOUCHED)


def _recounted(before: Draft, after: Draft) -> list[Difference]:
    """A changed map is told by how many of each entity it holds, and not row by row."""
    if after.check(audited=False).game is None:
        return []
    own, found = after.own_levels(), []
    for old, new in zip(before.game.levels, after.game.levels, strict=False):
        were, are = (Counter(each.entity for each in level.placements) for level in (old, new))
        if new.name in own and were.total() != are.total():
            place = "level" if new.path == "level" else f"levels.{new.name}"
            found += [Difference(OVERRIDES, f"{place}.{name}.count", were[name], are[name]) for name in were | are]
    return found


def _compared(old: Any, new: Any, path: Steps, named: str = "") -> Iterator[tuple[Steps, Any, Any]]:
    """None stands for absent, so a patch's own null is `_NULL`."""
    is_whole = bool(path) and (path[-1].startswith("+") or path[:-1] == (named,)) and None in (old, new)
    if isinstance(new, dict) and isinstance(old, dict | None) and not is_whole:
        old = old or {}
        for key in {**old, **new}:
            values = [_NULL if key in each and each[key] is None else each.get(key) for each in (old, new)]
            yield from _compared(values[0], values[1], (*path, key), named)
    elif old != new:
        yield path, old, new


def _resolved(draft: Draft, path: Steps) -> Any:
    game = draft.game.model_dump(mode="json")
    game["levels"] = {level["name"]: level for level in game["levels"]}
    game["level"] = next(iter(game["levels"].values()))
    game["settings"]["scenery"] = game["level"]["theme"]
    for start in (game, draft.written):
        value: Any = start
        for step in path:
            value = value.get(step, value if step == "generate" else None) if isinstance(value, dict) else None
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if value is not None:
            return "present" if isinstance(value, dict) else value
    return None
