"""Reads one object of the graph into its model. What is wrong is reported and left out, and the rest is kept."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report, shown
from gamekiln.graph.source import GraphSource, SettingsSource, Source
from gamekiln.graph.suggest import closest, did_you_mean, listing, match, matcher, quote

S = TypeVar("S", bound=Source)


def is_remark(key: str) -> bool:
    """Keys that people use for comments in files that must stay strict JSON."""
    return key.startswith(("_comment", "_note", "//", "#", "$comment")) or key in ("_", "comment")


def known_keys(
    raw: dict[str, Any],
    names: Collection[str],
    path: Path,
    report: Report,
    code: str,
    problem: str,
    elsewhere: Callable[[str], str] = lambda _: "",
) -> Iterator[tuple[str, Any]]:
    """Each member under its proper name. A near miss is reported and then read as what was meant."""
    proper = dict(zip(raw, map(matcher(names), raw), strict=True))
    used = set(proper.values())
    unused = [name for name in names if name not in used] if None in used else []
    seen: set[str] = set()
    for key, value in raw.items():
        name = proper[key]
        if name is None:
            if is_remark(key):
                continue
            if hint := elsewhere(key):
                report.error(code, (*path, key), f"{problem} {quote(key)} here", hint, key=True)
                continue
            hint = did_you_mean(
                key, unused if closest(key, unused) else names, "or remove it" if names else "remove it"
            )
            report.error(code, (*path, key), f"{problem} {quote(key)}", hint, key=True)
            name = closest(key, unused)
            if name is None or name in seen:
                continue
            report.read_as((*path, name), key)
            report.silence((*path, name))  # The guess may be wrong, and then so is any complaint about its value.
        elif name in seen:
            report.error("E_DUPLICATE_KEY", (*path, key), f"{quote(name)} is given twice", "keep one", key=True)
            continue
        seen.add(name)
        yield name, value


def read_part(model: type[S], raw: Any, path: Path, report: Report) -> S:
    fields = _fields(model)
    if not isinstance(raw, dict):
        report.error(
            "E_SCHEMA", path, f"expected an object, found {shown(raw)}", f"write {{...}} with {listing(fields)}"
        )
        return model.model_validate(model.stand_ins)
    members = known_keys(raw, fields, path, report, "E_SCHEMA", "there is no key", partial(_elsewhere, model))
    given = {name: _respelled(value, fields[name][1]) for name, value in members if value is not None}
    try:
        return _with_numbers_unquoted(model, given)
    except ValidationError as failure:
        places = {str(each["loc"][0]): each["loc"][1:] for each in reversed(failure.errors())}
    for name in filter(places.__contains__, fields):
        _explain(model, name, given.pop(name, None), places[name], path, report)
    return model.model_validate(model.stand_ins | given)


def _elsewhere(model: type[Source], key: str) -> str:
    """A hint, if it is a setting at the top of the graph, or the other way about."""
    if issubclass(model, GraphSource) and match(key, _fields(SettingsSource)):
        return 'put it under "settings"'
    if model is SettingsSource and match(key, _fields(GraphSource)):
        return 'put it at the top of the graph, beside "settings"'
    return ""


def _with_numbers_unquoted(model: type[S], given: dict[str, Any]) -> S:
    """Graphs written for Spawn Point may say "32" where a number belongs."""
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        for name in {str(each["loc"][0]) for each in failure.errors() if each["type"] in ("int_type", "float_type")}:
            given[name] = _unquoted(given[name])
    return model.model_validate(given)


def _unquoted(value: Any) -> Any:
    if isinstance(value, list):
        return [_unquoted(item) for item in value]
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", value.strip()):
        return float(value) if "." in value else int(value)
    return value


@cache
def _fields(model: type[Source]) -> dict[str, tuple[FieldInfo, tuple[str, ...]]]:
    return {info.alias or name: (info, _choices(info.annotation)) for name, info in model.model_fields.items()}


def _choices(annotation: Any) -> tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(choice for inner in get_args(annotation) for choice in _choices(inner))


def _respelled(value: Any, choices: tuple[str, ...]) -> Any:
    return (match(value, choices) or value) if choices and isinstance(value, str) else value


def _explain(model: type[Source], name: str, value: Any, inner: Path, path: Path, report: Report) -> None:
    info, choices = _fields(model)[name]
    schema = model.model_json_schema()["properties"][name] if value is not None else {}
    if value is None:
        about = info.description or ""
        report.error(
            "E_SCHEMA", (*path, name), f"{quote(name)} is missing", f"add it: {about[:1].lower()}{about[1:-1]}"
        )
    elif choices and isinstance(value, str):
        report.error("E_SCHEMA", (*path, name), f"{name} cannot be {quote(value)}", did_you_mean(value, choices))
    else:
        index = next((step for step in inner if isinstance(step, int)), None)
        inside = isinstance(value, list) and index is not None and index < len(value)
        place, culprit = (
            ((*path, name, index), value[index]) if inside and index is not None else ((*path, name), value)
        )
        verb = "hold" if inside else "be"
        report.error("E_SCHEMA", place, f"{name} cannot {verb} {shown(culprit)}", f"use {_describe(schema)}")
    report.refuse((*path, name))


def _describe(schema: dict[str, Any]) -> str:
    """What a field accepts, in words."""
    if "anyOf" in schema:
        return " or ".join(_describe(option) for option in schema["anyOf"] if option.get("type") != "null")
    if "enum" in schema:
        return f"one of {listing(schema['enum'])}"
    if "pattern" in schema:
        return 'a colour such as "#29adff"'
    if "prefixItems" in schema:
        return f"a pair [a, b], each {_describe(schema['prefixItems'][0])}"
    kind = schema.get(
        "type", "object" if schema.get("part") in ("components", "edges", "variables", "words") else "string"
    )
    if kind == "array":
        items = " of texts" if schema["items"].get("type") == "string" else ""
        return f"a list [...]{items}" + (" that is not empty" if schema.get("minItems") else "")
    if kind == "string" and "maxLength" in schema:
        return f"text of {schema.get('minLength', 0)} to {schema['maxLength']} characters"
    if kind == "boolean":
        return "true or false"
    words = {"integer": "a whole number", "number": "a number", "string": "text in quotes", "object": "an object {...}"}
    low = f" from {schema['minimum']}" if "minimum" in schema else ""
    above = f" above {schema['exclusiveMinimum']} and" if "exclusiveMinimum" in schema else ""
    words["boolean"] = "true or false"
    return words[kind] + low + above + (f" up to {schema['maximum']}" if "maximum" in schema else "")
