"""Retakes the pictures in docs/games.md, or those named: Chromium, playing a bot's run.

Run `doit web playtest` in each game first.
"""

import re
import sys
from pathlib import Path

from gamekiln.playtest.replay import read_replay, replay_pack
from gamekiln.web.serve import serving
from tests.support.browser import GamePage, launch

TOP = Path(__file__).parents[2]
WINDOW = {"width": 960, "height": 540}
MOVES = {"full-fathom": 62, "full-fathom-shop": 31}
"""In these, the run stops after so many moves, and the window is as large as a deckbuilder wants."""
WIDE_WINDOW = {"width": 1280, "height": 720}
MOMENTS = {
    "bedtime-ghost": ("bedtime-ghost", "level12", "s.board.moves == 14"),
    "borrowed-light": ("borrowed-light", "harbour", "s.player.z < 0.9"),
    "borrowed-light-cistern": ("borrowed-light", "lighthouse", "s.player.z < -38"),
    "borrowed-light-crab": ("borrowed-light", "cove", "s.player.z < 2"),
    "borrowed-light-wreck": ("borrowed-light", "harbour", "s.player.x > 23"),
    "evening-bell": ("evening-bell", "village", "s.tick > 1500 && s.player.y < 190"),
    "evening-bell-cellar": ("evening-bell", "cellar", "s.player.x < 400"),
    "evening-bell-lair": ("evening-bell", "lair", "s.player.y < 250 && (window.since ??= s.tick) < s.tick - 150"),
    "evening-bell-moat": ("evening-bell", "moat", "s.player.x > 400"),
    "frostfall": ("frostfall", "level1", "s.tick > 240"),
    "full-fathom": ("full-fathom", "main", "s.tick > 2722 && !s.cards.view.busy"),
    "full-fathom-shop": ("full-fathom", "main", "s.tick > 1456 && !s.cards.view.busy"),
    "last-ember": ("last-ember", "hearth", "s.tick > 195"),
    "last-ember-frostpeak": ("last-ember", "frostpeak", "s.player.x > 1080"),
    "last-ember-hollow": ("last-ember", "hollow", "s.player.x > 2000 && s.player.y < 260"),
    "last-ember-kiln": ("last-ember", "kiln", "s.player.x > 560"),
    "scrapyard-siege": ("scrapyard-siege", "yard", "s.tick > 300"),
    "starlight-fox": ("starlight-fox", "ridge", "s.player.x > 1000"),
}


def take(browser, picture, game, level, moment):
    build = TOP / "games" / game / "build"
    # Rooms have one run between them.
    names = (f"{level}.expert.1.json", f"{level}.solver.0.json", "*.expert.1.json")
    replay = next(found for name in names for found in build.glob(f"playtest/replays/{name}"))
    played, window = replay.read_bytes(), WIDE_WINDOW if picture in MOVES else WINDOW
    if picture in MOVES:
        played = re.sub(rb'((?:choose\S+ wait\S+ ){%d})[^"]*' % MOVES[picture], rb"\1wait:1", played, count=1)
    pack = replay_pack((build / "web/index.pck").read_bytes(), read_replay(played, replay.name))
    with serving(build / "web", pack=pack) as url, GamePage.open(browser, url, viewport=window) as page:
        page.wait(f"s.level == '{level}' && {moment}", timeout=600_000)
        page.screenshot(TOP / f"docs/images/{picture}.png")
        assert page.errors == []


if __name__ == "__main__":
    with launch() as chromium:
        for name, when in MOMENTS.items():
            if name in sys.argv or len(sys.argv) == 1:
                take(chromium, name, *when)
