"""An entity's components and their parameters, held against the manifest."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from gamekiln.graph.manifest.spec import ComponentSpec, Parameter, listed
from gamekiln.graph.model import Components, Game
from gamekiln.graph.parameters import BadValue, canonical
from gamekiln.graph.parts import known_keys
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.suggest import did_you_mean, listing, match, quote
from gamekiln.graph.tables import unmet_need


def given_components(raw: dict[str, Any], path: Path, context: Context) -> Components:
    """Only the parameters that are written."""
    manifest, own, report = context.library.offered, context.library.own, context.report
    for name in raw.keys() & own.keys() - manifest.keys():
        script = own[name]
        message = f"the graph uses {name} as a component, but this script does not extend Component"
        report.add(script.problem(script.extends_line, message, "write `extends Component`"))
        report.refuse(path)
    usable = {name: values for name, values in raw.items() if name in manifest or name not in own}
    members = known_keys(usable, manifest, path, report, "E_UNKNOWN_COMPONENT", "there is no component")
    return {
        manifest[name].name: given_parameters(manifest[name], values, (*path, name), context)
        for name, values in members
    }


def given_parameters(spec: ComponentSpec, raw: Any, path: Path, context: Context) -> dict[str, Any]:
    script = context.library.own.get(spec.name)
    if raw is None or raw is True or (script and any(each.severity == "error" for each in script.problems)):
        return {}
    return read_parameters(spec.parameters, raw, spec.name, path, context)


def read_parameters(
    known: Mapping[str, Parameter], raw: Any, owner: str, path: Path, context: Context
) -> dict[str, Any]:
    report = context.report
    if not isinstance(raw, dict):
        report.error("E_SCHEMA", path, f"{owner} cannot be {shown(raw)}", 'write {} or {"parameter": value}')
        return {}
    values: dict[str, Any] = {}
    for name, value in known_keys(raw, known, path, report, "E_UNKNOWN_PARAM", f"{owner} has no parameter"):
        try:
            values[name] = _referenced(known[name], canonical(known[name], value), (*path, name), context)
        except BadValue as failure:
            report.error(failure.code, (*path, name), failure.message, failure.hint)
    return values


def _referenced(parameter: Parameter, value: Any, path: Path, context: Context) -> Any:
    if parameter.refers is None:
        return value
    if parameter.groups is not None:
        names = (_group(parameter, name, path, context) for name in listed(value))
        return ", ".join(dict.fromkeys(filter(None, names)))
    if isinstance(value, list):
        return [_referenced(parameter, item, (*path, at), context) for at, item in enumerate(value)]
    if not isinstance(value, str) or (value == "" and parameter.optional):
        return value
    kind = parameter.refers
    if parameter.optional and match(value, ["none"]) and not match(value, context.defined[kind]):
        return ""
    if kind == "table":
        return _table(parameter, value, path, context)
    return context.choose(value, context.defined[kind], kind, path, "E_REFERENCE") or value


def _group(parameter: Parameter, name: str, path: Path, context: Context) -> str:
    words, entities = parameter.groups or (), context.defined["entity"]
    if name in words:
        return name
    if match(name, entities):
        return context.choose(name, entities, "entity", path, "E_REFERENCE") or name
    if word := match(name, words) or (parameter.optional and match(name, ["none"])):
        return word if word in words else ""
    context.group_references.append((name, parameter, path, context.report.here()))
    return name


def check_group_references(game: Game, context: Context) -> None:
    groups = game.groups() if context.group_references else {}
    # Where something failed, a placement or a tag may have been lost with it.
    known = {*groups, *context.tags.values(), *context.placement_names.values()}
    for name, parameter, path, here in context.group_references:
        if name not in known and not context.report.failed(path) and not context.lost_names:
            choices = [*game.entities, *groups, *(parameter.groups or ())]
            what = "entity, tag or placement" if groups else "entity"
            with here:
                context.report.error(
                    "E_REFERENCE", path, f"there is no {what} {quote(name)}", did_you_mean(name, choices)
                )


def _table(parameter: Parameter, value: str, path: Path, context: Context) -> str:
    name = match(value, context.tables) or value
    if context.doubtful_tables & {"tables", f"tables.{name}"}:
        return name
    if name not in context.tables:
        hint = did_you_mean(name, context.tables, 'define it under "tables"')
        context.report.error("E_REFERENCE", path, f"there is no table {quote(name)}", hint)
    elif lack := unmet_need(parameter, name, context.tables[name]):
        context.report.error("E_REFERENCE", path, *lack)
    return name


def with_defaults(given: Components, path: Path, context: Context) -> Components:
    components: Components = {}
    for name in sorted(given):
        parameters = context.library.manifest[name].parameters
        components[name] = {key: _copy(each.default) for key, each in parameters.items()} | given[name]
        for each in parameters.values():
            if (
                each.refers
                and each.default not in (each.groups or ())
                and each.name not in given[name]
                and not context.report.failed((*path, context.library.plain(name)))
            ):
                _check_default_reference(name, each, (*path, name, each.name), context)
    return components


def _copy(default: Any) -> Any:
    return deepcopy(default) if isinstance(default, list) else default


def _check_default_reference(component: str, parameter: Parameter, path: Path, context: Context) -> None:
    defined = context.defined[parameter.refers or ""]
    if parameter.refers == "table" and (parameter.default in defined or "tables" in context.doubtful_tables):
        _table(parameter, parameter.default, path, context)
    elif isinstance(parameter.default, str) and parameter.default and parameter.default not in defined:
        message = (
            f"{component}.{parameter.name} is '{parameter.default}' by default, and there is no such {parameter.refers}"
        )
        context.report.error(
            "E_REFERENCE",
            path,
            message,
            f"define it, or set {parameter.name}: {did_you_mean(parameter.default, defined)}",
        )


def check_fit(name: str, body: str, components: Components, path: Path, context: Context) -> None:
    """The body must suit every component, and each must have the ones that it needs."""
    report = context.report
    specs = [context.library.manifest[component] for component in components]
    unsuited = [spec for spec in specs if spec.bodies and body not in spec.bodies]
    if unsuited and not report.refused((*path, "body")):
        first = unsuited[0]
        suits_all = [each for each in first.bodies if all(each in spec.bodies for spec in specs if spec.bodies)]
        hint = f'set "body": "{suits_all[0]}"' if suits_all else f"move {first.name} to an entity of its own"
        message = f"{name} has the body {body}, and {first.name} needs {' or '.join(first.bodies)}"
        report.error("E_BODY", (*path, "components", first.name), message, hint, key=True)
    missing: dict[str, list[str]] = {}
    library = context.library
    for spec in specs:
        for need in spec.needs:
            options = [option for option in need.split("|") if option in library.manifest]
            options += [] if spec.builtin else [library.replaced[each] for each in options if each in library.replaced]
            if options and not any(option in components for option in options) and name not in context.doubtful:
                missing.setdefault(need, []).append(spec.name)
    for need, askers in missing.items():
        message = f"{name} lacks {need.replace('|', ' or ')}, needed by {listing(askers)}"
        best = context.genre.movement if context.genre.movement in need.split("|") else need.partition("|")[0]
        hint = f'add "{best}": {{}}'
        if library.manifest[askers[0]].builtin:
            hint = instead_of_builtin(best, context) or hint
        report.error("E_NEEDS", (*path, "components", askers[0]), message, hint, key=True)


def instead_of_builtin(name: str, context: Context) -> str:
    """The hint for where only the built-in will do, if the game has a component of that name."""
    own = context.library.own.get(context.library.replaced.get(name, ""))
    return f"that means the built-in {name}, which {own.spec.file} replaces: give yours another name" if own else ""
