import re

import pytest

from gamekiln.generators.level import Landmark, Level
from gamekiln.system.errors import GamekilnError
from tests.generators.scripts import SCRIPT, level_game, only_error, run


def picture(level):
    return str(level).split("\n")


def test_the_vocabulary_draws_what_it_says():
    level = Level(18, 7)
    hall = level.room(1, 1, 10, 5)
    assert hall.door("right", at=3) == Landmark("right door", 11, 4)
    assert hall.stairs(4, 0, 3, run=2) == Landmark("top of the stairs", 10, 4)
    hall.wall(2, opening=(0, 2))
    assert hall.place("Player", 0, 0) == Landmark("Player", 1, 1)
    assert level.platform(13, 3, 3) == Landmark("platform", 14, 4)
    level.floor(14, 0)
    assert picture(level) == [
        "############......",
        "#..#..............",
        "#..#..............",
        "#..#.....###.===..",
        "#......#####......",
        "#P...#######......",
        "############..####",
    ]


def test_frames_nest_and_a_mirror_turns_everything_in_it():
    def tower(frame):
        room = frame.frame(1, 0, 8, 6).room(1, 1, 6, 4)
        room.door("left", entity="Door")
        room.frame(1, 0, 4, 3, mirror=True).stairs(3, 0, 2, direction="left")
        room.door("top", at=4, size=1)
        return room.place("Key", 5, 3)

    level = Level(22, 6)
    assert tower(level.frame(0, 0, 11, 6)) == Landmark("Key", 7, 4)
    assert tower(level.frame(11, 0, 11, 6, mirror=True)) == Landmark("Key", 14, 4)
    assert picture(level)[3:5] == ["....#...#....#...#....", ".D.##...#....#...##.D."]
    assert all(row == row[::-1] for row in picture(level))


def test_a_later_room_does_not_wall_up_a_door():
    level = Level(9, 4)
    level.room(1, 1, 3, 2).door("right", size=1)
    level.room(5, 1, 3, 2)
    assert picture(level) == ["#########", "#...#...#", "#.......#", "#########"]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda room: room.place("Coin", 4, 0), "the Coin at (4, 0) does not fit in its room"),
        (lambda room: room.platform(-1, 0, 2), "does not fit"),
        (lambda room: room.stairs(0, 0, 4), "the staircase at (0, 0), 4x4 cells,"),
        (lambda room: room.floor(room.width / 2), "x must be a whole number, not 2.0"),
        (lambda room: room.wall(0, opening=(2, 2)), "opening's height cannot be 2"),
        (lambda room: room.door("north"), "side cannot be 'north'"),
        (lambda room: room.door("left"), "left wall is outside the level"),
        (lambda room: room.fill(0, 0, 1, 1, 7), "terrain cannot be 7"),
        (lambda room: room.link((0, 0), (1, 1)), "link takes landmarks"),
        (lambda room: room.place("Coin", 0, 0, Collectible={"score": float("nan")}), "cannot be stored"),
        (lambda room: Level(8000, 8000), "height cannot be 8000"),
    ],
)
def test_a_mistake_is_refused_at_the_call(mistake, words):
    with pytest.raises(GamekilnError, match=re.escape(words)):
        mistake(Level(9, 9).room(0, 1, 4, 3))


WALLED = """
    def generate(opening):
        level = Level(14, 6)
        hall = level.room(1, 1, 12, 4)
        start = hall.place("Player", 0, 0)
        level.link(start, hall.place("Exit", 3, 0), both_ways=True)
        hall.wall(6, opening=opening)
        level.link(start, hall.landmark("east end", 11, 0))
        hall.place("Coin", 9, 0, Collectible={"score": 5})
        return level
"""


def test_the_level_reaches_the_game_with_its_parameters_and_links(tmp_path):
    game, found = run(level_game(tmp_path, WALLED, args={"opening": [0, 2]}))
    (level,) = game.levels
    assert found == []
    assert level.rows[2:] == ("#......#.....#", "#............#", "#............#", "#" * 14)
    assert [(each.entity, each.column, each.row, each.components) for each in level.placements] == [
        ("Player", 1, 4, {}),
        ("Exit", 4, 4, {}),
        ("Coin", 10, 4, {"Collectible": {"score": 5}}),
    ]
    assert [(link.start, link.end) for link in level.links] == [((1, 4), (4, 4)), ((4, 4), (1, 4)), ((1, 4), (12, 4))]


def test_the_audit_blames_the_lines_that_made_a_broken_link_and_a_sealed_coin(tmp_path):
    found = run(level_game(tmp_path, WALLED, args={"opening": None})).diagnostics
    assert [(each.code, each.file, each.line) for each in found] == [
        ("W_LINK", SCRIPT, 8),
        ("W_UNREACHABLE", SCRIPT, 9),
    ]
    assert "from 'Player' to 'east end'" in found[0].message


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ('"Coyn", x, 1', "E_REFERENCE"),
        ('"Coin", x, 1, Collectible={"score": -1}', "E_PARAM_RANGE"),
        ('"Coin", x, 1, Health={}', "E_PLACEMENT"),
        ('"Coin", 2, 1', "E_PLACEMENT"),
        ('"Player", x, 1', "E_PLAYER"),
    ],
)
def test_a_bad_placement_is_one_error_at_its_line(tmp_path, call, code):
    text = f"""
        def generate():
            level = Level(9, 3)
            level.place("Player", 0, 1)
            for x in range(2, 8):
                level.place({call})
            return level
    """
    found = only_error(run(level_game(tmp_path, text)).diagnostics)
    assert (found.code, found.file, found.line) == (code, SCRIPT, 6)


def test_text_rows_are_read_with_the_legend(tmp_path):
    found = only_error(run(level_game(tmp_path, "def generate():\n    return ['P?E', '###']")).diagnostics)
    assert (found.message, found.file, found.line) == ("'?' is not in the legend", SCRIPT, 3)
