"""What a generator's process is asked, and what it answers."""

from collections.abc import Mapping
from typing import Any, NamedTuple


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
