"""Play the game or watch a replay, in the browser or in a window."""

import os
from contextlib import suppress
from pathlib import Path

from gamekiln.engine.process import run_windowed
from gamekiln.graph.suggest import did_you_mean
from gamekiln.playtest.replay import read_replay, replay_pack
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs
from gamekiln.tasks.packs import pack_file
from gamekiln.tasks.pipeline import PLAYTEST
from gamekiln.tasks.tools import godot_for
from gamekiln.tasks.work import Work
from gamekiln.web.serve import play


def run(work: Work) -> Outputs:
    pack = work.require("web/index.pck")
    if replay := work.option("replay"):
        pack = _playing_itself(work, pack, replay)
    if work.option("native"):
        with suppress(KeyboardInterrupt), pack_file(pack) as path:
            run_windowed(godot_for(work).command, path, Path(work.folder.build, "saves"))
    else:
        site = Path(work.folder.build, "web")
        play(site, work.option("port") or None, not work.option("no_open"), pack if replay else None)
    return {}


def _playing_itself(work: Work, pack: bytes, name: str) -> bytes:
    """The file may be named from here, from the game's folder, or as the reports name it."""
    places = (
        os.getcwd(),
        work.folder.root,
        f"{work.folder.build}/{PLAYTEST}",
        f"{work.folder.build}/{PLAYTEST}replays",
    )
    path = next(filter(os.path.isfile, (os.path.join(place, name) for place in places)), None)
    if path is None:
        known = [f"build/{PLAYTEST}replays/{each}" for each in work.files.names(f"build/{PLAYTEST}replays", ".json")]
        hint = did_you_mean(name, known) if known else "`doit playtest` records replays"
        raise GamekilnError(f"there is no replay {name}", hint)
    return replay_pack(pack, read_replay(work.files.read(path), name, work.game()))
