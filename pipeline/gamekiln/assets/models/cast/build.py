"""Makes one of the cast."""

from gamekiln.assets.models.cast import creatures, people, props, scenery
from gamekiln.assets.models.cast.catalog import KINDS
from gamekiln.assets.models.cast.rig import Rig
from gamekiln.assets.models.model import Model


def build(kind: str, color: str | None = None) -> Model:
    """Each kind is the function of its name, which takes the main colour."""
    maker = next(getattr(module, kind) for module in (people, creatures, props, scenery) if hasattr(module, kind))
    rig: Rig = maker(color or KINDS[kind].color)
    return rig.model
