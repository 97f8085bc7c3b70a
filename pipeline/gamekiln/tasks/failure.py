"""When a task fails, those after it never run. Some of them still owe the user something."""

from collections.abc import Sequence
from contextlib import suppress

from gamekiln.graph.codes import CANNOT_BE_WON, UNWINNABLE
from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.folder import CHECK, GameFolder
from gamekiln.tasks.outcome import Outcome
from gamekiln.tasks.outputs import TaskWriter, former_parts
from gamekiln.tasks.pipeline import PLAYTEST, STAGES, upstream
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path

_REPORT = f"{PLAYTEST}report.json"


def after_failure(folder: GameFolder, outcome: Outcome, stages: Sequence[str]) -> None:
    """The files written here match no record, so their own tasks replace them at the next good build."""
    wanted = upstream(tuple(STAGES.keys() & stages))
    if outcome.stage == CHECK:
        with suppress(OSError, GamekilnError):
            for part in former_parts(folder, STAGES[CHECK]):
                writer = TaskWriter(folder, STAGES[CHECK], part)
                writer.clean()
                outcome.notes += writer.notes()
    if outcome.stage not in upstream(("web", "smoke", "playtest")):
        return
    disproved = any(found.code in UNWINNABLE for found in outcome.diagnostics)
    with suppress(OSError, GamekilnError):  # The failure itself is what has to be told.
        reported = outcome.task == "playtest" and all(found.code != "E_BUILD" for found in outcome.diagnostics)
        if not reported and ("playtest" in wanted or (disproved and folder.read_built(_REPORT) is not None)):
            _withdraw_report(folder, outcome)
        if "review" in wanted:
            _draw_what_failed(folder, outcome)


def _withdraw_report(folder: GameFolder, outcome: Outcome) -> None:
    """An old `winnable: true` must not outlive the game that earned it."""
    from gamekiln.playtest.report import HEATMAP, report_markdown, unplayed_report

    errors = [found for found in outcome.diagnostics if found.severity == "error"]
    if proof := next((found for found in errors if found.code in UNWINNABLE), None):
        report = unplayed_report(False, proof.message.removeprefix(CANNOT_BE_WON), errors)
    else:
        report = unplayed_report(None, f"it was not played, because {outcome.task} failed", errors)
    writer = TaskWriter(folder, STAGES["playtest"])
    writer.put(_REPORT, report.to_bytes())
    writer.put(f"{PLAYTEST}report.md", report_markdown(report))
    writer.remove(PLAYTEST + HEATMAP)
    outcome.notes += writer.notes()


def _draw_what_failed(folder: GameFolder, outcome: Outcome) -> None:
    from gamekiln.tasks.stages.review import FRAMES, MAP, map_of_failed_game

    writer = TaskWriter(folder, STAGES["review"])
    for path in (FRAMES, MAP):
        writer.remove(path)
    outcome.notes += writer.notes()
    if picture := map_of_failed_game(Work(folder, "review")):
        writer = TaskWriter(folder, STAGES["review"])
        writer.put(MAP, picture)
        outcome.notes += writer.notes()
        outcome.notes.append(f"Wrote {shown_path(folder.root, f'build/{MAP}')}, which shows the findings on the map.")
