"""Out of doors: from the keeper's island to the wreck for the key, and by ferry to the lighthouse."""

from shore import around, beach, coins, dinghy, hull, island, palm, pier, plants, seaside, stack, tower


def home(isle):
    island(isle, 12)
    isle.slab((0, 0.02, -1.5), (2.4, 19), "path", thickness=0.1, solid=False)
    start = isle.spawn((0, 0, 6))
    isle.place("Keeper", (-1.5, 0, 0), turn=205)

    house = isle.room("cottage", (7, 0.1, -3), (5.4, 3.4, 5), "whitewash", floor="wood", roof="blue tiles", turn=-50)
    door = house.south.door("cottage")
    for wall in (house.east, house.west, house.north):
        wall.window()
    for along in (-1.85, 1.85):
        house.south.window(along, 0.9, 1.1, sill=1.1)
        house.decor((along, 0.75, 3.05), (1.1, 0.3, 0.3), "timber")
        house.model("flowers", (along, 0.95, 3.05), height=0.55)
    house.decor((1.8, 4, -0.6), (0.8, 2.6, 0.8), "brick")
    house.south.sign("KEEPER")
    house.lamp((0, 2.9, 0), range=6)
    house.box((-1.9, 0, -1.2), (1.3, 0.55, 2.2), "cloth")
    house.model("chest", (1.7, 0, -1.9), turn=180, solid=True)
    coins(house, (0.2, 0, -1.2), (1.8, 0, 0.6), 3)
    isle.link(start, (0, 0, 2.9), door, house, both_ways=True)

    for at in ((-7.5, 0, -5.5), (-9, 0, 1), (8, 0, 5.5), (6.5, -0.3, -11.2)):
        palm(isle, at, 5 + at[0] % 1.3)
    for at in ((-5, 0, -2.5), (6.6, 0, 3), (-7.8, 0, -3.2), (2.6, 0, -4.5)):
        isle.model("bush", at, turn=at[0] * 50)
    for x in (-2.6, -4.6, -6.6):
        isle.model("fence", (x, 0, -7))
    isle.model("barrel", (4.2, 0, -9), solid=True)
    isle.model("crate", (3.2, 0, -9.8), turn=20, solid=True)
    plants(isle, 11, 44, [(7, -3, 4.5), *((0, z, 1.7) for z in range(-11, 9, 2))])
    isle.sign("JUMP THE ROCKS", (-2.6, 0, -10), post=1, turn=15)
    coins(isle, (0, 0, -4), (0, 0, -18), 5)
    dinghy(isle.frame((5, 0, -19), turn=-15), "redwash")
    dinghy(isle.frame((-12, 0, -22), turn=50), "#f2b632")
    end = pier(isle.frame((0, 0, -11)), 10)
    isle.link(start, end)
    return end


def green(isle):
    island(isle, 9, shore=2)
    isle.place("Lantern", (-1.8, 0, 6.5))
    isle.place("Jelly", (-4, 0, 2), PatrolAI={"path": [[8, 0, 0]]})
    isle.place("Jelly", (4, 0, -3), PatrolAI={"path": [[-7, 0, 0]]})
    isle.sign("WRECK >", (3, 0, 4.2), post=1)
    isle.sign("FERRY", (-2.6, 0, -7.2), post=1)
    for at in ((5.5, 0, -5.5), (-6, 0, 5)):
        palm(isle, at)
    isle.model("rock", (6, 0, 4.8), solid=True)
    plants(isle, 8, 26)
    isle.place("Spring", (-6.5, 0, -2))
    isle.place("Gem", stack(isle, (-10.5, 4, -3), 2))
    coins(isle, (-6.5, 2, -2), (-6.5, 4.4, -2), 3)
    return isle.spot("green", (0, 0, 0))


def wreck(ship):
    outline = hull(ship, 20, 8, 0.5, 3.5, "timber")
    ship.prism([(x * 0.96, z * 0.98) for x, z in outline], 0.1, "wood", y=0.5)
    deck = ship.frame((0, 0.6, 0))
    deck.box((0, 0, -5.2), (5, 2, 4), "wood")
    steps = deck.stairs((0, 0, 0.8), (0, 2, -3.2), 2.2, "wood")
    key = deck.place("Key", (0, 2.2, -5.6))
    deck.rail((-2.4, 2, -3.4), (-2.4, 2, -7.1), (2.4, 2, -7.1), (2.4, 2, -3.4))
    deck.rail((3.6, 0, -1), (3.7, 0, 1), (3.1, 0, 9.6), (-3.1, 0, 9.6), (-3.35, 0, 6))
    deck.cylinder((0, 0, 6), 0.28, 10, "timber", top=0.16, sides=8)
    deck.decor((0, 8, 5.75), (7, 0.2, 0.2), "timber")
    for x, drop in ((-2.4, 3.6), (-0.8, 2.4), (0.8, 4), (2.4, 3)):
        deck.hull(
            [(x - 0.8, 8, 5.7), (x + 0.8, 8, 5.7), (x + 0.6, 8.5 - drop, 5.2), (x - 0.7, 8 - drop, 5.3), (x, 7, 5)],
            "#3a3550",
            solid=False,
        )
    deck.model("barrel", (2.2, 0, 8.6), solid=True)
    deck.model("chest", (-1.8, 0, 8.7), solid=True)
    deck.place("Heart", (0.3, 0, 8.3))
    deck.place("Pirate", (1.8, 0, 2.5), turn=90)
    deck.place("Pirate", (1.8, 0, 6.5), turn=90)
    aboard = deck.spot("deck", (-2.6, 0, 3))
    deck.link(aboard, steps, key, both_ways=True)
    return aboard


def headland(isle):
    beach(isle, 17)
    isle.place("Lantern", (2.2, -0.3, 14.5))
    isle.cylinder((0, -1, -4), 12, 5, "cliff", top=11, sides=12)
    steps = isle.stairs((0, -0.3, 13.5), (0, 4.03, 6.55), 3)
    for x in (-7, 7):
        isle.place("Nipper", (x, -0.3, 10.5), turn=180)
        palm(isle, (x * 1.6, -0.3, 8), 6)
    top = isle.frame((0, 4, -4))
    tower(top.frame((0, 0, -5)), 4.6, 6)
    porch = top.room("porch", (0, 0.1, 2), (4.4, 3.6, 4.4), "whitewash", roof="shingles")
    door = porch.south.door("lighthouse", key="key", width=2, height=2.6)
    porch.south.sign("GULL LIGHT", y=2.9)
    porch.lamp((0, 3, 0), range=6)
    way_in = porch.place("Exit", (0, 0, -1.4), turn=180)
    top.place("Cannon", (-6.5, 0, 5), turn=200)
    for x in (-3.6, 3.6):
        top.model("bush", (x, 0, 4.8), turn=x * 30)
    plants(top, 10, 22, [(0, -5, 5), (0, 2, 3.8), (0, 8, 2.5)])
    coins(top, (6, 0, 5), (7.5, 0, -3), 4)
    isle.link(steps, door, way_in)


def generate():
    level = seaside()
    end = home(level)

    rocks = [stack(level, at, 1.75) for at in ((0, 0, -23.9), (-1.2, 0.4, -28.3), (0.4, 0, -32.6))]
    middle = green(level.frame((0, 0, -46)))
    level.link(end, *rocks, (0, -0.3, -36), jump=True)
    level.link((0, -0.3, -36), middle)
    for rock in rocks:
        level.place("Coin", rock.above(0.3))

    aboard = wreck(level.frame((24.5, 0, -49)))
    rocks = [stack(level, at, 1.65) for at in ((13.7, 0.1, -45.3), (18, 0.55, -46))]
    level.link((10, -0.3, -45.3), *rocks, aboard, jump=True, both_ways=True)
    coins(level, (13.7, 0.1, -45.3), (18, 0.55, -46), 3, arc=1.2)

    level.link(middle, pier(level.frame((0, 0, -54)), 6))
    level.place("Raft", (0, -0.38, -61.6), MovingPlatform={"path": [[0, 0, -10.8]]})
    level.place("Cannon", stack(level, (-8, 1.2, -71.5)), turn=250)
    pier(level.frame((0, 0, -77), turn=180), 3)
    headland(level.frame((0, 0, -93)))

    for step, far in enumerate((38, 52, 34, 60, 44, 56, 40)):
        x, _, z = around(35 + step * 47, far + 12)
        rock = level.frame((x, 0, z * 1.4 - 45))
        rock.cylinder((0, -4, 0), 4 + step % 3, 7 + step % 4 * 2, "cliff", top=2.6 + step % 3, sides=7, solid=False)
        rock.model("palm", (0, 3 + step % 4 * 2, 0), turn=step * 80, height=6)
    return level
