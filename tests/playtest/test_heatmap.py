"""The heatmap and report.md, from made-up runs."""

import io

import numpy as np
from PIL import Image

from gamekiln.kits.action.playtest.heatmap import draw_heatmap
from gamekiln.kits.action.playtest.tester import BotPlaytester
from gamekiln.playtest.bots.runs import BotRun, Death
from gamekiln.playtest.proof import Proof
from gamekiln.playtest.report import report_markdown
from gamekiln.playtest.verdict import make_report
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.support.packs import small_graph

NO_PROOF = Proof(replay=None, detail="no bot finished the level main")


def game_of(tmp_path, columns, **changes):
    graph = small_graph(**changes)
    graph["level"]["map"] = ["." * columns] * 7 + [".P".ljust(columns - 2, ".") + "E.", "#" * columns]
    return validate_data(graph, Files(tmp_path)).game


def picture(game, **telemetry):
    runs = {"main": [BotRun(level="main", profile="novice", seed=1, outcome="lost", **telemetry)]}
    return np.asarray(
        Image.open(io.BytesIO(draw_heatmap(game, {}, runs, make_report(BotPlaytester(game), runs, NO_PROOF)))), int
    )


def changed_columns(before, after):
    return np.flatnonzero((np.abs(after - before) > 8).any(axis=(0, 2)))


def test_a_death_is_marked_where_it_was_and_no_route_leads_to_the_respawn(tmp_path):
    game, death = game_of(tmp_path, 30), Death(tick=10, x=600, y=200, cause="fall")
    plain = picture(game)
    margin = 24
    marked = changed_columns(plain, picture(game, deaths=[death])) - margin
    assert 500 < marked[0] < 600 < marked[-1] < 700
    route = [(560, 200), (590, 200), (420, 200), (400, 200)]
    drawn = set(changed_columns(plain, picture(game, deaths=[death], route=route)) - margin)
    assert 410 in drawn and 470 not in drawn


def test_a_long_level_is_cut_into_strips(tmp_path):
    height, width, _ = picture(game_of(tmp_path, 400)).shape
    assert width < 2000 and height > 4 * 9 * 16


def test_the_users_text_stays_text(tmp_path):
    game = game_of(tmp_path, 12, name="<b>*BotRun*</b> | 走れ")
    text = report_markdown(make_report(BotPlaytester(game), {"main": []}, NO_PROOF)).decode()
    assert text.startswith(r"# Playtest of \<b\>\*BotRun\*\</b\> \| 走れ") and "Not proved winnable" in text
    assert picture(game).any()
