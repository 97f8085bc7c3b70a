"""The baker, its .bake.json and generators, and `gamekiln models`."""

import json
import random
import textwrap

import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.models import bake as baker
from gamekiln.assets.models.clip_names import find_roles
from gamekiln.assets.models.posing import posed
from gamekiln.assets.models.reader import model_of, read_model
from gamekiln.assets.models.request import ModelRequest
from gamekiln.generators.runner import Runner
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.support.games import gamekiln
from tests.support.gltf import Gltf, about, box, crate, picture, puppet, worm
from tests.support.packs import write_files

HEAD = """from math import sin, tau
from gamekiln.generators.model import Pose, PoseClip, Zones, turn
def generate(body):
"""
LEAN = """
lean = PoseClip("lean", lambda t: {"Spine": Pose(turn("x", 90 * sin(tau * t)), move=(0, 0, sin(tau * t)))}, samples=4)
return [lean, Zones(["low", "high", "steel"], (2 if t.part != "Tube" else t.center[1] > 2.5 for t in body.triangles))]
"""


def baked(folder, file, settings=None, script=None, doubts=None, **request):
    sources = {"thing.glb": file.glb(), "Textures/skin tone.png": picture()}
    if script:
        sources["more.py"] = HEAD + textwrap.indent(script.strip(), "    ")
        settings = {"generator": "more.py"} | (settings or {})
    if settings is not None:
        sources["thing.bake.json"] = settings if isinstance(settings, str) else json.dumps(settings, indent=1)
    files = Files(write_files(folder, sources))
    opened = baker.Opened(ModelRequest(file="thing.glb", **request), files, ([] if doubts is None else doubts).append)
    return baker.bake(opened, files, Runner())


def points(model, *when):
    return np.concatenate([each.positions[each.triangles].reshape(-1, 3) for each in posed(model, *when)])


def test_info_prints_the_figures_and_preview_draws_zones_and_clips(tmp_path):
    settings = {"clips": ["idle", "Bow"], "zones": {"head": ["*Head*"]}}
    write_files(tmp_path, {"art/worm.glb": worm().glb(), "art/worm.bake.json": json.dumps(settings)})
    figures = json.loads(gamekiln(tmp_path, "models", "info", "art/worm.glb", "--json").stdout)
    zones = {"head": 16, "body": 56}
    assert figures.pop("radius") > 3.5
    assert figures == {"bones": 3, "triangles": 72, "clips": ["Armature|Idle", "Bow"], "zones": zones}
    gamekiln(tmp_path, "models", "preview", "art/worm.glb", "--clip", "bow")
    sheet = np.array(Image.open(tmp_path / "worm-preview.png").convert("RGB")).astype(int)
    is_red = sheet[..., 0] > sheet[..., 1] + 60
    assert sheet.shape[0] == 400 and is_red[24:100, 176:352].any() and not is_red[110:, :880].any()
    assert (sheet[224:, :176] != sheet[224:, -176:]).any()
    (tmp_path / "art/worm.bake.json").write_text('{\n"clips": ["Bwo"]}')
    said = gamekiln(tmp_path, "models", "info", "art/worm.glb", fails=True).stderr
    assert "art/worm.bake.json:2:11" in said and "did you mean 'Bow'?" in said


@pytest.mark.parametrize("make", [worm, puppet, crate])
def test_a_bake_moves_as_its_file_does_and_is_the_same_every_time(tmp_path, make):
    result, source = baked(tmp_path, make()), read_model(Files(tmp_path), "thing.glb")
    assert len(source.clips) == len(result.rig.model.clips)
    for when in [(), *((clip.name, time) for clip in source.clips for time in (0, 0.25, 0.31, 0.75, 9))]:
        assert points(result.rig.model, *when) == pytest.approx(points(source, *when), abs=2e-3)
    made = result.files("thing")
    assert made == baked(tmp_path / "elsewhere", make()).files("thing")
    shown = model_of(made["models/thing.glb"], "thing.glb")
    assert points(shown) == pytest.approx(points(source), abs=1e-5)
    assert [len(node.surfaces) for node in shown.nodes if node.surfaces] == [1]


def test_a_game_keeps_only_the_clips_that_it_plays(tmp_path):
    assert baked(tmp_path, worm(), plays=["Bow"]).figures()["clips"] == ["Armature|Idle", "Walking_A", "Bow", "Death_A"]
    assert baked(tmp_path, worm(), {"clips": ["Tw*"]}, plays=[]).figures()["clips"] == ["Twitch"]
    assert baked(tmp_path, worm(), {"clips": []}).figures()["clips"] == []


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("static idle walk jump", {"idle": "idle", "walk": "walk", "jump": "jump"}),
        (
            "Jump_Idle 2H_Melee_Idle Idle Jump_Land Jump_Start",
            {"idle": "Idle", "jump": "Jump_Start", "fall": "Jump_Idle"},
        ),
        ("Walking_Backwards Walking_A Running_Strafe_Left", {"walk": "Walking_A"}),
        ("Block_Attack Block_Hit 1H_Melee_Attack_Chop Hit_A", {"attack": "1H_Melee_Attack_Chop", "hurt": "Hit_A"}),
        (
            "Rig|Run_Shoot Rig|RUN|BaseLayer Rig|HitReact Death_A_Pose",
            {"run": "Rig|RUN|BaseLayer", "hurt": "Rig|HitReact"},
        ),
        ("mixamo.com", {"idle": "mixamo.com"}),
        ("Prune Hitch", {}),
    ],
)
def test_clips_are_found_under_the_names_that_models_use(names, expected):
    assert find_roles(names.split()) == expected


def test_a_triangle_goes_to_the_bone_that_weighs_most_on_its_three_vertices(tmp_path):
    """Spine is the heaviest on two corners of half the lowest ring, and still loses them to Hips."""
    weights = [(1, 0, 0), (0.4, 0.6, 0), *[(0, 1, 0)] * 4, (0, 0, 1)]
    result = baked(tmp_path, worm(weights), {"zones": {"feet": "hips", "rest": ["*"]}, "hide": ["S??e?d", "Sword"]})
    assert result.figures()["zones"] == {"feet": 8, "rest": 40}
    assert result.rig.vertices()[result.rig.triangles[result.zones == 0]][..., 1].max() == pytest.approx(0.5)


def test_without_a_skin_each_part_is_a_bone(tmp_path):
    doubts = []
    figures = baked(tmp_path, puppet(), {"zones": {"arms": ["arm-*"], "late": ["arm-left"]}}, doubts=doubts).figures()
    assert (figures["bones"], figures["zones"]) == (3, {"arms": 24, "late": 0, "body": 12})
    assert "'late' of thing.glb has no triangles" in doubts[0].message


def test_a_generator_adds_zones_and_a_layer_in_the_models_own_axes(tmp_path):
    result = baked(tmp_path, worm(), script=LEAN)
    assert result.figures()["zones"] == {"low": 40, "high": 8, "steel": 24}
    layer = result.rig.model.clip("lean")
    assert layer.length == 1 and result.rig.vertices(layer, 1.0) == pytest.approx(result.rig.vertices())
    # Its top, 2 above the spine, has tipped forward to +z and moved 1 farther.
    assert result.rig.vertices(layer, 0.25)[-4:].mean(axis=0) == pytest.approx((0, 1, 3), abs=1e-4)


def test_the_radius_holds_every_clip_under_any_share_of_a_layer_and_is_not_wasteful(tmp_path):
    result, chance, reach = baked(tmp_path, worm(), script=LEAN), random.Random(1), 0
    for clip in result.rig.model.clips[:-1]:
        for _ in range(40):
            found = points(result.rig.model, clip, chance.uniform(0, 3), {"lean": chance.choice([1, chance.random()])})
            reach = max(reach, np.linalg.norm(found, axis=1).max())
    assert reach <= result.radius < 1.4 * reach
    assert result.radius > baked(tmp_path / "plain", worm()).radius + 0.5
    assert baked(tmp_path / "still", crate()).radius == pytest.approx(1.5**0.5, abs=1e-3)


def test_a_walk_that_travels_is_played_on_the_spot(tmp_path):
    file = crate()
    file.clip("Walk", (0, "translation", [0, 0.5, 1], [[0, 0, 0], [0, 0.2, 1], [0, 0, 2]], "LINEAR"))
    result = baked(tmp_path, file)
    assert result.rig.vertices(result.rig.model.clip("Walk"), 0.5).mean(axis=0) == pytest.approx((0, 0.7, 0))


def test_a_model_is_stood_on_its_feet_and_turned_to_the_front(tmp_path):
    file = Gltf()
    file.node("Slab", mesh=file.mesh(*box((0, -1, 0), (4, 1, 2))))
    assert (stance := baked(tmp_path, file).stance).offset.tolist() == [-2, 1, -1] and stance.size == (4, 2, 2)
    backward = puppet()
    backward["nodes"][0]["rotation"] = about("y", 180)
    assert [baked(tmp_path, each).stance.faces_back for each in (puppet(), backward)] == [False, True]


SCRIPT_FAULTS = {
    "unknown bone 'Spin'": 'return PoseClip("a", lambda t: {"Spin": Pose()})',
    "not of unit length, but 2": 'return PoseClip("a", lambda t: {"Spine": (0, 0, 0, 2)})',
    "'Hips' comes and goes": 'return PoseClip("a", lambda t: {"Hips": Pose()} if t < 0.5 else {})',
    "'bow' is already taken, by the clip 'Bow'": 'return PoseClip("bow", lambda t: {})',
    "does not end as it starts": 'return PoseClip("a", lambda t: {"Hips": turn("y", 90 * t)})',
    "72 triangles, and these zones are for 3": 'return Zones(["a"], bytes(3))',
    "number of zones cannot be 257": "return Zones([str(n) for n in range(257)], bytes(72))",
    "both from bone names and from here": 'return Zones(["a"], bytes(72))',
    "two runs of the script": 'return PoseClip("a", lambda t: {}, seconds=1 + hash("x") % 999 / 999)',
}


@pytest.mark.parametrize("cause", SCRIPT_FAULTS)
def test_a_generators_fault_is_at_its_line(tmp_path, cause):
    with pytest.raises(DiagnosticError) as refusal:
        baked(tmp_path, worm(), {"zones": {"head": "*Head"}}, f"pass\n{SCRIPT_FAULTS[cause]}")
    found = refusal.value.diagnostics[0]
    assert cause in found.message and (found.file, found.line) == ("more.py", 5)


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        ('"zones": {"head": ["*Haed*"]}', "no bone of thing.glb is named like '*Haed*'"),
        ('"hide": ["Axe"]', "has no part named 'Axe'"),
        ('"hide": "*"', "all of thing.glb is hidden"),
        ('"clip": ["Bow"]', "there is no key 'clip'"),
        ('"zones": ["head"]', "zones"),
        ('"generator": "gone.py"', "there is no file 'gone.py'"),
    ],
)
def test_a_fault_in_the_bake_file_is_at_its_line(tmp_path, second_line, cause):
    with pytest.raises(DiagnosticError) as refusal:
        baked(tmp_path, worm(), "{ // As people write it.\n" + second_line + ",\n}")
    found = refusal.value.diagnostics[0]
    assert cause in found.message and (found.file, found.line) == ("thing.bake.json", 2)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_TRIANGLES", "72 triangles"), ("MAX_BONES", "bones"), ("MAX_KEYS", "keys")]
)
def test_limits_are_enforced(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(baker, limit, 2)
    with pytest.raises(GamekilnError, match=cause):
        baked(tmp_path, worm())
