"""A deckbuilder's tables: the text that is written from them, and what is said of bad ones."""

import json

import pytest
from jsonschema import Draft202012Validator

from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.support.decks import duel, example
from tests.support.games import gamekiln
from tests.support.graphs import check, pointed_at

TEXTS = [
    ("cards", {"do": ["damage(8)", "apply(vulnerable, 2)"]}, "Deal 8 damage. Apply 2 Vulnerable."),
    (
        "cards",
        {"do": "hits(3, 2 * 2, random_enemy)", "exhaust": True},
        "Deal 4 damage to a random enemy 3 times. Exhaust.",
    ),
    ("cards", {"do": "hits(spent, 5, enemies)"}, "Deal 5 damage to all enemies X times."),
    ("cards", {"do": "damage(2 * (hand + 1))"}, "Deal X damage (2 x (cards in hand + 1))."),
    ("cards", {"do": "damage(randi(2, 9))"}, "Deal 2 to 9 damage."),
    ("cards", {"do": "block(tables.cards.strike.cost + 4.9)"}, "Gain 5 block."),
    ("cards", {"do": ["discard(1)", "draw(2)", "sound('coin')"]}, "Draw 2 cards. Discard 1 card."),
    (
        "cards",
        {"do": ["gain_energy(-1)", "apply('strength', -2)"]},
        "Lose 1 energy. Remove 2 Strength from the target.",
    ),
    (
        "cards",
        {"do": ["when(target.poison and not self.block)", "draw(1)", "heal(2)"]},
        "If the target has Poison and you have no block: draw 1 card, heal 2 health.",
    ),
    (
        "cards",
        {"do": ["when(randf() < 0.25)", "add_card(pick('strike', 'guard'), hand, 2)"]},
        "25% of the time: add 2 Strike or Guard to your hand.",
    ),
    ("cards", {"if": "self.health < 10", "do": "clear('weak')"}, "Only if your health is below 10. Lose all Weak."),
    (
        "cards",
        {"unplayable": True, "held": "lose_health(2)"},
        "If it is in your hand as the turn ends: lose 2 health. Unplayable.",
    ),
    (
        "statuses",
        {"damage_taken": "amount / 2", "fades": "after_turn"},
        "Take 50% less damage from attacks. Lasts for one turn.",
    ),
    ("statuses", {"on": "attacked", "do": "apply('weak', stacks)"}, "When attacked: apply X Weak to the attacker."),
    (
        "relics",
        {"on": "turn_start", "if": "turn % 3 == 0", "do": "damage(4)"},
        "At the start of each turn, if the turn is a multiple of 3: deal 4 damage to a random enemy.",
    ),
    ("relics", {"block_gained": "amount + 1"}, "Gain 1 more block from cards and moves."),
    ("moves", {"do": ["block(4, allies)", "summon('rat')"]}, "Give 4 block to all allies. Summon Rat."),
    ("moves", {"do": ["damage(4, enemies)", "heal(2, random_enemy)"]}, "Deal 4 damage. Heal the hero by 2."),
    ("relics", {"damage_dealt": "amount + -0.5"}, "Attacks deal 0.5 less damage."),
    (
        "relics",
        {"on": "card_played", "if": "event.name == 'strike'", "do": "gain_gold(-2.5)"},
        "When a card is played, if the card is Strike: lose 3 gold.",
    ),
    ("cards", {"do": "upgrade_card()"}, "Upgrade a card once the fight is won."),
    ("options", {"do": "upgrade_card()"}, "Upgrade a card."),
    ("options", {"do": ["gain_gold(-30)", "gain_relic()"]}, "Lose 30 gold. Gain a relic."),
]

BAD_ROWS = [
    ("cards", {"do": "damge(6)"}, "damge", "did you mean 'damage'"),
    ("cards", {"do": ["block(1)", "apply('poisn', 2)"]}, "'poisn'", "did you mean 'poison'"),
    ("cards", {"do": "damage(4, 3)"}, "3)", "hits(times, n)"),
    ("cards", {"do": "damage(-4)"}, "-4", "from 0"),
    ("cards", {"do": "damage(block)"}, "block)", "self.block"),
    ("cards", {"do": "damage(target.posion)"}, "posion", "did you mean 'poison'"),
    ("cards", {"do": "damage(vars.combo)"}, "vars", "keep a count in a status"),
    ("cards", {"do": "damage(stacks)"}, "stacks", "self.STATUS"),
    ("cards", {"do": "damage(count('Rat'))"}, "count", "randf"),
    ("cards", {"do": "win()"}, "win", "put it in a rule"),
    ("cards", {"do": "add_card(pick('strike', 'gard'))"}, "pick", "did you mean 'guard'"),
    ("cards", {"do": "damage(1); draw(1)"}, ";", "as a list"),
    ("cards", {"do": ["draw(1)", "when(hand > 1)"]}, '"do"', "before the actions"),
    ("cards", {"do": "draw(1)", "unplayable": True}, '"draw', '"held"'),
    ("cards", {"if": "randf() < 0.5"}, "randf", "when("),
    ("cards", {"type": "atack"}, '"atack"', "did you mean 'attack'"),
    ("cards", {"cots": 2}, '"cots"', "did you mean 'cost'"),
    ("cards", {"name": "Fire Ball"}, '"Fire Ball"', '"title"'),
    ("cards", {"name": "strike"}, '"strike"', "rename"),
    ("cards", {"name": None}, "{", '"name"'),
    ("statuses", {"name": "block"}, '"block"', "rename"),
    ("statuses", {"do": "block(1)"}, '"block(1)"', 'add "on"'),
    ("statuses", {"on": "turn_strat", "do": "block(event.amount)"}, '"turn_strat"', "did you mean 'turn_start'"),
    ("statuses", {"on": "turn_start", "do": "block(event.amount)"}, "amount", "only these have values"),
    ("relics", {"on": "card_played", "if": "event.type == 'Attack'", "do": "block(1)"}, "'Attack'", "'attack'"),
    ("relics", {"on": "fight_won", "do": "block(5)"}, "block", "fight_start"),
    ("enemies", {"moves": ["bight"]}, '"bight"', "bite"),
    ("enemies", {"moves": "bight"}, '"bight"', "bite"),
    ("enemies", {"moves": []}, '"moves"', "name a row"),
    ("encounters", {"enemies": ["rat"] * 6}, '"enemies"', "fewer"),
    ("options", {"do": "add_card('strike', hand)"}, "hand", "'deck'"),
]


def test_a_text_is_written_from_the_effects(tmp_path):
    rows = {}
    for at, (table, row, _) in enumerate(TEXTS):
        rows.setdefault(table, []).append({"name": f"row{at}"} | row)
    game, found = check(tmp_path, duel(**rows))
    assert found == []
    assert [game.own["texts"][x[0]][f"row{at}"] for at, x in enumerate(TEXTS)] == [x[2] for x in TEXTS]
    assert game.own["texts"]["cards"]["strike+"] == "Deal 9 damage."


def test_a_text_follows_the_language_down_to_a_cards_type(tmp_path):
    row = {"name": "beat", "on": "card_played", "if": "event.type == 'attack'", "do": "damage(2, enemies)"}
    game, found = check(tmp_path, duel(relics=[row]) | {"settings": {"language": "pt-BR"}})
    said = "Quando uma carta é jogada, se o tipo dela for ataque: cause 2 de dano a todos os inimigos."
    assert (game.own["texts"]["relics"]["beat"], game.words["end_turn"], found) == (said, "Fim do turno", [])


def test_a_game_can_word_them_itself(tmp_path):
    game, _ = check(tmp_path, duel() | {"words": {"text_damage": "{n} Schaden{to}", "text_stop": "!"}})
    assert game.own["texts"]["cards"]["strike"] == "6 Schaden!"


@pytest.mark.parametrize(("table", "row", "place", "hint"), BAD_ROWS, ids=[json.dumps(each[1]) for each in BAD_ROWS])
def test_a_bad_row_gets_one_error_at_its_place(tmp_path, table, row, place, hint):
    _, (found,) = check(tmp_path, duel(**{table: [{"name": "odd"} | row]}))
    assert found.severity == "error" and pointed_at(tmp_path, found).startswith(place) and hint in found.hint


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda graph: graph["level"].update(deck={"strik": 5}), "cards has no row 'strik'"),
        (lambda graph: graph["level"].update(deck={"guard+": 5}), "guard has no upgrade"),
        (lambda graph: graph["level"].update(deck={"strike": 0}), "the deck is empty"),
        (lambda graph: graph["level"].update(deck=["strike"]), "deck cannot be this list"),
        (lambda graph: graph["level"].update(boss_gold=[9, 2]), "the least gold is more than the most"),
        (lambda graph: graph["level"].update(relics=["cup"]), "relics has no row 'cup'"),
        (lambda graph: graph["tables"]["encounters"]["rows"].pop(), "there is no boss for floor 2"),
        (lambda graph: graph["tables"].update(cards=graph["tables"]["cards"]["rows"]), "a table is not a list"),
        (lambda graph: graph["tables"].update(Cards=graph["tables"].pop("cards")), "this table is called 'cards'"),
        (lambda graph: graph["tables"]["cards"].update(columns={"cost": "text"}), "already has the column cost"),
        (lambda graph: graph.update(cards=graph["tables"].pop("cards")), "there is no key 'cards'"),
        (lambda graph: graph.update(tables=3), "tables cannot be 3"),
    ],
)
def test_a_bad_level_or_table_gets_one_error(tmp_path, change, said):
    graph = duel()
    change(graph)
    _, found = check(tmp_path, graph)
    assert [said in each.message for each in found] == [True]


def test_an_included_file_adds_rows_and_an_override_changes_one(tmp_path):
    more = {"tables": {"potions": {"rows": [{"name": "fire", "do": "damage(5)"}]}}}
    patch = {"tables": {"cards": {"rows": {"strike": {"do": "damage(7)"}}}}}
    game, _ = check(tmp_path, duel() | {"include": "more.json"}, {"more.json": more, "overrides.json": patch})
    assert (game.own["texts"]["cards"]["strike"], game.own["texts"]["potions"]) == (
        "Deal 7 damage.",
        {"fire": "Deal 5 damage."},
    )


def test_the_order_of_a_decks_keys_changes_nothing(tmp_path):
    game, _ = check(tmp_path, duel({"deck": {"strike": 1, "guard": 2}}))
    assert game.levels[0].own["run"]["deck"] == ["guard", "guard", "strike"]


def test_looks_do_not_play_the_level_again_and_effects_do(tmp_path):
    def played(**cells):
        game, _ = validate_data(duel(cards=[{"name": "odd", **cells}]), Files(tmp_path))
        return kit_of(game).playtester(game).play_slice(game.levels[0])

    assert played() == played(title="Odd One", color="#ff0000") != played(do="draw(1)")


def test_looks_play_it_again_only_if_a_rule_reads_them(tmp_path):
    def played(color, size, **more):
        graph = duel({"hero": "Bob"}, enemies=[{"name": "ox", "moves": ["bite"], "size": size}]) | more
        graph["entities"] = {"Bob": {"sprite": {"generate": {"kind": "slime", "color": color}}}}
        game, _ = validate_data(graph, Files(tmp_path))
        return kit_of(game).playtester(game).play_slice(game.levels[0])

    rules = [{"on": "Game.ready", "if": "tables.enemies.ox . Size > 1", "do": "lose()"}]
    assert played("#ff0000", 1) == played("#00ff00", 2)
    assert played("#ff0000", 1, rules=rules) != played("#ff0000", 2, rules=rules)


def test_the_schema_for_editors_knows_the_columns(tmp_path):
    check(tmp_path, duel())
    schema = Draft202012Validator(json.loads(gamekiln(tmp_path, "schema", "--game", ".").stdout))
    assert schema.is_valid(example()) and not schema.is_valid(duel(cards=[{"name": "odd", "type": "spell"}]))
