"""Whether the search has shown that a level has no solution, or that a thing in it cannot be reached."""

from collections.abc import Sequence

from gamekiln.graph.model import Game, Level
from gamekiln.graph.suggest import listing
from gamekiln.kits.board.format import rules_end
from gamekiln.kits.board.report import Search, counted
from gamekiln.playtest.kit import LEAVE_OUT, Ruling


def rule_out(game: Game, level: Level, name: str, runs: Sequence[Search]) -> Ruling:
    """Only patterns move things, so what is carried in, and any rule but one that ends the level, changes nothing."""
    if not runs:
        return Ruling(False, "it has not been searched")
    run = runs[0]
    if run.outcome == "unproved":
        is_spent = run.expansions >= game.own["budget"]
        limit = "its budget of" if is_spent else "memory after"
        hint = "make the level smaller" + ', or raise "search_budget" in the check\'s "overrides"' * is_spent
        return Ruling(False, f"the search ran out of {limit} {counted(run.expansions, 'expansion')}", hint)
    if run.outcome != "unsolvable":
        foiled = f"the patterns allow it in {counted(len(run.moves), 'move')}, but not when those were played"
        hint = run.fault["hint"] if run.fault else "look for a rule that loses, restarts or leaves the level"
        return Ruling(False, run.detail or foiled, hint)
    tried = f"the search tried all {counted(run.states, 'position')} that moves lead to"
    if game.scripts:
        return Ruling(False, f"{tried}, but {listing(game.scripts.values())} may do anything", LEAVE_OUT)
    if not name and rules_end(game, level):
        return Ruling(False, f"{tried}, but it cannot follow a rule that ends the level", LEAVE_OUT)
    return Ruling(True, tried, "change the map or the patterns")
