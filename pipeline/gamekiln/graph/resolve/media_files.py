"""The game's sounds, and the music files that it names."""

from typing import Any

from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.model import Sound
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.components import read_parameters
from gamekiln.graph.resolve.context import Context, Media
from gamekiln.graph.suggest import match


def sound_keys(media: Media) -> dict[str, Parameter]:
    return {
        "file": Parameter("file", "String", doc="A WAV, Ogg, MP3 or FLAC file to play instead."),
        "preset": Parameter("preset", "String", doc="The sound to start from.", choices=tuple(media.sound_presets())),
        **media.sound_parameters(),
    }


def resolve_sound(name: str, raw: Any, context: Context) -> Sound:
    path: Path = ("sounds", name)
    presets = context.media.sound_presets()
    if isinstance(raw, str) and raw:
        preset = match(raw, presets)
        return Sound(preset=preset) if preset else Sound(file=_audio_file(raw, path, context))
    if not isinstance(raw, dict):
        hint = 'write the path of a WAV, Ogg, MP3 or FLAC file, or {"preset": "coin", "frequency": 600}'
        context.report.error("E_SCHEMA", path, f"a sound cannot be {shown(raw)}", hint)
        return Sound()
    values = read_parameters(sound_keys(context.media), raw, "a sound", path, context)
    if "file" in values:
        if len(values) > 1:
            hint = "remove the file, or the synthesizer's parameters"
            context.report.error("E_SCHEMA", path, "a sound is either a file or synthesized", hint)
        return Sound(file=_audio_file(values["file"], (*path, "file"), context))
    preset = values.pop("preset", match(name, presets))
    return Sound(preset=preset, parameters=dict(sorted(values.items())))


def resolve_music(name: str, path: Path, context: Context) -> str:
    return match(name, ["auto", "none"]) or _audio_file(name, path, context) or "none"


def _audio_file(name: str, path: Path, context: Context) -> str | None:
    file = context.existing_file(name, path)
    if file:
        with context.blaming(path):
            context.media.check_audio(file, context.files, context.warning_at(path))
    return file
