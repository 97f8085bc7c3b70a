"""The user's sound files: told apart by content, checked, and handed on in a form that Godot plays."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.audio.framing import UnplayableError, last_position, unwrapped
from gamekiln.assets.audio.pcm import encode_wav
from gamekiln.graph.diagnostics import DiagnosticError, error
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs, digest

if TYPE_CHECKING:
    from gamekiln.assets.audio.library import Form

MAX_AUDIO_BYTES = 64 * 1024 * 1024
_CONVERT = "export it again as WAV, Ogg, MP3 or FLAC, for instance with Audacity"
_OTHER_FORMATS = {
    b"MThd": "a MIDI file, which holds notes and no sound",
    b"version https://git-lfs": "a Git LFS pointer: run `git lfs pull`",
    b"ftyp": "an MP4 or M4A file",
    b"\x1a\x45\xdf\xa3": "a WebM or Matroska file",
    b"\x30\x26\xb2\x75": "a WMA file",
    b"\xff\xf1": "an AAC file",
}
_MOST_WAV_SAMPLES = 2**15
"""A compressed sound that is longer than this is compressed again, as Vorbis, to keep the pack small."""
_HIGHEST_VORBIS_RATE = 192_000
_checked: dict[str, str] = {}
"""The doubt about each file, by its digest. Under `watch`, every save of the graph checks its sounds again."""


class _Source(NamedTuple):
    parts: list[bytes]
    forms: list["Form"]
    doubt: str

    @property
    def ready_as(self) -> str | None:
        """The suffix under which the engine plays it as it is."""
        form, data = self.forms[0], self.parts[0]
        if len(self.parts) > 1 or form.channels > 2 or not form.length:
            return None
        if (form.container, form.codec) == ("MP3", "MPEG_LAYER_III"):
            return ".mp3"
        # A piece cut from a longer stream counts its samples from that stream's start. The engine would, too.
        return ".ogg" if form.codec == "VORBIS" and last_position(data) <= form.length + 4096 else None


def audio_asset(stem: str, path: str, files: Files, place: str) -> Outputs:
    """The file as the asset `stem`.wav, .ogg or .mp3. A problem is reported at `place` in the graph."""
    try:
        suffix, data = read_audio(path, files)
    except GamekilnError as problem:
        raise DiagnosticError([error("E_ASSET", place, problem.message, problem.hint)]) from None
    return {stem + suffix: data}


def check_audio(path: str, files: Files) -> GamekilnError | None:
    """Raises what `read_audio` would, and returns what to warn of. Nothing is encoded."""
    data = files.read(path, MAX_AUDIO_BYTES)
    if (key := digest(data)) not in _checked:
        with _naming(path):
            source = _opened(data)
            doubt = source.doubt
            if not source.ready_as:
                doubt = _decoded(source)[1] or doubt
        _checked[key] = doubt
    return GamekilnError(f"{path} {_checked[key]}", "export or copy it again") if _checked[key] else None


def read_audio(path: str, files: Files, wanted: str | None = None) -> tuple[str, bytes]:
    """A suffix, and the bytes. `wanted` is .wav or .ogg, for a file that has to keep its name."""
    from gamekiln.assets.audio.library import encode_vorbis

    with _naming(path):
        source = _opened(files.read(path, MAX_AUDIO_BYTES))
        if (suffix := source.ready_as) and wanted in (None, suffix):
            return suffix, source.parts[0]
        levels, _ = _decoded(source)
    form, size = source.forms[0], sum(map(len, source.parts))
    is_plain = form.container in ("WAV", "WAVEX") and form.codec.startswith(("PCM", "FLOAT", "DOUBLE"))
    stays_plain = is_plain or levels.size <= _MOST_WAV_SAMPLES
    if wanted == ".wav" or (wanted is None and stays_plain) or form.rate > _HIGHEST_VORBIS_RATE:
        return ".wav", encode_wav(levels.astype(np.float32) / 32768, form.rate)
    # Vorbis takes about 0.7 bits a sample at quality 0, and 1.8 at 0.5. It gets little more than the source had.
    quality = min(max((8 * size / levels.size - 0.7) / 2.2, 0.1), 0.5)
    return ".ogg", encode_vorbis(levels, form.rate, round(quality, 1))


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except UnplayableError as problem:
        raise GamekilnError(f"{path} {problem}", _CONVERT) from None


def _opened(data: bytes) -> _Source:
    from gamekiln.assets.audio.library import UnknownFormatError, form_of

    parts, doubt = unwrapped(data)
    try:
        return _Source(parts, [form_of(part) for part in parts], doubt)
    except UnknownFormatError:
        kinds = (name for mark, name in _OTHER_FORMATS.items() if data.startswith(mark) or data.startswith(mark, 4))
        raise UnplayableError(f"is {next(kinds, 'not a sound that can be read')}" if data else "is empty") from None


def _decoded(source: _Source) -> tuple[NDArray[np.int16], str]:
    """All the parts, at the rate of the first; and a doubt, if they hold less than they say."""
    from gamekiln.assets.audio.library import MOST_SAMPLES, decode, too_long

    rate, channels = source.forms[0].rate, 2 if any(form.channels == 2 for form in source.forms) else 1
    pieces, room, doubt = [], MOST_SAMPLES, ""
    for part, form in zip(source.parts, source.forms, strict=True):
        levels = decode(part, room)
        if form.length and len(levels) < form.length - form.rate // 10:
            doubt = f"should last {form.length / form.rate:.1f} s, but only {len(levels) / form.rate:.1f} s can be read"
        count = len(levels) * rate // form.rate
        if (room := room - count * channels) < 0:
            raise too_long()
        if form.rate != rate:
            places = np.arange(count) * (form.rate / rate)
            levels = np.column_stack([np.interp(places, np.arange(len(levels)), each) for each in levels.T])
        pieces.append(np.broadcast_to(levels.astype(np.int16, copy=False), (count, channels)))
    return np.concatenate(pieces), doubt
