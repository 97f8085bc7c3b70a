"""The edits that the random walk picks from. Each asks the views what the game offers, as the page does."""

import io

from PIL import Image

from tests.support.studio import upload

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
        if each["parameter"]["type"] == ("String" if each["parameter"]["choices"] else "int")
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


@move
def title(walk):
    return "title", "game", {"title": fresh(walk, "Game ")}


def fresh(walk, stem):
    return f"{stem}{walk.random.randrange(1000)}"


@move
def resize(walk):
    level, side = walk.level()["level"], walk.pick(["left", "right", "up", "down"])
    return "resize", f"map?level={level}", {"level": level, "by": {side: walk.pick([-1, 1, 2])}}


@move
def legend(walk):
    level, entity = walk.level()["level"], walk.pick(walk.view("game")["entities"])
    return "legend", f"map?level={level}", {"level": level, "words": [entity], "is_new": True}


@move
def placement(walk):
    level = walk.level()
    placing = {symbol for symbol, swatch in level["legend"] if swatch["entity"]}
    cells = [(x, y) for y, row in enumerate(level["grid"]) for x, symbol in enumerate(row) if symbol in placing]
    body = {"level": level["level"], "cell": walk.pick(cells), "path": ["color"], "value": "#336699"}
    return "placement", f"map?level={level['level']}", body


@move
def add_level(walk):
    like = walk.level()["level"]
    body = {"name": fresh(walk, "cave"), "like": like, "is_copy": walk.pick([True, False])}
    return "add-level", f"map?level={like}", body


@move
def add_entity(walk):
    outline = walk.view("outline")
    origins = [{"copy_of": walk.pick(outline["entities"])}, {"template": walk.pick(outline["templates"])["title"]}]
    return "add-entity", "outline", {"name": fresh(walk, "Thing"), **walk.pick(origins)}


@move
def component(walk):
    entity, subject = walk.pick(walk.view("game")["entities"].items())
    action, name = walk.pick([("add", "Health"), ("remove", walk.pick(subject["entity"]["components"]))])
    return name and ("component", "outline", {"entity": entity, "component": name, "action": action})


def some_part(walk):
    kind, key = walk.pick([("level", "levels"), ("entity", "entities")])
    return kind, walk.pick(walk.view("outline")[key])


@move
def reorder(walk):
    kind, name = some_part(walk)
    return f"move-{kind}", "outline", {"name": name, "by": walk.pick([-1, 1])}


@move
def rename(walk):
    kind, name = some_part(walk)
    return "rename-part", "outline", {"kind": kind, "name": name, "to": fresh(walk, "Other")}


@move
def delete(walk):
    kind, name = some_part(walk)
    return "delete-part", "outline", {"kind": kind, "name": name}


@move
def table(walk):
    tables = walk.view("outline")["tables"]
    if not (name := walk.pick(tables)):
        return "add-named", "outline", {"kind": "table", "name": fresh(walk, "prices")}
    action = walk.pick(["copy", "delete"]) if tables[name]["rows"] else "add"
    return "list", "outline", {"path": ["tables", name, "rows"], "action": action}
