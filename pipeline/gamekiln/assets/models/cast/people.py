"""Those who walk on two legs. They share one skeleton and one set of clips."""

from gamekiln.assets.models.cast.rig import SHUT, Pose, Rig, blink, keys, move, pulse, sides, squash, wave
from gamekiln.assets.models.cast.shapes import (
    BLUSH,
    GOLD,
    INK,
    IRON,
    LEATHER,
    SKIN,
    STEEL,
    WHITE,
    WOOD,
    Shape,
    ball,
    box,
    darker,
    eye,
    hoop,
    joined,
    lathe,
    lighter,
    plate,
    pointed,
    post,
    tube,
)

_HIP, _SHOULDER, _HAND, _FACE = (0.125, 0.42, 0), (0.21, 0.82, 0), (0.345, 0.54, 0.02), 1.2
_TORSO = [
    (0, 0.36),
    (0.26, 0.36),
    (0.235, 0.5),
    (0.245, 0.5),
    (0.245, 0.57),
    (0.23, 0.57),
    (0.225, 0.76),
    (0.14, 0.92),
    (0, 0.92),
]


def _torso(cloth: str, belt: str = LEATHER) -> Shape:
    coat = lathe(_TORSO, [darker(cloth), cloth, belt, belt, belt, cloth, cloth, cloth]).scale(1, 1, 0.85)
    return coat + box((0.1, 0.09, 0.04), GOLD, 0.012).at(0, 0.535, 0.2)


def _arm(sleeve: str, glove: str, thick: float = 0.075) -> Shape:
    return tube([(*_SHOULDER, thick), (0.3, 0.69, 0, thick), (*_HAND, thick * 0.85)], sleeve) + ball(0.18, glove).at(
        *_HAND
    )


def _leg(cloth: str, boot: str, thick: float = 0.08) -> Shape:
    shoe = box((0.19, 0.14, 0.29), boot, 0.05).at(0, 0.07, 0.04) + post(thick + 0.012, 0.12, boot, thick + 0.022, 8).at(
        y=0.1
    )
    return (post(thick, 0.32, cloth, sides=8).at(y=0.12) + shoe).at(_HIP[0])


def _sword(blade: str, hilt: str, length: float = 0.62) -> Shape:
    edge = [
        (0.05, -length / 2),
        (0.06, length / 2 - 0.11),
        (0, length / 2),
        (-0.06, length / 2 - 0.11),
        (-0.05, -length / 2),
    ]
    steel = plate(edge, 0.004, blade, 0.022).at(y=0.12 + length / 2).gloss()
    guard = box((0.25, 0.05, 0.07), hilt, 0.018).at(y=0.11) + ball(0.075, hilt).at(y=-0.12)
    return (steel + guard + post(0.028, 0.22, LEATHER, sides=6).at(y=-0.11)).turn(y=90).turn(62)


def _person(
    body: Shape, head: Shape, eyes: Shape, arm: Shape, leg: Shape, held: Shape, left: Shape | None = None
) -> Rig:
    """The head and the eyes are about the middle of the head, and what is held is about the right hand."""
    rig, hand = Rig(), (-_HAND[0], *_HAND[1:])
    rig.bone("Hips", "Root", (0, _HIP[1], 0))
    rig.bone("Body", "Hips", (0, _HIP[1], 0), body)
    rig.bone("Head", "Body", (0, 0.9, 0), head.at(y=_FACE))
    rig.bone("HeadEyes", "Head", (0, _FACE - 0.02, 0), eyes.at(y=_FACE))
    rig.pair("Arm", "Body", _SHOULDER, arm, left=left)
    rig.bone("Hand", "ArmR", hand, held.at(*hand))
    rig.pair("Leg", "Hips", _HIP, leg)
    rig.model.zones = {"head": ["Head*"]}
    return rig


def _animated(rig: Rig) -> Rig:
    clips = {"idle": (2.6, _idle), "walk": (0.7, lambda t: _stride(t, 0.55)), "run": (0.5, lambda t: _stride(t, 1))}
    clips |= {"jump": (0.35, _jump), "fall": (0.5, _fall), "attack": (0.4, _attack), "shoot": (0.3, _shoot)}
    for name, (seconds, pose) in (clips | {"hurt": (0.35, _hurt), "die": (0.9, _die)}).items():
        rig.clip(name, seconds, pose)
    return rig


def _idle(t: float) -> Pose:
    return {
        "Body": move(by=(0, 0.008 * wave(t, 2), 0), size=squash(1 + 0.015 * wave(t, 2))),
        "Head": move(2 * wave(t, 2, 0.15), 9 * wave(t), 2 * wave(t)),
        "HeadEyes": blink(t),
        "HeadTop": move(5 * wave(t, 2, 0.3), 0, 4 * wave(t, 1, 0.2)),
        "Cape": move(4 + 3 * wave(t, 2, 0.3)),
        "Tail": move(0, 22 * wave(t, 2)),
        **sides("Arm", z=3 + 3 * wave(t, 2, 0.1)),
    }


def _stride(t: float, effort: float) -> Pose:
    step, bounce = wave(t), -wave(t, 2, 0.25)
    lifts = [max(0, side * wave(t, 1, 0.25)) * 0.1 * effort for side in (1, -1)]
    return {
        "Hips": move(0, 0, 3 * step, by=(0, effort**2 * (0.035 - 0.045 * bounce), 0)),
        "Body": move(14 * effort**2, 12 * effort * step, size=squash(1 - 0.03 * effort * bounce)),
        "Head": move(-9 * effort**2 + 3 * wave(t, 2), -9 * effort * step, -3 * step),
        "HeadTop": move(-14 * effort + 12 * effort * wave(t, 2, 0.1)),
        "Cape": move(44 * effort**2 + 9 * wave(t, 2, 0.2), 0, 6 * step),
        "Tail": move(-28 * effort + 8 * wave(t, 2, 0.2), 16 * step),
        "LegL": move(56 * effort * step, by=(0, lifts[0], 0)),
        "LegR": move(-56 * effort * step, by=(0, lifts[1], 0)),
        "Hand": move(10 * effort),
        **sides("Arm", -6 * effort, 0, 12 * effort, swing=-52 * effort * step),
    }


def _jump(t: float) -> Pose:
    up = keys(t, (0, 0.3), (0.45, 1))
    return {
        "Root": move(size=squash(keys(t, (0, 0.9), (0.3, 1.12), (1, 1)))),
        "Body": move(-4 * up, -14 * up),
        "Head": move(-12 * up, 10 * up),
        "HeadTop": move(-25 * up),
        "Cape": move(10 * up),
        "Tail": move(-45 * up),
        "ArmL": move(-35 * up, 0, 95 * up),
        "ArmR": move(35 * up, 0, -25 * up),
        "LegL": move(30 * up),
        "LegR": move(-55 * up, by=(0, 0.07 * up, 0.04 * up)),
    }


def _fall(t: float) -> Pose:
    return {
        "Body": move(6),
        "Head": move(10),
        "HeadTop": move(20 + 6 * wave(t, 2)),
        "Cape": move(85 + 10 * wave(t, 2)),
        "Tail": move(18, 10 * wave(t)),
        **sides("Arm", 0, 0, 72 + 12 * wave(t, 2)),
        **sides("Leg", -6, 0, 10, swing=22 * wave(t)),
    }


def _attack(t: float) -> Pose:
    """A level sweep from right to left, early in the clip, since the blow lands at once."""
    sweep, out = (
        keys(t, (0, -0.6), (0.12, -1), (0.42, 1), (0.62, 1), (1, 0)),
        keys(t, (0, 0.6), (0.1, 1), (0.66, 1), (1, 0)),
    )
    return {
        "Hips": move(0, 18 * sweep, by=(0, -0.035 * out, 0.12 * pulse(t, 0.4))),
        "Body": move(9 * out, 36 * sweep),
        "Head": move(-5 * out, -40 * sweep),
        "HeadTop": move(0, 0, 20 * sweep),
        "Cape": move(30 * out),
        "Tail": move(0, -35 * sweep),
        "ArmR": move(-88 * out, 12 * sweep - 8 * out),
        "Hand": move(105 * out),
        "ArmL": move(20 * out, 0, 30 * out),
        **sides("Leg", 0, 0, 7 * out, swing=24 * out),
    }


def _shoot(t: float) -> Pose:
    out, kick = keys(t, (0, 0.8), (0.1, 1), (0.7, 1), (1, 0.5)), pulse(t, 0.2)
    return {
        "Body": move(-7 * kick, 26 * out),
        "Head": move(3 * kick, -24 * out),
        "HeadTop": move(-18 * kick),
        "ArmR": move(-90 * out - 14 * kick, 0, by=(0, 0, -0.05 * kick)),
        "Hand": move(90 * out),
        "ArmL": move(18 * out, 0, 15 * out),
        **sides("Leg", swing=14 * out),
    }


def _hurt(t: float) -> Pose:
    hit = pulse(t, 0.2)
    return {
        "Hips": move(-12 * hit, by=(0, 0.03 * hit, -0.08 * hit)),
        "Body": move(-12 * hit, size=squash(1 - 0.1 * hit)),
        "Head": move(-14 * hit, 0, 10 * hit),
        "HeadEyes": move(size=(1, keys(t, (0, 0.15), (0.7, 0.15), (1, 1)), 1)),
        "HeadTop": move(35 * hit),
        **sides("Arm", -40 * hit, 0, 45 * hit),
        **sides("Leg", -12 * hit, swing=14 * hit),
    }


def _die(t: float) -> Pose:
    down = keys(t, (0.1, 0), (0.55, 1), (0.68, 0.9), (0.8, 1))
    return {
        "Hips": move(
            -80 * down, by=(0, keys(t, (0, 0), (0.25, 0.3), (0.55, -0.22), (0.68, -0.15), (0.8, -0.22)), -0.2 * down)
        ),
        "Head": move(6 * down, 28 * keys(t, (0.6, 0), (1, 1))),
        "HeadEyes": SHUT,
        "Cape": move(-12 * down),
        "Tail": move(50 * down, 75 * down),
        "Hand": move(90 * down),
        **sides("Arm", 8 * down, 0, 55 * keys(t, (0, 0), (0.3, 1.4), (0.7, 1))),
        **sides("Leg", keys(t, (0.2, 0), (0.6, -45), (0.9, -2)), 0, 16 * down),
    }


def knight(color: str) -> Rig:
    skull, face = (0.72, 0.66, 0.68), (0.56, 0.4, 0.4)
    dome = ball(skull, STEEL).fade(darker(STEEL, 0.35), -0.35, 0.1) + ball((0.09, 0.72, 0.74), GOLD, 12).at(
        0, 0.01, -0.02
    ).scale(1, 0.98, 0.95)
    visor = hoop(0.335, 0.09, darker(STEEL, 0.2), 16).scale(1, 1.5, 1.04).turn(-20).at(0, 0.04, 0.01)
    helmet = (dome + visor + post(0.085, 0.05, GOLD).turn(z=-90).at(0.355, 0.03).both()).gloss()
    cheeks = ball((0.09, 0.055, 0.03), BLUSH).on(face, 42, -22).both()
    head = helmet + (ball(face, SKIN) + cheeks).at(0, -0.06, 0.175)
    eyes = eye(0.135).on(face, 25, 4).both().at(0, -0.06, 0.175)
    outline = [
        (0, -0.26),
        (0.15, -0.14),
        (0.2, 0.04),
        (0.19, 0.2),
        (0, 0.24),
        (-0.19, 0.2),
        (-0.2, 0.04),
        (-0.15, -0.14),
    ]
    shield = plate(outline, 0.04, GOLD).gloss() + plate(outline, 0.05, color, 0.015, 0.6).scale(0.82, 0.82, 1)
    shield += plate(pointed(4, 0.12, 0.045), 0.085, WHITE, 0.012)
    arm = _arm(IRON, LEATHER) + ball((0.24, 0.19, 0.24), STEEL).turn(z=-25).at(0.255, 0.81).gloss()
    body = _torso(color) + plate(pointed(4, 0.09, 0.035), 0.02, WHITE, 0.012).at(0, 0.7, 0.19)
    rig = _person(
        body, head, eyes, arm, _leg(IRON, LEATHER), _sword("#eef4ff", GOLD), shield.turn(y=62).at(0.44, 0.58, 0.07)
    )
    red = "#f0485a"
    plume = tube(
        [
            (0, 1.5, 0.04, 0.04),
            (0, 1.63, 0, 0.085),
            (0, 1.7, -0.13, 0.11),
            (0, 1.65, -0.3, 0.1),
            (0, 1.52, -0.42, 0.06),
            (0, 1.4, -0.46, 0),
        ],
        red,
    )
    rig.bone("HeadTop", "Head", (0, 1.5, 0), plume.fade(lighter(red, 0.3), 1.8, 1.5))
    cape = plate([(-0.29, -0.3), (0, -0.33), (0.29, -0.3), (0.17, 0.3), (-0.17, 0.3)], 0.02, red, 0.025)
    rig.bone("Cape", "Body", (0, 0.88, -0.15), cape.fade(darker(red), -0.4, 0.2).turn(13).at(0, 0.59, -0.235))
    return _animated(rig)


def fox(color: str) -> Rig:
    skull, cream, coat, paw, scarf = (0.72, 0.58, 0.62), "#fff1d8", "#2f9c8d", darker(color, 0.68), "#ffd34f"
    whiskers = tube([(0.12, -0.12, 0.08, 0.15), (0.3, -0.13, 0.05, 0.115), (0.47, -0.17, 0, 0)], cream).both()
    snout = tube([(0, -0.11, 0.14, 0.17), (0, -0.11, 0.31, 0.105), (0, -0.09, 0.43, 0.045)], cream, 10).scale(
        1.1, 0.85, 1
    )
    head = ball(skull, color).fade(lighter(color, 0.15), 0.35, 0) + whiskers + snout.at(y=-0.02)
    head += ball((0.1, 0.075, 0.08), INK).at(0, -0.075, 0.44) + ball((0.08, 0.04, 0.03), cream).on(skull, 25, 30).both()
    body = (
        _torso(coat)
        + hoop(0.165, 0.13, scarf).at(y=0.9)
        + box((0.13, 0.15, 0.16), LEATHER, 0.035).at(0.24, 0.47, -0.05)
    )
    rig = _person(
        body, head, eye(0.145).on(skull, 27, 7).both(), _arm(coat, paw), _leg(color, paw), _sword("#eef4ff", GOLD, 0.55)
    )
    ear = lathe([(0, 0), (0.14, 0), (0.135, 0.13), (0.075, 0.27), (0, 0.38)], [color, color, color, paw], 8).scale(
        1, 1, 0.55
    )
    ear += lathe([(0, 0.02), (0.085, 0.04), (0.075, 0.14), (0, 0.27)], cream, 6).scale(1, 1, 0.4).at(z=0.05)
    rig.bone("HeadTop", "Head", (0, 1.38, 0), ear.turn(z=-17).at(0.17, 1.37, -0.02).both())
    brush = [
        (0, 0.44, -0.15, 0.05),
        (0, 0.43, -0.32, 0.12),
        (0, 0.5, -0.5, 0.18),
        (0, 0.66, -0.63, 0.175),
        (0, 0.82, -0.68, 0.11),
        (0, 0.98, -0.66, 0),
    ]
    rig.bone("Tail", "Body", (0, 0.44, -0.17), tube(brush, [color, color, color, cream, cream], 10))
    end = plate([(-0.07, -0.17), (0, -0.12), (0.07, -0.17), (0.05, 0.17), (-0.05, 0.17)], 0.03, scarf, 0.01)
    rig.bone("Cape", "Body", (0.1, 0.9, -0.19), end.turn(12, 0, 14).at(0.14, 0.73, -0.235))
    return _animated(rig)


def robot(color: str) -> Rig:
    shell, light = "#eef1f7", "#5ff2ff"
    ears = (post(0.12, 0.06, color, 0.1) + post(0.06, 0.09, IRON)).turn(z=-90).at(0.35).both()
    head = (box((0.72, 0.56, 0.58), shell, 0.13) + ears + box((0.22, 0.06, 0.42), color, 0.025).at(y=0.275)).gloss()
    head += box((0.55, 0.36, 0.2), INK, 0.07).at(0, -0.01, 0.205)
    head += joined(box((0.3, 0.035, 0.03), IRON).at(0, y, -0.285) for y in (-0.08, 0, 0.08))
    smile = tube([(-0.05, -0.1, 0.305, 0.011), (0, -0.12, 0.305, 0.013), (0.05, -0.1, 0.305, 0.011)], light, 4)
    eyes = (box((0.085, 0.14, 0.03), light, 0.014).at(0.125, 0.01, 0.3).both() + smile).glow(light, 1)
    tank = (post(0.09, 0.3, shell) + ball(0.18, color).at(y=0.3) + post(0.075, 0.07, IRON, 0.05).at(y=-0.07)).at(
        0.1, 0.52, -0.25
    )
    body = (box((0.48, 0.42, 0.38), color, 0.1).at(y=0.67) + tank.both()).gloss() + ball((0.38, 0.2, 0.3), IRON).at(
        y=0.44
    )
    body += post(0.09, 0.1, IRON).at(y=0.85) + hoop(0.075, 0.04, shell).turn(90).at(0, 0.69, 0.19)
    body += ball((0.13, 0.13, 0.06), light).at(0, 0.69, 0.19).glow(light, 1)
    barrel = lathe(
        [(0, -0.1), (0.1, -0.08), (0.115, 0.12), (0.07, 0.17), (0.07, 0.24), (0.09, 0.24), (0.09, 0.3), (0, 0.3)],
        [color] * 3 + [IRON] * 4,
        10,
    )
    blaster = (barrel.gloss() + ball((0.12, 0.05, 0.12), light).at(y=0.3).glow(light, 1)).turn(90)
    arm = _arm(IRON, shell, 0.05) + ball(0.2, shell).at(0.26, 0.8).gloss()
    rig = _person(body, head, eyes, arm, _leg(IRON, color, 0.06), blaster)
    rig.bone(
        "HeadTop",
        "Head",
        (0, 1.48, 0),
        post(0.016, 0.2, IRON, sides=6).at(y=1.48),
        ball(0.11, "#ff5468").at(y=1.7).glow("#ff5468"),
    )
    return _animated(rig)


def villager(color: str) -> Rig:
    skull, straw = (0.62, 0.58, 0.58), "#eec868"
    crown = [(0, 0), (0.5, -0.04), (0.5, -0.015), (0.28, 0.05), (0.265, 0.12), (0.22, 0.25), (0, 0.29)]
    hat = lathe(crown, [darker(straw, 0.15), straw, straw, color, straw, straw], 14).turn(-14).at(0, 0.17, -0.03)
    beard = tube([(0, -0.12, 0.1, 0.22), (0, -0.26, 0.19, 0.17), (0, -0.46, 0.27, 0)], WHITE, 10)
    beard += ball((0.19, 0.085, 0.1), WHITE).turn(z=-18).at(0.085, -0.115, 0.29).both()
    brows = ball((0.13, 0.05, 0.05), WHITE).turn(z=-12).on(skull, 25, 22).both() + ball((0.6, 0.36, 0.4), WHITE, 10).at(
        0, -0.04, -0.12
    )
    head = ball(skull, SKIN) + hat + beard + brows + ball((0.14, 0.12, 0.12), BLUSH).at(0, -0.045, 0.305)
    head += ball((0.07, 0.13, 0.1), SKIN).at(0.315, -0.03, 0.02).both()
    crook = tube(
        [
            (0, -0.5, 0.04, 0.022),
            (0, 0.3, 0.07, 0.028),
            (0, 0.45, 0.1, 0.034),
            (0, 0.5, 0.2, 0.034),
            (0, 0.41, 0.26, 0.026),
        ],
        WOOD,
        6,
    )
    held = crook.turn(6, -30, 7)
    return _animated(
        _person(
            _torso(color).scale(1.12, 1, 1.15),
            head,
            eye(0.1).on(skull, 24, 5).both(),
            _arm("#f4e7cb", SKIN),
            _leg("#6c5a7a", LEATHER),
            held,
        )
    )


def skeleton(color: str) -> Rig:
    skull, bone = (0.66, 0.56, 0.6), "#f3ecd6"
    teeth = joined(box((0.014, 0.085, 0.02), INK).at(x, -0.27, 0.245) for x in (-0.07, 0, 0.07))
    head = ball(skull, bone) + box((0.36, 0.2, 0.34), bone, 0.06).at(0, -0.23, 0.075) + teeth
    head += ball((0.2, 0.2, 0.07), INK).on(skull, 27, -6).both() + plate(pointed(3, 0.045, 0.025), 0.03, INK).on(
        skull, 0, -29
    )
    scarf = (
        lathe([(0.335, 0.05), (0.33, 0.12), (0.26, 0.23), (0.14, 0.29), (0, 0.305)], color, 16)
        .scale(1, 1, 0.93)
        .turn(-10, 0, 6)
    )
    ribs = joined(
        hoop(radius, 0.055, bone, 10).scale(1, 1, 0.8).at(y=y)
        for radius, y in ((0.14, 0.61), (0.18, 0.71), (0.17, 0.81))
    )
    kilt = lathe(
        [(0, 0.36), (0.24, 0.33), (0.18, 0.48), (0.185, 0.53), (0, 0.53)], [color, color, LEATHER, LEATHER], 9
    ).flat()
    body = ribs + kilt + post(0.04, 0.5, bone, sides=6).at(0, 0.45, -0.04) + ball((0.25, 0.3, 0.2), INK).at(y=0.72)
    eyes = ball((0.065, 0.075, 0.09), "#ffd65a").on(skull, 25, -6).both().glow("#ffd65a", 1)
    rig = _person(
        body, head + scarf, eyes, _arm(bone, bone, 0.04), _leg(bone, bone, 0.04), _sword("#b9ab9c", IRON, 0.55)
    )
    knot = joined(
        tube([(0, 1.24, -0.29, 0.03), (side * 0.08, 1.18, -0.39, 0.055), (side * 0.13, 1.04, -0.44, 0)], color, 6)
        for side in (1, -1)
    )
    rig.bone("HeadTop", "Head", (0, 1.24, -0.29), knot)
    return _animated(rig)
