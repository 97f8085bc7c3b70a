"""What the levels share: the sea, and the things that stand in it."""

import random
from math import cos, dist, radians, sin

from gamekiln.generators.level3d import Level

SEA = -1.1


def seaside():
    level = Level(kill_y=SEA - 1.2)
    level.material("water", "#1fa8d8", pattern="ripples", glass=0.3)
    level.material("cliff", "#a39584", pattern="strata", top="turf")
    level.material("whitewash", "#f7f0e0", pattern="blocks")
    level.material("redwash", "#d8454e", pattern="blocks")
    level.material("blue tiles", "#3f78b8", pattern="shingles")
    level.slab((0, SEA, -40), (420, 420), "water", thickness=0.1, solid=False)
    level.slab((0, -4, -40), (420, 420), "#1670b8", solid=False)
    return level


def around(degrees, radius, y=0):
    """Anticlockwise from north."""
    return -radius * sin(radians(degrees)), y, -radius * cos(radians(degrees))


def beach(frame, radius, y=-0.3):
    """Sand, with a pale shelf under the water."""
    frame.cylinder((0, -3, 0), radius + 0.9, 3 + y, "sand", top=radius, sides=14)
    frame.cylinder((0, -3.9, 0), radius + 5, 2.2, "sand", top=radius + 2.2, sides=11, solid=False)


def island(frame, radius, shore=2.5):
    beach(frame, radius + shore)
    frame.cylinder((0, -1, 0), radius, 1, "grass", sides=11)


def stack(frame, at, radius=1.4):
    """A rock to jump to. `at` is the middle of its top."""
    x, y, z = at
    return frame.cylinder((x, -4, z), radius * 1.25, 4 + y, "cliff", top=radius, sides=7, turn=x * 40 + z * 17)


def pier(frame, length, width=3):
    """Northward from the frame's origin."""
    frame.slab((0, 0.02, -length / 2), (width, length), "wood", thickness=0.25)
    for step in range(length // 3 + 1):
        for x in (-width / 2, width / 2):
            frame.cylinder((x, -3, 0.2 + step * 3 - length), 0.17, 3.55, "timber", sides=6, solid=False)
    return frame.spot("end of the pier", (0, 0.02, 0.8 - length))


def hull(frame, length, width, top, depth, material):
    """A boat's, with its bow to the north."""
    outline = [(0, -0.5), (0.4, -0.3), (0.5, 0), (0.42, 0.5), (-0.42, 0.5), (-0.5, 0), (-0.4, -0.3)]
    frame.hull(
        [(x * width * k, y, z * length * (0.5 + k / 2)) for x, z in outline for y, k in ((top, 1), (top - depth, 0.6))],
        material,
    )
    return [(x * width, z * length) for x, z in outline]


def dinghy(frame, color):
    hull(frame, 4, 1.7, SEA + 0.5, 0.9, color)
    frame.cylinder((0, SEA + 0.5, -0.4), 0.06, 3.4, "timber", sides=5, solid=False)
    sail = [(0, SEA + 1, -0.3), (0, SEA + 3.8, -0.3), (0, SEA + 1, 1.8), (0.25, SEA + 1.6, 0.3)]
    frame.hull(sail, "#fff8ec", solid=False)


def tower(frame, radius, bands):
    """The lighthouse, as far as it still goes."""
    for band in range(bands):
        wide = radius * (1 - 0.06 * band)
        frame.cylinder(
            (0, 3 * band, 0), wide, 3, ("whitewash", "redwash")[band % 2], top=wide - 0.06 * radius, sides=16
        )
        for turn in (0, 120, 240):
            frame.frame(turn=turn + band * 45).decor((0, 3 * band + 1, wide - 0.35), (0.7, 1.2, 0.5), "#2b3550")
    top = frame.frame((0, 3 * bands, 0))
    top.cylinder((0, 0, 0), wide - 0.2, 0.5, "iron", top=wide + 0.6, sides=16)
    for step in range(9):
        top.rock(around(step * 40, wide - 0.8, 0.4), (1.3, 0.7 + step % 3 * 0.6, 1.1), "whitewash", solid=False)


def coins(frame, start, end, count, arc=0.0):
    for step in range(count):
        share = step / (count - 1)
        x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        frame.place("Coin", (x, y + 0.3 + arc * 4 * share * (1 - share), z))


def plants(frame, radius, count, clear=()):
    """Grass and flowers, but not within the (x, z, radius) circles of `clear`."""
    chance = random.Random(count)
    for step in range(count):
        x, _, z = around(chance.uniform(0, 360), radius * chance.random() ** 0.5)
        if all(dist((x, z), spot[:2]) > spot[2] for spot in clear):
            frame.model("flowers" if step % 4 == 0 else "grass", (x, 0, z), turn=chance.uniform(0, 360))


def palm(frame, at, height=5):
    frame.model("palm", at, turn=at[0] * 70, height=height, solid=True)


def torch(frame, at, reach=9):
    x, y, z = at
    frame.model("torch", at, height=2)
    frame.lamp((x, y + 2.2, z), "#ffb060", range=reach, energy=2, bulb=False)
