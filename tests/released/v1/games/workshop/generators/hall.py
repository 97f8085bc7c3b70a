from pathlib import Path

from sizes import HEIGHT

from gamekiln.generators.level import Level

FILES = ["pieces/"]


def generate(length=12):
    level = Level(length + 12, HEIGHT + 4)
    hall = level.room(1, 1, length, HEIGHT)
    vault = level.room(length + 2, 1, 9, HEIGHT + 2)
    start = hall.place("Player", 1, 0)
    hall.place("Toll", 3, 0)
    hall.wall(6, opening=(0, 2))
    hall.door("right")
    for x in Path("pieces/gems.txt").read_text(encoding="utf-8").split():
        hall.place("Gem", int(x), 0, Collectible={"score": int(x)})
    hall.platform(8, 2, 2)
    top = vault.stairs(2, 0, 3, run=2)
    level.link(start, top, both_ways=True)
    vault.place("Exit", 7, 3)
    return level
