"""Level packs, as Sokoban programs and people save them."""

import pytest

from tests.support.graphs import check, pointed_at
from tests.support.puzzles import SOKOBAN

ONE = "#####\n#@$.#\n#####"
TWO = "  ####\n###  #\n#+$* #\n#    #\n######"
WALLS = [("#####", "#...#", "#####"), ("######", "###..#", "#....#", "#....#", "######")]
THINGS = [
    {("Player", 1, 1), ("Crate", 2, 1), ("Goal", 3, 1)},
    {("Goal", 1, 2), ("Player", 1, 2), ("Crate", 2, 2), ("Crate", 3, 2), ("Goal", 3, 2)},
]
NAMED = ["First", "Second"]
SAVED = {
    "bare": (f"{ONE}\n\n{TWO}", ["", ""]),
    "numbered": (f"; 1\n\n{ONE}\n\n; 2\n\n{TWO}\n", ["Level 1", "Level 2"]),
    "numbered, and named in quotes": (f"; A pack\n; by me\n\n; 1\n'First'\n\n{ONE}\n\n; 2\n'Second'\n{TWO}", NAMED),
    "no empty lines": (f"First\n{ONE}\nSecond\n{TWO}", NAMED),
    "names below": (f"{ONE}\n; First\n\n{TWO}\n; Second\n", NAMED),
    "Title below": (f"Title: Pack\nAuthor: Me\n\n{ONE}\nTitle: First\nAuthor: Me\n\n{TWO}\nTitle: Second\n", NAMED),
    "Title above": (f"Title: Pack\n\nTitle: First\n{ONE}\n\nTITLE: Second\nAuthor: Me\n\n{TWO}\n", NAMED),
    "a comment that draws a board": (f"First\n{ONE}\nComment:\nAs in\n{ONE}\nComment-End:\n\nSecond\n{TWO}", NAMED),
    "solutions": (f"First\n\n{ONE}\n\nSolution 1/1\nR\n\nSecond\n\n{TWO}\n\nSolution\ndrruLL\n", NAMED),
    "fields of its own": (f"First\nDifficulty: 3\n{ONE}\n\nSecond\nDifficulty: 5\n{TWO}", NAMED),
    "Name": (f"Name: First\n{ONE}\n\nName: Second\n{TWO}", NAMED),
    "titles like fields": (f"One: a\n{ONE}\n\nTwo: b\n{TWO}", ["One: a", "Two: b"]),
    "percent signs": (f"% First\n{ONE}\n\n% Second\n{TWO}", NAMED),
    "a line of stars": (f"*********\n{ONE}\n*********\n\n{TWO}", ["", ""]),
    "banners": (f"##########\n# My pack #\n##########\n\n# First\n{ONE}\n-------\n### Second ###\n{TWO}", NAMED),
    "remarks beside rows": (f"#####  ; top\n#@$.#\n#####\n\n{TWO}", ["", ""]),
    "dashes": (f"{ONE}\n\n{TWO}".replace(" ", "-"), ["", ""]),
    "underscores": (f"{ONE}\n\n{TWO}".replace(" ", "_"), ["", ""]),
    "letters": (f"{ONE}\n\n{TWO}".translate(str.maketrans("@+$*", "pPbB")), ["", ""]),
    "run lengths": ("5#\n#@$.#\n5#\n\n2-4#\n3#2-#\n#+$*-#\n#4-#\n3(2#)", ["", ""]),
    "run lengths on one line": ("First\n5#|#@$.#|5#\n\nSecond\n2-4#|3#2-#|#+$*-#|#4-#|6#|", NAMED),
    "CRLF and trailing spaces": (f"{ONE}\n\n{TWO}\n".replace("\n", "  \r\n"), ["", ""]),
    "UTF-16": (f"; Crème\n{ONE}\n\n; 二\n{TWO}".encode("utf-16"), ["Crème", "二"]),
}


def packed(folder, text, name="pack.xsb", graph=SOKOBAN, **entry):
    return check(folder, graph | {"levels": [{"pack": name} | entry]}, {name: text})


def things(level):
    return {(each.entity, each.column, each.row) for each in level.placements}


@pytest.mark.parametrize("way", SAVED)
def test_a_collection_gives_the_same_levels_however_it_was_saved(tmp_path, way):
    text, titles = SAVED[way]
    game, problems = packed(tmp_path, text)
    assert problems == []
    assert [(each.name, each.title) for each in game.levels] == list(zip(["level1", "level2"], titles, strict=True))
    assert [each.rows for each in game.levels] == WALLS
    assert [things(each) for each in game.levels] == THINGS


@pytest.mark.parametrize("mark", ["; ", "Title: "])
def test_a_title_arrives_as_typed(tmp_path, mark):
    titles = ['"Up" and "down"', "Dogs'", "'Tis easy", "C#", "#1 <b>%s {0} \\ | *x*", "Solutions abound", "🙂"]
    text = "".join(f"{mark}{title}\n{ONE}\nSolution by me\nRR\n\n" for title in [*titles, "'It's over'"])
    assert [each.title for each in packed(tmp_path, text).game.levels] == [*titles, "It's over"]


def test_xsb_needs_only_three_characters_in_the_legend_and_may_be_called_txt(tmp_path):
    graph = SOKOBAN | {"legend": {"@": "Player", "$": "Crate", ".": "Goal"}}
    assert [things(each) for each in packed(tmp_path, f"Easy\n{ONE}\n\n{TWO}", "a.txt", graph).game.levels] == THINGS


def test_a_row_of_floor_inside_a_board_does_not_end_it(tmp_path):
    game = packed(tmp_path, f"{ONE}\n-\n{ONE}").game
    assert [len(each.rows) for each in game.levels] == [7]


@pytest.mark.parametrize("middle", ["#@$.#", "*@$.*"])
def test_crates_on_goals_may_be_the_outer_wall(tmp_path, middle):
    game = packed(tmp_path, f" ***\n{middle}\n ***\n\n{ONE}").game
    assert [len(each.rows) for each in game.levels] == [3, 3]


def test_plain_text_is_read_by_the_legend(tmp_path):
    graph = SOKOBAN | {"legend": {"P": "Player", "🎁": "Crate", "2": "Goal", "-": "solid"}}
    game, problems = packed(
        tmp_path, "```\nMy levels\n\n; Été\0\nP🎁2\n-\n\n\nTitle: Two\n.P.\n🎁2#\n```", "pack.txt", graph
    )
    assert problems == []
    assert [(each.title, each.rows) for each in game.levels] == [("Été", ("...", "#..")), ("Two", ("...", "..#"))]
    assert things(game.levels[0]) == {("Player", 0, 0), ("Crate", 1, 0), ("Goal", 2, 0)}


def test_packs_and_levels_mix_and_a_pack_gives_its_keys_to_each(tmp_path):
    levels = ["a.xsb", {"map": ["@$."]}, {"pack": "a.xsb", "name": "cave", "theme": "lava", "only": [2, 9]}]
    game = check(tmp_path, SOKOBAN | {"levels": levels}, {"a.xsb": f"{ONE}\n\n{TWO}"}).game
    assert [each.name for each in game.levels] == ["level1", "level2", "level3", "cave1"]
    assert (game.levels[3].theme, game.levels[3].rows) == ("lava", WALLS[1])


@pytest.mark.parametrize(
    ("text", "code", "words", "at"),
    [
        (f"{ONE}\n\n; 2\n#####\n#@x.#\n#$ .#\n#####", "E_MAP", "'x' is not in the legend", "x.#"),
        (f"{ONE}\n\n#####\n#@x.#\n#####", "E_MAP", "'x' is not in the legend", "x.#"),
        (f"{ONE}\n\n#####\n#\t@$.#\n#####", "E_MAP", "a tab", "\t@$.#"),
        (f"{ONE}\n\n######\n# $. #\n######", "E_PLAYER", "Player is not placed", "######"),
        (f"{ONE}\n\n".replace("$", "x") * 50, "E_MAP", "'x' is not in the legend", "x.#"),
        ("999999999#|#@$.#", "E_LIMIT", "too large", "999999999#|#@$.#"),
        ("Nothing here", "E_MAP", "there is no level in 'pack.xsb'", '"pack.xsb"'),
        ('<?xml version="1.0"?>\n<L>#@$.#</L>', "E_MAP", "there is no level", '"pack.xsb"'),
        (f"{ONE}\n\n" * 201, "E_LIMIT", "201 levels", ""),
    ],
)
def test_a_mistake_is_shown_where_it_is(tmp_path, text, code, words, at):
    (problem,) = packed(tmp_path, text).diagnostics
    assert (problem.code, words in problem.message) == (code, True), problem
    assert pointed_at(tmp_path, problem).startswith(at)
