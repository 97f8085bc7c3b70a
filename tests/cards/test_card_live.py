"""A run that goes on through a swap, a rewind and a save."""

import copy

import pytest

from gamekiln.graph.model import Game
from gamekiln.live.recorded import Take
from gamekiln.playtest.replay import Carried
from gamekiln.system.errors import GamekilnError
from tests.live.rewinding import run
from tests.support.decks import duel

GRAPH = duel({"deck": {"strike": 5, "jab": 1}, "hand": 6}, cards=[{"name": "jab", "do": "gain('thorns', 1)"}])
CHOOSE = """
var choose = func(choice):
	Game.input = KilnReplayInput.new([{"choice": choice}, 0, 0])
	for tick in 3:
		Game.step()
var play = func(card):
	choose.call(World.run.names(World.run.hand).find(card))
Game.new_run()
choose.call(1007)
choose.call(0)
play.call("jab")
play.call("strike")
"""


def edited(change):
    graph = copy.deepcopy(GRAPH)
    change({name: table["rows"] for name, table in graph["tables"].items()}, graph["level"])
    return graph


def sharper(rows, level):
    rows["cards"][0]["do"] = "damage(8)"
    rows["cards"].reverse()
    rows["enemies"][0]["health"] = 30
    level["deck"]["guard"] = 1


def without_much(rows, level):
    del rows["cards"][2], rows["statuses"][4], level["deck"]["jab"]
    rows["moves"][0]["name"] = rows["enemies"][0]["moves"][0] = "nip"


def other_enemy(rows, level):
    rows["enemies"][0]["name"] = "bat"
    for encounter in rows["encounters"]:
        encounter["enemies"] = ["bat"]


def test_an_edit_changes_the_cards_in_hand_and_what_has_gone_is_dropped(tmp_path):
    steps = """
seen.sharper = swap("sharper").state.cards
play.call("strike")
seen.struck = Game.state().cards
seen.fewer = swap("without_much").state.cards
seen.other = swap("other_enemy").state.cards
"""
    edits = {change.__name__: edited(change) for change in (sharper, without_much, other_enemy)}
    seen = run(tmp_path, GRAPH, CHOOSE + steps, "--present", art=True, edits=edits)
    now = seen["sharper"]
    assert [each["text"] for each in now["hand"]] == ["Deal 8 damage."] * 4 + ["Gain 5 block."]
    assert (now["deal"], now["energy"], now["enemies"][0]["health"], now["hero"]["statuses"]) == (
        7,
        1,
        24,
        {"thorns": 1},
    )
    assert seen["struck"]["enemies"][0]["health"] == 16
    fewer = seen["fewer"]
    assert (fewer["deck"], fewer["hero"]["statuses"], fewer["enemies"][0]["intent"]) == (
        ["strike"] * 5,
        {},
        "Deal 7 damage.",
    )
    assert seen["other"]["screen"] == "reward"


def test_a_rewind_steps_back_by_moves_and_a_save_goes_on_in_mid_fight(tmp_path):
    steps = """
await get_tree().process_frame
var saved = JSON.stringify(Game.presentation.save.progress)
seen.saved = Game.state().cards
choose.call(999)
play.call("strike")
seen.played_on = Game.state().cards
seen.opened = ask("open")
seen.back = ask("seek", {"to": seen.opened.back.find(2)}).state.cards
seen.watched = watch()
ask("play_on")
Game.show_title()
KilnSnapshot.resume(JSON.parse_string(saved))
seen.resumed = Game.state().cards
var resumed = func(): return live._keeping._played([live.recorder.take]).resumed
seen.vars = GameState.vars.duplicate()
choose.call(999)
play.call("strike")
seen.again = Game.state().cards
seen.lacks_moves = [resumed.call()]
var damaged = JSON.parse_string(saved)
damaged.within.world.run = damaged.within.world.run.left(200)
KilnSnapshot.resume(damaged)
seen.damaged = Game.state().cards
choose.call(0)
seen.lacks_moves.append(resumed.call())
while World.run.screen != "lost":
	choose.call(999)
hold([], World.END_TICKS)
await get_tree().process_frame
seen.after_death = [GameState.phase, Game.presentation.save.progress.has("within")]
"""
    seen = run(tmp_path, duel(GRAPH["level"], cards=[{"name": "jab"}]), CHOOSE + steps, "--present", art=True)
    for state in (
        *map(seen.get, ("back", "saved", "resumed", "played_on", "again")),
        seen["watched"]["state"]["cards"],
    ):
        del state["view"]
    assert seen["opened"]["unit"] == "move" and seen["back"] == seen["saved"] == seen["resumed"]
    assert seen["watched"]["same"] and seen["watched"]["state"]["cards"] == seen["played_on"] == seen["again"]
    assert (seen["vars"]["enemy_health"], seen["damaged"]["screen"]) == (14, "map")
    assert (seen["after_death"], seen["lacks_moves"]) == (["lost", False], [True, False])


def test_what_a_menu_gave_is_saved(tmp_path):
    menus = {"gift": {"options": [{"text": "Take", "do": "add_score(7)"}]}}
    rules = [{"on": "GameState.var_changed", "if": "event.name == 'floor'", "do": "open_menu('gift')"}]
    steps = """
Game.new_run()
for choice in 2:
	Game.input = KilnReplayInput.new([{"choice": 0}, 0, 0])
	for tick in 3:
		Game.step()
	await get_tree().process_frame
	seen[str(choice)] = Game.presentation.save.progress.within.carried.score
"""
    assert run(tmp_path, duel() | {"menus": menus, "rules": rules}, steps, "--present", art=True) == {"0": 0, "1": 7}


def test_play_that_went_on_from_a_save_is_refused_with_the_reason():
    with pytest.raises(GamekilnError, match="from a save in the middle of main"):
        Take(level="main", start=Carried(), inputs=(), resumed=True).insist_on_replayable(Game.model_construct())
