"""A task reruns when what it read has changed, and only then."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from gamekiln.tasks import code, job, tool_versions
from gamekiln.tasks.session import Session
from gamekiln.tasks.stages import validate as validate_stage
from tests.support.games import drawn_graph, snapshot, write_game


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("built"), drawn_graph())
    assert Session(folder).run(["godot"]).ok
    return folder


@pytest.fixture
def game(built, tmp_path):
    return shutil.copytree(built, tmp_path / "a copy")


def rebuild(folder, stage="godot"):
    result = Session(folder).run([stage])
    assert result.ok, result.diagnostics
    return {outcome.task: outcome for outcome in result.ran}


def edit(folder, change):
    graph = json.loads((folder / "graph.json").read_text(encoding="utf-8"))
    change(graph)
    write_game(folder, graph)


def set_speed(speed):
    return lambda graph: graph["entities"]["Player"]["components"]["PlatformerMovement"].update(max_speed=speed)


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return [reversed_keys(item) for item in value] if isinstance(value, list) else value


def test_a_copied_and_touched_folder_is_up_to_date(game):
    for path in game.rglob("*"):
        os.utime(path)
    assert rebuild(game) == {}


def test_reformatting_and_reordering_stop_at_validate(game):
    (game / "graph.json").write_text("// tidy\n" + json.dumps(reversed_keys(drawn_graph())), encoding="utf-8")
    assert rebuild(game).keys() == {"validate"}


def test_a_parameter_rewrites_one_scene_and_no_asset(game):
    edit(game, set_speed(250))
    ran = rebuild(game)
    assert ran.keys() == {"validate", "godot"}
    assert ran["godot"].changed == ["godot/entities/Player.tscn"]
    assert ran["godot"].why == ["entities.Player.components.PlatformerMovement.max_speed changed: 230.0 -> 250.0"]


def test_a_colour_reruns_that_sprite_alone(game):
    edit(game, lambda graph: graph["entities"]["Coin"]["sprite"]["generate"].update(color="#30a0e0"))
    assert {task for task in rebuild(game) if task.startswith(("sfx", "sprites"))} == {"sprites:Coin"}


def test_one_level_rebuilds_alone(tmp_path):
    graph = drawn_graph()
    level = graph.pop("level")
    graph["levels"] = [level | {"name": "one"}, level | {"name": "two"}]
    rebuild(write_game(tmp_path, graph))
    edit(tmp_path, lambda graph: graph["levels"][1]["map"].__setitem__(1, "....###....."))
    ran = rebuild(tmp_path)
    assert "godot:one" not in ran
    assert ran["godot:two"].why == ['levels[1].map[1] changed: "............" -> "....###....."']
    assert ran["godot"].changed == []


def test_the_same_size_and_time_do_not_hide_an_edit(game):
    edit(game, set_speed(250))
    rebuild(game)
    before = (game / "graph.json").stat()
    edit(game, set_speed(260))
    os.utime(game / "graph.json", ns=(before.st_atime_ns, before.st_mtime_ns))
    rebuild(game)
    assert b"260" in (game / "build/godot/entities/Player.tscn").read_bytes()


def test_an_edit_made_while_its_task_runs_is_not_missed(game, monkeypatch):
    cut = validate_stage.cut

    def cut_then_edit(resolved, files):
        edit(game, set_speed(270))
        return cut(resolved, files)

    edit(game, set_speed(250))
    with monkeypatch.context() as patch:
        patch.setattr(validate_stage, "cut", cut_then_edit)
        rebuild(game)
    rebuild(game)
    assert b"270" in (game / "build/godot/entities/Player.tscn").read_bytes()


def test_a_damaged_output_is_made_again_and_the_rebuild_stops_there(game, built):
    (game / "build/assets/sounds/coin.wav").write_bytes(b"RIFF")
    assert rebuild(game).keys() == {"sfx:coin"}
    assert snapshot(game) == snapshot(built)


def test_a_write_cut_short_and_then_a_reverted_edit(game, built, monkeypatch):
    def die(self, stage, part, record):
        if not record.unfinished and stage == "godot":
            raise OSError(28, "No space left on device")
        save(self, stage, part, record)

    save = job.GameFolder.save_record
    edit(game, set_speed(250))
    with monkeypatch.context() as patch:
        patch.setattr(job.GameFolder, "save_record", die)
        assert not Session(game).run(["godot"]).ok
    write_game(game, drawn_graph())
    rebuild(game)
    assert snapshot(game) == snapshot(built)
    assert not (game / "set-aside").exists()


def test_changed_stage_code_reruns_that_stage_alone(game, monkeypatch):
    digest = code.stage_digest
    monkeypatch.setattr(code, "stage_digest", lambda stage, stamps: "new" if stage == "sfx" else digest(stage, stamps))
    ran = rebuild(game)
    assert {task.partition(":")[0] for task in ran} == {"sfx"}
    assert ran["sfx:jump"].why == ["the code of sfx changed"]


def test_a_stages_code_is_what_it_imports():
    sounds, pictures = (code.modules_behind(f"tasks/stages/{stage}.py") for stage in ("sfx", "sprites"))
    assert "assets/audio/sfx.py" in sounds - pictures
    assert "assets/art/sprites/paint.py" in pictures - sounds
    assert "kits/action/genres/platformer/__init__.py" in code.modules_behind("tasks/stages/validate.py")


def test_a_changed_component_reruns_the_project_and_no_asset(game, tmp_path, monkeypatch):
    library = shutil.copytree(code.ADDON, tmp_path / "library")
    monkeypatch.setattr(code, "ADDON", library)
    for unused in ("live", "kits/action/bots", "kits/another/components"):
        (library / unused).mkdir(parents=True, exist_ok=True)
        (library / unused / "notes.gd").write_text("extends Node\n", encoding="utf-8")
    assert rebuild(game) == {}
    with open(library / "kits/realtime/components/health.gd", "a", encoding="utf-8") as script:
        script.write("# changed\n")
    assert {task.partition(":")[0] for task in rebuild(game)} == {"validate", "godot"}


def test_another_godot_reruns_smoke_alone(game, monkeypatch):
    rebuild(game, "smoke")
    monkeypatch.setattr(tool_versions, "installed_version", lambda *_: "4.7.stable")
    assert rebuild(game, "smoke").keys() == {"smoke"}


def test_a_removed_entity_leaves_nothing_behind(game):
    def remove(graph):
        del graph["entities"]["Coin"], graph["level"]["legend"]["c"]
        graph["level"]["map"] = [row.replace("c", ".") for row in graph["level"]["map"]]

    edit(game, remove)
    rebuild(game)
    assert list((game / "build").rglob("Coin*")) == []


def test_a_broken_save_keeps_the_last_build_and_its_revert_costs_nothing(game, built):
    (game / "graph.json").write_text("{", encoding="utf-8")
    result = Session(game).run(["godot"])
    assert not result.ok
    assert game / "graph.json" in result.inputs
    assert snapshot(game) == snapshot(built)
    write_game(game, drawn_graph())
    assert rebuild(game) == {}


def test_a_build_with_no_picture_of_the_users_loads_no_pillow(tmp_path):
    script = "import sys, pathlib; from gamekiln.tasks.session import Session\n"
    script += "assert Session(pathlib.Path()).run(['godot']).ok; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=write_game(tmp_path, drawn_graph()), check=True)
