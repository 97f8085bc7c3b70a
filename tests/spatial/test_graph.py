"""What a 3D graph may say, and how its mistakes are told."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from gamekiln.assets.models.model import Model, Surface
from gamekiln.assets.models.writer import write_glb
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.packs import write_files

SCRIPT = """from gamekiln.generators.level3d import Level


def generate():
    level = Level()
    level.slab((0, 0, 0), (20, 20))
    level.spawn((0, 0, 0))
    level.place("Flag", (0, 0, -8), name="goal")
    level.wall((-9, 0, -4), (9, 0, -4)).door("front")
    return level
"""


def checked(folder, hero=None, rules=(), level=None, run=True, script=SCRIPT, **entities):
    cast = {
        "Hero": {"components": {"PlayerInput": {}, "Movement": {}}} | (hero or {}),
        "Flag": {"body": "area", "components": {"TriggerZone": {}}},
    }
    graph = {"name": "Space", "genre": "3d", "entities": cast | entities, "level": {"script": "a.py"} | (level or {})}
    graph["rules"] = [{"on": "goal.triggered", "do": "win()"}, *rules]
    write_files(folder, {"graph.json": json.dumps(graph, indent=1), "a.py": script})
    return validate(Files(folder), run_generators=run)


def told(result):
    return [(each.code, each.path) for each in result.diagnostics]


def doing(action):
    return {"rules": [{"on": "Game.ready", "do": action}]}


def test_an_entity_gets_a_model_and_its_size_from_its_name_and_role(tmp_path):
    game, found = checked(tmp_path, Bat={"components": {"FlyingAI": {}}, "size": [2, 1, 2]}, Wall={"shape": "box"})
    kinds = {name: each.own.get("model", {}).get("request", {}).get("kind") for name, each in game.entities.items()}
    assert kinds == {"Bat": "bat", "Door": None, "Flag": "flag", "Hero": "knight", "Wall": None}
    assert game.entities["Bat"].team == "enemy" and tuple(game.entities["Bat"].own["size"]) == (2, 1, 2)
    assert "Animator" in game.entities["Hero"].components and "error" not in {each.severity for each in found}


@pytest.mark.parametrize("by", ["extends", "overrides"])
@pytest.mark.parametrize(
    ("base", "change", "file", "kind"),
    [
        ("art/post.glb", {"height": 3}, "art/post.glb", None),
        ("fox", {"height": 3}, None, "fox"),
        ({"file": "art/post.glb", "zones": {"top": "post"}}, {"kind": "fox", "height": 3}, None, "fox"),
        ({"kind": "fox"}, {"file": "art/post.glb", "height": 3}, "art/post.glb", None),
    ],
)
def test_a_change_to_a_model_keeps_its_source_unless_it_names_another(tmp_path, by, base, change, file, kind):
    post = Model()
    post.add("post", surfaces=[Surface(np.eye(3), [(0, 1, 2)])])
    write_files(tmp_path, {"art/post.glb": write_glb(post)})
    cast = {"Base": {"model": base}, "Thing": {"extends": "Base", "model": change}}
    if by == "overrides":
        cast = {"Thing": {"model": base}}
        write_files(tmp_path, {"overrides.json": json.dumps({"entities": {"Thing": {"model": change}}})})
    use = checked(tmp_path, **cast).game.entities["Thing"].own["model"]
    assert (use["request"]["file"], use["request"]["kind"], use["size"][1]) == (file, kind, 3)


@pytest.mark.parametrize(
    ("changes", "code", "path"),
    [
        ({"hero": {"sprite": "auto"}}, "E_SCHEMA", "entities.Hero.sprite"),
        ({"hero": {"shape": "ball", "model": "fox"}}, "E_SCHEMA", "entities.Hero.shape"),
        ({"hero": {"size": [28, 28]}}, "E_SCHEMA", "entities.Hero.size"),
        ({"hero": {"color": "#f00"}}, "W_NO_EFFECT", "entities.Hero.color"),
        ({"hero": {"components": {"PlayerInput": {}}}}, "W_MOVEMENT", "entities.Hero.components.PlayerInput"),
        ({"hero": {"components": {"Movement": {}}}}, "E_PLAYER", "entities"),
        (doing("spawn('Door')"), "E_REFERENCE", "rules[1]"),
        (
            {"Pot": {"components": {"Spawner": {"entity": "Door"}}}},
            "E_REFERENCE",
            "entities.Pot.components.Spawner.entity",
        ),
        (
            {"script": SCRIPT.replace("return", "level.place('Door', (0, 0, 3))\n    return")},
            "E_REFERENCE",
            "level.script[2]",
        ),
        ({"level": {"parallax": []}}, "E_SCHEMA", "level.parallax"),
        ({"Gate": {"body": "static", "components": {"Door": {}}}}, "E_SCHEMA", "entities.Gate.components.Door"),
        (
            {"Lift": {"body": "static", "components": {"MovingPlatform": {"path": [[4, 0]]}}}},
            "E_PARAM_TYPE",
            "entities.Lift.components.MovingPlatform.path",
        ),
        (
            {"Golem": {"components": {"Health": {}, "Hurtbox": {"weak_spots": ["week"]}}}},
            "E_REFERENCE",
            "entities.Golem.components.Hurtbox.weak_spots",
        ),
        (doing("teleport(Hero, 1, 2)"), "E_RULE_DO", "rules[1].do"),
        (doing("add_score(Hero.column)"), "E_RULE_DO", "rules[1].do"),
        (doing("back.open()"), "E_RULE_DO", "rules[1].do"),
    ],
)
def test_a_mistake_is_told_once_at_its_place(tmp_path, changes, code, path):
    assert told(checked(tmp_path, **changes)) == [(code, path)]


def test_names_from_a_script_that_did_not_run_are_not_called_unknown(tmp_path):
    rules = [{"on": "Door.opened", "do": "front.lock()"}]
    assert {each.severity for each in checked(tmp_path, rules=rules, run=False).diagnostics} == {"warning"}
    (failure,) = checked(tmp_path, rules=rules, script=SCRIPT.replace("(20, 20)", "1 / 0")).diagnostics
    assert (failure.file, failure.line) == ("a.py", 6)


def test_a_game_keeps_its_own_entity_named_door(tmp_path):
    game, _ = checked(tmp_path, door={"body": "static", "components": {"Gate": {}}})
    assert game.levels[0].named["front"] == "LevelDoor" and "Gate" in game.entities["door"].components


def test_the_game_in_the_manual_has_no_finding(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "3d.md").read_text(encoding="utf-8")
    graph, script = (re.search(rf"(?s)```{kind}\n(.*?)```", page)[1] for kind in ("json", "python"))
    result = validate(Files(write_files(tmp_path, {"graph.json": graph, "hop.py": script})), run_generators=True)
    assert result.diagnostics == [] and result.game.player == "Fox"
