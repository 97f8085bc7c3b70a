"""Built, smoked, checked and proved: the bar that `share` and `ci` both hold a game to."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamekiln.graph.suggest import listing
from gamekiln.tasks.folder import CHECK
from gamekiln.tasks.messages import run_lines
from gamekiln.tasks.outcome import BuildResult
from gamekiln.tasks.workspace import shown_path

NOT_A_CHECK = "this file is not a check, so it was passed over"
PROOF_STAGE = "playtest"
STAGES_TO_PASS = ("web", "smoke", CHECK, PROOF_STAGE)


@dataclass
class Verdict:
    result: BuildResult
    lines: list[str]
    report: dict[str, Any] | None
    """The playtest's report, if these sources got that far."""
    problems: dict[str, str]
    """By stage, in the order met. Empty if the game passed."""

    @property
    def problem(self) -> str:
        return "; ".join(self.problems.values())


def verdict_on(root: Path, result: BuildResult, *, played: bool = True) -> Verdict:
    """`result` is of a build of STAGES_TO_PASS, or of those before the playtest if not `played`."""
    problems = {outcome.stage: f"{outcome.stage} failed" for outcome in result.ran if not outcome.ok}
    if checks := failed_checks(result):
        problems[CHECK] = f"the check{'s' * bool(checks[1:])} {listing(checks)} failed"
    report = None
    if played and problems.keys() <= {CHECK}:
        report = json.loads((root / "build/playtest/report.json").read_bytes())
        if not (report["winnable"] or report["endless"]):
            where = shown_path(root, "build/playtest/report.md")
            problems[PROOF_STAGE] = f"no bot won it and no recording does, so it has no win proof (see {where})"
    return Verdict(result, run_lines(root, result.ran), report, problems)


def other_files(result: BuildResult) -> set[str | None]:
    """Those in checks/ that were passed over."""
    return {found.file for found in result.diagnostics if found.message == NOT_A_CHECK}


def failed_checks(result: BuildResult) -> list[str]:
    return [outcome.part for outcome in result.ran if outcome.stage == CHECK and outcome.part and not outcome.ok]
