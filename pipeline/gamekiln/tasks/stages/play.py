"""Play the game or watch a replay, in the browser or in a window."""

from contextlib import suppress
from pathlib import Path

from gamekiln.engine.process import run_windowed
from gamekiln.playtest.replay import load_replay, replay_pack
from gamekiln.system.files import Outputs
from gamekiln.tasks.packs import pack_file
from gamekiln.tasks.tools import godot_for
from gamekiln.tasks.work import Work
from gamekiln.web.serve import play


def run(work: Work) -> Outputs:
    pack = work.require("web/index.pck")
    if replay := work.option("replay"):
        pack = replay_pack(pack, load_replay(replay, work.folder.root, work.game()))
    if work.option("native"):
        with suppress(KeyboardInterrupt), pack_file(pack) as path:
            run_windowed(godot_for(work).command, path, Path(work.folder.build, "saves"))
    else:
        site = Path(work.folder.build, "web")
        play(site, work.option("port") or None, not work.option("no_open"), pack if replay else None)
    return {}
