"""The vocabulary of levels in three dimensions. These five names are a public interface, and the modules are not."""

from gamekiln.generators.level3d.frames import Frame, Level, Room
from gamekiln.generators.level3d.plan import Mark
from gamekiln.generators.level3d.walls import Wall

__all__ = ["Frame", "Level", "Mark", "Room", "Wall"]
