import io
import wave
import zlib

import numpy as np
import pytest

from gamekiln.assets.audio.compose import BAR, compose
from gamekiln.assets.audio.music import MusicRequest, music_files, music_key, music_request
from gamekiln.assets.audio.pcm import resampled_loop
from gamekiln.assets.audio.perform import RATE, perform
from gamekiln.assets.audio.styles import STYLES
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.model import Game, Level
from gamekiln.graph.themes import THEMES
from gamekiln.system.files import Files
from gamekiln.tasks.session import Session
from tests.support.games import drawn_graph, write_game


def track(folder, theme, seed=0):
    return music_files(MusicRequest(theme=theme, seed=seed), Files(folder))[f"music/{theme}.wav"]


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_has_a_small_loop_with_no_clipping_and_no_click(tmp_path, theme):
    data = track(tmp_path, theme)
    with wave.open(io.BytesIO(data)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.uint8) / 128 - 1
    assert 24 < len(samples) / RATE < 36
    assert len(zlib.compress(data, 1)) < 400_000
    assert np.abs(samples).max() < 0.95
    assert samples.std() == pytest.approx(0.18, abs=0.02)
    assert abs(samples[0] - samples[-1]) <= np.percentile(np.abs(np.diff(samples)), 75)


def test_the_seed_decides_the_tune(tmp_path):
    assert track(tmp_path, "neon", 3) == track(tmp_path, "neon", 3)
    assert len({tuple(compose(STYLES["neon"], str(seed)).lead) for seed in range(20)}) == 20


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_tunes_keep_to_the_key_agree_with_their_chords_repeat_a_motif_and_end_at_home(style):
    for seed in range(20):
        score = compose(style, str(seed))
        degrees = {note: style.scale.index((note.pitch - score.key) % 12) for note in score.lead + score.bass}
        for note, degree in degrees.items():
            if note.step % BAR == 0 or note.length > 2:
                assert (degree - score.chords[note.step // BAR]) % 7 in (0, 2, 4)
        bars = [[(n.step % BAR, n.pitch) for n in score.lead if n.step // BAR == bar] for bar in range(16)]
        assert bars[0] == bars[4] == bars[12] != bars[8]
        assert degrees[score.lead[-1]] == 0
    for root in set(score.chords):
        assert (style.scale[(root + 4) % 7] - style.scale[root]) % 12 == 7, "no chord is diminished"


def test_a_game_with_many_themes_gets_tracks_half_as_long(tmp_path):
    levels = [Level(name=theme, rows=(".",), theme=theme) for theme in ("snow", "lava", "neon", "candy")]
    games = [Game(name="x", kit="action", genre="platformer", entities={}, levels=levels[:count]) for count in (3, 4)]
    long, short = (music_files(music_request(game, levels[0]), Files(tmp_path))["music/snow.wav"] for game in games)
    assert len(short) == pytest.approx(len(long) / 2, abs=44)


def test_a_note_sounds_at_its_pitch():
    score = compose(STYLES["ocean"], "0")
    note = score.lead[0]._replace(length=2, pitch=69)
    alone = perform(score._replace(lead=[note], arpeggio=[], bass=[], drums="." * BAR), STYLES["ocean"])
    assert np.abs(np.fft.rfft(alone[:RATE])).argmax() == pytest.approx(440, abs=2)


def test_levels_share_tracks_and_a_missing_file_is_reported_where_it_is_named(tmp_path):
    wanted = [("snow", "auto"), ("snow", "auto"), ("lava", "none"), ("lava", "a.ogg"), ("snow", "a.ogg")]
    levels = [
        Level(name=str(index), path=f"levels[{index}]", rows=(".",), theme=theme, music=music)
        for index, (theme, music) in enumerate(wanted)
    ]
    game = Game(name="x", kit="action", genre="platformer", entities={}, levels=levels)
    assert [music_key(game, level) for level in levels[:3]] == ["snow", "snow", None]
    assert music_request(game, levels[3]) == music_request(game, levels[4])
    with pytest.raises(DiagnosticError) as raised:
        music_files(music_request(game, levels[4]), Files(tmp_path))
    assert raised.value.diagnostics[0].path == "levels[3].music"


def test_a_game_with_eight_themes_has_a_pack_under_two_megabytes(tmp_path):
    graph = drawn_graph()
    level = graph.pop("level")
    themes = ("night", "forest", "desert", "neon", "candy", "ocean", "lava", "snow")
    write_game(tmp_path, graph | {"levels": [level | {"theme": theme} for theme in themes]})
    assert Session(tmp_path).run(["web"]).ok
    assert (tmp_path / "build/web/index.pck").stat().st_size < 2_000_000


def test_a_resampled_loop_keeps_its_notes_and_its_seam():
    def tone(count):
        return 0.9 * np.sin(2 * np.pi * 440 * np.arange(count) / count)

    assert resampled_loop(tone(16000), 10000) == pytest.approx(tone(10000), abs=0.005)
