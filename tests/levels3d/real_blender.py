"""`./do blender`: the real Blender opens our levels, and models one that we read."""

import json
import os
import shutil
import subprocess

import pytest
from pytest import approx

from gamekiln.kits.spatial.level.bake import bake_level, level_model, level_slice
from gamekiln.kits.spatial.level.engine_data import engine_layout
from gamekiln.system.files import Files
from tests.support import debian
from tests.support.games import doit, gamekiln
from tests.support.levels3d import KEEP, checked, same_level

pytestmark = pytest.mark.timeout(1800)

PRELUDE = """
import bpy, json, math, numpy
if "bool" not in vars(numpy):  # Blender 3.4's importer is older than Debian's numpy.
    numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
"""
REPORT = """
meshes = [each for each in bpy.data.objects if each.type == "MESH"]
corners = [each.matrix_world @ vertex.co for each in meshes for vertex in each.data.vertices]
found = {
    "objects": [each.name for each in bpy.data.objects],
    "triangles": sum(len(each.data.polygons) for each in meshes),
    "materials": [each.name for each in bpy.data.materials],
    "top": max(each.z for each in corners),
}
print("REPORT", json.dumps(found))
"""
YARD = """
def made(name, add, **more):
    add(**more)
    bpy.context.object.name = name
    return bpy.context.object

cube, empty = bpy.ops.mesh.primitive_cube_add, bpy.ops.object.empty_add
made("Ground-col", cube, location=(0, 0, -1)).scale = 15, 15, 1
made("Ring-col", bpy.ops.mesh.primitive_torus_add, location=(8, 0, 0), major_segments=12, minor_segments=6)
made("Monkey", bpy.ops.mesh.primitive_monkey_add, location=(0, 2, 1))
posts = made("Post-col", cube, size=1, location=(-8, 0, 0.5)).modifiers.new("row", "ARRAY")
posts.count, posts.relative_offset_displace = 3, (2, 0, 0)
made("Fence-colonly", cube, location=(0, 9, 1))
made("spawn", empty, location=(0, -2, 0))
made("Key-entity", empty, location=(0, 5, 0.5))["Collectible.score"] = 12
made("Rat-entity", empty, location=(5, 5, 0), rotation=(0, 0, math.pi / 2))
made("Rat-entity", empty, location=(6, 7, 0))["name"] = "boss"
door = made("gate-door", cube, location=(-5, 6, 1.2))
door.scale, door["sliding"] = (1, 0.05, 1.2), 1
bpy.ops.wm.save_as_mainfile(filepath=FOLDER + "/yard.blend")
bpy.ops.export_scene.gltf(filepath=FOLDER + "/yard.glb", export_extras=True, export_apply=True)
picture = bpy.data.images.new("moss", 4, 4)
picture.filepath_raw, picture.use_fake_user = FOLDER + "/moss.png", True
picture.save()
bpy.ops.wm.save_as_mainfile(filepath=FOLDER + "/mossy.blend")
"""


@pytest.fixture(scope="module", autouse=True)
def program():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAMEKILN_BLENDER", str(shutil.which("blender") or debian.blender()))
        yield


def blender(folder, script):
    code = f"FOLDER = {str(folder)!r}\n{PRELUDE}{script}"
    command = [
        os.environ["GAMEKILN_BLENDER"],
        "-b",
        "--factory-startup",
        "--python-exit-code",
        "1",
        "--python-expr",
        code,
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line[7:]) for line in done.stdout.splitlines() if line.startswith("REPORT ")]


def test_it_imports_both_glbs_and_exports_the_same_level(tmp_path):
    level = checked(tmp_path, KEEP)[0].levels[0]
    made = bake_level("keep", level_slice(level), Files(tmp_path))
    (tmp_path / "joined.glb").write_bytes(made["assets/levels/keep.glb"])
    (tmp_path / "named.glb").write_bytes(made["levels/keep.glb"])
    opened = "bpy.ops.wm.read_factory_settings(use_empty=True)\nbpy.ops.import_scene.gltf(filepath=FOLDER + '/{}.glb')"
    saved = "bpy.ops.wm.save_as_mainfile(filepath=FOLDER + '/again.blend')"
    joined, named = blender(tmp_path, "".join(opened.format(each) + REPORT for each in ("joined", "named")) + saved)
    ours = [each for node in level_model(level).nodes for each in node.surfaces]
    assert sorted(joined["objects"]) == ["door_0", "door_1", "level"]
    assert joined["triangles"] == sum(len(each.triangles) for each in ours)
    assert set(joined["materials"]) == {each.material.name for each in ours}
    assert joined["top"] == approx(11) == named["top"]
    assert {"slab (line 6)-convcol", "gate-door", "spawn", "Rat-entity"} <= set(named["objects"])
    game, found = checked(tmp_path, level={"file": "again.blend"})
    assert found == []
    same_level(level, game.levels[0])


def test_a_level_that_it_made_is_read_and_played(tmp_path):
    blender(tmp_path, YARD)
    (from_glb, _), (game, found) = (checked(tmp_path, level={"file": name}) for name in ("yard.glb", "yard.blend"))
    level = game.levels[0]
    same_level(from_glb.levels[0], level)
    assert found == [] and level.named == {"boss": "Rat", "gate": "Door"}
    assert [5, 0, -5, 90] in level.own["places"] and engine_layout(level)["doors"][0]["type"] == "sliding"
    assert sum(each["faces"] == 6 and each["max"][0] < 0 for each in engine_layout(level)["colliders"]) == 3
    (tmp_path / "dodo.py").write_text("from gamekiln.dodo import *\n", encoding="utf-8")
    doit(tmp_path, "godot")
    played = json.loads(gamekiln(tmp_path, "run", ".", "--input", "up:120", "--json").stdout)
    assert (played["phase"], played["score"]) == ("won", 12)

    (unpacked,) = checked(tmp_path, level={"file": "mossy.blend"})[1]
    assert "moss.png" in unpacked.message and "Pack Resources" in unpacked.hint
    (tmp_path / "cut.blend").write_bytes((tmp_path / "yard.blend").read_bytes()[:2000])
    (damaged,) = checked(tmp_path, level={"file": "cut.blend"})[1]
    assert "could not export 'cut.blend'" in damaged.message
