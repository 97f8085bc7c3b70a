"""Levels from a GLB whose objects have Godot's suffixes. real_blender.py does the same with Blender itself."""

import numpy as np
import pytest
from pytest import approx

from gamekiln.assets.models.model import Model, Surface, turned
from gamekiln.assets.models.reader import model_of
from gamekiln.assets.models.writer import write_glb
from gamekiln.generators.level3d.shapes import box
from gamekiln.graph.render import render
from gamekiln.kits.spatial.level.bake import bake_level, level_model, level_slice
from gamekiln.kits.spatial.level.engine_data import engine_layout
from gamekiln.kits.spatial.level.layout import layout_of
from gamekiln.system.files import Files
from tests.support.games import doit
from tests.support.levels3d import GROUND, KEEP, checked, hill, same_level


def cube(*size, shift=(0, 0, 0)):
    shape = box(*size)
    return Surface(
        np.add(shape.points, shift), [(face[0], *face[at : at + 2]) for face in shape.faces for at in (1, 2)]
    )


def yard(**objects):
    model = Model()
    model.add("Ground-col", translation=(0, -1, 0), surfaces=[cube(20, 1, 20)])
    model.add("spawn", translation=(0, 0, 8))
    for name, fields in objects.items():
        model.add(name, **fields)
    return model


def read(folder, model, name="yard.glb"):
    (folder / name).write_bytes(model if isinstance(model, bytes) else write_glb(model))
    return checked(folder, level={"file": name})


@pytest.mark.parametrize(
    ("name", "solids", "is_seen"),
    [
        ("Pillars", 0, True),
        ("Pillars-col", 2, True),
        ("Pillars_COL.003", 2, True),
        ("Pillars-convcol", 1, True),
        ("Pillars-colonly", 2, False),
        ("Pillars$convcolonly", 1, False),
        ("Pillars-noimp", 0, False),
        ("protocol", 0, True),
        ("wall_lamp", 0, True),
    ],
)
def test_a_suffix_says_what_is_solid_and_what_is_seen(tmp_path, name, solids, is_seen):
    pillars = [cube(1, 3, 1), cube(1, 3, 1, shift=(4, 0, 0))]
    game, found = read(tmp_path, yard(**{name: {"surfaces": pillars, "scale": (-1, 1, 1)}}))
    assert found == [] and len(engine_layout(game.levels[0])["colliders"]) == 1 + solids
    (surface,) = level_model(game.levels[0], Files(tmp_path)).nodes[0].surfaces
    assert len(surface.triangles) == 12 + 24 * is_seen


def test_an_open_mesh_is_solid_face_by_face_and_can_be_walked_over(tmp_path):
    model = yard(**{"Hill-col": {"surfaces": [hill(1.5)]}, "Over-link": {}})
    model.add("stop 10", 3, translation=(0.3, 0, -8))
    model.add("stop 9", 3, translation=(0, 0, 8))
    game, found = read(tmp_path, model)
    assert found == [] and layout_of(game.levels[0]).links[0].names == ("stop 9", "stop 10")
    assert len(layout_of(game.levels[0]).parts) > 100
    model.nodes[2].surfaces = [hill(6)]
    (found,) = read(tmp_path, model)[1]
    assert (found.code, found.file) == ("W_LINK", "yard.glb") and "'Hill-col' slopes" in found.message


def test_empties_place_entities_and_a_mesh_may_be_a_door(tmp_path):
    given = {"name": "boss", "Health.max_health": 9, "vars.mood": "grim", "cycles": {"visibility": 1}}
    objects = {
        "Rat-entity.001": {"translation": (3, 0, 1), "rotation": turned((0, 1, 0), 90), "extras": given},
        "Key-entity": {"surfaces": [cube(1, 1, 1)]},
        "gate-door": {
            "translation": (5, 0, 0),
            "surfaces": [cube(0.1, 2.4, 2, shift=(0, 0, -1))],
            "extras": {"key": "key"},
        },
        "Torch-lamp": {"translation": (0, 2, 0), "extras": {"range": 3}},
    }
    game, found = read(tmp_path, yard(**objects))
    level, data = game.levels[0], engine_layout(game.levels[0])
    assert found == [] and level.own["places"][1] == [3, 0, 1, 90] and level.named == {"boss": "Rat", "gate": "Door"}
    assert (level.placements[1].components, level.placements[1].vars) == (
        {"Health": {"max_health": 9}},
        {"mood": "grim"},
    )
    (door,) = data["doors"]
    assert (door["at"], door["hinge"], door["width"], door["locked"]) == ([5, 0, -1], [5, 0, 0], 2, True)
    assert data["lights"][0]["range"] == 3
    model = model_of(bake_level("yard", level_slice(level), Files(tmp_path))["assets/levels/yard.glb"], "a.glb")
    assert [len(node.surfaces[0].triangles) for node in model.nodes] == [12, 12]
    assert model.nodes[1].surfaces[0].positions.min(axis=0) == approx([-0.05, 0, -2])


def test_a_room_that_is_not_closed_is_found(tmp_path):
    (found,) = read(tmp_path, yard(**{"Hall-room": {"translation": (0, 1.5, 0), "scale": (3, 1.5, 3)}}))[1]
    assert found.code == "W_LEAK" and "'Hall'" in found.message


@pytest.mark.parametrize(
    ("change", "problem", "fix"),
    [
        (lambda model: setattr(model.nodes[0], "name", "Ground"), "nothing in 'yard.glb' is solid", "-col"),
        (lambda model: model.nodes.pop(), "no place for Hero", '"spawn"'),
        (lambda model: model.add("Rta-entity"), "no entity 'Rta'", "'Rat'"),
        (lambda model: model.add("gate-door"), "'gate-door': a door needs a mesh", "leaf"),
        (lambda model: model.add("a-lamp", extras={"range": "far"}), "'a-lamp': range must be a number", "from"),
        (lambda model: model.add("a-link"), "'a-link': a link cannot be", "from 2"),
        (lambda model: setattr(model.nodes[0], "scale", (1000, 1, 1)), "'Ground-col': this reaches", "2000 m"),
    ],
)
def test_a_mistake_names_its_object(tmp_path, change, problem, fix):
    change(model := yard())
    game, (found,) = read(tmp_path, model)
    assert game is None and problem in found.message and fix in found.hint


def test_a_blend_file_needs_blender(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMEKILN_BLENDER", str(tmp_path / "nowhere"))
    (found,) = read(tmp_path, b"BLENDER", "yard.blend")[1]
    assert "needs Blender" in found.message and "Export" in found.hint


def test_the_named_glb_is_the_same_level_again(tmp_path):
    first = checked(tmp_path, KEEP)[0].levels[0]
    game, found = read(tmp_path, bake_level("keep", level_slice(first), Files(tmp_path))["levels/keep.glb"])
    assert [each.code for each in found] == []
    same_level(first, game.levels[0])


def test_the_named_glb_keeps_the_height_at_which_things_die(tmp_path):
    first = checked(tmp_path, "level = Level(kill_y=-3)\n" + GROUND)[0].levels[0]
    game, _ = read(tmp_path, bake_level("keep", level_slice(first), Files(tmp_path))["levels/keep.glb"])
    assert engine_layout(game.levels[0])["kill_y"] == -3


def test_a_mistake_in_a_glb_is_told_without_its_bytes(tmp_path):
    (found,) = read(tmp_path, yard(**{"statue-model": {}}))[1]
    assert [line.split(":")[0] for line in render(found, Files(tmp_path)).split("\n")] == [
        "yard.glb",
        "  at level.file",
        "  hint",
    ]


def test_a_change_to_only_its_looks_is_baked(tmp_path):
    (tmp_path / "dodo.py").write_text("from gamekiln.dodo import *\n", encoding="utf-8")
    tops = []
    for height in (2, 3):
        read(tmp_path, yard(Statue={"surfaces": [cube(1, height, 1)]}))
        doit(tmp_path, "levels")
        model = model_of((tmp_path / "build/assets/levels/main.glb").read_bytes(), "a.glb")
        tops.append(model.nodes[0].surfaces[0].positions[:, 1].max())
    assert tops == [2, 3]
