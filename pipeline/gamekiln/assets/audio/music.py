"""The music of a level: a chiptune composed for its theme and the game's seed, or the user's own file."""

from typing import Literal

from gamekiln.graph.model import Game, Level, Resolved
from gamekiln.graph.themes import Theme
from gamekiln.system.files import Files, Outputs, digest

MAX_LONG_TRACKS = 3
"""A game with more themes gets tunes half as long, which keeps its pack under 2 MB."""
LOWER_RATES = {7: 11025, 8: 10000, 9: 8000}
"""With this many themes or more, the tunes also give up their highest overtones."""


class MusicRequest(Resolved):
    """All that a track depends on. Levels that make the same request share one track."""

    theme: Theme = "flat"
    seed: int = 0
    bars: Literal[8, 16] = 16
    rate: int | None = None
    file: str | None = None
    place: str = ""
    """Where the graph first names `file`."""

    @property
    def key(self) -> str:
        return self.theme if self.file is None else f"file-{digest(self.file.encode())[:8]}"


def music_request(game: Game, level: Level) -> MusicRequest | None:
    if level.music == "none":
        return None
    if level.music == "auto":
        themes = {other.theme for other in game.levels if other.music == "auto"}
        bars: Literal[8, 16] = 8 if len(themes) > MAX_LONG_TRACKS else 16
        rate = LOWER_RATES.get(min(len(themes), max(LOWER_RATES)))
        return MusicRequest(theme=level.theme, seed=game.settings.seed, bars=bars, rate=rate)
    first = next((other for other in game.levels if other.music == level.music), level)
    return MusicRequest(file=level.music, place=f"{first.path}.music")


def music_key(game: Game, level: Level) -> str | None:
    request = music_request(game, level)
    return request.key if request else None


def music_files(request: MusicRequest, files: Files) -> Outputs:
    # Imported here so that asking for a key costs no numpy.
    from gamekiln.assets.audio.compose import compose
    from gamekiln.assets.audio.pcm import encode_wav, resampled_loop
    from gamekiln.assets.audio.perform import RATE, perform
    from gamekiln.assets.audio.styles import STYLES
    from gamekiln.assets.audio.user_files import audio_asset

    if request.file is not None:
        return audio_asset(f"music/{request.key}", request.file, files, request.place)
    style = STYLES.get(request.theme, STYLES["flat"])
    samples = perform(compose(style, f"{request.theme} {request.seed}", request.bars), style)
    if request.rate:
        samples = resampled_loop(samples, len(samples) * request.rate // RATE)
    # Eight bits suit the style, and buy a loop twice as long for the same download.
    return {f"music/{request.key}.wav": encode_wav(samples, request.rate or RATE, bits=8)}
