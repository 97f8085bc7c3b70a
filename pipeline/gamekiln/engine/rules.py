"""Compiles rules to a GDScript file: one function for each rule, each line marked with its place in the graph."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gamekiln.engine.expressions import Expressions, target
from gamekiln.engine.text import comment, script_string
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Rule
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.parser import parse_rules
from gamekiln.system.files import digest

_HEADER = [
    "extends KilnRules",
    "## The rules of the game's graph. The comment after a line names the place that it came from.",
]
_MARK = re.compile(r'  # ([^\s"]+)$')


def rules_script(rules: Sequence[Rule], game: Game, manifest: Manifest) -> bytes:
    expressions, groups = Expressions(), game.groups()
    placed = groups.keys() - game.tags().keys()
    listen = ["func _listen() -> void:"]
    functions = []
    for index, (rule, parsed) in enumerate(zip(rules, parse_rules(rules, game, manifest), strict=True)):
        writer, name = _RuleWriter(rule, expressions), parsed.event.entity
        for kind in groups.get(name, [name]):
            event = replace(parsed.event, entity=kind, only=name if name in placed else parsed.event.only)
            listen.append(_marked(f"\t{_subscription(event, f'_rule_{index}', rule.path)}", f"{rule.path}.on"))
        writer.write(parsed, f"_rule_{index}")
        listen += writer.waits
        functions += writer.functions
    return script_text(_HEADER, listen, *functions, *expressions.helpers)


def script_text(*blocks: Sequence[str]) -> bytes:
    """Each block is the lines of one function, or of the header."""
    return ("\n\n\n".join("\n".join(block) for block in blocks) + "\n").encode()


def graph_path(script: bytes, line: int) -> str | None:
    """The place in the graph that a line of a script of ours came from."""
    lines = script.decode().split("\n")
    mark = _MARK.search(lines[line - 1]) if 0 < line <= len(lines) else None
    return mark[1] if mark else None


def _marked(line: str, path: str) -> str:
    return f"{line}  # {comment(path)}"


def _subscription(event: ast.Event, function: str, path: str) -> str:
    rest = f"{function}, {_strings(path, *filter(None, [event.only]))}"
    if event.source == "entity":
        return f"on({_strings(event.entity, event.component, event.signal)}, {rest})"
    return f"{'on_timer' if event.source == 'timer' else 'on_game'}({_strings(event.signal)}, {rest})"


class _RuleWriter:
    """What follows a `wait` is a function of its own, so that a waiting rule is only a name and an event."""

    def __init__(self, rule: Rule, expressions: Expressions) -> None:
        self.rule, self.expressions = rule, expressions
        self.functions: list[list[str]] = []
        self.waits: list[str] = []

    def write(self, parsed: ast.ParsedRule, name: str) -> None:
        rule = self.rule
        about = f"On {rule.on}" + (f", if {rule.condition}" if rule.condition else "")
        lines = [f"## {comment(about)}", *self._start(name, rule.path)]
        self.functions.append(lines)
        if parsed.condition is not None:
            lines.append(_marked(f"\tif not {self.expressions.truth(parsed.condition).operand}:", f"{rule.path}.if"))
            self._actions(parsed.otherwise, "else", name, lines, "\t\t")
            lines.append("\t\treturn")
        self._actions(parsed.actions, "do", name, lines, "\t")

    def _start(self, name: str, path: str) -> list[str]:
        return [_marked(f"func {name}(event: KilnEvent) -> void:", path)]

    def _actions(self, actions: Sequence[ast.Action], key: str, name: str, lines: list[str], indent: str) -> None:
        rule, waits = self.rule, 0
        for index, action in enumerate(actions):
            path = f"{rule.path}.{key}[{index}]"
            if not isinstance(action, ast.Builtin) or action.name != "wait":
                lines.append(_marked(indent + _action(action, self.expressions), path))
                continue
            waits += 1
            part, function = f"{key} {waits}", f"{name}_{key}_{waits}"
            seconds = self.expressions.value(action.arguments[0]).code
            lines.append(_marked(f"{indent}wait({seconds}, {_strings(rule.path, part)}, event)", path))
            wording = digest(repr((rule.on, rule.condition, rule.do, rule.otherwise)).encode())[:8]
            self.waits.append(_marked(f"\tafter_wait({_strings(rule.path, part, rule.on, wording)}, {function})", path))
            lines, indent = self._start(function, path) + ["\tpass"] * (index == len(actions) - 1), "\t"
            self.functions.append(lines)


def _action(action: ast.Action, expressions: Expressions) -> str:
    if isinstance(action, ast.SetParameter):
        value = expressions.value(action.value).code
        return f"set_param({target(action.target)}, {_strings(action.component, action.name)}, {value})"
    arguments = ", ".join(expressions.value(argument).code for argument in action.arguments)
    if isinstance(action, ast.MethodCall):
        return f"invoke({target(action.target)}, {_strings(action.component, action.method)}, [{arguments}])"
    return f"spawn({arguments}, event)" if action.name == "spawn" else f"{action.name}({arguments})"


def _strings(*texts: str) -> str:
    return ", ".join(map(script_string, texts))
