"""Writes a tune of sixteen bars: a phrase, its answer, a bridge, and the answer again."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

from gamekiln.assets.audio.styles import BREATHS, CADENCES, FILL, Style

BAR = 16
BEAT = 4
LOWEST, HIGHEST = 0, 10
"""The melody's range, in scale degrees above the key note."""
MOVES = (-2, -1, -1, -1, 0, 1, 1, 1, 2, 3)
"""Mostly steps, as a tune that can be hummed has."""


class Note(NamedTuple):
    step: int
    length: int
    pitch: int
    """As MIDI counts: 69 is the A of 440 Hz."""


class Score(NamedTuple):
    key: int
    chords: list[int]
    """The root of each bar, in scale degrees above the key note."""
    lead: list[Note]
    arpeggio: list[Note]
    bass: list[Note]
    drums: str


class Figure(NamedTuple):
    """One bar of melody apart from any chord: its rhythm, and the move to each note from the one before."""

    rhythm: str
    moves: tuple[int, ...]


def compose(style: Style, seed: str, bars: int = 16) -> Score:
    """With 8 bars, the tune is the phrase and its answer alone."""
    dice = random.Random(seed)
    key = dice.randrange(60, 66)
    verse, bridge = ([int(degree) - 1 for degree in dice.choice(part)] for part in (style.verses, style.bridges))
    motif, contrast = (_figure(rhythm, dice) for rhythm in dice.sample(style.rhythms, 2))
    breath, sigh, cadence = (_figure(dice.choice(table), dice) for table in (BREATHS, BREATHS, CADENCES))
    turn = _figure(dice.choice(style.rhythms), dice)
    start = dice.choice((2, 4, 4))
    answer = [verse[0], verse[1], verse[3], 0]
    phrases = (
        (verse, (motif, breath, motif, cadence), start, False),
        (answer, (motif, breath, turn, cadence), start, True),
        (bridge, (contrast, sigh, contrast, turn), start + 3, False),
        (answer, (motif, breath, turn, cadence), start, True),
    )

    def pitch(degree: int) -> int:
        return key + 12 * (degree // 7) + style.scale[degree % 7]

    chords: list[int] = []
    lead: list[Note] = []
    for roots, figures, opening, goes_home in phrases[: bars // 4]:
        melody = _phrase(roots, figures, opening, goes_home)
        lead += [Note(len(chords) * BAR + step, length, pitch(degree)) for step, length, degree in melody]
        chords += roots

    def accompany(pattern: str, octave: int) -> list[Note]:
        return [
            Note(bar * BAR + step, length, pitch(_chord_tone(root, int(tone))) + 12 * octave)
            for bar, root in enumerate(chords)
            for step, length, tone in _hits(pattern)
        ]

    drums = (style.drums * 7 + FILL) * (bars // 8)
    return Score(key, chords, lead, accompany(style.arpeggio, -1), accompany(style.bass_line, -2), drums)


def _figure(rhythm: str, dice: random.Random) -> Figure:
    moves = [dice.choice((-1, 0, 1))]
    while len(moves) < rhythm.count("x"):
        # A leap is followed by a step back, and no note comes three times.
        leapt = abs(moves[-1]) > 1
        moves.append((-1 if moves[-1] > 0 else 1) if leapt else dice.choice([m for m in MOVES if m or moves[-1]]))
    return Figure(rhythm, tuple(moves))


def _phrase(roots: list[int], figures: tuple[Figure, ...], degree: int, goes_home: bool) -> list[tuple[int, int, int]]:
    """(step, length, degree) of each note. Notes that stand out belong to the chord; the others pass between them."""
    notes = []
    for bar, (root, figure) in enumerate(zip(roots, figures, strict=True)):
        for (step, length, _), move in zip(_hits(figure.rhythm), figure.moves, strict=True):
            if not LOWEST <= degree + move <= HIGHEST:
                move = -move
            if step % (2 * BEAT) == 0 or length > 2:
                tones = [tone for tone in range(LOWEST, HIGHEST + 1) if (tone - root) % 7 in (0, 2, 4)]
                degree = _nearest([tone for tone in tones if tone != degree or not move], degree + move)
            else:
                degree += move
            notes.append((bar * BAR + step, length, degree))
    if goes_home:
        notes[-1] = (*notes[-1][:2], _nearest([0, 7], notes[-2][2]))
    return notes


def _nearest(degrees: list[int], wanted: int) -> int:
    return min(degrees, key=lambda degree: abs(degree - wanted))


def _chord_tone(root: int, number: int) -> int:
    """Roots high in the scale drop an octave, so that the accompaniment stays in one register."""
    return root - 7 * (root > 4) + 7 * (number // 3) + 2 * (number % 3)


def _hits(pattern: str) -> Iterator[tuple[int, int, str]]:
    for hit in re.finditer(r"[^.-]-*", pattern):
        yield hit.start(), len(hit[0]), hit[0][0]
