from random import Random

from gamekiln.generators.level import Level

WIDTH, HEIGHT = 28, 5


def generate(floors: int, seed: int) -> Level:
    chance = Random(seed)
    level = Level(WIDTH + 2, floors * (HEIGHT + 1) + 1)
    # Every other room is mirrored, so the same few lines make a zigzag.
    rooms = [level.room(1, 1 + floor * (HEIGHT + 1), WIDTH, HEIGHT, mirror=floor % 2 == 1) for floor in range(floors)]
    start = rooms[0].place("Player", 2, 0)

    for room in rooms:
        room.wall(7, opening=(0, 3))
        x = chance.randint(10, 15)
        room.platform(x, 1, 3)
        level.link(start, room.place("Gem", x + 1, 2))

    for room in rooms[:-1]:
        room.stairs(WIDTH - 8, 0, 4, run=2)
        room.door("top", at=WIDTH - 4, size=4)

    level.link(start, rooms[-1].place("Exit", WIDTH - 3, 0))
    return level
