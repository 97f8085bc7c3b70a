import io
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekiln.assets.audio.parameters import PRESETS, RANGES, WAVES
from gamekiln.assets.audio.sfx import RATE, sound_files, synthesize
from gamekiln.graph.model import Sound
from gamekiln.system.files import Files


def pitch(samples):
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 1 << 16))
    return spectrum.argmax() * RATE / (1 << 16)


def during(samples, start, end):
    return samples[int(start * RATE) : int(end * RATE)]


def test_the_nine_sounds_differ_are_audible_and_start_and_end_in_silence(tmp_path):
    assert set(PRESETS) == {"jump", "land", "hurt", "shoot", "coin", "explosion", "powerup", "dash", "blip"}
    made = [sound_files(name, Sound(preset=name), Files(tmp_path))[f"sounds/{name}.wav"] for name in PRESETS]
    assert len(set(made)) == 9
    for data in made:
        with wave.open(io.BytesIO(data)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768
        assert 0.2 < np.abs(samples).max() < 0.9
        assert np.abs(samples[[0, -1]]).max() < 0.001
        assert abs(samples.mean()) < 0.01


@pytest.mark.parametrize("shape", ["square", "saw", "triangle", "sine"])
def test_a_tone_has_the_pitch_length_and_volume_asked_for(shape):
    sound = synthesize({"wave": shape, "frequency": 330, "attack": 0.1, "sustain": 0.2, "decay": 0.2, "volume": 0.4})
    assert pitch(sound) == pytest.approx(330, abs=1)
    assert len(sound) == RATE // 2
    assert np.abs(sound).max() == pytest.approx(0.4)


def test_a_slide_is_in_octaves_a_second_and_an_arpeggio_in_semitones():
    slid = synthesize({"wave": "sine", "frequency": 200, "slide": 1, "sustain": 1.2})
    assert pitch(during(slid, 0.98, 1.02)) == pytest.approx(400, rel=0.01)
    stepped = synthesize({"frequency": 200, "arpeggio": 12, "arpeggio_time": 0.2, "arpeggio_steps": 2, "sustain": 1})
    heard = [pitch(during(stepped, start, start + 0.15)) for start in (0.02, 0.22, 0.42, 0.8)]
    assert heard == pytest.approx([200, 400, 800, 800], rel=0.01)


def test_a_graph_changes_only_the_parameters_that_it_names(tmp_path):
    files = Files(tmp_path)
    lower = sound_files("x", Sound(preset="coin", parameters={"frequency": 500}), files)
    assert lower == sound_files("x", Sound(parameters=PRESETS["coin"] | {"frequency": 500}), files)
    assert lower != sound_files("x", Sound(preset="coin"), files)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.fixed_dictionaries(
        {name: st.sampled_from([limits.low, limits.default, limits.high]) for name, limits in RANGES.items()}
        | {"wave": st.sampled_from(WAVES)}
    )
)
def test_extreme_parameters_give_a_finite_sound_that_never_clips(parameters):
    assert np.abs(synthesize(parameters)).max() <= parameters["volume"] + 1e-9


def test_validation_can_read_the_parameters_without_numpy():
    code = "import sys, gamekiln.assets.audio.parameters; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_manual_lists_every_parameter_as_it_is():
    manual = (Path(__file__).parents[2] / "docs/sound.md").read_text(encoding="utf-8")
    for name, limits in RANGES.items():
        assert f"| `{name}` | {limits.default:g} | {limits.low:g} to {limits.high:g} | {limits.help} |" in manual
