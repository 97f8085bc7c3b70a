"""Foes that hop, waddle, scuttle, fly, shoot and stamp."""

from collections.abc import Callable

from gamekiln.assets.models.cast.rig import SHUT, Move, Pose, Rig, blink, keys, move, pulse, sides, squash, wave
from gamekiln.assets.models.cast.shapes import (
    BLUSH,
    GOLD,
    INK,
    IRON,
    STONE,
    WHITE,
    Shape,
    ball,
    box,
    darker,
    eye,
    glare,
    hoop,
    joined,
    lathe,
    lighter,
    lump,
    plate,
    post,
    tube,
)


def _lunge(t: float) -> Pose:
    push = keys(t, (0, 0), (0.3, -0.5), (0.5, 1), (1, 0))
    return {"Root": move(20 * push, by=(0, 0.12 * max(push, 0), 0.35 * push), size=squash(1 + 0.18 * push))}


def _flinch(t: float) -> Pose:
    hit = pulse(t, 0.2)
    return {
        "Root": move(-16 * hit, size=squash(1 - 0.25 * (1 - t) * wave(t, 1.5))),
        "Eyes": move(size=(1, 1 - 0.85 * hit, 1)),
    }


def _flatten(t: float) -> Pose:
    height, width = (
        keys(t, (0, 1), (0.15, 1.2), (0.4, 0.16), (0.55, 0.26), (0.7, 0.16)),
        keys(t, (0.15, 0.92), (0.4, 1.45)),
    )
    return {"Root": move(size=(width, height, width)), "Eyes": SHUT}


def _gaits(rig: Rig, seconds: float, stride: Callable[[float], Pose]) -> None:
    rig.clip("walk", seconds, stride)
    rig.clip("run", seconds * 0.65, stride)


def _fights(rig: Rig, attack: Callable[[float], Pose] = _lunge, die: Callable[[float], Pose] = _flatten) -> Rig:
    rig.clip("attack", 0.55, attack)
    rig.clip("hurt", 0.35, _flinch)
    rig.clip("die", 0.6, die)
    return rig


def _fangs(size: float, apart: float) -> Shape:
    return post(size * 0.4, size, WHITE, 0, 6).turn(z=180).at(apart).both()


def slime(color: str) -> Rig:
    drop = [(0, 0), (0.38, 0), (0.47, 0.07), (0.49, 0.2), (0.44, 0.38), (0.33, 0.54), (0.17, 0.66), (0, 0.7)]
    body = lathe(drop, color, 16).fade(darker(color, 0.3), -0.05, 0.3).fade(lighter(color, 0.35), 0.8, 0.4)
    round_ = (0.96, 0.96, 0.96)
    shine = ball((0.16, 0.08, 0.03), lighter(color, 0.85)).turn(z=25).on(round_, -38, 44)
    mouth = (ball((0.2, 0.11, 0.05), darker(color, 0.8)) + _fangs(0.05, 0.045).at(0, 0.045, 0.02)).on(round_, 0, 0)
    rig = Rig()
    rig.bone("Body", "Root", (0, 0, 0), body.gloss(), (shine + mouth).at(y=0.185))
    rig.bone(
        "Eyes", "Body", (0, 0.37, 0), glare(0.2, darker(color, 0.65)).on(round_, 23, 22).both().at(0, 0.18, -0.012)
    )
    curl = tube(
        [(0, 0.6, 0, 0.17), (0, 0.72, -0.01, 0.085), (0, 0.81, -0.06, 0.05), (0, 0.84, -0.15, 0)], lighter(color, 0.28)
    )
    rig.bone("Top", "Body", (0, 0.62, 0), curl.gloss())

    def hop(t: float) -> Pose:
        air = max(0, 1 - ((t - 0.55) / 0.3) ** 2)
        height = keys(t, (0, 0.8), (0.14, 0.72), (0.36, 1.22), (0.6, 1), (0.82, 1.1), (1, 0.8))
        return {
            "Body": move(8 * air * -wave(t), by=(0, 0.3 * air, 0), size=squash(height)),
            "Top": move(25 * wave(t, 1, 0.6)),
        }

    rig.clip(
        "idle",
        2,
        lambda t: {
            "Body": move(size=squash(1 + 0.06 * wave(t, 2))),
            "Top": move(12 * wave(t, 2, 0.2)),
            "Eyes": blink(t),
        },
    )
    _gaits(rig, 0.7, hop)
    rig.clip("jump", 0.3, lambda t: {"Body": move(size=squash(keys(t, (0, 0.8), (0.4, 1.3), (1, 1.1))))})
    rig.clip("fall", 0.4, lambda t: {"Body": move(size=squash(1.1 + 0.04 * wave(t))), "Top": move(15 * wave(t))})
    return _fights(rig)


def mushroom(color: str) -> Rig:
    cream, stem = "#ffedcb", (0.6, 0.8, 0.6)
    body = lathe([(0, 0.09), (0.22, 0.1), (0.305, 0.22), (0.295, 0.42), (0.23, 0.66)], cream, 14).fade(
        "#e3b98a", 0, 0.35
    )
    pout = tube([(-0.06, 0, 0, 0.012), (0, 0.022, 0.008, 0.016), (0.06, 0, 0, 0.012)], INK, 4).at(0, 0.235, 0.3)
    cap = [(0.2, 0.64), (0.44, 0.57), (0.52, 0.61), (0.42, 0.69), (0.3, 0.86), (0.15, 1.02), (0, 1.06)]
    wart = ball((0.11, 0.06, 0.11), "#ffe9a8").turn(50)
    dots = wart.at(0, 0.72, 0.395).ring(7, 10) + wart.scale(0.8).at(0, 0.9, 0.26).ring(5, 30)
    rig = Rig()
    rig.bone(
        "Body", "Root", (0, 0.15, 0), body, pout, ball((0.08, 0.05, 0.03), BLUSH).on(stem, 44, -6).both().at(y=0.32)
    )
    rig.bone("Eyes", "Body", (0, 0.39, 0), glare(0.16).on(stem, 24, 9).both().at(y=0.32))
    rig.bone(
        "Cap", "Body", (0, 0.6, 0), (lathe(cap, ["#e9c79c", *[color] * 5], 16) + dots).at(y=-0.6).turn(-10).at(y=0.62)
    )
    rig.pair("Foot", "Root", (0.15, 0.2, 0), ball((0.22, 0.16, 0.32), "#d9a877").at(0.16, 0.07, 0.07))
    rig.model.zones = {"head": ["Cap"]}

    def waddle(t: float) -> Pose:
        feet = {
            f"Foot{name}": move(
                25 * side * wave(t), by=(0, 0.07 * max(0, side * wave(t, 1, 0.25)), -0.1 * side * wave(t))
            )
            for name, side in (("L", 1), ("R", -1))
        }
        return {
            "Body": move(5, 8 * wave(t), 9 * wave(t, 1, 0.25), by=(0, 0.025 + 0.025 * wave(t, 2, 0.75), 0)),
            "Cap": move(0, 0, 7 * wave(t, 1, 0.42)),
            **feet,
        }

    rig.clip(
        "idle",
        2.2,
        lambda t: {
            "Body": move(0, 10 * wave(t), size=squash(1 + 0.03 * wave(t, 2))),
            "Cap": move(0, 0, 4 * wave(t, 1, 0.2)),
            "Eyes": blink(t),
        },
    )
    _gaits(rig, 0.6, waddle)
    return _fights(rig)


def beetle(color: str) -> Rig:
    shell, skull, dark = (0.84, 0.66, 0.92), (0.5, 0.42, 0.42), darker(color, 0.7)
    half = lathe([(0, -0.06), (0.4, -0.08), (0.43, 0), (0.38, 0.16), (0.24, 0.29), (0, 0.34)], color, 14).scale(
        1, 1, 1.1
    )
    thorn = post(0.075, 0.19, "#ffe9b8", 0, 6).turn(90).at(z=-0.02)
    thorns = joined(thorn.on(shell, yaw, pitch) for yaw, pitch in ((60, 50), (130, 42), (92, 20))).both()
    seam = ball((0.035, 0.69, 0.95), dark, 14).at(y=0.005).scale(1, 1, 0.99)
    back = half.fade(lighter(color, 0.3), 0.45, 0.1).gloss() + thorns + ball((0.72, 0.4, 0.8), dark).at(y=-0.06)
    rig = Rig()
    rig.bone("Body", "Root", (0, 0.3, 0), (back + seam.scale(1, 0.62, 1).at(y=0.13)).at(0, 0.33, -0.1))
    horn = tube([(0, 0.12, 0.08, 0.075), (0, 0.25, 0.19, 0.055), (0, 0.43, 0.18, 0)], "#ffe9b8")
    rig.bone("Head", "Body", (0, 0.32, 0.25), (ball(skull, darker(color, 0.45)) + horn).at(0, 0.32, 0.4))
    rig.bone("Eyes", "Head", (0, 0.36, 0.4), glare(0.17, dark).on(skull, 32, 10).both().at(0, 0.32, 0.4))
    jaw = tube([(0.12, 0.2, 0.52, 0.045), (0.15, 0.18, 0.65, 0.04), (0.04, 0.18, 0.75, 0)], "#ffe9b8", 6)
    rig.pair("Jaw", "Head", (0.12, 0.2, 0.52), jaw)
    for number, (z, splay) in enumerate(((0.14, 0.14), (-0.1, 0), (-0.33, -0.12))):
        leg = tube([(0.25, 0.22, z, 0.045), (0.48, 0.23, z + splay / 2, 0.05), (0.57, 0, z + splay, 0.02)], dark, 6)
        rig.pair(f"Leg{number}", "Root", (0.25, 0.22, z), leg)
    rig.model.zones = {"head": ["Head", "Eyes", "Jaw*"], "shell": ["Body"]}

    def legs(t: float) -> dict[str, Move]:
        return {
            f"Leg{number}{name}": move(0, side * 24 * wave(t, 1, late), side * 16 * max(0, wave(t, 1, late + 0.25)))
            for number in range(3)
            for name, side in (("L", 1), ("R", -1))
            for late in [(number + (side < 0)) / 2]
        }

    def overturn(t: float) -> Pose:
        over = keys(t, (0, 0), (0.6, 1))
        return {
            "Root": move(0, 0, 180 * over, by=(0, keys(t, (0, 0), (0.4, 0.95), (0.7, 0.68)), 0)),
            "Eyes": SHUT,
            **legs(3 * t),
        }

    rig.clip(
        "idle",
        2,
        lambda t: {
            "Body": move(by=(0, 0.012 * wave(t, 2), 0)),
            "Head": move(0, 12 * wave(t)),
            "Eyes": blink(t),
            **sides("Jaw", y=10 * wave(t, 4)),
        },
    )
    _gaits(
        rig,
        0.42,
        lambda t: {"Body": move(0, 3 * wave(t), 3 * wave(t, 1, 0.25)), **legs(t), **sides("Jaw", y=10 * wave(t))},
    )
    return _fights(
        rig,
        lambda t: {
            **_lunge(t),
            "Head": move(keys(t, (0, 0), (0.4, 20), (0.6, -40), (1, 0))),
            **sides("Jaw", y=35 * pulse(t)),
        },
        overturn,
    )


def bat(color: str) -> Rig:
    round_, skin = (0.58, 0.54, 0.52), lighter(darker(color, 0.1), 0.12)
    ear = (
        post(0.11, 0.3, color, 0, 8).scale(1, 1, 0.6)
        + post(0.065, 0.2, BLUSH, 0, 6).scale(1, 1, 0.5).at(0, 0.03, 0.035)
    ).turn(z=-20)
    face = ball((0.08, 0.055, 0.05), BLUSH).on(round_, 0, -8) + _fangs(0.08, 0.05).at(0, -0.1, 0.245)
    body = (
        ball(round_, color).fade(lighter(color, 0.4), -0.35, 0)
        + ear.at(0.13, 0.17).both()
        + face
        + ball(0.09, darker(color, 0.6)).at(0.1, -0.28, -0.03).both()
    )
    rig = Rig()
    rig.bone("Body", "Root", (0, 0.33, 0), body.at(y=0.33))
    rig.bone(
        "Eyes", "Body", (0, 0.38, 0), glare(0.16, darker(color, 0.7), "#ffe66b").on(round_, 27, 9).both().at(y=0.33)
    )
    web = [
        (-0.3, -0.1),
        (-0.17, -0.07),
        (-0.08, -0.2),
        (0.03, -0.08),
        (0.16, -0.17),
        (0.21, -0.03),
        (0.38, -0.04),
        (0.24, 0.15),
        (0.03, 0.23),
        (-0.3, 0.05),
    ]
    bones = tube(
        [(-0.3, 0.05, 0, 0.035), (0.03, 0.23, 0, 0.03), (0.24, 0.15, 0, 0.022), (0.39, -0.05, 0, 0.006)],
        darker(color, 0.45),
        6,
    )
    wing = plate(web, 0.012, skin, 0.008).fade(BLUSH, -0.7, 0.1) + bones
    rig.pair("Wing", "Body", (0.22, 0.36, -0.03), wing.turn(35).at(0.52, 0.36, -0.05))

    def flap(t: float, lean: float) -> Pose:
        return {
            "Body": move(lean, by=(0, 0.05 * wave(t, 1, 0.35), 0)),
            **sides("Wing", 0, -12 * wave(t, 1, 0.25), 8 + 42 * wave(t)),
        }

    rig.clip("idle", 0.45, lambda t: flap(t, 0))
    _gaits(rig, 0.4, lambda t: flap(t, 16))

    def drop(t: float) -> Pose:
        return {
            "Body": move(-100 * t, 200 * t, by=(0, 0.5 * t - 0.6 * t * t, 0)),
            "Eyes": SHUT,
            **sides("Wing", 0, -65 * keys(t, (0, 0), (0.4, 1))),
        }

    return _fights(rig, lambda t: {**flap(2 * t, 0), **_lunge(t)}, drop)


def ghost(color: str) -> Rig:
    round_ = (0.8, 0.8, 0.8)
    sheet = lathe([(0, 0.24), (0.42, 0.2), (0.39, 0.45), (0.4, 0.76), (0.35, 0.97), (0.2, 1.13), (0, 1.18)], color, 16)
    mouth = ball((0.17, 0.17, 0.05), INK).on(round_, 0, -20) + ball((0.11, 0.1, 0.06), "#ff7d9c").turn(-25).on(
        round_, 0, -28
    ).at(z=0.045)
    shade = darker(color, 0.22)
    rig = Rig()
    rig.bone("Body", "Root", (0, 0.7, 0), sheet.fade(shade, 0.15, 0.7).glow(color, 0.3), mouth.at(0, 0.76, 0.018))
    rig.bone("Eyes", "Body", (0, 0.83, 0), eye(0.19).turn(z=-12).on(round_, 23, 10).both().at(y=0.76))
    rig.bone("Hem", "Body", (0, 0.25, 0), ball((0.26, 0.34, 0.24), shade).at(0, 0.2, 0.305).ring(8).glow(color, 0.3))
    rig.pair(
        "Arm",
        "Body",
        (0.33, 0.62, 0.05),
        tube([(0.3, 0.62, 0.05, 0.1), (0.48, 0.62, 0.15, 0.085), (0.56, 0.52, 0.24, 0)], color).glow(color, 0.3),
    )

    def drift(t: float, lean: float) -> Pose:
        body = move(lean, 0, 5 * wave(t, 1, 0.25), by=(0, 0.06 * wave(t), 0))
        return {
            "Body": body,
            "Hem": move(0, 25 * wave(t, 1, 0.1), size=(1, 1 + 0.2 * wave(t, 2), 1)),
            **sides("Arm", 0, -2.5 * lean, 16 * wave(t, 1, 0.2)),
        }

    def vanish(t: float) -> Pose:
        size = keys(t, (0, 1), (0.2, 1.15), (1, 0.02))
        return {"Body": move(0, 500 * t * t, by=(0, 0.7 * t * t, 0), size=(size, size**0.5, size)), "Eyes": SHUT}

    rig.clip("idle", 2, lambda t: {**drift(t, 0), "Eyes": blink(t)})
    _gaits(rig, 1.2, lambda t: drift(t, 14))
    return _fights(rig, lambda t: {**_lunge(t), **sides("Arm", z=60 * pulse(t, 0.4))}, vanish)


def turret(color: str) -> Rig:
    round_ = (0.82, 0.76, 0.82)
    base = lathe([(0, 0), (0.52, 0), (0.52, 0.12), (0.42, 0.2), (0.36, 0.34), (0, 0.34)], STONE, 8).flat()
    rig = Rig(base, hoop(0.33, 0.1, IRON).at(y=0.35))
    rivets = ball(0.06, GOLD).at(0, -0.13, 0.395).ring(10, 18)
    fuse = tube([(0, 0.35, -0.05, 0.07), (0, 0.42, -0.06, 0.07)], IRON) + ball(0.1, "#ffe66b").at(0, 0.44, -0.06).glow(
        "#ffe66b"
    )
    rig.bone(
        "Head",
        "Root",
        (0, 0.6, 0),
        ((ball(round_, color) + hoop(0.375, 0.07, IRON, 16).at(y=-0.13) + rivets).gloss() + fuse).at(y=0.68),
    )
    rig.bone("Eyes", "Head", (0, 0.89, 0), glare(0.19).on(round_, 27, 31).both().at(y=0.68))
    bore = [(0.17, 0), (0.145, 0.3), (0.19, 0.31), (0.19, 0.4), (0.115, 0.4), (0.11, 0.25), (0, 0.25)]
    rig.bone(
        "Barrel",
        "Head",
        (0, 0.62, 0.3),
        lathe(bore, [IRON, GOLD, GOLD, GOLD, INK, INK]).turn(90).at(0, 0.62, 0.3).gloss(),
    )

    def fire(t: float) -> Pose:
        kick = pulse(t, 0.15)
        return {
            "Head": move(-12 * kick, size=squash(1 - 0.1 * kick)),
            "Barrel": move(size=(1 + 0.3 * kick, 1 + 0.3 * kick, 1 - 0.45 * kick)),
        }

    def topple(t: float) -> Pose:
        down = keys(t, (0, 0), (0.7, 1))
        return {
            "Head": move(35 * down, 30 * down, 25 * down, by=(0, 0.4 * pulse(t, 0.3) - 0.1 * down, 0)),
            "Eyes": SHUT,
        }

    rig.clip(
        "idle", 2.4, lambda t: {"Head": move(0, 6 * wave(t), size=squash(1 + 0.015 * wave(t, 2))), "Eyes": blink(t)}
    )
    rig.clip("shoot", 0.35, fire)
    return _fights(rig, fire, topple)


def golem(color: str) -> Rig:
    moss, light, dark = "#6db654", "#ff9a3c", darker(color, 0.28)
    chest = lump((1.75, 1.45, 1.3), color, 4, 0.07, 9).at(y=1.75).fade(dark, 1.0, 1.9) + lump(
        (1.0, 0.7, 0.85), dark, 2
    ).at(y=1.0)
    rune = plate([(0, -0.2), (0.13, 0), (0, 0.2), (-0.13, 0)], 0.08, light, 0.05).at(0, 1.6, 0.6).glow(light, 1)
    rig = Rig()
    rig.bone("Body", "Root", (0, 0.9, 0), chest, rune, lump((1.1, 0.35, 0.85), moss, 9).at(0.1, 2.33, -0.08))
    brow = box((0.42, 0.15, 0.25), dark, 0.04).turn(z=12).at(0.19, 0.14, 0.27).both()
    head = (
        box((0.72, 0.6, 0.66), lighter(color, 0.12), 0.11)
        + brow
        + box((0.8, 0.24, 0.5), dark, 0.045).at(0, -0.24, 0.16)
    )
    head += post(0.055, 0.14, WHITE, 0, 5).at(0.26, -0.13, 0.36).both() + lump((0.6, 0.2, 0.55), moss, 3).at(
        0, 0.3, -0.03
    )
    flower = post(0.015, 0.2, moss, sides=4) + (
        ball((0.09, 0.04, 0.12), WHITE, 6).at(z=0.08).ring(5) + ball(0.08, GOLD)
    ).turn(25).at(y=0.2)
    rig.bone("Head", "Body", (0, 2.2, 0.3), (head + flower.at(0.14, 0.34, 0.05)).at(0, 2.35, 0.42))
    rig.bone("Eyes", "Head", (0, 2.36, 0.7), box((0.15, 0.1, 0.06), light).at(0.17, 2.36, 0.735).both().glow(light, 1))
    shard = lathe([(0.13, 0), (0.2, 0.5), (0, 0.8)], light, 5).flat()
    shards = (
        shard.turn(-65)
        + shard.scale(0.7).turn(-75, 42).at(-0.1, -0.1).both()
        + shard.scale(0.55).turn(-112).at(y=-0.15)
    )
    rig.bone("Crystal", "Body", (0, 1.8, -0.5), shards.at(0, 1.85, -0.45).glow(light, 0.65))
    arm = lump((0.85, 0.75, 0.85), color, 5).at(1.0, 2.12) + lump((0.62, 0.24, 0.6), moss, 6).at(1.02, 2.44)
    arm += lump((0.48, 0.8, 0.48), dark, 7).at(1.17, 1.55) + lump((0.8, 0.95, 0.82), color, 8).at(
        1.25, 0.88, 0.12
    ).fade(dark, 0.3, 1)
    rig.pair("Arm", "Body", (0.9, 2.1, 0), arm)
    rig.pair(
        "Leg",
        "Root",
        (0.42, 0.9, 0),
        lump((0.55, 0.8, 0.55), dark, 1).at(0.43, 0.6),
        box((0.6, 0.36, 0.78), color, 0.07).at(0.45, 0.18, 0.08),
    )
    rig.model.zones = {"weak": ["Crystal"], "head": ["Head", "Eyes"]}

    def stamp(t: float) -> Pose:
        legs = {
            f"Leg{name}": move(26 * side * wave(t), by=(0, 0.16 * max(0, side * wave(t, 1, 0.25)), 0))
            for name, side in (("L", 1), ("R", -1))
        }
        return {
            "Body": move(7, 10 * wave(t), 5 * wave(t, 1, 0.25), by=(0, 0.05 * wave(t, 2, 0.75), 0)),
            "Head": move(0, -8 * wave(t)),
            **sides("Arm", swing=-24 * wave(t)),
            **legs,
        }

    def slam(t: float) -> Pose:
        bend = keys(t, (0, 0), (0.38, -16), (0.52, 40), (0.75, 38), (1, 0))
        arms = keys(t, (0, 0), (0.38, -165), (0.52, -68), (0.75, -66), (1, 0))
        return {"Body": move(bend, by=(0, -bend / 220, 0)), "Head": move(-bend / 2), **sides("Arm", arms, 0, arms / 9)}

    def crumble(t: float) -> Pose:
        down = keys(t, (0.25, 0), (0.7, 1), (0.8, 0.95), (0.9, 1))
        return {
            "Body": move(50 * down - 14 * pulse(t), 0, 4 * wave(t, 5) * (1 - down), by=(0, -0.75 * down, 0)),
            "Head": move(20 * down, 0, 35 * down, by=(0, 0.3 * down, 0.45 * down)),
            "Eyes": move(size=1 - 0.98 * down),
            "Crystal": move(size=1 - 0.98 * down),
            **sides("Arm", -50 * down, 0, 62 * down),
            **sides("Leg", 70 * down, 0, 25 * down),
        }

    def breathe(t: float) -> Pose:
        return {
            "Body": move(2 * wave(t), by=(0, 0.03 * wave(t), 0)),
            "Head": move(0, 10 * wave(t, 1, 0.3)),
            "Eyes": blink(t),
            "Crystal": move(size=1 + 0.07 * wave(t, 3)),
            **sides("Arm", z=3 * wave(t, 1, 0.15)),
        }

    rig.clip("idle", 3, breathe)
    _gaits(rig, 1.2, stamp)
    rig.clip("attack", 1.0, slam)
    rig.clip(
        "hurt",
        0.4,
        lambda t: {"Body": move(-10 * pulse(t)), "Head": move(-16 * pulse(t)), **sides("Arm", z=22 * pulse(t))},
    )
    rig.clip("die", 1.3, crumble)
    return rig
