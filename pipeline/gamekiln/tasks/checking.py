"""One check as a task: its inputs, and the replay and the picture that a failure leaves under build/check."""

from dataclasses import replace

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error, has_errors
from gamekiln.graph.model import Game
from gamekiln.graph.text import Document, load_document
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.checking import Checked, run_check
from gamekiln.playtest.checks import Check, is_meant_as_check, opened, patch_in, placed, read_check
from gamekiln.playtest.expectations import CODE
from gamekiln.playtest.run_server import dismiss_engines
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs, portable
from gamekiln.tasks.folder import CHECK
from gamekiln.tasks.packs import game_pack
from gamekiln.tasks.proving import NOT_A_CHECK
from gamekiln.tasks.tools import godot_for
from gamekiln.tasks.work import GameChangedError, Work
from gamekiln.tasks.workspace import shown_path

_last_pack: dict[str, bytes] = {}
"""By the digest of the project that it was made from, so that a game's checks pack it once."""


def run_one(work: Work) -> Outputs:
    document = _document(work)
    # Only `doit check` insists. To share, ci and watch it is a file that the game had before there were checks.
    if not is_meant_as_check(document) and work.option("skip_others"):
        hint = "move it to another folder; if it is meant as a check, `doit check` says what is wrong"
        work.diagnostics.append(Diagnostic("warning", "W_NO_EFFECT", "", NOT_A_CHECK, hint, document.file, 1, 1))
        return {}
    document = opened(document)
    if patch := patch_in(document):
        from gamekiln.tasks.variants import overridden

        game, pack = overridden(work, patch)
    else:
        game, pack = work.game(), _pack(work)
    check = read_check(document, game, kit_of(game).format(), work.files)
    work.diagnostics += check.warnings
    work.depend_on("library:bots")
    try:
        if not check.expectations:
            return _answers(work, check, game, pack)
        checked = run_check(check, game, pack, godot_for(work).command, work.cancelled)
        work.diagnostics += checked.diagnostics
        return _evidence(work, check, checked, game, pack) if has_errors(checked.diagnostics) else {}
    finally:
        work.stop_if_cancelled()


def _answers(work: Work, check: Check, game: Game, pack: bytes) -> Outputs:
    """Each claim that a run bears out leaves that run's replay."""
    from gamekiln.tasks.asking import ask

    answers, outputs = ask(work, check, game, pack), {}
    for answer in (each for each in answers if each.holds):
        note = answer.message
        if answer.replay:
            own_name = f"/{portable(answer.claim.name or answer.claim.path)}" * (len(answers) > 1)
            path = f"{CHECK}/{portable(work.part)}{own_name}.replay.json"
            outputs[path] = answer.replay.to_bytes()
            note += f". See {shown_path(work.folder.root, f'build/{path}')}"
        work.notes.append(note)
    # The picture goes with the last error.
    failed = sorted((each for each in answers if not each.holds), key=lambda each: each.replay is not None)
    work.diagnostics += [placed(check.document, error(CODE, x.claim.path, x.message, x.hint)) for x in failed]
    if failed:
        outputs |= _evidence(work, check, Checked([], failed[-1].replay, failed[-1].tick), game, pack)
    return outputs


def _document(work: Work) -> Document:
    if not (file := work.folder.check_files().get(work.part)):
        raise GameChangedError(f"it has no check {work.part} now")
    work.slice()
    try:
        return load_document(work.files.read(file, limits.GRAPH_BYTES), file)
    except GamekilnError as problem:
        raise DiagnosticError([Diagnostic("error", "E_FILE", "", problem.message, problem.hint, file)]) from None


def _pack(work: Work) -> bytes:
    made = work.folder.answer("made:godot")
    if (pack := _last_pack.get(made)) is None:
        pack = game_pack(work)
        for old in list(_last_pack):
            dismiss_engines(_last_pack.pop(old, b""))
        _last_pack[work.inputs["made:godot"]] = pack
    work.depend_on("made:godot", made)
    return pack


def _evidence(work: Work, check: Check, checked: Checked, game: Game, pack: bytes) -> Outputs:
    stem, outputs = f"{CHECK}/{portable(work.part)}", {}
    if checked.replay:
        outputs[f"{stem}.replay.json"] = checked.replay.to_bytes()
    if checked.replay and checked.tick is not None:
        from gamekiln.playtest.screenshot import screenshots

        try:
            godot = godot_for(work).command
            [shot] = screenshots(game, pack, godot, [(checked.replay, checked.tick)], work.cancelled)
            outputs[f"{stem}.png"] = shot.png
            work.notes += filter(None, [shot.note])
        except GamekilnError as problem:
            work.notes.append(f"There is no picture of {work.part}: {problem.message}")
    told = [f"the check says: {check.description}"] if check.description else []
    if outputs:
        told.append("see " + " and ".join(shown_path(work.folder.root, f"build/{path}") for path in reversed(outputs)))
        told[-1] += ", which needs the check's overrides to play the same" * bool(check.document.value.get("overrides"))
    last = max(at for at, found in enumerate(work.diagnostics) if found.severity == "error")
    hint = "; ".join(filter(None, [work.diagnostics[last].hint, *told]))
    work.diagnostics[last] = replace(work.diagnostics[last], hint=hint)
    return outputs
