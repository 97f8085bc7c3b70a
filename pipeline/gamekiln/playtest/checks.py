"""Reads a file in checks/. docs/checks.md describes them."""

import json
import pathlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from pydantic import Field, WithJsonSchema

from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, has_errors
from gamekiln.graph.kit import Format
from gamekiln.graph.locate import Locator
from gamekiln.graph.model import Game, Level
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Finding, Report, TooManyErrors, shown
from gamekiln.graph.rules.values import LARGEST
from gamekiln.graph.source import Int, Source, VariablesPart, part
from gamekiln.graph.suggest import closest, did_you_mean, match, quote
from gamekiln.graph.text import Document, composed
from gamekiln.graph.versions import UPGRADE, VERSION, why_newer
from gamekiln.playtest.expectations import CODE, Expectation, GameNames, read_expectation
from gamekiln.playtest.replay import Carried
from gamekiln.playtest.words import MOST_TICKS, Inputs, own_actions, read_words, ticks_in
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

QUESTIONS = ("won_within", "winnable", "reachable", "unreachable")
_MOST_EXPECTATIONS = 1000
_EXAMPLE = '{"input": "right:30", "expect": ["score == 1"]}'
_STEP = re.compile(r'"[a-z_+]+:[0-9]+[ "]')
_TEXTS = WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]})
_Count = Annotated[Int, Field(ge=0, le=int(LARGEST))]


class StartSource(Source):
    score: Annotated[Int, Field(ge=-int(LARGEST), le=int(LARGEST))] = Field(0, description="The score.")
    lives: Annotated[_Count, Field(ge=1)] | None = Field(None, description="The lives left.")
    vars: VariablesPart = Field(default_factory=dict, description="The game's variables.")
    items: Annotated[
        dict[str, Any], WithJsonSchema({"type": "object", "additionalProperties": {"type": "integer", "minimum": 0}})
    ] = Field(default_factory=dict, description="How many of each kind of item are held.")
    rooms: dict[str, Any] = Field(
        default_factory=dict, description="The way in and what rooms remember, as `doit watch` wrote it."
    )


class MomentSource(Source):
    at: Annotated[Int, Field(ge=0, le=MOST_TICKS)] = Field(description="The tick after which it must hold.")
    that: Annotated[Any, _TEXTS] = Field(description="An expression, or a list of them.")

    stand_ins: ClassVar[dict[str, Any]] = {"at": 0, "that": []}


class CheckSource(Source):
    """What is `Any` here is looked at by whatever uses it, which can say more of what is wrong."""

    schema_link: str = Field("", alias="$schema", description="Lets editors complete and check this file.")
    gamekiln: Int = Field(VERSION, ge=1, le=VERSION, description="The version of the format.")
    description: str = Field("", description="What this check is for. A failure shows it.")
    level: str = Field("", description="The level to start in; by default the first.")
    start: Annotated[Any, part("start")] = Field(None, description="What the player brings into the level.")
    overrides: dict[str, Any] = Field(default_factory=dict, description="Changes to the game, as in overrides.json.")
    input: Annotated[Any, _TEXTS] = Field(None, description="Words and ticks, such as right:30 right+jump:12.")
    expect: Annotated[Any, part("expect")] = Field(None, description="Expressions that must be true.")
    won_within: Annotated[Any, WithJsonSchema({"type": "number", "exclusiveMinimum": 0})] = Field(
        None, description="A bot wins the level within this many seconds."
    )
    winnable: Annotated[Any, WithJsonSchema({"type": "boolean"})] = Field(
        None, description="Whether the level can be won."
    )
    reachable: Annotated[Any, _TEXTS] = Field(None, description="What the player can get to.")
    unreachable: Annotated[Any, _TEXTS] = Field(None, description="What the player cannot get to.")
    bot: Annotated[Any, WithJsonSchema({"type": "string"})] = Field(None, description="Which bot is asked.")


_KEYS = [info.alias or name for name, info in CheckSource.model_fields.items()]


@dataclass
class Check:
    document: Document
    description: str
    level: Level
    start: Carried | None
    inputs: Inputs
    expectations: list[Expectation]
    """None of them if it asks a question instead."""
    warnings: list[Diagnostic]


def placed(document: Document, found: Diagnostic, offset: int | None = None, on_key: bool = False) -> Diagnostic:
    """The diagnostic at the line that its path has in the check's file."""
    return Locator(Files(pathlib.Path()), document).place(Finding(found, offset, on_key))


def is_meant_as_check(document: Document) -> bool:
    """A game may have kept other JSON in a folder of this name. A damaged file may have been a check."""
    if not isinstance(document.value, dict):
        return not document.readable
    raw = document.value
    given = {match(key, _KEYS): value for key, value in raw.items()}
    expected = given.get("expect")
    if isinstance(expected, str) or not given.keys().isdisjoint([*QUESTIONS, "gamekiln"]):
        return True
    if isinstance(expected, list) and all(isinstance(each, str | dict) for each in expected):
        return True
    # With its keys misspelt, it would else be passed over, and the game shared untested.
    meant = {closest(key, _KEYS): value for key, value in raw.items()}
    if all(map(_may_be_key, raw)) and not meant.keys().isdisjoint([*QUESTIONS, "input", "expect"]):
        return True
    return bool(_STEP.search(json.dumps(meant.get("input")))) or "check.schema" in str(given.get("$schema"))


def _may_be_key(key: str) -> bool:
    return key in _KEYS or is_remark(key) or closest(key, _KEYS) is not None


def opened(document: Document) -> Document:
    """The file with its keys spelled as defined, once it is known to be an object in a format that can be read."""
    if document.mistakes:
        raise DiagnosticError(document.diagnostics())
    raw, root = document.value, document.root
    if newer := why_newer(raw, document.file):
        raise DiagnosticError([placed(document, Diagnostic("error", "E_VERSION", "gamekiln", newer, UPGRADE))])
    if not isinstance(raw, dict) or (raw and not any(map(_may_be_key, raw))):
        hint = f"write it as in {_EXAMPLE}, or move it to another folder"
        raise DiagnosticError([placed(document, Diagnostic("error", CODE, "", "this file is not a check", hint))])
    proper = {key: match(key, _KEYS) or key for key in raw}
    if root is None or len(set(proper.values())) < len(raw):  # One is given twice, which reading will tell.
        return document
    respelled = replace(document, value={proper[key]: value for key, value in raw.items()})
    respelled.root = replace(root, members={proper[key]: node for key, node in root.members.items()})
    return respelled


def patch_in(check: Document) -> Document | None:
    """Its overrides, if it has any. They mean what they would in overrides.json, but have the check's positions."""
    overrides = check.value.get("overrides")
    if not (check.root and overrides and isinstance(overrides, dict)):
        return None
    patch = Document(check.file, check.decoded._replace(guessed=False), overrides, paths_from=OVERRIDES)
    patch.root = check.root.members["overrides"]
    return patch


def read_check(document: Document, game: Game, kit: Format, files: Files) -> Check:
    """`game` is with the check's overrides, if it has any. Raises DiagnosticError with all that is wrong."""
    document, report, check = opened(document), Report(), None
    with suppress(TooManyErrors):
        check = _read(document, GameNames(game, kit, files), report)
    found = document.diagnostics() + [placed(document, *finding) for finding in report.findings]
    if check is None or has_errors(found):
        raise DiagnosticError(sorted(found, key=lambda each: (each.line or 0, each.column or 0)))
    return replace(check, warnings=found)


def _read(document: Document, names: GameNames, report: Report) -> Check:
    source, game = read_part(CheckSource, document.value, (), report), names.game
    has_wrong_keys = bool(report.errors)
    levels = {level.name: level for level in game.levels}
    level = match(source.level, levels) if source.level else game.levels[0].name
    if level is None:
        report.error(CODE, ("level",), f"there is no level {quote(source.level)}", did_you_mean(source.level, levels))
    start = None if source.start is None else _start(source.start, names, report)
    inputs = _inputs(source.input, game, report)
    read = (read_expectation(text, at, path, names, report) for path, text, at in _expressions(source.expect, report))
    expectations = [each for each in read if each]

    question = next((key for key in QUESTIONS if getattr(source, key) is not None), None)
    scripted = next((key for key in ("expect", "input") if getattr(source, key) is not None), None)
    if question and scripted:
        message = f"a check that asks {quote(question)} is played by a bot, so it cannot have {quote(scripted)}"
        report.error(CODE, (scripted,), message, "make two checks of it", key=True)
    elif not (question or expectations or has_wrong_keys or report.failed(("expect",))):
        hint = 'add what must be true, as in "expect": ["score == 1"]'
        report.error(CODE, ("expect",), "this check asserts nothing", hint, key=True)
    elif source.bot is not None and not question:
        report.error(CODE, ("bot",), "no bot plays in a check that has its own input", "remove it", key=True)
    return Check(document, source.description, levels.get(level or "", game.levels[0]), start, inputs, expectations, [])


def _start(raw: Any, names: GameNames, report: Report) -> Carried:
    source = read_part(StartSource, raw, ("start",), report)
    given: dict[str, dict[str, Any]] = {"vars": {}, "items": {}}
    for collection, values in (("vars", source.vars), ("items", source.items)):
        for name, value in ((name, value) for name, value in values.items() if not is_remark(name)):
            path = ("start", collection, name)
            is_number = type(value) in (int, float) and abs(value) <= LARGEST
            if collection == "items" and not (is_number and isinstance(value, int) and value >= 0):
                report.error("E_SCHEMA", path, f"an item's count cannot be {shown(value)}", "use a whole number from 0")
            elif not (is_number or value is None or isinstance(value, bool | str)):
                hint = "use a number, text, true or false"
                report.error("E_SCHEMA", path, f"a variable cannot start as {shown(value)}", hint)
            elif (doubt := names.doubt(collection, composed(name))) and doubt.is_sure:
                report.error(CODE, path, doubt.message, doubt.hint, key=True)
            else:
                given[collection][composed(name)] = composed(value) if isinstance(value, str) else value
    return Carried(score=source.score, lives=source.lives, vars=given["vars"], items=given["items"], rooms=source.rooms)


def _inputs(raw: Any, game: Game, report: Report) -> Inputs:
    inputs: Inputs = ()
    for path, text in _texts(_listed(raw, ("input",)), 'words in quotes, such as "right:30 jump"', report):
        try:
            inputs += read_words(text, own_actions(game))
        except GamekilnError as problem:
            steps = (step.start() for step in re.finditer(r"\S+", text) if f"{quote(step[0])}:" in problem.message)
            report.error(CODE, path, problem.message, problem.hint, offset=next(steps, 0))
    report.within_limit(("input",), ticks_in(inputs), MOST_TICKS, "ticks")
    return inputs


def _expressions(raw: Any, report: Report) -> Iterator[tuple[Path, str, int | None]]:
    """Each with its tick, or None for the end."""
    listed = _listed(raw, ("expect",))
    wanted = 'an expression in quotes, such as "score == 1"'
    for path, each in listed if report.within_limit(("expect",), len(listed), _MOST_EXPECTATIONS, "entries") else ():
        if not isinstance(each, dict):
            yield from ((*found, None) for found in _texts([(path, each)], wanted, report))
        elif not any(closest(key, MomentSource.model_fields) for key in each):
            hint = f'write {wanted}, or {{"at": TICK, "that": EXPRESSION}}'
            report.error("E_SCHEMA", path, "this is not an expectation", hint)
        else:
            moment = read_part(MomentSource, each, path, report)
            if moment.that == [] and not report.failed(path):
                report.error(CODE, (*path, "that"), "this asserts nothing", f"give {wanted}")
            yield from ((*found, moment.at) for found in _texts(_listed(moment.that, (*path, "that")), wanted, report))


def _listed(raw: Any, path: Path) -> list[tuple[Path, Any]]:
    """One value may stand for a list of it."""
    if isinstance(raw, list):
        return [((*path, at), each) for at, each in enumerate(raw)]
    return [] if raw is None else [(path, raw)]


def _texts(values: list[tuple[Path, Any]], wanted: str, report: Report) -> Iterator[tuple[Path, str]]:
    for path, each in values:
        if isinstance(each, str):
            yield path, each
        else:
            report.error("E_SCHEMA", path, f"expected text, found {shown(each)}", f"write {wanted}")


def check_schema() -> bytes:
    """The JSON Schema, for editors."""
    from gamekiln.graph.json_schema import file_schema

    one = {"anyOf": [{"type": "string"}, {"$ref": "#/$defs/moment"}]}
    expect = {"anyOf": [{"type": "array", "items": one, "minItems": 1}, one]}
    schema = file_schema("check", CheckSource, {"start": StartSource, "moment": MomentSource}, {"expect": expect})
    schema["anyOf"] = [{"required": [key]} for key in ("expect", *QUESTIONS)]
    return (json.dumps(schema, indent=1) + "\n").encode()
