"""Has a language model fill the brief."""

from typing import Any

from gamekiln.design.model.chat import Chat, UnusableError
from gamekiln.design.model.rounds import Accepted, converse, strict_schema, with_examples
from gamekiln.design.model.server import Server
from gamekiln.kits.design import Design, KitDesign, Part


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
