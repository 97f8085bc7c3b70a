"""An entity's tags and variables, and a placement's name and own variables."""

from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.model import Entity, Variables
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.names import check_words, why_not_a_word
from gamekiln.graph.rules.values import LARGEST
from gamekiln.graph.rules.vocabulary import ABILITIES
from gamekiln.graph.suggest import did_you_mean, fold, match, quote
from gamekiln.graph.text import composed


def entity_tags(written: list[str], path: Path, context: Context) -> tuple[str, ...]:
    """Each is spelled as the first entity to have it spells it."""
    tags = set()
    for at, tag in enumerate(written):
        if fold(tag) not in context.tags and _is_free(tag, "tag", (*path, at), context):
            context.tags[fold(tag)] = tag
        tags.add(context.tags.get(fold(tag), tag))
    return tuple(sorted(tags))


def placement_name(name: str | None, path: Path, context: Context) -> str:
    if not name:
        return ""
    if fold(name) not in context.placement_names:
        context.placement_names[fold(name)] = name
        if _is_free(name, "placement", path, context) and fold(name) in context.tags:
            context.report.error("E_NAME", path, f"{quote(name)} is already a tag", "give the placement another name")
    return context.placement_names[fold(name)]


def _is_free(name: str, what: str, path: Path, context: Context) -> bool:
    report = context.report
    if problem := why_not_a_word(name, what, starts_a_name=True):
        report.error("E_NAME", path, *problem)
    elif entity := match(name, context.defined["entity"]):
        message = f"rules take {quote(name)} for the entity {entity}, in any letter case"
        if what == "tag" and name != entity:
            report.warning("W_HIDDEN_TAG", path, f"{message}, so only scripts can use this tag", "rename the tag")
        else:
            report.error("E_NAME", path, message, f"give the {what} another name")
    return not report.failed(path)


def variables(raw: dict[str, Any], path: Path, context: Context) -> Variables:
    report = context.report
    found: Variables = {}
    if raw and "vars" not in context.abilities:
        report.error("E_SCHEMA", path, f"in this genre, {ABILITIES['vars']}", "use the game's variables", key=True)
    raw = {name: value for name, value in raw.items() if not is_remark(name)}
    if not report.within_limit(path, len(raw), limits.VARIABLES, "variables"):
        return {}
    check_words("variable", ((name, (*path, name)) for name in raw), report, any_case=False)
    for name, value in sorted(raw.items()):
        if isinstance(value, bool | str):
            found[name] = composed(value) if isinstance(value, str) else value
        elif isinstance(value, int | float) and abs(value) <= LARGEST:
            found[name] = value + 0.0
        else:
            hint = f"use a number within ±{LARGEST:g}, text, true or false"
            report.error("E_SCHEMA", (*path, name), f"a variable cannot start as {shown(value)}", hint)
    return found


def own_variables(name: str, entity: Entity, raw: dict[str, Any], path: Path, context: Context) -> Variables:
    """For one placement. It has its entity's variables, and no others."""
    given = variables(raw, path, context)
    for unknown in [each for each in given if each not in entity.vars]:
        del given[unknown]
        if name not in context.doubtful:
            hint = did_you_mean(unknown, entity.vars, f'add it to the "vars" of {name} itself')
            context.report.error(
                "E_PLACEMENT", (*path, unknown), f"{name} has no variable {quote(unknown)}", hint, key=True
            )
    return given
