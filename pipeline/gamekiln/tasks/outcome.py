"""How one task's run went, and a whole build's."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from gamekiln.graph.diagnostics import Diagnostic


@dataclass
class Outcome:
    stage: str
    part: str = ""
    status: Literal["made", "restored", "current", "failed", "cancelled"] = "made"
    """`restored` came from the shared cache; `current` was made by another process while this one waited."""
    seconds: float = 0
    why: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    """Paths under build/ that were written or removed."""
    asked: list[str] = field(default_factory=list)
    """The questions that it asked, also when it failed."""
    idle: bool = False
    """It had nothing of its own to do, like `brief` in a game with no prompt."""

    @property
    def task(self) -> str:
        return f"{self.stage}:{self.part}" if self.part else self.stage

    @property
    def ok(self) -> bool:
        return self.status not in ("failed", "cancelled")


@dataclass
class BuildResult:
    ok: bool = True
    cancelled: bool = False
    diagnostics: list[Diagnostic] = field(default_factory=list)
    """This run's errors, and the warnings of every task reached, up to date or not."""
    ran: list[Outcome] = field(default_factory=list)
    inputs: set[Path] = field(default_factory=set)
    """Every source file or folder consulted, whether or not it exists."""
    targets: set[Path] = field(default_factory=set)
    """Of the user's own tasks that belong to the build."""
