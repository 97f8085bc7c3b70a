"""What stands about in a level."""

from gamekiln.assets.models.cast.props import flame, flicker
from gamekiln.assets.models.cast.rig import Rig
from gamekiln.assets.models.cast.shapes import (
    GOLD,
    IRON,
    STONE,
    WHITE,
    WOOD,
    Shape,
    ball,
    box,
    darker,
    joined,
    lathe,
    lighter,
    lump,
    plate,
    post,
    tube,
)


def _leafy(shape: Shape, color: str, low: float, high: float) -> Shape:
    middle = (low + high) / 2
    return shape.fade(darker(color, 0.35), low, middle).fade(lighter(color, 0.3), high + 0.4 * (high - low), middle)


def tree(color: str) -> Rig:
    trunk = tube([(0, -0.1, 0, 0.45), (0, 0.3, 0, 0.28), (0.06, 1.2, 0, 0.22), (0, 2.4, 0, 0.18)], WOOD, 7)
    bough = tube([(0.05, 1.3, 0, 0.13), (0.55, 1.75, 0.1, 0.1), (0.85, 2.3, 0.2, 0.08)], WOOD, 5)
    puffs = [(0, 3.15, 0, 2.5), (0.95, 2.55, 0.3, 1.6), (-0.9, 2.5, 0.35, 1.7), (-0.05, 2.55, -0.9, 1.7)]
    crown = joined(
        lump((size, size * 0.85, size), color, seed, 0.08, 8).at(*at) for seed, (*at, size) in enumerate(puffs)
    )
    return Rig((trunk + bough).flat(), _leafy(crown, color, 1.7, 4.2))


def pine(color: str) -> Rig:
    tiers = [(0.9, 1.45, 1.7), (1.9, 1.15, 1.55), (2.8, 0.85, 1.35), (3.65, 0.55, 1.15)]
    cones = (
        _leafy(lathe([(0, 0.2), (radius, 0), (radius * 0.45, tall * 0.5), (0, tall)], color, 8), color, -0.2, tall)
        .turn(y=y * 70)
        .at(y=y)
        for y, radius, tall in tiers
    )
    return Rig(post(0.3, 1.3, darker(WOOD, 0.15), 0.18, 6).flat(), joined(cones).flat())


def palm(color: str) -> Rig:
    rings = [(0.012 * step**2, step * 0.5, 0, 0.24 - 0.014 * step) for step in range(8)]
    trunk = tube(rings, [lighter(WOOD, 0.15 + 0.15 * (step % 2)) for step in range(7)], 7)
    blade = tube([(0, 0, 0, 0.03), (0, 1.3, 0.6, 0.3), (0, 1.1, 1.25, 0.36), (0, -1.2, 1.95, 0)], color, 4).scale(
        1.2, 0.3, 1
    )
    crown = _leafy(blade.ring(5) + blade.scale(0.85).turn(22).ring(5, 36), color, -1, 0.4)
    return Rig(trunk.flat(), (crown.flat() + ball(0.28, darker(WOOD)).at(0, -0.2, 0.2).ring(3)).at(0.59, 3.52))


def rock(color: str) -> Rig:
    stones = lump((1.3, 1.15, 1.15), color, 11, 0.16).at(-0.08, 0.32) + lump((0.6, 0.5, 0.55), color, 5, sides=5).at(
        0.5, 0.12, 0.32
    )
    return Rig(stones.fade(darker(color), -0.1, 0.6))


def bush(color: str) -> Rig:
    puffs = [(0, 0.36, 0, 0.95), (0.38, 0.22, 0.12, 0.62), (-0.38, 0.24, 0.05, 0.66)]
    leaves = joined(
        lump((size, size * 0.92, size), color, seed, 0.09).at(*at) for seed, (*at, size) in enumerate(puffs)
    )
    berries = joined(
        ball(0.09, "#ff5a6a", 6).on((0.92, 0.86, 0.92), yaw, 15 + yaw % 40).at(y=0.36) for yaw in range(0, 360, 55)
    )
    return Rig(_leafy(leaves, color, 0, 0.8), berries)


def _tuft(color: str) -> Shape:
    blade = tube([(0, 0, 0.04, 0.04), (0, 0.22, 0.09, 0.032), (0, 0.4, 0.2, 0)], color, 3)
    return _leafy(blade.ring(3) + blade.scale(1.2, 0.65, 1.5).ring(4, 40), color, -0.1, 0.35).flat()


def grass(color: str) -> Rig:
    return Rig(_tuft(color))


def flowers(color: str) -> Rig:
    green = "#58b04a"

    def flower(height: float, petals: str) -> Shape:
        head = ball((0.09, 0.03, 0.12), petals, 4).at(z=0.075).ring(5) + ball((0.075, 0.05, 0.075), GOLD, 6)
        return post(0.013, height, green, sides=3) + head.turn(20).at(y=height)

    bunch = [(0.46, color), (0.34, WHITE), (0.28, color)]
    return Rig(
        _tuft(green).scale(0.9, 0.55, 0.9),
        *(flower(*each).turn(10).at(z=0.13).turn(y=step * 125) for step, each in enumerate(bunch)),
    )


def crystal(color: str) -> Rig:
    shard = lathe([(0.13, 0), (0.2, 0.85), (0, 1.2)], color, 5).flat().fade(lighter(color, 0.7), 1.3, 0.3)
    small = joined(
        shard.scale(size).turn(26).at(z=0.12).turn(y=yaw) for size, yaw in ((0.65, 20), (0.5, 130), (0.58, 250))
    )
    return Rig((shard + small).glow(color, 0.45), lump((0.85, 0.3, 0.85), darker(STONE), 2).at(y=0.04))


def torch(color: str) -> Rig:
    bowl = lathe([(0, 1.05), (0.08, 1.05), (0.2, 1.22), (0.21, 1.28), (0, 1.25)], IRON, 8)
    rig = Rig((post(0.2, 0.12, IRON, 0.08, 6) + post(0.05, 1.1, WOOD, 0.06, 6) + bowl).flat())
    rig.bone("Flame", "Root", (0, 1.24, 0), flame(color, 0.48).at(y=1.24))
    rig.clip("idle", 1.4, flicker)
    return rig


def signpost(color: str) -> Rig:
    board = plate([(-0.42, -0.22), (0.32, -0.22), (0.5, 0), (0.32, 0.22), (-0.42, 0.22)], 0.07, color)
    lines = joined(
        box((width, 0.035, 0.08), darker(color, 0.6)).at(-0.03, y) for width, y in ((0.55, 0.07), (0.42, -0.06))
    )
    return Rig(box((0.11, 1.3, 0.11), WOOD, 0.02).at(y=0.65), (board + lines).turn(z=4).at(0, 0.95, 0.085))


def fence(color: str) -> Rig:
    picket = plate([(-0.09, -0.45), (0.09, -0.45), (0.09, 0.37), (0, 0.5), (-0.09, 0.37)], 0.05, color)
    rails = joined(box((2, 0.1, 0.06), darker(color, 0.15)).at(0, y, -0.05) for y in (0.27, 0.62))
    return Rig(rails, *(picket.turn(z=(step * 7) % 5 - 2).at(0.4 * step - 0.8, 0.45) for step in range(5)))


def cloud(color: str) -> Rig:
    puffs = [
        (0, 0.75, 0, 2.2),
        (1.25, 0.5, 0.15, 1.5),
        (-1.2, 0.52, -0.1, 1.6),
        (0.3, 0.45, 0.7, 1.3),
        (-0.3, 0.45, -0.65, 1.3),
    ]
    heap = joined(ball((size, size * 0.68, size), color, 10).at(*at) for *at, size in puffs)
    return Rig(heap.fade(darker(color, 0.12), 0, 0.8).glow(color, 0.5))
