"""Built, smoked and proved: the bar that `share` and `ci` both hold a game to."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamekiln.tasks.messages import run_lines
from gamekiln.tasks.outcome import BuildResult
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


def verdict_on(root: Path, result: BuildResult) -> Verdict:
    """`result` is of a build of STAGES_TO_PASS."""
    failed = [outcome.stage for outcome in result.ran if not outcome.ok]
    report = None if failed else json.loads((root / "build/playtest/report.json").read_bytes())
    if report is None:
        problem = f"{failed[0]} failed"
    else:
        where = shown_path(root, "build/playtest/report.md")
        problem = "" if report["winnable"] else f"no bot won it, so it has no win proof (see {where})"
    return Verdict(result, run_lines(root, result.ran), report, problem)
