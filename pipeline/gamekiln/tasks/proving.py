"""Builds, smokes and proves one game: the bar that `share` and `ci` both hold it to."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamekiln.system.terminal import Progress
from gamekiln.tasks.session import BuildResult, Session
from gamekiln.tasks.workspace import shown_path

STAGES_TO_PASS = ("web", "smoke", "playtest")


@dataclass
class Verdict:
    result: BuildResult
    lines: list[str]
    report: dict[str, Any] | None
    """The playtest's report, if these sources got that far."""
    problem: str
    """Empty if the game passed."""


def prove(root: Path, progress: Progress, top: Path | None = None, own_tasks: bool = False) -> Verdict:
    session = Session(root, top)
    result = session.run(STAGES_TO_PASS, progress=progress, sources=own_tasks, products=own_tasks)
    failed = [outcome.stage for outcome in result.ran if not outcome.ok]
    report = None if failed else json.loads((root / "build/playtest/report.json").read_bytes())
    if report is None:
        problem = f"{failed[0]} failed"
    else:
        where = shown_path(root, "build/playtest/report.md")
        problem = "" if report["winnable"] else f"no bot won it, so it has no win proof (see {where})"
    return Verdict(result, session.lines(result), report, problem)
