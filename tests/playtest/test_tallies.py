"""Win rates and places of trouble."""

import pytest

from gamekiln.playtest.bots.report import places, tiles
from gamekiln.playtest.bots.runs import BotRun, Spot
from gamekiln.playtest.runs import by_profile, wilson_interval


@pytest.mark.parametrize(
    ("wins", "runs", "interval"), [(0, 0, (0, 1)), (0, 10, (0, 0.278)), (5, 10, (0.237, 0.763)), (3, 3, (0.438, 1))]
)
def test_the_interval_is_wilsons(wins, runs, interval):
    assert wilson_interval(wins, runs) == pytest.approx(interval, abs=0.001)


def test_a_run_in_which_the_engine_broke_is_no_loss():
    outcomes = ("won", "lost", "stuck", "hung", "error")
    tallies = by_profile([BotRun(level="a", profile="novice", seed=1, outcome=each, ticks=120) for each in outcomes])
    assert (tallies["novice"].wins, tallies["novice"].runs, tallies["novice"].seconds_to_win) == (1, 3, 2)
    assert tallies["expert"].win_rate is None


def test_nearby_events_of_one_kind_are_one_place():
    events = [("fall", 5), ("fall", 6), ("fall", 6), ("fall", 20), ("Slime", 6)]
    found = places([(what, Spot(tick=0, x=column * 32, y=70)) for what, column in events], tiles(32))
    assert [(each.what, each.column, each.row, each.count) for each in found] == [
        ("fall", 6, 2, 3),
        ("Slime", 6, 2, 1),
        ("fall", 20, 2, 1),
    ]
