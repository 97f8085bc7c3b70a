"""What `levels:NAME` writes."""

import json

import numpy as np
import pytest
from pytest import approx

from gamekiln.assets.models.posing import posed
from gamekiln.assets.models.reader import model_of
from gamekiln.generators.layout import Layout
from gamekiln.generators.level3d import Level
from gamekiln.kits.spatial.level.bake import bake_level, joined, level_slice
from gamekiln.kits.spatial.level.engine_data import played_layout
from gamekiln.system.files import Files
from tests.support.games import doit
from tests.support.levels3d import KEEP, checked


@pytest.fixture(scope="module")
def baked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keep")
    return bake_level("keep", level_slice(checked(folder, KEEP)[0].levels[0]), Files(folder))


def test_the_game_gets_one_surface_for_each_material_and_a_node_for_each_door(baked):
    model, layout = model_of(baked["assets/levels/keep.glb"], "a.glb"), json.loads(baked["assets/levels/keep.layout"])
    assert [node.name for node in model.nodes] == ["level", *(door["node"] for door in layout["doors"])]
    materials = {each.material.name: each.material for each in model.nodes[0].surfaces}
    assert len(materials) == len(model.nodes[0].surfaces) and "invisible" not in materials
    assert materials["glass"].alpha == "BLEND" and materials["gold"].metallic and materials["glow #80c0ff"].emissive[2]
    gate, slider = layout["doors"]
    assert np.linalg.norm(np.subtract(gate["hinge"], gate["at"])) == approx(0.8, abs=1e-4) and gate["locked"]
    assert np.linalg.norm(slider["slide"]) == approx(1.6, abs=1e-4) and not slider["locked"]
    leaf = np.concatenate([each.positions for each in model.nodes[1].surfaces]) + model.nodes[1].translation
    assert leaf.min(axis=0) == approx(gate["collider"]["min"], abs=0.08)
    assert [each["toward"] for each in layout["lights"]] == [None, [0, -1, 0]]
    assert layout["kill_y"] == layout["min"][1] - 10


def test_a_colliders_planes_are_units_and_bound_it_on_every_axis(baked):
    for collider in json.loads(baked["assets/levels/keep.layout"])["colliders"]:
        planes = np.array(collider["planes"])
        assert np.linalg.norm(planes[:, :3], axis=1) == approx(1, abs=1e-5)
        assert planes[planes[:, :3].argmax(axis=0), 3] == approx(collider["max"], abs=0.02)
        assert -planes[planes[:, :3].argmin(axis=0), 3] == approx(collider["min"], abs=0.02)


def test_blender_gets_each_part_under_its_word_and_line(baked):
    names = {node.name for node in model_of(baked["levels/keep.glb"], "a.glb").nodes}
    assert {"slab (line 6)-convcol", "gate-door", "spawn", "Rat-entity", "hall-room", "barrel-model"} <= names


@pytest.mark.parametrize(
    "draw",
    [
        lambda level: level.box((3, 1, 2), (2, 1, 3), turn=25),
        lambda level: level.box((0, 0, 0), (2, 0.02, 3)),
        lambda level: level.cylinder((0, 0, 0), 1, 2, top=0.5, sides=9),
        lambda level: level.prism([(0, 0), (5, 0), (0, 1)], 1),
        lambda level: level.slab((0, 0, 0), (4, 4), "grass"),
        lambda level: level.ramp((0, 0, 0), (4, 2, 0), 2, "grass"),
    ],
)
def test_soft_edges_and_turf_face_outwards_and_keep_to_the_collider(draw):
    level = Level()
    draw(level)
    layout = Layout.model_validate(level._data())
    points, surfaces = np.array(layout.parts[0].points), posed(joined(layout, None))
    a, b, c = np.concatenate([each.positions[each.triangles] for each in surfaces]).transpose(1, 0, 2)
    doubled = np.cross(b - a, c - a)
    assert ((doubled * (a - points.mean(axis=0))).sum(axis=1) >= -1e-9).all() and len(a) > 2 * len(points)
    assert (a.min(axis=0) > points.min(axis=0) - (0.14, 0.3, 0.14)).all() and (
        a.max(axis=0) < points.max(axis=0) + 0.1
    ).all()
    if len(surfaces) == 1:
        assert doubled.sum(axis=0) == approx(0, abs=1e-6), "it has a hole"


def test_a_level_with_nothing_in_it_bakes(tmp_path):
    game, _ = checked(tmp_path, "level.spawn()", ground="")
    made = bake_level("void", level_slice(game.levels[0]), Files(tmp_path))
    assert json.loads(made["assets/levels/void.layout"])["colliders"] == []


def test_only_what_is_solid_changes_play(tmp_path):
    def played(body):
        return played_layout(checked(tmp_path, body)[0].levels[0])

    box = "level.box((0, 0, 0), (1, {}, 1), '{}')\n"
    dressed = "level.lamp((0, 3, 0))\nlevel.decor((5, 0, 0), (1, 1, 1))\n" + box.format(1, "wood")
    assert played(box.format(1, "stone")) == played(dressed) != played(box.format(2, "stone"))


def test_editing_a_script_bakes_its_level_and_no_model(tmp_path):
    checked(tmp_path, KEEP)
    (tmp_path / "dodo.py").write_text("from gamekiln.dodo import *\n", encoding="utf-8")
    doit(tmp_path, "godot")
    model = next((tmp_path / "build" / "assets" / "models").glob("barrel*.glb"))
    level = tmp_path / "build" / "levels" / "main.glb"
    before = level.read_bytes(), model.stat().st_mtime_ns
    checked(tmp_path, KEEP + "level.model('barrel', (9, 0, 12), height=3, solid=True)")
    told = doit(tmp_path, "godot")
    assert [line.split()[0] for line in told.splitlines()] == ["validate", "levels", "godot"]
    assert level.read_bytes() != before[0] and model.stat().st_mtime_ns == before[1]
