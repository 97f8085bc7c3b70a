"""No game that a replay wins gets an error from the audit. GAMEKILN_TEST_SEEDS widens the search.

A game is a chain of rules, each waiting for what the one before it may bring about. Starting the engine costs more than
playing, so a batch of games shares one cast and is played as the levels of one pack. Each is audited by itself.
"""

import json
import os
from collections import Counter
from unittest import mock

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gamekiln.graph.codes import UNWINNABLE
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.playtest.cast import area, foe, static
from tests.support.packs import build, reports

BATCHES, GAMES = int(os.environ.get("GAMEKILN_TEST_SEEDS", "8")), 40
MANIFEST = load_manifest("action")
GALLERY, FLOOR, WIDTH = 1, 5, 14
ROOMS = ["#" * WIDTH, "#" + "." * 12 + "#", "#" * WIDTH, *["#" + "." * 12 + "#"] * 3, "#" * WIDTH]
"""The player is on the floor of a hall. Above it is a sealed gallery, where only others can set things off."""
RIGHT, LEFT, UP, DOWN, JUMP, FIRE, FIRST_CHOICE = 8, 24, 24 << 5, 8 << 5, 1 << 10, 1 << 12, 1 << 25

REPLAYER = """extends Node
func _ready() -> void:
	var orders: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Game.options["orders"]))
	var won := []
	for level: String in orders["starts"]:
		for inputs: Array in orders["replays"]:
			Game.input = KilnReplayInput.new(inputs)
			Game.new_run(level)
			while GameState.phase == "playing" and not Game.input.is_finished() and World.entities.size() < 60:
				Game.step()
			if GameState.phase == "won":
				won.append(level)
				break
	print("REPORT ", JSON.stringify(won))
	get_tree().quit()
"""


def random_cast(rng, movement):
    def some(**choices):
        return {name: each for name, each in choices.items() if rng.random() < 0.5}

    def walking():
        ai = "PatrolAI" if movement == "PlatformerMovement" else "ChaseAI"
        return {movement: {"max_speed": 160}, ai: {}}

    hero = {"PlayerInput": {}, movement: {}, "Health": {"max_health": 99}} | some(Hurtbox={}, Weapon={})
    hero |= some(Stomp={}) if movement == "PlatformerMovement" else {}
    return {
        "Hero": {"shape": {"size": [rng.choice([10, 20, 28]), rng.choice([20, 30])]}, "components": hero},
        "Exit": area((28, 28), TriggerZone={}),
        "Plate": area((28, 28), TriggerZone={"group": rng.choice(["enemy", "Walker", "player"]), "once": False}),
        "Coin": area((14, 14), Collectible={}, **some(Health={})),
        "Key": area((14, 14), Collectible={"kind": "key"}),
        "Door": static((rng.choice([8, 32]), 32), Gate={}),
        "Veil": {"body": "static", "shape": {"type": "none"}, "components": {"Gate": {}}},
        "Padlock": static((32, 32), Lock={}),
        "Crate": static((32, 32), Health={"max_health": 1}, Hurtbox={}) | {"team": "enemy"},
        "Lever": area((20, 20), Switch={"target": "Door", "mode": rng.choice(["once", "toggle", "hold"])}),
        "Button": area((20, 20), Switch={}),
        "Nest": area((20, 20), Spawner={"entity": "Bullet", "interval": 0.5, "start_delay": 0.3} | some(total=3)),
        "Turret": area((20, 20), "enemy", Weapon={"auto_fire": True, "fire_rate": 2}),
        "Bullet": area((8, 8), Projectile={}, Hitbox={}),
        "Rocket": area((8, 8), Projectile={"speed": 300}, Hitbox={}),
        "Walker": foe((24, 20), 1, **walking(), **some(Hitbox={})),
        "Friend": {"team": rng.choice(["player", "neutral"]), "components": walking()},
        "Moth": area((14, 14), FlyingAI={"path": [[0, 4]], "speed": 200}, Collectible={}),
        "Pad": area((28, 12), Spring={}),
        "Flag": area((rng.choice([20, 110]), 28), Checkpoint={}),
        "Raft": static((32, 16), MovingPlatform={"path": [[0, -3]], "one_way": rng.random() < 0.5}),
        "Sage": area((24, 28), Dialogue={"text": "Which?", "choices": ["Door", "Coin"], "once": True}),
    }


class Story:
    """One level. Each link adds a rule on the event so far, and moves on to an event that may follow from it."""

    def __init__(self, rng, cast, name, ending):
        self.rng, self.cast = rng, cast
        self.others = [each for each in cast if each != "Hero"]
        self.rows, self.rules, self.placements, self.column = [list(row) for row in ROOMS], [], [], 1
        self.place("Hero")
        self.event = rng.choice([self.pickup, self.pickup, self.bystander])()
        for _ in range(rng.randint(1, 2)):
            link = rng.choice([self.spawn, self.remake, self.remake, self.barrier, self.barrier, self.tally, self.poke])
            event = self.event
            actions = link()
            self.rules.append(event | {"do": actions})
        self.rules.append(self.event | {"do": ending})
        rows = ["".join(row) for row in self.rows]
        self.level = {"name": name, "map": rows, "placements": self.placements, "rules": self.rules}

    def place(self, entity, row=FLOOR, **components):
        """Further along than all before it."""
        self.placements.append({"entity": entity, "at": [self.column, row], "components": components})
        self.column = min(self.column + 1, WIDTH - 2)

    def signal_of(self, entity):
        signals = [f"{part}.{name}" for part in self.cast[entity]["components"] for name in MANIFEST[part].signals]
        return {"on": f"{entity}.{self.rng.choice(signals)}"}

    def setting(self, parameter, name):
        """The name is given outright, through a variable, or in two halves."""
        ways = [f"'{name}'", "vars.name", f"'{name[:2]}' + '{name[2:]}'"]
        return [f"set_var('name', '{name}')", f"set_param({parameter}, {self.rng.choice(ways)})"]

    def pickup(self):
        entity, signal = self.rng.choice([("Coin", "collected"), ("Sage", "chosen"), ("Flag", "reached")])
        self.place(entity)
        return {"on": f"{entity}.{signal}"}

    def bystander(self):
        actor = self.rng.choice(["Walker", "Friend", "Turret"])
        group = self.rng.choice(["player", "enemy", "Bullet" if actor == "Turret" else actor])
        self.place(actor, GALLERY)
        if self.rng.random() < 0.4:
            self.place("Pad", GALLERY)
            return {"on": "Pad.bounced"}
        self.place("Plate", GALLERY, TriggerZone={"group": group})
        return {"on": "Plate.triggered"}

    def spawn(self):
        entity = self.rng.choice(self.others)
        self.event = self.signal_of(entity)
        row = self.rng.choice([FLOOR, FLOOR, GALLERY])
        return [self.rng.choice([f"spawn('{entity}')", f"spawn_at('{entity}', {self.column + 1}, {row})"])]

    def remake(self):
        makers = {"Nest": "Spawner.entity", "Turret": "Weapon.projectile"}
        maker = self.rng.choice([*makers, *["Hero"] * ("Weapon" in self.cast["Hero"]["components"])])
        if maker != "Hero":
            self.place(maker, self.rng.choice([FLOOR, FLOOR, GALLERY]))
        product = self.rng.choice(["Rocket", "Rocket", "Key", "Exit", "Walker", "Moth", "Lever"])
        self.event = self.signal_of(product)
        return self.setting(f"{maker}.{makers.get(maker, makers['Turret'])}", product)

    def barrier(self):
        door = self.rng.choice(["Door", "Door", "Door", "Padlock", "Padlock", "Crate", "Veil", None])
        helper, actions = self.rng.choice(
            [
                ("Button", self.setting("Button.Switch.target", door or "Raft")),
                ("Button", [f"spawn_at('{self.rng.choice(['Lever', 'Key', 'Pad'])}', {self.column}, {FLOOR})"]),
                ("Nest", self.setting("Nest.Spawner.entity", self.rng.choice(["Lever", "Key"]))),
                ("Coin", ["set_param(Coin.Collectible.kind, 'key')"]),
                ("Raft", self.poke(door or "Hero")),
            ]
        )
        self.column += 1
        self.place(helper)
        wall = self.column = min(self.column, WIDTH - 3)
        for row in range(FLOOR - 2, FLOOR + (door is None)):
            self.rows[row][wall] = "#"
        if door:
            self.place(door)
        self.column = wall + 1
        self.place("Exit")
        self.event = self.signal_of(door) if door and self.rng.random() < 0.3 else {"on": "Exit.triggered"}
        return actions

    def tally(self):
        amount = self.rng.choice([1, 2, 5])
        action, test = self.rng.choice(
            [
                ("add_score(2)", f"score >= {amount}"),
                ("add_var('n', 1)", f"vars.n == {amount}"),
                ("set_var('n', vars.n * 2 + 1)", f"vars.n > {amount}"),
                ("spawn('Key')", f"count('Key') + score >= {amount}"),
                ("destroy(Coin)", "count('Coin') + count('Walker') == 0"),
            ]
        )
        self.event = {"on": self.rng.choice(["GameState.second_passed", "Timer.beat"]), "if": test}
        return [action, "start_timer('beat', 0.5, true)"]

    def poke(self, entity=None):
        """Any method or parameter, so that those of a new component join in by themselves."""
        if entity is None:
            entity = self.rng.choice(self.others)
            self.place(entity, self.rng.choice([FLOOR, GALLERY]))
            self.event = self.signal_of(entity)
        actions = []
        for spec in map(MANIFEST.get, self.cast[entity]["components"]):
            place = f"{entity}.{spec.name}"
            actions += [f"{place}.{x.name}({', '.join('9' for _ in x.arguments)})" for x in spec.methods.values()]
            for each in spec.parameters.values():
                values = {"bool": ["true", "false"], "String": list(map(repr, each.choices))}.get(each.type)
                values = values or [x for x in (each.minimum, each.maximum) if x is not None]
                actions += [f"set_param({place}.{each.name}, {self.rng.choice(values)})"] if values else []
        return [self.rng.choice(actions)]


def replays(rng):
    """Straight on, and then to and fro with the other buttons."""
    moves = [RIGHT, RIGHT, RIGHT | JUMP, RIGHT | UP, RIGHT | DOWN, LEFT, 0]
    restless = [code for _ in range(20) for code in [rng.choice(moves)] * 15]
    return [[code | FIRE | FIRST_CHOICE for code in codes] for codes in ([RIGHT] * 200, restless)]


def test_no_game_that_a_replay_wins_gets_an_error(tmp_path):
    seen = Counter()

    @settings(max_examples=BATCHES, phases=[Phase.generate])
    @given(st.randoms(use_true_random=True))
    def holds(rng):
        genre, movement = rng.choice([("platformer", "PlatformerMovement")] * 2 + [("topdown", "TopDownMovement")])
        cast = random_cast(rng, movement)
        shared = {"name": "Random", "genre": genre, "entities": cast, "legend": {"#": "solid"}}
        games, refusals = {}, {}
        for name in (f"game{number}" for number in range(GAMES)):
            levels = [Story(rng, cast, name, "next_level()").level] if rng.random() < 0.15 else []
            levels.append(Story(rng, cast, name + "_end" * len(levels), "win()").level)
            found = validate_data(shared | {"levels": levels}, Files(tmp_path)).diagnostics
            errors = [each for each in found if each.severity == "error"]
            if all(each.code in UNWINNABLE for each in errors):
                games[name], refusals[name] = levels, errors
        with mock.patch("gamekiln.kits.action.format.audit_rules", return_value=[]):
            built = build(shared | {"levels": [level for each in games.values() for level in each]}, tmp_path)
        orders = tmp_path / "orders.json"
        orders.write_text(json.dumps({"starts": list(games), "replays": replays(rng)}), encoding="utf-8")
        (won,) = reports(built.run(REPLAYER, f"--orders={orders}", timeout=600))
        for name in won:
            assert refusals[name] == [], json.dumps(shared | {"levels": games[name]})
            with mock.patch("gamekiln.kits.action.format.audit_rules", return_value=[]):
                game = validate_data(shared | {"levels": games[name]}, Files(tmp_path)).game
            ruling = kit_of(game).playtester(game).rule_out(game.levels[-1], "", None, ())  # What a check is told.
            assert not ruling.is_sure, json.dumps(shared | {"levels": games[name]})
            text = json.dumps([level["rules"] for level in games[name]])
            seen.update(word for word in ("win", "set_param", "vars.name)", "spawn", "Plate.triggered") if word in text)
        seen["refused"] += sum(map(bool, refusals.values()))
        seen["all"] += len(games)

    holds()
    assert seen["win"] >= 70, seen
    assert min(seen[kind] for kind in ("set_param", "vars.name)", "spawn", "Plate.triggered", "refused")) >= 6, seen
