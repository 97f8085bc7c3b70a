"""Seeded dungeons that can be won: a tree of rooms, each barrier's remedy lying somewhere before it."""

import random

from tests.playtest.cast import area, game, gunner, static

WIDTH, HEIGHT = 11, 9
SIDES = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
BARRIERS = ("key", "lever", "shop", "none", "none")


def dungeon(seed, size=8):
    rng = random.Random(seed)
    rooms, levels, entities, legend, rules, menus = {}, {}, {}, {}, [], {}

    def add_room(at):
        wall, floor = ["#"] * WIDTH, ["#", *"." * (WIDTH - 2), "#"]
        rooms[at] = [wall.copy(), *(floor.copy() for _ in range(HEIGHT - 2)), wall.copy()]
        levels[at] = {"name": f"r{len(levels)}", "edges": {}, "rules": []}

    def symbol(meaning):
        legend[chr(0x100 + len(legend))] = meaning
        return next(reversed(legend))

    def scatter(cell):
        rows = rooms[rng.choice(list(rooms))]
        free = [(x, y) for x in (2, 3, 7, 8) for y in (2, 3, 5, 6) if rows[y][x] == "."]
        x, y = rng.choice(free)
        rows[y][x] = cell

    def put(at, way, depth, cell):
        rooms[at][HEIGHT // 2 + way[1] * (HEIGHT // 2 - depth)][WIDTH // 2 + way[0] * (WIDTH // 2 - depth)] = cell

    def barrier(kind, name, at):
        if kind == "key":
            entities[f"Key{name}"] = area((14, 14), Collectible={"kind": name.lower()})
            scatter(symbol(f"Key{name}"))
        elif kind == "shop":
            entities[f"Seller{name}"] = area((24, 24), TriggerZone={"once": False})
            for cell in (symbol(f"Seller{name}"), *"CCC"):
                scatter(cell)
            key = {"text": "Key", "price": 3, "if": f"not vars.{name}"}
            key["do"] = [f"set_var('{name}', true)", f"add_item('{name.lower()}', 1)"]
            menus[name] = {
                "currency": "items.coin",
                "options": [{"text": "Hat", "price": 1, "do": "add_score(1)"}, key],
            }
            rules.append({"on": f"Seller{name}.triggered", "do": f"open_menu('{name}')"})
        elif kind == "lever":
            entities[f"Lever{name}"] = area((20, 20), TriggerZone={})
            scatter(symbol(f"Lever{name}"))
            rules.append({"on": f"Lever{name}.triggered", "do": [f"set_var('{name}', true)", f"Bar{name}.open()"]})
            levels[at]["rules"].append({"on": "Game.ready", "if": f"vars.{name}", "do": f"Bar{name}.open()"})
        else:
            return "."
        part = {"Gate": {}} if kind == "lever" else {"Lock": {"key": name.lower()}}
        entities[f"Bar{name}"] = static((32, 32), **part)
        return symbol(f"Bar{name}")

    add_room((0, 0))
    rooms[0, 0][4][5] = "P"
    while len(rooms) < size:
        at, (side, way) = rng.choice(list(rooms)), rng.choice(list(SIDES.items()))
        new, back = (at[0] + way[0], at[1] + way[1]), (-way[0], -way[1])
        if new in rooms:
            continue
        by_door = rng.random() < 0.4
        bar = barrier(rng.choice(BARRIERS), f"N{len(rooms)}", at)
        add_room(new)
        if by_door:  # It lies in a niche, behind the barrier.
            for across in (-1, 1):
                x, y = WIDTH // 2 + way[0] * (WIDTH // 2 - 1), HEIGHT // 2 + way[1] * (HEIGHT // 2 - 1)
                rooms[at][y + across * abs(way[0])][x + across * abs(way[1])] = "#"
            opens = rng.choice(["touch", "interact"])
            for here, there, out in ((at, new, way), (new, at, back)):
                door = {"Doorway": {"to": levels[there]["name"], "opens": opens}}
                put(here, out, 0, symbol({"entity": "Stairs", "components": door}))
            entities["Stairs"] = area((24, 24), Doorway={})
            put(at, way, 1, bar)
        else:
            levels[at]["edges"][side] = levels[new]["name"]
            put(at, way, 0, bar)
            put(new, back, 0, ".")
    rooms[new][4][5] = "E"
    graph = game({levels[at]["name"]: ["".join(row) for row in rows] for at, rows in rooms.items()}, genre="topdown")
    graph["entities"] |= entities | {"Player": gunner(), "Coin": area((14, 14), Collectible={"kind": "coin"})}
    graph["legend"] |= legend
    graph["rules"] += rules
    graph["levels"] = [made | more for made, more in zip(graph["levels"], levels.values(), strict=True)]
    return graph | {"menus": menus}
