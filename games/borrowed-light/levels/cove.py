"""The fight: down from the back of the lighthouse to a ring of sand."""

from shore import around, beach, coins, dinghy, palm, seaside, stack, torch, tower

RADIUS = 14


def generate():
    level = seaside()
    beach(level, RADIUS + 2, y=0)
    level.place("Crab", (0, 0, -5), turn=180)
    level.place("Coin", (0, 0.3, -10.5), name="behind")
    level.lamp((0, 7, 0), "#ffe9b0", range=24, energy=5, bulb=False)

    # Rocks keep the crab in, and the player out of the water.
    for step in range(2, 31):
        size = (3.6, 2.4 + step * 7 % 5 * 0.55, 2.6)
        level.rock(around(180 + step * 11.25, RADIUS + 0.8, -0.4), size, turn=step * 11.25)
    for degrees in (30, 90, 150, 210, 270, 330):
        torch(level, around(degrees, RADIUS - 1.8))
    for degrees in (55, 120, 245, 300):
        palm(level, around(degrees, RADIUS - 1.6), 6.5)
    for degrees in (0, 72, 285):
        level.model("crystal", around(degrees, RADIUS - 1.4), height=1.6)
    for degrees in (105, 255):
        level.place("Heart", around(degrees, RADIUS - 3))

    cliff = level.frame((0, 3, 30))
    cliff.cylinder((0, -7, 0), 10.5, 7, "cliff", top=9.5, sides=12)
    tower(cliff.frame((0, 0, 5.5)), 3.6, 5)
    start = cliff.spawn((0, 0, -4))
    cliff.place("Lantern", (-2.2, 0, -7))
    cliff.sign("PINK IS SOFT", (3, 0, -7.6), post=1, turn=-15)
    torch(cliff, (4.8, 0, -6))
    steps = level.stairs((0, 0, 13.5), (0, 3.03, 20.85), 3.6, "wood")
    coins(level, (0, 2.6, 20), (0, 0.6, 15), 3)
    level.link(start, steps, level.spot("ring", (0, 0, 4)))

    rocks = [stack(level, at) for at in ((-11.6, 3.4, 26.5), (-14.6, 4, 23.5))]
    level.link((-8, 3, 27.5), *rocks, jump=True, both_ways=True)
    level.place("Gem", rocks[-1])

    for step, (x, z) in enumerate(((-26, -30), (8, -44), (30, -24))):  # The boats, waiting for the light.
        boat = level.frame((x, 0, z), turn=step * 70 + 120)
        dinghy(boat, "redwash")
        boat.lamp((0, 3, -0.4), range=6, energy=2)
    return level
