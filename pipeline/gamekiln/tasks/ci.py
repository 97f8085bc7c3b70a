"""`doit ci`: build, smoke and prove the games that changed, and report as CI systems like it."""

import os
from pathlib import Path

from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import guard_log, progress_bar
from gamekiln.tasks import ci_reports
from gamekiln.tasks.changed import changed_games
from gamekiln.tasks.ci_reports import Checked
from gamekiln.tasks.discovery import games_in
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.proving import STAGES_TO_PASS, verdict_on
from gamekiln.tasks.session import Session
from gamekiln.tasks.workspace import is_workspace
from gamekiln.tasks.written import Writer

REPORTS = "build/ci"


def run_ci(top: Path, since: str) -> None:
    writer = Writer(GameFolder(top), "ci")
    with guard_log():
        try:
            _run_ci(top, since, writer)
        finally:
            for note in writer.notes():
                print(note)


def _run_ci(top: Path, since: str, writer: Writer) -> None:
    games = _chosen_games(top, since)
    writer.remove_all_but({}, "ci/")
    checked = [_check(top, name, folder, writer) for name, folder in games.items()]
    summary = ci_reports.markdown(checked, since)
    writer.put("ci/summary.md", summary.encode())
    writer.put("ci/junit.xml", ci_reports.junit(checked))
    if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(step_summary, "a", encoding="utf-8") as stream:
            stream.write(ci_reports.markdown(checked, since, pictures=False))
    print(f"{ci_reports.table(checked)}\nReports are in {REPORTS}/")
    if failed := [game.name for game in checked if game.verdict.problem]:
        raise GamekilnError(f"{len(failed)} of {len(checked)} games did not pass: {', '.join(failed)}")


def _chosen_games(top: Path, since: str) -> dict[str, Path]:
    if not is_workspace(top):
        if since:
            raise GamekilnError("--since chooses among a workspace's games", "run it in the folder that holds games/")
        return {top.name: top}
    games = games_in(top)
    if not since:
        return games
    changes = changed_games(top, since)
    if changes.notice:
        print(changes.notice)
    return {name: games[name] for name in changes.reasons}


def _check(top: Path, name: str, folder: Path, writer: Writer) -> Checked:
    print(f"== {name}", flush=True)
    with progress_bar() as progress:
        session = Session(folder, top if folder != top else None)
        verdict = verdict_on(folder, session.run(STAGES_TO_PASS, progress=progress, products=True))
    heatmap = folder / "build/playtest/heatmap.png"
    has_heatmap = verdict.report is not None and heatmap.is_file()
    if has_heatmap:
        writer.put(f"ci/{name}.png", heatmap.read_bytes())
    # GitHub wants paths from the top of the repository.
    repository = next((parent for parent in (top, *top.parents) if (parent / ".git").exists()), top)
    checked = Checked(name, folder.relative_to(repository).as_posix(), verdict, has_heatmap)
    for line in (*verdict.lines, *ci_reports.annotations(checked)):
        print(line, flush=True)
    return checked
