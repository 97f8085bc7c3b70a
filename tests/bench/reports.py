"""A playtest against the peer's."""

import json
import shutil

from tests.bench.measure import DOIT, at_least, medians, seconds
from tests.bench.subject import bench_graph
from tests.support.games import write_game


def nine_runs(folder, peer):
    """Both games are built beforehand. Ours starts with no earlier runs or replay, and also proves the win."""
    game = write_game(folder / "nine", bench_graph())
    seconds([*DOIT, "godot"], game)

    def playtest():
        shutil.rmtree(game / "build/playtest", ignore_errors=True)
        return seconds([*DOIT, "playtest", "--runs", "3"], game)

    (ours,) = medians(7, playtest)
    report = json.loads((game / "build/playtest/report.json").read_bytes())
    assert report["winnable"] and sum(each["runs"] for each in report["profiles"].values()) == 9
    detail = f"{ours:.2f} s, {peer.playtest:.1f} s"
    yield at_least("nine runs with proof and reports, against the peer", peer.playtest / ours, 5, detail)
