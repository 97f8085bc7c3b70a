"""Models in a built game: their tasks, their poses in the real engine and in Chromium, and the Animator."""

import base64
import json
from pathlib import Path

import numpy as np
import pytest

from gamekiln.assets.models.bake import Opened, bake
from gamekiln.assets.models.posing import posed
from gamekiln.assets.models.render import placed
from gamekiln.assets.models.request import ModelRequest
from gamekiln.engine.pack import with_extras
from gamekiln.generators.runner import Runner
from gamekiln.system.files import Files
from gamekiln.tasks.session import Session
from gamekiln.validation.validate import validate_data
from gamekiln.web.serve import serving
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import ran, write_game
from tests.support.gltf import picture, puppet, worm
from tests.support.packs import reports, run_pack, write_files

LEVEL = """from gamekiln.generators.level3d import Level
def generate():
    level = Level()
    level.slab((0, 0, 0), (40, 60))
    level.spawn((0, 0, 0))
    level.place("Worm", (9, 0, 0), turn=30)
    level.place("Grub", (0, 0, 9))
    return level
"""
SWAY = """from math import sin, tau
from gamekiln.generators.model import PoseClip, turn
def generate(body):
    yield PoseClip("sway", lambda t: {"Spine": turn("z", 40 * sin(tau * t))}, seconds=2, samples=60, weight=0.5)
    yield PoseClip("nod", lambda t: {"mixamorig:Head": turn("x", 90 * t)}, loop=False)
"""
# It shoots at its own entity in the middle of a blend, from many sides, and keeps every bit of what it meets.
PROBE = """extends Component

func _tick(_delta: float) -> void:
	if World.ticks == 5:
		host.pose.play("Walking_A", true, 1.3, 20)
	if World.ticks == 17:
		var met := []
		for index in 200:
			var way := KilnAngles.direction(index)
			var at := host.position + Vector3(0, index / 100.0, 0)
			met.append(host.pose.cast(host.position, host.yaw, at + Vector3(way.x, 0.2, way.y) * 3, at).values())
		GameState.set_var("misses", met.count([]))
		GameState.add_score(var_to_bytes(met).hex_encode().sha256_text().left(7).hex_to_int())
"""
DRIVER = """extends "res://oracle.gd"

var held := KilnInputFrame.new()


class Hands:
	extends KilnInputSource
	var held: KilnInputFrame

	func fill(frame: KilnInputFrame) -> void:
		frame.decode(held.encode())


func _ready() -> void:
	Game.input = Hands.new()
	Game.input.held = held
	var found := {"states": states()}
	var unused := inst_to_dict(World.player.pose.model)
	found.paid = [unused.skeleton.size(), unused.surface.size(), unused._mesh]
	found.met = [GameState.score, GameState.vars.misses]
	found.kept = kept()
	found.shots = shots()
	found.blend = blend()
	for key in ["worm", "puppet"]:
		found[key] = compare(key, FileAccess.get_file_as_bytes("res://%s.source" % key), [0, 7, 15, 22, 29, 40])
	print("REPORT ", JSON.stringify(found))
	get_tree().quit()


func states() -> Array:
	Game.new_run()
	var seen := []
	var pose: KilnPose = World.player.pose
	for tick in 200:
		held.move = Vector2(0, -0.3 if tick < 30 else -1.0) if tick in range(10, 50) else Vector2.ZERO
		held.jump = tick in range(70, 90)
		if tick == 150:
			World.player.component(&"Animator").play("jump")
		Game.step()
		if not seen or seen[-1][0] != pose.clip:
			seen.append([pose.clip, pose.state.clips[-1][0]])
	var grub: Entity = World.all("Grub")[0]
	grub.die()
	return seen + [[grub.pose.clip, grub.pose.state.clips[-1][0]]]


func worm() -> Entity:
	return World.all("Worm")[0]


func tip() -> Vector3:
	return worm().pose.zone_center(Vector3.ZERO, 0, "head")


func play(ticks: int) -> String:
	for tick in ticks:
		Game.step()
	return var_to_str(tip())


## A rule plays a clip and a layer and weighs another at tick 30, and all three are under way when the moment is taken.
func kept() -> Array:
	var moment = load("res://addons/gamekiln/kits/spatial/live/moment.gd").new()
	Game.new_run()
	moment.note_start()
	play(33)
	var saved := [KilnSnapshot.take(), moment.take().duplicate(true), World.ticks]
	var found := [worm().pose.clip, play(0) + play(9)]
	KilnSnapshot.restore(saved[0])
	found.append(play(0) + play(9))
	Game.new_run()
	moment.note_start()
	World.ticks = saved[2]
	found.append(play(0))
	moment.restore(saved[1])
	return found + [play(0) + play(9)]


func shots() -> Array:
	Game.new_run()
	worm().pose.play("Bow", false)
	World.ticks = 20
	var found := []
	for index in 900:
		var at := worm().position + Vector3(index % 30 - 15, index / 30, 0) * 0.0713
		var hit := worm().pose.cast(worm().position, worm().yaw, at + Vector3.BACK * 4, at + Vector3.FORWARD * 4)
		found.append([at.x, at.y, hit.get("fraction"), hit.get("zone")])
	var eye := worm().pose.zone_center(worm().position, worm().yaw, "head")
	return [found, worm().pose.cast(worm().position, worm().yaw, eye + Vector3.UP * 2, eye).get("zone")]


func blend() -> Array:
	var pose := KilnPose.new("worm")
	pose.weigh("sway", 0)
	pose.play("", true)
	pose.play("Bow", false, 1.0, 10, 30)
	return [0, 5, 10].map(func(ticks): return rad_to_deg(pose.bones_at(World.ticks + ticks)[1][3].get_angle()))
"""


def graph(**changes):
    target = {"Health": {}, "Hurtbox": {"weak_spots": ["head"]}}
    entities = {
        "Hero": {"model": "puppet.glb", "components": {"PlayerInput": {}, "Movement": {}}},
        "Worm": {"body": "static", "model": {"file": "worm.glb", "height": 2}, "components": target},
        "Grub": {"body": "static", "model": {"file": "worm.glb", "turn": 90}, "components": {"Probe": {}}},
    }
    rules = [
        {"on": "Game.ready", "do": "start_timer('cue', 0.5)"},
        {"on": "Timer.cue", "do": ["Worm.play('bow')", "Worm.play('nod')", "Worm.weigh('sway', 1, 0.5)"]},
        {"on": "Worm.died", "do": ["Grub.rest('Twitch')", "win()"]},
    ]
    base = {"name": "Worms", "genre": "3d", "settings": {"music": "none"}, "rules": rules}
    return base | {"entities": entities, "level": {"name": "yard", "script": "yard.py"}} | changes


SOURCES = {
    "puppet.glb": puppet().glb(),
    "Textures/skin tone.png": picture(),
    "worm.glb": worm().glb(),
    "worm.bake.json": json.dumps({"zones": {"head": ["*Head*"]}, "generator": "sway.py"}),
    "sway.py": SWAY,
    "yard.py": LEVEL,
    "components/probe.gd": PROBE,
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("worms"), graph(), SOURCES)
    result = Session(folder).run(["web"])
    assert result.ok, str(result.diagnostics)
    return folder


@pytest.fixture(scope="module")
def report(game):
    tools = {"driver.gd": DRIVER.encode(), "oracle.gd": Path(__file__).with_name("oracle.gd").read_bytes()}
    tools |= {f"{key}.source": SOURCES[f"{key}.glb"] for key in ("worm", "puppet")}
    (game / "driven.pck").write_bytes(with_extras((game / "build/web/index.pck").read_bytes(), ["live"], tools))
    return reports(run_pack(game / "driven.pck", "--driver=res://driver.gd", timeout=200))[0]


def farthest_apart(*texts):
    """The most by which a vertex of either is from all those of the other."""
    first, second = (np.frombuffer(base64.b64decode(each), "<f4").reshape(-1, 3) for each in texts)
    gaps = np.linalg.norm(first[:, None] - second[None], axis=2)
    return max(gaps.min(axis=0).max(), gaps.min(axis=1).max())


@pytest.mark.parametrize(("key", "clips"), [("worm", 5), ("puppet", 3)])
def test_our_posed_vertices_agree_with_godots_own_skeleton(report, key, clips):
    assert len(report[key]) == 6 * clips
    for clip, tick, godots, hit, shown in report[key]:
        assert farthest_apart(godots, hit) < 0.002, (clip, tick)
        assert farthest_apart(shown, hit) < 0.0002, (clip, tick)
    assert farthest_apart(report[key][6][2], report[key][9][2]) > 0.1


def test_a_shot_meets_the_posed_triangles_and_tells_their_zone(game, report):
    files = Files(game)
    baked = bake(Opened(ModelRequest(file="worm.glb"), files, print), files, Runner())
    scale = json.loads((game / "build/graph.json").read_bytes())["entities"]["Worm"]["own"]["model"]["scale"]
    surfaces = placed(posed(baked.rig.model, "Bow", 20 / 60, {"sway": 0.5}), (9, 0, 0), 30 + 180, scale)
    corners = np.concatenate([each.positions[each.triangles] for each in surfaces])
    corners, zones = (
        each[np.abs(np.linalg.det(corners[:, 1:, :2] - corners[:, :1, :2])) > 1e-9] for each in (corners, baked.zones)
    )
    unmixing = np.linalg.inv(np.concatenate([corners[..., :2], np.ones((len(corners), 3, 1))], axis=2))
    shots, at_its_center = report["shots"]
    for x, y, fraction, zone in shots:
        shares = np.array([x, y, 1]) @ unmixing
        depths = np.where(shares.min(axis=1) >= 0, (shares * corners[..., 2]).sum(axis=1), -np.inf)
        if np.abs(shares.min(axis=1)).min() < 0.01:  # On an edge, either answer is right.
            continue
        if np.isinf(depths.max()):
            assert fraction is None
        else:
            assert (4 - 8 * fraction, zone) == (
                pytest.approx(depths.max(), abs=0.005),
                baked.zone_names[zones[depths.argmax()]],
            )
    assert {zone for *_, zone in shots} == {None, "head", "body"} and at_its_center == "head"


def test_clips_blend(report):
    assert report["blend"] == pytest.approx([0, 45, 90], abs=0.1)


def test_the_animator_follows_what_the_entity_does_and_finds_stand_ins(report):
    states, clips = zip(*report["states"], strict=True)
    assert " ".join(states) == "idle walk run walk idle jump fall idle jump idle die"
    assert " ".join(clips) == "idle walk walk walk idle jump jump idle jump idle Death_A"


def test_a_pose_survives_a_swap_and_a_rewind(report):
    clip, played, swapped, without_it, rewound = report["kept"]
    assert clip == "bow" and played == swapped == rewound and not played.startswith(without_it)


def test_a_headless_run_reads_no_more_of_a_model_than_its_figures_until_it_is_shot_at(report):
    assert report["paid"] == [0, 0, None]


def test_shots_meet_the_same_bits_in_the_browser(game, report, browser):  # noqa: F811
    with serving(game / "build/web") as url, GamePage.open(browser, url) as page:
        page.start()
        assert page.wait("s.score")["score"] == report["met"][0]
        assert not page.errors
    assert report["met"][1] < 100  # Misses.


def test_only_what_a_model_is_made_of_bakes_it_again(game):
    def after(edits):
        result = Session(write_files(game, edits)).run(["godot"])
        assert result.ok, str(result.diagnostics)
        return {each.task for each in result.ran if each.stage in ("models", "levels") and each.part}

    def plays_as():
        entities = json.loads((game / "build/graph.json").read_bytes())["entities"]
        return [entities[name]["own"]["model"]["plays_as"] for name in ("Hero", "Worm")]

    before, taller = plays_as(), graph()
    taller["entities"]["Worm"]["model"]["height"] = 3
    assert sorted(path.name for path in (game / "build/assets/models").glob("*.rig")) == ["puppet.rig", "worm.rig"]
    assert after({"yard.py": LEVEL.replace("(40, 60)", "(41, 60)")}) == {"levels:yard"}
    assert after({"graph.json": json.dumps(taller)}) == set()
    assert after({"Textures/skin tone.png": picture("green")}) == {"models:puppet"} and plays_as() == before
    assert after({"puppet.bake.json": '{"hide": "arm-left"}'}) == {"models:puppet"} and plays_as()[0] != before[0]
    assert after({"sway.py": SWAY.replace("40 *", "30 *")}) == {"models:worm"} and plays_as()[1] != before[1]


@pytest.mark.parametrize(
    ("model", "action", "message"),
    [
        ("worm.glb", "Worm.play('Bwo')", "Worm has no clip 'Bwo'"),
        ("worm.glb", "Worm.weigh('Bow', 1)", "Worm has no layer 'Bow'"),
        ("worm.glb", "set_param(Worm.Animator.walk, 'sway')", "Worm has no clip 'sway'"),
        ({"file": "worm.glb", "clips": ["Twitch", "Death_A"]}, "Worm.play('Bow')", "add it there"),
        ("wurm.glb", "win()", "there is no file 'wurm.glb'"),
        ("golum", "win()", "did you mean 'golem'?"),
        ({"file": "worm.glb", "hide": ["Axe"]}, "win()", "has no part named 'Axe'"),
    ],
)
def test_what_the_graph_says_of_a_model_is_checked(tmp_path, model, action, message):
    broken = graph(rules=[{"on": "Worm.died", "do": [action, "win()"]}])
    broken["entities"]["Worm"]["model"] = model
    found = validate_data(broken, Files(write_files(tmp_path, SOURCES)), run_generators=True).diagnostics
    assert [message in each.message + each.hint for each in found if each.severity == "error"] == [True], found


def test_a_2d_game_runs_neither_stage_and_keeps_its_own_tasks_of_their_names(tmp_path):
    own = """
def task_models():
    return {"actions": ["echo mine > made.txt"], "targets": ["made.txt"]}
def task_maps():
    return {"actions": ["echo mine > levels"], "targets": ["levels"]}
"""
    folder = write_game(tmp_path)
    (folder / "dodo.py").write_text((folder / "dodo.py").read_text() + own)
    tasks = ran(folder, "models", "levels", "godot")
    assert {"models", "maps", "godot"} <= tasks and not [
        name for name in tasks if "levels" in name or "-models" in name
    ]
    assert not list((folder / "build").rglob("models*"))
