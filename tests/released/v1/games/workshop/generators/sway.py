from math import sin, tau

from gamekiln.generators.sprite import Pose, PoseClip, Zone


def generate(body):
    head = [(x, y) for x, y in body.pixels() if y < body.height / 3]
    return [Zone("head", 2, head), PoseClip("idle", lambda t: Pose(lean=2 * sin(tau * t)), seconds=1.5)]
