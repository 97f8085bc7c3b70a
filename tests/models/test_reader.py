"""Every way of storing a model gives the same model, and every fault a message that names its cause."""

import base64
import json
import random
import warnings

import numpy as np
import pytest

from gamekiln.assets.models.bake import Opened, bake
from gamekiln.assets.models.posing import compose, posed
from gamekiln.assets.models.reader import model_of, read_model
from gamekiln.assets.models.request import ModelRequest
from gamekiln.assets.models.writer import write_glb
from gamekiln.generators.runner import Runner
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.support.gltf import WORM_WEIGHTS, Gltf, about, box, crate, picture, puppet, worm
from tests.support.packs import write_files

CORNERS, TRIANGLES = box((-0.5, 0, -0.5), (0.5, 1, 0.5))


def read(folder, data, beside=None, doubts=None):
    write_files(folder, {"m/thing.glb": data, **(beside or {})})
    return read_model(Files(folder), "m/thing.glb", ([] if doubts is None else doubts).append)


def corners_of(model, *when):
    return np.concatenate([each.positions[each.triangles] for each in posed(model, *when)])


def changed(file, change):
    change(file)
    return file.glb()


def positions(file, *arguments, **fields):
    file.primitive["attributes"]["POSITION"] = file.array(*arguments, **fields)


def unindexed(file):
    positions(file, CORNERS[TRIANGLES].reshape(-1, 3))
    del file.primitive["indices"]


def quantized(file):
    positions(file, np.sign(CORNERS - (0, 0.5, 0)) * 32767, "i2", gap=2, normalized=True)
    file["nodes"][0] |= {"scale": [0.5] * 3, "translation": [0, 0.5, 0]}
    file["extensionsRequired"] = ["KHR_mesh_quantization"]


def sparse(file):
    positions(file, np.where(np.arange(8)[:, None] == 5, 9, CORNERS))
    indices = {"bufferView": file.view(b"\5"), "componentType": 5121}
    values = {"bufferView": file.view(CORNERS[5].astype("<f4").tobytes())}
    file["accessors"][-1]["sparse"] = {"count": 1, "indices": indices, "values": values}


def under_a_matrix(file):
    matrix = compose((1, 2, 3), about("x", 180), (2, 3, 4))
    positions(file, (CORNERS - (1, 2, 3)) @ np.linalg.inv(matrix[:3, :3]).T)
    file["nodes"][0]["matrix"] = matrix.T.ravel().tolist()


def shaped(file):
    positions(file, CORNERS - (0, 1, 0))
    file.primitive["targets"] = [{"POSITION": file.array([(0, 2, 0)] * 8)}]
    file["meshes"][0]["weights"] = [0.5]


def with_things_not_shown(file):
    file.add("nodes", name="In no scene", mesh=0)
    file.node("Unseen", mesh=0, extensions={"KHR_node_visibility": {"visible": False}})
    file.node("Sun", extensions={"KHR_lights_punctual": {"light": 0}})
    file["extensionsRequired"], file["extensionsUsed"] = ["KHR_lights_punctual"], ["VENDOR_anything"]


SAME = {
    "plain": lambda: crate().glb(),
    "no indices": lambda: changed(crate(), unindexed),
    "a stride": lambda: changed(crate(), lambda file: positions(file, CORNERS, gap=8)),
    "quantized": lambda: changed(crate(), quantized),
    "sparse": lambda: changed(crate(), sparse),
    "a matrix": lambda: changed(crate(), under_a_matrix),
    "a shape key": lambda: changed(crate(), shaped),
    "things not shown": lambda: changed(crate(), with_things_not_shown),
    "no scenes": lambda: changed(crate(), lambda file: file.pop("scenes")),
    "bytes after its end": lambda: crate().glb() + b"\0\0\0\0trailer",
    "a data URI": lambda: crate().text(),
    "a buffer beside it": lambda: crate().text("the%20data.bin"),
    "a buffer with a backslash and other capitals": lambda: crate().text("..\\M\\The Data.bin"),
    "saved by Notepad": lambda: crate().text().replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("name", SAME)
def test_each_way_of_storing_a_box_gives_the_box(tmp_path, name):
    doubts = []
    model = read(tmp_path, SAME[name](), {"m/the data.bin": crate().binary}, doubts)
    assert corners_of(model) == pytest.approx(CORNERS[TRIANGLES], abs=1e-5)
    assert not doubts


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans_keep_their_fronts(tmp_path, mode, order):
    file = Gltf()
    file.node("Square", mesh=file.mesh(np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])[order], None))
    file.primitive["mode"] = mode
    a, b, c = np.moveaxis(corners_of(read(tmp_path, file.glb())), 1, 0)
    assert np.cross(b - a, c - a).tolist() == [[0, 0, 1]] * 2


def test_instances_are_copied_and_a_mirrored_one_is_not_inside_out(tmp_path):
    file = crate()
    copies = {"TRANSLATION": file.array([(0, 0, 0), (5, 0, 0)]), "SCALE": file.array([(1, 1, 1), (-2, 1, 1)])}
    file["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": copies}}
    corners = corners_of(read(tmp_path, file.glb()))
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(1 + 2)  # Their volume.


def test_materials_keep_what_the_engine_can_show(tmp_path):
    file = puppet("data:image/webp;base64," + base64.b64encode(picture("blue", "WEBP")).decode())
    moved = {"KHR_texture_transform": {"offset": [0.5, 0], "rotation": np.pi / 2, "scale": [2, 4]}}
    gloss = {
        "diffuseFactor": [1, 0.5, 0, 1],
        "glossinessFactor": 0.25,
        "diffuseTexture": {"index": 0, "extensions": moved},
    }
    more = {"KHR_materials_pbrSpecularGlossiness": gloss, "KHR_materials_emissive_strength": {"emissiveStrength": 4}}
    file["materials"][0] = {"emissiveFactor": [0, 0.5, 0], "extensions": more | {"KHR_materials_unlit": {}}}
    first = read(tmp_path, file.glb())
    for model in (first, model_of(write_glb(first), "again.glb")):
        material, uvs = model.nodes[0].surfaces[0].material, model.nodes[0].surfaces[0].uvs
        assert (material.color, material.emissive, material.roughness) == ((1, 0.5, 0, 1), (0, 2, 0), 0.75)
        assert material.unlit and material.texture.data.startswith(b"\x89PNG")
        assert np.unique(uvs.round(5), axis=0).tolist() == [[2.5, -at / 4] for at in range(7, -1, -1)]


def test_a_model_that_is_written_and_read_again_moves_the_same(tmp_path):
    model = read(tmp_path, worm().glb())
    again = model_of(write_glb(model), "again.glb")
    for clip in model.clips:
        assert corners_of(again, clip.name, 0.3) == pytest.approx(corners_of(model, clip.name, 0.3), abs=1e-5)


def test_a_cubic_rotation_follows_its_tangents(tmp_path):
    """Worked out by hand, as Godot's reader draws another curve. Halfway, a tangent counts for 1/8 of the span."""
    file, still, flat = crate(), about("y", 0), [0] * 4
    file.clip("Swing", (0, "rotation", [0, 2], [flat, still, [0, 4, 0, 0], flat, still, flat], "CUBICSPLINE"))
    quarter_turned = CORNERS[TRIANGLES][..., [2, 1, 0]] * (1, 1, -1)
    assert corners_of(read(tmp_path, file.glb()), "Swing", 1.0) == pytest.approx(quarter_turned)


def test_of_more_than_four_bones_the_heaviest_stay(tmp_path):
    file = worm()
    attributes = file["meshes"][2]["primitives"][0]["attributes"]
    attributes["WEIGHTS_0"] = file.array([(51, 51, 5, 46)] * 28, "u1", normalized=True)
    attributes |= {"JOINTS_1": file.array([(2, 0, 0, 0)] * 28, "u2"), "WEIGHTS_1": file.array([(0.4, 0, 0, 0)] * 28)}
    tube = read(tmp_path, file.glb()).nodes[-1].surfaces[0]
    assert tube.joints[0].tolist() == [2, 0, 1, 0]
    assert tube.weights[0] == pytest.approx(np.array([102, 51, 51, 46]) / 250)


def test_weights_that_do_not_add_up_are_scaled_with_a_warning(tmp_path):
    doubts = []
    halved = read(tmp_path, worm(np.array(WORM_WEIGHTS) / 2).glb(), doubts=doubts)
    assert "add up to 0.5" in doubts[0].message and len(doubts) == 1
    assert corners_of(halved, "Bow", 0.5) == pytest.approx(corners_of(read(tmp_path, worm().glb()), "Bow", 0.5))


def weighing(row):
    return worm([*WORM_WEIGHTS[:2], row, *WORM_WEIGHTS[3:]]).glb()


def needing(extension):
    return changed(crate(), lambda file: file.update(extensionsRequired=[extension]))


def compressed_without_saying_that_it_is_required(file):
    file["extensionsUsed"] = ["KHR_draco_mesh_compression"]
    del file["accessors"][0]["bufferView"]


FAULTS = {
    "thing.glb is cut short: it has 500 bytes": lambda: worm().glb()[:500],
    "thing.glb is cut short: it has 7 bytes": lambda: worm().glb()[:7],
    "thing.glb is cut short": lambda: worm().text()[:900],
    "m/short.bin is cut short: it has 10 bytes": lambda: crate().text("short.bin"),
    "needs the buffer 'gone.bin', which is missing": lambda: crate().text("gone.bin"),
    "needs the texture 'Textures/skin tone.png', which is missing": lambda: puppet().glb(),
    "m/short.bin is not": lambda: puppet("short.bin").glb(),
    "'C:/Users/me/skin.png', which is not a relative path": lambda: puppet("C:/Users/me/skin.png").glb(),
    "of 5000x1 pixels, is over the limit": lambda: puppet("wide.png").glb(),
    "vertex 8 and 3 more of 'Tube' has weights that are all zero": lambda: weighing((0, 0, 0)),
    "'Tube' has a negative weight": lambda: weighing((1.5, -0.5, 0)),
    "the weights of 'Tube' hold a value that is infinite, huge or not a number": lambda: weighing((np.nan, 0, 0)),
    "has weight on a bone beyond the 2 of its skin": lambda: changed(worm(), lambda f: f["skins"][0]["joints"].pop()),
    "KHR_draco_mesh_compression, which Gamekiln cannot read": lambda: needing("KHR_draco_mesh_compression"),
    "the extension KHR_draco": lambda: changed(crate(), compressed_without_saying_that_it_is_required),
    "the extension VENDOR_secret": lambda: needing("VENDOR_secret"),
    "its own ancestor": lambda: changed(crate(), lambda file: file["nodes"][0].update(children=[0])),
    "refers to mesh 7": lambda: changed(crate(), lambda file: file["nodes"][0].update(mesh=7)),
    "nodes[0].scale": lambda: changed(crate(), lambda file: file["nodes"][0].update(scale="big")),
    "a triangle uses number 7": lambda: changed(crate(), lambda file: positions(file, CORNERS[:4])),
    "do not fit in their buffer view": lambda: changed(crate(), lambda file: file["accessors"][0].update(count=99)),
    "more than 40,000,000 numbers": lambda: changed(crate(), lambda file: file["accessors"][0].update(count=2**30)),
    "go back in time": lambda: changed(crate(), lambda f: f.clip("x", (0, "scale", [1, 0], [[1] * 3] * 2, "STEP"))),
    "is glTF version 1": lambda: b"glTF\1" + crate().glb()[5:],
    "is an FBX file": lambda: b"Kaydara FBX Binary  \0",
    "is a Git LFS pointer": lambda: "version https://git-lfs.github.com/spec/v1\n",
    "is not a GLB or glTF file": lambda: "v 0 0 0\nv 1 0 0\n",
    "is JSON, but not glTF": lambda: "{}",
    "is empty": lambda: b"",
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named(tmp_path, cause):
    with pytest.raises(GamekilnError) as refusal:
        read(tmp_path, FAULTS[cause](), {"m/short.bin": bytes(10), "m/wide.png": picture(size=(5000, 1))})
    assert cause in refusal.value.message and refusal.value.hint


def damaged(chance):
    """One value of the document replaced or removed, or a few bytes of the numbers."""
    file = chance.choice([worm, lambda: puppet("skin.png")])()
    if chance.random() < 0.25:
        at = chance.randrange(len(file.binary) - 4)
        file.binary = file.binary[:at] + chance.randbytes(4) + file.binary[at + 4 :]
        return file.glb()
    file.update(json.loads(json.dumps(file)))
    places, waiting = [], [file]
    for holder in waiting:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        places += [(holder, key) for key in keys if key not in ("min", "max")]
        waiting += [holder[key] for key in keys if isinstance(holder[key], dict | list) and key not in ("min", "max")]
    holder, key = chance.choice(places)
    holder[key] = chance.choice(
        [0, 0, 1, 2, 3, 5, -1, 2**31 - 1, 1e29, 1e-30, 0.5, None, "", "\ud800", [], {}, "VEC4", 5121]
    )
    if chance.random() < 0.2:
        del holder[key]
    return file.glb()


def test_a_damaged_file_is_baked_or_refused_and_never_crashes(tmp_path):
    chance, outcomes = random.Random(1), set()
    for _ in range(150):
        files = Files(write_files(tmp_path, {"thing.glb": damaged(chance), "skin.png": picture()}))
        try:
            with warnings.catch_warnings(action="error"):
                baked = bake(Opened(ModelRequest(file="thing.glb"), files, lambda _: None), files, Runner())
                outcomes.add(len(baked.files("thing")))
        except GamekilnError:
            outcomes.add("refused")
    assert outcomes == {2, "refused"}
