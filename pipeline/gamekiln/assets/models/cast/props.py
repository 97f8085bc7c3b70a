"""What a player picks up, reaches, rides, opens or should keep away from."""

import math

from gamekiln.assets.models.cast.rig import Pose, Rig, keys, move, pulse, squash, wave
from gamekiln.assets.models.cast.shapes import (
    GOLD,
    IRON,
    STEEL,
    STONE,
    WHITE,
    WOOD,
    Shape,
    ball,
    box,
    darker,
    hoop,
    joined,
    lathe,
    lighter,
    lump,
    plate,
    pointed,
    post,
    tube,
)


def _pickup(shape: Shape, middle: float, seconds: float = 2.0) -> Rig:
    rig = Rig()
    rig.bone("Body", "Root", (0, middle, 0), shape.at(y=middle))
    rig.clip("idle", seconds, lambda t: {"Body": move(0, 360 * t, by=(0, 0.05 + 0.05 * wave(t), 0))})
    return rig


def coin(color: str) -> Rig:
    edge = [
        (0, -0.03),
        (0.22, -0.03),
        (0.24, -0.055),
        (0.3, -0.04),
        (0.3, 0.04),
        (0.24, 0.055),
        (0.22, 0.03),
        (0, 0.03),
    ]
    face = darker(color, 0.14)
    disc = lathe(edge, [face, face, color, color, color, face, face], 14).turn(90).flat()
    return _pickup((disc + plate(pointed(5, 0.17, 0.08), 0.07, lighter(color), 0.03)).glow(color, 0.25), 0.38, 1.6)


def gem(color: str) -> Rig:
    cut = lathe(
        [(0, -0.3), (0.32, 0.08), (0.19, 0.25), (0, 0.25)], [color, lighter(color, 0.3), lighter(color, 0.7)], 7
    )
    return _pickup(cut.flat().glow(color, 0.25), 0.42, 2.4)


def key(color: str) -> Rig:
    teeth = box((0.17, 0.075, 0.07), color, 0.012).at(0.1, -0.34) + box((0.13, 0.07, 0.07), color, 0.012).at(
        0.08, -0.21
    )
    shaft = post(0.045, 0.5, color, sides=8).at(y=-0.4) + hoop(0.05, 0.05, color, 8).at(y=0.02)
    return _pickup((hoop(0.15, 0.1, color).turn(90).at(y=0.22) + shaft + teeth).turn(z=-15).glow(color, 0.25), 0.46)


def heart(color: str) -> Rig:
    half = [(0, -0.3), (0.2, -0.12), (0.32, 0.05), (0.32, 0.19), (0.23, 0.28), (0.1, 0.27)]
    outline = [*half, (0, 0.17), *((-x, y) for x, y in reversed(half[1:]))]
    return _pickup(plate(outline, 0.07, color, 0.08, 0.62).fade(lighter(color, 0.3), 0.35, 0).glow(color, 0.25), 0.4)


def star(color: str) -> Rig:
    return _pickup(plate(pointed(5, 0.48, 0.23), 0.02, color, 0.14).glow(color, 0.35), 0.47, 2.6)


def potion(color: str) -> Rig:
    glass = "#d9f1ff"
    liquid = lathe([(0, -0.3), (0.15, -0.29), (0.25, -0.16), (0.25, -0.02)], color).glow(color, 0.35)
    neck = lathe([(0.25, -0.02), (0.19, 0.09), (0.08, 0.15), (0.08, 0.25), (0.115, 0.27), (0.08, 0.3)], glass).gloss()
    return _pickup((liquid + neck + post(0.065, 0.1, WOOD, 0.08).at(y=0.28)).turn(z=12), 0.38)


def _plinth(radius: float) -> Shape:
    steps = [(0, 0), (radius, 0), (radius, 0.1), (radius * 0.7, 0.13), (radius * 0.62, 0.26), (0, 0.26)]
    return lathe(steps, STONE, 8).flat()


def flag(color: str) -> Rig:
    rig = Rig(_plinth(0.55), post(0.05, 2.65, WHITE, 0.04, 8).at(y=0.2), ball(0.2, GOLD).at(y=2.9).gloss())
    halves = (0.42, 0.35, 0.26, 0.14, 0.01)
    for step in range(4):
        near, far, x = halves[step], halves[step + 1], 0.04 + 0.32 * step
        cloth = plate([(-0.17, -near), (0.17, -far), (0.17, far), (-0.17, near)], 0.025, WHITE if step == 2 else color)
        cloth += plate(pointed(5, 0.15, 0.07), 0.04, WHITE) if step == 0 else Shape()
        rig.bone(f"Cloth{step}", f"Cloth{step - 1}" if step else "Root", (x, 2.33, 0), cloth.at(x + 0.16, 2.33))
    rig.clip(
        "idle", 1.2, lambda t: {f"Cloth{step}": move(0, (10 + 6 * step) * wave(t, 1, step / 5)) for step in range(4)}
    )
    return rig


def portal(color: str) -> Rig:
    stones = joined(
        box((0.5, 0.34, 0.5), darker(STONE, 0.15 * (step % 2)), 0.05).at(y=1.1).turn(z=step * 30) for step in range(12)
    )
    runes = joined(box((0.11, 0.11, 0.54), color).turn(z=45).at(y=1.1).turn(z=step * 60) for step in range(6))
    rig = Rig((stones + runes.glow(color, 1)).at(y=1.38), box((1.9, 0.2, 1.0), STONE, 0.035).at(y=0.1))
    curl = [
        (0.13 * step * math.cos(step * 0.55), 0.13 * step * math.sin(step * 0.55), 0, 0.02 + 0.009 * step)
        for step in range(8)
    ]
    arms = joined(tube(curl, WHITE, 4).turn(z=120 * step) for step in range(3)).glow(lighter(color, 0.6), 1)
    rig.bone("Swirl", "Root", (0, 1.38, 0), (ball((2, 2, 0.04), color).glow(color, 0.8) + arms).at(y=1.38))
    rig.clip("idle", 3, lambda t: {"Swirl": move(0, 0, 360 * t)})
    return rig


def flame(color: str, size: float) -> Shape:
    tongue = lathe([(0, 0), (0.26, 0.1), (0.32, 0.3), (0.17, 0.62), (0, 1)], color, 6).flat()
    outer = (tongue + tongue.scale(0.6).turn(24).at(z=0.12).ring(3)).glow(color, 0.9)
    return (outer + tongue.scale(0.5).turn(14).at(0, 0.02, 0.2).ring(3, 60).glow(lighter(GOLD, 0.3), 1)).scale(size)


def flicker(t: float) -> Pose:
    return {
        "Flame": move(4 * wave(t, 2), 360 * t, 4 * wave(t, 3), size=squash(1 + 0.12 * wave(t, 4) + 0.06 * wave(t, 7)))
    }


def lantern(color: str) -> Rig:
    """As a checkpoint it is dim until it is reached."""
    cage = box((0.04, 0.44, 0.04), IRON).at(0.19, 1.5, 0.19).ring(4) + post(0.2, 0.1, IRON, 0.32, 4).at(y=1.2)
    roof = lathe([(0, 1.7), (0.42, 1.7), (0.16, 1.86), (0.04, 1.93), (0, 1.93)], "#3e7f8c", 4).flat() + ball(
        0.1, GOLD
    ).at(y=1.96)
    rig = Rig(
        _plinth(0.42),
        post(0.075, 1.0, IRON, 0.05, 8).at(y=0.22),
        hoop(0.07, 0.05, GOLD, 8).at(y=1.1),
        cage.flat(),
        roof,
    )
    rig.bone("Flame", "Root", (0, 1.3, 0), ball((0.34, 0.42, 0.34), color, 8).at(y=1.5).glow(color, 1))
    rig.bone(
        "Sparks",
        "Root",
        (0, 1.5, 0),
        plate(pointed(4, 0.1, 0.035), 0.01, color, 0.02).at(0, 1.5, 0.55).ring(4).glow(color, 1),
    )
    rig.clip("idle", 2, lambda t: {"Flame": move(size=0.4 + 0.04 * wave(t, 2)), "Sparks": move(size=0.02)})
    rig.clip("active", 2, lambda t: {"Flame": move(size=1 + 0.06 * wave(t, 3)), "Sparks": move(8 * wave(t), 360 * t)})
    return rig


def spikes(color: str) -> Rig:
    spike = lathe([(0.13, 0.08), (0.05, 0.34), (0, 0.5)], [color, "#ff5a5a"], 6).flat().gloss()
    return Rig(
        box((1, 0.1, 1), IRON, 0.018).at(y=0.05),
        *(spike.at(x, 0, z) for x in (-0.31, 0, 0.31) for z in (-0.31, 0, 0.31)),
    )


def saw(color: str) -> Rig:
    rig = Rig(post(0.25, 0.25, IRON, 0.14, 8))
    hub = lathe([(0, -0.06), (0.3, -0.06), (0.3, 0.06), (0.12, 0.1), (0.1, 0.2), (0, 0.2)], [color] * 3 + [IRON] * 2)
    blade = (
        plate(pointed(10, 0.72, 0.52, 0.7), 0.01, STEEL, 0.03, 0.65).turn(-90)
        + hub
        + ball(0.07, WHITE).at(0, 0.08, 0.21).ring(3)
    )
    rig.bone("Blade", "Root", (0, 0.3, 0), blade.at(y=0.3).gloss())
    rig.clip("idle", 0.6, lambda t: {"Blade": move(0, 360 * t)})
    return rig


def fire(color: str) -> Rig:
    stones = joined(
        lump((0.26, 0.2, 0.22), STONE, step, sides=5).at(0, 0.07, 0.42).turn(y=step * 40) for step in range(9)
    )
    rig = Rig(stones, tube([(0, 0.05, 0.34, 0.06), (0, 0.22, 0, 0.05)], darker(WOOD), 6).ring(5))
    rig.bone("Flame", "Root", (0, 0.12, 0), flame(color, 0.85).at(y=0.12))
    rig.clip("idle", 1.6, flicker)
    return rig


def spring(color: str) -> Rig:
    rig = Rig(post(0.52, 0.09, IRON, 0.46, 12))
    turns = [
        (0.27 * math.sin(step * math.tau / 8), 0.08 + step * 0.0125, 0.27 * math.cos(step * math.tau / 8), 0.035)
        for step in range(23)
    ]
    rig.bone("Coil", "Root", (0, 0.08, 0), tube(turns, STEEL, 5).gloss())
    pad = lathe(
        [(0, 0.35), (0.5, 0.35), (0.56, 0.41), (0.5, 0.48), (0.36, 0.49), (0.22, 0.5), (0, 0.5)],
        [color, color, color, color, WHITE, color],
        14,
    )
    rig.bone("Pad", "Root", (0, 0.36, 0), pad)

    def stretched(by: float) -> Pose:
        return {"Coil": move(size=(1, 1 + by / 0.28, 1)), "Pad": move(by=(0, by, 0))}

    rig.clip("idle", 1, lambda t: stretched(0.015 * wave(t)))
    rig.clip("active", 0.5, lambda t: stretched(0.45 * (1 - t) ** 2 * (wave(t, 2.5) + 0.6 * pulse(t, 0.1))))
    return rig


def platform(color: str) -> Rig:
    planks = joined(
        box((0.47, 0.16, 2.8), darker(color, 0.09 * (step % 2)), 0.02).at(step * 0.47 - 1.175, 0.31)
        for step in range(6)
    )
    frame = box((2.8, 0.3, 0.18), darker(color, 0.4), 0.03).at(0, 0.245, 1.4).ring(4)
    corners = box((0.36, 0.36, 0.36), GOLD, 0.05).at(1.33, 0.225, 1.33).ring(4).gloss()
    return Rig(planks, frame, corners, post(0.45, 0.22, "#7ee6ff", 0.9, 6).flat().glow("#7ee6ff"))


def shot(color: str) -> Rig:
    tail = tube([(0, 0, -0.02, 0.125), (0, 0, -0.22, 0.08), (0, 0, -0.55, 0)], color).glow(color, 1)
    rig = Rig()
    core = ball(0.27, color).glow(lighter(color, 0.3), 0.6) + hoop(0.14, 0.04, WHITE).turn(90).glow(WHITE, 1)
    rig.bone("Body", "Root", (0, 0.15, 0), (core + tail).at(y=0.15))
    rig.clip("idle", 0.25, lambda t: {"Body": move(size=(1, 1, 1 + 0.15 * wave(t)))})
    return rig


def arrow(color: str) -> Rig:
    feather = plate([(0.1, -0.12), (0.1, 0.02), (0, 0.12), (-0.1, 0.02), (-0.1, -0.12), (0, -0.05)], 0.012, color)
    upright = post(0.02, 0.7, WOOD, sides=6).at(y=-0.55) + post(0.065, 0.18, STEEL, 0, 4).at(y=0.1).flat()
    return Rig((upright + (feather + feather.turn(y=90)).at(y=-0.48)).turn(90).at(y=0.1))


def crate(color: str) -> Rig:
    trim = darker(color, 0.25)
    boards = joined(
        box((0.9, 0.29, 0.9), lighter(color, 0.08 * step), 0.015).at(y=0.2 + 0.3 * step) for step in range(3)
    )
    side = box((0.14, 1, 0.14), trim, 0.02).at(0.43, 0.5, 0.43) + box((1.0, 0.11, 0.04), trim).turn(z=45).at(
        0, 0.5, 0.46
    )
    side += joined(box((0.74, 0.13, 0.13), trim).at(0, y, 0.425) for y in (0.07, 0.93))
    return Rig(boards, side.ring(4))


def barrel(color: str) -> Rig:
    staves = [
        (0, 0),
        (0.33, 0),
        (0.41, 0.28),
        (0.43, 0.52),
        (0.41, 0.77),
        (0.33, 1.05),
        (0.28, 1.05),
        (0.28, 1),
        (0, 1),
    ]
    wood = lathe(staves, [color] * 6 + [darker(color), lighter(color, 0.15)], 10).flat().fade(darker(color), -0.2, 0.5)
    return Rig(wood, *(hoop(0.395, 0.05, IRON, 10).scale(1, 1.8, 1).at(y=y) for y in (0.24, 0.81)))


def chest(color: str) -> Rig:
    straps = box((0.11, 0.46, 0.7), GOLD, 0.015).at(0.34, 0.23).both().gloss()
    rig = Rig(
        box((0.96, 0.45, 0.66), color, 0.03).at(y=0.225),
        straps,
        lump((0.8, 0.24, 0.52), GOLD, 1).at(y=0.45).glow(GOLD, 0.4),
    )
    arch = [(math.cos(step * math.pi / 6), math.sin(step * math.pi / 6) - 0.4) for step in range(7)]
    lid = plate(arch, 0.96, lighter(color, 0.1)).scale(0.33, 0.32, 1).turn(y=90)
    lid += plate(arch, 0.11, GOLD).scale(0.355, 0.345, 1).turn(y=90).at(0.34, 0.005).both().gloss()
    lock = box((0.16, 0.2, 0.06), GOLD, 0.02).gloss() + ball((0.045, 0.08, 0.03), IRON).at(z=0.025)
    rig.bone("Lid", "Root", (0, 0.45, -0.33), lid.at(y=0.58), lock.at(0, 0.45, 0.345))
    rig.clip("idle", 2.5, lambda t: {"Lid": move(keys(t, (0.7, 0), (0.76, -7), (0.82, 0), (0.88, -4), (0.94, 0)))})
    rig.clip("active", 1, lambda _: {"Lid": move(-105)})
    return rig


def button(color: str) -> Rig:
    rig = Rig(post(0.58, 0.08, IRON, 0.52, 12))
    rig.bone("Pad", "Root", (0, 0.08, 0), lathe([(0.42, 0), (0.42, 0.15), (0.36, 0.2), (0, 0.2)], color, 14).gloss())
    rig.clip("idle", 1, lambda _: {"Pad": move(by=(0, 0, 0))})
    rig.clip("active", 1, lambda _: {"Pad": move(by=(0, -0.1, 0))})
    return rig
