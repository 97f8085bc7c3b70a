"""Indoors, northward: the hall and its storeroom, a passage of saws, the cistern, and the stairwell."""

from shore import SEA, coins, seaside, torch

WALL = 0.8  # Between the insides of two rooms.


def trim(room):
    """A red band, posts and beams."""
    x, z = room.width / 2, room.depth / 2
    for side in (-1, 1):
        room.decor((side * (x - 0.04), 3.5, 0), (0.08, 0.5, room.depth), "redwash")
    count = round(room.depth / 5)
    for step in range(count + 1):
        along = (room.depth - 0.5) * step / count - z + 0.25
        room.decor((0, room.height - 0.45, along), (room.width - 0.02, 0.44, 0.4), "timber")
        for side in (-1, 1):
            room.decor((side * (x - 0.16), 0.03, along), (0.3, room.height - 0.5, 0.36), "timber")


def hall(level):
    room = level.room("hall", (0, 0, 0), (12, 6, 15), "whitewash", floor="wood")
    trim(room)
    start = room.spawn((0, 0, 2))
    room.decor((0, 0.03, -1), (3, 0.02, 11), "cloth")
    room.lamp((0, 4.6, -1), range=13, energy=2.5)
    for z in (-5, 0, 5):
        room.west.window(z, 1.6, 2)
    for x in (-2.2, 2.2):
        torch(room, (x, 0, -6.6), 6)
    room.model("barrel", (-5, 0, -6.4), solid=True)
    room.model("crate", (-4.9, 0, -2.6), turn=12, solid=True)
    room.model("crate", (-4.9, 1, -2.6), turn=40, height=0.8, solid=True)
    room.east.sign("STORES", y=2.9)

    store = level.room("storeroom", (6 + WALL + 5, 0, 0), (10, 5, 10), "brick", floor="tiles")
    into = room.east.door("stores", width=2, height=2.7)
    store.lamp((0, 4.2, 0), range=11, energy=2.2)
    store.cylinder((3.2, 0, 0), 1, 0.35, "stone", sides=8)
    spark = store.place("Spark", (3.2, 0.6, 0))
    store.lamp((3.2, 2.2, 0), "#ffe27a", range=5, energy=2, bulb=False)
    store.place("Pirate", (1, 0, -2.5), turn=90)
    store.place("Jelly", (-1, 0, 3), PatrolAI={"path": [[0, 0, -6]]})
    for x, z in ((-3.9, -4.2), (-2.9, -4.2), (4.2, -4.2)):
        store.model("barrel", (x, 0, z), solid=True)
    for x, height in ((1, 1.1), (2.5, 2.2), (4, 3.1)):
        store.box((x, 0, 4.2), (1.5, height, 1.5), "wood")
    store.place("Gem", (4, 3.15, 4.2))
    level.link(start, (0, 0, 0), into, (14, 0, 0), spark, both_ways=True)
    return start, room.north.door("inner", locked=True, width=2.4, height=2.8)


def passage(level, z):
    room = level.room("passage", (0, 0, z), (7, 5, 20), "slate")
    trim(room)
    for step, along in enumerate((5.5, 0, -5.5)):
        side = 1 if step % 2 else -1
        room.decor((0, 0.03, along), (6.2, 0.02, 0.3), "iron")
        room.place("Saw", (2.6 * side, 0, along), FlyingAI={"path": [[-5.2 * side, 0, 0]], "speed": 2.6 + step * 0.5})
        room.lamp((0, 4.2, along), "#ffc890", range=8, energy=2)
    for x, along in ((-2.5, 2.8), (-1.5, 2.8), (2.5, -2.8), (1.5, -2.8)):
        room.place("Spikes", (x, 0, along))
    coins(room, (0, 0, 8), (0, 0, -8), 4)
    return room.north.opening(width=3, height=3.2)


def cistern(level, z):
    room = level.room("cistern", (0, 0, z), (18, 8, 28), "slate", floor="stone")
    trim(room)
    room.hole((0, 0, 0), (18, 17))
    room.place("Lantern", (-2.4, 0, 11))
    room.sign("CANNONS HATE SPARKS", (4, 0, 9.4), post=1, size=0.2, turn=-15)
    room.place("Buoy", (4, -0.28, 5.1), MovingPlatform={"path": [[-8, 0, 0]], "speed": 2.2, "pause": 0.3})
    room.cylinder((0, -4, 0), 1.8, 4, "stone", sides=8)
    room.place("Heart", (0, 0, 0))
    for along in (-6, 6):
        room.lamp((0, 5, along), range=12, energy=4)
    room.place("Buoy", (-4, -0.28, -5.1), MovingPlatform={"path": [[8, 0, 0]], "speed": 2.8, "pause": 0.3})
    for x in (-6, 6):
        room.place("Cannon", (x, 0, -10.5), turn=180)
        torch(room, (x * 1.3, 0, 9.6))
        torch(room, (x * 0.45, 0, -13))
        room.model("crystal", (x * 1.25, SEA, x / 3), height=3, turn=x * 20)
        room.lamp((x * 1.1, 1.8, x / 3), "#50d0ff", range=12, energy=2.5, bulb=False)
    room.place("Bat", (-5, 2, 1), FlyingAI={"path": [[10, 0, 0]]})
    return room.north.door("stairwell", width=2.4, height=2.8)


def stairwell(level, z):
    room = level.room("stairwell", (0, 0, z), (16, 12, 16), "whitewash", floor="tiles")
    room.place("Lantern", (2.4, 0, 6.4))
    first = room.stairs((-6.4, 0, 4), (-6.4, 3.4, -4.8), 3, "wood")
    room.slab((-6.2, 3.4, -6.4), (3.6, 3.2), "wood", thickness=0.3)
    second = room.stairs((-4.4, 3.4, -6.4), (4.4, 6.8, -6.4), 3, "wood")
    room.slab((6.2, 6.8, 0), (3.6, 16), "wood", thickness=0.3)
    room.rail((4.5, 6.8, -4.8), (4.5, 6.8, 3.6))
    button = room.place("Button", (6.2, 6.8, 6))
    room.place("Pirate", (6.2, 6.8, 1))
    room.place("Pirate", (0, 0, -1), turn=180)
    room.place("Bat", (-2, 5.5, -3), FlyingAI={"path": [[4, 1, 4]]})
    coins(room, (-6.4, 0.8, 2), (-6.4, 3.1, -4), 3)
    coins(room, (6.2, 6.8, -4), (6.2, 6.8, 3), 3)
    room.place("Heart", (-6.4, 3.4, -6.6))
    room.lamp((0, 5, 0), range=15, energy=3)
    room.decor((0, 5.15, 0), (0.05, 6.84, 0.05), "iron")
    room.lamp((6.2, 10, 3), range=9, energy=2)
    for at in ((-7.5, 3.4, -7.5), (7.5, 6.8, -7.5), (-7.4, 0, 7.4)):
        torch(room, at, 8)
    for x in (-2.5, 2.5):
        room.decor((x, 6.4, -7.95), (1.6, 4.6, 0.06), "cloth")
        room.decor((x, 9, -7.9), (0.7, 0.7, 0.06), "gold")
    room.cylinder((0.6, 0.03, 0.6), 3, 0.02, "cloth", sides=16, solid=False)
    for x in (-2.4, -1.4):
        room.model("barrel", (x, 0, -4.2), solid=True)
    for along in (-4, 4):
        room.east.window(along, 1.4, 2.2, sill=8)
        room.west.window(along, 1.4, 2.2, sill=7)
    room.link(
        room, (0, 0, 5.5), (-6.4, 0, 5.5), first, (-6.4, 3.4, -6.4), second, (6.2, 6.8, -6.4), button, both_ways=True
    )

    grate = room.east.door("grate", width=2.4, height=2.8, sliding=True, locked=True)
    room.east.sign("TO THE COVE", y=3.1)
    torch(room, (7.3, 0, -2.2), 7)
    back = level.room("back porch", (8 + WALL + 2.5, 0, z), (5, 4, 5), "slate")
    back.lamp((0, 3.2, 0), "#b090ff", range=6, energy=2, bulb=False)
    level.link(room, grate, back.place("Exit", (1.6, 0, 0), turn=90))
    return room


def generate():
    level = seaside()
    start, inner = hall(level)
    way_on = passage(level, -7.5 - WALL - 10)
    level.link(start, inner, way_on)
    door = cistern(level, -27.5 - 2 * WALL - 14)
    level.link((0, 0, -54), door, stairwell(level, -55.5 - 3 * WALL - 8))
    return level
