"""Metres, with y up. North is -z, the way that the player faces at the start."""

from gamekiln.generators.level3d import Level


def generate():
    level = Level()
    level.slab((0, 0, 0), (26, 36), "grass", thickness=3)
    start = level.spawn((0, 0, 14))
    for z in (11, 9, 7):
        level.place("Coin", (0, 0, z))
    level.place("Slime", (-4, 0, 4), PatrolAI={"path": [[8, 0, 0]]})
    for x, z in [(-10, 14), (-9, 6), (10, 14), (-10.5, -14), (10, -14)]:
        level.tree((x, 0, z), 5, kind="pine" if z < 0 else "round")
    level.rock((6, 0, 11), (2, 1.2, 1.6))

    # A platform ferries the player east, and two jumps lead up to the key.
    level.place("Lantern", (10.5, 0, 1))
    level.place("Platform", (14.8, -0.4, 4), MovingPlatform={"path": [[5.4, 0, 0]]})
    isle = level.frame((26, 0, 4))
    shore = isle.slab((0, 0, 0), (8, 9), "grass", thickness=2)
    step = isle.box((1.5, 0, -2.5), (2.5, 1.2, 2.5))
    perch = isle.slab((1.5, 2.2, -7), (3, 3), "grass", thickness=1)
    isle.place("Spikes", (0, 0, 2.5))
    isle.place("Coin", (2.5, 0, 2.5))
    level.place("Key", perch)
    level.link(shore, step, perch, jump=True)

    # The tower's door takes the key, and its stairs lead to the flag.
    hall = level.room("hall", (0, 0, -8), (10, 4, 8))
    gate = hall.south.door("gate", key="key")
    hall.south.sign("THE TOWER")
    hall.south.window(-3.2)
    hall.south.window(3.2)
    hall.lamp((0, 3, 0))
    hall.place("Skeleton", (2, 0, -2), turn=180)
    back = hall.north.door(along=3)
    yard = level.room("yard", (0, 0, -14.7), (10, 6, 4.6), roof=False)
    top = yard.stairs((2.5, 0, -1.2), (-3, 4.4, -1.2))
    landing = yard.box((-4, 0, 0), (2, 4.4, 4.6))
    level.place("Flag", landing)
    level.link(start, gate, hall, back)
    level.link(top, landing)
    return level
