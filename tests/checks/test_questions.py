"""Checks that ask a bot or the audit: each kind passes, fails and is undecided, in the real engine."""

import json
import shutil

import pytest

from gamekiln.engine.toolchain import find_godot
from gamekiln.graph.text import load_document
from gamekiln.playtest.checks import patch_in
from gamekiln.playtest.examiner import Inquiry, examine
from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import Carried, Replay, Segment, read_replay
from gamekiln.playtest.words import read_words
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.packs import game_pack
from gamekiln.tasks.playing import playtester
from gamekiln.tasks.session import Session
from gamekiln.tasks.variants import overridden
from gamekiln.tasks.work import Work
from tests.checks.levels import NO_DASH, chasm, chasm_game, without
from tests.support.games import write_game
from tests.support.puzzles import PUSH


def recording(*segments):
    return json.dumps({"format": 2, "segments": [{"level": level, "input": words} for level, words in segments]})


class Asked:
    def __init__(self, folder, graph, checks, files=None):
        texts = {f"checks/{name}.json": json.dumps(check, indent=1) for name, check in checks.items()}
        self.folder = write_game(folder, graph, texts | (files or {}))
        self.outcomes = self.run()

    def run(self):
        result = Session(self.folder).run(["check"])
        assert all(each.ok for each in result.ran if each.stage != "check"), result.diagnostics
        return {each.part: each for each in result.ran if each.stage == "check" and each.part}

    def passed(self, name):
        assert self.outcomes[name].ok, self.outcomes[name].diagnostics
        return "\n".join(self.outcomes[name].notes)

    def failed(self, name):
        errors = [each for each in self.outcomes[name].diagnostics if each.severity == "error"]
        assert errors and {each.file for each in errors} == {f"checks/{name}.json"}
        return "\n".join(f"{each.line}: {each.message}; {each.hint}" for each in errors)

    def left(self, name):
        return (self.folder / "build/check" / name).exists()


@pytest.fixture(scope="module")
def side(tmp_path_factory):
    jumps_alone = without("Hurtbox", "Stomp", base=NO_DASH)
    checks = {
        "dash": {"reachable": ["gem"], "won_within": 10, "bot": "average"},
        "no-dash": {"overrides": jumps_alone, "unreachable": ["Gem"]},
        "no-dash-wrong": {"overrides": jumps_alone, "reachable": ["Gem"]},
        "narrow": {"unreachable": ["Gem"], "overrides": jumps_alone | {"levels": {"chasm": {"map": chasm(5)}}}},
        "enemy": {"unreachable": ["Gem"], "overrides": NO_DASH},
        "slow": {"won_within": 0.1},
        "slow-bot": {"won_within": 0.1, "bot": "expert"},
        "key": {"level": "vault", "start": {"items": {"key": 1}}, "winnable": True},
        "no-key": {"level": "vault", "start": {}, "winnable": False, "unreachable": "Exit"},
        "no-key-wrong": {"level": "vault", "start": {}, "won_within": 60},
        "no-start": {"level": "vault", "winnable": True},
        "typos": {"level": "vault", "won_within": "9", "unreachable": ["Exit", "Gme", "Gem", "Player"], "bot": "pro"},
    }
    return Asked(tmp_path_factory.mktemp("side"), chasm_game(), checks)


def test_the_dash_crosses_the_gap_and_each_run_is_kept(side):
    assert "Gem in the level chasm can be reached: the average did it" in side.passed("dash")
    pack, godot = game_pack(Work(GameFolder(side.folder), "check")), find_godot().command
    replay = read_replay((side.folder / "build/check/dash/Gem.replay.json").read_bytes(), "it")
    assert verify(replay, pack, godot).score >= 100
    assert side.left("dash/won_within.replay.json")


def test_without_the_dash_the_gem_cannot_be_had(side):
    assert "cannot be reached: the Gem at column 20, row 6 is too high or too far" in side.passed("no-dash")
    assert "Gem in the level chasm cannot be reached" in side.failed("no-dash-wrong")


def test_a_gap_that_a_jump_crosses_fails_with_the_run_that_does(side):
    assert side.failed("narrow").startswith("3: Gem in the level chasm can be reached: the expert did it")
    assert side.left("narrow.replay.json") and side.left("narrow.png")


def test_an_enemy_leaves_it_undecided_and_the_hint_is_what_decides_it(side):
    said = side.failed("enemy")
    assert "undecided" in said and "a hit from Slime can throw Player and Player can bounce off Slime" in said
    assert json.dumps(without("Hurtbox", "Stomp")) in said


def test_a_slow_win_settles_only_a_claim_about_that_bot(side):
    assert "undecided whether the level chasm can be won within 0.1 s: the fastest run" in side.failed("slow")
    assert "the level chasm is not won within 0.1 s" in side.failed("slow-bot")


def test_a_later_level_is_asked_with_what_is_carried_in(side):
    assert "the level vault can be won" in side.passed("key")
    assert side.passed("no-key").count("too few keys") == 2
    assert "the level vault cannot be won" in side.failed("no-key-wrong")
    said = side.failed("no-start")
    assert "undecided" in said and '"start" says' in said


def test_mistakes_are_told_at_their_lines(side):
    lines = side.failed("typos").splitlines()
    expected = ["3: expected a number", "6: 'Gme' is no", "7: the level vault has no Gem", "8: 'Player' is the", "10: "]
    assert len(lines) == len(expected) and all(map(str.startswith, lines, expected))
    assert "did you mean 'Gem'?" in lines[1]


def test_a_recording_decides_it_and_no_pass_outlives_it(side, tmp_path):
    folder = shutil.copytree(side.folder, tmp_path / "game", ignore=shutil.ignore_patterns("checks"))
    mine = {"replays/mine.json": recording(("chasm", "left:120"), ("vault", "right:240"))}
    asked = Asked(folder, chasm_game(), {"vault": {"level": "vault", "won_within": 5}}, mine)
    assert "replays/mine.json did it" in asked.passed("vault")
    assert asked.run() == {}
    (folder / "replays/mine.json").write_text(recording(("chasm", "left:120"), ("vault", "right:5")))
    asked.outcomes = asked.run()
    assert "no recording does it" in asked.failed("vault")


@pytest.mark.parametrize(("gap", "step"), [(7, 0), (0, 4)])
def test_no_timing_of_a_jump_does_what_the_audit_is_sure_that_none_can(side, gap, step):
    """Each is one tile more than a jump can do, which the same runs show."""
    for easier in (False, True):
        rows = chasm(gap - (easier and gap > 0), step - (easier and not gap), enemy=".")
        text = json.dumps({"overrides": NO_DASH | {"levels": {"chasm": {"map": rows}}}})
        work = Work(GameFolder(side.folder), "check")
        game, pack = overridden(work, patch_in(load_document(text.encode(), "checks/a.json")))
        tester = playtester(work, game)
        assert tester.rule_out(game.levels[0], "Gem", None, ()).is_sure != easier
        jumps = (read_words(f"right:{ticks} right+jump:110", None) for ticks in range(52, 26, -1))
        runs = [("", Replay(segments=(Segment(level="chasm", inputs=each),), start=Carried())) for each in jumps]
        (found,) = examine([Inquiry("chasm", "Gem", 999, tester.plan(), runs, [])], pack, find_godot().command)
        assert not found.problem and bool(found.best) == easier


def test_top_down_with_tags_and_named_placements(tmp_path):
    area = {"body": "area", "shape": {"type": "rect", "size": [16, 16]}}
    graph = {
        "name": "Rooms",
        "genre": "topdown",
        "entities": {
            "Player": {"components": {"PlayerInput": {}, "TopDownMovement": {}}},
            "Gem": area | {"tags": ["loot"], "components": {"Collectible": {}}},
            "Exit": area | {"components": {"TriggerZone": {}}},
        },
        "level": {
            "legend": {"#": "solid", "P": "Player", "g": "Gem", "h": {"entity": "Gem", "name": "hoard"}, "E": "Exit"},
            "map": ["#############", "#.......#...#", "#P..E..g#.h.#", "#.......#...#", "#############"],
        },
        "rules": [{"on": "Exit.triggered", "do": "win()"}],
    }
    asked = Asked(tmp_path, graph, {"a": {"reachable": ["loot", "Exit"], "unreachable": "hoard", "won_within": 3}})
    said = asked.passed("a")
    assert "loot in the level main can be reached" in said and "column 10, row 2 is walled in" in said


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    graph = {
        "name": "Crates",
        "genre": "puzzle",
        "entities": {"Player": {}, "Crate": {}, "Gem": {}}
        | {"Goal": {"layer": "floor"}, "Ice": {"layer": "floor"}, "Star": {"layer": "item"}},
        "legend": {"@": "Player", "$": "Crate", ".": "Goal", "g": "Gem", "~": "Ice", "*": ["Ice", "Star"]},
        "patterns": [
            PUSH,
            {"find": "moving Player | Gem", "replace": "Player | "},
            {"find": "moved Player Ice", "replace": "moving Player Ice", "late": True},
        ],
        "win": "every Goal has a Crate",
        "levels": [
            {"name": "one", "map": ["##########", "#g @ $ .##", "### ######", "###*######", "### ######", "#" * 10]},
            {"name": "two", "map": ["#######", "#@$.g #", "#######"]},
        ],
    }
    stuck = {"patterns": graph["patterns"][1:]}
    checks = {
        "yes": {"won_within": 10, "reachable": ["Gem", "Star"]},
        "no": {"overrides": stuck, "winnable": False, "unreachable": "Goal"},
        "behind-the-win": {"level": "two", "unreachable": "Gem"},
        "wrong": {"winnable": False, "unreachable": "Star"},
        "wrong-yes": {"overrides": stuck, "won_within": 60, "reachable": "Goal"},
        "budget": {"overrides": stuck | {"search_budget": 1}, "winnable": False, "reachable": "Goal"},
        "rule": {"overrides": stuck | {"+rules": [{"on": "Star.removed", "do": "win()"}]}, "winnable": False},
        "endless": {"overrides": {"settings": {"endless": True}, "win": None}, "reachable": "Gem", "winnable": False},
        "no-end": {"overrides": {"settings": {"endless": True}, "win": None}, "level": "two", "won_within": 9},
        "bot": {"won_within": 5, "bot": "expert"},
    }
    return Asked(tmp_path_factory.mktemp("board"), graph, checks)


def test_the_solver_shows_what_can_be_done_even_in_the_middle_of_a_slide(board):
    assert board.passed("yes").count("the solver did it") == 3
    assert board.failed("wrong").count("the solver did it") == 2 and board.left("wrong.png")


def test_an_endless_puzzle_is_searched_all_the_same(board):
    assert "the solver did it" in board.passed("endless") and "cannot be won" in board.passed("endless")
    assert "this game is endless" in board.failed("no-end")


def test_an_exhausted_search_shows_what_cannot(board):
    assert board.passed("no").count("the search tried all") == 2
    assert "Gem in the level two cannot be reached" in board.passed("behind-the-win")
    assert board.failed("wrong-yes").count("the search tried all") == 2


def test_a_search_that_is_not_the_whole_story_decides_nothing(board):
    assert board.failed("budget").count("ran out of its budget") == 2
    assert "undecided" in board.failed("rule") and "a rule that ends the level" in board.failed("rule")
    assert "no bots to choose from" in board.failed("bot")
