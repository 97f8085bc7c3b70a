"""Models a hermit crab that wears the top of a lighthouse, and writes it as a GLB: python make_crab.py OUT.glb

It stands in for Blender. The crab faces +z, and every part is a tube through some (x, y, z, radius) points.
"""

import json
import struct
import sys
from math import cos, pi, radians, sin, tau
from pathlib import Path

import numpy as np

COLORS = {
    "crab": "#f2603c", "dark": "#c23a34", "cream": "#ffe3b8", "white": "#fff8ec", "red": "#d83a48",
    "iron": "#343a52", "lamp": "#ffe27a", "soft": "#ff7fc4",
}  # fmt: skip
GLOW = {"lamp": 1.0, "soft": 0.55}
bones = {}


def tube(color, *points, sides=8):
    path = np.array(points, float)
    across, rings = np.array([0.8, 0.1, 0.59]), []
    for point, way in zip(path, np.gradient(path[:, :3], axis=0), strict=True):
        way /= np.linalg.norm(way)
        across = across - way * (across @ way)
        across /= np.linalg.norm(across)
        angles = np.arange(sides)[:, None] * tau / sides
        rings.append(point[:3] + point[3] * (np.cos(angles) * across + np.sin(angles) * np.cross(way, across)))
    rings = np.array([[path[0, :3]] * sides, *rings, [path[-1, :3]] * sides])
    a, b, c, d = rings[:-1], np.roll(rings[:-1], -1, 1), np.roll(rings[1:], -1, 1), rings[1:]
    faces = np.stack([a, b, c, a, c, d], 2).reshape(-1, 3, 3)
    return color, faces[np.linalg.norm(np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0]), axis=1) > 1e-7]


def ball(color, at, size, sides=10):
    steps = [step * pi / (sides // 2 + 1) for step in range(sides // 2 + 2)]
    _, faces = tube(color, *((0, -cos(step) / 2, 0, sin(step) / 2) for step in steps), sides=sides)
    return color, faces * size + at


def bone(name, parent, pivot, *parts):
    bones[name] = parent, np.array(pivot, float), parts


def pair(name, parent, pivot, *parts):
    """The left one as given, and its mirror image. A `?` in the parent's name is the side."""
    bone(name + "L", parent.replace("?", "L"), pivot, *parts)
    mirrored = [(color, faces[:, ::-1] * (-1, 1, 1)) for color, faces in parts]
    bone(name + "R", parent.replace("?", "R"), np.multiply(pivot, (-1, 1, 1)), *mirrored)


def lighthouse():
    def drum(color, *rings):
        return tube(color, *((0, y, 0, radius) for radius, y in rings), sides=12)

    parts = [
        drum(("red", "white")[n % 2], (1.05 - n * 0.09, n * 0.42), (0.96 - n * 0.09, n * 0.42 + 0.42)) for n in range(3)
    ]
    parts += [drum("iron", (0.8, 1.26), (1.02, 1.38), (1.02, 1.45)), drum("lamp", (0.52, 1.45), (0.52, 2.1))]
    parts += [drum("red", (0.8, 2.1), (0.45, 2.45), (0.06, 2.7)), ball("lamp", (0, 2.78, 0), 0.22, 6)]
    for step in range(6):
        x, z = sin(step * tau / 6 + 0.52), cos(step * tau / 6 + 0.52)
        parts.append(tube("iron", (0.54 * x, 1.45, 0.54 * z, 0.04), (0.54 * x, 2.1, 0.54 * z, 0.04), sides=4))
    parts += [ball("iron", (x * 0.88, 0.63, 0), (0.16, 0.32, 0.28), 6) for x in (-1, 1)]
    lean = np.array([[1, 0, 0], [0, cos(0.2), -sin(0.2)], [0, sin(0.2), cos(0.2)]])
    return [(color, faces @ lean + (0, 1.15, -0.3)) for color, faces in parts]


def model():
    smile = tube(
        "iron",
        (-0.3, 0.8, 1.06, 0.02),
        (-0.12, 0.87, 1.14, 0.035),
        (0.12, 0.87, 1.14, 0.035),
        (0.3, 0.8, 1.06, 0.02),
        sides=4,
    )
    bone(
        "Body",
        None,
        (0, 0.8, 0),
        ball("crab", (0, 0.92, 0.15), (2.1, 1.0, 2.0), 12),
        ball("cream", (0, 0.7, 0.17), (1.85, 0.8, 1.85), 12),
        smile,
    )
    bone("Shell", "Body", (0, 1.15, -0.3), *lighthouse())
    curl = [
        (0, 0.75, -0.6, 0.42),
        (0, 0.66, -1.25, 0.5),
        (0, 0.75, -1.7, 0.46),
        (0, 1.05, -1.98, 0.33),
        (0, 1.38, -1.92, 0.2),
        (0, 1.5, -1.68, 0.04),
    ]
    bone("Tail", "Body", (0, 0.75, -0.8), tube("soft", *curl, sides=10))
    stalk = tube("crab", (0.3, 1.15, 0.8, 0.11), (0.36, 1.45, 0.98, 0.075), (0.38, 1.7, 1.02, 0.08), sides=6)
    eye = (
        ball("white", (0.38, 1.8, 1.04), 0.46),
        ball("iron", (0.35, 1.78, 1.22), (0.2, 0.26, 0.14), 8),
        ball("white", (0.39, 1.83, 1.28), 0.06, 4),
    )
    pair(
        "Eye",
        "Body",
        (0.3, 1.15, 0.8),
        stalk,
        *eye,
        tube("dark", (0.15, 1.9, 1.2, 0.05), (0.6, 2.08, 1.14, 0.08), sides=5),
    )
    arm = tube("dark", (0.8, 0.85, 0.55, 0.18), (1.4, 0.72, 0.8, 0.17), (1.35, 0.85, 1.25, 0.2), sides=6)
    thumb = tube("cream", (1.25, 0.7, 1.7, 0.24), (1.15, 0.62, 2.1, 0.17), (1.05, 0.78, 2.45, 0))
    pair("Claw", "Body", (0.8, 0.85, 0.55), arm, ball("crab", (1.28, 0.92, 1.52), (0.72, 0.92, 0.95)), thumb)
    finger = tube(
        "crab", (1.26, 1.1, 1.6, 0.28), (1.17, 1.27, 2.05, 0.24), (1.07, 1.15, 2.42, 0.13), (1.03, 0.92, 2.55, 0)
    )
    pair("ClawTip", "Claw?", (1.26, 1.08, 1.65), finger)
    for number, (z, splay) in enumerate(((0.25, 0.1), (-0.15, -0.25), (-0.5, -0.6))):
        knee = (1.5 - 0.08 * number, 0.95, z + splay * 0.6)
        thigh = tube("crab", (0.75, 0.7, z, 0.15), (*knee, 0.14), sides=6), ball("crab", knee, 0.34, 6)
        shin = tube(
            "dark", (*knee, 0.14), (knee[0] + 0.32, 0.5, z + splay, 0.12), (knee[0] + 0.36, 0, z + splay, 0.02), sides=6
        )
        pair(f"Leg{number}", "Body", (0.75, 0.7, z), *thigh, shin)


# A pose gives some bones their degrees about x, y and z, and metres to rise.
def both(name, x=0, y=0, z=0):
    return {name + "L": (x, y, z, 0), name + "R": (x, -y, -z, 0)}


def eased(t, *values):
    return float(np.interp(t, np.linspace(0, 1, len(values)), values))


def idle(t):
    return {
        "Body": (0, 0, 0, 0.03 * sin(tau * t)),
        **both("Claw", 4 * sin(tau * t)),
        **both("ClawTip", -9 + 9 * cos(2 * tau * t)),
    }


def walk(t):
    pose = {"Body": (0, 3 * sin(tau * t), 3 * cos(tau * t), 0.04 * sin(2 * tau * t)), **both("Claw", -8)}
    for number in range(3):
        for name, side in (("L", 1), ("R", -1)):
            phase = tau * t + pi * (number + (side < 0))
            pose[f"Leg{number}{name}"] = (0, side * 17 * sin(phase), side * 15 * max(0, -cos(phase)), 0)
    return pose


def attack(t):
    claws = both("Claw", eased(t, 0, -45, -65, -70, 12, 10, 4, 0), eased(t, 0, 12, 20, 20, -22, -20, -8, 0))
    return {
        "Body": (eased(t, 0, -6, -10, -10, 8, 6, 2, 0), 0, 0, 0),
        **claws,
        **both("ClawTip", eased(t, 0, -30, -45, -45, 8, 8, 0, 0)),
    }


def hurt(t):
    jolt = eased(t, 0, 1, 0.6, 0.2, 0)
    return {
        "Body": (7 * jolt, 0, 0, 0.2 * jolt),
        "Tail": (30 * jolt, 0, 0, 0),
        **both("Eye", 0, 0, -35 * jolt),
        **both("Claw", -25 * jolt),
    }


def die(t):
    """It is not hurt for good: it only loses its hat."""
    down = eased(t, 0, 0, 0.6, 1, 1)
    legs = {name: turn for number in range(3) for name, turn in both(f"Leg{number}", z=32 * down).items()}
    return {
        "Body": (0, 0, 0, -0.45 * down),
        "Shell": (0, 200 * t, 0, 7 * t * t),
        **legs,
        **both("Eye", 40 * down, 0, -55 * down),
    }


CLIPS = {"idle": (2.0, idle), "walk": (0.6, walk), "attack": (1.0, attack), "hurt": (0.4, hurt), "die": (1.4, die)}


def quaternion(x, y, z):
    (a, b), (c, d), (e, f) = ((sin(radians(each) / 2), cos(radians(each) / 2)) for each in (x, y, z))
    return a * d * f + b * c * e, b * c * f - a * d * e, b * d * e - a * c * f, b * d * f + a * c * e


def material(name):
    color = [round((byte / 255) ** 2.2, 4) for byte in bytes.fromhex(COLORS[name][1:])]
    glow = GLOW.get(name, 0)
    surface = {
        "baseColorFactor": [*(each * (1 - 0.7 * glow) for each in color), 1],
        "metallicFactor": 0,
        "roughnessFactor": 0.7,
    }
    return {"name": name, "pbrMetallicRoughness": surface, "emissiveFactor": [each * glow for each in color]}


def glb():
    data, names = bytearray(), list(bones)
    file = {key: [] for key in ("bufferViews", "accessors", "meshes", "nodes", "animations")}

    def stored(rows):
        rows = (np.round(rows, 4) + 0.0).astype("<f4").reshape(len(rows), -1)
        file["bufferViews"].append({"buffer": 0, "byteOffset": len(data), "byteLength": rows.nbytes})
        kind = {"type": {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[rows.shape[1]], "componentType": 5126, "count": len(rows)}
        file["accessors"].append(
            {"bufferView": len(file["accessors"]), "min": rows.min(0).tolist(), "max": rows.max(0).tolist(), **kind}
        )
        data.extend(rows.tobytes())
        return len(file["accessors"]) - 1

    rests = {name: pivot - (bones[parent][1] if parent else 0) for name, (parent, pivot, _) in bones.items()}
    for at, (name, (_, pivot, parts)) in enumerate(bones.items()):
        pieces = [
            {"attributes": {"POSITION": stored(faces.reshape(-1, 3) - pivot)}, "material": list(COLORS).index(color)}
            for color, faces in parts
        ]
        file["meshes"].append({"primitives": pieces})
        children = [names.index(each) for each in names if bones[each][0] == name]
        file["nodes"].append(
            {"name": name, "mesh": at, "translation": rests[name].tolist()}
            | ({"children": children} if children else {})
        )
    for name, (seconds, pose) in CLIPS.items():
        times = np.linspace(0, 1, 22)
        poses, clock, tracks = [pose(t) for t in times], stored(times * seconds), []
        for each in poses[0]:
            tracks.append((each, "rotation", [quaternion(*step[each][:3]) for step in poses]))
            if any(step[each][3] for step in poses):
                tracks.append((each, "translation", [rests[each] + (0, step[each][3], 0) for step in poses]))
        samplers = [{"input": clock, "output": stored(values)} for _, _, values in tracks]
        channels = [
            {"sampler": at, "target": {"node": names.index(each), "path": path}}
            for at, (each, path, _) in enumerate(tracks)
        ]
        file["animations"].append({"name": name, "samplers": samplers, "channels": channels})
    file |= {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(file | {"materials": [material(name) for name in COLORS]}).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


if __name__ == "__main__":
    model()
    Path(sys.argv[1]).write_bytes(glb())
