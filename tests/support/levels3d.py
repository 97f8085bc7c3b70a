"""A small 3D game around the body of a level's script."""

import json
import textwrap

import numpy as np

from gamekiln.assets.models.model import Surface
from gamekiln.generators.child import _Call
from gamekiln.generators.launch import _relative
from gamekiln.generators.order import Answer
from gamekiln.generators.runner import Runner, _checked
from gamekiln.kits.spatial.level.engine_data import engine_layout
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate

_HEAD = """from gamekiln.generators.level3d import Level


def generate():
    level = Level()
"""
GROUND = "level.slab((0, 0, 0), (40, 40))\nstart = level.spawn((0, 0, 15))\n"

KEEP = """
level.hole((-10, 0, 10), (7, 5))
level.slab((-10, -1, 10), (7, 5), "sand")
level.slab((-10, -0.3, 10), (7, 5), "water", thickness=0.1, solid=False)
level.sign("To the keep\\nÀ gauche", (3, 0, 12), post=1)
keep = level.frame((0, 0, -6), turn=20)
hall = keep.room("hall", (0, 0, 0), (10, 4, 8))
gate = hall.south.door("gate", key="key")
hall.south.sign("THE KEEP")
hall.south.window(-3.2)
hall.lamp((0, 3, 0))
hall.lamp((3, 3, 0), "#80c0ff", toward=(3, 0, 0))
hut = keep.room("hut", (8.8, 0, 0), (6, 3, 5), "plaster", floor="wood", roof="shingles")
way = hall.east.opening()
hut.south.door(sliding=True)
loft = keep.room("loft", (0, 4.4, 0), (10, 3, 8), floor="wood")
loft.hole((-1, 0, -3), (6, 2))
up = hall.stairs((3, 0, -3), (-4, 4.4, -3), 1.8)
for x in (-12, -16, 14, 17):
    level.tree((x, 0, x / 2 - 4), kind="pine" if x > 0 else "round")
level.rock((8, 0, 9), (2.5, 1.5, 2))
level.cylinder((-14, 0, -15), 2.5, 8, "brick")
level.cylinder((-14, 8, -15), 3, 3, "shingles", top=0)
level.ball((7, 0, 4), 0.6, "gold")
level.hull([(-18, 0, 0), (-15, 0, 0), (-16, 0, 3), (-16, 2, 1)])
mound = level.prism([(12, 10), (18, 9), (19, 14), (15, 17), (11, 14)], 2, "grass")
plank = level.ramp((15, 0, 4), (15, 2, 9.6), 2, "wood", thickness=0.2)
level.rail((-6, 0, 14), (-14, 0, 14), (-15, 0, 8))
level.model("barrel", (4, 0, 8), solid=True)
key = level.place("Key", mound.above(0.5), name="first_key", Collectible={"score": 7})
level.place("Rat", (5, 0, 5), turn=90, vars={"mood": "cross"})
level.link(start, (0, 0, 2), (15, 0, 2), plank, key)
level.link(start, gate, hall, way, hut.spot("bed", (1, 0, 0)), both_ways=True)
hall.link(hall, (4, 0, -1), up, loft.spot("landing", (-4.6, 0, 0)), loft)
level.landmark("home", hut)
level.landmark("tower", (-14, 11, -15))
"""
"""Every word, and nothing wrong."""


def graph(level=None, movement=None, **changes) -> dict:
    return {
        "name": "Keep",
        "genre": "3d",
        "entities": {
            "Hero": {"shape": "capsule", "components": {"PlayerInput": {}, "Movement": movement or {}}},
            "Key": {"shape": "ball", "size": [0.5] * 3, "body": "area", "components": {"Collectible": {"kind": "key"}}},
            "Rat": {"shape": "box", "vars": {"mood": "calm"}, "components": {"Movement": {}, "Health": {}}},
            **changes.pop("entities", {}),
        },
        "level": level or {"script": "keep.py"},
        "rules": [{"on": "Key.collected", "do": "win()"}, *changes.pop("rules", [])],
        **changes,
    }


def script(body: str, ground: str = GROUND) -> str:
    return _HEAD + textwrap.indent(ground + textwrap.dedent(body).strip("\n"), "    ") + "\n    return level\n"


class InProcess(Runner):
    """Spares each case two new interpreters. The real runner has tests of its own."""

    def _run_twice(self, order, expected, files):
        root = files.root.resolve()
        sent = {"kind": order.kind, "args": order.args, "body": None, "script": str(root / order.script)}
        content = json.loads(json.dumps(_Call(sent | {"copy": str(root)}).answer()))
        return _checked(Answer(_relative(content, root), ""), order, expected)


def checked(folder, body: str = "", ground: str = GROUND, runner=None, **changes):
    (folder / "keep.py").write_text(script(body, ground), encoding="utf-8")
    (folder / "graph.json").write_text(json.dumps(graph(**changes)), encoding="utf-8")
    game, found = validate(Files(folder), run_generators=True, runner=runner or InProcess())
    # Most of these levels place no key, so the rule that wins never runs.
    return game, [each for each in found if not (each.code == "W_NO_EFFECT" and each.path.startswith("rules"))]


def marked_line(folder) -> int:
    """The number of the script's line that ends with `# here`."""
    lines = (folder / "keep.py").read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if line.endswith("# here"))


def hill(height: float) -> Surface:
    """A smooth bump 10 m across, as an open mesh."""
    x, z = np.meshgrid(np.linspace(-5, 5, 11), np.linspace(-5, 5, 11), indexing="ij")
    y = height * (1 + np.cos(np.minimum(np.hypot(x, z), 5) * np.pi / 5)) / 2
    cells = (np.arange(10)[:, None] * 11 + np.arange(10)).reshape(-1, 1)
    return Surface(np.stack([x, y, z], axis=-1), cells + np.array([0, 1, 12, 0, 12, 11]))


def same_level(first, second) -> None:
    """They have the same solids, doors, lamps and entities, in any order."""

    def figures(level):
        data = engine_layout(level)
        rows = [[*each["min"], *each["max"], each["faces"]] for each in data["colliders"]]
        rows += [[*each["hinge"], *each["at"], each["width"]] for each in data["doors"]]
        rows += [[*each["at"], *(each["toward"] or [0] * 3), each["range"]] for each in data["lights"]]
        rows += [[*each["at"], *each["size"], each["yaw"]] for each in data["volumes"]]
        return np.array(rows + [[*place[:4], 0, 0, 0] for place in level.own["places"]])

    ours, theirs = figures(first), figures(second)
    apart = np.abs(ours[:, None] - theirs).max(axis=2)
    lost, gained = ours[apart.min(axis=1) > 0.01].tolist(), theirs[apart.min(axis=0) > 0.01].tolist()
    assert len(ours) == len(theirs) and not lost and not gained, (lost, gained)
    placed = [
        {repr((it.entity, it.name, it.vars, it.components.get("Collectible"))) for it in each.placements}
        for each in (first, second)
    ]
    assert placed[0] == placed[1]
