import pytest

from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.maps.editors import imported, map_graph, placed
from tests.support.games import write_game

TILED = "-1,-1,-1,-1,-1\n-1,1,-1,2,-1\n0,0,0,0,0\n"
VALUES = {"0": "solid", "1": "Player", "2": "Coin"}
SAME = {
    "tiled": TILED,
    "semicolons": TILED.replace(",", ";"),
    "tabs in utf-16": TILED.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "named separator": "sep=|\n" + TILED.replace(",", "|"),
    "quotes and spaces": "\n".join(", ".join(f'"{cell}"' for cell in row.split(",")) for row in TILED.split()),
    "decimal commas": "\n".join(";".join(f"{cell},0" for cell in row.split(",")) for row in TILED.split()),
    "padding": ",,,,,,\n" + TILED.replace("\n", ",,\n\n") + ",,,,,,\n",
    "blank cells": ",,,,\n,1,,2,\n0,0,0,0,0",
    "flipped tiles": TILED.replace("0,0,0", "-2147483648,1073741824,0"),
    "words": ".,.,.,.,.\n.,player,.,Coin,.\nsolid,solid,solid,solid,Solid\n",
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_map(tmp_path, form):
    level, found = imported(tmp_path, "m.csv", SAME[form], values=VALUES)
    assert (level.rows, placed(level)) == ((".....", ".....", "#####"), [("Coin", 3, 1)])
    assert "W_NOT_IMPORTED" not in {each.code for each in found}


def test_zero_is_empty_in_ldtks_export(tmp_path):
    level, _ = imported(tmp_path, "Walls.csv", "0,2,0,\n1,3,1", layers={"Walls": "solid"}, values={"2": "Player"})
    assert level.rows == ("...", "###")


@pytest.mark.parametrize("text", [";P;;\n#;#;#;#\n", ".P..\n####\n"])
def test_the_legend_serves_and_a_text_map_may_be_called_csv(tmp_path, text):
    graph = map_graph("m.csv", legend={"P": "Player", "#": "solid"})
    game, _ = validate(Files(write_game(tmp_path, graph, {"m.csv": text})))
    assert game.levels[0].rows == ("....", "####")


@pytest.mark.parametrize(
    ("name", "content", "line", "says"),
    [
        ("m.csv", "Level one\n" + TILED, 1, "remove any title"),
        ("m.csv", "Level one,,,,\n" + TILED, 1, "remove any title"),
        ("m.csv", TILED + "0,0\n", 4, "give every row as many cells"),
        ("m.csv", TILED.replace("2", '"2"x'), 2, "stray quotation mark"),
        ("m.csv", " \n", 1, "export the map again"),
        ("m.tmx", "", 1, "save it again in Tiled"),
        ("m.tmx", "\0" * 99, 1, "save it again in Tiled"),
        ("m.ldtk", "\n", 1, "save it again in LDtk"),
    ],
)
def test_what_is_refused(tmp_path, name, content, line, says):
    _, (problem,) = imported(tmp_path, name, content, values=VALUES)
    assert (problem.file, problem.line) == (name, line)
    assert says in problem.hint


def test_a_value_with_no_entry_is_told_at_its_cell(tmp_path):
    _, found = imported(tmp_path, "m.csv", TILED.replace(",2,", ",-2,"), values=VALUES)
    assert [(each.line, each.column) for each in found if each.code == "W_NOT_IMPORTED"] == [(2, 9)]
