"""The bots with a sword, among blocks, buttons and pots."""

import pytest

from gamekiln.kits.registry import kit_of
from gamekiln.playtest.runs import Attempt
from gamekiln.system.files import Files
from tests.playtest.cast import area
from tests.playtest.play import playable
from tests.playtest.verb_levels import FROM_ABOVE, FROM_THE_SIDE, level, verbs_game

SKILLS = ("expert", "average", "novice")


@pytest.mark.parametrize(("levels", "side_view"), [(FROM_ABOVE, False), (FROM_THE_SIDE, True)], ids=["above", "side"])
def test_every_skill_uses_every_verb_and_the_expert_is_never_hit(tmp_path, levels, side_view):
    game = playable(verbs_game(levels, side_view), tmp_path)
    runs = game.play(SKILLS)
    assert game.findings == []
    assert [(run.level, run.profile, run.outcome, run.detail) for run in runs if not run.won] == []
    hits = {
        skill: [x for run in runs for x in run.hits if run.profile == skill and x.cause != "rule"] for skill in SKILLS
    }
    assert hits["expert"] == [] != hits["novice"]
    healed = [run for run in runs if run.level == "hearts"]
    assert all("Heart" in [each.entity for each in run.pickups] for run in healed)
    assert [each.level for each in game.prove(runs=runs).replay.segments] == list(levels)


def test_a_gun_does_for_a_sword_and_a_hopeless_puzzle_is_left_alone(tmp_path):
    levels = {
        "eye": level("t&&.#.. &&&PD.E ....#..", armed=False),
        "bushes": level("..%%#... .P%%%%.E ..%%#...", armed=False),
        "hopeless": level("B...#.. P.x.D.E x...#..", armed=False),
    }
    runs = playable(verbs_game(levels, False, Weapon={}), tmp_path).play()
    assert [run.outcome for run in runs] == ["won", "won", "stuck"]
    assert "Exit" in {each.entity for each in runs[2].given_up}


def test_a_gun_that_needs_an_item_fires_only_once_it_has_been_fetched(tmp_path):
    levels = {"without": level("t&&P#.. &&&.D.E ....#.."), "with": level("t&&P#.. &&&.D.E K...#..")}
    runs = playable(verbs_game(levels, False, Weapon={"needs_item": "key", "auto_fire": True}), tmp_path).play()
    assert [run.outcome for run in runs] == ["stuck", "won"]


def test_it_cuts_tiles_for_a_rule_that_rewards_it_and_is_not_said_only_to_tap_its_sword(tmp_path):
    rules = [{"on": "Exit.triggered", "do": "win()"}, {"on": "Terrain.broken", "do": "spawn('Key')"}]
    graph = verbs_game({"main": level("%...#.. ..P.L.E ....#..", *rules)}, False, Melee={"action": "slash"})
    game = playable(graph | {"actions": {"slash": ["F"]}}, tmp_path)
    assert [run.outcome for run in game.play()] == ["won"]
    assert kit_of(game.game).playtester(game.game, Files(tmp_path)).notes() == []


def test_a_sword_from_one_room_cuts_the_way_to_another_and_a_plate_opens_a_doorway(tmp_path):
    maps = {
        "hall": "####.#### #.......# %%..P.... #.......# #########",
        "attic": "######### #.......# #..S....# #.......# ####.####",
        "grove": "######### #..k....# #........ #.......# #########",
        "store": "######### #..#....# ...L.B.x# #..#..W.# #########",
        "crypt": "##### #V.E# #####",
    }
    rooms = {name: {"map": rows.split()} for name, rows in maps.items()}
    rooms["hall"]["edges"] = {"left": "grove", "right": "store", "up": "attic"}
    graph = verbs_game(rooms, False) | {"rules": [{"on": "Exit.triggered", "do": "win()"}]}
    graph["entities"]["Way"] = area((28, 28), Doorway={"to": "crypt", "starts_open": False})
    graph["entities"]["Back"] = area((28, 28), Doorway={"to": "store"})
    graph["entities"]["Plate"]["components"]["Switch"] = {"target": "Way", "mode": "hold", "by": "Block"}
    graph["legend"] |= {"W": "Way", "V": "Back"}
    game = playable(graph, tmp_path)
    (run,) = game.run([Attempt(level="hall", profile="expert", seed=0)])
    assert (game.findings, run.outcome) == ([], "won")
    assert [visit[0] for visit in run.visits][-4:] == ["grove", "hall", "store", "crypt"]
