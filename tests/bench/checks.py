"""Whole `doit check` commands on a built game."""

import json
import shutil

from gamekiln.design import scaffold
from tests.bench.measure import DOIT, at_most, medians, seconds

RUNS = 5


def fifty_checks(folder, _peer):
    """The checks differ, and each plays about five seconds. Before a round, all record of earlier ones is removed."""

    def game_with(count):
        game = folder / str(count)
        scaffold.write_new(game, scaffold.from_example("platformer"))
        seconds(DOIT, game)
        (game / "checks").mkdir()
        for number in range(count):
            words = f"right:{20 + number} right+jump:12 left:{30 + number} wait:{238 - 2 * number}"
            expect = [{"at": 10, "that": "Player.x > 0"}, "tick == 300", f"score < {1000 + number}"]
            (game / f"checks/{number}.json").write_text(json.dumps({"input": words, "expect": expect}))

        def measure():
            shutil.rmtree(game / "build/.state/check", ignore_errors=True)
            return seconds([*DOIT, "check"], game)

        return measure

    one, fifty = medians(RUNS, game_with(1), game_with(50))
    yield at_most("50 checks, against one", fifty / one, 5, f"{fifty:.2f} s and {one:.2f} s")
