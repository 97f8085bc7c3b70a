"""Retakes the pictures in docs/games.md: Chromium, playing a bot's run. Run `doit web playtest` in each game first."""

from pathlib import Path

from gamekiln.playtest.replay import read_replay, replay_pack
from gamekiln.web.serve import serving
from tests.support.browser import GamePage, launch

TOP = Path(__file__).parents[2]
WINDOW = {"width": 960, "height": 540}
MOMENTS = {
    "bedtime-ghost": ("bedtime-ghost", "level12", "s.board.moves == 14"),
    "frostfall": ("frostfall", "level1", "s.tick > 240"),
    "last-ember": ("last-ember", "hearth", "s.tick > 195"),
    "last-ember-frostpeak": ("last-ember", "frostpeak", "s.player.x > 1080"),
    "last-ember-hollow": ("last-ember", "hollow", "s.player.x > 2000 && s.player.y < 260"),
    "last-ember-kiln": ("last-ember", "kiln", "s.player.x > 560"),
    "scrapyard-siege": ("scrapyard-siege", "yard", "s.tick > 300"),
    "starlight-fox": ("starlight-fox", "ridge", "s.player.x > 1000"),
}


def take(browser, picture, game, level, moment):
    build = TOP / "games" / game / "build"
    replay = next(
        build.glob(f"playtest/replays/{level}.expert.1.json"), build / f"playtest/replays/{level}.solver.0.json"
    )
    pack = replay_pack((build / "web/index.pck").read_bytes(), read_replay(replay.read_bytes(), replay.name))
    with serving(build / "web", pack=pack) as url, GamePage.open(browser, url, viewport=WINDOW) as page:
        page.wait(f"s.level == '{level}' && {moment}")
        page.screenshot(TOP / f"docs/images/{picture}.png")
        assert page.errors == []


if __name__ == "__main__":
    with launch() as chromium:
        for name, when in MOMENTS.items():
            take(chromium, name, *when)
