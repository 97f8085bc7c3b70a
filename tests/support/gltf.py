"""glTF files for tests, written without Gamekiln's writer, and in the ways that exporters differ."""

import base64
import io
import json
import math
import struct

import numpy as np
from PIL import Image

_COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


class Gltf(dict):
    def __init__(self):
        super().__init__(asset={"version": "2.0"}, scene=0, scenes=[{"nodes": []}])
        self.binary = b""

    def add(self, kind, **fields):
        self.setdefault(kind, []).append(fields)
        return len(self[kind]) - 1

    def view(self, data, **fields):
        start, self.binary = len(self.binary), self.binary + data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **fields)

    def array(self, values, kind="f4", gap=0, **fields):
        """`gap` is how many bytes of something else lie before each row."""
        rows = np.asarray(values).astype("<" + kind).reshape(len(values), -1)
        stride = {"byteStride": gap + rows[0].nbytes} if gap else {}
        view = self.view(b"".join(b"\xff" * gap + row.tobytes() for row in rows), **stride)
        fields |= {"count": len(rows), "type": _TYPES[rows.shape[1]], "componentType": _COMPONENTS[kind]}
        bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()} if np.isfinite(rows).all() else {}
        return self.add("accessors", bufferView=view, byteOffset=gap, **fields, **bounds)

    def node(self, name, parent=None, **fields):
        index = self.add("nodes", name=name, **fields)
        siblings = self["scenes"][0]["nodes"] if parent is None else self["nodes"][parent].setdefault("children", [])
        siblings.append(index)
        return index

    def mesh(self, positions, triangles, material=None, **attributes):
        primitive = {"attributes": {"POSITION": self.array(positions), **attributes}}
        primitive |= {} if triangles is None else {"indices": self.array(np.ravel(triangles), "u2")}
        return self.add("meshes", primitives=[primitive | ({} if material is None else {"material": material})])

    def clip(self, name, *tracks):
        """Each track is a node, a path, times, values and an interpolation."""
        samplers = [
            {"input": self.array(t), "output": self.array(v), "interpolation": how} for _, _, t, v, how in tracks
        ]
        channels = [{"sampler": at, "target": {"node": each[0], "path": each[1]}} for at, each in enumerate(tracks)]
        self.add("animations", name=name, samplers=samplers, channels=channels)

    @property
    def primitive(self):
        return self["meshes"][0]["primitives"][0]

    def text(self, uri=None):
        """A .gltf file. Without `uri`, its buffer is written into it."""
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        return json.dumps(self | {"buffers": [{"byteLength": len(self.binary), "uri": uri}]}, indent=1)

    def glb(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.binary)}]} | self).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN\0")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body) + len(self.binary)) + body + self.binary


def box(low, high):
    corners = [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
    return np.array(corners, float), np.array([each for a, b, c, d in _FACES for each in ((a, b, c), (a, c, d))])


def about(axis, degrees):
    half = math.radians(degrees) / 2
    return [*(math.sin(half) * (axis == each) for each in "xyz"), math.cos(half)]


def picture(color="red", kind="PNG", size=(4, 4)):
    Image.new("RGB", size, color).save(saved := io.BytesIO(), kind)
    return saved.getvalue()


def crate():
    """One box, 1 on each side, standing on its origin."""
    file = Gltf()
    file.node("Crate", mesh=file.mesh(*box((-0.5, 0, -0.5), (0.5, 1, 0.5))))
    return file


WORM_WEIGHTS = [(1, 0, 0), (0.9, 0.1, 0), (0.4, 0.6, 0), (0, 0.9, 0.1), (0, 0.45, 0.55), (0, 0.1, 0.9), (0, 0, 1)]


def worm(weights=WORM_WEIGHTS):
    """A square tube 3 high, on the bones Hips, Spine and Head: 6 rings of 8 triangles. It holds a sword and a shield.

    Its armature is scaled and turned, as an exporter's often is.
    """
    file = Gltf()
    armature = file.node("Armature", scale=[0.5] * 3, rotation=about("y", 90))
    hips = file.node("Hips", armature)
    spine = file.node("Spine", hips, translation=[0, 2, 0])
    head = file.node("mixamorig:Head", spine, translation=[0, 2, 0])
    file.node("Sword", spine, translation=[0, 0, 1], mesh=file.mesh(*box((-1, 0, 0), (0, 0.2, 0.2))))
    file.node("Shield", spine, translation=[0, 0, -1], mesh=file.mesh(*box((-0.3, 0, -0.1), (0.3, 1, 0))))
    square = [(-0.25, -0.25), (-0.25, 0.25), (0.25, 0.25), (0.25, -0.25)]
    positions = [(x, ring / 2, z) for ring in range(7) for x, z in square]
    quads = [(4 * ring + at, 4 * ring + (at + 1) % 4) for ring in range(6) for at in range(4)]
    triangles = [each for a, b in quads for each in ((a, b, b + 4), (a, b + 4, a + 4))]
    placed = [np.array([[0, 0, 0.5, 0], [0, 0.5, 0, y], [-0.5, 0, 0, 0], [0, 0, 0, 1]]) for y in (0, 1, 2)]
    binds = file.array([np.linalg.inv(each).T.ravel() for each in placed])
    shares = file.array([(*each, 0) for each in weights for _ in square])
    tube = file.mesh(positions, triangles, JOINTS_0=file.array([(0, 1, 2, 0)] * 28, "u1"), WEIGHTS_0=shares)
    file.node(
        "Tube", armature, mesh=tube, skin=file.add("skins", joints=[hips, spine, head], inverseBindMatrices=binds)
    )
    still, flat = about("x", 0), [0, 0, 0]
    file.clip("Armature|Idle", (head, "rotation", [0, 0.5, 1], [still, about("x", 10), still], "LINEAR"))
    file.clip(
        "Walking_A",
        (spine, "rotation", [0, 0.5, 1], [still, about("z", 40), still], "LINEAR"),
        (
            hips,
            "translation",
            [0, 0.5, 1],
            [flat, flat, [2, 0, 0], flat, [0, 0.4, 0], flat, *[flat] * 3],
            "CUBICSPLINE",
        ),
    )
    file.clip(
        "Bow",
        (spine, "rotation", [0, 0.5], [still, about("z", 90)], "LINEAR"),
        (head, "scale", [0, 0.5], [[1] * 3, [1.5] * 3], "LINEAR"),
    )
    file.clip("Twitch", (head, "rotation", [0, 0.25, 0.5], [still, about("z", -60), about("y", 45)], "STEP"))
    file.clip("Death_A", (hips, "rotation", [0, 0.5], [still, about("x", 90)], "LINEAR"))
    return file


def puppet(texture="Textures/skin tone.png"):
    """No skin: clips move its nodes. One arm is a mirror image of the other, and its texture is a file beside it."""
    file = Gltf()
    file.add("textures", source=file.add("images", uri=texture.replace(" ", "%20")))
    skin = file.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": 0}, "metallicFactor": 0})
    uvs = file.array([(at / 8, 0.5) for at in range(8)])
    trunk = file.mesh(*box((-0.2, 0, -0.1), (0.2, 1, 0.1)), skin, TEXCOORD_0=uvs)
    arm = file.mesh(*box((0, -0.05, -0.05), (0.5, 0.05, 0.05)), skin, TEXCOORD_0=uvs)
    torso = file.node("torso", mesh=trunk)
    left = file.node("arm-left", torso, translation=[0.2, 0.8, 0], mesh=arm)
    file.node("arm-right", torso, translation=[-0.2, 0.8, 0], scale=[-1, 1, 1], mesh=arm)
    still = about("x", 0)
    file.clip("idle", (torso, "scale", [0, 1, 2], [[1] * 3, [1, 1.1, 1], [1] * 3], "LINEAR"))
    file.clip("walk", (left, "rotation", [0, 0.4, 0.8], [still, about("y", 170), still], "LINEAR"))
    file.clip("jump", (torso, "rotation", [0, 0.5], [still, about("x", 30)], "LINEAR"))
    return file
