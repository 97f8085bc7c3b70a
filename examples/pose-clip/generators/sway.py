from math import sin, tau

from gamekiln.generators.sprite import Picture, Pose, PoseClip


def generate(body: Picture, pixels: float) -> PoseClip:
    def pose(t: float) -> Pose:
        # Whole waves, so that t = 1 meets t = 0.
        return Pose(lean=pixels * sin(tau * t) + sin(3 * tau * t))

    return PoseClip("idle", pose, seconds=2.4, samples=24)
