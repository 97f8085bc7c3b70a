"""The Share button: each thing that `share` asks of a game is a step, so the page can say which one stopped it."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from gamekiln.graph.diagnostics import has_errors
from gamekiln.live.waiting import in_thread
from gamekiln.studio import built
from gamekiln.studio.guard import Body
from gamekiln.studio.jobs import Job, Step, task_step
from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.folder import CHECK, GameFolder

_FILE = re.compile(r"[a-z0-9-]+\.(zip|html)")


class Share(Body):
    form: Literal["zip", "html"] = "zip"
    wants_proof: bool = True


def steps(wish: Share) -> dict[str, Step]:
    proof: dict[str, Step] = {"proof": _prove} if wish.wants_proof else {}
    return {"smoke": task_step("smoke"), CHECK: task_step(CHECK), **proof, "share": partial(_pack, wish)}


def download(folder: Path, name: str) -> bytes:
    return built.read(folder, f"share/{name}" if _FILE.fullmatch(name) else "")


async def _prove(job: Job) -> None:
    await task_step("playtest")(job)
    if job.cancelled() or has_errors(job.view.problems):
        return
    report = (await in_thread(partial(built.report, job.game))).report
    if report and not (report.winnable or report.endless):
        raise GamekilnError(report.reason)


async def _pack(wish: Share, job: Job) -> None:
    await task_step("share", {"single_file": wish.form == "html", "no_proof": not wish.wants_proof})(job)
    if job.cancelled() or has_errors(job.view.problems):
        return
    record = GameFolder(job.game.folder).record("share")
    made = [Path(path).name for path in (record.outputs if record else ()) if path.endswith(f".{wish.form}")]
    if not made:
        raise GamekilnError("the file was removed as soon as it was written", "try again")
    job.show(replace(job.view, file=made[0]))
