"""A level script: obstacles in a row over a void, each starting on a pad and giving the place of the next."""

import itertools
import math
import random

from gamekiln.generators.level3d import Level


def gap(f, rng):
    return 0, rng.uniform(-1, 0.5), -4 - rng.uniform(2, 3.6)


def chasm(f, rng):
    """Too wide to jump."""
    return 0, 0, -11.5


def ledges(f, rng):
    rise = rng.uniform(1, 1.6)
    f.box((0, -1, -3.5), (3, 1 + rise, 3))
    return 0, 2 * rise, -7


def stairs(f, rng):
    rise = rng.uniform(2.5, 5)
    f.stairs((0, 0, -2), (0, rise, -9), rng.uniform(1.4, 3))
    return 0, rise, -11


def steps(f, rng):
    for step in range(14):
        f.box((0, 0, -2.15 - step * 0.3), (2, 0.22 * (step + 1), 0.3))
    return 0, 3.08, -8.2


def slope(f, rng):
    rise = rng.uniform(3, 5.8)
    f.ramp((0, 0, -2), (0, rise, -8), 2)
    return 0, rise, -10


def drop(f, rng):
    return rng.uniform(-1, 1), -rng.uniform(3, 7), -rng.uniform(4.5, 7)


def pillars(f, rng):
    y = 0
    for at in range(3):
        y += rng.uniform(-0.5, 0.8)
        f.cylinder(((-1) ** at * rng.uniform(0.3, 1.2), y - 3, -4.5 - 3.2 * at), rng.uniform(0.5, 0.9), 3)
    return 0, y, -15


def beam(f, rng):
    f.ramp((0, 0, -1.9), (3, 0, -8), 0.4, thickness=0.2)
    f.ramp((3, 0, -7.8), (0, 0, -13), 0.4, thickness=0.2)
    return 0, 0, -14.5


def spring(f, rng):
    f.slab((0, 0, -4), (4, 4))
    f.place("Spring", (0, 0, -4))
    return 0, rng.uniform(3, 4.5), -8.5


def ferry(f, rng):
    f.place("Platform", (0, -0.4, -3.8), MovingPlatform={"path": [[0, 0, -9]], "speed": rng.uniform(2, 4)})
    return 0, 0, -16.6


def ferries(f, rng):
    f.place("Platform", (-3, -0.4, -5), MovingPlatform={"path": [[6, 0, 0]], "speed": rng.uniform(2, 3)})
    f.place("Platform", (3, -0.4, -9.5), MovingPlatform={"path": [[-6, 0, 0]], "speed": rng.uniform(1.5, 2.5)})
    return 0, 0, -14.5


def lift(f, rng):
    rise = rng.uniform(4, 8)
    f.place("Platform", (0, -0.4, -3.6), MovingPlatform={"path": [[0, rise, 0]]})
    return 0, rise, -7.2


def spikes(f, rng):
    f.slab((0, 0, -6), (3, 8))
    for x in (-1, 0, 1):
        f.place("Spikes", (x, 0, -6))
    return 0, 0, -12


def squeeze(f, rng):
    f.slab((0, 0, -6), (6, 8))
    f.wall((-7, 0, -6), (7, 0, -6), 4, thickness=2).opening(along=rng.uniform(-1, 1), width=0.9)
    return 0, 0, -12


def locked(f, rng):
    f.slab((0, 0, -6), (6, 8))
    f.wall((-7, 0, -7), (7, 0, -7), 4).door(key="key", sliding=rng.random() < 0.5)
    f.place("Key", f.slab((6.5, 0.8, -3), (2, 2)))
    return 0, 0, -12


def button(f, rng):
    f.slab((0, 0, -6), (6, 8))
    f.wall((-7, 0, -7), (7, 0, -7), 4).door("barred", locked=True)
    f.place("Button", f.box((-2, 0, -3.5), (1.5, 1.3, 1.5)))
    return 0, 0, -12


def riddle(f, rng):
    f.slab((0, 0, -6), (6, 8))
    f.wall((-7, 0, -7), (7, 0, -7), 4).door("guarded", locked=True)
    f.place("Guard", (2, 0, -4))
    return 0, 0, -12


def storeys(f, rng):
    """In at the bottom, up the stairs inside, and out of the floor above."""
    hall = f.room(f"hall{rng.random()}", (0, 0, -7), (9, 7, 9.6))
    hall.south.door()
    hall.north.opening(sill=3.4)
    f.slab((-1.1, 3.4, -7), (6.8, 9.6), thickness=0.3)
    f.slab((3.4, 3.4, -3.1), (2.2, 1.8), thickness=0.3)
    f.stairs((3.4, 0, -9.8), (3.4, 3.4, -4), 2, rails=False)
    return 0, 3.4, -14.2


def portal(f, rng):
    f.place("Portal", (1, 0, -1))
    f.place("Marker", (0, 0, -29), name="beyond")
    return 0, 0, -30


def hills(f, rng):
    """Thin triangles, as in a level from Blender. The way on is a jump from the top."""
    for x, z in itertools.product(range(-4, 4, 2), range(-14, -2, 2)):
        for corners in (((x, z), (x + 2, z), (x, z + 2)), ((x + 2, z + 2), (x + 2, z), (x, z + 2))):
            heights = [(1 - math.cos((b + 2) * math.pi / 6)) * (1 + math.sin(a) / 4) for a, b in corners]
            f.hull([(a, y - under, b) for (a, b), y in zip(corners, heights, strict=True) for under in (0, 0.03)])
    return 0, 3, -14.3


def coins(f, rng):
    f.slab((0, 0, -5), (6, 6))
    f.place("Gem", (2, 2.7, -4))
    f.place("Gem", (0, 1.8, -9.4))
    f.place("Gem", f.box((-2, 0, -5), (1, 1.5, 1)))
    return 0, 0, -12.8


def pit(f, rng):
    """The gem at the top is left behind by one who drops first."""
    f.slab((0, 0, -8), (2, 12))
    f.place("Gem", (0, 0, -13))
    f.place("Gem", (4, -3, -3))
    f.slab((4, -3, -9), (3, 16))
    return 4, -3, -19


def slimes(f, rng):
    f.slab((0, 0, -8), (2.4, 12))
    for z in (-6, -11):
        f.place("Slime", (0, 0, z), PatrolAI={"path": [[0, 0, 2.5]]})
    return 0, 0, -16


def saws(f, rng):
    f.slab((0, 0, -8), (4, 12))
    for z in (-5, -8, -11):
        f.place("Saw", (-2, 0, z), PatrolAI={"path": [[4, 0, 0]], "speed_scale": rng.uniform(0.5, 1)})
    return 0, 0, -16


def arena(f, rng):
    f.slab((0, 0, -9), (14, 14))
    f.box((rng.uniform(-3, 3), 0, -9), (2, 2.5, 2), turn=30)
    f.place("Skeleton", (-4, 0, -12))
    f.place("Skeleton", (4, 0, -13))
    f.place("Turret", (5, 0, -6))
    return 0, 0, -18


def golem(f, rng):
    f.slab((0, 0, -11), (18, 18))
    f.place("Golem", (0, 0, -13), turn=180)
    return 0, 0, -22


def generate(obstacles, seed=0):
    rng, level = random.Random(seed), Level()
    frame = level.frame(turn=rng.choice((0, rng.uniform(0, 360))))
    frame.spawn((0, 0, 1))
    for name in obstacles:
        frame.slab((0, 0, 0), (4, 4), "grass", thickness=1)
        frame.place("Lantern", (-1, 0, 0))
        frame = frame.frame(globals()[name](frame, rng))
    frame.slab((0, 0, 0), (4, 4), "grass", thickness=1)
    frame.place("Flag", (0, 0, -1))
    return level
