"""The audit of a game's levels. Each finding is a warning, at the line of the script that made the thing."""

from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING

from gamekiln.generators.calls import Origin
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from gamekiln.kits.spatial.audit.site import Finding, Site

CODES = {
    "W_NO_FLOOR": "In a 3D level, a volume or a spot has no floor under it.",
    "W_DOORWAY": "In a 3D level, a doorway is blocked, is too small for the player, or opens onto nothing.",
    "W_STAIRS": "In a 3D level, stairs are too steep, too narrow or blocked.",
    "W_LEAK": "In a 3D level, a roofed volume has a gap in its walls or its roof that no word of the script made.",
    "W_FLICKER": "In a 3D level, two faces that look different lie in one plane.",
    "W_NO_KEY": "In a 3D level, a door is locked and nothing gives its key or opens it.",
}
_MOST_IN_A_FILE = 10


def audit(game: Game, manifest: Manifest, files: Files) -> list[Diagnostic]:
    return [found for found, _ in located(game, manifest, files)]


def located(game: Game, manifest: Manifest, files: Files) -> list[tuple[Diagnostic, tuple[float, ...]]]:
    """Each finding with its point in the level."""
    from gamekiln.kits.spatial.audit.locks import Locks
    from gamekiln.kits.spatial.audit.site import Site

    locks = Locks(game, manifest, files)
    found = []
    for level in game.levels:
        site = Site(game, level, manifest)
        told: Counter[tuple[str, Origin]] = Counter()
        for each in (*_surveyed(site), *locks.never_opened(level)):
            # A loop would repeat its mistake. A modelled level has no lines, so there a few are told.
            told[each.code, each.origin] += 1
            if told[each.code, each.origin] <= (_MOST_IN_A_FILE if site.layout.file else 1):
                warning = Diagnostic("warning", each.code, level.path, each.message, each.hint, *each.origin, 1)
                found.append((warning, tuple(map(float, each.where))))
    return found


@lru_cache(16)
def _surveyed(site: "Site") -> list["Finding"]:
    """Remembered, so that under watch a save casts rays only in the level that it changed."""
    from gamekiln.kits.spatial.audit import flicker, spaces, ways

    checks = (spaces.standing, spaces.spots, spaces.volumes, ways.doorways, ways.stairs, ways.links, flicker.flicker)
    return [each for check in checks for each in check(site)]
