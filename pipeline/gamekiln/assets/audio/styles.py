"""What each theme's music sounds like. A pattern is one bar of sixteen steps: `.` rests and `-` holds."""

from typing import NamedTuple

MAJOR = (0, 2, 4, 5, 7, 9, 11)
MINOR = (0, 2, 3, 5, 7, 8, 10)
DORIAN = (0, 2, 3, 5, 7, 9, 10)
LYDIAN = (0, 2, 4, 6, 7, 9, 11)
MIXOLYDIAN = (0, 2, 4, 5, 7, 9, 10)
PHRYGIAN = (0, 1, 3, 5, 7, 8, 10)
HIJAZ = (0, 1, 4, 5, 7, 8, 10)


class Voice(NamedTuple):
    duty: float
    """Of a pulse wave; 0 gives a triangle."""
    fade: float
    """How fast a held note dies away, per second."""
    vibrato: float = 0
    """In semitones."""
    brightness: float = 3000
    """Overtones above this many Hz are softened."""


FLUTE = Voice(0, 1.2, 0.22)
SQUARE = Voice(0.5, 2.0, 0.18, 2400)
REED = Voice(0.25, 1.8, 0.25)
THIN = Voice(0.125, 2.2, 0.3, 3600)
BELL = Voice(0.5, 4.5, 0, 1300)
PLUCK = Voice(0.25, 11, 0, 2200)
ROUND_BASS = Voice(0, 1.5)
BUZZ_BASS = Voice(0.35, 4, 0, 700)

CALM = ("x-----x-x---x---", "x---x-x-x-------", "x-----x-----x-x-", "x---x---x-----x-", "x-x-x-----x-x---")
LIVELY = ("x-x-x---x-x-x---", "x--x--x-x---x-x-", "x---x-x-x-x-x-x-", "x-xxx-x-x---x---", "x-x---x-x-x-x---")
DRIVING = ("x--x--x-x--x--x-", "x-x-x--x--x-x-x-", "x--x--x---x-x-x-", "x-xxx-x-x--x--x-", "x---x-xxx-x-x---")
BREATHS = ("x-x-x---------..", "x-----x-------..", "x---x-x-------..", "x--x--x-------..")
"""The second bar of a motif, which comes to rest."""
CADENCES = ("x---x---x-----..", "x-x-x-----------", "x-----x-x-----..")


class Style(NamedTuple):
    tempo: int
    scale: tuple[int, ...]
    verses: tuple[str, ...]
    """Chord progressions: one scale degree a bar, where 1 is the home chord."""
    bridges: tuple[str, ...]
    rhythms: tuple[str, ...]
    lead: Voice
    bass: Voice
    bass_line: str
    """Digits count up through the chord: 0 is its root, 1 its third, 2 its fifth, 3 its octave."""
    arpeggio: str
    drums: str
    """`k` kick, `s` snare, `h` hi-hat."""
    swing: float = 0
    """How late the off-beats fall, in steps."""
    echo: float = 0.2


# fmt: off
STYLES = {
    "forest": Style(128, MAJOR, ("1564", "1645", "1345"), ("4536", "6425", "4525"), LIVELY, REED, ROUND_BASS,
                    "0--.2-..0-0.2-..", "..1-..2-..1-..3-", "k.h.s.h.k.k.s.h.", swing=0.3),
    "night": Style(112, MINOR, ("1637", "1467", "1765"), ("6745", "4167", "6347"), CALM, SQUARE, ROUND_BASS,
                   "0-----0-2-----3-", "0-2-3-2-4-2-3-2-", "k...h...s..k..h.", echo=0.35),
    "desert": Style(116, HIJAZ, ("1217", "1172", "1272"), ("4472", "4742", "7742"), DRIVING, THIN, ROUND_BASS,
                    "0--0--2-0--0--2-", "0..2..3.0..2.32.", "k..s..h.k.h.s.hh", echo=0.25),
    "neon": Style(132, MINOR, ("1637", "1767", "1647"), ("6747", "4657", "6357"), DRIVING, REED, BUZZ_BASS,
                  "0.3.0.3.0.3.0.33", "0123012301234321", "k.h.s.h.k.h.s.hh", echo=0.35),
    "candy": Style(148, MAJOR, ("1625", "1415", "1345"), ("4536", "4425", "2545"), LIVELY, SQUARE, ROUND_BASS,
                   "0-..2-..3-..2-1-", "..3...34..3...45", "k.hhs.h.k.hks.h.", swing=0.45, echo=0.12),
    "ocean": Style(112, MIXOLYDIAN, ("1741", "1574", "1247"), ("4567", "6745", "4247"), CALM, FLUTE, ROUND_BASS,
                   "0-----2-3-----2-", "0-12-34-5-43-21-", "k..h..s.k.h...s.", echo=0.4),
    "lava": Style(152, PHRYGIAN, ("1217", "1162", "1172"), ("6724", "4632", "6742"), DRIVING, THIN, BUZZ_BASS,
                  "0.000.003.000.2.", "0.2.3.2.0.2.3.43", "k.hks.h.k.kks.hh", echo=0.15),
    "snow": Style(114, LYDIAN, ("1215", "1632", "1352"), ("6352", "3625", "6532"), CALM, BELL, ROUND_BASS,
                  "0-------2---3---", "3-5-4-5-3-5-4-6-", "k.h.h.hhs.h.h.hh", swing=0.2, echo=0.42),
    "space": Style(120, DORIAN, ("1417", "1374", "1274"), ("3475", "7434", "3754"), CALM, REED, BUZZ_BASS,
                   "0--0--0-0--0--2-", "0235023502350246", "k...h.h.s...h.hk", echo=0.45),
    "dungeon": Style(110, PHRYGIAN, ("1162", "1217", "1472"), ("6724", "4627", "6742"), CALM, FLUTE, ROUND_BASS,
                     "0-----0-0-----2-", "0.2.3...2.3.4...", "k.....h.s.....h.", echo=0.45),
    "house": Style(116, MAJOR, ("1625", "1345", "1415"), ("4536", "4425", "2545"), CALM, BELL, ROUND_BASS,
                   "0--.2--.0--.2-1-", "..1-2-..1-2-3-2-", "k...h.h.s...h.h.", swing=0.4, echo=0.15),
    "flat": Style(124, MAJOR, ("1564", "1415"), ("6425", "4545"), LIVELY, SQUARE, ROUND_BASS,
                  "0-..0-..2-..0-2-", "0-1-2-1-0-1-2-3-", "k.h.s.h.k.h.s.h."),
}
# fmt: on
FILL = "k.h.s.h.s.sks.ss"
"""The drums' last bar before the bridge and before the loop starts again."""
