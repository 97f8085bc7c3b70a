"""The three kinds of player. They plan alike, and differ in how well they see and press."""

from gamekiln.graph.model import Resolved


class Profile(Resolved):
    reaction_time: float
    """Seconds before it notices something new."""
    timing_error: float
    """The standard deviation, in seconds, of the moment of a jump."""
    caution: float
    """Pixels that it tries to keep from enemies and shots."""
    misjudgement: float
    """The standard deviation, in pixels, of where it thinks they are."""
    aim_error: float
    """The standard deviation of its aim, in degrees."""
    greed: float
    """Tiles that it goes out of its way for a pickup that it does not need."""


EXPERT = "expert"

PROFILES = {
    "novice": Profile(reaction_time=0.4, timing_error=0.08, caution=0, misjudgement=16, aim_error=12, greed=4),
    "average": Profile(reaction_time=0.22, timing_error=0.035, caution=3, misjudgement=7, aim_error=5, greed=3),
    EXPERT: Profile(reaction_time=0.08, timing_error=0.005, caution=6, misjudgement=0.5, aim_error=0.5, greed=0),
}
