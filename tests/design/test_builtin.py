import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekiln.assets.art import catalog
from gamekiln.design.dataset.evaluation import PromptCase, cases, score_prompt
from gamekiln.design.redesign import designer_for
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.builtin.designer import design
from gamekiln.kits.action.design.builtin.requests import read_request
from gamekiln.kits.action.design.builtin.vocabulary import typical_of
from gamekiln.kits.action.design.tweaks.edits import Cast
from gamekiln.kits.design import UnsupportedError

CAST = Cast("Player", "Fox", ("Slime", "FireBat"), (), ("Star",), ("Player", "Slime", "FireBat", "Star"))


@pytest.mark.parametrize(
    ("prompt", "stated"),
    [
        ("zombies chase a cowboy", {"player.character": "Cowboy", "enemies.Zombie.archetype": "chaser"}),
        ("a zombie chased by cowboys", {"player.character": "Zombie", "enemies.Cowboy.archetype": "chaser"}),
        ("collect a dozen cherries, dodge twenty-one wolves", {"collectible.count": 12, "enemies.Wolf.count": 21}),
        ("a cat, no spikes or pits", {"hazards.spikes": False, "hazards.pits": False}),
        ("no spikes and a double jump", {"hazards.spikes": False, "player.abilities.double_jump": True}),
        ("don't fall into the pits", {"hazards.pits": True}),
        ("a fox and no enemies", {"enemies": False}),
        ("a knight avoids robots that shoot", {"enemies.Robot.archetype": "shooter", "player.abilities.shoot": False}),
        (
            "a witch throws fireballs at slimes that jump",
            {"enemies.Slime.archetype": "hopper", "player.abilities.shoot": True},
        ),
        ("a fox, three short snowy levels", {"levels": 3, "length": "short", "palette": "snow"}),
        ("a knight with 5 extra lives, difficulty 4 for all levels", {"player.lives": 5, "levels": 1, "difficulty": 4}),
        ("a fox avoids 3 bats per level", {"levels": 1, "enemies.Bat.count": 3}),
        (
            "a witch finds the key to a locked door and gathers 6 potions",
            {"collectible.name": "Potion", "collectible.count": 6, "mechanics.locked_door": True},
        ),
        ("survive two minutes, top-down", {"goal": "survive", "target": 120, "genre": "topdown"}),
        ('a game called "No Spikes, Please" with spikes', {"title": "No Spikes, Please", "hazards.spikes": True}),
    ],
)
def test_it_reads_what_is_stated(prompt, stated):
    assert score_prompt(designer_for(None), PromptCase(prompt=prompt, stated=stated)).wrong == []


def test_it_says_that_it_was_used_and_what_it_could_not_use():
    notes = "\n".join(design("a philosophical fox collects widgets, with saxophones").notes)
    assert "built-in designer" in notes and "philosophical, saxophones" in notes and "no drawing of Widget" in notes


def test_it_names_a_number_that_it_could_not_use():
    assert design("seen from above, dodge 4 spikes and collect 7 gems").notes[1:] == ["words that it could not use: 4"]


def test_another_kind_of_game_is_refused_unless_it_is_also_one_of_ours():
    with pytest.raises(UnsupportedError, match=r"(?s)racing game.*platformer.*topdown"):
        design("a kart racing game with foxes")
    assert "cannot build a puzzle game" in design("a puzzle platformer").notes[1]


def test_every_local_has_a_drawing():
    palettes = ("night", "forest", "desert", "neon", "candy", "ocean", "lava", "snow")
    locals_ = [name for key in ("hero", "foes", "boss", "item") for each in palettes for name in typical_of(key, each)]
    assert len(locals_) > 100 and [name for name in locals_ if not catalog.kind_named(name)] == []


@pytest.mark.parametrize(
    ("text", "name"),
    [("fire bats", "FireBat"), ("Wolves", "Wolf"), ("cookies", "Cookie"), ("the cactus", "Cactus"), ("Café", "Cafe")],
)
def test_names_are_singular_pascal_case(text, name):
    assert names.entity_name(text) == name


@pytest.mark.parametrize(
    ("text", "edits"),
    [
        ("jump 20% higher", [("jump", "", "percent", 20, "")]),
        ("bats twice as slow", [("speed", "FireBat", "multiply", 0.5, "")]),
        ("slimes and bats move faster", [("speed", who, "percent", 20, "") for who in ("Slime", "FireBat")]),
        (
            "make slimes slower and tougher",
            [("speed", "Slime", "percent", -20, ""), ("health", "Slime", "percent", 40, "")],
        ),
        ("no spikes and a dash", [("hazard", "", "remove", 0, "spikes"), ("ability", "", "add", 0, "dash")]),
        ("remove spikes and pits", [("hazard", "", "remove", 0, each) for each in ("spikes", "pits")]),
        ("raise lives to 5", [("lives", "", "set", 5, "")]),
        ("slimes faster, make it snowy", [("speed", "Slime", "percent", 20, ""), ("palette", "", "set", 0, "snow")]),
        ("it is too hard", [("difficulty", "", "add", -1, "")]),
    ],
)
def test_requests(text, edits):
    request = read_request(text, CAST)
    assert ([tuple(edit.model_dump().values()) for edit in request.edits], request.unread) == (edits, [])


def test_what_a_foe_cannot_have_is_not_given_to_the_player():
    request = read_request("make the slime faster and give it a dash", CAST)
    assert [(edit.aspect, edit.who) for edit in request.edits] == [("speed", "Slime")]
    assert request.unread == ["give it a dash"]


@pytest.mark.parametrize("text", ["make the music faster", "don't make it faster", "jump higher when I have a star"])
def test_a_clause_that_is_not_wholly_understood_changes_nothing(text):
    request = read_request(text, CAST)
    assert request.unread and not request.edits


WORDS = sorted({word for case in cases(PromptCase, "prompts.jsonl") for word in case.prompt.split()})
GRAMMAR = "free boss no , . and or with % 0 0.5 1e9 99999999999999999999 x more less it replace add called"
WORDS += GRAMMAR.split() * 12


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=14).map(" ".join))
def test_any_text_gives_a_brief_or_a_refusal(text):
    read_request(text, CAST)
    try:
        assert design(text).brief.title
    except UnsupportedError as refusal:
        assert "cannot build" in refusal.message
