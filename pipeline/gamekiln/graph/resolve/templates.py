"""A base that nothing places, spawns or names is only a template: it may be incomplete, and is left out of the game.

Which bases those are is seen by resolving the graph once with all of them in it.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.extends import Family
from gamekiln.graph.kit import Format
from gamekiln.graph.locate import Locator
from gamekiln.graph.model import Entity, Game
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import is_within
from gamekiln.graph.report import Finding
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.source import GraphSource, MapLevelSource
from gamekiln.graph.suggest import listing, match, matcher
from gamekiln.graph.tables import entities_in
from gamekiln.graph.text import read_text
from gamekiln.system.errors import GamekilnError

_WORD = re.compile(r"\w+")
_TEXT = re.compile(r"""(count\s*\(\s*)?(?:'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)")""")
_SPAWNED = re.compile(r"spawn\w*\s*\(\s*(\w+)")
_RULE_KEYS = {"condition": "if", "otherwise": "else"}
_OF_A_VALUE = ("E_UNKNOWN_COMPONENT", "E_UNKNOWN_PARAM", "E_PARAM_TYPE", "E_PARAM_RANGE", "E_ASSET")
"""Mistakes that no heir can make good by adding something."""


def check_family(game: Game, context: Context) -> None:
    """Notes the entities that can appear, and refuses a rule about a template, which would never apply."""
    if not context.family.bases:
        return
    context.named.update(_mentioned(game, context))
    if context.report.errors or context.report.incomplete:
        return
    templates = _within_reach(game, context)
    for path, text in _rule_texts(game):
        counted = [found[2] or found[3] for found in _TEXT.finditer(text) if found[1]]
        named = [*counted, *re.findall(r"(?<![\w.])\w+", _TEXT.sub(" ", text))]
        if name := next((each for each in named if each in templates), None):
            heirs = [each for each in context.family.heirs(name) if each in game.entities]
            message = f"nothing places or spawns {name}" + ", and a rule about it does not reach its heirs" * bool(
                heirs
            )
            hint = (
                f'name {listing(heirs)}, or give {name} "tags": ["{name}"]'
                if heirs
                else "put it on a map, or remove the rule"
            )
            context.report.add(Diagnostic("error", "E_REFERENCE", path, message, hint))


def with_templates(scope: Scope, game: Game, context: Context) -> Scope:
    """Rules are read as if the templates were there, so that `check_family` can say why they are not."""
    templates = _within_reach(game, context)
    return replace(
        scope,
        entities={name: each.components for name, each in templates.items()} | dict(scope.entities),
        variables={name: each.vars for name, each in templates.items()} | dict(scope.variables),
        defined=dict(scope.defined) | {"entity": [*scope.defined["entity"], *templates]},
    )


def _within_reach(game: Game, context: Context) -> dict[str, Entity]:
    """A tag may have the name of a template, which then stands for its heirs."""
    is_group = matcher(game.groups() if context.templates else ())
    return {name: entity for name, entity in context.templates.items() if not is_group(name)}


def templates_in(context: Context, kit: Format) -> dict[str, Entity]:
    """`context` is that of resolving with every entity."""
    family, entities = context.family, context.entities
    left_out = {base for bases in family.bases.values() for base in bases}
    avatars = {name for name, entity in entities.items() if kit.is_avatar(entity)}
    if avatars & context.named:
        left_out |= avatars & family.bases.keys()
    return {name: entity for name, entity in entities.items() if name in left_out - context.named}


def mistakes_in(templates: Iterable[str], findings: list[Finding]) -> list[Finding]:
    """Those that would pass unseen where every heir gives a value of its own."""
    tops = [f"entities.{name}" for name in templates]
    of_values = (each for each in findings if each.diagnostic.code in _OF_A_VALUE)
    return [each for each in of_values if any(is_within(each.diagnostic.path, top) for top in tops)]


def placed_once(findings: list[Finding], locator: Locator, family: Family) -> Iterator[Diagnostic]:
    """What is found in several entities that share a value is told once, at the base that gives it."""
    alike: dict[tuple[object, ...], list[Finding]] = {}
    told = {(each.diagnostic.path, each.diagnostic.message) for each in findings}
    for finding in findings:
        found, owner = finding.diagnostic, _owner(finding.diagnostic.path)
        pieces = re.split(rf"\b{re.escape(owner)}\b", found.message) if owner else [found.message]
        rest = found.path.removeprefix(f"entities.{owner}")
        if pieces[1:] and any(
            (f"entities.{base}{rest}", base.join(pieces)) in told for base in family.bases.get(owner, ())
        ):
            continue
        # The levels of a whole world share one entry, too.
        cause = (
            found.code,
            locator.written_at(found.path),
            finding.offset,
            found.file,
            found.line,
            found.column,
            *pieces,
        )
        alike.setdefault(cause, []).append(finding)
    for group in alike.values():
        in_base = locator.in_base(group[0].diagnostic.path)
        finding = next((each for each in group if each.diagnostic.path == in_base), group[0])
        found = finding.diagnostic
        # What is said of one heir by name, and of no other, comes of what that heir adds or lacks.
        if len(group) == 1 and finding.on_key and _owner(found.path) in _WORD.findall(found.message):
            yield locator.place(finding, inherits=False)
        else:
            yield locator.place(finding._replace(diagnostic=replace(found, path=in_base)))


def _owner(path: str) -> str:
    return path.split(".")[1] if path.startswith("entities.") else ""


def _rule_texts(game: Game) -> Iterator[tuple[str, str]]:
    for rule in (*game.rules, *(rule for level in game.levels for rule in level.rules)):
        for key, value in rule.model_dump(exclude={"path"}, exclude_none=True).items():
            path = f"{rule.path}.{_RULE_KEYS.get(key, key)}"
            yield from (
                [(path, value)]
                if isinstance(value, str)
                else ((f"{path}[{at}]", each) for at, each in enumerate(value))
            )


def _mentioned(game: Game, context: Context) -> Iterator[str]:
    """It errs toward keeping an entity: any name in quotes or under a kit's own keys may come to be spawned."""
    yield from (placement.entity for level in game.levels for placement in level.placements)
    for entity in game.entities.values():
        for component, values in entity.components.items():
            parameters = context.library.manifest[component].parameters
            for key in (key for key in values if parameters[key].refers == "entity"):
                yield from parameters[key].names(values[key])
    yield from entities_in(game.tables, game.tables)
    code = list(_texts(context.family.graph))
    for script in game.scripts.values():
        with suppress(GamekilnError):
            code.append(read_text(context.files, script))
    quoted = {found[2] or found[3] or "" for text in code for found in _TEXT.finditer(text) if not found[1]}
    quoted.update(name for text in code for name in _SPAWNED.findall(text))
    # A tag with its base's name is refused while the base is in, so the game does not have it yet.
    is_own_tag = matcher(_tagged_as_named(context.family.graph))
    words = (word for text in _kits_texts(context.family.graph) for word in _WORD.findall(text))
    quoted.update(word for word in words if not is_own_tag(word))
    spelled, is_tag = matcher(game.entities), matcher(game.tags())
    yield from (spelled(word) or "" for word in quoted if not is_tag(word))


def _tagged_as_named(graph: dict[str, Any]) -> list[str]:
    entities = {name: raw for name, raw in graph[match("entities", graph) or ""].items() if isinstance(raw, dict)}
    return [name for name, raw in entities.items() if name in _texts(raw.get(match("tags", raw)))]


def _kits_texts(graph: dict[str, Any]) -> Iterator[str]:
    """Those under a kit's own keys. What the kit makes of them is no guide, since it may list every entity."""
    listed = graph.get(match("levels", graph) or "")
    levels = listed if isinstance(listed, list) else [graph.get(match("level", graph) or "")]
    for holder, known in ((graph, GraphSource.model_fields), *((each, MapLevelSource.model_fields) for each in levels)):
        for key, value in holder.items() if isinstance(holder, dict) else ():
            if not match(key, known) and not is_remark(key) and key != "$schema":
                yield from _texts(value)


def _texts(value: Any) -> Iterator[str]:
    """As they are written, since a rule that is refused while the templates are in may be sound without them."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
