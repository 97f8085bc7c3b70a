"""Asks for a brief, or any other answer, until it is good: shows the model what was wrong, and records every call."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from gamekiln.design.dataset.calls import Call, record_call
from gamekiln.design.model.chat import Chat, Message, UnusableError, object_in
from gamekiln.design.model.server import Server
from gamekiln.graph.tidy import inline
from gamekiln.kits.design import Design, KitDesign, Part, Question
from gamekiln.system.errors import GamekilnError

REPAIR_ROUNDS = 2
_LONGEST_ECHO = 2000

T = TypeVar("T")
_NOISE = ("title", "description", "default")
_MOST_ITEMS, _LONGEST_TEXT = 6, 160


class Accepted(NamedTuple, Generic[T]):
    value: T
    target: dict[str, Any]
    """The answer as it was used, which is what a model should learn to give."""
    repairs: list[str]
    calls: int = 1


class DroppedError(GamekilnError):
    """No answer was good enough."""


def converse(
    chat: Chat, kind: str, opening: list[Message], accept: Callable[[dict[str, Any]], Accepted[T]]
) -> Accepted[T]:
    """`accept` raises UnusableError with what is wrong."""
    messages = opening
    for calls in range(1, REPAIR_ROUNDS + 2):
        call, answer = Call(kind=kind, model=chat.server.model, round=calls - 1, messages=messages), ""
        try:
            answer = chat.ask(messages)
            accepted = accept(object_in(answer))
        except GamekilnError as problem:
            answer = answer or (problem.answer if isinstance(problem, UnusableError) else "")
            record_call(call.model_copy(update={"answer": answer, "errors": problem.message.split("\n")}))
            if not isinstance(problem, UnusableError):
                raise
            wrong = problem.message
        else:
            used = {"answer": answer, "target": accepted.target, "repairs": accepted.repairs, "accepted": True}
            record_call(call.model_copy(update=used))
            return accepted._replace(calls=calls)
        # Only the last attempt is shown again, to spare a small context.
        retry = f"That cannot be used:\n{wrong}\nAnswer again, with the whole corrected JSON object."
        messages = [
            *opening,
            {"role": "assistant", "content": answer[:_LONGEST_ECHO] or "(nothing)"},
            {"role": "user", "content": retry},
        ]
    summary = wrong.replace("\n", "; ")
    raise DroppedError(
        f"the model gave no usable answer in {calls} tries, so nothing changed: {summary}",
        "ask in other words, or use a stronger model",
    )


def with_examples(question: Question, request: str) -> list[Message]:
    messages = [{"role": "system", "content": question.instructions}]
    for asked, answer in question.examples:
        messages += [{"role": "user", "content": asked}, {"role": "assistant", "content": inline(answer)}]
    return [*messages, {"role": "user", "content": request}]


def strict_schema(question: Question) -> dict[str, Any]:
    """As strict servers want it, which also keeps a small model from rambling: every field required, and no other."""
    schema, choices, without = question.answer.model_json_schema(), question.choices, question.not_asked
    definitions = schema.pop("$defs", {})

    def strict(node: dict[str, Any], name: str = "") -> dict[str, Any]:
        (node,) = node.get("allOf", [node])
        if "$ref" in node:
            return strict(definitions[node["$ref"].rpartition("/")[2]])
        node = {key: value for key, value in node.items() if key not in _NOISE}
        if "properties" in node:
            fields = {key: strict(value, key) for key, value in node["properties"].items() if key not in without}
            return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        if "anyOf" in node:
            return {"anyOf": [strict(option) for option in node["anyOf"]]}
        if name in choices:
            return {"type": "string", "enum": list(choices[name])}
        if node["type"] == "array":
            most = len(node["items"].get("enum", ())) or _MOST_ITEMS
            return {"maxItems": most} | node | {"items": strict(node["items"])}
        return {"maxLength": _LONGEST_TEXT} | node if node["type"] == "string" and "enum" not in node else node

    return strict(schema)


def design_with(server: Server, kit: KitDesign, prompt: str) -> Design:
    def accept(answer: dict[str, Any]) -> Accepted[Part]:
        if len(answer) == 1 and isinstance(inner := next(iter(answer.values())), dict):
            answer = inner  # As in {"brief": {...}}.
        if (repaired := kit.repaired(answer)) is None:
            raise UnusableError("the answer lacks the brief's fields")
        return Accepted(*repaired)

    question = kit.question()
    chat = Chat(server, "brief", strict_schema(question), temperature=0.2)
    accepted = converse(chat, "brief", with_examples(question, prompt), accept)
    return Design(accepted.value, accepted.repairs, [f"designed by {server.model or 'the model'}"], accepted.calls)
