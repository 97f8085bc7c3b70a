"""One sound or one piece of music."""

from typing import Any

from gamekiln.assets.audio.music import MusicRequest, music_files
from gamekiln.assets.audio.sfx import sound_files
from gamekiln.graph.model import Sound
from gamekiln.system.files import Outputs
from gamekiln.tasks.work import Work, as_assets


def run(work: Work) -> Outputs:
    return as_assets(make(work, work.part, work.slice())) if work.part else {}


def make(work: Work, part: str, given: dict[str, Any]) -> Outputs:
    """The assets that a slice asks for."""
    if "music" in given:
        return music_files(MusicRequest.model_validate(given["music"]), work.files)
    return sound_files(part, Sound.model_validate(given[f"sounds.{part}"]), work.files)
