"""What effects do and how a run goes, in one start of the real engine."""

import json
from pathlib import Path

import pytest

from tests.support.decks import duel
from tests.support.packs import build, reports


def card(name, *actions, **more):
    return {"name": name, "cost": 0, "do": list(actions), **more}


def attack(name, *actions, **more):
    return card(name, *actions, type="attack", **more)


def foe(name, moves, **more):
    return {"name": name, "health": 20, "moves": moves, **more}


FOES = [
    foe("hexer", ["hex", "bite"]),
    foe("brute", ["rage"], power=1.5),
    foe("spiky", ["flurry"], start="gain('thorns', 3)"),
    foe("caller", ["call"]),
    foe("jelly", ["bite"], health=5, start="gain('split', 1)"),
    foe("wary", ["flee", "bite"]),
]
GRAPH = duel(
    {"floors": 3, "fight_gold": [9, 9], "card_choices": 4, "potion_chance": 1, "rest_heals": 0.1}
    | {"shop_cards": 1, "shop_relics": 1, "shop_potions": 0, "removal_price": 51},
    cards=[
        card("flex", "gain('strength', 2)"),
        card("expose", "apply('vulnerable', 2)"),
        card("tire", "gain('weak', 1)"),
        card("sap", "apply('weak', 1)"),
        card("venom", "apply('poison', 3)"),
        card("toxin", "apply('poison', 20)"),
        card("barbs", "gain('thorns', 10)", type="power"),
        card("focus", "gain('double', 1)"),
        card("wall", "gain('sturdy', 1)", "block(20)"),
        card("echo", "gain('echo', 1)"),
        card("sift", "discard(1)", "draw(2)"),
        card("lore", "choose_card()", "add_score(5)"),
        card("gone", "gain_energy(2)", exhaust=True),
        card("kept", retain=True),
        card("ghost", ethereal=True),
        card("dear", cost=4),
        card("finisher", "block(1)", **{"if": "played >= 1"}),
        {"name": "burn", "type": "curse", "rarity": "special", "unplayable": True, "held": "lose_health(2)"},
        attack("slam", "damage(self.block)"),
        attack("sweep", "damage(20, enemies)"),
        attack("storm", "hits(spent, 4)", spends_all=True),
        attack("rot", "damage(1)", "when(target.poison > 0)", "draw(1)"),
        attack("crush", "apply('vulnerable', 1)", "block(4)", "damage(self.block)"),
        attack("regret", held=["damage(2, self)", "lose_health(hand)"]),
        attack("mine", "damage(row.bang * 2)", "exhaust(1)", bang=10),
    ],
    statuses=[
        {"name": "double", "damage_dealt": "amount * 2", "fades": "each_use"},
        {"name": "sturdy", "keeps_block": True},
        {"name": "echo", "on": "block_gained", "do": "block(1)"},
        {"name": "split", "on": "died", "do": ["summon('rat')", "summon('rat')"]},
    ],
    relics=[
        {"name": "drum", "on": "card_played", "if": "event.type == 'attack'", "do": "block(2)"},
        {"name": "feather", "on": "died", "do": "heal(9)", "once": True},
        {"name": "apple", "on": "picked_up", "do": "gain_max_health(5)"},
    ],
    potions=[{"name": "fire", "do": "damage(10)"}],
    moves=[
        {"name": "hex", "do": ["apply('vulnerable', 1)", "add_card('burn')"]},
        {"name": "rage", "do": ["gain('strength', 2)", "hits(2, 4)"]},
        {"name": "flurry", "do": "hits(5, 2)"},
        {"name": "call", "do": "summon('rat')"},
        {"name": "flee", "if": "self.health < 10", "do": "block(9)"},
    ],
    enemies=FOES,
    encounters=[
        {"name": "two", "kind": "event", "enemies": ["rat", "rat"]},
        *({"name": each["name"], "kind": "event", "enemies": [each["name"]]} for each in FOES),
    ],
    events=[{"name": "shrine", "options": ["pray", "rob", "bribe", "die"]}],
    options=[
        {"name": "pray", "do": ["upgrade_card()", "remove_card()"]},
        {"name": "rob", "do": ["gain_gold(7)", "fight('two')"]},
        {"name": "bribe", "if": "gold > 500"},
        {"name": "die", "do": "lose_health(99)"},
    ],
)
GRAPH["tables"]["cards"]["columns"] = {"bang": {"type": "int", "default": 0}}


def fight(hand, steps, **more):
    return {"hand": hand.split(), "steps": steps, **more}


SCENES = {
    "block takes a blow and then goes": (
        fight("guard", "guard end"),
        {"hero.health": 28, "hero.block": 0, "energy": 3},
    ),
    "modifiers apply in order and round once": (
        fight("flex tire expose strike", "flex tire expose strike"),
        {"enemies.0.health": 11},
    ),
    "a text has the numbers of the moment": (
        fight("flex expose guard strike slam", "flex expose guard"),
        {
            "faces.0.text": "Deal 12 damage.",
            "faces.0.parts.1": ["12", "better"],
            "faces.1.text": "Deal 10 damage (your block).",
        },
    ),
    "and counts what the card does first": (
        fight("crush crush", "crush"),
        {"enemies.0.health": 14, "faces.0.text": "Apply 1 Vulnerable. Gain 4 block. Deal 12 damage (your block)."},
    ),
    "all enemies may be just one": (
        fight("expose sweep", "expose"),
        {"faces.0.text": "Deal 30 damage to all enemies."},
    ),
    "what a held card does is no attack, and comes later": (
        fight("flex regret", "flex"),
        {"faces.0.parts.1": ["2", "number"], "faces.0.parts.3": ["X", "number"]},
    ),
    "an intent follows weakness": (fight("sap", "sap"), {"intents.0.damage": 5, "intents.0.text": "Deal 5 damage."}),
    "an intent counts what the move does first": (
        fight("", "", against="brute"),
        {"intents.0.damage": 8, "intents.0.hits": 2, "intents.0.kinds": ["buff", "attack"]},
    ),
    "so does its text": (
        fight("", "", against="brute"),
        {"intents.0.text": "Gain 2 Strength. Deal 8 damage 2 times.", "enemies.0.statuses": {}},
    ),
    "and that is what it deals": (fight("", "end", against="brute"), {"hero.health": 14}),
    "poison hurts and fades": (
        fight("venom", "venom end end"),
        {"enemies.0.health": 15, "enemies.0.statuses": {"poison": 1}},
    ),
    "poison kills before the bite": (fight("toxin", "toxin end"), {"screen": "reward", "hero.health": 30}),
    "what an enemy applies lasts through its next turn": (
        fight("", "end end", against="hexer"),
        {"hero.statuses": {}, "hero.health": 20, "enemies.0.move": "hex"},
    ),
    "thorns answer attacks but not thorns, and stop a flurry": (
        fight("barbs", "barbs end", against="spiky"),
        {"hero.health": 26, "screen": "reward"},
    ),
    "a status is used up by one attack": (fight("focus strike strike", "focus strike strike"), {"enemies.0.health": 2}),
    "block can be kept": (fight("wall", "wall end"), {"hero.block": 13}),
    "an X card spends all": (fight("storm", "storm"), {"enemies.0.health": 8, "energy": 0}),
    "when() stops the list": (fight("rot venom rot", "rot venom rot"), {"hand": ["guard"]}),
    "cards go where their flags say": (
        fight("gone barbs kept ghost burn strike", "gone barbs end"),
        {"exhausted": ["gone", "ghost"], "discard_pile": ["burn", "strike"], "hand.0": "kept", "hero.health": 21},
    ),
    "what cannot be played is refused": (
        fight("dear burn finisher strike", "dear burn finisher strike@1 strike finisher"),
        {"refused": ["dear", "burn", "finisher", "strike@1"], "hand": ["dear", "burn"]},
    ),
    "the player picks a discard": (
        fight("sift strike", "sift end strike"),
        {"refused": ["end"], "screen": "fight", "hand": ["guard", "guard"], "discard_pile": ["sift", "strike"]},
    ),
    "a kill leaves no pick open": (fight("mine strike", "mine"), {"screen": "reward", "later": []}),
    "a choice of card waits for the fight's end": (
        fight("lore sweep", "lore sweep end"),
        {"screen": "reward", "score": 5, "offers.2.kind": "card"},
    ),
    "a target is chosen": (
        fight("strike flex", "flex strike@1 fire@1", against="two", potions=["fire"]),
        {"enemies.0.health": 20, "enemies.1.health": 2, "potions": []},
    ),
    "a relic answers only what its condition says": (
        fight("strike flex", "strike flex", relics=["drum"]),
        {"hero.block": 2},
    ),
    "a relic can bring the hero back": (
        fight("", "end", relics=["feather"], health=1),
        {"hero.health": 9, "screen": "fight", "relics": []},
    ),
    "without it the run is lost": (fight("", "end end", health=1), {"screen": "lost", "refused": ["end"]}),
    "a relic acts as it is picked up": (fight("", "", relics=["apple"]), {"hero.max_health": 35, "hero.health": 35}),
    "the summoned wait a turn": (fight("", "end", against="caller"), {"hero.health": 30, "intents.1.damage": 7}),
    "a fight goes on if death summons": (fight("strike", "strike end", against="jelly"), {"hero.health": 16}),
    "a move waits for its condition": (
        fight("strike strike", "strike strike end", against="wary"),
        {"hero.health": 23, "enemies.0.move": "flee"},
    ),
    "a trigger that feeds itself is a fault": (
        fight("echo guard", "echo guard"),
        {"fault.path": "tables.statuses.rows[7].on", "hero.block": 0},
    ),
    "one reward card is taken": (fight("sweep", "sweep card card"), {"refused": ["card"], "fights_won": 1}),
    "a level says what a fight gives": (
        fight("sweep", "sweep"),
        {"gold": 59, "offers.3.kind": "card", "offers.4.kind": "potion"},
    ),
    "a rest heals": ({"room": "rest", "health": 10, "steps": "rest heal"}, {"hero.health": 13, "screen": "map"}),
    "or upgrades, after a change of mind": (
        {"room": "rest", "steps": "rest upgrade guard end upgrade strike"},
        {"deck": ["guard", "strike+"], "refused": ["guard"], "screen": "map"},
    ),
    "a shop wants its price": (
        {"room": "shop", "steps": "shop relic remove"},
        {"refused": ["relic", "remove"], "gold": 50, "offers.2": {"kind": "remove", "name": "", "price": 51}},
    ),
    "an event's picks come in order": (
        {"room": "event", "steps": "event bribe pray strike guard"},
        {"refused": ["bribe"], "deck": ["strike+"], "screen": "map"},
    ),
    "an event starts a fight": ({"room": "event", "steps": "event rob"}, {"gold": 57, "enemies.1.name": "rat"}),
    "an event can kill": ({"room": "event", "steps": "event die"}, {"screen": "lost"}),
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    built = build(GRAPH, tmp_path_factory.mktemp("cards"))
    file = built.folder / "scenes.json"
    file.write_text(json.dumps({title: scene for title, (scene, _) in SCENES.items()}), encoding="utf-8")
    driver = Path(__file__).with_name("scenes.gd").read_text(encoding="utf-8")
    return {each["title"]: each for each in reports(built.run(driver, f"--scenes={file}"))}


def at(value, path):
    for step in path.split("."):
        value = value[int(step)] if isinstance(value, list) else value[step]
    return value


@pytest.mark.parametrize("title", SCENES)
def test_scene(played, title):
    wanted = {"refused": ["guard"] if "fault" in title else []} | SCENES[title][1]
    assert {path: at(played[title], path) for path in wanted} == wanted


def test_the_view_is_told_each_step_with_the_values_after_it(played):
    events = played["block takes a blow and then goes"]["events"]
    assert [each["what"] for each in events[:8]] == [
        *("played", "energy", "block", "discarded", "turn", "acted", "damaged", "turn")
    ]
    assert events[6] == {
        "what": "damaged",
        "who": -1,
        "by": 0,
        "amount": 2,
        "blocked": 5,
        "health": 28,
        "block": 0,
        "attack": True,
    }
