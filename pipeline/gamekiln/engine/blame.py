"""Turns a run's log into a few diagnostics, each at the place that the user can change."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace

from gamekiln.engine import layout
from gamekiln.engine.log import Frame, ScriptError, runtime_reports, script_errors
from gamekiln.engine.process import Finished
from gamekiln.engine.rules import graph_path
from gamekiln.graph.diagnostics import Diagnostic, error
from gamekiln.graph.model import Game

CODE = "E_RUNTIME"
MOST_DIAGNOSTICS = 5
_LONGEST_MESSAGE = 300
_OUR_FAULT = "this is probably a fault in Gamekiln; please report it with the graph"
# One broken script makes the engine complain about everything that uses it.
_CONSEQUENCE = re.compile(
    r"Failed to load script|Failed to compile depended|Failed loading resource|Could not (resolve|parse global) class"
    r"|\[ext_resource\] referenced"
)
_NOT_LOADED = re.compile(
    r'(?:Preload file "|No loader found for resource: |Resource file not found: )res://([^"]+?)(?:"| \(|$)'
)
_LOADABLE = "PNG, JPEG, WebP or SVG; WAV, Ogg or MP3; TTF, OTF or BMFont; or a shader, JSON, .tres or .tscn"


def log_diagnostics(log: str, game: Game, pack_files: Mapping[str, bytes]) -> list[Diagnostic]:
    """One for each cause. `pack_files` are the files of the pack or project that ran."""
    errors = script_errors(log)
    own = set(game.scripts.values())
    unparsed = [each for each in errors if each.message.startswith("Parse Error") and _innermost(each, own)]
    # After a syntax error in the game's own code, nothing else that went wrong can be trusted.
    errors = unparsed or errors
    errors = [each for each in errors if not _CONSEQUENCE.search(each.message)] or errors[:1]
    found = [_blame(each, game, pack_files) for each in errors]
    found = [each for each in found if each.hint != _OUR_FAULT] or found
    if not unparsed:
        guards = (report for report in runtime_reports(log) if report["type"] == "diagnostic")
        found[:0] = [error(CODE, each.get("path", ""), each["message"], each.get("hint", "")) for each in guards]
    by_place: dict[object, Diagnostic] = {}
    for each in found:
        by_place.setdefault((each.path, each.file, each.line), each)
    return list(by_place.values())[:MOST_DIAGNOSTICS]


def unfinished(run: Finished, game: Game, hang: str) -> Diagnostic:
    """For a run that stopped with no error to show. `hang` says how it hung, if it did."""
    suspects = ", ".join(sorted(game.scripts.values()))
    hint = f"look for an endless loop, or a call to quit(), in {suspects}" if suspects else "run `gamekiln doctor`"
    if run.timed_out:
        hint = hint if suspects else "look for components or rules that create entities by the thousand"
        return error(CODE, "", f"the game hung: {hang}", hint)
    if run.flooded:
        return error(CODE, "", "the game was stopped because it printed without end", hint)
    last = next((line.strip()[:200] for line in reversed(run.log.split("\n")) if line.strip()), "nothing")
    message = f"Godot stopped early, with exit code {run.returncode}; the last thing it printed was: {last}"
    return error(CODE, "", message, hint)


def _innermost(problem: ScriptError, files: set[str]) -> Frame | None:
    return next((frame for frame in problem.frames if frame.file in files), None)


def _blame(problem: ScriptError, game: Game, pack_files: Mapping[str, bytes]) -> Diagnostic:
    message = problem.message.replace("res://", "")
    message = message if len(message) <= _LONGEST_MESSAGE else message[:_LONGEST_MESSAGE] + "..."
    if frame := _innermost(problem, set(game.scripts.values())):
        component = next(name for name, path in game.scripts.items() if path == frame.file)
        line = max(frame.line, 1)
        hint = f"correct this line of the {component.rstrip('_')} component"
        if (named := _NOT_LOADED.search(problem.message)) and named[1] in pack_files:
            message = f"{named[1]} is there, but is not a kind of file that a script can load"
            hint = f"save it as {_LOADABLE}; or read its bytes with FileAccess"
        elif "uid://" in message:
            hint = 'only the editor knows a uid: write the file\'s path, such as "res://assets/glow.png"'
        found = error(CODE, _first_use(game, component), message, hint)
        return replace(found, file=frame.file, line=line, column=_indent(pack_files.get(frame.file, b""), line) + 1)
    rule_scripts = {layout.GAME_RULES, *(layout.level_rules(level.name) for level in game.levels)}
    for frame in problem.frames:
        if frame.file in rule_scripts and (path := graph_path(pack_files.get(frame.file, b""), frame.line)):
            return error(CODE, path, f"this rule failed in the running game: {message}", "change or remove it")
    where = f" ({problem.frames[0].file}, line {problem.frames[0].line})" if problem.frames else ""
    path = next(filter(None, (_place_of(frame.file, game) for frame in problem.frames)), "")
    return error(CODE, path, f"the running game failed: {message}{where}", _OUR_FAULT)


def _place_of(file: str, game: Game) -> str:
    """The place in the graph that a scene or a built-in component's script stands for."""
    places = {layout.entity_scene(name): f"entities.{name}" for name in game.entities}
    places |= {layout.level_scene(level.name): level.path for level in game.levels}
    name = posixpath.basename(file)
    if file == layout.builtin_component(game.kit, name):
        return _first_use(game, name.removesuffix(".gd").replace("_", ""))
    return places.get(file, "")


def _first_use(game: Game, component: str) -> str:
    uses = (
        f"entities.{name}.components.{used.removesuffix('_')}"
        for name, entity in game.entities.items()
        for used in entity.components
        if used.lower() == component.lower()
    )
    return next(uses, "")


def _indent(source: bytes, line: int) -> int:
    text = b"".join(source.split(b"\n")[line - 1 : line])
    return len(text) - len(text.lstrip())
