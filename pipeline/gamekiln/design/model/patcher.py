"""Has a language model write a patch. It is data: edits, parameters, and rules in the rule language."""

from typing import Any

from pydantic import ValidationError

from gamekiln.design.model.chat import Chat, UnusableError
from gamekiln.design.model.rounds import Accepted, converse, strict_schema, with_examples
from gamekiln.design.model.server import Server
from gamekiln.design.tweaks.draft import Draft, differences, new_findings, size_of
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.manifest.spec import ComponentSpec
from gamekiln.graph.paths import spell
from gamekiln.graph.rules.vocabulary import ACTIONS
from gamekiln.graph.tidy import inline
from gamekiln.kits.design import Question
from gamekiln.kits.registry import kit_of

MOST_PARTS = 12
_MOST_SHOWN = 40

_CREATIVE = "Make this game more fun with a small patch: up to three settings and two rules. Keep it winnable."


def ask_for_patch(
    server: Server, before: Draft, request: str, entity: str = "", creative: bool = False
) -> Accepted[Draft]:
    """The draft after a patch that leaves the game sound."""
    question = before.tweaks.question(before, entity)
    actions = ", ".join(signature.usage(name) for name, signature in ACTIONS.items())
    components = "\n".join(map(_component_line, before.manifest.values()))
    question = question._replace(instructions=question.instructions.format(components=components, actions=actions))
    task = f"{_CREATIVE} {request}".strip() if creative else f"{request} (change only {entity})" if entity else request
    messages = with_examples(question, f"{_description(before, entity)}\nRequest: {task}")
    kind = "creative" if creative else "entity" if entity else "tweak"
    chat = Chat(server, "patch", strict_schema(question), temperature=0.8 if creative else 0)
    return converse(chat, kind, messages, lambda answer: _tried(question, answer, before, entity, creative))


def _tried(question: Question, answer: dict[str, Any], before: Draft, entity: str, creative: bool) -> Accepted[Draft]:
    try:
        patch = question.answer.model_validate(answer)
    except ValidationError as failure:
        raise UnusableError(
            "\n".join(f"{spell(each['loc'])}: {each['msg']}" for each in failure.errors()[:6])
        ) from None
    if size_of(patch) > MOST_PARTS:
        raise UnusableError(f"the patch has {size_of(patch)} parts; use at most {MOST_PARTS}")
    after = before.copy()
    if creative and before.tweaks.remakes_levels(patch):
        raise UnusableError("leave the levels and the goal as they are")
    try:
        refusals = before.tweaks.apply(after, patch, entity)
        problems = [f"{each.message} ({each.hint})" if each.hint else each.message for each in refusals]
        problems += map(_spelled, new_findings(before, after))
    except DiagnosticError as failure:
        problems = [_spelled(each) for each in failure.diagnostics if each.severity == "error"]
    if problems or not differences(before, after):
        raise UnusableError("\n".join(problems[:6]) or "the patch changes nothing")
    return Accepted(after, patch.model_dump(mode="json"), [])


def _spelled(found: Diagnostic) -> str:
    return f"{found.code} at {found.path}: {found.message} ({found.hint})"


def _component_line(spec: ComponentSpec) -> str:
    shown = [
        name
        for name, each in spec.parameters.items()
        if each.type in ("int", "float", "bool") or each.choices or each.refers == "entity"
    ]
    return f"{spec.name}: {', '.join(shown)}" + (f"; signals {', '.join(spec.signals)}" if spec.signals else "")


def _description(draft: Draft, entity: str) -> str:
    """Only what differs from a default, to keep it short."""
    game, implied = draft.game, kit_of(draft.game).format().implied
    lines = [
        f"Game: {game.name}, a {game.levels[0].theme} {game.genre} game with {game.settings.lives} lives.",
        *[f"The player is {game.player}."] * bool(game.player),
    ]
    for name in [entity] if entity else list(game.entities)[:_MOST_SHOWN]:
        components = {
            component: {
                key: value
                for key, value in values.items()
                if value != draft.manifest[component].parameters[key].default
            }
            for component, values in game.entities[name].components.items()
            if component not in implied
        }
        lines.append(f"{name}: {inline(components)}")
    rules = [rule for rule in (*game.rules, *game.levels[0].rules) if rule.on.startswith(entity)]
    for rule in rules[:_MOST_SHOWN]:
        otherwise = f"; else: {', '.join(rule.otherwise)}" if rule.otherwise else ""
        lines.append(f"Rule on {rule.on} if {rule.condition or 'true'}: {', '.join(rule.do)}{otherwise}")
    lines += [f"Tag {tag}: {', '.join(names)}" for tag, names in list(game.tags().items())[:_MOST_SHOWN]]
    for name, table in list(game.tables.items())[:_MOST_SHOWN]:
        lines.append(f"tables.{name} has {len(table.rows)} rows of {', '.join(table.columns)}")
    return "\n".join(lines)
