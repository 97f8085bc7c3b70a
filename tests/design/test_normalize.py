from hypothesis import given, settings
from hypothesis import strategies as st

from gamekiln.kits.action.design.brief import Brief, Enemy, Player
from gamekiln.kits.action.design.normalize import normalize
from gamekiln.kits.design import fields_of
from tests.design.briefs import assemble


def test_each_repair_is_listed():
    brief, repairs = normalize(
        {
            "genre": "Top-Down",
            "goal": "defeat_all",
            "difficulty": 11,
            "player": {"character": "ninjas", "abilities": ["stomp", "dash", "dash"], "jump_tiles": "40"},
            "enemies": [
                {"name": "Slimes", "archetype": "hopper"},
                {"name": "Game", "archetype": "turret"},
                {"name": "Coin", "archetype": "chaser"},
            ],
            "hazards": ["pits"],
            "weather": "rain",
        }
    )
    assert (brief.genre, brief.difficulty, brief.hazards) == ("topdown", 5, ())
    assert (brief.player.character, brief.player.abilities, brief.player.jump_tiles) == ("Ninja", ("dash", "shoot"), 8)
    assert [(each.name, each.archetype) for each in brief.enemies] == [
        ("Slime", "chaser"),
        ("RivalGame", "turret"),
        ("RivalCoin", "chaser"),
    ]
    for word in (
        "Top-Down",
        "11",
        "ninjas",
        "stomp",
        "repeats",
        "40",
        "Slimes",
        "hopper",
        "Game",
        "Coin",
        "pits",
        "weather",
        "shoot",
    ):
        assert any(word in repair for repair in repairs), word


def test_impossible_goals_are_made_possible():
    assert normalize({"goal": "collect_all", "collectible": {"count": 0}})[0].collectible.count
    hunt = normalize({"goal": "defeat_all"})[0]
    assert hunt.enemies and hunt.is_armed


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=50)
SCALARS |= st.sampled_from(
    ["Player", "con", "Exit", "SlimeShot", "Slime", "self", "survive", "topdown", "turret", 1, 40]
)


def objects(model, **inner):
    return st.fixed_dictionaries({}, optional=dict.fromkeys(model.model_fields, SCALARS) | inner)


@settings(max_examples=60)
@given(
    objects(Brief, player=objects(Player), enemies=st.lists(objects(Enemy) | SCALARS, max_size=7), levels=st.just(1))
)
def test_any_answer_becomes_a_settled_brief_that_assembles(answer):
    brief, _ = normalize(answer)
    assert normalize(fields_of(brief)) == (brief, [])
    assert assemble(brief).graph["name"] == brief.title
