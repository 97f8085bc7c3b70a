"""The rules as they are written, each with the file that holds it, and edits to them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from gamekiln.design.origin import GRAPH
from gamekiln.design.owned import FIRST, changed_levels, listed_levels, part
from gamekiln.graph import edit, patches
from gamekiln.graph.patches import OVERRIDES, Change
from gamekiln.graph.paths import Path
from gamekiln.graph.rules.vocabulary import ACTIONS
from gamekiln.graph.suggest import fold, match
from gamekiln.studio.guard import Body
from gamekiln.studio.sources import Edit, Sources, Stored, Versions, levels, member
from gamekiln.system.errors import GamekilnError

_ADDED = "+rules"


@dataclass(frozen=True)
class WrittenRule:
    file: str | None
    """None for one that the brief gives, which is changed through the brief."""
    path: Path
    """Its place in that file."""
    level: str
    on: str
    condition: str
    do: list[str]
    otherwise: list[str]


@dataclass(frozen=True)
class RulesView:
    versions: Versions
    rules: list[WrittenRule]
    new_rules_go_to: str
    actions: dict[str, str]


class RuleText(Body):
    on: str
    condition: str
    do: list[str]
    otherwise: list[str] | None = None
    """None leaves its `else` as it is."""


class SetRule(Edit):
    index: int | None = Field(ge=0)
    """Its place among the view's rules. None adds one."""
    rule: RuleText | None
    """None removes it."""


def describe(sources: Sources) -> RulesView:
    versions = sources.versions(*sources.graph_files())  # First, or a typing slip would look like a game with no rules.
    actions = {signature.usage(name): signature.doc for name, signature in ACTIONS.items()}
    return RulesView(versions, _written(sources), _home(sources), actions)


def set_rule(sources: Sources, wish: SetRule) -> Stored:
    # An index means what the page meant by it only while all the files are as it saw them.
    sources.must_be_as_seen(GRAPH, OVERRIDES, *sources.unpatched.files[1:])
    if wish.index is None:
        if wish.rule is None:
            raise GamekilnError("there is no rule to add")
        sources.label = f"Add a rule on {wish.rule.on}"
        return sources.store({_home(sources): _added(sources, sources.open(_home(sources)), wish.rule)})
    rules = _written(sources)
    if wish.index >= len(rules) or (file := rules[wish.index].file) is None:
        raise GamekilnError("that rule is not one that the studio can edit", "change the brief, or add a rule")
    if file not in (GRAPH, OVERRIDES) and (why := sources.why_read_only(file, "edited", "the rule")):
        raise GamekilnError(why)
    old, text = rules[wish.index], sources.open(file)
    sources.label = f"{'Change' if wish.rule else 'Delete'} the rule on {old.on}"
    if wish.rule is None:
        return sources.store({file: edit.remove_value(text, old.path, file)})
    return sources.store({file: _changed(text, file, old, wish.rule)})


def _home(sources: Sources) -> str:
    return GRAPH if sources.is_hand_written and member(sources.overrides(), "rules") is None else OVERRIDES


def _written(sources: Sources) -> list[WrittenRule]:
    graph, overrides = sources.unpatched.graph, sources.overrides()

    def at_home(rule: WrittenRule) -> WrittenRule:
        file, place = sources.unpatched.locator.home(rule.path)
        return replace(rule, file=file, path=place) if sources.is_hand_written else rule

    replaced = member(overrides, "rules") is not None
    rules = list(_listed(overrides, OVERRIDES, ()) if replaced else map(at_home, _listed(graph, None, ())))
    made = {fold(name): (path, level) for name, path, level in levels(graph)}
    for name, path, _ in levels(sources.patched.graph):
        shown = "" if path == ("level",) else name
        place, patch = _level_in(overrides, name, is_alone=not shown)
        if member(patch, "rules") is not None:
            rules += _listed(patch, OVERRIDES, place, shown)
        elif fold(name) in made and not isinstance(member(overrides, "levels"), list):
            rules += map(at_home, _listed(made[fold(name)][1], None, made[fold(name)][0], shown))
        rules += _listed(patch, OVERRIDES, place, shown, _ADDED)
    return [*rules, *_listed(overrides, OVERRIDES, (), key=_ADDED)]


def _level_in(overrides: Any, name: str, is_alone: bool) -> tuple[Path, Any]:
    """Where the overrides speak of a level, if they do, and what they say."""
    places: dict[str, Path] = {**changed_levels(part(overrides)), **listed_levels(part(overrides))}
    if place := places.get(FIRST if is_alone else match(name, places) or ""):
        return place, part(overrides, *place)
    return (), None


def _listed(holder: Any, file: str | None, path: Path, level: str = "", key: str = "rules") -> Iterator[WrittenRule]:
    rules = holder.get(key) if key == _ADDED and isinstance(holder, dict) else member(holder, key)
    for at, rule in enumerate(rules if isinstance(rules, list) else ()):
        on, condition, do = (member(rule, name) or "" for name in ("on", "if", "do"))
        yield WrittenRule(
            file, (*path, key, at), level, str(on), str(condition), _texts(do), _texts(member(rule, "else") or [])
        )


def _texts(actions: Any) -> list[str]:
    return [str(each) for each in actions] if isinstance(actions, list) else [str(actions)]


def _added(sources: Sources, text: bytes, rule: RuleText) -> bytes:
    value = {"on": rule.on, **({"if": rule.condition} if rule.condition else {}), "do": rule.do}
    value |= {"else": rule.otherwise} if rule.otherwise else {}
    file = _home(sources)
    key = "rules" if file == GRAPH else _ADDED
    present = sum(each.file == file and fold(str(each.path[0])) == key for each in _written(sources))
    if not text.strip():
        return patches.with_changes(None, [Change((key,), [value])])
    return edit.set_value(text, (key, present), value, file)


def _changed(text: bytes, file: str, old: WrittenRule, new: RuleText) -> bytes:
    """Part by part, so that comments inside the rule stay."""
    text = edit.set_value(text, (*old.path, "on"), new.on, file)
    if new.condition:
        text = edit.set_value(text, (*old.path, "if"), new.condition, file)
    else:
        text = edit.remove_value(text, (*old.path, "if"), file)
    text = _with_actions(text, file, (*old.path, "do"), old.do, new.do)
    if new.otherwise == []:
        return edit.remove_value(text, (*old.path, "else"), file)
    return _with_actions(text, file, (*old.path, "else"), old.otherwise, new.otherwise or old.otherwise)


def _with_actions(text: bytes, file: str, path: Path, old: list[str], new: list[str]) -> bytes:
    if len(new) != len(old) or len(new) == 1:
        return text if new == old else edit.set_value(text, path, new, file)
    for at, action in enumerate(new):
        text = edit.set_value(text, (*path, at), action, file)
    return text
