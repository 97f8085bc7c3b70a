"""A seeded random walk over the studio's edits, prompts and undos, which checks the history after each step."""

import io
import random
from collections import Counter

from PIL import Image

from tests.support.studio import sources, upload

PROMPTS = (
    "a ninja platformer where you collect stars",
    "a ninja platformer where you collect stars in the snow",
    "a hard platformer with a robot, three levels and bats",
    "an easy platformer with a cat and no enemies",
    "a top-down dungeon with a knight and a key",
)
WORDS = ("jump 20% higher", "more lives", "make it harder", "make the player faster", "more coins", "add a bat")
ENTITY_WORDS = ("faster", "bigger", "remove it", "more of these", "less dangerous")
MOVES = []


def move(function):
    """It gives a route, the view whose versions it needs, and a body; or None where the game offers no such edit."""
    MOVES.append(function)
    return function


def errors_in(answer):
    return [each["message"] for each in answer["problems"] if each["severity"] == "error"]


class Walk:
    def __init__(self, studio, name, seed):
        self.studio, self.name, self.random = studio, name, random.Random(seed)
        self.folder = studio.folder / "games" / name
        self.log, self.stored = [], Counter()
        self.must_build()
        self.states, self.at = [sources(self.folder)], 0

    def view(self, name):
        return self.studio.get(f"/api/games/{self.name}/{name}")

    def pick(self, choices):
        return self.random.choice(list(choices) or [None])

    def level(self):
        return self.view(f"map?level={self.pick(self.view('map')['levels'])}")

    def must_build(self):
        self.view("history")  # A view waits for the build.
        game = next(each for each in self.studio.get("/api/workspace")["games"] if each["name"] == self.name)
        assert game["status"] != "broken" and not errors_in(game), self.told(errors_in(game))

    def told(self, what):
        return "\n".join(map(str, [*self.log, what]))

    def step(self):
        chance = self.random.random()
        if chance < 0.2 and self.at > 0:
            self.travel("undo")
        elif chance < 0.5 and self.at < len(self.states) - 1:
            self.travel("redo")
        else:
            self.edit(self.pick(MOVES))

    def edit(self, chosen):
        if not (made := chosen(self)):
            return
        route, view, body = made
        seen = {"seen": self.view(view)["versions"]} if view else {}
        answer = self.studio.post(f"/api/games/{self.name}/{route}", {**body, **seen, "confirmed": True})
        self.log.append(f"{route} {str(body)[:200]}: {'stored' if answer.status == 200 else errors_in(answer.value)}")
        assert answer.status in (200, 422), self.told("neither stored nor explained")
        self.stored[chosen.__name__] += answer.status == 200
        self.after_edit(may_have_changed=answer.status == 200)

    def after_edit(self, may_have_changed=True):
        self.must_build()
        if (now := sources(self.folder)) != self.states[self.at]:
            assert may_have_changed, self.told("a refused edit changed a file")
            self.at += 1
            self.states[self.at :] = [now]
        assert len(self.view("history")["done"]) == self.at, self.told("an edit is not one step")

    def travel(self, way):
        answer = self.studio.post(f"/api/games/{self.name}/{way}", {})
        assert answer.status == 200 and not answer.value["obstacles"], self.told(answer.value)
        self.after_travel(way)

    def after_travel(self, way):
        self.log.append(way)
        self.at += 1 if way == "redo" else -1
        self.must_build()
        now, then = sources(self.folder), self.states[self.at]
        others = [name for name in now | then if now.get(name) != then.get(name)]
        assert not others, self.told(others)

    def undo_everything(self):
        while self.at:
            self.travel("undo")
        assert sources(self.folder) == self.states[0] and self.view("history")["done"] == []


@move
def parameter(walk):
    game = walk.view("game")
    numbers = [
        (entity, component, name, value)
        for entity, subject in game["entities"].items()
        for component, values in subject["entity"]["components"].items()
        for name, value in values.items()
        if type(value) in (int, float) and value > 0
    ]
    entity, component, name, value = walk.pick(numbers)
    value = value + 1 if isinstance(value, int) else round(value * 1.1, 2)
    return "parameter", "game", {"path": ["entities", entity, "components", component, name], "value": value}


@move
def unset(walk):
    entry = walk.pick(walk.view("game")["overrides"])
    return entry and ("unset", "game", {"file": "overrides.json", "path": entry["path"]})


@move
def stroke(walk):
    level = walk.level()
    row, column = walk.random.randrange(len(level["grid"])), walk.random.randrange(len(level["grid"][0]) + 1)
    symbol = walk.pick([symbol for symbol, _ in level["legend"]])
    run = {"row": row, "column": column, "symbol": symbol, "length": walk.random.randint(1, 3)}
    return "map", f"map?level={level['level']}", {"level": level["level"], "runs": [run]}


@move
def rule(walk):
    editable = [at for at, each in enumerate(walk.view("rules")["rules"]) if each["file"]]
    index = walk.pick([None, walk.pick(editable)])
    on = walk.pick(["Game.ready", f"{walk.pick(walk.view('game')['entities'])}.died"])
    written = {"on": on, "condition": "", "do": [f"add_score({walk.random.randint(1, 99)})"]}
    return "rules", "rules", {"index": index, "rule": written if index is None else walk.pick([written, None])}


@move
def words(walk):
    entity = walk.pick([None, walk.pick(walk.view("game")["entities"])])
    return "tweak", None, {"text": walk.pick(ENTITY_WORDS if entity else WORDS), "entity": entity}


@move
def prompt(walk):
    return not walk.view("brief")["is_hand_written"] and ("prompt", "brief", {"text": walk.pick(PROMPTS)})


@move
def brief_field(walk):
    offered = [
        (each["path"], each["parameter"]["choices"] or [1, 2, 3])
        for each in walk.view("brief")["fields"]
        if each["parameter"]["type"] == "int" or each["parameter"]["type"] == "String" and each["parameter"]["choices"]
    ]
    path, values = walk.pick(offered + [each for each in offered if each[0] == ["levels"]] * 5) or (None, None)
    return path and ("brief", "brief", {"path": path, "value": walk.pick(values)})


@move
def picture(walk):
    files = []
    for at in range(walk.random.randint(1, 2)):
        Image.new("RGBA", (24, 24), (walk.random.randrange(256), 90, 40, 255)).save(data := io.BytesIO(), "PNG")
        files.append(upload(f"idle_{at}.png", data.getvalue()))
    return "import", "game", {"kind": "sprite", "name": walk.pick(walk.view("game")["entities"]), "files": files}
