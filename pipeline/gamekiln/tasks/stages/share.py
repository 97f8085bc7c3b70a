"""The forms in which a game is passed on, made only once it is shown to run, to pass its checks and to be winnable."""

import re
import tempfile
import unicodedata
from pathlib import Path

from gamekiln.graph.diagnostics import error
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import RECORDINGS, Outputs, digest, is_litter
from gamekiln.tasks.messages import run_lines
from gamekiln.tasks.own.links import real
from gamekiln.tasks.proving import PROOF_STAGE, STAGES_TO_PASS, verdict_on
from gamekiln.tasks.stages import check
from gamekiln.tasks.tools import OTHER_ENGINE
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path, workspace_of
from gamekiln.web.export import OWN_NAMES
from gamekiln.web.share import ITCH_SETTINGS, itch_target, itch_zip, single_file, upload

_WORTH_REPEATING = (OTHER_ENGINE, "W_RECORDING")
_RECORD = 'win it yourself under `doit watch` and keep the win; if it has no end, put "endless": true in its settings'
_NO_PROOF = "share it with no proof: doit share --no-proof (--unproved skips smoke and the checks too)"


def run(work: Work) -> Outputs:
    target = work.option("upload") and itch_target(work.option("upload"))
    site = work.made("web", "web/")
    if work.option("unproved"):
        work.notes.append("Sharing without smoke or a win proof, and with no check run, as asked.")
    else:
        _insist_on_passing(work, site, wants_proof=not work.option("no_proof"))
        work.notes += ["Sharing without a win proof, as asked."] * work.option("no_proof")
    name = _file_name(work.game().name)
    site |= _added_files(work, site)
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


def read_sources(work: Work) -> None:
    """The stages that it runs leave the user's tasks alone, so those that make checks or recordings run before it."""
    work.files.names(RECORDINGS, ".json")
    check.read_sources(work)


def _insist_on_passing(work: Work, site: Outputs, wants_proof: bool) -> None:
    stages = [each for each in STAGES_TO_PASS if wants_proof or each != PROOF_STAGE]
    result = work.build(stages, sources=False)
    verdict = verdict_on(work.folder.root, result, played=wants_proof and result.ok)
    work.notes += verdict.lines
    told = [found for outcome in result.ran for found in outcome.diagnostics]
    work.diagnostics += [each for each in result.diagnostics if each.code in _WORTH_REPEATING and each not in told]
    if verdict.problems:
        way_out = _NO_PROOF if PROOF_STAGE in verdict.problems else "share it as it is: doit share --unproved"
        hint = f"{_RECORD}; or {way_out}" if verdict.report else f"mend that, or {way_out}"
        raise GamekilnError(f"not shared: {verdict.problem}", hint)
    proof, pack = verdict.report and verdict.report["proof"], site["index.pck"]
    if work.folder.read_built("web/index.pck") != pack or (proof and proof["pack"] != digest(pack)):
        outdated = ", so the proof is of another pack" if proof else ""
        raise GamekilnError(
            f"not shared: the game changed while it was being checked{outdated}", "run doit share again"
        )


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


def _added_files(work: Work, site: Outputs) -> Outputs:
    """The targets in build/web of the user's tasks, made fresh. Any other file there may be stale, and is left."""
    root, web = work.folder.root, real(work.folder.root / "build/web")
    top = Path.cwd() if workspace_of(root) == Path.cwd() else None
    result = work.build([], top=top, sources=False, products=True, shipped=True)
    work.notes += run_lines(root, result.ran)
    if not result.ok:
        raise GamekilnError("not shared: one of your own tasks failed", "mend that, and run doit share again")
    paths = {path.relative_to(web).as_posix(): path for path in sorted(web.rglob("*")) if path.is_file()}
    others = {name: path for name, path in paths.items() if name not in site and not is_litter(path.name)}
    added = {name: path.read_bytes() for name, path in others.items() if result.targets & {path, *path.parents}}
    if left_out := [name for name in others if name not in added]:
        work.notes.append(
            f"Left out of the zip, from {shown_path(root, 'build/web')}: {', '.join(left_out[:5])}"
            f"{' and more' if left_out[5:] else ''}. To ship a file, put it in page/, or in the targets of a task "
            "(one without create_after)."
        )
    return added
