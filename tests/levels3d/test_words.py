"""What a level's script may say, and what becomes of its mistakes."""

import math
import random
import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from gamekiln.generators.layout import Layout
from gamekiln.generators.level3d import Level, Mark, Wall
from gamekiln.generators.level3d.materials import MATERIALS, PATTERNS
from gamekiln.generators.runner import Runner
from gamekiln.kits.spatial.audit.audit import CODES
from gamekiln.kits.spatial.audit.rays import Space
from gamekiln.kits.spatial.level.colliders import Colliders
from gamekiln.kits.spatial.level.engine_data import engine_layout
from gamekiln.kits.spatial.level.layout import layout_of
from gamekiln.kits.spatial.level.solids import Solids, dot
from tests.support.levels3d import KEEP, checked, marked_line

WALL = "wall = level.wall((0, 0, 0), (6, 0, 0))\n"
MISTAKES = [
    ("level.prism([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)], 2)", "concave at (2, 1)", "solid=False"),
    ("level.prism([(0, 0), (4, 4), (4, 0), (0, 4)], 2)", "crosses itself", "in order"),
    ("level.prism([(0, 0), (1, 1), (2, 2)], 2)", "one line", "wall"),
    ("level.hull([(0, 0, 0), (1, 0, 0), (0, 0, 1), (1, 0, 1)])", "one plane", "add one"),
    ("level.box((0, 0), (1, 1, 1))", "at cannot be (0, 0)", "(x, y, z)"),
    ("level.box((0, 0, 0), (1, -1, 1))", "the height of size cannot be -1", "from 0.01"),
    ("level.box((0, float('nan'), 0), (1, 1, 1))", "the y of at", "number"),
    ("level.slab((0, 0, 0), (4, 1, 4))", "size cannot be", "(width, depth)"),
    ("level.box((1999, 0, 0), (4, 1, 1))", "reaches to", "2000 m"),
    ("level.box((0, 0, 0), (1, 1, 1), 'stnoe')", "no material 'stnoe'", "'stone'"),
    ("level.box((0, 0, 0), (1, 1, 1), '#12')", "not a colour", "#rrggbb"),
    ("level.material('moss', '#406030', pattern='fur')", "pattern cannot be", "speckles"),
    ("level.wall((0, 0, 0), (4, 3, 0))", "different heights", "its height is the next"),
    ("level.stairs((0, 0, 0), (0, 3, 0))", "same x and z", "sideways"),
    ("level.ramp((0, 0, 0), (4, 0, 0))", "same height", "thickness"),
    (WALL + "wall.door(along=4)", "does not fit", "-2.2 to 2.2"),
    (WALL + "wall.door(2)", "name cannot be 2", "along=2"),
    (WALL + "wall.window(sill=2)", "3.2 m up", "higher"),
    (WALL + "wall.door()\nwall.window(1)", "overlaps what line 9", "along"),
    (WALL + "wall.door('a', -2)\nwall.door('A', 2)", "already a door", "own name"),
    (WALL + "wall.door('front door')", "not a usable", "letters"),
    (WALL + "level.place('Rat', (0, 0, 5), name='gate')\nwall.door('gate')", "door and of a placed", "rename"),
    ("level.hole((0, 5, 0), (2, 2))", "cuts no slab", "y of its top"),
    ("level.sign('', (0, 0, 0))", "a sign cannot say", "60 characters"),
    ("level.link(start)", "a link cannot be", "from 2"),
    ("level.lamp((0, 2, 0), toward=(0, 2, 0))", "points at itself", "toward"),
    ("[level.lamp((x, 2, 0)) for x in range(65)]", "more than 64 lights", "fewer"),
    ("level.model('barel', (0, 0, 0))", "no model 'barel'", "'barrel'"),
    ("level.model('models/statue.glb', (0, 0, 0))", "no model", '"models"'),
    ("[level.place('Rta', (x, 0, 0)) for x in range(9)]", "no entity 'Rta'", "'Rat'"),
    ("level.place('Rat', (0, 0, 0), Health={'max_helth': 2})", "max_helth", "max_health"),
    ("level.place('Rat', (0, 0, 0), vars={'stack': 2})", "no variable", "mood"),
    ("level.stiars((0, 0, 0), (0, 1, -2))", "no attribute 'stiars'", "'stairs'"),
    ("level.spawn((1, 0, 0))", "placed twice", "only the spawn"),
    ("return level.frame()", "generate returned", "a Level"),
]


@pytest.mark.parametrize(("body", "problem", "fix"), MISTAKES)
def test_a_mistake_is_one_error_at_its_line_with_a_fix(tmp_path, body, problem, fix):
    game, (found,) = checked(tmp_path, body + "  # here")
    assert (game, found.severity, found.file, found.line) == (None, "error", "keep.py", marked_line(tmp_path))
    assert problem in found.message and fix in found.hint


def test_a_level_needs_a_spawn(tmp_path):
    (found,) = checked(tmp_path, "level.slab((0, 0, 0), (4, 4))", ground="")[1]
    assert (found.code, found.line) == ("E_PLAYER", 5) and "spawn" in found.hint


def test_letters_that_the_font_lacks_are_told(tmp_path):
    (found,) = checked(tmp_path, "level.sign('Café 城', (0, 1, 0))  # here")[1]
    assert (found.code, found.line) == ("W_LOOK", marked_line(tmp_path)) and "'城'" in found.message


def test_a_script_runs_under_the_generators_rules(tmp_path):
    game, found = checked(
        tmp_path, KEEP + "level.box((0, 9, 0), (1, 1, 1), level.material('stack', '#102030'))", runner=Runner()
    )
    assert found == [] and layout_of(game.levels[0]).doors[0].origin == ("keep.py", 14)
    body = "import random\nlevel.box((random.random(), 0, 0), (1, 1, 1))  # here"
    (found,) = checked(tmp_path, body, runner=Runner())[1]
    assert "two runs" in found.message and found.line == marked_line(tmp_path)


def test_what_is_placed_reaches_the_level(tmp_path):
    level = checked(tmp_path, KEEP)[0].levels[0]
    hero, key, rat, gate, _ = level.placements
    assert (hero.entity, key.components, rat.vars) == ("Hero", {"Collectible": {"score": 7}}, {"mood": "cross"})
    assert level.named == {"first_key": "Key", "gate": gate.entity}
    assert level.own["places"][:3] == [[0, 0, 15, 0], [15, 2.5, 12.8, 0], [5, 0, 5, 90]]
    assert [each["key"] for each in engine_layout(level)["models"]] == ["barrel"]


def test_frames_nest_and_turn_anticlockwise():
    inner = Level().frame((10, 1, 0), turn=90).frame((0, 1, -2), turn=90)
    mark = inner.landmark("there", (1, 0, -3))
    assert (mark.x, mark.y, mark.z) == (7, 2, 3)
    again = inner.frame((5, 5, 5), 33).box(mark, (1, 2, 1))
    assert (again.x, again.y, again.z) == (7, 4, 3)


def solid_at(level, *points):
    layout = Layout.model_validate(level._data())
    space = Space(Colliders([part for part in layout.parts if part.solid]))
    return space.hits(np.array(points, float), np.array(points, float)).tolist()


def test_decoration_is_never_solid():
    level = Level()
    level.decor((0, 0, 0), (2, 2, 2))
    level.prism([(-2, -2), (2, -2), (2, 2), (0, 1), (-2, 2)], 2, solid=False)
    level.tree((0, -3, 0), solid=False)
    level.sign("Here", (0, 0, 0), post=1)
    level.lamp((0, 1, 0))
    assert not any(part["solid"] for part in level._data()["parts"])


def test_an_opening_goes_through_the_wall_that_lies_against_it():
    level = Level()
    level.room("a", (0, 0, 0), (4, 3, 4)).east.opening(1, 1)
    level.room("b", (4.8, 0, 0), (4, 3, 4), turn=90)
    level.wall((3.5, 0, -2), (3.5, 0, 2), thickness=0.2)
    inside = [(2.2, 1, 1), (2.6, 1, 1), (2.2, 1, -1), (2.6, 1, -1), (2.6, 2.6, 1), (3.5, 1, 1)]
    assert solid_at(level, *inside) == [False, False, True, True, True, True]


def test_a_hole_cuts_a_floor_and_the_ceiling_under_it_and_nothing_later():
    level = Level()
    level.room("below", (0, 0, 0), (6, 3, 6))
    level.room("above", (0, 3.8, 0), (6, 3, 6)).hole((1, 0, 0), (1, 3), turn=90)
    level.slab((2, 3.8, 0), (0.5, 0.5))
    inside = [(1, 3.6, 0), (1, 3.2, 0), (0, 3.2, 0), (1, 3.2, 1), (1, -0.2, 0), (2, 3.6, 0)]
    assert solid_at(level, *inside) == [False, False, False, True, True, True]


def test_a_concave_outline_is_covered_exactly():
    level = Level()
    level.prism([(0, 0), (6, 0), (6, 4), (4, 4), (4, 1), (3, 1), (2, 1), (2, 4), (0, 4)], 1, solid=False)
    solids = Solids(Layout.model_validate(level._data()).parts)
    assert solids.areas[solids.normals[:, 1] > 0.9].sum() == approx(18)


def test_every_shape_is_closed_and_convex():
    dice, level = random.Random(1), Level()
    for _ in range(60):
        frame = level.frame([dice.uniform(-900, 900) for _ in "xyz"], dice.uniform(0, 360))
        frame.hull([[dice.randint(0, 2) for _ in "xyz"] for _ in range(20)])
        frame.hull([[dice.gauss(0, 1) for _ in "xyz"] for _ in range(dice.randint(6, 40))])
        frame.rock((0, 0, 0), [dice.uniform(0.2, 9) for _ in "xyz"])
        frame.cylinder((0, 0, 0), 1, 2, top=dice.choice([0, 0.5, 3]), sides=dice.randint(3, 32))
    level.ball((0, 0, 0), 2)
    level.tree((0, 0, 0))
    level.roof((0, 0, 0), (3, 2, 5), eaves=0)
    level.stairs((0, 0, 0), (3, 2, 1))
    solids = Solids(Layout.model_validate(level._data()).parts)
    assert (solids.reach(solids.face_part, solids.normals) - solids.offsets).max() < 0.005
    assert np.abs(dot(solids.corners, solids.normals[solids.face]) - solids.offsets[solids.face]).max() < 0.005


def test_stairs_are_a_smooth_ramp_to_the_feet():
    level = Level()
    level.stairs((0, 0, 0), (0, 2, -4), rails=False)
    (ramp,) = Colliders([part for part in Layout.model_validate(level._data()).parts if part.solid]).as_data()
    assert approx([0, 2 / math.sqrt(5), 1 / math.sqrt(5), 0], abs=1e-5) in ramp["planes"][: ramp["faces"]]


def test_the_manual_has_a_sound_example_and_every_word(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "levels-3d.md").read_text(encoding="utf-8")
    example = page.split("    level = Level()\n")[1].split("    return level")[0]
    assert checked(tmp_path, example, ground="")[1] == []
    words = [name for each in (Level, Wall, Mark) for name in dir(each) if not name.startswith("_")]
    assert [name for name in words if not re.search(rf"\b{name}\(", page)] == []
    assert [name for name in (*MATERIALS, *PATTERNS, *CODES) if f"`{name}`" not in page] == []
