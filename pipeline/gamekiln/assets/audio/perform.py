"""Plays a score on pulse, triangle and noise voices. Whatever rings past the end goes on at the start, so it loops."""

from functools import cache

import numpy as np

from gamekiln.assets.audio.compose import BEAT, Note, Score
from gamekiln.assets.audio.pcm import Samples, white_noise
from gamekiln.assets.audio.styles import PLUCK, Style, Voice

RATE = 16000
PEAK = 0.95
LOUDNESS = 0.2
TABLE_SIZE = 2048
ATTACK, RELEASE = 0.004, 0.03
ECHO_STEPS = 3


def perform(score: Score, style: Style) -> Samples:
    step_samples = round(RATE * 60 / style.tempo / BEAT)
    length = len(score.drums) * step_samples
    track = np.zeros(length + 2 * RATE, np.float32)

    def start_of(step: int) -> int:
        return round((step + style.swing * (0, 0.5, 1, 0.5)[step % BEAT]) * step_samples)

    def play(notes: list[Note], voice: Voice, level: float) -> None:
        sounds: dict[tuple[int, int], Samples] = {}
        for note in notes:
            start = start_of(note.step)
            held = start_of(note.step + note.length) - start
            if (note.pitch, held) not in sounds:
                sounds[note.pitch, held] = _note(voice, note.pitch, held) * np.float32(level)
            track[start : start + held] += sounds[note.pitch, held]

    play(score.lead, style.lead, 0.2)
    play(score.arpeggio, PLUCK, 0.1)
    delay = ECHO_STEPS * step_samples
    track[delay:] += track[:-delay] * np.float32(style.echo)
    play(score.bass, style.bass, 0.19)
    drums = _drum_kit()
    for step, drum in enumerate(score.drums):
        if drum in drums:
            track[start_of(step) : start_of(step) + len(drums[drum])] += drums[drum]
    track[: len(track) - length] += track[length:]
    # Rounding off the few moments when every voice peaks at once makes all tracks equally loud, and none can clip.
    loop: Samples = PEAK * np.tanh(track[:length] * (LOUDNESS / track[:length].std()))
    return loop


def _note(voice: Voice, pitch: int, count: int) -> Samples:
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    time = np.arange(count, dtype=np.float32) / RATE
    cycles = hertz * time
    if voice.vibrato:
        # Like a singer's, it sets in only once the note is held.
        depth = np.clip(time * 4 - 0.6, 0, 1) * (hertz * voice.vibrato * 0.0578 / 35)
        cycles += depth * np.sin(35 * time)
    wave = _wave_table(voice, hertz)[(cycles * TABLE_SIZE).astype(np.int32) & (TABLE_SIZE - 1)]
    edges = np.minimum(np.minimum(time / ATTACK, (time[-1] - time) / RELEASE), 1)
    note: Samples = wave * edges * np.exp(-voice.fade * time)
    return note


def _wave_table(voice: Voice, hertz: float) -> Samples:
    """One cycle, with only the overtones that RATE can hold: higher ones would fold back out of tune."""
    overtones = np.arange(1, int(RATE * 0.47 / hertz) + 1)
    heights = np.sin(np.pi * overtones * voice.duty) / overtones if voice.duty else overtones % 2 / overtones**2
    heights /= np.hypot(1, overtones * hertz / voice.brightness)
    table = np.fft.irfft(np.concatenate([[0], heights]), TABLE_SIZE)
    return np.asarray(table / table.std(), np.float32)


@cache
def _drum_kit() -> dict[str, Samples]:
    time = np.arange(int(0.16 * RATE)) / RATE
    noise = white_noise(len(time) + 1)
    edges = np.minimum(time / 0.002, 1) * (1 - time / time[-1])
    kick = np.sin(2 * np.pi * (48 * time + 3.2 * (1 - np.exp(-38 * time)))) * np.exp(-12 * time) * 0.5
    snare = (noise[1:] * 0.36 + np.sin(2 * np.pi * 185 * time) * 0.2) * np.exp(-20 * time)
    hat = np.diff(noise) * np.exp(-80 * time) * 0.09
    return {name: (drum * edges).astype(np.float32) for name, drum in {"k": kick, "s": snare, "h": hat}.items()}
