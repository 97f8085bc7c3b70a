"""One sound or one piece of music."""

from gamekiln.assets.audio.music import MusicRequest, music_files
from gamekiln.assets.audio.sfx import sound_files
from gamekiln.graph.model import Sound
from gamekiln.system.files import Outputs
from gamekiln.tasks.work import Work, as_assets


def run(work: Work) -> Outputs:
    if not work.part:
        return {}
    given = work.slice()
    if "music" in given:
        return as_assets(music_files(MusicRequest.model_validate(given["music"]), work.files))
    return as_assets(sound_files(work.part, Sound.model_validate(given[f"sounds.{work.part}"]), work.files))
