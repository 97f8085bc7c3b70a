"""Two clips that are laid over whatever the crab is doing."""

from math import cos, sin, tau

from gamekiln.generators.model import Pose, PoseClip, turn


def wobble(t):
    """The lighthouse is too heavy for it, and the tail wags to keep the balance and catch the eye."""
    return {
        "Shell": turn("z", 5 * sin(tau * t)),
        "Tail": Pose(turn("y", -16 * sin(tau * t)), scale=1 + 0.06 * sin(3 * tau * t)),
        "EyeL": turn("z", 9 * sin(tau * t + 1)),
        "EyeR": turn("z", 9 * sin(tau * t + 1.6)),
    }


def rage(t):
    """Claws up, and snapping in turn."""
    return {
        "ClawL": turn("x", -32 + 14 * sin(tau * t)),
        "ClawR": turn("x", -32 - 14 * sin(tau * t)),
        "ClawTipL": turn("x", -18 + 18 * cos(2 * tau * t)),
        "ClawTipR": turn("x", -18 - 18 * cos(2 * tau * t)),
    }


def generate(body):
    return [PoseClip("wobble", wobble, seconds=1.8), PoseClip("rage", rage, seconds=0.6, weight=0)]
