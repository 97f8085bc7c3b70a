"""The files that `new` and `init` write as they are."""

from importlib import resources
from typing import Literal

AGENTS = "AGENTS.md"


def template(name: str) -> bytes:
    return (resources.files(__name__) / name).read_bytes()


def agents_page(folder: Literal["game", "workspace"]) -> bytes:
    return template(f"agents-{folder}.md") + b"\n" + template("agents.md")
