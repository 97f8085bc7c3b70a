"""Plays a check's input, and holds what happened against its expectations."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gamekiln.engine.expressions import Expressions
from gamekiln.engine.rules import script_text
from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.model import Game
from gamekiln.graph.rules import ast
from gamekiln.graph.suggest import quote
from gamekiln.playtest.checks import Check, placed
from gamekiln.playtest.engine_run import Cancelled
from gamekiln.playtest.expectations import CODE, Expectation
from gamekiln.playtest.replay import Replay
from gamekiln.playtest.scripted import Probe, Result, Script, run_script


class Checked(NamedTuple):
    diagnostics: list[Diagnostic]
    """It passed if none is an error."""
    replay: Replay | None
    tick: int | None
    """Where it first went wrong. None if there is nothing to take a picture of."""


def run_check(check: Check, game: Game, pack: bytes, godot: Sequence[str], cancelled: Cancelled = None) -> Checked:
    probes = [Probe(f"expect_{number}", each.tick) for number, each in enumerate(check.expectations)]
    code = _probe_script(check.expectations, probes)
    script = Script(check.inputs, check.level.name, check.start, code=code, probes=probes, describe=False)
    result = run_script(script, game, pack, godot, cancelled)
    end = result.state.get("tick")
    if result.problems or end is None:  # What the expectations found after that would only mislead.
        return Checked(result.problems, result.replay, end)
    found: list[Diagnostic] = []
    ticks = []
    for expectation, probe in zip(check.expectations, probes, strict=True):
        found += _unsettled(expectation, result)
        if failure := _failure(expectation, result.values.get(probe), result):
            found.append(failure)
            ticks.append(end if probe.tick is None else min(probe.tick, end))
        else:
            found += _vacuous(expectation, result.values[probe])
    return Checked([placed(check.document, each) for each in found], result.replay, min(ticks, default=None))


def _probe_script(expectations: Sequence[Expectation], probes: Sequence[Probe]) -> str:
    """Each function gives whether its expectation holds, and then the operands."""
    compiler, functions = Expressions(), []
    for each, probe in zip(expectations, probes, strict=True):
        values = [compiler.truth(each.parsed), *map(compiler.value, each.operands.values())]
        listed = ", ".join(value.code for value in values)
        functions.append([f"func {probe.function}(event: KilnEvent) -> Variant:", f"\treturn [{listed}]"])
    return script_text(["extends KilnRules"], *functions, *compiler.helpers).decode()


def _failure(expectation: Expectation, values: list[Any] | None, result: Result) -> Diagnostic | None:
    end, phase = result.state["tick"], result.state["phase"]
    ending = f"the input ends at tick {end}" if phase == "playing" else f"the game was {phase} at tick {end}"
    if values is None:
        hint = f"add wait:{(expectation.tick or 0) - end} to the input, or " * (phase == "playing")
        message = f"tick {expectation.tick} is never reached: {ending}"
        return error(CODE, expectation.path, message, f"{hint}give an earlier tick")
    if values[0]:
        return None
    operands = zip(expectation.operands, values[1:], strict=True)
    found = ", ".join(f"{written} = {_shown(value, expectation.text)}" for written, value in operands)
    when = f"at the end (tick {end})" if expectation.tick is None else f"at tick {expectation.tick}"
    hints = [f"{ending}, with {result.unplayed} ticks of input left"] * (
        expectation.tick is None and result.unplayed > 0
    )
    hints += ["null is what an entity gives when none of its kind is in the level"] * (None in values)
    message = f"expected {expectation.text} {when}" + (f", found {found}" if found else ", which is never true")
    return error(CODE, expectation.path, message, "; ".join(hints))


def _unsettled(expectation: Expectation, result: Result) -> Iterator[Diagnostic]:
    for doubt in expectation.doubts:
        if doubt.name not in result.state[doubt.collection]:
            message = f"{doubt.collection}.{doubt.name} was never set, and the game does not spell that name anywhere"
            yield warning("W_UNSET_VAR", expectation.path, message, doubt.hint)


def _vacuous(expectation: Expectation, values: list[Any]) -> Iterator[Diagnostic]:
    """`Boss.x < 100` holds with no boss at all. One that counts, or speaks of null, has allowed for that."""
    if not re.search(r"\b(count|null)\b", expectation.text, re.IGNORECASE):
        for (written, node), value in zip(expectation.operands.items(), values[1:], strict=True):
            if value is None and not isinstance(node, ast.Var):
                message = f"this holds, but {written} is null, as when none of its kind is in the level"
                yield warning("W_NO_EFFECT", expectation.path, message, "if that is meant, say it with count(...) == 0")


def _shown(value: Any, expression: str) -> str:
    match value:
        case None | bool():
            return {None: "null", True: "true", False: "false"}[value]
        case str():
            return quote(value)
        case int() | float():
            short = f"{value:.4f}".rstrip("0").rstrip(".")
            # Rounding must not make it look like the number that it failed to equal.
            return repr(value) if short in expression and float(short) != value else short
        case {"kind": kind, "id": _}:
            return f"an entity, {kind}"
    return str(value)
