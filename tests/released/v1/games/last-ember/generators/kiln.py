"""The Kiln: a tower of halls, crossed left and right in turn. Each tests something that the mountain taught."""

from itertools import pairwise

from gamekiln.generators.level import Frame, Level

WIDTH, HEIGHT = 44, 9
FLOOR = 2
"""Each hall has a raised floor, to dig pits in."""
STOREY = FLOOR + HEIGHT + 1


def generate() -> Level:
    halls = [embers, ferry, vault, summit]
    level = Level(WIDTH + 2, len(halls) * STOREY + 1)
    level.fill(0, 0, level.width, level.height)
    starts = []
    for storey, furnish in enumerate(halls):
        hall = level.room(1, 1 + storey * STOREY, WIDTH, FLOOR + HEIGHT, mirror=storey % 2 == 1)
        hall.fill(0, 0, WIDTH, FLOOR)
        starts.append(hall.place("Flag" if storey else "Rabbit", 5, FLOOR))
        furnish(hall)
    for storey, way_up in enumerate([ladder, spring, chimney]):
        tower = level.frame(1, 1 + storey * STOREY + FLOOR, WIDTH, STOREY + 1, mirror=storey % 2 == 1)
        way_up(tower.frame(WIDTH - 5, 0, 5, STOREY + 1))
    for below, above in pairwise(starts):
        level.link(below, above)
    return level


def embers(hall: Frame) -> None:
    pit(hall, 10, 14)
    for x in (12, 16, 20):
        hall.place("Ledge", x, FLOOR - 1)
        hall.place("Ledge", x + 1, FLOOR - 1)
        hall.place("Carrot", x + 1, FLOOR + 2)
    hall.place("FireBat", 14, FLOOR + 6)
    hall.stairs(27, FLOOR, 2, run=2)
    hall.place("Imp", 35, FLOOR)
    carrots(hall, 33, FLOOR + 3)


def ferry(hall: Frame) -> None:
    pit(hall, 10, 18)
    # This hall is mirrored, and a path is not.
    hall.place("Lift", 11, FLOOR - 1, MovingPlatform={"path": [[-15, 0]]})
    hall.fill(13, FLOOR + 6, 13, HEIGHT - 6)
    for x in (15, 19, 23):
        hall.place("Stalactite", x, FLOOR + 5)
        hall.place("Carrot", x + 2, FLOOR)
    hall.place("Imp", 34, FLOOR)


def vault(hall: Frame) -> None:
    hall.wall(34, FLOOR, opening=(0, 2))
    hall.place("Lock", 34, FLOOR)
    hall.place("Lock", 34, FLOOR + 1)
    hall.platform(9, FLOOR + 2, 3)
    for x in (15, 16, 20, 21):
        hall.place("Ledge", x, FLOOR + 4)
    hall.platform(25, FLOOR + 4, 3)
    hall.place("Key", 26, FLOOR + 5)
    hall.place("Gem", 32, FLOOR + 7)
    hall.place("FireBat", 16, FLOOR + 7)
    hall.place("Imp", 16, FLOOR)
    hall.place("Imp", 28, FLOOR)
    carrots(hall, 19, FLOOR + 1)


def summit(hall: Frame) -> None:
    hall.place("Heart", 10, FLOOR + 1)
    warning = "Something heavy is pacing in there. Stone shoulders feel nothing, but a head is a head."
    hall.place("Sign", 14, FLOOR, Dialogue={"text": warning})
    hall.stairs(18, FLOOR, 3, run=2)
    hall.fill(24, FLOOR, 6, 3)
    hall.fill(30, FLOOR, WIDTH - 30, HEIGHT)
    hall.place("Exit", 27, FLOOR + 3)


def ladder(shaft: Frame) -> None:
    shaft.fill(3, 0, 1, STOREY, "empty")
    for y in range(STOREY):
        shaft.place("Ladder", 3, y)


def spring(shaft: Frame) -> None:
    shaft.fill(2, 0, 3, STOREY, "empty")
    shaft.place("Spring", 3, 0, Spring={"launch_speed": 1200})
    shaft.platform(2, STOREY - 1, 3)


def chimney(shaft: Frame) -> None:
    shaft.fill(2, 0, 3, STOREY, "empty")
    shaft.fill(1, 2, 1, STOREY - 2)
    for y in (3, 6, 9):
        shaft.place("Carrot", 3, y)


def pit(hall: Frame, left: int, length: int) -> None:
    hall.fill(left, 0, length, FLOOR, "empty")
    for x in range(left, left + length):
        hall.place("Spikes", x, 0)


def carrots(hall: Frame, left: int, y: int) -> None:
    for x in range(left, left + 6, 2):
        hall.place("Carrot", x, y)
