"""What a generator's process is asked, what it answers, and how it fails."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gamekiln.generators.calls import Origin
from gamekiln.graph.diagnostics import Diagnostic, FixThereError


class Order(NamedTuple):
    kind: str
    script: str
    args: Mapping[str, Any]
    body: Mapping[str, Any] | None
    files: Mapping[str, bytes]
    timeout: float


class Answer(NamedTuple):
    content: dict[str, Any]
    """`result`, or `failure` with its message, hint and stack. Paths are from the game's folder."""
    printed: str


class GeneratorError(FixThereError):
    """A generator's fault, at a line of its script."""

    def __init__(self, message: str, hint: str, origin: Origin) -> None:
        super().__init__([Diagnostic("error", "E_GENERATOR", "", message, hint, origin[0], origin[1], 1)])
        self.args = (message, hint, origin)
