"""The runs of one level or region, or the proof from title to credits, or the reports on them all."""

from gamekiln.playtest.engine_run import boot, bot_driver, cores, dismiss_booted, with_bots, with_player
from gamekiln.system.files import Outputs
from gamekiln.tasks.packs import recorded_pack
from gamekiln.tasks.pipeline import PLAYED_FROM, PROOF_PART
from gamekiln.tasks.tools import godot_for, scheduler_for
from gamekiln.tasks.work import Work

_BOTS = 3


def run(work: Work) -> Outputs:
    is_level = work.part not in ("", PROOF_PART)
    if is_level and PLAYED_FROM in work.slice():
        return {}
    pack = recorded_pack(work) if work.part else b""
    try:
        if is_level and not scheduler_for(work):
            _boot_engines(work, pack)
        # Loading this takes about as long as the engines take to boot.
        from gamekiln.tasks import playtesting

        if is_level:
            return playtesting.play_level(work, pack)
        return playtesting.prove_game(work, pack) if work.part else playtesting.write_reports(work)
    except BaseException:
        dismiss_booted()
        raise


def read_sources(work: Work) -> None:
    from gamekiln.playtest.own_wins import recording_paths

    recording_paths(work.files)


def _boot_engines(work: Work, pack: bytes) -> None:
    godot, played = godot_for(work).command, work.slice()
    count = min(cores(), _BOTS * work.options["runs"]) if played["has win rates"] else 1
    boot(with_bots(pack), godot, bot_driver(played["kit"]), count)
    if "after" not in played:  # The proof is still to come, and needs an engine of its own.
        boot(with_player(pack), godot, ())
