"""Where the golem can be hurt, and the crouch that warns of its leap."""

from math import sin, tau

from gamekiln.generators.sprite import Picture, Pose, PoseClip, Zone


def generate(body: Picture) -> list[Zone | PoseClip]:
    head = {(x, y) for x, y in body.pixels() if y < body.height / 3 and abs(x - body.width / 2) < body.width / 4}
    return [
        Zone("head", 1, head),
        Zone("stone", 0, set(body.pixels()) - head),
        PoseClip("crouch", crouch, over="idle", seconds=0.7, samples=14, loop=False),
    ]


def crouch(t: float) -> Pose:
    depth = min(1.0, 2.5 * t)
    return Pose(x=t * sin(5.25 * tau * t), scale_x=1 + 0.14 * depth, scale_y=1 - 0.2 * depth)
