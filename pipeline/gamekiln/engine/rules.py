"""Compiles rules to a GDScript file: one function for each rule, each line marked with its place in the graph."""

import re
from collections.abc import Sequence

from gamekiln.engine.expressions import Expressions, target
from gamekiln.engine.text import comment, script_string
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Rule
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.parser import parse_rule

_HEADER = [
    "extends KilnRules",
    "## The rules of the game's graph. The comment after a line names the place that it came from.",
]
_MARK = re.compile(r'  # ([^\s"]+)$')


def rules_script(rules: Sequence[Rule], game: Game, manifest: Manifest) -> bytes:
    expressions = Expressions()
    listen = ["func _listen() -> void:"]
    functions = []
    for index, rule in enumerate(rules):
        parsed, name = parse_rule(rule, game, manifest), f"_rule_{index}"
        listen.append(_marked(f"\t{_subscription(parsed, name)}", f"{rule.path}.on"))
        about = f"On {rule.on}" + (f", if {rule.condition}" if rule.condition else "")
        functions.append([f"## {comment(about)}", *_function(parsed, name, expressions)])
    blocks = (_HEADER, listen, *functions, *expressions.helpers)
    return ("\n\n\n".join("\n".join(block) for block in blocks) + "\n").encode()


def graph_path(script: bytes, line: int) -> str | None:
    """The place in the graph that a line of a script of ours came from."""
    lines = script.decode().split("\n")
    mark = _MARK.search(lines[line - 1]) if 0 < line <= len(lines) else None
    return mark[1] if mark else None


def counts_time(game: Game, manifest: Manifest) -> bool:
    """Whether the passing of time matters to any rule, in which case the player is shown a clock."""
    rules = (*game.rules, *(rule for level in game.levels for rule in level.rules))
    for rule in (parse_rule(rule, game, manifest) for rule in rules):
        parts = (*rule.actions, *filter(None, [rule.condition]))
        if rule.event.signal == "second_passed" or any(ast.State("time") in ast.walk(part) for part in parts):
            return True
    return False


def _marked(line: str, path: str) -> str:
    return f"{line}  # {comment(path)}"


def _subscription(rule: ast.ParsedRule, function: str) -> str:
    event, path = rule.event, script_string(rule.path)
    if event.source == "entity":
        return f"on({_strings(event.entity, event.component, event.signal)}, {function}, {path})"
    return f"{'on_timer' if event.source == 'timer' else 'on_game'}({_strings(event.signal)}, {function}, {path})"


def _function(rule: ast.ParsedRule, name: str, expressions: Expressions) -> list[str]:
    lines = [_marked(f"func {name}(event: KilnEvent) -> void:", rule.path)]
    if rule.condition is not None:
        lines += [_marked(f"\tif not {expressions.truth(rule.condition).operand}:", f"{rule.path}.if"), "\t\treturn"]
    for index, action in enumerate(rule.actions):
        lines.append(_marked(f"\t{_action(action, expressions)}", f"{rule.path}.do[{index}]"))
    return lines if rule.actions else [*lines, "\tpass"]


def _action(action: ast.Action, expressions: Expressions) -> str:
    if isinstance(action, ast.SetParameter):
        value = expressions.value(action.value).code
        return f"set_param({target(action.target)}, {_strings(action.component, action.name)}, {value})"
    arguments = ", ".join(expressions.value(argument).code for argument in action.arguments)
    if isinstance(action, ast.MethodCall):
        return f"invoke({target(action.target)}, {_strings(action.component, action.method)}, [{arguments}])"
    match action.name:
        case "wait":
            return f"await wait({arguments})"
        case "spawn":
            return f"spawn({arguments}, event)"
    return f"{action.name}({arguments})"


def _strings(*texts: str) -> str:
    return ", ".join(map(script_string, texts))
