"""After any history of edits and accidents, an incremental build equals a clean one byte for byte."""

import copy
import functools
import io
import json
import random
import shutil
import wave

import pytest

from gamekiln.tasks.session import Session
from tests.support.games import drawn_graph, small_graph, snapshot, write_files, write_game
from tests.support.puzzles import PUSH, SOKOBAN

SPINNER = "extends Component\n## Turns.\n\n@export_range(0, 900) var speed: float = {}.0\n"


def tone(pitch):
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(step * pitch % 256 for step in range(400)))
    return buffer.getvalue()


class History:
    def __init__(self, folder, seed):
        self.folder, self.random = folder, random.Random(seed)
        self.graph, self.files, self.earlier = drawn_graph(), {}, []

    def save(self):
        for place in ("assets", "components"):
            shutil.rmtree(self.folder / place, ignore_errors=True)
        write_game(self.folder, self.graph, self.files)

    def step(self):
        name = self.random.choice([name for name in dir(self) if name.startswith(("edit_", "harm_"))])
        if name != "edit_revert":
            self.earlier.append(copy.deepcopy((self.graph, self.files)))
        getattr(self, name)()
        self.save()
        return name

    def edit_parameter(self):
        self.graph["entities"]["Player"]["components"]["Health"]["max_health"] = self.random.randint(1, 9)

    def edit_colour(self):
        self.graph["entities"]["Coin"]["sprite"]["generate"]["color"] = f"#{self.random.getrandbits(24):06x}"

    def edit_map(self):
        self.graph["level"]["map"][0] = "".join(self.random.choices("..#", k=12))

    def edit_setting(self):
        options = {
            "scenery": ["night", "flat"],
            "pixel_palette": ["none", "pico8"],
            "seed": [1, 2],
            "tile_size": [32, 48],
        }
        name = self.random.choice(sorted(options))
        self.graph.setdefault("settings", {})[name] = self.random.choice(options[name])

    def edit_name(self):
        self.graph["name"] = f"Game {self.random.randrange(99)}"

    def edit_entity(self):
        if self.graph["entities"].pop("Bat", None) is None:
            self.graph["entities"]["Bat"] = {"sprite": "auto"}

    def edit_sound(self):
        self.files["assets/ding.wav"] = tone(self.random.randint(1, 9))
        self.graph["sounds"] = self.random.choice([{}, {"ding": "assets/ding.wav"}, {"coin": "assets/ding.wav"}])

    def edit_component(self):
        self.files["components/spinner.gd"] = SPINNER.format(self.random.randrange(900))
        self.graph["entities"]["Coin"]["components"]["Spinner"] = {}

    def edit_revert(self):
        if self.earlier:
            self.graph, self.files = copy.deepcopy(self.random.choice(self.earlier))

    def victim(self, pattern="*"):
        return self.random.choice(sorted(path for path in (self.folder / "build").rglob(pattern) if path.is_file()))

    def harm_delete(self):
        self.victim().unlink()

    def harm_delete_folder(self):
        shutil.rmtree(self.random.choice(sorted(path for path in (self.folder / "build").rglob("*") if path.is_dir())))

    def harm_truncate(self):
        path = self.victim()
        path.write_bytes(path.read_bytes()[: self.random.randrange(40)])

    def harm_flip(self):
        path = self.victim()
        data = bytearray(path.read_bytes() or b"x")
        data[self.random.randrange(len(data))] ^= 1
        path.write_bytes(data)

    def harm_stray(self):
        self.victim().with_name("stray.txt").write_bytes(b"stray")

    def harm_lose_the_records(self):
        shutil.rmtree(self.folder / "build/.state", ignore_errors=True)

    def harm_folder_for_file(self):
        path = self.victim()
        if not {".state", ".written"} & set(path.parts):
            path.unlink()
            path.mkdir()


@pytest.mark.parametrize("seed", range(3))
def test_incremental_equals_clean(tmp_path, seed):
    history = History(tmp_path / "game", seed)
    history.save()
    assert Session(history.folder).run(["web"]).ok
    steps = []
    for _ in range(8):
        steps.append([history.step() for _ in range(3)])
        result = Session(history.folder).run(["web"])
        assert result.ok, (steps, result.diagnostics)
        clean = write_game(tmp_path / "élsewhere" / "clean", history.graph, history.files)
        assert Session(clean).run(["web"]).ok
        made, expected = snapshot(history.folder), snapshot(clean)
        # Outside the Godot project, a file of the user's stays where it is.
        made = {path: data for path, data in made.items() if path.startswith("godot/") or "stray" not in path}
        assert [path for path in made | expected if made.get(path) != expected.get(path)] == [], steps
        assert Session(history.folder).run(["web"]).ran == []
        shutil.rmtree(clean)


PLAIN = {"scenery": "flat", "music": "none"}
STOCK = {"columns": {"price": "int"}, "rows": [{"name": "hat", "price": 1}]}
SPREAD = {
    "graph.json": small_graph(level=None, include=["more.json"], levels=["one.json", "two.json"], settings=PLAIN),
    "more.json": {
        "entities": {"Gem": {"extends": "Coin", "tags": ["loot"], "vars": {"worth": 1}}},
        "legend": {"#": "solid", "P": "Player", "g": "Gem", "E": "Exit"},
        "tables": {"stock": STOCK},
        "actions": {"zap": {"keys": ["Q"]}},
        "menus": {"shop": {"currency": "score", "options": [{"table": "stock", "do": "add_item(row.name, 1)"}]}},
    },
    "one.json": {
        "map": ["P.gE", "####"],
        "placements": [{"at": [2, 0], "vars": {"worth": 2}}],
        "rules": [
            {"on": "loot.collected", "if": "items.hat", "do": "destroy(prize)", "else": "open_menu('shop')"},
            {"on": "prize.collected", "if": "is_held('zap')", "do": "add_score(tables.stock.hat.price)"},
        ],
    },
    "two.json": {"map": ["P.gE", "####"], "placements": [{"at": [2, 0], "name": "prize"}]},
}
SPREAD_EDITS = [
    ("graph.json", "entities.Coin.shape.size", [20, 20]),
    ("more.json", "entities.Gem.vars.shiny", True),
    ("two.json", "placements", [{"at": [1, 0], "entity": "Coin", "name": "prize", "color": "#ff0000"}]),
    ("graph.json", "entities.Coin.tags", ["shiny", "loot"]),
    ("more.json", "tables.stock.rows", [{"name": "cap", "price": 2}, *STOCK["rows"]]),
    ("more.json", "actions", {"Zap": {"keys": ["Q"]}}),
    ("more.json", "hud", [{"value": "score", "icon": "Gem"}]),
    ("graph.json", "settings", PLAIN | {"camera": "rooms", "viewport": [640, 360], "language": "de"}),
    ("graph.json", "levels", ["two.json", "one.json"]),
]
PACKED = {
    "graph.json": SOKOBAN | {"settings": PLAIN, "levels": ["pack.xsb"], "patterns": None, "include": ["more.json"]},
    "more.json": {"patterns": [PUSH]},
    "pack.xsb": "; One\n#####\n#@$.#\n#####\n",
}
PACKED_EDITS = [
    ("pack.xsb", "", "; New\n######\n#@$ .#\n######\n\n; One\n#####\n#@$.#\n#####\n"),
    ("more.json", "patterns", [PUSH | {"sound": "coin"}]),
    ("graph.json", "layers", ["body", "floor"]),
    ("more.json", "groups", {"Thing": ["Crate"]}),
    ("graph.json", "levels", [{"pack": "pack.xsb", "only": [2, 2], "rules": [{"on": "Thing.moved", "do": "win()"}]}]),
    ("more.json", "groups.Thing", ["Crate", "Player"]),
]


@pytest.mark.parametrize(("files", "edits"), [(SPREAD, SPREAD_EDITS), (PACKED, PACKED_EDITS)], ids=["action", "board"])
def test_so_does_a_game_that_is_spread_over_files(tmp_path, files, edits):
    def built(folder):
        write_files(folder, {name: each if isinstance(each, str) else json.dumps(each) for name, each in files.items()})
        result = Session(folder).run(["godot"])
        assert result.ok, result.diagnostics
        return snapshot(folder)

    files = json.loads(json.dumps(files))
    before = built(tmp_path / "game")
    for number, (file, path, value) in enumerate(edits):
        *steps, last = [file, *filter(None, path.split("."))]
        functools.reduce(dict.get, steps, files)[last] = copy.deepcopy(value)
        made, expected = built(tmp_path / "game"), built(tmp_path / f"clean{number}")
        assert made != before, path
        assert [each for each in made | expected if made.get(each) != expected.get(each)] == [], path
        before = made
