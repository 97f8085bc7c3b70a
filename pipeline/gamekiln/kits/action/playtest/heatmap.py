"""The bots' runs, drawn over the levels as the game shows them."""

from collections.abc import Mapping, Sequence

from gamekiln.graph.model import Game, Level
from gamekiln.playtest.bots.heatmap import draw_runs, draw_tags, heatmap_of
from gamekiln.playtest.bots.report import BotReport, Place
from gamekiln.playtest.bots.runs import BotRun
from gamekiln.playtest.poster import Atlas, Point, Poster
from gamekiln.playtest.report import Report


def draw_heatmap(
    game: Game, assets: Mapping[str, bytes], runs: Mapping[str, Sequence[BotRun]], report: Report
) -> bytes:
    atlas, tile = Atlas(game, assets), game.settings.tile_size

    def middle(place: Place) -> Point:
        return (place.cell["column"] + 0.5) * tile, (place.cell["row"] + 0.5) * tile

    def draw(poster: Poster, level: Level, here: Sequence[BotRun], summary: BotReport) -> None:
        for strip in atlas.strips(level):
            draw_runs(strip, here)
            draw_tags(strip, summary, middle)
            poster.strip(strip, tile)

    return heatmap_of(game, runs, report, atlas.width, draw)
