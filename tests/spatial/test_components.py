"""Pickups, doors, hazards, enemies, blows and shots in space, in the real engine."""

import pytest
from pytest import approx

from tests.support.spatial import FLOOR, Trial, play_trials

MORTAL = {"Health": {"max_health": 2, "invincibility_time": 0.1}, "Hurtbox": {}}
SLOW = {"Movement": {"max_speed": 3}}


def thing(body, size=None, **components):
    return {"body": body, "shape": "box", "components": components} | ({"size": size} if size else {})


HERO = {"PlayerInput": {}, "Movement": {}, "Health": {}, "Hurtbox": {}, "Stomp": {}, "Melee": {"action": "interact"}}
ENTITIES = {
    "Hero": thing("character", **HERO, Weapon={"projectile": "Bolt"}),
    "Bolt": thing("area", [0.2, 0.2, 0.2], Projectile={}, Hitbox={}),
    "Key": thing("area", Collectible={"kind": "key", "score": 5}),
    "Spikes": thing("area", [1, 0.4, 1], Hitbox={}),
    "Post": thing("area", Checkpoint={}),
    "Zone": thing("area", [8, 2, 1], TriggerZone={}),
    "Barrier": thing("static", [4, 3, 1], Lock={}),
    "Portcullis": thing("static", [4, 3, 1], Gate={}),
    "Sage": thing("area", Dialogue={"text": "Well?", "choices": ["Yes", "No"], "opens": "interact"}),
    "Dummy": thing("character", [1, 1, 1], **MORTAL) | {"team": "enemy"},
    "Pot": thing("static", **MORTAL, Drops={"entities": ["Key", "Key"]}),
    "Guard": thing("character", [1, 1, 1], **SLOW, **MORTAL, PatrolAI={}, Hitbox={}),
    "Brute": thing("character", **SLOW, **MORTAL, ChaseAI={"keep_distance": 1.2}, Melee={}, Boss={"thresholds": [0.5]}),
    "Turret": thing("character", ChaseAI={}, Weapon={"projectile": "Bolt", "fire_rate": 1}),
    "Bat": thing("character", [0.5, 0.5, 0.5], FlyingAI={"mode": "chase"}, Hitbox={}),
    "Nest": thing("area", Spawner={"entity": "Dummy", "interval": 0.2, "start_delay": 0, "total": 3, "radius": 3}),
    "Golem": {
        "model": "golem",
        "team": "enemy",
        "components": {"Health": {"max_health": 50}, "Hurtbox": {"weak_spots": ["weak"], "body_factor": 0}},
    },
}
WALL = "wall = level.wall((-9, 0, -4), (9, 0, -4))\n"


def placed(kind, x=0, y=0, z=-3, more=""):
    return f"{FLOOR}level.place({kind!r}, ({x}, {y}, {z}), {more})\n"


def rule(on, do):
    return [{"on": on, "do": do}]


TRIALS = {
    "door": Trial(FLOOR + WALL + "wall.door('front')", "up:90", rule("front.opened", "add_score(7)")),
    "locked": Trial(FLOOR + WALL + "wall.door(key='key')", "up:90", rule("Door.refused", "add_score(1)")),
    "unlocked": Trial(placed("Key", z=-1.5) + WALL + "wall.door(key='key', sliding=True)", "up:90"),
    "trap": Trial(
        placed("Zone", z=-7) + WALL + "wall.door('back')", "up:80 down:120", rule("Zone.triggered", "back.lock()")
    ),
    "barrier": Trial(placed("Barrier", z=-4) + "level.place('Key', (0, 0, -1.5))", "up:90"),
    "gate": Trial(
        placed("Portcullis"), "up:120", rule("Game.ready", ["wait(1)", "add_score(-Hero.z * 100)", "Portcullis.open()"])
    ),
    "turned_zone": Trial(placed("Zone", 3, 0, -6, "turn=90"), "up:90", rule("Zone.triggered", "add_score(1)")),
    "wide_zone": Trial(placed("Zone", 3, 0, -6), "up:90", rule("Zone.triggered", "add_score(1)")),
    "over_spikes": Trial(placed("Spikes"), "up:12 up+jump:50"),
    "spikes": Trial(placed("Spikes", z=-6) + "level.place('Post', (0, 0, -2))", "up:150 wait:120"),
    "portal": Trial(
        placed("Zone") + "level.place('Post', (9, 0, 9))",
        "up:30 wait:30",
        rule("Zone.triggered", "teleport_to(Hero, Post)"),
    ),
    "talk": Trial(
        placed("Sage", z=-1.5),
        "wait:3 interact:1 wait:3 choose(1) wait:3",
        rule("Sage.chosen", "add_score(event.index + 4)"),
    ),
    "stomp": Trial(placed("Guard", z=-3.4, more="Movement={'max_speed': 0}"), "up:3 up+jump:31 jump:25"),
    "swing": Trial(placed("Dummy", 0.8, 0, -1.5) + "level.place('Dummy', (0, 0, 3))", "interact:1 wait:40 " * 2),
    "through_wall": Trial(
        placed("Dummy", z=-1.7) + "level.box((0, 0, -0.8), (4, 3, 0.2))", "interact:1 wait:9 fire:40"
    ),
    "pot": Trial(placed("Pot"), "fire:40 wait:20"),
    "assisted": Trial(placed("Dummy", 1.5, 3, -10), "fire:1 wait:60"),
    "wide_of_it": Trial(placed("Dummy", 5, 0, -10), "fire:1 wait:60"),
    "pitched": Trial(placed("Pot", 10, 5.4, 0), "fire+aim(0)+pitch(26):1 wait:60"),
    "beat": Trial(FLOOR + "level.box((9, 0, 0), (2, 2, 8))\nlevel.place('Guard', (9, 2, 0))", "wait:600"),
    "round": Trial(
        placed("Guard", 9, 0, 0, "turn=90, PatrolAI={'path': [[0, 0, -3], [3, 0, -3]], 'pause': 0.5}"), "wait:160"
    ),
    "chase": Trial(placed("Brute", z=-7), "wait:200"),
    "unseen": Trial(placed("Brute", z=-7) + WALL, "wait:200"),
    "moat": Trial(
        "level.slab((0, 0, 0), (4, 4))\nlevel.spawn((0, 0, 0))\nlevel.slab((0, 0, -8), (6, 6))\n"
        "level.place('Brute', (0, 0, -8))",
        "wait:200",
    ),
    "boss": Trial(placed("Brute", z=-7), "fire:1 wait:40"),
    "turret": Trial(placed("Turret", 5, 0, 5), "wait:90"),
    "bat": Trial(placed("Bat", 3, 4, 3), "wait:200"),
    "nest": Trial(placed("Nest", z=-9), "wait:120"),
    "golem_front": Trial(placed("Golem", z=-7, more="turn=180"), "fire:1 wait:40"),
    "golem_back": Trial(placed("Golem", z=-7), "fire:1 wait:40"),
    "golem_blow": Trial(placed("Golem", z=-2), "interact:1 wait:40"),
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play_trials(tmp_path_factory.mktemp("components"), ENTITIES, TRIALS)


def test_a_door_opens_for_the_player_and_rules_know_it_by_name(played):
    assert played["door"].end[2] < -8 and played["door"].carried["score"] == 7


def test_a_locked_door_takes_its_key_or_refuses_once(played):
    assert played["locked"].end[2] > -4 and played["locked"].carried["score"] == 1
    assert played["unlocked"].end[2] < -8 and played["unlocked"].carried["items"].get("key", 0) == 0
    assert played["unlocked"].carried["score"] == 5


def test_a_rule_locks_a_door_behind_the_player(played):
    assert -4.6 < played["trap"].end[2] < -4.3


def test_locks_and_gates_are_those_of_flat_games(played):
    assert played["barrier"].end[2] < -7 and played["barrier"].ticks("unlocked", "Barrier")
    assert played["gate"].carried["score"] == approx(215, abs=1) and played["gate"].end[2] < -6


def test_an_area_turns_with_its_placement(played):
    assert (played["wide_zone"].carried["score"], played["turned_zone"].carried["score"]) == (1, 0)


def test_spikes_hurt_until_the_player_comes_back_at_the_checkpoint(played):
    assert played["over_spikes"].ticks("hurt") == [] and played["over_spikes"].end[2] < -5
    assert len(played["spikes"].ticks("hurt", "Hero")) == 3
    assert (played["spikes"].carried["lives"], played["spikes"].end) == (2, approx([0, 0, -2], abs=0.01))


def test_rules_teleport_and_hear_a_choice(played):
    assert played["portal"].end == approx([9, 0, 9], abs=0.6)
    assert played["talk"].carried["score"] == 5


def test_a_stomp_hurts_and_bounces_unharmed(played):
    assert played["stomp"].ticks("hurt", "Guard") and not played["stomp"].ticks("hurt", "Hero")
    assert played["stomp"].top > 2.2


def test_a_swing_hits_what_is_near_once_and_not_through_a_wall(played):
    assert len(played["swing"].ticks("hurt")) == 2 and played["swing"].others["Dummy"] == [approx([0, 0, 3], abs=0.01)]
    assert played["through_wall"].ticks("swung") and played["through_wall"].ticks("struck")
    assert played["through_wall"].ticks("hurt") == []


def test_shots_break_a_solid_thing_whose_drops_lie_apart_on_the_floor(played):
    first, second = played["pot"].others["Key"]
    assert "Pot" not in played["pot"].others and first != second and [first[1], second[1]] == approx([0, 0], abs=0.01)


def test_a_shot_is_helped_to_a_foe_ahead_and_else_goes_where_the_player_looks(played):
    assert played["assisted"].ticks("hurt") and not played["wide_of_it"].ticks("hurt")
    assert played["pitched"].ticks("hurt", "Pot")


def test_a_patrol_turns_at_ledges_or_follows_its_path(played):
    assert played["beat"].others["Guard"][0][:2] == approx([9, 2], abs=0.01)
    assert played["round"].others["Guard"] == [approx([6, 0, -3], abs=0.4)]


def test_a_chaser_warns_before_its_blow_and_needs_sight_and_a_floor(played):
    assert played["chase"].ticks("hurt", "Hero")[0] - played["chase"].ticks("winding_up")[0] == 35
    assert played["unseen"].others["Brute"] == [approx([0, 0, -7], abs=0.01)]
    assert played["moat"].others["Brute"] == [approx([0, 0, -5.6], abs=0.5)]
    assert played["boss"].ticks("boss_woke") and played["boss"].ticks("boss_phase")


def test_turrets_flyers_and_spawners(played):
    assert played["turret"].ticks("hurt", "Hero") and played["bat"].ticks("hurt", "Hero")
    assert len({tuple(each) for each in played["nest"].others["Dummy"]}) == 3


def test_only_a_hit_on_the_weak_spot_harms_an_armoured_creature(played):
    assert played["golem_front"].ticks("deflected") and not played["golem_front"].ticks("hurt")
    for name in ("golem_back", "golem_blow"):
        assert [zone for _, what, _, zone in played[name].events if what == "hurt"] == ["weak"]
