"""Any graph that validates also builds, and runs with no script error. GAMEKILN_TEST_SEEDS widens the search."""

import os
import random

import pytest

from gamekiln.engine.log import runtime_reports
from gamekiln.system.files import Files
from tests.engine.random_games import valid_graph
from tests.support.packs import build


@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMEKILN_TEST_SEEDS", "4"))))
def test_a_valid_graph_runs_with_no_script_error(seed, tmp_path):
    rng = random.Random(seed)
    graph = next(filter(None, (valid_graph(rng, Files(tmp_path)) for _ in range(10))))
    assert len(graph["rules"]) >= 5
    presentation = ["--present"] if seed % 2 else []
    run = build(graph, tmp_path, art=True).run(
        "res://addons/gamekiln/runtime/scripted_run.gd", "--tour", "--ticks=90", *presentation
    )
    # A guard against a rule loop or runaway spawning is a proper end too.
    assert {report["type"] for report in runtime_reports(run.log)} & {"finished", "diagnostic"}, run.log
