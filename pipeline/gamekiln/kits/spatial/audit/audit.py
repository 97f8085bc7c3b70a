"""The audit of a game's levels. Each finding is a warning, at the line of the script that made the thing."""

from collections import Counter
from collections.abc import Iterable, Iterator

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level
from gamekiln.system.files import Files

CODES = {
    "W_NO_FLOOR": "In a 3D level, a volume or a spot has no floor under it.",
    "W_DOORWAY": "In a 3D level, a doorway is blocked, is too small for the player, or opens onto nothing.",
    "W_STAIRS": "In a 3D level, stairs are too steep, too narrow or blocked.",
    "W_LEAK": "In a 3D level, a roofed volume has a gap in its walls or its roof that no word of the script made.",
    "W_FLICKER": "In a 3D level, two faces that look different lie in one plane.",
    "W_NO_KEY": "In a 3D level, a door is locked and nothing gives its key or opens it.",
}


def audit(game: Game, manifest: Manifest, files: Files) -> list[Diagnostic]:
    from gamekiln.kits.spatial.audit import flicker, spaces, ways
    from gamekiln.kits.spatial.audit.locks import Locks
    from gamekiln.kits.spatial.audit.site import Site

    checks = (spaces.standing, spaces.spots, spaces.volumes, ways.doorways, ways.stairs, ways.links, flicker.flicker)
    locks, found = Locks(game, manifest, files), []
    for level in game.levels:
        site = Site(game, level, manifest)
        found += _diagnostics([*(each for check in checks for each in check(site)), *locks.never_opened(level)], level)
    return found
