"""Every kind of finding, in a level broken on purpose, and silence once it is mended."""

import pytest

from tests.support.levels3d import GROUND, KEEP, checked, marked_line

SHED = """
shed = level.frame((2, 0, -3), turn=33)
for a, b in [((-3, 0, -3), (3, 0, -3)), ((3, 0, -3), (3, 0, 3)), ((-3, 0, 3), (-3, 0, -3))]:
    shed.wall(a, b, 3)
shed.volume("shed", (0, 0, 0), (5.6, 3, 5.6), roofed=True)  # here
"""
FRONT = "shed.wall((-3, 0, 3), (3, 0, 3), 3).door()\n"
CEILING = 'shed.slab((0, 3.3, 0), (6.4, 6.4), "stone", thickness=0.3)\n'
ROOM = 'room = level.room("hall", (0, 0, 0), (8, 3, 8), turn=15)\n'
ISLAND = "level.link(start, level.slab((0, {y}, {z}), (4, 4)), jump={jump})  # here"
BLOCK = "level.link(start, level.box((0, 0, 5), (3, {}, 3)), jump={})  # here"

# The code, words of the message, the level with {} where it differs, and what is there when broken and when mended.
CASES = {
    "volume over the edge": ("W_NO_FLOOR", "no floor", "level.volume('yard', ({}, 0, 0), (8, 3, 8))  # here", 17, 16),
    "crack in a floor": (
        "W_NO_FLOOR",
        "(20, 0, ",
        "level.slab(({}, 0, 0), (10, 40))\nlevel.volume('yard', (20.1, 0, 0), (8, 3, 8), turn=0)  # here",
        25.03,
        25,
    ),
    "floor of decor": (
        "W_NO_FLOOR",
        "no floor",
        "level.slab((30, 0, 0), (9, 9), solid={})\nlevel.volume('yard', (30, 0, 0), (8, 3, 8))  # here",
        False,
        True,
    ),
    "spot in the air": ("W_NO_FLOOR", "'perch'", "level.spot('perch', (0, {}, 0))  # here", 2, 0),
    "spot in a wall": (
        "W_NO_FLOOR",
        "inside the box of line 8",
        "level.box((0, 0, 0), (2, 2, 2))\nlevel.spot('nook', ({}, 0, 0))  # here",
        1.2,
        1.4,
    ),
    "enemy over nothing": ("W_SPAWN", "no floor", "level.place('Rat', ({}, 1, 0))  # here", 25, 5),
    "buried pickup": (
        "W_SPAWN",
        "inside the box",
        "level.box((0, 0, 0), (2, 2, 2))\nlevel.place('Key', (0, {}, 0))  # here",
        0.5,
        2,
    ),
    "crate in a doorway": (
        "W_DOORWAY",
        "the box of line 10",
        ROOM + "room.south.door()  # here\nroom.box(({}, 0, 3.5), (1, 1, 1), 'wood')",
        0,
        0.9,
    ),
    "low door": ("W_DOORWAY", "too small", ROOM + "room.south.door(height={})  # here", 1.5, 1.7),
    "door onto nothing": (
        "W_DOORWAY",
        "no floor",
        "level.room('hut', (0, 0, {}), (4, 3, 4)).south.door()  # here",
        19,
        10,
    ),
    "steep stairs": ("W_STAIRS", "50 degrees", "level.stairs((0, 0, 0), (0, 3, {}))  # here", -2.5, -2.9),
    "narrow stairs": ("W_STAIRS", "rails", "level.stairs((0, 0, 0), (0, 2, -4), {})  # here", 0.9, 1.1),
    "no stairwell": (
        "W_STAIRS",
        "the hall ceiling of line 8 leaves no headroom",
        ROOM + "room.stairs((0, 0, 3), (0, 3.4, -3))  # here\nroom.hole((0, 3.4, -0.5), (2, {}))",
        1,
        5,
    ),
    "wall across a link": (
        "W_LINK",
        "the wall of line 8 is in the way",
        "level.wall((-5, 0, 5), (5, 0, 5)).opening({})\nlevel.link(start, (0, 0, 0))  # here",
        0.6,
        0.4,
    ),
    "high step": ("W_LINK", "0.5 m high", BLOCK.format("{}", False), 0.5, 0.4),
    "jump not asked for": ("W_LINK", "in the way", BLOCK.format(1.5, "{}"), False, True),
    "too high to jump": ("W_LINK", "in the way", BLOCK.format("{}", True), 2.6, 1.8),
    "gap": ("W_LINK", "no floor", ISLAND.format(y=0, z="{}", jump=False), 24, 22.5),
    "too far to jump": ("W_LINK", "no jump clears", ISLAND.format(y=0, z="{}", jump=True), 28, 26),
    "floating goal": (
        "W_LINK",
        "too low",
        "level.link(start, level.slab((0, {}, 5), (3, 3)), jump=True)  # here",
        5,
        1.8,
    ),
    "one way down": (
        "W_LINK",
        "from 'spawn' to 'box'",
        "level.link(level.box((0, 0, 5), (3, 3, 3)), start, both_ways={})  # here",
        True,
        False,
    ),
    "steep ramp": (
        "W_LINK",
        "slopes at 5",
        "level.link(start, level.ramp((0, 0, 9), (0, {}, 5)).above(0))  # here",
        5,
        4,
    ),
    "low beam": (
        "W_LINK",
        "no headroom",
        "level.box((0, {}, 5), (4, 1, 1))\nlevel.link(start, (0, 0, 0))  # here",
        1.5,
        1.65,
    ),
    "missing wall": ("W_LEAK", "south wall", SHED + CEILING + "{}", "", FRONT),
    "missing roof": ("W_LEAK", "roof has a gap", SHED + FRONT + "{}", "", CEILING),
    "crack in a wall": (
        "W_LEAK",
        "south wall",
        SHED + CEILING + "shed.wall((-3, 0, 3), (0.9, 0, 3))\nshed.wall(({}, 0, 3), (3, 0, 3))",
        1.33,
        1.3,
    ),
    "roof that floats": (
        "W_LEAK",
        "between its walls and its roof",
        SHED + FRONT + "shed.roof((0, {}, 0), (6.4, 2, 6.4))",
        3.8,
        3,
    ),
    "rug flush with the floor": (
        "W_FLICKER",
        "the slab of line 6",
        "level.slab((0, {}, 0), (3, 3), 'cloth', turn=10, solid=False)  # here",
        0,
        0.02,
    ),
    "two materials in one wall": (
        "W_FLICKER",
        "the hall wall of line 8",
        ROOM + "room.room('shed', (8.4, 0, 0), (8, 3, 8), '{}')  # here",
        "brick",
        "stone",
    ),
    "key that is not placed": (
        "W_NO_KEY",
        "'key'",
        ROOM + "room.south.door(key='key')  # here\n{}",
        "",
        "level.place('Key', (5, 0, 9))",
    ),
    "key of another kind": (
        "W_NO_KEY",
        "nothing gives it",
        ROOM + "room.south.door(key='red')  # here\nlevel.place('Key', (5, 0, 9), Collectible=dict(kind='{}'))",
        "blue",
        "red",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_fault_is_found_at_its_line_and_its_mending_is_silent(tmp_path, name):
    code, words, body, broken, mended = CASES[name]
    game, found = checked(tmp_path, body.replace("{}", str(broken)))
    assert [(each.code, each.file, each.line) for each in found] == [(code, "keep.py", marked_line(tmp_path))]
    assert words in found[0].message and found[0].hint and game
    assert checked(tmp_path, body.replace("{}", str(mended)))[1] == []


@pytest.mark.parametrize("turn", [0, 90, 37.5, 211])
def test_a_good_level_is_silent_however_it_is_turned(tmp_path, turn):
    ground = f"whole, level = level, level.frame((300, -20, 100), turn={turn})\n{GROUND}"
    assert checked(tmp_path, KEEP + "level = whole", ground)[1] == []


@pytest.mark.parametrize(("at", "words"), [("(0, 0, 9)", "has no floor"), ("(0, -2, 0)", "starts inside the slab")])
def test_the_spawn_must_be_on_a_floor(tmp_path, at, words):
    (found,) = checked(tmp_path, f"level.spawn({at})  # here", "level.slab((0, 0, 0), (9, 9), thickness=3)\n")[1]
    assert (found.code, found.line) == ("W_SPAWN", marked_line(tmp_path)) and words in found.message


@pytest.mark.parametrize(
    ("body", "movement"),
    [
        (BLOCK.format(0.7, False), {"step_height": 0.8}),
        (BLOCK.format(3, True), {"jump_velocity": 14}),
        (BLOCK.format(3, True), {"air_jumps": 1}),
        (ISLAND.format(y=0, z=29, jump=True), {"dash_speed": 24}),
        (ISLAND.format(y=0, z=29, jump=True), {"max_speed": 11}),
        ("level.stairs((0, 0, 0), (0, 3, -2.5))", {"max_slope": 55}),
    ],
)
def test_it_goes_by_the_players_own_movement(tmp_path, body, movement):
    assert len(checked(tmp_path, body)[1]) == 1
    assert checked(tmp_path, body, movement=movement)[1] == []


def test_a_link_may_go_over_stepping_stones_static_entities_and_lifts(tmp_path):
    entities = {
        "Raft": {"body": "static", "shape": "box", "size": [3, 0.5, 6]},
        "Lift": {"body": "static", "shape": "box", "components": {"MovingPlatform": {"path": [[0, 6, 0]]}}},
    }
    body = """
        for z in range(23, 40, 3):
            level.box((0, z / 4 - 6, z), (1, 0.5, 1))
        level.link(start, level.slab((0, 4, 43), (4, 4)), jump=True, both_ways=True)
        level.place("Raft", (10, -0.5, 23))
        level.link(start, (10, 0, 15), level.slab((10, 0, 28), (4, 4)))
        level.place("Lift", (-10, 0, 15))
        level.link(start, level.box((-13, 0, 15), (3, 7, 3)))
    """
    assert checked(tmp_path, body, entities=entities)[1] == []


def test_roofed_volumes_may_open_into_one_another(tmp_path):
    body = """
        corners = [(0, 0, 0), (8, 0, 0), (8, 0, 4), (4, 0, 4), (4, 0, 8), (0, 0, 8), (0, 0, 0)]
        for a, b in zip(corners, corners[1:]):
            level.wall(a, b)
        level.slab((4, 3.5, 4), (8.4, 8.4), "stone", thickness=0.5)
        level.volume("long", (4, 0, 2), (8, 3, 4), roofed=True)
    """
    assert [each.code for each in checked(tmp_path, body)[1]] == ["W_LEAK"]
    assert checked(tmp_path, body + "    level.volume('short', (2, 0, 6), (4, 3, 4), roofed=True)")[1] == []


@pytest.mark.parametrize(
    "changes",
    [
        {"rules": [{"on": "Rat.died", "do": "add_item('key', 1)"}]},
        {"rules": [{"on": "Rat.died", "do": "spawn('Key')"}]},
        {"rules": [{"on": "Rat.died", "do": "gate.open()"}]},
        {"rules": [{"on": "Rat.died", "do": "Door.unlock()"}]},
        {"entities": {"Rat": {"shape": "box", "components": {"Health": {}, "Drops": {"entities": ["Key"]}}}}},
    ],
)
def test_a_door_may_be_opened_by_other_means(tmp_path, changes):
    body = ROOM + "room.south.door('gate', key='key')\nlevel.place('Rat', (9, 0, 9))"
    assert checked(tmp_path, body, **changes)[1] == []


def test_a_rule_for_another_door_opens_nothing(tmp_path):
    body = ROOM + "room.south.door('gate', locked=True)  # here\nroom.north.door('postern')"
    rules = [{"on": "postern.opened", "do": ["postern.unlock()", "gate.close()"]}]
    (found,) = checked(tmp_path, body, rules=rules)[1]
    assert (found.code, found.line) == ("W_NO_KEY", marked_line(tmp_path)) and "gate.open()" in found.hint


def test_a_loop_tells_its_mistake_once(tmp_path):
    assert len(checked(tmp_path, "for x in range(30, 60):\n    level.place('Rat', (x, 0, 0))")[1]) == 1


def test_no_word_has_a_fault_of_its_own(tmp_path):
    """An author could not mend one."""
    body = """
        import random
        dice = random.Random(2)
        level.slab((0, 0, 200), (360, 360))
        for number in range(40):
            def some(low, high):
                return round(dice.uniform(low, high), 1)
            at = level.frame((number % 8 * 40 - 140, 0, number // 8 * 40 + 60), dice.choice([0, 90, some(0, 360)]))
            stuff = dice.choice(["stone", "wood", "plaster", "metal", "grass", "#804020"])
            rise = some(0.4, 4)
            at.stairs((10, 0, 5), (10, rise, 4.9 - rise - some(0, 4)), some(1.2, 3), stuff)
            at.rail((14, 0, 0), (14, some(0, 1), some(1, 6)), (17, 0, 8))
            at.sign("Halt", (-10, 0, 0), post=some(0.5, 2), size=some(0.1, 1))
            size, roof = (some(6, 9), some(2.4, 4), some(3, 9)), dice.choice([True, False, "shingles"])
            room = at.room("room", (0, 0, 0), size, stuff, roof=roof, thickness=some(0.1, 1.2))
            at.link((0, 0, 9), room.south.door(None, some(-1, 1), some(0.8, 3), sliding=number % 2), room)
            room.north.window(1.5, sill=some(0, 1.2))
            room.north.opening(-1.5, sill=dice.choice([0, 0.3]), height=2)
            room.south.sign("Inn")
            room.lamp((0, 2, 0))
    """
    assert checked(tmp_path, body)[1] == []
