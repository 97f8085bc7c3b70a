"""The side-view bots on slopes, ice and belts, in water, and among tiles that hurt, break or change."""

from tests.playtest.obstacles import level
from tests.playtest.play import playable
from tests.playtest.terrain_levels import LEVELS, terrain_game

LAST_RESORTS = {
    "thorns_with_no_way_round": level("####### .P.x.E. #######"),
    "lava_with_no_way_round": level("####### .P.!.E. #######"),
}


def test_every_skill_crosses_every_terrain_and_the_expert_is_hurt_only_where_it_must_be(tmp_path):
    game = playable(terrain_game(LEVELS | LAST_RESORTS), tmp_path)
    runs = game.play(("expert", "average", "novice"))
    assert game.findings == []
    assert {(run.level, run.outcome, len(run.deaths)) for run in runs if not run.won} == {
        ("lava_with_no_way_round", "stuck", 0)
    }
    experts = [run for run in runs if run.profile == "expert" and run.won]
    assert [(run.level, [hit.cause for hit in run.hits]) for run in experts if run.hits or run.deaths] == [
        ("thorns_with_no_way_round", ["thorns"])
    ]
    assert [run.level for run in experts if run.level in LEVELS and (run.given_up or run.seconds > 10)] == []
