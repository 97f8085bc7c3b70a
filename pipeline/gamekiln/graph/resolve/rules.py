"""Parses each rule, reporting its event, its condition and each of its actions apart."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from gamekiln.graph import limits
from gamekiln.graph.model import Rule
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Report
from gamekiln.graph.rules.ast import ParsedRule
from gamekiln.graph.rules.expressions import Parser
from gamekiln.graph.rules.parser import read_action, read_condition, read_event
from gamekiln.graph.rules.scope import AlreadyReported, Scope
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
    checked = [_resolve_rule(each, scope, (*path, at), report) for at, each in enumerate(raw)]
    return [each for each in checked if each]


def _resolve_rule(raw: Any, scope: Scope, path: Path, report: Report) -> CheckedRule | None:
    def read(reader: Callable[[Parser], T], text: str, code: str, *steps: str | int) -> tuple[T | None, str]:
        try:
            if not report.refused((*path, steps[0])):
                parser = Parser(text, scope)
                parsed = reader(parser)
                for doubt in parser.clamped:
                    report.warning("W_CLAMPED", (*path, *steps), doubt.message, doubt.hint)
                return parsed, composed(parser.respelled())
        except RuleError as failure:
            report.error(code, (*path, *steps), failure.message, failure.hint, offset=failure.offset)
        except AlreadyReported:
            report.refuse((*path, *steps))
        return None, text

    source = read_part(RuleSource, raw, path, report)
    event, on = read(read_event, source.on, "E_RULE_EVENT", "on")
    scope = replace(scope, event=event)
    condition, condition_text = None, None
    if source.condition and source.condition.strip():
        condition, condition_text = read(read_condition, source.condition, "E_RULE_IF", "if")
    if isinstance(source.do, str):
        actions = [read(read_action, source.do, "E_RULE_DO", "do")]
    elif report.within_limit((*path, "do"), len(source.do), limits.ACTIONS_PER_RULE, "actions"):
        actions = [read(read_action, text, "E_RULE_DO", "do", at) for at, text in enumerate(source.do)]
    else:
        return None
    if event is None or report.failed(path):
        return None
    rule = Rule(path=spell(path), on=on, condition=condition_text, do=tuple(text for _, text in actions))
    return CheckedRule(path, rule, ParsedRule(rule.path, event, condition, tuple(each for each, _ in actions if each)))
