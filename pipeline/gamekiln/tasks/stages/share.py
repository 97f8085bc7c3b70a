"""The forms in which a game is passed on, made only once it is shown to run and to be winnable."""

import re
import tempfile
import unicodedata
from pathlib import Path

from gamekiln.graph.diagnostics import error
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs, digest
from gamekiln.tasks.own.shipping import added_files
from gamekiln.tasks.proving import prove
from gamekiln.tasks.tools import OTHER_ENGINE
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path
from gamekiln.web.export import OWN_NAMES
from gamekiln.web.share import ITCH_SETTINGS, itch_target, itch_zip, single_file, upload


def run(work: Work) -> Outputs:
    target = work.option("upload") and itch_target(work.option("upload"))
    site = work.made("web", "web/")
    if work.option("unproved"):
        work.notes.append("Sharing without smoke or a win proof, as asked.")
    else:
        _insist_on_proof(work, site)
    name = _file_name(work.game().name)
    site |= added_files(work, site)
    outputs = {f"share/{name}.zip": itch_zip(site)}
    if work.option("single_file"):
        outputs[f"share/{name}.html"] = single_file(site)
        if beside := sorted(site.keys() - OWN_NAMES):
            work.notes.append(f"{name}.html holds the game and its page, but not {', '.join(beside[:5])}.")
    for path, data in outputs.items():
        work.notes.append(f"Wrote {shown_path(work.folder.root, f'build/{path}')} ({len(data) / 1e6:.1f} MB)")
    if target:
        _upload(work, outputs[f"share/{name}.zip"], name, target)
    return outputs


def _insist_on_proof(work: Work, site: Outputs) -> None:
    verdict = prove(work.folder.root, work.progress)
    work.notes += verdict.lines
    if verdict.problem or verdict.report is None:
        raise GamekilnError(f"not shared: {verdict.problem}", "mend that, or share it as it is: doit share --unproved")
    if verdict.report["proof"]["pack"] != digest(site["index.pck"]):
        problem = "not shared: the game changed while it was being checked, so the proof is of another pack"
        raise GamekilnError(problem, "run doit share again")
    told = [found for outcome in verdict.result.ran for found in outcome.diagnostics]
    work.diagnostics += [each for each in verdict.result.diagnostics if each.code == OTHER_ENGINE and each not in told]


def _upload(work: Work, archive: bytes, name: str, target: str) -> None:
    with tempfile.TemporaryDirectory(prefix="gamekiln-") as folder:
        path = Path(folder, f"{name}.zip")
        path.write_bytes(archive)
        try:
            upload(path, target)
        except GamekilnError as problem:  # The zip is still worth having.
            hint = problem.hint.replace(str(path), shown_path(work.folder.root, f"build/share/{name}.zip"))
            work.diagnostics.append(error("E_BUILD", "", problem.message, hint))
        else:
            work.notes += [f"Uploaded to {target}", ITCH_SETTINGS]


def _file_name(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-") or "game"
