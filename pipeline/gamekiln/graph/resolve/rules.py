"""Parses each rule, reporting its event, its condition and each of its actions apart."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from gamekiln.graph import limits
from gamekiln.graph.model import Game, Rule
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Report
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.rules.ast import Action, ParsedRule
from gamekiln.graph.rules.expressions import Parser
from gamekiln.graph.rules.parser import read_action, read_condition, read_event
from gamekiln.graph.rules.scope import LOST_TAGS, AlreadyReported, Scope
from gamekiln.graph.rules.tokens import RuleError
from gamekiln.graph.source import RuleSource
from gamekiln.graph.text import composed

T = TypeVar("T")


class CheckedRule(NamedTuple):
    path: Path
    rule: Rule
    parsed: ParsedRule


def resolve_rules(raw: list[Any], scope: Scope, path: Path, report: Report) -> list[CheckedRule]:
    """The rules that have no error."""
    if not report.within_limit(path, len(raw), limits.RULES, "rules"):
        return []
    unread = [(each, (*path, at)) for at, each in enumerate(raw) if not report.refused((*path, at))]
    checked = [_resolve_rule(each, scope, place, report) for each, place in unread]
    return [each for each in checked if each]


def rule_scope(game: Game, context: Context) -> Scope:
    """For a game that may have errors: what leans on one of them is not reported again."""
    scope = Scope.of(game, context.library.manifest)
    is_whole = not context.report.errors and not context.report.incomplete
    lost = [] if is_whole else [name for name in context.placement_names.values() if name not in scope.groups]
    tags = {LOST_TAGS for name in game.entities if context.report.refused(("entities", name, "tags"))}
    tags |= {LOST_TAGS} if context.lost_names else set()
    return replace(
        scope,
        groups=dict.fromkeys(lost, ()) | dict(scope.groups),
        doubtful={*context.doubtful, *context.doubtful_tables, *lost, *tags},
        abilities=context.abilities,
    )


def read_checked(
    reader: Callable[[Parser], T], text: str, scope: Scope, code: str, path: Path, report: Report
) -> tuple[T | None, str]:
    """An event, an expression or an action: what it is parsed to, or None, and its text as the game should keep it."""
    try:
        if not report.refused(path):
            parser = Parser(text, scope)
            parsed = reader(parser)
            for doubt in parser.clamped:
                report.warning("W_CLAMPED", path, doubt.message, doubt.hint)
            return parsed, composed(parser.respelled())
    except RuleError as failure:
        report.error(code, path, failure.message, failure.hint, offset=failure.offset)
    except AlreadyReported:
        report.refuse(path)
    return None, text


def read_actions(
    written: str | list[str], scope: Scope, path: Path, report: Report
) -> tuple[tuple[Action, ...], tuple[str, ...]]:
    if isinstance(written, str):
        read = [read_checked(read_action, written, scope, "E_RULE_DO", path, report)]
    elif report.within_limit(path, len(written), limits.ACTIONS_PER_RULE, "actions"):
        read = [
            read_checked(read_action, text, scope, "E_RULE_DO", (*path, at), report) for at, text in enumerate(written)
        ]
    else:
        read = []
    return tuple(action for action, _ in read if action), tuple(text for _, text in read)


def _resolve_rule(raw: Any, scope: Scope, path: Path, report: Report) -> CheckedRule | None:
    source = read_part(RuleSource, raw, path, report)
    event, on = read_checked(read_event, source.on, scope, "E_RULE_EVENT", (*path, "on"), report)
    scope = replace(scope, event=event)
    condition, condition_text = None, None
    if source.condition and source.condition.strip():
        condition, condition_text = read_checked(
            read_condition, source.condition, scope, "E_RULE_IF", (*path, "if"), report
        )
    elif source.otherwise and not report.failed((*path, "if")):
        hint = 'add an "if", or move these actions to "do"'
        report.error("E_RULE_IF", (*path, "else"), "this rule has no condition, so its else never runs", hint, key=True)
    do, do_texts = read_actions(source.do, scope, (*path, "do"), report)
    otherwise, else_texts = read_actions(source.otherwise or [], scope, (*path, "else"), report)
    if event is None or report.failed(path):
        return None
    rule = Rule(path=spell(path), on=on, condition=condition_text, do=do_texts, otherwise=else_texts)
    return CheckedRule(path, rule, ParsedRule(rule.path, event, condition, do, otherwise))
