"""Seeded games that are winnable by construction, and the same games broken on purpose.

Nothing here asks the audit or the bots what is possible: gaps and steps come from schoolbook ballistics.
"""

import math
import random

from tests.playtest.cast import EXIT_WINS, KEY_OPENS, SAGE_OPENS, game, gunner, runner

GOALS = ("reach_exit", "collect_all", "collect_all_then_exit", "defeat_all", "score_target", "survive")
FOES = {"w": "Walker", "h": "Hopper", "z": "Chaser", "x": "Shooter", "t": "Turret", "B": "Ogre"}
HEIGHT, TILE, GRAVITY = 16, 32, 1600


class Course:
    """A side-view level, laid from left to right. `ground` is the row of the floor's top."""

    def __init__(self, rng, movement):
        self.rng, self.cells, self.column, self.ground = rng, {}, 0, HEIGHT - 2
        rising = movement["jump_velocity"] / GRAVITY
        self.step = int(movement["jump_velocity"] * rising / 2 / TILE * 0.9)
        self.gap = int(movement["max_speed"] * rising * (1 + 1 / math.sqrt(1.7)) / TILE * 0.9)
        self.gap += 2 * bool(movement.get("air_jumps")) + bool(movement.get("dash_speed"))
        self.step += 2 * bool(movement.get("air_jumps"))

    def put(self, across, up, cell):
        self.cells[self.column + across, self.ground - 1 - up] = cell

    def floor(self, things):
        for cell in things:
            self.cells.update({(self.column, row): "#" for row in range(self.ground, HEIGHT)})
            if cell != ".":
                self.put(0, 0, cell)
            self.column += 1

    def pit(self):
        width = self.rng.randint(2, max(2, self.gap))
        if self.rng.random() < 0.4:
            self.put(width // 2, 1, "C")
        self.column += width
        self.floor("...")

    def stairs(self):
        self.ground = max(9, min(HEIGHT - 2, self.ground + self.rng.choice((-1, 1)) * self.rng.randint(1, self.step)))
        self.floor("..C.")

    def islands(self):
        for _ in range(2):
            self.column += self.rng.randint(2, max(2, self.gap - 1))
            self.floor("." * self.rng.randint(1, 2))
        self.floor("..")

    def spikes(self):
        self.floor("." + "^" * self.rng.randint(1, min(3, max(1, self.gap - 2))) + "...")

    def ledges(self, prize="C"):
        rise, tile = min(self.step, 3), self.rng.choice("=#")
        for across in range(2):
            self.put(1 + across, rise - 1, tile)
            self.put(4 + across, 2 * rise - 1, tile)
        self.put(5, 2 * rise, prize)
        self.floor(".......")

    def pen(self):
        self.put(0, 0, "#")
        self.put(8, 0, "#")
        self.floor("..." + self.rng.choice((".w..", "w..w", "..h.")) + "....")

    def bats(self):
        self.put(1, self.rng.randint(1, 2), "b")
        self.floor("..C....")

    def turret(self):
        self.floor("....t...")

    def wall(self, door):
        for up in range(2, self.ground):
            self.put(1, up, "#")
        self.floor(f".{door}..")

    def _cliff(self, before):
        """Six tiles up, and down again."""
        low = self.ground
        self.floor(before)
        self.ground -= 6
        self.floor("...")
        self.ground = low
        self.floor("...")

    def spring(self):
        self._cliff("..J.")

    def ladder(self):
        for up in range(6):
            self.put(2, up, "H")
        self._cliff("...")

    def lift(self):
        self.put(2, 0, "V")
        self._cliff("....")

    def shaft(self):
        for up in range(2, 8):
            self.put(1, up, "#")
        self._cliff(".....")

    def raft(self):
        self.put(1, -1, "M")
        self.column += 10
        self.floor("..F.")

    def rubble(self):
        for across in (1, 2, 5, 6, 9):
            self.put(across, -1, "~")
        self.column += 11
        self.floor("...")

    def lock(self):
        self.ledges("K")
        self.wall("L")

    def lever(self):
        self.ledges("S")
        self.wall("G")

    def rows(self):
        return ["".join(self.cells.get((x, y), ".") for x in range(self.column)) for y in range(HEIGHT)]


ONE_WAY = ("spring", "ladder", "lift", "shaft")
MECHANICS = (*ONE_WAY, "raft", "rubble", "lock", "lever", "bats")


def platformer(seed):
    rng = random.Random(seed)
    goal = GOALS[seed // 2 % len(GOALS)]
    movement = {"max_speed": rng.choice((190, 230, 280)), "jump_velocity": rng.choice((540, 620, 680))}
    movement |= rng.choice(({}, {}, {"air_jumps": 1}, {"dash_speed": 600}, {"acceleration": 900, "deceleration": 900}))
    parts = rng.choices(("pit", "pit", "stairs", "islands", "spikes", "ledges", "pen", "turret"), k=rng.randint(4, 7))
    parts += ["pen", "ledges", *rng.sample(MECHANICS, 2)]
    rng.shuffle(parts)
    if "shaft" in parts:
        movement["wall_jump_velocity"] = 580
    course = Course(rng, movement)
    course.floor(".P..")
    for part in parts:
        getattr(course, part)()
    if goal == "reach_exit" and rng.random() < 0.5:
        course.floor(".Q.")
        course.wall("D")
    elif goal == "collect_all_then_exit":
        course.wall("D")
    elif goal == "defeat_all":
        course.put(0, 0, "#")
        course.floor("...+.....B....")
    course.floor(".E." if goal.endswith("exit") else "..")
    attack = rng.choice(({"Stomp": {}}, {"Stomp": {}}, {"Weapon": {}}, {"Stomp": {}, "Weapon": {}}))
    player = runner(rng.choice(((20, 30), (22, 34), (24, 32), (16, 24))), movement, **attack)
    rows = course.rows()
    player["components"]["Health"] = {"max_health": rng.randint(1, 3)}
    settings = {"seed": seed, "lives": rng.randint(1, 3)}
    return game(rows, _rules(goal, rows), player, name=f"Course {seed}", settings=settings)


def arena(seed):
    rng = random.Random(seed)
    goal = GOALS[seed // 2 % len(GOALS)]
    across, down, size = rng.randint(2, 3), rng.randint(1, 2), rng.randint(9, 13)
    cells = [
        ["#" if x % size == 0 or y % size == 0 else "." for x in range(across * size + 1)]
        for y in range(down * size + 1)
    ]
    spots = []
    for left in range(0, across * size, size):
        for top in range(0, down * size, size):
            for offset in range(rng.randint(1, 3)):
                if left:
                    cells[top + 2 + offset][left] = "."
                if top:
                    cells[top][left + 2 + offset] = "."
            pillar = left + rng.randint(4, size - 4), top + rng.randint(4, size - 4)
            cells[pillar[1]][pillar[0]] = cells[pillar[1]][pillar[0] + 1] = "#"
            if left or top:
                spots += [(left + x, top + y) for x in range(3, size - 1, 2) for y in range(3, size - 1, 2)]
    spots = [(x, y) for x, y in spots if cells[y][x] == "."]
    rng.shuffle(spots)
    things = "C" * rng.randint(3, 7) + "z" * rng.randint(2, 5) + "x" * rng.randint(1, 3) + "+^^"
    things += "t" * rng.randint(0, 1) + "O" * (goal in ("survive", "score_target"))
    for (x, y), cell in zip(spots, things[: len(spots) - 1], strict=False):
        cells[y][x] = cell
    cells[2][2] = "P"
    rows = ["".join(row) + "####" for row in cells]
    if goal.endswith("exit"):
        if goal == "reach_exit":
            x, y = spots[-1]
            rows[y] = rows[y][:x] + "K" + rows[y][x + 1 :]
        rows[2] = rows[2][:-5] + ("l" if goal == "reach_exit" else "d") + "..E#"
    movement = {"max_speed": rng.choice((200, 240, 280))} | rng.choice(({}, {"dash_speed": 700}))
    player = gunner(
        rng.choice(((24, 24), (20, 28))), movement, rng.choice(("mouse", "mouse", "nearest_enemy", "movement"))
    )
    player["components"]["Health"] = {"max_health": rng.randint(2, 5)}
    settings = {"seed": seed, "lives": rng.randint(1, 3)}
    return game(rows, _rules(goal, rows), player, "topdown", name=f"Arena {seed}", settings=settings)


def _rules(goal, rows):
    cells = "".join(rows)
    foes = [name for cell, name in FOES.items() if cell in cells]
    if goal == "reach_exit":
        return [EXIT_WINS] + [SAGE_OPENS] * ("Q" in cells)
    if goal == "survive":
        return [{"on": "GameState.second_passed", "if": "event.seconds >= 25", "do": "win()"}]
    if goal == "defeat_all":
        none_left = " and ".join(f"count('{name}') == 0" for name in foes)
        return [{"on": f"{name}.died", "if": none_left, "do": "win()"} for name in foes]
    if goal == "score_target":
        target = cells.count("C") + 5 * (sum(cells.count(cell) for cell in FOES) * 2 // 3)
        scoring = [{"on": f"{name}.died", "do": "add_score(5)"} for name in foes]
        return [*scoring, {"on": "GameState.score_changed", "if": f"score >= {target}", "do": "win()"}]
    reward = "win()" if goal == "collect_all" else "Door.open()" if "D" in cells else "Hatch.open()"
    return [{"on": "Coin.collected", "if": "count('Coin') == 0", "do": reward}] + [EXIT_WINS] * ("E" in cells)


def winnable(seed):
    return arena(seed) if seed % 2 else platformer(seed)


def broken(seed):
    """A game with an exit, spoilt in one of seven ways. The last two are beyond what the audit can be sure of."""
    fault = seed // 2 % 7
    graph = winnable(seed // 2 * 2 * len(GOALS) + (seed % 2 if fault < 5 else 0))
    rows, rules, player = graph["level"]["map"], graph["rules"], graph["entities"]["Player"]
    row = next(index for index, line in enumerate(rows) if "E" in line)
    rows = [line.replace("E", ".") for line in rows]
    if graph["genre"] == "topdown":
        rows[row] = rows[row][:-1] + "."

    def annex(passage, filler="#"):
        return [line + (passage if index == row else filler * len(passage)) for index, line in enumerate(rows)]

    if fault == 0:
        rows = annex("##E#")
    elif fault == 1:
        rows, rules = annex("d.K.E"), [*rules, KEY_OPENS | {"do": "Hatch.open()"}]
        rows = [line[:-5].replace("K", ".") + line[-5:] for line in rows]
        rules = [rule for rule in rules if "Sage" not in rule["on"]] + [SAGE_OPENS] * ("Q" in "".join(rows))
    elif fault == 2:
        rows, rules = graph["level"]["map"], [EXIT_WINS | {"if": "score >= 500"}, *rules[1:]]
    elif fault == 3:
        rows = annex("d..E")
    elif fault == 4:
        rows, player["shape"]["size"] = annex("......E"), [24, 44]
    elif fault == 5:
        rows = [
            line + "." * 40 + ("E" if index == row else "#" if index > row else ".") for index, line in enumerate(rows)
        ]
    else:
        rows = annex("^" * 30 + ".E")
        player["components"]["Health"] = {"max_health": 1}
    return game(rows, rules, player, graph["genre"], name=f"Broken {seed}")


def scattered(seed):
    """The map of a level of blocks thrown down at random, which may or may not be winnable."""
    rng = random.Random(seed)
    width, height = 30, 14
    cells = [["."] * width for _ in range(height)]
    for _ in range(rng.randint(8, 22)):
        left, top, tile = rng.randrange(3, width), rng.randrange(3, height), rng.choice("###=")
        for column in range(left, min(width, left + rng.randint(1, 5))):
            for row in range(top, min(height, top + (rng.choice((1, 1, 2, 5)) if tile == "#" else 1))):
                cells[row][column] = tile
    cells[-1][:3], cells[-2][1] = "###", "P"
    spots = [(x, y) for x in range(4, width) for y in range(2, height - 1) if cells[y][x] == "." != cells[y + 1][x]]
    rng.shuffle(spots)
    spots.sort(key=lambda spot: spot[0] < width // 2)
    for (x, y), cell in zip([spots[0], *rng.sample(spots[1:], 2)], "E" + rng.choice(("..", "J.", "JJ")), strict=True):
        cells[y][x] = cell
    return ["".join(row) for row in cells]
