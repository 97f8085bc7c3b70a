"""Input as words, and replays in both formats."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekiln.playtest.replay import read_replay
from gamekiln.playtest.words import Frame, read_words, write_words
from gamekiln.system.errors import GamekilnError

RELEASED = sorted((Path(__file__).parents[1] / "released/v1/wins").glob("*.json"))
RIGHT, LEFT, UP, JUMP = 8, 24, 24 << 5, 1 << 10
CLICK = Frame(cell=(4, 7), pressed=True, clicked=True)


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("right:30 right+jump:12 wait:60", ((RIGHT, 30), (RIGHT | JUMP, 12), (0, 60))),
        ("left left up:1", ((LEFT, 1), (0, 1), (LEFT, 1), (0, 1), (UP, 1))),
        ("move(0.375,-1)+aim(90):2", ((3 | UP | 257 << 14, 2),)),
        ("right+choose(1):1 right:2", ((RIGHT | 2 << 25, 1), (RIGHT, 2))),
        ("choose(40):1", ((Frame(choice=40), 1),)),
        ("click(4,7):1 click(4,7):1 press():3", ((CLICK, 2), (Frame(pressed=True), 3))),
        ("point(-3,90)+click():1", ((Frame(point=(-3, 90), pressed=True, clicked=True), 1),)),
        ("plant+p2.left+p2.plant:5", ((Frame(actions=("plant",), code2=LEFT, actions2=("plant",)), 5),)),
        ("", ()),
    ],
)
def test_words_are_read_and_written(text, inputs):
    assert read_words(text, ["plant"]) == inputs
    assert write_words(inputs) == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Right + JUMP : 2\r\n\tclick( 4, 7 ) ", "right+jump:2 click(4,7)"),
        ("left+right:2 wait:3", "wait:5"),
        ("choose(0):4", "choose(0):1 wait:3"),
        ("click(4,7):4", "click(4,7):1 press():3"),
        ("move(5,.01)+aim(-90):1", "right+aim(270):1"),
        ("P2.Plant", "p2.plant"),
    ],
)
def test_there_are_other_ways_to_write_the_same(typed, meant):
    assert write_words(read_words(typed, ["plant"])) == meant


@pytest.mark.parametrize(
    ("step", "hint"),
    [
        ("rihgt:3", "did you mean 'right'"),
        ("plnt", "did you mean 'plant'"),
        ("right:0", "right:30"),
        ("right:1.5", "right:30"),
        ("right:", "right:30"),
        ("click", "click(4,7)"),
        ("click(4)", "click(4,7)"),
        ("choose(-1)", "choose(0)"),
        ("chose(1)", "did you mean 'choose'"),
        ("p2.click(1,1)", "move, aim"),
        ("aim(nan)", "aim(90)"),
        ("click(1,1)+point(3,3)", "click()"),
        ("right,left", "right:30"),
    ],
)
def test_a_wrong_step_is_named_with_a_fix(step, hint):
    with pytest.raises(GamekilnError) as raised:
        read_words(f"up:2 {step}", ["plant"])
    assert raised.value.message.startswith(f"at step 2, '{step}'")
    assert hint in raised.value.hint


@given(st.integers(-8, 8), st.integers(-8, 8), st.integers(0, 15), st.integers(0, 1024), st.integers(0, 31))
def test_words_hold_every_frame_exactly(x, y, buttons, aim, choice):
    inputs = ((x & 31 | (y & 31) << 5 | buttons << 10 | aim << 14 | choice << 25, 3),)
    assert read_words(write_words(inputs)) == inputs


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_replay_is_the_same_in_format_2(path):
    replay = read_replay(path.read_bytes(), path.name)
    assert json.loads(replay.to_bytes())["format"] == 2
    assert read_replay(replay.to_bytes(), path.name) == replay


def test_words_with_no_format_say_what_is_missing():
    with pytest.raises(GamekilnError) as raised:
        read_replay(b'{"segments": [{"level": "a", "input": "right"}]}', "mine.json")
    assert raised.value.hint == 'add "format": 2'
