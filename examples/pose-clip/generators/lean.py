from math import sin, tau

from gamekiln.generators.sprite import Picture, Pose, PoseClip


def generate(body: Picture) -> PoseClip:
    # The legs go on running underneath.
    return PoseClip("run", lambda t: Pose(lean=body.height / 4, y=-2 * abs(sin(tau * t))))
